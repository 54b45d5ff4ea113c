"""The largest or smallest value drawn: it is within a bound when every draw is."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.events import Aggregate, Prob
from exactprob.core.expr.nodes import Expr, relation
from exactprob.core.phrase import say
from exactprob.topics.draws.arguments.argument import Argument, Case, trivial, with_formula
from exactprob.topics.draws.arguments.term_values import with_values
from exactprob.topics.draws.urn import Rational
from exactprob.topics.shared.random_variables import value_expr


def by_extreme(case: Case) -> Argument | None:
    """The argument for a largest or smallest value that lies in one unbroken range."""
    extreme = case.only("min", "max")
    if extreme is None:
        return None
    if (weights := case.urn.rational_weights(extreme.argument)) is None:
        return None
    within, reach = 0, []
    for value in sorted(weights, reverse=extreme.name == "min"):
        within += weights[value]
        if case.world.replace or within >= case.times:
            reach.append((value, within))
    wanted = [index for index, (value, _) in enumerate(reach) if case.test((value,))]
    if len(wanted) in (0, len(reach)):
        return trivial(case, bool(wanted))
    if wanted[-1] - wanted[0] >= len(wanted):
        return None
    ends = [reach[index] for index in (wanted[-1], wanted[0] - 1) if 0 <= index < len(reach) - 1]
    return _by_bounds(case, extreme, ends, from_one=wanted[-1] == len(reach) - 1)


def _by_bounds(case: Case, extreme: Aggregate, ends: list[tuple[Rational, int]], from_one: bool) -> Argument:
    """The event by one bound or two. Each of the `ends` is a value, and the weight of the items within it."""
    sign = "≤" if extreme.name == "max" else "≥"
    bounded: list[Expr] = [Prob(relation(extreme, sign, value_expr(extreme, Fraction(v)))) for v, _ in ends]
    formulas = [case.within(weight) for _, weight in ends]
    reason = say(
        f"draws.{extreme.name}_within", thing=case.world.game.unit.one, feminine=case.world.game.unit.feminine
    )
    if len(ends) == 1:
        line, why = (1 - bounded[0], "laws.complement") if from_one else (bounded[0], "draws.same_event")
        chain = Chain(case.term).then(line, say(why), by_model=True)
        return Argument(with_formula(case, chain, formulas, from_one, reason))
    chain = Chain(case.term).then(bounded[0] - bounded[1], say("draws.between"), by_model=True)
    return Argument(with_values(case.world, chain.then(formulas[0] - formulas[1], reason)))
