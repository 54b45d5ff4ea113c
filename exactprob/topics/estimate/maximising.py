"""The lines that find a maximum: the derivative, its sign, and the estimate."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import sympy

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import UndefinedValue
from exactprob.core.exact.symbolic import from_sympy
from exactprob.core.exact.values import as_expr
from exactprob.core.expr.nodes import INFINITY, Ask, Call, Expr, Neg, Relation, Sym, relation, total
from exactprob.core.expr.walking import rewrite, walk
from exactprob.core.phrase import Phrase, say
from exactprob.topics.estimate.kernel import written
from exactprob.topics.estimate.peaks import Peak
from exactprob.topics.estimate.sampling import Point
from exactprob.topics.estimate.terms import slope
from exactprob.topics.estimate.world import Fit
from exactprob.topics.shared.named_laws import ONE, ZERO


def at(point: Point) -> tuple[tuple[Expr, Expr], ...]:
    return tuple((Sym(name), as_expr(value)) for name, value in point.items())


def maximised(fit: Fit, board: Blackboard, query: Ask) -> Derivation:
    """What is on the board, then each unknown up to the last that the query needs, then the query."""
    (term,), peaks = query.args, fit.peaks(query.name == "map")
    needed = max(place for place, unknown in enumerate(fit.sampling.unknowns) if unknown in walk(term))
    last = replace(query, args=(fit.sampling.unknowns[needed],))
    board.blocks = [replace(block, serves=(*block.serves, last)) for block in board.blocks]
    settled: dict[Expr, Expr] = {}
    squares: dict[Expr, Expr] = {}  # σ² needs no way through its root
    for peak in peaks[: needed + 1] if peaks[-1].is_reached else peaks:
        peak = peak if fit.numbers.decimals else _in_whole_numbers(peak)
        estimate = replace(query, args=(peak.unknown,))
        board.write(*_derivative(fit, peak, estimate, settled))
        if not peak.is_reached:
            return _without_maximum(fit, board, peak, query)
        board.write(Note(_argument(fit, peak, query.name), serves=(estimate,)))
        if not peaks[-1].is_reached:
            settled[peak.unknown] = written(peak.place, fit.numbers)
            continue
        chain = _solved(fit, peak, Chain(estimate))
        if estimate == query:
            return board.answered(replace(chain, once=estimate, recalled=True))
        if isinstance(chain.last, Call) and chain.last.name == "sqrt":
            squares[peak.unknown**2] = chain.last.args[0]
        serves = () if peak.unknown in walk(term) else (last,)
        settled[peak.unknown] = board.work_out(replace(chain, serves=serves), recall_as=estimate)
    try:
        return board.answered(
            Chain(query).then(rewrite(term, (settled | squares).get), say("estimate.invariance"))
        )
    except ZeroDivisionError as error:
        return board.undefined(say(f"common.{UndefinedValue.cause_of(error)}"))


def _in_whole_numbers(peak: Peak) -> Peak:
    scale = peak.top.as_content_primitive()[0].q
    return replace(peak, top=peak.top * scale, bottom=peak.bottom * scale)


def _derivative(fit: Fit, peak: Peak, estimate: Ask, settled: dict[Expr, Expr]) -> Iterator[Chain]:
    """Term by term, and then as one fraction, with the earlier estimates put in."""
    sampling, numbers, of_posterior = fit.sampling, fit.numbers, estimate.name == "map"
    kernel = fit.kernel_of(fit.posterior) if of_posterior else fit.likelihood
    start = Chain(
        slope(peak.unknown, sampling.unknowns, of_posterior), at=at(sampling.inside), serves=(estimate,)
    )
    terms = list(map(_plainest, kernel.slopes(peak.unknown)))
    by_terms = start.then(total(written(term, numbers) for term in terms))
    top, bottom = written(peak.top, numbers), written(peak.bottom, numbers)
    quotient = Neg(top.operand / bottom) if isinstance(top, Neg) else top / bottom
    fraction = top if bottom == ONE else quotient
    if len(terms) < 2 and peak.course != "turns":
        yield by_terms
    elif not settled:
        yield (by_terms if terms[1:] else start).then(fraction)
    else:
        values = tuple(relation(unknown, "=", value) for unknown, value in settled.items())
        yield by_terms
        yield replace(start, at=(*start.at, *settled.items())).then(
            fraction, say("estimate.with", values=values)
        )


def _plainest(term: Any) -> Any:
    return sympy.factor(term) if term.is_Add else min(term, sympy.factor_terms(term), key=sympy.count_ops)


def _argument(fit: Fit, peak: Peak, kind: str) -> Phrase:
    if peak.course == "turns":
        equation = relation(written(peak.top, fit.numbers), "=", ZERO)
        return say("estimate.turns", equation=equation, curve=say(f"estimate.curve_{kind}"))
    return say(
        f"estimate.{peak.course}",
        curve=say(f"estimate.curve_{kind}"),
        unknown=peak.unknown,
        span=span_of(fit, peak.unknown, peak.span),
    )


def _solved(fit: Fit, peak: Peak, chain: Chain) -> Chain:
    """The chain with the step that solves a − bθ = 0, or a − bθ² = 0."""
    symbol = sympy.Symbol(peak.unknown.name)
    constant, varying = peak.top.as_independent(symbol, as_Add=True)
    factor, power = varying.as_independent(symbol, as_Add=False)
    if peak.course != "turns" or constant == 0 or factor == -1 and power == symbol:
        return chain
    sign = -1 if constant.is_negative else 1
    quotient = written(sign * constant, fit.numbers) / written(-sign * factor, fit.numbers)
    if power == symbol**2 and peak.place.is_positive:
        return chain.then(Call("sqrt", (quotient,)))
    return chain.then(quotient) if power == symbol else chain


def _without_maximum(fit: Fit, board: Blackboard, peak: Peak, query: Ask) -> Derivation:
    """Why there is no single estimate. A value that a book would give all the same is marked right."""
    unknown, span = peak.unknown, peak.span
    if peak.course != "flat":
        limit = relation(unknown, "→", _end(fit, peak.place))
        own = board.undefined(
            say("estimate.no_maximum", curve=say(f"estimate.curve_{query.name}"), limit=limit)
        )
        is_pole = query.name == "map" and peak.place.is_finite
        return replace(own, near_keys=partial(tuple, [from_sympy(peak.place)])) if is_pole else own
    reason = say("estimate.flat", span=span_of(fit, unknown, span))
    if query.args != (unknown,) or not span.measure.is_finite:
        return board.undefined(reason)
    low, middle, high = map(from_sympy, (span.inf, (span.inf + span.sup) / 2, span.sup))
    return replace(
        board.undefined(reason),
        result=Undefined(reason, (low, high)),
        near_keys=partial(tuple, (low, middle, high)),
    )


def span_of(fit: Fit, unknown: Sym, span: Any) -> Relation:
    """0 ≤ p ≤ 1, or θ ≥ 7.2."""
    low, high = _end(fit, span.inf), _end(fit, span.sup)
    if span.inf.is_finite and not span.sup.is_finite:
        return relation(unknown, ">" if span.left_open else "≥", low)
    below = "<" if span.right_open else "≤"
    if span.sup.is_finite and not span.inf.is_finite:
        return relation(unknown, below, high)
    return Relation((low, unknown, high), ("<" if span.left_open else "≤", below))


def _end(fit: Fit, end: Any) -> Expr:
    if end.is_finite:
        return written(end, fit.numbers)
    return INFINITY if end > 0 else Neg(INFINITY)
