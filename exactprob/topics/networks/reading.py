"""Building a network from facts or from a BIF file, and checking its tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from exactprob.core.errors import InputError, listed, located, quoted
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.rounding import readable_text
from exactprob.core.exact.values import as_expr, compare, has_symbols, normal, same
from exactprob.core.expr.boxes import boxes
from exactprob.core.expr.domains import TRUE, Variable
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import both, variables_in
from exactprob.core.expr.nodes import Div, Expr, as_written, decimal, number, total
from exactprob.core.expr.scope import Scope
from exactprob.topics.networks.bif import Bif
from exactprob.topics.networks.net import Net, Node, Row, fixed_by, names_in
from exactprob.topics.networks.separation import separates
from exactprob.topics.shared.facts import Chance, Facts

ROUNDING = Fraction(1, 1000)  # a row that misses 1 by no more than this was rounded, and is normalised

Entries = dict[tuple[str, ...], dict[str, Chance]]


def from_facts(facts: Facts) -> Net:
    variables = facts.scope.variables
    parents: dict[str, tuple[str, ...]] = {}
    entries: dict[str, Entries] = {name: {} for name in variables}
    for fact in facts.chances:
        with located(f"fact {quoted(fact.text)}"):
            _enter(fact, variables, parents, entries)
    nodes = {}
    for name in {**parents, **variables}:
        own, rows = parents.get(name, ()), {}
        for case in product(*(variables[parent].values or () for parent in own)):
            condition = _condition(variables, own, case)
            rows[case] = _completed(variables[name], entries[name].get(case, {}), condition)
        nodes[name] = Node(variables[name], own, rows)
    net = Net(nodes, facts.scope)
    for stated in facts.independences:
        if not separates(net, stated.parts, stated.given):
            raise InputError(
                "a network's independences follow from its parents, and this one does not. "
                "Remove it, or use [given].",
                f"fact {quoted(stated.text)}",
            )
    return net


def _enter(
    fact: Chance,
    variables: Mapping[str, Variable],
    parents: dict[str, tuple[str, ...]],
    entries: dict[str, Entries],
) -> None:
    fixed, others = fixed_by(fact.term.event)
    if len(fixed) != 1 or others:
        raise InputError(
            "a network's fact gives one value of one variable. Write it like P(A | B, not C) = 0.3, or use [given]."
        )
    ((name, value),) = fixed.items()
    named = tuple(names_in(fact.term.given))
    own = parents.setdefault(name, named)
    if set(own) != set(named):
        raise InputError(
            f"another fact gives {name} {_given(own)}, and this one {_given(named)}. "
            "Name the same parents in each of its facts, or use [given]."
        )
    covered = boxes(both(fact.term.given))
    if not covered:
        raise InputError("its condition contradicts itself. Name one value for each parent.")
    for box in covered:
        allowed = {var.name: values for key, values in box.items() for var in variables_in(key)}
        choices = ([v for v in variables[p].values or () if v in allowed.get(p, (v,))] for p in own)
        for case in product(*choices):
            earlier = entries[name].setdefault(case, {}).setdefault(value, fact)
            if not same(earlier.value, fact.value):
                raise InputError(f"it contradicts {quoted(earlier.text)}. Remove one of them.")


def _given(parents: Sequence[str]) -> str:
    return f"the parents {listed(parents)}" if parents else "no parents"


def _spelled(variable: Variable, value: str) -> str:
    if variable.is_event:
        return variable.name if value == TRUE else f"not {variable.name}"
    return f"{variable.name} = {value}"


def _condition(variables: Mapping[str, Variable], parents: Sequence[str], case: Sequence[str]) -> str:
    parts = ", ".join(_spelled(variables[name], value) for name, value in zip(parents, case, strict=True))
    return f" | {parts}" if parts else ""


def _completed(variable: Variable, known: Mapping[str, Chance], condition: str) -> Row:
    values = variable.values or ()
    missing = [value for value in values if value not in known]
    if len(missing) > 1:
        raise InputError(
            f"P({_spelled(variable, missing[0])}{condition}) is missing. "
            "Add it: a row may leave out only one of its values."
        )
    written = {value: fact.written for value, fact in known.items()}
    if missing:
        rest = normal(1 - sum(fact.value for fact in known.values()))
        if not isinstance(rest, Fraction):
            written[missing[0]] = 1 - total(written.values())
        else:
            in_fractions = any(isinstance(entry, Div) for entry in written.values())
            written[missing[0]] = (number if in_fractions else decimal)(max(rest, Fraction(0)))
    with located(f"P({variable.name}{condition})"):
        return _row(tuple(written[value] for value in values))


def _row(written: tuple[Expr, ...]) -> Row:
    chances = tuple(map(evaluate, written))
    if any(not has_symbols(chance) and _is_negative(chance) for chance in chances):
        raise InputError("a probability is negative, or the others exceed 1. Correct the row.")
    stated = sum(chance for chance in chances if isinstance(chance, Fraction))
    if stated > 1 and any(map(has_symbols, chances)):
        raise InputError(
            f"its numbers alone add up to {readable_text(Fraction(stated))}, over 1. Correct them."
        )
    added = normal(sum(chances))
    if same(added, Fraction(1)):
        return Row(chances, written)
    if not isinstance(added, Fraction) or abs(added - 1) > ROUNDING:
        shown = readable_text(added) if isinstance(added, Fraction) else added
        raise InputError(f"the probabilities add up to {shown}, not to 1. Correct them.")
    scaled = tuple(normal(chance / added) for chance in chances)
    return Row(scaled, tuple(map(as_expr, scaled)), was_normalised=True)


def _is_negative(chance: Value) -> bool:
    return chance.numerator < 0 if isinstance(chance, Fraction) else compare(chance, Fraction(0)) < 0


def from_bif(bif: Bif) -> Net:
    variables = {name: Variable(name, values) for name, values in bif.values.items()}
    entry = cache(as_written)
    row_of = cache(lambda texts: _row(tuple(map(entry, texts))))
    nodes = {}
    for name, variable in variables.items():
        if name not in bif.tables:
            raise InputError(f"{name} has no table. Add probability ( {name} ) {{ table …; }}.")
        table, rows = bif.tables[name], {}
        for case in product(*(bif.values[parent] for parent in table.parents)):
            try:
                if case not in table.rows:
                    raise InputError("this row is missing. Add it.")
                rows[case] = row_of(table.rows[case])
            except InputError:
                with located(f"line {table.line}, P({name}{_condition(variables, table.parents, case)})"):
                    raise
        nodes[name] = Node(variable, table.parents, rows)
    return Net(nodes, Scope(variables))
