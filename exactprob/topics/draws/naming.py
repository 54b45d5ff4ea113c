"""The letters that a textbook gives to counts, sums, rolls, and to what a card or ball is."""

from __future__ import annotations

from exactprob.core.derivation.names import ANY_INDEX, Proposal
from exactprob.core.expr.events import Aggregate, Alias, And, In, Is, Not, Or, Var, is_event, variables_in
from exactprob.core.expr.nodes import Ask, Expr, Num, Relation, SetOf, label, relation, shortened_run
from exactprob.topics.draws.engine.plan import only_draw
from exactprob.topics.draws.likeness import likeness
from exactprob.topics.draws.remainders import as_remainder
from exactprob.topics.draws.traits import card_name, listed_values, trait_of
from exactprob.topics.draws.wording import DrawWording

_LETTERS = {"sum": "S", "max": "M", "min": "L", "distinct": "N", "pattern": "G", "count": "X"}


def proposal(wording: DrawWording, node: Expr) -> Proposal | None:
    """A number gets a letter, as in X ≥ 3. Anything else gets one for each event, as in P(A₁ ∪ A₂)."""
    if isinstance(node, Aggregate):
        return Proposal(_LETTERS[node.name], wording.own_term(node, True) or node)
    if isinstance(node, Ask) and node.name in ("selections", "arrangements"):
        return Proposal("WKMLGHJQ", wording.ways(node))
    if isinstance(node, Var):
        return _for_attribute(wording, node)
    if not is_event(node) or not variables_in(node):
        return None
    if only_draw(node):
        return _for_one_draw(wording, node)
    is_short_formula = isinstance(node, Relation) and len(node.terms) == 2 and _are_numbers(*node.terms)
    clause = None if is_short_formula else likeness(wording.game, node) or wording.among(node)
    return Proposal("", clause, is_shorthand=True) if clause else None


def has_letters(wording: DrawWording, event: Expr) -> bool:
    """Whether the event is printed in letters for events, as opposed to a formula such as X ≥ 3."""
    if isinstance(event, Alias) or proposal(wording, event):
        return True
    parts = event.parts if isinstance(event, And | Or) else (event.event,) if isinstance(event, Not) else ()
    return bool(parts) and all(has_letters(wording, part) for part in parts)


def textbook_form(node: Expr) -> Expr | None:
    """S ∈ {7, 11} for a chain of "or", and {5, 10, …, 2020} for a long run of numbers."""
    if isinstance(node, In) and node.var.domain.is_numeric:
        return relation(node.var, "∈", SetOf(shortened_run(map(label, node.values))))
    if not isinstance(node, Or):
        return None
    if listed := listed_values(node):
        return textbook_form(In(*listed))
    sides = [part.terms for part in node.parts if isinstance(part, Relation) and part.signs == ("=",)]
    values = [right for _, right in sides if isinstance(right, Num)]
    if len(values) < len(node.parts) or len({left for left, _ in sides}) != 1:
        return None
    return relation(sides[0][0], "∈", SetOf(shortened_run(values)))


def _are_numbers(*terms: Expr) -> bool:
    return all(isinstance(term, Var) and term.domain.is_numeric for term in terms)


def _for_attribute(wording: DrawWording, var: Var) -> Proposal | None:
    is_family = var.index is not None
    if Var.of(var.domain) in wording.scope.meanings or (not is_family and wording.game.times > 1):
        return None
    if wording.is_letter(var):
        return None
    letters = (var.name,) if len(var.name) == 1 else "V" if var.name == "value" else "X"
    return Proposal(letters, wording.of_draw(var, ANY_INDEX if is_family else None), is_family)


def _for_one_draw(wording: DrawWording, event: Expr) -> Proposal | None:
    game, named = wording.game, variables_in(event)
    is_family = named[0].index is not None
    is_compound = isinstance(event, And) or (isinstance(event, Or) and listed_values(event) is not None)
    if (_are_numbers(*named) and not as_remainder(event)) or not (
        is_compound or isinstance(event, Is | In | Relation)
    ):
        return None
    if not is_family and (card := card_name(game, event)):
        return Proposal((card,), None)
    is_in_legend = isinstance(event, Is) and event.value == event.var.domain.true_value
    if not is_family and (game.times > 1 or (is_in_legend and event in wording.scope.meanings)):
        return None
    trait = trait_of(game, event)
    clause = wording.about_any(event) if is_family else wording.own_clause(event)
    return Proposal(trait.letters, clause, is_family, is_compound) if trait and clause else None
