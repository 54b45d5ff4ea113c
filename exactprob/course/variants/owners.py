"""Whose variant each file of the folder is, when a roster has changed since the last run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from exactprob.core.errors import InputError, listed, quoted
from exactprob.course.people import Person, folded, plain_id
from exactprob.course.variants.folder import Issued, file_name, in_order

Owners = Mapping[str, Person | None]  # by the name of the file


def numbered(count: int) -> Owners:
    return {f"v{number:03}": None for number in range(1, count + 1)}


def named(people: Sequence[Person], present: Sequence[Issued]) -> Owners:
    """Give each id a file name, in sorted order, so that the order of the roster does not matter."""
    by_id = {file.student: file for file in present}
    ids = {person.id for person in people}
    unclaimed = {
        plain_id(id): file for id, file in by_id.items() if id not in ids and "student" in file.record
    }
    taken = {file.name.lower() for file in present}
    owners: dict[str, Person | None] = {}
    for person in sorted(people, key=lambda person: in_order(person.id)):
        file = by_id.get(person.id) or _respelled(person, unclaimed.pop(plain_id(person.id), None))
        name = file.name if file else file_name(person.id, taken)
        taken.add(name.lower())
        owners[name] = person
    return owners


def _respelled(person: Person, file: Issued | None) -> Issued | None:
    """The variant of 007 is that of 7, unless the names say otherwise."""
    name = file.record.get("name") if file else None
    if file and name and person.name and folded(name) != folded(person.name):
        raise InputError(
            f"is {quoted(person.id)} ({person.name}) on the roster the same student as {quoted(file.student)} ({name}) "
            "here? If so, write the id as it was. If not, list both on the roster.",
            str(file.path),
        )
    return file


def differences(owners: Owners, kept: Sequence[Issued]) -> Iterator[str]:
    """Where the roster and the issued variants disagree."""
    files = {file.name: file for file in kept}
    pairs = ((person.id, files[name].student) for name, person in owners.items() if person and name in files)
    if respelled := [f"{now} as {before}" for now, before in pairs if now != before]:
        yield f"Ids taken as issued: {listed(respelled, 5)}."
    if others := [file.student for name, file in files.items() if name not in owners]:
        yield f"Not asked for in this run, but kept: {listed(others, 5)}. To drop one, delete its .toml."
