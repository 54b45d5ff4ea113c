"""Checks a derivation: each step, everything that it prints as a result, and its answer against the query.

A step is checked as a law and as numbers, since either alone is too weak. A table may happen to have
P(S | L) = P(L | S), which hides a swapped conditional; and a law may have the wrong counts put into it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction

from exactprob.core.derivation.answers import (
    Answer,
    Equation,
    Items,
    Labels,
    Law,
    Matrix,
    cell_text,
    is_number,
)
from exactprob.core.derivation.blocks import Block, Chain, Decision, Figure, Formula, Grid, Note, Step
from exactprob.core.derivation.derivation import Derivation, statement_of
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.derivation.world import World
from exactprob.core.errors import NotChecked, NoValue, VerificationError
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import at_point
from exactprob.core.expr.evaluate import equal, evaluate, is_true, related
from exactprob.core.expr.events import Alias, Prob, Size, is_event
from exactprob.core.expr.nodes import (
    ARITHMETIC,
    Ask,
    Big,
    Boxed,
    Expr,
    Infinite,
    Integral,
    Known,
    Label,
    Num,
    Relation,
    Rounded,
    SetOf,
    Sub,
    Sym,
    Vector,
    spelled_out,
)
from exactprob.core.expr.symbols import Least
from exactprob.core.expr.walking import children, holds_a, walk, with_values
from exactprob.core.phrase import Claim, Prose, Words, YesOrNo, pieces
from exactprob.core.verification.checker import Checker
from exactprob.core.verification.law_check import has_probabilities, is_law, is_proportional
from exactprob.core.verification.least import is_least
from exactprob.core.verification.shared_queries import check_of
from exactprob.core.verification.sums import written_out

_NAMES = (Prob, Size, Ask, Sub, Alias)  # a number inside one of these is no result


def verify(query: Expr, derivation: Derivation) -> tuple[str, ...]:
    """Raise VerificationError at the first thing that does not hold. Return what could not be checked."""
    if isinstance(derivation.result, Prose):
        return ("the author's own answer",)
    unchecked = list(derivation.unchecked)
    for checker in _samples(derivation.checker or Checker(), query, unchecked):
        verifier = _Verifier(checker, query, isinstance(derivation.result, Law))
        verifier.blocks(derivation.blocks)
        with verifier.place("the answer"):
            verifier.answer(query, derivation)
        unchecked += verifier.unchecked
    return tuple(dict.fromkeys(unchecked))


def verify_blocks(blocks: Sequence[Block], checker: Checker) -> tuple[str, ...]:
    """The same for blocks that answer no query, such as the statement of a problem."""
    unchecked: list[str] = []
    for sample in _samples(checker, None, unchecked):
        verifier = _Verifier(sample, None, in_symbols=False)
        verifier.blocks(blocks)
        unchecked += verifier.unchecked
    return tuple(dict.fromkeys(unchecked))


def _samples(checker: Checker, query: Expr | None, unchecked: list[str]) -> Sequence[Checker]:
    samples = checker.samples(query)
    if not samples:
        unchecked.append("a formula for whose symbols no values were found")
    return samples


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise VerificationError(complaint)


class _Verifier(World):
    """As a World it gives the checker's values, asking for each only once."""

    def __init__(self, checker: Checker, query: Expr | None, in_symbols: bool) -> None:
        self.unchecked: list[str] = []
        self._checker, self._in_symbols = checker, in_symbols
        self._values: dict[Expr, Value | Values] = {}
        self._seen: dict[int, Expr] = {}
        self._point: dict[Expr, Expr] = {}
        self._verdicts: set[tuple[Expr, bool]] = set()
        # The comparisons of the query are events. A sentence may quote one that is false.
        self._events = {node for node in walk(query) if isinstance(node, Relation)} if query else set()

    def leaf(self, node: Expr) -> Value | Values:
        if node not in self._values:
            value = self._values[node] = self._checker.leaf(node)
            if isinstance(node, Prob) and not isinstance(value, tuple) and not self._checker.is_density(node):
                with self._unless_too_costly():
                    self._checker.require_probability(value)
        return self._values[node]

    def value(self, node: Expr) -> Value:
        return super().value(self._fixed(node))

    def value_or_vector(self, node: Expr) -> Value | Values:
        return super().value_or_vector(self._fixed(node))

    def _is_true(self, line: Relation) -> bool:
        return is_true(Relation(tuple(map(self._fixed, line.terms)), line.signs), self.leaf)

    def _fixed(self, node: Expr) -> Expr:
        return self._checker.at_its_point(with_values(node, self._point))

    @contextmanager
    def place(self, place: str) -> Iterator[None]:
        """Name the place in any complaint from this block."""
        try:
            with self._unless_too_costly():
                yield
        except (NoValue, ZeroDivisionError) as error:
            raise VerificationError(f"{place} cannot be evaluated: {error!r:.200}") from error
        except VerificationError as error:
            raise VerificationError(f"{place}: {error}") from None

    @contextmanager
    def _unless_too_costly(self) -> Iterator[None]:
        try:
            yield
        except NotChecked as skipped:
            self.unchecked.append(str(skipped))

    def answer(self, query: Expr, derivation: Derivation) -> None:
        answer = derivation.answer
        if isinstance(answer, Law) and not isinstance(answer, Equation):
            chains = (block for block in derivation.blocks if isinstance(block, Chain))
            _require(answer in map(Chain.as_law, chains), "no chain derives this law")
        if isinstance(answer, Piecewise):
            _require(statement_of(answer) in derivation.blocks, "no line states this function")
        self._answers(query, answer, "it is not the answer to the query")

    def _answers(self, term: Expr, answer: Answer, complaint: str) -> None:
        if isinstance(term, Prob) and isinstance(answer, Fraction) and not self._checker.has_open_terms:
            _require(equal(self.value_or_vector(term), answer), complaint)
        elif not isinstance(answer, bool) or (term, answer) not in self._verdicts:
            _require(self._confirms(term, answer), complaint)
        if isinstance(answer, bool):
            self._verdicts.add((term, answer))

    def _confirms(self, term: Expr, answer: Answer) -> bool:
        if isinstance(term, Least):
            return is_least(self._checker, term, answer)
        answer = _answer_at(answer, self._checker.fixed_symbols())
        if (check := check_of(term)) and isinstance(term, Ask):
            return check(self._checker, term, answer)
        return self._checker.confirms(term, answer)

    def blocks(self, blocks: Sequence[Block]) -> None:
        for position, block in enumerate(blocks, 1):
            with self.place(f"block {position}"):
                self._block(block)

    def _block(self, block: Block) -> None:
        match block:
            case Chain():
                self._chain(block)
            case Formula():
                self._formula(block)
            case Grid():
                self._grid(block)
            case Decision():
                self._decision(block)
            case Note():
                self._words(block.words)
            case Figure():
                self._words(tuple(block.picture.claims()))

    def _chain(self, chain: Chain) -> None:
        before, self._point = chain.start, dict(chain.at)
        self._names_and_sums(before)
        for number, step in enumerate(chain.steps, 1):
            with self._unless_too_costly():
                self._step(number, before, step)
            self._names_and_sums(step.expr)
            self._words(step.reason)
            before = step.expr
        self._point = {}

    def _step(self, number: int, before: Expr, step: Step) -> None:
        if isinstance(step.over, Sym):
            _require(self._keeps_ratio(before, step.expr, step.over), f"step {number} is no proportion")
            return
        if not step.by_model and has_probabilities(before) and has_probabilities(step.expr):
            is_a_law = is_law(before, step.expr, step.assumes, step.over)
            _require(is_a_law, f"step {number} is not a law of probability under what it assumes")
            if self._in_symbols:
                return
        if step.over is None:
            holds = equal(self.value_or_vector(before), self.value_or_vector(step.expr))
        else:
            holds = is_proportional(before, step.expr, step.over, self)
        _require(holds, f"step {number} does not hold for this problem's numbers")

    def _keeps_ratio(self, left: Expr, right: Expr, symbol: Sym) -> bool:
        """Whether left / right is the same at the chain's point and a little beside it."""
        beside: dict[Expr, Expr] = {symbol: self._point[symbol] * 1001 / 1000}
        return equal(
            self.value(left * with_values(right, beside)), self.value(with_values(left, beside) * right)
        )

    def _formula(self, formula: Formula) -> None:
        line = formula.expr
        if formula.term is not None:
            is_equation = isinstance(line, Relation) and not _is_bound(line)
            self._claim(Claim(formula.term, children(line)[-1] if is_equation else line))
        elif isinstance(line, Relation) and not formula.stated:
            self._names_and_sums(line)
            _require(self._is_true(line), "a displayed relation does not hold")
        self._words(formula.reason)

    def _grid(self, grid: Grid) -> None:
        self._words(grid.header)
        for row in (*grid.rows, grid.footer or ()):
            self._words(row)
            if any(map(_is_bare_number, pieces(row[grid.labels :]))):
                self.unchecked.append("the numbers of a table")

    def _decision(self, decision: Decision) -> None:
        if decision.terms:
            scores = (score for _, score in decision.scores)
            self._words(tuple(map(Claim, decision.terms, scores)))
        elif decision.words is None:
            self.unchecked.append("the scores of a decision")
        if decision.words is not None:
            self._words(decision.words)
            named = [_text(piece.content) for piece in pieces(decision.words) if isinstance(piece, Boxed)]
            _require(sorted(named) == sorted(decision.winners), "the sentence names another winner")

    def _words(self, words: Words | None) -> None:
        for piece in pieces(words):
            with self._unless_too_costly():
                if isinstance(piece, Claim):
                    self._claim(piece)
                elif isinstance(piece, Relation) and piece not in self._events and self._is_defined(piece):
                    self._names_and_sums(piece)
                    _require(
                        self._is_true(piece),
                        "a relation in a sentence or table does not hold",
                    )

    def _claim(self, claim: Claim) -> None:
        term, shown = claim.term, claim.shown
        if isinstance(shown, Boxed):
            shown = shown.content
        complaint = f"what is printed for {term!r:.200} is not its value"
        match shown:
            case YesOrNo(truth):
                self._answers(term, truth, complaint)
            case str(text) | Label(text, None):
                self._answers(term, Labels((text,), ()), complaint)
            case SetOf(members):
                self._answers(term, Items(tuple(map(_text, spelled_out(members)))), complaint)
            case Relation(_, ("<" | "≤", "<" | "≤")):
                _require(self._checker.confirms_range(term, shown), complaint)
            case int():
                _require(equal(self.value_or_vector(term), Fraction(shown)), complaint)
            case Relation((*forms, bound), (*signs, sign)) if _is_bound(shown):
                self._claim(Claim(term, Relation(tuple(forms), tuple(signs))))
                value, limit = self.value(forms[-1]), self.value(bound)
                is_reached = equal(value, limit)  # asked first, since an enclosure cannot be ordered there
                holds = sign in "≤≥" if is_reached else related(value, sign, limit)
                _require(holds, f"{term!r:.200} is not within its printed bound")
            case _:
                self._names_and_sums(shown)
                printed = shown.terms if isinstance(shown, Relation) else (shown,)
                own = self.value_or_vector(term)
                stated = [form for form in printed if self._is_defined(form)] or printed
                _require(all(equal(own, self.value_or_vector(form)) for form in stated), complaint)

    def _names_and_sums(self, line: Expr) -> None:
        """Check what evaluation takes on trust: the value behind a name, and the body of a Σ or ∫."""
        for node in walk(self._fixed(line), stop=(Known, Big, Integral, *_NAMES)):
            if isinstance(node, Known | Big | Integral) and id(node) not in self._seen:
                self._seen[id(node)] = node
                with self._unless_too_costly():
                    self._name_or_sum(node)

    def _name_or_sum(self, node: Known | Big | Integral) -> None:
        printed = node.shown if isinstance(node, Known) else node
        if isinstance(node, Integral) or (isinstance(node, Big) and holds_a(node, Infinite, Integral)):
            from exactprob.core.verification import quadrature

            holds = equal(quadrature.value_of(node), self.value_or_vector(node))
            _require(holds, "an integral or series does not have the value that is given for it")
        elif holds_a(printed, Big):
            terms = written_out(printed)
            holds = equal(self.value_or_vector(terms), self.value_or_vector(node))
            _require(holds, "a sum or product does not have the value of its printed terms")
        elif self._is_defined(printed):
            holds = equal(self.value_or_vector(printed), self.value_or_vector(node))
            _require(holds, f"{printed!r:.200} does not have the value that is put in for it")

    def _is_defined(self, expr: Expr) -> bool:
        """Whether this has a value of its own, as opposed to naming something in general."""
        if isinstance(expr, Num | Rounded | Known):
            return True
        if isinstance(expr, Relation) and not set(expr.signs) <= set("=≠<≤>≥"):
            return False
        if isinstance(expr, (*ARITHMETIC, Relation, Boxed)):
            return all(map(self._is_defined, spelled_out(children(expr))))
        return not is_event(expr) and self._checker.defines(expr)


def _answer_at(answer: Answer, point: Mapping[str, Value]) -> Answer:
    if isinstance(answer, Matrix) and point:
        rows = (
            tuple(cell if isinstance(cell, str) else at_point(cell, point) for cell in row)
            for row in answer.rows
        )
        return Matrix(tuple(rows))
    return at_point(answer, point) if is_number(answer) else answer


def _is_bound(line: Relation) -> bool:
    """Whether the line ends in an inequality, as 6/5 ≥ 1 does."""
    return bool(line.signs) and line.signs[-1] in "<≤>≥"


def _is_bare_number(cell: Words) -> bool:
    """Whether a cell prints a number without saying what it is the value of."""
    if isinstance(cell, int):
        return True
    if not isinstance(cell, Expr) or (is_event(cell) and not isinstance(cell, Relation)):
        return False
    return any(isinstance(node, Num | Rounded) for node in walk(cell, stop=(Known, *_NAMES)))


def _text(member: Expr) -> str:
    """A printed member of a set, as an answer names it."""
    match member:
        case Label(text) | Num(_, str(text)):
            return text
        case Vector(items):
            return f"({', '.join(map(_text, items))})"
    return cell_text(evaluate(member))
