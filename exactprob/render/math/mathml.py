"""The typographic forms in MathML Core. Widths are LaTeX's, so that lines break alike."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape, unescape
from xml.etree.ElementTree import tostring

from exactprob.render.math.author_math import AuthorMath
from exactprob.render.math.latex_style import LatexStyle, stem_and_index, text_width
from exactprob.render.math.style import GREEK, Box, Style, joined, printable

_LATEX = LatexStyle()
_THIN = '<mspace width="0.17em"></mspace>'


def _element(tag: str, *members: Box, attributes: str = "") -> str:
    return f"<{tag}{attributes}>" + "".join(f"<mrow>{box.source}</mrow>" for box in members) + f"</{tag}>"


def _fenced(opening: str, inside: str, closing: str) -> str:
    return f"<mrow><mo>{opening}</mo>{inside}<mo>{closing}</mo></mrow>"


def _table(rows: Sequence[Box], align: str) -> str:
    cell = f'<mtd style="text-align:{align};padding:0.1em 0.2em">'
    return "<mtable>" + "".join(f"<mtr>{cell}{row.source}</mtd></mtr>" for row in rows) + "</mtable>"


class MathmlStyle(Style):
    stacks_fractions = True
    indent = _LATEX.indent

    def word(self, text: str) -> Box:
        shown = escape(printable(text), quote=False).replace(" ", "\xa0")
        return Box(f"<mtext>{shown}</mtext>", text_width(text))

    def digits(self, text: str) -> Box:
        return _LATEX.digits(text)._replace(source=f"<mn>{escape(text).replace('-', '−')}</mn>")

    def letter(self, name: str, bold: bool = False) -> Box:
        stem, index = stem_and_index(name)
        if not stem:
            return self.word(name)
        letter = GREEK.get(stem, stem)
        upright = ' mathvariant="normal"' if stem in GREEK and letter.isupper() else ""
        weight = ' style="font-weight:bold"' if bold else ""
        box = Box(f"<mi{upright}{weight}>{letter}</mi>", _LATEX.letter(stem, bold).width)
        below = self.digits(index) if index.isdigit() else Box(f"<mi>{index}</mi>", 6)
        return self.subscript(box, below) if index else box

    def function(self, name: str) -> Box:
        return self.letter(name) if len(name) == 1 else self.word(name)

    def sign(self, sign: str) -> Box:
        # A sign that starts a line must keep the spacing that it has between two terms.
        space = "0.22em" if sign in "+−×·/" else "0.28em"
        form = f'form="infix" stretchy="false" lspace="{space}" rspace="{space}"'
        return _LATEX.sign(sign)._replace(source=f"<mo {form}>{escape(sign)}</mo>")

    def keyword(self, word: str) -> Box:
        return self.word(f" {word} ")

    def mark(self, mark: str) -> Box:
        after = "0.17em" if mark in ",;" else "0"
        source = _THIN if mark == "thin" else f'<mo stretchy="false" lspace="0" rspace="{after}">{mark}</mo>'
        return _LATEX.mark(mark)._replace(source=source)

    def brackets(self, opening: str, inside: Box, closing: str) -> Box:
        if not inside.tall:
            return super().brackets(opening, inside, closing)
        size = _LATEX.brackets(opening, inside, closing)
        return size._replace(source=_fenced(opening, inside.source, closing))

    def fraction(self, top: Box, bottom: Box) -> Box:
        return _LATEX.fraction(top, bottom)._replace(source=_element("mfrac", top, bottom))

    def power(self, base: Box, exponent: Box) -> Box:
        return _LATEX.power(base, exponent)._replace(source=_element("msup", base, exponent))

    def subscript(self, base: Box, index: Box) -> Box:
        return _LATEX.subscript(base, index)._replace(source=_element("msub", base, index))

    def position(self, base: Box, draw: int) -> Box:
        return self.subscript(base, self.digits(str(draw)))

    def overlined(self, inside: Box) -> Box:
        return inside._replace(source=f'<mover accent="true"><mrow>{inside.source}</mrow><mo>‾</mo></mover>')

    def hatted(self, inside: Box) -> Box:
        return inside._replace(source=f'<mover accent="true"><mrow>{inside.source}</mrow><mo>^</mo></mover>')

    def transposed(self, base: Box) -> Box:
        return self.power(base, self.word("T"))

    def root(self, inside: Box) -> Box:
        return _LATEX.root(inside)._replace(source=_element("msqrt", inside))

    def binomial(self, top: Box, parts: list[Box], comma: Box) -> Box:
        stack = _element("mfrac", top, joined(parts, comma), attributes=' linethickness="0"')
        return _LATEX.binomial(top, parts, comma)._replace(source=_fenced("(", stack, ")"))

    def big(self, operator: str, below: Box | None, above: Box | None) -> Box:
        sign = {"sum": "<mo>∑</mo>", "product": "<mo>∏</mo>"}.get(operator, self.word(operator).source)
        limits = _element("munderover", Box(sign, 0), below or Box("", 0), above or Box("", 0))
        return _LATEX.big(operator, below, above)._replace(source=limits + _THIN)

    def integral(self, low: Box, high: Box, body: Box, letter: Box) -> Box:
        sign = _element("msubsup", Box("<mo>∫</mo>", 0), low, high)
        source = f"{sign}{body.source}{_THIN}<mi>d</mi>{letter.source}"
        return _LATEX.integral(low, high, body, letter)._replace(source=source)

    def between(self, antiderivative: Box, low: Box, high: Box) -> Box:
        source = _element("msubsup", Box(_fenced("[", antiderivative.source, "]"), 0), low, high)
        return _LATEX.between(antiderivative, low, high)._replace(source=source)

    def cases(self, lines: Sequence[tuple[Box, Box]]) -> Box:
        cell = '<mtd style="text-align:left;padding:0.1em 0.4em">'
        rows = ("".join(f"{cell}{box.source}</mtd>" for box in line) for line in lines)
        table = "".join(f"<mtr>{row}</mtr>" for row in rows)
        return _LATEX.cases(lines)._replace(source=f"<mrow><mo>{{</mo><mtable>{table}</mtable></mrow>")

    def pile(self, lines: Sequence[Box]) -> Box:
        return lines[0] if len(lines) == 1 else _LATEX.pile(lines)._replace(source=_table(lines, "center"))

    def column(self, lines: Sequence[Box]) -> Box:
        return _LATEX.column(lines)._replace(source=_table(lines, "left"))

    def conditional(self, event: Box, column: Box) -> Box:
        bar = '<mrow style="border-left:1px solid;margin-left:0.3em;padding-left:0.1em">'
        source = _fenced("(", f"{event.source}{bar}{column.source}</mrow>", ")")
        return _LATEX.conditional(event, column)._replace(source=source)

    def boxed(self, inside: Box) -> Box:
        source = f'<mrow style="border:1px solid;padding:0.2em">{inside.source}</mrow>'
        return _LATEX.boxed(inside)._replace(source=source)


def from_author(math: AuthorMath) -> str:
    """A <math> element, or the text itself where the LaTeX makes no sense."""
    from latex2mathml.converter import convert_to_element

    try:
        tree = convert_to_element(math.latex)
    except Exception:  # its errors share no base class
        return escape(f"${math.latex}$")
    # Its own serialiser leaves < unescaped, and its tree holds character references as text.
    for element in tree.iter():
        element.text = re.sub(r"&#x\w+;", lambda found: unescape(found[0]), element.text or "")
    tree.attrib.clear()
    return tostring(tree, encoding="unicode", short_empty_elements=False)
