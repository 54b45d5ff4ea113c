"""Random variables as objects."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from numbers import Integral, Real
from typing import NoReturn, TypeAlias

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import as_number, as_text
from exactprob.core.expr.events import Var
from exactprob.core.expr.grammar import Word, parse
from exactprob.core.expr.nodes import Add, Ask, Div, Expr, Mul, Neg, Pow, SetOf, relation
from exactprob.core.expr.scope import Scope
from exactprob.solution import Solution
from exactprob.topics.shared.objects.event import Event, no_event
from exactprob.topics.shared.objects.held import Held, Home

Operand: TypeAlias = "RandomVariable | int | float | Fraction | str"


class RandomVariable(Held):
    """A quantity or label that chance decides. Arithmetic gives another, and a comparison gives an Event."""

    __slots__ = ()

    def named(self, name: str) -> RandomVariable:
        """The same variable, which solutions call by this name."""
        return self._named(name, is_event=False)

    def distribution(self, given: Event | None = None) -> Solution:
        """Each value that the variable takes, with its probability."""
        return ask("distribution", (self,), given)

    def isin(self, values: Iterable[int | float | Fraction | str]) -> Event:
        """The event that the variable takes one of the values."""
        if isinstance(values, str) or not (members := tuple(map(self._constant, values))):
            raise InputError("isin needs a list of one or more values, as in X.isin([2, 4, 6]).")
        return self._event(self._home, relation(self._tree, "∈", SetOf(members)))

    def sum(self) -> RandomVariable:
        """The sum over all draws."""
        return self._called("sum")

    def min(self) -> RandomVariable:
        """The least value over all draws."""
        return self._called("min")

    def max(self) -> RandomVariable:
        """The greatest value over all draws."""
        return self._called("max")

    def distinct(self) -> RandomVariable:
        """The number of different values over all draws."""
        return self._called("distinct")

    def __getitem__(self, index: int) -> RandomVariable:
        """The variable in one draw or at one time, counted as in queries: the first draw is 1."""
        tree = self._tree
        if not isinstance(tree, Word) or tree.index is not None or not isinstance(index, Integral):
            raise InputError('only a model\'s own variable takes one whole number, as in model["pips"][1].')
        variable = RandomVariable(self._home, Word(tree.text, index=int(index)))
        variable._meaning()  # refuses a draw that there is not
        return variable

    def __iter__(self) -> NoReturn:
        raise InputError(
            "a variable is no list. Write X.sum() for sum(X), or X.distribution() for its values."
        )

    def __eq__(self, other: object) -> Event:  # type: ignore[override]
        return self._compared("=", other)

    def __ne__(self, other: object) -> Event:  # type: ignore[override]
        return self._compared("≠", other)

    def __lt__(self, other: Operand) -> Event:
        return self._compared("<", other)

    def __le__(self, other: Operand) -> Event:
        return self._compared("≤", other)

    def __gt__(self, other: Operand) -> Event:
        return self._compared(">", other)

    def __ge__(self, other: Operand) -> Event:
        return self._compared("≥", other)

    __hash__ = object.__hash__

    def __add__(self, other: Operand) -> RandomVariable:
        return self._with(other, _sum)

    def __radd__(self, other: Operand) -> RandomVariable:
        # The built-in sum starts from 0.
        return self if type(other) is int and other == 0 else self._with(other, lambda a, b: _sum(b, a))

    def __sub__(self, other: Operand) -> RandomVariable:
        return self._with(other, lambda a, b: _sum(a, Neg(b)))

    def __rsub__(self, other: Operand) -> RandomVariable:
        return self._with(other, lambda a, b: _sum(b, Neg(a)))

    def __mul__(self, other: Operand) -> RandomVariable:
        return self._with(other, _product)

    def __rmul__(self, other: Operand) -> RandomVariable:
        return self._with(other, lambda a, b: _product(b, a))

    def __truediv__(self, other: Operand) -> RandomVariable:
        return self._with(other, Div)

    def __rtruediv__(self, other: Operand) -> RandomVariable:
        return self._with(other, lambda a, b: Div(b, a))

    def __pow__(self, other: Operand) -> RandomVariable:
        return self._with(other, Pow)

    def __rpow__(self, other: Operand) -> RandomVariable:
        return self._with(other, lambda a, b: Pow(b, a))

    def __mod__(self, other: Operand) -> RandomVariable:
        return self._with(other, lambda a, b: Ask("mod", (a, b)))

    def __neg__(self) -> RandomVariable:
        return RandomVariable(self._home, Neg(self._tree))

    def __abs__(self) -> RandomVariable:
        return self._called("abs")

    def __or__(self, other: object) -> NoReturn:
        if isinstance(other, Event):
            raise InputError("| means “or”, and never “given”. Write E(X, given=A).")
        raise no_event(self)

    def __and__(self, other: object) -> NoReturn:
        raise no_event(self)

    def __invert__(self) -> NoReturn:
        raise no_event(self)

    __rand__ = __ror__ = __and__

    def _called(self, name: str) -> RandomVariable:
        return RandomVariable(self._home, Ask(name, (self._tree,)))

    def _with(self, other: object, build: Callable[[Expr, Expr], Expr]) -> RandomVariable:
        home, tree = self._operand(other)
        return RandomVariable(home, build(self._tree, tree))

    def _compared(self, sign: str, other: object) -> Event:
        home, tree = self._operand(other)
        return self._event(home, relation(self._tree, sign, tree))

    def _event(self, home: Home, tree: Expr) -> Event:
        event = Event(home, tree)
        event._meaning()  # so that a slip is reported where it is made
        return event

    def _operand(self, other: object) -> tuple[Home, Expr]:
        if isinstance(other, RandomVariable):
            return self._home.joined(other._home), other._tree
        return self._home, self._constant(other)

    def _constant(self, value: object) -> Expr:
        """A Python value as the parser would read it."""
        if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
            return Word(self._truth_value(bool(value)), is_quoted=True)
        if isinstance(value, Real) and as_number(as_text(value)) is not None:
            return parse(as_text(value), Scope())
        if not isinstance(value, str):
            raise InputError(f"{value!r:.60} is no value of a variable. Use a number, a label or a variable.")
        return Word(value, is_quoted=value not in self._home.model._topic.scope.symbols)

    def _truth_value(self, truth: bool) -> str:
        variable = self._meaning()
        if not isinstance(variable, Var) or (true := variable.domain.true_value) is None:
            raise InputError(
                f"this variable is no yes or no, and so is never {truth}. Compare it with a value."
            )
        return true if truth else next((v for v in variable.domain.values or () if v != true), "false")

    def _meaning(self) -> Expr:
        return self._read(lambda reader: reader.term(self._words))


def _sum(left: Expr, right: Expr) -> Expr:
    return Add((*(left.terms if isinstance(left, Add) else (left,)), right))


def _product(left: Expr, right: Expr) -> Expr:
    return Mul((*(left.factors if isinstance(left, Mul) else (left,)), right))


def ask(name: str, arguments: tuple[Held, ...], given: object, method: str | None = None) -> Solution:
    """The solution of the query name(arguments | given)."""
    if given is not None and not isinstance(given, Event):
        raise no_event(given)
    conditions = () if given is None else (given,)
    home = arguments[0]._home
    for other in (*arguments[1:], *conditions):
        home = home.joined(other._home)
    query = Ask(name, tuple(each._tree for each in arguments), tuple(each._tree for each in conditions))
    return home.solve(query, method)
