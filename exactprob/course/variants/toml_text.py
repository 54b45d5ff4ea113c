"""Keys as TOML.

Issued variants record a digest of this text, so its layout cannot change. That rules out tomlkit, which lays
it out otherwise, and tomli-w, which also reorders the questions.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\t": "\\t", "\n": "\\n"}


def toml_text(keys: Mapping[str, Any]) -> str:
    top = {key: value for key, value in keys.items() if not isinstance(value, Mapping)}
    sections = (f"[{_key(key)}]\n{_entries(value)}" for key, value in keys.items() if key not in top)
    return "\n".join([_entries(top), *sections])


def _entries(keys: Mapping[str, Any]) -> str:
    return "".join(f"{_key(key)} = {_value(value)}\n" for key, value in keys.items())


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else f'"{_escaped(key)}"'


def _escaped(text: str) -> str:
    return re.sub(
        r'[\\"\x00-\x1f\x7f]', lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), text
    )


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(key)} = {_value(member)}" for key, member in value.items()) + " }"
    if isinstance(value, list):
        members = list(map(_value, value))
        is_long = sum(map(len, members)) > 60 and not any(member.startswith('"""') for member in members)
        return "[\n" + "".join(f"  {m},\n" for m in members) + "]" if is_long else f"[{', '.join(members)}]"
    if isinstance(value, int):
        return str(value).lower()
    text = str(value)
    if "\n" in text:
        return '"""\n' + "\n".join(map(_escaped, text.split("\n"))) + '"""'
    return f'"{_escaped(text)}"'
