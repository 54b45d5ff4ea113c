"""A network on the page: its graph, its tables and its factorisation."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial

from exactprob.core.derivation import laws as rules
from exactprob.core.derivation.blocks import Block, Chain, Figure, Grid, Note
from exactprob.core.expr.domains import TRUE
from exactprob.core.expr.events import Alias, Prob, Var, both, prob
from exactprob.core.expr.nodes import Expr, label, product
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.networks.net import Case, Net
from exactprob.topics.networks.pictures import Graph

_NODES_DRAWN = 14
_ROWS_SHOWN = 60
_VALUES_SHOWN = 6
_NODES_FACTORISED = 8
_NAMES_LISTED = 6
_LONGEST_PRODUCT = 64  # characters


def case_cells(net: Net, case: Case) -> tuple[Expr, ...]:
    return tuple(
        net.event(name, value) if _is_event(net, name) else label(value) for name, value in case.items()
    )


def _is_event(net: Net, name: str) -> bool:
    return net.nodes[name].variable.is_event or net.nodes[name].variable.is_true_or_false


def is_drawn(net: Net) -> bool:
    """Whether the statement shows the whole graph."""
    return len(net.nodes) <= _NODES_DRAWN


def graph(
    net: Net, names: Collection[str], asked: Collection[str] = (), observed: Collection[str] = ()
) -> list[Block]:
    edges = tuple((parent, name) for name in names for parent in net.nodes[name].parents)
    if len(names) > _NODES_DRAWN or not edges:
        return []
    return [Figure(Graph(tuple(names), edges, frozenset(asked), frozenset(observed)))]


def tables(net: Net) -> list[Block]:
    nodes = net.nodes.values()
    if sum(len(node.rows) for node in nodes) > _ROWS_SHOWN or any(
        len(n.values) > _VALUES_SHOWN for n in nodes
    ):
        arrows = sum(len(node.parents) for node in nodes)
        words = say("networks.not_shown", variables=len(nodes), arrows=arrows)
        return [Note(words, once=True, in_full=partial(_every_table, net))]
    return _every_table(net)


def _every_table(net: Net) -> list[Block]:
    return [_table(net, name) for name in net.nodes]


def _table(net: Net, name: str) -> Grid:
    node = net.nodes[name]
    parents = tuple(net.vars[parent] for parent in node.parents)
    values = node.values[:1] if len(node.values) == 2 else node.values
    rows = [_row(net, name, case, values) for case in net.cases(node.parents)]
    return Grid(
        (*parents, *(prob(net.event(name, v), *parents) for v in values)),
        tuple(rows),
        labels=len(parents),
        once=True,
    )


def _row(net: Net, name: str, case: Case, values: Sequence[str]) -> tuple[Words, ...]:
    terms = (prob(net.event(name, value), *net.events(case)) for value in values)
    entries = map(Claim, terms, net.nodes[name].row(case).written)
    return (*(_parent_cell(net, *pair) for pair in case.items()), *entries)


def _parent_cell(net: Net, name: str, value: str) -> Words:
    if net.nodes[name].variable.is_event:
        return say("common.yes" if value == TRUE else "common.no")
    return label(value)


def is_long_winded(net: Net) -> bool:
    """Whether the factorisation would not fit a line with the variables' full names."""
    length = sum(len(" | ".join((name, *node.parents))) + len("P() × ") for name, node in net.nodes.items())
    return is_drawn(net) and length > _LONGEST_PRODUCT and any(len(name) > 2 for name in net.nodes)


def letters(net: Net) -> list[Block]:
    """The sentence that introduces the short names, if there are any."""
    pairs = tuple(
        say("networks.letter_for", letter=var, name=Var.of(net.nodes[name].variable))
        for name, var in net.vars.items()
        if net.printed_name(name) != name
    )
    return [Note(say("networks.letters", pairs=pairs), once=True)] if pairs else []


def normalised(net: Net, names: Collection[str]) -> list[Block]:
    """A sentence about the rows that were divided by their sum, if those variables have any."""
    changed = tuple(net.vars[name] for name in net.nodes if net.nodes[name].was_normalised)
    if not any(net.nodes[name].was_normalised for name in names):
        return []
    which = changed if len(changed) <= _NAMES_LISTED else say("networks.some_variables", count=len(changed))
    return [Note(say("networks.normalised", names=which), once=True)]


def factorisation(net: Net) -> list[Block]:
    """The chain rule, and what the network leaves of it."""
    if len(net.nodes) > _NODES_FACTORISED:
        return [Note(say("networks.factorises"), once=True)]
    # The line holds for all values. It prints the names, and is verified for one case that can occur.
    case: dict[str, str] = {}
    for name, node in net.nodes.items():
        chances = zip(node.values, node.row(case).chances, strict=True)
        case[name] = next(value for value, chance in chances if chance != 0)
    shown = {name: Alias(net.printed_name(name), net.event(name, value)) for name, value in case.items()}
    factors = (
        prob(shown[name], *(shown[parent] for parent in node.parents)) for name, node in net.nodes.items()
    )
    rule = rules.chain_rule(list(shown.values()))
    chain = (
        Chain(Prob(both(*shown.values())), once=True)
        .then(rule.expr, rule.reason)
        .then(product(factors), say("networks.parents_only"), assumes=net.assumption(net.nodes))
    )
    return [chain] if chain.steps else []
