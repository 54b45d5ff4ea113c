"""Sheets as one LaTeX article."""

from __future__ import annotations

from functools import partial
from weakref import WeakKeyDictionary

from exactprob.render.latex import LatexWriter, macros, packages
from exactprob.render.scripts import document
from exactprob.render.sheet import Sheet
from exactprob.render.writer import written

PAGE_WIDTH = 468  # A4 with margins of 22 mm, less a little for the estimates
_SETTINGS = r"""\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\allowdisplaybreaks[1]
\AtBeginDocument{\setlength{\abovedisplayskip}{7pt plus 2pt}\setlength{\belowdisplayskip}{7pt plus 2pt}}
\clubpenalty=9000 \widowpenalty=9000 \postdisplaypenalty=300
\raggedbottom \addtolength{\topskip}{0pt plus 70pt}
"""
_NEW_SHEET = "\n\\clearpage\\setcounter{page}{1}\n"
# A student's sheet is printed alone, and again with those of the whole class.
_written: WeakKeyDictionary[Sheet, str] = WeakKeyDictionary()


def article(*sheets: Sheet) -> str:
    """Each sheet starts a page and counts its pages from 1. Keys run on, so that a class's key is short."""
    parts: list[str] = []
    for sheet in sheets:
        if sheet not in _written:
            _written[sheet] = written(sheet, partial(LatexWriter, width=PAGE_WIDTH))
        parts += "\n\\bigskip\\pagebreak[3]\n" if sheet.part == "key" else _NEW_SHEET, _written[sheet]
    body = "".join(parts[1:])
    preamble = f"\\usepackage[a4paper,margin=22mm]{{geometry}}\n\\usepackage{{{packages(body)}}}\n"
    preamble += macros(body) + _SETTINGS
    return document(r"\documentclass[11pt]{article}", preamble, f"\\raggedright\n{body}")
