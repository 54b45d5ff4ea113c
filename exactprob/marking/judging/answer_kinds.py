"""From what was typed to a response of the kind that the question asks for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

from exactprob.core.derivation.answers import Equation, Items, Labels, Law, Matrix
from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.marking import limits
from exactprob.marking.judging.argument import Argument
from exactprob.marking.judging.arrangements import arrangement
from exactprob.marking.judging.choices import Choice
from exactprob.marking.judging.compound import table, vector
from exactprob.marking.judging.laws import StatedLaw
from exactprob.marking.judging.no_value import no_value_claim
from exactprob.marking.judging.quantities import plain_quantity
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.sets import Members
from exactprob.marking.judging.truths import Truth
from exactprob.marking.judging.worked_quantity import WorkedQuantity
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable, Unusable
from exactprob.marking.reading.arithmetic import with_thousands
from exactprob.marking.reading.dates import date_readings
from exactprob.marking.reading.plain_text import as_lines, from_latex, without_markup
from exactprob.marking.reading.prose import without_precision
from exactprob.marking.reading.respelling import respellings
from exactprob.marking.reading.splitting import normalised
from exactprob.marking.reading.typed_numbers import Fit
from exactprob.marking.reading.value_words import plain_answer

_ALSO_AS_DECIMAL = re.compile(
    r"(?<=[\d%)]) +\((?:[=≈~] ?|ca |about |or |i\.e\. )?(\d*[.,]\d+ ?%?|\d+ ?%)\)\.?$", re.MULTILINE
)
# A closing bracket that holds a reason, as in Spam (0.15 > 0.03) and 1/36 (both must show 6).
_ASIDE = re.compile(
    r"(?<=[\w%)]) +\(((?=[^\n]{0,200}(?:[=≈≠<>]|[^\W\d]'?[^\W\d] [^\W\d]{2}|\bvs\b|[^\W\d]{2}:? \d*\.\d))"
    r"(?:[^()\n]|\([^()\n]*\)){1,200})\)\.?$",
    re.MULTILINE,
)
_HAS_A_RANGE = re.compile(
    r"(?:\b(?:for|if|für|falls) |, )(?:\d+ ?[<≤]=? ?[a-z]\b|[a-z] ?(?:=|∈|in) ?\{?\d+,)"
)
_PLAIN = re.compile(r"[\d.,/%-]*")
_BARE_LOG = re.compile(r"(?<![^\W\d])log(?![\w-])")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def spellings(text: str, key: Key) -> Iterator[str]:
    """The text, and then its other readings, such as 1,326 for a whole number."""
    yield text
    if len(text) > limits.LENGTH:
        return
    if not _PLAIN.fullmatch(text) and not isinstance(key.answer, Labels | Matrix | Piecewise):
        with suppress(Unreadable):
            yield from respellings(as_plain_text(text, key))
    if meant := plain_answer(text, key.worked):
        yield meant
    if key.is_number and key.size is None and _BARE_LOG.search(text):
        yield _BARE_LOG.sub("ln", text)  # in a formula, log is the natural one
    if isinstance(key.answer, Piecewise):
        from exactprob.marking.judging.functions import other_spellings

        yield from other_spellings(text)
    if _THOUSANDS.search(text):
        # Nobody writes a large count with three decimals, but 2.000 may well be two.
        is_count = key.size is not None and key.size.denominator == 1 and key.size % 1000 != 0
        signs = ",." if key.worked.notation.decimal == "," or is_count else ","
        grouped = with_thousands(text.replace("{,}", ","), signs)
        if grouped != text:
            yield grouped


def read(text: str, key: Key) -> Response:
    """Read typed text as the kind of answer that the key has. Raises Unreadable."""
    if len(text) > limits.LENGTH:
        raise Unusable("too_long", most=f"{limits.LENGTH:,}")
    answer = key.answer
    if key.is_number:
        if "." in text[2:] or not text.startswith("0"):
            _refuse_date(text, key)
        if plain := plain_quantity(text, key):
            return plain
    if isinstance(answer, Labels) and text in answer.choices:
        return Choice(text, key, answer)
    if (
        max(accumulate(1 if mark == "(" else -1 for mark in re.findall(r"[()]", text)), default=0)
        > limits.NESTING
    ):
        raise Unusable("too_deep", most=limits.NESTING)
    if isinstance(answer, Piecewise) and answer.law:
        from exactprob.marking.judging.law_by_name import stated_posterior

        return stated_posterior(as_plain_text(text, key), key, answer)
    if key.worked.derivation.law_named or isinstance(answer, Piecewise):
        from exactprob.marking.judging.law_by_name import named_law

        if law := named_law(text, key):
            return law
    if isinstance(answer, Piecewise):
        from exactprob.marking.judging.functions import StatedFunction

        return StatedFunction(text, key, answer)
    if isinstance(answer, Items) and (listing := arrangement(text, key, answer)):
        return listing
    if isinstance(answer, Matrix) and key.worked.derivation.law_named and _HAS_A_RANGE.search(text):
        from exactprob.marking.judging.functions import FormulaForTable

        with suppress(Unreadable):
            return FormulaForTable(text, key, answer)
    text = as_plain_text(text, key)
    if claim := None if isinstance(answer, Labels) and text in answer.choices else no_value_claim(text, key):
        return claim
    match answer:
        case bool():
            return Truth(text, key)
        case Labels():
            return Choice(text, key, answer)
        case Items(ordered=True):
            return vector(text, key, answer)
        case Items():
            return Members(text, key, answer)
        case Matrix():
            return table(text, key, answer)
        case Equation():
            from exactprob.marking.judging.equations import StatedEquation

            return StatedEquation(text, answer, key)
        case Law():
            return StatedLaw(text, key, answer)
    return WorkedQuantity(Argument(_ALSO_AS_DECIMAL.sub(r" or \1", text), key))


def as_plain_text(text: str, key: Key) -> str:
    answer = key.answer
    if not (isinstance(answer, Matrix) and " \\ " in text and "\\\\" not in text):
        text = from_latex(text)
    text = without_markup(text)
    if ("  " in text or "\n" in text) and (reasons := _reasons(key)):
        text = reasons.sub("", text)
    if isinstance(answer, Matrix) or (isinstance(answer, Items) and not answer.ordered):
        return without_precision(text).strip()
    return _ASIDE.sub(_as_reason, as_lines(text))


def _as_reason(aside: re.Match[str]) -> str:
    is_call = re.search(r"(?<![^\W\d])[Pp]r?$", aside.string[: aside.start()])
    return (
        aside[0] if is_call or _ALSO_AS_DECIMAL.match(aside.string, aside.start()) else f" because {aside[1]}"
    )


@lru_cache(maxsize=64)
def _reasons(key: Key) -> re.Pattern[str] | None:
    """The solution's own reasons, which stand beside or below its lines and may hold numbers."""
    chains = (block for block in key.worked.derivation.blocks if isinstance(block, Chain))
    texts = {normalised(key.text(step.reason)) for chain in chains for step in chain.steps if step.reason}
    spaced = "|".join(
        r"\s*".join(map(re.escape, text.split())) for text in sorted(texts, key=len, reverse=True)
    )
    return (
        re.compile(rf"(?<=\S)(?: {{2,}}|\n *)(?:\((?:{spaced})\)|(?:{spaced})) *$", re.MULTILINE)
        if texts
        else None
    )


def _refuse_date(text: str, key: Key) -> None:
    readings = date_readings(text, may_be_serial=key.is_share)
    if readings is not None:
        for reading in readings:
            quantity = plain_quantity(reading, key)
            if quantity and quantity.fit(key.answer) >= Fit.ROUNDED:
                raise Unreadable("date_of_key", reading=reading)
        raise Unreadable("date")
