"""One side of a step: its text, read as far as the problem gives it meaning."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.evaluate import value_or_vector
from exactprob.core.expr.events import Prob, Size
from exactprob.core.expr.nodes import Ask, Big, Div, Expr, Known, Label, Neg, Num, Sym
from exactprob.core.expr.walking import holds_a, rewrite, walk
from exactprob.marking.limits import Unreadable, Unusable
from exactprob.marking.reading.arithmetic import NUMBER, Name, parse, read_number
from exactprob.marking.reading.budget import Budget
from exactprob.marking.reading.calls import Applied, written_out
from exactprob.marking.reading.prose import ROUGHLY, Worded, worded
from exactprob.marking.reading.splitting import Piece
from exactprob.marking.reading.typed_numbers import Typed, lone_number
from exactprob.render.math.style import GREEK

_FUNCTION_WORDS = ("ln", "exp", "sqrt", "pi", "Wurzel", "prod")
_NUMBER = re.compile(rf"(?=[\d.,%]{{1,50}}$){NUMBER}")
_BEYOND_ARITHMETIC = re.compile(r"[^\W\d]|[…|€£$]")


@dataclass(frozen=True, eq=False)
class Term:
    """One side of a step.

    `tree` is what was typed, `expr` the same with its names resolved, and `value` what that comes to. Each
    is None when reading stopped before it. `words` are those that stood around it.
    """

    piece: Piece
    tree: Expr | None = None
    expr: Expr | None = None
    value: Value | Values | None = None
    words: Worded = Worded(None)
    fault: Unreadable | None = None

    @property
    def remarks(self) -> tuple[str, ...]:
        return (*self.words.before, *self.words.after)

    @property
    def is_rough(self) -> bool:
        """Whether the writer says that it is not exact."""
        return self.piece.sign == "≈" or not ROUGHLY.isdisjoint(self.words.before[-3:])

    @cached_property
    def number(self) -> Typed | None:
        return lone_number(self.expr)

    @cached_property
    def typed(self) -> list[Typed]:
        return list(typed_numbers(self.expr)) if self.expr else []

    @cached_property
    def is_worked_out(self) -> bool:
        """Whether it states a value. P(A | B) has one, but only repeats the question."""
        if self.expr is None or self.value is None:
            return False
        return not any(isinstance(node, Known | Prob | Ask | Size | Big) for node in walk(self.expr))

    @property
    def shown(self) -> Expr:
        is_printable = self.tree is not None and not holds_a(self.tree, Applied)
        return self.expr or (self.tree if is_printable else None) or Label(self.piece.text)


class Vocabulary:
    """The names that have a meaning. Without a problem, those are π and e."""

    symbols: tuple[str, ...] = ()
    asks_for_share = True

    def is_name(self, word: str) -> bool:
        return word in _FUNCTION_WORDS or word in GREEK

    def meaning(self, name: str) -> Expr:
        """Arithmetic on numbers, symbols and Known values. Raises NoValue."""
        if name in ("π", "pi"):
            return Sym("pi")
        raise NoValue(name)

    def printed(self, text: str) -> tuple[Expr, Value | Values] | None:
        """What the text stands for, if the solution prints it."""
        return None


def read_term(piece: Piece, vocabulary: Vocabulary, budget: Budget, leads_to_sign: bool = False) -> Term:
    text = piece.text
    if alone := _NUMBER.fullmatch(text):
        return _number_term(piece, alone, budget)
    is_plain = not _BEYOND_ARITHMETIC.search(text)
    if not is_plain and (found := vocabulary.printed(text)):
        return Term(piece, _tree_or_none(text, vocabulary), *found)
    words = (
        Worded(text)
        if is_plain
        else worded(text, vocabulary.is_name, bool(piece.sign), leads_to_sign, vocabulary.asks_for_share)
    )
    if words.formula is None or (leads_to_sign and not piece.sign and _is_label(words)):
        may_be_name = (piece.sign or leads_to_sign) and ("(" in text or " " not in text)
        return Term(piece, _tree_or_none(text, vocabulary) if may_be_name else None, words=words)
    tree = None
    try:
        tree = parse(words.formula, vocabulary.symbols)
        expr = tree if is_plain else _resolved(tree, vocabulary, budget)
        budget.spend(expr)
        return Term(piece, tree, expr, value_or_vector(expr), words)
    except NoValue:
        return Term(piece, tree, words=words)
    except ZeroDivisionError:
        fault: Unreadable = Unusable("division_by_zero")
    except (InputError, TypeError, ValueError, AttributeError):
        fault = Unreadable()  # such as the root of a negative number, or a vector as an exponent
    except Unreadable as error:
        fault = error
    found = vocabulary.printed(text)
    return Term(piece, None, *found) if found else Term(piece, words=words, fault=fault)


def _number_term(piece: Piece, match: re.Match[str], budget: Budget) -> Term:
    """Read a side that is one number. Half of all sides are, and they need no parser."""
    number = read_number(match)
    budget.spend(number)
    return Term(piece, number, number, number.value, Worded(piece.text))


def _is_label(words: Worded) -> bool:
    """Whether a number before the first sign is part of a name: "machine 2 =", "1/2 hour ="."""
    formula = words.formula or ""
    if formula.isdecimal() or words.is_spoken:
        return bool(words.before or words.after)
    return bool(words.after) and bool(re.fullmatch(r"[\d.,/ %]+", formula)) and not words.is_loose


def _resolved(tree: Expr, vocabulary: Vocabulary, budget: Budget) -> Expr:
    def meaning(node: Expr) -> Expr | None:
        if not isinstance(node, Applied):
            return vocabulary.meaning(node.text) if isinstance(node, Name) else None
        args = tuple(rewrite(argument, meaning) for argument in node.args)
        for argument in args:
            budget.spend(argument)
        expr = written_out(replace(node, args=args))
        budget.count_nodes(expr)
        return expr

    return rewrite(tree, meaning)


def _tree_or_none(text: str, vocabulary: Vocabulary) -> Expr | None:
    try:
        return parse(text, vocabulary.symbols)
    except Unreadable:
        return None


def is_simple(expr: Expr | None) -> bool:
    """Whether it is a number or a fraction, rather than a calculation."""
    size = expr.operand if isinstance(expr, Neg) else expr
    return isinstance(size, Num) or (isinstance(size, Div) and is_simple(size.top) and is_simple(size.bottom))


def typed_numbers(expr: Expr) -> Iterator[Typed]:
    return (node for node in walk(expr, stop=(Known,)) if isinstance(node, Typed))
