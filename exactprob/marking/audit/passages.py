"""The passages of a .tex, .md or .txt file that may hold a claim, as plain text with their line numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.detex import BREAK, SOURCE_LINE, UNKNOWN, detex
from exactprob.marking.reading.plain_text import EMPHASIS
from exactprob.marking.reading.splitting import bracketed, masked, normalised

_DISPLAYS = r"(?:align|alignat|flalign|equation|gather|multline|eqnarray|displaymath|math)\*?"
_WITHIN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
_DISPLAYED = (
    rf"\\begin\{{({_DISPLAYS})\}}(?:(?!\\begin\{{\1\}}){_WITHIN_PARAGRAPH})*?\\end\{{\1\}}"
    r"|\$\$(?:[^$]|\$(?!\$))+\$\$"
    rf"|(?<!\\)\\\[(?:(?!(?<!\\)\\\[){_WITHIN_PARAGRAPH})*?\\\]"
    rf"|(?<!\\)\\\((?:(?!\\\(){_WITHIN_PARAGRAPH})*?\\\)"
)
_TEX_MATH = re.compile(rf"{_DISPLAYED}|(?<!\\)\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n))+\$", re.DOTALL)
# As in pandoc: no space inside the dollars and no digit after them, so "$5 or $6" is money.
_MARKDOWN_MATH = re.compile(rf"{_DISPLAYED}|(?<!\\)\$(?=\S)(?:[^$\\\n]|\\.)+(?<=\S)\$(?!\d)")
_TEX_COMMENT = re.compile(r"((?<!\\)(?:\\\\)*)%.*")
_TEX_SKIPPED = re.compile(
    r"\\begin\{(comment|verbatim\*?|lstlisting|minted|tikzpicture|axis)\}(?:(?!\\begin\{\1\}).)*?\\end\{\1\}"
    r"|\\iffalse\b(?:(?!\\iffalse).)*?\\fi\b"
    r"|\\(?:sout|st|xout)\{\$[^$]*\$\}"
    r"|\\verb\*?([^a-zA-Z\s])[^\n]*?\2|\A.*?\\begin\{document\}|\\end\{document\}.*",
    re.DOTALL,
)
_MARKDOWN_SKIPPED = re.compile(
    r"<!--(?:(?!<!--).)*?-->|~~[^~\n]+~~|^```(?!math|latex|tex)\w[^\n]*\n.*?^```", re.DOTALL | re.MULTILINE
)
_CUT_IN_TWO = re.compile(
    r"(?:(?<=[-+=])|(?<=\\cdot)|(?<=\\times))\$ +\$|(?<=[\d})])\$ +\$(?=[+=]|\\(?:cdot|times)\b)"
)
# The end of a number that stands outside its dollars.
_SCALED = re.compile(
    r"(?<=\d)\$(?:\\,|[ ~])?(\\?%|(?i:per ?cent|prozent|thousand|[mb]illion\w*|milliarden|mio)\b)"
)
# A result that stands after its dollars, with or without its sign.
_RESULT = r"-?\d+(?:[.,/]\d+)?(?: ?\\?%)?"
_RESULT_OUTSIDE = re.compile(
    rf"(?:(?<==)|(?<=\\approx))(\$|\\\)) ?({_RESULT})(?![\w$]|[.,/]\d| ?[-+*/×·^$\\(])"
    rf"|(?<=[\d}})!])(\$|\\\)) ?([=≈] ?{_RESULT})(?![\w$]|[.,/]\d| ?[-+*/×·^$\\(])"
)
_CONNECTING = re.compile(r"[\s,.:]*(?:(?i:so|thus|hence|that is|also)[\s,.:]*)?")
_LINE_START = re.compile(r"^[ \t]*(?:(?:[-*+>▶•]|#+|\d{1,2}[.)]|[a-z]\))[ \t]+)+", re.MULTILINE)
_CONTINUED = re.compile(r"\n(?: {3,}\+| {6,}[-*])(?= )")  # indented too far to be an item of a list
_PROSE_COMMAND = re.compile(r"\\(?:begin|end)\{[^}]*\}|\\(?:item|noindent|par|\w*skip)\b|\\\\|(?<!\\)&")


class Passage(NamedTuple):
    """`is_continued` says that nothing but space, or a word such as "so", parts it from the math before."""

    text: str
    line: int
    is_continued: bool = False


def _blank(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def passages(source: str, is_tex: bool) -> Iterator[Passage]:
    source = re.sub(r"\r\n?", "\n", source).replace(SOURCE_LINE, " ").replace(BREAK, " ")
    if is_tex:
        # A line that held only a comment must not end a paragraph, or it would cut a display in two.
        source = _TEX_SKIPPED.sub(_blank, _TEX_COMMENT.sub(lambda match: match[1] + "\\!", source))
    else:
        source = _MARKDOWN_SKIPPED.sub(_blank, source)
    source = _SCALED.sub(r" \1$", _CUT_IN_TWO.sub(" ", source))
    source = _RESULT_OUTSIDE.sub(lambda m: f" {m[2] or m[4]}{m[1] or m[3]}", source)
    source = source if is_tex else source.replace("\\*", "×")
    math, prose = _TEX_MATH if is_tex else _MARKDOWN_MATH, []
    line, position = 1, 0
    for match in math.finditer(source):
        before, lines = source[position : match.start()], match[0].count("\n")
        line += before.count("\n")
        latex = re.sub(r"\s", lambda m: SOURCE_LINE if m[0] == "\n" else " ", match[0])
        is_continued = bool(_CONNECTING.fullmatch(before))
        yield from (passage._replace(is_continued=is_continued) for passage in _from_latex(latex, line))
        prose += [before, UNKNOWN, "\n" * lines, UNKNOWN if lines else ""]
        line, position = line + lines, match.end()
    yield from _from_prose("".join(prose) + source[position:], is_tex)


def _from_latex(source: str, line: int) -> Iterator[Passage]:
    try:
        yield Passage(normalised(detex(source)), line)
    except Unreadable:
        return


def _from_prose(source: str, is_tex: bool) -> Iterator[Passage]:
    line = 1
    for paragraph in re.split(r"(\n(?:[ \t]*\n)+)", source):
        if re.search(r"[=≈∝<>≤≥≠]|\\approx", paragraph):
            text = _PROSE_COMMAND.sub(";", paragraph) if is_tex else _without_markup(paragraph)
            for passage in (
                _from_latex(text, line) if "\\" in text or is_tex else [Passage(normalised(text), line)]
            ):
                yield passage
                yield from _asides(passage)
        line += paragraph.count("\n")


def _without_markup(paragraph: str) -> str:
    paragraph = _CONTINUED.sub(lambda match: f"{SOURCE_LINE} {match[0][-1].replace('-', '−')}", paragraph)
    lines = EMPHASIS.sub(r"\2", _LINE_START.sub(";", paragraph)).replace("`", ";").split("\n")
    return "\n".join(_with_cells_apart(line) if line.lstrip().startswith("|") else line for line in lines)


def _with_cells_apart(row: str) -> str:
    if not row.rstrip().endswith("|"):
        return row
    return "".join(";" if outside == "|" else own for own, outside in zip(row, masked(row), strict=True))


def _asides(passage: Passage) -> Iterator[Passage]:
    """What a sentence holds in brackets, as in "rare (1/32 = 0.031)"."""
    text = passage.text
    for start, end in bracketed(text):
        if re.search(r"(?:[^\W\d]{2} |^|[.;\n] ?)$", text[max(start - 3, 0) : start]):
            yield Passage(text[start + 1 : end - 1], passage.line + len(re.findall(r"[\n\v]", text[:start])))
