"""TOML with numbers kept as written."""

from __future__ import annotations

import tomllib
import unicodedata
from typing import Any

from exactprob.core import limits
from exactprob.core.errors import InputError


def parse_toml(text: str) -> dict[str, Any]:
    """A decimal arrives as its text, so 0.10 never passes through a float."""
    if len(text) > limits.PROBLEM_BYTES:
        raise InputError("the problem file is over 50 MB. Move its rows to a data file.")
    try:
        clean = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
        return tomllib.loads(clean, parse_float=lambda written: written.replace("_", ""))
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}. Text needs straight quotes around it.") from None
