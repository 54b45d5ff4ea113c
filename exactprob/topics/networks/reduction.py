"""Brings any probability in a network down to joint probabilities of single values."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress

from exactprob.core import limits
from exactprob.core.derivation import laws as rules
from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Chain
from exactprob.core.errors import InputError
from exactprob.core.exact.values import added
from exactprob.core.expr.boxes import holds_for
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Or, Prob, both, conjuncts, prob, unnamed
from exactprob.core.expr.nodes import Expr, Neg, Num, Rounded, number, shortened, total
from exactprob.core.phrase import say
from exactprob.topics.networks import joints, tables
from exactprob.topics.networks.net import Case, Net, fixed_by, names_in
from exactprob.topics.networks.separation import by_the_graph, open_paths, verdict
from exactprob.topics.networks.terms import Separated

_MOST_CASES = 4
_MOST_ADDED = 8


class Reduction:
    """Writes on the `board` what leads up to an answer."""

    def __init__(self, net: Net, board: Blackboard, must_eliminate: bool = False) -> None:
        self.net, self.board, self._must_eliminate = net, board, must_eliminate
        self._has_eliminated = False
        self.named: set[str] = set()  # the variables of the sums; empty if no sum was needed

    def require_method(self) -> None:
        if self._must_eliminate and not self._has_eliminated:
            raise InputError("this question leaves no variable to eliminate. Leave the method out.")

    def _is_small(self, fixed: Case, conditions: Collection[str] = ()) -> bool:
        """Whether a sum is written out in full. One that has to be eliminated is not."""
        has_hidden = len(self.net.ancestry(fixed, conditions)) > len(fixed)
        return joints.is_small(self.net, fixed, conditions) and not (self._must_eliminate and has_hidden)

    def probability(self, query: Prob) -> Chain:
        """Work out the parts, and return the last chain, short of its value. That may divide by 0."""
        chain = self._relevant(query)
        term = chain.last
        assert isinstance(term, Prob)
        (own, loose), (known, partly) = fixed_by(term.event), fixed_by(term.given)
        is_plain = not loose and not partly and not own.keys() & known.keys()
        if is_plain and len(own) == 1:
            node = self.net.nodes[next(iter(own))]
            if set(node.parents) == set(known):
                return chain.then(node.written({**known, **own}), say("networks.from_table"))
        if term.given is None:
            return self._joint(chain, term.event)
        if self.is_downstream(term):
            self.named |= {*known, *own}
            return joints.written_out(self.net, chain, {**known, **own}, known)
        if (rule := self._union(term)) is not None:
            return self._from_joints(chain.then(rule.expr, rule.reason))
        asked = names_in(term.event)
        if len(asked) == 1 and not partly and asked[0] not in known:
            return self._normalised(chain, term.event, asked[0], known)
        rule = rules.definition(term)
        return self._from_joints(chain.then(rule.expr, rule.reason))

    def is_downstream(self, term: Prob) -> bool:
        """Whether a short sum of the factors below the condition gives the probability, with no division."""
        (own, loose), (known, partly) = fixed_by(term.event), fixed_by(term.given)
        return (
            not (loose or partly or own.keys() & known.keys())
            and set(self.net.ancestry(known)).isdisjoint(self.net.ancestry(own, known))
            and self._is_small(own, known)
        )

    def _union(self, term: Prob) -> rules.Rewrite | None:
        """The addition rule under a condition, where that spares the division."""
        event = unnamed(term.event)
        if not (isinstance(event, Or) and len(event.parts) == 2 and _are_apart(event.parts)):
            return None
        rule = rules.addition_rule(event.parts[0], event.parts[1], term.given)
        return rule if all(map(self.is_downstream, rules.probabilities_in(rule.expr))) else None

    def work_out(self, term: Prob) -> None:
        if term not in self.board.results:
            self._settle(self.probability(term))

    def _relevant(self, query: Prob) -> Chain:
        """Drop the conditions that are d-separated from what is asked."""
        (known, partly), asked = fixed_by(query.given), names_in(query.event)
        if partly or not known or known.keys() & set(asked):
            return Chain(query)
        reached = open_paths(self.net, asked, known)
        idle = [name for name in known if name not in reached]
        if not idle:
            return Chain(query)
        rest = prob(query.event, *(part for part in conjuncts(query.given) if names_in(part)[0] in reached))
        statement = Separated.of((asked, idle), (name for name in known if name in reached))
        separated = verdict(statement, "networks.d_separated", "networks.d_connected")
        names = tuple(self.net.vars[name] for name in idle)
        reason = say("networks.irrelevant", names=names, separated=separated)
        return by_the_graph(self.net, Chain(query), rest, reason)

    def each_value(self, name: str, known: Case) -> list[Prob]:
        """Work out P(name = value, known) for each value."""
        net, values = self.net, self.net.nodes[name].values
        cases = [{name: value, **known} for value in values]
        terms = [Prob(both(*net.events(case))) for case in cases]
        self.named |= {name, *known}
        if len(values) <= _MOST_CASES and self._is_small(cases[0]):
            for term, case in zip(terms, cases, strict=True):
                self._settle(joints.written_out(net, Chain(term), case))
            return terms
        found = self._eliminated(known, [name])
        for term, lines in zip(terms, found, strict=True):
            self._settle(_continued(Chain(term), lines))
        return terms

    def divided(self, name: str, known: Case) -> None:
        """Work out P(name = value | known): for each of a few values, and else for the first."""
        net, terms = self.net, self.each_value(name, known)
        evidence = self._added_up(terms, known)
        values = net.nodes[name].values
        for term, value in zip(terms, values if len(values) <= _MOST_CASES else values[:1], strict=False):
            chain = Chain(prob(net.event(name, value), *net.events(known)))
            self._settle(
                chain.then(self.board.results[term] / self.board.results[evidence], say("laws.definition"))
            )

    def _added_up(self, terms: Sequence[Prob], known: Case) -> Prob:
        """Work out the probability of the condition from its joint ones with each value, and return it."""
        evidence = Prob(both(*self.net.events(known)))
        parts = shortened(self.board.results[term] for term in terms)
        self._settle(Chain(evidence).then(total(parts), say("networks.added")))
        return evidence

    def _normalised(self, chain: Chain, event: Expr, name: str, known: Case) -> Chain:
        terms, var = self.each_value(name, known), self.net.vars[name]
        pairs = zip(terms, self.net.nodes[name].values, strict=True)
        wanted = [term for term, value in pairs if holds_for(event, {var: value})]
        if len(terms) == 2:
            chain = chain.then(total(wanted) / total(terms), say("networks.normalise"))
            return self.board.put_in(chain)
        evidence = self._added_up(terms, known)
        return self.board.put_in(chain.then(total(wanted) / evidence, say("laws.definition")))

    def _joint(self, chain: Chain, event: Expr) -> Chain:
        net, (fixed, loose) = self.net, fixed_by(event)
        self.named |= set(names_in(event))
        if not loose and self._is_small(fixed):
            return joints.written_out(net, chain, fixed)
        inner = unnamed(event)
        if isinstance(inner, Or) and len(inner.parts) == 2 and _are_apart(inner.parts):
            rule = rules.addition_rule(*inner.parts)
            return self._from_joints(chain.then(rule.expr, rule.reason))
        return self._by_cases(chain, event)

    def _by_cases(self, chain: Chain, event: Expr) -> Chain:
        """Add up the cases in which the event occurs, or take the others from 1."""
        net, (fixed, loose) = self.net, fixed_by(event)
        kept = [name for name in names_in(*loose) if name not in fixed]
        if net.size(kept) > limits.EVENT_CASES:
            raise InputError(
                f"the event has over {limits.EVENT_CASES:,} cases, the limit. Name fewer variables."
            )
        cases = [{**fixed, **case} for case in net.cases(kept)]
        occurs = [holds_for(event, {net.vars[name]: value for name, value in case.items()}) for case in cases]
        if not any(occurs):
            return chain.then(number(0), say("networks.contradiction"))
        from_one = not fixed and 2 * sum(occurs) > len(cases)
        chosen = [case for case, holds in zip(cases, occurs, strict=True) if holds != from_one]
        if loose and len(chosen) <= _MOST_CASES and self._is_small(cases[0]):
            terms = [Prob(both(*net.events(case))) for case in chosen]
            line = total([number(1), *map(Neg, terms)] if from_one else terms)
            reason = say("laws.complement" if from_one else "laws.disjoint")
            return self._from_joints(chain.then(line, reason, by_model=True))
        found = self._eliminated(fixed, kept)
        if not kept:
            return _continued(chain, found[0])
        if sum(occurs) > _MOST_ADDED:
            value = added(evaluate(lines[-1]) for lines in compress(found, occurs))
            return chain.then(self.net.carried(value), say("networks.cases_added"))
        terms = [Prob(both(*net.events(case))) for case in compress(cases, occurs)]
        for term, lines in zip(terms, compress(found, occurs), strict=True):
            self._settle(_continued(Chain(term), lines))
        return self.board.put_in(chain.then(total(terms), say("laws.disjoint"), by_model=True))

    def _eliminated(self, fixed: Case, kept: Sequence[str]) -> list[tuple[Expr, ...]]:
        self._has_eliminated |= len(self.net.ancestry((*fixed, *kept))) > len(fixed) + len(kept)
        blocks, values = joints.eliminated(self.net, fixed, kept)
        if not tables.is_drawn(self.net):
            self.board.write(*tables.graph(self.net, self.net.ancestry((*fixed, *kept)), kept, fixed))
        self.board.write(*blocks)
        return values

    def _from_joints(self, chain: Chain) -> Chain:
        for term in rules.probabilities_in(chain.last):
            self.work_out(term)
        return self.board.put_in(chain)

    def _settle(self, chain: Chain) -> None:
        """Take the chain to its result, and keep that."""
        if not isinstance(chain.last, Num | Rounded):
            chain = chain.then(self.net.carried(evaluate(chain.last)))
        self.board.keep(remembered(chain) if len(chain.steps) > 1 else chain)


def _continued(chain: Chain, lines: Sequence[Expr]) -> Chain:
    for line in lines:
        chain = chain.then(line, by_model=True)
    return chain


def remembered(chain: Chain) -> Chain:
    """Mark the chain so that a later question that needs its probability, in any order, only cites it."""
    assert isinstance(chain.start, Prob)
    key = ("network", frozenset(conjuncts(chain.start.event)), frozenset(conjuncts(chain.start.given)))
    return replace(chain, once=key, recalled=True)


def _are_apart(parts: Sequence[Expr]) -> bool:
    """Whether each part fixes variables of its own."""
    names = [name for part in parts for name in names_in(part)]
    return len(set(names)) == len(names) and not any(fixed_by(part)[1] for part in parts)
