"""Blocks as LaTeX, for articles, slides and fragments to \\input."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from exactprob.core.derivation.blocks import Figure
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import Phrase, Words
from exactprob.core.settings import Notation
from exactprob.render.formats.tex_engine import fragment_note
from exactprob.render.layout.rows import Row
from exactprob.render.layout.sheet import Header, Item, Section
from exactprob.render.layout.tables import Table, bands
from exactprob.render.layout.writer import Writer
from exactprob.render.math.author_math import AuthorMath
from exactprob.render.math.breaking import pieces
from exactprob.render.math.latex_style import LatexStyle, escaped, text_width
from exactprob.render.math.style import Box

FRAGMENT_WIDTH = 355  # the text of a default article
_PACKAGES = "amsmath,amssymb,booktabs,graphicx,xcolor"
_MACROS = {
    "why": r"[1]{\text{\everymath{}\small\color{black!60}#1}}",
    # Widths are estimated here and known only to TeX, which shrinks what is still too wide.
    "fitwidth": r"[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}",
    "worth": r"[1]{\unskip\nobreak\hfill\penalty50\quad\null\nobreak\hfill\mbox{\normalfont\small(#1)}}",
    "problemtitle": (
        r"[1]{\par\addpenalty{-300}\addvspace{15pt}\noindent{\large\bfseries#1\par}\nopagebreak\smallskip}"
    ),
    "answerspace": r"[1]{\par\nopagebreak\vspace*{#1}\filbreak}",
    "subproblem": r"[1]{\par\addpenalty{-150}\addvspace{9pt}\noindent\textbf{#1}\enspace}",
    "denseframe": (
        r"[1]{\footnotesize\let\small\scriptsize\abovedisplayskip=4pt\belowdisplayskip=4pt\jot=3.5pt#1\par}"
    ),
    "framecolumn": (
        r"[2]{\makebox[#1\linewidth][l]{\begin{minipage}{#1\linewidth}\raggedright\setlength{\parskip}{4pt}"
        r"#2\end{minipage}}}"
    ),
    # Shades a cell of a table, dark on the slides #1 and light on the slides #2, without needing colortbl.
    # #3 is the column's alignment, l or r, and #4 the text. The rules overlap, so that no seam shows.
    "shadecell": (
        r"[4]{\def\shade{}\only<#2>{\def\shade{black!8}}\only<#1>{\def\shade{structure!25}}"
        r"\ifx\shade\empty#4\else\sbox0{#4}\kern-\tabcolsep{\color{\shade}"
        r"\if#3r\leaders\vrule\hfill\fi\kern-.4pt\vrule width\dimexpr\wd0+2\tabcolsep+.4pt\relax}"
        r"\llap{\box0\kern\tabcolsep}"
        r"\if#3l{\color{\shade}\kern-.4pt\vrule width.8pt\kern-.4pt\leaders\vrule\hfill\kern0pt}\fi"
        r"\kern-\tabcolsep\fi}"
    ),
    "fitframe": (
        r"[2]{\sbox0{\begin{minipage}[b]{\linewidth}\small\raggedright\setlength{\parskip}{4pt}"
        r"\setlength{\abovedisplayskip}{6pt}\setlength{\belowdisplayskip}{6pt}\setlength{\jot}{4.5pt}"
        r"#2\par\vspace{0pt}\end{minipage}}"
        r"\ifdim\ht0>\dimexpr\textheight-#1\relax\resizebox{!}{\dimexpr\textheight-#1\relax}{\usebox0}"
        r"\else\usebox0\fi}"
    ),
}
_MOST_ROWS = 32  # of a table on a page
_LONG_TABLE = 16  # rows; a longer table is set in two halves where they fit side by side
_SHORT_CHAIN = 7  # rows; a chain up to this length stays on one page
_LONG_WORD = re.compile(r"(\S{24})(?=\S{8})")
_LAST_SIGN = re.compile(r"(?<=\w) (?=\$[^$]{1,12}\$[.?]$)")  # must not start a line
_NOT_IN_DEFAULT_ENCODING = re.compile(r"\\textquotedbl|[„‚«»‹›ðþÐÞđĐąęĄĘįĮųŲŋŊ]")
_NUMBER_FIRST = "\\csname if@inlabel\\endcsname\\leavevmode\\fi\n"
TABLE_GAP = 22


class LatexWriter(Writer):
    stack_over = 1.0
    # A section command would drop the number of a list's item below it, and print nothing on a frame.
    title_command = r"\problemtitle"

    def __init__(self, notation: Notation, width: float = FRAGMENT_WIDTH) -> None:
        super().__init__(LatexStyle(), notation, width)

    def run(self, run: str | Expr | AuthorMath) -> Box:
        if isinstance(run, str):
            return _literal(run)
        if isinstance(run, AuthorMath):
            source = re.sub(r"[^\0-!#-\x7f]+", lambda found: f"\\text{{{escaped(found[0])}}}", run.latex)
            return Box(f"${source}$", text_width(run.as_text()) * 1.2, int("frac" in source))
        whole = self.math.show(run)
        if whole.width <= self.width / 2:
            return Box(f"${whole.source}$", whole.width, whole.tall)
        parts = [self._fitted(piece) for piece in pieces(self.math, run, self.width / 2)]
        return whole._replace(source="$" + r"\allowbreak ".join(parts) + "$")

    def words(self, words: Words) -> Box:
        box = super().words(words)
        return (
            Box(_LAST_SIGN.sub("~", box.source), box.width, box.tall) if box.width > self.width / 2 else box
        )

    def formula(self, source: str) -> str:
        return f"${source}$" if source else ""

    def emphasised(self, source: str, is_italic: bool, is_bold: bool) -> str:
        source = f"\\emph{{{source}}}" if is_italic else source
        return f"\\textbf{{{source}}}" if is_bold else source

    def _fitted(self, piece: Box) -> str:
        fits = piece.width <= 0.9 * self.width
        return piece.source if fits else f"\\resizebox{{0.9\\linewidth}}{{!}}{{${piece.source}$}}"

    def reason(self, reason: Phrase) -> Box:
        box = self.words(reason)
        return box._replace(width=0.92 * box.width)

    def legend(self, entries: Sequence[Words]) -> str:
        boxes = map(self.words, entries)
        shown = (f"\\mbox{{{box.source}}}" if box.width < self.width else box.source for box in boxes)
        return "\\qquad\n".join(shown)

    def header(self, header: Header) -> str:
        lines = [self.words(header.course).source] if header.course else []
        if header.title:
            lines.append(f"{{\\Large\\bfseries {self.words(header.title).source}}}")
        *details, total = (self.words(detail).source for detail in header.details)
        if details:
            lines.append(r" \textperiodcentered{} ".join(details))
        lines[-1] += f"\\unskip\\nobreak\\hfill\\penalty50\\quad\\null\\nobreak\\hfill\\mbox{{{total}}}"
        return "\\par\\nopagebreak\n".join((*lines, r"\smallskip\hrule\nopagebreak"))

    def section(self, section: Section) -> str:
        """One problem.

        A page ends early rather than with little more than a title, or with half of a problem's questions.
        """
        spare = 90 if any(item.blocks for item in section.items) else 260
        return (page_may_end(spare) if section.points else "") + super().section(section)

    def title(self, number: int | None, words: Words, points: Words | None) -> str:
        front = f"{number}\\quad " if number else ""
        return f"{self.title_command}{{{front}{self.words(words).source}{self.worth(points)}}}"

    def item(self, item: Item) -> str:
        has_space = item.space and not item.blocks
        return super().item(item) + (f"\n\\answerspace{{{item.space}mm}}" if has_space else "")

    def heading(self, item: Item) -> str:
        shown = self.words(item.words).source
        if isinstance(item.words, Expr):  # an answer in the key
            flat = self.math.show(item.words, inline=True)
            shown = f"$\\displaystyle {flat.source}$" if flat.width < 0.7 * self.width else shown
        line = f"\\subproblem{{{escaped(item.id)})}}{shown}{self.worth(item.points)}"
        return f"{line}\\nopagebreak" if item.blocks else line

    def worth(self, points: Words | None) -> str:
        return f"\\worth{{{self.words(points).source}}}" if points else ""

    def stacked(self, parts: Sequence[str]) -> str:
        # A display belongs to the paragraph before it, so that no page ends between them.
        return super().stacked(parts).replace("\n\n\\noindent\\begin{align*}", "\n\\noindent\\begin{align*}")

    def aligned(self, rows: Sequence[Row], overlays: Sequence[Callable[[str], str]] = ()) -> str:
        """Rows as an align* environment. Each of the `overlays` wraps the cells of its row."""
        is_too_wide = self.layout.used(rows) > self.width
        in_column = is_too_wide or self.layout.has_reason_column(rows)
        shown = []
        for row, end, reveal in zip(rows, _row_ends(rows), overlays or [str] * len(rows), strict=True):
            body = row.body.source.strip()
            # A line starts after an empty term, so a leading minus would be spaced as a subtraction.
            body = rf"\qquad{{}}{body}" if row.continues else re.sub("^-", "{-}", body)
            line = f"{reveal(row.left.source) or ' '} &{reveal(body)}"
            if row.reason.source and in_column:
                why = reveal(f"\\why{{{row.reason.source}}}")
                line += f" && {why}"
            elif row.reason.source:
                # As a tag, a reason stays beside a short line and drops below a long one.
                line += f" \\tag*{{{reveal(self._long_reason(row.reason))}}}"
            shown.append(line + end)
        body = "\n".join(shown)
        if is_too_wide:
            return centred(f"\\fitwidth{{$\\begin{{aligned}}\n{body}\n\\end{{aligned}}$}}")
        return f"\\noindent\\begin{{align*}}\n{body}\n\\end{{align*}}"

    def _long_reason(self, reason: Box) -> str:
        if reason.width > 0.9 * self.width:
            return f"\\why{{\\parbox[t]{{0.9\\linewidth}}{{\\raggedleft {reason.source}}}}}"
        return f"\\why{{{reason.source}}}"

    def tables(self, tables: Sequence[Table]) -> str:
        parts = [part for table in tables for part in table.parts(self.width, self._most_rows(table))]
        return "\\par\\nopagebreak" + "\n".join(map(self.band, bands(parts, self.width, TABLE_GAP)))

    def _most_rows(self, table: Table) -> int:
        count = len(table.body)
        halves = count > _LONG_TABLE and 2 * table.width + TABLE_GAP <= self.width
        is_tall = any(cell.tall for row in table.body for cell in row)
        return min(-(-count // 2) if halves else _MOST_ROWS, _MOST_ROWS * 3 // 4 if is_tall else _MOST_ROWS)

    def band(self, tables: Sequence[Table]) -> str:
        shown = "\\hspace{2em}%\n".join(map(_tabular, tables))
        is_tight = sum(table.width for table in tables) > 0.8 * self.width
        shown = f"\\fitwidth{{{shown}}}" if is_tight else shown
        # What hangs below the line is not counted when a framed box is cut at the end of a page.
        return centred(f"\\raisebox{{\\depth}}{{{shown}}}")

    def figure(self, figure: Figure) -> str:
        return self.picture(figure)[0]

    def picture(self, figure: Figure) -> tuple[str, float, float]:
        """A picture's TikZ source, and its width and height in points."""
        from exactprob.render.pictures.tikz import tikz

        source, width, height = tikz(figure.picture, self.math)
        # Without TikZ, a fragment leaves its pictures out: no step depends on one.
        shown = centred(f"\\fitwidth{{{source}}}")
        return (f"\\ifdefined\\tikzpicture\\par\\smallskip{shown}\\fi" if source else ""), width, height


@lru_cache(maxsize=4096)
def _literal(text: str) -> Box:
    parts = _LONG_WORD.sub("\\1\0", text.replace("\0", " ")).split("\0")
    return Box(r"\allowbreak{}".join(map(escaped, parts)), text_width(text))


def page_may_end(spare: int) -> str:
    """A good place to turn the page, if no more than about `spare` points of it are left."""
    return f"\\par\\vskip 0pt plus {spare}pt\\penalty-300\\vskip 0pt plus -{spare}pt\n"


def centred(source: str) -> str:
    return f"\\par\\smallskip{{\\centering\n{source}\\par}}\\medskip"


def _row_ends(rows: Sequence[Row]) -> list[str]:
    starts = [index for index, row in enumerate(rows) if row.starts_chain or not index]
    ends = []
    for start, stop in zip(starts, [*starts[1:], len(rows)], strict=True):
        is_short = stop - start <= _SHORT_CHAIN
        ends += [r" \\*" if is_short or row.continues else r" \\" for row in rows[start + 1 : stop]]
        gap = r" \\[6pt]" if stop - start > 1 else r" \\[2pt]"
        ends.append(gap if stop < len(rows) else "")
    # A long run of broken lines must be able to turn the page.
    return [end.rstrip("*") if index % 16 == 15 and len(rows) > 24 else end for index, end in enumerate(ends)]


def _tabular(table: Table) -> str:
    shown = [" & ".join(cell.source for cell in row) + r" \\" for row in table.rows]
    shown[0] += r" \midrule"
    if table.footer:
        shown[-2] += r" \midrule"
    columns = ("l" * table.labels).ljust(len(table.header), "r")
    body = "\n".join(shown)
    source = f"\\begin{{tabular}}[t]{{{columns}}}\\toprule\n{body} \\bottomrule\n\\end{{tabular}}"
    if any(cell.tall for row in table.rows for cell in row):
        return f"{{\\renewcommand{{\\arraystretch}}{{1.3}}{source}}}"
    return source


def packages(body: str) -> str:
    return f"{_PACKAGES},tikz" if "\\tikzpicture" in body else _PACKAGES


def macros(body: str) -> str:
    """The definitions that the body uses. An author's own, made before them, stay in force."""
    used = (
        f"\\providecommand{{\\{name}}}{text}\n" for name, text in _MACROS.items() if f"\\{name}{{" in body
    )
    return "".join(used)


def needs(body: str) -> str:
    """The start of a fragment: which packages it needs, and its own definitions."""
    pictures = ", and tikz for the pictures" if "\\tikzpicture" in body else ""
    encoding = "% Needs \\usepackage[T1]{fontenc}\n" if _NOT_IN_DEFAULT_ENCODING.search(body) else ""
    return f"% Needs \\usepackage{{{_PACKAGES}}}{pictures}\n{encoding}{fragment_note(body)}{macros(body)}"


def fragment(body: str) -> str:
    # The number of a list's item waits for the first paragraph, and must not be centred with a table.
    start = _NUMBER_FIRST if body.startswith(("\\par", "\\ifdefined")) else ""
    opening = f"\\begingroup\\raggedright\\allowdisplaybreaks[1]\n{start}"
    return f"{needs(body)}{opening}{body.rstrip()}\n\\par\\endgroup\n"
