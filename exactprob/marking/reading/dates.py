"""Answers that a spreadsheet has turned into dates, and the fractions or decimals they may have been."""

from __future__ import annotations

import re
from datetime import date, timedelta

_MONTHS = (
    "jan",
    "feb",
    "mar|mär|mrz",
    "apr",
    "may|mai",
    "jun",
    "jul",
    "aug",
    "sep",
    "oct|okt",
    "nov",
    "dec|dez",
)
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:uary?|ruary?|ch|z|il|[eiy]|ust|t|tember|ober|ember)?\.?"
_TIME = r"(?:[ T]\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?"
_DATE = re.compile(
    rf"(?:\d\d?\.?[-/ ]?{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]?\d{{1,4}}(?:,? \d{{4}})?"
    rf"|\d{{4}}([-/])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d|(?:19|20)\d\d)){_TIME}"
)
_SERIALS = range(43_831, 55_153)  # the days of 2020 to 2050, as a spreadsheet counts them


def date_readings(text: str, may_be_serial: bool) -> list[str] | None:
    """The numbers that a date may have been typed as, or None if the text does not look like a date."""
    if may_be_serial and len(text) == 5 and text.isdecimal() and int(text) in _SERIALS:
        text = str(date(1899, 12, 30) + timedelta(int(text)))
    if not 4 <= len(text) <= 40 or not _DATE.fullmatch(text := text.casefold()):
        return None
    text = re.sub(rf"{_TIME}$", "", text, count=1)
    for number, names in enumerate(_MONTHS, 1):
        text = re.sub(rf"(?:{names})[^\W\d]*", f" {number} ", text)
    numbers = [int(part) for part in re.findall(r"\d+", text)]
    if numbers[0] > 1000:
        numbers = [*numbers[1:], numbers[0]]
    first, second, *year = (number % 100 for number in numbers)
    pairs = [(first, second), (second, first)]
    # 1/32 has no day 32, and becomes the first of January 1932.
    pairs += [(max(first, second), year[0])] if year and 1 in (first, second) else []
    return list(dict.fromkeys(f"{one}{sign}{other}" for sign in "/." for one, other in pairs if other))
