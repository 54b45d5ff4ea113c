"""Means, variances and normal densities, worked from the data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactprob.core import limits
from exactprob.core.derivation.blocks import Block, Chain, Figure, Formula, Grid, Note
from exactprob.core.derivation.number_style import is_simple
from exactprob.core.exact.numbers import Value, read_number
from exactprob.core.exact.rounding import terminating
from exactprob.core.exact.values import compare, has_symbols, normal
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.events import Is, Var
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Expr,
    Known,
    Mul,
    Num,
    Rounded,
    Running,
    Sub,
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
from exactprob.core.phrase import Claim, Words, say
from exactprob.files.tables.data import Data
from exactprob.topics.naive_bayes.derivations.background import class_name
from exactprob.topics.naive_bayes.derivations.factors import NUMBERS, closed
from exactprob.topics.naive_bayes.evidence import measurement
from exactprob.topics.naive_bayes.fitting.counts import shown_count
from exactprob.topics.naive_bayes.fitting.facts import Stated
from exactprob.topics.naive_bayes.fitting.parameters import Fitted
from exactprob.topics.naive_bayes.pictures import Densities
from exactprob.topics.naive_bayes.world import NaiveWorld

MOST_WORKED = 4  # densities; beyond that one is worked and the others stand in a table
MOST_LISTED = 30  # numbers of a class; beyond that a sum prints as Σ
_MOST_ROWS_LISTED = 3_000  # in a larger table every sum prints as Σ
MOST_FIGURES = 2
_DECIMALS = replace(NUMBERS, decimals=True)
_X = Sym("x")
_SD_DIGITS = 4
_NEAR = 4  # standard deviations; farther out, a rounded one would change the density's digits
_FARTHEST_POINT = 6  # standard deviations; from farther away a picture shows no curves


def normal_density(x: Expr, mean: Expr, sd: Expr) -> Expr:
    """1/(σ √(2π)) × exp(−1/2 × ((x − μ)/σ)²)."""
    root, in_symbols = Call("sqrt", (Mul((number(2), Sym("pi")), tight=True),)), isinstance(sd, Sym)
    exponent = ratio(1, 2) * ((x - mean) / sd) ** 2
    return 1 / Mul((sd, root), in_symbols) * Call("exp", (-exponent,))


def _plain(value: Value, digits: int = 8) -> Expr:
    """A mean or variance inside a formula. Like the data it is a decimal, unless it is a simple fraction."""
    assert isinstance(value, Fraction)
    return decimal(value) if terminating(value, digits) or is_simple(value) else Rounded(value, 6)


@dataclass(frozen=True)
class Gaussians:
    """The derivations about numeric features. `rows` is None for a model from facts."""

    world: NaiveWorld
    rows: Data | None
    any_class: Sym

    def moment(self, name: str, var: Var, chosen: Is) -> list[Chain]:
        """The working of a mean, variance or sd, with the answer last."""
        query, model = Ask(name, (var,), (chosen,)), self.world.model
        if name == "sd" and (chains := self._moments(var, chosen)):
            root = replace(chains[-1], steps=chains[-1].steps[:1])
            return [*chains[:-1], _DECIMALS.closed(root).boxed()]
        if isinstance(model, Stated):
            formula = {"mean": model.mean_formula, "sd": self._root}.get(name, model.variance_formula)
            written = formula(var.name, chosen.value)
            return [closed(Chain(query).then(written, say("naive_bayes.given")), self.world).boxed()]
        before = [self._mean(var, chosen)]
        last = before.pop() if name == "mean" else self._variance(var, chosen, explained=True)
        return [*before, last.boxed()]

    def density(self, finding: Is, chosen: Is) -> list[Block]:
        answer = self._density(finding, chosen).boxed()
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

    def summarised(self, features: Sequence[Var], classes: Sequence[Is]) -> Iterator[Block]:
        """The working of each mean and standard deviation, or of the first if there are many."""
        pairs = [(var, chosen) for var in features for chosen in classes]
        worked = pairs if len(pairs) <= MOST_WORKED else pairs[:1]
        chains = [chain for pair in worked for chain in self._moments(*pair, explained=pair == worked[0])]
        yield from chains
        if chains and worked != pairs:
            yield Note(say("naive_bayes.likewise"))

    def cell(self, moment: Ask) -> Expr:
        """A mean or standard deviation as a table shows it."""
        (var,), (chosen,) = moment.args, moment.given
        assert isinstance(var, Var) and isinstance(chosen, Is)
        return _cell(self._parameters(var.name, chosen.value)[moment.name == "sd"])

    def _formula(self) -> list[Block]:
        model, c = self.world.model, self.any_class
        x = _X if len(model.domains) + len(model.roles.gaussian) == 1 else Sub(_X, (Sym("j"),))
        mean, sd = Sym("mu"), Sym("sigma")
        general = relation(Ask("f", (x,), (c,)), "=", normal_density(x, mean, sd))
        return [
            Note(say("naive_bayes.normal", mean=mean, sd=sd, c=c), once=True),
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
        if compare(normal(evaluate((x - mean) ** 2) / variance), Fraction(_NEAR**2)) > 0:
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

    def _numbers(self, var: Var, chosen: Is) -> tuple[Expr, ...]:
        """The terms of the class's sums as the data has them, unless they are too many to go through."""
        model, rows = self.world.model, self.rows
        assert isinstance(model, Fitted)
        if rows is None or model.counts.moments[var.name][chosen.value].size > limits.TERMS_CHECKED:
            return ()
        weights = rows.weights(model.roles.weight) if model.roles.weight else [Fraction(1)] * len(rows)
        numbers: list[Expr] = []
        for cell, name, weight in zip(
            rows.column(var.name).cells, rows.column(model.roles.target).cells, weights, strict=True
        ):
            if cell and name == chosen.value:
                if weight.denominator > 1:
                    return ()
                numbers += [as_written(cell)] * int(weight)
        return tuple(numbers)

    def _are_listed(self, numbers: Sequence[Expr]) -> bool:
        """Whether a sum is printed term by term."""
        is_small = len(self.rows or ()) <= _MOST_ROWS_LISTED and not self.world.model.roles.weight
        return is_small and 0 < len(numbers) <= MOST_LISTED

    def _mean(self, var: Var, chosen: Is) -> Chain:
        model, query = self.world.model, Ask("mean", (var,), (chosen,))
        assert isinstance(model, Fitted)
        value, moments = model.mean(var.name, chosen.value), model.counts.moments[var.name][chosen.value]
        numbers, size = self._numbers(var, chosen), shown_count(moments.size)
        summed = (
            total(shortened(numbers, 10))
            if self._are_listed(numbers)
            else _sum_of(_X, numbers, moments.total)
        )
        chain = Chain(query, once=query).then(summed / size).then(_plain(evaluate(summed), 12) / size)
        return _ended(chain, value)

    def _variance(self, var: Var, chosen: Is, explained: bool) -> Chain:
        model, query = self.world.model, Ask("variance", (var,), (chosen,))
        assert isinstance(model, Fitted)
        value, options = model.variance(var.name, chosen.value), model.options
        size, added, squares = model.counts.moments[var.name][chosen.value]
        chain, mean = Chain(query, once=query), _plain(added / size)
        divisor = shown_count(size) - 1 if options.variance == "sample" else shown_count(size)
        if as_fraction(divisor) <= 0:
            return NUMBERS.closed(chain.then(decimal(value), say("naive_bayes.floor_alone")))
        if self._are_listed(numbers := self._numbers(var, chosen)):
            deviations = total(shortened(((x - mean) ** 2 for x in numbers), 3, first=2))
        else:
            deviations = _sum_of((_X - mean) ** 2, numbers, squares - added**2 / size)
        lines = [deviations / divisor, _plain(evaluate(deviations)) / decimal(as_fraction(divisor))]
        if evaluate(lines[0]) != value:
            lines = [Call("max", (line, decimal(value))) for line in lines]
        chain = chain.then(lines[0], say(f"naive_bayes.{options.variance}") if explained else None)
        return _ended(chain.then(lines[1]), value)

    def _table(self, pairs: Sequence[tuple[Is, Is]]) -> Grid:
        rows: list[tuple[Words, ...]] = []
        for index, (finding, chosen) in enumerate(pairs):
            term = Ask("density", (finding,), (chosen,))
            density = Claim(term, NUMBERS.carried(self.world.value(term)))
            moments = (Ask(name, (finding.var,), (chosen,)) for name in ("mean", "sd"))
            mean, sd = (Claim(moment, self.cell(moment)) for moment in moments)
            is_first = index == 0 or pairs[index - 1][0] != finding
            rows.append((finding if is_first else "", class_name(chosen), mean, sd, density))
        header = ("", pairs[0][1].var.name, Sym("mu"), Sym("sigma"), say("naive_bayes.density"))
        return Grid(header, tuple(rows), labels=2)

    def _figure(self, finding: Is, classes: Sequence[Is]) -> Iterator[Figure]:
        model, feature, point = self.world.model, finding.var.name, read_number(finding.value)
        normals = ((c.value, model.mean(feature, c.value), model.spread(feature, c.value)) for c in classes)
        curves = tuple(
            (name, mean, variance)
            for name, mean, variance in normals
            if isinstance(mean, Fraction) and isinstance(variance, Fraction)
        )
        if any((point - mean) ** 2 <= _FARTHEST_POINT**2 * variance for _, mean, variance in curves):
            yield Figure(Densities(feature, curves, point))


def _ended(chain: Chain, value: Fraction) -> Chain:
    return replace(chain.then(_plain(value)), with_decimal=True)


def _sum_of(body: Expr, numbers: tuple[Expr, ...], value: Fraction) -> Expr:
    running = (Running(_X, numbers),) if numbers else ()
    return Big("sum", None, body, Known(label("Σ"), value), running=running)


def _cell(parameter: Expr) -> Expr:
    value = evaluate(parameter)
    if not isinstance(value, Fraction) or (isinstance(parameter, Num) and parameter.written):
        return parameter
    return decimal(value) if terminating(value, 6) else Rounded(value, 5)
