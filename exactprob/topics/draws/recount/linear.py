"""The first two moments of a term that adds something up over the draws, from single draws and pairs."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate
from exactprob.core.expr.nodes import Add, Div, Expr, Mul, Neg, number
from exactprob.core.expr.outcomes import as_quantity, term_value
from exactprob.core.expr.walking import rewrite
from exactprob.topics.draws.recount.experiment import Experiment, is_constant, named_draws


def is_linear(term: Expr) -> bool:
    """Whether the term is a constant plus multiples of sums and counts."""
    match term:
        case Aggregate(name):
            return name in ("sum", "count") and not named_draws(term)
        case Add(members):
            return all(map(is_linear, members))
        case Neg(inner):
            return is_linear(inner)
        case Mul(factors):
            return all(map(is_linear, factors)) and sum(not is_constant(each) for each in factors) <= 1
        case Div(top, bottom):
            return is_linear(top) and is_constant(bottom)
    return is_constant(term)


def mean_and_mean_square(experiment: Experiment, term: Expr) -> tuple[Value, Value]:
    """E[T] and E[T²], for T = c + h(first item) + h(second item) + …."""
    n, total = experiment.times, Fraction(sum(experiment.urn.weights))
    c = evaluate(rewrite(term, lambda node: number(0) if isinstance(node, Aggregate) else None))
    shares = [(as_quantity(term, term_value(term, (item,))) - c, w) for item, w in experiment.kinds(term)]
    plain = added(normal(h * weight) for h, weight in shares)
    squares = added(normal(h * h * weight) for h, weight in shares)
    if experiment.replace:
        of_a_pair = plain * plain / (total * total)
    else:
        of_a_pair = (plain * plain - squares) / (total * (total - 1))
    mean = n * plain / total
    mean_square = n * squares / total + n * (n - 1) * of_a_pair
    return normal(c + mean), normal(c * c + 2 * c * mean + mean_square)
