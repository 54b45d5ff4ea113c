"""The keys of [markov]."""

from __future__ import annotations

from exactprob.core import settings
from exactprob.core.errors import InputError, quoted
from exactprob.topics.markov.reading import read_process
from exactprob.topics.markov.topic import Chains
from exactprob.topics.shared.model import Events, Model, Symbols, read_symbols


class Markov(Model):
    """A Markov chain from its table of `transitions`. With `emissions`, a hidden Markov model."""

    def __init__(
        self,
        *,
        transitions: object = None,
        start: object = None,
        emissions: object = None,
        name: str = "X",
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if transitions is None:
            raise InputError("a chain needs its transitions. Add a table with from/to in its corner.")
        if not (name := settings.text("name", name)).isidentifier():
            raise InputError(f"{quoted(name)} cannot name the chain. Use a letter or a word, such as X.")
        process = read_process(name, transitions, start, emissions, read_symbols(symbols))
        super().__init__(Chains(process), symbols, events)
