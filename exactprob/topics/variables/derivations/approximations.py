"""The normal and Poisson approximations, with the exact value beside them where there is one."""

from __future__ import annotations

from dataclasses import replace

import sympy

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.errors import REFUSALS, InputError
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, Rounded
from exactprob.core.expr.walking import rewrite
from exactprob.core.phrase import Claim
from exactprob.topics.shared.named_laws import ONE, ZERO, NamedLaw
from exactprob.topics.variables.derivations import one_term
from exactprob.topics.variables.derivations.one_term import LETTER, Ranges, Span
from exactprob.topics.variables.derivations.solver import Solver, step, why
from exactprob.topics.variables.engine.terms import about_one_term, has_remainder
from exactprob.topics.variables.engine.trees import formula_of
from exactprob.topics.variables.reader import UNCORRECTED


def _ranges(s: Solver, query: Ask) -> Ranges:
    event = replace(s.setting, definitions={}).expanded(query.args[0])
    about = None if has_remainder(event) else about_one_term(event, LETTER)
    if about is None or query.given:
        raise InputError(
            f"{query.name} takes an event about one sum or count, with no condition, as in X > 60."
        )
    return Ranges(s, about[0], event, about[1])


def by_normal(s: Solver, query: Ask) -> Chain:
    ranges = _ranges(s, query)
    mean, variance = (s.result(s.ask(name, ranges.term)) for name in ("expectation", "variance"))
    if evaluate(variance) == 0:
        raise InputError("this term has the variance 0, so no normal law fits it. Ask for P(…).")
    s.note(why("roughly_normal", term=ranges.term, law=NamedLaw("normal", (mean, variance)).sign))
    is_corrected = ranges.is_whole and UNCORRECTED not in query.args
    if is_corrected:
        half = sympy.Rational(1, 2)
        spans = [
            Span(None if low is None else low - half, None if high is None else high + half)
            for low, high in ranges.spans
        ]
    ranges = ranges.on_the_line()
    spans = spans if is_corrected else ranges.spans
    if not spans or spans == [Span(None, None)]:
        return s.closed(
            step(Chain(query), ONE if spans else ZERO, why("whole_support" if spans else "single_point"))
        )
    reason = why("corrected" if is_corrected else "standardise", z=s.setting.standard)
    return one_term.standardised(ranges, Chain(query), spans, mean, variance, reason)


def by_poisson(s: Solver, query: Ask) -> Chain:
    ranges = _ranges(s, query)
    if not ranges.is_whole:
        raise InputError("poisson_approx is for a count, and this term is none. Ask for normal_approx(…).")
    law = NamedLaw("poisson", (s.result(s.ask("expectation", ranges.term)),))
    if s.witness.sign(formula_of(law.mean)) <= 0:
        raise InputError("poisson_approx needs a mean above 0. Check the variable.")
    s.note(why("roughly_poisson", term=ranges.term, law=law.sign))
    chain = one_term.by_law(ranges, Chain(Prob(query.args[0])), law)
    assert chain is not None

    def approximate(node: Expr) -> Expr | None:
        return Ask(query.name, (node.event,)) if isinstance(node, Prob) else None

    steps = tuple(replace(each, expr=rewrite(each.expr, approximate)) for each in chain.steps)
    return replace(chain, start=query, steps=steps)


def exact_value(s: Solver, query: Ask) -> list[Note]:
    """A sentence with the probability itself, unless that is open or too costly."""
    try:
        value = s.value(exact := Prob(query.args[0]))
    except REFUSALS:
        return []
    return [] if has_symbols(value) else [Note(why("exact_value", value=Claim(exact, Rounded(value, 4))))]
