"""The questions in words, and the letter for a count of copies."""

from __future__ import annotations

from collections.abc import Collection

from exactprob.core.derivation.names import ANY_INDEX, Proposal
from exactprob.core.expr.events import Aggregate, Prob, is_event, variables_in
from exactprob.core.expr.nodes import Ask, Expr, Sub
from exactprob.core.expr.walking import with_values
from exactprob.core.phrase import Words, say
from exactprob.topics.shared.query import about_a_term
from exactprob.topics.shared.wording import Wording


def counted(count: Expr) -> Words:
    """The number of the Wᵢ with Wᵢ > 5."""
    assert isinstance(count, Aggregate)
    (var,) = variables_in(count)
    each = Sub(var, (ANY_INDEX,))
    return say("variables.number_of", each=each, event=with_values(count.argument, {var: each}))


def proposed_name(named: Collection[Expr], node: Expr) -> Proposal | None:
    is_count = isinstance(node, Aggregate) and node.name == "count" and node not in named
    return Proposal(("N", "K", "M"), counted(node)) if is_count else None


def ask_for_density(wording: Wording, query: Ask) -> Words | None:
    if len(query.args) == 1 and not is_event(query.args[0]):
        return about_a_term("variables.find_density")(wording, query)
    return say("shared.find", query=query)


def ask_for_approximation(wording: Wording, query: Ask) -> Words:
    return say(f"variables.{'uncorrected' if query.args[1:] else query.name}", chance=Prob(query.args[0]))
