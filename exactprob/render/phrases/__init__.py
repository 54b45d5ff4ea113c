"""All wording, one module per area. Each has PHRASES: {name: (English, German)}.

A template holds {argument}. {n:row|rows} picks by number, and {items:or} joins a list with "or".
"""

from functools import cache
from importlib import import_module

LANGUAGES = ("en", "de")


@cache
def template(id: str, language: str) -> str:
    area, _, name = id.partition(".")
    return str(import_module(f"{__name__}.{area}").PHRASES[name][LANGUAGES.index(language)])
