"""What a student means by N(3, 25) or Exp(2): the pmf or density under each convention of the books."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Literal

from exactprob.core.derivation.piecewise import LawName, Piece, Piecewise
from exactprob.core.derivation.world import World
from exactprob.core.errors import REFUSALS, InputError
from exactprob.core.exact.values import as_expr
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Ask, Call, Expr, Pow, Sym
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Phrase, say
from exactprob.marking.reading.typed_numbers import (
    Fit,
    fit_as_answer,
    holds_decimals,
    is_near,
    lone_number,
    near,
)
from exactprob.topics.shared.law_reading import require_valid
from exactprob.topics.shared.named_laws import FAMILIES, OTHER_KEYS, SPELLINGS, NamedLaw, named_law


def readings(
    world: World,
    query: Ask,
    letter: Sym,
    name: str,
    arguments: Sequence[tuple[str, Expr]],
    digits: int | None,
) -> Iterator[tuple[Piecewise, Phrase | None]]:
    """A parameter may be a rounded value of one that the mean and variance of the term suggest."""
    keys = [key for key, _ in arguments]
    for values in product(*(_unrounded(world, query, value, digits) for _, value in arguments[:3])):
        with suppress(*REFUSALS, ValueError):
            for law, convention in _laws(name, list(zip(keys, values, strict=True))):
                if _is_valid(law):
                    piece = Piece(law.formula(letter), *law.support)
                    kind: Literal["mass", "density"] = "mass" if law.is_discrete else "density"
                    yield (
                        Piecewise(letter, letter, (piece,), kind, LawName(letter, law.sign, law.name)),
                        convention,
                    )


def _laws(name: str, arguments: Sequence[tuple[str, Expr]]) -> Iterator[tuple[NamedLaw, Phrase | None]]:
    family = SPELLINGS[name][0]
    own = list(FAMILIES[family].parameters)
    meant = {"lambda": own[-1], "rate": own[-1], "n": own[0]}
    keyed = {meant.get(key, key) or usual: value for (key, value), usual in zip(arguments, own, strict=True)}
    yield named_law(name, counts="trials", **keyed), None
    if family in OTHER_KEYS and not arguments[-1][0]:
        last, other_key, _ = OTHER_KEYS[family]
        other = {other_key if key == last else key: value for key, value in keyed.items()}
        yield named_law(name, counts="trials", **other), _convention(f"given_by_{other_key}")
    if name in ("Geometric", "NegativeBinomial"):
        yield named_law(name, counts="failures", **keyed), _convention("counts_failures")
    if name == "Uniform":
        yield named_law("DiscreteUniform", counts="trials", **keyed), None
    if name == "Hypergeometric":  # as (successes, failures, draws) and as (draws, successes, population)
        first, second, third = keyed.values()
        for order in ((first + second, first, third), (third, second, first)):
            yield named_law(name, *order), None


def _convention(name: str) -> Phrase:
    return say(f"shared.named_law_phrases.{name}")


def _is_valid(law: NamedLaw) -> bool:
    try:
        require_valid(law)
    except InputError:
        return False
    return True


def _unrounded(world: World, query: Ask, value: Expr, digits: int | None) -> list[Expr]:
    """The parameter as it was typed, and each exact one that it is a rounding of."""

    def rounds_to_it(size: Fraction) -> bool:
        if digits is None:
            return holds_decimals(value) and is_near(near(evaluate(value)), size)
        return typed is not None and fit_as_answer(size, typed, digits) is Fit.ROUNDED

    # A variance may be a rounded sd, squared.
    if isinstance(value, Pow) and (power := lone_number(value.exponent)) and power.value == 2:
        return [each**2 for each in _unrounded(world, query, value.base, digits)]
    found, typed = [value], lone_number(value)
    if holds_a(value, Sym) or not (typed or holds_decimals(value)):
        return found
    mean, variance = (Ask(name, query.args, query.given) for name in ("expectation", "variance"))
    ratio = variance / mean
    for each in (
        mean,
        variance,
        Call("sqrt", (variance,)),
        1 / mean,
        ratio,
        1 / ratio,
        1 - ratio,
        1 / (1 + ratio),
    ):
        with suppress(*REFUSALS):
            size: Fraction | None = near(exact := world.value(each))
            if size is not None and rounds_to_it(size):
                found.append(as_expr(exact))
    return found
