"""Weka's ARFF files, dense or sparse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from exactprob.core.errors import InputError, listed, located, quoted
from exactprob.core.exact.numbers import as_number
from exactprob.files import limits
from exactprob.files.tables.data import MISSING, Column, Data

_TOKEN = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)"|([^\s,{}%'"]+|[{},])|(%.*)|(['"])""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC = ("numeric", "real", "integer")


class _Quoted(str):
    """A token that stood in quotes, and so is never punctuation."""


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: str
    values: dict[str, int]


def read_arff(text: str, source: str) -> Data:
    """Read the rows of an ARFF file.

    A nominal column's labels are the declared ones, in their order, whether or not a row has them.
    """
    limits.check_size(text.count("\n"), 1, source)
    attributes: dict[str, _Attribute] = {}
    statements = _statements(text, source)
    for line, (keyword, *rest) in statements:
        if keyword.lower() == "@data":
            break
        with located(f"{source} line {line}"):
            if keyword.lower() == "@attribute":
                attribute = _attribute(rest)
                if attributes.setdefault(attribute.name, attribute) is not attribute:
                    raise InputError(f"two attributes are called {quoted(attribute.name)}. Rename one.")
            elif keyword.lower() != "@relation":
                raise InputError(f"{quoted(keyword)} stands before @data. Write @attribute NAME TYPE here.")
    if not attributes:
        raise InputError("no attribute is declared. Add a line @attribute NAME TYPE for each column.", source)
    limits.check_size(text.count("\n"), len(attributes), source)
    declared, rows, lines = list(attributes.values()), [], []
    for line, tokens in statements:
        with located(f"{source} line {line}"):
            rows.append(_row(tokens, declared))
        lines.append(line)
    columns = (_column(a, [row[index] for row in rows], source, lines) for index, a in enumerate(declared))
    return Data({column.name: column for column in columns}, source, lines)


def _statements(text: str, source: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(text.split("\n"), 1):
        tokens = []
        for token in _TOKEN.finditer(line):
            single, double, plain, comment, unclosed = token.groups("")
            if unclosed:
                raise InputError("a quote is not closed. Close it, or write \\'.", f"{source} line {number}")
            if not comment:
                tokens.append(plain or _unescaped(single or double))
        if tokens:
            yield number, tokens


def _unescaped(text: str) -> str:
    return _Quoted(re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text).strip())


def _is(token: str, signs: str) -> bool:
    return not isinstance(token, _Quoted) and token in signs


def _values(tokens: list[str]) -> list[str]:
    return [str(token) for token in tokens if not _is(token, ",")]


def _attribute(tokens: list[str]) -> _Attribute:
    if len(tokens) < 2 or not tokens[0]:
        raise InputError("an attribute needs a name and a type. Write it like @attribute windy {yes, no}.")
    name, kind, *rest = tokens
    if _is(kind, "{") and rest and _is(rest[-1], "}"):
        values = dict.fromkeys(value for value in _values(rest[:-1]) if value not in MISSING)
        return _Attribute(str(name), "nominal", {value: code for code, value in enumerate(values)})
    if kind.lower() not in (*_NUMERIC, "string", "date"):
        raise InputError(
            f"the type of {quoted(name)} cannot be read. Use numeric, string, date, or values in {{ }} on one line."
        )
    return _Attribute(str(name), "numeric" if kind.lower() in _NUMERIC else "string", {})


def _row(tokens: list[str], attributes: list[_Attribute]) -> list[str]:
    if any(_is(token, "{") for token in tokens[1:]):
        raise InputError("this row has a weight in { }, which is not read. Repeat the row instead.")
    if _is(tokens[0], "{") and _is(tokens[-1], "}"):
        return _sparse_row(_values(tokens[1:-1]), attributes)
    cells = _values(tokens)
    if len(cells) != len(attributes):
        raise InputError(
            f"this row has {len(cells)} values for {len(attributes)} attributes. "
            "Write ? for a missing value, and put values with spaces in quotes."
        )
    return cells


def _sparse_row(pairs: list[str], attributes: list[_Attribute]) -> list[str]:
    # A value that is left out is 0, which for a nominal attribute means its first value.
    cells = [next(iter(a.values), "0" if a.kind == "numeric" else "?") for a in attributes]
    if len(pairs) % 2 or not all(re.fullmatch("[0-9]{1,9}", i) and int(i) < len(cells) for i in pairs[::2]):
        raise InputError(f"a sparse row holds pairs of an index below {len(cells)} and a value. Correct it.")
    for index, value in zip(pairs[::2], pairs[1::2], strict=True):
        cells[int(index)] = value
    return cells


def _column(attribute: _Attribute, cells: list[str], source: str, lines: list[int]) -> Column:
    name, values = attribute.name, attribute.values
    seen = Column.of(name, cells)
    for label in seen.labels:
        if attribute.kind == "nominal" and label not in values:
            cause = f"is not declared. Add it to the attribute, or choose from {listed(values)}."
        elif attribute.kind == "numeric" and as_number(label) is None:
            cause = "is not a number. Correct it, or write ? for a missing value."
        else:
            continue
        raise InputError(
            f"{quoted(label)} {cause}", f"{source} line {lines[cells.index(label)]}, column {name}"
        )
    if attribute.kind == "nominal":
        return Column(name, tuple(values), [values.get(cell, -1) for cell in cells])
    return Column(name, seen.labels, seen.codes, kind=attribute.kind)
