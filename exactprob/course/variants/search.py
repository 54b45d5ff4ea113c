"""The sequence of fair variants. It depends on the problem and the seed alone, so asking for more only adds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator

from exactprob.core.errors import InputError
from exactprob.course.variants.judge import DRAWS_IN_VAIN
from exactprob.course.variants.plan import Draw, Plan
from exactprob.course.variants.pool import Pool
from exactprob.course.variants.tasks import Tasks
from exactprob.topics.shared.varying.seeded import SeededRandom

_REPEATS_PER_DRAW = 4  # a repeat costs next to nothing, so more of them are tried
_FEWEST_WAITING, _MOST_WAITING = 30, 300


class Search:
    def __init__(self, plan: Plan, seed: str, pool: Pool[Tasks]) -> None:
        self.plan, self.seed, self.pool = plan, seed, pool
        self.faults: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Draw]:
        """Fair draws, those with answers not yet given out before the others."""
        given: Counter[int] = Counter()
        waiting: list[tuple[int, Draw]] = []

        def rarest() -> Draw:
            answers, draw = waiting.pop(min(range(len(waiting)), key=lambda i: given[waiting[i][0]]))
            given[answers] += 1
            return draw

        numbered: dict[Hashable, int] = {}
        for draw, found in self._fair():
            answers = numbered.setdefault(found, len(numbered))
            waiting.append((answers, draw))
            if not given[answers] or len(waiting) > min(_FEWEST_WAITING + len(given) // 2, _MOST_WAITING):
                yield rarest()
        while waiting:
            yield rarest()

    def shortfall(self, found: int, wanted: int) -> InputError:
        reasons = "".join(f"\n  {n:,} failed because {fault}." for fault, n in self.faults.most_common(3))
        why = f"Of {self.faults.total():,} other draws,{reasons}" if reasons else "The ranges hold no more."
        return InputError(
            f"only {found:,} fair variants were found, not {wanted:,}, so nothing was written. "
            f"{self.plan.remedy}, or ask for fewer. {why}",
            str(self.plan.original.name),
        )

    def _fair(self) -> Iterator[tuple[Draw, Hashable]]:
        in_vain = 0
        draws = self.plan.draws(SeededRandom(self.seed))
        for draw, verdict in self.pool.map(Tasks.verdict, draws):
            if isinstance(verdict, str):
                self.faults[verdict] += 1
                in_vain += 1 if draw.is_repeat else _REPEATS_PER_DRAW
                if in_vain >= DRAWS_IN_VAIN * _REPEATS_PER_DRAW:
                    return
            else:
                in_vain = 0
                yield draw, verdict
