"""A question in plain language. Where words could be read in two ways, the formula stands in the sentence."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.expr.domains import TRUE
from exactprob.core.expr.events import Alias, And, In, Is, Not, Or, Prob, Var, both
from exactprob.core.expr.nodes import Expr, Relation, SetOf, label
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.shared.phrases import PHRASES

_LONGEST_VALUE = 24  # characters; a longer value, or one of several words, is quoted text that can wrap


def _say(name: str, /, **arguments: Words) -> Phrase:
    return say(f"shared.{name}", **arguments)


class Wording:
    """Words for events and terms in any model. A topic that has better ones makes a subclass."""

    def probability(self, query: Prob) -> Words:
        """The question for a probability."""
        conditions = () if query.given is None else (query.given,)
        return _say("probability", event=self.clause(query.event), given=self.given(conditions))

    def given(self, conditions: Sequence[Expr]) -> Words:
        """The ending ", given that …", or nothing."""
        return _say("given", condition=self.clause(both(*conditions))) if conditions else ""

    def clause(self, event: Expr) -> Words:
        """The event as a clause that can follow "that"."""
        match event:
            case And() | Or():
                return self._compound(event)
            case Alias():
                return _say("occurs", event=event)
            case Not(Alias() as name):
                return _say("does_not_occur", event=name)
            case Is(var, value) | Not(Is(var, value)) if var.domain.is_event:
                occurs = (value == TRUE) == isinstance(event, Is)
                return _say("occurs" if occurs else "does_not_occur", event=var)
            case Is(var, value) | Not(Is(var, value)):
                return _say(
                    "is" if isinstance(event, Is) else "is_not", term=self.term(var), value=_value(value)
                )
            case In(var, values) | Not(In(var, values)):
                form = "one_of" if isinstance(event, In) else "none_of"
                return _say(form, term=self.term(var), values=SetOf(tuple(map(label, values))))
            case Relation((left, right), (sign,)) if sign in PHRASES and self._has_words(left):
                return _say(sign, term=self.term(left), value=self.term(right))
            case Relation((low, middle, high), ("≤", "≤")) if self._has_words(middle):
                return _say("between", term=self.term(middle), low=self.term(low), high=self.term(high))
        return _say("holds", event=event)

    def term(self, term: Expr, is_subject: bool = True) -> Words:
        """A random term as a noun phrase, or else the term itself."""
        return term

    def is_equation(self, event: Expr) -> bool:
        """Whether the event reads well as X = value in a list of such."""
        return isinstance(event, Is) and not event.var.domain.is_event and len(event.value) <= _LONGEST_VALUE

    def _compound(self, event: And | Or) -> Words:
        parts, is_conjunction = event.parts, isinstance(event, And)
        names = tuple(filter(None, map(_occurrence, parts)))
        if len(parts) > 1 and len(names) == len(parts):
            return _say("occur" if is_conjunction else "one_occurs", events=names)
        if not parts or any(isinstance(part, And | Or) for part in parts):
            return _say("holds", event=event)
        clauses = tuple(map(self.clause, parts))
        if not is_conjunction:
            return _say("any", events=clauses)
        if len(parts) > 1 and all(map(self.is_equation, parts)):
            return _say("all_are", clauses=clauses, equations=parts)
        return clauses

    def _has_words(self, term: Expr) -> bool:
        return isinstance(term, Var) or self.term(term) is not term


def _occurrence(event: Expr) -> Expr | None:
    """The name of an event that is said to occur."""
    if isinstance(event, Is) and event.var.domain.is_event and event.value == TRUE:
        return event.var
    return event if isinstance(event, Alias) else None


def _value(text: str) -> Words:
    if len(text) > _LONGEST_VALUE or " " in text:
        return _say("quoted", words=text)
    return label(text)
