"""Frozen dataclasses that are cheap to define.

`dataclass(frozen=True)` compiles six methods per class, which takes a millisecond, and every run loads about
a hundred classes. These decorators give each class the same few methods instead.
"""

from __future__ import annotations

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type[Any])


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def entity(cls: Class) -> Class:
    """Like `dataclass(frozen=True, eq=False)`: an instance equals only itself."""
    own = _declared(cls)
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
    key = attrgetter(*(each.name for each in entity(cls)._record_fields if each.compare))

    def __eq__(self: Any, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    def __hash__(self: Any) -> int:
        return hash((cls.__name__, key(self)))

    for method in (__eq__, __hash__):
        setattr(cls, method.__name__, method)
    return cls


def _declared(cls: type[Any]) -> tuple[Field[Any], ...]:
    """The fields, inherited ones first. The class becomes a dataclass only when `replace` or `fields` asks."""
    found = {each.name: each for each in getattr(cls, "_record_fields", ())}
    for name, annotation in cls.__annotations__.items():
        if "ClassVar" not in str(annotation):
            default = vars(cls).get(name, MISSING)
            found[name] = default if isinstance(default, Field) else field(default=default)
            found[name].name = name
    cls._record_fields = tuple(found.values())
    cls.__match_args__ = tuple(found)  # type: ignore[misc]
    cls.__dataclass_fields__ = _LazyFields(cls)
    return tuple(found.values())


class _LazyFields:
    def __init__(self, cls: type[Any]) -> None:
        self.cls = cls

    def __get__(self, instance: object, owner: type) -> object:
        self.cls.__doc__ = self.cls.__doc__ or self.cls.__name__  # or dataclass builds one from the signature
        return dataclass(self.cls, init=False, repr=False, eq=False).__dataclass_fields__


def _default(each: Field[Any]) -> Any:
    if each.default_factory is not MISSING:
        return each.default_factory()
    if each.default is MISSING:
        raise TypeError(f"the field {each.name} needs a value")
    return each.default
