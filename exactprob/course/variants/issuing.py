"""Filling a folder: a variant for each name that has none. Those that are there stay as they are."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from exactprob.core.errors import InputError, listed
from exactprob.course.digest import digest
from exactprob.course.people import Person
from exactprob.course.variants.folder import Issued, file_name, in_order, read_folder, record_of, variant_text
from exactprob.course.variants.handouts import Handout
from exactprob.course.variants.judge import Judge
from exactprob.course.variants.plan import Draw, Plan
from exactprob.course.variants.pool import Pool, cores
from exactprob.course.variants.search import Search
from exactprob.course.variants.tasks import Tasks
from exactprob.course.variants.toml_text import toml_text
from exactprob.files.output import refuse_inputs
from exactprob.files.progress import with_progress
from exactprob.files.tables.cells import without_sheet
from exactprob.files.text import read_bytes
from exactprob.problem import PATH_KEYS
from exactprob.topics import SECTIONS

VARIANTS = 10_000
_VARIANTS_PER_PROCESS = 25  # fewer do not repay its start


@dataclass
class Batch:
    """Every variant of the folder, in LaTeX, and the files that are still to be written."""

    handouts: list[Handout] = field(default_factory=list)
    files: dict[Path, str | bytes] = field(default_factory=dict)
    kept: int = 0
    notes: list[str] = field(default_factory=list)


def issue(plan: Plan, seed: str, folder: Path, wanted: int | Sequence[Person], course: str | None) -> Batch:
    """Draw the variants that the folder lacks. Nothing is written here, so a shortfall leaves it untouched."""
    present = read_folder(folder)
    owners = _numbered(wanted) if isinstance(wanted, int) else _named(wanted, present)
    if len(owners) > VARIANTS:
        raise InputError(f"{len(owners):,} variants are past the limit of {VARIANTS:,}. Split the class.")
    kept = [file for file in present if file.record or file.name in owners]
    source = digest(toml_text(plan.template))
    batch = Batch(kept=len(kept), notes=list(_differences(kept, plan, seed, source)))
    kept_names, codes = {file.name for file in kept}, {file.record.get("code") for file in kept}
    missing = [name for name in owners if name not in kept_names]
    judge = Judge(plan) if missing else None
    size = min(cores(), (len(missing) + len(kept)) // _VARIANTS_PER_PROCESS)
    with Pool(Tasks(judge, plan.original.folder, course), size) as pool:
        new: list[tuple[Issued, Draw]] = []
        if judge:
            search = Search(plan, seed, pool)
            fresh = (draw for draw in search if draw.code not in codes)
            copies = _copies(plan, folder, batch)
            for name, draw in with_progress(zip(missing, fresh, strict=False), "Drawing", len(missing)):
                record = record_of(owners[name], draw.code, seed, source)
                file = Issued(folder / f"{name}.toml", record, _question_ids(plan), draw.code)
                batch.files[file.path] = variant_text(_relinked(draw.keys, copies), record)
                new.append((file, draw))
            if len(new) < len(missing):
                raise search.shortfall(len(new) + len(kept), len(missing) + len(kept))
            batch.notes += judge.notes()
        made = chain(pool.map(Tasks.new_handout, new), pool.map(Tasks.kept_handout, kept))
        batch.handouts = [handout for _, handout in with_progress(made, "Writing", len(new) + len(kept))]
    batch.handouts.sort(key=lambda handout: in_order(handout.file.name))
    return batch


def _question_ids(plan: Plan) -> tuple[str, ...]:
    return tuple(question.id for question in plan.original.questions)


def _numbered(count: int) -> dict[str, Person | None]:
    return {f"v{number:03}": None for number in range(1, count + 1)}


def _named(people: Sequence[Person], present: Sequence[Issued]) -> dict[str, Person | None]:
    """Give each id a file name, in sorted order, so that the order of the roster does not matter."""
    names = {file.student: file.name for file in present}
    taken = {file.name.lower() for file in present}
    owners: dict[str, Person | None] = {}
    for person in sorted(people, key=lambda person: in_order(person.id)):
        name = names.get(person.id) or file_name(person.id, taken)
        taken.add(name.lower())
        owners[name] = person
    return owners


def _differences(kept: Sequence[Issued], plan: Plan, seed: str, source: str) -> Iterator[str]:
    questions = _question_ids(plan)
    for file in kept:
        refuse_inputs(file.path, plan.original.inputs)
        if file.questions != questions:
            raise InputError(
                f"this has the questions {listed(file.questions)}, but {plan.original.name} has "
                f"{listed(questions)}. Give each problem a folder of its own.",
                str(file.path),
            )
    for key, value, cause in (
        ("seed", seed, "another seed"),
        ("source", source, "another version of the problem"),
    ):
        if others := [file.name for file in kept if file.record.get(key, value) != value]:
            yield f"Kept as issued, from {cause}: {listed(others, 5)}. Use a new folder to start afresh."


def _copies(plan: Plan, folder: Path, batch: Batch) -> dict[tuple[str, str], str]:
    """Copy the files that the variants still need into the folder, named by content so that none is replaced."""
    copies = {}
    for section in (name for name in SECTIONS if name in plan.original.keys):
        for key in (key for key in PATH_KEYS if key in plan.original.keys[section]):
            if key == "file" and plan.resampler and plan.section == section:
                continue
            path = plan.original.folder / plan.original.keys[section][key]
            if plan.template[section][key] != plan.original.keys[section][key]:
                raise InputError(
                    f"{key} holds a parameter. Paste the data into the problem instead.", f"[{section}]"
                )
            content = read_bytes(without_sheet(path)[0])
            prefix = f"data/{hashlib.sha256(content).hexdigest()[:8]}-"
            copies[section, key] = prefix + path.name
            batch.files[folder / (prefix + Path(without_sheet(path)[0]).name)] = content
    return copies


def _relinked(keys: Mapping[str, Any], copies: Mapping[tuple[str, str], str]) -> dict[str, Any]:
    relinked = dict(keys)
    for (section, key), path in copies.items():
        relinked[section] = {**relinked[section], key: path}
    return relinked
