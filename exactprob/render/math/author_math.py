"""The $…$ in an author's prose. Only known math commands pass; anything else is printed as the text it is."""

from __future__ import annotations

import re
from dataclasses import dataclass

from exactprob.render.math.style import GREEK, SUBSCRIPTS, SUPERSCRIPTS

# As in pandoc: no space inside single dollars and no digit after them, so "$5 or $6" is money.
MATH = re.compile(r"(?<!\\)(?:\$\$((?:[^$\\]|\\.)+)\$\$|\$(?=\S)((?:[^$\\]|\\.)+?)(?<=\S)\$(?!\d))")
_TOKEN = r"\\(?:begin|end)\{\w*\}|\\[A-Za-z]+|\\.|\^\^|[{}&]"
_SIGN_NAMES = (
    "times cdot div pm mp le leq ge geq ne neq approx sim propto equiv in notin subset subseteq supset supseteq "
    "cup cap setminus emptyset varnothing mid vert Vert lvert rvert lVert rVert neg lnot land wedge lor vee perp "
    "to rightarrow leftarrow Rightarrow Leftrightarrow implies iff mapsto infty sum prod int partial nabla forall "
    "exists ldots dots cdots heartsuit diamondsuit clubsuit spadesuit langle rangle lfloor rfloor lceil rceil "
    "sqrt ell circ ast star top ll gg iota upsilon varepsilon vartheta varphi varrho Xi backslash prime"
)
_SIGNS = {
    **GREEK,
    **dict(
        zip(
            _SIGN_NAMES.split(),
            "×·÷±∓≤≤≥≥≠≠≈∼∝≡∈∉⊂⊆⊃⊇∪∩∖∅∅||‖||‖‖¬¬∧∧∨∨⊥→→←⇒⇔⇒⇔↦∞ΣΠ∫∂∇∀∃………♥♦♣♠⟨⟩⌊⌋⌈⌉√ℓ∘*⋆⊤≪≫ιυεθφρΞ\\′",
            strict=True,
        )
    ),
}
_FORM_NAMES = (
    "text textrm textit textbf texttt textsf mathrm mathit mathbf mathsf mathtt mathcal mathbb mathfrak boldsymbol "
    "operatorname left right middle big Big bigg Bigg bigl bigr Bigl Bigr displaystyle textstyle limits quad qquad"
)
_OTHER_NAMES = (
    "frac dfrac tfrac binom dbinom tbinom choose bar overline underline hat widehat tilde widetilde vec dot ddot "
    "overset underset stackrel overbrace underbrace substack boxed not Pr log ln lg exp min max arg sup inf lim det "
    "dim gcd sin cos tan tanh bmod pmod bigcup bigcap vdots ddots leqslant geqslant simeq cong nmid parallel ni "
    "subsetneq complement oplus otimes bullet colon triangle square checkmark uparrow downarrow leftrightarrow "
    "Leftarrow longrightarrow Longrightarrow lbrace rbrace"
)
_FORMS = frozenset(_FORM_NAMES.split())
_COMMANDS = frozenset((*_SIGNS, *_FORMS, *_OTHER_NAMES.split(), *"{}|,;:! %&#_$"))
_ACCENTS = {"bar": "\u0304", "hat": "\u0302"}
_ONE_TERM = r"[\d.]+|[A-Za-z]|\\[A-Za-z]+|[A-Za-z]\([^()]*\)"
_FACTOR = r"\s*(?:[\w(^!]|\\(?!cdot|times|[lg]eq?\b|neq?\b|approx|right|quad))"
_ENVIRONMENTS = ("cases", "matrix", "pmatrix", "bmatrix", "vmatrix", "array", "aligned")


@dataclass(frozen=True)
class AuthorMath:
    latex: str

    def as_text(self) -> str:
        """Unicode for what has a sign of its own, and the source for the rest."""

        def fraction(match: re.Match[str]) -> str:
            flat = "/".join(part if re.fullmatch(_ONE_TERM, part) else f"({part})" for part in match.groups())
            # Without brackets, a half of x would read as 1/2x.
            before, after = match.string[: match.start()], match.string[match.end() :]
            return f"({flat})" if re.search(r"[\d/]\s*$", before) or re.match(_FACTOR, after) else flat

        def script(match: re.Match[str]) -> str:
            digits = match[2] or match[3]
            return digits.translate(SUBSCRIPTS if match[1] == "_" else SUPERSCRIPTS)

        def command(match: re.Match[str]) -> str:
            name = match[1]
            if name in _FORMS or name in ",;:! ":
                return " " if name in ("quad", "qquad", " ") else ""
            if name in "{}%&#_$":
                return name
            return "‖" if name == "|" else _SIGNS.get(name, match[0])

        text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", fraction, self.latex)
        text = re.sub(r"\\(?:text|math|bold|operator)\w*\{([^{}]*)\}", r"\1", text)
        text = re.sub(r"(?<!\\)([_^])(?:(\d)|\{(\d+)\})", script, text)
        text = re.sub(r"\\(bar|hat)\{(\w)\}", lambda found: found[2] + _ACCENTS[found[1]], text)
        text = re.sub(r"\\sqrt\{([^{}]*)\}", r"√(\1)", text)
        return re.sub(r"\\([A-Za-z]+|.)", command, text)


def as_math(source: str) -> AuthorMath | None:
    """What stands between two dollar signs, or None if it cannot be passed on as math."""
    if not source.strip() or math_fault(source):
        return None
    return AuthorMath(re.sub(r"(\\.)|([%#])", lambda found: found[1] or f"\\{found[2]}", source.strip()))


def math_fault(source: str) -> str | None:
    """Why this cannot be passed on as math, or None if it can."""
    open_groups: list[str] = []
    for token in re.findall(_TOKEN, source):
        if token == "{" or (token.startswith("\\begin{") and token[7:-1] in _ENVIRONMENTS):
            open_groups.append("}" if token == "{" else token.replace("begin", "end"))
        elif token == "}" or token.startswith("\\end{"):
            if not open_groups or open_groups.pop() != token:
                return f"{token} closes nothing"
        elif token in ("&", "\\\\"):
            if not any(group != "}" for group in open_groups) and "\\substack" not in source:
                return f"{token} stands outside a matrix"
        elif token[1:] not in _COMMANDS:
            return f"{token} is not a known math command"
    return f"{open_groups[-1]} is missing" if open_groups else None
