"""How a textbook writes the metrics: F₁, κ, NPV, macro F₁."""

from __future__ import annotations

from collections.abc import Callable

from exactprob.core.expr.nodes import Ask, Expr, Label, Num, Sym, label
from exactprob.topics.evaluation.names import AVERAGES, COUNTED, NAMES, RANKING
from exactprob.topics.evaluation.terms import Term

_IN_CAPITALS = (*COUNTED, *RANKING, "npv", "fpr", "fnr")
_BEFORE_A_METRIC = {**{name: name for name in AVERAGES}, "fold_mean": "mean"}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class _Written(Ask):
    """A metric under the name that is printed."""


def textbook_form(of_classifier: Callable[[Expr], Expr | None] | None, node: Expr) -> Expr | None:
    """The form of a metric. Any other node is left to the classifier beside the evaluation."""
    match node:
        case _Written():
            return None
        case Term("row_score", (_, _, heading)):
            return (of_classifier and of_classifier(heading)) or heading
        case Ask(name) if name in NAMES and not isinstance(node, Term):
            return _written(node)
        case Sym("p_o" | "p_e" as name):
            return _Written({"p_o": "pₒ", "p_e": "pₑ"}[name], symbol=name)
    return of_classifier(node) if of_classifier else None


def _written(metric: Ask) -> Ask:
    name, args = metric.name, metric.args
    if name in _BEFORE_A_METRIC and len(args) == 1 and isinstance(args[0], Ask | Label):
        inner = _written(args[0] if isinstance(args[0], Ask) else Ask(args[0].text))
        return _Written(f"{_BEFORE_A_METRIC[name]} {inner.name}", inner.args)
    if name == "fbeta" and args and isinstance(beta := args[-1], Num | Label):
        index = beta.text if isinstance(beta, Label) else beta.written or str(beta.value)
        return _Written(f"F{index.translate(_LOWERED)}", _classes(args[:-1]), symbol=f"F_{index}")
    if name in ("f1", "kappa"):
        return _Written("F₁" if name == "f1" else "κ", _classes(args), symbol="F1" if name == "f1" else name)
    return _Written(name.upper() if name in _IN_CAPITALS else name.replace("_", " "), _classes(args))


def _classes(args: tuple[Expr, ...]) -> tuple[Expr, ...]:
    return tuple(label(arg.text) if isinstance(arg, Label) else arg for arg in args)


def class_words(name: str) -> Expr | str:
    """A class in a sentence, where a leading hyphen must become a minus."""
    return label(name) if name.startswith("-") else name
