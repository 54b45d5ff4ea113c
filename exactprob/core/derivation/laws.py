"""The one statement of each law of probability, as a rewrite of a term, and how rewrites become lines."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar, cast

from exactprob.core.derivation.assumptions import Assumption, Independent
from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.events import Prob, Size, both, negated, prob
from exactprob.core.expr.nodes import Add, Ask, Expr, Known, Mul, Sub, Sym, product, rewrite, total, walk
from exactprob.core.phrase import Phrase, say

Term = TypeVar("Term", bound=Expr)


@dataclass(frozen=True)
class Rewrite:
    """What a law turns a term into, and what a step that applies it says and assumes."""

    expr: Expr
    reason: Phrase
    assumes: Assumption | None = None
    by_model: bool = False


def definition(query: Prob) -> Rewrite:
    return Rewrite(Prob(both(query.event, query.given)) / Prob(both(query.given)), say("laws.definition"))


def complement(query: Prob) -> Rewrite:
    return Rewrite(1 - Prob(negated(query.event), query.given), say("laws.complement"))


def addition_rule(first: Expr, second: Expr, given: Expr | None = None) -> Rewrite:
    overlap = Prob(both(first, second), given)
    return Rewrite(Prob(first, given) + Prob(second, given) - overlap, say("laws.addition_rule"))


def chain_rule(events: Sequence[Expr], given: Expr | None = None) -> Rewrite:
    """P(A) × P(B | A) × …, in the order in which things happen."""
    factors = (prob(event, given, *events[:index]) for index, event in enumerate(events))
    return Rewrite(product(factors), say("laws.chain_rule"))


def product_rule(events: Sequence[Expr], given: Expr | None = None) -> Rewrite:
    assumption = Independent(tuple(events), () if given is None else (given,))
    return Rewrite(product(Prob(event, given) for event in events), say("laws.independence"), assumption)


def total_probability(event: Expr, cases: Sequence[Expr], given: Expr | None = None) -> Rewrite:
    terms = (prob(event, case, given) * Prob(case, given) for case in cases)
    return Rewrite(total(terms), say("laws.total_probability"))


def bayes(cause: Expr, evidence: Expr, given: Expr | None = None) -> Rewrite:
    return Rewrite(
        prob(evidence, cause, given) * Prob(cause, given) / Prob(evidence, given), say("laws.bayes")
    )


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
