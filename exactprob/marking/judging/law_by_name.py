"""An answer that gives a distribution or a density by the name of its law."""

from __future__ import annotations

import re

from exactprob.core.derivation.answers import Answer, Matrix
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.phrase import Words
from exactprob.marking.judging.functions import (
    FunctionInPieces,
    StatedFunction,
    as_function,
    plain_function,
    read_formula,
)
from exactprob.marking.judging.response import Response
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.law_names import LawName, law_name_in
from exactprob.marking.reading.typed_numbers import Fit

_HEDGE = re.compile(r"\b(?:or|not|isn['’]t|oder|nicht|either|approx\w*|roughly|maybe)\b|\?|≁", re.IGNORECASE)
_FORMULA = re.compile(r"(?<![^\W\d])(?:f\w*(?:_\S+?)? ?\([a-z](?: ?\|[^()]*)?\)|[Pp]\w*\([^()]*\b[a-z]\)) ?=")
_REASON = re.compile(r"[ ,]*\(?(?:since|because|as|da|weil|denn)\b")
_LEAD_IN = re.compile(r"(?:[,.;]|\b(?:so|hence|thus|therefore|i\.e|which|that is|also|d\.h)\b)[^,.;]*$")


class NamedLaw(Response):
    """The law's formula is compared with the key. A formula that the answer gives beside it must be right too."""

    def __init__(self, found: LawName, key: Key, formula: str | None) -> None:
        derivation, self._key, self._text = key.worked.derivation, key, found.text
        assert derivation.law_named is not None
        arguments = [(name, read_formula(text, key.worked.scope.symbols)) for name, text in found.arguments]
        self._readings = list(derivation.law_named(found.name, arguments, key.worked.marking.digits))
        if not self._readings:
            raise Unreadable
        answer = key.answer
        self._formula = (
            StatedFunction(formula, key, answer) if formula and isinstance(answer, Piecewise) else None
        )

    def reading(self) -> str:
        return self._text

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
        return self._key.sentence("several") if is_half_right else None

    def _fit(self, function: Piecewise, answer: Answer) -> Fit:
        own = FunctionInPieces(function, self._key)
        if isinstance(answer, Matrix):
            answer = as_function(answer)
        return own.fit(answer) if isinstance(answer, Piecewise) and function.kind == answer.kind else Fit.NONE


def named_law(text: str, key: Key) -> NamedLaw | None:
    """The answer as a named law, if it concludes with one, or with one and its formula."""
    if not (found := law_name_in(plain_function(text, keeps_head=True))):
        return None
    if key.worked.derivation.law_named is None:  # a cdf was asked for
        if re.search(r"[\d=^]", found.before + found.after):
            return None
        raise Unreadable
    later = _FORMULA.search(found.after)
    if not later and re.search(r"[\d=]", found.after) and not _REASON.match(found.after):
        return None  # a step on the way
    if _HEDGE.search(found.before.rpartition("\n")[2]) or _HEDGE.search(found.after):
        raise Unreadable("several")
    *_, earlier = None, *_FORMULA.finditer(found.before)
    if later:
        return NamedLaw(found, key, found.after[later.start() :])
    return NamedLaw(found, key, earlier and _LEAD_IN.sub("", found.before[earlier.start() :]))
