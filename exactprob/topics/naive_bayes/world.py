"""The distribution that a Naive Bayes model stands for."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.derivation.world import World
from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value, Values, read_number
from exactprob.core.exact.values import added
from exactprob.core.expr.boxes import Box, boxes
from exactprob.core.expr.domains import TRUE, Variable
from exactprob.core.expr.events import Has, Is, Var, both, conjuncts, variables_in
from exactprob.core.expr.nodes import Ask, Call, Expr
from exactprob.core.expr.walking import rewrite
from exactprob.topics.naive_bayes.evidence import Observed, as_equation, one_word
from exactprob.topics.naive_bayes.fitting import scoring
from exactprob.topics.naive_bayes.fitting.parameters import Parameters
from exactprob.topics.naive_bayes.options import LOGARITHMS

# Marks a variable that stands for a word. No column's name starts with a space.
_WORD = " "


class NaiveWorld(World):
    """The model's probabilities. An event that fixes a Gaussian feature has a density instead."""

    def __init__(self, model: Parameters) -> None:
        self.model = model
        self._known: dict[Expr, Value] = {}
        self._conditionals: dict[tuple[Expr, Expr | None], Value] = {}

    def probability(self, event: Expr) -> Value:
        if event not in self._known:
            observed, rest = self._split(event)
            terms = (self._joint(observed, box, label) for box in boxes(rest) for label in self.model.classes)
            self._known[event] = added(terms)
        return self._known[event]

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        """A likelihood has its value even for a class whose prior is 0."""
        if (event, given) not in self._conditionals:
            self._conditionals[event, given] = self._conditional(event, given)
        return self._conditionals[event, given]

    def _conditional(self, event: Expr, given: Expr | None) -> Value:
        label, target = self._class(given), self.model.roles.target
        if label is None or any(var.name == target for var in variables_in(event)):
            return super().conditional(event, given)
        observed, rest = self._split(event)
        terms = (self._likelihood(observed, box, label, Fraction(1)) for box in boxes(rest))
        return added(terms)

    def leaf(self, node: Expr) -> Value | Values:
        model = self.model
        match node:
            case Ask("score", chosen, evidence):
                return self.probability(both(*chosen, *evidence))
            case Ask("log_score", chosen, evidence):
                return self.value(Call(LOGARITHMS[model.options.log_base], (Ask("score", chosen, evidence),)))
            case Ask("density", events, given) if given:
                return self.conditional(both(*events), both(*given))
            case Ask("parameters"):
                return Fraction(self._parameters())
            case Ask("present" | "absent" as part, (Is(_, text),), (Is(_, label),)):
                present, absent, _ = scoring.of_document(model, text, label)
                return present if part == "present" else absent
            case Ask(name, (Var(feature),), (given,)) if feature in model.roles.gaussian:
                if (label_or_none := self._class(given)) is None:
                    raise NoValue(node)
                if name == "sd":
                    return self.value(Call("sqrt", (Ask("variance", node.args, node.given),)))
                return (model.variance if name == "variance" else model.mean)(feature, label_or_none)
        return super().leaf(node)

    def _parameters(self) -> int:
        model = self.model
        tables = sum(
            (model.outcomes(name) - 1)
            * (len(values) if name == model.roles.words and model.options.is_bernoulli else 1)
            for name, values in model.domains.items()
            if values
        )
        return len(model.classes) * (1 + tables + 2 * len(model.roles.gaussian)) - 1

    def _class(self, event: Expr | None) -> str | None:
        chosen = as_equation(event)
        return chosen.value if isinstance(chosen, Is) and chosen.var.name == self.model.roles.target else None

    def _split(self, event: Expr) -> tuple[Observed, Expr]:
        """The numbers and documents that an event fixes, and the rest of it, with words as variables."""
        observed: dict[str, str | Fraction] = {}
        rest: list[Expr] = []
        for part in conjuncts(event):
            if isinstance(part, Is) and part.var.domain.values is None and part.var.name not in observed:
                is_text = part.var.name == self.model.roles.words
                observed[part.var.name] = part.value if is_text else read_number(part.value)
            elif isinstance(part, Is) and part.var.domain.values:
                rest.append(part)
            elif any(var.domain.values is None for var in variables_in(part)):
                raise NoValue(part)
            else:
                rest.append(rewrite(part, self._word_as_variable))
        return observed, both(*rest)

    def _word_as_variable(self, node: Expr) -> Expr | None:
        if not isinstance(node, Has):
            return None
        return Is(Var.of(Variable.event(_WORD + one_word(node.word, self.model.options))), TRUE)

    def _joint(self, observed: Observed, box: Box, label: str) -> Value:
        target = self.model.roles.target
        if any(isinstance(var, Var) and var.name == target and label not in box[var] for var in box):
            return Fraction(0)
        return self._likelihood(observed, box, label, self.model.prior(label))

    def _likelihood(self, observed: Observed, box: Box, label: str, factor: Value) -> Value:
        model = self.model
        for var, values in box.items():
            assert isinstance(var, Var)
            if var.name in model.roles.gaussian:
                raise NoValue(var)  # it has a density, even if its column holds few numbers
            if not var.name.startswith(_WORD):
                if var.name != model.roles.target:
                    chances = [model.chance(var.name, str(value), label) for value in values]
                    factor *= chances[0] if len(chances) == 1 else added(chances)
            elif word := scoring.known_as(model, var.name.removeprefix(_WORD)):
                present = model.chance(model.roles.words or "", word, label)
                factor *= added(present if value == TRUE else 1 - present for value in values)
        return self.observed_likelihood(observed, label, factor)

    def observed_likelihood(self, observed: Observed, label: str, factor: Value) -> Value:
        return scoring.likelihood(self.model, observed, label, factor).value
