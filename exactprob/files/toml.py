"""TOML with numbers kept as written, and its usual slips explained."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import Any

from exactprob.core import limits
from exactprob.core.errors import InputError

_DEEPEST = 20
_ESCAPED = {"\b": "b", "\f": "f", "\t": "t", "\n": "n", "\r": "r"}
_BACKSLASH = (
    "Inside \"…\" a backslash starts an escape. Put text with LaTeX or a Windows path in single quotes: '…'."
)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML. A decimal arrives as its text, so 0.10 never passes through a float."""
    if len(text) > limits.PROBLEM_BYTES:
        raise InputError("the problem file is over 50 MB. Move its rows to a data file.")
    source = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text.removeprefix("\ufeff")))
    # tomllib takes quadratic time and memory on a.a.a.a…, so such a key must not reach it.
    if re.search(r"^[ \t\[]*+(?:[\w\-\"' ]++\.){200}[^\n]*[=\]]", source, re.MULTILINE):
        raise _too_deep()
    try:
        keys = tomllib.loads(source, parse_float=lambda written: written.replace("_", ""))
    except tomllib.TOMLDecodeError as error:
        raise _explained(str(error), source) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise InputError(f"a number has over {limits.NUMBER_DIGITS:,} digits. Write a shorter one.") from None
    for value in _texts(keys, 0):
        _refuse_swallowed_commands(value, source)
    return keys


def _too_deep() -> InputError:
    return InputError(f"lists and tables are nested over {_DEEPEST} levels deep. Write them more flatly.")


def _explained(message: str, source: str) -> InputError:
    place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)", message)
    cause = message[: place.start()] if place else message
    lines = source.rstrip().split("\n")
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    line = lines[number - 1]
    at = line[int(place[2]) - 1 :][:1] if place and place[2] else ""
    if "\\" in cause or ("\\" in line and re.search("hex|Unicode", cause)):
        remedy = _BACKSLASH
    elif line.lstrip().startswith("```"):
        remedy = "This line is a Markdown fence. Delete it, and the one at the end."
    elif re.search("[“”„‘’«»]", line):
        remedy = 'This line has typographic quotes. Replace those around the text by straight ones: "…".'
    elif at.isspace() and not at.isascii():
        remedy = "This line has a non-breaking space. Replace it by an ordinary one."
    elif re.search("overwrite|twice|Duplicate", cause):
        remedy = "A key or section is there twice. Remove or rename one."
    else:
        remedy = 'Text and fractions need quotes, as in "1/3"; decimals need a point; brackets must close.'
    return InputError(
        f"this is not valid TOML ({cause[:1].lower()}{cause[1:100]}). {remedy}", f"line {number}"
    )


def _texts(value: object, depth: int) -> Iterator[str]:
    if depth > _DEEPEST:
        raise _too_deep()
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _texts(member, depth + 1)


def _refuse_swallowed_commands(value: str, source: str) -> None:
    r"""Refuse LaTeX that TOML has read as escapes.

    In double quotes, \frac is a form feed and "rac", and \times a tab and "imes".
    """
    if "\\" not in source:
        return
    maths = "".join(value.split("$")[1:-1:2])
    for control, rest in {*re.findall("([\b\f])([a-z]*)", value), *re.findall("([\t\n\r])([a-z]+)", maths)}:
        command = f"\\{_ESCAPED[control]}{rest}"
        if found := re.search(rf"(?<!\\){re.escape(command)}", source):
            line = source.count("\n", 0, found.start()) + 1
            raise InputError(f"{command} would lose its first letter. {_BACKSLASH}", f"line {line}")
