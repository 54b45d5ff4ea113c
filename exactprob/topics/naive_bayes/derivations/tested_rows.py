"""The scores of a few rows that a model is tested on, each with its arithmetic."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from exactprob.core.exact.numbers import as_text
from exactprob.core.expr.events import Is, Prob
from exactprob.core.expr.nodes import Ask, Expr, Sym, number, product
from exactprob.files.tables.data import Data
from exactprob.render.math.digits import rounded_alike
from exactprob.topics.naive_bayes.derivations import factors
from exactprob.topics.naive_bayes.derivations.queries import Derivations
from exactprob.topics.naive_bayes.evidence import Observed
from exactprob.topics.naive_bayes.fitting.parameters import Parameters
from exactprob.topics.naive_bayes.predicting.cases import Cases
from exactprob.topics.naive_bayes.predicting.predictions import contenders, trained
from exactprob.topics.naive_bayes.world import NaiveWorld
from exactprob.topics.shared.classifier import Folds, RowScore


def worked_scores(
    topic: Derivations, whole: Parameters, rows: Data, folds: Folds | None
) -> list[list[RowScore]]:
    cases, found = Cases(whole.roles, whole.domains, rows), {}
    for _, model, members in trained(whole, cases, range(len(rows)), folds):
        for row in members:
            found[row] = list(_scores(topic, NaiveWorld(model), cases.observed(row)))
    return [found[row] for row in range(len(rows))]


def _scores(topic: Derivations, world: NaiveWorld, observed: Observed) -> Iterator[RowScore]:
    findings = [
        Is(topic.scope.var(name), _text(observed[name])) for name in topic.features if name in observed
    ]
    lines: dict[Is, tuple[Expr, ...]] = {}
    for chosen in topic.classes:
        if chosen.value in contenders(world.model):
            symbols = product([*factors.likelihoods(world.model, findings, chosen), Prob(chosen)])
            counted = factors.with_counts(world, symbols)
            lines[chosen] = tuple(dict.fromkeys(map(factors.abridged, (counted, factors.added_up(counted)))))
    results = dict(zip(lines, rounded_alike([world.value(each[0]) for each in lines.values()]), strict=True))
    for chosen in topic.classes:
        heading = Ask("score", (chosen,), (Sym("x"),))
        yield RowScore(
            chosen.value, heading, (*lines[chosen], results[chosen]) if chosen in lines else (number(0),)
        )


def _text(value: str | Fraction) -> str:
    return value if isinstance(value, str) else as_text(value)
