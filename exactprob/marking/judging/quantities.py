"""An answer that is a number, a formula or a vector, at the end of whatever working leads to it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from math import gcd

from exactprob.core.derivation.answers import Answer, Items, Stated, is_number
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import equal
from exactprob.core.expr.nodes import Ask, Div, Expr, Known, Neg, Num
from exactprob.marking.judging.links import Link, components, judge_numbers, reach
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.student_working import Line, StudentWorking, in_symbols, is_same_quantity
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.arithmetic import NUMBER, read_number
from exactprob.marking.reading.prose import FILLERS, OFFERING, is_operative, words_in
from exactprob.marking.reading.splitting import EQUALITIES
from exactprob.marking.reading.terms import Term, typed_numbers
from exactprob.marking.reading.typed_numbers import Fit, Typed, fit, fit_as_answer, lone_number, near

_PLAIN = re.compile(rf"([0-9]{{1,50}})/([1-9][0-9]{{0,50}})|{NUMBER}")
_RESTATING = FILLERS | {"which", "that", "entspricht"}


class Quantity(Response):
    """One value. `number` is set when it was typed as a single decimal, and so may be rounded."""

    def __init__(self, key: Key, value: Value, number: Typed | None, is_reduced: bool = True) -> None:
        self.key, self.value, self.number, self.is_reduced = key, value, number, is_reduced
        self._digits = key.worked.marking.digits

    def fit(self, answer: Answer) -> Fit:
        if type(answer) is Fraction:
            if self.number is not None:
                return fit_as_answer(answer, self.number, self._digits)
        elif not is_number(answer):
            return Fit.NONE
        elif self.number is not None:
            size = near(answer)
            return (
                Fit.NONE if size is None else min(fit_as_answer(size, self.number, self._digits), Fit.ROUNDED)
            )
        return Fit.EXACT if equal(self.value, answer) else Fit.NONE

    def imprecision(self) -> str | None:
        number, size = self.number, self.key.size
        if (
            number is None
            or size is None
            or not number.mantissa
            or (number.is_whole and number.mantissa == 1)
        ):
            return None
        if number.significant > 1 and any(
            fit(value, number) >= Fit.ROUNDED for value in self.key.replay.rounded_early
        ):
            return "rounded_early"
        if self.key.is_share and not number.is_percentage:
            return "no_percent_sign" if fit_as_answer(self.key.per_cent, number, 1) else None
        return None

    def faulty_form(self) -> str | None:
        return "not_reduced" if self.key.worked.marking.lowest_terms and not self.is_reduced else None

    def values(self) -> tuple[Stated, ...]:
        return (self.value,)

    def difference(self) -> str | None:
        key = self.key
        if self.number is None and isinstance(self.value, Fraction) and key.size:
            return key.sentence("only_near") if 200 * abs(self.value - key.size) < abs(key.size) else None
        return None


def plain_quantity(text: str, key: Key) -> Quantity | None:
    """Read an answer that is just one fraction or decimal. Most are, and they need no parser."""
    match = _PLAIN.fullmatch(text)
    if match is None:
        return None
    if match[1]:
        top, bottom = int(match[1]), int(match[2])
        return Quantity(key, Fraction(top, bottom), None, gcd(top, bottom) == 1 and bottom > 1)
    number = read_number(match, 3)
    return Quantity(key, number.value, number)


def is_simple(expr: Expr | None) -> bool:
    size = expr.operand if isinstance(expr, Neg) else expr
    return isinstance(size, Num) or (isinstance(size, Div) and is_simple(size.top) and is_simple(size.bottom))


def _is_reduced(term: Term) -> bool:
    size = term.expr.operand if isinstance(term.expr, Neg) else term.expr
    if not isinstance(term.value, Fraction) or isinstance(size, Num):
        return True
    bottom = size.bottom if isinstance(size, Div) and is_simple(size) else None
    return isinstance(bottom, Num) and bottom.value == term.value.denominator > 1


def quantity_of(term: Term, key: Key) -> Quantity:
    if term.value is None or isinstance(term.value, tuple):
        raise Unreadable
    return Quantity(key, term.value, lone_number(term.expr), _is_reduced(term))


def _restates(line: Line) -> bool:
    """Whether the line is no more than "which is 0.66"."""
    remarks = line.terms[0].remarks
    return len(line.terms) == 1 and _RESTATING.issuperset(remarks) and not FILLERS.issuperset(remarks)


def _is_same_answer(one: Term, other: Term) -> bool:
    """Whether two values are one answer.

    0.65 and 27/41 are one answer, cut off. With a single digit, as in 0.6, they are two.
    """
    link = judge_numbers(one, "=", other)
    has_digits = all(term.number is None or term.number.significant > 1 for term in (one, other))
    return link is Link.TRUE or (link is Link.TRUNCATED and has_digits)


class WorkedQuantity(Response):
    """The value that the working ends with. A value rightly rounded counts as the one it was rounded from."""

    working: StudentWorking

    def __init__(self, working: StudentWorking, key: Key) -> None:
        self.working, self._key = working, key
        stated = [line for line in working.lines if any(term.is_worked_out for term in line.terms)]
        if not stated:
            faults = (term.fault for line in working.lines for term in line.terms if term.fault)
            raise next(faults, Unreadable("no_value"))
        line = self._final_line(stated)
        self._terms = self._stated_terms(line)
        self.last = self._terms[-1]
        self._check_ending(line, working.lines[working.lines.index(stated[-1]) + 1 :])
        earlier = [*self._rivals(line, stated), *self._terms[:-1]]
        distinct = {term.piece.text: term for term in earlier}.values()
        same = [term for term in distinct if self._is_restated(term)]
        self._forms = [self._form(term) for term in (self.last, *same)]
        self._elsewhere = [self._form(self._stated_terms(other)[-1]) for other in stated if other is not line]
        if any(form.fit(key.answer) >= Fit.ROUNDED for form in self._elsewhere):
            self.doubt = "several"

    def _is_restated(self, term: Term) -> bool:
        """Whether the last value is this one, rounded or said roughly as in 27/41 ≈ 2/3."""
        link = judge_numbers(term, "≈", self.last)
        is_rough = self.last.piece.sign == "≈" and self.last.number is None and is_simple(self.last.expr)
        return link is Link.TRUE or (is_rough and link is Link.ROUNDED_EARLY)

    def _form(self, term: Term) -> Response:
        if isinstance(term.value, tuple):
            return Components([quantity_of(part, self._key) for part in components(term)], self._key)
        return quantity_of(term, self._key)

    def _final_line(self, stated: Sequence[Line]) -> Line:
        """The line that holds the answer: the last, unless only an earlier one is about what was asked."""

        def is_asked(line: Line) -> bool:
            head, query = line.terms[0], self._key.worked.query
            name = head.piece.text.casefold()
            asked = self._key.worked.scope.queries.get(query.name) if isinstance(query, Ask) else None
            is_named = asked is not None and name in (asked.name, *asked.short_names)
            return (is_named or is_same_quantity(in_symbols(head), query)) and all(
                term.piece.sign != "∝" for term in line.terms
            )

        subject = stated[-1].terms[0]
        is_word = subject.value is None and subject.piece.text.isalpha()
        if isinstance(subject.expr, Known) or (is_word and subject.piece.text.casefold() not in FILLERS):
            return next((line for line in reversed(stated) if is_asked(line)), stated[-1])
        return stated[-1]

    def _stated_terms(self, line: Line) -> list[Term]:
        """The values after the last ∝, and before any comparison such as "> 1/2"."""
        terms: list[Term] = []
        for term in line.terms:
            if term.piece.sign not in ("", "∝", *EQUALITIES):
                if not terms:
                    raise Unreadable("no_value")
                break
            if term.is_worked_out:
                terms = [term] if term.piece.sign == "∝" else [*terms, term]
        return terms

    def _check_ending(self, line: Line, following: Sequence[Line]) -> None:
        rest = line.terms[line.terms.index(self.last) + 1 :]
        if fault := next((term.fault for term in rest if term.fault), None):
            raise fault
        after = " ".join(term.piece.text for each in following for term in each.terms if term.value is None)
        words = words_in(after)
        if (
            re.search(r"\d", after)
            or is_operative(words)
            or any(each.run.is_alternative for each in following)
        ):
            raise Unreadable("ambiguous")
        is_compared = any(term.piece.sign not in EQUALITIES for term in rest)
        if is_compared or not FILLERS.issuperset((*words, *self.last.remarks)):
            self.doubt = "ambiguous"

    def _rivals(self, line: Line, stated: Sequence[Line]) -> list[Term]:
        """Other values that are offered as the answer, which must all be the same value."""
        rivals = []
        for other, following in zip(stated, (*stated[1:], None), strict=True):
            head = other.terms[0]
            is_bare = len(other.terms) == 1 and is_simple(head.expr) and not other.run.is_labelled
            is_offered = following is not None and (
                following.run.is_alternative or (following is line and _restates(following))
            )
            is_renamed = head.value is None and head.piece.text == line.terms[0].piece.text
            is_score = any(term.piece.sign == "∝" for term in other.terms)
            if other is not line and (
                is_offered or (is_bare and OFFERING.issuperset(head.remarks)) or (is_renamed and not is_score)
            ):
                rivals.append(self._stated_terms(other)[-1])
        if not all(_is_same_answer(rival, self.last) for rival in rivals):
            raise Unreadable("several")
        return rivals

    def fit(self, answer: Answer) -> Fit:
        return max(form.fit(answer) for form in self._forms)

    def imprecision(self) -> str | None:
        if found := self._forms[0].imprecision():
            return found
        size = self._key.size
        if size is None or self.working.false_links:
            return None
        numbers = [n for term in self._terms if term.expr for n in typed_numbers(term.expr) if not n.is_whole]
        if any(
            n.significant < 2 and n.exponent > -2 and n.value not in self._key.replay.quantities
            for n in numbers
        ):
            return None
        for term in self._terms:
            ends = None if term.number else reach(term, "=", self.working.known, cut=True)
            if ends and ends[0] <= size <= ends[1]:
                return "rounded_early"
        return None

    def faulty_form(self) -> str | None:
        faults = [form.faulty_form() for form in self._forms if form.fit(self._key.answer) >= Fit.ROUNDED]
        return faults[0] if faults and all(faults) else None

    def values(self) -> tuple[Stated, ...]:
        found = [value for form in self._forms for value in form.values()]
        return (found[0], found[-1]) if len(found) > 1 else tuple(found)

    def difference(self) -> str | None:
        return self._forms[0].difference()


class Components(Response):
    def __init__(self, parts: Sequence[Response], key: Key) -> None:
        self._parts, self._key = parts, key

    def _fits(self, answer: Answer) -> list[Fit]:
        if not (isinstance(answer, Items) and answer.ordered and len(answer.items) == len(self._parts)):
            return []
        return [
            Fit.NONE if isinstance(item, str) else part.fit(item)
            for part, item in zip(self._parts, answer.items, strict=True)
        ]

    def fit(self, answer: Answer) -> Fit:
        return min(self._fits(answer), default=Fit.NONE)

    def faulty_form(self) -> str | None:
        return next(filter(None, (part.faulty_form() for part in self._parts)), None)

    def values(self) -> tuple[Stated, ...]:
        stated = (part.values()[0] for part in self._parts)
        return (tuple(value for value in stated if is_number(value)),)

    def difference(self) -> str | None:
        fits = self._fits(self._key.answer)
        off = tuple(place for place, found in enumerate(fits, 1) if found is Fit.NONE)
        return self._key.sentence("components", places=off) if 0 < len(off) < len(fits) else None
