"""The metrics of a confusion matrix, each worked from its counts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import (
    Ask,
    Div,
    Expr,
    Known,
    Relation,
    Sym,
    decimal,
    label,
    number,
    relation,
    rewrite,
    shortened,
    total,
    walk,
)
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.evaluation.confusion import Confusion
from exactprob.topics.evaluation.queries import AVERAGES, beta_of, text_of
from exactprob.topics.shared.topic import ROWS_SHOWN

TP, FP, FN, TN = COUNTS = tuple(map(Sym, ("TP", "FP", "FN", "TN")))
_PO, _PE = Sym("p_o"), Sym("p_e")


@dataclass(frozen=True)
class Working:
    """What leads up to a metric, and its own chain as far as the numbers. With a `gap`, it has no value."""

    lead: tuple[Block, ...]
    chain: Chain
    gap: Phrase | None = None


def worked(matrix: Confusion, metric: Ask) -> Working:
    if metric.name in AVERAGES:
        assert isinstance(metric.args[0], Ask)
        return _average(matrix, metric, metric.args[0])
    if metric.args:
        return _of_class(matrix, metric)
    return {"baseline": _baseline, "kappa": _kappa}.get(metric.name, _share_right)(matrix, metric)


def formula(metric: Ask) -> Div:
    """The metric in TP, FP, FN and TN."""
    if metric.name == "f1":
        return Div(2 * TP, 2 * TP + FP + FN)
    if metric.name == "fbeta":
        square = decimal(beta_of(metric)) ** 2
        return Div((1 + square) * TP, (1 + square) * TP + FP + square * FN)
    hit, miss = {"precision": (TP, FP), "recall": (TP, FN), "specificity": (TN, FP)}[metric.name]
    return Div(hit, hit + miss)


def _filled(form: Expr, counts: Mapping[str, Fraction], named: bool = False) -> Expr:
    def count(node: Expr) -> Expr | None:
        if not isinstance(node, Sym):
            return None
        return Known(node, counts[node.name]) if named else decimal(counts[node.name])

    return rewrite(form, count)


def _added_up(fraction: Expr) -> Expr:
    """(8 + 60)/367 as 68/367, still unreduced."""
    assert isinstance(fraction, Div)
    return decimal(evaluate(fraction.top)) / decimal(evaluate(fraction.bottom))


def _as_counted(fraction: Expr) -> Expr:
    """Unreduced, unless that would be a fraction of decimals."""
    assert isinstance(fraction, Div)
    top, bottom = evaluate(fraction.top), evaluate(fraction.bottom)
    return _added_up(fraction) if top.denominator == bottom.denominator == 1 else number(top / bottom)


def _from_counts(start: Expr, form: Div, counts: Mapping[str, Fraction], reason: Phrase | None) -> Chain:
    return Chain(start).then(_filled(form, counts, named=True), reason).then(_filled(form, counts))


def finished(chain: Chain) -> Chain:
    """With the fraction of whole numbers that the counts add up to, where that is a step worth showing."""
    last = chain.last
    if isinstance(last, Div) and all(evaluate(part).denominator == 1 for part in (last.top, last.bottom)):
        is_flat = not any(isinstance(node, Div) for part in (last.top, last.bottom) for node in walk(part))
        return chain.then(_added_up(last)) if is_flat else chain
    return chain


def _gap(matrix: Confusion, metric: Ask, name: str) -> Phrase | None:
    if evaluate(_filled(formula(metric).bottom, matrix.against_rest(name))):
        return None
    cause = metric.name if metric.name in ("precision", "recall", "specificity") else "f"
    return say(f"evaluation.no_{cause}", label=name)


def _share_right(matrix: Confusion, metric: Ask) -> Working:
    whole = decimal(matrix.total)
    right = total(shortened(decimal(matrix.count(name, name)) for name in matrix.present)) / whole
    if metric.name == "accuracy":
        return Working((), Chain(metric).then(right, say("evaluation.diagonal")))
    wrong = (decimal(matrix.count(a, p)) for a in matrix.present for p in matrix.present if a != p)
    cells = (
        [cell for cell in wrong if cell != number(0)]
        if matrix.is_shown
        else [decimal(matrix.total - evaluate(right) * matrix.total)]
    )
    return Working(
        (), Chain(metric).then(total(shortened(cells, 12)) / whole, say("evaluation.off_diagonal"))
    )


def _baseline(matrix: Confusion, metric: Ask) -> Working:
    most = max(matrix.actual.values())
    largest = tuple(name for name, count in matrix.actual.items() if count == most)
    reason = say("evaluation.always" if len(largest) == 1 else "evaluation.always_tied", label=largest[0])
    return Working((), Chain(metric).then(decimal(most) / decimal(matrix.total), reason))


def _kappa(matrix: Confusion, metric: Ask) -> Working:
    right = _share_right(matrix, Ask("accuracy")).chain.last
    margins = (decimal(matrix.actual[name]) * decimal(matrix.predicted[name]) for name in matrix.present)
    by_chance = total(shortened(margins)) / decimal(matrix.total) ** 2
    observed, expected = Known(_PO, evaluate(right)), Known(_PE, evaluate(by_chance))
    lead = (
        finished(Chain(observed).then(right, say("evaluation.observed"))).evaluated(),
        finished(Chain(expected).then(by_chance, say("evaluation.by_chance"))).evaluated(),
    )
    chain = Chain(metric).then((observed - expected) / (1 - expected), say("evaluation.kappa"))
    if expected.value == 1:
        return Working(lead, chain, say("evaluation.no_kappa"))
    p_o, p_e = number(observed.value), number(expected.value)
    return Working(lead, chain.then((p_o - p_e) / (1 - p_e)))


def _four_counts(matrix: Confusion, name: str, with_negatives: bool) -> Note:
    counts, others = matrix.against_rest(name), [other for other in matrix.present if other != name]
    forms: dict[str, Expr] = {}
    if len(others) > 1 and matrix.is_shown:
        forms["FP"] = total(shortened(decimal(matrix.count(other, name)) for other in others))
        forms["FN"] = total(shortened(decimal(matrix.count(name, other)) for other in others))
        forms["TN"] = (
            decimal(matrix.total) - decimal(counts["TP"]) - decimal(counts["FP"]) - decimal(counts["FN"])
        )
    lines = tuple(
        Relation((Sym(key), forms[key], decimal(count)), ("=", "="))
        if key in forms
        else relation(Sym(key), "=", decimal(count))
        for key, count in counts.items()
        if key != "TN" or with_negatives or not forms  # of two classes, it is simply the fourth cell
    )
    return Note(say("evaluation.four_counts", label=name, counts=lines), once=True)


def _ratio(matrix: Confusion, metric: Ask, name: str) -> Chain:
    reason = say(f"evaluation.{metric.name}", label=name)
    chain = _from_counts(metric, formula(metric), matrix.against_rest(name), reason)
    return replace(chain, once=metric, recalled=True)


def _of_class(matrix: Confusion, metric: Ask) -> Working:
    name = text_of(metric.args[0])
    counts, lead = matrix.against_rest(name), (_four_counts(matrix, name, metric.name == "specificity"),)
    if metric.name not in ("f1", "fbeta"):
        return Working(lead, _ratio(matrix, metric, name), _gap(matrix, metric, name))
    if not counts["TP"]:
        # The harmonic mean would be 0/0 here, or lack a precision. The same formula in counts still holds.
        chain = _from_counts(metric, formula(metric), counts, say("evaluation.in_counts"))
        return Working(lead, chain, _gap(matrix, metric, name))
    parts = [Ask(part, metric.args[:1]) for part in ("precision", "recall")]
    chains = [finished(_ratio(matrix, part, name)).evaluated() for part in parts]
    beta = None if metric.name == "f1" else decimal(beta_of(metric))
    named = [Known(Ask(part.name), evaluate(chain.last)) for part, chain in zip(parts, chains, strict=True)]
    reason = (
        say("evaluation.harmonic")
        if beta is None
        else say("evaluation.harmonic_beta", beta=relation(Sym("beta"), "=", beta))
    )
    chain = Chain(metric).then(
        _harmonic(named, None if beta is None else Known(Sym("beta"), beta_of(metric))), reason
    )
    return Working((*lead, *chains), chain.then(_harmonic([each.last for each in chains], beta)))


def _harmonic(parts: Sequence[Expr], beta: Expr | None) -> Expr:
    precision, recall = parts
    if beta is None:
        return 2 * precision * recall / (precision + recall)
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


def _average(matrix: Confusion, query: Ask, metric: Ask) -> Working:
    form = formula(metric)
    classes = [name for name in matrix.present if matrix.actual[name] or query.name != "weighted"]
    counts = {name: matrix.against_rest(name) for name in classes}
    used = [count.name for count in COUNTS if count in set(walk(form))]
    header: list[Words] = [say("evaluation.class"), *map(Sym, used)]
    rows: list[list[Words]] = [
        [label(name), *(decimal(counts[name][key]) for key in used)] for name in classes
    ]
    if query.name == "micro":
        sums = {key: sum((each[key] for each in counts.values()), Fraction(0)) for key in used}
        footer = (Sym("Sigma"), *map(decimal, sums.values()))
        gap = None if evaluate(_filled(form.bottom, sums)) else _gap(matrix, metric, classes[0])
        return Working(
            _table(header, rows, footer), _from_counts(query, form, sums, say("evaluation.micro")), gap
        )
    values = [_as_counted(_filled(form, counts[name])) for name in classes]
    header.append(metric)
    for row, value in zip(rows, values, strict=True):
        row.append(value)
    if query.name == "macro":
        mean, reason = total(shortened(values)) / len(classes), say("evaluation.macro")
    else:
        terms = (decimal(matrix.actual[name]) * value for name, value in zip(classes, values, strict=True))
        mean, reason = total(shortened(terms)) / decimal(matrix.total), say("evaluation.weighted")
    gap = next(filter(None, (_gap(matrix, metric, name) for name in classes)), None)
    lead = (Formula(relation(metric, "=", form), stated=True, once=True), *_table(header, rows))
    return Working(lead, Chain(query) if gap else Chain(query).then(mean, reason), gap)


def _table(
    header: list[Words], rows: list[list[Words]], footer: tuple[Words, ...] | None = None
) -> tuple[Block, ...]:
    if len(rows) > ROWS_SHOWN:
        rows = [*rows[:3], ["…"] * len(header), rows[-1]]
    return (Grid(tuple(header), tuple(map(tuple, rows)), footer, once=True),)
