"""Writing files so that nothing is lost: all at once, and never over an input."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from exactprob.core.errors import InputError


def refuse_inputs(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError("this is one of the input files. Choose another name for the output.", str(path))


def write_atomically(path: Path, content: str | bytes, inputs: Iterable[Path] = ()) -> None:
    refuse_inputs(path, inputs)
    payload = content.encode("utf-8") if isinstance(content, str) else content
    target = Path(os.path.realpath(path))
    draft = target.parent / f".exactprob-{os.getpid()}.tmp"
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(payload)  # a pipe or device cannot be replaced
            return
        try:
            draft.write_bytes(payload)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(
            f"cannot be written: {cause}. Check the folder and its free space.", str(path)
        ) from None
