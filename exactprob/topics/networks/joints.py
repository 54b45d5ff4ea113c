"""Joint probabilities from the factorisation: the sum over hidden variables, written out or eliminated."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.expr.events import And, Prob, prob
from exactprob.core.expr.nodes import Big, Expr, Running, product, relation, shortened, total
from exactprob.core.phrase import Claim, Words, say
from exactprob.render.math.style import SUBSCRIPTS
from exactprob.topics.networks.elimination import Elimination, Factor, Step
from exactprob.topics.networks.net import Case, Net
from exactprob.topics.networks.separation import by_the_graph
from exactprob.topics.networks.tables import case_cells
from exactprob.topics.networks.terms import FactorName

MOST_TERMS = 8
_MOST_NUMBERS = 48  # in one written-out sum
_MOST_SPELLED = 6  # probabilities on a line without a Σ
_CELLS_WORKED = 4  # of a factor; beyond that one is worked, and the others stand in a table
_CELLS_SHOWN = 16
_STEPS_SHOWN = 10  # more lines of factors without their numbers tell a reader nothing
_STEPS_NAMED = 40
_NAMES_LISTED = 6


def is_small(net: Net, fixed: Collection[str], conditions: Collection[str] = ()) -> bool:
    """Whether the sum over the hidden variables is short enough to write out."""
    names = net.ancestry(fixed, conditions)
    terms = net.size(name for name in names if name not in fixed)
    return terms <= MOST_TERMS and terms * len(names) <= _MOST_NUMBERS


def written_out(net: Net, chain: Chain, fixed: Case, conditions: Collection[str] = ()) -> Chain:
    """Go on with the probability as a sum of products. The factors of `conditions` and their ancestors cancel."""
    names = net.ancestry(fixed, conditions)
    hidden = [name for name in names if name not in fixed]
    cases = [{**fixed, **case} for case in net.cases(hidden)]
    added = total(product(_factor(net, name, case) for name in names) for case in cases)
    if hidden and len(cases) * len(names) > _MOST_SPELLED:
        running = {name: net.running(name) for name in hidden}
        body = product(_factor(net, name, fixed, running) for name in names)
        for name in reversed(hidden[1:]):
            body = _sum_over(net, name, body)
        added = _sum_over(net, hidden[0], body, added)
    reason = say("networks.summed_over" if hidden else "networks.factorisation", hidden=_vars(net, hidden))
    if conditions:
        reason = say("networks.condition_cancels", reason=reason)
    chain = by_the_graph(net, chain, added, reason)
    numbers = total(product(net.nodes[name].written(case) for name in names) for case in cases)
    return chain.then(numbers, say("networks.from_tables"))


def left_out(net: Net, named: Collection[str]) -> list[Block]:
    """Why some variables are not in the sum."""
    needed = set(net.ancestry(named))
    others = [name for name in net.nodes if name not in needed]
    if len(others) > _NAMES_LISTED:
        return [Note(say("networks.many_left_out", count=len(others)), once=True)]
    return [Note(say("networks.left_out", names=_vars(net, others)), once=True)] if others else []


def eliminated(net: Net, fixed: Case, kept: Sequence[str]) -> tuple[list[Block], list[tuple[Expr, ...]]]:
    """The steps of the elimination, and for each case of the kept variables the lines that give P(kept, fixed)."""
    run = Elimination(net, fixed, kept)
    if len(run.steps) > _STEPS_SHOWN:
        return [_summary(net, run)], [(net.carried(value),) for value in run.result.values()]
    lines = _Lines(net, run, fixed, kept)
    blocks: list[Block] = [Note(say("networks.elimination"), once=True)] if run.steps else []
    for step in run.steps[: len(lines.made)]:
        blocks += lines.worked(step)
    if not kept:
        return blocks, [(lines.closing(), lines.closing_numbers({}))]
    blocks.append(_for_all_values(lines.joint, lines.closing()))
    return blocks, [(lines.closing_numbers(case),) for case in net.cases(kept)]


class _Lines:
    """An elimination as lines g₁(a) = Σ …, with the arithmetic of the factors that it has `made`."""

    def __init__(self, net: Net, run: Elimination, fixed: Case, kept: Sequence[str]) -> None:
        self._net, self._run, self._fixed = net, run, fixed
        self.joint = Prob(And((*map(net.running, kept), *net.events(fixed))))
        # Where the last sum leaves one factor, that factor is the joint probability and needs no name.
        self._ends_in_joint = bool(run.steps) and len(run.left) == 1
        self.made = [step.result for step in (run.steps[:-1] if self._ends_in_joint else run.steps)]

    def worked(self, step: Step) -> Iterator[Block]:
        net, heading, names = self._net, self._factor_name(step.result), list(step.result.strides)
        if not names:
            numbers = self._numbers(step, {})
            yield Chain(heading).then(self._summed(step)).then(numbers).then(self._entry(step.result, {}))
            return
        yield _for_all_values(heading, self._summed(step))
        cases = (
            net.cases(names)
            if net.size(names) <= _CELLS_SHOWN
            else [{n: net.nodes[n].values[0] for n in names}]
        )
        terms = [replace(heading, args=net.events(case)) for case in cases]
        for term, case in list(zip(terms, cases, strict=True))[
            : len(cases) if len(cases) <= _CELLS_WORKED else 1
        ]:
            yield Chain(term).then(self._numbers(step, case)).then(self._entry(step.result, case))
        if net.size(names) > _CELLS_SHOWN:
            yield Note(say("networks.other_cells", count=net.size(names) - 1))
        elif len(cases) > _CELLS_WORKED:
            cells = (
                Claim(term, self._entry(step.result, case)) for term, case in zip(terms, cases, strict=True)
            )
            rows: list[tuple[Words, ...]] = [
                (*case_cells(net, c), cell) for c, cell in zip(cases, cells, strict=True)
            ]
            yield Grid((*heading.args, heading), tuple(rows), labels=len(names))

    def closing(self) -> Expr:
        """The joint probability in terms of the factors that are left."""
        run = self._run
        return self._summed(run.steps[-1]) if self._ends_in_joint else product(map(self._named, run.left))

    def closing_numbers(self, case: Case) -> Expr:
        if self._ends_in_joint:
            return self._numbers(self._run.steps[-1], case)
        return product(self._entry(factor, case) for factor in self._run.left)

    def _summed(self, step: Step) -> Expr:
        body = product(map(self._named, step.factors))
        return _sum_over(self._net, step.hidden, body, self._named(step.result))

    def _numbers(self, step: Step, case: Case) -> Expr:
        cases = ({**case, step.hidden: value} for value in self._net.nodes[step.hidden].values)
        return total(
            shortened(product(self._entry(factor, each) for factor in step.factors) for each in cases)
        )

    def _entry(self, factor: Factor, case: Case) -> Expr:
        net = self._net
        if isinstance(factor.source, str):
            return net.nodes[factor.source].written({**self._fixed, **case})
        place = sum(
            stride * net.nodes[name].values.index(case[name]) for name, stride in factor.strides.items()
        )
        return net.carried(factor.value(place))

    def _named(self, factor: Factor) -> Expr:
        if isinstance(factor.source, str):
            running = {name: self._net.running(name) for name in factor.strides}
            return _factor(self._net, factor.source, self._fixed, running)
        return self.joint if factor.source > len(self.made) else self._factor_name(factor)

    def _factor_name(self, factor: Factor) -> FactorName:
        name, arguments = f"g{factor.source}", tuple(map(self._net.running, factor.strides))
        tables, fixed = tuple(self._tables_in(factor)), tuple(self._fixed.items())
        return FactorName(name.translate(SUBSCRIPTS), arguments, symbol=name, tables=tables, fixed=fixed)

    def _tables_in(self, factor: Factor) -> Iterator[str]:
        if isinstance(factor.source, str):
            yield factor.source
        else:
            for part in self._run.steps[factor.source - 1].factors:
                yield from self._tables_in(part)


def _for_all_values(name: Expr, definition: Expr) -> Formula:
    return Formula(relation(name, "=", definition), stated=True, term=name)


def _sum_over(net: Net, name: str, body: Expr, meaning: Expr | None = None) -> Big:
    events = tuple(net.event(name, value) for value in net.nodes[name].values)
    return Big("sum", net.running(name), body, meaning, running=(Running(net.running(name), events),))


def _summary(net: Net, run: Elimination) -> Note:
    count, cells = len(run.steps), max(len(step.result.cells) for step in run.steps)
    if count > _STEPS_NAMED:
        return Note(say("networks.long_elimination", count=count, cells=cells))
    order = tuple(step.hidden for step in run.steps)
    return Note(say("networks.elimination_order", count=count, order=order, cells=cells))


def _vars(net: Net, names: Sequence[str]) -> tuple[Expr, ...]:
    return tuple(map(net.vars.__getitem__, names))


def _factor(net: Net, name: str, case: Case, shown: Mapping[str, Expr] | None = None) -> Prob:
    own, *parents = (
        shown[each] if shown and each in shown else net.event(each, case[each])
        for each in (name, *net.nodes[name].parents)
    )
    return prob(own, *parents)
