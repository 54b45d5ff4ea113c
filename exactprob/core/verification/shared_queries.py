"""Checks the answers that mean the same in every model, from the probabilities that a topic's checker gives."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, product

from exactprob.core.derivation.answers import Answer, Matrix, Undefined, value_name
from exactprob.core.exact.values import added, same
from exactprob.core.expr.events import Prob, both, prob, takes
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.verification.checker import Checker

Check = Callable[[Checker, Ask, Answer], bool]


def check_of(query: Expr) -> Check | None:
    """The check for a query that no topic needs to check by itself."""
    if not isinstance(query, Ask):
        return None
    if query.name == "distribution" and len(query.args) == 2:
        return _is_joint_distribution
    return _is_disjointness if query.name == "disjoint" else None


def _is_joint_distribution(checker: Checker, query: Ask, answer: Answer) -> bool:
    given = both(*query.given) if query.given else None
    if not isinstance(answer, Matrix):
        return isinstance(answer, Undefined) and checker.value(Prob(both(given))) == 0
    downs, acrosses = (_events_by_name(checker, term, given) for term in query.args)
    (_, *columns), *body = answer.rows
    stated = {
        (row[0], column): chance for row in body for column, chance in zip(columns, row[1:], strict=True)
    }
    if stated.keys() != set(product(downs, acrosses)) or len(stated) != len(body) * len(columns):
        return False
    chances = {
        pair: checker.value(prob(both(downs[pair[0]], acrosses[pair[1]]), given))
        for pair in product(downs, acrosses)
    }
    agree = (
        not isinstance(cell := stated[pair], str) and same(cell, chance) for pair, chance in chances.items()
    )
    return all(agree) and same(added(chances.values()), Fraction(1))


def _events_by_name(checker: Checker, term: Expr, given: Expr | None) -> dict[str, Expr]:
    return {value_name(term, taken): takes(term, taken) for taken in checker.distribution(term, given)}


def _is_disjointness(checker: Checker, query: Ask, answer: Answer) -> bool:
    overlaps = [Prob(both(*pair)) for pair in combinations(query.args, 2)]
    are_never = all(checker.confirms(term, Fraction(0)) for term in overlaps)
    is_sometimes = any(checker.is_positive(term) for term in overlaps)
    if isinstance(answer, Undefined):
        return not are_never and not is_sometimes
    return answer is are_never and (are_never or is_sometimes)
