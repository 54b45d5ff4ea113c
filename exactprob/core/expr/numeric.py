"""Which terms are numbers, and so can be ordered or added."""

from __future__ import annotations

from exactprob.core.errors import InputError, quoted
from exactprob.core.exact.numbers import as_number
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Prob, Var
from exactprob.core.expr.nodes import Add, Ask, Call, Div, Expr, Neg, Num, Sym, Vector
from exactprob.core.expr.walking import holds_a, walk

AGGREGATES = ("count", "sum", "min", "max", "distinct")


def require_numbers(term: Expr, ranks_suffice: bool = False) -> None:
    """Refuse arithmetic on words. The ranks of an ordered variable are enough to compare it."""
    if isinstance(term, Vector) or (isinstance(term, Aggregate) and term.name not in AGGREGATES):
        raise InputError("a list stands where one number is needed. Lists are compared with pattern(…) only.")
    if isinstance(term, Var):
        if not term.domain.is_numeric and not (ranks_suffice and term.domain.ranks):
            word = next(value for value in term.domain.values or () if as_number(value) is None)
            raise InputError(f"{term.name} has the value {quoted(word)}, which is not a number. Use = or in.")
    elif isinstance(term, Aggregate):
        if term.name in ("sum", "min", "max"):
            require_numbers(term.argument, ranks_suffice and term.name != "sum")
    elif isinstance(term, Call) and term.name in ("min", "max", "abs"):
        for argument in term.args:
            require_numbers(argument, ranks_suffice)
    elif isinstance(term, Add) and len(term.terms) == 2 and isinstance(term.terms[1], Neg | Num):
        # Ranks may be some steps apart, as in max(value) - min(value) = 4.
        for member in term.terms:
            require_numbers(member.operand if isinstance(member, Neg) else member, ranks_suffice)
    else:
        for node in walk(term, stop=(Aggregate,)):
            if isinstance(node, Var | Aggregate):
                require_numbers(node)


def refuse_division_by_zero(term: Expr) -> None:
    """For a bound such as 1/0, which a topic would take for a question without an answer."""
    if not holds_a(term, Div) or holds_a(term, Var, Aggregate, Ask, Prob, Sym, Vector):
        return
    try:
        evaluate(term)
    except ZeroDivisionError:
        raise InputError("a number in the query divides by 0. Correct it.") from None
