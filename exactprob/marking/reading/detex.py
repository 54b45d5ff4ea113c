"""LaTeX math as the plain text that a student would type for it."""

from __future__ import annotations

import re

from exactprob.marking import limits
from exactprob.marking.limits import Unusable
from exactprob.render.math.style import GREEK

BREAK = "¶"  # the end of a row; a tab ends a cell
SOURCE_LINE = "\v"  # a line end that means nothing to LaTeX, kept so that lines can be counted
UNKNOWN = "¿"  # makes whatever it touches unreadable

_SIGNS = {
    **GREEK,
    **dict.fromkeys(("ldots", "cdots", "dots", "dotsb", "dotsc", "dotsm"), "…"),
    **dict.fromkeys(("quad", "qquad"), "\t"),
    **dict.fromkeys(("\\", "newline", "cr", "par", "item", "[", "]", "(", ")"), BREAK),
    **dict.fromkeys((",", ";", ":", " ", ">", "enspace", "thinspace", "\n", SOURCE_LINE), " "),
    **dict.fromkeys(("Rightarrow", "rightarrow", "to", "implies", "Longrightarrow", "therefore"), "⇒"),
    **dict.fromkeys(("Leftrightarrow", "iff"), "⇒"),
    **dict.fromkeys(("mid", "vert", "lvert", "rvert"), "|"),
    **dict.fromkeys(("|", "Vert", "lVert", "rVert"), "‖"),
    **dict.fromkeys(("approx", "simeq", "cong", "doteq", "approxeq"), "≈"),
    **dict.fromkeys(("emptyset", "varnothing"), "∅"),
    **{name: f" {name} " for name in ("ln", "exp")},
    "infty": "∞", "lfloor": "⌊", "rfloor": "⌋", "bmod": " mod ",
    **{sign: sign for sign in "%{}_#&$"},
    "*": "×", "log": " log", "min": " min", "max": " max", "Pr": "P", "times": "×", "cdot": "·", "ast": "*", "div": "÷",
    "propto": "∝", "neq": "≠", "ne": "≠", "leq": "≤", "le": "≤", "geq": "≥", "ge": "≥", "lt": "<", "gt": ">",
    "in": "∈", "notin": "∉", "cup": "∪", "cap": "∩", "wedge": "∧", "land": "∧", "vee": "∨", "lor": "∨",
    "neg": "¬", "lnot": "¬", "sim": "~", "sum": "Σ", "prod": "Π", "complement": "c", "prime": "'", "top": "T",
    "heartsuit": "♥", "diamondsuit": "♦", "clubsuit": "♣", "spadesuit": "♠", "lbrace": "{", "rbrace": "}",
    "textbackslash": "\\", "textasciicircum": "^", "textasciitilde": "~", "textquotedbl": '"',
}  # fmt: skip
_SILENT = re.compile(
    r"!|left|right|middle|[bB]igg?[lrm]?|(?:display|text|script)style|(?:no)?limits|nonumber|notag|allowbreak"
    r"|displaybreak|noindent|(?:no)?pagebreak|pause|small|footnotesize|(?:top|mid|bottom)rule|hline|rm|bf|it"
)
_WRAPPERS = re.compile(
    r"text(?:rm|bf|it|sf|tt|normal)?|math(?:rm|bf|it|sf|tt|bb|cal|rel|bin|op|clap|rlap|llap)|operatorname|mbox"
    r"|boxed|fbox|underline|boldsymbol|bm|vec|emph|alert|ensuremath|num|smash|b?cancel|only|uncover|visible"
)
_DROPPED = re.compile(r"why|tag|label|(?:short)?intertext|color|[hv]?phantom|[hv]space|footnote")
_SECOND_ARGUMENT = ("textcolor", "colorbox", "overset", "underset", "stackrel")
_TOKEN = re.compile(r"\\(?:[a-zA-Z]+|.)|.", re.DOTALL)
_OPTIONS = re.compile(r"\*?(?:<[-+\d,. ]+>)?")
_ROW_GAP = re.compile(r"\*?(?:\[[-\d. ]+[a-z]{2}\])?")

_PERIOD = re.compile(r"(?<!\d)(\d+)(?:[.,]|\{,\})(\d*)\\(?:overline|bar|dot)\s*(?:\{(\d+)\}|(\d))")
# A sign under a question mark, and overlays that are never on a slide together.
_NOT_ASSERTED = re.compile(
    r"\\(?:stackrel|overset)\{\?\}\{=\}|\\only<[^>]{0,20}>(?=\{[^\n]{0,60}\}\s?\\only)"
)
_ATOM = re.compile(r"[\w.]+")


def is_latex(text: str) -> bool:
    return "\\" in text or "$" in text or "{,}" in text


def detex(source: str) -> str:
    """Turn LaTeX into plain text.

    Line ends stay as they are; the caller turns those that mean nothing into SOURCE_LINE.
    """
    source = _PERIOD.sub(lambda match: repeating(match[1], match[2], match[3] or match[4]), source)
    source = _NOT_ASSERTED.sub(UNKNOWN, source)
    # After an alignment point or {}, a minus continues the line above.
    source = re.sub(r"(&|\{\}|\\q?quad|\\\\)([ \v]*)-", r"\1\2− ", source)
    return re.sub(" +", " ", _Converter(source.replace("\t", " ")).until(None))


def repeating(whole: str, fixed: str, period: str) -> str:
    """A recurring decimal as a fraction."""
    if len(whole + fixed + period) > limits.NUMBER_DIGITS:
        raise Unusable("too_large")
    return f"({int(whole + fixed + period) - int(whole + fixed)}/{'9' * len(period)}{'0' * len(fixed)})"


def _grouped(text: str) -> str:
    return text.strip(" ") if _ATOM.fullmatch(text.strip(" ")) else f"({text})"


def _lines_of(text: str) -> str:
    return SOURCE_LINE * text.count(SOURCE_LINE)


class _Converter:
    def __init__(self, source: str) -> None:
        self.source, self.position, self.depth = source, 0, 0

    def take(self, pattern: re.Pattern[str] | str) -> str:
        match = re.compile(pattern).match(self.source, self.position)
        self.position = match.end() if match else self.position
        return match[0] if match else ""

    def until(self, closing: str | None) -> str:
        pieces: list[str] = []
        while (token := self.take(_TOKEN)) and token != closing:
            if token in ("\\over", "\\choose"):
                top, bottom = "".join(pieces), self.converted(token, closing)
                return (
                    f"({_grouped(top)}/{_grouped(bottom)})" if token == "\\over" else f" C({top}; {bottom})"
                )
            is_mixed = token.endswith("frac") and bool(pieces) and pieces[-1].isdigit()
            piece = self.converted(token)
            # 1\frac{1}{2} may be a mixed number or a product.
            pieces.append(UNKNOWN + piece if is_mixed and re.fullmatch(r"\(\d+/\d+\)", piece) else piece)
        return "".join(pieces)

    def argument(self) -> str:
        skipped = self.take(r"\s*")
        return _lines_of(skipped) + self.converted(self.take(_TOKEN))

    def converted(self, token: str, closing: str | None = None) -> str:
        if len(token) < 2 and token not in "{^_":
            return {"&": "\t", "~": " ", "$": "", "}": ""}.get(token, token)
        self.depth += 1
        if self.depth > 2 * limits.NESTING:
            raise Unusable("too_deep", most=limits.NESTING)
        if token in ("\\over", "\\choose"):
            text = self.until(closing)
        elif token in "^_":
            text = token + _grouped(self.argument()) if token else ""
            if token == "^" and self.source[self.position - 1] == "}":
                text += " "
        else:
            text = self.until("}") if token == "{" else self.command(token[1:])
        self.depth -= 1
        return text

    def command(self, name: str) -> str:
        if name in _SIGNS:
            self.take(_ROW_GAP if name == "\\" else "")
            return _SIGNS[name] + (SOURCE_LINE if name == SOURCE_LINE else "")
        if _SILENT.fullmatch(name):
            self.take(r"\." if name in ("left", "right") else r"(?:\[\d\])?")
            return ""
        self.take(_OPTIONS)
        if _WRAPPERS.fullmatch(name):
            return self.argument()
        if _DROPPED.fullmatch(name):
            return _lines_of(self.argument())
        if name in _SECOND_ARGUMENT:
            return _lines_of(self.argument()) + self.argument()
        if name in ("begin", "end"):
            return self.environment(name, self.argument())
        return self.construct(name)

    def construct(self, name: str) -> str:
        if re.fullmatch(r"(?:[dtcs]|nice)?frac", name):
            return f"({_grouped(self.argument())}/{_grouped(self.argument())})"
        if re.fullmatch(r"[dt]?binom", name):
            return f" C({self.argument()}; {self.argument()})"
        if name == "sqrt":
            degree = self.take(r"\[\d+\]")[1:-1]
            return f"(({self.argument()})^(1/{degree}))" if degree else f"√({self.argument()})"
        if name in ("overline", "bar"):
            return f"¬{_grouped(self.argument())}"
        if name in ("hat", "widehat"):
            return f"{self.argument().strip()}\u0302"
        if name in ("underbrace", "overbrace"):
            content = self.argument()
            return _grouped(content) + (_lines_of(self.argument()) if self.take(r" *[_^]") else "")
        if name == "not" and self.take(r" *="):
            return "≠"
        return f"{UNKNOWN}{name}{UNKNOWN}"

    def environment(self, edge: str, name: str) -> str:
        if re.fullmatch(r"[pb]?matrix|smallmatrix", name):
            return "(" if edge == "begin" else ")"
        if re.fullmatch(r"d?cases|[vV]matrix", name):
            return f"{UNKNOWN}(" if edge == "begin" else ")"
        self.take(r"(?:\[[tbc]\])?")
        has_columns = edge == "begin" and re.fullmatch(r"array|tabular|align(?:ed)?at\*?", name)
        return BREAK + (_lines_of(self.argument()) if has_columns else "")
