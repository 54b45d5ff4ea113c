"""The files that a command keeps up to date. A ledger of their digests tells them from the teacher's own."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from exactprob.core.errors import InputError
from exactprob.files.output import folders_made, locked, refuse_inputs, write_together


class Outputs:
    """The outputs of one run, which are named after `place`. Make it before reading any of them.

    The run is refused if the ledger, or a `watched` file, changes between then and `write`.
    """

    def __init__(self, place: Path, ledger: Path, watched: Iterable[Path] = ()) -> None:
        self._place, self._ledger = place, ledger
        self._seen = {path: _digest_of(path) for path in (ledger, *watched)}
        self._written: dict[str, str] = {}
        self.has_ledger = False
        with suppress(OSError, ValueError, LookupError, TypeError):  # without one, less is taken for ours
            self._written, self.has_ledger = dict(json.loads(ledger.read_bytes())["files"]), True

    def has_written(self, path: Path) -> bool:
        return self._name(path) in self._written

    def not_ours(self, files: Mapping[Path, bytes]) -> list[Path]:
        """The files in the way whose content no run has written."""
        return [
            path
            for path, content in files.items()
            if _digest_of(path)
            not in (None, _digest(b""), _digest(content), self._written.get(self._name(path)))
        ]

    def write(
        self, files: Mapping[Path, bytes], inputs: Collection[Path], saved: Iterable[Path] = ()
    ) -> list[str]:
        """Write all the files or none. Each of `saved` is first copied to a free name, which the notes give.

        A file that is up to date is not touched, so its time tells when it last changed.
        """
        changed = {path: content for path, content in files.items() if _digest_of(path) != _digest(content)}
        for path in filter(Path.exists, files):
            refuse_inputs(path, inputs)
        digests = self._written | {self._name(path): _digest(content) for path, content in files.items()}
        ledger = json.dumps({"format": 1, "files": digests}, indent=0, sort_keys=True).encode()
        within = (path.parent for path in changed if self._place in path.parents)
        with folders_made(within), locked(self._ledger.with_suffix(".lock"), self._place):
            self.check_unchanged()
            copies = {path: _free_name(path) for path in saved}
            kept = {copy: path.read_bytes() for path, copy in copies.items()}
            write_together({**kept, **changed, self._ledger: ledger})
        return [
            f"{path} held something of yours, and was saved as {copy.name}." for path, copy in copies.items()
        ]

    def remove_others(self, files: Collection[Path]) -> None:
        """Delete what an earlier run wrote and this one did not, unless it has been changed since."""
        for name, digest in self._written.items():
            path = self._ledger.parent / name
            is_inside = self._place.resolve() in path.resolve().parents
            if path not in files and is_inside and _digest_of(path) == digest:
                path.unlink()

    def check_unchanged(self) -> None:
        if moved := [path for path, seen in self._seen.items() if _digest_of(path) != seen]:
            cause = "another run has written it" if self._ledger in moved else f"{moved[0].name} was saved"
            raise InputError(
                f"{cause} during this run, so nothing was written. Run this again.", str(self._place)
            )

    def _name(self, path: Path) -> str:
        return path.relative_to(self._ledger.parent).as_posix()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _digest_of(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() else None


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.saved-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())
