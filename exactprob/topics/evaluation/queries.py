"""The queries of [evaluation], checked and brought into one form."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core import settings
from exactprob.core.errors import InputError, listed, unknown
from exactprob.core.exact.numbers import as_text
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.nodes import Ask, Expr, Label, Num, decimal, label

OVERALL = ("accuracy", "error_rate", "baseline", "kappa")
PER_CLASS = ("precision", "recall", "specificity", "f1", "fbeta")
AVERAGES = ("macro", "micro", "weighted")
RANKING = ("auc", "roc")
QUERIES = (*OVERALL, *PER_CLASS, *AVERAGES, *RANKING, "confusion", "fold", "fold_mean")


def text_of(node: Expr) -> str:
    if isinstance(node, Label):
        return node.text
    if isinstance(node, Num):
        return node.written or as_text(node.value)
    raise InputError("a query stands where a class or a number is needed. Write it like precision(spam).")


def of_class(metric: Ask, name: str) -> Ask:
    """precision(spam) from the precision in macro(precision)."""
    return Ask(metric.name, (label(name), *metric.args))


def beta_of(metric: Ask) -> Fraction:
    last = metric.args[-1] if metric.name == "fbeta" else None
    return last.value if isinstance(last, Num) else Fraction(1)


def normalised(query: Ask, classes: Variable, positive: str | None) -> Ask:
    """With its class filled in and spelled as the data does, and each inner metric an Ask."""
    name, args = query.name, query.args
    if query.given:
        raise InputError(f"{name} takes no condition. Remove the bar and what follows it.")
    if name in (*OVERALL, "confusion"):
        _require(not args, f"{name} takes no argument. Write it alone.")
        return query
    if name == "fold":
        _require(len(args) == 1, "fold takes its number. Write it like fold(1).")
        return query
    if name in (*AVERAGES, "fold_mean"):
        allowed = PER_CLASS if name in AVERAGES else (*OVERALL, *PER_CLASS, *AVERAGES)
        _require(len(args) == 1, f"{name} takes one metric, as in {name}({allowed[0]}).")
        inner = args[0] if isinstance(args[0], Ask) else Ask(text_of(args[0]))
        if inner.name not in allowed:
            raise unknown(f"metric for {name}", inner.name, allowed)
        if name == "fold_mean":
            return Ask(name, (normalised(inner, classes, positive),))
        example = f"{name}(fbeta(2))" if inner.name == "fbeta" else f"{name}({inner.name})"
        is_plain = len(inner.args) == (inner.name == "fbeta") and not inner.given
        _require(is_plain, f"{name} runs over all classes. Write it like {example}.")
        return Ask(name, (Ask(inner.name, tuple(map(_beta, inner.args))),))
    extra = name == "fbeta"
    named = [text_of(arg) for arg in args[: len(args) - extra]] or ([positive] if positive else [])
    values = classes.values or ()
    if name == "auc" and not named and len(values) == 2:
        named = [values[0]]  # the area is the same for either class
    _require(
        len(named) == 1 and len(args) >= extra,
        f"{name} needs one class{', and β' * extra}, as in {name}({values[0]}{', 2' * extra}). "
        f"The classes are {listed(values)}.",
    )
    return Ask(name, (label(classes.value(named[0])), *map(_beta, args[len(args) - extra :])))


def _beta(node: Expr) -> Expr:
    value = settings.amount("β", text_of(node))
    _require(value > 0, "β is 0. Write a number above 0, such as 0.5 or 2.")
    shown = decimal(value)
    return shown if isinstance(shown, Num) else Num(value, text_of(node))


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise InputError(message)
