"""Pyodide, the Python that runs in a browser: finding a copy, or having npm fetch one."""

from __future__ import annotations

import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

from exactprob.core.errors import InputError

VERSION = "314.0.8"
PACKAGE = f"pyodide@{VERSION}"
# Each file that the site needs, and its name there. Many web servers do not know that .mjs is a script.
_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
# Of those files, joined, in VERSION. A copy that was cut short would only fail in the students' browsers.
_SHA256 = "8545dca6c58d36f0a5f02bb5ef3c09c5cfd11cade21aa26e63a128390c02926f"
_HOW_TO_GET = f"run `npm install {PACKAGE}` on any computer, and name its node_modules/pyodide with --runtime"
_FETCH_SECONDS = 300


def runtime_files(copy: Path | None) -> dict[str, bytes]:
    """The runtime, by the paths that it has in the site. `copy` is the npm package, as a folder or an archive."""
    if copy is not None:
        return _of_copy(copy)
    with tempfile.TemporaryDirectory() as folder:
        return _of_copy(_fetched(Path(folder)))


def _fetched(folder: Path) -> Path:
    """npm keeps what it has fetched, so only the first call needs the network."""
    if (npm := shutil.which("npm")) is None:
        raise InputError(
            f"the site needs Pyodide, and npm is not installed. Install Node.js, which has npm; or {_HOW_TO_GET}."
        )
    command = [npm, "pack", PACKAGE, "--prefer-offline", "--ignore-scripts", "--silent"]
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=_FETCH_SECONDS)
    except subprocess.SubprocessError:
        raise InputError(f"npm could not fetch {PACKAGE}. Check the network; or {_HOW_TO_GET}.") from None
    return next(folder.glob("*.tgz"))


def _of_copy(copy: Path) -> dict[str, bytes]:
    try:
        if copy.is_dir():
            places = (copy / "node_modules/pyodide", copy / "pyodide", copy)
            folder = next(place for place in places if place.is_dir())
            return _read(lambda name: (folder / name).read_bytes(), copy)
        with tarfile.open(copy) as archive:
            return _read(lambda name: _member(archive, f"package/{name}"), copy)
    except InputError:
        raise
    except (OSError, KeyError, TypeError, ValueError, EOFError, tarfile.TarError):
        raise InputError(f"this is no copy of Pyodide. To get one, {_HOW_TO_GET}.", str(copy)) from None


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    if (file := archive.extractfile(name)) is None:
        raise KeyError(name)
    return file.read()


def _read(content: Callable[[str], bytes], copy: Path) -> dict[str, bytes]:
    about = json.loads(content("package.json"))
    if about["name"] != "pyodide":
        raise KeyError("pyodide")
    line, _, patch = str(about["version"]).rpartition(".")
    if line != VERSION.rpartition(".")[0] or not patch.isdigit():
        raise InputError(
            f"this is Pyodide {about['version']}, and the site needs {VERSION}. To get that, {_HOW_TO_GET}.",
            str(copy),
        )
    files = {f"pyodide-{line}.{patch}/{new}": content(name) for name, new in _FILES.items()}
    if about["version"] == VERSION and hashlib.sha256(b"".join(files.values())).hexdigest() != _SHA256:
        raise InputError(f"this copy of Pyodide is damaged. To get a whole one, {_HOW_TO_GET}.", str(copy))
    return files
