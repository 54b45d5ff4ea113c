"""The query grammar. It yields a tree of unresolved words, to which `reader` gives meaning.

There is no separate lexer, because a known name such as mx-missile or <=30 wins over the operators in it.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from exactprob.core import limits
from exactprob.core.errors import InputError, quoted
from exactprob.core.exact.numbers import UNSIGNED, read_number
from exactprob.core.expr.events import And, Not, Or
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    SetOf,
    Vector,
    relation,
)
from exactprob.core.expr.scope import Scope


@dataclass(frozen=True)
class Word(Expr):
    text: str
    is_quoted: bool = False
    index: int | None = None


_SPACE = re.compile(r"\s*")
_NUMBER = re.compile(rf"{UNSIGNED}(?:\s*%)?")
_WORD = re.compile(r"\w+(?:\.\w+)*|[♠-♧]")
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'|[“„]([^“”]*)[”“]|[‘‚]([^‘’]*)[’‘]""")
_INDEX = re.compile(r"\s*\[\s*([0-9]{1,9})\s*\]")
_OR = re.compile(r"(?:or|oder)\b|[∨∪]")
_AND = re.compile(r"(?:and|und)\b|[∧∩]")
_NOT = re.compile(r"(?:not|nicht)\b|¬")
_MOD = re.compile(r"mod\b")
_IN = re.compile(r"in\b|∈")
_NOT_IN = re.compile(r"not\s+in\b|∉")
_COMPARISON = ("<=", ">=", "!=", "==", *"=<>≤≥≠")
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "="}
_PLUS_MINUS = tuple("-+−")
_TIMES_DIVIDE = tuple("*×·⋅/÷")
_POWER = ("^", "**")
_RAISED = tuple("⁰¹²³⁴⁵⁶⁷⁸⁹")
_OPERAND_ENDS = re.compile(r"\s*(?:$|[,)|}]|[∧-∪]|(?:and|or)\b)")
_WHOLE_PART = re.compile(r"(?<![\w.])[0-9]+$")
_DECIMAL_PLACES = re.compile(r"[0-9]+(?![\w.])")
_LONGEST_NAME = 200


def parse(text: str, scope: Scope) -> Expr:
    """The whole text as one tree. Commas at the top level give an And."""
    if len(text) > limits.QUERY_LENGTH:
        raise InputError(f"the query is over {limits.QUERY_LENGTH:,} characters long. Shorten it.")
    parser = _Parser(unicodedata.normalize("NFC", text).replace("∣", "|"), scope)
    members = parser.members()
    if not parser.at_end():
        raise parser.expected("an operator or the end")
    return members[0] if len(members) == 1 else And(members)


def _word_at(text: str, position: int) -> str:
    """Without an exponent such as ², which counts as a word character."""
    match = _WORD.match(text, position)
    return match[0].rstrip("".join(_RAISED)) if match else ""


def _outermost(event: Expr, end: int) -> Expr:
    """The first (0) or last (-1) operand of and, or and not."""
    while isinstance(event, And | Or | Not):
        event = event.event if isinstance(event, Not) else event.parts[end]
    return event


def _as_typed(factors: list[Expr], tight: bool) -> Expr:
    """A product. In a × b / c the bar goes under all of it, unless b / c is a plain fraction such as 1/6."""
    *leading, last = factors
    if not isinstance(last, Div) or any(isinstance(part, Div) for part in (*leading, last.top)):
        return Mul(tuple(factors), tight)
    is_fraction = isinstance(last.top, Num) and isinstance(last.bottom, Num)
    return Mul(tuple(factors), tight) if is_fraction else Div(Mul((*leading, last.top), tight), last.bottom)


class _Parser:
    def __init__(self, text: str, scope: Scope) -> None:
        self.text, self.scope = text, scope
        self.position = self.depth = 0

    def at_end(self) -> bool:
        self.skip_space()
        return self.position == len(self.text)

    def skip_space(self) -> None:
        self.position = _SPACE.match(self.text, self.position).end()  # type: ignore[union-attr]

    def rest_starts(self, literal: str) -> bool:
        self.skip_space()
        return self.text.startswith(literal, self.position)

    def peek(self, pattern: re.Pattern[str]) -> str:
        self.skip_space()
        match = pattern.match(self.text, self.position)
        return match[0] if match else ""

    def take(self, token: re.Pattern[str] | tuple[str, ...] | str) -> str:
        if isinstance(token, re.Pattern):
            found = self.peek(token)
        else:
            self.skip_space()
            choices = (token,) if isinstance(token, str) else token
            found = next((choice for choice in choices if self.text.startswith(choice, self.position)), "")
        self.position += len(found)
        return found

    def close(self, bracket: str) -> None:
        if not self.take(bracket):
            raise self.expected(f'"{bracket}"')

    def expected(self, what: str) -> InputError:
        if self.at_end():
            return InputError(f"{quoted(self.text)} ends where {what} should follow. Complete the query.")
        return InputError(
            f"expected {what} at character {self.position + 1}, before {quoted(self.text[self.position :], 20)}. "
            "Put names with spaces or signs in quotes."
        )

    @contextmanager
    def deeper(self, levels: int = 1) -> Iterator[None]:
        self.depth += levels
        if self.depth > limits.NESTING:
            raise InputError(f"the query is nested over {limits.NESTING} levels deep. Write it more flatly.")
        yield
        self.depth -= levels

    def members(self) -> tuple[Expr, ...]:
        with self.deeper():
            found = [self.disjunction()]
            while self.take(","):
                comma = self.position - 1
                found.append(self.disjunction())
                self.refuse_decimal_comma(comma, *found[-2:])
        return tuple(found)

    def refuse_decimal_comma(self, comma: int, before: Expr, after: Expr) -> None:
        """In X > 3,5 the comma may part two events, or belong to the number."""
        left, right = _outermost(before, -1), _outermost(after, 0)
        if isinstance(left, Relation) == isinstance(right, Relation):
            return
        whole = _WHOLE_PART.search(self.text, max(comma - _LONGEST_NAME, 0), comma)
        places = _DECIMAL_PLACES.match(self.text, comma + 1)
        if whole and places:
            raise InputError(
                f"{whole[0]},{places[0]} may be one number or two. Write {whole[0]}.{places[0]} for the "
                "number, or put a space after the comma."
            )

    def disjunction(self) -> Expr:
        parts = [self.conjunction()]
        while self.take(_OR):
            parts.append(self.conjunction())
        return parts[0] if len(parts) == 1 else Or(tuple(parts))

    def conjunction(self) -> Expr:
        parts = [self.negation()]
        while self.take(_AND):
            parts.append(self.negation())
        return parts[0] if len(parts) == 1 else And(tuple(parts))

    def negation(self) -> Expr:
        keyword = self.peek(_NOT)
        if keyword and len(self.known_name()) <= len(keyword):
            self.take(_NOT)
            with self.deeper():
                return Not(self.negation())
        return self.comparison()

    def comparison(self) -> Expr:
        terms, signs = [self.sum()], []
        if self.take(_NOT_IN):
            return Not(relation(terms[0], "∈", self.set()))
        if self.take(_IN):
            return relation(terms[0], "∈", self.set())
        while sign := self.take(_COMPARISON):
            signs.append(_SIGNS.get(sign, sign))
            terms.append(self.sum())
        return Relation(tuple(terms), tuple(signs)) if signs else terms[0]

    def set(self) -> Expr:
        self.close("{")
        items = self.members()
        self.close("}")
        return SetOf(items)

    def sum(self) -> Expr:
        terms = [self.remainder()]
        while sign := self.take(_PLUS_MINUS):
            terms.append(self.product() if sign == "+" else Neg(self.product()))
            if self.peek(_MOD):
                raise InputError(
                    "X + Y mod 2 is read in two ways. Write (X + Y) mod 2, or X + (Y mod 2), with your terms."
                )
        return terms[0] if len(terms) == 1 else Add(tuple(terms))

    def remainder(self) -> Expr:
        dividend = self.product()
        return Ask("mod", (dividend, self.signed())) if self.take(_MOD) else dividend

    def product(self) -> Expr:
        factors, tight = [self.signed()], True
        divisions = 0  # a/b/c/… nests one level deeper with each
        is_division = False
        # After a division, it would be in doubt whether a juxtaposed factor belongs below the bar.
        while (sign := self.take(_TIMES_DIVIDE)) or (not is_division and self.juxtaposed(factors[-1])):
            is_division = sign in ("/", "÷")
            if is_division:
                divisions += 1
            with self.deeper(divisions):
                operand = self.signed()
            if is_division:
                if not isinstance(factors[-1], Div):
                    divisions = 0
                factors[-1] = Div(factors[-1], operand)
            else:
                factors.append(operand)
                tight = tight and not sign
        return factors[0] if len(factors) == 1 else _as_typed(factors, tight)

    def juxtaposed(self, before: Expr) -> bool:
        """2b and p(1 - p) are products."""
        if isinstance(before, Word) and before.text not in self.scope.symbols:
            return False
        return self.rest_starts("(") or self.known_name() in self.scope.symbols

    def signed(self) -> Expr:
        if not self.known_name() and (sign := self.take(_PLUS_MINUS)):
            with self.deeper():
                return self.signed() if sign == "+" else Neg(self.signed())
        base = self.operand()
        minus, digits = self.take("⁻"), ""
        while raised := self.take(_RAISED):
            digits += str(_RAISED.index(raised))
        if minus or digits:
            exponent = Num(read_number(digits), digits)
            return Pow(base, Neg(exponent) if minus else exponent)
        if self.take(_POWER):
            with self.deeper():
                return Pow(base, self.signed())
        return base

    def known_name(self) -> str:
        """The longest name of the scope that starts here and is not just a number."""
        self.skip_space()
        start, text = self.position, self.text
        for end in range(min(len(text), start + _LONGEST_NAME), start, -1):
            name = text[start:end]
            if name not in self.scope.names or (name[-1].isalnum() and _word_at(text[end : end + 1], 0)):
                continue
            if name[0] in "-−" and _NUMBER.fullmatch(name[1:]) or _NUMBER.fullmatch(name):
                return ""
            if _WORD.search(name) or _OPERAND_ENDS.match(text, end):
                return name
        return ""

    def operand(self) -> Expr:
        if text := self.take(_QUOTED):
            return Word(text[1:-1], True, self.index())
        known, word, digits = self.known_name(), _word_at(self.text, self.position), self.peek(_NUMBER)
        if digits and len(digits) > len(known) and self.is_number(digits, word):
            self.position += len(digits)
            return Num(read_number(digits), digits)
        if name := max(known, word, key=len):
            self.position += len(name)
            if name == word and name not in self.scope.symbols and self.take("("):
                return self.call(name)
            return Word(name, False, self.index())
        if self.rest_starts("{"):
            return self.set()
        if not self.take("("):
            raise self.expected("a name, a number or a bracket")
        items = self.members()
        single = len(items) == 1
        self.close(")")
        return items[0] if single else Vector(items)

    def is_number(self, digits: str, word: str) -> bool:
        return len(digits) >= len(word) or word[len(digits) :] in self.scope.symbols

    def index(self) -> int | None:
        found = self.take(_INDEX)
        return int(found.strip().strip("[]").strip()) if found else None

    def call(self, name: str) -> Expr:
        if self.take(")"):
            return Ask(name)
        args = self.members()
        given = self.members() if self.take("|") else ()
        self.close(")")
        return Ask(name, args, given)
