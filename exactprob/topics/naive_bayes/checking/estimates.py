"""A model's priors, likelihoods, means and variances, found a second time from counts or from facts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Has, Is, Prob, both, variables_in
from exactprob.core.expr.nodes import Ask, Expr, Relation
from exactprob.topics.naive_bayes.checking.recounts import Recount
from exactprob.topics.naive_bayes.evidence import as_equation, one_word
from exactprob.topics.naive_bayes.options import Options, Roles
from exactprob.topics.shared.smoothing import AddAlpha
from exactprob.topics.shared.tokens import UNKNOWN


class Estimates(ABC):
    def __init__(self, roles: Roles, options: Options) -> None:
        self.roles, self.options = roles, options

    @property
    @abstractmethod
    def classes(self) -> Sequence[str]: ...

    @property
    def contenders(self) -> Sequence[str]:
        """The classes that may be predicted for a row."""
        return self.classes

    @property
    @abstractmethod
    def domains(self) -> Mapping[str, tuple[str, ...]]:
        """The values of each categorical feature."""

    @property
    @abstractmethod
    def vocabulary(self) -> Collection[str]: ...

    @abstractmethod
    def prior(self, label: str) -> Value: ...

    @abstractmethod
    def chance(self, feature: str, values: Collection[str], label: str) -> Value:
        """The probability in the class that the feature has one of the values, or that of a word."""

    @abstractmethod
    def mean_and_variance(self, feature: str, label: str) -> tuple[Value | None, Value | None]: ...

    @abstractmethod
    def stated_probabilities(self) -> Iterator[Value]:
        """What must lie in [0, 1] for the problem to be a valid one."""

    def settings(self) -> Iterator[Value]:
        """The other numbers that may be symbols. Any positive value suits them."""
        return iter(())


def _share(stated: Mapping[str, Value], wanted: Collection[str], every: Collection[str]) -> Value:
    """The probability of the wanted values: their sum or, where one is not stated, what the others leave."""
    if all(value in stated for value in wanted):
        return added(stated[value] for value in wanted)
    others = [value for value in every if value not in wanted]
    if not all(value in stated for value in others):
        raise NoValue(wanted)
    return normal(1 - added(stated[value] for value in others))


def _given_priors(options: Options) -> dict[str, Value]:
    return {label: evaluate(share) for label, share in (options.prior or {}).items()}


class FromCounts(Estimates):
    def __init__(self, counts: Recount, options: Options) -> None:
        super().__init__(counts.roles, options)
        self.counts = counts
        self._chances: dict[tuple[str, str, Fraction | int], Value] = {}
        self._normals: dict[tuple[str, str], tuple[Value | None, Value | None]] = {}

    @cached_property
    def sizes(self) -> dict[str, Fraction]:
        return {label: self.counts.size(label) for label in self.counts.values(self.roles.target)}

    @cached_property
    def classes(self) -> Sequence[str]:
        return [label for label, size in self.sizes.items() if size or self._keeps_empty_classes]

    @property
    def _keeps_empty_classes(self) -> bool:
        return self.options.prior is not None or evaluate(self.options.prior_smoothing.alpha) != 0

    @cached_property
    def contenders(self) -> Sequence[str]:
        return [label for label, size in self.sizes.items() if size] or self.classes

    @cached_property
    def domains(self) -> Mapping[str, tuple[str, ...]]:
        names = (name for name in self.counts.features if name != self.roles.words)
        return {name: tuple(self.counts.values(name)) for name in names}

    @cached_property
    def vocabulary(self) -> Collection[str]:
        words = set(self.counts.values(self.roles.words)) if self.roles.words else set()
        return words | {UNKNOWN} if self.options.unknown_words == "token" else words

    def prior(self, label: str) -> Value:
        return self._priors[label]

    @cached_property
    def _priors(self) -> dict[str, Value]:
        if given := _given_priors(self.options):
            return {label: _share(given, [label], self.sizes) for label in self.sizes}
        alpha = evaluate(self.options.prior_smoothing.alpha)
        shares = {label: normal(size + alpha) for label, size in self.sizes.items()}
        whole = added(shares.values())
        return {label: normal(share / whole) for label, share in shares.items()}

    def chance(self, feature: str, values: Collection[str], label: str) -> Value:
        chances = [self._of_count(feature, label, self.counts.count(feature, each, label)) for each in values]
        return chances[0] if len(chances) == 1 else added(chances)

    def _of_count(self, feature: str, label: str, count: Fraction | int) -> Value:
        if (feature, label, count) not in self._chances:
            rows, share = self._imagined_rows(feature)
            total = self.counts.total(feature, label)
            self._chances[feature, label, count] = normal((count + rows * share) / (total + rows))
        return self._chances[feature, label, count]

    def _imagined_rows(self, feature: str) -> tuple[Value, Value]:
        """Either smoothing as an m-estimate: how many rows it imagines, and the share of each value."""
        if feature != self.roles.words:
            outcomes = len(self.domains[feature])
        else:
            outcomes = 2 if self.options.is_bernoulli else len(self.vocabulary)
        smoothing, evenly = self.options.smoothing, Fraction(1, outcomes)
        if isinstance(smoothing, AddAlpha):
            return normal(evaluate(smoothing.alpha) / evenly), evenly
        return evaluate(smoothing.m), evenly if smoothing.p is None else evaluate(smoothing.p)

    def mean_and_variance(self, feature: str, label: str) -> tuple[Value | None, Value | None]:
        if (feature, label) not in self._normals:
            mean, variance = self._from_deviations(*self.counts.measurements(feature, label))
            self._normals[feature, label] = mean, max(variance, self.options.floor(feature) or Fraction(0))
        return self._normals[feature, label]

    def _from_deviations(self, counted: Mapping[int, Fraction | int], unit: int) -> tuple[Fraction, Fraction]:
        """In two passes, where the model adds up squares in one."""
        size = sum(counted.values())
        total = sum(number * times for number, times in counted.items())
        squares = sum((size * number - total) ** 2 * times for number, times in counted.items())
        divisor = size - 1 if self.options.variance == "sample" else size
        variance = Fraction(squares) / (divisor * (size * unit) ** 2) if divisor > 0 else Fraction(0)
        return Fraction(total) / (size * unit), variance

    def stated_probabilities(self) -> Iterator[Value]:
        yield from self._priors.values()
        if not isinstance(smoothing := self.options.smoothing, AddAlpha) and smoothing.p is not None:
            yield evaluate(smoothing.p)

    def settings(self) -> Iterator[Value]:
        smoothing = self.options.smoothing
        yield evaluate(smoothing.alpha if isinstance(smoothing, AddAlpha) else smoothing.m)


class FromFacts(Estimates):
    def __init__(
        self, facts: Sequence[Relation], variables: Mapping[str, Variable], roles: Roles, options: Options
    ) -> None:
        super().__init__(roles, options)
        self._facts, self._variables = facts, variables

    @cached_property
    def _stated(self) -> dict[tuple[str, str | None], dict[str, Value]]:
        """By variable and class, the number of each value, word or moment. The priors have no class."""
        stated: dict[tuple[str, str | None], dict[str, Value]] = {}
        stated[self.roles.target, None] = _given_priors(self.options)
        for fact in self._facts:
            name, what, condition = self._subject(fact.terms[0])
            chosen = as_equation(condition)
            label = chosen.value if isinstance(chosen, Is) else None
            stated.setdefault((name, label), {})[what] = evaluate(fact.terms[1])
        return stated

    def _subject(self, term: Expr) -> tuple[str, str, Expr | None]:
        match term:
            case Ask(moment, args, given):
                return variables_in(*args)[0].name, moment, both(*given)
            case Prob(event, condition) if isinstance(word := as_equation(event), Has):
                return self.roles.words or "", one_word(word.word, self.options), condition
            case Prob(event, condition) if isinstance(finding := as_equation(event), Is):
                return finding.var.name, finding.value, condition
        raise NoValue(term)

    @property
    def classes(self) -> Sequence[str]:
        return self._variables[self.roles.target].values or ()

    @cached_property
    def domains(self) -> Mapping[str, tuple[str, ...]]:
        others = (self.roles.target, self.roles.words)
        return {
            name: own.values for name, own in self._variables.items() if own.values and name not in others
        }

    @cached_property
    def vocabulary(self) -> Collection[str]:
        return {word for (name, _), own in self._stated.items() if name == self.roles.words for word in own}

    def prior(self, label: str) -> Value:
        return _share(self._stated[self.roles.target, None], [label], self.classes)

    def chance(self, feature: str, values: Collection[str], label: str) -> Value:
        # There may be words without a fact, so the others never fix a word's probability.
        every = self.domains.get(feature, ("",))
        return _share(self._stated.get((feature, label), {}), values, every)

    def mean_and_variance(self, feature: str, label: str) -> tuple[Value | None, Value | None]:
        stated = self._stated.get((feature, label), {})
        return stated.get("mean"), normal(stated["sd"] ** 2) if "sd" in stated else stated.get("variance")

    def stated_probabilities(self) -> Iterator[Value]:
        for (name, _), stated in self._stated.items():
            if name not in self.roles.gaussian:
                yield from stated.values()
                if name != self.roles.words:
                    yield added(stated.values())
