"""The marks file and the files beside it, which change together or not at all."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from exactprob.core.errors import InputError, listed
from exactprob.course.grading import reports, summary
from exactprob.course.grading.entries import Reader
from exactprob.course.grading.notes import next_steps
from exactprob.course.grading.results import Result
from exactprob.course.grading.review import Review
from exactprob.course.outputs import Outputs
from exactprob.course.spreadsheet import csv_bytes
from exactprob.files.output import refuse_inputs


class MarksFiles:
    def __init__(self, marks: Path) -> None:
        self._marks = marks
        self._review = self._beside("review")
        self._outputs = Outputs(marks, marks.parent / f".{marks.stem}-written.json", watched=[self._review])
        # Format 1 had no ledger at first. Its review list shows that the files beside it are ours.
        self._predates_ledger = self._review.exists() and not self._outputs.has_ledger
        self._has_heading = False

    def _beside(self, kind: str) -> Path:
        return self._marks.parent / f"{self._marks.stem}-{kind}.csv"

    def is_review_list(self, path: Path) -> bool:
        return path.exists() and self._review.exists() and path.samefile(self._review)

    def read_review(self, reader: Reader, review: Review, inputs: Sequence[Path]) -> None:
        if self._review.exists():
            refuse_inputs(self._review, inputs)
            listing = reader.read(self._review)
            review.keep(listing)
            self._has_heading = listing.has_heading

    def write(
        self,
        results: Sequence[Result],
        review: Review,
        tallies: Sequence[summary.Tally],
        title: str,
        gradebooks: Sequence[str],
        inputs: Sequence[Path],
    ) -> list[str]:
        """Write every file, with any gradebook file that an earlier run left, and say what was done."""
        files = {
            self._marks: csv_bytes(reports.marks_table(results)),
            self._review: csv_bytes(review.table(results)),
            self._beside("feedback"): csv_bytes(reports.feedback_table(results)),
            self._beside("details"): csv_bytes(reports.details_table(results)),
            self._beside("summary"): csv_bytes(summary.summary_table(tallies)),
        }
        own, stale = len(files), []
        for system, table in reports.GRADEBOOKS.items():
            path = self._beside(system)
            try:
                if system in gradebooks or self._is_earlier_gradebook(path, inputs):
                    files[path] = csv_bytes(table(results, title))
            except InputError:
                if system in gradebooks:
                    raise
                stale.append(
                    f"{path.name} is from an earlier run, and could not be renewed. Do not upload it."
                )
        edited = [] if self._predates_ledger else self._outputs.not_ours(files)
        saved = [path for path in edited if path != self._review] + [self._review] * self._has_heading
        notes = self._outputs.write(files, inputs, saved)
        steps = next_steps(results, self._review.name, len(files) > own)
        return [*notes, *stale, *steps, f"Wrote {listed(path.name for path in files)}."]

    def _is_earlier_gradebook(self, path: Path, inputs: Sequence[Path]) -> bool:
        """A download may well be called marks-moodle.csv, and is then none."""
        is_input = path.exists() and any(map(path.samefile, inputs))
        return path.exists() and not is_input and (self._predates_ledger or self._outputs.has_written(path))
