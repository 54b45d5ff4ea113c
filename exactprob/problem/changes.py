"""A question's `with`: the model with some keys replaced, and how the question says what has changed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.worked import Worked
from exactprob.core.errors import InputError, located, unknown
from exactprob.core.exact.numbers import as_text
from exactprob.core.expr.nodes import Relation
from exactprob.core.phrase import Words, say
from exactprob.problem.sections import Definitions, Sections, built_topic, files_in, keys_of, read_section
from exactprob.topics.shared.model import model_class
from exactprob.topics.shared.topic import Topic

_SOURCES_OF_ROWS = {"data", "file", "crosstab"}  # one of these replaces the others


@dataclass(frozen=True, eq=False)
class Change:
    """The model of a question with these replaced `keys`. `files` are the ones that it reads."""

    keys: Mapping[str, Any]
    topic: Topic
    files: tuple[Path, ...]

    @staticmethod
    def read(keys: Mapping[str, Any], ask: str, base: Sections, defined: Definitions, folder: Path) -> Change:
        with located("with"):
            sections = _replaced(base, keys, folder)
            try:
                topic = built_topic(sections, defined, lenient=True)
            except InputError:
                # A name that this question does not use may make no sense in its model.
                topic = built_topic(sections, defined.needed_for(f"{ask} {keys}"), lenient=True)
        return Change(keys, topic, tuple(files_in(sections)))

    def told(self, worked: Worked, base: Topic, setup: str) -> Worked:
        """The question, saying what is new. Where the author has worded it, that goes where `setup` says."""
        sentence, below = self._difference(base)
        implied = tuple(block for block in self.topic.statement() if block not in below)
        worked = replace(worked, model=repr(sorted(self.keys.items())), implied=implied)
        if setup == "question" or not worked.question.text:
            first, second = (worked.words, sentence) if below else (sentence, worked.words)
            return replace(worked, words=say("common.sentences", first=first, second=second), given=below)
        return replace(worked, setup=(Note(sentence), *below)) if setup == "solution" else worked

    def _difference(self, base: Topic) -> tuple[Words, tuple[Block, ...]]:
        """A sentence on what has changed, and the blocks that follow it."""
        if (facts := self.topic.suppositions()) and facts != base.suppositions():
            return _supposed(base.suppositions(), facts), ()
        old, new = base.statement(), self.topic.statement()
        added = tuple(block for block in new if block not in old)
        if not added:
            return self._settings(), ()
        if len(added) == 1 and isinstance(added[0], Note):
            return say("common.instead", change=added[0].words), ()
        return say("common.instead_below"), added

    def _settings(self) -> Words:
        """The keys as the author wrote them, for a change that the model's statement does not show."""
        pairs = (say("common.setting", key=key, value=as_text(value)) for key, value in self.keys.items())
        return say("common.instead_keys", settings=tuple(pairs))


def _replaced(base: Sections, keys: Mapping[str, Any], folder: Path) -> Sections:
    if not base:
        raise InputError("this problem has no section whose keys could be replaced. Leave it out.")
    sections = {section: dict(entries) for section, entries in base.items()}
    for key, value in keys.items():
        owners = [
            section for section in base if model_class(section)._has_own_keys or key in keys_of(section)
        ]
        if not owners:
            raise unknown("key", key, dict.fromkeys(key for section in base for key in keys_of(section)))
        owner = next((section for section in owners if key in base[section]), owners[0])
        for other in _SOURCES_OF_ROWS - keys.keys() if key in _SOURCES_OF_ROWS else ():
            sections[owner].pop(other, None)
        sections[owner].update(read_section(owner, {key: value}, folder))
    return sections


def _supposed(old: Sequence[Words], new: Sequence[Words]) -> Words:
    added = tuple(fact for fact in new if fact not in old)
    removed = [fact for fact in old if fact not in new]
    if added and not removed:
        return say("common.suppose_also", facts=added)
    if added and {*map(_subject, removed)} <= {*map(_subject, added)}:
        return say("common.suppose", facts=added)
    return say("common.suppose_only", facts=tuple(new))


def _subject(fact: Words) -> Words:
    return fact.terms[0] if isinstance(fact, Relation) else fact
