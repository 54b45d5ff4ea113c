"""What a problem's variants were drawn from, and the copies of files that they still need."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from exactprob.core.errors import InputError
from exactprob.course.digest import digest
from exactprob.course.variants.plan import Plan, changes_in
from exactprob.course.variants.toml_text import toml_text
from exactprob.files.tables.cells import without_sheet
from exactprob.files.text import read_bytes
from exactprob.problem import PATH_KEYS
from exactprob.topics import SECTIONS
from exactprob.topics.shared.varying.resampling import Keys


def source_record(plan: Plan, seed: str) -> dict[str, str]:
    """The part of a variant's record that says where it comes from."""
    record = {"seed": seed, "source": digest(toml_text(plan.template))}
    files = [_digest(read_bytes(path)) for path in plan.original.inputs[1:]]
    return record | ({"data": digest(" ".join(files))} if files else {})


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def _paths_in(keys: Mapping[str, Any]) -> Iterator[tuple[Keys, str]]:
    """Each section or `with` that names a file, and the key that does."""
    tables = (*(keys[name] for name in SECTIONS if name in keys), *changes_in(keys).values())
    return ((table, key) for table in tables for key in PATH_KEYS if key in table)


class Copies:
    """Copies of a problem's files for the `folder`, named by content so that none is replaced."""

    def __init__(self, plan: Plan, folder: Path) -> None:
        self._origin, self._folder = plan.original.folder, folder
        self._names: dict[str, str] = {}
        self.files: dict[Path, bytes] = {}
        for table, key in _paths_in(plan.template):
            if "{{" in table[key]:
                raise InputError(
                    f"{key} holds a parameter. Paste the data into the problem instead.",
                    str(plan.original.name),
                )

    def linked(self, keys: Keys) -> Keys:
        """A variant's keys, with each path leading to its copy."""
        linked = deepcopy(keys) if any(_paths_in(keys)) else keys
        for table, key in _paths_in(linked):
            table[key] = self._names.get(table[key]) or self._copied(table[key])
        return linked

    def _copied(self, written: str) -> str:
        path = self._origin / written
        file = without_sheet(path)[0]
        content = read_bytes(file)
        prefix = f"data/{_digest(content)}-"
        self.files[self._folder / (prefix + file.name)] = content
        return self._names.setdefault(written, prefix + path.name)
