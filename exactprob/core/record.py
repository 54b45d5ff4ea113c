"""Frozen dataclasses that cost nothing to define.

`dataclass(frozen=True)` compiles six methods per class, about a millisecond. With some seventy classes that
is half of the start-up time, so the classes that every run loads share these methods instead.
"""

from __future__ import annotations

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type[Any])


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: Class) -> Class:
    """Like `dataclass(frozen=True)`, for fields without a `default_factory`."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass would build one from the signature
    dataclass(cls, init=False, repr=False, eq=False)
    own = fields(cls)
    names = tuple(each.name for each in own)
    defaults = tuple(each.default for each in own)
    required = sum(default is MISSING for default in defaults)
    key = attrgetter(*(each.name for each in own if each.compare))

    def __init__(self: Any, *values: Any, **named: Any) -> None:
        given = len(values)
        values += tuple(map(named.pop, names[given:], defaults[given:])) if named else defaults[given:]
        if named or given > len(names) or (given < required and any(value is MISSING for value in values)):
            raise TypeError(f"{cls.__name__} takes {', '.join(names)}")
        self.__dict__.update(zip(names, values))  # noqa: B905 (the lengths are checked, and this is hot)

    def __eq__(self: Any, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    def __hash__(self: Any) -> int:
        return hash((cls.__name__, key(self)))

    def __repr__(self: Any) -> str:
        return f"{cls.__name__}({', '.join(repr(getattr(self, each.name)) for each in own if each.repr)})"

    def __setattr__(self: Any, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(name)

    for method in (__init__, __eq__, __hash__, __repr__, __setattr__):
        setattr(cls, method.__name__, method)
    return cls
