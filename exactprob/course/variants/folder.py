"""A folder of issued variants. Each file carries its own record, so there is no index to lose or corrupt."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exactprob.core import settings
from exactprob.core.errors import InputError, listed, located
from exactprob.course.digest import digest
from exactprob.course.people import Person
from exactprob.course.variants.toml_text import toml_text
from exactprob.files.text import read_bytes, read_text
from exactprob.files.toml import parse_toml
from exactprob.problem import FORMAT

_PLAIN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_DEVICE = re.compile(
    r"con|prn|aux|nul|(?:com|lpt)[0-9]", re.IGNORECASE
)  # no file on Windows can be called so


@dataclass(frozen=True)
class Issued:
    """A problem file in the folder. `record` is its `issued` key; a file written by hand has none.

    Files with the same `content` differ in their record alone.
    """

    path: Path
    record: Mapping[str, str]
    questions: tuple[str, ...]
    content: str

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def student(self) -> str:
        return self.record.get("student", self.name)


def read_folder(folder: Path) -> list[Issued]:
    """The problem files of a folder, in the order of their names, with v1000 after v999."""
    paths = (path for path in folder.glob("*.toml") if not path.name.startswith("."))
    return [_issued(path) for path in sorted(paths, key=lambda path: in_order(path.stem))]


def in_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name), name


def variants_in(folder: Path) -> list[Issued]:
    """The issued variants, or every problem file of a folder that was filled by hand."""
    files = read_folder(folder)
    if not files:
        raise InputError("this folder holds no problem files. Fill it with exactprob variants.", str(folder))
    first, *rest = [file for file in files if file.record] or files
    if odd := next((file for file in rest if file.questions != first.questions), None):
        raise InputError(
            f"its questions are not {listed(first.questions)}, as in {first.path.name}. Move it to another folder.",
            str(odd.path),
        )
    return [first, *rest]


def _issued(path: Path) -> Issued:
    text = read_text(path)
    with located(str(path)):
        keys = parse_toml(text)
        record = settings.mapping("issued", settings.mapping("variants", keys.get("variants")).get("issued"))
        questions = tuple(settings.mapping("questions", keys.get("questions")))
        record = {key: settings.text(key, value) for key, value in record.items()}
        return Issued(path, record, questions, content_of(keys))


def content_of(keys: Mapping[str, Any]) -> str:
    """A digest of a variant's keys, apart from whose it is."""
    own = {key: value for key, value in keys.items() if key != "format"}
    section = {key: value for key, value in own.pop("variants", {}).items() if key != "issued"}
    return digest(toml_text({**own, "variants": section}))


def file_name(student: str, taken: Container[str]) -> str:
    """The file name for a student's id.

    A plain id is its own name. Any other is reduced to safe letters, with a digest to keep it apart.

    `taken` holds names in lower case, since many file systems ignore it.
    """
    if _PLAIN_NAME.fullmatch(student) and not _DEVICE.fullmatch(student) and student.lower() not in taken:
        return student
    letters = unicodedata.normalize("NFKD", student).encode("ascii", "ignore").decode()
    return "-".join([*re.findall(r"[a-z0-9]+", letters[:30].lower()), digest(student)[:8]])


def owner_record(person: Person | None) -> dict[str, str]:
    owner = {"student": person.id, "name": person.name} if person else {}
    return {key: value for key, value in owner.items() if value}


def variant_text(keys: Mapping[str, Any], record: Mapping[str, str]) -> str:
    return toml_text({"format": FORMAT, **keys, "variants": {"issued": record}})


def with_record(file: Issued, record: Mapping[str, str]) -> bytes | None:
    """The file with another record and nothing else changed. None if its record is not as we write it."""
    old, new = (toml_text({"": {"issued": each}}).splitlines()[-1].encode() for each in (file.record, record))
    content = read_bytes(file.path)
    return content.replace(old, new) if content.count(old) == 1 else None
