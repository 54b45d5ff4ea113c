"""Checks the answers that mean the same in every model, from the probabilities that a topic's checker gives."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, product

from exactprob.core.derivation.answers import Answer, Labels, Matrix, Undefined, value_name
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added, as_expr, compare, in_order, same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, both, prob, takes
from exactprob.core.expr.nodes import Ask, Expr, relation
from exactprob.core.expr.outcomes import as_quantity
from exactprob.core.expr.splits import BestSplit, is_cut_in_two
from exactprob.core.expr.walking import walk, with_values
from exactprob.core.verification.checker import Checker

Check = Callable[[Checker, Ask, Answer], bool]
_SHARES = (Fraction(3, 11), Fraction(9, 13))


def check_of(query: Expr) -> Check | None:
    """The check for a query that no topic needs to check by itself."""
    if not isinstance(query, Ask):
        return None
    if query.name == "distribution" and len(query.args) == 2:
        return _is_joint_distribution
    checks = {"disjoint": _is_disjointness, "cdf": _is_cumulative_function, "best_split": _is_best_split}
    return checks.get(query.name)


def _is_best_split(checker: Checker, query: Ask, answer: Answer) -> bool:
    """Tries every candidate, and a measurement at each of its values, where a derivation takes midpoints."""
    assert isinstance(query, BestSplit)
    given = both(*query.given) if query.given else None
    if checker.value(Prob(both(given))) == 0 or not query.candidates:
        return isinstance(answer, Undefined)
    if checker.value(Ask("gini", query.args[:1], query.given)) == 0:
        return isinstance(answer, Undefined)

    def worth(candidate: Expr) -> Value:
        if not is_cut_in_two(candidate):
            return checker.value(query.worth(candidate))
        values = (as_expr(as_quantity(candidate, taken)) for taken in checker.distribution(candidate, given))
        return in_order(checker.value(query.worth(relation(candidate, "≤", x))) for x in values)[-1]

    worths = list(map(worth, query.candidates))
    most = in_order(worths)[-1]
    if not isinstance(answer, Labels) or len(answer.choices) != len(worths):
        return False
    best = (name for name, value in zip(answer.choices, worths, strict=True) if compare(value, most) == 0)
    return sorted(answer.winners) == sorted(best)


def _is_cumulative_function(checker: Checker, query: Ask, answer: Answer) -> bool:
    """Whether the pieces follow on each other, and each gives P(X ≤ x) at its ends and inside."""
    if not isinstance(answer, Piecewise):
        return isinstance(answer, Undefined) and checker.value(Prob(both(*query.given))) == 0
    lows, highs = zip(*((piece.low, piece.high) for piece in answer.pieces), strict=True)
    if lows != (None, *highs[:-1]) or highs[-1] is not None:
        return False
    for piece in answer.pieces:
        is_constant = answer.letter not in walk(piece.formula)
        inside = (
            [] if is_constant and piece.low and piece.high else [piece.inside(share) for share in _SHARES]
        )
        # At the upper end, only a constant is sure to equal its limit from below.
        for sign, x in (
            ("≤", piece.low),
            ("<", piece.high if is_constant else None),
            *(("≤", x) for x in inside),
        ):
            if x is not None:
                sides = (
                    prob(relation(query.args[0], sign, x), *query.given),
                    with_values(piece.formula, {answer.letter: x}),
                )
                if not same(*(checker.value(checker.at_its_point(side)) for side in sides)):
                    return False
    first, last = (answer.pieces[end].formula for end in (0, -1))
    return all(answer.letter in walk(end) or evaluate(end) == value for end, value in ((first, 0), (last, 1)))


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
