"""Which TeX engine and fonts a document's characters need."""

from __future__ import annotations

import re
import unicodedata

from exactprob.core.errors import InputError, quoted

LUALATEX = "% !TEX program = lualatex\n"
# Everything that pdflatex prints with the encodings T1 and TS1.
_PDFLATEX = (
    "\0-\x7f\xa0-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e\u0192\u01c4-\u01d4"
    "\u01e6-\u01eb\u0218-\u021b\u1e9e\u2010-\u2016\u2018-\u201a\u201c-\u201e\u2020-\u2022\u2026\u2030\u2039\u203a"
    "\u20a9\u20ab\u20ac\u20b1\u2103\u2116\u2122\u2126\u2190-\u2193\u27e8\u27e9\ufb00-\ufb04"
)
_OTHER = re.compile(f"[^{_PDFLATEX}]+")
# Scripts that run from right to left or reshape their letters would come out wrong without a warning.
_SHAPED = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]+")
_FONTS = {
    "otherscript": ("CMU Serif", "DejaVu Serif", "Noto Serif", "Times New Roman"),
    "othersigns": ("DejaVu Sans", "Segoe UI Symbol", "Apple Symbols"),
    "eastasian": ("Noto Serif CJK SC", "Noto Sans CJK SC", "Microsoft YaHei", "Songti SC", "FandolSong"),
}


def document(document_class: str, preamble: str, body: str) -> str:
    """A whole file: for pdflatex where that has every character, else for lualatex with system fonts."""
    if shaped := _SHAPED.search(body):
        script = unicodedata.name(shaped[0][0], "this").split()[0].title()
        raise InputError(
            f"{quoted(shaped[0])} is in {script} script, which the LaTeX output cannot set. "
            "Use --to html, and print the page from a browser."
        )
    if _OTHER.search(body):
        body = _OTHER.sub(lambda found: _in_font(found[0]), body)
        chosen = "".join(_font_choice(name) for name in _FONTS if f"\\{name} " in body)
        # A character that the font lacks stops TeX, so that it cannot go missing unseen.
        opening = (
            f"{LUALATEX}{document_class}\n\\usepackage[no-math]{{fontspec}}\n\\tracinglostchars=3\n{chosen}"
        )
    else:
        opening = f"{document_class}\n\\usepackage[T1]{{fontenc}}\n\\usepackage{{lmodern}}\n"
    return f"{opening}{preamble}\\begin{{document}}\n{body}\\end{{document}}\n"


def fragment_note(body: str) -> str:
    found = _OTHER.search(body)
    return f"% Needs lualatex or xelatex, and a font that has {found[0][:20]}\n" if found else ""


def _in_font(text: str) -> str:
    if any(unicodedata.east_asian_width(character) in "WF" and character.isalpha() for character in text):
        return "{\\eastasian " + "\\allowbreak ".join(text) + "}"
    return f"{{\\{'otherscript' if any(map(str.isalpha, text)) else 'othersigns'} {text}}}"


def _font_choice(name: str) -> str:
    choice = f"\\newcommand\\{name}{{}}"
    for font in reversed(_FONTS[name]):
        choice = f"\\IfFontExistsTF{{{font}}}{{\\newfontfamily\\{name}{{{font}}}[Scale=MatchLowercase]}}{{%\n{choice}}}"
    return choice + "\n"
