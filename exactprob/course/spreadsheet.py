"""CSV that a spreadsheet opens without turning text into a formula or a date."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from exactprob.core.exact.rounding import Digits

POINT_PLACES = 5  # what Moodle's gradebook keeps
ECHO_LENGTH = 10_000  # a spreadsheet's cell ends at 32,767 characters
_MONTH = r"(?:jan|feb|mar|mär|mrz|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)[a-zä]*"
_CONVERTED = re.compile(
    rf"\s*[-+=@'＝＋－＠]|\s|\d+(?:\s*[-/.:,e]\s*\d+)+\.?$|(?:\d+[-/. ]*{_MONTH}|{_MONTH}[-/. ]*\d)[-/., \d]*$",
    re.IGNORECASE,
)


def guarded(text: str) -> str:
    """A name, id or sentence, behind an apostrophe only where it needs one. An id such as 007 stays as it is."""
    return f"'{text}" if _CONVERTED.match(text) else text


def echoed(answer: str) -> str:
    """An answer, always behind an apostrophe: 3/20 would become a date, and 0.150 lose its zero."""
    return answer and f"'{answer[:ECHO_LENGTH]}{'…' if len(answer) > ECHO_LENGTH else ''}"


def unguarded(cell: str) -> str:
    return cell.removeprefix("'")


def decimal_text(value: Fraction, places: int = POINT_PLACES) -> str:
    """A number as a decimal: rounded half up, without trailing zeros or an exponent."""
    mantissa = (2 * abs(value.numerator) * 10**places + value.denominator) // (2 * value.denominator)
    return (
        Digits(-mantissa if value < 0 else mantissa, -places, True).trimmed().positional()
        if mantissa
        else "0"
    )


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """Rows as a CSV file in UTF-8. If it is not all ASCII, it gets the byte order mark that Excel needs."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows(rows)
    content = text.getvalue()
    return content.encode("ascii" if content.isascii() else "utf-8-sig", "replace")
