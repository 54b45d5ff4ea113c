"""Sending each query of a Naive Bayes model to its derivation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, cast

from exactprob.core.derivation.blocks import Block, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, quoted, suggestion
from exactprob.core.exact.numbers import Value, as_number
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Has, Is, Not, Prob, Var, both, conjuncts, is_event, variables_in
from exactprob.core.expr.nodes import Ask, Expr, rewrite, walk
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import say
from exactprob.files.data import Data
from exactprob.topics.naive_bayes import scoring
from exactprob.topics.naive_bayes.background import MOST_WORDS, Background, some
from exactprob.topics.naive_bayes.counts import count_rows
from exactprob.topics.naive_bayes.evidence import Evidence, as_equation, as_evidence, one_word
from exactprob.topics.naive_bayes.factors import shown
from exactprob.topics.naive_bayes.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.questions import QUERIES, DocumentReader, DocumentWording
from exactprob.topics.naive_bayes.scores import MOST_CLASSES, Scores
from exactprob.topics.naive_bayes.unfolding import Unfolding
from exactprob.topics.naive_bayes.world import NaiveWorld
from exactprob.topics.shared.classifier import Classifier, Winners
from exactprob.topics.shared.topic import rows_block

if TYPE_CHECKING:
    from exactprob.topics.naive_bayes.facts import Stated
    from exactprob.topics.naive_bayes.gaussian import Gaussians
    from exactprob.topics.naive_bayes.mistakes import Alternatives


class NaiveBayesTopic(Classifier):
    world: NaiveWorld
    methods = ("logs",)
    wording = DocumentWording()

    def __init__(self, model: Parameters, table: Data | None = None) -> None:
        """`table` is the rows as they were given, even those without a class."""
        roles = model.roles
        self.model, self.table, self.target, self.world = model, table, roles.target, NaiveWorld(model)
        self.stated = None if isinstance(model, Fitted) else cast("Stated", model)
        self.verbatim = (roles.words,) if roles.words else ()
        self.counted = None if table is None else labelled(table, roles.target)
        self.weight = roles.weight
        self.scope = Scope(
            self._variables(),
            QUERIES,
            reader=DocumentReader if roles.words else None,
            drops_denominators=True,
        )
        self.classes = tuple(self.scope.equals(self.scope.var(roles.target), name) for name in model.classes)
        unlabelled = 0 if table is None else len(table.column(roles.target).missing)
        self.context = Background(model, self.classes, unlabelled)
        self._latest: tuple[str, Scores] | None = None

    @cached_property
    def rows(self) -> Data | None:  # type: ignore[override]
        return self.counted.repeated(self.weight) if self.counted and self.weight else self.counted

    @cached_property
    def _unweighted(self) -> Parameters:
        """The same model, for `rows`."""
        assert isinstance(self.model, Fitted)
        return replace(self.model, roles=replace(self.model.roles, weight=None))

    @cached_property
    def gaussians(self) -> Gaussians:
        from exactprob.topics.naive_bayes.gaussian import Gaussians

        return Gaussians(self.world, None if self.weight else self.counted)

    def _variables(self) -> dict[str, Variable]:
        model, roles = self.model, self.model.roles
        if self.stated:
            return self.stated.variables
        listed = {**model.domains, roles.target: model.classes}
        columns = self.table.columns if self.table else {}
        variables = {name: Variable(name, None) for name in (*roles.gaussian, *self.verbatim)}
        for name in (name for name in listed if name != roles.words):
            variables[name] = Variable(name, listed[name], columns[name].synonyms if name in columns else {})
        return variables

    @property
    def features(self) -> list[str]:
        return [name for name in self.scope.variables if name != self.target]

    def statement(self) -> tuple[Block, ...]:
        model = self.model
        given: list[Block]
        if self.stated:
            given = [Formula(fact, stated=True, once=True) for fact in self.stated.facts]
        elif self.table is None:
            given = [self.context.table(name, self.classes) for name in model.domains]
        else:
            given = [rows_block(self.table)]
        for name, values in model.roles.values.items():
            if self.table is not None and name != self.target:
                given.append(Note(say("naive_bayes.declared", feature=name, values=some(values, MOST_WORDS))))
        if model.roles.weight:
            given.append(Note(say("naive_bayes.weights", column=model.roles.weight)))
        if model.options.log_base != "e":
            given.append(Note(say("naive_bayes.base", base=model.options.log_base)))
        given.append(Note(say("naive_bayes.model", target=self.classes[0].var), once=True))
        return (*given, *self.context.class_names(), *self.background())

    def background(self) -> tuple[Block, ...]:
        return tuple(self.context.conventions(self.features))

    def predict(self, rows: Data) -> list[Winners]:
        from exactprob.topics.naive_bayes import predictions

        return predictions.predict(self.model, self.checked(rows))

    def predict_held_out(self, folds: Sequence[Sequence[int]]) -> list[Winners]:
        from exactprob.topics.naive_bayes import predictions

        assert self.rows is not None
        return predictions.predict(self._unweighted, self.rows, folds)

    def confidence(self, label: str, rows: Data, folds: Sequence[Sequence[int]] | None = None) -> list[Value]:
        """Each row's exact posterior of one class."""
        from exactprob.topics.naive_bayes import predictions

        found = predictions.posteriors(self._unweighted if folds else self.model, self.checked(rows), folds)
        if None in found:
            place = f"{rows.source} line {rows.lines[found.index(None)]}"
            raise InputError("every class scores 0 here, so there is no posterior. Set smoothing = 1.", place)
        return [posterior.get(label, Fraction(0)) for posterior in found if posterior]

    def checked(self, rows: Data) -> Data:
        """A feature that the rows lack is left out, unless that looks like a slip."""
        lacking = [name for name in self.features if name not in rows.columns]
        strangers = [name for name in rows.columns if name not in self.scope.variables]
        for name in lacking:
            if near := suggestion(name, strangers):
                raise InputError(f"there is no column {quoted(name)}.{near} Rename it.", rows.source)
        if lacking and len(lacking) == len(self.features):
            raise InputError(f"no column is a feature. Add one such as {quoted(lacking[0])}.", rows.source)
        return rows

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        self._refuse(method)
        plain = self._with_tokens(query)
        assert isinstance(plain, Prob)
        event, given = self._evidence(plain.event), self._evidence(plain.given)
        if event and event.classes and not event.findings and given and given.findings and not given.classes:
            derivation = self._scores(given.findings).posterior(plain.event, event.classes)
        else:
            derivation = self._unfolded(plain, event, given)
        return self._with_alternatives(derivation, plain)

    def _unfolded(self, query: Prob, event: Evidence | None, given: Evidence | None) -> Derivation:
        model = self.model
        is_likelihood = bool(given and not given.findings and len(given.classes or ()) == 1)
        is_simple = event is not None and (query.given is None or is_likelihood)
        for var in variables_in(query):
            if var.name in model.roles.gaussian:
                raise InputError(
                    f"{var.name} is Gaussian, so its values have densities, not probabilities. Ask for "
                    f"density({var.name} = … | class), or for P(class | {var.name} = …)."
                )
            if var.name == model.roles.words and not is_simple:
                raise InputError(f'a document is asked about as in P(class | {var.name} = "…"). Write it so.')
        self._check_parts(both(query.event, query.given))
        for word in (node.word for node in walk(query) if isinstance(node, Has)):
            if scoring.known_as(model, word) is None:
                raise InputError(
                    f"{quoted(word)} is not in the vocabulary.{suggestion(word, model.vocabulary)} "
                    'To give unknown words a probability, set unknown_words = "keep".'
                )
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

    def ask(self, query: Ask, method: str | None = None) -> Derivation | None:
        self._refuse(None if query.name == "classify" else method)
        plain = self._with_tokens(query)
        assert isinstance(plain, Ask)
        match plain.name:
            case "parameters":
                from exactprob.topics.naive_bayes import size

                if plain.args or plain.given:
                    raise InputError("parameters takes no arguments. Write it alone.")
                return size.derive(self.world)
            case "classify":
                plain = Ask("classify", self._findings((*plain.args, *plain.given)))
                derivation = self._scores(plain.args).decision(by_logs=method == "logs")
            case "score" | "log_score":
                chosen = self._class(plain.args, f"{plain.name}({self.target} = … | feature = …)")
                plain = replace(plain, given=self._findings(plain.given))
                scores = self._scores(plain.given)
                derivation = scores.score(chosen) if plain.name == "score" else scores.log_score(chosen)
            case "density":
                derivation = self._density(plain)
            case "mean" | "variance" | "sd":
                return self._moment(plain)
            case "expectation" if (
                isinstance(term := plain.args[0], Var) and term.name in self.model.roles.gaussian
            ):
                return self._moment(replace(plain, name="mean"))
            case _:
                return self._general(plain)
        return self._with_alternatives(derivation, plain)

    def _moment(self, query: Ask) -> Derivation:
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

    def _as_measured(self, term: Expr) -> NaiveBayesTopic | None:
        """A categorical column of numbers has a mean and a variance too, worked as for a Gaussian one."""
        model, rows = self.model, self.counted
        if (
            rows is None
            or not isinstance(term, Var)
            or term.name not in model.domains
            or not term.domain.is_numeric
        ):
            return None
        roles = replace(model.roles, gaussian=(*model.roles.gaussian, term.name))
        return NaiveBayesTopic(
            Fitted(count_rows(rows, roles, model.options), roles, model.options), self.table
        )

    def _density(self, query: Ask) -> Derivation:
        finding, *others = conjuncts(both(*query.args)) or (None,)
        if others or not isinstance(finding, Is):
            raise InputError("density takes one value of one feature. Write density(feature = 6.4 | class).")
        var = self._gaussian(finding.var, "density")
        chosen = self._class(query.given, f"density({var.name} = {finding.value} | {self.target} = …)")
        self._check_parts(finding)
        notes = self.context.conventions([var.name], with_prior=False)
        return Derivation((*notes, *self.gaussians.density(finding, chosen)), self.world)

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
        words, column = [event.word for event in events if isinstance(event, Has)], self.model.roles.words
        if column and len(set(words)) < len(words) and self.model.options.word_model == "multinomial":
            # An event counts once, so repeated words can only mean a document.
            text = Is(self.scope.var(column), " ".join(words))
            events = (*(event for event in events if not isinstance(event, Has)), text)
        found = self._evidence(both(*events))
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

    def _with_tokens(self, query: Expr) -> Expr:
        """With words as the model spells them, and "not Long" as Long = no."""

        def plain(node: Expr) -> Expr | None:
            if isinstance(node, Has):
                return Has(one_word(node.word, self.model.options))
            other = as_equation(node) if isinstance(node, Not) and isinstance(node.event, Is) else None
            if isinstance(other, Is) and other.var.domain.true_value and not other.var.domain.is_event:
                return self.scope.equals(other.var, other.value)
            return None

        return rewrite(query, plain)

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
                for var in variables_in(part):
                    self._check_sum(var.name)

    def _general(self, query: Ask) -> Derivation:
        """independent, distribution and expectation, after the working that their numbers come from."""
        from exactprob.topics.shared import independence, random_variables

        if query.name == "independent" and self._is_assumed(query):
            closing = independence.conclusion("naive_bayes.assumed", query, True)
            return Derivation((Note(closing),), self.world, True)
        given = self._evidence(both(*query.given)) if query.name != "independent" else None
        findings = given.findings if given and not given.classes else ()
        is_posterior = bool(findings) and variables_in(*query.args) == (self.classes[0].var,)
        for var in () if is_posterior else variables_in(query):
            if var.domain.values is None:
                raise InputError(
                    f"{query.name} needs listed values, and {var.name} has none. Ask for P(class | …)."
                )
        self._check_parts(both(*(part for part in query.given if is_event(part))))
        for var in variables_in(*query.args):
            self._check_sum(var.name)
        if is_posterior:
            before = self._scores(findings).working()
        else:
            before = self.context.blocks(both(*query.args, *query.given), self.classes[:MOST_CLASSES])
        own = (independence if query.name == "independent" else random_variables).derive(self, query)
        derivation: Derivation = replace(own, blocks=(*before, *own.blocks))
        return derivation

    def _is_assumed(self, query: Ask) -> bool:
        """Whether this asks about different features, given the class as a variable."""
        names = {part.name for part in query.args if isinstance(part, Var) and part.name != self.target}
        return query.given == (self.classes[0].var,) and len(names) == len(query.args) > 1

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        return list(map(shown, chances))

    def _check_sum(self, feature: str) -> None:
        if feature in self.model.domains and not self.model.adds_up(feature):
            raise InputError(
                f"with this p, the likelihoods of {feature} do not add up to 1, so only single "
                "values have a probability. Ask about one, or leave p out."
            )

    def _refuse(self, method: str | None) -> None:
        if method is not None:
            raise InputError(f"the method {quoted(method)} is for classify. Leave the key out.")

    def _alternatives(self, query: Expr) -> Alternatives:
        from exactprob.topics.naive_bayes.mistakes import Alternatives

        return Alternatives(self.model, self.classes, self.counted, query)

    def _with_alternatives(self, derivation: Derivation, query: Expr) -> Derivation:
        return replace(
            derivation,
            mistakes=lambda: self._alternatives(query).mistakes(),
            conventions=lambda: self._alternatives(query).conventions(),
        )


def labelled(rows: Data, target: str) -> Data:
    """The rows that have a class."""
    missing = rows.column(target).missing
    if len(missing) == len(rows):
        raise InputError(f"no row has a value for {target}. Fill in the classes.", rows.source)
    return rows.complete([target])[0] if len(missing) else rows
