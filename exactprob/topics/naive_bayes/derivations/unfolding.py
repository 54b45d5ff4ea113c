"""Any other probability: laws are applied until only priors and likelihoods are left."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from itertools import product as every_choice

from exactprob.core.derivation import laws as rules
from exactprob.core.derivation.assumptions import Independent
from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.boxes import atoms, boxes
from exactprob.core.expr.events import Has, Is, Not, Or, Prob, Var, both, unnamed, variables_in
from exactprob.core.expr.nodes import Expr, product, total
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import say
from exactprob.topics.naive_bayes.derivations import factors
from exactprob.topics.naive_bayes.evidence import Evidence, as_equation, as_evidence
from exactprob.topics.naive_bayes.fitting.counts import shown_count
from exactprob.topics.naive_bayes.fitting.parameters import Fitted
from exactprob.topics.naive_bayes.world import NaiveWorld

_MOST_ADDED = 6  # values of a feature whose counts are added up in sight
_MOST_CASES = 24  # an event with more is given its value without listing them


@dataclass(frozen=True)
class Unfolding:
    world: NaiveWorld
    scope: Scope
    classes: tuple[Is, ...]

    @property
    def target(self) -> Var:
        return self.classes[0].var

    def chains(self, query: Prob) -> list[Chain]:
        """The answer, after a chain of its own for each likelihood that would crowd it."""

        if spelled := self._share_of_column(query):
            return [spelled]

        def is_apart(term: Prob) -> bool:
            given = as_evidence(term.given, self.target)
            if term == query or not self._class(given) or (given and given.findings) or not self._rule(term):
                return False
            event = as_evidence(term.event, self.target)
            return query.given is not None or event is None or not all(map(_is_one_value, event.findings))

        chain = rules.unfolded(Chain(query), lambda term: None if is_apart(term) else self._rule(term))
        apart = {term: self._chain(term) for term in rules.probabilities_in(chain.last) if is_apart(term)}
        symbols = rules.substituted(chain.last, {term: own.last for term, own in apart.items()})
        return [*apart.values(), self._with_numbers(chain, symbols).boxed()]

    def _share_of_column(self, query: Prob) -> Chain | None:
        """3/(3 + 5 + 0): one unsmoothed likelihood shows where its denominator comes from."""
        model, event, chosen = self.world.model, query.event, query.given
        if not isinstance(model, Fitted) or not model.options.smoothing.is_off or chosen not in self.classes:
            return None
        assert isinstance(chosen, Is)
        if (
            not isinstance(event, Is)
            or event.var == self.target
            or not 1 < len(event.var.domain.values or ()) <= _MOST_ADDED
        ):
            return None
        cells = model.counts.tables[event.var.name].cells[chosen.value]
        column = total(shown_count(cells[value]) for value in event.var.domain.values or ())
        chain = Chain(query).then(shown_count(cells[event.value]) / column, say("naive_bayes.counts"))
        chain = chain.then(model.chance_formula(event.var.name, event.value, chosen.value))
        return factors.NUMBERS.closed(chain).boxed()

    def _chain(self, term: Prob) -> Chain:
        chain = rules.unfolded(Chain(term), self._rule)
        return self._with_numbers(chain, chain.last)

    def _with_numbers(self, chain: Chain, symbols: Expr) -> Chain:
        steps = tuple(replace(step, expr=factors.abridged(step.expr)) for step in chain.steps)
        return factors.closed(
            factors.with_numbers(self.world, replace(chain, steps=steps), symbols), self.world
        )

    def _class(self, evidence: Evidence | None) -> Is | None:
        if evidence is None or len(evidence.classes or ()) != 1:
            return None
        return next(chosen for chosen in self.classes if (chosen.value,) == evidence.classes)

    def _rule(self, term: Prob) -> rules.Rewrite | None:
        if not variables_in(term.event) and not any(isinstance(atom, Has) for atom in atoms(term.event)):
            return None
        return self._unconditional(term) if term.given is None else self._conditional(term, term.given)

    def _unconditional(self, term: Prob) -> rules.Rewrite | None:
        if self.target not in variables_in(term.event):
            return rules.total_probability(term.event, self.classes)
        event = as_evidence(term.event, self.target)
        if event and event.findings and (joint := self._class(event)):
            return rules.Rewrite(Prob(both(*event.findings), joint) * Prob(joint), say("laws.chain_rule"))
        return self._split(term, None)

    def _conditional(self, term: Prob, condition: Expr) -> rules.Rewrite | None:
        event, given = as_evidence(term.event, self.target), as_evidence(condition, self.target)
        chosen = self._class(given)
        if given and chosen and self.target not in variables_in(term.event):
            if not given.findings:
                return self._split(term, chosen)
            if not _subjects(term.event) & _subjects(both(*given.findings)):
                assumption = Independent((term.event, both(*given.findings)), (self.target,))
                return rules.Rewrite(Prob(term.event, chosen), say("naive_bayes.independent"), assumption)
        if event and not event.findings and self._class(event) and self.target not in variables_in(condition):
            return rules.bayes(term.event, condition)
        return rules.definition(term)

    def _split(self, term: Prob, chosen: Is | None) -> rules.Rewrite | None:
        event, evidence = unnamed(term.event), as_evidence(term.event, self.target)
        if chosen and evidence and any(var.domain.values is None for var in variables_in(event)):
            symbols = product(factors.likelihoods(self.world.model, evidence.findings, chosen))
            return rules.Rewrite(symbols, say("naive_bayes.independent"), by_model=True)
        if _is_one_value(event):
            return None
        if chosen and evidence and len(evidence.findings) > 1:
            symbols = product(Prob(finding, chosen) for finding in evidence.findings)
            return rules.Rewrite(
                symbols, say("naive_bayes.independent"), Independent(evidence.findings, (self.target,))
            )
        if isinstance(event, Not):
            return rules.complement(Prob(event, term.given))
        if isinstance(event, Or) and len(event.parts) == 2 and len(_subjects(event)) > 1:
            return rules.addition_rule(event.parts[0], event.parts[1], term.given)
        if any(isinstance(atom, Has) for atom in atoms(event)):
            return None
        cases = list(islice(self._cases(event), _MOST_CASES + 1))
        if len(cases) > _MOST_CASES:
            return None
        return rules.Rewrite(
            total(Prob(case, term.given) for case in cases),
            say("laws.disjoint"),
            by_model=any(len(variables_in(atom)) > 1 for atom in atoms(event)),
        )

    def _cases(self, event: Expr) -> Iterator[Expr]:
        for box in boxes(event):
            choices = (
                [self.scope.equals(var, value) for value in var.domain.values or () if value in box[var]]
                for var in box
                if isinstance(var, Var)
            )
            yield from (both(*choice) for choice in every_choice(*choices))


def _is_one_value(finding: Expr) -> bool:
    return isinstance(as_equation(finding), Is | Has)


def _subjects(event: Expr) -> set[Expr]:
    return {*variables_in(event), *(atom for atom in atoms(event) if isinstance(atom, Has))}
