"""Finds the wording of a phrase. Each module of phrases has PHRASES: {name: (English, German)}.

"common.yes" is in `common.py` here. "TOPIC.name" is in the topic's `phrases.py`, and "TOPIC.MODULE.name" in
another module of its folder.

A template holds {argument}. {n:row|rows} picks by number, and {items:or} joins a list with "or".
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

LANGUAGES = ("en", "de")


@cache
def template(id: str, language: str) -> str:
    area, _, name = id.rpartition(".")
    return _phrases(area)[name][LANGUAGES.index(language)]


@cache
def _phrases(area: str) -> dict[str, tuple[str, str]]:
    if "." in area:
        module = f"exactprob.topics.{area}"
    elif find_spec(f"{__name__}.{area}"):
        module = f"{__name__}.{area}"
    else:
        module = f"exactprob.topics.{area}.phrases"
    phrases: dict[str, tuple[str, str]] = import_module(module).PHRASES
    return phrases
