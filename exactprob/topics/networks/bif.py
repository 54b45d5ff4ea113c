"""Bayesian networks in the Interchange Format (BIF), as bnlearn, pgmpy and JavaBayes write it."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from exactprob.core.errors import InputError, listed, located, quoted, suggestion
from exactprob.files.text import FilePath, read_text

MOST_ENTRIES = 1_000_000
_TOKEN = re.compile(
    r'//[^\n]*|/\*.*?\*/|(?<![^\s{;])property\s(?:"[^"]*"|[^;"{}])*;|("[^"]*"|[{}()\[\];|]|[^\s{}()\[\];|,"]+|")',
    re.DOTALL,
)
_MARKS = frozenset("{}()[];|")


@dataclass(frozen=True)
class BifTable:
    """`rows` has, for the parents' values, the probability of each of the child's values, as written."""

    parents: tuple[str, ...]
    rows: dict[tuple[str, ...], tuple[str, ...]]
    line: int


@dataclass(frozen=True)
class Bif:
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)
    tables: dict[str, BifTable] = field(default_factory=dict)


def read_bif(path: FilePath, encoding: str | None = None) -> Bif:
    text = read_text(path, encoding)
    with located(Path(path).name):
        return _Reader(text).network()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._matches = (match for match in _TOKEN.finditer(text) if match[1])
        self._token, self._at = "", 0
        self._counted = self._line = self._entries = 0
        self._advance()

    def network(self) -> Bif:
        found = Bif()
        while self._token:
            if self._takes("network"):
                self._words()
                self._expect("{")
                self._expect("}")
            elif self._takes("variable"):
                self._variable(found)
            elif self._takes("probability"):
                self._probability(found)
            else:
                raise self._unexpected("network, variable or probability")
        if not found.values:
            raise InputError("it declares no variable. Give a network in the BIF format.")
        return found

    def _variable(self, found: Bif) -> None:
        name = self._word("a name")
        if name in found.values:
            raise self._error(f"the variable {name} is declared twice. Remove one.")
        for token in ("{", "type", "discrete", "["):
            self._expect(token)
        count = self._word("the number of values")
        self._expect("]")
        self._expect("{")
        values = self._words()
        if self._token in ("(", "[", ")", "]"):
            raise self._error(
                f'a value of {name} holds a bracket. Put it in quotes throughout, as in "(0, 30]".'
            )
        if count != str(len(values)) or len(set(values)) < max(1, len(values)):
            raise self._error(
                f"{name} should have {count} different values, but lists {listed(values)}. Correct it."
            )
        self._expect("}")
        self._takes(";")
        self._expect("}")
        found.values[name] = values

    def _probability(self, found: Bif) -> None:
        line = self._line_number()
        self._expect("(")
        child = self._word("a variable")
        self._takes("|")
        parents = self._words()
        for name in (child, *parents):
            if name not in found.values:
                raise self._error(
                    f"{quoted(name)} is not declared.{suggestion(name, found.values)} Declare it first."
                )
        if child in found.tables or len(set(parents)) < len(parents):
            raise self._error(f"{child} has two tables, or one parent twice. Remove one.")
        self._entries += math.prod(len(found.values[name]) for name in (child, *parents))
        if self._entries > MOST_ENTRIES:
            raise self._error(
                f"the tables have over {MOST_ENTRIES:,} entries, the limit. Use a smaller network."
            )
        self._expect(")")
        self._expect("{")
        found.tables[child] = BifTable(parents, self._rows(found, child, parents), line)

    def _rows(
        self, found: Bif, child: str, parents: tuple[str, ...]
    ) -> dict[tuple[str, ...], tuple[str, ...]]:
        size, cases = (
            len(found.values[child]),
            dict.fromkeys(product(*(found.values[name] for name in parents))),
        )
        rows: dict[tuple[str, ...], tuple[str, ...]] = {}
        default = None
        while not self._takes("}"):
            if self._takes("table"):
                numbers = self._numbers(child, size * len(cases))  # the child's value changes slowest
                new = {case: numbers[index :: len(cases)] for index, case in enumerate(cases)}
            elif self._takes("default"):
                default, new = self._numbers(child, size), {}
            elif self._takes("("):
                case = self._words()
                if case not in cases:
                    raise self._error(
                        f"({listed(case)}) are not values of {listed(parents)}. Correct the row."
                    )
                self._expect(")")
                new = {case: self._numbers(child, size)}
            else:
                raise self._unexpected("a row, table or default")
            if any(case in rows for case in new):
                raise self._error(f"a row of {child} is given twice. Remove one.")
            rows.update(new)
            self._expect(";")
        return {**dict.fromkeys(cases, default), **rows} if default else rows

    def _numbers(self, child: str, count: int) -> tuple[str, ...]:
        line, numbers = self._line_number(), self._words()
        if len(numbers) != count:
            raise InputError(
                f"{child} needs {count} numbers here, not {len(numbers)}. Check them, and the closing semicolon.",
                f"line {line}",
            )
        return numbers

    def _advance(self) -> None:
        match = next(self._matches, None)
        self._token, self._at = (match[1], match.start()) if match else ("", len(self._text))

    def _takes(self, token: str) -> bool:
        if self._token != token:
            return False
        self._advance()
        return True

    def _expect(self, token: str) -> None:
        if not self._takes(token):
            raise self._unexpected(quoted(token))

    def _word(self, what: str) -> str:
        word = self._token.strip('"')
        if not word or self._token in _MARKS:
            raise self._unexpected(what)
        self._advance()
        return word

    def _words(self) -> tuple[str, ...]:
        words = []
        while self._token and self._token not in _MARKS:
            words.append(self._word("a name or number"))
        return tuple(words)

    def _line_number(self) -> int:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line + 1

    def _error(self, cause: str) -> InputError:
        return InputError(cause, f"line {self._line_number()}")

    def _unexpected(self, wanted: str) -> InputError:
        found = quoted(self._token, 30) if self._token else "the end of the file"
        return self._error(f"{wanted} is needed here, not {found}. Check that the file is in the BIF format.")
