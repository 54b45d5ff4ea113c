"""An answer as plain lines, however it was typed: in LaTeX, in Markdown, as code, or with stacked fractions."""

from __future__ import annotations

import re

from exactprob.marking.reading.code import without_code_marks
from exactprob.marking.reading.detex import BREAK, SOURCE_LINE, detex, is_latex
from exactprob.marking.reading.prose import without_precision
from exactprob.marking.reading.splitting import normalised

EMPHASIS = re.compile(r"(?<![\w)*!%\]])(\*\*?|__?)(?=[^\s*_])([^*\n]{1,200}?)(?<=\S)\1(?![\w(]| [\d(])")
_BOLD_LABEL = re.compile(r"\*\*([^\W\d][^*\n]{0,60}[:=])\*\*")
_QUOTED = re.compile(r"""(\*\*?|__|")([^*"]+)\1\.?|[“„]([^“”„]+)[”“]|'([\d.,/-]+)'?""")
_NUMBERING = re.compile(r"^[ \t]*(?:\(?[a-z]\)|[1-9][.)]|•) +(?=[\w(.\\$])", re.MULTILINE)
_BULLET = re.compile(r"^[ \t]*[-*] +(?=.*(?:[=≈∝]|: ))", re.MULTILINE)
_FRACTION_BAR = re.compile(r"[-_─—]{3,}")
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[\d)]) \. (?=[\d(]|[Pp]\()|(?<=\))\.(?=[Pp]?\()", " · "),
        (r"[<⟨]([^<>=⟨⟩,;\n]{1,60}[,;][^<>=⟨⟩\n]{1,200})[>⟩]", r"(\1)"),
        (r"(?<=[\d)%]) equals (?=[\d.(])", " = "),
        (r"(\b[PpE]\([^()\n]{1,80}\)) (?:is|ist) (?=(?:about |approximately |only |etwa )?[\d.])", r"\1 = "),
    )
]


def from_latex(text: str) -> str:
    if not is_latex(text):
        return text
    text = re.sub(r"^(?:%|\\providecommand).*\n", "", text, flags=re.MULTILINE)
    text = re.sub(r"(?<!\\)\\[()]", " ", re.sub(r"\\\) *\\\(", BREAK, text))
    return detex(text.replace("\n", SOURCE_LINE) if "\\\\" in text or "\\begin" in text else text)


def without_markup(text: str) -> str:
    text = without_code_marks(normalised(text)).strip()
    if quoted := _QUOTED.fullmatch(text):
        return quoted[2] or quoted[3] or quoted[4]
    text = _BOLD_LABEL.sub(r"\1", text)
    return EMPHASIS.sub(r"\2", text) if "*" in text or "_" in text else text


def as_lines(text: str) -> str:
    """The text without what numbers its lines, and with one spelling for the signs of a calculation."""
    if "\n" in text:
        text = _BULLET.sub("", _unstacked(text) if _FRACTION_BAR.search(text) else text)
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return _NUMBERING.sub("", without_precision(text)).strip()


def _unstacked(text: str) -> str:
    """Put each fraction that is drawn on three lines on one."""
    lines = text.split("\n")
    place = 1
    while place < len(lines) - 1:
        above, middle, below = lines[place - 1 : place + 2]
        bars = _FRACTION_BAR.split(middle)
        head, sign, top = above.rpartition("= ") if not bars[0].strip() else ("", "", above)
        tops, bottoms = (
            re.split(r" {3,}", line.strip()) if len(bars) > 2 else [line.strip()] for line in (top, below)
        )
        if len(tops) == len(bottoms) == len(bars) - 1 and all(
            part and "=" not in part for part in (*tops, *bottoms)
        ):
            fractions = (f"(({t})/({b})){rest}" for t, b, rest in zip(tops, bottoms, bars[1:], strict=True))
            lines[place - 1 : place + 2] = [" ".join((head + sign + bars[0] + "".join(fractions)).split())]
        place += 1
    return "\n".join(lines)
