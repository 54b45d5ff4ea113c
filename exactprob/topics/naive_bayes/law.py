"""The Naive Bayes classifier, derived in symbols from the definition of a conditional probability."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from exactprob.core.derivation.assumptions import Independent
from exactprob.core.derivation.blocks import Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.domains import TRUE, Variable
from exactprob.core.expr.events import Is, Prob, Var, both, prob
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Elided,
    Expr,
    Mul,
    Running,
    Sub,
    Sym,
    number,
    product,
    relation,
)
from exactprob.core.phrase import Words, say
from exactprob.core.verification.generic import generic_world
from exactprob.topics.shared.laws_in_symbols import LawChecker, concluding, law_query
from exactprob.topics.shared.wording import Wording

_J = Sym("j")


class _ProductChecker(LawChecker):
    """Has probabilities of its own, on which the body of a ∏ is compared with the factors that it stands for."""

    def probability(self, event: Expr) -> Value:
        return generic_world().probability(event)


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
    best = Formula(
        Big("argmax", classes, _with_product(chosen, features, "f", "n") if general else naive), stated=True
    )
    derivation = concluding(chain, after=[Note(say("laws.prediction")), best])
    return replace(derivation, checker=LawChecker(Prob(chosen, evidence))) if general else derivation


def _with_product(chosen: Is, features: Sequence[Expr], letter: str, count: str) -> Expr:
    """P(C) ∏ P(xⱼ | C)."""
    any_feature = Sub(Sym(letter), (_J,))
    meaning, running = (
        product(Prob(each, chosen) for each in features),
        (Running(any_feature, tuple(features)),),
    )
    below = relation(_J, "=", number(1))
    likelihood = Big("product", below, Prob(any_feature, chosen), meaning, Sym(count), running)
    return Mul((Prob(chosen), likelihood), tight=True)


def _by_bayes(query: Ask) -> Derivation:
    if query.args or query.given:
        raise InputError('the method "bayes" is for any number of features. Write naive_bayes alone.')
    chosen, features = _named("C"), tuple(map(_named, ("x1", "x2", "x3", "x_m")))
    evidence = both(features[0], Elided(features[1:-1]), features[-1])
    joint = Prob(chosen) * Prob(evidence, chosen)
    naive = _with_product(chosen, features, "x", "m")
    chain = (
        Chain(Prob(chosen, evidence))
        .then(joint / Prob(evidence), say("laws.bayes"))
        .then(joint, say("laws.drop_denominator"), over=chosen.var)
        .then(naive, say("laws.naive"), assumes=Independent(features, (chosen,)))
    )
    best = Formula(Big("argmax", chosen.var, naive), stated=True)
    derivation = concluding(chain, after=[Note(say("laws.prediction")), best])
    return replace(derivation, checker=_ProductChecker(Prob(chosen, evidence)))


def _wording(wording: Wording, query: Ask) -> Words:
    if not query.args:
        return say("naive_bayes.question_phrases.naive_bayes_alone")
    return say("naive_bayes.question_phrases.naive_bayes", what=prob(both(*query.args), *query.given))


NAIVE_BAYES = law_query("naive_bayes", {"chain-rule": _derive, "bayes": _by_bayes}, _wording)
