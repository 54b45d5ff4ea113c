"""A model's second route: the values and answers that a derivation is checked against."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from exactprob.core import limits
from exactprob.core.derivation.answers import Answer, Matrix, Undefined, as_answer, same_answer, value_name
from exactprob.core.derivation.world import SUMMARIES, World
from exactprob.core.errors import NotChecked, NoValue, VerificationError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, digits, has_symbols, normal, same
from exactprob.core.expr.events import Prob, Size, both, is_event, negated, takes
from exactprob.core.expr.nodes import ARITHMETIC, Ask, Expr, Known, Relation, Sym
from exactprob.core.expr.walking import rewrite, with_values
from exactprob.core.phrase import say

_DIGITS_OF_RANGE = 20


class Checker(World):
    """A World that only the verifier uses. It shares no arithmetic with the code that writes derivations.

    It works from the problem as it was read. Any method may raise NotChecked where that is too costly.
    """

    # Whether `leaf` also gives a value to a term that the problem leaves open. An answer then needs `confirms`.
    has_open_terms = False

    def defines(self, name: Expr) -> bool:
        """Whether `leaf` knows this name. A printed name is checked against its value only then."""
        is_moment = isinstance(name, Ask) and name.name in SUMMARIES
        return is_moment or isinstance(name, Prob | Size)

    def answer(self, query: Expr) -> Answer:
        """The answer by this route. Override this for queries whose answer is no number or vector.

        A ZeroDivisionError says that there is none.
        """
        if isinstance(query, Ask) and query.name == "independent":
            return self._are_independent(query)
        return as_answer(self.value_or_vector(query))

    def confirms(self, query: Expr, answer: Answer) -> bool:
        """Whether the answer is right. Override this where checking an answer is easier than finding it."""
        try:
            if isinstance(query, Ask) and query.name == "distribution":
                return self._is_distribution(query, answer)
            return same_answer(self.answer(query), answer)
        except ZeroDivisionError:
            return same_answer(Undefined(say("common.no_value")), answer)
        except NoValue:
            if isinstance(query, ARITHMETIC) and isinstance(answer, Undefined):
                return True  # one of its parts has no single value by this route either
            raise

    def confirms_range(self, term: Expr, stated: Relation) -> bool:
        """Whether low ≤ … ≤ high are the tightest bounds on the term. A sign < says that one is not reached."""
        raise NotChecked("bounds")

    def is_positive(self, term: Prob) -> bool:
        """Whether the probability is above 0, however the problem's open parts are filled in."""
        return not same(self.value(term), Fraction(0))

    def is_density(self, term: Prob) -> bool:
        """Whether the term fixes a continuous variable, and so may exceed 1."""
        return False

    def samples(self, query: Expr | None) -> Sequence[Checker]:
        """The checkers that must all agree: several where each has other `fixed_symbols`."""
        return (self,)

    def fixed_symbols(self) -> Mapping[str, Value]:
        """The point at which formulas are checked, for a second route that works with numbers only."""
        return {}

    def at_its_point(self, node: Expr) -> Expr:
        """The node with each of the `fixed_symbols` put in, also into the values that it carries."""
        if not (fixed := self.fixed_symbols()):
            return node
        from exactprob.core.exact import symbolic

        def carried(part: Expr) -> Expr | None:
            if isinstance(part, Known) and not isinstance(part.value, tuple) and has_symbols(part.value):
                return Known(part.shown, symbolic.substituted(part.value, fixed))
            return None

        values: dict[Expr, Expr] = {Sym(name): as_expr(value) for name, value in fixed.items()}
        return rewrite(with_values(node, values), carried)

    def symbol_values(self) -> Mapping[str, Fraction]:
        """A value for each symbol, such that the problem is a valid one."""
        raise NotChecked("that probabilities in symbols lie between 0 and 1")

    def require_probability(self, value: Value) -> None:
        """Raise unless the value lies in [0, 1]. A formula must do so at `symbol_values`."""
        if has_symbols(value):
            from exactprob.core.exact import symbolic

            value = symbolic.substituted(value, self.symbol_values())
        if not _is_in_unit_interval(value):
            raise VerificationError("a probability lies outside [0, 1]")

    def _is_distribution(self, query: Ask, answer: Answer) -> bool:
        term, given = query.args[0], both(*query.given) if query.given else None
        chances = {value_name(term, taken): p for taken, p in self.distribution(term, given).items()}
        if not isinstance(answer, Matrix):
            return False
        stated = {name: chance for name, chance in answer.rows[1:] if chance != 0}
        if stated.keys() != chances.keys() or len({row[0] for row in answer.rows[1:]}) < len(answer.rows) - 1:
            return False
        for name, chance in chances.items():
            if isinstance(value := stated[name], str) or not same(value, chance):
                return False
            if not has_symbols(chance):
                self.require_probability(chance)
        return same(normal(sum(chances.values(), Fraction(0))), Fraction(1))

    def _are_independent(self, query: Ask) -> bool:
        """By the definition: in each case, the joint probability is the product."""
        conditions = [[part] if is_event(part) else self._values_of(part) for part in query.given]
        parts = [[part, negated(part)] if is_event(part) else self._values_of(part) for part in query.args]
        for count, (events, given) in enumerate(self._cases(parts, conditions)):
            if count > limits.EVENT_CASES:
                raise NotChecked(f"independence, beyond the first {limits.EVENT_CASES:,} cases")
            apart = prod((self.conditional(event, given) for event in events), start=Fraction(1))
            if not same(self.conditional(both(*events), given), normal(apart)):
                return False
        return True

    def _values_of(self, term: Expr) -> list[Expr]:
        return [takes(term, taken) for taken in self.distribution(term, None)]

    def _cases(
        self, parts: list[list[Expr]], conditions: list[list[Expr]]
    ) -> Iterator[tuple[tuple[Expr, ...], Expr | None]]:
        is_possible = False
        for condition in product(*conditions):
            given = both(*condition) if condition else None
            if given is None or self.probability(given) != 0:
                is_possible = True
                yield from ((events, given) for events in product(*parts))
        if not is_possible:
            raise ZeroDivisionError


def _is_in_unit_interval(value: Value) -> bool:
    if isinstance(value, Fraction):
        return 0 <= value <= 1
    # By its digits, since a posterior may be nearer to 1 than any comparison can certify.
    first = digits(value, _DIGITS_OF_RANGE)
    return first.mantissa >= 0 and (first.magnitude < 0 or first.value <= 1)
