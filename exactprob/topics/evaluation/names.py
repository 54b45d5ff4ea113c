"""The names of the queries, by kind."""

from __future__ import annotations

from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.walking import walk

OVERALL = ("accuracy", "error_rate", "baseline", "kappa")
COUNTED = ("tp", "fp", "fn", "tn")
# Each is the share of its first count among the two.
SHARES = {
    "precision": ("TP", "FP"),
    "recall": ("TP", "FN"),
    "sensitivity": ("TP", "FN"),
    "specificity": ("TN", "FP"),
    "npv": ("TN", "FN"),
    "fpr": ("FP", "TN"),
    "fnr": ("FN", "TP"),
}
PER_CLASS = (*SHARES, "f1", "fbeta")
AVERAGES = ("macro", "micro", "weighted")
RANKING = ("auc", "roc")
NAMES = (*OVERALL, *COUNTED, *PER_CLASS, *AVERAGES, *RANKING, "confusion", "fold", "fold_mean")


def named(name: str, *args: Expr) -> Ask:
    """The query of that name as a node."""
    return Ask(name, args)


def names_in(query: Expr) -> set[str]:
    """The queries of [evaluation] that stand anywhere in the tree."""
    return {node.name for node in walk(query) if isinstance(node, Ask) and node.name in NAMES}
