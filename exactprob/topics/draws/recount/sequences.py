"""Counting an event by putting each kind of item into it, one named draw after the other."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.events import Aggregate, Var, variables_in
from exactprob.core.expr.nodes import Expr, Label, Relation
from exactprob.core.expr.outcomes import Taken, taken_by
from exactprob.core.expr.walking import children, holds_a, node_count, rewrite
from exactprob.topics.draws.recount.aggregates import Joints, OtherDraws
from exactprob.topics.draws.recount.derangements import of_matching_problem
from exactprob.topics.draws.recount.experiment import (
    Experiment,
    Kind,
    Steps,
    aggregates_of,
    by_values_used,
    is_constant,
    merged,
    named_draws,
    read_off,
)
from exactprob.topics.draws.recount.substitution import NEVER, event_after, term_after
from exactprob.topics.draws.urn import Item

# For what is left of the event and the term: the kinds taken so far, and in how many ways.
_Paths = dict[tuple[Expr, Expr], Counter[tuple[int, ...]]]
_STEPS_PER_NODE = 2


class Recount:
    """The outcomes within an event, by the value of a term. `whole` is the number of all outcomes."""

    def __init__(self, experiment: Experiment, event: Expr, term: Expr, steps: Steps, known: Joints) -> None:
        self._experiment, self._event, self._term = experiment, event, term
        self._steps, self._known = steps, known
        self._named = named_draws(event, term)
        self._has_aggregates = bool(aggregates_of(event, term))
        self._others = experiment.times - len(self._named) if self._has_aggregates else 0
        total = sum(experiment.urn.weights)
        left = total if experiment.replace else total - len(self._named)
        self.whole = experiment.sequences(total, len(self._named)) * experiment.selections(left, self._others)

    def ways(self) -> Counter[Taken]:
        if is_constant(self._term):
            matching = of_matching_problem(self._experiment, self._event, self._steps)
            if matching is not None:
                return self._all_alike(matching)
        kinds = self._kinds()
        if not self._only_compares_draws(kinds):
            return self._from(kinds)
        # Then it does not matter which values come up, and k draws use at most k of them.
        within = [self._from(kinds[:values]).total() for values in range(len(self._named) + 1)]
        return self._all_alike(sum(by_values_used(within, len(kinds))))

    def _all_alike(self, ways: int) -> Counter[Taken]:
        """So many outcomes, for a term that is constant."""
        return Counter({taken_by(self._term, ()): ways} if ways else {})

    def _kinds(self) -> list[Kind]:
        """The items, told apart only by what the event and the term ask of a single draw."""
        questions = list(dict.fromkeys((*_on_one_draw(self._event), *_on_one_draw(self._term))))
        kinds = self._experiment.kinds(self._event, self._term)
        self._steps.spend(len(kinds) * sum(map(node_count, questions)))
        return merged(kinds, lambda item: tuple(read_off(question, item) for question in questions))

    def _only_compares_draws(self, kinds: Sequence[Kind]) -> bool:
        variables = variables_in(self._event)
        if len({var.name for var in variables}) != 1 or not is_constant(self._term):
            return False
        for atom in atoms(self._event):
            if not isinstance(atom, Relation) or not all(isinstance(term, Var) for term in atom.terms):
                return False
        domain = variables[0].domain
        labels = [kind.item[domain.name] for kind in kinds]
        has_ties = domain.is_numeric and len(set(map(domain.number, labels))) < len(labels)
        is_uniform = len({kind.weight for kind in kinds}) == 1
        return is_uniform and not has_ties and len(self._named) < len(kinds) == len(domain.values or ())

    def _from(self, kinds: Sequence[Kind]) -> Counter[Taken]:
        paths: _Paths = {(self._event, self._term): Counter({(): 1})}
        for draw in self._named:
            paths = self._after(draw, paths, kinds)
        found: Counter[Taken] = Counter()
        for (event, term), histories in paths.items():
            others = OtherDraws(self._experiment, kinds, event, term, self._steps)
            if not aggregates_of(event, term):
                histories = Counter({next(iter(histories)): histories.total()})  # any one stands for all
            for taken, ways in histories.items():
                for value, further in others.ways(taken, self._others, self._known).items():
                    found[value] += ways * further
        return +found

    def _after(self, draw: int, paths: _Paths, kinds: Sequence[Kind]) -> _Paths:
        replace = self._experiment.replace
        needs_history = self._has_aggregates or (not replace and draw != self._named[-1])
        extended: _Paths = defaultdict(Counter)
        size = sum(node_count(event) + node_count(term) for event, term in paths)
        self._steps.spend(len(kinds) * size * _STEPS_PER_NODE)
        for (event, term), histories in paths.items():
            for place, (item, weight) in enumerate(kinds):
                if (left := event_after(event, draw, item)) is NEVER:
                    continue
                self._steps.spend(len(histories) * (1 + len(self._named) // 8))
                further: Counter[tuple[int, ...]] = Counter()
                for taken, ways in histories.items():
                    if available := weight if replace else weight - taken.count(place):
                        further[tuple(sorted((*taken, place))) if needs_history else ()] += ways * available
                if further:
                    extended[left, _term_left(term, draw, item)].update(further)
        return extended


def _term_left(term: Expr, draw: int, item: Item) -> Expr:
    """A variable on its own takes a label, not a number."""
    is_drawn = isinstance(term, Var) and term.index == draw
    return Label(str(taken_by(term, [item] * draw))) if is_drawn else term_after(term, draw, item)


def _on_one_draw(node: Expr) -> Iterator[Expr]:
    """The largest parts that speak of a single draw, with its number left out."""
    draws = {var.index for var in variables_in(node)}
    if len(draws) == 1 and not holds_a(node, Aggregate):
        yield rewrite(node, lambda part: Var.of(part.domain) if isinstance(part, Var) else None)
    elif draws:
        for child in children(node):
            yield from _on_one_draw(child)
