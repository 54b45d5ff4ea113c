"""The keys of [variables], where it stands alone."""

from __future__ import annotations

from exactprob.topics.shared.model import Events, Model, Symbols, read_symbols


class Variables(Model):
    """Random variables. Each keyword names one, and gives its law, its moments or a function of those before it.

    Two variables with a joint law share a key: `Variables(**{"X, Y": {"density": …}})`.
    """

    _has_own_keys = True

    def __init__(self, /, *, symbols: Symbols = (), events: Events = None, **variables: object) -> None:
        # A law may also be a NamedLaw, and a function of variables a tree.
        from exactprob.topics.variables.section import Section
        from exactprob.topics.variables.topic import RandomVariables

        super().__init__(RandomVariables(Section(variables, read_symbols(symbols))), symbols, events)
