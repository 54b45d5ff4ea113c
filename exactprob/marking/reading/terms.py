"""One side of a step: its text, read as far as the problem gives it meaning."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.evaluate import value_or_vector
from exactprob.core.expr.events import Prob, Size
from exactprob.core.expr.nodes import Ask, Big, Expr, Known, Label, Sym, rewrite, walk
from exactprob.marking.limits import Unreadable, Unusable
from exactprob.marking.reading.arithmetic import Name, parse
from exactprob.marking.reading.budget import Budget
from exactprob.marking.reading.prose import trimmed
from exactprob.marking.reading.splitting import Piece
from exactprob.marking.reading.typed_numbers import Typed, lone_number
from exactprob.render.math.style import GREEK

_FUNCTION_WORDS = ("ln", "exp", "sqrt", "pi", "Wurzel")


@dataclass(frozen=True, eq=False)
class Term:
    """One side of a step.

    `tree` is what was typed, `expr` the same with its names resolved, and `value` what that comes to. Each
    is None when reading stopped before it. `remarks` are the words that stood around it.
    """

    piece: Piece
    tree: Expr | None = None
    expr: Expr | None = None
    value: Value | Values | None = None
    remarks: tuple[str, ...] = ()
    fault: Unreadable | None = None

    @cached_property
    def number(self) -> Typed | None:
        return lone_number(self.expr)

    @cached_property
    def is_worked_out(self) -> bool:
        """Whether it states a value. P(A | B) has one, but only repeats the question."""
        if self.expr is None or self.value is None:
            return False
        return not any(isinstance(node, Known | Prob | Ask | Size | Big) for node in walk(self.expr))

    @property
    def shown(self) -> Expr:
        return self.expr or self.tree or Label(self.piece.text)


class Vocabulary:
    """The names that have a meaning. Without a problem, those are π and e."""

    symbols: tuple[str, ...] = ()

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


def read_term(piece: Piece, vocabulary: Vocabulary, budget: Budget) -> Term:
    text = piece.text
    is_plain = not any(character.isalpha() or character in "…|€£" for character in text)
    if not is_plain and (found := vocabulary.printed(text)):
        return Term(piece, _tree_or_none(text, vocabulary), *found)
    core, remarks = (text, []) if is_plain else trimmed(text, vocabulary.is_name)
    tree = None
    try:
        tree = parse(core, vocabulary.symbols)
        expr = rewrite(tree, lambda node: vocabulary.meaning(node.text) if isinstance(node, Name) else None)
        budget.spend(expr)
        return Term(piece, tree, expr, value_or_vector(expr), tuple(remarks))
    except NoValue:
        return Term(piece, tree, remarks=tuple(remarks))
    except ZeroDivisionError:
        fault: Unreadable = Unusable("division_by_zero")
    except (InputError, TypeError, ValueError, AttributeError):
        fault = Unreadable()  # such as the root of a negative number, or a vector as an exponent
    except Unreadable as error:
        fault = error
    found = vocabulary.printed(text)
    return Term(piece, None, *found) if found else Term(piece, fault=fault)


def _tree_or_none(text: str, vocabulary: Vocabulary) -> Expr | None:
    try:
        return parse(text, vocabulary.symbols)
    except Unreadable:
        return None


def typed_numbers(expr: Expr) -> Iterator[Typed]:
    return (node for node in walk(expr, stop=(Known,)) if isinstance(node, Typed))
