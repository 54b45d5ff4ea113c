"""Reading the keys of a section, and the [notation] and [marking] settings."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from exactprob.core.errors import InputError, located, quoted, unknown
from exactprob.core.exact.numbers import as_number, as_text, read_number

if TYPE_CHECKING:
    from exactprob.core.derivation.names import Names

VERDICTS = ("blank", "review", "correct", "imprecise", "other-convention", "follow-through", "wrong")


def check_keys(keys: Iterable[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            raise unknown("key", key, known)


def choice(key: str, value: object, choices: Collection[str]) -> str:
    if as_text(value) not in choices:
        raise unknown(key, as_text(value), choices)
    return as_text(value)


def flag(key: str, value: object) -> bool:
    if not isinstance(value, bool) and getattr(value, "dtype", None) != "bool":  # numpy has its own
        raise InputError(f"{key} is {quoted(value)}. Write true or false, without quotes.")
    return bool(value)


def whole(key: str, value: object, least: int, most: int) -> int:
    number = as_number(as_text(value))
    if number is None or number.denominator != 1 or not least <= number <= most:
        raise InputError(
            f"{key} is {quoted(as_text(value))}. Write a whole number from {least:,} to {most:,}."
        )
    return int(number)


def amount(key: str, value: object) -> Fraction:
    """A number that is not negative."""
    with located(key):
        number = read_number(value)
        if number < 0:
            raise InputError(f"{as_text(value)} is negative. Write 0 or more.")
    return number


def text(key: str, value: object) -> str:
    """A name or label, which a file may also write as a bare number."""
    if value is None or (isinstance(value, Collection) and not isinstance(value, str)):
        raise InputError(f'{key} must be one piece of text. Write it like {key} = "…".')
    return as_text(value)


def texts(key: str, value: object) -> tuple[str, ...]:
    """A list of names; a single one may stand without brackets."""
    if isinstance(value, Mapping):
        raise InputError(f'{key} must be a list. Write it like {key} = ["…", "…"].')
    members = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return () if value is None else tuple(text(f"each entry of {key}", member) for member in members)


def mapping(key: str, value: object) -> dict[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise InputError(
            f"{key} must be a table of keys. Write it like {key} = {{ name = … }} or as [{key}]."
        )
    return {as_text(name): entry for name, entry in (value or {}).items()}


@dataclass(frozen=True)
class Notation:
    """The keys of [notation]. `names` is no key: it holds the letters that a problem's terms are printed as."""

    probability: str = "P"
    product: str = "×"
    events: str = "long"
    digits: int = 3
    decimal: str = "."
    language: str = "en"
    complement: str = "¬"
    joint: str = ","
    numbers: str = "auto"
    macros: tuple[tuple[str, str], ...] = ()
    names: Names | None = field(default=None, compare=False, repr=False)

    def changed(self, keys: Mapping[str, object]) -> Notation:
        """This notation, with those keys of [notation] set anew."""
        if "macros" in keys:
            raise InputError("macros are expanded when a file is read. Put them into its [notation].")
        read = Notation.read(keys)
        return replace(self, **{key: getattr(read, key) for key in keys})

    @staticmethod
    def read(keys: Mapping[str, object]) -> Notation:
        check_keys(keys, [setting.name for setting in fields(Notation) if setting.name != "names"])
        macros = mapping("macros", keys.get("macros"))
        return Notation(
            choice("probability sign", keys.get("probability", "P"), ("P", "p", "Pr", "ℙ")),
            choice("product sign", keys.get("product", "×"), ("×", "·")),
            choice("way to write events", keys.get("events", "long"), ("long", "short")),
            whole("digits", keys.get("digits", 3), 1, 30),
            choice("decimal sign", keys.get("decimal", "."), (".", ",")),
            choice("language", keys.get("language", "en"), ("en", "de")),
            choice("complement sign", keys.get("complement", "¬"), ("¬", "bar", "c", "prime")),
            choice("joint sign", keys.get("joint", ","), (",", "∩")),
            choice("form of numbers", keys.get("numbers", "auto"), ("auto", "fractions", "decimals")),
            tuple((name.removeprefix("\\"), text(f"macro {name}", body)) for name, body in macros.items()),
        )


def _default_credit() -> dict[str, Fraction]:
    full = dict.fromkeys(("correct", "other-convention", "follow-through"), Fraction(1))
    return {**dict.fromkeys(VERDICTS, Fraction(0)), **full, "imprecise": Fraction(1, 2)}


@dataclass(frozen=True)
class Marking:
    digits: int = 2
    lowest_terms: bool = False
    credit: Mapping[str, Fraction] = field(default_factory=_default_credit)
    false_step: str = "wrong"  # the verdict for a right value after a step that is plainly false

    @staticmethod
    def read(keys: Mapping[str, object]) -> Marking:
        check_keys(keys, [setting.name for setting in fields(Marking)])
        credit = _default_credit()
        for verdict, share in mapping("credit", keys.get("credit")).items():
            credit[choice("verdict", verdict, VERDICTS)] = amount(f"credit for {verdict}", share)
            if credit[verdict] > 1:
                raise InputError(f"the credit for {verdict} is a share of the points. Write 0 to 1.")
        digits = whole("digits", keys.get("digits", 2), 1, 30)
        false_step = choice("verdict for a false step", keys.get("false_step", "wrong"), ("wrong", "review"))
        return Marking(digits, flag("lowest_terms", keys.get("lowest_terms", False)), credit, false_step)
