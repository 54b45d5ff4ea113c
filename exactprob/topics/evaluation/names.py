"""The names of the queries, by kind, and the symbols that they are typeset as."""

from __future__ import annotations

from exactprob.core.expr.nodes import Ask, Expr, walk

OVERALL = ("accuracy", "error_rate", "baseline", "kappa")
PER_CLASS = ("precision", "recall", "specificity", "f1", "fbeta")
AVERAGES = ("macro", "micro", "weighted")
RANKING = ("auc", "roc")
NAMES = (*OVERALL, *PER_CLASS, *AVERAGES, *RANKING, "confusion", "fold", "fold_mean")
SYMBOLS = {"fbeta": "F_beta", "f1": "F1", "kappa": "kappa", "auc": "AUC", "roc": "ROC"}


def named(name: str, *args: Expr) -> Ask:
    """The query of that name as a node, with its symbol."""
    return Ask(name, args, symbol=SYMBOLS.get(name))


def names_in(query: Expr) -> set[str]:
    """The queries of [evaluation] that stand anywhere in the tree."""
    return {node.name for node in walk(query) if isinstance(node, Ask) and node.name in NAMES}
