r"""Math in a spelling that GitHub, Jupyter and pandoc all read alike.

GitHub reads Markdown first and math second, so \{ loses its backslash and two underscores may become italics.
Its own way round that, $`…`$, is unknown to the others. So the math here holds nothing that Markdown acts on.
"""

from __future__ import annotations

import re

_RESPELLED = {
    r"\{": r"\lbrace ", r"\}": r"\rbrace ", r"\|": r"\Vert ", r"\_": r"\underline{\ }", r"\!": "",
    r"\,": r"\ ", r"\:": r"\ ", r"\;": r"\ ", "~": r"\ ", "|": r"\vert ", "*": r"\ast ", "<": r"\lt ",
    ">": r"\gt ", "`": r"\grave{}", "](": "] (", r"\dbinom": r"\binom", r"\tbinom": r"\binom",
    # No command without a sign stands for these in all three, so their full-width forms do.
    r"\%": r"\text{％}", r"\#": r"\text{＃}", r"\&": r"\text{＆}", r"\$": r"\text{＄}",
}  # fmt: skip
_TEXT = r"\\(?P<font>text(?:rm|it|bf|tt|sf)?)\{(?P<text>(?:[^{}\\]|\\.)*)\}"
_OPERATOR = r"\\operatorname(?P<limits>\*?)\{(?P<operator>[^{}]*)\}"  # GitHub forbids this command
_TOKEN = re.compile(rf"{_TEXT}|{_OPERATOR}|\\[A-Za-z]+|\\.|\]\(|(?<![^\W_])_|[~|*<>`]")
_SIGN_IN_TEXT = re.compile(r"(\\[^A-Za-z ]|[~|*<>`]|\]\()")


def inline_math(source: str) -> str:
    """$…$, with a percent sign at its end set as text."""
    source = source.strip()
    if source.endswith(r"\%") and len(source) > 2:
        return inline_math(source[:-2]) + "%"
    # A line break survives only at the end of a line, and pandoc allows no space before the dollar sign.
    spelled = re.sub(r"\\\\ *", r"\\\\\n", _respelled(source))
    return "$" + re.sub(r"\\$", r"\\ {}", spelled.strip()) + "$"


def display_math(source: str) -> str:
    # A line that starts with a sign could be taken for an item of a list.
    lines = (re.sub(r"^(?=[-+=\d])", "{}", line.strip()) for line in _respelled(source).split("\\\\"))
    return "$$\n" + " \\\\\n".join(lines) + "\n$$"


def _respelled(source: str) -> str:
    return _TOKEN.sub(_token, source)


def _token(found: re.Match[str]) -> str:
    if found["font"]:
        parts = _SIGN_IN_TEXT.split(re.sub(r"(?<!\\)_", r"\\_", found["text"]))
        return "".join(
            f"{{{_RESPELLED.get(part, part)}}}" if index % 2 else f"\\{found['font']}{{{part}}}"
            for index, part in enumerate(parts)
            if part
        )
    if found["operator"]:
        return f"\\mathop{{\\mathrm{{{_respelled(found['operator'])}}}}}" + (
            r"\limits " if found["limits"] else ""
        )
    return " _ " if found[0] == "_" else _RESPELLED.get(found[0], found[0])
