"""What follows from a student's own weights, bias and multipliers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from exactprob.core.derivation.answers import Answer, Items, Labels, is_number
from exactprob.core.exact.numbers import Value, read_number
from exactprob.core.exact.values import added, compare, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Is, both, conjuncts
from exactprob.core.expr.nodes import Ask, Call, Expr, Known, Label
from exactprob.topics.svm.solving.rational import RationalMachine

_MOST_ROWS = 30  # that a student may have found the bias from


def carried_on(
    machine: RationalMachine, labels: tuple[str, ...], query: Ask, own: Mapping[Expr, Answer]
) -> Iterator[Answer]:
    """The answers to the query that follow from the student's `own` answers, for a linear machine."""
    sample = machine.task.sample
    given = {(ask.name, _argument(ask)): answer for ask, answer in own.items() if isinstance(ask, Ask)}
    value = next((given[name] for name in given if name[0] == "decision"), None)
    if query.name == "classify" and len(own) == 1 and is_number(value):
        if all(isinstance(ask, Ask) and _point(machine, ask) == _point(machine, query) for ask in own):
            yield Labels(sample.winners(compare(value, Fraction(0)), labels), labels)
        return
    if any(name not in ("weights", "weight", "alpha", "bias") for name, _ in given):
        return
    weights, stated = _weights(machine, given), given.get(("bias", ""))
    is_moved = any(name != "bias" for name, _ in given)
    from_rows = list(_biases(machine, weights)) if is_moved else []
    if query.name == "bias":
        yield from from_rows
        return
    for bias in [stated] if is_number(stated) else [machine.bias, *from_rows]:
        yield from _answer(machine, labels, query, weights, bias)


def _argument(query: Ask) -> str:
    return query.args[0].text if query.args and isinstance(query.args[0], Label) else ""


def _point(machine: RationalMachine, query: Ask) -> list[Value]:
    parts = conjuncts(both(*query.args, *query.given))
    values = {part.var.name: part.value for part in parts if isinstance(part, Is)}
    return [read_number(values[name]) for name in machine.task.sample.features]


def _dot(one: Sequence[Value], other: Sequence[Value]) -> Value:
    return added([normal(left * right) for left, right in zip(one, other, strict=True)])


def _weights(machine: RationalMachine, given: Mapping[tuple[str, str], Answer]) -> list[Value]:
    sample = machine.task.sample
    if isinstance(vector := given.get(("weights", "")), Items):
        return [item for item in vector.items if is_number(item)]
    weights: list[Value] = list(machine.weights)
    for (name, argument), value in given.items():
        if name == "weight" and is_number(value):
            weights[sample.features.index(argument)] = value
        elif name == "alpha" and is_number(value):
            row = int(read_number(argument)) - 1
            change = (value - machine.alphas[row]) * sample.signs[row]
            weights = [normal(w + change * x) for w, x in zip(weights, sample.points.point(row), strict=True)]
    return weights


def _biases(machine: RationalMachine, weights: Sequence[Value]) -> Iterator[Value]:
    """b = y − w · x for each row on the margin, and the means that textbooks take of those."""
    sample, rows = machine.task.sample, machine.free[:_MOST_ROWS]
    found = {row: normal(sample.signs[row] - _dot(weights, sample.points.point(row))) for row in rows}
    yield from found.values()
    if found:
        yield normal(added(list(found.values())) / len(found))
    for one in (row for row in rows if sample.signs[row] > 0):
        yield from (normal((found[one] + found[other]) / 2) for other in rows if sample.signs[other] < 0)


def _answer(
    machine: RationalMachine, labels: tuple[str, ...], query: Ask, weights: Sequence[Value], bias: Value
) -> Iterator[Answer]:
    sample, square = machine.task.sample, _dot(weights, weights)

    def slack(row: int) -> Value:
        gap = normal(1 - sample.signs[row] * (_dot(weights, sample.points.point(row)) + bias))
        return gap if compare(gap, Fraction(0)) > 0 else Fraction(0)

    match query.name:
        case "weights":
            yield Items(tuple(weights), ordered=True)
        case "weight":
            yield weights[sample.features.index(_argument(query))]
        case "margin":
            yield evaluate(2 / Call("sqrt", (Known(query, square),)))
        case "slack":
            yield slack(int(read_number(_argument(query))) - 1)
        case "objective":
            penalty = machine.task.C or Fraction(0)
            yield normal(square / 2 + penalty * added([slack(row) for row in range(len(sample))]))
            yield normal(square / 2 + penalty * added([machine.slack(row) for row in machine.capped]))
        case "decision" | "classify":
            value = normal(_dot(weights, _point(machine, query)) + bias)
            side = compare(value, Fraction(0))
            yield value if query.name == "decision" else Labels(sample.winners(side, labels), labels)
