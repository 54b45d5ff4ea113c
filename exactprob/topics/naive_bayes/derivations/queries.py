"""Checks each query of a Naive Bayes model, and sends it to its derivation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar, cast

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.errors import InputError, quoted, suggestion
from exactprob.core.exact.numbers import Value, as_number
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Has, Is, Not, Prob, Var, both, conjuncts, is_event, prob, variables_in
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import rewrite, walk
from exactprob.core.phrase import say
from exactprob.files.tables.data import Data
from exactprob.topics.naive_bayes.derivations.background import Background
from exactprob.topics.naive_bayes.derivations.factors import NUMBERS
from exactprob.topics.naive_bayes.derivations.scores import MOST_CLASSES, Scores
from exactprob.topics.naive_bayes.derivations.unfolding import Unfolding
from exactprob.topics.naive_bayes.evidence import (
    DocumentReader,
    Evidence,
    as_equation,
    as_evidence,
    one_word,
    with_document,
    word_of,
)
from exactprob.topics.naive_bayes.fitting import scoring
from exactprob.topics.naive_bayes.fitting.counts import count_rows
from exactprob.topics.naive_bayes.fitting.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.notation import any_class
from exactprob.topics.naive_bayes.world import NaiveWorld
from exactprob.topics.shared.topic import Topic

if TYPE_CHECKING:
    from exactprob.topics.naive_bayes.derivations.gaussian import Gaussians
    from exactprob.topics.naive_bayes.fitting.facts import Stated
    from exactprob.topics.naive_bayes.mistakes import OtherAnswers

Asked = TypeVar("Asked", Prob, Ask)


class Derivations(Topic):
    """A model with the names that its queries use. `table` is its rows as given, even those without a class."""

    world: NaiveWorld
    methods = ("logs",)
    numbers = NUMBERS

    def __init__(self, model: Parameters, table: Data | None = None) -> None:
        roles = model.roles
        self.model, self.table, self.target, self.world = model, table, roles.target, NaiveWorld(model)
        self.counted = None if table is None else labelled(table, roles.target)
        reader = DocumentReader if roles.words else None
        self.scope = Scope(self._variables(), reader=reader, drops_denominators=True)
        self.classes = tuple(self.scope.equals(self.scope.var(roles.target), name) for name in model.classes)
        unlabelled = 0 if table is None else len(table.column(roles.target).missing)
        self.context = Background(model, self.classes, unlabelled)
        self._latest: tuple[str, Scores] | None = None

    @cached_property
    def gaussians(self) -> Gaussians:
        from exactprob.topics.naive_bayes.derivations.gaussian import Gaussians

        return Gaussians(self.world, self.counted, any_class(self.scope))

    def _variables(self) -> dict[str, Variable]:
        model, roles = self.model, self.model.roles
        if not isinstance(model, Fitted):
            return cast("Stated", model).variables
        listed = {**model.domains, roles.target: model.classes}
        columns = self.table.columns if self.table else {}
        variables = {name: Variable(name, None) for name in (*roles.gaussian, roles.words) if name}
        for name in (name for name in listed if name != roles.words):
            variables[name] = Variable(name, listed[name], columns[name].synonyms if name in columns else {})
        return variables

    @property
    def features(self) -> list[str]:
        return [name for name in self.scope.variables if name != self.target]

    def background(self) -> tuple[Block, ...]:
        return tuple(self.context.conventions(self.features))

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        _refuse(method)
        plain = self._with_tokens(query)
        event, given = self._evidence(plain.event), self._evidence(plain.given)
        if event and event.classes and not event.findings and given and given.findings and not given.classes:
            derivation = self._scores(given.findings).posterior(plain.event, event.classes)
        else:
            derivation = self._unfolded(plain, event, given)
        return self._with_alternatives(derivation, plain)

    def _unfolded(self, query: Prob, event: Evidence | None, given: Evidence | None) -> Derivation:
        is_likelihood = bool(given and not given.findings and len(given.classes or ()) == 1)
        self._check_unfoldable(query, is_simple=event is not None and (query.given is None or is_likelihood))
        if query.given is not None and not is_likelihood and self.world.probability(query.given) == 0:
            return self.impossible(query.given)
        named = [c for c in self.classes if any(c.value in (e.classes or ()) for e in (event, given) if e)]
        columns = (
            self.classes if len(self.classes) <= MOST_CLASSES else (named or self.classes)[:MOST_CLASSES]
        )
        blocks = self.context.blocks(both(query.event, query.given), columns, with_prior=not is_likelihood)
        return Derivation(
            (*blocks, *Unfolding(self.world, self.scope, self.classes).chains(query)), self.world
        )

    def _check_unfoldable(self, query: Prob, is_simple: bool) -> None:
        roles = self.model.roles
        for var in variables_in(query):
            if var.name in roles.gaussian:
                raise InputError(
                    f"{var.name} is Gaussian, so its values have densities, not probabilities. Ask for "
                    f"density({var.name} = … | class), or for P(class | {var.name} = …)."
                )
            if var.name == roles.words and not is_simple:
                raise InputError(f'a document is asked about as in P(class | {var.name} = "…"). Write it so.')
        self._check_parts(both(query.event, query.given))
        self._check_words(query)

    def classify(self, query: Ask, method: str | None = None) -> Derivation:
        plain = self._with_tokens(query)
        findings = self._findings((*plain.args, *plain.given))
        derivation = self._scores(findings).decision(by_logs=method == "logs")
        return self._with_alternatives(derivation, Ask("classify", findings))

    def score(self, query: Ask, method: str | None = None) -> Derivation:
        """A class's score, or its log score."""
        _refuse(method)
        plain = self._with_tokens(query)
        chosen = self._class(plain.args, f"{plain.name}({self.target} = … | feature = …)")
        plain = replace(plain, given=self._findings(plain.given))
        scores = self._scores(plain.given)
        derivation = scores.score(chosen) if plain.name == "score" else scores.log_score(chosen)
        return self._with_alternatives(derivation, plain)

    def parameters(self, query: Ask, method: str | None = None) -> Derivation:
        from exactprob.topics.naive_bayes.derivations import size

        _refuse(method)
        if query.args or query.given:
            raise InputError("parameters takes no arguments. Write it alone.")
        return size.derive(self.world)

    def likelihoods(self, query: Ask, method: str | None = None) -> Derivation:
        from exactprob.topics.naive_bayes.derivations import likelihood_table

        _refuse(method)
        if query.args or query.given:
            raise InputError("likelihoods takes no arguments. Write it alone, or ask for P(feature | class).")
        return self._with_alternatives(likelihood_table.derive(self), query)

    def expectation(self, query: Ask, method: str | None = None) -> Derivation:
        if isinstance(term := query.args[0], Var) and term.name in self.model.roles.gaussian:
            return self.moment(replace(query, name="mean"), method)
        return self.distribution(query, method)

    def distribution(self, query: Ask, method: str | None = None) -> Derivation:
        """A distribution, or the expectation that it gives, after the working that its numbers come from."""
        from exactprob.topics.shared import random_variables

        _refuse(method)
        plain = self._with_tokens(query)
        given = self._evidence(both(*plain.given))
        if (
            given
            and given.findings
            and not given.classes
            and variables_in(*plain.args) == (self.classes[0].var,)
        ):
            before = self._scores(given.findings).working()
        else:
            before = [*self._counts_for(plain), *self._each_value(plain, given)]
        own = random_variables.derive(self, plain)
        return replace(own, blocks=(*before, *own.blocks))

    def _each_value(self, query: Ask, given: Evidence | None) -> Iterator[Block]:
        """The arithmetic of each probability of a variable's distribution, or of the first of many."""
        named = variables_in(*query.args)
        if (
            len(named) != 1
            or given is None
            or any(v.domain.values is None for v in variables_in(*query.given))
        ):
            return
        if query.given and self.world.probability(both(*query.given)) == 0:
            return
        values, unfolding = named[0].domain.values or (), Unfolding(self.world, self.scope, self.classes)
        is_brief = not given.findings and len(values) <= (MOST_CLASSES if query.given else 2)
        for value in values if is_brief else values[:1]:
            term = prob(self.scope.equals(named[0], value), *query.given)
            yield from Derivation(tuple(unfolding.chains(term))).as_working(term)
        if not is_brief:
            yield Note(say("naive_bayes.likewise"))

    def independent(self, query: Ask, method: str | None = None) -> Derivation:
        from exactprob.topics.shared import independence

        _refuse(method)
        plain = self._with_tokens(query)
        if self._is_assumed(plain):
            closing = independence.conclusion("naive_bayes.assumed", plain, True)
            return Derivation((Note(closing),), self.world, True)
        before = self._counts_for(plain)
        own = independence.derive(self, plain)
        return replace(own, blocks=(*before, *own.blocks))

    def _counts_for(self, query: Ask) -> list[Block]:
        """The tables for a query that goes through every value of its variables."""
        for var in variables_in(query):
            if var.domain.values is None:
                raise InputError(
                    f"{query.name} needs listed values, and {var.name} has none. Ask for P(class | …)."
                )
        self._check_parts(both(*filter(is_event, query.given)))
        for var in variables_in(*query.args):
            self._check_sum(var.name)
        is_in_class = variables_in(*query.given) == (self.classes[0].var,)
        return self.context.blocks(
            both(*query.args, *query.given), self.classes[:MOST_CLASSES], not is_in_class
        )

    def moment(self, query: Ask, method: str | None = None) -> Derivation:
        """A mean, variance or standard deviation within a class."""
        _refuse(method)
        if (measured := self._as_measured(query.args[0])) is not None:
            var = measured.scope.var(variables_in(query.args[0])[0].name)
            plain = replace(query, args=(var,))
            return measured._with_alternatives(measured._worked_moment(plain, var, []), plain)
        var = self._gaussian(query.args[0], query.name)
        notes = [] if query.name == "mean" else self.context.conventions([var.name], with_prior=False)
        return self._with_alternatives(self._worked_moment(query, var, notes), query)

    def _worked_moment(self, query: Ask, var: Var, notes: Sequence[Block]) -> Derivation:
        chosen = self._class(query.given, f"{query.name}({var.name} | {self.target} = …)")
        return Derivation((*notes, *self.gaussians.moment(query.name, var, chosen)), self.world)

    def _as_measured(self, term: Expr) -> Derivations | None:
        """The model in which a categorical column of numbers is Gaussian, to work out its mean or variance."""
        model, rows = self.model, self.counted
        if (
            rows is None
            or not isinstance(term, Var)
            or term.name not in model.domains
            or not term.domain.is_numeric
        ):
            return None
        roles = replace(model.roles, gaussian=(*model.roles.gaussian, term.name))
        return Derivations(Fitted(count_rows(rows, roles, model.options), roles, model.options), self.table)

    def density(self, query: Ask, method: str | None = None) -> Derivation:
        _refuse(method)
        finding, *others = conjuncts(both(*query.args)) or (None,)
        if others or not isinstance(finding, Is):
            raise InputError("density takes one value of one feature. Write density(feature = 6.4 | class).")
        var = self._gaussian(finding.var, "density")
        chosen = self._class(query.given, f"density({var.name} = {finding.value} | {self.target} = …)")
        self._check_parts(finding)
        notes = self.context.conventions([var.name], with_prior=False)
        derivation = Derivation((*notes, *self.gaussians.density(finding, chosen)), self.world)
        return self._with_alternatives(derivation, query)

    def _gaussian(self, term: Expr, name: str) -> Var:
        if not isinstance(term, Var) or term.name not in self.model.roles.gaussian:
            example = term.name if isinstance(term, Var) else "…"
            raise InputError(f'{name} is for one Gaussian feature. Name it in gaussian = ["{example}"].')
        return term

    def _class(self, events: Sequence[Expr], example: str) -> Is:
        found = self._evidence(both(*events))
        if found is None or found.findings or len(found.classes or ()) != 1:
            raise InputError(f"exactly one class is needed here. Write {example}.")
        return next(chosen for chosen in self.classes if (chosen.value,) == found.classes)

    def _evidence(self, event: Expr | None) -> Evidence | None:
        return as_evidence(event, self.classes[0].var)

    def _findings(self, events: Sequence[Expr]) -> tuple[Expr, ...]:
        found = self._evidence(both(*with_document(events, self.model.roles, self.model.options)))
        if found is None or found.classes:
            raise InputError("the evidence names each feature once, and no class. Write feature = value, ….")
        return found.findings

    def _scores(self, findings: Sequence[Expr]) -> Scores:
        self._check_parts(both(*findings))
        key = repr(findings)  # equal findings may be written differently
        if self._latest is None or self._latest[0] != key:
            gaussians = self.gaussians if self.model.roles.gaussian else None
            self._latest = key, Scores(findings, self.context, self.world, gaussians, self.scope)
        return self._latest[1]

    def _with_tokens(self, query: Asked) -> Asked:
        """With words as the model spells them, and "not Long" as Long = no."""

        def plain(node: Expr) -> Expr | None:
            if isinstance(node, Has):
                return Has(one_word(node.word, self.model.options))
            other = as_equation(node) if isinstance(node, Not) and isinstance(node.event, Is) else None
            if isinstance(other, Is) and other.var.domain.true_value and not other.var.domain.is_event:
                return self.scope.equals(other.var, other.value)
            return None

        return cast(Asked, rewrite(query, plain))

    def _check_parts(self, event: Expr) -> None:
        """Refuse what the model gives no meaning."""
        model, roles = self.model, self.model.roles
        has_words = any(isinstance(node, Has) for node in walk(event))
        if has_words and any(var.name == roles.words for var in variables_in(event)):
            raise InputError("a document and single words cannot be combined. Keep one or the other.")
        for part in conjuncts(event):
            if isinstance(part, Is) and part.var.name in roles.gaussian:
                if as_number(part.value) is None:
                    raise InputError(
                        f"{part.var.name} is Gaussian, but {quoted(part.value)} is no number. Write one."
                    )
            elif not isinstance(as_equation(part), Is | Has):
                if not model.options.is_bernoulli and any(isinstance(node, Has) for node in walk(part)):
                    raise InputError(
                        'only the Bernoulli model knows absent words. Set word_model = "bernoulli".'
                    )
                if not word_of(part):
                    self._check_words(part)
                for var in variables_in(part):
                    self._check_sum(var.name)

    def _check_words(self, event: Expr) -> None:
        for word in (node.word for node in walk(event) if isinstance(node, Has)):
            if scoring.known_as(self.model, word) is None:
                raise InputError(
                    f"{quoted(word)} is not in the vocabulary.{suggestion(word, self.model.vocabulary)} "
                    'To give unknown words a probability, set unknown_words = "keep".'
                )

    def _is_assumed(self, query: Ask) -> bool:
        """Whether this asks about different features, given the class as a variable."""
        names = {part.name for part in query.args if isinstance(part, Var) and part.name != self.target}
        return query.given == (self.classes[0].var,) and len(names) == len(query.args) > 1

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        return list(map(self.numbers.carried, chances))

    def _check_sum(self, feature: str) -> None:
        if feature in self.model.domains and not self.model.adds_up(feature):
            raise InputError(
                f"with this p, the likelihoods of {feature} do not add up to 1, so only single "
                "values have a probability. Ask about one, or leave p out."
            )

    def _with_alternatives(self, derivation: Derivation, query: Expr) -> Derivation:
        return replace(
            derivation,
            mistakes=partial(self._mistakes, query),
            conventions=partial(self._conventions, query, derivation),
        )

    def _mistakes(self, query: Expr) -> Iterator[Alternative]:
        return self._other_answers(query).mistakes()

    def _conventions(self, query: Expr, key: Derivation) -> Iterator[Alternative]:
        return (other for other in self._other_answers(query).conventions() if other.answer != key.answer)

    def _other_answers(self, query: Expr) -> OtherAnswers:
        from exactprob.topics.naive_bayes.mistakes import OtherAnswers

        return OtherAnswers(self.model, self.classes, self.counted, query, self.scope)


def _refuse(method: str | None) -> None:
    if method is not None:
        raise InputError(f"the method {quoted(method)} is for classify. Leave the key out.")


def labelled(rows: Data, target: str) -> Data:
    """The rows that have a class."""
    missing = rows.column(target).missing
    if len(missing) == len(rows):
        raise InputError(f"no row has a value for {target}. Fill in the classes.", rows.source)
    return rows.complete([target])[0] if len(missing) else rows
