"""The one statement of each law of probability, as a rewrite of a term, and how rewrites become lines."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar, cast

from exactprob.core.derivation.assumptions import Assumption, Independent
from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.events import Prob, Size, both, negated, prob
from exactprob.core.expr.nodes import Add, Ask, Div, Expr, Known, Mul, Neg, Sub, Sym, product, total
from exactprob.core.expr.walking import rewrite, walk
from exactprob.core.phrase import Phrase, say

Term = TypeVar("Term", bound=Expr)


@dataclass(frozen=True)
class Rewrite:
    """What a law turns a term into, and what a step that applies it says and assumes."""

    expr: Expr
    reason: Phrase
    assumes: Assumption | None = None
    by_model: bool = False


def definition(query: Prob, kept: Expr | None = None) -> Rewrite:
    """P(A | B) = P(A, B) / P(B). A further condition that is `kept` stays behind the bar."""
    joint = prob(both(query.event, query.given), kept)
    return Rewrite(joint / prob(both(query.given), kept), say("laws.definition"))


def complement(query: Prob) -> Rewrite:
    """P(A) = 1 − P(¬A)."""
    return Rewrite(1 - Prob(negated(query.event), query.given), say("laws.complement"))


def addition_rule(first: Expr, second: Expr, given: Expr | None = None) -> Rewrite:
    """P(A ∪ B) = P(A) + P(B) − P(A, B)."""
    return inclusion_exclusion((first, second), given)


def inclusion_exclusion(events: Sequence[Expr], given: Expr | None = None) -> Rewrite:
    """P(A ∪ B ∪ …): add each event, take off each pair, add each triple, and so on."""
    terms: list[Expr] = []
    for size in range(1, len(events) + 1):
        overlaps = (Prob(both(*group), given) for group in combinations(events, size))
        terms += overlaps if size % 2 else map(Neg, overlaps)
    return Rewrite(total(terms), say("laws.addition_rule" if len(events) == 2 else "laws.sieve"))


def disjoint_union(events: Sequence[Expr], given: Expr | None = None) -> Rewrite:
    """P(A ∪ B ∪ …) = P(A) + P(B) + …, for events that exclude each other."""
    return Rewrite(total(Prob(event, given) for event in events), say("laws.disjoint"))


def chain_rule(events: Sequence[Expr], given: Expr | None = None) -> Rewrite:
    """P(A) × P(B | A) × …, in the order in which things happen."""
    factors = (prob(event, given, *events[:index]) for index, event in enumerate(events))
    return Rewrite(product(factors), say("laws.chain_rule"))


def product_rule(events: Sequence[Expr], given: Expr | None = None) -> Rewrite:
    """P(A, B, …) = P(A) × P(B) × …, for independent events."""
    assumption = Independent(tuple(events), () if given is None else (given,))
    return Rewrite(product(Prob(event, given) for event in events), say("laws.independence"), assumption)


def total_probability(event: Expr, cases: Sequence[Expr], given: Expr | None = None) -> Rewrite:
    """P(A) = P(A | B₁) × P(B₁) + P(A | B₂) × P(B₂) + …"""
    terms = (prob(event, case, given) * Prob(case, given) for case in cases)
    return Rewrite(total(terms), say("laws.total_probability"))


def bayes(cause: Expr, evidence: Expr, given: Expr | None = None) -> Rewrite:
    """P(A | B) = P(B | A) × P(A) / P(B)."""
    return Rewrite(
        prob(evidence, cause, given) * Prob(cause, given) / Prob(evidence, given), say("laws.bayes")
    )


def solved_for(term: Expr, left: Expr, right: Expr) -> Expr:
    """Rearrange the law left = right for a term that stands once on its right.

    P(A ∪ B) = P(A) + P(B) − P(A, B), solved for P(A, B), is P(A) + P(B) − P(A ∪ B).
    """

    def has_term(part: Expr) -> bool:
        return term in walk(part, stop=(type(term),))

    match right:
        case _ if right == term:
            return left
        case Add(terms):
            (own,) = filter(has_term, terms)
            moved = [left, *(_opposite(other) for other in terms if other is not own)]
            if isinstance(own, Neg):
                own, moved = own.operand, list(map(_opposite, moved))
            return solved_for(term, total(sorted(moved, key=lambda part: isinstance(part, Neg))), own)
        case Mul(factors):
            (own,) = filter(has_term, factors)
            return solved_for(term, left / product(other for other in factors if other is not own), own)
        case Div(top, bottom):
            return (
                solved_for(term, left * bottom, top)
                if has_term(top)
                else solved_for(term, top / left, bottom)
            )
    raise ValueError(f"{right!r:.200} cannot be solved for {term!r:.200}")


def _opposite(term: Expr) -> Expr:
    return term.operand if isinstance(term, Neg) else Neg(term)


def probabilities_in(expr: Expr) -> list[Prob]:
    return list(dict.fromkeys(node for node in walk(expr, stop=(Prob, Known)) if isinstance(node, Prob)))


def substituted(expr: Expr, replacements: Mapping[Term, Expr]) -> Expr:
    """Put the replacements in, without brackets around a sum in a sum or a product in a product."""

    def replacement(node: Expr) -> Expr | None:
        if isinstance(node, Prob | Size | Ask | Known | Sub | Sym):
            return cast(Mapping[Expr, Expr], replacements).get(node, node)
        if isinstance(node, Mul):
            return product(rewrite(factor, replacement) for factor in node.factors)
        if isinstance(node, Add):
            terms = (rewrite(term, replacement) for term in node.terms)
            return total(
                inner for term in terms for inner in (term.terms if isinstance(term, Add) else (term,))
            )
        return None

    return rewrite(expr, replacement)


def unfolded(chain: Chain, rule: Callable[[Prob], Rewrite | None]) -> Chain:
    """Add a line per rule, applied wherever it fits, until `rule` leaves every probability as it is."""
    while found := {term: rewritten for term in probabilities_in(chain.last) if (rewritten := rule(term))}:
        first = next(iter(found.values()))
        alike = {
            term: other.expr
            for term, other in found.items()
            if (other.reason, other.assumes, other.by_model) == (first.reason, first.assumes, first.by_model)
        }
        chain = chain.then(
            substituted(chain.last, alike), first.reason, assumes=first.assumes, by_model=first.by_model
        )
    return chain
