"""What the teacher should know about the variants before she hands them out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from exactprob.core.derivation.blocks import Note
from exactprob.core.errors import listed
from exactprob.course.variants.issuing import Batch
from exactprob.course.variants.plan import Plan
from exactprob.course.variants.spread import hardly_varied


def on_variety(plans: Sequence[Plan], batch: Batch) -> Iterator[str]:
    if common := [str(number) for number, plan in enumerate(plans, 1) if not plan.varies]:
        yield f"The same for everyone, having nothing to vary: problem {listed(common)}."
    asked = [(plan.varies, question.answer is None) for plan in plans for question in plan.original.questions]
    computed = [place for place, kind in enumerate(asked) if all(kind)]
    answers = [tuple(handout.answers[place] for place in computed) for handout in batch.handouts]
    if alike := list(hardly_varied([batch.labels[place] for place in computed], answers)):
        yield f"Could not be varied, so that most variants have the same answer: {listed(alike, len(alike))}."
    if prose := [label for label, kind in zip(batch.labels, asked, strict=True) if kind == (True, False)]:
        yield f"Your answer in prose is not checked. It must hold for every variant: {listed(prose)}."


def on_missing_data(plans: Sequence[Plan]) -> Iterator[str]:
    for plan in plans:
        drawn = bool(plan.resampler and plan.resampler.is_sample)
        is_stated = plan.original.setup == "question" and not drawn
        stated = [
            *(plan.original.topic.statement() if is_stated else ()),
            *(b for w in plan.solved for b in w.given),
        ]
        if any(isinstance(block, Note) and block.in_full for block in stated):
            yield f"The data of {plan.original.name} is too large for the sheet. Hand it out as a file."
