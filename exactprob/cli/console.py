"""Standard output."""

from __future__ import annotations

import os
import sys

from exactprob.render.formats.console_signs import for_encoding


def show(text: str) -> None:
    """Print text for a person, in the console's own encoding."""
    sys.stdout.write(for_encoding(text, sys.stdout.encoding or "utf-8"))
    sys.stdout.flush()


def emit(source: str) -> None:
    """Print a file's content, which is UTF-8 whatever the console is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(source.encode("utf-8", "replace"))
    sys.stdout.buffer.flush()


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
