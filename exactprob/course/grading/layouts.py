"""Where the answers stand in a plain file and in the downloads of Moodle, Canvas and Google Forms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

from exactprob.core.errors import InputError, listed
from exactprob.course.grading.headings import NO_ANSWER, Shown
from exactprob.course.people import Identity, canvas_questions, chosen_column, find_column
from exactprob.files.tables.cells import Cells

PLAIN, MOODLE, CANVAS, FORMS = "plain", "Moodle", "Canvas", "Google Forms"
_RESPONSE = re.compile(r"(?:Response|Antwort) \d+", re.IGNORECASE)
_QUESTION = re.compile(r"(?:Question|Frage) \d+", re.IGNORECASE)
_PART = re.compile(r"(?:^|; ?)(?:part|Teil) \d+:")
_FORMS_OWN = re.compile(
    r".*\[(?:Score|Feedback|Punktzahl)\]|Total score|Score|Gesamtpunktzahl|Punkte", re.DOTALL
)


@dataclass(frozen=True)
class Layout:
    """Which platform a file comes from, and where its answers are.

    `responses` are the columns that hold answers, from left to right. A plain file has none. `worded` pairs
    each of Moodle's columns of question text with its column of answers.
    """

    system: str
    cells: Cells
    responses: tuple[int, ...] = ()
    has_parts: bool = False
    worded: tuple[tuple[int, int], ...] = ()

    def shown(self, row: Sequence[str]) -> list[Shown]:
        """The questions as this row's student saw them. Empty if the file does not hold their text."""
        if self.system == CANVAS:
            return [Shown(self.cells.header[i].partition(":")[2].strip(), (row[i],)) for i in self.responses]
        return [Shown(row[text], _parts(row[answer])) for text, answer in self.worded]


def _parts(cell: str) -> tuple[str, ...]:
    if _PART.match(cell):
        return tuple(part.strip() for part in _PART.split(cell)[1:])
    return (cell,)


def layout_of(cells: Cells, identity: Identity) -> Layout:
    header = cells.header
    if responses := [index for index, name in enumerate(header) if _RESPONSE.fullmatch(name)]:
        texts = {name.split()[1]: index for index, name in enumerate(header) if _QUESTION.fullmatch(name)}
        worded = tuple((texts[n], i) for i in responses if (n := header[i].split()[1]) in texts)
        return replace(_with_parts(_in_one_order(cells, worded), responses), worded=worded)
    if identity.is_canvas:
        return Layout(CANVAS, cells, tuple(canvas_questions(header)))
    if find_column(header[:1], ("timestamp", "zeitstempel")) is not None:
        own = {0, *identity.ids, *identity.names, find_column(header, ("variant", "variante"))}
        asked = (i for i, name in enumerate(header) if i not in own and not _FORMS_OWN.fullmatch(name))
        return Layout(FORMS, cells, tuple(asked))
    return Layout(PLAIN, cells)


def _in_one_order(cells: Cells, worded: Sequence[tuple[int, int]]) -> Cells:
    """Undo Moodle's shuffling: a row that has the same questions as an earlier one gets that row's order."""
    orders: dict[frozenset[str], list[str]] = {}
    rows = [list(row) for row in cells.rows]
    for row in rows:
        answers = {row[text]: row[answer] for text, answer in worded}
        if len(answers) == len(worded):
            for (text, answer), question in zip(
                worded, orders.setdefault(frozenset(answers), list(answers)), strict=True
            ):
                row[text], row[answer] = question, answers[question]
    return replace(cells, rows=rows)


def _with_parts(cells: Cells, responses: Sequence[int]) -> Layout:
    """Each part of a cloze question becomes a column of its own, such as "Response 1 part 2"."""
    header, width = list(cells.header), len(cells.header)
    added: list[list[str]] = [[] for _ in cells.rows]
    columns: list[int] = []
    for column in responses:
        typed = [row[column] for row in cells.rows if row[column] not in NO_ANSWER]
        if not typed or not all(map(_PART.match, typed)):
            columns.append(column)
            continue
        ((count, _),) = Counter(len(_PART.findall(cell)) for cell in typed).most_common(1)
        for row, more in zip(cells.rows, added, strict=True):
            parts = [part.strip() for part in _PART.split(row[column])[1:]]
            # A cell that does not split evenly stays whole, which no marker will read as a number.
            more += parts if len(parts) == count else [row[column]] * count
        columns += range(len(header), len(header) + count)
        header += (f"{header[column]} part {number}" for number in range(1, count + 1))
    rows = [[*row[:width], *more, *row[width:]] for row, more in zip(cells.rows, added, strict=True)]
    return Layout(MOODLE, replace(cells, header=header, rows=rows), tuple(columns), len(header) > width)


def named_columns(layout: Layout, questions: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """The columns that the user has chosen, or whose headers name their question."""
    found = {id: chosen_column(layout.cells, chosen[id]) for id in questions if id in chosen}
    for id in () if layout.system in (MOODLE, CANVAS) and layout.responses else questions:
        if id not in found and (column := _headed(layout.cells, id)) is not None:
            found[id] = column
    return found


def require_columns(cells: Cells, questions: Sequence[str], found: Container[str]) -> None:
    if missing := [id for id in questions if id not in found]:
        raise InputError(
            f"no column is known to answer question {listed(missing)}. The columns are {listed(cells.header, 20)}. "
            f"Name it with --column {missing[0]}=HEADER, or mark only some with --questions.",
            cells.source,
        )


def _headed(cells: Cells, id: str) -> int | None:
    """The column headed a, or else A, a) or "a) What is …"."""
    loosely = re.compile(rf"\(?{re.escape(id)}(?:$|\)|[:.](?:\s|$))", re.IGNORECASE)
    for matches in (id.__eq__, loosely.match):
        found = [i for i, name in enumerate(cells.header) if matches(name) and not _FORMS_OWN.fullmatch(name)]
        if len(found) > 1:
            raise InputError(
                f"columns {listed(str(i + 1) for i in found)} all answer question {id}. "
                f"Choose one with --column {id}=POSITION.",
                cells.source,
            )
        if found:
            return found[0]
    return None
