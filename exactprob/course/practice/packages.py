"""The Python packages that the browser loads, zipped from the copies that are installed here."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

# Each is fetched when it is first imported.
PACKAGES = ("exactprob", "sympy", "mpmath", "latex2mathml", "charset_normalizer")
_SUFFIXES = (".py", ".txt")
_LEFT_OUT = {"tests", "benchmarks", "__pycache__"}


def archive(package: str) -> bytes:
    """The same bytes for the same files, so that a browser's copy stays valid when the site is written again."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, content in sorted((*_sources(package), *_notices(package))):
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _sources(package: str) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in folder.rglob("*"):
        inner = path.relative_to(folder.parent)
        if path.suffix in _SUFFIXES and _LEFT_OUT.isdisjoint(inner.parts):
            yield inner.as_posix(), path.read_bytes()


def _notices(package: str) -> Iterator[tuple[str, bytes]]:
    """Its version and its licence, which go with each copy."""
    if package == "exactprob":
        return
    installed = distribution(package)
    for file in installed.files or ():
        if file.parts[0].endswith(".dist-info") and file.name.upper().startswith(("METADATA", "LICENSE")):
            yield file.as_posix(), file.read_binary()
