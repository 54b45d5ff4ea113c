"""A classifier that is tried on rows that it was not trained on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NoReturn

from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.nodes import label, number
from exactprob.core.phrase import Claim, Words, say
from exactprob.files import limits
from exactprob.files.tables.data import Data
from exactprob.topics.evaluation import terms
from exactprob.topics.evaluation.notation import class_words
from exactprob.topics.evaluation.trials.confusion import Confusion, counted
from exactprob.topics.evaluation.trials.score_order import ascending, told_apart
from exactprob.topics.evaluation.trials.trial import Ranking, Trial, ranked
from exactprob.topics.shared.classifier import Classifier, Folds, Winners
from exactprob.topics.shared.topic import ROWS_SHOWN, Topic

CLASSES_SHOWN = 6


class HeldOut(Trial):
    """What a test file and cross-validation share. `rows` are those that are classified."""

    has_scores = True
    classifier: Classifier
    rows: Data
    actual: list[str]

    @cached_property
    def beside(self) -> Topic:
        return self.classifier

    @cached_property
    def winners(self) -> list[Winners]:
        raise NotImplementedError

    def _first_trained(self, row: int) -> str:
        """The first class that the model for this row has seen."""
        raise NotImplementedError

    @cached_property
    def predicted(self) -> list[str]:
        # A classifier may list its classes in another order than the table, which the rule for ties names.
        order = self.classes.values or ()
        first = {tied: min(tied, key=order.index) for tied in set(self.winners) if tied}
        return [first[tied] if tied else self._first_trained(row) for row, tied in enumerate(self.winners)]

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion(self.classes.values or (), counted(zip(self.actual, self.predicted, strict=True)))

    @property
    def broke_tie(self) -> bool:
        return set(map(len, self.winners)) != {1}

    def _confidence(self, positive: str) -> list[Value]:
        raise NotImplementedError

    def _setting(self) -> tuple[Block, ...]:
        """What the model is, and what it is tried on."""
        raise NotImplementedError

    def scores(self, positive: str) -> list[Value]:
        """How strongly the classifier believes of each row that it has this class."""
        if positive not in self._scores:
            self._scores[positive] = self._confidence(positive)
        return self._scores[positive]

    def ranking(self, positive: str) -> Ranking:
        if positive not in self._rankings:
            ordered = ascending(self.scores(positive))
            rank_of = {score: rank for rank, alike in enumerate(ordered) for score in alike}
            ranks = [rank_of[score] for score in self.scores(positive)]
            shown = told_apart([alike[0] for alike in ordered]) if len(ordered) <= ROWS_SHOWN else []
            self._rankings[positive] = ranked(ranks, self.actual, positive, shown.__getitem__)
        return self._rankings[positive]

    @cached_property
    def _scores(self) -> dict[str, list[Value]]:
        return {}

    @cached_property
    def _rankings(self) -> dict[str, Ranking]:
        return {}

    def ranking_background(self, positive: str) -> tuple[Block, ...]:
        words = say(f"evaluation.by_{self.classifier.scores_by}", label=positive)
        return (*self._setting(), Note(words, once=True))

    def _ties(self) -> Iterator[Note]:
        sizes = Counter(map(len, self.winners))
        if tied := sum(count for size, count in sizes.items() if size > 1):
            yield Note(say("evaluation.ties", count=Claim(terms.TIED_ROWS, tied)), once=True)
        if sizes[0]:
            yield Note(
                say("evaluation.all_zero", count=Claim(terms.ROWS_WITHOUT_WINNER, sizes[0])), once=True
            )
        yield from self._tie_rule()

    def _tie_rule(self) -> Iterator[Note]:
        if self.broke_tie:
            order = self.classes.values or ()
            shown = order if len(order) <= CLASSES_SHOWN else (*order[:3], "…", order[-1])
            yield Note(say("evaluation.tie_rule", order=", ".join(shown)), once=True)

    def _for_working_by_hand(self) -> list[Note]:
        """The rule for ties, if a student who classifies the rows herself would meet one."""
        with suppress(InputError):  # the question that needs the predictions reports it
            return list(self._tie_rule()) if len(self.actual) <= ROWS_SHOWN else []
        return []

    def _predictions(self, numbers: Sequence[int], folds: Folds | None = None) -> Iterator[Block]:
        """The table of each row's scores and classes, if it is short. `numbers` are what the rows are called."""
        if len(self.actual) > ROWS_SHOWN:
            return
        from exactprob.topics.evaluation.trials import row_scores

        scores = self.classifier.worked_scores(self.rows, folds) or []
        headings, cells = row_scores.columns(scores) if scores else ((), [()] * len(numbers))
        if scores:
            others = next((len(self.actual) - len(fold) for fold in folds or () if 0 in fold), None)
            yield from row_scores.first_worked(scores[0], numbers[0], others)
        header = (say("evaluation.row"), *headings, say("evaluation.predicted"), say("evaluation.actual"))
        rows = (
            (
                number(name),
                *cells[row],
                self._prediction(row),
                Claim(terms.class_of_row(row), label(self.actual[row])),
            )
            for row, name in enumerate(numbers)
        )
        yield Grid(header, tuple(rows), labels=1 if scores else 3, once=True)

    def _prediction(self, row: int) -> Words:
        guess, is_tied = self.predicted[row], len(self.winners[row]) != 1
        term = terms.prediction(row, by_tie_rule=is_tied)
        return (
            say("evaluation.tied", label=Claim(term, class_words(guess)))
            if is_tied
            else Claim(term, label(guess))
        )


def repeats(weight: str | None) -> list[Note]:
    """The sentence that says how rows with a weight are tested."""
    return [Note(say("evaluation.repeated", column=weight), once=True)] if weight else []


def refuse_weights(column: str) -> NoReturn:
    raise InputError(
        f"to be tested, a row is repeated as often as {column} says. "
        f"Write whole numbers there that add up to at most {limits.ROWS:,}."
    )
