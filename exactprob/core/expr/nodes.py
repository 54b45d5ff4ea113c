"""The expression tree. Nodes are immutable and never simplified, so 30/50 stays 30/50.

To add a node: define it here or in `events`, give it a value in `evaluate`, and a form in
`render.math.printer`. A new function is not a node, but a row in `functions`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from exactprob.core.exact.numbers import Value, Values, as_number, as_text, read_number
from exactprob.core.exact.rounding import terminating


class Expr:
    """Arithmetic operators build a tree and compute nothing."""

    def __add__(self, other: Expr | int) -> Expr:
        return Add((*(self.terms if isinstance(self, Add) else (self,)), _node(other)))

    def __radd__(self, other: int) -> Expr:
        return _node(other) + self

    def __sub__(self, other: Expr | int) -> Expr:
        return self + Neg(_node(other))

    def __rsub__(self, other: int) -> Expr:
        return _node(other) - self

    def __neg__(self) -> Expr:
        return Neg(self)

    def __mul__(self, other: Expr | int) -> Expr:
        return product((self, _node(other)))

    def __rmul__(self, other: int) -> Expr:
        return _node(other) * self

    def __truediv__(self, other: Expr | int) -> Expr:
        return Div(self, _node(other))

    def __rtruediv__(self, other: int) -> Expr:
        return Div(_node(other), self)

    def __pow__(self, other: Expr | int) -> Expr:
        return Pow(self, _node(other))


@dataclass(frozen=True)
class Num(Expr):
    """An integer, or a decimal or percentage that prints as `written`."""

    value: Fraction
    written: str | None = None
    # A worked-out number, whose form [notation] may choose.
    is_result: bool = field(default=False, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Rounded(Expr):
    """An exact value that prints as a decimal. The printer writes ≈ where digits were cut."""

    value: Value
    digits: int | None = None
    scientific: bool = False  # with a power of ten whatever its size, to match what it is compared with
    in_places: bool = False  # digits before the point come on top, so that 1.585 matches 0.918


@dataclass(frozen=True)
class Sym(Expr):
    """A symbol. Greek names print as letters, x1 as x₁, longer names upright. "pi" is the constant."""

    name: str
    bold: bool = False


@dataclass(frozen=True)
class Label(Expr):
    """A user's word. A value of an ordered variable, such as J, carries its rank."""

    text: str
    rank: int | None = None


@dataclass(frozen=True)
class Sub(Expr):
    base: Expr
    indices: tuple[Expr, ...]


@dataclass(frozen=True)
class Known(Expr):
    """A name with its value: prints as `shown`, evaluates to `value`. The verifier checks that they agree."""

    shown: Expr
    value: Value | Values


@dataclass(frozen=True)
class Add(Expr):
    terms: tuple[Expr, ...]


@dataclass(frozen=True)
class Neg(Expr):
    operand: Expr


@dataclass(frozen=True)
class Mul(Expr):
    """A product. A `tight` one, like 2α, prints without signs where that cannot be misread."""

    factors: tuple[Expr, ...]
    tight: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Div(Expr):
    top: Expr
    bottom: Expr
    is_result: bool = field(default=False, compare=False, repr=False)  # a worked-out fraction, as for Num


@dataclass(frozen=True)
class Pow(Expr):
    base: Expr
    exponent: Expr


@dataclass(frozen=True)
class Call(Expr):
    """A function of the table in `functions`, applied to its arguments."""

    name: str
    args: tuple[Expr, ...]


@dataclass(frozen=True)
class Ask(Expr):
    """name(args | given): a query other than P, or any function that only a model can evaluate."""

    name: str
    args: tuple[Expr, ...] = ()
    given: tuple[Expr, ...] = ()
    symbol: str | None = field(default=None, compare=False, repr=False)  # typeset in place of the name


@dataclass(frozen=True)
class Elided(Expr):
    """Prints as "…", and stands for its `hidden` members in the sum, product or list around it."""

    hidden: tuple[Expr, ...]


@dataclass(frozen=True)
class Running:
    """A node in the body of a Σ or Π, and what stands in its place in each term."""

    name: Expr
    values: tuple[Expr, ...]


@dataclass(frozen=True)
class Big(Expr):
    """A large operator: sum, product, argmax, min or max. `body` is printed, and `meaning` is evaluated.

    The verifier writes the body out term by term, and compares. It reads limits such as k = 0 … 5 or
    k ∈ {1, 4} by itself; for any others, `running` lists the terms.
    """

    operator: str
    below: Expr | None
    body: Expr
    meaning: Expr | None = None
    above: Expr | None = None
    running: tuple[Running, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Infinite(Expr):
    """∞, as a limit of a sum or an integral. It has no value."""


INFINITY = Infinite()


@dataclass(frozen=True)
class Integral(Expr):
    """∫ body d`letter`. As in a Big, `meaning` is evaluated, and the verifier compares it with what is printed.

    An integral in the body of another needs no meaning.
    """

    body: Expr
    letter: Sym
    low: Expr
    high: Expr
    meaning: Expr | None = None


@dataclass(frozen=True)
class Bracket(Integral):
    """[body] from `low` to `high`: an antiderivative between its limits."""


@dataclass(frozen=True)
class Case(Expr):
    """One line of Cases. Without a `condition`, it holds otherwise."""

    formula: Expr
    condition: Expr | None = None


@dataclass(frozen=True)
class Cases(Expr):
    """A formula in pieces, behind a brace. It is only printed."""

    lines: tuple[Case, ...]


@dataclass(frozen=True)
class FunctionOf(Expr):
    """head(args | given), such as f(x) or the N(0, 1) in Z ∼ N(0, 1). It is only printed."""

    head: Expr
    args: tuple[Expr, ...]
    given: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class Roughly(Expr):
    """Prints as its content, with ≈ beside it."""

    content: Expr


@dataclass(frozen=True)
class At(Expr):
    """A term in the problem whose `symbol` has this value. It prints as the term."""

    term: Expr
    symbol: str
    value: int


@dataclass(frozen=True)
class Vector(Expr):
    items: tuple[Expr, ...]


@dataclass(frozen=True)
class SetOf(Expr):
    items: tuple[Expr, ...]


@dataclass(frozen=True)
class Relation(Expr):
    """terms[0] signs[0] terms[1] …, with signs from = ≠ < ≤ > ≥ ∈. Also an event, when it names variables."""

    terms: tuple[Expr, ...]
    signs: tuple[str, ...]


@dataclass(frozen=True)
class Boxed(Expr):
    content: Expr


@dataclass(frozen=True)
class Unnamed(Expr):
    """Prints as its content even where that has a name, as on the right of Z = X + Y."""

    content: Expr


ARITHMETIC = (Add, Neg, Mul, Div, Pow, Call, Vector)


def _node(operand: Expr | int) -> Expr:
    return operand if isinstance(operand, Expr) else number(operand)


def number(value: Fraction | int) -> Expr:
    """An integer, or a fraction in lowest terms."""
    if value.denominator == 1:
        return Num(Fraction(value))
    size = ratio(abs(value.numerator), value.denominator)
    return size if value > 0 else Neg(size)


def ratio(top: int, bottom: int) -> Expr:
    """top/bottom as counted, not reduced."""
    return Div(Num(Fraction(top)), Num(Fraction(bottom)))


def decimal(value: Fraction) -> Expr:
    """An exact decimal where the value is a short one, else a fraction."""
    text = terminating(value) if value.denominator > 1 else None
    return Num(value, text) if text else number(value)


def as_written(source: object) -> Expr:
    """A number from a file, in the form its author chose: 0.90, 15% or 3/20."""
    value, text = read_number(source), as_text(source).replace(" ", "").replace("−", "-").lstrip("+")
    text = re.sub(r"(?<![0-9])\.", "0.", text)
    top, slash, bottom = text.partition("/")
    if slash:
        return Div(as_written(top), as_written(bottom))
    if "e" in text.lower():
        return decimal(value)
    return Num(value) if text.lstrip("-").isdigit() else Num(value, text)


def label(text: str) -> Expr:
    """A value of a variable: typeset as a number if it is a plain one, else as a word."""
    value = as_number(text) if text.removeprefix("-").replace(".", "", 1).isdigit() else None
    return Label(text) if value is None else Num(value, text)


def total(terms: Iterable[Expr]) -> Expr:
    members = tuple(terms) or (number(0),)
    return Add(members) if len(members) > 1 else members[0]


def product(factors: Iterable[Expr]) -> Expr:
    members: list[Expr] = []
    for factor in factors:
        members += factor.factors if isinstance(factor, Mul) and not factor.tight else (factor,)
    if not members:
        return number(1)
    return Mul(tuple(members)) if len(members) > 1 else members[0]


def relation(left: Expr, sign: str, right: Expr) -> Relation:
    return Relation((left, right), (sign,))


def shortened(members: Iterable[Expr], most: int = 8, first: int = 3) -> tuple[Expr, ...]:
    """The members, with the middle ones elided when there are more than `most`."""
    every = tuple(members)
    return every if len(every) <= most else (*every[:first], Elided(every[first:-1]), every[-1])


def common_step(members: Sequence[Expr]) -> Fraction | None:
    """The step from each number to the next, if it is always the same."""
    values = [member.value for member in members if isinstance(member, Num)]
    steps = {after - before for before, after in pairwise(values)}
    return steps.pop() if len(values) == len(members) and len(steps) == 1 else None


def shortened_run(members: Iterable[Expr], most: int = 8) -> tuple[Expr, ...]:
    """5, 10, …, 2020 for many numbers in equal steps. Other members all stay, since nobody could guess them."""
    every = tuple(members)
    return shortened(every, most, 2) if len(every) > most and common_step(every) else every


def spelled_out(members: Iterable[Expr]) -> Iterator[Expr]:
    for member in members:
        yield from spelled_out(member.hidden) if isinstance(member, Elided) else (member,)
