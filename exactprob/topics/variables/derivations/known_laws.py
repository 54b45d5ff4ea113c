"""Terms that have a named law: sums that stay in their family, and a few others."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.symbolic import to_sympy
from exactprob.core.exact.values import same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Var, at_index
from exactprob.core.expr.nodes import Call, Expr, product, relation, total
from exactprob.topics.shared.named_laws import ONE, NamedLaw
from exactprob.topics.variables.derivations.solver import Solver, why
from exactprob.topics.variables.engine.terms import Form, linear
from exactprob.topics.variables.setting import Setting

Member = tuple[NamedLaw, Expr]  # a law, and how many independent variables have it
# A law of one trial or arrival, as the law of several.
_OF_SEVERAL = {
    "bernoulli": "binomial",
    "geometric": "negative_binomial",
    "geometric_failures": "negative_binomial_failures",
    "exponential": "gamma",
}


def named_law_of(s: Solver, term: Expr) -> NamedLaw | None:
    """The term's law, with the reason for it on the board. None if it has no name."""
    meant = s.meant(term)
    if law := s.setting.own_law(meant):
        return law
    arguments: tuple[Callable[[Solver, Expr, Expr], NamedLaw | None], ...] = (
        _thinned,
        _counted,
        _least,
        _summed,
    )
    return next(filter(None, (argument(s, term, meant) for argument in arguments)), None)


def _told(s: Solver, reason: str, term: Expr, law: NamedLaw, working: Expr | None = None) -> NamedLaw:
    """Say why the term has the law. Its parameters are worked out, and `working` shows how."""
    short = NamedLaw(law.name, tuple(s.shown(evaluate(value)) for value in law.parameters))
    shown = short.parameters[0]
    how = why("where", line=relation(working, "=", shown)) if working not in (None, shown) and working else ""
    given = why("under", given=s.given) if s.given else ""
    s.note(why(reason, law=short.said_of(term), how=how, given=given))
    return short


def _thinned(s: Solver, term: Expr, meant: Expr) -> NamedLaw | None:
    law = s.setting.laws[meant.name] if isinstance(meant, Var) else None
    if not isinstance(law, NamedLaw) or law.name != "binomial" or not isinstance(meant, Var):
        return None
    trials, p = law.parameters
    counted = s.setting.own_law(trials)
    if not counted or counted.name != "poisson" or s.setting.parents(meant.name) != (trials,):
        return None
    return _told(s, "thinning", term, NamedLaw("poisson", (counted.mean * p,)), counted.mean * p)


def _counted(s: Solver, term: Expr, meant: Expr) -> NamedLaw | None:
    if not isinstance(meant, Aggregate) or meant.name != "count":
        return None
    law = NamedLaw(
        "binomial", (s.setting.count_of(meant), s.result(s.chance_of(at_index(meant.argument, 1))))
    )
    s.note(why("counting", law=law.said_of(term)))
    return law


def _members(setting: Setting, parts: Sequence[Expr], aggregate: str) -> list[Member] | None:
    """The law of each part, if all are variables with a named law, or that aggregate of copies of one."""
    members = []
    for part in parts:
        is_many = isinstance(part, Aggregate) and part.name == aggregate
        law = setting.own_law(part.argument if is_many and isinstance(part, Aggregate) else part)
        if law is None:
            return None
        members.append((law, setting.count_of(part) if isinstance(part, Aggregate) else ONE))
    return members


def _in_all(members: Sequence[tuple[Expr, Expr]]) -> Expr:
    return total(
        value if count == ONE else count if value == ONE else count * value for value, count in members
    )


def _least(s: Solver, term: Expr, meant: Expr) -> NamedLaw | None:
    if not isinstance(meant, Call | Aggregate) or meant.name != "min":
        return None
    parts = meant.args if isinstance(meant, Call) else (meant,)
    members = _members(s.setting, parts, "min")
    if not members or len(s.setting.independent_groups(parts)) < len(parts):
        return None
    if all(law.name == "geometric" for law, _ in members):
        misses = (1 - law.parameters[0] if n == ONE else (1 - law.parameters[0]) ** n for law, n in members)
        chance = 1 - product(misses)
        return _told(s, "least_geometric", term, NamedLaw("geometric", (chance,)), chance)
    if any(law.name != "exponential" for law, _ in members):
        return None
    rate = _in_all([(law.parameters[0], count) for law, count in members])
    return _told(s, "least_exponential", term, NamedLaw("exponential", (rate,)), rate)


def _summed(s: Solver, term: Expr, meant: Expr) -> NamedLaw | None:
    form = linear(meant)
    members = _members(s.setting, list(form.parts), "sum")
    if not members:
        return None
    if all(law.name == "normal" for law, _ in members):
        mean, variance = (s.result(s.ask(name, term)) for name in ("expectation", "variance"))
        if evaluate(variance) == 0:
            return None
        law, given = NamedLaw("normal", (mean, variance)), why("under", given=s.given) if s.given else ""
        is_one = len(members) == 1 and members[0][1] == ONE
        s.note(why("normal_linear" if is_one else "normal_sum", law=law.said_of(term), given=given))
        return law
    is_sum = len(members) > 1 or members[0][1] != ONE
    if not is_sum or len(s.setting.independent_groups(form.parts)) < len(members) or form.constant != 0:
        return None
    return _in_its_family(s, term, form, members)


def _in_its_family(s: Solver, term: Expr, form: Form, members: list[Member]) -> NamedLaw | None:
    (factor, *others), laws = form.parts.values(), [_as_several(law) for law, _ in members]
    name, counts = laws[0].name, [count for _, count in members]
    if any(other != factor for other in others) or any(law.name != name for law in laws):
        return None
    if factor != 1 and not (name == "gamma" and _is_positive(s, factor)):
        return None
    size = _in_all([(law.parameters[0], count) for law, count in zip(laws, counts, strict=True)])
    if name == "poisson":
        return _told(s, "poisson_sum", term, NamedLaw(name, (size,)), size)
    shared = laws[0].parameters[-1]
    if name not in _OF_SEVERAL.values() or not all(
        same(evaluate(law.parameters[-1]), evaluate(shared)) for law in laws
    ):
        return None
    law = NamedLaw(name, (size, shared / s.shown(factor)))
    return _told(s, "gamma_sum" if name == "gamma" else "trials_sum", term, law)


def _as_several(law: NamedLaw) -> NamedLaw:
    return NamedLaw(_OF_SEVERAL[law.name], (ONE, *law.parameters)) if law.name in _OF_SEVERAL else law


def _is_positive(s: Solver, value: Value) -> bool:
    return s.witness.sign(to_sympy(value)) > 0
