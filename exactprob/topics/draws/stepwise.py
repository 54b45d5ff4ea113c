"""Events on single draws, taken apart by the laws until only counts of items are left."""

from __future__ import annotations

from exactprob.core.blocks import Chain
from exactprob.core.events import Aggregate, Alias, And, Not, Or, Prob, both, negated, unnamed
from exactprob.core.expr import Expr, Mul, Num, Relation, decimal, number, rewrite, total
from exactprob.core.generic import Independent
from exactprob.core.phrase import Phrase, say
from exactprob.topics import rules
from exactprob.topics.draws.world import DrawWorld, at_draw
from exactprob.topics.rules import Rewrite

_DRAWS_WRITTEN_OUT = 6


class Stepwise:
    def __init__(self, world: DrawWorld, query: Prob) -> None:
        self.world, self.query = world, query

    def chain(self) -> Chain:
        return self._with_numbers(rules.unfolded(Chain(self.query), self.rule))

    def counted(self) -> Chain:
        """Straight to the numbers, by no law."""
        return self._with_numbers(Chain(self.query))

    def is_plain_count(self) -> bool:
        return self.rule(self.query) is None and self._remaining(self.query) is None

    def _with_numbers(self, chain: Chain) -> Chain:
        terms = rules.probabilities_in(chain.last)
        numbers = {term: self._number(term) for term in terms}
        return chain.then(rules.substituted(chain.last, numbers), self._reason(chain.last, terms))

    def rule(self, term: Prob) -> Rewrite | None:
        return self._unconditional(term) if term.given is None else self._conditional(term, term.given)

    def _by_draw(self, event: Expr) -> dict[int, Expr] | None:
        """The event as one condition per draw, if it is that."""
        draws = self.world.draws_in(event)
        if len(draws) == 1:
            return {draws[0]: event}
        inner = unnamed(event)
        if not isinstance(inner, And):
            return None
        found: dict[int, Expr] = {}
        for part in inner.parts:
            if (split := self._by_draw(part)) is None:
                return None
            found.update({draw: both(found.get(draw), each) for draw, each in split.items()})
        return dict(sorted(found.items()))

    def _removed(self, event: Expr, earlier: dict[int, Expr]) -> int | None:
        """How many of the earlier draws took an item that meets the event; None if that is open."""
        overlaps = [
            (self.world.weight(both(event, each)), self.world.weight(each)) for each in earlier.values()
        ]
        if any(0 < shared < own for shared, own in overlaps):
            return None
        return sum(shared > 0 for shared, _ in overlaps)

    def _unconditional(self, term: Prob) -> Rewrite | None:
        world, event = self.world, unnamed(term.event)
        split = self._by_draw(term.event)
        is_asked = term == self.query
        if split and len(split) > 1:
            return self._sequence(split)
        if isinstance(event, Not) and (is_asked or not split):
            return rules.complement(Prob(event))
        if isinstance(event, Or) and (is_asked or not split):
            return self._union(event.parts, split is not None)
        if (
            split
            and list(split) == [2]
            and not world.replace
            and (is_asked or term.event == self.query.given)
        ):
            first = _moved(term.event, 1)
            if 0 < world.probability(first) < 1:
                return rules.total_probability(term.event, (first, negated(first)))
        return self._at_least_one(event)

    def _sequence(self, split: dict[int, Expr]) -> Rewrite | None:
        events, draws = list(split.values()), list(split)
        if self.world.replace:
            return rules.product_rule(events)
        if not self.world.probability(both(*events[:-1])):
            return None
        if all(
            self._removed(events[i], {d: split[d] for d in draws[:i]}) is not None for i in range(len(draws))
        ):
            return rules.chain_rule(events)
        if len(events) > 2:
            return None
        also = _moved(events[1], draws[0])
        cases = (Prob(both(events[0], case, events[1])) for case in (also, negated(also)))
        return Rewrite(total(cases), say("draws.by_first", event=also))

    def _union(self, parts: tuple[Expr, ...], on_one_draw: bool) -> Rewrite | None:
        if not all(map(self._by_draw, parts)):
            return None
        if sum(map(self.world.probability, parts)) == self.world.probability(Or(parts)):
            added = total(map(Prob, parts))
            return None if on_one_draw else Rewrite(added, say("laws.disjoint"), by_model=True)
        if len(parts) == 2:
            return rules.addition_rule(parts[0], parts[1])
        none = both(*map(negated, parts))
        return (
            Rewrite(1 - Prob(none), say("laws.complement"))
            if not on_one_draw and self._by_draw(none)
            else None
        )

    def _at_least_one(self, event: Expr) -> Rewrite | None:
        times = self.world.times
        match event:
            case Relation((Aggregate("count", each), Num(bound)), (sign,)) if 1 < times <= _DRAWS_WRITTEN_OUT:
                never = Prob(both(*(negated(_moved(each, draw)) for draw in range(1, times + 1))))
                if f"{sign}{bound}" in ("≥1", ">0", "≠0"):
                    return Rewrite(1 - never, say("laws.complement"), by_model=True)
                if sign == "=" and not bound:
                    return Rewrite(never, say("draws.never"), by_model=True)
        return None

    def _conditional(self, term: Prob, given: Expr) -> Rewrite | None:
        world = self.world
        own, others = world.draws_in(term.event), world.draws_in(given)
        if own and others and not set(own) & set(others):
            if world.replace:
                return Rewrite(Prob(term.event), say("laws.independence"), Independent((term.event, given)))
            if self._remaining(term) is not None and others[-1] < own[0]:
                return None
            backward = Prob(given, term.event)
            if world.probability(term.event) and self._remaining(backward) is not None:
                return rules.bayes(term.event, given)
        is_split = len(own + others) > 2 or own != others
        return rules.definition(term) if is_split and self._by_draw(both(term.event, given)) else None

    def _remaining(self, term: Prob) -> tuple[int, int] | None:
        """The favourable items and all items that are left for one draw, given others."""
        own, earlier = self.world.draws_in(term.event), self._by_draw(both(term.given))
        if self.world.replace or len(own) != 1 or not earlier or own[0] in earlier:
            return None
        removed = self._removed(term.event, earlier)
        if removed is None:
            return None
        return int(self.world.weight(term.event)) - removed, int(self.world.urn.total) - len(earlier)

    def _number(self, term: Prob) -> Expr:
        world = self.world
        if remaining := self._remaining(term):
            return number(remaining[0]) / number(remaining[1])
        ways = world.ways(len(world.draws_in(term)))
        favourable = world.probability(both(term.event, term.given)) * ways
        possible = world.probability(both(term.given)) * ways
        if world.urn.is_counted:
            return number(favourable) / number(possible)
        return decimal(favourable) if possible == 1 else decimal(favourable) / decimal(possible)

    def _reason(self, line: Expr, terms: list[Prob]) -> Phrase:
        world, things = self.world, say(f"draws.{self.world.urn.kind}")
        if not world.urn.is_counted:
            return say("draws.weights")
        if any(len(world.draws_in(term)) > 1 and not self._remaining(term) for term in terms):
            return say("draws.counted")
        if len(terms) == 1 and (remaining := self._remaining(terms[0])):
            return say("draws.remaining", favourable=remaining[0], left=remaining[1], things=things)
        if not world.replace and any(term.given is None and world.draws_in(term) != (1,) for term in terms):
            return say("draws.symmetry")
        share = say(
            "draws.share", count=int(world.weight(terms[0].event)), total=int(world.urn.total), things=things
        )
        if len(terms) == 1 and terms[0].given is None:
            return share
        if isinstance(line, Mul) and len(terms) == 2 and (remaining := self._remaining(terms[1])):
            return say("draws.then", first=share, favourable=remaining[0], left=remaining[1])
        return say("draws.left" if any(map(self._remaining, terms)) else "draws.favourable", things=things)


def _moved(event: Expr, draw: int) -> Expr:
    """The event for another draw. Its name does not move with it."""

    def without_names(node: Expr) -> Expr | None:
        return rewrite(node.event, without_names) if isinstance(node, Alias) else None

    return at_draw(rewrite(event, without_names), draw)
