"""Checks the arguments of a query, and brings them into one form."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core import settings
from exactprob.core.errors import InputError, listed, unknown
from exactprob.core.exact.numbers import as_text
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.nodes import Ask, Expr, Label, Num, decimal, label
from exactprob.topics.evaluation.names import AVERAGES, OVERALL, PER_CLASS, named


def text_of(node: Expr) -> str:
    if isinstance(node, Label):
        return node.text
    if isinstance(node, Num):
        return node.written or as_text(node.value)
    raise InputError("a query stands where a class or a number is needed. Write it like precision(spam).")


def of_class(metric: Ask, name: str) -> Ask:
    """precision(spam) from the precision in macro(precision)."""
    return named(metric.name, label(name), *metric.args)


def inner_metric(query: Ask) -> Ask:
    """The metric that a normalised average is taken of."""
    (metric,) = query.args
    assert isinstance(metric, Ask)
    return metric


def beta_of(metric: Ask) -> Fraction:
    last = metric.args[-1] if metric.name == "fbeta" else None
    return last.value if isinstance(last, Num) else Fraction(1)


def normalised(query: Ask, classes: Variable, positive: str | None) -> Ask:
    """The query with its class filled in and spelled as the data does, and with each inner metric as an Ask."""
    name, args = query.name, query.args
    _require(not query.given, f"{name} takes no condition. Remove the bar and what follows it.")
    if name in (*OVERALL, "confusion"):
        _require(not args, f"{name} takes no argument. Write it alone.")
        return named(name)
    if name == "fold":
        _require(len(args) == 1, "fold takes its number. Write it like fold(1).")
        return query
    if name == "fold_mean":
        metric = _averaged(query, (*OVERALL, *PER_CLASS, *AVERAGES))
        return named(name, normalised(metric, classes, positive))
    if name in AVERAGES:
        return _over_all_classes(name, _averaged(query, PER_CLASS))
    return _for_one_class(query, classes, positive)


def _averaged(query: Ask, allowed: tuple[str, ...]) -> Ask:
    name, args = query.name, query.args
    _require(len(args) == 1, f"{name} takes one metric, as in {name}({allowed[0]}).")
    metric = args[0] if isinstance(args[0], Ask) else named(text_of(args[0]))
    if metric.name not in allowed:
        raise unknown(f"metric for {name}", metric.name, allowed)
    return metric


def _over_all_classes(average: str, metric: Ask) -> Ask:
    example, betas = ("fbeta(2)", 1) if metric.name == "fbeta" else (metric.name, 0)
    is_plain = len(metric.args) == betas and not metric.given
    _require(is_plain, f"{average} runs over all classes. Write it like {average}({example}).")
    return named(average, named(metric.name, *map(_beta, metric.args)))


def _for_one_class(query: Ask, classes: Variable, positive: str | None) -> Ask:
    name, values, has_beta = query.name, classes.values or (), query.name == "fbeta"
    args, betas = (query.args[:-1], query.args[-1:]) if has_beta else (query.args, ())
    chosen = [text_of(arg) for arg in args]
    if not chosen and positive:
        chosen = [positive]
    if not chosen and name == "auc" and len(values) == 2:
        chosen = [values[0]]  # the area is the same for either class
    if len(chosen) != 1 or (has_beta and not betas):
        needs, example = ("one class, and β", f"{values[0]}, 2") if has_beta else ("one class", values[0])
        raise InputError(f"{name} needs {needs}, as in {name}({example}). The classes are {listed(values)}.")
    return named(name, label(classes.value(chosen[0])), *map(_beta, betas))


def _beta(node: Expr) -> Expr:
    value = settings.amount("β", text_of(node))
    _require(value > 0, "β is 0. Write a number above 0, such as 0.5 or 2.")
    shown = decimal(value)
    return shown if isinstance(shown, Num) else Num(value, text_of(node))


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise InputError(message)
