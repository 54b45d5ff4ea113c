"""The region of an event, cut into cells that an iterated sum or integral can run over."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import sympy

from exactprob.core.expr.events import Aggregate, Var
from exactprob.core.expr.nodes import Expr, Mul, Sym, holds_a, with_values
from exactprob.core.phrase import say
from exactprob.topics.shared.named_laws import ONE
from exactprob.topics.variables.engine.trees import Formula, formula_of
from exactprob.topics.variables.engine.witness import Stretch, Witness, sweep
from exactprob.topics.variables.limits import Beyond, NoAnswer
from exactprob.topics.variables.setting import Formulas, Listed, Moments, Pieces, Setting, changed, pieces_of, variable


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
        if any(var.name in pair and set(map(variable, pair)) <= places.keys() for pair in setting.covariances):
            raise Beyond("for correlated normal variables, an event must be about one linear combination of them.")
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
    if not witness.holds(event):
        return None
    body = Body(witness.decided(term), Mul(tuple(formulas), True) if formulas[1:] else formulas[0], ())
    poles = [power.base for power in body.formula.atoms(sympy.Pow) if power.exp.is_negative and power.base.free_symbols]
    return body._replace(sides=tuple(witness.sign(base) for base in sorted(poles, key=str) if base.is_polynomial()))


def cells(axes: Sequence[Axis], calculate: Callable[[Witness], Body | None], witness: Witness) -> list[Cell]:
    """The cells on which there is a body."""
    if not axes:
        return [Cell((), body)] if (body := calculate(witness)) else []
    inner: dict[Witness, list[Cell]] = {}

    def shape(within: Witness) -> object:
        inner[within] = cells(axes[1:], calculate, within)
        return [([part[:2] for part in cell.ranges], cell.body) for cell in inner[within]] or None

    stretches = sweep(formula_of(axes[0].letter), axes[0].is_whole, shape, witness)
    return [Cell((each, *cell.ranges), cell.body) for each in stretches for cell in inner[each.witness]]


def require_few(variables: Sequence[Var], *nodes: Expr) -> None:
    if len(variables) > 2 or any(holds_a(node, Aggregate) for node in nodes):
        raise Beyond(
            "this needs a sum or an integral over more than two variables, and no rule shortens it. "
            "For a sum of many, ask for normal_approx(…)."
        )
