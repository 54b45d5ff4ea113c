"""How much a false step counts. Only one that is false under every reasonable reading can cost a right answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from exactprob.core.derivation.answers import Law
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Known
from exactprob.core.expr.walking import walk
from exactprob.marking.judging.argument import Argument, Role, Statement
from exactprob.marking.judging.other_readings import other_reading
from exactprob.marking.judging.steps import FalseStep, Steps
from exactprob.marking.judging.subjects import (
    Subject,
    has_letter_of_solution,
    has_shorthand,
    is_asked,
    subject_of,
)
from exactprob.marking.reading.prose import FILLERS, RETRACTING, word_set
from exactprob.marking.reading.splitting import EQUALITIES
from exactprob.marking.reading.terms import Term, is_simple
from exactprob.marking.reading.typed_numbers import Fit, fit, near

_SETTING = word_set("set setting let put take taking choose setze sei wähle")


class Weight(IntEnum):
    SLIP = 0  # of notation: it earns a remark
    DOUBT = 1  # it rests on how a name or a sentence was read
    PLAIN = 2


class Fault(NamedTuple):
    """A false step with its weight. `cause` names the phrase for a slip or a doubt."""

    false: FalseStep
    weight: Weight
    cause: str = ""


@lru_cache(maxsize=1)  # an answer is asked for these several times over
def faults(argument: Argument, denies: bool) -> list[Fault]:
    """The false steps that the student asserts. An answer that `denies` may write down the equation that fails."""
    return list(_weighed(argument, denies))


def _weighed(argument: Argument, denies: bool) -> Iterator[Fault]:
    for false in Steps(argument).false():
        if false.statement.role is Role.SUPPOSITION or _is_in_own_letters(false, argument):
            continue
        if _is_trial_value(false) or any(has_shorthand(term, argument.key) for term in false.terms):
            continue
        if isinstance(argument.key.answer, bool) and _is_the_test(false, argument, denies):
            continue
        if isinstance(argument.key.answer, Law):
            is_score = Steps(argument).holds_as_proportion(false)
            yield (
                Fault(false, Weight.DOUBT, "score_for_posterior") if is_score else Fault(false, Weight.PLAIN)
            )
        elif false.left.value is not None and (
            slip := other_reading(*false.terms, false.statement, argument)
        ):
            yield Fault(false, Weight.SLIP, slip)
        elif doubt := _doubt(false, argument, denies):
            yield Fault(false, Weight.DOUBT, doubt)
        else:
            yield Fault(false, Weight.PLAIN)


def _is_trial_value(false: FalseStep) -> bool:
    """Whether it sets an unknown to 1, as one does to solve equations before scaling their solution."""
    statement = false.statement
    is_setting = len(statement.terms) == 2 and not _SETTING.isdisjoint(statement.words[:2])
    return is_setting and isinstance(false.left.expr, Known) and false.right.value == 1


def _is_in_own_letters(false: FalseStep, argument: Argument) -> bool:
    """Whether it has a letter that only our solution explains, and nothing shows that the student means ours."""
    key = argument.key
    if not any(has_letter_of_solution(term, key) for term in false.terms):
        return False
    return not any(
        has_letter_of_solution(term, key) and is_asked(term, statement, argument)
        for statement in argument.statements
        for term in statement.terms
    )


def _is_the_test(false: FalseStep, argument: Argument, denies: bool) -> bool:
    """Whether it is P(A, B) = P(A) P(B) written down as the test, in symbols or, if it then fails, in numbers."""
    if not any(term.is_worked_out for term in false.terms) and not false.puts_in_values:
        return True
    if not denies or false.right.piece.sign not in EQUALITIES or false.gives_value_to_name:
        return False
    return all(_is_met(term, argument) for term in false.terms)


def _is_met(term: Term, argument: Argument) -> bool:
    """Whether the value is a term of the model, or one that the solution or the student has worked out."""
    known, number = argument.known, term.number
    if number is None:
        return not term.is_worked_out or near(term.value) in argument.key.quantities
    return any(fit(value, number) > Fit.NONE for value in known)


def _doubt(false: FalseStep, argument: Argument, denies: bool) -> str | None:
    left, right = false.terms
    if any(
        not RETRACTING.isdisjoint(each.words) for each in (false.statement, *argument.after(false.statement))
    ):
        return "taken_back"
    if any(term.words.is_loose or argument.names.has_value_in(term) for term in false.terms):
        return "doubtful_words"
    is_count = false.gives_value_to_name or (right.number is not None and right.number.is_whole)
    if (is_count and not FILLERS.issuperset(right.words.after)) or (
        left.words.after and left is not false.statement.terms[0]
    ):
        return "doubtful_words"  # "1/2 = 30 minutes", "Var(X) = 1/4 per toss"
    if left is false.statement.terms[0] and left.number is not None and left.number.is_whole:
        return "doubtful_name"  # "2 = 1/36" may be a row of a table
    listed = argument.statements[: argument.statements.index(false.statement)][-1:]
    if left is false.statement.terms[0] and any(_is_item_before(each, false.statement) for each in listed):
        return "doubtful_name"
    if denies and right.piece.sign in EQUALITIES and not false.gives_value_to_name:
        return "doubtful_test"
    return "doubtful_name" if false.gives_value_to_name and _is_misnamed(false, argument) else None


def _is_item_before(item: Statement, statement: Statement) -> bool:
    """Whether the two start a list that the sign sums up, as in "1+4, 2+3 = 2/36"."""
    is_alone = len(item.terms) == 1 and item.terms[0].is_worked_out and not item.terms[0].remarks
    return (
        is_alone and item.run.sentence == statement.run.sentence and statement.run.joint in ("", "and", "or")
    )


def _is_misnamed(false: FalseStep, argument: Argument) -> bool:
    """Whether the name may be the student's own for a number that belongs in the working."""
    statement = false.statement
    if not statement.stated:
        return False
    subject = subject_of(statement, argument) if argument.conclusion else Subject.OTHER
    if statement is argument.conclusion or subject is Subject.ASKED:
        return subject in (Subject.UNSURE, Subject.OPEN) and not statement.is_proportion
    named = false.left.expr
    if (
        isinstance(named, Known)
        and not isinstance(named.shown, Prob)
        and re.fullmatch(r"\w+", false.left.piece.text)
    ):
        return True
    values = {term.value for term in statement.stated}
    later = (term.expr for each in argument.after(statement) for term in each.stated if term.expr)
    is_used = any(as_fraction(node) in values for expr in later for node in walk(expr) if is_simple(node))
    number = statement.stated[-1].number
    is_rounded = number is not None and number.significant > 1
    return is_used or any(
        value in values or (is_rounded and number is not None and fit(value, number) >= Fit.ROUNDED)
        for value in argument.key.quantities
        if value != argument.key.size
    )
