"""A student's chains, and the first link in them that is false."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product

from exactprob.core.derivation.answers import Law
from exactprob.core.derivation.assumptions import Assumption, Independent
from exactprob.core.derivation.blocks import Chain, Step
from exactprob.core.errors import REFUSALS
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.events import Is, Prob, both, conjuncts
from exactprob.core.expr.nodes import Expr, Known, Num, rewrite, walk
from exactprob.core.verification.law_check import is_law, is_proportional
from exactprob.marking import limits
from exactprob.marking.judging.identities import judge_identity
from exactprob.marking.judging.links import Link, has_decimals, inner_values, judge_numbers
from exactprob.marking.key import Key
from exactprob.marking.limits import Unusable
from exactprob.marking.reading.arithmetic import Name
from exactprob.marking.reading.budget import Budget
from exactprob.marking.reading.prose import without_nouns
from exactprob.marking.reading.splitting import EQUALITIES, Run, runs
from exactprob.marking.reading.terms import Term, read_term

_WORDS = re.compile(r"[^\W\d_]|…")


@dataclass(frozen=True, eq=False)
class Line:
    run: Run
    terms: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Judged:
    left: Term
    right: Term
    link: Link

    @property
    def step(self) -> int:
        return self.right.piece.step

    @property
    def puts_in_values(self) -> bool:
        """Whether it passes from the model's terms to numbers, rather than being a law or arithmetic."""
        return not (self.left.is_worked_out and self.right.is_worked_out) and any(
            isinstance(node, Num) and node.value != 1 or term.is_worked_out
            for term in (self.left, self.right)
            for node in walk(term.shown, stop=(Known,))
        )


def in_symbols(term: Term) -> Expr:
    """The term with its probabilities, rather than their values in this problem."""
    return rewrite(term.shown, lambda node: node.shown if isinstance(node, Known) else None)


def is_same_quantity(one: Expr, other: Expr) -> bool:
    if isinstance(one, Prob) and isinstance(other, Prob):
        sides = ((one.event, other.event), (one.given, other.given))
        return all(set(conjuncts(first)) == set(conjuncts(second)) for first, second in sides)
    return one == other


class StudentWorking:
    def __init__(self, text: str, key: Key) -> None:
        self._key = key
        if len(set(re.findall(r"[^\W\d_]\([^()]*", text))) > limits.MODEL_TERMS:
            raise Unusable("too_large")
        self._budget, chains = Budget(), runs(text)
        if sum(len(run.pieces) for run in chains) > limits.TERMS:
            raise Unusable("too_large")
        self.lines = [self._line(run) for run in chains]

    def _line(self, run: Run) -> Line:
        terms = [read_term(piece, self._key.vocabulary, self._budget) for piece in run.pieces]
        head = terms[0]
        is_own_name = isinstance(head.tree, Name) and not isinstance(head.expr, Known)
        if len(terms) > 1 and (is_own_name or head.piece.text == self._key.worked.question.id):
            terms[0] = Term(head.piece, head.tree)  # "p =" names the answer, even where p is a symbol
        for term in terms:
            is_garbled = len(terms) > 1 and not _WORDS.search(term.piece.text) and term.piece.text != "?"
            if term.fault and (isinstance(term.fault, Unusable) or is_garbled):
                raise term.fault
        return Line(run, tuple(terms))

    @cached_property
    def links(self) -> list[Judged]:
        return [judged for line in self.lines for judged in self._links(line)]

    @property
    def false_links(self) -> list[Judged]:
        return [judged for judged in self.links if judged.link is Link.FALSE]

    def doubtful_step(self) -> int | None:
        """A step that was passed over for its words, and is false without them: 27 ill / 45 tested = 0.66."""
        for line in self.lines:
            for before, term in pairwise(line.terms):
                left, right = map(self._without_nouns, (before, term))
                is_new = (left, right) != (before, term) and term.piece.sign in EQUALITIES
                if not is_new or left.value is None or right.value is None:
                    continue
                if judge_numbers(left, term.piece.sign, right, self.known) is Link.FALSE:
                    return term.piece.step
        return None

    def _without_nouns(self, term: Term) -> Term:
        text = without_nouns(term.piece.text) if term.value is None else term.piece.text
        if text == term.piece.text:
            return term
        return read_term(replace(term.piece, text=text), self._key.vocabulary, self._budget)

    @cached_property
    def known(self) -> list[Fraction]:
        own = (value for line in self.lines for term in line.terms for value in inner_values(term))
        return [*self._key.quantities, *dict.fromkeys(own)]

    def _links(self, line: Line) -> Iterator[Judged]:
        valued: Term | None = None  # the last term with a value, as long as only equalities follow it
        for before, term in zip((None, *line.terms), line.terms, strict=False):
            sign = term.piece.sign
            if before is not None:
                if before.value is not None and term.value is not None:
                    left = _unrounded(before, line)
                    yield Judged(left, term, self._with_values(left, term, line))
                elif valued and term.value is not None and sign in EQUALITIES:
                    yield Judged(valued, term, self._with_values(valued, term, line))
                elif before.tree and term.tree:
                    yield Judged(
                        before, term, judge_identity(before.tree, sign, term.tree, line.terms[0].tree)
                    )
            if term.value is not None:
                valued = term
            elif term.tree is None or term.remarks or sign not in EQUALITIES:
                valued = None

    def _with_values(self, left: Term, right: Term, line: Line) -> Link:
        sign = right.piece.sign
        if isinstance(self._key.answer, Law) and not (left.is_worked_out or right.is_worked_out):
            return self._as_law(left, right, line)
        if sign == "∝":
            return self._proportion(left, right, line)
        link = judge_numbers(left, sign, right)
        return link if link is Link.TRUE else judge_numbers(left, sign, right, self.known)

    def _proportion(self, left: Term, right: Term, line: Line) -> Link:
        """Judge a ∝.

        Any number is proportional to any other, so only a ∝ between probabilities can be false.
        """
        over = _class_of(line)
        nodes = [node for term in (left, right) for node in walk(in_symbols(term), stop=(Prob,))]
        leaves = [node for node in nodes if isinstance(node, Prob) or len(list(walk(node))) == 1]
        if over is None or not all(isinstance(node, Prob) for node in leaves):
            return Link.UNKNOWN
        try:
            world = self._key.worked.derivation.world
            holds = is_proportional(in_symbols(left), in_symbols(right), over.var, world)
        except REFUSALS:
            return Link.UNKNOWN
        return Link.TRUE if holds else Link.FALSE

    def _as_law(self, left: Term, right: Term, line: Line) -> Link:
        """Judge a step as a law.

        In a derivation in symbols, a step may assume what the solution assumes, and nothing more.
        """
        sign, over = right.piece.sign, _class_of(line)
        if sign not in ("=", "≈", "∝") or (sign == "∝" and over is None):
            return Link.UNKNOWN
        if sign != "∝" and judge_numbers(left, sign, right) is Link.TRUE:
            return Link.TRUE
        if not all(any(isinstance(node, Prob) for node in walk(in_symbols(term))) for term in (left, right)):
            return judge_numbers(left, "=", right)
        assumptions = dict.fromkeys((None, *(_for_every_class(step.assumes) for step in self._own_steps())))
        try:
            for assumes, var in product(assumptions, [over.var] if over and sign == "∝" else [None]):
                if is_law(in_symbols(left), in_symbols(right), assumes, var):
                    return Link.TRUE
        except REFUSALS:
            return Link.UNKNOWN
        return Link.FALSE

    def _own_steps(self) -> Iterator[Step]:
        chains = (block for block in self._key.worked.derivation.blocks if isinstance(block, Chain))
        return (step for chain in chains for step in chain.steps)

    def is_score_for_posterior(self, judged: Judged) -> bool:
        """Whether the step says that P(c | x) equals its score. That is false, but many slides write it for
        ∝.
        """
        asked = in_symbols(judged.left)
        if not (
            isinstance(asked, Prob) and asked.given is not None and judged.right.piece.sign in EQUALITIES
        ):
            return False
        if not (self._key.worked.scope.drops_denominators or any(step.over for step in self._own_steps())):
            return False
        joint = Prob(both(asked.event, asked.given))
        try:
            term = Term(judged.left.piece, None, Known(joint, value := self._value(joint)), value)
        except REFUSALS:
            return False
        return self._with_values(term, judged.right, Line(Run(), (term,))) is not Link.FALSE

    def _value(self, expr: Expr) -> Value | Values:
        return self._key.worked.derivation.world.value_or_vector(expr)


def _unrounded(term: Term, line: Line) -> Term:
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


def _class_of(line: Line) -> Is | None:
    """What a ∝ ranges over: the event of the chain's first probability."""
    first = next(
        (node for term in line.terms for node in walk(in_symbols(term)) if isinstance(node, Prob)), None
    )
    return first.event if first and first.given is not None and isinstance(first.event, Is) else None
