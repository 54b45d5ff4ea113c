"""The typographic forms in LaTeX. Widths are estimates in points for 11 pt type, erring on the wide side."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from exactprob.render.math.style import GREEK, Box, Style, columns, joined, printable

_SIGNS = {
    "+": "+", "−": "-", "×": r"\times", "·": r"\cdot", "=": "=", "≠": r"\neq", "<": "<", ">": ">", "≤": r"\leq",
    "≥": r"\geq", "≈": r"\approx", "∝": r"\propto", "∈": r"\in", "∉": r"\notin", "|": r"\mid", "∪": r"\cup",
    "∩": r"\cap", "⊥": r"\perp", "→": r"\rightarrow", "⇒": r"\Rightarrow", "±": r"\pm", "/": r"\big/",
    "÷": r"\div", "∧": r"\wedge", "∨": r"\vee", "∼": r"\sim",
}  # fmt: skip
_SIGN_WIDTHS = {"|": 9.2, "·": 8, "×": 13.4, "+": 13.4, "−": 13.4, "→": 17.1, "⇒": 17.1}
_MARKS = {
    ",": (", ", 5), ";": ("; ", 5), "−": ("-", 8.6), "¬": (r"\neg ", 7.4), "…": (r"\ldots ", 15),
    "⋯": (r"\cdots ", 15), "{": (r"\{", 5.5), "}": (r"\}", 5.5), "‖": (r"\|", 5.5), "/": ("/", 5.5),
    "thin": (r"\,", 2), "∅": (r"\emptyset ", 5.5), "⌊": (r"\lfloor ", 4.9), "⌋": (r"\rfloor ", 4.9),
    "∞": (r"\infty ", 11),
}  # fmt: skip
_MATH_CHARACTERS = {
    **{letter: f"\\{name}" for name, letter in GREEK.items()},
    **{sign: command for sign, command in _SIGNS.items() if not sign.isascii()},
    **dict.fromkeys("♥♡", r"\heartsuit"),
    **dict.fromkeys("♦♢", r"\diamondsuit"),
    **dict.fromkeys("♣♧", r"\clubsuit"),
    **dict.fromkeys("♠♤", r"\spadesuit"),
    **{digit: f"_{index}" for index, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{digit: f"^{index}" for index, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹") if digit not in "¹²³"},
    "⁻": "^-", "⁺": "^+", "υ": r"\upsilon", "ι": r"\iota", "Ξ": r"\Xi", "′": "'", "✓": r"\checkmark",
    "⊂": r"\subset", "⊆": r"\subseteq", "⇔": r"\Leftrightarrow", "↔": r"\leftrightarrow", "⋯": r"\cdots",
    "ℓ": r"\ell", "∂": r"\partial", "∇": r"\nabla", "∏": r"\Pi", "≡": r"\equiv", "∼": r"\sim", "⋅": r"\cdot",
    "ℙ": r"\mathbb{P}", "ℝ": r"\mathbb{R}", "ℕ": r"\mathbb{N}", "ᵢ": "_i", "ⱼ": "_j", "ₙ": "_n", "ₖ": "_k",
    "∞": r"\infty", "√": r"\surd", "∅": r"\emptyset", "∑": r"\Sigma", "‖": r"\|", "<": "<", ">": ">", "|": "|",
}  # fmt: skip
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "%&_#${}"},
        **{
            character: f"\\ensuremath{{{'{}' * (command[0] in '_^')}{command}}}"
            for character, command in _MATH_CHARACTERS.items()
        },
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
)
_GREEK_WORD = re.compile("([\u0370-\u03ff\u1f00-\u1fff]{3,})")
# Latin Modern Roman, in points at 11 pt, rounded up.
_LETTER_WIDTHS = {
    character: width
    for width, characters in {
        3.1: "il.,:;!'[]|’‘", 3.4: "fj", 3.7: " -", 4.0: "I", 4.35: "trs()", 4.9: "cez", 5.2: "?“”„",
        5.5: 'ago0123456789"*/$ß{}\\–', 5.8: "kqvxyJ", 6.1: "bdhnpuS", 6.9: "ZL", 7.5: "FEP", 7.95: "wBCT",
        8.25: "RAHNUVXY_", 9.2: "m%#", 10.1: "M", 11.3: "W—…",
    }.items()
    for character in characters
}  # fmt: skip


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """Text that LaTeX prints as it stands."""
    # A Greek letter is a symbol. A Greek word is left for a font that has it.
    parts = _GREEK_WORD.split(unicodedata.normalize("NFC", printable(text)))
    source = "".join(part if index % 2 else part.translate(_ESCAPES) for index, part in enumerate(parts))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", source)  # no ligatures


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    def width(character: str) -> float:
        if columns(character) != 1:
            return 5.8 * columns(character)
        return _LETTER_WIDTHS.get(unicodedata.normalize("NFD", character)[0], 8.6)

    return sum(_LETTER_WIDTHS.get(character) or width(character) for character in text)


def stem_and_index(name: str) -> tuple[str, str]:
    """The letter and subscript of a name like x1, f_n or alpha. A word has neither."""
    match = re.fullmatch(r"([A-Za-z]+)(_[a-z]|_?[0-9]*)", name)
    return (
        (match[1], match[2].lstrip("_")) if match and (len(match[1]) == 1 or match[1] in GREEK) else ("", "")
    )


class LatexStyle(Style):
    stacks_fractions = True
    indent = 11.0

    def word(self, text: str) -> Box:
        if len(text) == 1 and text in _MATH_CHARACTERS:
            return Box(f"{{{_MATH_CHARACTERS[text]}}}", 9)
        return Box(f"\\text{{{escaped(text)}}}", text_width(text))

    def digits(self, text: str) -> Box:
        source = text.replace(",", "{,}").replace("%", r"\%").replace("…", r"\ldots ")
        return Box(source, text_width(text) + 4 * text.count("…") + 5 * text.count("-"))

    def as_sign(self, label: str) -> Box:
        return Box(f"{{{label}}}", 9)

    def letter(self, name: str, bold: bool = False) -> Box:
        stem, index = stem_and_index(name)
        if not stem:
            return self.word(name)
        box = (
            Box(f"\\{stem} ", 8)
            if stem in GREEK
            else Box(stem, max(text_width(stem), 4.5) + 1.3 + (stem == "f"))
        )
        box = Box(f"\\boldsymbol{{{box.source}}}", box.width + 1) if bold else box
        return self.subscript(box, self.digits(index)) if index else box

    def function(self, name: str) -> Box:
        return self.letter(name) if len(name) == 1 else self.word(name)

    def sign(self, sign: str) -> Box:
        return Box(f" {_SIGNS[sign]} ", _SIGN_WIDTHS.get(sign, 14.7))

    def keyword(self, word: str) -> Box:
        return self.word(f" {word} ")

    def mark(self, mark: str) -> Box:
        return Box(*_MARKS.get(mark, (mark, 4.3)))

    def brackets(self, opening: str, inside: Box, closing: str) -> Box:
        box = super().brackets(opening, inside, closing)
        if not inside.tall:
            return box
        left, right = self.mark(opening).source, self.mark(closing).source
        return Box(f"\\left{left}{inside.source}\\right{right}", box.width + 11, inside.tall)

    def fraction(self, top: Box, bottom: Box) -> Box:
        width, tall = max(top.width, bottom.width) + 2.5, top.tall + bottom.tall + 1
        # In a fraction, a binomial would shrink to the size of an index.
        return Box(f"\\frac{{{top.source}}}{{{bottom.source}}}".replace(r"\binom{", r"\dbinom{"), width, tall)

    def pile(self, lines: Sequence[Box]) -> Box:
        if len(lines) == 1:
            return lines[0]
        body = r" \\ ".join(f"{{}}{line.source}" for line in lines)
        tall = sum(1 + line.tall for line in lines) - 1
        return Box(f"\\begin{{gathered}}{body}\\end{{gathered}}", max(line.width for line in lines), tall)

    def column(self, lines: Sequence[Box]) -> Box:
        body = r" \\ ".join(f"{{}}{line.source}" for line in lines)
        tall = sum(1 + line.tall for line in lines) - 1
        return Box(f"\\begin{{array}}{{l}}{body}\\end{{array}}", max(line.width for line in lines) + 10, tall)

    def conditional(self, event: Box, column: Box) -> Box:
        source = f"\\left({event.source}\\;\\middle\\vert {column.source}\\right)"
        return Box(source, event.width + column.width + 30, column.tall)

    def power(self, base: Box, exponent: Box) -> Box:
        source = f"{{{base.source}}}" if base.source.endswith(" ") else base.source
        return Box(f"{source}^{{{exponent.source}}}", base.width + 0.8 * exponent.width + 1, base.tall)

    def subscript(self, base: Box, index: Box) -> Box:
        source = f"{{{base.source}}}" if "_{" in base.source else base.source.rstrip()
        return Box(f"{source}_{{{index.source}}}", base.width + 0.8 * index.width + 1, base.tall)

    def position(self, base: Box, draw: int) -> Box:
        return self.subscript(base, self.digits(str(draw)))

    def overlined(self, inside: Box) -> Box:
        return inside._replace(source=f"\\overline{{{inside.source}}}")

    def hatted(self, inside: Box) -> Box:
        return inside._replace(source=f"\\hat{{{inside.source}}}")

    def marked(self, base: Box, mark: str) -> Box:
        source = f"{{{base.source}}}" if base.source.endswith(("^{c}", "^{\\prime}")) else base.source
        return self.power(base._replace(source=source), Box("c" if mark == "c" else r"\prime", 5))

    def transposed(self, base: Box) -> Box:
        return self.power(base, self.word("T"))

    def root(self, inside: Box) -> Box:
        return Box(f"\\sqrt{{{inside.source}}}", inside.width + 11, inside.tall)

    def binomial(self, top: Box, parts: list[Box], comma: Box) -> Box:
        below = joined(parts, comma)
        return Box(f"\\binom{{{top.source}}}{{{below.source}}}", max(top.width, below.width) + 17, 1)

    def big(self, operator: str, below: Box | None, above: Box | None) -> Box:
        commands = {"sum": r"\sum", "product": r"\prod", "min": r"\min", "max": r"\max"}
        source = commands.get(operator, f"\\operatorname*{{{operator}}}")
        source += "".join(f"{mark}{{{box.source}}}" for mark, box in (("_", below), ("^", above)) if box)
        own = 16 if operator in ("sum", "product") else text_width(operator)
        under = 0.8 * below.width if below else 0
        # A thin space keeps the words under neighbouring sums apart.
        return Box(f"{source}\\, " if under > own else f"{source} ", max(own, under) + 4, 1)

    def integral(self, low: Box, high: Box, body: Box, letter: Box) -> Box:
        width = 17 + 0.8 * max(low.width, high.width) + body.width + letter.width + 8
        source = f"\\int_{{{low.source}}}^{{{high.source}}} {body.source}\\,d{letter.source}"
        return Box(source, width, max(body.tall, 1))

    def between(self, antiderivative: Box, low: Box, high: Box) -> Box:
        left, right = (r"\left[", r"\right]") if antiderivative.tall else (r"\Big[", r"\Big]")
        source = f"{left}{antiderivative.source}{right}_{{{low.source}}}^{{{high.source}}}"
        return Box(
            source, antiderivative.width + 14 + 0.8 * max(low.width, high.width), max(antiderivative.tall, 1)
        )

    def cases(self, lines: Sequence[tuple[Box, Box]]) -> Box:
        body = r" \\ ".join(f"{{}}{formula.source} & {condition.source}" for formula, condition in lines)
        width = sum(max(box.width for box in column) for column in zip(*lines, strict=True)) + 24
        return Box(f"\\begin{{cases}}{body}\\end{{cases}}", width, len(lines))

    def boxed(self, inside: Box) -> Box:
        return Box(f"\\boxed{{{inside.source}}}", inside.width + 7, inside.tall)


# MathJax and KaTeX agree on these characters only outside \text.
_OUTSIDE_TEXT = {
    **{character: f"\\{character}" for character in "%&_#${}"},
    **{"\\": r"\backslash ", "<": r"{\lt}", ">": r"{\gt}", "|": r"{\vert}", "^": r"{\wedge}", "~": r"{\sim}"},
    **{"]": "{]}", "`": r"{\grave{}}"},
}


class WebStyle(LatexStyle):
    """LaTeX math for a browser, which reads Unicode and knows few text commands."""

    def word(self, text: str) -> Box:
        if text == "ℙ":
            return super().word(text)
        parts = filter(None, re.split(r"([%&_#${}\\<>|^~\]`])", printable(text)))
        return Box("".join(_OUTSIDE_TEXT.get(part, f"\\text{{{part}}}") for part in parts), text_width(text))

    def mark(self, mark: str) -> Box:
        # A plain bar would end a cell of a Markdown table.
        return Box(r"\vert " if mark == "|" else r"\Vert ", 4) if mark in "|‖" else super().mark(mark)
