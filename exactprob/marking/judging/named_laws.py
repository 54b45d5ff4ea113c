"""An answer that is a law with a name, such as Beta(6, 3)."""

from __future__ import annotations

import re
from fractions import Fraction

from exactprob.core.derivation.answers import Answer, Items
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.expr.evaluate import evaluate
from exactprob.marking.judging.argument import Argument
from exactprob.marking.judging.functions import StatedFunction
from exactprob.marking.judging.links import has_decimals
from exactprob.marking.judging.quantities import Components
from exactprob.marking.judging.response import Caveat, Response
from exactprob.marking.judging.worked_quantity import WorkedQuantity
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.splitting import split_outside
from exactprob.marking.reading.typed_numbers import Fit, near

_CALL = re.compile(
    r"([^\W\d_]+)(?:[- ](?:distribution|verteilung))? ?\(((?:[^()]|\([^()]*\))*)\)", re.IGNORECASE
)
_KEYED = re.compile(r"\s*([^\W\d][^=]*?)\s*=")
_HEDGE = re.compile(r"\b(?:or|oder|not|nicht)\b", re.IGNORECASE)
_NEAR = Fraction(1, 50)
_SHORTEST_NAME = 3  # a shorter one that the law lacks, as in f(1, 2), may be anything


def stated_density(text: str, key: Key, answer: Piecewise) -> Response:
    """The last law that the text names, or else its formula.

    A formula that is not the density goes to a person, since it may be right up to a constant.
    """
    assert answer.law is not None
    count = len(answer.law.sign.args)
    calls = (
        (name.casefold(), parts)
        for name, inside in _CALL.findall(text)
        if (len(name) >= _SHORTEST_NAME or name.casefold() in answer.law.spellings)
        and (parts := _parameters(inside, count))
    )
    laws = [StatedLawName(name, parts, key) for name, parts in calls]
    if not laws:
        formula = StatedFunction(text, key, answer)
        if formula.fit(answer) < Fit.ROUNDED:
            raise Unreadable("not_judged")
        return formula
    last = laws[-1]
    if last.fit(answer) < Fit.ROUNDED and any(law.fit(answer) >= Fit.ROUNDED for law in laws):
        raise Unreadable("several")
    if _HEDGE.search(text):
        last.caveat = Caveat(key.sentence("ambiguous"))
    return last


def _parameters(inside: str, count: int) -> list[str] | None:
    """The parts between the brackets, if there are that many and each holds a number."""
    readings = (split_outside(inside, separator) for separator in (";", ", ", ","))
    return next(
        (parts for parts in readings if len(parts) == count and all(re.search(r"\d", p) for p in parts)), None
    )


class StatedLawName(Response):
    """Each parameter stands in its place, or under its name."""

    def __init__(self, name: str, parts: list[str], key: Key) -> None:
        self._name, self._key = name, key
        named = list(map(_KEYED.match, parts))
        self._keys = [found[1].casefold() if found else None for found in named]
        values = (
            part[found.end() if found else 0 :].strip() for part, found in zip(parts, named, strict=True)
        )
        self._values = [WorkedQuantity(Argument(value, key), is_part=True) for value in values]
        self.arguments = [argument for value in self._values for argument in value.arguments]

    def reading(self) -> str:
        return self._name.capitalize() + Components(self._values, self._key).reading()

    def fit(self, answer: Answer) -> Fit:
        if not (isinstance(answer, Piecewise) and answer.law and self._name in answer.law.spellings):
            return Fit.NONE
        places = [
            own if name is None else next((i for i, keys in enumerate(answer.law.keys) if name in keys), -1)
            for own, name in enumerate(self._keys)
        ]
        if sorted(places) != list(range(len(places))):
            return Fit.NONE
        expected = tuple(evaluate(answer.law.sign.args[place]) for place in places)
        return Components(self._values, self._key).fit(Items(expected, ordered=True))

    def doubt(self) -> str | None:
        """A parameter may be meant rightly under a name that the law lacks, or be a rounded sd, squared."""
        answer = self._key.answer
        assert isinstance(answer, Piecewise) and answer.law
        known = {None, *(name for keys in answer.law.keys for name in keys)}
        stated = (near(value.last.value) for value in self._values)
        pairs = zip(stated, (near(evaluate(each)) for each in answer.law.sign.args), strict=True)
        is_near = all(one and other and abs(one - other) <= _NEAR * abs(other) for one, other in pairs)
        is_rounded = any(has_decimals(value.last) for value in self._values)
        is_doubtful = not known.issuperset(self._keys) or (is_near and is_rounded)
        return self._key.sentence("not_judged") if is_doubtful else None
