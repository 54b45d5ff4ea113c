"""The probability that a term with a known law lies in some ranges."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from exactprob.core.derivation.blocks import Chain
from exactprob.core.errors import InputError
from exactprob.core.exact.rounding import terminating
from exactprob.core.exact.values import added as value_sum
from exactprob.core.exact.values import digits, has_symbols
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.events import CERTAIN, And, Or, Prob, Var, prob
from exactprob.core.expr.nodes import (
    Add,
    Big,
    Call,
    Expr,
    Neg,
    Num,
    Pow,
    Relation,
    Rounded,
    Sym,
    decimal,
    number,
    relation,
    total,
)
from exactprob.core.expr.walking import children, walk, with_values
from exactprob.core.phrase import Phrase, say
from exactprob.topics.shared.named_laws import ONE, ZERO, NamedLaw, root, scaled
from exactprob.topics.variables import limits
from exactprob.topics.variables.derivations.solver import Solver, step, why, with_digits
from exactprob.topics.variables.derivations.sums import TERMS_LISTED, added
from exactprob.topics.variables.engine.calculus import too_many_terms
from exactprob.topics.variables.engine.terms import comparisons_in, is_random
from exactprob.topics.variables.engine.trees import Formula, formula_of, tree_of, without_trivia
from exactprob.topics.variables.engine.witness import sweep
from exactprob.topics.variables.limits import Beyond
from exactprob.topics.variables.setting import SLOTS, Formulas, Moments, pieces_of

LETTER = Sym("_t")  # stands for the term in its event
_WORK = 3 * 10**11  # terms × bits², which a sum of binomial terms takes about a second for


class Span(NamedTuple):
    """None is no end. The ends of whole numbers belong to it."""

    low: Formula
    high: Formula


class Ranges:
    """An event as the ranges in which one term must lie. `restated` is the event in LETTER."""

    def __init__(self, s: Solver, term: Expr, event: Expr, restated: Expr, on_the_line: bool = False) -> None:
        self.s, self.term, self.event, self._restated = s, term, event, restated
        self._is_on_the_line = on_the_line
        self.is_whole = not on_the_line and s.setting.is_whole(s.meant(term))
        possible = _domain(s, term, restated)
        found = sweep(
            formula_of(LETTER),
            self.is_whole,
            lambda at: at.holds(And((possible, restated))) or None,
            s.witness,
        )
        self.spans = [Span(low, high) for low, high, *_ in found]
        comparisons = comparisons_in(event)
        self._typed = {
            formula_of(end): end for each in comparisons for end in each.terms if not is_random(end)
        }
        self._signs = ["<" if sign in "<>" else "≤" for each in comparisons for sign in each.signs]
        self.is_plain = isinstance(event, Relation) and [*filter(is_random, event.terms)] == [term]

    def on_the_line(self) -> Ranges:
        """The same event for a term that is taken to be continuous."""
        return Ranges(self.s, self.term, self.event, self._restated, on_the_line=True)

    def end(self, end: Formula) -> Expr:
        if end not in self._typed and end.is_Rational and end.q == 2 and self._is_on_the_line:
            return decimal(Fraction(end.p, 2))
        if (
            end not in self._typed
            and end.is_Mul
            and not end.is_Rational
            and not end.free_symbols
            and (end**2).is_Rational
        ):
            size = Call("sqrt", (self.s.shown(end**2),))  # √3.84, not 4√6/5
            return size if end > 0 else Neg(size)
        return self._typed.get(end) or self.s.shown(end)

    def between(self, term: Expr, low: Expr | None, high: Expr | None, is_strict: bool = False) -> Relation:
        """The term between two ends. On the line, each keeps the sign that it was typed with."""
        below, above = ("<" if is_strict else "≤" if self.is_whole else self._signs[end] for end in (0, -1))
        if low is None or high is None or low == high:
            sign = "=" if low == high else {"<": ">", "≤": "≥"}[below] if low else above
            return relation(term, sign, low or high or ZERO)
        return Relation((low, term, high), (below, above))

    def chance(self, span: Span) -> Prob:
        low, high = span
        is_strict = self.is_whole and "≤" not in self._signs and (low is None or high is None)
        if is_strict:
            low, high = None if low is None else low - 1, None if high is None else high + 1
        low, high = (None if end is None else self.end(end) for end in (low, high))
        return self.s.chance_of(self.between(self.term, low, high, is_strict))

    def restated(self, chain: Chain, law: NamedLaw | None = None) -> Chain:
        """The chain with the event solved for the term, unless it was typed so. Bounds stay within the `law`."""
        spans = [
            Span(*(None if own is None else end for own, end in zip(span, cut, strict=True)))
            for span in self.spans
            for cut in (self.within([span], law) if law else [span])
        ]
        if self.is_plain or not spans or spans == [Span(None, None)]:
            return chain
        return step(chain, total(map(self.chance, spans)))

    def within(self, spans: Sequence[Span], law: NamedLaw) -> list[Span]:
        """The spans, cut to the support."""
        witness = self.s.witness
        first, last = (end and formula_of(witness.decided(end)) for end in law.support)
        kept = []
        for low, high in spans:
            low = low if first is None or (low is not None and witness.is_at_most(first, low)) else first
            high = high if last is None or (high is not None and witness.is_at_most(high, last)) else last
            if (
                low is None
                or high is None
                or (witness.is_at_most(low, high) and (self.is_whole or low != high))
            ):
                kept.append(Span(low, high))
        return kept

    def others(self) -> list[Span]:
        """The spans of the opposite event."""
        ends, gap = [None, *(end for span in self.spans for end in span), None], int(self.is_whole)
        pairs = list(zip(ends[::2], ends[1::2], strict=True))
        inner = [pair for pair in pairs if pair != (None, None) or not self.spans]
        return [
            Span(None if low is None else low + gap, None if high is None else high - gap)
            for low, high in inner
        ]

    def by_tails(self, spans: Sequence[Span], tail: Callable[[Expr], Expr], is_upper: bool) -> Expr:
        """The probability of the spans, from P(term > x) or from P(term ≤ x)."""
        terms: list[Expr] = []
        for low, high in spans:
            ends = [None if low is None else low - int(self.is_whole), high]
            plus, minus = ends if is_upper else ends[::-1]
            terms.append(ONE if plus is None else tail(self.end(plus)))
            terms += [] if minus is None else [Neg(tail(self.end(minus)))]
        return total(terms)


def _domain(s: Solver, term: Expr, event: Expr) -> Expr:
    """The support, if the event takes a root or a logarithm and so may mean nothing outside it."""
    is_partial = any(
        (isinstance(node, Call) and node.name.startswith(("sqrt", "ln", "log")))
        or (isinstance(node, Pow) and not s.setting.is_whole(node.exponent))
        for node in walk(event)
        if children(node) and LETTER in walk(children(node)[0])
    )
    law = s.setting.laws.get(term.name) if is_partial and isinstance(term, Var) else None
    if law is None or isinstance(law, Moments) or s.setting.needed_for(term) != [term]:
        return CERTAIN
    return Or(tuple(where for where, _ in pieces_of(law, LETTER)))


def by_law(ranges: Ranges, chain: Chain, law: NamedLaw) -> Chain | None:
    """The argument that the law offers, or None if it takes an integral."""
    s, spans, chain = ranges.s, ranges.within(ranges.spans, law), ranges.restated(chain, law)
    if not spans:
        return s.closed(
            step(chain, ZERO, why("outside_support" if ranges.spans or law.is_discrete else "single_point"))
        )
    if spans == ranges.within([Span(None, None)], law):
        return s.closed(step(chain, ONE, why("whole_support")))
    if law.name == "normal":
        return standardised(ranges, chain, spans, law.mean, law.variance)
    if law.name in ("uniform", "whole_uniform"):
        return s.closed(_by_length(ranges, chain, spans, law))
    if law.name == "gamma" and _is_whole(law.parameters[0]):
        return _by_arrivals(ranges, chain, _open_ended(spans, law), *law.parameters)
    if law.name == "gamma" or (law.name == "beta" and not _is_whole(law.parameters[1])):
        return _by_incomplete_function(ranges, chain, _open_ended(spans, law), law)
    if (above := law.family.above) and (not law.is_discrete or _count(spans) > 1):
        line = ranges.by_tails(
            _open_ended(spans, law), lambda x: without_trivia(above(x, *law.parameters)), True
        )
        x, subject = Sym("k" if law.is_discrete else "t"), ranges.term
        reason = why(
            "equals", left=Prob(relation(subject, ">", x)), right=above(x, *law.in_letters.parameters)
        )
        is_news = isinstance(subject, Var) and not has_symbols(evaluate(law.parameters[0]))
        return s.closed(step(chain, line, reason if is_news else law_name(law)))
    return s.closed(_by_terms(ranges, chain, spans, law)) if law.is_discrete else None


def _open_ended(spans: Sequence[Span], law: NamedLaw) -> list[Span]:
    first, last = (end and formula_of(end) for end in law.support)
    return [Span(None if low == first else low, None if high == last else high) for low, high in spans]


def _is_whole(parameter: Expr) -> bool:
    return isinstance(value := evaluate(parameter), Fraction) and value.denominator == 1


def _by_incomplete_function(ranges: Ranges, chain: Chain, spans: Sequence[Span], law: NamedLaw) -> Chain:
    """The cdf of a gamma law is γ(α, λx)/Γ(α), and that of a beta law is Iₓ(a, b)."""
    s, (shape, second), terms = ranges.s, law.parameters, list[Expr]()

    def below(x: Expr) -> Expr:
        if law.name == "beta":
            terms.append(Call("incomplete_beta", (shape, second, ZERO, x)))
        else:
            reach = s.shown(evaluate(scaled(x, second)))
            terms.append(Call("lower_gamma", (shape, reach)) / Call("Gamma", (shape,)))
        return terms[-1]

    line = ranges.by_tails(spans, below, False)
    chain = added(s, step(chain, line, why(f"incomplete_{law.name}")), terms)
    return chain if has_symbols(evaluate(line)) else s.closed(chain)


def _count(spans: Sequence[Span]) -> float:
    widths = [None if low is None or high is None else high - low + 1 for low, high in spans]
    return sum(int(width) if width is not None and width.is_Integer else float("inf") for width in widths)


def _by_length(ranges: Ranges, chain: Chain, spans: Sequence[Span], law: NamedLaw) -> Chain:
    a, b = law.parameters
    if law.is_discrete:
        size = value_sum(high - low + 1 for low, high in spans if low is not None and high is not None)
        line = ranges.s.shown(size) / ranges.s.shown(evaluate(b - a + 1))
        return step(chain, line, why("equally_likely"))
    lengths = [_difference(ranges.end(high), ranges.end(low)) for low, high in spans]
    top, whole = lengths[0] if len(lengths) == 1 else Add(tuple(lengths)), _difference(b, a)
    return step(chain, top if whole == ONE else top / whole, why("lengths"))


def _difference(high: Expr, low: Expr) -> Expr:
    return ONE if evaluate(high) == 1 and evaluate(low) == 0 else high if evaluate(low) == 0 else high - low


def _by_arrivals(ranges: Ranges, chain: Chain, spans: Sequence[Span], shape: Expr, rate: Expr) -> Chain:
    """A gamma wait exceeds t if fewer than `shape` arrivals of a Poisson process fall before t."""
    count, k = as_fraction(shape), ranges.s.letter_for(ZERO, is_whole=True)

    def above(x: Expr) -> Expr:
        arrivals = NamedLaw("poisson", (ranges.s.shown(evaluate(scaled(x, rate))),))
        if count > TERMS_LISTED:
            return _sum_of(arrivals, k, Span(formula_of(ZERO), formula_of(shape) - 1))
        return total(without_trivia(arrivals.formula(number(j))) for j in range(int(count)))

    return ranges.s.closed(
        step(chain, ranges.by_tails(spans, above, True), why("arrivals", count=number(count)))
    )


def _by_terms(ranges: Ranges, chain: Chain, spans: list[Span], law: NamedLaw) -> Chain:
    """Add the terms of the event, or those of its complement if they are fewer."""
    s, others = ranges.s, ranges.within(ranges.others(), law) if _count(spans) > 1 else spans
    is_complement = _count(others) < _count(spans)
    spans = others if is_complement else spans
    complement, name = say("laws.complement") if is_complement else None, law_name(law)

    def line(terms: Sequence[Expr]) -> Expr:
        return total((ONE, *map(Neg, terms)) if is_complement else terms)

    if _count(spans) == float("inf"):
        raise Beyond("this sum has no closed form. Put numbers in for its symbols, or ask for single values.")
    _limit_work(law, _count(spans))
    if _count(spans) <= TERMS_LISTED:
        points = [low + k for low, high in spans if low is not None for k in range(high - low + 1)]
        chain = step(chain, line([ranges.chance(Span(k, k)) for k in points]), complement)
        terms = [without_trivia(law.formula(ranges.end(k))) for k in points]
    else:
        chain = step(chain, line(list(map(ranges.chance, spans))), complement) if is_complement else chain
        terms = [_sum_of(law, s.letter_for(ZERO, is_whole=True), span) for span in spans]
    return added(s, step(chain, line(terms), name), terms)


def _limit_work(law: NamedLaw, terms: float) -> None:
    values = [value for value in map(evaluate, law.parameters) if isinstance(value, Fraction)]
    trials = max(values, default=0) if law.name in ("binomial", "hypergeometric") else 0
    bits = trials * max((value.denominator.bit_length() for value in values), default=1)
    if terms > limits.TERMS_ADDED or trials > limits.TRIALS_ADDED or terms * bits**2 > _WORK:
        raise too_many_terms()


def _sum_of(law: NamedLaw, k: Sym, span: Span) -> Expr:
    assert span.low is not None and span.high is not None
    body = without_trivia(law.formula(k))
    points = (tree_of(span.low + offset) for offset in range(span.high - span.low + 1))
    value = value_sum(evaluate(with_values(body, {k: point})) for point in points)
    return Big("sum", relation(k, "=", tree_of(span.low)), body, tree_of(value), tree_of(span.high))


def law_name(law: NamedLaw) -> Phrase:
    return why(f"law_{law.name.removesuffix('_failures')}")


def standardised(
    ranges: Ranges,
    chain: Chain,
    spans: Sequence[Span],
    mean: Expr,
    variance: Expr,
    reason: Phrase | None = None,
) -> Chain:
    """P(a < X < b) = P((a − μ)/σ < Z < (b − μ)/σ) = Φ(…) − Φ(…)."""
    s, sd, z = ranges.s, sd_of(ranges.s, variance), ranges.s.setting.standard

    def score(x: Expr) -> Expr:
        centred = x if evaluate(mean) == 0 else x - mean
        return centred if evaluate(sd) == 1 else centred / sd

    if evaluate(mean) != 0 or evaluate(sd) != 1 or reason:
        ends = ([None if end is None else score(ranges.end(end)) for end in span] for span in spans)
        line = total(prob(ranges.between(z, low, high, is_strict=bool(reason))) for low, high in ends)
        chain = step(chain, line, reason or why("standardise", z=z))
    line = ranges.by_tails(spans, lambda x: Call("Phi", (_short(s, score(x)),)), False)
    return s.closed(from_table(step(chain, line)))


def _short(s: Solver, score: Expr) -> Expr:
    """A standard score as a decimal."""
    value = evaluate(score)
    if has_symbols(value):
        return score
    if value != 0 and abs(digits(value, 3).value) > limits.STANDARD_SCORE:
        raise InputError(
            f"a bound lies over {limits.STANDARD_SCORE} standard deviations from the mean, the limit. Check its units."
        )
    if isinstance(value, Fraction) and terminating(value, 4):
        return score if isinstance(score, Num) else decimal(value)
    return Rounded(value, 4)


def from_table(chain: Chain) -> Chain:
    """The chain with each Φ replaced by its digits, where more arithmetic follows."""
    line, result = chain.last, evaluate(chain.last)
    if has_symbols(result) or isinstance(line, Call) or isinstance(result, Fraction):
        return chain
    lookups = (node for node in walk(line) if isinstance(node, Call) and node.name == "Phi")
    return step(chain, with_digits(line, lookups) or line)


def sd_of(s: Solver, variance: Expr) -> Expr:
    """5 for √25, but √525."""
    sd = root(variance)
    return s.shown(size) if isinstance(sd, Call) and isinstance(size := evaluate(sd), Fraction) else sd


def by_cdf(ranges: Ranges, chain: Chain, law: Formulas) -> Chain:
    """F(b) − F(a), for a variable that was given by its cdf."""
    s = ranges.s

    def formula(x: Expr) -> Expr:
        at: dict[Expr, Expr] = {SLOTS[0]: x}
        found = next(own for where, own in law.cumulative if s.witness.holds(with_values(where, at)))
        return with_values(found, at)

    if not ranges.spans:
        return s.closed(step(chain, ZERO, why("single_point")))
    chain = step(
        ranges.restated(chain), ranges.by_tails(ranges.spans, lambda x: s.ask("cdf", ranges.term, x), False)
    )
    return s.closed(step(chain, ranges.by_tails(ranges.spans, formula, False)))
