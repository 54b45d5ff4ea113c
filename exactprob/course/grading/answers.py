"""Each row's answers, by question: from named columns, from the question text, or failing both by position."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from exactprob.core.errors import InputError, listed, quoted
from exactprob.course.grading.headings import Asked, matched
from exactprob.course.grading.layouts import Layout, named_columns, require_columns

_CODE = re.compile(r"Variante? ([0-9a-f]{12})")


class Answers(NamedTuple):
    """One row's answers, and the code of the variant that each question showed."""

    typed: dict[str, str]
    codes: dict[str, str]
    doubt: str | None = None


class Reading(NamedTuple):
    """The answers of all rows, and in words how they were found."""

    rows: list[Answers]
    how: str
    is_by_position: bool = False


def read(
    layout: Layout, asked: Sequence[Asked], questions: Sequence[str], chosen: Mapping[str, str]
) -> Reading:
    cells = layout.cells
    columns = named_columns(layout, questions, chosen)
    by_text = [_by_text(layout, row, asked) for row in cells.rows]
    recognised = {label for answers in by_text for label in answers.typed}
    is_by_position = (
        not columns and not recognised >= {*questions} and len(layout.responses) == len(questions)
    )
    if is_by_position:
        columns = dict(zip(questions, layout.responses, strict=True))
    require_columns(cells, questions, {*columns, *recognised})
    rows = []
    for row, line, answers in zip(cells.rows, cells.lines, by_text, strict=True):
        in_columns = {label: _typed(row[column]) for label, column in columns.items()}
        for label in (label for label in in_columns if label in answers.typed):
            if answers.typed[label] != in_columns[label]:
                raise InputError(
                    f"by the question text, {quoted(cells.header[columns[label]], 30)} does not answer question "
                    f"{label} here. Give --column only for questions that the text does not name.",
                    f"{cells.source} line {line}",
                )
        typed = answers.typed | in_columns
        missing = [label for label in questions if label not in typed]
        doubt = (
            f"The question text does not show which answer is that to {listed(missing)}." if missing else None
        )
        codes = (
            {label: _code_shown(layout, row, column) for label, column in columns.items()}
            if layout.worded
            else {}
        )
        rows.append(
            Answers({label: typed.get(label, "") for label in questions}, codes | answers.codes, doubt)
        )
    ways = [f"{label} from {quoted(cells.header[column], 30)}" for label, column in columns.items()]
    if rest := [label for label in questions if label not in columns]:
        ways.append(f"{listed(rest)} by the question text")
    is_cloze = len({cells.header[column].partition(" part ")[0] for column in columns.values()}) == 1
    return Reading(rows, ", ".join(ways), is_by_position and not is_cloze)


def _by_text(layout: Layout, row: Sequence[str], asked: Sequence[Asked]) -> Answers:
    shown = layout.shown(row)
    places = matched(shown, asked) if shown else {}
    return Answers(
        {label: _typed(shown[number].answers[part]) for label, (number, part) in places.items()},
        {label: _code(shown[number].text) for label, (number, _) in places.items()},
    )


def _code(text: str) -> str:
    return " ".join(_CODE.findall(text))


def _code_shown(layout: Layout, row: Sequence[str], column: int) -> str:
    """The code in the question that a column of answers, or of one of their parts, belongs to."""
    header = layout.cells.header
    whole = header[column].partition(" part ")[0]
    return next((_code(row[text]) for text, answer in layout.worded if header[answer] == whole), "")


def _typed(cell: str) -> str:
    """An answer as it was typed, without a leading apostrophe.

    Moodle puts an apostrophe before what looks like a formula, and people put one before a fraction.
    """
    return cell[1:] if re.match(r"'[-+=@0-9](?!.*'$)", cell) else cell
