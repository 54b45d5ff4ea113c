"""The forms that only events on draws have: cards such as 8♥, sets of outcomes, Ω and patterns."""

from __future__ import annotations

from exactprob.core.errors import InputError
from exactprob.core.expr.events import OMEGA, Aggregate, In, Is, Not, both, either
from exactprob.core.expr.grammar import Word
from exactprob.core.expr.nodes import Ask, Expr, Num, SetOf, Vector, relation
from exactprob.core.expr.numeric import AGGREGATES
from exactprob.core.expr.reader import Reader
from exactprob.topics.draws.remainders import as_remainder
from exactprob.topics.draws.urn import Urn

_EVERY_OUTCOME = ("Ω", "Omega")


def card_names(urn: Urn) -> tuple[str, ...]:
    """Each way to type a card of the urn, such as 8♥ and 8♡."""
    if urn.kind != "cards":
        return ()
    value, suit = urn.variables
    signs = [sign for sign in suit.spellings if len(sign) == 1]
    return tuple(text + sign for text in value.values or () for sign in signs)


class DrawReader(Reader):
    """Also reads 8♥, {2, 4, 6}, Ω and pattern(value) = (3, 2)."""

    aggregates = (*AGGREGATES, "pattern")

    def query(self, raw: Expr) -> Expr:
        is_outcome = isinstance(raw, Word) and (self._is_card(raw) or self._is_omega(raw))
        return super().query(Ask("outcomes", (raw,)) if is_outcome else raw)

    def event(self, raw: Expr) -> Expr:
        if not isinstance(raw, SetOf):
            return super().event(raw)
        members = list(dict.fromkeys(map(self.event, raw.items)))
        values = [member for member in members if isinstance(member, Is)]
        if len(values) == len(members) > 1 and len({value.var for value in values}) == 1:
            return In(values[0].var, tuple(value.value for value in values))
        return either(members)

    def word_alone(self, word: Word) -> Expr:
        if self._is_omega(word):
            return OMEGA
        if not self._is_card(word):
            return super().word_alone(word)
        card, index = word.text, self.scope.index
        if word.index is None and not self.in_aggregate and index and index.count != 1:
            raise InputError(
                f"there are {index.count} draws. Write {card}[1] for the first, or count({card}) >= 1 for any."
            )
        parts = ("value", card[:-1]), ("suit", card[-1])
        return both(*(self._is(name, text, word.index) for name, text in parts))

    def _is(self, name: str, text: str, draw: int | None) -> Expr:
        variable = self.scope.variables[name]
        return self.scope.equals(self.var(variable, draw), variable.value(text))

    def _is_card(self, word: Word) -> bool:
        return word.text in self.scope.labels and word.text not in self.scope.events

    def _is_omega(self, word: Word) -> bool:
        return word.text in _EVERY_OUTCOME and word.index is None and word.text not in self.scope.names

    def compared(self, terms: list[Expr], signs: tuple[str, ...]) -> Expr:
        if signs == ("≠",) and as_remainder(relation(terms[0], "=", terms[1])):
            return Not(self.compared(terms, ("=",)))
        if not any(isinstance(term, Aggregate) and term.name == "pattern" for term in terms):
            return super().compared(terms, signs)
        pattern, sizes = terms[:2] if isinstance(terms[0], Aggregate) else terms[1::-1]
        items = sizes.items if isinstance(sizes, Vector) else (sizes,)
        counts = [
            item.value for item in items if isinstance(item, Num) and not item.written and item.value > 0
        ]
        draws = self.scope.index.count if self.scope.index else 1
        if signs not in (("=",), ("≠",)) or len(counts) < len(items) or sum(counts) != draws:
            raise InputError(
                f"a pattern equals group sizes that add up to the {draws} draws. "
                "Write it like pattern(value) = (3, 2), with a 1 for each single item."
            )
        return relation(pattern, signs[0], Vector(tuple(map(Num, sorted(counts, reverse=True)))))
