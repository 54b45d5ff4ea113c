"""From the sections of a problem file to its model, with the author's names."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from exactprob.core import settings
from exactprob.core.errors import InputError, located
from exactprob.core.expr.definitions import with_events, with_meanings, with_variables
from exactprob.files.tables.cells import without_sheet
from exactprob.topics import SECTIONS
from exactprob.topics.shared.model import Model, model_class, topic_of
from exactprob.topics.shared.topic import Topic

PATH_KEYS = ("file", "test")
_NOT_SECTION_KEYS = ("symbols", "events", "classifier")

Sections = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Definitions:
    """What a file defines beside its model."""

    symbols: Any
    variables: Mapping[str, str]
    events: Mapping[str, str]
    meanings: Mapping[str, str]

    @staticmethod
    def read(keys: Mapping[str, Any]) -> Definitions:
        def texts(section: str, noun: str) -> dict[str, str]:
            entries = settings.mapping(section, keys.get(section))
            if section == "variables" and (
                law := next((n for n in entries if isinstance(entries[n], Mapping)), None)
            ):
                raise InputError(
                    "beside another model, [variables] only names its terms. Put laws in a file of their own.",
                    f"variable {law}",
                )
            return {name: settings.text(f"{noun} {name}", entry) for name, entry in entries.items()}

        variables = {} if "variables" in sections_in(keys) else texts("variables", "variable")
        events = texts("events", "event")
        return Definitions(keys.get("symbols", ()), variables, events, texts("meanings", "the meaning of"))

    def needed_for(self, text: str) -> Definitions:
        """Just the variables and events that the text uses, directly or through others."""
        defined, needed = {**self.variables, **self.events}, set[str]()
        while new := _words([text, *(defined[name] for name in needed)]) & defined.keys() - needed:
            needed |= new
        return replace(
            self,
            variables={name: entry for name, entry in self.variables.items() if name in needed},
            events={name: entry for name, entry in self.events.items() if name in needed},
        )


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in re.findall(r"\w+", text)}


def sections_in(keys: Mapping[str, Any]) -> list[str]:
    """The sections that make the model. [variables] is one only if it stands alone."""
    found = [section for section in SECTIONS if section in keys]
    return [section for section in found if section != "variables"] or found


@cache
def keys_of(section: str) -> list[str]:
    return [key for key in inspect.signature(model_class(section)).parameters if key not in _NOT_SECTION_KEYS]


def read_section(section: str, entries: object, folder: Path) -> dict[str, Any]:
    """A section's keys, with its paths taken from the problem's folder."""
    keys = settings.mapping(section, entries)
    with located(f"[{section}]"):
        if model_class(section)._has_own_keys:
            if taken := next((key for key in keys if key in _NOT_SECTION_KEYS), None):
                raise InputError(
                    f"{taken} cannot be a variable. If it is the file's own key, move it above the section."
                )
            return keys
        settings.check_keys(keys, keys_of(section))
        return {
            key: folder / settings.text(key, value) if key in PATH_KEYS else value
            for key, value in keys.items()
        }


def read_sections(keys: Mapping[str, Any], folder: Path) -> Sections:
    return {section: read_section(section, keys[section], folder) for section in sections_in(keys)}


def files_in(sections: Sections) -> Iterator[Path]:
    for keys in (keys for section, keys in sections.items() if not model_class(section)._has_own_keys):
        yield from (without_sheet(keys[key])[0] for key in PATH_KEYS if key in keys)


def built_topic(sections: Sections, defined: Definitions, lenient: bool = False) -> Topic:
    """The model of these sections. With `lenient`, a meaning for something that it lacks is passed over."""
    # A model's own keys may use events, but only those that need no named variable.
    early = dict(
        takewhile(lambda event: _words(event[1:]).isdisjoint(defined.variables), defined.events.items())
    )
    topic = topic_of(_model(sections, defined.symbols, early))
    later = {name: text for name, text in defined.events.items() if name not in early}
    if defined.variables:
        topic.scope = with_events(with_variables(topic.scope, defined.variables), later)
    if lenient:
        for name, words in defined.meanings.items():
            with suppress(InputError):
                topic.scope = with_meanings(topic.scope, {name: words})
    elif defined.meanings:
        topic.scope = with_meanings(topic.scope, defined.meanings)
    return topic


def _model(sections: Sections, symbols: Any, events: Mapping[str, str]) -> Model:
    models = [section for section in sections if not model_class(section)._judges_another]
    if len(models) > 1:
        raise InputError(f"[{models[0]}] and [{models[1]}] are two models. Put each in a file of its own.")
    model = None
    for section in sections:
        beside: dict[str, Any] = {} if model is None else {"classifier": model}
        with located(f"[{section}]"):
            model = model_class(section)(**sections[section], **beside, symbols=symbols, events=events)
    return model or Model(Topic(), symbols, events)
