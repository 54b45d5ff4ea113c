"""Events and terms about dice, coins and cards, in the words that people use for them."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.derivation.names import ANY_INDEX, Proposal
from exactprob.core.expr.events import Aggregate, In, Is, Not, Var, at_index, variables_in
from exactprob.core.expr.nodes import Add, Expr, Num, Relation, Vector, label
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.draws.question_phrases import PHRASES
from exactprob.topics.shared.wording import Wording

_ANY_DRAW = 0  # the index that reads as i
_LONGEST_CHOICE = 6  # values; more stay a set


def _say(name: str, /, **arguments: Words) -> Phrase:
    return say(f"draws.question_phrases.{name}", **arguments)


@dataclass(frozen=True)
class Game:
    """The words of one `kind` of game: die, coin, card or item. Its methods give None where it has none."""

    kind: str
    draws: int

    @staticmethod
    def of(scope: Scope, draws: int) -> Game:
        values = {name: set(variable.values or ()) for name, variable in scope.variables.items()}
        if list(values) == ["pips"] and scope.variables["pips"].is_numeric:
            return Game("die", draws)
        if values == {"side": {"heads", "tails"}}:
            return Game("coin", draws)
        return Game("card" if values.keys() == {"suit", "value"} else "item", draws)

    def clause(self, event: Expr) -> Words | None:
        match event:
            case Relation((Aggregate("count", counted), Num(count, None)), (sign,)) if sign in PHRASES:
                if count == 0 and sign == ">":
                    count, sign = Fraction(1), "≥"
                is_none = count == 0 and sign in ("=", "≤")
                number = 1 if is_none else int(count)
                amount = _say(f"no_{self.kind}") if is_none else _say(sign, value=number)
                return self._says(_say(f"some_{self.kind}", amount=amount, n=number), number, counted)
            case Relation((Aggregate("pattern", Var(name)), Vector(sizes)), ("=",)) if self.kind != "item":
                return _say("pattern", things=_say(f"by_{name}"), sizes=sizes)
            case Not(Is(var, value)) if self.kind != "item":
                subject = _say(f"the_{self.kind}", nth=_nth(var))
                return _say(f"not_{self._verb(var)}", subject=subject, what=self._value(value))
            case Relation((Var("side") as first, Var() as second), ("=" | "≠" as sign,)) if (
                self.kind == "coin"
            ):
                return _say(f"sides{sign}", first=_nth(first), second=_nth(second))
            case Relation((Var("value") as first, Var("value") as second), ("=",)) if self.kind == "card":
                return _say("same_value", first=_nth(first), second=_nth(second))
            case Is(var) | In(var) | Relation((Var() as var, Num())) if self._shown(event):
                return self._says(_say(f"the_{self.kind}", nth=_nth(var)), 1, event)
        return None

    def term(self, term: Expr, is_subject: bool) -> Words | None:
        if self.kind == "item":
            return None
        if self._is_total(term):
            return _say("sum_pips")
        match term:
            case Var(name):
                return _say(f"term_{name}", nth=_nth(term), subject=int(is_subject))
            case Aggregate("count", counted) if what := self._shown(counted):
                return _say(f"count_{variables_in(counted)[0].name}", what=what)
            case Aggregate(name, Var(attribute)) if f"{name}_{attribute}" in PHRASES:
                return _say(f"{name}_{attribute}", subject=int(is_subject))
        return None

    def _verb(self, var: Var) -> str:
        return f"has_{var.name}" if self.kind == "card" else "shows"

    def _value(self, text: str) -> Words:
        return _say(text) if self.kind == "coin" else label(text)

    def _says(self, subject: Words, number: int, event: Expr) -> Words:
        """The clause that `number` draws, which `subject` names, meet an event about one draw."""
        if (what := self._shown(event)) is None:
            return _say("gives" if self.kind == "item" else "meets", subject=subject, n=number, event=event)
        return _say(self._verb(variables_in(event)[0]), subject=subject, n=number, what=what)

    def _shown(self, event: Expr) -> Words | None:
        """What a draw shows, if the event says just that."""
        if self.kind == "item":
            return None
        match event:
            case Is(_, value):
                return self._value(value)
            case In(_, values) if 0 < len(values) <= _LONGEST_CHOICE:
                return say("shared.any", events=tuple(map(self._value, values)))
            case Relation((Var("pips"), Num() as bound), (sign,)) if sign in PHRASES:
                return _say(f"face{sign}" if f"face{sign}" in PHRASES else sign, value=bound)
        return None

    def _is_total(self, term: Expr) -> bool:
        if self.kind != "die" or not isinstance(term, Add) or len(term.terms) != self.draws:
            return False
        return {getattr(part, "index", None) for part in term.terms} == set(range(1, self.draws + 1))


@dataclass(frozen=True)
class DrawWording(Wording):
    """The words of the game where it has some, and otherwise words about draws in general."""

    game: Game

    def own_clause(self, event: Expr) -> Words | None:
        if words := self.game.clause(event):
            return words
        match event:
            case Relation((Aggregate("pattern", term), Vector(sizes)), ("=",)):
                return _say("any_pattern", term=term, sizes=sizes)
        return None

    def own_term(self, term: Expr, is_subject: bool) -> Words | None:
        if words := self.game.term(term, is_subject):
            return words
        if isinstance(term, Aggregate):
            return _say(f"of_{term.name}", term=term.argument)
        if isinstance(term, Var) and term.index is not None:
            return _say("in_draw", term=Var.of(term.domain), draw=term.index)
        return None

    def about_any(self, event: Expr) -> Words | None:
        return self.game.clause(at_index(event, _ANY_DRAW))

    def proposal(self, node: Expr) -> Proposal | None:
        """A letter for what a textbook would name: a count or sum, or what one card shows."""
        if isinstance(node, Aggregate) and node.name != "pattern":
            return Proposal({"sum": "S", "max": "M", "min": "L"}.get(node.name, "X"), self.term(node))
        is_about_one = isinstance(node, Is | In) and node.var.index is not None
        if is_about_one and self.game.kind == "card" and (meaning := self.about_any(node)):
            is_letter = isinstance(node, Is) and node.value in "JQKA"
            return Proposal(node.value if isinstance(node, Is) and is_letter else "", meaning, is_family=True)
        return None

    def is_equation(self, event: Expr) -> bool:
        return False


def _nth(var: Var) -> Words:
    if var.index is None:
        return ""
    if var.index == _ANY_DRAW:
        return _say("ith", i=ANY_INDEX)
    ending = (
        "th" if var.index % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(var.index % 10, "th")
    )
    return _say("nth", n=var.index, ending=ending)
