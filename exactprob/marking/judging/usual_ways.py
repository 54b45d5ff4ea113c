"""The textbook's ways to a query from other quantities, whichever of them the solution took."""

from __future__ import annotations

from collections.abc import Iterator

from exactprob.core.derivation import laws
from exactprob.core.expr.events import And, Or, Prob, both, conjuncts, is_event, negated, unnamed
from exactprob.core.expr.nodes import ARITHMETIC, Ask, Call, Expr


def usual_ways(query: Expr) -> Iterator[Expr]:
    """The right side of each law that may apply to the query. For an independence, its two sides."""
    match query:
        case Ask("independent", (one, other), ()) if is_event(one) and is_event(other):
            yield from (Prob(both(one, other)), laws.product_rule((one, other)).expr)
        case Ask("variance", (term,), given):
            yield Ask("expectation", (term**2,), given) - Ask("expectation", (term,), given) ** 2
        case Ask("sd", (term,), given):
            yield Call("sqrt", (Ask("variance", (term,), given),))
        case Prob(event, given):
            yield from _to_a_probability(unnamed(event), given)
        case _ if isinstance(query, ARITHMETIC):
            yield query


def _to_a_probability(event: Expr, given: Expr | None) -> Iterator[Expr]:
    yield laws.complement(Prob(event, given)).expr
    if given is not None:
        joint = Prob(both(event, given))
        yield laws.definition(Prob(event, given)).expr
        yield laws.bayes(event, given).expr
        yield joint / (joint + Prob(both(negated(event), given)))
        yield Prob(given, event) * Prob(event) / _split(given, event)
    if isinstance(event, And) and len(event.parts) == 2:
        yield from (laws.chain_rule(order, given).expr for order in (event.parts[::-1], event.parts))
        yield laws.product_rule(event.parts, given).expr
    if isinstance(event, Or) and len(event.parts) == 2:
        yield laws.inclusion_exclusion(event.parts, given).expr


def _split(event: Expr, case: Expr) -> Expr:
    return Prob(event, case) * Prob(case) + Prob(event, negated(case)) * (1 - Prob(case))


def ways_through(earlier: Expr, query: Expr) -> Iterator[Expr]:
    """The laws that lead to a probability from one that was asked before."""
    if not (isinstance(earlier, Prob) and isinstance(query, Prob)) or query.given is not None:
        return
    event, condition, asked = (
        set(conjuncts(earlier.event)),
        set(conjuncts(earlier.given)),
        set(conjuncts(query.event)),
    )
    if earlier.given is None:
        if event < asked:
            yield earlier * Prob(query.event, earlier.event)
    elif event | condition == asked:
        yield earlier * Prob(earlier.given)
    elif event == asked:
        yield _split(query.event, earlier.given)
