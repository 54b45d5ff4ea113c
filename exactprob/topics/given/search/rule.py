"""One application of a law, as an edge of the search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from exactprob.core.derivation import laws
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Add, Div, Expr, Neg, total
from exactprob.core.expr.walking import children
from exactprob.topics.given.search.quantities import Parts, Quantities, Quantity, written

Signed = list[tuple[int, Quantity]]  # the terms of a sum, each with its whole factor


@dataclass(frozen=True)
class Rule:
    """A way to rewrite a probability. `needs` are the probabilities of `right_side`, in their order.

    An `inline` step goes on in the line where its probability turns up. `cases` are a total probability's.
    """

    reason: str
    cost: int
    right_side: Expr
    needs: tuple[Quantity, ...]
    by_model: bool = False
    inline: bool = False
    divisor: Quantity | None = None
    cases: tuple[Parts, ...] = ()

    @property
    def is_complement(self) -> bool:
        return self.reason == "laws.complement" and len(self.needs) == 1

    @property
    def expr(self) -> Expr:
        """The right side, with each probability in the one wording that the reader knows it by."""
        worded = zip(terms_of(self.right_side), self.needs, strict=True)
        return laws.substituted(self.right_side, {term: need.term for term, need in worded})


def terms_of(line: Expr) -> list[Prob]:
    """Its probabilities, with repeats."""
    return [line] if isinstance(line, Prob) else [term for part in children(line) for term in terms_of(part)]


def reworded(reason: str, other: Quantity, cost: int = 3) -> Rule:
    """The same probability in other words."""
    return Rule(reason, cost, other.term, (other,), inline=True)


def applied(known: Quantities, law: laws.Rewrite, cost: int) -> Rule:
    return _read(known, law.reason.id, cost, law.expr)


def rearranged(
    known: Quantities, reason: str, cost: int, term: Prob, left: Expr, right: Expr, by_model: bool = False
) -> Iterator[Rule]:
    """The law left = right, solved for the term, if that stands once in it."""
    if terms_of(right).count(term) == 1:
        yield _read(known, reason, cost, laws.solved_for(term, left, right), by_model)


def _read(known: Quantities, reason: str, cost: int, line: Expr, by_model: bool = False) -> Rule:
    needs = tuple(map(known.read, terms_of(line)))
    return Rule(reason, cost, line, needs, by_model, divisor=needs[-1] if isinstance(line, Div) else None)


def added(reason: str, cost: int, members: Sequence[Quantity], by_model: bool = False) -> Rule:
    """The sum over events that exclude each other."""
    law = laws.disjoint_union([member.term.event for member in members], members[0].term.given)
    return Rule(reason, cost, law.expr, tuple(members), by_model)


def sieve(known: Quantities, members: Sequence[Quantity]) -> Signed:
    """Inclusion and exclusion, with like terms collected and impossible ones left out."""
    line = laws.inclusion_exclusion([written(member.event) for member in members], members[0].term.given).expr
    times: Counter[Quantity] = Counter()
    for term in line.terms if isinstance(line, Add) else (line,):
        times[known.read(terms_of(term)[0])] += -1 if isinstance(term, Neg) else 1
    return [(count, quantity) for quantity, count in times.items() if count and quantity.hit]


def signed_sum(terms: Signed) -> Expr:
    sized = ((count, q.term if abs(count) == 1 else abs(count) * q.term) for count, q in terms)
    return total(term if count > 0 else Neg(term) for count, term in sized)


def signed(reason: str, cost: int, terms: Signed) -> Rule:
    return Rule(reason, cost, signed_sum(terms), tuple(quantity for _, quantity in terms))
