"""Events on single draws, taken apart by the laws until only counts of items are left."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import compress

from exactprob.core.derivation import laws
from exactprob.core.derivation.assumptions import Independent
from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.laws import Rewrite
from exactprob.core.expr.events import Is, Not, Or, Prob, Var, both, negated, unnamed
from exactprob.core.expr.nodes import (
    Add,
    Expr,
    Mul,
    Relation,
    number,
    product,
    ratio,
    relation,
    shortened,
    total,
)
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.draws.engine.plan import at_draw, is_label_comparison
from exactprob.topics.draws.turns import by_draw, moved, taken_before
from exactprob.topics.draws.world import DrawWorld

_DRAWS_WRITTEN_OUT = 4
_MOST_CASES = 4
_MOST_ADDED = 8
_SMALL_SPACE = 144


class Stepwise:
    """Derives a probability draw by draw, with the chain rule and the other laws."""

    def __init__(self, world: DrawWorld, query: Prob, method: str | None = None) -> None:
        self.world, self.query, self.method = world, query, method

    def chain(self) -> Chain | None:
        """None if the laws leave something that can only be counted by computer."""
        chain = laws.unfolded(Chain(self.query), self.rule)
        return (
            self._with_numbers(chain)
            if all(map(self._is_evident, laws.probabilities_in(chain.last)))
            else None
        )

    def _is_evident(self, term: Prob) -> bool:
        draws = len(self.world.draws_in(term))
        if draws <= 1 or self._remaining(term) or self._matching(term) or self._in_turn(term):
            return True
        return self.world.urn.is_counted and draws == 2 and self.world.sequences(draws) <= _SMALL_SPACE

    def _in_turn(self, term: Prob) -> Expr | None:
        """The product for a long sequence of draws, whose factors are too many to name one by one."""
        world, split = self.world, by_draw(term.event)
        if term.given is not None or not split or len(split) <= _DRAWS_WRITTEN_OUT:
            return None
        if world.replace:
            weights = Counter(map(world.weight, split.values()))
            shares = (world.urn.share(w) ** n if n > 1 else world.urn.share(w) for w, n in weights.items())
            return product(shortened(shares))
        factors: list[Expr] = []
        earlier: dict[int, Expr] = {}
        for draw, event in split.items():
            if (removed := taken_before(world, event, earlier)) is None:
                return None
            factors.append(ratio(world.weight(event) - removed, world.urn.total - len(earlier)))
            if world.weight(event) == removed:
                break
            earlier[draw] = event
        return product(shortened(factors))

    def counted(self) -> Chain:
        """Straight to the numbers, by no law."""
        return self._with_numbers(Chain(self.query))

    def is_plain_count(self) -> bool:
        query = self.query
        return self.rule(query) is None and not (self._remaining(query) or self._in_turn(query))

    def _with_numbers(self, chain: Chain) -> Chain:
        terms = laws.probabilities_in(chain.last)
        numbers = {term: self._number(term) for term in terms}
        reason: Phrase | None = self._reason(chain.last, terms)
        if isinstance(chain.last, Prob) and (added := self._added(chain.last)):
            chain, reason = chain.then(added, reason), None
        return chain.then(laws.substituted(chain.last, numbers), reason)

    def _added(self, term: Prob) -> Expr | None:
        """A probability on one draw as a sum over the few kinds of item in the urn's table."""
        world, urn = self.world, self.world.urn
        if len(world.draws_in(term)) != 1 or urn.total == len(urn.items):
            return None
        sides: list[Expr] = []
        for event in (both(term.event, term.given), *([term.given] if term.given else [])):
            weights = list(compress(urn.weights, urn.column(at_draw(event, None))))
            if len(weights) > _MOST_ADDED:
                return None
            sides.append(total(map(number if urn.is_counted else urn.share, weights)))
        if not any(isinstance(side, Add) for side in sides):
            return None
        return sides[0] / sides[1] if term.given else sides[0] / urn.total if urn.is_counted else sides[0]

    def rule(self, term: Prob) -> Rewrite | None:
        return self._unconditional(term) if term.given is None else self._conditional(term, term.given)

    def _unconditional(self, term: Prob) -> Rewrite | None:
        world, event = self.world, unnamed(term.event)
        split = by_draw(term.event)
        is_asked = term == self.query
        if split and len(split) > 1:
            found = self._sequence(split)
            # As a fact of the model, independence can be used on all terms of a sum in one line.
            return (
                replace(found, assumes=None, by_model=True)
                if found and found.assumes and not is_asked
                else found
            )
        if isinstance(event, Not) and (is_asked or not split):
            return laws.complement(Prob(event))
        if isinstance(event, Or) and (is_asked or not split):
            return self._union(event.parts, split is not None)
        if (
            split
            and list(split) == [2]
            and (world.times == 2 or self.method == "laws")
            and not world.replace
            and (is_asked or term.event == self.query.given)
        ):
            first = moved(term.event, 1)
            if 0 < world.probability(first) < 1:
                return laws.total_probability(term.event, (first, negated(first)))
        return self._alike(event)

    def _sequence(self, split: dict[int, Expr]) -> Rewrite | None:
        events, draws = list(split.values()), list(split)
        if len(events) > _DRAWS_WRITTEN_OUT:
            return None
        if self.world.replace:
            return laws.product_rule(events)
        if not self.world.probability(both(*events[:-1])):
            return None
        for order in (draws, draws[::-1]):
            known = (
                (split[draw], {each: split[each] for each in order[:at]}) for at, draw in enumerate(order)
            )
            if all(taken_before(self.world, *pair) is not None for pair in known):
                chain = [split[draw] for draw in order]
                return laws.chain_rule(chain) if self.world.probability(both(*chain[:-1])) else None
        if len(events) > 2:
            return None
        also = moved(events[1], draws[0])
        cases = (Prob(both(events[0], case, events[1])) for case in (also, negated(also)))
        return Rewrite(total(cases), say("draws.by_first", event=also))

    def _union(self, parts: tuple[Expr, ...], on_one_draw: bool) -> Rewrite | None:
        if len(parts) > _MOST_CASES and not on_one_draw and not by_draw(both(*parts)):
            return None
        if len(parts) <= 2 * _MOST_CASES and sum(
            map(self.world.probability, parts)
        ) == self.world.probability(Or(parts)):
            added = total(map(Prob, parts))
            return None if on_one_draw else Rewrite(added, say("laws.disjoint"), by_model=True)
        if len(parts) == 2:
            return laws.addition_rule(parts[0], parts[1])
        none = both(*map(negated, parts))
        return Rewrite(1 - Prob(none), say("laws.complement")) if not on_one_draw and by_draw(none) else None

    def _alike(self, event: Expr) -> Rewrite | None:
        """Two draws are equal: by the value that they share."""
        if not isinstance(event, Relation) or not is_label_comparison(event) or len(event.terms) != 2:
            return None
        one, other = event.terms
        if not isinstance(one, Var) or not isinstance(other, Var) or one.name != other.name or one == other:
            return None
        if event.signs == ("≠",):
            return Rewrite(1 - Prob(relation(one, "=", other)), say("laws.complement"), by_model=True)
        weights = self.world.urn.split(one.name)
        if len(set(weights.values())) == 1 or len(weights) > _MOST_CASES:
            return None
        cases = (Prob(both(Is(one, str(value)), Is(other, str(value)))) for (value,) in weights)
        return Rewrite(total(cases), say("laws.disjoint"), by_model=True)

    def _matching(self, term: Prob) -> tuple[int, int] | None:
        """For two draws being equal, when all values are equally common: the items that match the first."""
        match unnamed(term.event):
            case Relation((Var(name, first), Var(same, second)), ("=",)) if name == same and first != second:
                weights, gone = set(self.world.urn.split(name).values()), not self.world.replace
                if term.given is None and len(weights) == 1:
                    return weights.pop() - gone, self.world.urn.total - gone
        return None

    def _conditional(self, term: Prob, given: Expr) -> Rewrite | None:
        world = self.world
        own, others = world.draws_in(term.event), world.draws_in(given)
        if own and others and not set(own) & set(others):
            if world.replace:
                return Rewrite(Prob(term.event), say("laws.independence"), Independent((term.event, given)))
            is_forward = (
                world.probability(term.event) and self._remaining(Prob(given, term.event)) is not None
            )
            wants_bayes = self.method == "laws" and term == self.query and others[-1] > own[0] and is_forward
            if self._remaining(term) is not None and not wants_bayes:
                return None
            if self.method != "laws" and len(own + others) == 2:
                also = moved(term.event, others[0])
                return laws.total_probability(term.event, (also, negated(also)), given)
            if is_forward:
                return laws.bayes(term.event, given)
        if len(others) > 1 and not by_draw(given) and world.joint(term.event, given) == term.event:
            return Rewrite(Prob(term.event) / Prob(given), say("draws.implies"), by_model=True)
        is_split = len(own + others) > 2 or own != others or (self.method == "laws" and term == self.query)
        return laws.definition(term) if is_split and by_draw(both(term.event, given)) else None

    def _remaining(self, term: Prob) -> tuple[int, int] | None:
        """The favourable items and all items that are left for one draw, given others."""
        own, earlier = self.world.draws_in(term.event), by_draw(both(term.given))
        if self.world.replace or len(own) != 1 or not earlier or own[0] in earlier:
            return None
        removed = taken_before(self.world, term.event, earlier)
        if removed is None:
            return None
        return self.world.weight(term.event) - removed, self.world.urn.total - len(earlier)

    def _number(self, term: Prob) -> Expr:
        world = self.world
        if shares := self._remaining(term) or self._matching(term):
            return world.urn.share(shares[0]) if world.replace else ratio(*shares)
        if factors := self._in_turn(term):
            return factors
        ways = world.sequences(len(world.draws_in(term))) if world.urn.is_counted else 1
        favourable = world.probability(both(term.event, term.given)) * ways
        possible = world.probability(both(term.given)) * ways
        if world.urn.is_counted:
            return number(favourable) / number(possible)
        shown = world.urn.numbers.exact
        return shown(favourable) if possible == 1 else shown(favourable) / shown(possible)

    def _reason(self, line: Expr, terms: list[Prob]) -> Phrase:
        world, things = self.world, self.world.game.things
        if any(map(self._in_turn, terms)):
            return say("laws.independence") if world.replace else say("draws.in_turn", things=things)
        if any(map(self._matching, terms)):
            return say("draws.matching")
        if not world.urn.is_counted:
            return say("draws.weights")
        if any(len(world.draws_in(term)) > 1 and not self._remaining(term) for term in terms):
            return say("draws.counted")
        if len(terms) == 1 and (remaining := self._remaining(terms[0])):
            left = say("draws.remaining", favourable=remaining[0], left=remaining[1], things=things)
            is_backward = world.draws_in(terms[0].given) != tuple(range(1, world.draws_in(terms[0].event)[0]))
            return say("draws.by_symmetry_too", reason=left) if is_backward else left
        if len(terms) == 1 and terms[0].given is not None:
            count, possible = world.overlap(terms[0].event, terms[0].given), world.weight(terms[0].given)
            return say("draws.within_condition", count=count, total=possible)
        if not world.replace and any(term.given is None and world.draws_in(term) != (1,) for term in terms):
            return say("draws.symmetry")
        return self._reason_for_shares(line, terms, things)

    def _reason_for_shares(self, line: Expr, terms: list[Prob], things: Words) -> Phrase:
        """The reason where each probability is a share of the items, or of those that are left."""
        world = self.world
        share = say("draws.share", count=world.weight(terms[0].event), total=world.urn.total, things=things)
        if world.game.kind == "coin" or (world.game.kind == "die" and len(terms) > 1):
            return say(f"draws.fair_{world.game.kind}")
        if len(terms) == 1:
            return share
        if isinstance(line, Mul) and len(terms) == 2 and (remaining := self._remaining(terms[1])):
            return say("draws.then", first=share, favourable=remaining[0], left=remaining[1])
        return say("draws.left" if any(map(self._remaining, terms)) else "draws.favourable", things=things)
