"""What a student is given: the law, the sample and the prior."""

from __future__ import annotations

from functools import partial

from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import Sym
from exactprob.core.phrase import Words, say
from exactprob.topics.estimate.sampling import Sampling
from exactprob.topics.shared.topic import COLUMNS_SHOWN

_VALUES_LISTED = 20  # more are put into a table of counts, if that is narrow enough
_MOST_LISTED = 100


def statement(sampling: Sampling) -> tuple[Block, ...]:
    law = say(
        "estimate.law",
        law=sampling.law.said_of(Sym("X")),
        unknowns=sampling.unknowns,
        count=len(sampling.unknowns),
    )
    blocks = [Note(law, once=True), *_sample(sampling)]
    if sampling.prior:
        blocks.append(
            Note(say("estimate.prior", law=sampling.prior.said_of(sampling.unknowns[0])), once=True)
        )
    return tuple(blocks)


def _sample(sampling: Sampling) -> tuple[Block, ...]:
    if sampling.size > _VALUES_LISTED and len(sampling.counts) <= COLUMNS_SHOWN + 3:
        written = {as_fraction(each): each for each in sampling.sample}
        values = sorted(written)
        header: tuple[Words, ...] = (say("estimate.value"), *map(written.__getitem__, values))
        counts: tuple[Words, ...] = (say("common.count"), *map(sampling.counts.__getitem__, values))
        table = Grid(header, (counts,), labels=len(header), once=True)
        return Note(say("estimate.sample_below", size=sampling.size), once=True), table
    if sampling.size > _MOST_LISTED:
        words = say("estimate.sample_not_shown", size=sampling.size)
        return (Note(words, once=True, in_full=partial(_listed, sampling)),)
    return _listed(sampling)


def _listed(sampling: Sampling) -> tuple[Block]:
    name = "observation" if sampling.size == 1 else "sample"
    return (Note(say(f"estimate.{name}", size=sampling.size, values=sampling.sample), once=True),)
