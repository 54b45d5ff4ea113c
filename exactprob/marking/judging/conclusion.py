"""Finding the claim that answers a question for a value. It is chosen by its place and label, never by the key."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Known
from exactprob.core.expr.walking import walk
from exactprob.marking.judging.argument import Argument, Role, Statement
from exactprob.marking.judging.links import Link, judge_numbers
from exactprob.marking.judging.other_readings import is_score
from exactprob.marking.judging.subjects import Subject, conditional_parts, label_of, subject_of
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.prose import FILLERS, GUESSING, RETRACTING, STATING, is_negation, word_set
from exactprob.marking.reading.terms import Term, is_simple
from exactprob.marking.reading.typed_numbers import near

_CONCLUDING = word_set("answer result total overall altogether together antwort ergebnis insgesamt")
_TURNING = GUESSING | RETRACTING | word_set("rather instead eher")
_OFFERING = FILLERS | _TURNING | {"actually"}


@dataclass(frozen=True, eq=False)
class Claim:
    """A statement that comes to a value."""

    statement: Statement
    subject: Subject

    @property
    def last(self) -> Term:
        return self.statement.stated[-1]

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is a sentence about something, with a number in it."""
        return len(self.statement.terms) == 1 and not _OFFERING.issuperset(self.last.remarks)

    @property
    def is_bare(self) -> bool:
        """Whether it offers a value and says no more."""
        statement = self.statement
        is_alone = len(statement.terms) == 1 and is_simple(self.last.expr)
        return is_alone and not self.is_prose and (not statement.heading or self.subject is Subject.ASKED)

    def uses(self, other: Claim) -> bool:
        """Whether it computes with the value that the other came to."""
        values = {near(term.value) for term in other.statement.stated}
        worked = (term.expr for term in self.statement.stated if term.expr and term.number is None)
        return any(
            as_fraction(node) in values
            for expr in worked
            for node in walk(expr)
            if node is not expr and is_simple(node)
        )


def is_restated(term: Term, last: Term) -> bool:
    """Whether the last value is this one, rounded or said roughly as in 27/41 ≈ 2/3."""
    link = judge_numbers(term, "≈", last)
    is_rough = (last.is_rough or last.words.is_spoken) and last.number is None and is_simple(last.expr)
    return link is Link.TRUE or (is_rough and link is Link.ROUNDED_EARLY)


def _is_same_answer(one: Claim, other: Claim) -> bool:
    """Whether two values are one answer. 0.65 and 27/41 are, cut off. With a single digit, as in 0.6, they are two."""
    link = judge_numbers(one.last, "=", other.last)
    has_digits = all(each.last.number is None or each.last.number.significant > 1 for each in (one, other))
    is_rough = any(b.last.is_rough and is_restated(a.last, b.last) for a, b in ((one, other), (other, one)))
    return link is Link.TRUE or (has_digits and link in (Link.TRUNCATED, Link.NO_PERCENT_SIGN)) or is_rough


class Conclusion:
    """The `claim` that is judged, and what else bears on it. A cell or a component `is_part` of an answer."""

    def __init__(self, argument: Argument, is_part: bool = False) -> None:
        self._argument, self._key = argument, argument.key
        self._claims = [
            Claim(statement, Subject.OPEN if is_part else subject_of(statement, argument))
            for statement in argument.statements
            if statement.stated and statement.role is not Role.HEADING
        ]
        if not self._claims:
            faults = (term.fault for each in argument.statements for term in each.terms if term.fault)
            raise next(faults, Unreadable("no_value"))
        of_kind = [
            c for c in self._claims if isinstance(c.last.value, tuple) != (is_part or self._key.is_number)
        ]
        if self._key.solves_for_symbol:
            of_kind = [c for c in of_kind if near(c.last.value) is not None]  # a formula is only working
        self._claims = of_kind or self._claims
        relevant = [c for c in self._claims if c.subject is not Subject.OTHER and not self._is_incidental(c)]
        self._main = [claim for claim in relevant if claim.statement.role is Role.CLAIM]
        labelled = [claim for claim in self._claims if claim.subject is Subject.OTHER]
        self.claim = (
            self._labelled(relevant) or self._last_word() or (relevant or labelled or self._claims)[-1]
        )
        argument.conclusion = self.claim.statement

    def _is_incidental(self, claim: Claim) -> bool:
        """Whether the number is a whole one that is only mentioned, as in "both must show 6" and "n = 10"."""
        number, words, terms = claim.last.number, claim.last.words, claim.statement.terms
        if number is None or not number.is_whole or claim.subject is Subject.ASKED:
            return False
        is_given = len(terms) == 2 and terms[0].value is None
        if isinstance(self._key.worked.query, Prob) and (claim.is_prose or (is_given and number.value > 1)):
            return number.value > 1 or not {"probability", "chance"} & {*claim.last.remarks}
        return claim.is_prose and (
            words.is_loose or (bool(words.before) and STATING.isdisjoint(words.before))
        )

    def _labelled(self, relevant: Sequence[Claim]) -> Claim | None:
        """The last claim about what was asked, unless the student goes on from it."""
        asked = [
            c for c in relevant if c.subject is Subject.ASKED and c.statement.role is not Role.SUPPOSITION
        ]
        claim = ([c for c in asked if c in self._main] or asked or [None])[-1]  # type: ignore[list-item]
        if claim is None:
            return None
        later = self._later(claim)
        is_named_loosely = bool(claim.last.words.after) or not any(
            isinstance(term.expr, Known) for term in claim.statement.terms
        )
        if later and (self._is_score(claim) or (is_named_loosely and self._goes_on(claim, later[-1]))):
            return None
        return claim

    def _goes_on(self, claim: Claim, later: Claim) -> bool:
        return later.uses(claim) and later.last.value != 1 and not conditional_parts(claim.statement.terms[0])

    def _later(self, claim: Claim) -> list[Claim]:
        return [other for other in self._claims[self._claims.index(claim) + 1 :] if other in self._main]

    def _is_score(self, claim: Claim) -> bool:
        return claim.statement.is_proportion or is_score(claim.statement, self._argument)

    def _last_word(self) -> Claim | None:
        """The last claim that does not merely explain one before it."""
        claims = list(self._main)
        while len(claims) > 1 and self._explains(claims[-1], claims[-2]):
            claims.pop()
        return claims[-1] if claims else None

    def _explains(self, claim: Claim, before: Claim) -> bool:
        statement, value = claim.statement, near(claim.last.value)
        if not claim.is_prose or statement.run.joint in ("therefore", "but", "or"):
            return False
        is_met = (value != self._key.size and value in self._key.replay.quantities) or before.uses(claim)
        is_answered = not before.is_prose or before is self._main[0] and not before.last.words.before
        return is_met and is_answered and _CONCLUDING.isdisjoint(statement.words)

    @property
    def is_by_the_way(self) -> bool:
        """Whether no statement offers its value as the answer, so that the last number had to stand in."""
        return self._is_incidental(self.claim) or self.claim.statement.role is Role.SUPPOSITION

    @property
    def is_not_offered(self) -> bool:
        """Whether even the right value would not count here: it is one of several in passing, or an end of a range."""
        statement, statements = self.claim.statement, self._argument.statements
        sentence = {
            word for each in statements if each.run.sentence == statement.run.sentence for word in each.words
        }
        if statement.run.joint == "and" and self.claim.is_bare and {"between", "zwischen"} & sentence:
            return True
        if statement.role is Role.SUPPOSITION and {"were", "had", "wäre", "hätte"} & sentence:
            return True
        return self.is_by_the_way and (len(self._claims) > 1 or bool(self.claim.last.words.others))

    @property
    def earlier_forms(self) -> list[Term]:
        """The values that the conclusion repeats or rounds, nearest first."""
        claim, place = self.claim, self._claims.index(self.claim)
        terms = claim.statement.stated[-2::-1]
        while not terms[-1:] or is_simple(terms[-1].expr):
            place -= 1
            if place < 0 or (before := self._claims[place]).subject is Subject.OTHER:
                break
            if not is_restated(before.last, claim.last):
                break
            terms += before.statement.stated[::-1]
        distinct = {term.piece.text: term for term in terms}.values()
        return [term for term in distinct if is_restated(term, claim.last)]

    @property
    def elsewhere(self) -> list[Term]:
        """Every other value that may have been meant as the answer."""
        others = (c for c in self._claims if c is not self.claim and c.subject is not Subject.OTHER)
        passed_over = (
            self._argument.reread(term, text)
            for statement in self._argument.statements
            for term in statement.terms
            for text in term.words.others[:20]
        )
        return [*(claim.last for claim in others), *(term for term in passed_over if term.is_worked_out)]

    @cached_property
    def alternative(self) -> Term | None:
        """A different value that is joined to the conclusion by "or"."""
        place = self._claims.index(self.claim)
        for first, second in zip(self._claims, self._claims[1:], strict=False):
            is_beside = self.claim in (first, second) or (
                place and second is self._claims[place - 1] and second.is_bare
            )
            is_joined = (
                second.statement.run.joint == "or"
                and self._argument.after(first.statement)[0] is second.statement
            )
            if (
                is_beside
                and is_joined
                and not self._is_incidental(first)
                and not _is_same_answer(first, second)
            ):
                return (first if second is self.claim else second).last
        return None

    @cached_property
    def rival(self) -> Term | None:
        """A different value that is also offered as the answer."""
        later = self._later(self.claim)
        for other in self._main:
            competes = other is not self.claim and self._competes(other, other in later)
            if competes and not _is_same_answer(other, self.claim) and not self._is_score(other):
                return other.last
        return None

    def _competes(self, other: Claim, is_later: bool) -> bool:
        claim, statement = self.claim, other.statement
        if is_later:
            is_taken_back = statement.run.joint == "but" or not _TURNING.isdisjoint(statement.words)
            return (
                other.is_bare
                or is_taken_back
                or (other.is_prose and not _CONCLUDING.isdisjoint(statement.words))
            )
        if any(each.uses(other) for each in self._later(other)):
            return False
        if other.subject is Subject.ASKED or not GUESSING.isdisjoint(statement.words):
            return True
        if claim.subject is Subject.ASKED:
            return False
        is_restating = claim.is_bare and claim.last.remarks[:1] in (("which",), ("that",), ("entspricht",))
        is_count = isinstance(self._key.worked.query, Prob) and (near(other.last.value) or 0) > 1
        return (
            (other.is_bare and not is_count)
            or (is_restating and self._later(other)[0] is claim)
            or (bool(label_of(statement)) and label_of(statement) == label_of(claim.statement))
            or self._is_other_outcome(other)
        )

    def _is_other_outcome(self, other: Claim) -> bool:
        """Whether both outcomes are given, as P(ill | +) and P(well | +), in names that do not tell them apart."""
        own, its = (conditional_parts(each.statement.terms[0]) for each in (self.claim, other))
        sizes = [near(each.last.value) or Fraction(0) for each in (self.claim, other)]
        return bool(own and its and own[1] == its[1]) and abs(sum(sizes, Fraction(-1))) <= Fraction(1, 100)

    @property
    def relabelled(self) -> Statement | None:
        """A closing statement that gives the conclusion's value to another thing."""
        last = self._claims[-1]
        is_closing = (
            last is not self.claim and last.subject is Subject.OTHER and last.statement.role is Role.CLAIM
        )
        is_open = self.claim.subject is not Subject.ASKED
        return last.statement if is_closing and is_open and _is_same_answer(last, self.claim) else None

    @property
    def is_taken_back(self) -> bool:
        """Whether words after the conclusion deny it, or offer something that cannot be read in its place."""
        for statement in self._argument.after(self.claim.statement):
            words = [word for word in statement.words if word not in FILLERS]
            is_denial = (
                bool(words)
                and not re.search(r"\d", statement.text)
                and all(is_negation(w) or w in ("true", "right", "correct") for w in words)
            )
            is_offered = statement.run.joint == "or" and not statement.stated and statement.role is Role.CLAIM
            is_next = statement is self._argument.after(self.claim.statement)[0]
            if not RETRACTING.isdisjoint(words) or (is_denial and is_negation(words[0])):
                return True
            if is_offered and is_next and not self.claim.is_prose and self.claim.last.words.after == ():
                return True
        return False

    @property
    def unread(self) -> str | None:
        """A calculation at or after the conclusion that could not be read, and so may hold the real answer."""
        statement = self.claim.statement
        rest = statement.terms[statement.terms.index(self.claim.last) + 1 :]
        later = (
            term for s in self._argument.after(statement) if s.role is Role.CLAIM for term in s.terms[-1:]
        )
        for term in (*rest, *later):
            text = term.words.formula or " ".join(term.words.others)
            if term.value is None and re.search(r"(?<![\w(=])\d*[.,/]\d|\d ?%|\d ?[-+*×/]", text):
                return term.piece.text
        return None
