"""The terms of an estimate, and how a textbook writes them. Functions take the unknowns as arguments."""

from __future__ import annotations

from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Div,
    Expr,
    FunctionOf,
    Label,
    Neg,
    Num,
    Pow,
    Sub,
    Sym,
    number,
)
from exactprob.core.expr.walking import holds_a, rewrite

X, INDEX = Sym("x"), Sym("i")
EACH = Sub(X, (INDEX,))
DATA = Sym("x", bold=True)
SIZE, TOTAL, MEAN, PRODUCT = (Ask(f"sample_{name}") for name in ("size", "total", "mean", "product"))


def squares_about(centre: Expr) -> Ask:
    return Ask("sample_squares", (centre,))


def slope(unknown: Sym, unknowns: tuple[Sym, ...], of_posterior: bool = False) -> Ask:
    """The derivative of the log-likelihood, or of the logarithm of the posterior density."""
    return Ask("posterior_slope" if of_posterior else "slope", (Label(unknown.name), *unknowns))


def posterior_parameter(place: int) -> Ask:
    return Ask("posterior_parameter", (number(place),))


def printed_as(node: Expr) -> Expr | None:
    match node:
        case Ask("likelihood" | "log_likelihood" as name, args):
            return FunctionOf(Sym("L" if name == "likelihood" else "ℓ"), args)
        case Ask("slope", (Label(name), *unknowns)):
            return Call("derivative" if len(unknowns) == 1 else "partial_derivative", (Sym("ℓ"), Sym(name)))
        case Ask("posterior_slope", (_, unknown)):
            return Call("derivative", (Call("ln", (Ask("posterior_density", (unknown,)),)), unknown))
        case Ask("prior_density" | "posterior_density" as name, args):
            return FunctionOf(Sym("f"), args, (DATA,) if name == "posterior_density" else ())
        case Ask("mle", (term,)):
            hatted = rewrite(term, lambda part: Call("hatted", (part,)) if isinstance(part, Sym) else None)
            return printed_as(hatted) or hatted
        case Ask("map", (unknown,)):
            return Sub(Call("hatted", (unknown,)), (Label("MAP"),))
        case Ask("expectation" | "variance" as name, args, ()):
            return Ask(name, args, (DATA,))
        case Ask("posterior_parameter", (Num(place),)):  # only the normal law's are printed
            return Sub(Sym("sigma"), (Sym("n"),)) ** 2 if place else Sub(Sym("mu"), (Sym("n"),))
        case Ask("sample_squares", (centre,)):
            return Big("sum", None, (EACH if centre == number(0) else EACH - centre) ** 2)
        case Call("exp", (power,)):
            size = power.operand if isinstance(power, Neg) else power
            return None if isinstance(size, Div) and holds_a(size, Pow) else Call("e_to", (power,))
    return _STATISTICS.get(node) if isinstance(node, Ask) else None


_STATISTICS: dict[Expr, Expr] = {
    SIZE: Sym("n"),
    TOTAL: Big("sum", None, EACH),
    PRODUCT: Big("product", None, EACH),
    MEAN: Call("barred", (X,)),
}
