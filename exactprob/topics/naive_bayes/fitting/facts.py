"""A model whose numbers are stated as facts, in place of data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from exactprob.core import settings
from exactprob.core.errors import InputError, located, quoted
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Has, Is, Prob, both, variables_in
from exactprob.core.expr.grammar import parse
from exactprob.core.expr.nodes import Ask, Expr, Relation, Sym, relation
from exactprob.core.expr.reader import reader_of
from exactprob.core.expr.scope import Scope, Signature
from exactprob.core.expr.walking import walk
from exactprob.topics.naive_bayes.evidence import DocumentReader, as_equation, one_word
from exactprob.topics.naive_bayes.fitting.parameters import Parameters
from exactprob.topics.naive_bayes.options import Options, Roles, completed

_MOMENTS = ("mean", "variance", "sd")
_FORMS = "Write it like P(class) = 0.4, P(feature | class) = 0.5 or mean(feature | class) = 7."


@dataclass(eq=False)
class Stated(Parameters):
    """`numbers` maps (feature, class) to its likelihoods by value, or to its mean, variance and sd."""

    roles: Roles
    options: Options
    variables: dict[str, Variable]
    facts: list[Relation] = field(default_factory=list)
    priors: dict[str, Expr] = field(default_factory=dict)
    numbers: dict[tuple[str, str], dict[str, Expr]] = field(default_factory=dict)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.variables[self.roles.target].values or ()

    @property
    def domains(self) -> Mapping[str, tuple[str, ...]]:
        features = (variable for variable in self.variables.values() if variable.name != self.roles.target)
        found = {variable.name: variable.values for variable in features if variable.values}
        if words := self.roles.words:
            stated = (word for label in self.classes for word in self.numbers.get((words, label), ()))
            found[words] = tuple(dict.fromkeys(stated))
        return found

    def prior(self, label: str) -> Value:
        return evaluate(self.priors[label])

    def prior_formula(self, label: str) -> Expr:
        return self.priors[label]

    def chance(self, feature: str, value: str, label: str) -> Value:
        return evaluate(self.chance_formula(feature, value, label))

    def chance_formula(self, feature: str, value: str, label: str) -> Expr:
        event = quoted(value) if feature == self.roles.words else f"{feature} = {value}"
        return self._stated(feature, label, value, f"P({event}")

    def mean(self, feature: str, label: str) -> Value:
        return evaluate(self.mean_formula(feature, label))

    def mean_formula(self, feature: str, label: str) -> Expr:
        return self._stated(feature, label, "mean", f"mean({feature}")

    def variance(self, feature: str, label: str) -> Value:
        return evaluate(self.variance_formula(feature, label))

    def variance_formula(self, feature: str, label: str) -> Expr:
        if sd := self.numbers.get((feature, label), {}).get("sd"):
            return sd**2
        return self._stated(feature, label, "variance", f"variance({feature}")

    def _stated(self, feature: str, label: str, key: str, opening: str) -> Expr:
        if key not in self.numbers.get((feature, label), {}):
            raise InputError(f"no fact gives {opening} | {self.roles.target} = {label}). Add it to facts.")
        return self.numbers[feature, label][key]


def read_stated(facts: object, roles: Roles, options: Options, symbols: tuple[str, ...]) -> Stated:
    variables = {name: Variable(name, values) for name, values in roles.values.items()}
    variables |= {name: Variable(name, None) for name in (*roles.gaussian, *filter(None, [roles.words]))}
    classes = Variable(roles.target, tuple(options.prior)) if options.prior else Variable.event(roles.target)
    variables.setdefault(roles.target, classes)
    model = Stated(roles, options, variables, priors=dict(options.prior or {}))
    scope = Scope(
        dict(variables),
        {name: Signature(name, "term") for name in _MOMENTS},
        symbols,
        reader=DocumentReader if roles.words else None,
    )
    lines = (line.strip() for entry in settings.texts("facts", facts) for line in entry.splitlines())
    for text in filter(None, lines):
        with located(f"fact {quoted(text)}"):
            _add(model, _read(text, replace(scope, is_open=True)))
    _complete(model)
    return model


def _read(text: str, scope: Scope) -> Relation:
    raw, reader = parse(text, scope), reader_of(scope)
    if not isinstance(raw, Relation) or raw.signs != ("=",):
        raise InputError(f"this is not a fact of a Naive Bayes model. {_FORMS}")
    term, written = map(reader.query, raw.terms)
    if not isinstance(term, Prob | Ask) or any(isinstance(node, Prob | Ask) for node in walk(written)):
        raise InputError(f"a fact gives one quantity a number. {_FORMS}")
    try:
        value = evaluate(written)
    except ZeroDivisionError:
        raise InputError("its value divides by 0. Correct the number.") from None
    if not isinstance(value, Fraction):
        if not any(isinstance(node, Sym) for node in walk(written)):
            raise InputError("its value is irrational. Write a decimal or a fraction.")
    elif isinstance(term, Prob) and not 0 <= value <= 1:
        raise InputError("a probability lies between 0 and 1. For a percentage, write the sign, as in 15%.")
    elif isinstance(term, Ask) and term.name != "mean" and value <= 0:
        raise InputError(f"a normal density needs a {term.name} above 0. Correct the number.")
    return relation(term, "=", written)


def _declare(model: Stated, term: Expr) -> None:
    for var in variables_in(term):
        if (
            not model.variables.setdefault(var.name, var.domain).values
            and var.name not in model.roles.gaussian
        ):
            raise InputError(
                f'the values of {var.name} are not listed. Add them, as in values = {{ {var.name} = ["…", "…"] }}.'
            )


def _add(model: Stated, fact: Relation) -> None:
    term, written = fact.terms
    roles = model.roles
    _declare(model, term)
    assert isinstance(term, Prob | Ask)
    if isinstance(term, Prob):
        event, given = as_equation(term.event), term.given
    else:
        event, given = term.args[0], both(*term.given)
    chosen = as_equation(event if given is None else given)
    if not isinstance(chosen, Is) or chosen.var.name != roles.target:
        raise InputError(f"a fact speaks of one class of {roles.target}. {_FORMS}")
    names = [var.name for var in variables_in(event)]
    if given is None:
        entries, key = model.priors, chosen.value
    elif isinstance(term, Ask) and len(names) == 1 and names[0] in roles.gaussian:
        entries, key = model.numbers.setdefault((names[0], chosen.value), {}), term.name
    elif isinstance(event, Has):
        entries = model.numbers.setdefault((roles.words or "", chosen.value), {})
        key = one_word(event.word, model.options)
    elif isinstance(event, Is) and names[0] not in (roles.target, *roles.gaussian):
        entries, key = model.numbers.setdefault((names[0], chosen.value), {}), event.value
    else:
        raise InputError(
            f"a fact speaks of one value of one feature, or of a column under gaussian. {_FORMS}"
        )
    if key in entries or (isinstance(term, Ask) and {"sd", "variance"} <= {key, *entries}):
        raise InputError("this is given twice. Keep one.")
    entries[key] = written
    model.facts.append(fact)


def _complete(model: Stated) -> None:
    roles = model.roles
    model.priors = completed(model.priors, model.classes, "the priors")
    if lacking := [label for label in model.classes if label not in model.priors]:
        raise InputError(f"no fact gives the prior P({roles.target} = {lacking[0]}). Add it to facts.")
    for (feature, label), entries in model.numbers.items():
        what = f"the likelihoods of {feature} in the class {label}"
        if values := model.variables[feature].values:
            entries.update(completed(entries, values, what))
        elif feature == roles.words and not model.options.is_bernoulli:
            completed(entries, (*entries, "further words", "yet further words"), what)
