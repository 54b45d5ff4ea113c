"""Where the answers stand in a plain file and in the downloads of Moodle, Canvas and Google Forms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from exactprob.core.errors import InputError, listed
from exactprob.course.people import Identity, chosen_column, find_column
from exactprob.files.tables.cells import Cells

PLAIN, MOODLE, CANVAS, FORMS = "plain", "Moodle", "Canvas", "Google Forms"
_RESPONSE = re.compile(r"(?:Response|Antwort) \d+", re.IGNORECASE)
_PART = re.compile(r"(?:^|; ?)(?:part|Teil) \d+:")
_FORMS_OWN = re.compile(
    r".*\[(?:Score|Feedback|Punktzahl)\]|Total score|Score|Gesamtpunktzahl|Punkte", re.DOTALL
)


@dataclass(frozen=True)
class Layout:
    """Which platform a file comes from, and where its answers are.

    `responses` are the columns that hold answers, in the order of the quiz. A plain file has none.
    """

    system: str
    cells: Cells
    responses: tuple[int, ...] = ()
    has_parts: bool = False


def layout_of(cells: Cells, identity: Identity) -> Layout:
    header = cells.header
    if responses := [index for index, name in enumerate(header) if _RESPONSE.fullmatch(name)]:
        return _with_parts(cells, responses)
    if identity.is_canvas:
        # Each question is followed by a column that is headed by its points.
        paired = (i for i, name in enumerate(header[1:]) if re.fullmatch(r"[\d.,]*", name))
        return Layout(CANVAS, cells, tuple(i for i in paired if re.match(r"\d+:", header[i])))
    if find_column(header[:1], ("timestamp", "zeitstempel")) is not None:
        own = {0, *identity.ids, *identity.names, find_column(header, ("variant", "variante"))}
        asked = (i for i, name in enumerate(header) if i not in own and not _FORMS_OWN.fullmatch(name))
        return Layout(FORMS, cells, tuple(asked))
    return Layout(PLAIN, cells)


def _with_parts(cells: Cells, responses: Sequence[int]) -> Layout:
    """Each part of a cloze question becomes a column of its own, such as "Response 1 part 2"."""
    header, width = list(cells.header), len(cells.header)
    added: list[list[str]] = [[] for _ in cells.rows]
    columns: list[int] = []
    for column in responses:
        typed = [row[column] for row in cells.rows if row[column] not in ("", "-", "'-")]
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


def answer_columns(layout: Layout, questions: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """Find each question's column: by the user's choice, else by header, else by position in a download."""
    cells = layout.cells
    found = {id: chosen_column(cells, chosen[id]) for id in questions if id in chosen}
    by_position = layout.system in (MOODLE, CANVAS) and layout.responses
    for id in () if by_position else questions:
        if id not in found and (column := _headed(cells, id)) is not None:
            found[id] = column
    if not found and len(layout.responses) == len(questions):
        return dict(zip(questions, layout.responses, strict=True))
    if missing := [id for id in questions if id not in found]:
        raise InputError(
            f"no column is known to answer question {listed(missing)}. The columns are {listed(cells.header, 20)}. "
            f"Name it with --column {missing[0]}=HEADER, or mark only some with --questions.",
            cells.source,
        )
    return {id: found[id] for id in questions}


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
