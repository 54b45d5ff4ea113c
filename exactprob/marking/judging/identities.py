"""Whether a line in P(…) terms is a law, when nothing is known about its events but their names.

A line that is no law may still be true of the events meant: they may be disjoint, or one may imply another.
It is called false only when none of those readings saves it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations

from exactprob.core.derivation.assumptions import Independent
from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.domains import TRUE, Variable
from exactprob.core.expr.events import CERTAIN, And, In, Is, Not, Or, Prob, Var, both, variables_in
from exactprob.core.expr.grammar import Word, parse
from exactprob.core.expr.nodes import Add, Call, Expr, Num, Pow, Relation, SetOf, Vector
from exactprob.core.expr.reader import spelling
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import children, rewrite, walk
from exactprob.core.verification.generic import generic_world
from exactprob.core.verification.law_check import is_proportional
from exactprob.marking.judging.links import Link
from exactprob.marking.reading.arithmetic import Name
from exactprob.marking.reading.typed_numbers import Typed
from exactprob.marking.reading.vocabulary import in_query_grammar

_MOST_NAMES = 40
_MOST_NAMES_RELATED = 6  # up to here, every way for the events to exclude or imply each other is tried
_LARGEST_NUMBER = 100


@lru_cache(maxsize=256)
def judge_identity(left: Expr, sign: str, right: Expr, head: Expr | None = None) -> Link:
    """Judge whether a step between probabilities is a law.

    `head` is the first term of the chain: its event is what a ∝ ranges over.
    """
    try:
        left, right, start = _with_events((left, right, head or left))
        if sign == "=" and isinstance(left, Add) and isinstance(right, Num) and right.value == 1:
            return _sum_to_one(left)
        if not (_probabilities(left) and _probabilities(right)) or sign not in "=∝":
            return Link.UNKNOWN
        return _proportion(left, right, start) if sign == "∝" else _equation(left, right)
    except (InputError, NoValue, ZeroDivisionError, TypeError):
        return Link.UNKNOWN


def is_swapped(left: Expr, right: Expr) -> bool:
    """Whether one side is P(A | B) and the other P(B | A)."""
    try:
        one, other = _with_events((left, right))
    except (InputError, NoValue):
        return False
    return isinstance(one, Prob) and one.given is not None and other == Prob(one.given, one.event)


def _probabilities(*exprs: Expr) -> list[Prob]:
    return [node for expr in exprs for node in walk(expr, stop=(Prob,)) if isinstance(node, Prob)]


def _with_events(trees: Sequence[Expr]) -> list[Expr]:
    """Each P(…) with events in place of its text. A variable has just the values that the line names."""
    raws = {node.text: _raw(node.text) for tree in trees for node in walk(tree) if isinstance(node, Name)}
    if any(map(_is_beyond_laws, (node for tree in trees for node in walk(tree)))):
        raise NoValue
    values: dict[str, dict[str, None]] = {}
    for node in (node for raw in raws.values() for node in walk(raw) if isinstance(node, Relation)):
        name, named = _assignment(node)
        values.setdefault(name, {}).update(dict.fromkeys(named))
    variables = {name: Variable(name, (*named, *[""] * (len(named) == 1))) for name, named in values.items()}

    def event(raw: Expr) -> Expr:
        match raw:
            case And(parts) | Vector(parts):
                return both(*map(event, parts))
            case Or(parts):
                return Or(tuple(map(event, parts)))
            case Not(inner):
                return Not(event(inner))
            case Relation(_, (sign,)):
                name, named = _assignment(raw)
                var = Var.of(variables[name])
                found = In(var, named) if sign == "∈" else Is(var, named[0])
                return Not(found) if sign == "≠" else found
            case Word("Ω" | "Omega"):
                return CERTAIN
            case Word() if _name(raw) not in variables:
                return Is(Var.of(Variable.event(_name(raw))), TRUE)
        raise NoValue(raw)

    terms = {text: Prob(event(raw.event), raw.given and event(raw.given)) for text, raw in raws.items()}
    if len(variables_in(*terms.values())) > _MOST_NAMES:
        raise NoValue
    return [
        rewrite(tree, lambda node: terms[node.text] if isinstance(node, Name) else None) for tree in trees
    ]


def _is_beyond_laws(node: Expr) -> bool:
    if isinstance(node, Pow):
        return not (
            isinstance(node.base, Name) and isinstance(node.exponent, Typed) and node.exponent.is_whole
        )
    return isinstance(node, Call | Vector) or (isinstance(node, Num) and node.value > _LARGEST_NUMBER)


def _raw(text: str) -> Prob:
    match = re.fullmatch(r"(?:P|p|Pr)\((.+)\)", text)
    raw = parse(f"P({in_query_grammar(match[1])})", Scope()) if match else None
    arguments, given = getattr(raw, "args", ()), getattr(raw, "given", ())
    if not arguments:
        raise NoValue(text)
    return Prob(And(arguments), And(given) if given else None)


def _name(word: Word) -> str:
    return word.text.replace("_", "") + ("" if word.index is None else str(word.index))


def _assignment(raw: Relation) -> tuple[str, tuple[str, ...]]:
    variable, value = raw.terms[:2]
    named = [spelling(item) for item in (value.items if isinstance(value, SetOf) else (value,))]
    if raw.signs not in (("=",), ("≠",), ("∈",)) or not isinstance(variable, Word) or None in named:
        raise NoValue(raw)
    return _name(variable), tuple(text or "" for text in named)


def _independent(*exprs: Expr) -> World:
    return generic_world(Independent(variables_in(*exprs)))


def _proportion(left: Expr, right: Expr, head: Expr) -> Link:
    event = next((term.event for term in _probabilities(head)), None)
    if isinstance(event, Is):
        for world, link in (
            (generic_world(), Link.TRUE),
            (_independent(left, right), Link.NEEDS_INDEPENDENCE),
        ):
            if is_proportional(left, right, event.var, world):
                return link
    return Link.UNKNOWN  # it may rest on equal priors


def _sum_to_one(total: Add) -> Link:
    """Judge a line that says that some probabilities add up to 1.

    Most such lines are facts about a partition. P(A | B) + P(A | not B) = 1 is a known fallacy.
    """
    if not _probabilities(total):
        return Link.UNKNOWN
    if generic_world().value(total) == 1:
        return Link.TRUE
    match total.terms:
        case (Prob(event, given), Prob(same, other)) if event == same and given and other:
            return Link.FALSE if given == Not(other) or other == Not(given) else Link.UNKNOWN
    return Link.UNKNOWN


def _equation(left: Expr, right: Expr) -> Link:
    worlds = ((generic_world(), Link.TRUE), (_independent(left, right), Link.NEEDS_INDEPENDENCE))
    for world, link in worlds:
        if world.value(left) == world.value(right):
            return link
    events = [Is(var, TRUE) for var in variables_in(left, right) if var.domain.is_event]
    if len(events) > _MOST_NAMES_RELATED or _has_own_numbers(left) or _has_own_numbers(right):
        return Link.UNKNOWN
    if not _is_meant_as_law(left, right):
        return Link.UNKNOWN
    for world, link in worlds:
        if any(_holds_given(left, right, _Given(world, fact)) for fact in _relations(events)):
            return Link.UNKNOWN if link is Link.TRUE else link
    return Link.FALSE


def _is_meant_as_law(left: Expr, right: Expr) -> bool:
    """Whether the writer claims a law. P(heads) = P(tails) is rather a fact about a coin."""
    if isinstance(left, Prob) and isinstance(right, Prob) and (left.given is None) == (right.given is None):
        return left.given is not None and right == Prob(left.given, left.event)
    return _speak_of_the_same(left, right)


def _has_own_numbers(expr: Expr, in_sum: bool = False) -> bool:
    """Whether the line holds a number of a particular problem, which is any but the 1 of a complement."""
    if isinstance(expr, Num):
        return not (in_sum and expr.value == 1)
    parts = () if isinstance(expr, Prob) else children(expr)
    return any(_has_own_numbers(part, isinstance(expr, Add)) for part in parts)


def _speak_of_the_same(left: Expr, right: Expr) -> bool:
    """Whether both sides name the same events.

    A name on one side only may be defined elsewhere, unless that side splits into its cases.
    """
    nodes = [*walk(left), *walk(right)]
    negated = {var for node in nodes if isinstance(node, Not) for var in variables_in(node)}
    first, second = set(variables_in(left)), set(variables_in(right))
    cases = {
        var
        for var in first ^ second
        if var in negated or (not var.domain.is_event and "" not in var.domain.spellings)
    }
    return (first <= second or second <= first) and first ^ second == cases


def _relations(events: Sequence[Expr]) -> Iterator[Expr]:
    for one, other in permutations(events, 2):
        yield Not(both(one, Not(other)))
    for size in range(2, len(events) + 1):
        for group in combinations(events, size):
            just_one = [
                both(*(event if event is chosen else Not(event) for event in group)) for chosen in group
            ]
            yield Or(tuple(just_one))
            yield Or((*just_one, both(*map(Not, group))))


class _Given(World):
    def __init__(self, world: World, fact: Expr) -> None:
        self._world, self._fact = world, fact

    def probability(self, event: Expr) -> Value:
        return self._world.conditional(event, self._fact)


def _holds_given(left: Expr, right: Expr, world: World) -> bool:
    """Whether the step holds under one reading of its names.

    A reading counts only if no term is 0 or 1 in it, since nobody would have written that term.
    """
    try:
        if world.value(left) != world.value(right):
            return False
        return all(world.value(term) not in (0, 1) for term in _probabilities(left, right))
    except ZeroDivisionError:
        return False
