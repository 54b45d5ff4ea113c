"""The keys of [network]."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from exactprob.core.errors import InputError, located
from exactprob.files.text import FilePath
from exactprob.topics.networks.bif import read_bif
from exactprob.topics.networks.reading import from_bif, from_facts
from exactprob.topics.networks.topic import Networks
from exactprob.topics.shared.facts import read_facts
from exactprob.topics.shared.model import Events, Model, Symbols


class Network(Model):
    """A Bayesian network, from `facts` such as "P(A | B, not E) = 0.94" or from a BIF `file`."""

    def __init__(
        self,
        *,
        facts: Sequence[str] | str | None = None,
        values: Mapping[str, object] | None = None,
        file: FilePath | None = None,
        encoding: str | None = None,
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if (facts is None) == (file is None):
            raise InputError("a network comes from facts or from a BIF file. Give exactly one of them.")
        if file is None:
            net = from_facts(read_facts(facts, values, symbols, events))
        elif values is not None:
            raise InputError("a BIF file lists its own values. Remove the key values.")
        else:
            bif = read_bif(file, encoding)
            with located(Path(file).name):
                net = from_bif(bif)
        super().__init__(Networks(net), symbols, events)
