"""How a textbook writes the model's terms: μ, σ², f(6.4 | Yes) and P(x | Yes) P(Yes)."""

from __future__ import annotations

from exactprob.core.expr.domains import FALSE, TRUE
from exactprob.core.expr.events import Is, Prob, Var, both, prob
from exactprob.core.expr.nodes import Ask, Boxed, Call, Expr, Label, Sub, Sym, label
from exactprob.core.expr.scope import Scope
from exactprob.topics.naive_bayes.evidence import as_equation, measurement
from exactprob.topics.naive_bayes.options import LOGARITHMS, Roles


def any_class(scope: Scope) -> Sym:
    """The letter for a class in general."""
    return Sym(next((letter for letter in "cyk" if letter not in scope.names), "class"))


def textbook_form(roles: Roles, target: Var, log_base: str, node: Expr) -> Expr | None:
    match node:
        case Ask("mean" | "variance" | "sd" as name, (Var() as feature,), (given,)):
            return _moment(roles, name, feature, given)
        case Ask("density", (Is(Var(feature)) as finding,), given):
            return Ask("f", (measurement(finding) if roles.gaussian == (feature,) else finding,), given)
        case Ask("score", (chosen,), findings):
            return _score(roles, chosen, findings)
        case Ask("log_score", (chosen,), findings):
            return Call(LOGARITHMS[log_base], (_score(roles, chosen, findings),))
        case Boxed(Label(text)) if text in (TRUE, FALSE) and target.domain.is_event:
            return Boxed(Is(target, text))
    return None


def _moment(roles: Roles, name: str, feature: Var, given: Expr) -> Expr | None:
    """The feature is named unless it is the only Gaussian one."""
    chosen = as_equation(given)
    if isinstance(chosen, Is) and chosen.var.name == roles.target:
        given = (
            chosen
            if chosen.var.domain.is_event or chosen.var.domain.is_true_or_false
            else label(chosen.value)
        )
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
