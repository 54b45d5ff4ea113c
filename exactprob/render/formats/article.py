"""Sheets as one LaTeX article."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from exactprob.render.formats.latex import LatexWriter, macros, packages
from exactprob.render.formats.tex_engine import document
from exactprob.render.layout.sheet import Part, Sheet
from exactprob.render.layout.writer import written

PAGE_WIDTH = 468  # A4 with margins of 22 mm, less a little for the estimates
_SETTINGS = r"""\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\allowdisplaybreaks[1]
\AtBeginDocument{\setlength{\abovedisplayskip}{7pt plus 2pt}\setlength{\belowdisplayskip}{7pt plus 2pt}}
\clubpenalty=9000 \widowpenalty=9000 \postdisplaypenalty=300
\raggedbottom \addtolength{\topskip}{0pt plus 70pt}
"""
_NEW_SHEET = "\n\\clearpage\\setcounter{page}{1}\n"
_NEXT_KEY = "\n\\bigskip\\pagebreak[3]\n"


class _ArticleWriter(LatexWriter):
    title_command = r"\subsection*"


def article(*sheets: Sheet) -> str:
    return bound([pages(sheet) for sheet in sheets], sheets[0].part)


def pages(sheet: Sheet) -> str:
    return written(sheet, partial(_ArticleWriter, width=PAGE_WIDTH))


def bound(sheets: Sequence[str], part: Part) -> str:
    """Several sheets as one document.

    Each sheet starts a page and counts its pages from 1. Keys run on, so that a class's key is short.
    """
    body = (_NEXT_KEY if part == "key" else _NEW_SHEET).join(sheets)
    preamble = f"\\usepackage[a4paper,margin=22mm]{{geometry}}\n\\usepackage{{{packages(body)}}}\n"
    preamble += macros(body) + _SETTINGS
    return document(r"\documentclass[11pt]{article}", preamble, f"\\raggedright\n{body}")
