"""Reads the keys `facts` and `values`: stated probabilities, equations and independences."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from exactprob.core import settings
from exactprob.core.errors import InputError, located, quoted, suggestion
from exactprob.core.exact.numbers import Value, as_number
from exactprob.core.exact.values import compare, has_symbols
from exactprob.core.expr.definitions import with_events
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import And, Not, Or, Prob
from exactprob.core.expr.grammar import Word, parse
from exactprob.core.expr.nodes import Ask, Expr, Relation, Vector, relation
from exactprob.core.expr.reader import Reader, spelling
from exactprob.core.expr.scope import Scope, Signature
from exactprob.core.expr.walking import walk
from exactprob.topics.shared.model import Events, Symbols, read_symbols
from exactprob.topics.shared.probability_queries import PROBABILITY_QUERIES

MOST_VALUES = 1_000
_RANGE = re.compile(r"\s*(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})\s*")
_SIGNS_OF_PROBABILITY = ("P", "p", "Pr")
_FORMS = "Write it like P(A | B) = 0.3 or independent(A, B)."


@dataclass(frozen=True)
class Chance:
    """P(…) = value. `written` prints as the author wrote it; `text` is the whole fact, for messages."""

    term: Prob
    written: Expr
    value: Value
    text: str

    @property
    def shown(self) -> Relation:
        return relation(self.term, "=", self.written)


@dataclass(frozen=True)
class Independence:
    """Parts and conditions are events, or a Var that stands for each of its values."""

    parts: tuple[Expr, ...]
    given: tuple[Expr, ...]
    text: str


@dataclass(frozen=True)
class Link:
    """An equation between probabilities, such as P(A) = 2 × P(B)."""

    left: Expr
    right: Expr
    text: str

    @property
    def shown(self) -> Relation:
        return relation(self.left, "=", self.right)


Fact = Chance | Independence | Link


@dataclass(frozen=True)
class Facts:
    """`scope` has the variables of `values`, then the events in order of appearance."""

    scope: Scope
    every: tuple[Fact, ...]

    @property
    def chances(self) -> tuple[Chance, ...]:
        return tuple(fact for fact in self.every if isinstance(fact, Chance))

    @property
    def independences(self) -> tuple[Independence, ...]:
        return tuple(fact for fact in self.every if isinstance(fact, Independence))

    @property
    def equations(self) -> tuple[Relation, ...]:
        """The chances and links, as they are printed."""
        return tuple(fact.shown for fact in self.every if not isinstance(fact, Independence))

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(fact for fact in self.every if isinstance(fact, Link))


def read_facts(
    facts: object, values: object = None, symbols: Symbols = (), events: Events = None, *, links: bool = False
) -> Facts:
    """The facts, each checked on its own only. A Link is refused unless the model can use `links`."""
    lines = (line.strip() for entry in settings.texts("facts", facts) for line in entry.splitlines())
    texts = [line for line in lines if line]
    if not texts:
        raise InputError('there are no facts. Add facts = ["P(A) = 0.3", "P(B | A) = 0.5"].')
    definitions = {
        name: settings.text(f"event {name}", text)
        for name, text in settings.mapping("events", events).items()
    }
    declared = Scope(read_values(values), PROBABILITY_QUERIES, read_symbols(symbols), labels=(*definitions,))
    variables = dict(declared.variables)
    for text in texts:
        with located(f"fact {quoted(text)}"):
            for name in _names_in_fact(parse(text, declared), declared, definitions):
                variables.setdefault(name, Variable.event(name))
    if clash := next((name for name in declared.symbols if name in variables), None):
        raise InputError(f"{clash} is both a symbol and an event or variable. Rename one.")
    scope = with_events(Scope(variables, PROBABILITY_QUERIES, declared.symbols), definitions)
    found: list[Fact] = []
    for text in texts:
        with located(f"fact {quoted(text)}"):
            found += _read(text, scope, links)
    return Facts(scope, tuple(found))


def read_values(values: object) -> dict[str, Variable]:
    variables = {}
    for name, entry in settings.mapping("values", values).items():
        if isinstance(entry, str) and (span := _RANGE.fullmatch(entry)):
            labels = tuple(map(str, range(int(span[1]), int(span[2]) + 1)[: MOST_VALUES + 1]))
        else:
            labels = settings.texts(f"values of {name}", entry)
        if not 2 <= len(labels) <= MOST_VALUES or len(set(labels)) < len(labels):
            raise InputError(
                f"{name} needs 2 to {MOST_VALUES:,} different values. "
                f'Write values = {{ {name} = ["low", "high"] }} or a range such as "1..6".'
            )
        variables[name] = Variable(name, labels)
    return variables


def _names_in_fact(raw: Expr, scope: Scope, definitions: Mapping[str, str]) -> Iterator[str]:
    for call in walk(raw):
        if isinstance(call, Ask) and call.name in (*_SIGNS_OF_PROBABILITY, "independent"):
            yield from _new_events((*call.args, *call.given), scope, definitions)


def _new_events(raws: Sequence[Expr], scope: Scope, definitions: Mapping[str, str]) -> Iterator[str]:
    """The names that stand alone as events, looking into named events too."""
    for raw in raws:
        match raw:
            case And(parts) | Or(parts) | Vector(parts):
                yield from _new_events(parts, scope, definitions)
            case Not(inner):
                yield from _new_events((inner,), scope, definitions)
            case Word(name) if name in definitions:
                others = {key: text for key, text in definitions.items() if key != name}
                with located(f"event {name}"):
                    inside = list(_new_events((parse(definitions[name], scope),), scope, others))
                yield from (found for found in inside if found not in definitions)
            case Word(name) if name not in scope.variables and name not in scope.owners:
                if as_number(name) is None:
                    yield name
            case Relation(terms) if not any(
                isinstance(node, Word) and node.text in scope.variables for node in walk(raw)
            ):
                name = spelling(terms[0]) or "X"
                raise InputError(
                    f"the values of {name} are not listed.{suggestion(name, scope.variables)} "
                    f"Add them, as in values = {{ {name} = [{quoted(spelling(terms[-1]) or 1)}, …] }}."
                )


def _read(text: str, scope: Scope, links: bool) -> Iterator[Fact]:
    raw, reader = parse(text, scope), Reader(scope)
    if isinstance(raw, Ask) and raw.name == "independent":
        stated = reader.ask(raw, Signature(raw.name, "parts"))
        if len(set(stated.args)) < max(2, len(stated.args)):
            raise InputError("independent needs two or more different parts. Write independent(A, B).")
        yield Independence(stated.args, stated.given, text)
        return
    if isinstance(raw, And):
        raise InputError("a comma stands outside P(…). Give one fact per entry, and write 0.5 with a point.")
    if not isinstance(raw, Relation) or set(raw.signs) != {"="}:
        raise InputError(f"this is not a fact. {_FORMS}")
    sides = [_side(term, reader) for term in raw.terms]
    numbers = [side for side in sides if not any(isinstance(node, Prob) for node in walk(side))]
    terms = [side for side in sides if side not in numbers]
    if not terms or len(numbers) > 1:
        raise InputError(f"a fact needs a probability and one value. {_FORMS}")
    # P(A) = P(B) = 0.5 is two facts.
    for left, right in ((term, numbers[0]) for term in terms) if numbers else pairwise(terms):
        if numbers and isinstance(left, Prob):
            yield Chance(left, right, _probability(right), text)
        elif links:
            yield Link(left, right, text)
        else:
            raise InputError(f"this model needs a value for each single probability. {_FORMS}")


def _side(raw: Expr, reader: Reader) -> Expr:
    for node in walk(raw, stop=(Ask,)):
        if isinstance(node, Word) and reader.constant(node) is None:
            raise InputError(
                f"{quoted(node.text)} is not a number or a probability. If it is a symbol, "
                f"add symbols = [{quoted(node.text)}] at the top of the file."
            )
    side = reader.query(raw)
    if any(isinstance(node, Ask) for node in walk(side)):
        raise InputError(f"only P(…) can be given a value. {_FORMS}")
    return side


def _probability(written: Expr) -> Value:
    try:
        value = evaluate(written)
    except ZeroDivisionError:
        raise InputError("its value divides by 0. Correct the number.") from None
    if not has_symbols(value) and (compare(value, Fraction(0)) < 0 or compare(value, Fraction(1)) > 0):
        raise InputError("a probability lies between 0 and 1. For a percentage, write the sign, as in 15%.")
    return value
