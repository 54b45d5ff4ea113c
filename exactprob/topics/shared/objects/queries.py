"""P, E and Var."""

from __future__ import annotations

from exactprob.core.errors import InputError
from exactprob.solution import Solution
from exactprob.topics.shared.objects.event import Event, no_event
from exactprob.topics.shared.objects.variable import RandomVariable, ask


def P(event: Event, *, given: Event | None = None, method: str | None = None) -> Solution:
    """The probability of an event. A condition is `given=B`; A | B means "A or B"."""
    if not isinstance(event, Event):
        raise no_event(event)
    return ask("P", (event,), given, method)


def E(variable: RandomVariable, *, given: Event | None = None) -> Solution:
    """The expected value of a random variable."""
    return ask("expectation", (_variable(variable),), given)


def Var(variable: RandomVariable, *, given: Event | None = None) -> Solution:
    """The variance of a random variable."""
    return ask("variance", (_variable(variable),), given)


def _variable(thing: object) -> RandomVariable:
    if isinstance(thing, Event):
        raise InputError(
            "an event stands where a variable is needed. Write P(A), or A.count() for how often."
        )
    if not isinstance(thing, RandomVariable):
        raise InputError(f"{thing!r:.60} is no random variable. Take one from a model, as in model['X'].")
    return thing
