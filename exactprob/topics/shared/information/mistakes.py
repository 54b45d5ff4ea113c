"""What students get wrong about entropy, and what they get by rounding on the way."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.answers import Labels
from exactprob.core.derivation.blocks import Decision
from exactprob.core.derivation.information import MEASURES
from exactprob.core.derivation.mistakes import Alternative, computing, other_quantity
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.rounding import rounded
from exactprob.core.exact.values import added, digits, has_symbols
from exactprob.core.expr.events import Prob, as_variable, is_event
from exactprob.core.expr.nodes import Ask, Call, Expr, Rounded, number, total
from exactprob.core.expr.splits import BestSplit
from exactprob.topics.shared.information.branches import Node, Split
from exactprob.topics.shared.information.phrases import said

_TWO = (number(2),)
_PLACES_ON_THE_WAY = (2, 3, 4)


def _computing(node: Node, id: str, computed: Expr) -> Iterator[Alternative]:
    words = said(id.replace("-", "_"))
    return computing(node.topic.world, id, computed, words)


def _in_any_measure(query: Ask, node: Node) -> Iterator[Alternative]:
    if node.path:
        everywhere = replace(query, given=tuple(part for part in query.given if not is_event(part)))
        yield from other_quantity(node.topic.world, "condition-ignored", everywhere, query)
    if node.measure == "entropy":
        yield from _computing(node, "natural-logarithm", query * Call("ln", _TWO))
        yield from _computing(node, "decimal-logarithm", query * Call("log10", _TWO))
        yield from _computing(node, "sign-lost", -query)


def of_measure(query: Ask, node: Node, split: Split | None) -> Iterator[Alternative]:
    world = node.topic.world
    yield from _in_any_measure(query, node)
    if node.measure == "gini":
        yield from _computing(node, "not-subtracted", 1 - query)
    if split:
        yield from _computing(node, "unweighted", Rounded(split.unweighted))
        yield from _computing(node, "branches-added", len(split.branches) * Rounded(split.unweighted))
        swapped = Ask(query.name, split.terms, (*map(as_variable, node.targets), *node.path))
        yield from other_quantity(world, "swapped-conditional", swapped, query)
        joint = Ask(query.name, (*split.terms, *node.targets), node.path)
        yield from other_quantity(world, "joint-for-conditional", joint, query)
    elif node.targets[1:] and node.measure == "entropy":
        each = (Ask("entropy", (target,), node.path) for target in node.targets)
        yield from _computing(node, "entropies-added", total(each))


def of_gain(query: Ask, split: Split) -> Iterator[Alternative]:
    node, remainder = split.node, split.node.asked(*split.terms)
    yield from _in_any_measure(query, node)
    yield from other_quantity(node.topic.world, "remainder-for-gain", remainder, query)
    yield from _computing(node, "unweighted", node.asked() - Rounded(split.unweighted))
    if node.path:
        yield from _computing(node, "root-entropy", Ask("entropy", node.targets) - remainder)


def of_best_split(query: BestSplit, splits: Mapping[str, Split]) -> Iterator[Alternative]:
    def choosing(id: str, scores: Mapping[str, Value]) -> Alternative:
        winners = Decision(tuple((name, Rounded(score)) for name, score in scores.items())).winners
        return Alternative(id, Labels(winners, tuple(scores)), said(id.replace("-", "_")))

    yield choosing("worst-split", {name: split.value for name, split in splits.items()})
    yield choosing("unweighted", {name: -split.unweighted for name, split in splits.items()})


def is_shorthand(query: Ask, term: Expr) -> bool:
    """Whether the term may be meant within a branch, as P(yes), or of one, as Entropy(sunny) and Gini(Wind)."""
    if term == query or not (query.given or query.name in ("information_gain", "best_split")):
        return False
    if isinstance(term, Ask) and term.name in MEASURES:
        is_joint = term.name != "information_gain" and len(term.args) > 1
        return not is_joint and not any(map(is_event, term.given))
    return isinstance(term, Prob) and term.given is None


def from_rounded_entropies(split: Split | None, as_gain: bool) -> Iterator[Value]:
    """The results of a reader who rounds each entropy as she goes, as books do: 0.940 − 0.694 for 0.2467."""
    if split is None or split.node.measure != "entropy" or has_symbols(split.value):
        return
    for places in _PLACES_ON_THE_WAY:
        branches = split.branches.items()
        mean = added(split.weights[event] * _at(places, branch.value) for event, branch in branches)
        for remainder in (mean, _at(places, mean), _at(places, split.value)):
            yield _at(places, split.node.value) - remainder if as_gain else remainder


def _at(places: int, value: Value) -> Fraction:
    return rounded(value if isinstance(value, Fraction) else digits(value, 20).value, -places).value
