"""PDF through the TeX on PATH."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from exactprob.core.errors import InputError

_SECONDS = 300
INSTALL_TEX = (
    "Install TeX Live, MacTeX or MiKTeX; on Debian and Ubuntu, the packages texlive-latex-recommended, "
    "texlive-pictures, texlive-fonts-recommended and lmodern."
)


def has_tex() -> bool:
    return shutil.which("pdflatex") is not None


def typeset(source: str) -> tuple[bytes, str]:
    """The PDF and TeX's log. TeX may run no command, and open no file outside its folder and its own tree."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "out.tex").write_text(source, encoding="utf-8")
        command = ["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "out.tex"]
        guarded = {**os.environ, "openin_any": "p", "openout_any": "p", "max_print_line": "1000"}
        try:
            done = subprocess.run(
                command,
                cwd=folder,
                env=guarded,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise InputError(f"pdflatex ran for over {_SECONDS} s. Check the $…$ in your texts.") from None
        log = done.stdout.decode("utf-8", "replace")
        if done.returncode or not (folder / "out.pdf").exists():
            raise InputError(_explanation(log))
        return (folder / "out.pdf").read_bytes(), log


def _explanation(log: str) -> str:
    error = re.search(r"^! (.*)$", log, re.MULTILINE)
    place = re.search(r"^l\.\d+ (.*)$", log, re.MULTILINE)
    cause = error[1].rstrip(".") if error else "it wrote no page"
    remedy = INSTALL_TEX if "not found" in cause else "Check the $…$ in your texts, or look at --to latex."
    return f"pdflatex stopped{f' at “{place[1][-60:]}”' if place else ''}: {cause}. {remedy}"
