"""Writing a folder of variants: all of its files or none, and never over one of the teacher's own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from exactprob.core.errors import InputError, listed
from exactprob.course.outputs import Outputs
from exactprob.course.variants import handouts
from exactprob.course.variants.issuing import Batch
from exactprob.course.variants.typesetting import typeset


class Folder:
    """Make it before the variants are read, so that another run is noticed."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise InputError("this is a file, not a folder. Choose another name for -o.", str(path))
        self._path, self._outputs = path, Outputs(path, path / ".written.json")

    def write(self, batch: Batch, with_pdf: bool, inputs: Sequence[Path]) -> list[str]:
        """Write what has changed, and say which files of earlier runs are now out of date."""
        sources = dict(handouts.documents(batch.handouts))
        documents = {
            self._at(name, "tex"): source.encode("utf-8", "replace") for name, source in sources.items()
        }
        documents[self._path / "key.csv"] = handouts.key_table(batch.handouts, batch.labels)
        # The first folders of format 1 have no ledger. Their variants show that the documents are ours.
        is_trusted = batch.was_issued and not self._outputs.has_ledger
        if not is_trusted and (own := self._outputs.not_ours(documents)):
            self._outputs.check_unchanged()
            raise InputError(
                "this is your own or edited file, and it would be replaced. Move it, or choose another folder.",
                str(own[0]),
            )
        due = {name for name in sources if not self._has_current_pdf(name, documents)}
        typeset_now = typeset(batch.handouts, sources, due) if with_pdf else {}
        pdfs = {self._at(name, "pdf"): content for name, content in typeset_now.items()}
        saved = [] if is_trusted else self._outputs.not_ours(pdfs)
        notes = self._outputs.write({**batch.files, **documents, **pdfs}, inputs, saved)
        if not with_pdf and (
            old := [name for name in sources if name in due and self._at(name, "pdf").exists()]
        ):
            notes.append(
                f"Out of date: {listed((f'{name.as_posix()}.pdf' for name in old), 5)}. Add --pdf to renew them."
            )
        if orphans := sorted(self._orphans(sources)):
            notes.append(f"Left over, with no variant: {listed(orphans, 5)}. Delete them.")
        return notes

    def _at(self, name: Path, extension: str) -> Path:
        return self._path / f"{name}.{extension}"

    def _has_current_pdf(self, name: Path, documents: Mapping[Path, bytes]) -> bool:
        source, pdf = self._at(name, "tex"), self._at(name, "pdf")
        if not (pdf.exists() and source.exists() and source.read_bytes() == documents[source]):
            return False
        return pdf.stat().st_mtime_ns >= source.stat().st_mtime_ns

    def _orphans(self, sources: Mapping[Path, str]) -> Iterator[str]:
        for path in (path for kind in ("sheets", "solutions") for path in (self._path / kind).iterdir()):
            name = path.relative_to(self._path)
            is_ours = self._outputs.has_written(path) or not self._outputs.has_ledger
            if path.suffix in (".tex", ".pdf") and name.with_suffix("") not in sources and is_ours:
                yield name.as_posix()
