"""Names the facts that contradict each other."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import comb

from exactprob.core.errors import InputError, listed, quoted
from exactprob.topics.given.solving.equations import split, symbols_in
from exactprob.topics.given.solving.families import families_of
from exactprob.topics.given.solving.space import Space
from exactprob.topics.shared.facts import Fact

_CELLS_SEARCHED_FOR_CONFLICT = 30_000


def conflicting(space: Space, facts: Sequence[Fact]) -> tuple[list[Fact], bool]:
    """Facts that conflict, none of which can be left out; and whether no smaller set conflicts."""

    def conflict(chosen: Sequence[Fact]) -> bool:
        try:
            return not families_of(space, chosen)
        except InputError:
            return False

    def pruned(chosen: Sequence[Fact]) -> list[Fact]:
        kept = list(chosen)
        for fact in reversed(chosen):
            if conflict(rest := [other for other in kept if other is not fact]):
                kept = rest
        return kept

    needed = pruned(facts)
    budget = _CELLS_SEARCHED_FOR_CONFLICT
    # Facts that conflict still do with more beside them, so one size below settles it.
    while 1 < len(needed) < len(facts):
        budget -= comb(len(facts), len(needed) - 1) * max(space.size, 16)
        if budget < 0:
            return needed, False
        smaller = next(filter(conflict, combinations(facts, len(needed) - 1)), None)
        if smaller is None:
            break
        needed = pruned(smaller)
    return needed, True


def contradiction(space: Space, facts: Sequence[Fact]) -> InputError:
    needed, is_smallest = conflicting(space, facts)
    texts = [quoted(text, 120) for text in dict.fromkeys(fact.text for fact in needed)]
    names = listed(symbols_in(split(space, needed)[0]))
    why = f": no range of values of {names} was found that fits" if names else ""
    if len(texts) == 1:
        return InputError(f"the fact {texts[0]} cannot hold{why}. Correct it.")
    kind = "A smallest set that conflicts" if is_smallest else "A set that conflicts, with none to spare,"
    return InputError(
        f"the facts contradict each other{why}. {kind} is {', '.join(texts[:-1])} and {texts[-1]}. "
        "Correct or remove one of these."
    )
