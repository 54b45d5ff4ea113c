"""Variants of a Naive Bayes problem: other training rows, documents or counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import partial
from math import prod

from exactprob.core import settings
from exactprob.core.derivation.blocks import Chain, Decision
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.events import Is, Prob, conjuncts
from exactprob.core.expr.nodes import Ask, Expr, Rounded
from exactprob.topics.naive_bayes.derivations.queries import Derivations
from exactprob.topics.naive_bayes.mistakes import OtherAnswers
from exactprob.topics.shared.solver import with_usual_mistakes
from exactprob.topics.shared.topic import ROWS_SHOWN, Topic
from exactprob.topics.shared.varying import counts
from exactprob.topics.shared.varying.columns import (
    MISSING,
    Columns,
    by_class,
    labels,
    measurements,
    new_classes,
    numbered,
    redrawn,
)
from exactprob.topics.shared.varying.cross_tables import CrossTables
from exactprob.topics.shared.varying.resampling import Drawn, Keys, Original, Resampler, Varying
from exactprob.topics.shared.varying.rows import Rows
from exactprob.topics.shared.varying.seeded import SeededRandom

_TRIES = 8
_TILT = 6  # how much likelier the values are that help the favoured class
_MORE_DOCUMENTS = 3


class _TrainingRows(Rows):
    """Where a question picks a class, each draw favours one at random, so that each of them wins some variants."""

    verbatim_key = "words"
    _favoured: str | None = None

    def _named_by(self, key: str) -> Sequence[str]:
        return settings.texts(key, self.original.keys.get(key))

    def _unlabelled(self) -> Sequence[str]:
        return (*self._named_by("gaussian"), *self._named_by("words"))

    def _table(self, size: int, random: SeededRandom, spare: int) -> Columns:
        if self.original.picks_class:
            self._favoured = random.choice(list(dict.fromkeys(self.table[self.target])))
        for _ in range(_TRIES):
            table = super()._table(size, random, spare)
            if self._favoured is None or self.unlabelled or self._likely_winner(table) == self._favoured:
                break
        return self._with_other_documents(table, random, spare) if self._named_by("words") else table

    def _likely_winner(self, table: Columns) -> str:
        """The class that add-one smoothing picks for the values asked about. It only says which draws to try."""
        groups = by_class(table[self.target])
        asked = [
            (table[name], value)
            for name, value in self.original.asked
            if name != self.target and name in table
        ]

        def score(label: str) -> Fraction:
            rows = groups[label]
            counts = (1 + sum(cells[row] == value for row in rows) for cells, value in asked)
            return Fraction(len(rows) * prod(counts), prod(len(rows) + len(set(cells)) for cells, _ in asked))

        return max(groups, key=score)

    def _column(self, name: str, classes: Sequence[str], random: SeededRandom) -> list[str]:
        if self._favoured is None or name in (*self.counters, *self.row_names, *self.unlabelled):
            return super()._column(name, classes, random)

        def weight(label: str, cell: str) -> int:
            return _TILT if ((name, cell) in self.original.asked) == (label == self._favoured) else 1

        return redrawn(self.table[name], self.table[self.target], classes, labels(random, weight))

    def _unlabelled_column(self, name: str, random: SeededRandom) -> list[str]:
        cells = self.table[name]
        return measurements(cells, random) if name in self._named_by("gaussian") else list(cells)

    def _with_other_documents(self, table: Columns, random: SeededRandom, spare: int) -> Columns:
        """Only whole documents are added, as rows or to others of their class, so that each still reads well."""
        rows = list(range(len(table[self.target])))
        may_grow = not (self.keeps_size or self.row_names or self.original.keeps_order or self.original.size)
        if may_grow:
            more = min(random.between(0, _MORE_DOCUMENTS + spare), ROWS_SHOWN - len(rows))
            rows = sorted([*rows, *(random.choice(rows) for _ in range(more))])
        grown = {name: [cells[row] for row in rows] for name, cells in table.items()}
        grown |= {name: numbered(prefix, len(rows)) for name, prefix in self.counters.items()}
        members = by_class(table[self.target])
        drops_signs = self.original.keys.get("punctuation") == "drop"
        # Without a sign between them, joined documents run on. They are then a last resort.
        most_joined = spare // _MORE_DOCUMENTS + (drops_signs or not may_grow)
        for name in self._named_by("words"):
            texts = table[name]
            for place, row in enumerate(rows):
                others = [texts[other] for other in members[table[self.target][row]] if other != row]
                count = random.between(0, most_joined) if texts[row] != MISSING else 0
                added = random.shuffled([text for text in others if text != MISSING])[:count]
                grown[name][place] = _joined([texts[row], *added], drops_signs)
        return grown

    def _classes(self, features: Columns, size: int, random: SeededRandom) -> list[str]:
        """Classes no more even than before, if possible: even ones hide mistakes in priors and denominators."""
        wanted = max(_evenness(features[self.target]), Fraction(1, 2))
        for _ in range(_TRIES):
            classes = new_classes(features, self.target, size, random)
            if _evenness(classes) <= wanted:
                break
        return classes

    def _gist(self, table: Columns) -> Hashable:
        """How often each class has each value that is asked about. The classifier sees nothing else."""
        if self.in_place or not self.original.asked:
            return None
        pairs = (
            (name, cell, label)
            for name, cells in table.items()
            for cell, label in zip(cells, table[self.target], strict=True)
            if name == self.target or (name, cell) in self.original.asked
        )
        return frozenset(Counter(pairs).items())


def _evenness(classes: Sequence[str]) -> Fraction:
    sizes = Counter(classes).values()
    return Fraction(min(sizes), max(sizes))


def _joined(documents: Sequence[str], drops_signs: bool) -> str:
    """Documents as one, with a semicolon after a last word if that does not count as part of it."""
    *leading, last = documents
    return " ".join([*(text + ";" * (drops_signs and text[-1].isalnum()) for text in leading), last])


class _CountTables(CrossTables):
    """One table per feature. They all have the same number of rows in each class."""

    def __init__(self, original: Original) -> None:
        super().__init__(original, "counts")
        self.sizes = counts.column_totals(self.cells[0])
        self.keeps_classes = not original.mentioned.isdisjoint(self.sizes)
        self.steady.update(self.sizes if self.keeps_classes else ())

    def _moves_total(self, total: Fraction) -> bool:
        return False

    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        sizes = self.sizes
        if not self.keeps_classes:
            sizes = counts.varied(sizes, random, self._growth(spare, random))
        by_class = dict(zip(self.tables[0].columns, sizes, strict=True))
        drawn = [
            counts.with_column_totals(cells, [by_class[name] for name in table.columns], random)
            for table, cells in zip(self.tables, self.cells, strict=True)
        ]
        texts = self._texts(drawn)
        return Drawn({**keys, self.key: texts}, "".join(texts))


def _resampler(original: Original) -> Resampler | None:
    return _CountTables(original) if original.keys.get("counts") else _TrainingRows.of(original)


def _by_value(topic: Topic, query: Expr) -> Derivation | None:
    """Probabilities and decisions about plain labels, read off the model."""
    if not isinstance(topic, Derivations) or topic.model.roles.words or topic.model.roles.gaussian:
        return None
    if isinstance(query, Prob) and _are_labels(*conjuncts(query.event), *conjuncts(query.given)):
        others = OtherAnswers(topic.model, topic.classes, topic.counted, query, topic.scope)
        chain = Chain(query, is_answer=True).then(Rounded(topic.world.value(query)))
        mistakes = partial(with_usual_mistakes, others.mistakes, topic.world, query)
        return Derivation((chain,), topic.world, mistakes=mistakes)
    if isinstance(query, Ask) and query.name == "classify" and not query.given and _are_labels(*query.args):
        scores = {c.value: Rounded(topic.world.value(Ask("score", (c,), query.args))) for c in topic.classes}
        if any(score.value != 0 for score in scores.values()):
            return Derivation((Decision(tuple(scores.items())),), topic.world)
    return None


def _are_labels(*events: Expr) -> bool:
    return all(isinstance(event, Is) for event in events)


VARYING = Varying(_resampler, by_value=_by_value)
