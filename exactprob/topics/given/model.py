"""The keys of [given]."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from exactprob.topics.given.topic import StatedFacts
from exactprob.topics.shared.facts import read_facts
from exactprob.topics.shared.model import Events, Model, Symbols


class Given(Model):
    """Facts such as "P(T | D) = 0.8" and "independent(A, B)". Nothing else is assumed."""

    def __init__(
        self,
        *,
        facts: Sequence[str] | str = (),
        values: Mapping[str, object] | None = None,
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        super().__init__(StatedFacts(read_facts(facts, values, symbols, events, links=True)), symbols, events)
