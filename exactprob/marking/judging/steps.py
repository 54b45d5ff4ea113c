"""The steps of an argument that are false as written."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from exactprob.core.derivation.answers import Law
from exactprob.core.derivation.assumptions import Assumption, Independent
from exactprob.core.derivation.blocks import Chain, Step
from exactprob.core.errors import REFUSALS
from exactprob.core.expr.events import Is, Prob
from exactprob.core.expr.nodes import Known, Num
from exactprob.core.expr.walking import walk
from exactprob.core.verification.law_check import is_law, is_proportional
from exactprob.marking.judging.argument import Argument, Statement
from exactprob.marking.judging.identities import judge_identity
from exactprob.marking.judging.links import Link, has_decimals, is_evident, judge_numbers
from exactprob.marking.judging.same_quantity import in_symbols
from exactprob.marking.reading.splitting import EQUALITIES
from exactprob.marking.reading.terms import Term
from exactprob.marking.reading.typed_numbers import near


@dataclass(frozen=True, eq=False)
class FalseStep:
    statement: Statement
    left: Term
    right: Term

    @property
    def terms(self) -> tuple[Term, Term]:
        return self.left, self.right

    @property
    def step(self) -> int:
        return self.right.piece.step

    @property
    def puts_in_values(self) -> bool:
        """Whether it passes from the model's terms to numbers, rather than being a law or arithmetic."""
        return not (self.left.is_worked_out and self.right.is_worked_out) and any(
            isinstance(node, Num) and node.value != 1 or term.is_worked_out
            for term in self.terms
            for node in walk(term.shown, stop=(Known,))
        )

    @property
    def gives_value_to_name(self) -> bool:
        return (
            isinstance(self.left.expr, Known)
            and self.right.is_worked_out
            and self.right.piece.sign in EQUALITIES
        )


class Steps:
    def __init__(self, argument: Argument) -> None:
        self._argument, self._key = argument, argument.key

    def false(self) -> Iterator[FalseStep]:
        for line in self._argument.statements:
            yield from (
                FalseStep(line, left, right) for left, right, link in self._links(line) if link is Link.FALSE
            )

    def _links(self, line: Statement) -> Iterator[tuple[Term, Term, Link]]:
        valued: Term | None = None  # the last term with a value, as long as only equalities follow it
        for before, term in zip((None, *line.terms), line.terms, strict=False):
            sign = term.piece.sign
            if before is not None:
                if before.value is not None and term.value is not None:
                    left = _unrounded(before, line)
                    yield left, term, self._with_values(left, term, line)
                elif valued and term.value is not None and sign in EQUALITIES:
                    yield valued, term, self._with_values(valued, term, line)
                elif before.tree and term.tree:
                    yield before, term, judge_identity(before.tree, sign, term.tree, line.terms[0].tree)
            if term.value is not None:
                valued = term
            elif term.tree is None or term.remarks or sign not in EQUALITIES:
                valued = None

    def _with_values(self, left: Term, right: Term, line: Statement) -> Link:
        sign = right.piece.sign
        if isinstance(self._key.answer, Law) and not (left.is_worked_out or right.is_worked_out):
            return self._as_law(left, right, line)
        if sign == "∝":
            return self._proportion(left, right, line)
        if self._key.solves_for_symbol and near(left.value) is None and near(right.value) is None:
            return Link.UNKNOWN  # an equation to be solved, and no identity
        return (
            Link.TRUE
            if is_evident(left, sign, right)
            else judge_numbers(left, sign, right, self._argument.known)
        )

    def _proportion(self, left: Term, right: Term, line: Statement) -> Link:
        """Judge a ∝.

        Any number is proportional to any other, so only a ∝ between probabilities can be false.
        """
        over = _class_of(line)
        nodes = [node for term in (left, right) for node in walk(in_symbols(term.shown), stop=(Prob,))]
        leaves = [node for node in nodes if isinstance(node, Prob) or len(list(walk(node))) == 1]
        if over is None or not all(isinstance(node, Prob) for node in leaves):
            return Link.UNKNOWN
        try:
            world = self._key.worked.derivation.world
            holds = is_proportional(in_symbols(left.shown), in_symbols(right.shown), over.var, world)
        except REFUSALS:
            return Link.UNKNOWN
        return Link.TRUE if holds else Link.FALSE

    def _as_law(self, left: Term, right: Term, line: Statement) -> Link:
        """Judge a step as a law.

        In a derivation in symbols, a step may assume what the solution assumes, and nothing more.
        """
        sign, over = right.piece.sign, _class_of(line)
        if sign not in ("=", "≈", "∝") or (sign == "∝" and over is None):
            return Link.UNKNOWN
        if sign != "∝" and judge_numbers(left, sign, right) is Link.TRUE:
            return Link.TRUE
        if not all(
            any(isinstance(node, Prob) for node in walk(in_symbols(term.shown))) for term in (left, right)
        ):
            return judge_numbers(left, "=", right)
        assumptions = dict.fromkeys((None, *(_for_every_class(step.assumes) for step in self._own_steps())))
        try:
            for assumes, var in product(assumptions, [over.var] if over and sign == "∝" else [None]):
                if is_law(in_symbols(left.shown), in_symbols(right.shown), assumes, var):
                    return Link.TRUE
        except REFUSALS:
            return Link.UNKNOWN
        return Link.FALSE

    def _own_steps(self) -> Iterator[Step]:
        chains = (block for block in self._key.worked.derivation.blocks if isinstance(block, Chain))
        return (step for chain in chains for step in chain.steps)

    def holds_as_proportion(self, false: FalseStep) -> bool:
        """Whether a step of a law is false only because it has = where ∝ belongs."""
        if false.right.piece.sign != "=" or false.left.value is None or not self._key.writes_scores:
            return False
        right = replace(false.right, piece=replace(false.right.piece, sign="∝"))
        return self._as_law(false.left, right, false.statement) is Link.TRUE


def _unrounded(term: Term, line: Statement) -> Term:
    """The term before this decimal, if the decimal is exactly that term's value.

    In 3/5 = 0.6 = 27/41 the 0.6 is exactly 3/5, so it cannot also be 27/41 cut off.
    """
    if term.number is None or term.piece.sign != "=":
        return term
    source = line.terms[line.terms.index(term) - 1]
    is_exact = source.is_worked_out and source.value == term.value and not has_decimals(source)
    return source if is_exact else term


def _for_every_class(assumption: Assumption | None) -> Assumption | None:
    """The assumption, made for every class and not just one.

    A student may drop the denominator and assume independence in one step, which compares the classes.
    """
    if not isinstance(assumption, Independent):
        return assumption
    return Independent(assumption.parts, tuple(e.var if isinstance(e, Is) else e for e in assumption.given))


def _class_of(line: Statement) -> Is | None:
    """What a ∝ ranges over: the event of the chain's first probability."""
    first = next(
        (node for term in line.terms for node in walk(in_symbols(term.shown)) if isinstance(node, Prob)), None
    )
    return first.event if first and first.given is not None and isinstance(first.event, Is) else None
