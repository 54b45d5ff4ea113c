"""The verdict on one answer to one question, and its feedback."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, reduce

from exactprob.core.derivation.answers import is_number
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.nodes import Relation, Rounded
from exactprob.marking.judging.carried import Carried
from exactprob.marking.judging.factors import wrong_factor
from exactprob.marking.judging.faults import Fault, Weight, faults
from exactprob.marking.judging.follow_through import FollowThrough
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.same_quantity import in_symbols
from exactprob.marking.judging.steps import FalseStep
from exactprob.marking.key import Key, Other
from exactprob.marking.mark import Mark
from exactprob.marking.reading.terms import is_simple
from exactprob.marking.reading.typed_numbers import Fit, near
from exactprob.render.layout.short_answers import answer_words

MOST_MISTAKES = 4
_LONGEST_READING = 200


class Judge:
    def __init__(self, key: Key, reveal: bool) -> None:
        self._key, self._reveal = key, reveal
        self._right = self.mark("correct", key.sentence("correct"))

    @cached_property
    def follow_through(self) -> FollowThrough:
        return FollowThrough(self._key)

    def mark(
        self, verdict: str, *sentences: str | None, mistakes: tuple[str, ...] = (), step: int | None = None
    ) -> Mark:
        feedback = self._key.joined(*sentences)
        points = self._key.points[verdict]
        return Mark(
            verdict=verdict, points=points, mistakes=mistakes, first_false_step=step, feedback=feedback
        )

    def right(self) -> Mark:
        return self._right

    def review(self, reason: str, suggested: str = "", step: int | None = None) -> Mark:
        sequel = self._key.sentence("say_it_plainly" if self._key.for_practice else "will_be_read")
        mark = self.mark("review", reason, sequel, step=step)
        return replace(mark, _suggested=suggested)

    def blank(self) -> Mark:
        return self.mark("blank", self._key.sentence("blank"), self._answer())

    def _answer(self) -> str | None:
        return self._key.told if self._reveal else None

    def judge(self, response: Response, carried: Sequence[Carried] = ()) -> Mark:
        """Judge the value that the answer concludes with, then what it is said of, and then the working."""
        found: list[Fault] = []
        for argument in response.arguments:
            found += faults(argument, response.fit(False) is Fit.EXACT)
        mark = self._by_value(response, carried)
        mark = (
            self._without_credit(response, found)
            if mark is None
            else self._with_credit(mark, response, found)
        )
        return replace(mark, _reading=response.reading()[:_LONGEST_READING])

    def _without_credit(self, response: Response, found: Sequence[Fault]) -> Mark:
        false = next((each.false for each in found if each.weight is Weight.PLAIN), None)
        is_settled = false is not None and self._key.worked.marking.false_step == "wrong"
        if not is_settled and (doubt := response.doubt()):
            return self.review(doubt, "wrong")
        return self._wrong(response, false)

    def _with_credit(self, mark: Mark, response: Response, found: Sequence[Fault]) -> Mark:
        key, caveat, earned = self._key, response.caveat, mark._suggested or mark.verdict
        is_another = (
            earned == "correct" and response.fit(key.answer) < Fit.ROUNDED
        )  # such as one from a table
        if is_another or earned in ("other-convention", "follow-through"):
            found = [each for each in found if not each.false.puts_in_values]
        fault = max(found, key=lambda each: each.weight, default=None)
        if fault and fault.weight is Weight.PLAIN and mark.verdict != "review":
            return self._spoiled(mark, response, fault.false)
        if caveat and caveat.is_certain:
            return self.mark("wrong", caveat.sentence)
        if caveat:
            return self.review(caveat.sentence, caveat.suggested or earned)
        if fault is None or mark.verdict == "review":
            return mark
        remark = key.sentence(fault.cause, step=fault.false.step, claim=_claim(fault.false))
        if fault.weight is Weight.DOUBT:
            return self.review(remark, earned, fault.false.step)
        return replace(mark, feedback=key.joined(mark.feedback, remark))

    def _spoiled(self, mark: Mark, response: Response, false: FalseStep) -> Mark:
        """The mark for a value that would have earned points, after a step that is plainly false."""
        is_right = mark.verdict == "correct" and not response.caveat
        ending = self._key.sentence("right_at_last") if is_right else self._answer()
        if self._key.worked.marking.false_step == "review":
            return self.review(self._false_step(false, None), "wrong", false.step)
        factor = self._factor(response)
        mistakes = ("wrong-factor",) if factor else ()
        return self.mark(
            "wrong", self._false_step(false, factor), factor or ending, mistakes=mistakes, step=false.step
        )

    def _by_value(self, response: Response, carried: Sequence[Carried]) -> Mark | None:
        """The verdict that the final value earns, or None if that is `wrong`."""
        key = self._key
        found = response.fit(key.answer)
        if found >= Fit.ROUNDED or self._is_accepted(response):
            fault = response.faulty_form()
            return self._imprecise(fault) if fault else self._right
        followed = self.follow_through.of(response, carried) if carried else None
        if followed and followed.is_earned:
            return self.mark(
                "follow-through", key.sentence("follows", questions=followed.questions), self._answer()
            )
        cause = response.shortfall(found) if found else response.imprecision()
        if cause and any(
            response.fit(each.answer) is Fit.EXACT for each in (*key.mistakes, *key.conventions)
        ):
            cause = None
        if cause and cause != "rounded_coarsely":
            return self._imprecise(cause)
        fitting = (other.words for other in key.conventions if response.fit(other.answer) >= Fit.ROUNDED)
        if words := next(fitting, None) or response.convention():
            ours = key.sentence("our_answer", answer=key.shown) if self._reveal else None
            return self.mark("other-convention", key.sentence("convention", words=words), ours)
        if followed:
            return self.review(key.sentence("may_follow", questions=followed.questions), "follow-through")
        return self.review(key.sentence(cause), "imprecise") if cause else None

    def _is_accepted(self, response: Response) -> bool:
        if any(response.fit(value) >= Fit.ROUNDED for value in self._key.near_keys):
            return True
        accepts = self._key.worked.derivation.accepts
        return accepts is not None and any(
            isinstance(value, tuple) != self._key.is_number and accepts(value) for value in response.values()
        )

    def _imprecise(self, cause: str) -> Mark:
        sentence = self._key.sentence(cause, digits=self._key.worked.marking.digits)
        return self.mark("imprecise", sentence, self._answer())

    def _wrong(self, response: Response, false: FalseStep | None) -> Mark:
        key = self._key
        fitting: dict[str, Other] = {}
        for other in key.mistakes:
            if response.fit(other.answer) >= Fit.ROUNDED:
                fitting.setdefault(other.id, other)
        named = list(fitting.values())[:MOST_MISTAKES]
        factor = None if named else self._factor(response)
        given = self._value_to_give(false) if false and not factor else None
        is_told = given is not None and key.is_key(given)
        cause: str | None
        if named:
            wordings = dict.fromkeys(other.words for other in named)
            either = reduce(
                lambda first, second: key.sentence("or_with", first=first, second=second), wordings
            )
            cause = key.sentence("consistent", mistakes=either)
        else:
            cause = factor or response.difference() or (None if false else key.sentence("no_mistake"))
        opening = None if key.for_practice else key.sentence("wrong")  # the page's heading says so
        return self.mark(
            "wrong",
            self._false_step(false, factor) if false else opening,
            cause,
            None if is_told else self._answer(),
            mistakes=("wrong-factor",) if factor else tuple(other.id for other in named),
            step=false.step if false else None,
        )

    def _factor(self, response: Response) -> str | None:
        found = next(filter(None, map(wrong_factor, response.arguments)), None)
        if found is None:
            return None
        name = "factor" if found.name is None else "factor_named"
        if not self._reveal:
            name += "_hidden"
        return self._key.sentence(
            name, place=found.place, typed=found.typed, right=found.right, term=found.name or ""
        )

    def _false_step(self, false: FalseStep, factor: str | None) -> str:
        if factor and false.puts_in_values:
            return self._key.sentence("bare_step", step=false.step)
        key, left, right = self._key, false.left, false.right
        value = self._value_to_give(false)
        if value is None:
            return key.sentence("false_step", step=false.step, claim=_claim(false))
        exact = answer_words(value, key.worked.notation)
        name = "false_about" if isinstance(exact, Rounded) else "false_value"
        if isinstance(exact, Relation) and key.text(exact.terms[0]) == key.text(left.shown):
            name, exact = "false_about" if exact.signs == ("≈",) else name, exact.terms[1]
        return key.sentence(name, step=false.step, left=left.shown, value=exact, right=right.shown)

    def _value_to_give(self, false: FalseStep) -> Value | None:
        """What the left side of a false step comes to, where it helps and is allowed to say so."""
        left, right = false.left, false.right
        if not self._reveal or near(left.value) is None or right.piece.sign not in "=≈":
            return None
        is_evident = left.number is not None or (is_simple(left.expr) and right.number is None)
        helps = not is_evident and (left.is_worked_out or false.puts_in_values)
        return left.value if helps and is_number(left.value) else None


def _claim(false: FalseStep) -> Relation:
    return Relation(tuple(in_symbols(term.shown) for term in false.terms), (false.right.piece.sign,))
