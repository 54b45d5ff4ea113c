"""The topic of [markov]: which solution each query gets, and how it is asked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial

from exactprob.core.derivation import laws
from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Block, Chain, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Is, Not, Prob, both, variables_in
from exactprob.core.expr.nodes import Ask, Expr, label
from exactprob.core.expr.scope import Index, Scope
from exactprob.core.phrase import Words, say
from exactprob.topics.markov import first_step, mistakes, questions, stationary
from exactprob.topics.markov.board import Board, statement, style_of
from exactprob.topics.markov.checker import ChainChecker
from exactprob.topics.markov.paths import Paths
from exactprob.topics.markov.process import Process
from exactprob.topics.markov.reader import ChainReader
from exactprob.topics.markov.terms import count_in, in_symbols, named, outputs_in, targets_of
from exactprob.topics.markov.world import ChainWorld
from exactprob.topics.shared import random_variables
from exactprob.topics.shared.probability_queries import DISTRIBUTION, EXPECTATION, VARIANCE
from exactprob.topics.shared.query import Query, by_name, phrased
from exactprob.topics.shared.topic import Topic
from exactprob.topics.shared.wording import Wording

_VALUES_WORKED = 4
_NO_PATH = "impossible|none|no (?:such |possible )?(?:path|sequence)|unmöglich|kein(?:en)? Pfad"


class Chains(Topic):
    world: ChainWorld

    def __init__(self, process: Process) -> None:
        self.world, self.numbers = ChainWorld(process), style_of(process)
        self.wording = _Wording(self.world)
        self.scope = Scope(
            Scope.by_name(process.variables),
            _QUERIES,
            index=Index("time", 0, None),
            reader=ChainReader,
            # Many books count outputs from 1.
            loose_letters=frozenset((*"αβδ", *(output.name for output in process.variables[1:]))),
            printed_as=partial(in_symbols, all(len(state) == 1 for state in process.states)),
        )

    @property
    def checker(self) -> ChainChecker:
        return ChainChecker(self.world.process)

    def statement(self) -> tuple[Block, ...]:
        return tuple(statement(self.world.process))

    def blackboard(self) -> Board:
        board = Board(self.world, self.numbers)
        board.fill_gaps()
        return board

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        return list(map(self.blackboard().shown, chances))

    def focused(self, query: Expr) -> Topic:
        """A query about variables whose condition fixes the first state sees the chain as started there."""
        process = self.world.process
        anchor = process.restart(query, both(*query.given)) if isinstance(query, Ask) else None
        if anchor is None or anchor.var.place:
            return self
        started = copy(self)
        started.world = ChainWorld(replace(process, start=process.origin(anchor)[1]))
        return started

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        board, event = self.blackboard(), query.event
        if isinstance(event, Not) and targets_of(reached := Prob(event.event, query.given)):
            board.include(reached, self.probability(reached))
            rule = laws.complement(query)
            return board.boxed(board.with_numbers(Chain(query).then(rule.expr, rule.reason, by_model=True)))
        if targets_of(query):
            return self._with_mistakes(board.boxed(first_step.hitting(board, query)), query)
        if query.given is not None and self.world.is_impossible(event, query.given):
            return self.impossible(query.given)
        paths = Paths(board)
        chain = paths.chain(Prob(paths.named(event), query.given and paths.named(query.given)))
        return self._with_mistakes(board.boxed(chain), query)

    def impossible(self, condition: Expr) -> Derivation:
        if outputs_in(condition) is None:
            return super().impossible(condition)
        return questions.impossible_outputs(self.blackboard(), condition)

    def random_variable(self, query: Ask, method: str | None = None) -> Derivation:
        """A distribution, mean or variance, after the working for its probabilities."""
        if targets_of(query):
            return _derived(first_step.waiting, self, query, method)
        found = random_variables.derive(self, query, method)
        if isinstance(found.result, Undefined):
            return found
        variables, paths = variables_in(query.args[0]), Paths(board := self.blackboard())
        events = random_variables.value_events(self, variables[0] if len(variables) == 1 else query.args[0])
        given = paths.named(both(*query.given)) if query.given else None
        terms = [term for event in events if self.world.value(term := Prob(event, given)) != 0]
        for term in terms if len(terms) <= _VALUES_WORKED else terms[:1]:
            board.keep(paths.chain(term), recall_as=term)
        if len(terms) > _VALUES_WORKED:
            board.write(Note(say("shared.other_cells")))
        return replace(found, blocks=(*board.blocks, *found.blocks))

    def stationary(self, query: Ask, method: str | None = None) -> Derivation:
        return _derived(partial(stationary.derive, taken=self.scope.names), self, query, method)

    def _with_mistakes(self, derivation: Derivation, query: Expr) -> Derivation:
        return replace(derivation, mistakes=partial(mistakes.of, self.world, query))


def _derived(
    solve: Callable[[Board, Ask], Derivation], topic: Chains, query: Ask, method: str | None
) -> Derivation:
    topic.refuse_method(method)
    return topic._with_mistakes(solve(topic.blackboard(), query), query)


class _Wording(Wording):
    def __init__(self, world: ChainWorld) -> None:
        self.graph = world.graph

    def probability(self, query: Prob) -> Words:
        event = query.event.event if isinstance(query.event, Not) else query.event
        if targets := targets_of(Prob(event)):
            name = "markov.ask_reaches" if event is query.event else "markov.ask_never"
            return say(name, states=tuple(map(label, targets)), start=_started(query.given))
        if query.given is None and (outputs := outputs_in(query.event)):
            return say("markov.ask_outputs", outputs=", ".join(outputs), count=len(outputs))
        if outputs := outputs_in(query.given):
            return say(
                "markov.ask_posterior", outputs=", ".join(outputs), count=len(outputs), event=query.event
            )
        return super().probability(query)


def _started(given: Expr | None) -> Words:
    return say("markov.started_in", state=label(given.value)) if isinstance(given, Is) else ""


def _ask_for_mean(wording: Wording, query: Ask) -> Words | None:
    if targets := targets_of(query):
        return say("markov.ask_wait", states=tuple(map(label, targets)), start=_started(both(*query.given)))
    return EXPECTATION.wording(wording, query)


def _ask_for_stationary(wording: Wording, query: Ask) -> Words:
    if query.args:
        return say("markov.ask_share", state=label(*named(query)))
    is_unique = not isinstance(wording, _Wording) or len(wording.graph.closed) == 1
    return say("markov.ask_stationary" if is_unique else "markov.ask_all_stationary")


def _ask_for_power(wording: Wording, query: Ask) -> Words:
    return say("markov.ask_power", steps=count_in(query)) if count_in(query) > 1 else say("markov.ask_matrix")


def _ask_for_path(wording: Wording, query: Ask) -> Words:
    outputs = outputs_in(query.args[0]) or ()
    return say("markov.ask_path", outputs=", ".join(outputs), count=len(outputs))


_QUERIES = by_name(
    replace(EXPECTATION, derive=Chains.random_variable, wording=_ask_for_mean),
    *(query.derived_by(Chains.random_variable) for query in (DISTRIBUTION, VARIANCE)),
    Query("transitions", "labels", partial(_derived, questions.transitions), _ask_for_power),
    Query(
        "stationary", "labels", Chains.stationary, _ask_for_stationary, short_names=("π", "pi"), bounds=(0, 1)
    ),
    Query(
        "viterbi",
        "events",
        partial(_derived, questions.viterbi),
        _ask_for_path,
        answer_in_words=(_NO_PATH, "undefined"),
    ),
    Query("classes", "labels", partial(_derived, questions.classes), phrased("markov.ask_classes")),
    Query(
        "period",
        "labels",
        partial(_derived, questions.period),
        phrased(about="markov.ask_period"),
        short_names=("d", "periode"),
        bounds=(1, None),
        answer_in_words=("aperiodic|aperiodisch", "1"),
    ),
)
