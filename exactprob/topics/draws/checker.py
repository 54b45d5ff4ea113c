"""The second route for draws: every outcome where there are few, and otherwise the counts of `recount`."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from exactprob.core.derivation.answers import Answer, Items
from exactprob.core.errors import InputError, NotChecked
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import added, normal, same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import both
from exactprob.core.expr.nodes import Add, Ask, Expr, Neg, Num, Pow, Relation, Sym, number
from exactprob.core.expr.outcomes import Taken, as_quantity, holds
from exactprob.core.expr.walking import holds_a
from exactprob.core.verification.checker import Checker
from exactprob.topics.draws.recount.aggregates import Joints
from exactprob.topics.draws.recount.enumeration import enumerated, outcomes
from exactprob.topics.draws.recount.experiment import (
    Experiment,
    Kind,
    Steps,
    aggregates_of,
    is_constant,
    named_draws,
)
from exactprob.topics.draws.recount.linear import is_linear, mean_and_mean_square
from exactprob.topics.draws.recount.repeats import selections_with_repeats
from exactprob.topics.draws.recount.sequences import Recount

MOST_STEPS = 4_000_000  # for one count
_FEW_STEPS = 200_000  # once a count has failed, so that the next ones fail quickly
_OUTCOMES_ENUMERATED = 256
_ANY_TERM = number(0)


class DrawChecker(Checker):
    """Remembers each count, since the lines of a derivation name the same events again and again."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._steps_allowed = MOST_STEPS
        self._counts: dict[tuple[Expr, Expr], tuple[Counter[Taken], int]] = {}
        self._joints: Joints = {}

    def probability(self, event: Expr) -> Value:
        ways, whole = self._counted(event, _ANY_TERM)
        return Fraction(ways.total(), whole)

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        match event:
            case Relation((term, value), ("=",)) if holds_a(term, Sym) and is_constant(value):
                # A row in the table of a term with symbols, where each formula is a value of its own.
                rows, wanted = self.distribution(term, given).items(), evaluate(value)
                return added(chance for taken, chance in rows if same(as_quantity(term, taken), wanted))
        return super().conditional(event, given)

    def size(self, event: Expr) -> Value:
        experiment = self._experiment
        return self.probability(event) * experiment.sequences(sum(experiment.urn.weights), experiment.times)

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        ways, _ = self._counted(both(given), term)
        if not (whole := ways.total()):
            raise ZeroDivisionError
        return {taken: Fraction(count, whole) for taken, count in ways.items()}

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        if given is None and order <= 2 and is_linear(term):
            return mean_and_mean_square(self._experiment, term)[order - 1]
        match term, order:
            case Pow(base, Num(2)), 1 if is_linear(base):
                return self.moment(base, given, 2)
            case Add(members), 1:
                return added(self.moment(member, given, 1) for member in members)
            case Neg(inner), 1:
                return normal(-self.moment(inner, given, 1))
        return super().moment(term, given, order)

    def leaf(self, node: Expr) -> Value | Values:
        if isinstance(node, Ask) and node.name == "number_of_outcomes":
            return Fraction(len(self._listed(node)))
        if isinstance(node, Ask) and node.name in ("selections", "arrangements"):
            return self._ways(both(*node.args), is_ordered=node.name == "arrangements")
        return super().leaf(node)

    def defines(self, name: Expr) -> bool:
        return super().defines(name) or (
            isinstance(name, Ask) and name.name in ("selections", "arrangements")
        )

    def _ways(self, event: Expr, is_ordered: bool) -> Value:
        experiment = self._experiment
        if is_ordered or experiment.times == 1:
            return self.size(event)
        if experiment.replace:
            return Fraction(selections_with_repeats(experiment, event, Steps(self._steps_allowed)))
        return self.probability(event) * experiment.selections(sum(experiment.urn.weights), experiment.times)

    def answer(self, query: Expr) -> Answer:
        if isinstance(query, Ask) and query.name == "outcomes":
            return Items(self._listed(query))
        if isinstance(query, Ask) and query.name == "outcomes_in_letters":
            letters = (text.replace("heads", "H").replace("tails", "T") for text in self._listed(query))
            return Items(tuple(text.strip("()").replace(", ", "") for text in letters))
        return super().answer(query)

    def symbol_values(self) -> dict[str, Fraction]:
        return {}  # an urn has no symbols

    def _listed(self, query: Ask) -> tuple[str, ...]:
        urn, times = self._experiment.urn, self._experiment.times
        event, kinds = both(*query.args, *query.given), list(map(Kind, urn.items, urn.weights))
        every = (outcome for outcome, _ in outcomes(kinds, times, self._experiment.replace))
        texts = (", ".join(map(urn.name, outcome)) for outcome in every if holds(event, outcome))
        return tuple(text if times == 1 else f"({text})" for text in texts)

    def _counted(self, event: Expr, term: Expr) -> tuple[Counter[Taken], int]:
        """The outcomes within the event for each value of the term, and the number of all outcomes."""
        if (event, term) not in self._counts:
            try:
                self._counts[event, term] = self._count(event, term)
            except NotChecked:
                self._steps_allowed = _FEW_STEPS
                raise
            except (InputError, ZeroDivisionError):
                raise NotChecked("an event with a term that has no value in some outcomes") from None
        return self._counts[event, term]

    def _count(self, event: Expr, term: Expr) -> tuple[Counter[Taken], int]:
        experiment = self._experiment
        draws = experiment.times if aggregates_of(event, term) else max(named_draws(event, term), default=1)
        kinds = experiment.kinds(event, term)
        is_small = draws < _OUTCOMES_ENUMERATED.bit_length() and len(kinds) ** draws <= _OUTCOMES_ENUMERATED
        if is_small or experiment.times == 1:
            whole = experiment.sequences(sum(experiment.urn.weights), draws)
            return enumerated(kinds, draws, experiment.replace, event, term), whole
        recount = Recount(experiment, event, term, Steps(self._steps_allowed), self._joints)
        return recount.ways(), recount.whole
