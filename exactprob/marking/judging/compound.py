"""Answers of several values: vectors and tables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from exactprob.core.derivation.answers import Answer, Items, Matrix, Stated, cell_text, is_number
from exactprob.core.exact.numbers import Value, as_number
from exactprob.marking.judging.argument import Argument
from exactprob.marking.judging.quantities import Components, plain_quantity
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.worked_quantity import WorkedQuantity
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.detex import BREAK
from exactprob.marking.reading.plain_text import as_lines
from exactprob.marking.reading.splitting import THEREFORE, bracketed, normalised, split_outside
from exactprob.marking.reading.typed_numbers import Fit

Cell = str | Value
ROW_ENDS = rf"[;\n\t{BREAK}]"
_VECTOR_MARKS = re.compile(r"(?<=[)\]])\^\(?T\)?|(?<![\w.])(?:np\.)?array(?=\()|(?<![\w.])c(?=\()")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_MOST_REORDERED = 5
_SEPARATORS = (ROW_ENDS, rf"{ROW_ENDS}|,\s|\b(?:and|und)\b", rf"{ROW_ENDS}|,", rf"[;\s{BREAK}]|,\s")


def without_brackets(text: str) -> str:
    text = text.strip().removesuffix(".").strip()
    text = re.sub(r"\^\(?T\)? ?$", "", text)
    return text[1:-1].strip() if bracketed(text) == [(0, len(text))] else text


def spelling(text: str, key: Key) -> str:
    """One spelling for (1, 6) and (1;6), for hearts and ♥, and for upper and lower case."""
    synonyms = {
        word.casefold(): value
        for each in key.worked.scope.variables.values()
        for word, value in each.synonyms.items()
    }
    named = re.sub(
        r"[^\W\d]+|[♧♤♢♡]", lambda word: synonyms.get(word[0].casefold(), word[0]), normalised(text)
    )
    return re.sub(r"[\s\"'“”]", "", named.casefold()).replace(";", ",").replace("−", "-")


class _Listed(Components):
    """Components that each came with working of their own."""

    def __init__(self, texts: Sequence[str], key: Key) -> None:
        cells = [_cell(text, key) for text in texts]
        super().__init__(cells, key)
        self.arguments = [argument for cell in cells for argument in cell.arguments]
        self.caveat = next((cell.caveat for cell in cells if cell.caveat), None)


def _cell(text: str, key: Key) -> Response:
    return plain_quantity(text, key) or WorkedQuantity(Argument(text, key), is_part=True)


def vector(text: str, key: Key, answer: Items) -> Response:
    """Read a vector: (1/2, -1) at the end of a chain, or its components in a list, named or not."""
    text = _VECTOR_MARKS.sub("", text)
    text = re.sub(r"(?<![\w|])\([-−\d.,/ |]+\)", lambda match: match[0].replace("|", ";"), text)
    try:
        whole = WorkedQuantity(Argument(text, key))
        if isinstance(whole.last.value, tuple) and len(whole.last.value) == len(answer.items):
            return whole
    except Unreadable:
        whole = None
    inside = without_brackets(re.sub(r"^\w+ ?[=≈] ?(?=[(\[].*[)\]]\.?$)", "", text, flags=re.DOTALL))
    for separator in _SEPARATORS:
        others = key.queries_by_name.keys() - key.names_of_query  # such as the b after w1 and w2
        parts = [
            part for part in split_outside(inside, separator) if part.partition("=")[0].strip() not in others
        ]
        if len(parts) == len(answer.items):
            if any(re.search(r"=\s*[(\[][^()]*(?:;|, )", part) for part in parts):
                break  # a vector and something beside it
            names = [part.partition("=")[0].strip() for part in parts]
            is_numbered = all("=" in part for part in parts) and all(
                re.fullmatch(r"\D+\d", name) for name in names
            )
            return _Listed(sorted(parts) if is_numbered else parts, key)
    raise Unreadable("no_vector", count=len(answer.items))


class Cells(Response):
    """A table: its values in order, with or without the header and the labels, by rows or by columns."""

    def __init__(self, text: str, key: Key, answer: Matrix) -> None:
        self._key = key
        ways = list(_tokenised(_without_names(text, key, answer), answer))
        readings = (arrange(tokens, answer) for arrange in (self._by_labels, _in_order) for tokens in ways)
        found = next(filter(None, readings), None)
        if found is None:
            raise Unreadable("no_table")
        self._rows = [[_cell(token, key) for token in row] for row in found]
        cells = [cell for row in self._rows for cell in row]
        self.arguments = [argument for cell in cells for argument in cell.arguments]
        self.caveat = next((cell.caveat for cell in cells if cell.caveat), None)
        self._cells, self._answer = cells, answer

    def doubt(self) -> str | None:
        values = [value for row in self._answer.rows[1:] for value in _values(row)]
        fits = [[cell.fit(value) >= Fit.ROUNDED for value in values] for cell in self._cells]
        is_shuffled = all(map(any, fits)) and all(map(any, zip(*fits, strict=True)))
        return self._key.sentence("other_order") if is_shuffled else None

    def reading(self) -> str:
        rows = zip(self._answer.rows[1:], self._rows, strict=True)
        return "; ".join(
            f"{' '.join(map(cell_text, _labels(row)))}: {' '.join(cell.reading() for cell in own)}"
            for row, own in rows
        )

    def values(self) -> tuple[Stated, ...]:
        """The cells, row after row."""
        stated = (cell.values()[0] for cell in self._cells)
        return (tuple(value for value in stated if is_number(value)),)

    def _is_label(self, token: str, cell: Cell) -> bool:
        text, number = cell_text(cell), as_number(token.replace(",", "."))
        return spelling(token, self._key) == spelling(text, self._key) or (
            number is not None and number == as_number(text)
        )

    def _by_labels(self, tokens: list[str], answer: Matrix) -> list[list[str]] | None:
        """The typed values for each row of the key."""
        header, *rows = answer.rows
        labels, width = [_labels(row) for row in rows], len(_values(rows[0])) if rows else 0
        span = width + (len(labels[0]) if rows else 0)
        if not width:
            return None
        spare = len(tokens) - span * len(rows)
        if spare < 0:
            return None
        body, heads = tokens[spare:], tokens[:spare]
        layouts = [[body[start : start + span] for start in range(0, len(body), span)]]
        if spare in (0, span):
            length = len(tokens) // span
            layouts.append([tokens[start::length] for start in range(length - len(rows), length)])
        order = self._column_order(heads, header[-width:])
        for layout in (
            layouts if not any(as_number(head) is not None for head in heads[:-width]) else layouts[1:]
        ):
            found = [
                next((row[-width:] for row in layout if all(map(self._is_label, row, names))), None)
                for names in labels
            ]
            if all(found):
                return [[row[place] for place in order] for row in found if row]
        return None

    def _column_order(self, heads: Sequence[str], columns: Sequence[Cell]) -> list[int]:
        typed = heads[-len(columns) :]
        order = [
            next((i for i, head in enumerate(typed) if self._is_label(head, column)), -1)
            for column in columns
        ]
        return order if sorted(order) == list(range(len(columns))) else list(range(len(columns)))

    def _fits(self, answer: Answer) -> list[Fit]:
        rows = [_values(row) for row in answer.rows[1:]] if isinstance(answer, Matrix) else []
        if list(map(len, rows)) != list(map(len, self._rows)):
            return []
        return [min(map(lambda c, v: c.fit(v), own, row)) for own, row in zip(self._rows, rows, strict=True)]

    def fit(self, answer: Answer) -> Fit:
        return min(self._fits(answer), default=Fit.NONE)

    def faulty_form(self) -> str | None:
        return next(filter(None, (cell.faulty_form() for row in self._rows for cell in row)), None)

    def difference(self) -> str | None:
        answer = self._key.answer
        rows = zip(answer.rows[1:], self._fits(answer), strict=True)  # type: ignore[union-attr]
        off = tuple(" ".join(map(cell_text, _labels(row))) for row, found in rows if found is Fit.NONE)
        return self._key.sentence("rows", rows=off[:6]) if off else None


def table(text: str, key: Key, answer: Matrix) -> Response:
    """Read a table, or the vector or table that some working ends in."""
    try:
        return Cells(text, key, answer)
    except Unreadable:
        with suppress(Unreadable):
            whole = WorkedQuantity(Argument(as_lines(_VECTOR_MARKS.sub("", text)), key))
            if isinstance(whole.last.value, tuple) and len(whole.last.value) == len(_as_vector(answer)):
                return _Column(whole, key)
        with suppress(Unreadable):
            # The working before it is not read, so a conclusion that does not fit goes to a person.
            *working, conclusion = re.split(rf"\b(?:{THEREFORE})\b,?", text, flags=re.IGNORECASE)
            if working and (cells := Cells(conclusion.strip(), key, answer)).fit(answer) >= Fit.ROUNDED:
                return cells
        raise


def _as_vector(answer: Answer) -> tuple[Value, ...]:
    if not isinstance(answer, Matrix) or len(answer.rows[0]) != 2:
        return ()
    return tuple(value for _, value in answer.rows[1:] if is_number(value))


class _Column(Response):
    """A table of one column, stated as a vector."""

    def __init__(self, stated: Response, key: Key) -> None:
        self._stated, self._key = stated, key
        self.arguments, self.caveat = stated.arguments, stated.caveat

    def fit(self, answer: Answer) -> Fit:
        return self._stated.fit(Items(_as_vector(answer), ordered=True))

    def reading(self) -> str:
        return self._stated.reading()

    def values(self) -> tuple[Stated, ...]:
        return self._stated.values()

    def faulty_form(self) -> str | None:
        return self._stated.faulty_form()

    def doubt(self) -> str | None:
        """A vector names no rows, so its writer may have taken them in another order."""
        values = _as_vector(self._key.answer)
        orders = permutations(values) if len(values) <= _MOST_REORDERED else [values[::-1]]
        is_shuffled = any(self._stated.fit(Items(order, True)) >= Fit.ROUNDED for order in orders)
        return self._key.sentence("other_order") if is_shuffled else self._stated.doubt()


def _without_names(text: str, key: Key, answer: Matrix) -> str:
    """The text with "2:" for each π₂ =, and without the name of a whole matrix, as in P² = …."""
    if text.count("=") == 1 and (len(answer.rows[0]) > 2 or re.search(r"= ?[(\[][^,;()]*[)\]]$", text)):
        return re.sub(r"^(?:pi|[^\W\d])(?:\^?\(?\d{1,4}\)?|[²³⁴-⁹])?\s*=\s*", "", text)
    if not (names := "|".join(map(re.escape, key.names_of_query))):
        return text
    labels = "|".join(re.escape(cell_text(row[0])) for row in answer.rows[1:])
    named = rf"(?<!\w)(?:{names})_?[({{\[]?({labels})[)}}\]]?\s*[=≈]"
    name = re.compile(named, re.IGNORECASE)

    def each_alone(shared: re.Match[str]) -> str:
        return "; ".join(f"{label}: {shared['value']}" for label in name.findall(shared[0]))

    # π₂ = π₃ = 1/4
    several = rf"(?:{named}\s*){{2,}}(?P<value>\d+(?:[.,/]\d+)?%?)(?=[,;.]?(?:$|\s+[^\W\d]))"
    return name.sub(r"\1: ", re.sub(several, each_alone, text.translate(_LOWERED), flags=re.IGNORECASE))


def _in_order(tokens: list[str], answer: Matrix) -> list[list[str]] | None:
    width = len(_values(answer.rows[-1]))
    if not width or len(tokens) != width * (len(answer.rows) - 1):
        return None
    return [tokens[start : start + width] for start in range(0, len(tokens), width)]


def _labels(row: Sequence[Cell]) -> Sequence[Cell]:
    """The first cell, and any words that follow it."""
    is_word = (isinstance(cell, str) and as_number(cell) is None for cell in row[1:])
    return row[: 1 + next((place for place, word in enumerate(is_word) if not word), len(row) - 1)]


def _values(row: Sequence[Cell]) -> list[Value]:
    values = (as_number(cell) if isinstance(cell, str) else cell for cell in row[len(_labels(row)) :])
    return [value for value in values if value is not None]


def _tokenised(text: str, answer: Matrix) -> Iterator[list[str]]:
    """The cells, under each way of parting them."""
    if all(isinstance(row[0], str) and row[0].isdecimal() for row in answer.rows[1:]):
        text = re.sub(r"(?<=\d) [^\W\d]+(?=:)", "", text)  # "2 sixes:"
    words = {
        cell
        for row in answer.rows
        for cell in row
        if isinstance(cell, str) and re.search(r"[\s,;:=|(]", cell)
    }
    for word in sorted(words, key=len, reverse=True):
        text = re.sub(
            rf"(?<!\w){re.escape(word)}(?!\w)", lambda match: f'("{match[0]}")', text, flags=re.IGNORECASE
        )
    text = re.sub(r"[Pp]\([^()=]*=\s*([^\W\d]\w?)\)(?!\s*[=≈:])", "P", text)
    text = re.sub(r"[Pp]\((?:[^()=|]*=\s*)?([^()=|]+)(?:\|[^()]*)?\)\s*[=≈:]", r"\1: ", text)
    text = re.sub(r"(/\d+)\s*([=≈])\s*(?=[\d.])", r"\1\2", re.sub(r"[─═]+|-{3,}|(?<=\d) (?=%)", "", text))
    parted = rf"[;\n\t|{BREAK}]|:|->|→|(?<!\d)=|=(?!\d)|\b(?:and|und)\b"
    for separator in (rf"{parted}|,\s|  ", rf"{parted}|,\s|\s", rf"{parted}|[,\s]", rf"{parted}|[=,\s]"):
        yield list(_flattened(text, separator))


def _flattened(text: str, separator: str) -> Iterator[str]:
    for part in split_outside(without_brackets(text) if not text.startswith('("') else text, separator):
        if part.startswith('("') and part.endswith('")'):
            yield part[2:-2]
        elif without_brackets(part) != part.removesuffix("."):
            yield from _flattened(part, separator)
        else:
            yield part
