"""The one declaration of a query: how it is typed, printed, worded and derived."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.scope import Signature
from exactprob.core.phrase import Words, say
from exactprob.topics.shared.wording import Wording

# Given the topic that declares the query, the query, and the question's method.
Derive = Callable[[Any, Ask, str | None], Derivation]
# The question as a student reads it. None leaves it as "Calculate …".
Phrasing = Callable[[Wording, Ask], "Words | None"]


@dataclass(frozen=True)
class Query(Signature):
    """Its functions are named ones or `functools.partial`s, since a solution can be pickled."""

    derive: Derive
    wording: Phrasing

    def derived_by(self, derive: Derive) -> Query:
        """The same query, for a topic that has an argument of its own for it."""
        return replace(self, derive=derive)


def by_name(*queries: Query) -> dict[str, Query]:
    return {query.name: query for query in queries}


def phrased(alone: str | None = None, about: str | None = None) -> Phrasing:
    """Wording by two phrase ids: for the query `alone`, and `about` one argument, which fills {what}."""
    return partial(_phrased, alone, about)


def _phrased(alone: str | None, about: str | None, wording: Wording, query: Ask) -> Words | None:
    if query.given:
        return None
    if about and len(query.args) == 1:
        return say(about, what=query.args[0])
    return say(alone) if alone and not query.args else None


def about_a_term(id: str) -> Phrasing:
    """Wording by a phrase such as "Find the variance {term}{given}."."""
    return partial(_about_a_term, id)


def _about_a_term(id: str, wording: Wording, query: Ask) -> Words:
    words = wording.term(query.args[0], is_subject=False)
    term = say("shared.of" if isinstance(words, Expr) else "shared.of_words", term=words)
    return say(id, term=term, given=wording.given(query.given))
