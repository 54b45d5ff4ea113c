"""The derivations of entropy, information gain, Gini impurity and the best split."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cmp_to_key, partial
from itertools import pairwise, product

from exactprob.core import limits
from exactprob.core.derivation.blocks import Chain, Decision, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.information import splits_and_condition
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.rounding import readable_text
from exactprob.core.exact.values import compare, has_symbols, normal, same
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.events import Var, is_event
from exactprob.core.expr.nodes import (
    Ask,
    Boxed,
    Expr,
    Label,
    Relation,
    Rounded,
    Sym,
    decimal,
    number,
    relation,
)
from exactprob.core.expr.splits import BestSplit, is_cut_in_two
from exactprob.core.phrase import Claim
from exactprob.topics.shared.information import mistakes
from exactprob.topics.shared.information.branches import Node, Split
from exactprob.topics.shared.information.page import MOST_ROWS, Page
from exactprob.topics.shared.information.phrases import said
from exactprob.topics.shared.random_variables import typed_name
from exactprob.topics.shared.topic import Topic

_THRESHOLD = Sym("t")


def derive(topic: Topic, query: Ask) -> Derivation:
    splits, given = splits_and_condition(query)
    by_gini = query.by_gini if isinstance(query, BestSplit) else query.name == "gini"
    targets = query.args if query.name in ("entropy", "gini") else query.args[:1]
    node = Node(topic, "gini" if by_gini else "entropy", targets, tuple(filter(is_event, query.given)))
    try:
        if given is not None and topic.world.probability(given) == 0:
            return topic.impossible(given)
        page = Page(topic, node.measure)
        if isinstance(query, BestSplit):
            found = _best_split(page, node, query)
        else:
            found = (_gain if query.name == "information_gain" else _measure)(page, node, query, splits)
        return replace(found, is_shorthand=partial(mistakes.is_shorthand, query))
    except NoValue:
        raise InputError(
            f"{query.name} needs a whole distribution with finitely many values, and the model gives none here. "
            "Ask for single probabilities."
        ) from None


def _measure(page: Page, node: Node, query: Ask, splits: Sequence[Expr]) -> Derivation:
    split = node.split(*splits) if splits else None
    with page.leading_to(query):
        page.show_source(node, (*splits, *node.targets))
    page.define()
    if split:
        page.branches([split])
    chain = replace(page.of_split(split) if split else page.of_node(node), start=query)
    return Derivation(
        (*page.board.blocks, chain.boxed()),
        page.topic.world,
        mistakes=partial(mistakes.of_measure, query, node, split),
        near_keys=partial(mistakes.from_rounded_entropies, split, as_gain=False),
    )


def _gain(page: Page, node: Node, query: Ask, splits: Sequence[Expr]) -> Derivation:
    before, after = node.split(*splits) if splits else None, node.split(query.args[1], *splits)
    asked = node.asked(*after.terms)
    with page.leading_to(asked):
        page.show_source(node, (*after.terms, *node.targets))
    page.define()
    if before:
        with page.leading_to(node.asked(*splits)):
            page.branches([before])
    page.keep(page.of_split(before) if before else page.of_node(node))
    with page.leading_to(asked):
        page.branches([after])
    page.keep(page.of_split(after))
    known, remaining = page.alike([(before or node).value, after.value])
    chain, gain = Chain(query).then(node.asked(*splits) - asked), (before or node).value - after.value
    if same(gain, Fraction(0)) and isinstance(known, Rounded):
        closing = chain.then(number(0), said("exactly_equal"))
    elif has_symbols(gain):
        closing = chain.then(known - remaining).then(page.shown(normal(gain)))
    else:
        closing = page.closed(chain.then(known - remaining), normal(gain))
    derivation = Derivation((*page.board.blocks, closing.boxed()), page.topic.world)
    if before:
        return derivation
    return replace(
        derivation,
        mistakes=partial(mistakes.of_gain, query, after),
        near_keys=partial(mistakes.from_rounded_entropies, after, as_gain=True),
    )


def _best_split(page: Page, node: Node, query: BestSplit) -> Derivation:
    if len(node.classes) == 1:
        return page.board.undefined(said("pure", event=next(iter(node.classes))))
    if not query.candidates:
        return page.board.undefined(said("nothing_left"))
    page.define()
    if not query.by_gini:
        page.keep(page.of_node(node))
    splits = [
        _cut(page, node, each) if is_cut_in_two(each) else node.split(each) for each in query.candidates
    ]
    if any(has_symbols(split.value) for split in splits):
        raise InputError("which split is best depends on the symbols. Ask for each information gain.")
    page.branches(splits)
    for split in splits:
        page.keep(
            page.of_split(split, in_short=True) if query.by_gini else _gain_in_one_line(page, query, split)
        )
    candidates = {typed_name(candidate): candidate for candidate in query.candidates}
    by_name = dict(zip(candidates, splits, strict=True))
    scores = tuple((name, page.shown(split.gain)) for name, split in by_name.items())
    decision = Decision(scores, terms=tuple(query.worth(split.terms[0]) for split in splits))
    winners = tuple(Boxed(Label(name)) for name in decision.winners)
    ending = "tie" if winners[1:] else "least_gini" if query.by_gini else "greatest_gain"
    tests = {name: by_name[name].terms[0] for name in decision.winners}
    cuts = {
        name: test for name, test in tests.items() if isinstance(test, Relation) and test != candidates[name]
    }
    with_test = said("with_test", tests=tuple(cuts.values())) if cuts else ""
    return Derivation(
        (*page.board.blocks, replace(decision, words=said(ending, winners=winners, test=with_test))),
        page.topic.world,
        mistakes=partial(mistakes.of_best_split, query, by_name),
        other_names=partial(_spellings, cuts),
    )


def _spellings(cuts: Mapping[str, Relation]) -> Iterator[tuple[str, str]]:
    """An attribute with its best threshold names that attribute."""
    for name, test in cuts.items():
        threshold = readable_text(as_fraction(test.terms[-1]))
        for sign, space in product(("<", "<=", "≤", ">", ">=", "≥"), ("", " ")):
            yield space.join((name, sign, threshold)), name


def _gain_in_one_line(page: Page, query: BestSplit, split: Split) -> Chain:
    line = page.shown(split.node.value) - page.weighted(split)
    return page.closed(Chain(query.worth(split.terms[0])).then(line), split.gain)


def _cut(page: Page, node: Node, measurement: Expr) -> Split:
    """The best split of a measurement in two, and of equally good ones the first."""
    assert isinstance(measurement, Var)
    taken = page.topic.world.distribution(measurement, node.given)
    numbers = sorted({measurement.domain.number(str(value)) for value in taken})
    thresholds = [decimal((below + above) / 2) for below, above in pairwise(numbers)]
    if len(thresholds) > limits.THRESHOLDS:
        raise InputError(
            f"{typed_name(measurement)} has over {limits.THRESHOLDS} thresholds, the limit. "
            "List the candidates, as in best_split(Y, A, X <= 5)."
        )
    if not thresholds:
        return node.split(measurement)
    splits = {each: node.split(relation(measurement, "≤", each)) for each in thresholds}
    least = min((split.value for split in splits.values()), key=cmp_to_key(compare))
    best, *ties = (each for each, split in splits.items() if compare(split.value, least) == 0)
    verdict = said("tied_thresholds", tied=(best, *ties)) if ties else said("best_threshold", best=best)
    if len(splits) > MOST_ROWS // 2:
        words = said("best_of_many", measurement=measurement, count=len(splits), verdict=verdict)
        page.board.write(Note(words))
    elif len(splits) > 1:
        header = (_THRESHOLD, node.asked(relation(measurement, "≤", _THRESHOLD)))
        values = page.alike([split.value for split in splits.values()])
        terms = (node.asked(*split.terms) for split in splits.values())
        rows = zip(splits, map(Claim, terms, values), strict=True)
        words = said("thresholds", measurement=measurement, letter=_THRESHOLD, verdict=verdict)
        page.board.write(Note(words), Grid(header, tuple(rows)))
    return splits[best]
