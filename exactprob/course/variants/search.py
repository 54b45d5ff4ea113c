"""The sequence of fair variants. It depends on the problem and the seed alone, so asking for more only adds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from exactprob.core.derivation.answers import Labels
from exactprob.core.errors import InputError
from exactprob.course.variants.judge import DRAWS_IN_VAIN, Answers
from exactprob.course.variants.plan import Draw, Plan
from exactprob.course.variants.pool import Pool
from exactprob.course.variants.spread import Numbered, Spread
from exactprob.course.variants.tasks import Tasks
from exactprob.topics.shared.varying.seeded import SeededRandom

_REPEATS_PER_DRAW = 4  # a repeat costs next to nothing, so more of them are tried
_FEWEST_WAITING, _MOST_WAITING = 30, 300
_PATIENCE = 5  # fair draws per variant, in waiting for an answer that is due


class Search:
    """The variants of one problem, which has this `place` among the judges of the pool."""

    def __init__(self, plan: Plan, place: int, seed: str, pool: Pool[Tasks]) -> None:
        self.plan, self.place, self.pool = plan, place, pool
        self.seed = f"{seed}\0{place}" if place else seed
        self.faults: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Draw]:
        """Fair draws. Those wait whose answers are too common already, or have all been given out together."""
        spread = Spread([isinstance(worked.derivation.answer, Labels) for worked in self.plan.solved])
        waiting: list[tuple[Numbered, Draw]] = []
        reserve: list[tuple[Numbered, Draw]] = []

        def best() -> tuple[int, int, int]:
            """How many of its answers are crowded, how often they were given out together, and its place."""
            crowded, sets = spread.crowded(), spread.given_sets
            return min((len(crowded.intersection(own)), sets[own], i) for i, (own, _) in enumerate(waiting))

        def given(place: int) -> Draw:
            answers, draw = waiting.pop(place)
            spread.give(answers)
            return draw

        tries = 0
        for draw, answers in self._fair():
            waiting.append((spread.seen(answers), draw))
            tries += 1
            while waiting:
                crowding, repeats, place = best()
                is_full = len(waiting) > min(_FEWEST_WAITING + len(spread.given_sets) // 2, _MOST_WAITING - 1)
                if (crowding or repeats) and not (is_full and (not crowding or tries >= _PATIENCE)):
                    break
                tries = 0
                yield given(place)
            if len(waiting) > _MOST_WAITING:
                reserve.append(waiting.pop(0))
        while waiting:
            yield given(best()[2])
            waiting += [reserve.pop()] if reserve else []

    def shortfall(self, found: int, wanted: int) -> InputError:
        few = (
            f"only {found:,} fair variants were found, not {wanted:,}"
            if found
            else "no fair variant was found"
        )
        fewer = ", or ask for fewer" if found else ""
        return InputError(
            f"{few}, so nothing was written. {self.plan.remedy}{fewer}. {self.why_no_more()}",
            str(self.plan.original.name),
        )

    def why_no_more(self) -> str:
        reasons = "".join(f"\n  {n:,} failed because {fault}." for fault, n in self.faults.most_common(3))
        return f"Of {self.faults.total():,} other draws,{reasons}" if reasons else "The ranges hold no more."

    def _fair(self) -> Iterator[tuple[Draw, Answers]]:
        in_vain = 0
        draws = self.plan.draws(SeededRandom(self.seed))
        for (_, draw), verdict in self.pool.map(Tasks.verdict, ((self.place, draw) for draw in draws)):
            if isinstance(verdict, str):
                self.faults[verdict] += 1
                in_vain += 1 if draw.is_repeat else _REPEATS_PER_DRAW
                if in_vain >= DRAWS_IN_VAIN * _REPEATS_PER_DRAW:
                    return
            else:
                in_vain = 0
                yield draw, verdict
