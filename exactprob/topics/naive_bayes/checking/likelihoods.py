"""The likelihood of an event or a row in one class, and the classes with the highest score."""

from __future__ import annotations

import decimal
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from exactprob.core import limits
from exactprob.core.errors import NotChecked, NoValue
from exactprob.core.exact.numbers import Value, read_number
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import CERTAIN, And, Has, Is, Not, Or, Var, conjuncts, unnamed, variables_in
from exactprob.core.expr.nodes import Call, Expr, Rounded, Sym, spelled_out
from exactprob.core.expr.outcomes import holds
from exactprob.core.expr.walking import rewrite
from exactprob.topics.naive_bayes.checking.estimates import Estimates
from exactprob.topics.naive_bayes.evidence import Observed, one_word
from exactprob.topics.shared.tokens import UNKNOWN

_LOG_DIGITS = 60
_LOGS = decimal.Context(prec=_LOG_DIGITS, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)


@dataclass(frozen=True)
class Likelihood:
    """A probability times normal densities, which have these variances and this sum of squared z-scores."""

    chance: Value
    variances: tuple[Fraction, ...] = ()
    squares: Fraction = Fraction(0)

    def times(self, factor: Value) -> Likelihood:
        return replace(self, chance=normal(self.chance * factor))

    def value(self) -> Value:
        if not self.variances or self.chance == 0:
            return self.chance
        spread = (2 * Sym("pi")) ** len(self.variances) * Rounded(prod(self.variances, start=Fraction(1)))
        height = Call("exp", (Rounded(-self.squares / 2),))
        return evaluate(Rounded(self.chance) * height / Call("sqrt", (spread,)))


def highest(scores: Mapping[str, Likelihood]) -> tuple[str, ...]:
    """The classes that no other class beats, or none if all score 0."""
    possible = {label: score for label, score in scores.items() if score.chance != 0}
    best: Likelihood | None = None
    for score in possible.values():
        if best is None or _beats(score, best):
            best = score
    return tuple(
        label for label, score in possible.items() if best and (score is best or not _beats(best, score))
    )


def _beats(one: Likelihood, other: Likelihood) -> bool:
    """Squared, a score is a constant times height × exp(−squares)."""
    if one.squares == other.squares:
        return _height(one) > _height(other)
    logs = _ln(_height(one)), _ln(_height(other))
    lead = logs[0] - one.squares - logs[1] + other.squares
    # A logarithm is off by less than a few units in its last digit.
    if abs(lead) * 10 ** (_LOG_DIGITS - 10) < 1 + abs(logs[0]) + abs(logs[1]):
        raise NotChecked("the order of scores that agree to about 50 digits")
    return lead > 0


def _height(score: Likelihood) -> Fraction:
    assert isinstance(score.chance, Fraction)
    return score.chance**2 / prod(score.variances)


@lru_cache(maxsize=256)
def _ln(value: Fraction) -> Fraction:
    return Fraction(_LOGS.ln(_LOGS.divide(value.numerator, value.denominator)))


@dataclass(frozen=True)
class InClass:
    """The model within one class, where its features are independent."""

    model: Estimates
    label: str

    def of_row(self, observed: Observed) -> Likelihood:
        chances, variances, squares = [], [], Fraction(0)
        for feature, value in observed.items():
            if not isinstance(value, str):
                mean, variance = self.model.mean_and_variance(feature, self.label)
                if not isinstance(mean, Fraction) or not isinstance(variance, Fraction):
                    raise NoValue(feature)
                variances.append(variance)
                squares += (value - mean) ** 2 / variance
            elif feature == self.model.roles.words:
                chances += [self.present_words(value), self.absent_words(value)]
            else:
                chances.append(self.model.chance(feature, (value,), self.label))
        return Likelihood(_multiplied(chances), tuple(variances), squares)

    def of_event(self, event: Expr) -> Likelihood:
        if not self.allows(event):
            return Likelihood(Fraction(0))
        roles, observed, rest = self.model.roles, dict[str, str | Fraction](), list[Expr]()
        for part in conjuncts(rewrite(event, self._respelled)):
            if isinstance(part, Is) and part.var.name == roles.words:
                observed[part.var.name] = part.value
            elif isinstance(part, Is) and part.var.name in roles.gaussian:
                observed[part.var.name] = read_number(part.value)
            else:
                rest.append(part)
        return self.of_row(observed).times(self._chance(And(tuple(rest))))

    def allows(self, event: Expr) -> bool:
        """Whether the parts of the event that speak of the class alone are true."""
        outcome = ({self.model.roles.target: self.label},)
        return all(holds(part, outcome) for part in conjuncts(event) if not self.subjects(part))

    def subjects(self, event: Expr) -> set[Var | Has]:
        """The features and words that an event speaks of."""
        features = (var for var in variables_in(event) if var.name != self.model.roles.target)
        return {*features, *(atom for atom in atoms(event) if isinstance(atom, Has))}

    def present_words(self, text: str) -> Value:
        words = self._known(self.model.options.tokeniser(text))
        counted = words if self.model.options.word_model == "multinomial" else set(words)
        return _multiplied(map(self._of_word, counted))

    def absent_words(self, text: str) -> Value:
        if not self.model.options.is_bernoulli:
            return Fraction(1)
        present = set(self._known(self.model.options.tokeniser(text)))
        return _multiplied(1 - self._of_word(word) for word in self.model.vocabulary if word not in present)

    def _known(self, words: Sequence[str]) -> list[str]:
        treatment, vocabulary = self.model.options.unknown_words, self.model.vocabulary
        if treatment == "token":
            return [word if word in vocabulary else UNKNOWN for word in words]
        return [word for word in words if word in vocabulary or treatment == "keep"]

    def _of_word(self, word: str) -> Value:
        return self.model.chance(self.model.roles.words or "", (word,), self.label)

    def _respelled(self, node: Expr) -> Expr | None:
        if isinstance(node, Has) and node.word not in self.model.vocabulary:
            return Has(one_word(node.word, self.model.options))
        return None

    def _chance(self, event: Expr) -> Value:
        """By the product rule where parts of the event speak of different things, else case by case."""
        match event := unnamed(event):
            case Is(var, value) if var.name != self.model.roles.target:
                return self.model.chance(var.name, (value,), self.label)
            case Has(word):
                return _multiplied(map(self._of_word, self._known([word])))
            case Not(inner) if isinstance(word_event := unnamed(inner), Has):
                return _multiplied(1 - self._of_word(word) for word in self._known([word_event.word]))
            case Not(inner) if len(self.subjects(inner)) > 1:
                return normal(1 - self._chance(inner))
            case And((part,)) | Or((part,)):
                return self._chance(part)
            case And(parts) if len(groups := self._apart(parts)) > 1:
                return _multiplied(self._chance(And(group)) for group in groups)
            case Or(parts) if len(groups := self._apart(parts)) > 1:
                return normal(1 - _multiplied(1 - self._chance(Or(group)) for group in groups))
        return self._case_by_case(event)

    def _apart(self, parts: Sequence[Expr]) -> list[tuple[Expr, ...]]:
        """The parts in groups that share no feature or word."""
        groups: list[tuple[set[Var | Has], tuple[Expr, ...]]] = []
        for part in spelled_out(parts):
            own = self.subjects(part)
            linked = [group for group in groups if group[0] & own]
            groups = [group for group in groups if not group[0] & own]
            members = (*(member for _, members in linked for member in members), part)
            groups.append((own.union(*(subjects for subjects, _ in linked)), members))
        return [members for _, members in groups]

    def _case_by_case(self, event: Expr) -> Value:
        subjects = self.subjects(event)
        features = [subject for subject in subjects if isinstance(subject, Var)]
        words = [subject for subject in subjects if isinstance(subject, Has)]
        cells = [_alike_values(feature, event) for feature in features]
        if prod(map(len, cells)) * 2 ** len(words) > limits.EVENT_CASES:
            raise NotChecked(f"an event whose linked parts have over {limits.EVENT_CASES:,} cases")
        terms = []
        for found in product(*((word, Not(word)) for word in words)):
            truths: dict[Expr, Expr] = {word: CERTAIN if word in found else Not(CERTAIN) for word in words}
            without_words = rewrite(event, truths.get)
            for case in product(*cells):
                chosen = {var.name: values for var, values in zip(features, case, strict=True)}
                outcome = {name: values[0] for name, values in chosen.items()}
                if holds(without_words, ({**outcome, self.model.roles.target: self.label},)):
                    chances = (self.model.chance(name, values, self.label) for name, values in chosen.items())
                    terms.append(_multiplied((*chances, *map(self._chance, found))))
        return added(terms)


def _alike_values(feature: Var, event: Expr) -> list[list[str]]:
    """The feature's values, in groups that the event cannot tell apart."""
    values = feature.domain.values
    if values is None:
        raise NoValue(event)
    tests = [atom for atom in atoms(event) if feature in variables_in(atom)]
    if any(len(variables_in(test)) > 1 for test in tests):
        return [[value] for value in values]
    groups: dict[tuple[bool, ...], list[str]] = {}
    for value in values:
        groups.setdefault(tuple(holds(test, ({feature.name: value},)) for test in tests), []).append(value)
    return list(groups.values())


def _multiplied(factors: Iterable[Value]) -> Value:
    """Equal factors are raised to a power, which keeps a long document's product quick."""
    result: Value = Fraction(1)
    for factor, times in Counter(factors).items():
        result = result * factor**times
    return normal(result)
