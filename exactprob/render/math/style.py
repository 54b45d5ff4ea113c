"""The few typographic forms that math is built from, in Unicode text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self, cast

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega "
    "Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ", strict=True))
SUBSCRIPTS = str.maketrans("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ")
SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


class Level(IntEnum):
    """How tightly a form binds. It gets brackets in a place that needs a higher level."""

    LIST = 0
    LOGIC = 1
    RELATION = 2
    SUM = 3
    NEGATIVE = 4
    PRODUCT = 5
    FRACTION = 6
    POWER = 7
    ATOM = 8


class Box(NamedTuple):
    """Typeset source and its estimated width: columns in text, points in LaTeX.

    `tall` counts the lines that it takes beyond the first: 1 for a fraction.
    """

    source: str
    width: float
    tall: int = 0


def joined(boxes: Iterable[Box], separator: Box | None = None) -> Box:
    sources, width, tall = [], 0.0, 0
    for source, wide, high in boxes:
        sources.append(source)
        width += wide
        if high > tall:
            tall = high
    if separator is None or not sources:
        return Box("".join(sources), width, tall)
    return Box(separator.source.join(sources), width + separator.width * (len(sources) - 1), tall)


def printable(text: str) -> str:
    """The text with a space for each control character."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def columns(text: str) -> int:
    """How wide a terminal shows the text."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


class Style:
    """A style has no state, so its words and signs are typeset once for all documents."""

    stacks_fractions = False
    indent = 2.0
    _instance: ClassVar[Any]

    def __new__(cls) -> Self:
        if "_instance" not in vars(cls):
            cls._instance = style = super().__new__(cls)
            for name in ("word", "digits", "letter", "sign", "mark"):
                setattr(style, name, lru_cache(maxsize=4096)(getattr(style, name)))
        return cast(Self, cls._instance)

    def word(self, text: str) -> Box:
        """A user's text, shown literally."""
        shown = printable(text)
        return Box(shown, columns(shown))

    def as_sign(self, label: str) -> Box:
        """A label that is just + or -, as the sign."""
        return self.digits(label)

    def digits(self, text: str) -> Box:
        return self.word(text.replace("-", "−"))

    def letter(self, name: str, bold: bool = False) -> Box:
        """The name of a symbol, variable or event."""
        return self.word(GREEK.get(name, name))

    def function(self, name: str) -> Box:
        return self.word(name)

    def sign(self, sign: str) -> Box:
        """A binary operator or relation, with the space around it."""
        return self.word(f" {sign} ")

    def keyword(self, word: str) -> Box:
        return self.sign(word)

    def mark(self, mark: str) -> Box:
        """A prefix, bracket, ellipsis or separator."""
        return self.word({",": ", ", ";": "; ", "⋯": "…", "thin": ""}.get(mark, mark))

    def brackets(self, opening: str, inside: Box, closing: str) -> Box:
        return joined((self.mark(opening), inside, self.mark(closing)))

    def fraction(self, top: Box, bottom: Box) -> Box:
        simple = (
            re.fullmatch(r"[\w.,…]+", top.source + bottom.source) or top.source[-1] + bottom.source[0] == ")("
        )
        return joined((top, bottom), self.word("/" if simple else " / "))

    def power(self, base: Box, exponent: Box) -> Box:
        if re.fullmatch(r"−?[0-9]+", exponent.source):
            return joined((base, self.word(exponent.source.translate(SUPERSCRIPTS))))
        return joined((base, self.word("^"), self._grouped(exponent)))

    def subscript(self, base: Box, index: Box) -> Box:
        if base.width == 1 and re.fullmatch("[0-9]+|[ijk]", index.source):
            return joined((base, self.word(index.source.translate(SUBSCRIPTS))))
        return joined((base, self.word("_"), self._grouped(index)))

    def position(self, base: Box, draw: int) -> Box:
        return joined((base, self.word(str(draw).translate(SUBSCRIPTS))))

    def overlined(self, inside: Box) -> Box:
        """Plain text can draw a bar over one letter only, and writes ¬ before anything longer."""
        if re.fullmatch(r"[^\W\d][0-9₀-₉]*", inside.source):
            return inside._replace(source=f"{inside.source[0]}\u0304{inside.source[1:]}")
        return joined((self.mark("¬"), inside))

    def hatted(self, inside: Box) -> Box:
        return inside._replace(source=f"{inside.source[0]}\u0302{inside.source[1:]}")

    def marked(self, base: Box, mark: str) -> Box:
        """With a raised "c" or "prime"."""
        return joined((base, self.word("ᶜ" if mark == "c" else "′")))

    def transposed(self, base: Box) -> Box:
        return joined((base, self.word("ᵀ")))

    def root(self, inside: Box) -> Box:
        is_decimal = re.fullmatch(r"[0-9]+[.,][0-9]+", inside.source)
        return joined((self.word("√"), inside if is_decimal else self._grouped(inside)))

    def binomial(self, top: Box, parts: list[Box], comma: Box) -> Box:
        below = joined(parts, comma)
        return joined(
            (self.word("C("), top, comma if len(parts) == 1 else self.mark(";"), below, self.word(")"))
        )

    def big(self, operator: str, below: Box | None, above: Box | None) -> Box:
        box = self.word({"sum": "Σ", "product": "Π"}.get(operator, operator))
        if below is not None:
            span = below if above is None else joined((below, above), self.word("…"))
            box = self.subscript(box, span)
        return joined((box, self.word(" ")))

    def integral(self, low: Box, high: Box, body: Box, letter: Box) -> Box:
        return joined((self.word("∫"), self._span(low, high), self.word(" "), body, self.word(" d"), letter))

    def between(self, antiderivative: Box, low: Box, high: Box) -> Box:
        return joined((self.brackets("[", antiderivative, "]"), self._span(low, high)))

    def _span(self, low: Box, high: Box) -> Box:
        return joined((self.word("_("), low, self.word("…"), high, self.word(")")))

    def cases(self, lines: Sequence[tuple[Box, Box]]) -> Box:
        """Formulas with their conditions behind a brace, in a style that stacks fractions."""
        return joined((joined(line, self.word(" ")) for line in lines), self.mark(";"))

    def pile(self, lines: Sequence[Box]) -> Box:
        """Lines on top of each other, in a style that stacks fractions."""
        return joined(lines)

    def column(self, lines: Sequence[Box]) -> Box:
        """Members of a list below each other, in a style that stacks fractions."""
        return joined(lines, self.mark(","))

    def conditional(self, event: Box, column: Box) -> Box:
        return self.brackets("(", joined((event, column), self.sign("|")), ")")

    def boxed(self, inside: Box) -> Box:
        return inside

    def _grouped(self, box: Box) -> Box:
        return box if re.fullmatch(r"[0-9]+|[^\W\d]+", box.source) else self.brackets("(", box, ")")
