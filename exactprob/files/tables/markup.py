"""Tables pasted from Markdown or LaTeX, as the text that they would show."""

from __future__ import annotations

import re
import unicodedata
from itertools import islice

from exactprob.files.tables.header import MOST_TITLE_ROWS, Row

_RULE = re.compile(r"(?=.*[|+])(?=.*[-=])[-=|+: \t]+")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*\*|__|\*|`)(?=\S)(.+)(?<=\S)\1")
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_BEGIN = re.compile(rf"\\begin\{{(?:tabular[x*]?|array|longtable)\}}(?:\[\w\])?(?:[ \t]*{_GROUP}){{1,2}}")
_LINES = re.compile(
    rf"\\(?:hline|(?:top|mid|bottom)rule|addlinespace|endhead|centering)\b(?:\[\w*\])?"
    rf"|\\(?:cline|cmidrule(?:\(\w*\))?|rowcolor|cellcolor|caption|label){_GROUP}"
)
_ROW_END = re.compile(r"\\\\(?:\[[-\w.]*\])?|\\tabularnewline\b|\\[ \t]*(?=\n|$)")
_STYLE = re.compile(
    r"\\(?:text(?:bf|it|tt|sf|sc|rm)?|math(?:bf|it|rm|sf|tt)|emph|bf(?:series)?|it(?:shape)?|left|right)\b\s*"
    rf"|\\multicolumn\{{1\}}{_GROUP}"
)
_ACCENTS = {'"': "\u0308", "'": "\u0301", "`": "\u0300", "^": "\u0302", "~": "\u0303"}
_SIGNS = {
    **{
        "Sigma": "Σ",
        "sum": "Σ",
        "ss": "ß",
        "neg": "¬",
        "lnot": "¬",
        "le": "≤",
        "leq": "≤",
        "ge": "≥",
        "geq": "≥",
    },
    **{
        "clubsuit": "♣",
        "spadesuit": "♠",
        "diamondsuit": "♦",
        "heartsuit": "♥",
        "checkmark": "✓",
        "times": "×",
    },
    **dict.fromkeys(("backslash", "textbackslash", "setminus"), "\\"),
}


def markup_rows(lines: list[str]) -> list[Row] | None:
    """The rows of a Markdown or LaTeX table, or None for text that is neither."""
    head = list(islice(((n, line.strip()) for n, line in enumerate(lines) if line.strip()), MOST_TITLE_ROWS))
    if any(_BEGIN.match(line) for _, line in head) or any(
        "&" in s and _ROW_END.search(s) for _, s in head[:2]
    ):
        return _latex_rows("\n".join(lines))
    # A rule has the header right above it. Further down, a line of dashes is a row.
    barred = [(n, line) for n, line in head if "|" in line and not _RULE.fullmatch(line)]
    if barred and barred[0][0] + 1 < len(lines) and _RULE.fullmatch(lines[barred[0][0] + 1].strip()):
        return _markdown_rows(lines, barred[0][0])
    return None


def _markdown_rows(lines: list[str], start: int) -> list[Row]:
    header = lines[start].strip()
    end = max(index for index, line in enumerate(lines) if "|" in line)
    rows = []
    for index, line in enumerate(map(str.strip, lines[start : end + 1]), start):
        if _RULE.fullmatch(line) and (index == start + 1 or "---" in line):
            continue
        cells = _BAR.split(line.removeprefix("|") if header.startswith("|") else line)
        if header.endswith("|") and not cells[-1]:
            cells.pop()
        if any(shown := [_markdown_cell(cell.strip()) for cell in cells]):
            rows.append((index + 1, shown))
    return rows


def _markdown_cell(cell: str) -> str:
    if emphasised := _EMPHASIS.fullmatch(cell):
        cell = emphasised[2] if emphasised[2].strip("*_") else cell
    return re.sub(r"\\([|*_])", r"\1", cell)


def _latex_rows(text: str) -> list[Row]:
    # Without \\begin, as TOML leaves it, a row may end in one backslash. An unescaped % after a digit is meant.
    text = re.sub(r"(?<![\\0-9])%.*", "", text)
    begin = _BEGIN.search(text)
    line = text.count("\n", 0, begin.end() if begin else 0) + 1
    rows = []
    for piece in _ROW_END.split(_LINES.sub("", text[begin.end() if begin else 0 :].partition("\\end{")[0])):
        if any(cells := [_latex_cell(cell) for cell in re.split(r"(?<!\\)&", piece)]):
            rows.append((line + piece.count("\n", 0, len(piece) - len(piece.lstrip())), cells))
        line += piece.count("\n")
    return rows


def _latex_cell(cell: str) -> str:
    cell = _STYLE.sub("", cell)
    cell = re.sub(
        r"\\(?:[dtn]|nice)?frac\s*(?:\{([^{}]*)\}|(\d))\s*(?:\{([^{}]*)\}|(\d))", r"\1\2/\3\4", cell
    )
    cell = re.sub(r"\\(?:diagbox|backslashbox)\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2", cell)
    cell = re.sub(r"""\\(["'`^~])\{?([A-Za-z])\}?""", lambda m: m[2] + _ACCENTS[m[1]], cell)
    cell = re.sub(r"\\[,; ]|(?<!\\)~", " ", cell)
    cell = re.sub(r"\\([%&_#${}])|\\([A-Za-z]+)|[${}]", _latex_character, cell)
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _latex_character(found: re.Match[str]) -> str:
    escaped, command = found.groups()
    return _SIGNS.get(command, found[0]) if command else escaped or ""
