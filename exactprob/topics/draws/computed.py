"""Where no formula applies: a short table of counts, said to be computed."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple, cast

from exactprob.core.derivation.blocks import Block, Chain, Grid, Note
from exactprob.core.errors import InputError
from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.events import Or, Prob, Var, both, negated, takes, unnamed, variables_in
from exactprob.core.expr.nodes import Expr, Rounded, number, total
from exactprob.core.expr.outcomes import Taken
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.topics.draws.arguments.argument import LONGEST_COUNT, Argument, choose, outcomes_word
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.world import DrawWorld
from exactprob.topics.shared.random_variables import value_expr

_ATOMS_REPEATED = 2
_STEPS_FOR_A_TABLE = 400_000
_MOST_ROWS = 12
_MOST_SPLITS_TRIED = 4


class _Row(NamedTuple):
    """One case: its label, its event, and its chance together with each of the events counted."""

    label: Words
    event: Expr
    chances: list[Fraction]


class _Space(NamedTuple):
    """The equally likely outcomes: their number, its formula, and what they are called."""

    size: int
    formula: Expr
    unit: Phrase


def computed(world: DrawWorld, term: Prob) -> Argument:
    """The engine's count, after a table that splits it up if there is a short one."""
    joint, condition = world.probability(both(term.event, term.given)), world.probability(both(term.given))
    if joint in (0, condition):
        return Argument(
            Chain(term).then(number(joint / condition), say("draws.always" if joint else "draws.never"))
        )
    space = _space(world, term)
    in_counts = world.urn.is_counted and space.size < LONGEST_COUNT
    table = _table(world, term, space, in_counts)
    if not world.urn.is_counted:
        shown = world.urn.numbers.exact
        value = shown(joint) if term.given is None else shown(joint) / shown(condition)
        return Argument(Chain(term).then(value, say("draws.computed_sum")), table)
    favourable = number(joint * space.size)
    possible = space.formula if term.given is None else number(condition * space.size)
    reason = say("draws.from_table" if table and in_counts else "draws.by_computer", unit=space.unit)
    chain = Chain(term).then(favourable / possible, reason)
    if in_counts and term.given is None:
        chain = chain.then(favourable / number(space.size))
    return Argument(chain, table)


def _table(world: DrawWorld, term: Prob, space: _Space, in_counts: bool) -> tuple[Block, ...]:
    events = [term.event] if term.given is None else [both(term.event, term.given), term.given]
    if (split := _split(world, term, events)) is None:
        return ()
    heading, rows = split

    def cell(of: Expr, chance: Fraction) -> Claim:
        return (
            Claim(of * space.size, number(chance * space.size)) if in_counts else Claim(of, Rounded(chance))
        )

    def line(row: _Row) -> tuple[Words, ...]:
        return row.label, *map(cell, (Prob(both(row.event, event)) for event in events), row.chances)

    def sum_of(event: Expr) -> Claim:
        # As the sum of its rows where all are shown, so that a missing row is noticed.
        of_rows = total(Prob(both(row.event, event)) for row in rows)
        return cell(of_rows if len(rows) <= _MOST_ROWS else Prob(event), world.probability(event))

    if len(rows) <= _MOST_ROWS:
        lines = tuple(map(line, rows))
    else:
        lines = (*map(line, rows[:5]), ("…",) * (1 + len(events)), *map(line, rows[-2:]))
    grid = Grid((heading, *_column_names(term, space, in_counts)), lines, ("Σ", *map(sum_of, events)))
    whole: Words = events[-1]
    if not _is_short(events[-1]):
        whole = say("draws.the_event" if term.given is None else "draws.the_condition")
    note = say(
        "draws.computed_counts" if in_counts else "draws.computed_chances", unit=space.unit, event=whole
    )
    return Note(note), grid


def _column_names(term: Prob, space: _Space, in_counts: bool) -> list[Words]:
    if term.given is None:
        return [space.unit if in_counts else say("common.probability")]
    return [term.event if _is_short(term.event) else say("draws.with_both"), say("draws.with_condition")]


def _is_short(event: Expr) -> bool:
    return len(list(atoms(event))) <= _ATOMS_REPEATED


def _space(world: DrawWorld, term: Prob) -> _Space:
    items, draws = world.urn.total, len(world.draws_in(term))
    if world.replace:
        return _Space(items**draws, number(items) ** draws, say("draws.sequences"))
    if not names_a_draw(term):
        return _Space(math.comb(items, draws), choose(items, draws), say(f"draws.{outcomes_word(world)}"))
    return _Space(world.sequences(draws), number(world.sequences(draws)), say("draws.sequences"))


def _split(world: DrawWorld, term: Prob, events: Sequence[Expr]) -> tuple[Words, list[_Row]] | None:
    """The first way to sort the outcomes that gives a short table, or else a long one by a lone aggregate."""
    with suppress(InputError):  # the table only illustrates a count that is already known
        for quantity in _quantities(term):
            rows = _rows(world, quantity, events)
            if 2 <= len(rows) <= _MOST_ROWS or (len(rows) > 1 and aggregates_in(term) == (quantity,)):
                return quantity, rows
        if (
            isinstance(event := unnamed(term.event), Or)
            and term.given is None
            and len(event.parts) <= _MOST_ROWS
        ):
            return say("draws.first_case"), _first_cases(world, event.parts)
    return None


def _quantities(term: Prob) -> list[Expr]:
    if isinstance(unnamed(term.event), Or) and not aggregates_in(term):
        return []
    named = [var for var in variables_in(term) if var.index]
    return [*aggregates_in(term), *named][:_MOST_SPLITS_TRIED]


def _rows(world: DrawWorld, quantity: Expr, events: Sequence[Expr]) -> list[_Row]:
    columns = [world.chances(quantity, event, _STEPS_FOR_A_TABLE) for event in events]
    if isinstance(quantity, Var):
        values: list[Taken] = [value for value in quantity.domain.values or () if value in columns[-1]]
    else:  # the values of an aggregate are all fractions, or all lists of them
        values = [*sorted(cast(Iterable[Fraction], columns[-1]))]
    return [
        _Row(
            value_expr(quantity, value),
            takes(quantity, value),
            [column.get(value, Fraction(0)) for column in columns],
        )
        for value in values
    ]


def _first_cases(world: DrawWorld, parts: Sequence[Expr]) -> list[_Row]:
    firsts = (both(part, *map(negated, parts[:index])) for index, part in enumerate(parts))
    return [_Row(part, first, [world.probability(first)]) for part, first in zip(parts, firsts, strict=True)]
