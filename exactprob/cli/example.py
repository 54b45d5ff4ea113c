"""exactprob example"""

from __future__ import annotations

import tomllib
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import unknown
from exactprob.topics import SECTIONS

EXAMPLES = Path(__file__).parent.parent / "examples"


@click.command()
@click.argument("name", required=False)
def example(name: str | None) -> None:
    """List the example problems, or print the one called NAME.

    To start from one: exactprob example films > films.toml
    """
    texts = {path.stem: path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.toml"))}
    if name is None:
        width = max(map(len, texts))
        console.show("".join(f"{stem:{width}}  {_summary(text)}\n" for stem, text in texts.items()))
    elif name in texts:
        console.emit(texts[name])
    else:
        raise unknown("example", name, texts)


def _summary(text: str) -> str:
    """An example's section and title, as two columns."""
    problem = tomllib.loads(text)
    section = next((f"[{name}]" for name in SECTIONS if name in problem), "")
    return f"{section:{max(map(len, SECTIONS)) + 2}}  {problem['title']}"
