"""Reading and checking the tables of [markov]."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from exactprob.core import settings
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.errors import InputError, NoValue, listed, located, quoted, unknown
from exactprob.core.exact.numbers import as_number
from exactprob.core.exact.rounding import readable_text
from exactprob.core.exact.values import added, has_symbols, normal, same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import as_written
from exactprob.core.expr.reader import read_query
from exactprob.core.expr.scope import Scope
from exactprob.files.tables.crosstab import Entries, read_entries
from exactprob.files.tables.python_data import as_crosstab
from exactprob.topics.markov.process import (
    MOST_STATES,
    MOST_STATES_IN_SYMBOLS,
    MOST_STATES_TIMES_SYMBOLS,
    START,
    Entry,
    Process,
    Rows,
)

GAP = "?"
CORNERS = {"transitions": "from/to", "emissions": "state/output"}
# With one of these first in its corner, a table's columns add up to 1, and not its rows.
_ACROSS = ("to", "nach", "output", "outputs", "ausgabe")
Read = Callable[[str], Entry]


def read_process(
    name: str, transitions: object, start: object, emissions: object, symbols: tuple[str, ...]
) -> Process:
    entry = cache(partial(_entry, symbols))
    table = read_table(transitions, "transitions")
    states = table.rows
    if len(states) > MOST_STATES:
        raise InputError(f"the chain has {len(states)} states, and the limit is {MOST_STATES}. Merge some.")
    _require_states(table.columns, states, "column", "transitions")
    moves, outputs = _rows(replace(table, columns=states), entry, "transitions"), None
    if emissions is not None:
        table = read_table(emissions, "emissions")
        _require_states(table.rows, states, "row", "emissions")
        outputs = _rows(replace(table, rows=states), entry, "emissions")
    with located("start"):
        process = Process(name, moves, None if start is None else _start(start, states, entry), outputs)
    if not process.symbols:
        return process
    most = min(MOST_STATES_IN_SYMBOLS, MOST_STATES_TIMES_SYMBOLS // len(process.symbols))
    if len(states) > most:
        raise InputError(f"with this many symbols, the limit is {most} states. Give some of them numbers.")
    from exactprob.topics.shared.valid_point import valid_point

    formulas = dict.fromkeys(formula for rows in process.tables for formula in rows.formulas)
    return replace(process, point=valid_point(list(formulas)))


def read_table(pasted: object, key: str) -> Entries:
    """The table with a row for each state, whichever way round it was typed."""
    table = read_entries(as_crosstab(pasted, CORNERS[key]), key)
    if table.row_name.casefold() not in _ACROSS:
        return table
    cells = {(column, row): cell for (row, column), cell in table.cells.items()}
    return Entries(table.column_name, table.row_name, table.columns, table.rows, cells)


def _require_states(named: tuple[str, ...], states: tuple[str, ...], line: str, key: str) -> None:
    if extra := [name for name in named if name not in states]:
        raise InputError(
            f"the {line} {quoted(extra[0])} is no state. The states are the rows of transitions: "
            f"{listed(states)}.",
            key,
        )
    if missing := [state for state in states if state not in named]:
        raise InputError(f"the state {quoted(missing[0])} has no {line}. Add one.", key)


def _entry(symbols: tuple[str, ...], text: str) -> Entry:
    try:
        written = (
            as_written(text) if as_number(text) is not None else read_query(text, Scope(symbols=symbols))
        )
        value = evaluate(written)
    except (InputError, NoValue, ZeroDivisionError):
        value = None
    if value is None or not (isinstance(value, Fraction) or has_symbols(value)):
        raise InputError(
            f"{quoted(text)} is no probability. Write it like 0, 0.25, 1/3 or 1-p, "
            'with symbols = ["p"] at the top of the file.'
        )
    if isinstance(value, Fraction) and not 0 <= value <= 1:
        raise InputError(f"{text} is not between 0 and 1. Write a probability.")
    return Entry(Fraction(0) if same(value, Fraction(0)) else value, written)


def _rows(table: Entries, entry: Read, key: str) -> Rows:
    typed: dict[str, dict[str, Entry]] = {row: {} for row in table.rows}
    gaps = tuple(cell for cell, (text, _) in table.cells.items() if text == GAP)
    for (row, column), (text, place) in table.cells.items():
        try:
            if text != GAP:
                typed[row][column] = entry(text)
        except InputError:
            with located(place):
                raise
    style = (
        NumberStyle.of(cell.written for line in typed.values() for cell in line.values()) if gaps else None
    )
    written = {}
    for row, line in typed.items():
        with located(f"{key}, row {row}"):
            if style and len(line) < len(table.columns):
                line = _filled(line, table.columns, style)
            written[row] = _distribution(line, table.columns, partial(_remedy, table, typed))
    return Rows(table.columns, written, gaps)


def _remedy(table: Entries, typed: Mapping[str, Mapping[str, Entry]]) -> str:
    sums = (added(line[key].value for line in typed.values() if key in line) for key in table.columns)
    if all(same(total, Fraction(1)) for total in sums):
        return f"The columns do: if the table is meant that way, put {_turned(table)} in its corner."
    return "Correct them; a third is 1/3, not 0.33."


def _turned(table: Entries) -> str:
    return "to/from" if table.rows == table.columns else "output/state"


def _filled(line: dict[str, Entry], columns: tuple[str, ...], style: NumberStyle) -> dict[str, Entry]:
    """The row with what is left of 1 in its gap."""
    rest = normal(1 - added(cell.value for cell in line.values()))
    if isinstance(rest, Fraction) and rest <= 0:
        return line
    gap, *more = (column for column in columns if column not in line)
    if more:
        raise InputError(f"{len(more) + 1} entries are ?, and the sum 1 fixes only one. Give the others.")
    return {**line, gap: Entry(rest, style.shortest(rest))}


def _distribution(
    line: Mapping[str, Entry], order: tuple[str, ...], remedy: Callable[[], str]
) -> dict[str, Entry]:
    """The entries that are not 0, in order. They must add up to 1."""
    values = {key: line[key].value for key in order if key in line}
    total = added(values.values())
    if not same(total, Fraction(1)):
        shown = readable_text(total) if isinstance(total, Fraction) else total
        raise InputError(f"the probabilities add up to {shown}, not to 1. {remedy()}")
    return {key: line[key] for key, value in values.items() if value != 0}


def _start(start: object, states: tuple[str, ...], entry: Read) -> Rows:
    if isinstance(start, list | tuple):
        raise InputError(f"a list does not name its states. Write it like {{ {states[0]} = 0.6, … }}.")
    typed = start if isinstance(start, Mapping) else {start: 1}
    line = {settings.text("a state", key): entry(settings.text("start", p)) for key, p in typed.items()}
    for state in line:
        if state not in states:
            raise unknown("state", state, states)
    return Rows(states, {START: _distribution(line, states, lambda: "Correct them.")})
