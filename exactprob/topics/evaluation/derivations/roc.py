"""The ROC curve and the area under it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate, pairwise

from exactprob.core.derivation.answers import Matrix
from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Chain, Figure, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.mistakes import computing
from exactprob.core.expr.nodes import Ask, Expr, Sym, decimal, number, relation, shortened, total
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.evaluation import terms
from exactprob.topics.evaluation.pictures import Roc
from exactprob.topics.evaluation.trials.trial import Trial
from exactprob.topics.shared.topic import ROWS_SHOWN

Count = Fraction | int
Step = tuple[Count, Count]  # false and true positives
_CORNERS_DRAWN = 500


class Curve:
    """The ROC curve of one class. It has a step for "no row is positive", and one for each lower threshold."""

    def __init__(self, trial: Trial, positive: str) -> None:
        self.positive, self.has_scores, self.ranking = positive, trial.has_scores, trial.ranking(positive)
        false_positives = accumulate(level.negatives for level in self.ranking)
        true_positives = accumulate(level.positives for level in self.ranking)
        self.steps: list[Step] = [(0, 0), *zip(false_positives, true_positives, strict=True)]
        self.negatives, self.positives = self.steps[-1]
        self.is_short = len(self.ranking) <= ROWS_SHOWN

    def rates(self, steps: Iterable[Step]) -> tuple[tuple[Fraction, Fraction], ...]:
        """Each step as its false and its true positive rate."""
        return tuple((Fraction(x) / self.negatives, Fraction(y) / self.positives) for x, y in steps)

    @cached_property
    def corners(self) -> list[Step]:
        """The steps, without those that lie on a straight stretch."""
        corners = self.steps[:1]
        for x, y in self.steps[1:]:
            if len(corners) > 1:
                (x0, y0), (x1, y1) = corners[-2:]
                if (x1 - x0) * (y - y1) == (y1 - y0) * (x - x1):
                    corners.pop()
            if (x, y) != corners[-1]:
                corners.append((x, y))
        return corners

    def pairs(self) -> tuple[Count, Count]:
        """In how many pairs of a positive and a negative row the positive scores higher, and how many tie."""
        passed = zip(self.ranking, self.steps[1:], strict=True)
        in_order = sum(level.positives * (self.negatives - above) for level, (above, _) in passed)
        return in_order, sum(level.positives * level.negatives for level in self.ranking)

    def area(self) -> Fraction:
        in_order, tied = self.pairs()
        return (in_order + Fraction(tied) / 2) / (self.positives * self.negatives)


def derive(board: Blackboard, trial: Trial, query: Ask, positive: str) -> Derivation:
    """The points of the curve for `roc`, or the area under it for `auc`."""
    curve = Curve(trial, positive)
    board.write(*trial.ranking_background(positive))
    if not curve.positives:
        return board.undefined(say("evaluation.no_recall", label=positive))
    if not curve.negatives:
        return board.undefined(say("evaluation.no_specificity", label=positive))
    _write_curve(board, curve)
    if query.name == "roc":
        points = curve.rates(dict.fromkeys(curve.steps))
        count = Claim(terms.on_curve("points", positive), len(points))
        board.write(
            Note(say("evaluation.points" if curve.is_short else "evaluation.many_points", count=count))
        )
        return Derivation(tuple(board.blocks), board.world, Matrix((("FPR", "TPR"), *points)))
    chain = _by_strips(query, curve) if curve.is_short else _by_pairs(board, query, curve)
    above = partial(computing, board.world, "complement", 1 - query, say("evaluation.area_above"))
    return replace(board.answered(chain), mistakes=above)


def _write_curve(board: Blackboard, curve: Curve) -> None:
    members = terms.actually(curve.positive)
    sizes = say(
        "evaluation.sizes",
        label=curve.positive,
        positives=Claim(members, _shown(curve.positives)),
        negatives=Claim(terms.ALL_ROWS - members, _shown(curve.negatives)),
    )
    board.write(Note(sizes, once=True))
    if curve.is_short:
        if curve.has_scores:
            board.write(Note(say("evaluation.thresholds", label=curve.positive), once=True))
        board.write(_table(curve))
    if len(curve.corners) <= _CORNERS_DRAWN:
        board.write(Figure(Roc(curve.rates(curve.corners))))


def _shown(count: Count) -> Expr:
    return decimal(Fraction(count))


def _table(curve: Curve) -> Grid:
    negatives, positives = _shown(curve.negatives), _shown(curve.positives)
    header = (
        say("evaluation.threshold" if curve.has_scores else "evaluation.called_positive"),
        relation(Sym("FPR"), "=", Sym("FP") / negatives),
        relation(Sym("TPR"), "=", Sym("TP") / positives),
    )
    rows = (
        (
            _name_of_step(curve, step),
            Claim(terms.on_curve("FPR", curve.positive, step), _shown(x) / negatives),
            Claim(terms.on_curve("TPR", curve.positive, step), _shown(y) / positives),
        )
        for step, (x, y) in enumerate(curve.steps)
    )
    return Grid(header, tuple(rows), once=True)


def _name_of_step(curve: Curve, step: int) -> Words:
    if not curve.has_scores:
        return say(("evaluation.nobody", "evaluation.as_predicted", "evaluation.everybody")[step])
    if step == 0:
        return say("evaluation.above_all")
    score = curve.ranking[step - 1].score
    assert score is not None
    return Claim(terms.on_curve("threshold", curve.positive, step), score)


def _by_strips(query: Ask, curve: Curve) -> Chain:
    negatives, positives = _shown(curve.negatives), _shown(curve.positives)
    strips = []
    for (left, low), (right, high) in pairwise(curve.corners):
        if right > left and high:
            sides = [_shown(y) / positives for y in (low, high)]
            height = sides[0] if low == high else total(sides) / 2
            strips.append(_shown(right - left) / negatives * height)
    return Chain(query).then(total(shortened(strips, 16)), say("evaluation.area"))


def _by_pairs(board: Blackboard, query: Ask, curve: Curve) -> Chain:
    in_order, tied = curve.pairs()
    words = say(
        "evaluation.pairs",
        right=Claim(terms.on_curve("pairs_in_order", curve.positive), _shown(in_order)),
        tied=Claim(terms.on_curve("pairs_tied", curve.positive), _shown(tied)),
    )
    board.write(Note(words))
    counted = _shown(in_order) + _shown(tied) / number(2) if tied else _shown(in_order)
    pairs = _shown(curve.positives) * _shown(curve.negatives)
    return Chain(query).then(counted / pairs, say("evaluation.share_of_pairs"))
