"""The keys of [draw]."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core import settings
from exactprob.core.errors import InputError
from exactprob.files.tables.reading import read_data
from exactprob.files.text import FilePath
from exactprob.topics.draws.topic import Draws
from exactprob.topics.draws.urn import from_items, from_rows
from exactprob.topics.shared.model import Events, Model, Symbols

MOST_DRAWS = 10_000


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
        times: int = 1,
        replace: bool | None = None,
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if (items is None) == (data is None and file is None):
            raise InputError("what is drawn comes from items, data or file. Give exactly one of them.")
        if items is None:
            rows = read_data(data, file, encoding=encoding).without(settings.texts("ignore", ignore))
            urn = from_rows(rows, None if weight is None else settings.text("weight", weight))
        elif weight is not None or ignore:
            raise InputError("weight and ignore name columns of data or file. Remove them beside items.")
        else:
            urn = from_items(items)
        count = settings.whole("times", times, 1, MOST_DRAWS)
        if replace is None and count > 1 and urn.kind not in ("faces", "sides"):
            raise InputError(
                "with several draws it matters whether items go back. Set replace = true or false."
            )
        puts_back = replace is None or settings.flag("replace", replace) or count == 1
        if not puts_back and not urn.is_counted:
            raise InputError(
                "items that are not put back need counts, not probabilities. Give counts, or replace = true."
            )
        if not puts_back and count > urn.total:
            raise InputError(
                f"{count} draws need more than the {urn.total} items. Lower times, or set replace = true."
            )
        super().__init__(Draws(urn, count, puts_back), symbols, events)
