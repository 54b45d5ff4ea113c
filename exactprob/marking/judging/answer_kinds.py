"""From what was typed to a response of the kind that the question asks for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

from exactprob.core.derivation.answers import Equation, Items, Labels, Law, Matrix
from exactprob.core.derivation.blocks import Chain
from exactprob.marking import limits
from exactprob.marking.judging.choices import Choice, Truth, no_value_claim
from exactprob.marking.judging.compound import Cells, Members, vector
from exactprob.marking.judging.laws import StatedLaw
from exactprob.marking.judging.quantities import WorkedQuantity, plain_quantity
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.student_working import StudentWorking
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable, Unusable
from exactprob.marking.reading.arithmetic import with_thousands
from exactprob.marking.reading.dates import date_readings
from exactprob.marking.reading.detex import SOURCE_LINE, detex, is_latex
from exactprob.marking.reading.prose import without_precision
from exactprob.marking.reading.respelling import respellings
from exactprob.marking.reading.splitting import normalised
from exactprob.marking.reading.typed_numbers import Fit

_NUMBERING = re.compile(r"^[ \t]*(?:\(?[a-z]\)|[1-9][.)]|•) +(?=[\w(.\\$])", re.MULTILINE)
_BULLET = re.compile(r"^[ \t]*[-*] +(?=.*[=≈∝])", re.MULTILINE)
_ALSO_AS_DECIMAL = re.compile(r"(?<=[\d%)]) +\((?:[=≈~] ?|ca )?(\d*[.,]\d+ ?%?|\d+ ?%)\)\.?$")
_PLAIN = re.compile(r"[\d.,/%-]*")
_DECORATED = re.compile(r"""(\*\*?|__|`|")([^*`"]+)\1\.?|[“„]([^“”„]+)[”“]|'([\d.,/-]+)'?""")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def spellings(text: str, key: Key) -> Iterator[str]:
    """The text, and then its other readings, such as 1,326 for a whole number."""
    yield text
    if len(text) > limits.LENGTH:
        return
    if not _PLAIN.fullmatch(text) and not isinstance(key.answer, Labels | Matrix):
        with suppress(Unreadable):
            yield from respellings(as_plain_text(text, key))
    if _THOUSANDS.search(text):
        grouped = with_thousands(
            text.replace("{,}", ","), ",." if key.worked.notation.decimal == "," else ","
        )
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
            return Cells(text, key, answer)
        case Equation():
            from exactprob.marking.judging.equations import StatedEquation

            return StatedEquation(text, answer)
        case Law():
            return StatedLaw(text, key, answer)
    return WorkedQuantity(StudentWorking(_ALSO_AS_DECIMAL.sub(r" or \1", text), key), key)


def as_plain_text(text: str, key: Key) -> str:
    if is_latex(text) and not (isinstance(key.answer, Matrix) and " \\ " in text and "\\\\" not in text):
        text = re.sub(r"^(?:%|\\providecommand).*\n", "", text, flags=re.MULTILINE)
        text = detex(text.replace("\n", SOURCE_LINE) if "\\\\" in text or "\\begin" in text else text)
    text = normalised(text)
    if decorated := _DECORATED.fullmatch(text):
        text = decorated[2] or decorated[3] or decorated[4]
    if ("  " in text or "\n" in text) and (reasons := _reasons(key)):
        text = reasons.sub("", text)
    text = without_precision(_BULLET.sub("", text) if "\n" in text else text)
    return (text if isinstance(key.answer, Matrix | Items) else _NUMBERING.sub("", text)).strip()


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
