"""The verdict on one answer to one question, and its feedback."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from exactprob.core.derivation.answers import Items, is_number
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.nodes import Expr, Relation, Rounded
from exactprob.marking.judging.factors import wrong_factor
from exactprob.marking.judging.quantities import is_simple
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.student_working import Judged, in_symbols
from exactprob.marking.key import Key, Other
from exactprob.marking.mark import Mark
from exactprob.marking.reading.typed_numbers import Fit, near, stand_in
from exactprob.render.layout.short_answers import answer_words

MOST_MISTAKES = 4
_MOST_CARRIED = 6
_IMPRECISE = {Fit.TRUNCATED: "truncated", Fit.FEW_DIGITS: "few_digits"}


class Carried(NamedTuple):
    """An earlier answer that was not the key: each right value, and what the student had in its place."""

    question: str
    query: Expr
    values: tuple[tuple[Fraction, Value], ...]


def carried_from(key: Key, response: Response) -> list[Carried]:
    answer, found = key.answer, []
    for value in response.values():
        pairs: list[tuple[object, object]] = [(answer, value)]
        if isinstance(answer, Items) and answer.ordered and isinstance(value, tuple):
            pairs = list(zip(answer.items, value, strict=False))
        sized = ((stand_in(right), own) for right, own in pairs if is_number(right) and is_number(own))
        if changed := tuple((size, own) for size, own in sized if size is not None and size != stand_in(own)):
            found.append(Carried(key.worked.question.id, key.worked.query, changed))
    return found


class Judge:
    def __init__(self, key: Key, reveal: bool) -> None:
        self._key, self._reveal = key, reveal
        self._right = self.mark("correct", key.sentence("correct"))

    def mark(
        self, verdict: str, *sentences: str | None, mistakes: tuple[str, ...] = (), step: int | None = None
    ) -> Mark:
        feedback = " ".join(filter(None, sentences))
        points = self._key.points[verdict]
        return Mark(
            verdict=verdict, points=points, mistakes=mistakes, first_false_step=step, feedback=feedback
        )

    def right(self) -> Mark:
        return self._right

    def review(self, reason: str, step: int | None = None) -> Mark:
        return self.mark("review", reason, self._key.sentence("will_be_read"), step=step)

    def blank(self) -> Mark:
        return self.mark("blank", self._key.sentence("blank"), self._answer())

    def _answer(self) -> str | None:
        return self._key.told if self._reveal else None

    def judge(self, response: Response, carried: Sequence[Carried] = ()) -> Mark:
        false = response.working.false_links if response.working else []
        if isinstance(self._key.answer, bool):
            false = [link for link in false if not self._is_the_test(link, response)]
        mark = self._by_value(response, carried)
        if mark is None:
            if response.doubt:
                return self.review(self._key.sentence(response.doubt))
            return self._wrong(response, false[0] if false else None)
        if mark.verdict == "review":
            return mark
        if mark.verdict in ("other-convention", "follow-through"):
            false = [link for link in false if not link.puts_in_values]
        if response.working is None:
            return mark
        if not false:
            doubtful = response.working.doubtful_step()
            return (
                self.review(self._key.sentence("doubtful_step", step=doubtful), doubtful)
                if doubtful
                else mark
            )
        if all(map(response.working.is_score_for_posterior, false)):
            return self.review(self._key.sentence("score_for_posterior", step=false[0].step), false[0].step)
        ending = self._key.sentence("right_at_last") if mark.verdict == "correct" else self._answer()
        factor = self._factor(response)
        mistakes = ("wrong-factor",) if factor else ()
        return self.mark(
            "wrong",
            self._false_step(false[0], factor),
            factor or ending,
            mistakes=mistakes,
            step=false[0].step,
        )

    def _is_the_test(self, link: Judged, response: Response) -> bool:
        """Whether the step is the test for independence.

        P(A, B) = P(A) P(B) may be written down as the test, in symbols or numbers, and then found to fail.
        """
        if not (link.left.is_worked_out or link.right.is_worked_out or link.puts_in_values):
            return True
        sides = {near(term.value) for term in (link.left, link.right)}
        is_denied = link.left.is_worked_out and link.right.is_worked_out and response.fit(False) is Fit.EXACT
        return is_denied and len(sides) == 2 and sides == {part.size for part in self._key.replay.compared}

    def _by_value(self, response: Response, carried: Sequence[Carried]) -> Mark | None:
        """The verdict that the final value earns, or None if that is `wrong`."""
        key = self._key
        found = response.fit(key.answer)
        if found >= Fit.ROUNDED or self._is_accepted(response):
            fault = response.faulty_form()
            return self._imprecise(fault) if fault else self._right
        cause = _IMPRECISE.get(found) or response.imprecision()
        if cause and not any(
            response.fit(each.answer) is Fit.EXACT for each in (*key.mistakes, *key.conventions)
        ):
            return self._imprecise(cause)
        for other in key.conventions:
            if response.fit(other.answer) >= Fit.ROUNDED:
                ours = key.sentence("our_answer", answer=key.shown) if self._reveal else None
                return self.mark("other-convention", key.sentence("convention", words=other.words), ours)
        if group := self._followed(response, carried):
            sources = tuple(dict.fromkeys(each.question for each in group))
            if self._rests_on_coincidence(group):
                return self.review(key.sentence("may_follow", questions=sources))
            return self.mark("follow-through", key.sentence("follows", questions=sources), self._answer())
        is_explained = (
            any(response.fit(each.answer) >= Fit.ROUNDED for each in key.mistakes) if carried else True
        )
        if not is_explained and (group := self._followed(response, carried, Fit.TRUNCATED)):
            return self.review(
                key.sentence("may_follow", questions=tuple(dict.fromkeys(c.question for c in group)))
            )
        return None

    def _is_accepted(self, response: Response) -> bool:
        accepts = self._key.worked.derivation.accepts
        return accepts is not None and any(
            isinstance(value, tuple) != self._key.is_number and accepts(value) for value in response.values()
        )

    def _imprecise(self, cause: str) -> Mark:
        sentence = self._key.sentence(cause, digits=self._key.worked.marking.digits)
        return self.mark("imprecise", sentence, self._answer())

    def _followed(
        self, response: Response, carried: Sequence[Carried], least: Fit = Fit.ROUNDED
    ) -> Sequence[Carried]:
        """The fewest earlier answers that lead to this one."""
        recent = carried[-_MOST_CARRIED:]
        groups = [group for size in (1, 2) for group in combinations(recent, size)]
        groups += [tuple(carried), tuple(carried[::-1])] if len(carried) > 2 else []
        followed = []
        for group in groups:
            values = {right: own for each in group for right, own in each.values}
            if any(response.fit(answer) >= least for answer in self._key.replay.carried_on(values)):
                if not self._rests_on_coincidence(group):
                    return group
                followed.append(group)
        return followed[0] if followed else ()

    def _rests_on_coincidence(self, group: Sequence[Carried]) -> bool:
        return any(self._key.replay.is_coincidence(each.query, each.values[0][0]) for each in group)

    def _wrong(self, response: Response, false: Judged | None) -> Mark:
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
        return self.mark(
            "wrong",
            self._false_step(false, factor) if false else key.sentence("wrong"),
            cause,
            None if is_told else self._answer(),
            mistakes=("wrong-factor",) if factor else tuple(other.id for other in named),
            step=false.step if false else None,
        )

    def _factor(self, response: Response) -> str | None:
        found = wrong_factor(response.working, self._key) if response.working else None
        if found is None:
            return None
        name = "factor" if found.name is None else "factor_named"
        if not self._reveal:
            name += "_hidden"
        return self._key.sentence(
            name, place=found.place, typed=found.typed, right=found.right, term=found.name or ""
        )

    def _false_step(self, false: Judged, factor: str | None) -> str:
        if factor and false.puts_in_values:
            return self._key.sentence("bare_step", step=false.step)
        key, left, right = self._key, false.left, false.right
        value = self._value_to_give(false)
        if value is None:
            claim = Relation((in_symbols(left), in_symbols(right)), (right.piece.sign,))
            return key.sentence("false_step", step=false.step, claim=claim)
        exact = answer_words(value, key.worked.notation)
        name = "false_about" if isinstance(exact, Rounded) else "false_value"
        if isinstance(exact, Relation) and key.text(exact.terms[0]) == key.text(left.shown):
            name, exact = "false_about" if exact.signs == ("≈",) else name, exact.terms[1]
        return key.sentence(name, step=false.step, left=left.shown, value=exact, right=right.shown)

    def _value_to_give(self, false: Judged) -> Value | None:
        """What the left side of a false step comes to, where it helps and is allowed to say so."""
        left, right = false.left, false.right
        if not self._reveal or near(left.value) is None or right.piece.sign not in "=≈":
            return None
        is_evident = left.number is not None or (is_simple(left.expr) and right.number is None)
        helps = not is_evident and (left.is_worked_out or false.puts_in_values)
        return left.value if helps and is_number(left.value) else None
