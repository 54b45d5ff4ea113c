"""A sheet as a Beamer lecture.

`units` cuts a problem into what stays together, `planning` shares these out among frames, and `frame` writes one.
"""

from __future__ import annotations

from dataclasses import replace

from exactprob.core.phrase import say
from exactprob.render.formats import latex
from exactprob.render.formats.slides.frame import frame_source
from exactprob.render.formats.slides.planning import Planner
from exactprob.render.formats.tex_engine import document
from exactprob.render.layout.sheet import Header, Sheet

# Frames are set in \small, so these are the text widths of 16:9 and 4:3 in points of 11 pt type.
_DECK_WIDTH, _FRAGMENT_WIDTH = 458, 334
_SETTINGS = r"""\usefonttheme[onlymath]{serif}
\setbeamertemplate{navigation symbols}{}
\setbeamertemplate{footline}{\hfill\color{black!60}\insertframenumber\hspace{6mm}\vspace{4pt}}
\setbeamersize{text margin left=6mm,text margin right=6mm}
"""


def _title_frame(sheet: Sheet, header: Header) -> str:
    writer = latex.LatexWriter(sheet.notation)
    title = f"{{\\Large\\structure{{{writer.words(header.title).source}}}\\par}}" if header.title else ""
    course = writer.words(header.course).source if header.course else ""
    details = (sheet.line or "",) if sheet.has_working else header.details
    line = r" \textperiodcentered{} ".join(writer.words(detail).source for detail in details)
    body = "\\par\\bigskip\n".join(filter(None, (title, course, line)))
    return f"\\begin{{frame}}\\centering\n{body}\n\\end{{frame}}\n"


def _frames(sheet: Sheet, width: float) -> str:
    header = sheet.header()
    frames = [_title_frame(sheet, header)] if header else []
    for section in sheet.sections():
        if not section.title and sheet.part != "derivation":
            section = replace(section, title=say(f"documents.{sheet.part}"))
        if sheet.has_working:  # nobody is marked in a lecture
            section = replace(section, items=tuple(replace(item, points=None) for item in section.items))
        frames += map(frame_source, Planner(section, width).frames())
    return "\n".join(frames)


def fragment(sheet: Sheet) -> str:
    """Frames to \\input into a deck of either shape."""
    body = _frames(sheet, _FRAGMENT_WIDTH)
    return latex.needs(body) + body


def deck(sheet: Sheet) -> str:
    body = _frames(sheet, _DECK_WIDTH)
    preamble = f"\\usepackage{{{latex.packages(body)}}}\n{_SETTINGS}{latex.macros(body)}"
    return document(r"\documentclass[aspectratio=169]{beamer}", preamble, body)
