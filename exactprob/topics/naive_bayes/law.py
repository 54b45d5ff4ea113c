"""The Naive Bayes classifier, derived in symbols from the definition of a conditional probability."""

from __future__ import annotations

from dataclasses import replace

from exactprob.core.derivation.assumptions import Independent
from exactprob.core.derivation.blocks import Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.expr.domains import TRUE, Variable
from exactprob.core.expr.events import Is, Prob, Var, both, prob
from exactprob.core.expr.nodes import Ask, Big, Elided, Expr, Sym, product, relation
from exactprob.core.phrase import Words, say
from exactprob.topics.shared.laws_in_symbols import LawChecker, concluding, law_query
from exactprob.topics.shared.wording import Wording


def _named(name: str) -> Is:
    return Is(Var.of(Variable.event(name)), TRUE)


def _derive(query: Ask) -> Derivation:
    # For n features the lines are checked with five, two of them behind the dots.
    general = not query.args and not query.given
    chosen, *others = (_named("c"),) if general else query.args or (None,)
    features = tuple(map(_named, ("f1", "f2", "f3", "f4", "f_n"))) if general else query.given
    if not isinstance(chosen, Is) or others or not features:
        raise InputError("naive_bayes needs one class and its features. Write naive_bayes(c | f1, f2, f3).")

    def run(start: int, shown: int = 1) -> tuple[Expr, ...]:
        """The features from `start` on, with dots after the first `shown`."""
        rest = features[start:]
        return (
            (*rest[:shown], Elided(rest[shown:-1]), rest[-1]) if general and len(rest) > shown + 1 else rest
        )

    def factors(members: list[Expr]) -> Expr:
        shown = [*members[:2], Elided(tuple(members[2:-1])), members[-1]] if general else members
        return product([*shown, Prob(chosen)])

    evidence = both(*run(0, 2))
    naive = factors([Prob(feature, chosen) for feature in features])
    chain = (
        Chain(Prob(chosen, evidence))
        .then(Prob(both(chosen, evidence)) / Prob(evidence), say("laws.definition"))
        .then(Prob(both(evidence, chosen)) / Prob(evidence), say("laws.reorder"))
        .then(Prob(both(evidence, chosen)), say("laws.drop_denominator"), over=chosen.var)
        .then(
            factors([Prob(f, both(*run(i + 1), chosen)) for i, f in enumerate(features)]),
            say("laws.chain_rule"),
        )
        .then(naive, say("laws.naive"), assumes=Independent(features, (chosen,)))
    )
    over = chosen.var if chosen.var.domain.is_event else Sym(chosen.value)
    classes = over if chosen.var.name == "C" else relation(over, "∈", Sym("C"))
    best = Formula(Big("argmax", classes, naive), stated=True)
    derivation = concluding(chain, after=[Note(say("laws.prediction")), best])
    return replace(derivation, checker=LawChecker(Prob(chosen, evidence))) if general else derivation


def _wording(wording: Wording, query: Ask) -> Words:
    if not query.args:
        return say("naive_bayes.question_phrases.naive_bayes_alone")
    return say("naive_bayes.question_phrases.naive_bayes", what=prob(both(*query.args), *query.given))


NAIVE_BAYES = law_query("naive_bayes", {"chain-rule": _derive}, _wording)
