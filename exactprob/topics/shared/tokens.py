"""From a text to its words."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

from exactprob.core import settings

UNKNOWN = "<UNK>"

# An apostrophe or hyphen inside a word belongs to it: don't, well-known.
_SIGN = r"[^\w\s'’-]|(?<!\w)['’-]|['’-](?!\w)"


@dataclass(frozen=True)
class Tokeniser:
    lowercase: bool = False
    punctuation: str = "keep"

    def __call__(self, text: str) -> list[str]:
        if self.lowercase:
            text = text.lower()
        return (text if self.punctuation == "keep" else re.sub(_SIGN, self._in_place_of, text)).split()

    def _in_place_of(self, sign: re.Match[str]) -> str:
        if unicodedata.category(sign[0]).startswith("M"):
            return sign[0]  # a vowel sign or accent, which \w does not match
        return f" {sign[0]} " if self.punctuation == "split" else " "


def read_tokeniser(lowercase: object, punctuation: object) -> Tokeniser:
    return Tokeniser(
        settings.flag("lowercase", lowercase),
        settings.choice("treatment of punctuation", punctuation, ("keep", "drop", "split")),
    )
