"""What students get instead: the same query under another convention, or in a model that is wrong in one way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import product as every_choice

from exactprob.core.derivation.answers import Answer, Labels
from exactprob.core.derivation.blocks import Decision
from exactprob.core.derivation.mistakes import Alternative, attempted
from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Has, Is, Prob, both, conjuncts, variables_in
from exactprob.core.expr.nodes import Ask, Call, Expr, Rounded, number, ratio
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import rewrite, walk
from exactprob.core.phrase import Phrase, say
from exactprob.files.tables.data import Data
from exactprob.topics.naive_bayes.derivations import likelihood_table
from exactprob.topics.naive_bayes.evidence import Observed, as_equation
from exactprob.topics.naive_bayes.fitting import scoring
from exactprob.topics.naive_bayes.fitting.counts import Count, count_rows
from exactprob.topics.naive_bayes.fitting.facts import Stated
from exactprob.topics.naive_bayes.fitting.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.options import LOGARITHMS, UNKNOWN_WORDS, VARIANCES
from exactprob.topics.naive_bayes.world import NaiveWorld
from exactprob.topics.shared.smoothing import NO_SMOOTHING, AddAlpha

# A mistake's id and words, with the world and the query that compute it.
Variant = tuple[str, Phrase, NaiveWorld, Expr]
_TABLE = Ask("likelihoods")


@dataclass(frozen=True, eq=False)
class _WrongDenominator(Fitted):
    added: Callable[[str, str], Value]

    def added_to_total(self, feature: str, label: str) -> Value:
        return self.added(feature, label)


class _WithoutAbsentWords(NaiveWorld):
    def observed_likelihood(self, observed: Observed, label: str, factor: Value) -> Value:
        rest = dict(observed)
        if isinstance(text := rest.pop(self.model.roles.words or "", None), str):
            factor *= scoring.presence(self.model, scoring.read_document(self.model, text), label)
        return super().observed_likelihood(rest, label, factor)


class _WithSpreadToThe(NaiveWorld):
    """Each variance is raised to a power: 1/2 takes the sd for the variance, and 2 the variance for the sd."""

    def __init__(self, model: Parameters, power: Expr) -> None:
        super().__init__(model)
        self.power = power

    def observed_likelihood(self, observed: Observed, label: str, factor: Value) -> Value:
        model = self.model
        numbers = {name: value for name, value in observed.items() if not isinstance(value, str)}
        for feature, value in numbers.items():
            variance = evaluate(Rounded(model.spread(feature, label)) ** self.power)
            exponent = -((value - model.mean(feature, label)) ** 2) / (2 * variance)
            factor = scoring.Score(factor, exponent, variance, 1).value
        rest = {name: value for name, value in observed.items() if name not in numbers}
        return super().observed_likelihood(rest, label, factor)


def _changed(model: Parameters, **options: object) -> Parameters:
    return replace(model, options=replace(model.options, **options))  # type: ignore[type-var, arg-type]


@dataclass(frozen=True)
class OtherAnswers:
    """What mistakes and other conventions give for a probability or for one of the model's own queries."""

    model: Parameters
    classes: tuple[Is, ...]
    rows: Data | None
    query: Expr
    scope: Scope

    def conventions(self) -> Iterator[Alternative]:
        model, options = self.model, self.model.options
        choices: list[list[tuple[str, object, Phrase]]] = []
        if isinstance(model, Fitted):
            if options.prior is None:
                choices.append(list(self._other_priors()))
            if self._uses(model.roles.gaussian):
                others = (name for name in VARIANCES if name != options.variance)
                choices.append([("variance", name, say(f"naive_bayes.with_{name}")) for name in others])
            if self._uses_words():
                others = (name for name in UNKNOWN_WORDS if name != options.unknown_words)
                choices.append([("unknown_words", name, say(f"naive_bayes.with_{name}")) for name in others])
        if isinstance(self.query, Ask) and self.query.name == "log_score":
            others = (base for base in LOGARITHMS if base != options.log_base)
            choices.append([("log_base", base, say("naive_bayes.with_base", base=base)) for base in others])
        combined = (
            list(filter(None, choice)) for choice in every_choice(*([None, *each] for each in choices))
        )
        return self._answers(
            (
                "other-convention",
                say("naive_bayes.with", conventions=tuple(words for _, _, words in changes)),
                NaiveWorld(_changed(model, **{key: value for key, value, _ in changes})),
                self.query,
            )
            for changes in sorted(filter(None, combined), key=len)
        )

    def _other_priors(self) -> Iterator[tuple[str, object, Phrase]]:
        options = self.model.options
        if not options.prior_smoothing.is_off:
            yield "prior_smoothing", NO_SMOOTHING, say("naive_bayes.with_plain_prior")
        elif isinstance(options.smoothing, AddAlpha) and not options.smoothing.is_off:
            words = say("naive_bayes.with_smoothed_prior", alpha=options.smoothing.alpha)
            yield "prior_smoothing", options.smoothing, words

    def mistakes(self) -> Iterator[Alternative]:
        return self._answers(
            variant
            for kind in (self._of_scores, self._of_smoothing, self._of_words, self._of_spread)
            for variant in kind()
        )

    def _answers(self, variants: Iterable[Variant]) -> Iterator[Alternative]:
        for id, words, world, query in variants:
            yield from attempted(id, partial(self._answer, world, query), words)

    def _answer(self, world: NaiveWorld, query: Expr) -> Answer:
        if query == _TABLE:
            return likelihood_table.answer(world, self.scope, self.classes)
        if not isinstance(query, Ask) or query.name != "classify":
            return world.value(query)
        scores = {c.value: Rounded(world.value(Ask("score", (c,), query.args))) for c in self.classes}
        if all(score.value == 0 for score in scores.values()):
            raise NoValue(query)
        return Labels(Decision(tuple(scores.items())).winners, tuple(scores))

    def _uses(self, features: Iterable[str | None]) -> bool:
        used = self.scope.variables if self.query == _TABLE else [v.name for v in variables_in(self.query)]
        return not set(used).isdisjoint(features)

    def _uses_words(self) -> bool:
        return self._uses([self.model.roles.words]) or any(isinstance(node, Has) for node in walk(self.query))

    def _uses_prior(self) -> bool:
        if isinstance(self.query, Prob):
            return variables_in(self.query.given) != (self.classes[0].var,)
        return isinstance(self.query, Ask) and self.query.name in ("score", "log_score", "classify")

    def _variant(self, id: str, words: str, model: Parameters) -> Variant:
        return id, say(f"naive_bayes.{words}"), NaiveWorld(model), self.query

    def _of_scores(self) -> Iterator[Variant]:
        query, world, target = self.query, NaiveWorld(self.model), self.classes[0].var
        name = query.name if isinstance(query, Ask) else None
        chosen = as_equation(query.event) if isinstance(query, Prob) else None
        if isinstance(query, Prob) and query.given and isinstance(chosen, Is) and chosen.var == target:
            name, score = "posterior", Ask("score", (chosen,), conjuncts(query.given))
            yield "not-normalised", say("naive_bayes.not_normalised"), world, score
        if name in ("posterior", "classify"):
            yield self._variant(
                "prior-omitted", "prior_omitted", self._with_prior(dict.fromkeys(self.model.classes, 1))
            )
        if isinstance(query, Ask) and name in ("score", "log_score") and query.given:
            alone: Expr = Prob(both(*query.given), both(*query.args))
            if name == "log_score":
                alone = Call(LOGARITHMS[self.model.options.log_base], (alone,))
            else:
                posterior = Prob(both(*query.args), both(*query.given))
                yield "conditional-for-joint", say("naive_bayes.normalised"), world, posterior
            yield "prior-omitted", say("naive_bayes.prior_omitted"), world, alone

    def _with_prior(self, weights: Mapping[str, Count]) -> Parameters:
        whole = sum(weights.values()) or 1
        prior = {label: number(Fraction(weight) / whole) for label, weight in weights.items()}
        if isinstance(self.model, Stated):
            return replace(self.model, priors=prior)
        return _changed(self.model, prior=prior)

    def _of_smoothing(self) -> Iterator[Variant]:
        model = self.model
        if not isinstance(model, Fitted) or model.options.smoothing.is_off:
            return
        if not self._uses(model.domains) and not self._uses_words():
            return
        yield self._variant("smoothing-omitted", "smoothing_omitted", _changed(model, smoothing=NO_SMOOTHING))
        if not model.options.prior_smoothing.is_off:
            plain = _changed(model, smoothing=NO_SMOOTHING, prior_smoothing=NO_SMOOTHING)
            yield self._variant("smoothing-omitted", "smoothing_omitted", plain)

        def seen(feature: str, label: str) -> int:
            return sum(map(bool, model.counts.tables[feature].cells[label].values()))

        values: dict[str, Callable[[str, str], int]] = {"adds_nothing": lambda feature, label: 0}
        if isinstance(model.options.smoothing, AddAlpha):
            values["adds_once"] = lambda feature, label: 1
            values["adds_classes"] = lambda feature, label: len(model.classes)
            values["adds_own_values"] = seen
            if model.options.is_bernoulli:
                values["adds_vocabulary"] = lambda feature, label: len(model.domains[feature])
        for words, count in values.items():

            def added(feature: str, label: str, count: Callable[[str, str], int] = count) -> Value:
                return model.pseudo_counts[feature][0] * count(feature, label)

            wrong = _WrongDenominator(model.counts, model.roles, model.options, added)
            yield self._variant("smoothing-denominator", words, wrong)

    def _of_words(self) -> Iterator[Variant]:
        model, query, words = self.model, self.query, self.model.roles.words
        if words is None:
            return
        if isinstance(model, Fitted) and model.options.prior is None and self._uses_prior():
            tokens = self._recounted("multinomial") or model
            sizes = {label: sum(tokens.counts.tables[words].cells[label].values()) for label in model.classes}
            yield self._variant("prior-from-tokens", "prior_from_tokens", self._with_prior(sizes))
        if not self._uses_words():
            return
        has_document = self._uses([words])
        if model.options.is_bernoulli and has_document:
            yield "absent-words-dropped", say("naive_bayes.absent_dropped"), _WithoutAbsentWords(model), query
        if model.options.word_model == "multinomial":
            once = rewrite(query, self._without_repeats)
            if has_document:
                yield "repeats-ignored", say("naive_bayes.repeats_ignored"), NaiveWorld(model), once
            if binary := self._recounted("binary"):
                yield self._variant("repeats-ignored", "repeats_ignored", binary)
        elif multinomial := self._recounted("multinomial"):
            yield self._variant("repeats-counted", "repeats_counted", multinomial)

    def _without_repeats(self, node: Expr) -> Expr | None:
        if isinstance(node, Is) and node.var.name == self.model.roles.words:
            return Is(node.var, " ".join(dict.fromkeys(self.model.options.tokeniser(node.value))))
        return None

    def _recounted(self, word_model: str) -> Fitted | None:
        model = self.model
        if self.rows is None or not isinstance(model, Fitted):
            return None
        if word_model == model.options.word_model:
            return model
        options = replace(model.options, word_model=word_model)
        return Fitted(count_rows(self.rows, model.roles, options), model.roles, options)

    def _of_spread(self) -> Iterator[Variant]:
        query, model = self.query, self.model
        if isinstance(query, Ask) and query.name in ("variance", "sd"):
            other = replace(query, name="sd" if query.name == "variance" else "variance")
            yield "sd-for-variance", say(f"naive_bayes.gave_{other.name}"), NaiveWorld(model), other
        elif self._uses(model.roles.gaussian) and not (isinstance(query, Ask) and query.name == "mean"):
            for words, power in (("sd_as_variance", ratio(1, 2)), ("variance_as_sd", number(2))):
                yield "sd-for-variance", say(f"naive_bayes.{words}"), _WithSpreadToThe(model, power), query
