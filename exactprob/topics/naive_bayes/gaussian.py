"""Means, variances and normal densities, worked from the data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Figure, Formula, Grid, Note
from exactprob.core.exact.rounding import terminating
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Is, Var
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Expr,
    Known,
    Mul,
    Rounded,
    Sym,
    as_written,
    decimal,
    label,
    number,
    ratio,
    relation,
    shortened,
    total,
)
from exactprob.core.phrase import Words, say
from exactprob.files.data import Data
from exactprob.topics.naive_bayes.background import class_name
from exactprob.topics.naive_bayes.evidence import measurement
from exactprob.topics.naive_bayes.factors import closed, shown
from exactprob.topics.naive_bayes.facts import Stated
from exactprob.topics.naive_bayes.parameters import Fitted
from exactprob.topics.naive_bayes.pictures import Densities
from exactprob.topics.naive_bayes.world import NaiveWorld

MOST_WORKED = 4  # densities; beyond that one is worked and the others stand in a table
MOST_LISTED = 30  # numbers of a class; beyond that a sum prints as Σ
MOST_FIGURES = 2
_SD_DIGITS = 4
_NEAR = 4  # standard deviations; farther out, a rounded one would change the density's digits
_FARTHEST_POINT = 6  # standard deviations; from farther away a picture shows no curves


def normal_density(x: Expr, mean: Expr, sd: Expr) -> Expr:
    """1/(σ √(2π)) × exp(−1/2 × ((x − μ)/σ)²)."""
    root, in_symbols = Call("sqrt", (Mul((number(2), Sym("pi")), tight=True),)), isinstance(sd, Sym)
    exponent = ratio(1, 2) * ((x - mean) / sd) ** 2
    return 1 / Mul((sd, root), in_symbols) * Call("exp", (-exponent,))


def _plain(value: Fraction, digits: int = 8) -> Expr:
    """A mean or variance inside a formula."""
    return decimal(value) if terminating(value, digits) or value.denominator < 1000 else Rounded(value, 6)


@dataclass(frozen=True)
class Gaussians:
    world: NaiveWorld
    rows: Data | None

    def moment(self, name: str, var: Var, chosen: Is) -> list[Chain]:
        """The working of a mean, variance or sd, with the answer last."""
        query, model = Ask(name, (var,), (chosen,)), self.world.model
        if name == "sd" and (chains := self._moments(var, chosen)):
            root = replace(chains[-1], steps=chains[-1].steps[:1])
            value = self.world.value(query)
            ending = decimal(value) if isinstance(value, Fraction) else shown(value)
            return [*chains[:-1], replace(root.then(ending), is_answer=True)]
        if isinstance(model, Stated):
            formula = {"mean": model.mean_formula, "sd": self._root}.get(name, model.variance_formula)
            written = formula(var.name, chosen.value)
            return [closed(Chain(query).then(written, say("naive_bayes.given")), self.world, is_answer=True)]
        before = [self._mean(var, chosen)]
        last = before.pop() if name == "mean" else self._variance(var, chosen, explained=True)
        return [*before, replace(last, is_answer=True)]

    def density(self, finding: Is, chosen: Is) -> list[Block]:
        answer = replace(self._density(finding, chosen), is_answer=True)
        return [*self._moments(finding.var, chosen), *self._formula(), answer]

    def densities(self, findings: Sequence[Is], classes: Sequence[Is]) -> Iterator[Block]:
        pairs = [(finding, chosen) for finding in findings for chosen in classes]
        worked = pairs if len(pairs) <= MOST_WORKED else pairs[:1]
        chains = [self._density(*pair) for pair in worked]
        for index, (finding, chosen) in enumerate(worked):
            yield from self._moments(finding.var, chosen, explained=index == 0)
        yield from self._formula()
        yield from chains
        if worked != pairs:
            yield Note(say("naive_bayes.likewise"), once=False)
            yield self._table(pairs)
        if len(findings) <= MOST_FIGURES:
            for finding in findings if len(classes) > 1 else ():
                yield from self._figure(finding, classes)

    def _formula(self) -> list[Block]:
        x, mean, sd = Sym("x"), Sym("mu"), Sym("sigma")
        general = relation(Ask("density", (x,)), "=", normal_density(x, mean, sd))
        return [
            Note(say("naive_bayes.normal", mean=mean, sd=sd), once=True),
            Formula(general, stated=True, once=True),
        ]

    def _root(self, feature: str, name: str) -> Expr:
        """The standard deviation, exactly."""
        model = self.world.model
        if not isinstance(model, Stated):
            return Call("sqrt", (_plain(model.variance(feature, name)),))
        return model.numbers.get((feature, name), {}).get("sd") or Call(
            "sqrt", (model.variance_formula(feature, name),)
        )

    def _parameters(self, feature: str, name: str) -> tuple[Expr, Expr]:
        """The mean and the standard deviation as they enter a density."""
        model, sd = self.world.model, self._root(feature, name)
        if isinstance(sd, Call) and not has_symbols(value := evaluate(sd)):
            sd = _plain(value) if isinstance(value, Fraction) else Rounded(value, _SD_DIGITS)
        if isinstance(model, Stated):
            return model.mean_formula(feature, name), sd
        return _plain(model.mean(feature, name)), sd

    def _density(self, finding: Is, chosen: Is) -> Chain:
        query, feature, x = Ask("density", (finding,), (chosen,)), finding.var.name, measurement(finding)
        self.world.value(query)  # refuses what has no density
        variance = self.world.model.spread(feature, chosen.value)
        mean, sd = self._parameters(feature, chosen.value)
        distance = (evaluate(x) - evaluate(mean)) ** 2 / variance
        if distance > _NEAR**2:
            sd = sd if isinstance(evaluate(sd), Fraction) else self._root(feature, chosen.value)
        return closed(Chain(query, once=query).then(normal_density(x, mean, sd)), self.world)

    def _moments(self, var: Var, chosen: Is, explained: bool = True) -> list[Chain]:
        """The chains that lead to the standard deviation; none where that is given."""
        query, root = Ask("sd", (var,), (chosen,)), self._root(var.name, chosen.value)
        if not isinstance(root, Call):
            return []
        sd = Chain(query, once=query, with_decimal=True).then(root)
        sd = sd.then(self._parameters(var.name, chosen.value)[1])
        if isinstance(self.world.model, Stated):
            return [sd]
        return [self._mean(var, chosen), self._variance(var, chosen, explained), sd]

    def _listed(self, var: Var, chosen: Is) -> list[Expr] | None:
        """The class's numbers as the data has them, unless they are too many to write down."""
        model, rows = self.world.model, self.rows
        assert isinstance(model, Fitted)
        if rows is None or len(rows) > 100 * MOST_LISTED:
            return None
        pairs = zip(rows.column(var.name).cells, rows.column(model.roles.target).cells, strict=True)
        numbers = [as_written(cell) for cell, name in pairs if cell and name == chosen.value]
        return numbers if len(numbers) <= MOST_LISTED else None

    def _mean(self, var: Var, chosen: Is) -> Chain:
        model, query = self.world.model, Ask("mean", (var,), (chosen,))
        assert isinstance(model, Fitted)
        value, moments = model.mean(var.name, chosen.value), model.counts.moments[var.name][chosen.value]
        numbers, size = self._listed(var, chosen), decimal(moments.size)
        summed = total(shortened(numbers, 10)) if numbers else _sum_of(Sym("x"), moments.total)
        chain = Chain(query, once=query).then(summed / size).then(_plain(evaluate(summed), 12) / size)
        return _ended(chain, value)

    def _variance(self, var: Var, chosen: Is, explained: bool) -> Chain:
        model, query = self.world.model, Ask("variance", (var,), (chosen,))
        assert isinstance(model, Fitted)
        value, options = model.variance(var.name, chosen.value), model.options
        size, added, squares = model.counts.moments[var.name][chosen.value]
        chain, mean = Chain(query, once=query), _plain(added / size)
        divisor = decimal(size) - 1 if options.variance == "sample" else decimal(size)
        if evaluate(divisor) <= 0:
            return chain.then(decimal(value), say("naive_bayes.floor_alone")).evaluated()
        if numbers := self._listed(var, chosen):
            deviations = total(shortened(((x - mean) ** 2 for x in numbers), 3, first=2))
        else:
            deviations = _sum_of((Sym("x") - mean) ** 2, squares - added**2 / size)
        lines = [deviations / divisor, _plain(evaluate(deviations)) / decimal(evaluate(divisor))]
        if evaluate(lines[0]) != value:
            lines = [Call("max", (line, decimal(value))) for line in lines]
        chain = chain.then(lines[0], say(f"naive_bayes.{options.variance}") if explained else None)
        return _ended(chain.then(lines[1]), value)

    def _table(self, pairs: Sequence[tuple[Is, Is]]) -> Grid:
        rows: list[tuple[Words, ...]] = []
        for index, (finding, chosen) in enumerate(pairs):
            density = shown(self.world.value(Ask("density", (finding,), (chosen,))))
            mean, sd = map(_cell, self._parameters(finding.var.name, chosen.value))
            is_first = index == 0 or pairs[index - 1][0] != finding
            rows.append((finding if is_first else "", class_name(chosen), mean, sd, density))
        header = (Sym("x"), pairs[0][1].var.name, Sym("mu"), Sym("sigma"), say("naive_bayes.density"))
        return Grid(header, tuple(rows), labels=2)

    def _figure(self, finding: Is, classes: Sequence[Is]) -> Iterator[Figure]:
        model, feature, point = self.world.model, finding.var.name, evaluate(measurement(finding))
        curves = tuple(
            (c.value, model.mean(feature, c.value), model.spread(feature, c.value)) for c in classes
        )
        if any((point - mean) ** 2 <= _FARTHEST_POINT**2 * variance for _, mean, variance in curves):
            yield Figure(Densities(feature, curves, point))


def _ended(chain: Chain, value: Fraction) -> Chain:
    return replace(chain.then(_plain(value)), with_decimal=True)


def _sum_of(body: Expr, value: Fraction) -> Expr:
    return Big("sum", None, body, Known(label("Σ"), value))


def _cell(parameter: Expr) -> Expr:
    value = evaluate(parameter)
    if not isinstance(value, Fraction):
        return parameter
    return decimal(value) if terminating(value, 6) else Rounded(value, 5)
