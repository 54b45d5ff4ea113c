"""A model as the verifier and the marker see it: something that gives probabilities their values."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.boxes import as_outcome, cases
from exactprob.core.errors import NoValue
from exactprob.core.evaluate import evaluate, no_model
from exactprob.core.events import Is, Prob, Size, Var, both, variables_in
from exactprob.core.expr import Ask, Expr
from exactprob.core.numbers import Value
from exactprob.core.outcomes import term_value
from exactprob.core.values import normal


class World:
    """The base class knows plain arithmetic only. A topic overrides `probability`, by a route that is
    independent of the derivations it writes, so that checking one against the other means something."""

    def probability(self, event: Expr) -> Value:
        raise NoValue(event)

    def size(self, event: Expr) -> Value:
        raise NoValue(event)

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        """Raises ZeroDivisionError when the condition is impossible."""
        if given is None:
            return self.probability(event)
        return normal(self.probability(both(event, given)) * normal(1 / self.probability(given)))

    def distribution(self, term: Expr, given: Expr | None) -> dict[Value, Value]:
        """Each possible value with its probability. Values are labels for a plain variable, else numbers."""
        found: dict[Value, Value] = {}
        for case in cases(variables_in(term)):
            chance = self.conditional(both(*(Is(var, value) for var, value in case.items())), given)
            value = case[term] if isinstance(term, Var) else term_value(term, as_outcome(case))
            found[value] = normal(found.get(value, 0) + chance)
        return {value: chance for value, chance in found.items() if chance != 0}

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        """E[term^order | given]."""
        terms = (
            (term.domain.number(value) if isinstance(term, Var) else value) ** order * chance
            for value, chance in self.distribution(term, given).items()
        )
        return normal(sum(terms, Fraction(0)))

    def leaf(self, node: Expr) -> Value:
        """Override this to give values to a topic's own symbols and queries."""
        match node:
            case Prob(event, given):
                return self.conditional(event, given)
            case Size(event):
                return self.size(event)
            case Ask("expectation" | "variance" as name, (term,), conditions):
                given = both(*conditions) if conditions else None
                mean = self.moment(term, given, 1)
                return mean if name == "expectation" else normal(self.moment(term, given, 2) - mean**2)
        return no_model(node)

    def value(self, node: Expr) -> Value:
        return evaluate(node, self.leaf)
