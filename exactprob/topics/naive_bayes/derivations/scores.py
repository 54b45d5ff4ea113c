"""Scores, log scores, the posterior and the decision."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from exactprob.core.derivation.assumptions import Independent
from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Chain, Decision, Grid, Note
from exactprob.core.derivation.derivation import Derivation, undefined
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare, has_symbols
from exactprob.core.expr.events import Alias, Has, Is, Prob, both, prob, variables_in
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Div,
    Expr,
    Mul,
    Num,
    Pow,
    Rounded,
    number,
    product,
    shortened,
    total,
)
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Claim, Phrase, say
from exactprob.core.settings import Notation
from exactprob.render.math.digits import is_scientific, prefers_decimal, rounded_alike, shown_digits
from exactprob.topics.naive_bayes.derivations import factors
from exactprob.topics.naive_bayes.derivations.background import (
    MOST_WORDS,
    Background,
    class_name,
    in_full,
    some,
)
from exactprob.topics.naive_bayes.derivations.factors import NUMBERS, abridged, closed
from exactprob.topics.naive_bayes.evidence import allowed_values
from exactprob.topics.naive_bayes.fitting.parameters import Fitted
from exactprob.topics.naive_bayes.notation import any_class
from exactprob.topics.naive_bayes.options import LOGARITHMS
from exactprob.topics.naive_bayes.world import NaiveWorld

if TYPE_CHECKING:
    from exactprob.topics.naive_bayes.derivations.gaussian import Gaussians

MOST_CLASSES = 5  # beyond that one score is worked and the others stand in a table
_MOST_UNNAMED = 2  # findings; more get one letter
_LONGEST_UNNAMED = 28  # characters of their names and values; more would break the line
_LONGEST_QUOTE = 200  # characters of a document


class Scores:
    """The derivations about one set of findings."""

    def __init__(
        self,
        findings: Sequence[Expr],
        background: Background,
        world: NaiveWorld,
        gaussians: Gaussians | None,
        scope: Scope,
    ) -> None:
        self.findings, self.background, self.gaussians = tuple(findings), background, gaussians
        self.world, self.model, self.classes = world, background.model, background.classes
        self.scope = scope
        texts = [f for f in findings if isinstance(f, Is) and f.var.name == self.model.roles.words]
        self.document = texts[0] if texts else None
        self.evidence: tuple[Expr, ...] = self.findings
        self.legend: list[Block] = []
        self._worked: dict[tuple[Sequence[Is], bool], tuple[list[Block], dict[str, Expr]]] = {}
        if self.document:
            text = self.document.value
            quote = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE].rsplit(' ', 1)[0]} …"
            name = Alias("d", self.document)
            self.evidence = tuple(name if finding == self.document else finding for finding in findings)
            self.legend.append(Note(say("naive_bayes.document", name=name, text=quote), defines=name.name))
        if _needs_name(self.evidence, self.model.roles.gaussian):
            name = Alias(next((n for n in "xFEZ" if n not in scope.names), "features"), both(*findings))
            words = say("naive_bayes.named", name=name, findings=some(self.evidence, MOST_WORDS))
            listed = (name, self.evidence) if len(self.evidence) <= MOST_WORDS else None
            self.legend.append(Note(words, abbreviates=listed, defines=name.name))
            self.evidence = (name,)

    def score(self, chosen: Is) -> Derivation:
        chain = self._score(chosen, proportional=False, explained=True).boxed()
        return Derivation((*self._before([chosen]), chain), self.world)

    def log_score(self, chosen: Is) -> Derivation:
        if self._value(chosen) == 0:
            working = self.score(chosen).as_working()
            return undefined(say("naive_bayes.log_of_zero"), *working, world=self.world)
        chain = self._log_score(chosen, explained=True).boxed()
        return Derivation((*self._before([chosen]), chain), self.world)

    def posterior(self, event: Expr, labels: Sequence[str]) -> Derivation:
        blocks, scores = self._every_score(next(c for c in self.classes if c.value in labels))
        if not self._is_possible():
            return undefined(self._all_zero(), *blocks, world=self.world)
        return Blackboard(self.world, NUMBERS, list(blocks)).answered(self._normalised(event, labels, scores))

    def _normalised(self, event: Expr, labels: Sequence[str], scores: Mapping[str, Expr]) -> Chain:
        share = total(scores[label] for label in labels) / total(shortened(scores.values(), 6))
        return Chain(prob(event, *self.evidence)).then(share, say("naive_bayes.normalise"))

    def decision(self, by_logs: bool) -> Derivation:
        values = tuple((chosen.value, Rounded(self._value(chosen))) for chosen in self.classes)
        if any(has_symbols(score.value) for _, score in values):
            raise InputError("which class wins depends on a symbol. Ask for the scores, or give a number.")
        best = Decision(values).winners[0]
        lacks_log = by_logs and any(score.value == 0 for _, score in values)
        by_logs = by_logs and not lacks_log
        blocks, scores = self._every_score(next(c for c in self.classes if c.value == best), by_logs)
        if not self._is_possible():
            return undefined(self._all_zero(), *blocks, world=self.world)
        terms = tuple(self._term(chosen, "log_score" if by_logs else "score") for chosen in self.classes)
        decision = Decision(tuple(scores.items()), terms=terms)
        remarks = [Note(say("naive_bayes.without_logs"))] if lacks_log else []
        return Derivation((*blocks, *remarks, decision), self.world)

    def working(self) -> list[Block]:
        """What leads to the posterior of every class."""
        blocks, scores = self._every_score(self.classes[0])
        if not self._is_possible():
            return blocks
        worked = self.classes if len(self.classes) <= MOST_CLASSES else self.classes[:1]
        chains = (NUMBERS.closed(self._normalised(c, [c.value], scores), self.world) for c in worked)
        return [*blocks, *chains, *([Note(say("naive_bayes.likewise"))] if worked != self.classes else [])]

    def _all_zero(self) -> Phrase:
        can_smooth = isinstance(self.model, Fitted) and self.model.options.smoothing.is_off
        return say("naive_bayes.all_zero" if can_smooth else "naive_bayes.all_zero_stated")

    def _term(self, chosen: Is, name: str) -> Ask:
        return Ask(name, (chosen,), self.findings)

    def _value(self, chosen: Is, name: str = "score") -> Value:
        return self.world.value(self._term(chosen, name))

    def _is_possible(self) -> bool:
        return any(self._value(chosen) != 0 for chosen in self.classes)

    def _every_score(self, foremost: Is, by_logs: bool = False) -> tuple[list[Block], dict[str, Expr]]:
        worked = self.classes if len(self.classes) <= MOST_CLASSES else (foremost,)
        if (worked, by_logs) not in self._worked:
            self._worked[worked, by_logs] = self._work_out(worked, by_logs)
        return self._worked[worked, by_logs]

    def _work_out(self, worked: Sequence[Is], by_logs: bool) -> tuple[list[Block], dict[str, Expr]]:
        proportional = bool(self.findings) and self._is_possible()
        chains = {
            chosen.value: self._log_score(chosen, chosen == worked[0])
            if by_logs
            else self._score(chosen, proportional, chosen == worked[0])
            for chosen in worked
        }
        name = "log_score" if by_logs else "score"
        values = {chosen.value: self._value(chosen, name) for chosen in self.classes}
        scores = {
            label: chains[label].last if label in chains else NUMBERS.carried(v)
            for label, v in values.items()
        }
        cells = dict(scores)
        if not any(map(has_symbols, values.values())):
            decimals = dict(zip(values, rounded_alike(list(values.values())), strict=True))
            cells |= decimals
            are_short = all(map(_is_short, values.values()))
            if not (are_short and all(isinstance(score, Num) for score in scores.values())):
                chains = {label: _ending_in(chain, decimals[label]) for label, chain in chains.items()}
            if not are_short:
                scores |= {label: decimal for label, decimal in decimals.items() if values[label] != 0}
        blocks = [*self._before(worked), *chains.values()]
        if worked != self.classes:
            rows = tuple((class_name(c), Claim(self._term(c, name), cells[c.value])) for c in self.classes)
            letter = any_class(self.scope)
            header = (letter, Ask(name, (letter,), self.evidence))
            blocks += [Note(say("naive_bayes.other_scores")), Grid(header, rows)]
        return blocks, scores

    def _before(self, classes: Sequence[Is]) -> list[Block]:
        columns = self.classes if len(self.classes) <= MOST_CLASSES else classes
        blocks = self.background.blocks(both(*self.findings), columns)
        measured = [f for f in self.findings if isinstance(f, Is) and f.var.name in self.model.roles.gaussian]
        if measured and self.gaussians:
            blocks += self.gaussians.densities(measured, classes)
        return [*blocks, *self._zeros(classes), *self.legend]

    def _factors(self, chosen: Is) -> list[Expr]:
        return [*factors.likelihoods(self.model, self.findings, chosen), Prob(chosen)]

    def _score(self, chosen: Is, proportional: bool, explained: bool) -> Chain:
        symbols = product(self._factors(chosen))
        line = abridged(symbols) if explained else abridged(symbols, 6)
        if proportional:
            # That words or densities stand in for the findings is the model's own claim, not a law.
            is_law = all(map(allowed_values, self.findings))
            chain = Chain(Prob(chosen, both(*self.evidence))).then(
                line,
                say("naive_bayes.naive") if explained else None,
                assumes=Independent(self.findings, (chosen.var,)) if is_law else None,
                over=chosen.var,
                by_model=not is_law,
            )
        else:
            chain = Chain(Ask("score", (chosen,), self.evidence))
            if len(self.findings) > 1 or self.document:  # else the score is printed as this very line
                chain = chain.then(line, say("naive_bayes.independent") if explained else None)
        chain = closed(factors.with_numbers(self.world, chain, symbols, explained), self.world)
        return replace(chain, once=("score", chosen, self.findings), recalled=True)

    def _log_score(self, chosen: Is, explained: bool) -> Chain:
        function = LOGARITHMS[self.model.options.log_base]

        def logged(factor: Expr) -> Expr:
            if isinstance(factor, Pow):
                return factor.exponent * logged(factor.base)
            if isinstance(factor, Big):
                return replace(
                    factor, operator="sum", body=logged(factor.body), meaning=Call(function, (factor,))
                )
            return Call(function, (factor,))

        def logs(members: Sequence[Expr]) -> Expr:
            return total(map(logged, members))

        symbols = self._factors(chosen)
        counted = factors.with_counts(self.world, product(symbols))
        counts = list(counted.factors) if isinstance(counted, Mul) else [counted]
        added = [factors.added_up(count) for count in counts]
        chain = (
            Chain(Ask("log_score", (chosen,), self.evidence))
            .then(abridged(logs(symbols)), say("naive_bayes.log_rule") if explained else None)
            .then(abridged(logs(counts)), factors.source(self.model, product(symbols)) if explained else None)
            .then(abridged(logs(added)))
        )
        value = self._value(chosen, "log_score")
        if 1 < len(added) <= factors.MOST_FACTORS and not has_symbols(value):
            chain = chain.then(total(_signed(self.world.value(logged(factor))) for factor in added))
        if not has_symbols(value):
            chain = replace(chain.then(NUMBERS.carried(value)), with_decimal=True)
        return replace(chain, once=("log_score", chosen, self.findings), recalled=True)

    def _zeros(self, classes: Sequence[Is]) -> Iterator[Note]:
        for chosen in classes:
            if found := self._zero(chosen):
                yield Note(found, once=True)

    def _zero(self, chosen: Is) -> Phrase | None:
        """What wipes out a class, or would without smoothing."""
        bases = [f.base if isinstance(f, Pow) else f for f in self._factors(chosen) if not isinstance(f, Ask)]
        zeros = [f for f in bases if self.world.value(f) == 0] if self._value(chosen) == 0 else []
        likelihoods = [factor for factor in zeros or bases if isinstance(factor, Prob) and factor.given]
        unseen = [in_full(term.event) for term in likelihoods if self._never_seen(term.event, chosen.value)]
        if zeros and unseen:
            return say(
                "naive_bayes.zero",
                row=self.background.noun("row"),
                chosen=in_full(chosen),
                unseen=some(unseen, 4),
            )
        if zeros:
            return say("naive_bayes.zero_factor", factor=zeros[0])
        # Most words are unseen in some class, which is not worth a remark.
        categories = [event for event in unseen if not isinstance(event, Has)]
        return (
            say(
                "naive_bayes.zero_avoided",
                row=self.background.noun("row"),
                chosen=in_full(chosen),
                unseen=some(categories, 4),
            )
            if categories
            else None
        )

    def _never_seen(self, event: Expr, label: str) -> bool:
        model = self.model
        if not isinstance(model, Fitted):
            return False
        if isinstance(event, Has):
            return not model.counts.tables[model.roles.words or ""].cells[label][event.word]
        (var,), (_, values) = variables_in(event), allowed_values(event) or (None, ())
        return not any(model.counts.tables[var.name].cells[label][value] for value in values)


def _needs_name(evidence: Sequence[Expr], gaussian: Sequence[str]) -> bool:
    """Whether the findings are too long to repeat, or mix densities with probabilities."""
    named = [finding for finding in evidence if isinstance(finding, Is)]
    length = sum(len(finding.var.name) + len(finding.value) for finding in named)
    is_awkward = length > _LONGEST_UNNAMED or any(finding.var.name in gaussian for finding in named)
    return len(evidence) > _MOST_UNNAMED or (len(evidence) > 1 and is_awkward)


def _ending_in(chain: Chain, result: Rounded) -> Chain:
    """The chain with this decimal at its end: after a short fraction, and in place of any other result."""
    if not result.scientific or is_scientific(shown_digits(result, Notation())):
        return chain  # it is printed so anyway
    is_short = isinstance(chain.last, Div) and isinstance(result.value, Fraction) and _is_short(result.value)
    return replace(chain, steps=chain.steps if is_short or chain.steps[-1].reason else chain.steps[:-1]).then(
        result
    )


def _is_short(value: Value) -> bool:
    return isinstance(value, Fraction) and not prefers_decimal(value, Notation())


def _signed(logarithm: Value) -> Expr:
    """A term of a sum, so that a negative one prints with a minus in place of the plus."""
    if compare(logarithm, Fraction(0)) < 0:
        return -NUMBERS.carried(-logarithm)
    return number(0) if logarithm == 0 else NUMBERS.carried(logarithm)
