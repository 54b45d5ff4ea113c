"""A model's numbers: priors, likelihoods, means and variances."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Expr
from exactprob.topics.naive_bayes.fitting.counts import Count, Counts, shown_count
from exactprob.topics.naive_bayes.options import Options, Roles
from exactprob.topics.shared.tokens import UNKNOWN


class Parameters(ABC):
    """A model's numbers. Each has its value, and a `_formula` for derivations to print."""

    roles: Roles
    options: Options

    @property
    @abstractmethod
    def classes(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def domains(self) -> Mapping[str, tuple[str, ...]]:
        """The values of each categorical feature, and the vocabulary of the words."""

    @abstractmethod
    def prior(self, label: str) -> Value: ...

    @abstractmethod
    def prior_formula(self, label: str) -> Expr: ...

    @abstractmethod
    def chance(self, feature: str, value: str, label: str) -> Value:
        """P(feature = value | label), or P(word | label)."""

    @abstractmethod
    def chance_formula(self, feature: str, value: str, label: str) -> Expr: ...

    @abstractmethod
    def mean(self, feature: str, label: str) -> Value: ...

    @abstractmethod
    def variance(self, feature: str, label: str) -> Value:
        """The variance as it is, even 0."""

    def spread(self, feature: str, label: str) -> Value:
        """The variance of a density, which must not be 0."""
        variance = self.variance(feature, label)
        if variance == 0:
            raise InputError(
                f"{feature} has the variance 0 in the class {label}, so it has no normal density there. "
                "Add rows that differ, or set a floor such as variance_floor = 0.01."
            )
        return variance

    def kind_of_word(self, word: str, label: str) -> Hashable:
        """Words of one kind have the same probability."""
        return word

    def kinds_of_words(self, label: str) -> tuple[Counter[Hashable], dict[Hashable, str]]:
        """How many words of the vocabulary each kind has, and one of them."""
        if label not in self._kinds:
            kinds = [self.kind_of_word(word, label) for word in self.vocabulary]
            self._kinds[label] = Counter(kinds), dict(zip(kinds, self.vocabulary, strict=True))
        return self._kinds[label]

    @cached_property
    def _kinds(self) -> dict[str, tuple[Counter[Hashable], dict[Hashable, str]]]:
        return {}

    @cached_property
    def documents(self) -> dict[tuple[str, str], tuple[Value, Value, Value]]:
        """Recent likelihoods by text and class, which are costly with a large vocabulary."""
        return {}

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        """Each word with its position."""
        words = self.domains[self.roles.words] if self.roles.words else ()
        return {word: position for position, word in enumerate(words)}

    def outcomes(self, feature: str) -> int:
        """How many values share one unit of probability."""
        return 2 if feature == self.roles.words and self.options.is_bernoulli else len(self.domains[feature])

    def adds_up(self, feature: str) -> bool:
        """Whether the feature's likelihoods add up to 1."""
        return True


@dataclass(frozen=True, eq=False)
class Fitted(Parameters):
    """Estimated from counts."""

    counts: Counts
    roles: Roles
    options: Options

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The classes with rows, and the other declared ones where the prior is given or smoothed."""
        if self.options.prior is not None:
            return tuple(label for label in self.counts.classes if label in self.options.prior)
        is_smoothed = not self.options.prior_smoothing.is_off
        return tuple(label for label, size in self.counts.classes.items() if size or is_smoothed)

    @cached_property
    def domains(self) -> dict[str, tuple[str, ...]]:
        found = {name: table.values for name, table in self.counts.tables.items()}
        if self.roles.words and self.options.unknown_words == "token":
            found[self.roles.words] = tuple(dict.fromkeys((*found[self.roles.words], UNKNOWN)))
        return found

    def prior(self, label: str) -> Value:
        return self._priors[label]

    @cached_property
    def _priors(self) -> dict[str, Value]:
        if self.options.prior is not None:
            return {label: evaluate(share) for label, share in self.options.prior.items()}
        sizes = self.counts.classes
        each, together = self.options.prior_smoothing.pseudo_counts(len(sizes))
        whole = sum(sizes.values()) + together
        return {label: normal((size + each) / whole) for label, size in sizes.items()}

    def prior_formula(self, label: str) -> Expr:
        if self.options.prior is not None:
            return self.options.prior[label]
        sizes = self.counts.classes
        return self.options.prior_smoothing.formula(
            shown_count(sizes[label]), shown_count(sum(sizes.values())), len(sizes)
        )

    @cached_property
    def pseudo_counts(self) -> dict[str, tuple[Value, Value]]:
        smoothing = self.options.smoothing
        return {name: smoothing.pseudo_counts(self.outcomes(name) or 1) for name in self.domains}

    def added_to_total(self, feature: str, label: str) -> Value:
        return self.pseudo_counts[feature][1]

    def chance(self, feature: str, value: str, label: str) -> Value:
        key = feature, self.counts.tables[feature].cells[label][value], label
        if key not in self._chances:
            self._chances[key] = self._chance(*key)
        return self._chances[key]

    @cached_property
    def _chances(self) -> dict[tuple[str, Count, str], Value]:
        return {}

    def _chance(self, feature: str, count: Count, label: str) -> Value:
        table = self.counts.tables[feature]
        total = table.totals[label] + self.added_to_total(feature, label)
        if total == 0:
            raise InputError(
                f"no row of the class {label} has a value for {feature}, so its likelihood is 0/0. "
                "Add such a row, or set smoothing = 1."
            )
        return normal((count + self.pseudo_counts[feature][0]) / total)

    def chance_formula(self, feature: str, value: str, label: str) -> Expr:
        self.chance(feature, value, label)  # refuses 0/0
        table = self.counts.tables[feature]
        return self.options.smoothing.formula(
            shown_count(table.cells[label][value]), shown_count(table.totals[label]), self.outcomes(feature)
        )

    def mean(self, feature: str, label: str) -> Fraction:
        size, total, _ = self.counts.moments[feature][label]
        if not size:
            raise InputError(f"no row of the class {label} has a value for {feature}. Add such rows.")
        return total / size

    def is_at_floor(self, feature: str) -> bool:
        """Whether the feature's variance is raised to its floor in some class."""
        floor, moments = self.options.floor(feature), self.counts.moments[feature]
        return floor is not None and any(
            self.variance(feature, c) == floor for c in moments if moments[c].size
        )

    def variance(self, feature: str, label: str) -> Fraction:
        size, total, squares = self.counts.moments[feature][label]
        floor, divisor = self.options.floor(feature), size - 1 if self.options.variance == "sample" else size
        deviations = squares - total * self.mean(feature, label)
        if floor is None and divisor <= 0:
            raise InputError(
                f"the class {label} has a single row with a value for {feature}, which gives no variance. "
                "Add rows, or set a floor such as variance_floor = 0.01."
            )
        return max(deviations / divisor if divisor > 0 else Fraction(0), floor or Fraction(0))

    def kind_of_word(self, word: str, label: str) -> Hashable:
        return self.counts.tables[self.roles.words or ""].cells[label][word]

    def adds_up(self, feature: str) -> bool:
        each, together = self.pseudo_counts[feature]
        is_either_or = feature == self.roles.words and self.options.is_bernoulli
        return is_either_or or bool(each * self.outcomes(feature) == together)
