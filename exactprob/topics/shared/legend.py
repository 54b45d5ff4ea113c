"""What the author's names stand for, as the lines below a problem's statement."""

from __future__ import annotations

from collections.abc import Iterator

from exactprob.core.derivation.blocks import Note
from exactprob.core.derivation.names import Name
from exactprob.core.expr.events import Alias, Is, Var
from exactprob.core.expr.nodes import Expr, Sym, Unnamed
from exactprob.core.expr.walking import children
from exactprob.core.phrase import Prose, Words, say
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.wording import Wording


def legend(topic: Topic) -> dict[Expr, Note]:
    """A line for each name, by the node that the name stands for."""
    return {node: Note(words, once=True) for node, words in _lines(topic.wording.within(topic.scope))}


def _lines(wording: Wording) -> Iterator[tuple[Expr, Words]]:
    scope = wording.scope
    for node, meaning in scope.meanings.items():
        is_yes_or_no = isinstance(node, Is) and node.value == node.var.domain.true_value
        if (isinstance(node, Var | Sym) or is_yes_or_no) and node not in scope.terms.values():
            yield node, say("common.legend", name=node, meaning=Prose(meaning))
    for letter, term in scope.terms.items():
        yield term, _term_line(Sym(letter), term, wording)
    for letter, event in scope.families.items():
        name = Name(letter, event, is_family=True).in_general
        yield event, _event_line(name, event, scope.meanings.get(event), wording.about_any(event))
    for alias in scope.events.values():
        clause = wording.clause(alias.event)
        is_worded = wording.is_plain(clause) and not wording.has_names(alias.event)
        yield alias, _event_line(alias, alias.event, scope.meanings.get(alias), clause if is_worded else None)


def _term_line(name: Expr, term: Expr, wording: Wording) -> Words:
    meaning, own = wording.scope.meanings.get(term), wording.own_term(term, True)
    if own and wording.is_plain(own) and not any(wording.has_names(part) for part in children(term)):
        return say("common.legend", name=name, meaning=Prose(meaning) if meaning else own)
    if meaning:
        return say("common.legend", name=name, meaning=_beside(Prose(meaning), Unnamed(term)))
    return say("common.legend_equation", name=name, meaning=Unnamed(term))


def _event_line(name: Expr, event: Expr, meaning: str | None, clause: Words | None) -> Words:
    if meaning:
        words = Prose(meaning) if clause else _beside(Prose(meaning), Unnamed(event))
        return say("common.legend", name=name, meaning=words)
    if clause:
        return say("common.legend_clause", name=name, meaning=clause)
    return say("common.legend", name=name, meaning=event if isinstance(name, Alias) else Unnamed(event))


def _beside(meaning: Words, formula: Expr) -> Words:
    return say("common.with_meaning", label=meaning, meaning=formula)
