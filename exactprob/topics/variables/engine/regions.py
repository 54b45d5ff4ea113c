"""The region of an event, cut into cells that an iterated sum or integral can run over."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import sympy

from exactprob.core.expr.events import Aggregate, Var
from exactprob.core.expr.nodes import Expr, Mul, Sym
from exactprob.core.expr.walking import holds_a, with_values
from exactprob.core.phrase import say
from exactprob.topics.shared.named_laws import ZERO
from exactprob.topics.variables.engine.trees import Formula, formula_of
from exactprob.topics.variables.engine.witness import Stretch, Witness, sweep
from exactprob.topics.variables.limits import Beyond, NoAnswer
from exactprob.topics.variables.setting import (
    Listed,
    Moments,
    Pieces,
    Setting,
    changed,
    pieces_of,
    variable,
)


class Axis(NamedTuple):
    letter: Sym
    is_whole: bool


class Body(NamedTuple):
    """What is summed or integrated on one cell. `sides` keeps apart the cells on either side of a pole."""

    term: Expr
    weight: Expr
    sides: tuple[int, ...]

    @property
    def formula(self) -> Formula:
        return formula_of(self.term * self.weight)


class Cell(NamedTuple):
    """The range of each axis, the outermost first."""

    ranges: tuple[Stretch, ...]
    body: Body


def open_answer(var: Var) -> NoAnswer:
    return NoAnswer(say("variables.only_moments", variable=var))


def weights(setting: Setting, places: Mapping[Expr, Expr]) -> list[Pieces]:
    """The factors of the joint pmf or density, with a letter or a value in the place of each variable."""
    found = []
    for var in places:
        assert isinstance(var, Var)
        law, partners = setting.laws[var.name], setting.partners(var)
        if isinstance(law, Moments):
            raise open_answer(var)
        if any(
            var.name in pair and set(map(variable, pair)) <= places.keys() for pair in setting.covariances
        ):
            raise Beyond(
                "for correlated normal variables, an event must be about one linear combination of them."
            )
        if isinstance(law, Listed) and not setting.is_whole(var):
            raise Beyond(f"{var.name} has values that are not whole, and cannot be summed over here.")
        if var == partners[0]:
            own = changed(law, lambda tree: with_values(tree, places))
            assert not isinstance(own, Moments)
            found.append(pieces_of(own, *(places[partner] for partner in partners)))
    return found


def body_at(factors: Sequence[Pieces], event: Expr, term: Expr, witness: Witness) -> Body | None:
    """What is integrated where the witness lies. None outside the support or the event."""
    formulas = []
    for pieces in factors:
        formula = next((formula for where, formula in pieces if witness.holds(where)), None)
        if formula is None or formula_of(formula := witness.decided(formula)) == 0:
            return None
        formulas.append(formula)
    if not witness.holds(event) or (term := witness.decided(term)) == ZERO:
        return None
    body = Body(term, Mul(tuple(formulas), True) if formulas[1:] else formulas[0], ())
    poles = [
        power.base
        for power in body.formula.atoms(sympy.Pow)
        if power.exp.is_negative and power.base.free_symbols
    ]
    return body._replace(
        sides=tuple(witness.sign(base) for base in sorted(poles, key=str) if base.is_polynomial())
    )


def cells(axes: Sequence[Axis], calculate: Callable[[Witness], Body | None], witness: Witness) -> list[Cell]:
    """The cells on which there is a body."""
    if not axes:
        return [Cell((), body)] if (body := calculate(witness)) else []
    inner: dict[Witness, list[Cell]] = {}

    def shape(within: Witness) -> object:
        inner[within] = cells(axes[1:], calculate, within)
        return [_shape(cell, 0) for cell in inner[within]] or None

    def at_a_point(shapes: list[tuple[list[tuple[Formula, Formula]], Body]], x: Formula) -> object:
        """Each inner range, with the formula on it; or, of a short sum, each point with its term."""
        found: set[tuple[Formula, ...]] = set()
        for ranges, body in shapes:
            formula = body.formula.xreplace({letter: x})
            ends: list[Formula] = [
                end if end is None else end.xreplace({letter: x}) for ends in ranges for end in ends
            ]
            if (
                ends
                and None not in ends
                and axes[1].is_whole
                and (width := ends[1] - ends[0]).is_Integer
                and width < 9
            ):
                inside = (ends[0] + step for step in range(width + 1))
                found |= {(y, formula.xreplace({formula_of(axes[1].letter): y})) for y in inside}
            else:
                found.add((*ends, formula))
        return found

    letter = formula_of(axes[0].letter)
    stretches = sweep(letter, axes[0].is_whole, shape, witness, at_a_point)
    found: list[Cell] = []
    for each in stretches:
        for cell in inner[each.witness]:
            # A cell that goes on unchanged from the strip before is one with it.
            start = None if each.low is None else each.low - int(axes[0].is_whole)
            ending = (place for place, own in enumerate(found) if own.ranges[0].high == start)
            same = (place for place in ending if _shape(found[place], 1) == _shape(cell, 0))
            if (place := next(same, None)) is None:
                found.append(Cell((each, *cell.ranges), cell.body))
            else:
                outside, *inside = found[place].ranges
                found[place] = Cell((outside._replace(high=each.high), *inside), cell.body)
    return found


def _shape(cell: Cell, first: int) -> object:
    return [stretch[:2] for stretch in cell.ranges[first:]], cell.body


def require_few(variables: Sequence[Var], *nodes: Expr) -> None:
    if len(variables) > 2 or any(holds_a(node, Aggregate) for node in nodes):
        raise Beyond(
            "this needs a sum or an integral over more than two variables, and no rule shortens it. "
            "For a sum of many, ask for normal_approx(…)."
        )
