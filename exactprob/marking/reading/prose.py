"""The words around a calculation: which are harmless, which change its meaning, and where it stands among them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from exactprob.marking.reading.splitting import masked


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ROUGHLY = word_set("about approx approximately around ca circa roughly rounded etwa gerundet rund ungefähr")
# These lead up to a value: "the chance is", "we get".
STATING = word_set(
    "are be becomes comes equal equals get gets expect gives got has have is need it's leaves makes obtain "
    "that's was were yields beträgt ergibt erhalten erhält ist lautet liegt sind"
)
_LEADING_ON = ROUGHLY | word_set(
    "a almost an at exactly just nearly only out really simply still then therefore to "
    "also bei fast genau man nur sich wir"
)
FILLERS = (
    ROUGHLY
    | STATING
    | word_set(
        "a an answer as chance exactly final finally i it its just my only overall probability result that the "
        "then they think this value we which will would "
        "antwort das der die ein eine entspricht ergebnis es genau lösung nur sie wahrscheinlichkeit wert"
    )
)
NEGATIONS = word_set("cannot neither never no non nor not kein keine nicht nie")
# Next to a number, each of these makes it another number, or no claim at all.
OPERATIVE = NEGATIONS | word_set(
    "above below between billion choose complement cos cubed divided double dozen except factorial half hundred "
    "inverse least less lg log max maximum million min minimum minus mod modulo more most multiplied negative "
    "odds over plus power quarter reciprocal root sin sqrt square squared tan than third thousand times twice "
    "under unless hardly doppelte durch geteilt hoch hälfte höchstens mal mehr milliarden millionen mindestens "
    "quadrat tausend unter weniger wurzel zwischen über kaum"
)
# These take back what was said, or offer something else in its place.
RETRACTING = word_set("correction ignore incorrect mistake oops scratch sorry wait wrong falsch korrektur")
GUESSING = word_set(
    "could either guess maybe might perhaps possibly probably entweder eventuell könnte vielleicht wohl"
)
_TAKES_A_NUMBER = word_set("of in by to per from von aus zu pro")
_BETWEEN_NUMBERS = word_set("times mal mod choose über nCr nPr plus minus")
_LETTERS = r"[^\W\d_]{2,}(?:[-'’][^\W\d_]+)*"
_WORD = re.compile(
    rf"""["'“‘„]?(?:{_LETTERS}|I(?:['’][a-z]+)?|F_?1(?:-[^\W\d_]+)?)["'”’“!]?"""
    rf"|\({_LETTERS}(?:,? {_LETTERS})*['’]?\)"
)
_HAS_WORDS = re.compile(r"[^\W\d_]{2}")
_OPERATOR = "+-−*×·/÷^"
_PER_CENT = re.compile(r"(?<=[\d)]) ?(?:per ?cent|prozent|pct)\b", re.IGNORECASE)
_MAY_HAVE_UNIT = re.compile(r"[€£$]|[\d)] ?[PpcmkK]")
_UNIT = re.compile(r"(?<=\d) ?(?:[€£]|(?:[cmk]m|kg|min)(?:\^\(?2\)?)?$)|[€£$] ?(?=\d)")
_NAMES_PRECISION = re.compile(r"\d ?(?:s\.?f|d\.?p|sig|decimal|nachkomma|stellen)")
_PRECISION = re.compile(
    r",? ?\(?(?:rounded |gerundet )?(?:to |auf )?(?<![\d.,/])\d{1,2} ?"
    r"(?:s\.?f\b\.?|d\.?p\b\.?|sig\.? ?figs?\b\.?|significant (?:figures|digits)|decimal(?: place)?s?"
    r"|(?:Nachkomma)?stellen)(?: gerundet)?\)?",
    re.IGNORECASE,
)
_JOINING_NUMBERS = re.compile(r" (?:of|in|von|aus) ")
_RATIO = re.compile(
    r"(?<![\w.,/])(?:(\d{1,30})(?: [^\W\d]+){0,2}? (?:out of|of|von|aus)|(\d{1,30}) in|(1) [^\W\d]+ in) "
    r"(?:the |every |all |den )?(\d{1,30})(?![\d/%]|[.,]\d)"
)
_SHARE_OF = re.compile(r"(\d ?%|\d/\d{1,9}) (?:of|von) (?=\d[\d.,/]* ?%?$)")
_NUMBER_WORDS = {
    **{"zero": "0", "null": "0", "one half": "1/2", "a half": "1/2", "one third": "1/3", "a third": "1/3"},
    **{"two thirds": "2/3", "one quarter": "1/4", "a quarter": "1/4", "three quarters": "3/4"},
    **{"one sixth": "1/6", "a sixth": "1/6"},
}
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED_RATIO = re.compile(rf"(?i)\b({'|'.join(_COUNTING)}) (?:in|out of) ({'|'.join(_COUNTING)}|\d+)$")
_NUMBER_WORD = re.compile(rf"(?:^|(?<= is )|(?<= ist ))({'|'.join(_NUMBER_WORDS)})$", re.IGNORECASE)


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+1?(?:'[a-z]+)?", text.casefold().replace("’", "'"))


def is_negation(word: str) -> bool:
    return word in NEGATIONS or word.endswith("n't")


def stem(word: str) -> str:
    """Enough of a word to know liked, likes and like for one."""
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|en|[est])$", "", word)[:6]


def without_precision(text: str) -> str:
    """Drop remarks such as "(to 3 s.f.)", whose digit is not an answer."""
    text = re.sub(r"\.(?:(?<=\bca\.)|(?<=\bapprox\.)|(?<=\bbzw\.)|(?<=\bvs\.))", " ", text)
    return _PRECISION.sub("", text) if _NAMES_PRECISION.search(text.casefold()) else text


class Worded(NamedTuple):
    """A formula with the words `before` and `after` it, and the `others` that the same words hold.

    It `is_loose` if words that may matter had to be dropped, and `is_spoken` if it read like "1 in 694".
    Without a formula, all words are `before`.
    """

    formula: str | None
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    is_loose: bool = False
    is_spoken: bool = False


class _Span(NamedTuple):
    text: str
    before: tuple[str, ...]  # back to the span before
    after: tuple[str, ...]


def worded(
    text: str, is_name: Callable[[str], bool], follows_sign: bool, leads_to_sign: bool, is_share: bool
) -> Worded:
    """Find the formula that a piece of text states. Beside a sign, that is the one which touches the sign.

    Only where the answer `is_share` is "3 out of 4" a fraction. Elsewhere it states the 3.
    """
    text = _UNIT.sub("", _PER_CENT.sub("%", text)) if _MAY_HAVE_UNIT.search(text) else text
    if not _HAS_WORDS.search(text):
        return Worded(text)
    if text.casefold().endswith(tuple(_NUMBER_WORDS)):
        text = _NUMBER_WORD.sub(lambda match: _NUMBER_WORDS[match[1].casefold()], text)
    spoken = text
    if _JOINING_NUMBERS.search(text):
        text = re.sub(r"\b(?:(?:the )?square root of|[Ww]urzel aus) ", "√", text)
        text = _SPELLED_RATIO.sub(lambda match: f"{_in_digits(match[1])} in {_in_digits(match[2])}", text)
        spoken = _RATIO.sub(_as_fraction if is_share else r"\1\2\3 items", text)
    spans = _spans(_SHARE_OF.sub(r"\1 × ", spoken), is_name)
    if len(spans) == 1 and not (spans[0].before or spans[0].after):
        return Worded(spans[0].text, is_spoken=spoken != text)
    if joined := _without_nouns(spans):
        return joined
    numeric = [span for span in spans if re.search(r"\d|\(", span.text)] or spans
    others = tuple(span.text for span in numeric)
    chosen = _stated(numeric, follows_sign, leads_to_sign) if numeric else None
    if chosen is None or _is_changed(chosen) or (follows_sign and chosen is not spans[0]):
        return Worded(None, tuple(words_in(text)), others=others)
    place = spans.index(chosen)
    before = tuple(word for span in spans[: place + 1] for word in span.before)
    after = tuple(word for span in spans[place:] for word in span.after)
    is_loose = not _is_stated(chosen) or (follows_sign and leads_to_sign and len(numeric) > 1)
    others = tuple(span.text for span in numeric if span is not chosen)
    return Worded(chosen.text, before, after, others, is_loose, spoken != text)


def _in_digits(count: str) -> str:
    return count if count.isdecimal() else str(_COUNTING.index(count.casefold()) + 1)


def _as_fraction(match: re.Match[str]) -> str:
    top, bottom = match[1] or match[2] or match[3], match[4]
    return f"{top}/{bottom}" if int(top) <= int(bottom) else match[0]


def _spans(text: str, is_name: Callable[[str], bool]) -> list[_Span]:
    """The stretches of the text that are not words."""
    tokens = [text[slice(*match.span())] for match in re.finditer(r"\S+", masked(text))]
    are_words = [bool(_WORD.fullmatch(token)) and not is_name(token) for token in tokens]
    for place, token in enumerate(tokens[:-1]):
        if token in ("a", "A"):
            are_words[place] = are_words[place + 1] or (
                place > 0 and are_words[place - 1] and tokens[place + 1][0].isdigit()
            )
        elif token in _BETWEEN_NUMBERS and place and not (are_words[place - 1] or are_words[place + 1]):
            are_words[place] = False
    groups = [
        (is_word, " ".join(token for token, _ in members))
        for is_word, members in groupby(zip(tokens, are_words, strict=True), lambda pair: pair[1])
    ]
    beside = [(), *(tuple(words_in(text)) if is_word else () for is_word, text in groups), ()]
    return [
        _Span(text, beside[place], beside[place + 2])
        for place, (is_word, text) in enumerate(groups)
        if not is_word
    ]


def _without_nouns(spans: Sequence[_Span]) -> Worded | None:
    """Read "27 ill / 45 tested" as 27/45."""
    if len(spans) < 2 or not all(span.text[0] in _OPERATOR for span in spans[1:]):
        return None
    dropped = [word for span in spans[:-1] for word in span.after]
    if any(span.text[-1] in _OPERATOR for span in spans) or _has_operative(dropped):
        return None
    whole = _Span(" ".join(span.text for span in spans), spans[0].before, spans[-1].after)
    return None if _is_changed(whole) else Worded(whole.text, whole.before, whole.after, is_loose=True)


def _has_operative(words: Iterable[str]) -> bool:
    return any(word in OPERATIVE or word.endswith("n't") for word in words)


def _lead(span: _Span) -> tuple[str, ...]:
    """The words before the span, without those such as "only about" at their end."""
    words = span.before
    while words and words[-1] in _LEADING_ON:
        words = words[:-1]
    return words


def _is_stated(span: _Span) -> bool:
    """Whether it opens its clause or ends a statement, rather than standing in a phrase such as "a sum of 7"."""
    lead = _lead(span)
    return not lead or lead[-1] not in _TAKES_A_NUMBER or lead[-2:-1] in (("probability",), ("chance",))


def _stated(spans: Sequence[_Span], follows_sign: bool, leads_to_sign: bool) -> _Span | None:
    if follows_sign:
        return spans[0] if (FILLERS | GUESSING | _LEADING_ON).issuperset(spans[0].before) else None
    if leads_to_sign:
        return spans[-1]
    after_verb = [span for span in spans if _lead(span)[-1:] and _lead(span)[-1] in STATING]
    shares = [span for span in spans if not span.text.isdecimal()]
    if shares and not _lead(spans[0]) and shares[0] is spans[0] and len(shares) == 1:
        return spans[0]
    return next(
        (each[-1] for each in ([s for s in after_verb if s in shares], shares, after_verb) if each), spans[0]
    )


def _is_changed(span: _Span) -> bool:
    """Whether the words deny the formula, or are part of the calculation, as in "half of 0.3"."""
    lead = _lead(span) if span.before != ("no",) else ()  # "no 82%" names a class
    near = lead[-2:] if lead[-1:] and lead[-1] in (*_TAKES_A_NUMBER, "be", "equal") else lead[-1:]
    is_denied = any(
        is_negation(word) and following in ("think", "believe", "sure", "know")
        for word, following in zip(lead, lead[1:], strict=False)
    )
    return (
        span.text[-1] in _OPERATOR
        or (bool(span.before) and span.text[0] in "+*×·/÷^")
        or (bool(lead) and span.text[:2] in ("- ", "− ") and lead[-1] not in STATING)
        or is_denied
        or _has_operative((*near, *span.after[:1]))
        or not RETRACTING.isdisjoint(span.after)
        or (span.after[:1] in (("is",), ("ist",)) and _has_operative(span.after[1:2]))
    )
