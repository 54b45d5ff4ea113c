"""An answer that is a number, a formula or a vector, at the end of whatever working leads to it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from math import gcd

from exactprob.core.derivation.answers import Answer, Items, Stated, is_number
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.domains import TRUE
from exactprob.core.expr.evaluate import equal
from exactprob.core.expr.events import Is, Prob
from exactprob.core.expr.nodes import Add, Div, Neg, Num
from exactprob.marking.judging.argument import Argument
from exactprob.marking.judging.conclusion import Conclusion
from exactprob.marking.judging.faults import Weight, faults
from exactprob.marking.judging.links import components, has_decimals, reach
from exactprob.marking.judging.other_readings import bracketings
from exactprob.marking.judging.response import Caveat, Response
from exactprob.marking.judging.subjects import Subject, label_of
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.arithmetic import NUMBER, read_number
from exactprob.marking.reading.terms import Term, is_simple
from exactprob.marking.reading.typed_numbers import Fit, Typed, fit, fit_as_answer, lone_number, near, typed

_PLAIN = re.compile(rf"([0-9]{{1,50}})/([1-9][0-9]{{0,50}})|{NUMBER}")
_NEAR = Fraction(1, 20)  # of the key: within this, even rounding to one digit on the way is only imprecise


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
        if number.significant > 1:
            early = self.key.replay.rounded_early
            fitting = [is_coarse for value, is_coarse in early if fit(value, number) >= Fit.ROUNDED]
            if fitting:
                return (
                    "rounded_coarsely"
                    if all(fitting) and not _is_near(number.value, size)
                    else "rounded_early"
                )
        found = fit_as_answer(self.key.per_cent, number, self._digits)
        if self.key.is_share and not number.is_percentage and found:
            return "no_percent_sign" if found >= Fit.ROUNDED else "no_percent_sign_or_digits"
        return None

    def shortfall(self, found: Fit) -> str:
        number, size = self.number, self.key.size
        if number is None or number.significant < self._digits:
            return "few_digits"
        if number.is_whole and size is not None and size.denominator == 1:
            return "not_whole"
        return "few_digits" if number.is_whole and found is Fit.FEW_DIGITS else "truncated"

    def reading(self) -> str:
        if self.number is not None:
            return (self.number.written or "").replace(".", self.key.worked.notation.decimal)
        value = self.value
        is_short = type(value) is Fraction and max(abs(value.numerator), value.denominator) < 10**30
        return str(value) if is_short else self.key.short(value)

    def faulty_form(self) -> str | None:
        return "not_reduced" if self.key.worked.marking.lowest_terms and not self.is_reduced else None

    def values(self) -> tuple[Stated, ...]:
        number, key = self.number, self.key
        is_per_cent = (
            number and not number.is_percentage and isinstance(key.worked.query, Prob) and number.value > 1
        )
        return (self.value / 100,) if is_per_cent and self.imprecision() else (self.value,)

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


def _is_near(value: Fraction, key: Fraction) -> bool:
    return abs(value - key) <= _NEAR * abs(key)


def _is_reduced(term: Term) -> bool:
    size = term.expr.operand if isinstance(term.expr, Neg) else term.expr
    if not isinstance(term.value, Fraction) or isinstance(size, Num):
        return True
    bottom = size.bottom if isinstance(size, Div) and is_simple(size) else None
    return isinstance(bottom, Num) and bottom.value == term.value.denominator > 1


class Odds(Quantity):
    """ "About 1 in 694", which is as precise as its 694."""

    def __init__(self, key: Key, cases: Typed) -> None:
        super().__init__(key, 1 / cases.value, None)
        shorter = cases.without_zeros()
        self._cases = shorter if shorter.significant > 1 else cases

    def fit(self, answer: Answer) -> Fit:
        size = near(answer)
        if not size or size == self.value:
            return super().fit(answer)
        found = fit_as_answer(1 / size, self._cases, self._digits)
        return min(found, Fit.ROUNDED)

    def shortfall(self, found: Fit) -> str:
        return "few_digits"


def quantity_of(term: Term, key: Key, is_rough: bool = False) -> Quantity:
    """The term as an answer. A fraction that `is_rough` is judged as rounded, if it is 1 in n or n in 100."""
    if term.value is None or isinstance(term.value, tuple):
        raise Unreadable
    match term.expr:
        case Div(Typed(is_whole=True) as top, Typed(is_whole=True) as bottom) if is_rough:
            if re.fullmatch("10+", str(bottom.mantissa)) and top.mantissa > 1:
                number = typed(top.mantissa, 1 - bottom.significant, f"{top.written}/{bottom.written}")
                return Quantity(key, term.value, number)
            if top.mantissa == 1:
                return Odds(key, bottom)
    return Quantity(key, term.value, lone_number(term.expr), _is_reduced(term))


class WorkedQuantity(Response):
    """The value that an argument concludes with. A value rightly rounded counts as the one it was rounded from."""

    def __init__(self, argument: Argument, is_part: bool = False) -> None:
        self._argument, self._key, self.arguments = argument, argument.key, (argument,)
        self._conclusion = conclusion = Conclusion(argument, is_part)
        self._terms, self.last = conclusion.claim.statement.stated, conclusion.claim.last
        rest = conclusion.claim.statement.terms
        if fault := next((term.fault for term in rest[rest.index(self.last) + 1 :] if term.fault), None):
            raise fault
        earlier = conclusion.earlier_forms
        self._forms = [self._form(self.last, self.last.is_rough), *map(self._form, earlier)]
        self.caveat = self._caveat() or (None if is_part else self._rounds_to_key_only(earlier))

    def _form(self, term: Term, is_rough: bool = False) -> Response:
        if not isinstance(term.value, tuple):
            return quantity_of(term, self._key, is_rough)
        parts = [quantity_of(part, self._key) for part in components(term)]
        match self._key.worked.query:
            case Prob(Is(value=value)) if value == TRUE and len(parts) == 2 and self._key.is_number:
                return parts[0]  # ⟨0.284, 0.716⟩ lists true before false
        return Components(parts, self._key)

    def _caveat(self) -> Caveat | None:
        conclusion, key = self._conclusion, self._key
        claim = conclusion.claim
        if other := conclusion.alternative:
            return Caveat(key.sentence("two_values", one=self.last.shown, other=other.shown), "wrong")
        if other := conclusion.rival:
            return Caveat(key.sentence("two_values", one=self.last.shown, other=other.shown))
        if conclusion.is_taken_back:
            return Caveat(key.sentence("taken_back"), "wrong")
        if claim.subject is Subject.OTHER:
            return Caveat(key.sentence("other_subject", label=label_of(claim.statement)), is_certain=True)
        if statement := claim.statement if claim.subject is Subject.UNSURE else conclusion.relabelled:
            return Caveat(key.sentence("unsure_subject", label=label_of(statement)))
        if conclusion.is_not_offered:
            return Caveat(key.sentence("by_the_way"))
        beside = (self._argument.reread(self.last, text) for text in self.last.words.others[:5])
        if claim.is_bare and (other := next((term for term in beside if is_simple(term.expr)), None)):
            return Caveat(key.sentence("two_values", one=self.last.shown, other=other.shown))
        return None

    def _rounds_to_key_only(self, earlier: Sequence[Term]) -> Caveat | None:
        """Notice a calculation that is not the key, although its rounded result is the key's too."""
        key, size = self._key, abs(near(self.last.value) or Fraction(0))
        forms = zip(earlier, self._forms[1:], strict=True)
        # A term that is multiplied by 100 only makes the percentage.
        worked = [
            (t, form) for t, form in forms if t.number is None and abs(near(t.value) or size) < 10 * size
        ]
        if not key.is_number or any(form.fit(key.answer) is Fit.EXACT for form in self._forms[1:]):
            return None
        for _, form in worked:
            if any(form.fit(other.answer) is Fit.EXACT for other in (*key.mistakes, *key.conventions)):
                self._forms = [form, self._forms[0]] if self.fit(key.answer) is Fit.NONE else [form]
                return None
        exact = next(
            (term for term, _ in worked if not has_decimals(term) and not self._has_long_count(term)), None
        )
        is_close = exact is not None and self._forms[0].fit(key.answer) >= Fit.ROUNDED
        return Caveat(key.sentence("rounds_to_key", working=exact.shown)) if exact and is_close else None

    @staticmethod
    def _has_long_count(term: Term) -> bool:
        """Whether it is a share of 100 or 1000 people, whose count may be rounded."""
        bottom = term.expr.bottom if isinstance(term.expr, Div) else None
        return isinstance(bottom, Typed) and bool(re.fullmatch("100+", str(bottom.mantissa)))

    def fit(self, answer: Answer) -> Fit:
        return max(form.fit(answer) for form in self._forms)

    def reading(self) -> str:
        claim, value = self._conclusion.claim, self._forms[0].reading()
        typed = self._key.text(self.last.shown)
        said = (
            typed
            if is_simple(self.last.expr) or isinstance(self.last.value, tuple) or typed == value
            else f"{typed} = {value}"
        )
        label = label_of(claim.statement) if claim.subject is not Subject.OPEN else ""
        return f"{label}: {said}" if label else said

    def doubt(self) -> str | None:
        conclusion, key, last = self._conclusion, self._key, self.last
        if (conclusion.alternative or conclusion.rival or conclusion.is_taken_back) and self.caveat:
            return self.caveat.sentence
        for term in conclusion.elsewhere:
            if (
                isinstance(term.value, tuple) != key.is_number
                and self._form(term).fit(key.answer) >= Fit.ROUNDED
            ):
                return key.sentence("two_values", one=last.shown, other=term.shown)
        if unread := conclusion.unread:
            return key.sentence("unclear_words", words=unread)
        if (
            conclusion.is_by_the_way
            or last.words.is_loose
            or (key.is_number and isinstance(last.value, tuple))
        ):
            return key.sentence("by_the_way")
        if (
            conclusion.claim.statement.terms[-1] is not last
            and conclusion.claim.statement.terms[-1].piece.sign not in "=≈"
        ):
            return key.sentence("ambiguous")
        if any(self._form(term).fit(key.answer) is Fit.EXACT for term in bracketings(last, self._argument)):
            return key.sentence("needs_brackets")
        match last.expr:
            case Add((Typed() as low, Neg(Typed() as high))) if (
                len(self._terms) == 1 and low.value < high.value
            ):
                return key.sentence("ambiguous")  # 0.8-0.9 may be a range
        size = near(last.value)
        is_vague = (last.is_rough or last.words.is_spoken) and last.number is None and is_simple(last.expr)
        if is_vague and size and key.size and len(self._forms) == 1 and _is_near(size, key.size):
            return key.sentence("rough_fraction")
        return None

    def imprecision(self) -> str | None:
        found, size = self._forms[0].imprecision(), self._key.size
        if size is None or (found and found != "rounded_coarsely"):
            return found
        if any(fault.weight is Weight.PLAIN for fault in faults(self._argument, False)):
            return found
        numbers = [n for term in self._terms for n in term.typed if not n.is_whole]
        coarse = [n for n in numbers if n.significant < 2 and n.value not in self._key.replay.quantities]
        if any(n.exponent > -2 for n in coarse):
            return found
        for term in self._terms:
            ends = None if term.number else reach(term, "=", self._argument.known, cut=True)
            if ends and ends[0] <= size <= ends[1]:
                is_near = _is_near(near(self.last.value) or size, size)
                return "rounded_coarsely" if coarse and not is_near else "rounded_early"
        return found

    def shortfall(self, found: Fit) -> str:
        return max(self._forms, key=lambda form: form.fit(self._key.answer)).shortfall(found)

    def faulty_form(self) -> str | None:
        found = [form.faulty_form() for form in self._forms if form.fit(self._key.answer) >= Fit.ROUNDED]
        return found[0] if found and all(found) else None

    def values(self) -> tuple[Stated, ...]:
        found = [value for form in self._forms for value in form.values()]
        return tuple(dict.fromkeys((*found[:1], *found[-1:])))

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

    def reading(self) -> str:
        return f"({'; '.join(part.reading() for part in self._parts)})"

    def faulty_form(self) -> str | None:
        return next(filter(None, (part.faulty_form() for part in self._parts)), None)

    def values(self) -> tuple[Stated, ...]:
        stated = (part.values()[0] for part in self._parts)
        return (tuple(value for value in stated if is_number(value)),)

    def difference(self) -> str | None:
        fits = self._fits(self._key.answer)
        off = tuple(place for place, found in enumerate(fits, 1) if found is Fit.NONE)
        return self._key.sentence("components", places=off) if 0 < len(off) < len(fits) else None
