"""The settings of a model: the roles of its columns, its conventions, and the presets of other tools."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from exactprob.core import settings
from exactprob.core.errors import InputError, listed, located, quoted
from exactprob.core.exact.numbers import as_text, fraction_text
from exactprob.core.exact.values import same
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.nodes import Expr, Sym, number
from exactprob.topics.shared.smoothing import AddAlpha, MEstimate, Smoothing, read_amount
from exactprob.topics.shared.tokens import Tokeniser, read_tokeniser

VARIANCES = ("sample", "population")
UNKNOWN_WORDS = ("drop", "keep", "token")
LOGARITHMS = {"e": "ln", "2": "log2", "10": "log10"}

_DEFAULTS: dict[str, object] = {
    "smoothing": 0,
    "prior_smoothing": 0,
    "variance": "sample",
    "word_model": "multinomial",
    "unknown_words": "drop",
    "lowercase": False,
    "punctuation": "keep",
    "log_base": "e",
}
PRESETS: dict[str, dict[str, object]] = {
    "scikit-learn": {"smoothing": 1, "variance": "population"},
    "weka": {"smoothing": 1, "prior_smoothing": 1, "variance": "population"},
    "nltk": {"smoothing": "0.5", "prior_smoothing": "0.5"},
    "r": {},
}


@dataclass(frozen=True)
class Roles:
    """What each column is. `values` are the declared ones."""

    target: str
    gaussian: tuple[str, ...]
    words: str | None
    weight: str | None
    values: Mapping[str, tuple[str, ...]]

    def domain(self, name: str, seen: Sequence[str]) -> tuple[str, ...]:
        declared = self.values.get(name)
        if declared is None:
            return tuple(seen)
        if others := [value for value in seen if value not in set(declared)]:
            raise InputError(
                f"the data has {name} = {quoted(others[0])}, which values does not list. "
                f"Add it to {listed(declared)}, or correct the data."
            )
        return declared


@dataclass(frozen=True)
class Options:
    smoothing: Smoothing
    prior_smoothing: AddAlpha
    prior: Mapping[str, Expr] | None
    variance: str
    variance_floor: Fraction | None
    word_model: str
    unknown_words: str
    tokeniser: Tokeniser
    log_base: str
    floors: Mapping[str, Fraction] = field(default_factory=dict)  # a preset's, for each Gaussian feature

    def floor(self, feature: str) -> Fraction | None:
        """The least variance that the feature is given in any class."""
        return self.variance_floor or self.floors.get(feature)

    @property
    def is_bernoulli(self) -> bool:
        return self.word_model == "bernoulli"


def read_options(keys: Mapping[str, object], symbols: tuple[str, ...]) -> Options:
    """`keys` holds only those that were given."""
    preset = (
        PRESETS[settings.choice("convention", keys["convention"], PRESETS)] if "convention" in keys else {}
    )
    chosen = {**_DEFAULTS, **preset, **keys}
    prior_smoothing = AddAlpha(read_amount("prior_smoothing", chosen["prior_smoothing"], symbols))
    if "prior" in keys and "prior_smoothing" in keys and not prior_smoothing.is_off:
        raise InputError("a given prior is not smoothed. Leave out prior or prior_smoothing.")
    floor = settings.amount("variance_floor", keys.get("variance_floor", 0))
    return Options(
        _smoothing(chosen["smoothing"], symbols),
        prior_smoothing,
        _prior(keys["prior"], symbols) if "prior" in keys else None,
        settings.choice("variance", chosen["variance"], VARIANCES),
        floor or None,
        settings.choice("word model", chosen["word_model"], ("multinomial", "bernoulli", "binary")),
        settings.choice("treatment of unknown words", chosen["unknown_words"], UNKNOWN_WORDS),
        read_tokeniser(chosen["lowercase"], chosen["punctuation"]),
        settings.choice("log_base", chosen["log_base"], LOGARITHMS),
    )


def _smoothing(value: object, symbols: tuple[str, ...]) -> Smoothing:
    if not isinstance(value, Mapping):
        return AddAlpha(read_amount("smoothing", value, symbols))
    with located("smoothing"):
        settings.check_keys(value, ("m", "p"))
        if "m" not in value:
            raise InputError('the m-estimate needs m. Write smoothing = { m = 3, p = "1/2" }.')
        p = read_amount("p", value["p"], symbols) if "p" in value else None
        if p is not None and not isinstance(p, Sym) and not 0 < as_fraction(p) < 1:
            raise InputError(f"p is {as_text(value['p'])}. Write a probability between 0 and 1.")
        return MEstimate(read_amount("m", value["m"], symbols), p)


def _prior(value: object, symbols: tuple[str, ...]) -> dict[str, Expr]:
    entries = settings.mapping("prior", value)
    if not entries:
        raise InputError("prior is empty. Write it like prior = { Yes = 0.3, No = 0.7 }.")
    return {name: read_amount(f"the prior of {name}", entry, symbols) for name, entry in entries.items()}


def completed(shares: Mapping[str, Expr], names: tuple[str, ...], what: str) -> dict[str, Expr]:
    """The probabilities of a distribution over `names`. A single one that is left out is the rest of 1."""
    rest: Expr = number(1)
    for share in shares.values():
        rest = rest - share
    left, value = [name for name in names if name not in shares], evaluate(rest)
    if isinstance(value, Fraction) and value < 0 or (not left and not same(value, Fraction(0))):
        found = (
            f"{fraction_text(1 - value)}, not 1" if isinstance(value, Fraction) else "something other than 1"
        )
        raise InputError(f"{what} add up to {found}. Correct them, or leave out one to make it the rest.")
    return {**shares, left[0]: rest} if len(left) == 1 else dict(shares)
