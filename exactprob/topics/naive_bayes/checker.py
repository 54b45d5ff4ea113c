"""The second route for Naive Bayes: counts again, estimates again, and multiplies out each event on its own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random

from exactprob.core.derivation.answers import Answer, Labels, Matrix, same_answer
from exactprob.core.errors import NotChecked, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import added, compare, has_symbols, normal
from exactprob.core.expr.events import Has, Is, Prob, Var, both, variables_in
from exactprob.core.expr.nodes import Ask, Call, Expr, Rounded
from exactprob.core.expr.outcomes import Taken
from exactprob.files.tables.data import Data
from exactprob.topics.naive_bayes.checking.estimates import Estimates, FromCounts
from exactprob.topics.naive_bayes.checking.likelihoods import InClass, Likelihood, highest
from exactprob.topics.naive_bayes.checking.recounts import FoldRecount
from exactprob.topics.naive_bayes.evidence import with_document
from exactprob.topics.naive_bayes.options import LOGARITHMS
from exactprob.topics.naive_bayes.predicting.cases import Cases
from exactprob.topics.shared.classifier import ClassifierChecker, Folds, Winners

# A cell is one row's value of one feature, or one word of its document.
MOST_SCORED = 50_000  # cells times classes
MOST_RECOUNTED = 1_000_000  # cells times folds
_NUMBERS = ("score", "log_score", "density", "mean", "sd", "parameters")
_SCALES = (Fraction(1), Fraction(1, 10), Fraction(1, 1000), Fraction(10), Fraction(1000))
_TRIES_PER_SCALE = 20


class BayesChecker(ClassifierChecker):
    def __init__(self, model: Estimates) -> None:
        self._model = model
        self._likelihoods: dict[tuple[Expr, str], Likelihood] = {}
        self._probabilities: dict[Expr, Value] = {}

    def probability(self, event: Expr) -> Value:
        if event not in self._probabilities:
            self._probabilities[event] = added(score.value() for score in self._scores(event).values())
        return self._probabilities[event]

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        """A likelihood has its value even for a class whose prior is 0."""
        label = None if given is None else self._only_class(given)
        return super().conditional(event, given) if label is None else self._likelihood(event, label).value()

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        if given is not None and self.probability(given) == 0:
            raise ZeroDivisionError
        return super().distribution(term, given)

    def defines(self, name: Expr) -> bool:
        return super().defines(name) or (isinstance(name, Ask) and name.name in _NUMBERS)

    def is_density(self, term: Prob) -> bool:
        return any(var.name in self._model.roles.gaussian for var in variables_in(term.event))

    def leaf(self, node: Expr) -> Value | Values:
        match node:
            case Ask("score", chosen, findings):
                return self.probability(both(*chosen, self._evidence(findings)))
            case Ask("log_score", chosen, findings):
                score = Ask("score", chosen, findings)
                return self.value(Call(LOGARITHMS[self._model.options.log_base], (score,)))
            case Ask("density", finding, given):
                return self.conditional(both(*finding), both(*given))
            case Ask("present", (Is(_, text),), (Is(_, label),)):
                return InClass(self._model, label).present_words(text)
            case Ask("absent", (Is(_, text),), (Is(_, label),)):
                return InClass(self._model, label).absent_words(text)
            case Ask("mean" | "variance" | "sd", (Var(feature),)):
                return self._moment(node, feature)
            case Ask("expectation", (Var(feature),)) if feature in self._model.roles.gaussian:
                return self._moment(node, feature)
            case Ask("parameters"):
                return Fraction(self._free_parameters())
            case Ask("vocabulary_size"):
                return Fraction(len(self._model.vocabulary))
            case Ask("all_rows" | "class_size" | "count_of" | "total_of"):
                return Fraction(self._count(node))
        return super().leaf(node)

    def answer(self, query: Expr) -> Answer:
        match query:
            case Ask("classify", args, given):
                winners = highest(self._scores(self._evidence((*args, *given))))
                if not winners:
                    raise ZeroDivisionError
                return Labels(winners, tuple(self._model.classes))
            case Ask("independent", parts, (Var(condition),)) if self._is_assumed(parts, condition):
                return True
        return super().answer(query)

    def confirms(self, query: Expr, answer: Answer) -> bool:
        if query != Ask("likelihoods"):
            return super().confirms(query, answer)
        if not isinstance(answer, Matrix):
            return False
        (_, *classes), *rows = answer.rows
        if sorted(map(str, classes)) != sorted(self._model.classes):
            return False
        own = self._likelihood_rows(list(map(str, classes)))
        return same_answer(Matrix(tuple(sorted(rows, key=_name))), Matrix(tuple(sorted(own, key=_name))))

    def _likelihood_rows(self, classes: Sequence[str]) -> Iterator[tuple[str | Value, ...]]:
        model = self._model
        yield "prior", *map(model.prior, classes)
        for feature, values in model.domains.items():
            for value in values:
                yield f"{feature} = {value}", *(model.chance(feature, [value], c) for c in classes)
        for word in model.vocabulary:
            yield word, *(model.chance(model.roles.words or "", [word], c) for c in classes)
        for feature in model.roles.gaussian:
            for name in ("mean", "sd"):
                yield f"{name} of {feature}", *(self._moment_in(name, feature, c) for c in classes)

    def symbol_values(self) -> Mapping[str, Fraction]:
        return self._valid_point or super().symbol_values()

    def winners(self, rows: Data, folds: Folds | None) -> list[Winners]:
        found: list[Winners] = [()] * len(rows)
        for row, scores in self._row_scores(rows, folds, "predictions"):
            found[row] = highest(scores)
        return found

    def confidence(self, label: str, rows: Data, folds: Folds | None) -> list[Value]:
        found: list[Value] = [Fraction(0)] * len(rows)
        for row, scores in self._row_scores(rows, folds, "scores"):
            if label in scores:
                found[row] = normal(scores[label].value() / added(map(Likelihood.value, scores.values())))
        return found

    def scores(self, rows: Data, folds: Folds | None) -> list[dict[str, Value]]:
        found = dict(self._row_scores(rows, folds, "predictions"))
        return [{label: score.value() for label, score in found[row].items()} for row in range(len(rows))]

    def _likelihood(self, event: Expr, label: str) -> Likelihood:
        if (event, label) not in self._likelihoods:
            self._likelihoods[event, label] = InClass(self._model, label).of_event(event)
        return self._likelihoods[event, label]

    def _scores(self, event: Expr) -> dict[str, Likelihood]:
        model = self._model
        return {label: self._likelihood(event, label).times(model.prior(label)) for label in model.classes}

    def _evidence(self, events: Sequence[Expr]) -> Expr:
        return both(*with_document(events, self._model.roles, self._model.options))

    def _only_class(self, event: Expr) -> str | None:
        """The class that the event comes down to, if it says nothing else."""
        within = [InClass(self._model, label) for label in self._model.classes]
        allowed = [] if within[0].subjects(event) else [each.label for each in within if each.allows(event)]
        return allowed[0] if len(allowed) == 1 else None

    def _is_assumed(self, parts: Sequence[Expr], condition: str) -> bool:
        """Different features are independent given the class, by the definition of the model."""
        features = {part.name for part in parts if isinstance(part, Var)} - {condition}
        return condition == self._model.roles.target and len(features) == len(parts)

    def _moment(self, query: Ask, feature: str) -> Value:
        label = self._only_class(both(*query.given))
        if label is None:
            raise NoValue(query)
        return self._moment_in(query.name, feature, label)

    def _moment_in(self, name: str, feature: str, label: str) -> Value:
        mean, variance = self._model.mean_and_variance(feature, label)
        value = variance if name in ("variance", "sd") else mean
        if value is None:
            raise NoValue(name)
        return self.value(Call("sqrt", (Rounded(value),))) if name == "sd" else value

    def _free_parameters(self) -> int:
        """All numbers of the model, less one for each set of them that adds up to 1."""
        model, classes = self._model, len(self._model.classes)
        numbers = (
            sum(map(len, model.domains.values())) + len(model.vocabulary) + 2 * len(model.roles.gaussian)
        )
        sums = len(model.domains)
        if model.roles.words and not model.options.is_bernoulli:
            sums += 1
        return classes * (numbers + 1) - (classes * sums + 1)

    def _count(self, term: Ask) -> Fraction | int:
        """The value of a name from `terms`."""
        if isinstance(model := self._model, FromCounts):
            match term:
                case Ask("all_rows"):
                    return sum(model.sizes.values())
                case Ask("class_size", (Is(_, label),)):
                    return model.sizes[label]
                case Ask("count_of", (Is(Var(feature), value), Is(_, label))):
                    return model.counts.count(feature, value, label)
                case Ask("count_of", (Has(word), Is(_, label))):
                    return model.counts.count(model.roles.words or "", word, label)
                case Ask("total_of", (Var(feature), Is(_, label))):
                    return model.counts.total(feature, label)
        raise NoValue(term)

    @cached_property
    def _valid_point(self) -> dict[str, Fraction] | None:
        """Seeded positive values for the symbols, at which everything stated as a probability is one."""
        from exactprob.core.exact import symbolic

        formulas = list(filter(has_symbols, self._model.stated_probabilities()))
        every = (*formulas, *filter(has_symbols, self._model.settings()))
        names, random = sorted({str(name) for value in every for name in value.free_symbols}), Random(0)
        for scale in _SCALES:
            for _ in range(_TRIES_PER_SCALE):
                point = {name: scale * Fraction(random.randrange(1, 1009), 1009) for name in names}
                values = (symbolic.substituted(formula, point) for formula in formulas)
                if all(compare(value, Fraction(0)) >= 0 >= compare(value, Fraction(1)) for value in values):
                    return point
        return None

    def _row_scores(
        self, rows: Data, folds: Folds | None, wanted: str
    ) -> Iterator[tuple[int, dict[str, Likelihood]]]:
        """Each row's scores, from a model that is counted afresh for each fold."""
        whole = self._model
        if self._is_too_costly(rows, folds):
            raise NotChecked(f"the classifier's {wanted}")
        cases = Cases(whole.roles, whole.domains, rows)
        for fold in folds or [range(len(rows))]:
            model = whole
            if folds and isinstance(whole, FromCounts):
                model = FromCounts(FoldRecount(whole.counts, rows, fold, whole.options), whole.options)
            labels = model.contenders if folds or wanted == "predictions" else model.classes
            for row in fold:
                observed = cases.observed(row)
                yield row, {c: InClass(model, c).of_row(observed).times(model.prior(c)) for c in labels}

    def _is_too_costly(self, rows: Data, folds: Folds | None) -> bool:
        model = self._model
        cells = len(rows) * (len(model.domains) + len(model.roles.gaussian))
        if cells > MOST_SCORED:
            return True
        if texts := rows.columns.get(model.roles.words or ""):
            cells += sum(text.count(" ") + 1 for text in texts.cells if text)
        if cells * len(model.classes) > MOST_SCORED or cells * len(folds or ()) > MOST_RECOUNTED:
            return True
        absent = len(rows) * len(model.vocabulary) if model.options.is_bernoulli else 0
        return (cells + absent) * len(model.classes) > MOST_SCORED


def _name(row: Sequence[str | Value]) -> str:
    return str(row[0])
