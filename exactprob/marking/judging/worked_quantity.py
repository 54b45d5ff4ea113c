"""A number, formula or vector at the end of an argument."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from exactprob.core.derivation.answers import Answer, Stated
from exactprob.core.expr.domains import TRUE
from exactprob.core.expr.events import Is, Prob
from exactprob.core.expr.nodes import Add, Div, Neg
from exactprob.marking.judging.argument import Argument
from exactprob.marking.judging.conclusion import Conclusion
from exactprob.marking.judging.faults import Weight, faults
from exactprob.marking.judging.links import components, has_decimals, reach
from exactprob.marking.judging.other_readings import bracketings
from exactprob.marking.judging.quantities import Components, Quantity, is_near, quantity_of
from exactprob.marking.judging.response import Caveat, Response
from exactprob.marking.judging.subjects import Subject, label_of
from exactprob.marking.reading.terms import Term, is_simple
from exactprob.marking.reading.typed_numbers import Fit, Typed, fit, near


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
        if is_vague and size and key.size and len(self._forms) == 1 and is_near(size, key.size):
            return key.sentence("rough_fraction")
        return None

    def imprecision(self) -> str | None:
        found, size = self._finest().imprecision(), self._key.size
        if size is None or (found and found != "rounded_coarsely"):
            return found
        if any(fault.weight is Weight.PLAIN for fault in faults(self._argument, False)):
            return found
        numbers = [n for term in self._terms for n in term.typed if not n.is_whole]
        coarse = [n for n in numbers if n.significant < 2 and n.value not in self._key.replay.quantities]
        if any(n.exponent > -2 and not self._is_rounded_quantity(n) for n in coarse):
            return found
        for term in self._terms:
            ends = None if term.number else reach(term, "=", self._argument.known, cut=True)
            if ends and ends[0] <= size <= ends[1]:
                is_close = is_near(near(self.last.value) or size, size)
                return "rounded_coarsely" if coarse and not is_close else "rounded_early"
        return found

    def _finest(self) -> Response:
        """The result with the most digits: in 0.699 ≈ 0.70, rounding on the way must explain the 0.699."""
        decimals = [form for form in self._forms if isinstance(form, Quantity) and form.number]
        if not decimals or decimals[0] is not self._forms[0]:
            return self._forms[0]
        return max(decimals, key=lambda form: form.number.significant if form.number else 0)

    def _is_rounded_quantity(self, number: Typed) -> bool:
        on_the_way = (value for value in self._key.quantities if value != self._key.size)
        return any(fit(value, number) >= Fit.ROUNDED for value in on_the_way)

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
