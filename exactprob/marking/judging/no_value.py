"""The answer that there is no value, with or without bounds."""

from __future__ import annotations

import re

from exactprob.core.derivation.answers import Answer, Undefined
from exactprob.core.expr.nodes import Ask
from exactprob.marking.judging.argument import Argument
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.worked_quantity import WorkedQuantity
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.typed_numbers import Fit

_NO_VALUE = re.compile(
    r"\b(?:un|not |in)(?:defined|determin(?:ed|ate|able))\b"
    r"|\bcan(?:not|['’]t| not) be (?:determined|computed|calculated)"
    r"|\b(?:not |in|non-?)(?:linearly )?separable|\bno solution|\binfeasible"
    r"|\bcan(?:not|['’]t| not) (?:tell|say|be separated)|\bno (?:separating (?:hyperplane|line)|margin)"
    r"|\bnicht (?:linear )?(?:trenn|separier)bar|\bkeine Lösung"
    r"|\bdoes(?: not|n['’]t) exist|\bexistiert nicht|\bDNE\b|\b(?:not enough|insufficient) (?:information|info|data)"
    r"|\bimpossible to (?:say|tell|know|determine)|\b(?:nicht |un)(?:definiert|bestimm(?:t|bar))\b",
    re.IGNORECASE,
)
_NOT_UNIQUE = re.compile(r"\b(?:not |non-?|no )unique\b|\bnicht eindeutig\b", re.IGNORECASE)
_INFINITE = r"(?:∞|\b(?:inf|infty|infinite|infinity|oo|unendlich)\b)"
# As the conclusion, and not as the limit of an integral or a sum.
_ENDS_INFINITE = re.compile(
    r"(?:^|[=:→]|->|\b(?:is|it['’]s|are|ist|be|so|gegen|(?:goes|tends|diverges|grows) to))\s*"
    rf"(?:positive |plus |\+ ?|(?P<minus>[-−] ?|minus |negative ))?{_INFINITE}"
    r"(?:[\s.!]*$|[,.;]? ?\(?(?:since|because|as|so|the|or|da|weil|oder)\b)",
    re.IGNORECASE,
)
_NOT_FINITE = re.compile(r"\binfinite\b|\bdiverg|\b(?:not|no) finite|\bunbounded", re.IGNORECASE)
_LONGEST_BOUNDS = 200
_BOUNDS = re.compile(
    r"(?:between|zwischen|from) (.+?) (?:and|und|to) (.+)$|\[(.+?)(?:;|, |,(?=.*[./])|,(?=\d+\]))(.+)\]$"
    r"|([^:;<≤]+?) ?(?:<=|[<≤]).+(?:<=|[<≤]) ?(.+)$",
    re.IGNORECASE,
)


class NoValueClaim(Response):
    """`infinity` is 1 or −1 where the answer says which infinity it is."""

    def __init__(
        self, key: Key, bounds: list[Response], has_numbers: bool = False, infinity: int = 0
    ) -> None:
        self._key, self._bounds, self._has_numbers, self._infinity = key, bounds, has_numbers, infinity

    def reading(self) -> str:
        if self._infinity:
            return "∞" if self._infinity > 0 else "−∞"
        return " … ".join(bound.reading() for bound in self._bounds) or self._key.sentence("read_no_value")

    def doubt(self) -> str | None:
        answer = self._key.answer
        if self._infinity and isinstance(answer, Undefined) and answer.diverges and not answer.is_infinite:
            return self._key.sentence("not_judged")  # such as ∞ for a mean that has both tails too heavy
        return self._key.sentence("several") if self._has_numbers else None

    def fit(self, answer: Answer) -> Fit:
        if not isinstance(answer, Undefined) or (self._bounds and not answer.bounds):
            return Fit.NONE
        if self._infinity:
            return Fit.EXACT if answer.is_infinite and self._infinity > 0 else Fit.NONE
        ends = zip(self._bounds, answer.bounds or (), strict=False)
        return min((stated.fit(end) for stated, end in ends), default=Fit.EXACT)


def no_value_claim(text: str, key: Key) -> NoValueClaim | None:
    """The claim that there is no value. Bounds are read only where the key has no value either."""
    diverges = isinstance(key.answer, Undefined) and (key.answer.is_infinite or key.answer.diverges)
    is_claimed = _NO_VALUE.search(text) or (_NOT_FINITE.search(text) if diverges else None)
    is_moment = isinstance(query := key.worked.query, Ask) and query.name in ("expectation", "variance", "sd")
    if (diverges or is_moment) and (infinite := _ENDS_INFINITE.search(text)) and not _NO_VALUE.search(text):
        if re.search(r"\b(?:or|oder|not|nicht)\b", text):
            raise Unreadable("several")
        return NoValueClaim(key, [], infinity=-1 if infinite["minus"] else 1)
    ending = " ".join(text.split())[-_LONGEST_BOUNDS:]
    has_bounds = isinstance(key.answer, Undefined) and key.answer.bounds
    is_claimed = is_claimed or (_NOT_UNIQUE.search(text) if has_bounds else None)
    match = _BOUNDS.search(ending.rstrip(".")) if has_bounds else None
    if match:
        ends = [end for end in match.groups() if end]
        return NoValueClaim(key, [WorkedQuantity(Argument(end, key), is_part=True) for end in ends])
    if not is_claimed:
        return None
    if re.search(r"\b(?:not|nicht) $", text[: is_claimed.start()]):
        raise Unreadable("ambiguous")
    if re.search(r"\b(?:or|oder) [\d.]|\d (?:or|oder)\b", text):
        raise Unreadable("several")
    return NoValueClaim(key, [], bool(re.search(r"\d", text)) and not isinstance(key.answer, Undefined))
