"""Texts that have a second reading. Marking and audit both take the reading that is kinder to the writer."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from exactprob.marking.reading.detex import UNKNOWN, repeating

_START = r"(?<![\w.,/^])"
_NUMBER = r"\d{1,30}(?:[.,]\d{1,30})?"
_VALUE = rf"{_NUMBER}(?:/\d{{1,30}}| ?%)?"
_PRODUCT = rf"{_NUMBER}!?(?:[*·×x]{_NUMBER}!?){{1,40}}"
_RAISED_STEPS = r"\b(p(?:_?\w\w|_\(\w+(?:, ?\w+)?\)))\^(\d+|\(\d+\)|\(\(\d+\)\))"
_BINARY_LOGARITHM = re.compile(
    r"(?<![^\W\d])(?:log2?|l[gdb])(?= ?\(| \d| [^\W\d]\b)"
)  # as a course on entropy writes it


def _said_twice(match: re.Match[str]) -> str:
    """Put "or" between a value and its other form in brackets.

    0.82 (9/11) gives one value in two forms. In one form, as in 1/2 (1/2), it is arithmetic.
    """
    first, second = match[1], match[2] or match[3]
    is_other_form = any((sign in first) != (sign in second) for sign in "/%")
    return f"{first} or {second}" if is_other_form else match[0]


def _with_steps(match: re.Match[str]) -> str:
    return f"{match[1]}({match[2].strip('()')})"


_RULES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (rf"{_START}(\d{{1,30}})[.,](\d{{0,30}})\((\d{{1,60}})\)", lambda match: repeating(*match.groups())),
    (rf"{_START}0·(?=\d)", "0."),  # the raised decimal point
    (r"(?<=\d)( ?[*·×x] ?10) ?([-−]\d)", r"\1^\2"),  # a superscript that was lost in pasting
    (r"(?<=\d) ?([eE]) ?([-−+]?) ?(?=\d)", r"\1\2"),
    (r"[.,]\d{3}(?: \d{3}){0,20} \d{1,3}(?![\d.,/])", lambda match: match[0].replace(" ", "")),
    (rf"{_START}(\d{{1,30}}) (\d{{1,30}}/\d{{1,30}})(?![\d.,]\d)", r"(\1 + \2)"),
    (rf"{_START}(\d{{1,30}}){UNKNOWN}\((\d+/\d+)\)", r"(\1 + \2)"),
    (rf"(?<=[\d)!]) / ({_PRODUCT})(?![\d/^(])", r" / (\1)"),
    (r"(?<=!) ?/ ?((?:\d{1,6}! ?){2,9})", r"/(\1)"),
    (r"(?<=\))\.(?=\d)", " × 0."),  # (7/14).985
    (r"\blog(?:_2)?\(([^(),;]{1,60})[,;] ?2\)", r"log_2(\1)"),
    (r"\blog(?= ?\(| \d)", "ln"),
    # The number of steps of a Markov chain, raised: in all terms, and on the left side alone.
    (_RAISED_STEPS, _with_steps),
    (rf"{_RAISED_STEPS}(?= ?=)", _with_steps),
    (rf"\b(ln|log_?2) ({_NUMBER} ?[/·×*] ?{_NUMBER})", r"\1(\2)"),
    (r"(/\d{1,30}) ?(?=ln\b|log)", r"\1 × "),  # nobody means 9/14 log x as 9/(14 log x)
    (rf"{_START}({_NUMBER}) (\({_NUMBER}\))", r"\1\2"),  # a product, rather than a value and its rounding
    (rf"(?<![\d.,])({_VALUE})(?: \(({_VALUE})\)| [-/] ({_VALUE}))\.?$", _said_twice),
)


def respellings(text: str) -> Iterator[str]:
    """The text under each rule that changes it, and then under all of them."""
    found, together, in_bits = [], text, _BINARY_LOGARITHM.sub("log_2", text)
    for pattern, replacement in _RULES:
        found.append(re.sub(pattern, replacement, text))
        together, in_bits = (re.sub(pattern, replacement, each) for each in (together, in_bits))
    return (spelling for spelling in dict.fromkeys((*found, together, in_bits)) if spelling != text)
