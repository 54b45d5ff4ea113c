"""The second route for random variables: every number by direct summation or quadrature."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

from exactprob.core.derivation.answers import Answer, Matrix, Undefined
from exactprob.core.derivation.piecewise import Piece, Piecewise
from exactprob.core.errors import NotChecked, NoValue, VerificationError
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import as_expr, in_order, normal, same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import CERTAIN, Var, both, conjuncts, either, is_event, prob
from exactprob.core.expr.nodes import Ask, Call, Expr, Mul, Relation, Sym, number, ratio, relation
from exactprob.core.expr.outcomes import Taken
from exactprob.core.expr.symbols import Point
from exactprob.core.expr.walking import rewrite, with_values
from exactprob.core.verification.checker import Checker
from exactprob.core.verification.quadrature import FINE, as_number, enclosed
from exactprob.topics.shared.named_laws import ONE, NamedLaw
from exactprob.topics.variables.checking.averages import Average, as_tree
from exactprob.topics.variables.checking.orders import WHOLE
from exactprob.topics.variables.engine import outcomes
from exactprob.topics.variables.engine.terms import about_one_term, is_random
from exactprob.topics.variables.setting import Setting

_STEP = Fraction(1, 10**16)  # of a difference quotient
_RARE = Fraction(1, 10**12)
_SHARES = (Fraction(1, 37), Fraction(6, 13), Fraction(30, 31))
_SCORES = (-0.61, 0.83, -1.37, 1.53)  # sds from the mean, where independence is tried
_ANY_PLACES = tuple(map(Fraction, ("-1.7", "0.6", "2.3", "11.9", "1300.7")))  # for a term without moments
_OWN = ("density", "cdf", "normal_approx", "poisson_approx")


class Quadrature(Checker):
    """Formulas in symbols are checked at the `point`, and again at each of the `others`."""

    def __init__(self, setting: Setting, point: Point, others: Callable[[], Sequence[Point]] = tuple) -> None:
        self._stated, self._point, self._others = setting, point, others
        self._known: dict[Any, Any] = {}

    def __reduce__(self) -> tuple[type[Quadrature], tuple[object, ...]]:
        return Quadrature, (self._stated, self._point, self._others)

    def samples(self, query: Expr | None) -> Sequence[Checker]:
        return self, *(Quadrature(self._stated, point) for point in self._others())

    @cached_property
    def _setting(self) -> Setting:
        return self._stated.with_values({Sym(name): number(value) for name, value in self._point.items()})

    def fixed_symbols(self) -> Mapping[str, Value]:
        found = {
            name.name: evaluate(value)
            for name, value in self._stated.constants.items()
            if isinstance(name, Sym)
        }
        return {**self._point, **found}

    def at(self, point: Point) -> Quadrature:
        if self._stated.symbols.isdisjoint(point):
            return self
        self._stated.at(point)
        return Quadrature(self._stated, {**self._point, **point})

    def is_monotone(self, term: Expr, symbol: str) -> bool:
        return self._stated.is_monotone(term, symbol)

    def defines(self, name: Expr) -> bool:
        return super().defines(name) or (isinstance(name, Ask) and name.name in _OWN)

    def require_probability(self, value: Value) -> None:
        if not -1e-7 <= as_number(value, FINE) <= 1 + 1e-7:
            raise VerificationError("a probability lies outside [0, 1]")

    def _meant(self, node: Expr) -> Expr:
        def bound(part: Expr) -> Expr | None:
            return as_tree(as_number(self.value(part), FINE)) if isinstance(part, Ask) else None

        return self._setting.expanded(rewrite(self.at_its_point(node), bound))

    def _average(self, term: Expr, event: Expr, given: Expr | None) -> Value:
        """E[term · 1(event) | given]. A condition that gives a continuous variable a value counts by its density."""
        pins: dict[Expr, Expr] = {}
        rest = []
        for part in conjuncts(self._meant(both(given))):
            sides = part.terms if isinstance(part, Relation) and part.signs == ("=",) else ()
            var = next(
                (side for side in sides if isinstance(side, Var) and not self._setting.is_discrete(side)),
                None,
            )
            values = [side for side in sides if not is_random(side)]
            if var and values and var not in pins:
                pins[var] = values[0]
            else:
                rest.append(part)
        top = self._mass(self._meant(term), both(self._meant(event), *rest), pins)
        return top if given is None else normal(top * normal(1 / self._mass(ONE, both(*rest), pins)))

    def _mass(self, term: Expr, event: Expr, pins: Mapping[Expr, Expr]) -> Value:
        return Average(self._setting, self._known).enclosed(term, event, pins)

    def probability(self, event: Expr) -> Value:
        return self._average(ONE, event, None)

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        return self._average(ONE, event, given)

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        return self._average(term if order == 1 else term**order, CERTAIN, given)

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        listed = outcomes.distribution(self._setting, self._meant(term), CERTAIN)
        if listed is None:
            low, high = (
                int(as_number(self.quantile(term, given, level), FINE)) for level in (_RARE, 1 - _RARE)
            )
            listed = dict.fromkeys(map(Fraction, range(low - 2, high + 3)), Fraction(0))
        chances = {value: self.conditional(relation(term, "=", as_expr(value)), given) for value in listed}
        return {value: chance for value, chance in chances.items() if chance != 0}

    def leaf(self, node: Expr) -> Value | Values:
        match node:
            case Ask("variance"):
                value = super().leaf(node)
                return Fraction(0) if not isinstance(value, tuple) and same(value, Fraction(0)) else value
            case Ask("cdf", (term, x), given):
                return self.value(prob(relation(term, "≤", x), *given))
            case Ask("density", points, given):
                return self._density(points, both(*given) if given else None)
            case Ask("normal_approx" | "poisson_approx" as name, (event, *options)):
                return self._approximated(name, self._meant(event), is_corrected=not options)
            case Sym(name) if name in self.fixed_symbols():
                return self.fixed_symbols()[name]
        return super().leaf(node)

    def _density(self, points: tuple[Expr, ...], given: Expr | None, is_smooth: bool = False) -> Value:
        """By a difference quotient for a function of variables: from both sides, unless it `is_smooth` there."""
        pairs = [self._meant(point) for point in points]
        if not all(isinstance(pair, Relation) for pair in pairs):
            raise NoValue(points)
        pins = {pair.terms[0]: pair.terms[1] for pair in pairs if isinstance(pair, Relation)}
        if all(map(self._setting.is_discrete, pins)):
            return self.conditional(both(*pairs), given)
        if given is None and all(isinstance(term, Var) for term in pins):
            return self._mass(ONE, CERTAIN, pins)
        if len(pins) > 1:
            raise NotChecked("a joint density under a condition")
        ((term, x),) = pins.items()
        starts = (-_STEP / 2,) if is_smooth else (-_STEP, Fraction(0))
        sides = (Relation((x + number(low), term, x + number(low + _STEP)), ("<", "≤")) for low in starts)
        slopes = [as_number(self.conditional(side, given), FINE) * _STEP.denominator for side in sides]
        return enclosed(sum(slopes) / len(slopes), (max(slopes) - min(slopes)) / 2 + 1e-14 * max(slopes))

    def _approximated(self, name: str, event: Expr, is_corrected: bool) -> Value:
        """With the correction, the normal variable is rounded to a whole number."""
        if (about := about_one_term(event, WHOLE)) is None:
            raise NoValue(event)
        (term, event), average = about, Average(self._setting, self._known)
        mean = average.of(term)
        if name == "poisson_approx":
            return average.as_value(
                average.with_law(NamedLaw("poisson", (as_tree(mean),)), ONE, event), False
            )
        law = NamedLaw("normal", (as_tree(mean), as_tree(average.of(term**2) - mean**2)))
        rounds = is_corrected and self._setting.is_whole(term)
        event = with_values(event, {WHOLE: Call("floor", (WHOLE + ratio(1, 2),))}) if rounds else event
        return average.as_value(average.with_law(law, ONE, event, rounds), False)

    def quantile(self, term: Expr, given: Expr | None, level: Value) -> Value:
        wanted, meant = as_number(level, FINE), self._meant(term)

        def excess(x: Any) -> Any:
            bound = as_expr(x) if isinstance(x, Fraction | int) or hasattr(x, "free_symbols") else as_tree(x)
            chance = self.conditional(relation(term, "≤", bound), given)
            return 0 if same(chance, level) else as_number(chance, FINE) - wanted

        if self._setting.is_discrete(meant) and not self._setting.is_whole(meant):
            values = in_order(outcomes.distribution(self._setting, meant, CERTAIN) or ())
            return values[bisect_left(values, True, key=lambda x: excess(x) >= 0)]
        low, high = -1, 1
        while excess(low) >= 0:
            low, high = 4 * low, low
        while excess(high) < 0:
            low, high = high, 4 * high
        if self._setting.is_discrete(meant):
            return Fraction(low + bisect_left(range(low, high), True, key=lambda x: excess(x) >= 0))
        return _least_zero(excess, FINE.mpf(low), FINE.mpf(high))

    def answer(self, query: Expr) -> Answer:
        if isinstance(query, Ask) and query.name == "independent" and not any(map(is_event, query.args)):
            terms = [self._meant(term) for term in query.args]
            if not query.given and len(self._setting.independent_groups(terms)) == len(terms):
                return True
            if any(outcomes.distribution(self._setting, term, CERTAIN) is None for term in terms):
                return self._seem_independent(query)
        return super().answer(query)

    def _seem_independent(self, query: Ask) -> bool:
        """Uncorrelated, and with a joint density, or else P(X ≤ a, Y ≤ b), that is the product at a few points."""
        with suppress(ZeroDivisionError):  # there may be no covariance
            if not same(self.value(Ask("covariance", query.args[:2], query.given)), Fraction(0)):
                return False
        is_by_density = not query.given and all(
            isinstance(term, Var) and term.name in self._setting.laws for term in query.args
        )
        places = []
        for term in query.args:
            bounds = self._places(term, query.given, 4 if is_by_density else 2)
            if self._setting.is_whole(self._meant(term)):
                bounds = [Fraction(round(bound)) for bound in bounds]
            places.append([relation(term, "=" if is_by_density else "≤", number(bound)) for bound in bounds])

        def at(*events: Expr) -> Expr:
            return Ask("density", events) if is_by_density else prob(both(*events), *query.given)

        return all(
            same(self.value(at(*each)), self.value(Mul(tuple(map(at, each))))) for each in product(*places)
        )

    def _places(self, term: Expr, given: tuple[Expr, ...], count: int) -> Sequence[Fraction]:
        try:
            mean, sd = (
                as_number(self.value(Ask(name, (term,), given)), FINE) for name in ("expectation", "sd")
            )
        except ZeroDivisionError:
            return _ANY_PLACES
        return [Fraction(str(mean + z * sd)).limit_denominator(10**4) for z in _SCORES[:count]]

    def confirms(self, query: Expr, answer: Answer) -> bool:
        is_function = (
            isinstance(query, Ask)
            and query.name in ("density", "distribution")
            and not is_event(query.args[0])
        )
        if not (is_function and isinstance(query, Ask)) or isinstance(answer, Matrix):
            return super().confirms(query, answer)
        try:
            self.value(prob(CERTAIN, *query.given))
        except ZeroDivisionError:
            return isinstance(answer, Undefined)
        return isinstance(answer, Piecewise) and self._is_its_law(query.args[0], query.given, answer)

    def _is_its_law(self, term: Expr, given: tuple[Expr, ...], function: Piecewise) -> bool:
        """Each formula must hold at points of its piece, and the pieces together must have probability 1."""
        ranges = []
        for stated in function.pieces:
            piece = Piece(
                stated.formula, *(end and self.at_its_point(end) for end in (stated.low, stated.high))
            )
            ranges.append(with_values(function.bounds(piece), {function.letter: term}))
            for x in {piece.inside(share, function.kind == "mass") for share in _SHARES}:
                own = self.value(self.at_its_point(with_values(piece.formula, {function.letter: x})))
                if not same(
                    own,
                    self._density((relation(term, "=", x),), both(*given) if given else None, is_smooth=True),
                ):
                    return False
        return same(self.value(prob(either(ranges), *given)), Fraction(1))


def _least_zero(rising: Callable[[Any], Any], low: Any, high: Any) -> Value:
    """Where a cdf first reaches its level, within about the digits that the cdf has."""
    for _ in range(6):
        middle = (low + high) / 2
        low, high = (low, middle) if rising(middle) >= 0 else (middle, high)
    x = (
        high
        if rising(high) == 0
        else FINE.findroot(rising, (low, high), solver="anderson", verify=False, tol=1e-20)
    )
    for digits in (16, 13, 10, 7, 5):
        width = (abs(x) + 1e-3) * 10.0**-digits
        if rising(x - width) < 0 <= rising(x + width):
            return enclosed(x, 2 * width)
    for _ in range(56):  # the cdf is level here
        middle = (low + high) / 2
        low, high = (low, middle) if rising(middle) >= 0 else (middle, high)
    return enclosed(high, 1e-13 * (1 + abs(high)))
