"""An answer as a short argument: statements, each with the part that it plays."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.answers import Labels
from exactprob.core.expr.nodes import Known
from exactprob.marking import limits
from exactprob.marking.judging.links import inner_values
from exactprob.marking.key import Key
from exactprob.marking.limits import Unusable
from exactprob.marking.reading.arithmetic import Name
from exactprob.marking.reading.budget import Budget
from exactprob.marking.reading.own_names import OwnNames, declared_name
from exactprob.marking.reading.prose import word_set, words_in
from exactprob.marking.reading.splitting import EQUALITIES, Run, masked, runs
from exactprob.marking.reading.terms import Term, read_term

_WORDS = re.compile(r"[^\W\d_]|…")
_SUPPOSING = word_set("if iff whether suppose assume assuming wenn falls ob angenommen")
_CONTRARY_TO_FACT = word_set("were had would wäre wären würde würden hätte")
_CHECKING = re.compile(r"(?:sanity |quick |double[- ]?)?check|note\b|verif|probe\b|kontrolle", re.IGNORECASE)


class Role(Enum):
    CLAIM = auto()
    REASON = auto()  # after "because" or "where", or a check of the result
    SUPPOSITION = auto()  # a question, or what would be if
    HEADING = auto()  # before a colon
    DECLARATION = auto()  # a letter explained in words


@dataclass(frozen=True, eq=False)
class Statement:
    """One chain or clause, below its `heading` if it has one."""

    run: Run
    terms: tuple[Term, ...]
    role: Role = Role.CLAIM
    heading: str = ""

    @cached_property
    def text(self) -> str:
        return " ".join(f"{piece.sign} {piece.text}".strip() for piece in self.run.pieces)

    @cached_property
    def words(self) -> list[str]:
        """Those outside brackets."""
        return words_in(masked(self.text))

    @cached_property
    def stated(self) -> list[Term]:
        """The values that it comes to: those after the last ∝, and before any comparison such as "> 1/2"."""
        terms: list[Term] = []
        for term in self.terms:
            if term.piece.sign not in ("", "∝", *EQUALITIES):
                break
            if term.is_worked_out:
                terms = [term] if term.piece.sign == "∝" else [*terms, term]
        return terms

    @property
    def is_proportion(self) -> bool:
        return any(term.piece.sign == "∝" for term in self.terms)


class Argument:
    """The statements of one answer. Its reader notes which of them is the `conclusion`."""

    conclusion: Statement | None = None

    def __init__(self, text: str, key: Key) -> None:
        self.key = key
        if len(set(re.findall(r"[^\W\d_]\([^()]*", text))) > limits.MODEL_TERMS:
            raise Unusable("too_large")
        self._budget, clauses = Budget(), runs(text)
        if sum(len(run.pieces) for run in clauses) > limits.TERMS:
            raise Unusable("too_large")
        declared = [self._declared(run, following) for run, following in _with_next(clauses)]
        self.names = OwnNames(key.vocabulary, filter(None, declared))
        self.statements: list[Statement] = []
        for (run, following), name in zip(_with_next(clauses), declared, strict=True):
            self.statements.append(self._statement(run, following, bool(name)))

    def _declared(self, run: Run, following: Run | None) -> str | None:
        name, variables = declared_name(run, following), self.key.worked.scope.variables
        is_fact = (
            name is not None and name in variables and run.pieces[-1].text in variables[name].spellings
        )  # H = brown
        return None if is_fact or isinstance(self.key.answer, Labels) and name in ("y", "c") else name

    def reread(self, term: Term, text: str) -> Term:
        return read_term(replace(term.piece, text=text), self.names, self._budget)

    def _statement(self, run: Run, following: Run | None, declares: bool) -> Statement:
        if declares:
            return Statement(run, tuple(map(Term, run.pieces)), Role.DECLARATION)
        terms = self._terms(run)
        before = self.statements[-1] if self.statements else None
        heading = before.text if before and before.role is Role.HEADING and run.is_labelled else ""
        statement = Statement(run, terms, heading=heading)
        role = self._role(statement, following)
        return statement if role is Role.CLAIM else replace(statement, role=role)

    def _terms(self, run: Run) -> tuple[Term, ...]:
        last = run.pieces[-1]
        terms = [read_term(piece, self.names, self._budget, piece is not last) for piece in run.pieces]
        head = terms[0]
        is_own_name = isinstance(head.tree, Name) and not isinstance(head.expr, Known)
        if len(terms) > 1 and (is_own_name or head.piece.text == self.key.worked.question.id):
            terms[0] = Term(
                head.piece, head.tree, words=head.words
            )  # "p =" names the answer, even as a symbol
            if isinstance(head.tree, Name) and head.tree.text.isidentifier() and self.key.is_number:
                is_assigned = all(term.piece.sign in EQUALITIES for term in terms[1:])
                values = (term for term in terms[1:] if term.is_worked_out and is_assigned)
                self.names.assign(head.tree.text, next(values, None))
        for term in terms:
            is_garbled = len(terms) > 1 and not _WORDS.search(term.piece.text) and term.piece.text != "?"
            if term.fault and (isinstance(term.fault, Unusable) or is_garbled):
                raise term.fault
        return tuple(terms)

    def _role(self, statement: Statement, following: Run | None) -> Role:
        run = statement.run
        sentence = [earlier for earlier in self.statements[-20:] if earlier.run.sentence == run.sentence]
        if following and following.is_labelled and _may_be_heading(statement):
            return Role.HEADING
        if run.is_question or self._is_supposed(statement, sentence):
            return Role.SUPPOSITION
        if run.joint == "because" or _CHECKING.match(statement.heading or statement.text):
            return Role.REASON
        # A reason that follows its claim runs on to the end of the sentence; one that comes first, to the comma.
        goes_on = run.joint == "and" or (not run.joint and any(s.role is Role.CLAIM for s in sentence))
        return Role.REASON if sentence and sentence[-1].role is Role.REASON and goes_on else Role.CLAIM

    def _is_supposed(self, statement: Statement, sentence: Sequence[Statement]) -> bool:
        words = set(statement.words)
        for later, earlier in zip([statement, *sentence[::-1]], sentence[::-1], strict=False):
            if later.run.joint in ("therefore", "but"):
                break
            words.update(earlier.words)
        if words.isdisjoint(_SUPPOSING):
            return False
        # "If the test is positive, the chance is 27%" states a condition and supposes nothing.
        return isinstance(self.key.answer, bool | Labels) or not words.isdisjoint(_CONTRARY_TO_FACT)

    @cached_property
    def known(self) -> list[Fraction]:
        """The exact values that a decimal in the working may have been rounded from."""
        own = (value for each in self.statements for term in each.terms for value in inner_values(term))
        return [*self.key.quantities, *dict.fromkeys(own)]

    def after(self, statement: Statement) -> list[Statement]:
        return self.statements[self.statements.index(statement) + 1 :]


def _with_next(clauses: Sequence[Run]) -> Iterator[tuple[Run, Run | None]]:
    return zip(clauses, (*clauses[1:], None), strict=False)


def _may_be_heading(statement: Statement) -> bool:
    """Whether it names what follows, as "Spam" and "Case 2" do. "0.27: most are healthy" is a claim."""
    head = statement.terms[0]
    is_count = head.number is not None and head.number.is_whole
    return len(statement.terms) == 1 and (not head.is_worked_out or (is_count and bool(head.remarks)))
