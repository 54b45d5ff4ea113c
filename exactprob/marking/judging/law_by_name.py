"""An answer that gives a distribution or a density by the name of its law."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial

from exactprob.core.derivation.answers import Answer, Matrix
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.exact.values import same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.phrase import Words
from exactprob.marking.judging.functions import (
    FunctionInPieces,
    Proportional,
    StatedFunction,
    as_function,
    plain_function,
    read_formula,
)
from exactprob.marking.judging.response import Response
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.law_names import TypedLaw, last_law_in, law_by_parameters
from exactprob.marking.reading.splitting import THEREFORE
from exactprob.marking.reading.typed_numbers import Fit

_HEDGE = re.compile(r"\b(?:or|not|isn['’]t|oder|nicht|either|approx\w*|roughly|maybe)\b|\?|≁", re.IGNORECASE)
_FORMULA = re.compile(r"(?<![^\W\d])(?:f\w*(?:_\S+?)? ?\([a-z](?: ?\|[^()]*)?\)|[Pp]\w*\([^()]*\b[a-z]\)) ?=")
_REASON = re.compile(r"[ ,]*\(?(?:since|because|as|da|weil|denn)\b")
_MOST_LAWS = 6
_LEAD_IN = re.compile(rf"(?:[,.;]|\b(?:{THEREFORE}|i\.e|which|that is|d\.h)\b)[^,.;]*$")


class NamedLaw(Response):
    """The law's formula is compared with the key. A formula that the answer gives beside it must be right too."""

    def __init__(self, found: TypedLaw, key: Key, formula: str | None) -> None:
        derivation, self._key, self._found = key.worked.derivation, key, found
        assert derivation.law_named is not None
        arguments = [(name, read_formula(text, key.worked.scope.symbols)) for name, text in found.arguments]
        self._read_to = partial(derivation.law_named, found.name, arguments)
        self._readings = list(self._read_to(key.worked.marking.digits))
        if not self._readings:
            raise Unreadable
        answer = key.answer
        self._formula = (
            StatedFunction(formula, key, answer) if formula and isinstance(answer, Piecewise) else None
        )

    def reading(self) -> str:
        return self._found.text

    def fit(self, answer: Answer) -> Fit:
        own = (self._fit(function, answer) for function, convention in self._readings if convention is None)
        found = max(own, default=Fit.NONE)
        return min(found, self._formula.fit(answer)) if self._formula else found

    def convention(self) -> Words | None:
        answer = self._key.answer
        if self._formula and not self._formula.fit(answer):
            return None
        return next(
            (words for function, words in self._readings if words and self._fit(function, answer)), None
        )

    def doubt(self) -> str | None:
        answer = self._key.answer
        parts = [self._fit(function, answer) for function, _ in self._readings]
        is_half_right = self._formula is not None and (any(parts) or bool(self._formula.fit(answer)))
        if is_half_right:
            return self._key.sentence("several")
        is_near = any(self._fit(function, answer) for function, _ in self._read_to(None))
        return self._key.sentence("not_judged") if is_near or self._found.has_unknown_key else None

    def _fit(self, function: Piecewise, answer: Answer) -> Fit:
        if (
            isinstance(answer, Piecewise)
            and answer.law
            and function.law
            and function.law.name == answer.law.name
        ):
            # The parameters decide, since the density of Beta(600, 300) is costly.
            stated, right = (map(evaluate, each.sign.args) for each in (function.law, answer.law))
            return Fit.EXACT if all(map(same, stated, right)) else Fit.NONE
        own = FunctionInPieces(function, self._key)
        if isinstance(answer, Matrix):
            answer = as_function(answer)
        return own.fit(answer) if isinstance(answer, Piecewise) and function.kind == answer.kind else Fit.NONE


def named_law(text: str, key: Key) -> NamedLaw | None:
    """The answer as a named law, if it concludes with one, or with one and its formula."""
    if not (found := last_law_in(plain_function(text, keeps_head=True))):
        return None
    if key.worked.derivation.law_named is None:  # a cdf was asked for
        if re.search(r"[\d=^]", found.before + found.after):
            return None
        raise Unreadable
    later = _FORMULA.search(found.after)
    if not later and re.search(r"[\d=]", found.after) and not _REASON.match(found.after):
        return None  # a step on the way
    *_, earlier = None, *_FORMULA.finditer(found.before)
    if later:
        return _concluding(found, key, found.after[later.start() :])
    return _concluding(found, key, earlier and _LEAD_IN.sub("", found.before[earlier.start() :]))


def stated_posterior(text: str, key: Key, answer: Piecewise) -> Response:
    """An answer whose key is a law by its name: a law, its parameters alone, or its formula.

    A formula that is not the density goes to a person, since it may be right up to a constant.
    """
    assert answer.law is not None
    plain = plain_function(text, keeps_head=True)
    if found := last_law_in(plain) or law_by_parameters(plain, answer.law.name):
        law = _concluding(found, key, None)
        if re.search(r"\d", found.after) and not law.fit(answer):  # so the law may be the prior
            raise Unreadable("several")
        return law
    formula = Proportional(plain, answer) if "∝" in plain else StatedFunction(text, key, answer)
    if formula.fit(answer) < Fit.ROUNDED:
        raise Unreadable("not_judged")
    return formula


def _concluding(found: TypedLaw, key: Key, formula: str | None) -> NamedLaw:
    """The law that an answer concludes with. Raises Unreadable if it is hedged, or if that is in doubt."""
    if _HEDGE.search(found.before.rpartition("\n")[2]) or _HEDGE.search(found.after):
        raise Unreadable("several")
    law = NamedLaw(found, key, formula)
    if law.fit(key.answer) or not (earlier := _naming_the_key(found, key)):
        return law
    if _REASON.match(earlier.after) and not re.search(rf"\b(?:{THEREFORE})\b|[⇒→\n]|[.;] ", earlier.after):
        return NamedLaw(earlier, key, None)  # the laws after it are its reasons
    raise Unreadable("several")


def _naming_the_key(last: TypedLaw, key: Key) -> TypedLaw | None:
    """An earlier law of the answer that fits the key, with all the text after it."""
    found = last
    for _ in range(_MOST_LAWS):
        if not (earlier := last_law_in(found.before)):
            break
        found = earlier._replace(after=earlier.after + found.text + found.after)
        with suppress(Unreadable):
            if NamedLaw(found, key, None).fit(key.answer):
                return found
    return None
