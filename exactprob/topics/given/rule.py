"""One application of a law, and the shapes that its right side can have."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from exactprob.core.expr.nodes import Expr, Neg, number, product, total
from exactprob.topics.given.quantities import Parts, Quantity

Form = Callable[[Sequence[Expr]], Expr]


@dataclass(frozen=True)
class Rule:
    """`form` builds the right side from the terms that it `needs`. An `inline` step goes on in the line
    where its probability turns up. `cases` are those of a total probability."""

    reason: str
    cost: int
    needs: tuple[Quantity, ...]
    form: Form
    by_model: bool = False
    inline: bool = False
    divisor: Quantity | None = None
    cases: tuple[Parts, ...] = ()

    @property
    def is_complement(self) -> bool:
        return self.reason == "laws.complement" and len(self.needs) == 1

    @property
    def expr(self) -> Expr:
        return self.form([need.term for need in self.needs])


def only(terms: Sequence[Expr]) -> Expr:
    return terms[0]


def rest_of_one(terms: Sequence[Expr]) -> Expr:
    return total([number(1), *map(Neg, terms)])


def quotient(terms: Sequence[Expr]) -> Expr:
    return product(terms[:-1]) / terms[-1]


def sum_of_pairs(terms: Sequence[Expr]) -> Expr:
    return total(one * other for one, other in zip(terms[::2], terms[1::2], strict=True))


def signed(reason: str, cost: int, terms: Sequence[tuple[int, Quantity]], by_model: bool = False) -> Rule:
    def form(shown: Sequence[Expr]) -> Expr:
        sized = (
            (n, term if abs(n) == 1 else abs(n) * term) for (n, _), term in zip(terms, shown, strict=True)
        )
        return total(term if n > 0 else Neg(term) for n, term in sized)

    return Rule(reason, cost, tuple(term for _, term in terms), form, by_model)


def reworded(reason: str, other: Quantity, cost: int = 3) -> Rule:
    return Rule(reason, cost, (other,), only, inline=True)


def rest_per_share(terms: Sequence[Expr]) -> Expr:
    whole, *pairs, share = terms
    return (
        total([whole, *(Neg(one * other) for one, other in zip(pairs[::2], pairs[1::2], strict=True))])
        / share
    )
