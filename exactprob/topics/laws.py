"""The laws in symbols, line by line as lectures derive them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from exactprob.core.blocks import Block, Chain, Formula, Note
from exactprob.core.derivation import Derivation, Law
from exactprob.core.errors import InputError, unknown
from exactprob.core.events import TRUE, Is, Prob, Var, Variable, both, negated, variables_in
from exactprob.core.expr import Ask, Big, Elided, Expr, Sym, number, product, relation, total
from exactprob.core.generic import Independent, generic_world
from exactprob.core.phrase import say
from exactprob.topics import rules

_MOST_EVENTS = 40


def derive(query: Ask, method: str | None) -> Derivation:
    ways = _LAWS[query.name]
    if method is not None and method not in ways:
        raise unknown("method", method, ways)
    named = [var for event in query.args + query.given for var in variables_in(event)]
    if len(set(named)) < len(named):
        raise InputError(f"{query.name} uses one name twice. Give each event its own.")
    if len(query.args + query.given) > _MOST_EVENTS:
        raise InputError(f"a law takes at most {_MOST_EVENTS} events. Name fewer.")
    return ways[method or next(iter(ways))](query)


def _law(chain: Chain, *before: Block, after: Sequence[Block] = ()) -> Derivation:
    sign = "∝" if any(step.over for step in chain.steps) else "="
    return Derivation((*before, chain, *after), generic_world(), Law(chain.start, chain.last, sign))


def _conditional(query: Ask) -> tuple[Expr, Expr]:
    if not query.args or not query.given:
        raise InputError(f"{query.name} needs an event and a condition. Write {query.name}(A | B).")
    return both(*query.args), both(*query.given)


def _definition(query: Ask) -> Derivation:
    event, given = _conditional(query)
    rule = rules.definition(Prob(event, given))
    positive = Note(say("laws.needs_positive", condition=relation(Prob(given), ">", number(0))))
    return _law(Chain(Prob(event, given)).then(rule.expr, rule.reason), after=[positive])


def _chain_rule(query: Ask) -> Derivation:
    events, given = query.args, both(*query.given) if query.given else None
    if len(events) < 2:
        raise InputError("the chain rule needs two or more events. Write chain_rule(A, B, C).")
    chain = Chain(Prob(both(*events), given))
    for done in range(1, len(events)):
        peeled = [Prob(events[index], both(*events[index + 1 :], given)) for index in range(done)]
        chain = chain.then(
            product([*peeled, Prob(both(*events[done:]), given)]),
            say("laws.chain_rule") if done == 1 else None,
        )
    return _law(chain)


def _bayes_by_definition(query: Ask) -> Derivation:
    cause, evidence = _conditional(query)
    chain = (
        Chain(Prob(cause, evidence))
        .then(Prob(both(evidence, cause)) / Prob(evidence), say("laws.definition"))
        .then(rules.bayes(cause, evidence).expr, say("laws.chain_rule"))
    )
    return _law(chain)


def _bayes_by_chain_rules(query: Ask) -> Derivation:
    cause, evidence = _conditional(query)
    joint = Prob(both(cause, evidence))
    backward, forward = Prob(cause, evidence) * Prob(evidence), Prob(evidence, cause) * Prob(cause)
    return _law(
        Chain(Prob(cause, evidence)).then(
            rules.bayes(cause, evidence).expr, say("laws.divide", divisor=Prob(evidence))
        ),
        Chain(joint).then(backward, say("laws.chain_rule")),
        Chain(joint).then(forward, say("laws.other_order")),
        Chain(backward).then(forward, say("laws.equate", joint=joint)),
    )


def _total_probability(query: Ask) -> Derivation:
    if len(query.args) != 2:
        raise InputError(
            "total_probability needs an event and the event to split by. Write total_probability(A, B)."
        )
    (event, case), given = query.args, both(*query.given) if query.given else None
    cases = (case, negated(case))
    chain = (
        Chain(Prob(event, given))
        .then(total(Prob(both(event, each), given) for each in cases), say("laws.disjoint"))
        .then(rules.total_probability(event, cases, given).expr, say("laws.chain_rule"))
    )
    return _law(chain)


def _named(name: str) -> Is:
    return Is(Var.of(Variable.event(name)), TRUE)


def _naive_bayes(query: Ask) -> Derivation:
    # For n features the lines are checked with five, two of them behind the dots.
    general = not query.args and not query.given
    chosen = _named("c") if general else query.args[0] if len(query.args) == 1 else None
    features = tuple(map(_named, ("f1", "f2", "f3", "f4", "f_n"))) if general else query.given
    if not isinstance(chosen, Is) or not features:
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
    return _law(chain, after=[Note(say("laws.prediction")), best])


def _margin_width(query: Ask) -> Derivation:
    from exactprob.topics.svm.margin_width import derive

    return derive(query)


_LAWS: dict[str, dict[str, Callable[[Ask], Derivation]]] = {
    "definition": {"definition": _definition},
    "chain_rule": {"chain-rule": _chain_rule},
    "bayes": {"definition": _bayes_by_definition, "chain-rules": _bayes_by_chain_rules},
    "total_probability": {"cases": _total_probability},
    "naive_bayes": {"chain-rule": _naive_bayes},
    "margin_width": {"planes": _margin_width},
}
