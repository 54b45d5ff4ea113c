"""The [variants] section: what may change from one variant to the next."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle
from pathlib import Path
from typing import Any

from exactprob.core import settings
from exactprob.core.derivation.answers import Labels
from exactprob.core.derivation.worked import Worked
from exactprob.core.errors import InputError, located, quoted
from exactprob.core.exact.numbers import as_number
from exactprob.core.exact.rounding import readable_text
from exactprob.core.expr.events import Is
from exactprob.core.expr.walking import walk
from exactprob.course.digest import digest
from exactprob.files.parameters import Parameter, fill, filled, read_parameters
from exactprob.files.text import read_text
from exactprob.files.toml import parse_toml
from exactprob.problem import ProblemFile, read_problem
from exactprob.topics import SECTIONS
from exactprob.topics.shared.topic import ROWS_SHOWN
from exactprob.topics.shared.varying.resampling import Keys, Original, Resampler, varying_of
from exactprob.topics.shared.varying.seeded import SeededRandom

_KEYS = ("parameters", "resample", "rows", "require", "largest_denominator", "issued")
_REPEATS_PER_ROW = 100  # small data runs out of variants, and then grows a row at a time
_ROWS_FOR_VARIETY = 8  # the most that it grows only to give other answers
_PASSED_IN_VAIN = 50
_NUMBER_WORDS = (
    "three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen",
    "drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn",
)


@dataclass(frozen=True)
class Draw:
    """The keys of a candidate. `code` is the same for the same numbers and data."""

    keys: Keys
    code: str
    is_repeat: bool
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    """How one problem varies. `template` is the file as written, with its {{…}} in place."""

    original: ProblemFile
    solved: Sequence[Worked]
    template: Keys
    parameters: dict[str, Parameter]
    resampler: Resampler | None
    conditions: tuple[str, ...]
    largest_denominator: int | None

    @property
    def varies(self) -> bool:
        return bool(self.parameters or self.resampler)

    @property
    def question_ids(self) -> tuple[str, ...]:
        return tuple(question.id for question in self.original.questions)

    @property
    def section(self) -> str:
        """The section that holds the problem's model, and so its data."""
        return _sections(self.original)[0]

    @property
    def steady_queries(self) -> dict[str, str]:
        """The queries whose answers must not change, each with that requirement in words."""
        if self.resampler and self.resampler.is_sample:
            return {}
        declared = (varying_of(section).steady_queries for section in _sections(self.original))
        return {query: words for queries in declared for query, words in queries.items()}

    @property
    def remedy(self) -> str:
        if self.parameters:
            return "Widen the ranges"
        if self.resampler and self.resampler.keeps_size:
            return "The text states the size of the data, which keeps it from growing. Reword that"
        return "Start from more data"

    def draws(self, random: SeededRandom) -> Iterator[Draw]:
        """Each combination of parameters once, or without end where data is resampled.

        At first a draw is passed over if an earlier one had its gist. That ends when new gists run out.
        """
        combinations = random.order(math.prod(len(p.choices) for p in self.parameters.values()))
        codes: set[str] = set()
        gists: set[Hashable] = set()
        repeats = passed = passed_in_a_row = 0
        for combination in cycle(combinations) if self.resampler else combinations:
            values = {}
            for name, parameter in self.parameters.items():
                combination, index = divmod(combination, len(parameter.choices))
                values[name] = parameter.choices[index]
            keys, data = filled(self.template, values), ""
            keys.pop("variants", None)
            if self.resampler:
                section = self.section
                spare = max(repeats // _REPEATS_PER_ROW, min(passed // _REPEATS_PER_ROW, _ROWS_FOR_VARIETY))
                keys["questions"] = _questions_with_ignore(keys, section)
                keys[section], data, gist = self.resampler.draw(keys[section], random, spare)
                if gist is not None and passed_in_a_row < _PASSED_IN_VAIN:
                    if (combination_and_gist := (*values.values(), gist)) in gists:
                        passed, passed_in_a_row = passed + 1, passed_in_a_row + 1
                        continue
                    gists.add(combination_and_gist)
                    passed_in_a_row = 0
            code = digest("\n".join([*values.values(), data]))
            is_repeat = code in codes
            repeats += is_repeat
            codes.add(code)
            conditions = tuple(fill(condition, values) for condition in self.conditions)
            yield Draw(keys, code, is_repeat, conditions)


def changes_in(keys: Mapping[str, Any]) -> dict[str, Keys]:
    """The `with` of each question that has one, by its id."""
    entries = keys["questions"].items()
    return {id: entry["with"] for id, entry in entries if isinstance(entry, Mapping) and "with" in entry}


def _has_own_rows(change: Keys) -> bool:
    return "data" in change or "file" in change


def _questions_with_ignore(keys: Keys, section: str) -> Keys:
    """The questions. Drawn data has no columns to ignore, but the rows that a question brings along still have."""
    questions = dict(keys["questions"])
    for id, change in changes_in(keys).items():
        if _has_own_rows(change) and "ignore" in keys[section]:
            questions[id] = {**questions[id], "with": {"ignore": keys[section]["ignore"], **change}}
    return questions


def _check_resampled(template: Keys, original: ProblemFile, data: Resampler) -> None:
    own = _sections(original)[0]
    if any(template[own].get(key) != original.keys[own].get(key) for key in data.sources):
        raise InputError("data that holds parameters cannot be resampled too. Set resample = false.")
    for id, change in changes_in(template).items():
        if "ignore" in change and "ignore" in template[own] and not _has_own_rows(change):
            raise InputError(
                f"question {id} changes ignore, and resampled data lacks the ignored columns. Set resample = false."
            )


def read_plan(path: Path, must_vary: bool = True) -> Plan:
    original, template = read_problem(path), parse_toml(read_text(path))
    solved = original.worked().questions
    with located(str(path)):
        parameters = read_parameters(template)
        with located("[variants]"):
            section = settings.mapping("variants", template.get("variants"))
            settings.check_keys(section, _KEYS)
            _check_used(template, parameters)
            limit = section.get("largest_denominator")
            data = _resampler(section, original, solved, bool(parameters), must_vary)
            if data:
                _check_resampled(template, original, data)
            return Plan(
                original,
                solved,
                template,
                parameters,
                data,
                settings.texts("require", section.get("require")),
                None if limit is None else settings.whole("largest_denominator", limit, 1, 10**100),
            )


def _sections(problem: ProblemFile) -> list[str]:
    return [section for section in SECTIONS if section in problem.keys]


def _check_used(template: Keys, parameters: Mapping[str, Parameter]) -> None:
    """Refuse a parameter that changes nothing, since it would make equal variants count as distinct."""
    places = re.findall(r"\{\{([^{}]*)\}\}", repr({**template, "variants": None}))
    used = {name for place in places for name in re.findall(r"\w+", place)}
    if unused := next((name for name in parameters if name not in used), None):
        raise InputError(f"the parameter {unused} is not used. Write {{{{{unused}}}}} where it belongs.")


def _resampler(
    section: Mapping[str, Any],
    original: ProblemFile,
    solved: Sequence[Worked],
    has_parameters: bool,
    must_vary: bool,
) -> Resampler | None:
    wanted = settings.flag("resample", section.get("resample", not has_parameters or "rows" in section))
    mentioned = _numbers_in_prose(original)
    size = _size(settings.text("rows", section["rows"])) if "rows" in section else None
    found = None
    if wanted and (sections := _sections(original)):
        own, *others = sections
        keeps_order = any(
            key in original.keys[other] for other in others for key in varying_of(other).positional_keys
        )
        decisions = [
            worked.derivation.answer for worked in solved if isinstance(worked.derivation.answer, Labels)
        ]
        picks_class = bool(decisions) and all(len(decision.winners) == 1 for decision in decisions)
        found = varying_of(own).resampler(
            Original(
                original.keys[own], original.folder, size, mentioned, _asked(solved), keeps_order, picks_class
            )
        )
    is_demanded = wanted and ("resample" in section or "rows" in section)
    if found is None and (is_demanded or (must_vary and not has_parameters)):
        raise InputError(
            "there is no data to resample here. Write {{p}} in place of a number, and give its values under "
            '[variants.parameters], as in p = { value = "10%", range = "5%..20%" }.'
        )
    if found and "resample" not in section:
        stale = (mentioned & found.moving) - found.steady - _numbers_in_settings(original) - {0, 1, 2}
        if stale:
            raise InputError(
                f"the text mentions {readable_text(min(stale))}, which is also a count that variants change. "
                "Reword it, or add resample = true if the text holds for any data"
                + ("." if must_vary else ", or resample = false to give everyone the same.")
            )
    return found


def _asked(solved: Sequence[Worked]) -> set[tuple[str, str]]:
    """The columns and values that the questions name."""
    return {
        (node.var.name, node.value) for each in solved for node in walk(each.query) if isinstance(node, Is)
    }


def _size(rows: str) -> range:
    first, dots, last = rows.partition("..")
    low, high = (settings.whole("rows", end, 2, ROWS_SHOWN) for end in (first, last if dots else first))
    if high < low:
        raise InputError(f"rows is {quoted(rows)}. Put the lower end first.")
    return range(low, high + 1)


def _numbers(text: str) -> set[Fraction]:
    found = re.findall(r"(?<![\w.])\d+(?:\.\d+)?(?: ?%)?", re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))
    return {number for number in map(as_number, found) if number is not None}


def _numbers_in_prose(problem: ProblemFile) -> set[Fraction]:
    texts = (
        problem.keys.get("title"),
        problem.keys.get("text"),
        *(t for q in problem.questions for t in (q.text, q.answer)),
    )
    prose = " ".join(str(text) for text in texts if text)
    words = set(re.findall(r"\w+", prose.casefold()))
    spelled = (n for names in _NUMBER_WORDS for n, name in enumerate(names.split(), 3) if name in words)
    return {*_numbers(prose), *map(Fraction, spelled)}


def _numbers_in_settings(problem: ProblemFile) -> set[Fraction]:
    """Numbers that the prose may repeat from a query or a key, such as the 5 of folds = 5."""
    sections = (section for section in problem.keys.values() if isinstance(section, Mapping))
    values = (str(value) for section in sections for value in section.values())
    stated = {number for value in values if len(value) < 30 and (number := as_number(value)) is not None}
    return stated | _numbers(" ".join(question.ask for question in problem.questions))
