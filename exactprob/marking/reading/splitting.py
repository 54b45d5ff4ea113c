"""Plain text as chains: pieces of text joined by relation signs, on one line or several."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from exactprob.marking.reading.detex import BREAK, SOURCE_LINE

EQUALITIES = ("=", "≈")
_SIGNS = {"==": "=", ":=": "=", "<=": "≤", ">=": "≥", "!=": "≠", "=/=": "≠"}
_SIGNS |= dict.fromkeys(("~", "~=", "=~", "≃", "≅", "≐", "≒"), "≈")
THEREFORE = "so|therefore|thus|hence|consequently|giving|also|daher|somit|deshalb|folglich"
_JOINING = {
    "therefore": THEREFORE,
    "because": "because|since|where|provided|although|though|obwohl|weil|wegen|da|denn|wobei",
    "but": "but|however|aber|jedoch",
    "and": "and|und|while|whereas|vs|versus",
    "or": "or|oder|bzw",
}
_OPENING = "the|they|it|this|there|both|each|all|only|we|i|no|not|so|because|since|die|der|das|es|sie|weil"
_MARK = re.compile(
    r"(?!\d|(?<=[^\W\d])[^\W\d])"  # no mark starts at a digit or inside a word
    r"(?:(?P<therefore>={3,}|<?=+>|-+>|[⇒→⟹⇔∴]|\bi\.e\.|\bd\.h\.|(?<=[\d%)] )(?:which )?(?:gives|yields)\b)"
    r"|(?P<sign>=/=|==|:=|<=|>=|(?<=\s)!=|~=|=~|~(?=\s*[-.\d])|[=≈≃≅≐≒∝<>≤≥≠])"
    r"|(?P<comma>;|(?<!\d),|,(?!\d)|(?:(?<=\b[Nn]o)|(?<=\b[Yy]es)|(?<=\b[Nn]ein)|(?<=\b[Jj]a)) +-+ "
    rf"|(?<=[\w/.]\w|\w[%)])(?<!100%) +-+ +(?=(?i:{_OPENING}) [^\n=≈]*(?:\n|$)))"
    r"|(?P<stop>(?<!\.)\.(?=\s|$)|(?<=[^\W\d]{2})!)"
    r"|(?P<question>(?<=[\w)%]) ?\?)"
    r"|(?P<label>(?<=\S):(?=\s|$))"
    r"|(?P<because>(?<=[\d%] )(?:with|using|when|for|as|if|mit|für)(?= [^=\n,;]{0,30}[=≈])"
    rf"|(?<=[\d%] )as(?= (?:{_OPENING}) )|(?<=\) )(?:if|for|when|whenever|falls|für)(?= [Pp]\([^()]*\) ?[>≠]))"
    rf"|(?P<word>(?<![\w-])(?<!thing )(?i:{'|'.join(_JOINING.values())})(?![\w(-]))"
    rf"|(?P<gap>(?<![ \v])[ \v]*(?:[\n\t{BREAK}]|(?<=\S)  )[\s{BREAK}]*))"
)
_JOINTS = {word: joint for joint, words in _JOINING.items() for word in words.split("|")}
_SIZE = re.compile(r"(?<![\w)|])\|(?=[^\s|])[^|]{1,400}(?<=\S)\|(?![\w(])")  # |X ≥ 2|, the size of an event
_BRACKET = re.compile(r"[(\[{]|[)\]}]")
_BLANKS = f" \n\t{SOURCE_LINE}{BREAK}"
_OPERATORS = "+−×·*/÷-^"
_GOES_ON = re.compile(r"[+×·/÷]|−\s|[-*]\s[^=≈\n]*(?:\n|$)")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+")
_SMALL_FRACTION = re.compile("[⁰¹²³⁴-⁹]{1,20}[⁄/][₀-₉]+")
_SUBSCRIPT = re.compile("[₀-₉]+")
_VULGAR = re.compile(r"(?:(?<![\d.,/])(\d+) ?)?([¼-¾⅐-⅞])")
_LOOKALIKES = str.maketrans(
    {
        "–": "-",
        "—": " - ",
        "‐": "-",
        "‑": "-",
        "⁄": "/",
        "∕": "/",
        "⋅": "·",
        "∙": "·",
        "∗": "*",
        "✕": "×",
        "∣": "|",
    }
    | {"⋯": "…", "\u2212": "−", "∑": "Σ", "∏": "Π", "ℙ": "P"}
    | dict.fromkeys("\r\xad\ufeff\u061c\u200b\u200c\u200d\u200e\u200f\u2060\u2061", "")
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
)


def normalised(text: str) -> str:
    """One spelling for the characters that keyboards, phones and word processors vary."""
    if not text.isascii():
        text = _SMALL_FRACTION.sub(lambda m: f"({unicodedata.normalize('NFKC', m[0])})", text)
        text = _SUPERSCRIPT.sub(lambda m: f"^({unicodedata.normalize('NFKC', m[0])})", text)
        text = _SUBSCRIPT.sub(lambda m: f"_{m[0]}", text)
        text = _VULGAR.sub(lambda m: f"({m[1]} + {m[2]})" if m[1] else f"({m[2]})", text)
        text = unicodedata.normalize("NFKC", text)
    return re.sub(r"\.{3,}", "…", text.translate(_LOOKALIKES))


@dataclass(frozen=True)
class Piece:
    """The text between two relation signs.

    `sign` stands before the text, perhaps as the first thing that `opens_row`. `step` counts the signs so
    far, and `line` the line ends.
    """

    text: str
    sign: str = ""
    step: int = 0
    line: int = 0
    opens_row: bool = False


@dataclass
class Run:
    """One chain or clause, in the `sentence` of that number.

    `joint` ties it to the one before: "therefore", "because", "but", "and", "or", or nothing. It may follow a
    label with a colon, and end in a question mark.
    """

    pieces: list[Piece] = field(default_factory=list)
    joint: str = ""
    sentence: int = 0
    is_labelled: bool = False
    is_question: bool = False


def bracketed(text: str) -> list[tuple[int, int]]:
    """The outermost pairs of brackets. One that is never closed, or never opened, is plain text."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for match in _BRACKET.finditer(text):
        if match[0] in "([{":
            opened.append(match.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, match.end()))
    return spans


def masked(text: str) -> str:
    """The text with the inside of its brackets blanked out, so that a search finds the top level only."""
    if not _BRACKET.search(text):
        return text
    pieces, position = [], 0
    for start, end in bracketed(text):
        pieces += [text[position : start + 1], "\0" * (end - start - 2)]
        position = end - 1
    return "".join(pieces) + text[position:]


def split_outside(text: str, separator: str) -> list[str]:
    edges = [0, *(edge for match in re.finditer(separator, masked(text)) for edge in match.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part for part in parts if part]


def _marks(text: str) -> Iterator[tuple[str, int, int]]:
    """Where the text is cut, and by what. A gap beside an operator or a sign cuts nothing."""
    outside = _SIZE.sub(lambda size: "|".ljust(len(size[0]) - 1, "\0") + "|", masked(text))
    for match in _MARK.finditer(outside):
        start, end = match.span()
        if match.lastgroup == "gap":
            before, following = outside[start - 1 : start], _MARK.match(outside, end)
            if (before and before in _OPERATORS + "=≈∝<>≤≥≠") or _GOES_ON.match(outside, end):
                continue
            if following and following.lastgroup == "sign":
                continue
        yield _JOINTS[match[0].casefold()] if match.lastgroup == "word" else match.lastgroup or "", start, end
    yield "stop", len(text), len(text)


def runs(text: str) -> list[Run]:
    found: list[Run] = []
    run = Run()
    position = step = line = 0
    sign, opens_row = "", False
    main: int | None = None  # the chain of this row, while a remark beside it is being read
    for kind, start, end in _marks(text):
        raw = text[position:start]
        indent = raw[: len(raw) - len(raw.lstrip(_BLANKS))]
        if words := " ".join(raw.replace(BREAK, " ").split()):
            run.pieces.append(Piece(words, sign, step, line + _line_ends(indent), opens_row))
        line += _line_ends(text[position:end])
        position = end
        if kind == "sign":
            opens_row = _ends_row(raw[len(raw.rstrip(_BLANKS)) :])
            if main is not None and opens_row:
                found, run = _resumed([*found, run], main)
                main = None
            written = _SIGNS.get(text[start:end], text[start:end])
            is_doubled = bool(sign) and not words  # as in "= ≈ 0.78", or "=" at both ends of a line break
            sign, step = sign if is_doubled and written == "=" else written, step + (not is_doubled)
            continue
        if _ends_row(text[start:end]):
            main = None
        elif kind == "gap" and main is None and run.pieces and run.pieces[-1].sign:
            main = len(found)
        if run.pieces:
            run.is_question = kind == "question"
            found.append(run)
            run, sign = Run(sentence=run.sentence), ""
        if kind in _JOINING and (kind != "and" or not run.joint):
            run.joint = kind
        run.is_labelled |= kind == "label"
        run.sentence += kind in ("stop", "question") or _ends_row(text[start:end])
    return _without_remarks(found)


def _ends_row(gap: str) -> bool:
    return "\n" in gap or BREAK in gap


def _resumed(found: list[Run], main: int) -> tuple[list[Run], Run]:
    """Join a row that starts with a sign to the chain above it, rather than to the remark beside that chain."""
    beside = [piece.text for run in found[main + 1 :] for piece in run.pieces]
    if any(re.search(r"(?<![\w(])[^\W\d_]{3,}(?![\w(])", masked(text)) for text in beside):
        return found[:main], found[main]
    return [run for run in found if run.pieces], Run(sentence=found[-1].sentence + 1)


def _line_ends(text: str) -> int:
    return text.count("\n") + text.count(SOURCE_LINE)


def _without_remarks(found: list[Run]) -> list[Run]:
    """Rejoin a chain that a remark in brackets, on a line of its own, has cut in two."""
    joined: list[Run] = []
    for run in found:
        first, *rest = run.pieces
        if (
            joined
            and rest
            and rest[0].line > first.line
            and re.fullmatch(r"\([^\W\d]{2,}[^()\d=|]*\)", first.text)
        ):
            joined[-1].pieces += rest
        else:
            joined.append(run)
    return joined
