"""Joint probabilities from the factorisation: the sum over hidden variables, written out or eliminated."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import And, Prob
from exactprob.core.expr.nodes import Ask, Big, Expr, product, relation, total
from exactprob.core.phrase import Words, say
from exactprob.topics.networks.elimination import Elimination, Factor
from exactprob.topics.networks.net import Case, Net
from exactprob.topics.networks.separation import by_the_graph
from exactprob.topics.networks.tables import case_cells

MOST_TERMS = 8
_MOST_NUMBERS = 48  # in one written-out sum
_MOST_SPELLED = 6  # probabilities on a line without a Σ
_STEPS_WITH_TABLES = 6
_CELLS_SHOWN = 8
_STEPS_SHOWN = 10  # more lines of factors without their numbers tell a reader nothing
_STEPS_NAMED = 40
_NAMES_LISTED = 6


def is_small(net: Net, fixed: Collection[str], conditions: Collection[str] = ()) -> bool:
    names = net.ancestry(fixed, conditions)
    terms = net.size(name for name in names if name not in fixed)
    return terms <= MOST_TERMS and terms * len(names) <= _MOST_NUMBERS


def written_out(net: Net, chain: Chain, fixed: Case, conditions: Collection[str] = ()) -> Chain:
    """The chain's probability as a sum of products. The factors of `conditions` and their ancestors cancel."""
    names = net.ancestry(fixed, conditions)
    hidden = [name for name in names if name not in fixed]
    cases = [{**fixed, **case} for case in net.cases(hidden)]
    added = total(product(_factor(net, name, case) for name in names) for case in cases)
    if hidden and len(cases) * len(names) > _MOST_SPELLED:
        running = {name: net.running(name) for name in hidden}
        body = product(_factor(net, name, fixed, running) for name in names)
        for name in reversed(hidden):
            body = Big("sum", running[name], body, added)
        added = body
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
        return [Note(say("networks.many_left_out", count=len(others)))]
    return [Note(say("networks.left_out", names=_vars(net, others)))] if others else []


def eliminated(net: Net, fixed: Case, kept: Sequence[str]) -> tuple[list[Block], list[Value]]:
    """The steps of the elimination, and P(kept, fixed) for each case of the kept variables."""
    run = Elimination(net, fixed, kept)
    if len(run.steps) > _STEPS_SHOWN:
        return [_summary(net, run)], run.result.values()
    events = dict(zip(fixed, net.events(fixed), strict=True))
    symbols = {name: events.get(name) or net.running(name) for name in net.ancestry((*fixed, *kept))}
    joint = Prob(And((*map(net.running, kept), *events.values())))
    # Where the last sum leaves one factor, that factor is the joint probability and needs no name.
    ends_in_joint = bool(run.steps) and len(run.left) == 1
    shown: dict[str | int, Expr] = {len(run.steps): joint} if ends_in_joint else {}

    def named(factor: Factor) -> Expr:
        if factor.source not in shown:
            if isinstance(factor.source, str):
                shown[factor.source] = _factor(net, factor.source, fixed, symbols)
            else:
                shown[factor.source] = Ask(
                    f"g{factor.source}", tuple(map(symbols.__getitem__, factor.strides))
                )
        return shown[factor.source]

    lines = [
        relation(named(step.result), "=", Big("sum", symbols[step.hidden], product(map(named, step.factors))))
        for step in run.steps
    ]
    if not ends_in_joint:
        lines.append(relation(joint, "=", product(map(named, run.left))))
    blocks: list[Block] = [Note(say("networks.elimination"))] if run.steps else []
    blocks += (Formula(line, stated=True) for line in lines)
    made = [step.result for step in (run.steps[:-1] if ends_in_joint else run.steps)]
    if len(made) <= _STEPS_WITH_TABLES and all(len(factor.cells) <= _CELLS_SHOWN for factor in made):
        blocks += (_tabulated(net, factor, named(factor)) for factor in made)
    return blocks, run.result.values()


def _summary(net: Net, run: Elimination) -> Note:
    count, cells = len(run.steps), max(len(step.result.cells) for step in run.steps)
    if count > _STEPS_NAMED:
        return Note(say("networks.long_elimination", count=count, cells=cells))
    order = tuple(step.hidden for step in run.steps)
    return Note(say("networks.elimination_order", count=count, order=order, cells=cells))


def _tabulated(net: Net, factor: Factor, heading: Expr) -> Grid:
    names = list(factor.strides)
    pairs = zip(net.cases(names), factor.values(), strict=True)
    rows: tuple[tuple[Words, ...], ...] = tuple(
        (*case_cells(net, case), net.shown(value)) for case, value in pairs
    )
    return Grid((*map(net.running, names), heading), rows, labels=len(names))


def _vars(net: Net, names: Sequence[str]) -> tuple[Expr, ...]:
    return tuple(map(net.vars.__getitem__, names))


def _factor(net: Net, name: str, case: Case, shown: Mapping[str, Expr] | None = None) -> Prob:
    own, *parents = (
        shown[each] if shown and each in shown else net.event(each, case[each])
        for each in (name, *net.nodes[name].parents)
    )
    return Prob(own, And(tuple(parents)) if len(parents) > 1 else parents[0] if parents else None)
