"""Pasted code and its output, respelled as the lines that a student would write by hand. Nothing is run."""

from __future__ import annotations

import re

_SIGNS_OF_CODE = re.compile(r"[`#\[]|<-|^>|\bimport\b|\b(?:print|library)\(", re.MULTILINE)
_RULES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^ *```.*$", ""),
        (r"`", ""),
        (r"^(?:>>>|In ?\[\d+\]:|>(?= +[^\W\d])|>(?= .*\n\[1\])) +", ""),
        (r"^(?:import [\w., ]+|from [\w.]+ import [\w*, ]+|library\(\w+\))(?:$|; *)", ""),
        (r"(?:^(?:#[#>] *)?|(?<=\)) +(?:#[#>]? *)?)(?:\[1\]|Out ?\[\d+\]:) +", "⇒ "),  # what was printed
        (
            r"(?:^#+|(?<=\S) +#) +(?!of )(?=[^\n#=]{0,200}[^\W\d]{3})[^\n=]{0,300}$",
            "",
        ),  # a comment in words
        (r"(?<=\S) +#>? +(?=[-\d.=≈~])", "; "),
        (r"^( *[^\W\d][\w.]*) *<- *|(?<=; )([^\W\d][\w.]*) *<- *", r"\1\2 = "),
        (r"^print\((.*)\)$", r"\1"),
    )
]


def without_code_marks(text: str) -> str:
    """The text without fences, prompts, imports and comments, and with printed output as a conclusion."""
    if _SIGNS_OF_CODE.search(text):
        for pattern, replacement in _RULES:
            text = pattern.sub(replacement, text)
    return text
