"""The words around a calculation: which are harmless, and which change its meaning."""

from __future__ import annotations

import re
from collections.abc import Callable


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLERS = _words(
    "a about an answer approx approximately are around as be ca chance circa class classified classify equal "
    "equals exactly final get gives i is it it's its label my predict predicted prediction probability result "
    "roughly rounded the then they this think value we will win winner wins would "
    "antwort beträgt das der die ein eine ergebnis es etwa genau gerundet gewinnt ist klasse lautet lösung rund "
    "sie sind ungefähr vorhersage wahrscheinlichkeit wert"
)
# Beside a number, each of these makes it another number, or no claim at all.
OPERATIVE = _words(
    "above below between billion choose complement cos cubed divided double dozen except factorial half hundred "
    "inverse least less lg log max maximum million min minimum minus mod modulo more most multiplied negative "
    "neither never no nor not odds over percent plus power quarter reciprocal root sin sqrt square squared tan "
    "than third thousand times twice under unless versus vs cannot hardly incorrect wrong falsch kaum "
    "doppelte durch geteilt hoch hälfte höchstens kein keine mal mehr milliarden millionen mindestens nicht "
    "prozent quadrat tausend unter weniger wurzel zwischen über"
)
# Before or after a bare number, these still offer it as the answer.
OFFERING = FILLERS | _words("either maybe perhaps possibly probably entweder eventuell vielleicht wohl")
_TAKES_A_NUMBER = _words("of in by to per from von aus zu pro")
_WORD = r"(?:[^\W\d_]{2,}(?:['’][a-z]+)?|I(?:['’][a-z]+)?|[aA](?= [^\W\d_]{2}))"
_LEADING = re.compile(rf"(?:F_?1[- ](?=[^\W\d_]))?(?:{_WORD} )+(?=[-−.]?\d|[(√]|[PpC]\()")
_TRAILING = re.compile(rf"(?<=[\d%)…!])(?: {_WORD})+[.!]?$| \({_WORD}(?:,? {_WORD})*['’]?\)$")
_PER_CENT = re.compile(r"(?<=[\d)]) ?(?:per ?cent|prozent|pct)\b", re.IGNORECASE)
_UNIT = re.compile(r"(?<=\d) ?(?:[€£]|(?:[cmk]m|kg|min)(?:\^\(?2\)?)?)$")
_PRECISION = re.compile(
    r",? ?\(?(?:rounded |gerundet )?(?:to |auf )?(?<![\d.,/])\d{1,2} ?"
    r"(?:s\.?f\b\.?|d\.?p\b\.?|sig\.? ?figs?\b\.?|significant (?:figures|digits)|decimal(?: place)?s?"
    r"|(?:Nachkomma)?stellen)(?: gerundet)?\)?",
    re.IGNORECASE,
)


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:'[a-z]+)?", text.casefold().replace("’", "'"))


def is_operative(words: list[str]) -> bool:
    return any(word in OPERATIVE or word.endswith("n't") for word in words)


def without_precision(text: str) -> str:
    """Drop remarks such as "(to 3 s.f.)", whose digit is not an answer."""
    return _PRECISION.sub("", re.sub(r"\b(ca|approx|bzw)\.", r"\1 ", text))


def without_nouns(text: str) -> str:
    """Drop the nouns after numbers, so that "27 ill / 45 tested" becomes 27/45."""
    if is_operative(words := words_in(text)) or not _TAKES_A_NUMBER.isdisjoint(words):
        return text
    return re.sub(rf"(?<=\d)(?: {_WORD}){{1,4}}(?= ?[-+−*×·/÷)]|$)", "", text)


def trimmed(text: str, is_name: Callable[[str], bool]) -> tuple[str, list[str]]:
    """The calculation without the prose before and after it, and that prose. "20% of 50" stays whole."""
    removed: list[str] = []
    text = _UNIT.sub("", _PER_CENT.sub("%", text))
    if match := _LEADING.match(text):
        words = words_in(match[0])
        is_call = text[match.end()] == "(" and words[-1] not in FILLERS
        if not (
            is_call or is_operative(words) or words[-1] in _TAKES_A_NUMBER or is_name(match[0].split()[-1])
        ):
            text, removed = text[match.end() :], words
    if match := _TRAILING.search(text):
        words = words_in(match[0])
        if not (is_operative(words) or is_name(match[0].split()[0].strip("()."))):
            text, removed = text[: match.start()], removed + words
    return text, removed
