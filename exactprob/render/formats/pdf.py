"""PDF through the TeX on PATH."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from exactprob.core.errors import InputError
from exactprob.render.formats.tex_engine import LUALATEX

_SECONDS = 300
# The exam class learns its points in one run, and prints their table in the next.
_MOST_RUNS, _UNFINISHED = 3, re.compile(r"Rerun to get point totals|[Rr]un LaTeX again")
INSTALL_TEX = (
    "Install TeX Live, MacTeX or MiKTeX; on Debian and Ubuntu, the packages texlive-latex-recommended, "
    "texlive-pictures, texlive-fonts-recommended and lmodern, and texlive-latex-extra for exams."
)
_INSTALL_LUALATEX = (
    "This script needs lualatex with its font loader (on Debian and Ubuntu, the package texlive-luatex). "
    "Install that, or use --to html."
)


def engine(source: str) -> str:
    return "lualatex" if source.startswith(LUALATEX) else "pdflatex"


def has_tex(source: str = "") -> bool:
    return shutil.which(engine(source)) is not None


def typeset(source: str) -> tuple[bytes, str]:
    """The PDF and TeX's log. TeX may run no command, and open no file outside its folder and its own tree."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "out.tex").write_text(source, encoding="utf-8")
        for _ in range(_MOST_RUNS):
            log = _run(engine(source), folder)
            if not _UNFINISHED.search(log):
                break
        return (folder / "out.pdf").read_bytes(), log


def _run(program: str, folder: Path) -> str:
    command = [program, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "out.tex"]
    guarded = {**os.environ, "openin_any": "p", "openout_any": "p", "max_print_line": "1000"}
    try:
        done = subprocess.run(
            command, cwd=folder, env=guarded, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{program} ran for over {_SECONDS} s. Check the $…$ in your texts.") from None
    log = done.stdout.decode("utf-8", "replace")
    if done.returncode or not (folder / "out.pdf").exists():
        raise InputError(_explanation(log, program))
    return log


def _explanation(log: str, program: str) -> str:
    if program == "lualatex" and re.search(r"luaotfload\S*' not found|not loadable", log):
        return _INSTALL_LUALATEX
    if lost := re.search(r"Missing character: There is no (\S+) \(U", log):
        return f"no installed font that TeX tries has {lost[1]}. Install the Noto fonts, or use --to html."
    error = re.search(r"^! (.*)$", log, re.MULTILINE)
    place = re.search(r"^l\.\d+ (.*)$", log, re.MULTILINE)
    cause = error[1].rstrip(".") if error else "it wrote no page"
    remedy = INSTALL_TEX if "not found" in cause else "Check the $…$ in your texts, or look at --to latex."
    return f"{program} stopped{f' at “{place[1][-60:]}”' if place else ''}: {cause}. {remedy}"
