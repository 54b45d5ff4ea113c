"""The names that a student gives. They go before the problem's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction

from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.nodes import Expr, Mul, number
from exactprob.core.expr.walking import node_count, rewrite
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.arithmetic import Name, parse
from exactprob.marking.reading.prose import FILLERS, words_in
from exactprob.marking.reading.splitting import Run
from exactprob.marking.reading.terms import Term, Vocabulary

_NAME = r"([^\W\d_](?:_?\d{1,2})?)"
_LET = re.compile(
    rf"(?:(?i:let|define|sei|seien|event|ereignis) )+(?:the event )?{_NAME}(?: (?:be|die|das)\b.*)?"
)
_STANDS_FOR = re.compile(
    rf"(?:(?i:let) )?{_NAME} (?:be|means|denotes?|stands? for|is the event|sei|bedeutet)\b.*"
)
_DESCRIPTION = re.compile(r"""["'“„{]?(?:[^\W\d_]{2,}|[#a] )[^/*+=]*""")
_LARGEST_KEPT = 30  # nodes of the calculation that a name stands for


def declared_name(run: Run, following: Run | None) -> str | None:
    """The letter that the clause explains in words: "Let A = it rains", "A: it rains", "A means …"."""
    first, *rest = (piece.text for piece in run.pieces)
    is_equation = len(rest) == 1 and run.pieces[1].sign == "="
    if not rest and following and following.is_labelled and len(following.pieces) == 1:
        rest, is_equation = [following.pieces[0].text], True
    described = (
        is_equation
        and bool(_DESCRIPTION.fullmatch(rest[0]))
        and (FILLERS - {"a", "the"}).isdisjoint(words_in(rest[0])[:1])
    )
    if match := _STANDS_FOR.fullmatch(first) or _LET.fullmatch(first):
        return None if rest and re.fullmatch(r"[\d.,/%*+ ()-]+", rest[-1]) else match[1]
    return (
        first if described and re.fullmatch(_NAME, first) and not re.search(r"\d[./%]|\(", rest[0]) else None
    )


class OwnNames(Vocabulary):
    """The problem's names, without the `declared` ones, and with those that have been given a value so far."""

    def __init__(self, problem: Vocabulary, declared: Iterable[str]) -> None:
        self._problem, self.symbols = problem, problem.symbols
        self.asks_for_share = problem.asks_for_share
        self._values: dict[str, Expr] = {}
        spellings = "|".join(re.sub(r"_?(?=\d)", "_?", name, count=1) for name in declared)
        self._declared = re.compile(rf"(?<!\w)(?:{spellings})(?![^\W\d_]|\(|\d)") if spellings else None

    def is_declared_in(self, text: str) -> bool:
        return self._declared is not None and bool(self._declared.search(text))

    def has_value_in(self, term: Term) -> bool:
        return bool(self._values) and not self._values.keys().isdisjoint(re.findall(r"\w+", term.piece.text))

    def assign(self, name: str, term: Term | None) -> None:
        """Let the name stand for the term from here on, or for nothing."""
        self._values.pop(name, None)
        if term is None or term.expr is None or name in self._problem.symbols:
            return
        if node_count(term.expr) <= _LARGEST_KEPT:
            self._values[name] = term.expr
        elif isinstance(term.value, Fraction):
            self._values[name] = number(term.value)

    def is_name(self, word: str) -> bool:
        return (word in self._values and word.casefold() not in FILLERS) or self._problem.is_name(word)

    def meaning(self, name: str) -> Expr:
        if name in self._values:
            return self._values[name]
        if self.is_declared_in(name):
            raise NoValue(name)
        try:
            return self._problem.meaning(name)
        except NoValue:
            return self._product(name)

    def _product(self, name: str) -> Expr:
        """np(1 - p), where n and p have values."""
        letters, bracket, rest = name.partition("(")
        if letters == "P" or not self._values.keys() >= set(letters) or (letters == "p" and "-" not in rest):
            raise NoValue(name)
        try:
            inside = [parse(bracket + rest)] if bracket else []
        except Unreadable:
            raise NoValue(name) from None
        known = (rewrite(e, lambda n: self.meaning(n.text) if isinstance(n, Name) else None) for e in inside)
        return Mul((*(self._values[letter] for letter in letters), *known))

    def printed(self, text: str) -> tuple[Expr, Value | Values] | None:
        return None if text in self._values or self.is_declared_in(text) else self._problem.printed(text)
