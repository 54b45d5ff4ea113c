"""The author's prose as runs of plain text, emphasised text and math."""

from __future__ import annotations

import re
from collections.abc import Iterator

from exactprob.render.math.author_math import MATH, AuthorMath, as_math, math_fault
from exactprob.render.math.style import printable

_FORMULA = "\0"  # stands for a $…$ while emphasis is looked for
# Stars count only around whole words, so that 2*3*4 and a * b * c stay arithmetic.
_EMPHASIS = re.compile(
    r"\\(?P<command>emph|textit|textbf)\{(?P<braced>(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
    r"""|(?<![^\s(\[“„‘‚«»"'–—/-])(?P<stars>\*{1,3})(?![\s*])"""
    r"(?P<starred>(?:[^*]|\*{1,2}[^*]+\*{1,2})+?)(?<![\s\\])(?P=stars)(?![\w*])"
)
_MARKUP = re.compile(r"\\(?:[A-Za-z]+|[%&#_\\(\[])|(?<!\S)\*\*(?=\w)")


class Emphasised(str):
    """Text in italics, bold or both. Where there is no emphasis, as in a picture, it is just its text."""

    is_italic = is_bold = False


def split_prose(text: str) -> Iterator[str | AuthorMath]:
    prose = printable(" ".join(text.split()))
    formulas = MATH.finditer(prose)
    for stretch, is_italic, is_bold in _stretches(MATH.sub(_FORMULA, prose)):
        for index, words in enumerate(stretch.split(_FORMULA)):
            if index:
                found = next(formulas)
                yield as_math(found[1] or found[2]) or found[0]
            words = re.sub(r"\\([$*])", r"\1", words)
            if is_italic or is_bold:
                words = Emphasised(words)
                words.is_italic, words.is_bold = is_italic, is_bold
            yield words


def _stretches(text: str, is_italic: bool = False, is_bold: bool = False) -> Iterator[tuple[str, bool, bool]]:
    position = 0
    for found in _EMPHASIS.finditer(text):
        yield text[position : found.start()], is_italic, is_bold
        mark = found["command"] or found["stars"]
        yield from _stretches(
            found["starred"] or found["braced"],
            is_italic or mark not in ("textbf", "**"),
            is_bold or mark in ("textbf", "**", "***"),
        )
        position = found.end()
    yield text[position:], is_italic, is_bold


def faults(text: str) -> Iterator[str]:
    """A sentence for each piece of markup that will be printed as the author typed it."""
    prose = printable(" ".join(text.split()))
    for found in MATH.finditer(prose):
        if fault := math_fault(found[1] or found[2]):
            yield f"{fault}, so the $…$ around it is printed as text."
    for stretch, _, _ in _stretches(MATH.sub(_FORMULA, prose)):
        for markup in _MARKUP.findall(stretch):
            yield (
                f"{markup} is printed as it stands. Prose knows $…$, *…*, **…**, \\emph{{…}} and \\textbf{{…}}, "
                "and signs such as % need no backslash."
            )
