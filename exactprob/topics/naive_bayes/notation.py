"""How a textbook writes the model's terms: μ, σ², f(6.4 | Yes) and P(x | Yes) P(Yes)."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.expr.events import Is, Prob, Var, both, prob
from exactprob.core.expr.nodes import Ask, Boxed, Call, Expr, Label, Sub, Sym, label
from exactprob.core.expr.scope import Scope
from exactprob.topics.naive_bayes.evidence import as_equation, measurement
from exactprob.topics.naive_bayes.options import LOGARITHMS, Roles


def any_class(scope: Scope) -> Sym:
    """The letter for a class in general."""
    return Sym(next((letter for letter in "cyk" if letter not in scope.names), "class"))


def is_written_as_event(var: Var) -> bool:
    return var.domain.is_event or var.domain.is_true_or_false


def textbook_form(roles: Roles, classes: Sequence[Is], log_base: str, node: Expr) -> Expr | None:
    match node:
        case Ask("mean" | "variance" | "sd" as name, (Var() as feature,), (given,)):
            return _moment(roles, name, feature, given)
        case Ask("density", (Is(Var(feature)) as finding,), given):
            return Ask("f", (measurement(finding) if roles.gaussian == (feature,) else finding,), given)
        case Ask("score", (chosen,), findings):
            return _score(roles, chosen, findings)
        case Ask("log_score", (chosen,), findings):
            return Call(LOGARITHMS[log_base], (_score(roles, chosen, findings),))
        case Boxed(Label(text)) if is_written_as_event(classes[0].var):
            return next((Boxed(chosen) for chosen in classes if chosen.value == text), None)
    return None


def _moment(roles: Roles, name: str, feature: Var, given: Expr) -> Expr | None:
    """The feature is named unless it is the only Gaussian one."""
    chosen = as_equation(given)
    if isinstance(chosen, Is) and chosen.var.name == roles.target:
        given = chosen if is_written_as_event(chosen.var) else label(chosen.value)
    elif not isinstance(given, Sym):
        return None
    indices = (given,) if roles.gaussian == (feature.name,) else (feature, given)
    symbol = Sub(Sym("mu" if name == "mean" else "sigma"), indices)
    return symbol**2 if name == "variance" else symbol


def _score(roles: Roles, chosen: Expr, findings: tuple[Expr, ...]) -> Expr:
    if not findings:
        return Prob(chosen)
    if len(findings) == 1 and isinstance(findings[0], Is) and findings[0].var.name in roles.gaussian:
        return Ask("density", findings, (chosen,)) * Prob(chosen)
    return prob(both(*findings), chosen) * Prob(chosen)
