"""Printing the questions of one problem in turn, without saying anything twice."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from exactprob.core.derivation.blocks import FROM_ABOVE, Block, Chain, Note
from exactprob.core.derivation.derivation import once_key
from exactprob.core.derivation.worked import Worked
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, Known
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Phrase, say

_ABOVE = say("common.above")


class _Earlier(NamedTuple):
    question: str
    chain: Chain


@dataclass
class Pages:
    """What the reader has seen so far. A result holds only for the model that it was worked out in."""

    _shown: set[Hashable] = field(default_factory=set)
    _definitions: dict[str, Note] = field(default_factory=dict)
    _chains: dict[Hashable, _Earlier] = field(default_factory=dict)
    _answers: dict[tuple[Hashable, Expr], _Earlier] = field(default_factory=dict)

    def stated(self, blocks: Iterable[Block]) -> tuple[Block, ...]:
        """The blocks of a statement that are new to the reader."""
        return tuple(block for block in blocks if self._is_new(block, None))

    def solution(self, worked: Worked) -> tuple[Block, ...]:
        """A question's solution, in which what an earlier question has worked out is cited."""
        model = worked.model if worked.rests_on is None else (worked.model, worked.rests_on)
        id = worked.question.id
        self.stated(worked.implied)
        kept: list[Block] = []
        cited: dict[Expr, tuple[str, Chain]] = {}
        for block in self._still_needed(worked.blocks, model):
            earlier = self._earlier(block, model)
            if earlier is None:
                kept += [block] if self._is_new(block, model) or _is_answer(block) else []
            elif _is_answer(block) or earlier.chain.at or earlier.chain.start not in cited:
                line = replace(earlier.chain.in_short(_from([earlier.question])), is_answer=_is_answer(block))
                cited[line.start] = earlier.question, line
                kept.append(line)
        for chain in (block for block in kept if isinstance(block, Chain)):
            self._chains.setdefault(_known_by(chain, model), _Earlier(id, chain))
            if chain.is_answer and chain.start == worked.query:
                self._answers.setdefault((model, chain.start), _Earlier(id, chain))
        self.stated(worked.derivation.stands_for)
        return _cited_in_place(kept, cited)

    def _still_needed(self, blocks: Sequence[Block], model: Hashable) -> Iterator[Block]:
        """The blocks, without those that only lead up to a result that is recalled from an earlier question."""
        chains = (block for block in blocks if isinstance(block, Chain) and block.recalled)
        known = {chain.start for chain in chains if _known_by(chain, model) in self._chains}
        for block in blocks:
            own = block.start if isinstance(block, Chain) else None
            if known.isdisjoint(term for term in block.serves if term != own):
                yield block

    def _is_new(self, block: Block, model: Hashable) -> bool:
        if isinstance(block, Note) and block.defines:
            is_new = self._definitions.get(block.defines) != block
            self._definitions[block.defines] = block
            return is_new
        if (key := once_key(block)) is None:
            return True
        # A block that is its own key says the same in every model.
        key = key if key is block else (model, key)
        is_new = key not in self._shown
        self._shown.add(key)
        return is_new

    def _earlier(self, block: Block, model: Hashable) -> _Earlier | None:
        """The chain of an earlier question that makes this block needless."""
        for term in block.serves:
            if (model, term) in self._answers:
                return self._answers[model, term]
        if not isinstance(block, Chain) or (block.once and not block.recalled and not block.is_answer):
            return None
        answered = self._answers.get((model, block.start))
        # A chain with ∝ starts as an answer does, but ends in another number.
        if answered and not block.is_answer and answered.chain.last == block.last:
            return answered
        earlier = self._chains.get(_known_by(block, model))
        if earlier is None or (block.is_answer and earlier.chain.steps != block.steps):
            return None  # the same answer by another method is asked for the sake of its working
        return earlier if block.recalled or len(block.steps) > 2 else None


def _known_by(chain: Chain, model: Hashable) -> Hashable:
    return model, once_key(chain) if chain.recalled else (chain.start, chain.steps)


def _is_answer(block: Block) -> bool:
    return isinstance(block, Chain) and block.is_answer


def _from(questions: Sequence[str], also_above: bool = False) -> Phrase:
    parts = tuple(say("common.part", id=id) for id in dict.fromkeys(questions))
    return say("common.from_parts", parts=(*parts, _ABOVE) if also_above else parts)


def _cited_in_place(blocks: list[Block], cited: dict[Expr, tuple[str, Chain]]) -> tuple[Block, ...]:
    """Where a step puts a cited result in, that step names the question, and the result needs no line."""
    if not cited:
        return tuple(blocks)
    used: set[int] = set()
    worked_here = {block.start for block in blocks if isinstance(block, Chain)} - cited.keys()

    def with_sources(chain: Chain) -> Chain:
        steps, before = [], chain.start
        for step in chain.steps:
            put_in = [term for term in _terms(before) if term not in set(_terms(step.expr))]
            sources = [cited[term] for term in put_in if term in cited]
            if sources and step.reason in (FROM_ABOVE, None):
                used.update(id(line) for _, line in sources if not line.is_answer)
                step = replace(
                    step, reason=_from([name for name, _ in sources], not worked_here.isdisjoint(put_in))
                )
            steps.append(step)
            before = step.expr
        return replace(chain, steps=tuple(steps))

    shown = [(block, with_sources(block) if isinstance(block, Chain) else block) for block in blocks]
    return tuple(new for old, new in shown if id(old) not in used)


def _terms(line: Expr) -> Iterator[Expr]:
    for node in walk(line, stop=(Prob, Ask, Known)):
        if isinstance(node, Prob | Ask | Known):
            yield node.shown if isinstance(node, Known) else node
