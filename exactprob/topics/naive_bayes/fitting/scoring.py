"""The one exact scoring function, behind every derivation and every prediction."""

from __future__ import annotations

import decimal
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare, has_symbols, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Call, Rounded, Sym, number, product
from exactprob.topics.naive_bayes.evidence import Observed
from exactprob.topics.naive_bayes.fitting.parameters import Parameters
from exactprob.topics.shared.tokens import UNKNOWN

MOST_SCORE_DIGITS = 100_000  # of a document's likelihood, before it is reduced
MOST_DEVIATIONS = 10**8  # from a mean, for a density whose digits are wanted
_REMEMBERED = 64

# The words that a model takes from a text, with how often each counts.
Document = Mapping[str, int]


def read_document(model: Parameters, text: str) -> Document:
    options = model.options
    tokens = options.tokeniser(text)
    counted = Counter(filter(None, (known_as(model, word) for word in tokens)))
    return counted if options.word_model == "multinomial" else dict.fromkeys(counted, 1)


def known_as(model: Parameters, word: str) -> str | None:
    """The word as the model counts it; None when it is dropped."""
    if word in model.vocabulary:
        return word
    return {"drop": None, "keep": word, "token": UNKNOWN}[model.options.unknown_words]


def absent_words(model: Parameters, document: Document, label: str) -> dict[str, int]:
    """The vocabulary's words that a document lacks: one of each probability, with how many share it."""
    sizes, examples = model.kinds_of_words(label)
    present = Counter(model.kind_of_word(word, label) for word in document if word in model.vocabulary)
    return {examples[kind]: size for kind, size in (sizes - present).items()}


def presence(model: Parameters, document: Document, label: str) -> Value:
    feature, times, examples = model.roles.words or "", Counter[Hashable](), {}
    for word, count in document.items():
        kind = model.kind_of_word(word, label)
        times[kind] += count
        examples[kind] = word
    return _powers((model.chance(feature, examples[kind], label), count) for kind, count in times.items())


def absence(model: Parameters, document: Document, label: str) -> Value:
    feature, absent = model.roles.words or "", absent_words(model, document, label).items()
    return _powers((1 - model.chance(feature, word, label), times) for word, times in absent)


def of_document(model: Parameters, text: str, label: str) -> tuple[Value, Value, Value]:
    """The factors of the present words and of the absent ones, and their product."""
    if (text, label) not in model.documents:
        if len(model.documents) >= _REMEMBERED:
            model.documents.clear()
        document = read_document(model, text)
        present = presence(model, document, label)
        absent = absence(model, document, label) if model.options.is_bernoulli else Fraction(1)
        model.documents[text, label] = present, absent, present * absent
    return model.documents[text, label]


def _powers(factors: Iterable[tuple[Value, int]]) -> Value:
    times: Counter[Value] = Counter()
    for factor, count in factors:
        times[factor] += count
    fractions = {factor: count for factor, count in times.items() if isinstance(factor, Fraction)}
    if len(fractions) < len(times):
        return evaluate(product(Rounded(factor) ** count for factor, count in times.items()))
    if sum(count * math.log10(factor.denominator) for factor, count in fractions.items()) > MOST_SCORE_DIGITS:
        raise InputError(
            f"the document's exact likelihood has over {MOST_SCORE_DIGITS:,} digits, which is the limit. "
            "Use a shorter document, or list a smaller vocabulary under values."
        )
    return Fraction(
        math.prod(factor.numerator**count for factor, count in fractions.items()),
        math.prod(factor.denominator**count for factor, count in fractions.items()),
    )


@dataclass(frozen=True)
class Score:
    """factor × exp(exponent) / √((2π)^densities × variances). The parts are kept apart to be compared exactly."""

    factor: Value
    exponent: Value = Fraction(0)
    variances: Value = Fraction(1)
    densities: int = 0

    @property
    def value(self) -> Value:
        if not self.densities or self.factor == 0:
            return self.factor
        if any(map(has_symbols, (self.factor, self.exponent, self.variances))):
            raise InputError("symbols cannot be combined with a Gaussian feature's density. Give numbers.")
        if compare(self.exponent, Fraction(-(MOST_DEVIATIONS**2), 2)) < 0:
            raise InputError(
                f"a value lies over {MOST_DEVIATIONS:,} standard deviations from a class's mean, "
                "which is the limit. Check its unit."
            )
        factor, exponent, variances = map(Rounded, (self.factor, self.exponent, self.variances))
        below = Call("sqrt", ((2 * Sym("pi")) ** number(self.densities) * variances,))
        return evaluate(factor * Call("exp", (exponent,)) / below)


def likelihood(model: Parameters, observed: Observed, label: str, factor: Value = Fraction(1)) -> Score:
    """`factor` times the likelihood of everything observed."""
    exponent: Value = Fraction(0)
    variances: Value = Fraction(1)
    densities = 0
    for feature, value in observed.items():
        if not isinstance(value, str):
            variance = model.spread(feature, label)
            exponent -= (value - model.mean(feature, label)) ** 2 / (2 * variance)
            variances, densities = variances * variance, densities + 1
        elif feature == model.roles.words:
            factor *= of_document(model, value, label)[2]
        else:
            factor *= model.chance(feature, value, label)
    return Score(normal(factor), normal(exponent), normal(variances), densities)


def score(model: Parameters, observed: Observed, label: str) -> Score:
    return likelihood(model, observed, label, model.prior(label))


def winners(scores: Mapping[str, Score]) -> tuple[str, ...]:
    """Every class with the highest score, unless that is 0."""
    best: list[str] = []
    exact = {label: _Rational.of(score) for label, score in scores.items()}
    for label, own in exact.items():
        if not own.factor:
            continue
        order = _order(own, exact[best[0]]) if best else 1
        if order > 0:
            best = [label]
        elif order == 0:
            best.append(label)
    return tuple(best)


class _Rational(NamedTuple):
    """The parts of a score that has no symbols."""

    factor: Fraction
    exponent: Fraction
    variances: Fraction

    @staticmethod
    def of(score: Score) -> _Rational:
        parts = [
            part for part in (score.factor, score.exponent, score.variances) if isinstance(part, Fraction)
        ]
        if len(parts) < len(_Rational._fields):
            raise InputError("which class wins depends on a symbol. Ask for the scores, or give a number.")
        return _Rational(*parts)


def _order(one: _Rational, other: _Rational) -> int:
    """The sign of ln(ratio) + shift, where the squared quotient of the scores is ratio × exp(shift)."""
    shift = 2 * (one.exponent - other.exponent)
    if not shift:
        left, right = one.factor**2 * other.variances, other.factor**2 * one.variances
        return compare(left, right)
    ratio = (one.factor / other.factor) ** 2 * other.variances / one.variances
    # exp of a rational other than 0 is irrational, so this is no tie, and enough digits will tell.
    digits = 30
    while True:
        context = decimal.Context(prec=digits, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
        logarithm = Fraction(context.ln(context.divide(ratio.numerator, ratio.denominator)))
        # Both operations round correctly, so each is off by less than a unit in the last place.
        if abs(logarithm + shift) > (abs(logarithm) + 1) / 10 ** (digits - 2):
            return 1 if logarithm + shift > 0 else -1
        digits *= 4
