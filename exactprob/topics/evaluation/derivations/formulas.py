"""The metrics of one class as formulas in TP, FP, FN and TN, and how counts are put into them."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import Ask, Div, Expr, Known, Sym, decimal
from exactprob.core.expr.walking import holds_a, rewrite
from exactprob.core.phrase import Phrase, say
from exactprob.topics.evaluation.arguments import beta_of
from exactprob.topics.evaluation.names import SHARES
from exactprob.topics.evaluation.notation import class_words

TP, FP, FN, TN = COUNTS = tuple(map(Sym, ("TP", "FP", "FN", "TN")))
Counts = Mapping[str, Fraction]


class ZeroOverZero(ZeroDivisionError):
    """A metric has no value, for this `reason`."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


def formula(metric: Ask) -> Div:
    """The metric in TP, FP, FN and TN."""
    if metric.name == "f1":
        return Div(2 * TP, 2 * TP + FP + FN)
    if metric.name == "fbeta":
        square = decimal(beta_of(metric)) ** 2
        return Div((1 + square) * TP, (1 + square) * TP + FP + square * FN)
    hit, miss = map(Sym, SHARES[metric.name])
    return Div(hit, hit + miss)


def filled(form: Expr, counts: Counts) -> Expr:
    """The formula with a number in place of each count's name."""
    return rewrite(form, lambda node: decimal(counts[node.name]) if isinstance(node, Sym) else None)


def from_counts(metric: Ask, form: Div, counts: Counts, reason: Phrase) -> Chain:
    """metric = its formula = the same in numbers."""
    names = rewrite(form, lambda node: Known(node, counts[node.name]) if isinstance(node, Sym) else None)
    return Chain(metric).then(names, reason).then(filled(form, counts))


def has_value(metric: Ask, counts: Counts) -> bool:
    return as_fraction(filled(formula(metric).bottom, counts)) != 0


def require_value(metric: Ask, counts: Counts, name: str) -> None:
    """Raise ZeroOverZero where these counts of the class `name` give the metric no value."""
    if not has_value(metric, counts):
        cause = "_".join(sorted(SHARES[metric.name])) if metric.name in SHARES else "f"
        raise ZeroOverZero(say(f"evaluation.no_{cause}", label=class_words(name), metric=Ask(metric.name)))


def whole_parts(fraction: Div) -> Expr | None:
    """(8 + 60)/367 as 68/367, still unreduced. None where that would be a fraction of decimals."""
    top, bottom = as_fraction(fraction.top), as_fraction(fraction.bottom)
    return decimal(top) / decimal(bottom) if top.denominator == bottom.denominator == 1 else None


def added_up(chain: Chain) -> Chain:
    """The chain, with the fraction of whole numbers that its counts add up to, where there is one."""
    last = chain.last
    if not isinstance(last, Div) or holds_a(last.top, Div) or holds_a(last.bottom, Div):
        return chain
    return chain.then(whole_parts(last) or last)
