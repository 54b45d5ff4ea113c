"""Frozen dataclasses that are cheap to define.

`dataclass(frozen=True)` compiles six methods per class, which takes a millisecond, and every run loads about
a hundred classes. These decorators give each class the same few methods instead.
"""

from __future__ import annotations

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type[Any])


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def entity(cls: Class) -> Class:
    """Like `dataclass(frozen=True, eq=False)`: an instance equals only itself."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass would build one from the signature
    dataclass(cls, init=False, repr=False, eq=False)
    own = fields(cls)
    names = tuple(each.name for each in own)
    defaults = tuple(each.default for each in own)
    # From this many positional values on, plain defaults complete them.
    enough = max((index for index, default in enumerate(defaults, 1) if default is MISSING), default=0)

    def __init__(self: Any, *values: Any, **named: Any) -> None:
        given = len(values)
        if named or given < enough:
            values += tuple(
                [named.pop(each.name) if each.name in named else _default(each) for each in own[given:]]
            )
        else:
            values += defaults[given:]
        if named or given > len(names):
            raise TypeError(f"{cls.__name__} takes {', '.join(names)}")
        self.__dict__.update(zip(names, values))  # noqa: B905 (the lengths are checked, and this is hot)

    def __repr__(self: Any) -> str:
        return f"{cls.__name__}({', '.join(repr(getattr(self, each.name)) for each in own if each.repr)})"

    def __setattr__(self: Any, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError(name)

    for method in (__init__, __repr__, __setattr__):
        setattr(cls, method.__name__, method)
    return cls


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: Class) -> Class:
    """Like `dataclass(frozen=True)`: instances with equal fields are equal."""
    key = attrgetter(*(each.name for each in fields(entity(cls)) if each.compare))

    def __eq__(self: Any, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    def __hash__(self: Any) -> int:
        return hash((cls.__name__, key(self)))

    for method in (__eq__, __hash__):
        setattr(cls, method.__name__, method)
    return cls


def _default(each: Field[Any]) -> Any:
    if each.default_factory is not MISSING:
        return each.default_factory()
    if each.default is MISSING:
        raise TypeError(f"the field {each.name} needs a value")
    return each.default
