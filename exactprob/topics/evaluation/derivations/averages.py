"""The macro, micro and weighted average of a metric over the classes."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Chain, Formula, Grid
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import Ask, Div, Expr, Sym, decimal, label, number, relation, shortened, total
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.evaluation import terms
from exactprob.topics.evaluation.arguments import inner_metric, of_class
from exactprob.topics.evaluation.derivations.formulas import (
    COUNTS,
    Counts,
    filled,
    formula,
    from_counts,
    has_value,
    require_value,
    whole_parts,
)
from exactprob.topics.evaluation.trials.confusion import Confusion
from exactprob.topics.shared.topic import ROWS_SHOWN


def worked(board: Blackboard, matrix: Confusion, query: Ask) -> Chain:
    """Write the table of the classes, and return the average's chain as far as the numbers."""
    metric = inner_metric(query)
    classes = [name for name in matrix.present if matrix.actual[name] or query.name != "weighted"]
    by_class = {name: matrix.against_rest(name) for name in classes}
    if query.name == "micro":
        return _micro(board, query, by_class)
    board.write(Formula(relation(metric, "=", formula(metric)), stated=True, once=True))
    values = {name: _as_counted(metric, counts) for name, counts in by_class.items()}
    rows = [
        (*_counts_of(name, metric, counts), _result(of_class(metric, name), counts, values[name]))
        for name, counts in by_class.items()
    ]
    board.write(_table((*_header(metric), metric), rows))
    for name, counts in by_class.items():
        require_value(metric, counts, name)
    if query.name == "macro":
        return Chain(query).then(total(shortened(values.values())) / len(classes), say("evaluation.macro"))
    weighted = (decimal(matrix.actual[name]) * value for name, value in values.items())
    return Chain(query).then(total(shortened(weighted)) / decimal(matrix.total), say("evaluation.weighted"))


def _micro(board: Blackboard, query: Ask, by_class: dict[str, dict[str, Fraction]]) -> Chain:
    metric = inner_metric(query)
    sums = {key: sum((counts[key] for counts in by_class.values()), Fraction(0)) for key in _used(metric)}
    footer = (
        Claim(total(terms.against_rest(key, name) for name in by_class), decimal(count))
        for key, count in sums.items()
    )
    rows = [_counts_of(name, metric, counts) for name, counts in by_class.items()]
    board.write(_table(_header(metric), rows, (Sym("Sigma"), *footer)))
    require_value(metric, sums, next(iter(by_class)))
    return from_counts(query, formula(metric), sums, say("evaluation.micro"))


def _used(metric: Ask) -> list[str]:
    """Those of the four counts that stand in the metric's formula."""
    nodes = set(walk(formula(metric)))
    return [count.name for count in COUNTS if count in nodes]


def _header(metric: Ask) -> tuple[Words, ...]:
    return (say("evaluation.class"), *map(Sym, _used(metric)))


def _counts_of(name: str, metric: Ask, counts: Counts) -> tuple[Words, ...]:
    cells = [Claim(terms.against_rest(key, name), decimal(counts[key])) for key in _used(metric)]
    return (label(name), *cells)


def _as_counted(metric: Ask, counts: Counts) -> Expr:
    """The metric's value, unreduced unless that would be a fraction of decimals."""
    form = formula(metric)
    fraction = Div(filled(form.top, counts), filled(form.bottom, counts))
    return whole_parts(fraction) or number(as_fraction(fraction))


def _result(metric: Ask, counts: Counts, shown: Expr) -> Claim:
    """A class's value in the table, or the claim that it has none."""
    return Claim(metric, shown) if has_value(metric, counts) else Claim(terms.why_no_value(metric), "0/0")


def _table(
    header: tuple[Words, ...], rows: Sequence[tuple[Words, ...]], footer: tuple[Words, ...] | None = None
) -> Grid:
    if len(rows) > ROWS_SHOWN:
        rows = [*rows[:3], ("…",) * len(header), rows[-1]]
    return Grid(header, tuple(rows), footer, once=True)
