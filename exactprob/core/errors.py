"""What can go wrong, and the wording shared by all messages."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice


class InputError(ValueError):
    """Bad input. The message names the place, the cause and a remedy."""

    def __init__(self, cause: str, *places: str) -> None:
        super().__init__(cause, *places)
        self._cause = cause
        self._places = places

    def __str__(self) -> str:
        return f"{', '.join(self._places)}: {self._cause}" if self._places else self._cause


class InputErrors(InputError):
    """Several faults that were found in one run. The message has a line for each."""

    def __init__(self, *faults: InputError) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.args = self.faults = faults


def raise_all(faults: Sequence[InputError]) -> None:
    """Raise the faults as one error, if there are any."""
    if faults:
        raise faults[0] if len(faults) == 1 else InputErrors(*faults)


class VerificationError(Exception):
    """A step or the answer of a derivation does not hold. This is a fault in exactprob, never in the input."""


class NoValue(Exception):
    """An expression has nothing to evaluate to: it names something that the model does not know."""


class UndefinedValue(ZeroDivisionError):
    """An operation has no result. `cause` names the phrase in `render.phrases.common` that says why."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    @staticmethod
    def cause_of(error: ZeroDivisionError) -> str:
        return error.cause if isinstance(error, UndefinedValue) else "division_by_zero"


# The ways in which a model may decline to give a term a value. Anything else is a fault.
REFUSALS = (InputError, NoValue, ZeroDivisionError)


class NotChecked(Exception):
    """A second route would be too costly. The message completes "Not checked: …" in the solution's JSON."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of the places that an InputError from this block already names."""
    try:
        yield
    except InputError as error:
        faults = error.faults if isinstance(error, InputErrors) else (error,)
        placed = [InputError(fault._cause, place, *fault._places) for fault in faults]
        raise (placed[0] if len(placed) == 1 else InputErrors(*placed)) from None


def quoted(text: object, most: int = 60) -> str:
    """A user's text for a message: in quotes, on one line, and cut when long."""
    shown = "".join(c if c.isprintable() else " " for c in str(text)[: most + 1])
    return f'"{shown[:most]}…"' if len(shown) > most else f'"{shown}"'


def listed(names: Iterable[str], most: int = 12) -> str:
    first = [name[:40] for name in islice(names, most + 1)]
    return ", ".join(first[:most]) + (", …" if len(first) > most else "")


def suggestion(word: str, known: Iterable[str]) -> str:
    """' Did you mean "Long"?', or nothing when no known name is near."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in islice(known, 2000)}
    near = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=0.6)
    return f" Did you mean {quoted(by_folded[near[0]])}?" if near else ""


def unknown(kind: str, word: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones."""
    names = list(known)
    choices = f" Choose from {listed(names, 24)}." if names else ""
    return InputError(f"unknown {kind} {quoted(word)}.{suggestion(word, names)}{choices}")
