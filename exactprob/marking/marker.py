"""Marking one student after another against the same questions."""

from __future__ import annotations

import re
import traceback
import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from exactprob.core.derivation.answers import Labels
from exactprob.core.derivation.worked import Worked
from exactprob.core.errors import REFUSALS, quoted
from exactprob.core.phrase import Prose
from exactprob.marking.judging.answer_kinds import read, spellings
from exactprob.marking.judging.carried import Carried, carried_from
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.verdicts import Judge
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.mark import Mark

_BLANK = ("", "-", "–", "—", "−")
_REMEMBERED = 4_096  # answers per question
_LONGEST_REMEMBERED = 1_000
_BEST_FIRST = ("correct", "other-convention", "follow-through", "imprecise")
_MAY_FOLLOW = ("wrong", "imprecise", "review")
_CALCULATION = re.compile(r"[\d%)] ?[-+−*×·x^]|[/(].*[/(.]|\..*/|\\")
_ZEROS_AND_ONES = re.compile(r"(?:[\s,;()\[\]]|[01](?:\.0+)?(?![\d.]))*")


class MarkerFault(RuntimeWarning):
    """The marker itself failed on an answer."""


class _Outcome(NamedTuple):
    mark: Mark
    carried: Sequence[Carried] = ()
    spelling: str | None = None  # the reading of the text that was judged


class _Question:
    def __init__(self, worked: Worked, reveal: bool, is_last: bool, for_practice: bool) -> None:
        self._for_practice = for_practice
        self._worked, self._reveal, self._is_last = worked, reveal, is_last
        self._remembered = lru_cache(maxsize=_REMEMBERED)(self._outcome)

    @cached_property
    def _key(self) -> Key:
        return Key(self._worked, self._for_practice)

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._key, self._reveal)

    def mark(self, text: str, carried: Sequence[Carried]) -> _Outcome:
        judge = self._remembered if len(text) <= _LONGEST_REMEMBERED else self._outcome
        outcome = judge(text, ())
        if carried and outcome.mark.verdict in _MAY_FOLLOW and outcome.mark._reading:
            try:
                used = tuple(carried if _CALCULATION.search(text) else filter(self._may_use, carried))
            except Exception as error:
                return self._after_fault(error, text)
            if used:
                return judge(text, used)
        return outcome

    def _may_use(self, earlier: Carried) -> bool:
        return self._judge.follow_through.may_use(earlier)

    def reading(self, text: str) -> Response | None:
        spelling = self.mark(text, ()).spelling
        return None if spelling is None else read(spelling, self._key)

    def _outcome(self, text: str, carried: tuple[Carried, ...]) -> _Outcome:
        key = self._key
        if text in _BLANK and not (isinstance(key.answer, Labels) and text in key.answer.choices):
            return _Outcome(self._judge.blank())
        if isinstance(key.answer, Prose):
            return _Outcome(self._judge.review(key.sentence("in_prose")))
        best = None
        for spelling in spellings(text, key):
            outcome = self._as_spelled(spelling, carried)
            if outcome.mark.verdict == "correct":
                return outcome
            best = outcome if best is None or _rank(outcome) < _rank(best) else best
        return _Outcome(self._judge.right()) if best is None or key.is_quoted_in_full(text) else best

    def _as_spelled(self, text: str, carried: tuple[Carried, ...]) -> _Outcome:
        key, judge = self._key, self._judge
        try:
            response = read(text, key)
            mark = judge.judge(response, carried)
            goes_on = not self._is_last and mark.verdict not in ("correct", "review")
            return _Outcome(mark, tuple(carried_from(key, response)) if goes_on else (), text)
        except Unreadable as fault:
            return _Outcome(judge.review(key.text(fault.words)))
        except REFUSALS:
            return _Outcome(judge.review(key.sentence("not_judged")))
        except Exception as error:
            return self._after_fault(error, text)

    def _after_fault(self, error: Exception, text: str) -> _Outcome:
        """The other students are still marked, and a person sees this one."""
        _report(error, self._worked.question.id, text)
        return _Outcome(self._judge.review(self._key.sentence("marker_fault")))


def _report(error: Exception, question: str, text: str) -> None:
    place = traceback.extract_tb(error.__traceback__)[-1]
    warnings.warn(
        f"question {question}: marking {quoted(text)} met a fault in exactprob ({type(error).__name__} in "
        f"{place.name}, line {place.lineno}), so it goes to review. Please report it with the problem file.",
        MarkerFault,
        stacklevel=2,
    )


def _rank(outcome: _Outcome) -> int:
    mark = outcome.mark
    if mark.verdict in _BEST_FIRST:
        return _BEST_FIRST.index(mark.verdict)
    return len(_BEST_FIRST) + (mark._suggested not in _BEST_FIRST)


def _is_of_constants(answers: Mapping[str, str]) -> bool:
    """Whether a paper gives one number throughout, or nothing but 0s and 1s. Nothing was computed for it."""
    numbers = [text.strip() for text in answers.values() if re.search(r"\d", text)]
    return len(numbers) > 1 and (len(set(numbers)) == 1 or all(map(_ZEROS_AND_ONES.fullmatch, numbers)))


class Marker:
    """Marks answers to some worked questions.

    Without `reveal`, feedback gives neither the answer nor a value on the way to it.
    """

    def __init__(self, questions: Sequence[Worked], reveal: bool = True, for_practice: bool = False) -> None:
        self._questions = {
            worked.question.id: _Question(worked, reveal, worked is questions[-1], for_practice)
            for worked in questions
        }

    def mark(self, answers: Mapping[str, str]) -> dict[str, Mark]:
        """One student's marks, in the order of the questions, for those that `answers` names."""
        marks: dict[str, Mark] = {}
        carried: list[Carried] = []
        for id, question in self._questions.items():
            if id in answers:
                marks[id], own, _ = question.mark(answers[id].strip(), carried)
                is_trivial = bool(own) and _is_of_constants(answers)
                carried += (each._replace(is_trivial=True) for each in own) if is_trivial else own
        return marks

    def reading(self, id: str, text: str) -> Response | None:
        """The answer to that question as it was read, if it could be."""
        return self._questions[id].reading(text.strip())
