"""Filling a folder: a variant of each problem for each name that has none. Those that are there stay as they are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from pathlib import Path

from exactprob.core.errors import InputError, listed
from exactprob.course.exam import numbers_for, problem_folder, problem_folders, question_label
from exactprob.course.people import Person
from exactprob.course.variants import owners as whose
from exactprob.course.variants.folder import (
    Issued,
    in_order,
    owner_record,
    read_folder,
    variant_text,
    with_record,
)
from exactprob.course.variants.handouts import Cover, Handout
from exactprob.course.variants.judge import Judge
from exactprob.course.variants.plan import Draw, Plan
from exactprob.course.variants.pool import Pool, cores
from exactprob.course.variants.search import Search
from exactprob.course.variants.sources import Copies, source_record
from exactprob.course.variants.tasks import Tasks, Variant
from exactprob.course.variants.typesetting import unprintable
from exactprob.files.output import refuse_inputs
from exactprob.files.progress import with_progress
from exactprob.topics.shared.varying.seeded import SeededRandom

VARIANTS = 10_000
_VARIANTS_PER_PROCESS = 25  # fewer do not repay its start
_ORIGINS = {
    "seed": "another seed",
    "source": "another version of the problem",
    "data": "another version of its data",
}


@dataclass
class Batch:
    """Every student's pages in LaTeX, and the problem files that are still to be written."""

    labels: list[str]
    kept: int
    was_issued: bool  # the folder held variants before
    handouts: list[Handout] = field(default_factory=list)
    files: dict[Path, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


class _Problem:
    """One problem of the exam, with its variants by the name of their file."""

    def __init__(self, plan: Plan, number: int | None, seed: str, folder: Path) -> None:
        self.plan, self.number, self.folder = plan, number, problem_folder(folder, number)
        self.origin = source_record(plan, seed)
        self.present = read_folder(self.folder)
        self.variants: dict[str, Variant] = {}

    def say(self, note: str) -> str:
        return note if self.number is None else f"Problem {self.number}: {note}"

    def keep(self, owners: whose.Owners, batch: Batch) -> None:
        kept = [file for file in self.present if file.record or file.name in owners]
        for file in kept:
            refuse_inputs(file.path, self.plan.original.inputs)
            if file.questions != self.plan.question_ids:
                raise InputError(
                    f"this has the questions {listed(file.questions)}, but {self.plan.original.name} has "
                    f"{listed(self.plan.question_ids)}. Give each problem a folder of its own.",
                    str(file.path),
                )
            self.variants[file.name] = Variant(_renamed(file, owners.get(file.name), batch))
        for key, value in self.origin.items():
            if others := [file.name for file in kept if file.record.get(key, value) != value]:
                note = f"Kept as issued, from {_ORIGINS[key]}: {listed(others, 5)}. Use a new folder to start afresh."
                batch.notes.append(self.say(note))

    def add(self, missing: whose.Owners, draws: Iterator[Draw], batch: Batch) -> None:
        copies = Copies(self.plan, self.folder)
        for name, draw in with_progress(zip(missing, draws, strict=False), "Drawing", len(missing)):
            record = {**owner_record(missing[name]), "code": draw.code, **self.origin}
            file = Issued(self.folder / f"{name}.toml", record, self.plan.question_ids, draw.code)
            batch.files[file.path] = variant_text(copies.linked(draw.keys), record).encode("utf-8", "replace")
            self.variants[name] = Variant(file, draw, self.plan.original.folder)
        batch.files |= copies.files

    def draws(self, search: Search, wanted: int, batch: Batch) -> Iterator[Draw]:
        """Draws that nobody has. In an exam, a problem that runs out of them is shared among students."""
        if not self.plan.varies:
            yield from cycle(self.plan.draws(SeededRandom("")))
        uses, fair = Counter(file.record.get("code") for file, *_ in self.variants.values()), []
        for draw in search:
            fair.append(draw)
            if not uses[draw.code]:
                uses[draw.code] += 1
                yield draw
        if self.number is None or not fair:
            raise search.shortfall(len(self.variants), wanted)
        batch.notes.append(
            self.say(f"Students share its {len(fair):,} fair variants. {self.plan.remedy} for more.")
        )
        yield from islice(cycle(sorted(fair, key=lambda draw: uses[draw.code])), wanted)


def issue(
    plans: Sequence[Plan], seed: str, folder: Path, wanted: int | Sequence[Person], cover: Cover
) -> Batch:
    """Draw the variants that the folder lacks. Nothing is written here, so a shortfall leaves it untouched."""
    problems = [
        _Problem(plan, n, seed, folder) for plan, n in zip(plans, numbers_for(len(plans)), strict=True)
    ]
    _check_layout(problems, folder)
    present = [file for problem in problems for file in problem.present]
    owners = whose.numbered(wanted) if isinstance(wanted, int) else whose.named(wanted, present)
    if len(owners) > VARIANTS:
        raise InputError(f"{len(owners):,} variants are past the limit of {VARIANTS:,}. Split the class.")
    labels = [question_label(problem.number, id) for problem in problems for id in problem.plan.question_ids]
    batch = Batch(labels, 0, was_issued=any(file.record for file in present))
    for problem in problems:
        problem.keep(owners, batch)
    kept = {name: variant.file for problem in problems for name, variant in problem.variants.items()}
    batch.kept = len(kept)
    batch.notes += whose.differences(owners, list(kept.values()))
    # A student keeps the id that was issued, also for a problem that is added later.
    everyone = {**owners, **{name: _owner(file) for name, file in kept.items()}}
    missing = [{name: everyone[name] for name in everyone if name not in each.variants} for each in problems]
    judges = [
        Judge(p.plan) if names and p.plan.varies else None for p, names in zip(problems, missing, strict=True)
    ]
    cover = _with_printable_names(cover, [person for person in everyone.values() if person], batch)
    with Pool(Tasks(judges, cover), min(cores(), len(everyone) // _VARIANTS_PER_PROCESS)) as pool:
        for place, (problem, names, judge) in enumerate(zip(problems, missing, judges, strict=True)):
            if names:
                search = Search(problem.plan, place, seed, pool)
                problem.add(names, problem.draws(search, len(everyone), batch), batch)
                batch.notes += map(problem.say, judge.notes() if judge else ())
        papers = ([problem.variants[name] for problem in problems] for name in sorted(everyone, key=in_order))
        made = with_progress(pool.map(Tasks.handout, papers), "Writing", len(everyone))
        batch.handouts = [handout for _, handout in made]
    return batch


def _check_layout(problems: Sequence[_Problem], folder: Path) -> None:
    """Refuse a folder that holds other problems, or these in another order."""
    held = len(problem_folders(folder)) or any(file.record for file in read_folder(folder))
    if held > len(problems) or (held is True and len(problems) > 1):
        holds = "one problem" if held is True else f"an exam of {held} problems"
        raise InputError(
            f"this holds {holds}. Name the same files as before, or choose a new folder.", str(folder)
        )
    places = {problem.origin["source"]: problem for problem in problems}
    for problem in problems:
        sources = {file.record.get("source") for file in problem.present}
        if problem.origin["source"] not in sources and (moved := [places[s] for s in places if s in sources]):
            raise InputError(
                f"this holds variants of {moved[0].plan.original.name}. Name the files in the same order as before.",
                str(problem.folder),
            )


def _owner(file: Issued) -> Person | None:
    return Person(file.student, file.record.get("name", "")) if "student" in file.record else None


def _renamed(file: Issued, person: Person | None, batch: Batch) -> Issued:
    """The variant under the name that the roster now gives its student."""
    if not (person and person.name and "student" in file.record) or person.name == file.record.get("name"):
        return file
    record = {**file.record, "name": person.name}
    if (content := with_record(file, record)) is None:
        batch.notes.append(f"{file.path} still has another name than the roster. Correct it there.")
        return file
    batch.files[file.path] = content
    return replace(file, record=record)


def _with_printable_names(cover: Cover, people: Sequence[Person], batch: Batch) -> Cover:
    left_out = unprintable({text for person in people for text in (person.id, person.name)})
    if ids := [person.id for person in people if not left_out.isdisjoint((person.id, person.name))]:
        batch.notes.append(
            f"TeX cannot set the names of {listed(ids, 5)}, so their sheets show the id. "
            "To show a name, give it in Latin letters."
        )
    return replace(cover, unprintable=left_out)
