"""Writing files so that nothing is lost: all at once, and never over an input."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from exactprob.core.errors import InputError

_LOCK_SECONDS = 5


def refuse_inputs(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError("this is one of the input files. Choose another name for the output.", str(path))


def write_atomically(path: Path, content: str | bytes, inputs: Iterable[Path] = ()) -> None:
    refuse_inputs(path, inputs)
    write_together({path: content.encode("utf-8") if isinstance(content, str) else content})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write all the files or none. Each is drafted beside its place, and a failure takes back what was done."""
    drafts: list[tuple[Path, Path, Path]] = []
    with ExitStack() as tidy, ExitStack() as undo:
        for number, (path, content) in enumerate(files.items()):
            with _writing(path):
                if path.exists() and not path.is_file():
                    path.write_bytes(content)  # a pipe or device cannot be replaced
                    continue
                target = Path(os.path.realpath(path))
                draft = target.parent / f".exactprob-{os.getpid()}-{number}.tmp"
                tidy.callback(_quietly, draft.unlink)
                draft.write_bytes(content)
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                drafts.append((path, draft, target))
        for path, draft, target in drafts:
            with _writing(path):
                if not target.exists():
                    undo.callback(_quietly, target.unlink)
                elif len(drafts) > 1:
                    earlier = target.replace(draft.with_suffix(".old"))
                    undo.callback(earlier.replace, target)
                draft.replace(target)
        undo.pop_all()
        for _, draft, _ in drafts:
            _quietly(draft.with_suffix(".old").unlink)


@contextmanager
def folders_made(folders: Iterable[Path]) -> Iterator[None]:
    """Make the folders that are missing, and remove them again if the block fails."""
    with ExitStack() as undo:
        for folder in dict.fromkeys(
            each for last in set(folders) for each in (*reversed(last.parents), last)
        ):
            if not folder.is_dir():
                with _writing(folder):
                    folder.mkdir(exist_ok=True)
                undo.callback(_quietly, folder.rmdir)
        yield
        undo.pop_all()


@contextmanager
def locked(lock: Path, output: Path) -> Iterator[None]:
    """Let one process at a time write the `output`. The file `lock` exists while one does."""
    deadline = time.monotonic() + _LOCK_SECONDS
    with _writing(output):
        while not _created(lock):
            if time.monotonic() > deadline:
                raise InputError(
                    f"another run is writing this. Try again; or, if none is running, delete {lock}.",
                    str(output),
                )
            time.sleep(0.05)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)


def _created(path: Path) -> bool:
    with suppress(FileExistsError):
        path.touch(exist_ok=False)
        return True
    return False


def _quietly(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(
            f"cannot be written: {cause}. Check the folder and its free space.", str(path)
        ) from None
