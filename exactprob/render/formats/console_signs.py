"""Text for a console that lacks some of our signs."""

from __future__ import annotations

import re
import unicodedata

from exactprob.render.math.style import GREEK

_SPELLINGS = {
    **{letter: name for name, letter in GREEK.items()},
    **dict.fromkeys("×·", "*"), **dict.fromkeys("−–—─", "-"), **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("’‘", "'"), "═": "=", "≈": "~", "\xa0": " ",
    "≠": "!=", "≤": "<=", "≥": ">=", "∈": "in", "∉": "not in", "∪": "or", "∩": "and", "∧": "and", "∨": "or",
    "¬": "not ", "…": "...", "⋯": "...", "√": "sqrt ", "‖": "||", "∅": "{}", "→": "->", "←": "<-",
    "⇒": "=>", "±": "+/-", "⌊": "floor(", "⌋": ")",
    "∫": "integral", "⊥": "_|_", "∞": "infinity", "Σ": "sum", "Π": "product", "÷": "/", "∝": "propto", "∼": "~",
    "♣": "clubs", "♠": "spades", "♦": "diamonds", "♥": "hearts",
    "ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss",
}  # fmt: skip
_POWER = "[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+"


def for_encoding(text: str, encoding: str) -> str:
    """The text with a readable spelling for each character that the encoding lacks."""
    if _has(text, encoding):
        return text

    def power(match: re.Match[str]) -> str:
        if _has(match[0], encoding):
            return match[0]
        exponent = unicodedata.normalize("NFKD", match[0]).replace("−", "-")
        return f"^({exponent})" if "-" in exponent else f"^{exponent}"

    spelled = {sign: _spelling(sign, encoding) for sign in set(text) if not _has(sign, encoding)}
    return "\n".join(_respelled(line, spelled) for line in re.sub(_POWER, power, text).split("\n"))


def _respelled(line: str, spelled: dict[str, str]) -> str:
    """A line in the signs that the console has.

    Padding gives way to a longer spelling, so that what follows it stays in its column.
    """
    shown, ahead = "", 0
    for index, part in enumerate(re.split("( {2,})", line)):
        new = " " * max(len(part) - ahead, 2) if index % 2 else "".join(spelled.get(c, c) for c in part)
        shown, ahead = shown + new, ahead + len(new) - len(part)
    return shown


def _spelling(character: str, encoding: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    bare = "".join(c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c))
    return bare if _has(bare, encoding) else character.encode("ascii", "backslashreplace").decode()


def _has(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True
