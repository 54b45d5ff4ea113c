"""Listing the outcomes of variables that have finitely many."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, has_symbols, in_order, normal
from exactprob.core.expr.evaluate import evaluate, no_model, occurs, power
from exactprob.core.expr.events import Aggregate, And, Not, Or, Var, at_index
from exactprob.core.expr.nodes import Expr, Relation, Sym, number
from exactprob.core.expr.outcomes import undefined_term
from exactprob.core.expr.walking import holds_a, with_values
from exactprob.topics.shared.named_laws import NamedLaw
from exactprob.topics.variables import limits
from exactprob.topics.variables.engine.terms import is_extreme, linear
from exactprob.topics.variables.engine.trees import formula_of, without_trivia
from exactprob.topics.variables.engine.witness import Witness, sweep
from exactprob.topics.variables.setting import (
    Formulas,
    Law,
    Listed,
    Setting,
    changed,
    is_named,
    pieces_of,
    symbols_in,
)

Outcome = Mapping[Expr, Fraction]
Rows = list[tuple[tuple[Fraction, ...], Expr]]
_COPIES_SPELLED = 4


def rows_of(law: Law, most: int = limits.CASES) -> Rows | None:
    """Each value with the formula for its probability, unless there are over `most` or their number is a symbol."""
    if isinstance(law, Listed):
        return [row for row in law.rows if evaluate(row[1]) != 0]
    if isinstance(law, Formulas) and law.is_discrete:
        return None if symbols_in(*(event for event, _ in law.pieces)) else _rows_of_formulas(law, (), most)
    if not isinstance(law, NamedLaw) or not law.is_discrete:
        return None
    low, high = (end and evaluate(end) for end in law.support)
    if not (isinstance(low, Fraction) and isinstance(high, Fraction)) or high - low >= most:
        return None
    return [
        ((k,), without_trivia(law.formula(number(k)))) for k in map(Fraction, range(int(low), int(high) + 1))
    ]


def _rows_of_formulas(law: Formulas, known: tuple[Fraction, ...], most: int) -> Rows | None:
    letters = [Sym(f"_k{place}") for place in range(len(known), len(law.names))]
    pieces = pieces_of(law, *map(number, known), *letters)
    if not letters:
        formula = next((formula for event, formula in pieces if Witness({}).holds(event)), None)
        return [(known, without_trivia(formula))] if formula and evaluate(formula) != 0 else []

    def is_reached(witness: Witness, left: Sequence[Sym]) -> bool | None:
        if left:
            return bool(sweep(formula_of(left[0]), True, lambda w: is_reached(w, left[1:]), witness)) or None
        return any(witness.holds(event) for event, _ in pieces) or None

    rows: Rows = []
    for low, high, *_ in sweep(
        formula_of(letters[0]), True, lambda w: is_reached(w, letters[1:]), Witness({})
    ):
        if low is None or high is None or high - low >= most:
            return None
        for k in range(low, high + 1):
            if (more := _rows_of_formulas(law, (*known, Fraction(k)), most)) is None or len(rows) > most:
                return None
            rows += more
    return rows


def outcomes(setting: Setting, *nodes: Expr) -> list[tuple[Outcome, Value]] | None:
    """The outcomes of the variables that the nodes rest on, with their probabilities. None for too many."""
    found: list[tuple[Outcome, Value]] = [({}, Fraction(1))]
    for var in setting.needed_for(*nodes):
        if var in found[0][0]:
            continue
        if var.name in setting.copies and var.index is None:
            return None
        law, longer = setting.laws[var.name], list[tuple[Outcome, Value]]()
        partners: Sequence[Expr] = setting.partners(var)
        tables: dict[tuple[Fraction, ...], list[tuple[tuple[Fraction, ...], Value]]] = {}
        for outcome, chance in found:
            parents = {parent: outcome[parent] for parent in setting.parents(var.name)}
            if (key := tuple(parents.values())) not in tables:
                numbers = dict[Expr, Expr](zip(parents, map(number, key), strict=True))
                most = limits.OUTCOMES if is_named(law, "whole_uniform") else limits.CASES
                if (rows := rows_of(changed(law, partial(with_values, values=numbers)), most)) is None:
                    return None
                tables[key] = [(values, value) for values, own in rows if (value := evaluate(own)) != 0]
            for values, own in tables[key]:
                longer.append(({**outcome, **dict(zip(partners, values, strict=True))}, normal(chance * own)))
            if len(longer) > limits.OUTCOMES:
                return None
        found = longer
    return found


def value_in(term: Expr, outcome: Outcome) -> Value:
    try:
        return evaluate(term, lambda node: outcome[node] if isinstance(node, Var) else no_model(node))
    except ZeroDivisionError as error:
        raise undefined_term(error) from None


def occurs_in(event: Expr, outcome: Outcome) -> bool:
    match event:
        case And(parts):
            return all(occurs_in(part, outcome) for part in parts)
        case Or(parts):
            return any(occurs_in(part, outcome) for part in parts)
        case Not(inner):
            return not occurs_in(inner, outcome)
    assert isinstance(event, Relation)
    sides = pairwise(value_in(term, outcome) for term in event.terms)
    return all(occurs(left, sign, right) for sign, (left, right) in zip(event.signs, sides, strict=True))


def distribution(setting: Setting, term: Expr, given: Expr) -> dict[Value, Value] | None:
    """The probability of each value of the term together with the condition. None where there are too many."""
    if symbols_in(given):
        return None
    spelled = [setting.written_out(node, _COPIES_SPELLED) for node in (term, given)]
    if holds_a(spelled[1], Aggregate):
        return None
    if holds_a(spelled[0], Aggregate) or (listed := outcomes(setting, *spelled)) is None:
        if holds_a(given, Var):
            return None
        return (
            _of_extreme(setting, term)
            if isinstance(term, Aggregate) and is_extreme(term)
            else _convolved(setting, term)
        )
    chances: dict[Value, Value] = {}
    for outcome, chance in listed:
        if occurs_in(spelled[1], outcome):
            value = value_in(spelled[0], outcome)
            chances[value] = normal(chances.get(value, 0) + chance)
    return chances


def _of_extreme(setting: Setting, term: Aggregate) -> dict[Value, Value] | None:
    """The greatest of n copies is at most x with the chance F(x)ⁿ, and likewise the least from above."""
    own, count = distribution(setting, at_index(term.argument, 1), And(())), evaluate(setting.count_of(term))
    if own is None or not isinstance(count, Fraction) or count > limits.CASES:
        return None
    values = in_order(own)[:: 1 if term.name == "max" else -1]
    below = accumulate(own[value] for value in values)
    reached = [Fraction(0), *(power(normal(chance), count) for chance in below)]
    return {
        value: normal(after - before)
        for value, (before, after) in zip(values, pairwise(reached), strict=True)
    }


def _convolved(setting: Setting, term: Expr) -> dict[Value, Value] | None:
    """A sum of independent terms, one term at a time."""
    form = linear(term)
    if len(setting.independent_groups(form.parts)) < len(form.parts) or has_symbols(form.constant):
        return None
    chances: dict[Value, Value] = {form.constant: Fraction(1)}
    work = 0
    for one, times in _summands(setting, form.parts):
        own = None if holds_a(one, Aggregate) or one == term else distribution(setting, one, And(()))
        if own is None or not isinstance(times, Fraction):
            return None
        for _ in range(int(times)):
            if (work := work + len(chances) * len(own)) > 5 * limits.OUTCOMES:
                return None
            before, chances = chances, {}
            for so_far, chance in before.items():
                for value, other in own.items():
                    chances[so_far + value] = normal(chances.get(so_far + value, 0) + chance * other)
    return chances


def _summands(setting: Setting, parts: Mapping[Expr, Value]) -> Iterator[tuple[Expr, Value]]:
    for part, factor in parts.items():
        one, count = part, number(1)
        if isinstance(part, Aggregate) and part.name == "sum":
            one, count = at_index(part.argument, 1), setting.count_of(part)
        yield (one if factor == 1 else as_expr(factor) * one), evaluate(count)
