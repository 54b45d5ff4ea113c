"""Where no formula applies: a short table of counts, said to be computed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Grid, Note
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.events import Or, Prob, Var, both, negated, unnamed, variables_in
from exactprob.core.expr.nodes import Expr, Rounded, decimal, number
from exactprob.core.phrase import Words, say
from exactprob.topics.draws.arguments.working import LONGEST_COUNT, Working, choose, outcomes_word
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.world import DrawWorld
from exactprob.topics.shared.random_variables import value_expr

_ATOMS_REPEATED = 2
_STEPS_FOR_A_TABLE = 400_000
_MOST_ROWS = 12
_MOST_SPLITS_TRIED = 4

# A heading, and for each row its label and its chance within each of the events counted.
Split = tuple[Words, list[tuple[Words, list[Fraction]]]]


def computed(world: DrawWorld, term: Prob) -> Working:
    events = [both(term.event, term.given), *([] if term.given is None else [term.given])]
    chances = [world.probability(event) for event in events]
    whole, formula, unit = _space(world, term)
    in_counts = world.urn.is_counted and whole < LONGEST_COUNT

    def shown(chance: Fraction) -> Expr:
        return number(chance * whole) if in_counts else Rounded(chance)

    if not chances[0] or world.value(term) == 1:
        return Working(
            Chain(term).then(number(world.value(term)), say("draws.always" if chances[0] else "draws.never"))
        )
    before: list[Block] = []
    if split := _split(world, term, events):
        heading, rows = split
        names: list[Words] = [say(f"draws.{unit}" if in_counts else "common.probability")]
        if term.given is not None:
            names = [
                term.event if _is_short(term.event) else say("draws.with_both"),
                say("draws.with_condition"),
            ]
        cells: list[tuple[Words, ...]] = [(name, *map(shown, row)) for name, row in rows]
        if len(cells) > _MOST_ROWS:
            cells = [*cells[:5], ("…",) * len(cells[0]), *cells[-2:]]
        note = say(
            "draws.computed_counts" if in_counts else "draws.computed_chances",
            unit=say(f"draws.{unit}"),
            event=events[-1]
            if _is_short(events[-1])
            else say("draws.the_event" if term.given is None else "draws.the_condition"),
        )
        before = [Note(note), Grid((heading, *names), tuple(cells), ("Σ", *map(shown, chances)))]
    chain = Chain(term)
    if not world.urn.is_counted:
        value = decimal(chances[0]) if term.given is None else decimal(chances[0]) / decimal(chances[1])
        return Working(chain.then(value, say("draws.computed_sum")), tuple(before))
    favourable, possible = (
        number(chances[0] * whole),
        formula if term.given is None else number(chances[1] * whole),
    )
    reason = say(
        "draws.from_table" if before and in_counts else "draws.by_computer", unit=say(f"draws.{unit}")
    )
    chain = chain.then(favourable / possible, reason)
    if in_counts and term.given is None:
        chain = chain.then(favourable / number(whole))
    return Working(chain, tuple(before))


def _is_short(event: Expr) -> bool:
    return len(list(atoms(event))) <= _ATOMS_REPEATED


def _space(world: DrawWorld, term: Prob) -> tuple[int, Expr, str]:
    """The equally likely outcomes: their number, its formula, and what they are called."""
    total, draws = world.urn.total, len(world.draws_in(term))
    if world.replace:
        return total**draws, number(total) ** draws, "sequences"
    if not names_a_draw(term):
        return (
            math.comb(total, draws),
            choose(total, draws),
            outcomes_word(world),
        )
    return world.sequences(draws), number(world.sequences(draws)), "sequences"


def _split(world: DrawWorld, term: Prob, events: Sequence[Expr]) -> Split | None:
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


def _rows(world: DrawWorld, quantity: Expr, events: Sequence[Expr]) -> list[tuple[Words, list[Fraction]]]:
    columns = [world.chances(quantity, event, _STEPS_FOR_A_TABLE) for event in events]
    values: list[Value] = list(columns[-1])
    if isinstance(quantity, Var):
        values = [value for value in quantity.domain.values or () if value in columns[-1]]
    else:
        values.sort()
    return [
        (value_expr(quantity, value), [column.get(value, Fraction(0)) for column in columns])
        for value in values
    ]


def _first_cases(world: DrawWorld, parts: Sequence[Expr]) -> list[tuple[Words, list[Fraction]]]:
    return [
        (part, [world.probability(both(part, *map(negated, parts[:index])))])
        for index, part in enumerate(parts)
    ]
