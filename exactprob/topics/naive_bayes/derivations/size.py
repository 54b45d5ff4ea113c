"""How many parameters a model has, against a full joint table."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import partial

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Chain, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.mistakes import computing
from exactprob.core.expr.nodes import Ask, Expr, Mul, number, product, total
from exactprob.core.phrase import say
from exactprob.topics.naive_bayes.derivations.factors import repeated
from exactprob.topics.naive_bayes.world import NaiveWorld

_MOST_TERMS = 5  # more features are grouped by their number of values


def derive(world: NaiveWorld) -> Derivation:
    model = world.model
    roles, classes, words = model.roles, number(len(model.classes)), len(model.vocabulary)
    widths = [len(values) for name, values in model.domains.items() if name != roles.words and values]
    groups = [(width, 1) for width in widths] if len(widths) <= _MOST_TERMS else list(Counter(widths).items())
    free = [_times(count, _less_one(width)) for width, count in groups]
    joint = [repeated(number(width), count) for width, count in groups]
    notes = [say("naive_bayes.free_prior"), *([say("naive_bayes.free_categories")] if widths else [])]
    if roles.gaussian:
        free.append(_times(len(roles.gaussian), number(2)))
        notes.append(say("naive_bayes.free_gaussian"))
    if roles.words and model.options.is_bernoulli:
        free.append(number(words))
        joint.append(number(2) ** words)
        notes.append(say("naive_bayes.free_bernoulli", count=words))
    elif roles.words:
        free.append(_less_one(words))
        notes.append(say("naive_bayes.free_words", count=words))
    count = total([_less_one(len(model.classes)), classes * total(free)])
    board = Blackboard(world)
    board.write(*map(Note, notes))
    comparison: list[Block] = []
    if not roles.gaussian and (not roles.words or model.options.is_bernoulli):
        table = Chain(product([classes, *joint]) - 1)
        comparison = [Note(say("naive_bayes.full_table")), board.numbers.closed(table)]
    derivation = board.answered(Chain(Ask("parameters")).then(count), *comparison)
    sums = len(widths) + 1 if roles.words and not model.options.is_bernoulli else len(widths)
    every = count + 1 + classes * sums
    mistake = partial(computing, world, "sums-to-one-ignored", every, say("naive_bayes.sums_ignored"))
    return replace(derivation, mistakes=mistake)


def _less_one(count: int) -> Expr:
    """(count − 1). As a product of one factor, it keeps its brackets in a sum."""
    return Mul((number(count) - 1,))


def _times(count: int, term: Expr) -> Expr:
    return term if count == 1 else count * term
