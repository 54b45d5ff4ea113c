"""A question in plain language. Where words could be read in two ways, the formula stands in the sentence."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import Self

from exactprob.core.expr.domains import TRUE
from exactprob.core.expr.events import Alias, And, In, Is, Not, Or, Prob, Var, at_index, both, sole_index
from exactprob.core.expr.nodes import Expr, Relation, SetOf, label
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Phrase, Prose, Words, pieces, say
from exactprob.topics.shared.phrases import PHRASES

_LONGEST_VALUE = 24  # characters; a longer value, or one of several words, is quoted text that can wrap


def _say(name: str, /, **arguments: Words) -> Phrase:
    return say(f"shared.{name}", **arguments)


class Wording:
    """Words for events and terms in any model. A topic that has better ones makes a subclass.

    It overrides `own_clause` and `own_term`. The author's meanings go before those.
    """

    scope = Scope()

    def within(self, scope: Scope) -> Self:
        """The same wording, knowing the author's names and meanings."""
        wording = copy(self)
        vars(wording)["scope"] = scope
        return wording

    def own_clause(self, event: Expr) -> Words | None:
        return None

    def own_term(self, term: Expr, is_subject: bool) -> Words | None:
        return None

    def about_any(self, event: Expr) -> Words | None:
        """An event that has no index as a clause about draw i, for the legend of a family such as Aᵢ."""
        return None

    def probability(self, query: Prob) -> Words:
        """The question for a probability: in words where they say it all, and else as "Find P(…)"."""
        conditions = () if query.given is None else (query.given,)
        if (meant := self._meant(query.event)) and (query.given is None or self._meant(query.given)):
            given = _say("given_meant", condition=self._meant(query.given) or "") if query.given else ""
            return _say("probability_meant", event=meant, given=given)
        words = _say("probability", event=self.clause(query.event), given=self.given(conditions))
        return words if self.is_plain(words) and not self.has_names(query) else _say("find", query=query)

    def is_plain(self, words: Words) -> bool:
        """Whether the words do without the model's variables and the names of events."""
        nodes = (node for piece in pieces(words) if isinstance(piece, Expr) for node in walk(piece))
        return not any(isinstance(node, Var | Alias) for node in nodes)

    def has_names(self, node: Expr) -> bool:
        """Whether the author has given a letter to a part of it."""
        terms, families = set(self.scope.terms.values()), set(self.scope.families.values())
        parts = walk(node, stop=(Alias,)) if terms or families else ()
        return any(part in terms or (sole_index(part) and at_index(part, None) in families) for part in parts)

    def _meant(self, event: Expr | None) -> Words | None:
        """The event in the author's words alone. German quotes them, since they cannot follow "dass"."""
        if event is not None and (meaning := self.scope.meanings.get(event)):
            return _say("meant", words=Prose(meaning))
        if not isinstance(event, And | Or) or any(isinstance(part, And | Or) for part in event.parts):
            return None
        parts = tuple(filter(None, map(self._meant, event.parts)))
        if not parts or len(parts) < len(event.parts):
            return None
        return parts if isinstance(event, And) else _say("any", events=parts)

    def given(self, conditions: Sequence[Expr]) -> Words:
        """The ending ", given that …" or ", given …", or nothing."""
        if not conditions:
            return ""
        event = both(*conditions)
        if self.is_plain(clause := self.clause(event)) and not self.has_names(event):
            return _say("given", condition=clause)
        return _say("given_values", condition=event.parts if isinstance(event, And) else event)

    def clause(self, event: Expr) -> Words:
        """The event as a clause that can follow "that"."""
        if own := self.own_clause(event):
            return own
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
        if term in self.scope.terms.values():
            return term
        if meaning := self.scope.meanings.get(term):
            return Prose(meaning)
        return self.own_term(term, is_subject) or term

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
