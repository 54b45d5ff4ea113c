"""Reading a file's bytes and text."""

from __future__ import annotations

import math
import unicodedata
from codecs import BOM_BE, BOM_LE
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from exactprob.core import settings
from exactprob.core.errors import InputError, quoted
from exactprob.files import limits
from exactprob.files.notices import warn

FilePath = str | PathLike[str]
_SPACES = {**dict.fromkeys("\xa0\u2007\u2009\u202f", " "), **dict.fromkeys("\xad\u200b\u2060\ufeff", "")}
_ENCODING_RANKS = {"utf_32": 0, "utf_16": 1, "utf_8": 2, "cp1252": 3, "utf_16_le": 4, "utf_16_be": 4}


def as_path(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise InputError(f'{quoted(path)} is no path. Write one like "films.toml".')
    return Path(path)


def read_bytes(path: FilePath) -> bytes:
    try:
        with as_path(path).open("rb") as file:
            raw = file.read(limits.FILE_BYTES + 1)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {str(cause).lower()}. Check the path.", str(path)) from None
    if len(raw) > limits.FILE_BYTES:
        raise InputError(
            f"the file is past the limit of {limits.FILE_BYTES // 10**6} MB. Use a part.", str(path)
        )
    return raw


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """The text of a file, with accents composed and every line ending in \\n."""
    return decoded(read_bytes(path), str(path), encoding)


def decoded(raw: bytes, source: str, encoding: str | None = None) -> str:
    """The text of these bytes: in the `encoding`, or else in Unicode or Windows-1252. `source` names them."""
    text = _in_usual_encoding(raw, source) if encoding is None else _in_encoding(raw, source, encoding)
    return with_newlines(unicodedata.normalize("NFC", text)).removesuffix("\x1a")


def _in_encoding(raw: bytes, source: str, encoding: object) -> str:
    name = settings.text("encoding", encoding)
    try:
        return raw.decode(name).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(
            f"this is not text in {name}. Correct the encoding, or leave it out.", source
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f'unknown encoding {quoted(name)}. Write a name such as "cp1251" or "shift_jis".'
        ) from None


def _in_usual_encoding(raw: bytes, source: str) -> str:
    # A short file gives the library too little to rank by, so every reading is asked for, and ours decides.
    readings = from_bytes(raw, cp_isolation=list(_ENCODING_RANKS), threshold=math.inf)
    texts = [reading for reading in readings if _is_text(str(reading), raw)]
    if not texts:
        raise InputError(
            "this is not text in Unicode or Windows-1252. Name its encoding, or save it as UTF-8.", source
        )
    best = min(texts, key=lambda reading: _ENCODING_RANKS[reading.encoding])
    if best.encoding == "cp1252":
        warn(
            f"{source} is not in Unicode, and was read as Windows-1252. "
            "If letters look wrong, name its encoding or save it as UTF-8."
        )
    return str(best)


def _is_text(reading: str, raw: bytes) -> bool:
    """Whether the reading has no NUL, and has lines if the bytes do. Almost any bytes pass for UTF-16."""
    return "\0" not in reading and ("\n" in reading or b"\n" not in raw or raw.startswith((BOM_LE, BOM_BE)))


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def plain_text(text: str) -> str:
    """Clean up text: compose accents, drop invisible characters, and make non-breaking spaces plain."""
    if text.isascii():
        return text
    for character, replacement in _SPACES.items():
        text = text.replace(character, replacement)
    return unicodedata.normalize("NFC", text)
