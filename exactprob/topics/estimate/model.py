"""The keys of [estimate]."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from exactprob.core import settings
from exactprob.core.errors import InputError, listed, located, suggestion
from exactprob.core.exact.rounding import readable_text
from exactprob.core.expr.evaluate import as_fraction, evaluate, is_true
from exactprob.core.expr.grammar import parse
from exactprob.core.expr.nodes import Expr, Sym, Vector, as_written
from exactprob.core.expr.reader import Reader
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import walk
from exactprob.topics.estimate.sampling import Sampling
from exactprob.topics.estimate.topic import QUERIES, EstimateTopic
from exactprob.topics.shared.law_reading import read_law, require_valid
from exactprob.topics.shared.model import Events, Model, Symbols, read_symbols
from exactprob.topics.shared.named_laws import NamedLaw
from exactprob.topics.shared.probability_queries import PROBABILITY_QUERIES

LARGEST_SAMPLE = 5_000
MOST_VALUES = 1_000
_TWO_UNKNOWNS = ("normal", "uniform", "whole_uniform")


class Estimate(Model):
    """Independent observations of one law, whose unknown parameters are among the `symbols`."""

    def __init__(
        self,
        *,
        model: str | None = None,
        sample: object = None,
        prior: str | None = None,
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if model is None:
            raise InputError('the law of the observations is not named. Add model = "Bernoulli(p)", say.')
        names = read_symbols(symbols)
        law = _law("model", model, names)
        with located("model"):
            unknowns = _unknowns(law)
        sampling = Sampling(law, unknowns, _sample(sample), None if prior is None else _prior(prior, names))
        with located("sample"):
            _require_possible(sampling)
        super().__init__(EstimateTopic(sampling), symbols, events)
        # It has means and variances, but no events for the other queries about probabilities.
        scope, foreign = self._topic.scope, PROBABILITY_QUERIES.keys() - QUERIES.keys()
        own = {name: query for name, query in scope.queries.items() if name not in foreign}
        self._topic.scope = replace(scope, queries=own)


class _ParameterReader(Reader):
    def unknown_name(self, text: str) -> InputError:
        near = suggestion(text, self.scope.symbols)
        return InputError(f'{text} is not a symbol.{near} Add symbols = ["{text}"] at the top of the file.')


def _law(key: str, text: object, symbols: tuple[str, ...]) -> NamedLaw:
    scope = Scope(symbols=symbols)
    with located(key):
        law = read_law(
            settings.text(key, text), lambda part: _ParameterReader(scope).term(parse(part, scope))
        )
        if law is None:
            raise InputError("this is no named law. Write one like Bernoulli(p) or Beta(2, 2).")
        require_valid(law)
    return law


def _symbols_in(*nodes: Expr) -> tuple[Sym, ...]:
    return tuple(dict.fromkeys(node for node in walk(Vector(nodes)) if isinstance(node, Sym)))


def _unknowns(law: NamedLaw) -> tuple[Sym, ...]:
    unknowns = _symbols_in(*law.parameters)
    if not unknowns:
        raise InputError("the law has no unknown. Put a symbol in place of a parameter, as in Bernoulli(p).")
    are_apart = all(len(_symbols_in(parameter)) == 1 for parameter in law.parameters)
    if len(unknowns) > 1 and not (law.name in _TWO_UNKNOWNS and are_apart):
        raise InputError(
            f"{listed(unknown.name for unknown in unknowns)} are unknown at once, which only a normal or a "
            "uniform law allows, one for each parameter. Give all but one a value."
        )
    for parameter, rule, _ in law.requirements():
        is_last_value = law.name == "whole_uniform" and isinstance(parameter, Sym)
        if rule is None and _symbols_in(parameter) and not is_last_value:
            raise InputError(
                "a whole number can be unknown only as an end of a uniform law, as in Uniform(1..N). "
                "Give it a value."
            )
    return unknowns


def _prior(text: object, symbols: tuple[str, ...]) -> NamedLaw:
    law = _law("prior", text, symbols)
    if _symbols_in(*law.parameters):
        raise InputError("its parameters must be numbers. Write one like Beta(2, 2).", "prior")
    return law


def _sample(value: object) -> tuple[Expr, ...]:
    """A list of observations, or a table of how often each value was seen."""
    if isinstance(value, Mapping):
        entries = settings.mapping("sample", value).items()
        counts = [(text, settings.whole(f"the count of {text}", n, 0, LARGEST_SAMPLE)) for text, n in entries]
    else:
        counts = [(text, 1) for text in settings.texts("sample", value)]
    size = sum(times for _, times in counts)
    if size == 0:
        raise InputError(
            "the sample is empty, so there is nothing to estimate from. Write sample = [1, 0, 1], say."
        )
    if size > LARGEST_SAMPLE or len(dict(counts)) > MOST_VALUES:
        raise InputError(
            f"the sample is past the limit of {LARGEST_SAMPLE:,} observations with {MOST_VALUES:,} different values. "
            "Use a part of it."
        )
    with located("sample"):
        return tuple(each for text, times in counts for each in [as_written(text)] * times)


def _require_possible(sampling: Sampling) -> None:
    """Refuse an observation that the law cannot give, whatever its unknowns are."""
    law = sampling.law
    if law.is_discrete and (broken := next((x for x in sampling.counts if x.denominator > 1), None)):
        raise InputError(
            f"this law takes whole numbers, and not {readable_text(broken)}. Correct one of them."
        )
    for rule in sampling.covering():
        end, value = rule.terms
        if _symbols_in(end):
            continue
        is_at_end = law.name in ("beta", "gamma") and evaluate(end) == as_fraction(value)
        if is_at_end or not is_true(rule):
            raise InputError(
                f"this law cannot take the value {readable_text(as_fraction(value))}. "
                "Correct the sample or the model."
            )
    for unknown in sampling.unknowns:
        sampling.allowed(unknown, {})
