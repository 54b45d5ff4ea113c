"""An answer that is a law with a name, such as Beta(6, 3)."""

from __future__ import annotations

import re
from fractions import Fraction

from exactprob.core.derivation.answers import Answer, Items
from exactprob.core.derivation.piecewise import LawName, Piecewise
from exactprob.core.exact.values import at_point, normal, same
from exactprob.core.expr.evaluate import evaluate
from exactprob.marking.judging.argument import Argument
from exactprob.marking.judging.functions import StatedFunction, read_formula, value_at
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
_IN_WORDS = re.compile(
    r"(?:.*\b(beta|gamma|normal)[- ]?(?:distribut\w+|verteil\w+|density)?,? (?:with|mit) )?"
    r"(?:(?:the |den )?parameter[sn]? )?(.+?)\.?",
    re.IGNORECASE,
)
_HEDGE = re.compile(r"\b(?:or|oder|not|nicht)\b", re.IGNORECASE)
_NEAR = Fraction(1, 50)
_SHARES = (Fraction(2, 7), Fraction(3, 5), Fraction(7, 8))
_SHORTEST_NAME = 3  # a shorter one that the law lacks, as in f(1, 2), may be anything


def stated_density(text: str, key: Key, answer: Piecewise) -> Response:
    """The last law that the text names, or else its formula.

    A formula that is not the density goes to a person, since it may be right up to a constant.
    """
    assert answer.law is not None
    count = len(answer.law.sign.args)
    laws, rest = [], ""
    for call in _CALL.finditer(text):
        name, parts = call[1].casefold(), _parameters(call[2], count)
        if parts and (len(name) >= _SHORTEST_NAME or name in answer.law.spellings):
            laws.append(StatedLawName(name, parts, key))
            rest = text[call.end() :]
    if not laws and (worded := _in_words(text, answer.law)):
        laws = [StatedLawName(*worded, key)]
    if not laws:
        formula = _Proportional(text, key, answer) if "∝" in text else StatedFunction(text, key, answer)
        if formula.fit(answer) < Fit.ROUNDED:
            raise Unreadable("not_judged")
        return formula
    last = laws[-1]
    goes_on = re.search(r"\d", rest)  # so the law may be the prior
    if last.fit(answer) < Fit.ROUNDED and (goes_on or any(law.fit(answer) >= Fit.ROUNDED for law in laws)):
        raise Unreadable("several")
    if _HEDGE.search(text):
        last.caveat = Caveat(key.sentence("ambiguous"))
    return last


def _in_words(text: str, law: LawName) -> tuple[str, list[str]] | None:
    """The name and parameters in "gamma with shape 7 and rate 2". Parameters under their names need no law."""
    found = _IN_WORDS.fullmatch(text.rpartition("\n")[2])
    if not found or "∝" in text:
        return None
    listed = re.sub(r",? (?:and|und) ", ", ", found[2])
    parts = _parameters(re.sub(r"\b([^\W\d]+) (?=[-−]?\d)", r"\1 = ", listed), len(law.sign.args))
    if not parts or not (found[1] or all(map(_KEYED.match, parts))):
        return None
    return (found[1] or law.spellings[0]).casefold(), parts


def _parameters(inside: str, count: int) -> list[str] | None:
    """The parts between the brackets, if there are that many and each holds a number."""
    readings = (split_outside(inside, separator) for separator in (";", ", ", ","))
    return next(
        (parts for parts in readings if len(parts) == count and all(re.search(r"\d", p) for p in parts)), None
    )


class _Proportional(Response):
    """A density up to its constant: the formula after the last ∝."""

    def __init__(self, text: str, key: Key, answer: Piecewise) -> None:
        self._text, self._letter = text.rpartition("∝")[2].rpartition("=")[2].strip(" ."), answer.letter
        self._formula = read_formula(self._text, (self._letter.name,))

    def reading(self) -> str:
        return f"∝ {self._text}"

    def fit(self, answer: Answer) -> Fit:
        if not isinstance(answer, Piecewise):
            return Fit.NONE
        (piece,) = answer.pieces
        density = evaluate(piece.formula)
        first, *others = (
            value_at(self._formula, {self._letter: point})
            / at_point(density, {self._letter.name: evaluate(point)})
            for point in map(piece.inside, _SHARES)
        )
        is_constant = first != 0 and all(same(normal(other / first), Fraction(1)) for other in others)
        return Fit.EXACT if is_constant else Fit.NONE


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
