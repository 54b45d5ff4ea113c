"""The keys of [draw]."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core import settings
from exactprob.core.errors import InputError
from exactprob.core.expr.nodes import Sym
from exactprob.files.tables.reading import read_data
from exactprob.files.text import FilePath
from exactprob.topics.draws.game import Game
from exactprob.topics.draws.symbols.weights import urn_in_symbols
from exactprob.topics.draws.topic import Draws
from exactprob.topics.draws.urn import MOST_DRAWS, from_items, from_rows
from exactprob.topics.shared.model import Events, Model, Symbols, read_symbols


class Draw(Model):
    """Drawing `times` from a deck, a die, a coin or an urn."""

    def __init__(
        self,
        *,
        items: object = None,
        data: object = None,
        file: FilePath | None = None,
        encoding: str | None = None,
        weight: str | None = None,
        ignore: Sequence[str] = (),
        times: int | str = 1,
        replace: bool | None = None,
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if (items is None) == (data is None and file is None):
            raise InputError("what is drawn comes from items, data or file. Give exactly one of them.")
        names = read_symbols(symbols)
        if items is None:
            rows = read_data(data, file, encoding=encoding).without(settings.texts("ignore", ignore))
            urn = from_rows(rows, None if weight is None else settings.text("weight", weight))
        elif weight is not None or ignore:
            raise InputError("weight and ignore name columns of data or file. Remove them beside items.")
        else:
            urn = urn_in_symbols(items, names) or from_items(items)
        symbol = Sym(times) if isinstance(times, str) and times in names else None
        if symbol is None and isinstance(times, str) and times.isidentifier() and len(times) == 1:
            raise InputError(
                f'times is {times}, which is not a symbol. Add symbols = ["{times}"], or write a number.'
            )
        count = MOST_DRAWS if symbol else settings.whole("times", times, 1, MOST_DRAWS)
        if replace is None and count > 1 and urn.kind not in ("faces", "sides"):
            raise InputError(
                "with several draws it matters whether items go back. Set replace = true or false."
            )
        puts_back = replace is None or settings.flag("replace", replace) or count == 1
        if not puts_back and not urn.is_counted:
            raise InputError(
                "items that are not put back need counts, not probabilities. Give counts, or replace = true."
            )
        if symbol or urn.written:
            from exactprob.topics.draws.symbols.topic import DrawsInSymbols

            super().__init__(DrawsInSymbols(Game(urn, count, puts_back, symbol)), symbols, events)
            return
        if not puts_back and count > urn.total:
            raise InputError(
                f"{count} draws need more than the {urn.total} items. Lower times, or set replace = true."
            )
        super().__init__(Draws(urn, count, puts_back), symbols, events)
