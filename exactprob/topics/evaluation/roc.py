"""The ROC curve and the area under it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, pairwise

from exactprob.core.derivation.answers import Matrix
from exactprob.core.derivation.blocks import Chain, Figure, Grid, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.derivation.world import World
from exactprob.core.expr.nodes import Ask, Expr, Sym, decimal, number, relation, shortened, total
from exactprob.core.phrase import Words, say
from exactprob.topics.evaluation.pictures import Roc
from exactprob.topics.evaluation.trial import Ranking, Trial
from exactprob.topics.shared.topic import ROWS_SHOWN

Count = Fraction | int
Corner = tuple[Count, Count]  # false and true positives
_CORNERS_DRAWN = 500


def derive(trial: Trial, query: Ask, positive: str, world: World) -> Derivation:
    ranking = trial.ranking(positive)
    steps = [
        (0, 0),
        *zip(accumulate(n for _, _, n in ranking), accumulate(p for _, p, _ in ranking), strict=True),
    ]
    negatives, positives = steps[-1]
    blocks = [*trial.ranking_background(positive)]
    if not positives or not negatives:
        reason = say("evaluation.no_specificity" if positives else "evaluation.no_recall", label=positive)
        return undefined(reason, *blocks, world=world)
    sizes = say("evaluation.sizes", label=positive, positives=_shown(positives), negatives=_shown(negatives))
    blocks.append(Note(sizes, once=True))
    is_short, corners = len(ranking) <= ROWS_SHOWN, _corners(steps)
    if is_short:
        blocks += [Note(say("evaluation.thresholds", label=positive), once=True)] * trial.has_scores
        blocks.append(_table(ranking, steps, trial.has_scores))
    if len(corners) <= _CORNERS_DRAWN:
        blocks.append(
            Figure(Roc(tuple((Fraction(x) / negatives, Fraction(y) / positives) for x, y in corners)))
        )
    if query.name == "roc":
        points = tuple((Fraction(x) / negatives, Fraction(y) / positives) for x, y in dict.fromkeys(steps))
        closing = say("evaluation.points" if is_short else "evaluation.many_points", count=len(points))
        return Derivation((*blocks, Note(closing)), world, Matrix((("FPR", "TPR"), *points)))
    if is_short:
        chain = Chain(query).then(_area(corners), say("evaluation.area"))
    else:
        note, chain = _by_pairs(query, ranking, steps)
        blocks.append(note)

    def mistakes() -> Iterator[Alternative]:
        yield Alternative("complement", 1 - world.value(query), say("evaluation.area_above"))

    return Derivation((*blocks, chain.answer()), world, mistakes=mistakes)


def _shown(count: Count) -> Expr:
    return decimal(Fraction(count))


def _corners(steps: list[Corner]) -> list[Corner]:
    """Without the points that lie on a straight stretch."""
    corners = steps[:1]
    for x, y in steps[1:]:
        if len(corners) > 1:
            (x0, y0), (x1, y1) = corners[-2:]
            if (x1 - x0) * (y - y1) == (y1 - y0) * (x - x1):
                corners.pop()
        if (x, y) != corners[-1]:
            corners.append((x, y))
    return corners


def _table(ranking: Ranking, steps: list[Corner], has_scores: bool) -> Grid:
    negatives, positives = map(_shown, steps[-1])
    header: list[Words] = [
        relation(Sym("FPR"), "=", Sym("FP") / negatives),
        relation(Sym("TPR"), "=", Sym("TP") / positives),
    ]
    rows: list[list[Words]] = [[_shown(x) / negatives, _shown(y) / positives] for x, y in steps]
    first: list[Words] = [say("evaluation.above_all"), *(score for score, _, _ in ranking)]
    if not has_scores:
        first = [say(f"evaluation.{who}") for who in ("nobody", "as_predicted", "everybody")]
    corner = say("evaluation.threshold" if has_scores else "evaluation.called_positive")
    return Grid(
        (corner, *header), tuple((one, *row) for one, row in zip(first, rows, strict=True)), once=True
    )


def _area(corners: list[Corner]) -> Expr:
    negatives, positives = map(_shown, corners[-1])
    strips = []
    for (left, low), (right, high) in pairwise(corners):
        if right > left and high:
            heights = [_shown(y) / positives for y in (low, high)]
            strips.append(
                _shown(right - left) / negatives * (heights[0] if low == high else total(heights) / 2)
            )
    return total(shortened(strips, 16))


def _by_pairs(query: Ask, ranking: Ranking, steps: list[Corner]) -> tuple[Note, Chain]:
    negatives, positives = steps[-1]
    right = sum(p * (negatives - passed) for (_, p, _), (passed, _) in zip(ranking, steps[1:], strict=True))
    tied = sum(p * n for _, p, n in ranking)
    top = _shown(right) + _shown(tied) / number(2) if tied else _shown(right)
    words = say("evaluation.pairs", right=_shown(right), tied=_shown(tied))
    pairs = _shown(positives) * _shown(negatives)
    return Note(words), Chain(query).then(top / pairs, say("evaluation.share_of_pairs"))
