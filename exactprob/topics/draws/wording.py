"""Events and terms about dice, coins, cards and urns, in the words that people use for them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from exactprob.core.derivation.names import ANY_INDEX
from exactprob.core.expr.events import (
    Aggregate,
    Alias,
    And,
    Not,
    Or,
    Var,
    at_index,
    both,
    negated,
    variables_in,
)
from exactprob.core.expr.nodes import Add, Ask, Expr, Label, Num, Pow, Relation, Sym, label, number, relation
from exactprob.core.phrase import Prose, Words, say
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.engine.plan import at_each_draw, only_draw
from exactprob.topics.draws.game import Game, phrase
from exactprob.topics.draws.likeness import likeness, values_of
from exactprob.topics.draws.remainders import as_remainder
from exactprob.topics.draws.traits import card_name, listed_values, remainder_words, the_card, trait_of
from exactprob.topics.shared.wording import Wording

_MOST_ITEMS_NAMED = 5
_MOST_TOLD_IN_TURN = 3


@dataclass(frozen=True)
class DrawWording(Wording):
    """The words of the game. Its methods give None where it has none."""

    game: Game

    def own_clause(self, event: Expr) -> Words | None:
        if only_draw(event):
            return self._about(variables_in(event)[0].index, event)
        if words := likeness(self.game, event) or self.among(event):
            return words
        if isinstance(event, And | Or):
            return self._of_several(event) if not aggregates_in(event) else self._one_of(event)
        return self._how_many(event) or self._divisible(event) or self._one_of(event)

    def ways(self, query: Ask) -> Words:
        """What selections(…) or arrangements(…) is the number of."""
        event = both(*query.args)
        which = phrase("in_which", event=self.clause(event)) if variables_in(event) else ""
        return phrase(f"number_of_{query.name}", which=which)

    def about_any(self, event: Expr) -> Words | None:
        return self._about(ANY_INDEX, event)

    def own_term(self, term: Expr, is_subject: bool) -> Words | None:
        if self._is_total(term):
            return phrase("sum_pips")
        if isinstance(term, Var):
            return None if self.is_letter(term) else self.of_draw(term, term.index, is_subject)
        if not isinstance(term, Aggregate):
            return None
        if term.name == "count":
            return phrase("count", things=self.counted(term.argument))
        match term:
            case Aggregate("sum", Pow(Var(_, None) as var, Num(2))):
                return phrase("sum_squares", nouns=self.game.attribute(var.domain).many)
        if not isinstance(term.argument, Var) or term.argument.index:
            return phrase(f"of_{term.name}", term=at_each_draw(term.argument))
        if (term.name, self.game.kind) == ("sum", "die"):
            return phrase("sum_pips")
        noun = self.game.attribute(term.argument.domain)
        return phrase(
            "sizes" if term.name == "pattern" else term.name,
            noun=noun.one,
            nouns=noun.many if term.name == "sum" else values_of(self.game, term.argument),
            article=phrase(f"the_{noun.gender}", subject=int(is_subject)),
            plain=int(is_subject or noun.gender != "m"),
        )

    def is_letter(self, var: Var) -> bool:
        """Whether the author's name for an attribute is a random variable's letter already."""
        return self.game.attribute(var.domain).id == "variable"

    def is_equation(self, event: Expr) -> bool:
        return False

    def of_draw(self, var: Var, draw: int | Expr | None, is_subject: bool = True) -> Words:
        """An attribute of one draw: the first roll, or the suit of card i."""
        game = self.game
        noun = game.attribute(var.domain)
        alone = game.the(None, noun, is_subject)
        if game.kind in ("card", "thing"):
            if draw is None:
                return phrase("of_the_draw", term=alone, thing=game.unit.one)
            return phrase("of_draw", term=alone, draw=game.the(draw), numbered=self._numbered(draw))
        if game.kind == "die" and not isinstance(draw, int):
            return phrase("rolled") if draw is None else phrase("result_of", draw=game.the(draw))
        if draw is None:
            article = phrase(f"the_{noun.gender}", subject=int(is_subject))
            drawn = phrase(
                "drawn", article=article, noun=noun.one, plain=int(is_subject or noun.gender != "m")
            )
            return drawn if game.kind == "number" else alone
        if isinstance(draw, int) and game.kind in ("die", "number"):
            return game.the(draw, noun, is_subject)
        return phrase("in_draw", term=alone, number=draw)

    def counted(self, event: Expr) -> Words:
        """The draws that meet an event, after "the number of"."""
        game = self.game
        if meaning := self._meaning(event):
            return phrase("meant_count", things=game.unit.many, words=meaning)
        if not names_a_draw(event) and (trait := trait_of(game, event)):
            return trait.counted
        if draw := self._matched(event):
            return phrase("that_match", things=game.unit.many, draw=draw)
        return self._compared(event) or phrase("that_satisfy", things=game.draws, event=at_each_draw(event))

    def _compared(self, event: Expr) -> Words | None:
        """The draws that stand in some relation to a certain one, as in count(pips > pips[1])."""
        game = self.game
        match event:
            case Relation((Var(name, None) as var, Var(same, int(draw))), (sign,)) if name == same:
                noun, things = game.attribute(var.domain), game.unit.many
                if sign in "=≠":
                    id = "that_share" if sign == "=" else "that_differ"
                    return phrase(id, things=things, noun=noun.one, draw=game.the(draw))
                if game.kind in ("die", "number") and sign in "<>":
                    what = phrase(f"number{sign}", value=game.the(draw))
                    return game.says(phrase("that", things=game.draws), 2, what)
        return None

    def _divisible(self, event: Expr) -> Words | None:
        """That a sum, or the like, is even or a multiple of something; or that it is not."""
        remainder = as_remainder(event.event if isinstance(event, Not) else event)
        if (
            remainder is None
            or isinstance(event, Alias)
            or isinstance(subject := self.term(remainder.term), Expr)
        ):
            return None
        what = remainder_words(remainder)
        return phrase(
            "is", subject=subject, n=1, what=phrase("not", what=what) if isinstance(event, Not) else what
        )

    def among(self, event: Expr) -> Words | None:
        """That certain items, of which there is one each, are drawn; or that one is not."""
        names: list[Words] = []
        for part in event.parts if isinstance(event, And) else (event,):
            match part:
                case Relation((Aggregate("count", each), Num(count, None)), (sign,)) if items := self._items(
                    each
                ):
                    if (int(count), sign, len(items)) == (0, "=", 1) and part is event:
                        return phrase("not_among", items=items[0], things=self.game.unit.many)
                    if (int(count) - len(items), sign) not in ((0, "≥"), (-1, ">"), (0, "=")):
                        return None
                    names += items
                case _:
                    return None
        # An item that goes back can be drawn twice.
        if not names or self.game.puts_back:
            return None
        return phrase("among", items=tuple(names), n=len(names), things=self.game.unit.many)

    def _items(self, event: Expr) -> list[Words]:
        """The single cards or numbers that an event on any draw lists."""
        game, parts = self.game, event.parts if isinstance(event, And) else (event,)
        if isinstance(event, Or) and not names_a_draw(event):
            cards = [name for part in event.parts if (name := card_name(game, part))]
            return list(map(the_card, cards)) if len(set(cards)) == len(event.parts) else []
        lists = {listed[0].name: listed[1] for part in parts if (listed := listed_values(part))}
        if names_a_draw(event) or not len(lists) == len(parts) == len(game.urn.variables):
            return []
        found: list[Words] = []
        if game.kind == "card":
            found = [the_card(value + suit) for value in lists["value"] for suit in lists["suit"]]
        elif game.kind == "number":
            noun, (values,) = game.unit, lists.values()
            article = phrase(f"the_{noun.gender}", subject=1)
            found = [phrase("the_item", article=article, noun=noun.one, value=label(text)) for text in values]
        return found if len(found) <= _MOST_ITEMS_NAMED else []

    def _matched(self, event: Expr) -> Words | None:
        """The draw that others are compared with, as in count(day = day[1])."""
        match event:
            case Relation((Var(name, None), Var(same, int(draw))), ("=",)) if name == same:
                return self.game.the(draw) if len(self.game.urn.variables) == 1 else None
        return None

    def _meaning(self, event: Expr) -> Prose | None:
        """The author's words for an event on one draw."""
        words = self.scope.meanings.get(at_index(event, None))
        return Prose(words) if words else None

    def _numbered(self, draw: int | Expr) -> Words:
        return phrase("numbered", noun=self.game.unit.one, number=draw)

    def _about(self, draw: int | Expr | None, event: Expr) -> Words | None:
        game = self.game
        if meaning := self._meaning(event):
            if draw is None:
                return phrase("meant", words=meaning)
            return phrase("meant_in", words=meaning, draw=self._numbered(draw))
        if any(map(self.is_letter, variables_in(event))):
            return None
        if isinstance(event, Not) and not isinstance(event.event, And | Or | Not):
            trait, lists = trait_of(game, event.event), listed_values(event.event)
            is_single = len(lists[1]) == 1 if lists else as_remainder(event.event) and game.verb == "is"
            if trait and is_single:
                return phrase(f"not_{game.verb}", subject=game.the(draw), what=trait.one, denied=trait.denied)
        trait = trait_of(game, event)
        if trait and trait.of_attribute:
            return phrase(
                "is", subject=self.of_draw(variables_in(event)[0], draw), n=1, what=trait.of_attribute
            )
        return game.says(game.the(draw), 1, trait.one) if trait else None

    def _of_several(self, event: And | Or) -> Words | None:
        """Conditions on single draws, with those that say the same of several draws in one clause."""
        by_draw = self._by_draw(event)
        if not by_draw:
            return None
        alike: dict[Expr, list[int]] = {}
        for draw, part in by_draw.items():
            alike.setdefault(at_index(part, None), []).append(draw)
        clauses: list[Words | None] = []
        for each, draws in alike.items():
            together = self._of_alike(each, draws, isinstance(event, And)) if draws[1:] else None
            # Up to three draws that differ are told in their order.
            if together and (len(alike) == 1 or len(event.parts) > _MOST_TOLD_IN_TURN):
                clauses.append(together)
                by_draw = {draw: part for draw, part in by_draw.items() if draw not in draws}
        clauses += (self._about(draw, part) for draw, part in by_draw.items())
        told = tuple(filter(None, clauses))
        if len(told) < len(clauses):
            return None
        return (
            told[0] if len(told) == 1 else told if isinstance(event, And) else say("shared.any", events=told)
        )

    def _of_alike(self, each: Expr, draws: Sequence[int], is_conjunction: bool) -> Words | None:
        """That all of these draws meet one condition, or that at least one does."""
        game, is_denied = self.game, isinstance(each, Not)
        trait = None if self._meaning(each) else trait_of(game, negated(each) if is_denied else each)
        if trait is None or (is_denied and not is_conjunction):
            return None
        if is_conjunction and not is_denied:
            return game.says(game.these(draws), 2, trait.many)
        if len(draws) == game.times:
            return game.says(game.none if is_denied else game.so_many(1, "≥"), 1, trait.one)
        subject = game.one_among(draws, "none_of_first" if is_denied else "one_of_first")
        return subject and game.says(subject, 1, trait.one)

    def _by_draw(self, event: And | Or) -> dict[int, Expr]:
        found: dict[int, list[Expr]] = {}
        for part in event.parts:
            if (draw := only_draw(part)) is None:
                return {}
            found.setdefault(draw, []).append(part)
        return {draw: type(event)(tuple(parts)) if parts[1:] else parts[0] for draw, parts in found.items()}

    def _how_many(self, event: Expr) -> Words | None:
        game = self.game
        match event:
            case Relation((Aggregate("count", each), Num(k, None)), (sign,)) if sign != "≠" and k >= 0:
                count, sign = {(0, ">"): (1, "≥"), (1, "<"): (0, "=")}.get((int(k), sign), (int(k), sign))
                if count == 0 and sign in "=≤":
                    subject, count = game.none, 1
                elif count == game.times and sign in "=≥":
                    subject = game.all
                else:
                    subject = game.so_many(count, sign)
            case Relation((Aggregate("count", each), Sym() as symbol), (sign,)) if sign != "≠":
                some = phrase("some", amount=phrase(sign, value=symbol), things=game.unit.many)
                subject, count = game.all if (symbol, sign) == (game.symbol, "=") else some, 2
            case Relation((Num(low, None), Aggregate("count", each), Num(high, None)), ("≤", "≤")) if (
                high > 1
            ):
                amount, count = phrase("from_to", low=int(low), high=int(high)), 2
                subject = phrase("some", amount=amount, things=game.unit.many)
            case _:
                return None
        if event == relation(Aggregate("count", each), "≥", number(2)) and (draw := self._matched(each)):
            return phrase("another_matches", thing=game.unit.one, feminine=game.unit.feminine, draw=draw)
        trait = None if names_a_draw(each) or self._meaning(each) else trait_of(game, each)
        return game.says(subject, count, trait.one if count == 1 else trait.many) if trait else None

    def _one_of(self, event: Expr) -> Words | None:
        """That a sum, or the like, is one of some numbers."""
        parts: Sequence[Expr] = event.parts if isinstance(event, Or) else (event,)
        sides = [part.terms for part in parts if isinstance(part, Relation) and part.signs == ("=",)]
        terms, values = {left for left, _ in sides}, tuple(right for _, right in sides)
        if len(sides) < len(parts) or len(terms) != 1 or not all(isinstance(v, Num | Label) for v in values):
            return None
        words = self.term(terms.pop())
        if isinstance(words, Expr):
            return None
        return phrase("is", subject=words, n=1, what=say("shared.any", events=values))

    def _is_total(self, term: Expr) -> bool:
        if self.game.kind != "die" or not isinstance(term, Add) or len(term.terms) != self.game.times:
            return False
        return {getattr(part, "index", None) for part in term.terms} == set(range(1, self.game.times + 1))
