"""Events as objects."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NoReturn

from exactprob.core.errors import InputError, NoValue
from exactprob.core.expr.events import And, Not, Or
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.reader import reader_of
from exactprob.solution import Solution
from exactprob.topics.shared.objects.held import Held

if TYPE_CHECKING:
    from exactprob.topics.shared.objects.variable import RandomVariable


class Event(Held):
    """Something that occurs or not. A & B is "and", A | B is "or" and never "given", and ~A is "not"."""

    __slots__ = ()

    def named(self, name: str) -> Event:
        """The same event, which solutions call by this name."""
        return self._named(name, is_event=True)

    def outcomes(self) -> Solution:
        """The event as a set, in a model whose outcomes can be listed."""
        if "outcomes" not in self._home.scope.queries:
            raise InputError("this model has no list of outcomes. Ask for P(event), or use a Draw.")
        return self._home.solve(Ask("outcomes", (self._tree,)), None)

    def count(self) -> RandomVariable:
        """In how many of the draws the event occurs."""
        from exactprob.topics.shared.objects.variable import RandomVariable

        return RandomVariable(self._home, Ask("count", (self._tree,)))

    def __iter__(self) -> Iterator[str]:
        yield from self.outcomes().value

    def __len__(self) -> int:
        """The number of outcomes or rows in the event."""
        event = reader_of(self._home.scope).event(self._words)
        try:
            size = self._home.model._topic.focused(event).world.size(event)
        except NoValue:
            raise InputError("this model does not count outcomes. Ask for P(event).") from None
        if getattr(size, "denominator", None) != 1:
            raise InputError("this model has probabilities, and no counts. Ask for P(event).")
        return int(size)  # type: ignore[arg-type]

    def __and__(self, other: Event) -> Event:
        return self._combined(And, other)

    def __or__(self, other: Event) -> Event:
        return self._combined(Or, other)

    def __invert__(self) -> Event:
        return Event(self._home, Not(self._tree))

    def __rand__(self, other: object) -> NoReturn:
        raise no_event(other)

    __ror__ = __rand__

    def __eq__(self, other: object) -> NoReturn:
        raise InputError("events are not compared with == or !=. Compare their probabilities, or their sets.")

    __hash__ = object.__hash__

    def _combined(self, kind: type[And | Or], other: object) -> Event:
        if not isinstance(other, Event):
            raise no_event(other)
        sides = (self._tree, other._tree)
        parts = (part for side in sides for part in (side.parts if isinstance(side, kind) else (side,)))
        return Event(self._home.joined(other._home), kind(tuple(parts)))

    def _meaning(self) -> Expr:
        return self._read(lambda reader: reader.event(self._words))


def no_event(thing: object) -> InputError:
    """The error for something that stands where an event is needed."""
    if isinstance(thing, Held):
        return InputError("a variable stands where an event is needed. Compare it, as in (X == 1) & (Y > 2).")
    if isinstance(thing, str):
        return InputError(f"text is no event. Write model.event({thing!r:.60}), or use model.solve.")
    return InputError(
        f"{thing!r:.60} is no event. Compare a variable, as in model['X'] == 1, and bracket each comparison, "
        "as in (X == 1) & (Y > 2)."
    )
