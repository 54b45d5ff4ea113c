"""A model as something that gives probabilities, and a topic's own terms, their values."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.derivation.information import MEASURES, measured
from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import at_point, compare, in_order, normal
from exactprob.core.expr.boxes import as_outcome, cases
from exactprob.core.expr.evaluate import evaluate, no_model, value_or_vector
from exactprob.core.expr.events import Is, Prob, Size, both, variables_in
from exactprob.core.expr.nodes import Ask, At, Call, Expr, Mul, product
from exactprob.core.expr.outcomes import Taken, as_quantity, taken_by
from exactprob.core.expr.symbols import Point, with_numbers

# The queries for one number that sums up a distribution.
SUMMARIES = ("expectation", "variance", "sd", "covariance", "correlation", "quantile", "median", *MEASURES)


class World:
    """On its own this knows plain arithmetic. A topic overrides `probability`, and the rest follows from it."""

    def probability(self, event: Expr) -> Value:
        raise NoValue(event)

    def size(self, event: Expr) -> Value:
        """The number of outcomes in the event."""
        raise NoValue(event)

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        """P(event | given). Raises ZeroDivisionError when the condition is impossible."""
        if given is None:
            return self.probability(event)
        return normal(self.probability(both(event, given)) * normal(1 / self.probability(given)))

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        """Each value that the term can take, with its probability."""
        found: dict[Taken, Value] = {}
        for case in cases(variables_in(term)):
            chance = self.conditional(both(*(Is(var, value) for var, value in case.items())), given)
            taken = taken_by(term, as_outcome(case))
            found[taken] = normal(found.get(taken, 0) + chance)
        return {taken: chance for taken, chance in found.items() if chance != 0}

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        """E[term^order | given]."""
        chances = self.distribution(term, given).items()
        terms = (as_quantity(term, taken) ** order * chance for taken, chance in chances)
        return normal(sum(terms, Fraction(0)))

    def quantile(self, term: Expr, given: Expr | None, level: Value) -> Value:
        """The least x with P(term ≤ x | given) ≥ level."""
        chances = {as_quantity(term, taken): p for taken, p in self.distribution(term, given).items()}
        so_far: Value = Fraction(0)
        for value in in_order(chances):
            so_far = normal(so_far + chances[value])
            if compare(so_far, level) >= 0:
                return value
        raise NoValue(level)

    def at(self, point: Point) -> World:
        """The model with these values for its symbols, if it cannot simply put them into its formulas.

        Raises NoValue where there is no such model, as with more draws than items.
        """
        return self

    def is_monotone(self, term: Expr, symbol: str) -> bool:
        """Whether the term is known to move in one direction only as the symbol grows."""
        return False

    def leaf(self, node: Expr) -> Value | Values:
        """The value of a node that is not arithmetic. Override this for a topic's own symbols and queries."""
        match node:
            case Prob(event, given):
                return self.conditional(event, given)
            case Size(event):
                return self.size(event)
            case Ask("expectation" | "variance" as name, (term,), conditions):
                given = both(*conditions) if conditions else None
                mean = self.moment(term, given, 1)
                return mean if name == "expectation" else normal(self.moment(term, given, 2) - mean**2)
            case Ask("sd", terms, conditions):
                return self.value(Call("sqrt", (Ask("variance", terms, conditions),)))
            case Ask("covariance", (one, other), conditions):
                means = (Ask("expectation", (term,), conditions) for term in (Mul((one, other)), one, other))
                return self.value(next(means) - next(means) * next(means))
            case Ask("correlation", (one, other), conditions):
                spreads = (Ask("variance", (term,), conditions) for term in (one, other))
                return self.value(
                    Ask("covariance", node.args, conditions) / Call("sqrt", (product(spreads),))
                )
            case Ask("quantile", (term, level), conditions):
                return self.quantile(term, both(*conditions) if conditions else None, evaluate(level))
            case Ask("median", (term,), conditions):
                return self.quantile(term, both(*conditions) if conditions else None, Fraction(1, 2))
            case Ask(name) if name in MEASURES:
                return measured(self, node)
            case At(term, symbol, value):
                point = {symbol: Fraction(value)}
                return at_point(self.at(point).value(with_numbers(term, point)), point)
        return no_model(node)

    def value(self, node: Expr) -> Value:
        return evaluate(node, self.leaf)

    def value_or_vector(self, node: Expr) -> Value | Values:
        return value_or_vector(node, self.leaf)
