"""The priors and likelihoods as one table: worked out from counts, or as a problem states them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from exactprob.core.derivation.answers import Matrix
from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.expr.events import Has, Is, Prob
from exactprob.core.expr.nodes import Add, Ask, Expr, Relation, Sym, label, relation
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import holds_a, rewrite
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.naive_bayes.derivations import factors
from exactprob.topics.naive_bayes.derivations.background import MOST_TABLES
from exactprob.topics.naive_bayes.evidence import as_equation
from exactprob.topics.naive_bayes.fitting.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.notation import any_class
from exactprob.topics.naive_bayes.world import NaiveWorld

if TYPE_CHECKING:
    from exactprob.topics.naive_bayes.derivations.queries import Derivations

MOST_CELLS = 600
_CLASSES_WITH_ARITHMETIC = 3  # beyond that, (2 + 1)/(5 + 2) in each cell makes the table too wide
_FEWEST_FACTS = 4  # in a table; fewer stay lines
_SOME_CLASS = Sym("")


class Entry(NamedTuple):
    """A row of the table: its `name` in the answer, and its term with a gap for the class."""

    name: str
    term: Expr

    def of(self, chosen: Expr) -> Expr:
        return rewrite(self.term, lambda node: chosen if node == _SOME_CLASS else None)


def entries(model: Parameters, scope: Scope) -> Iterator[Entry]:
    yield Entry("prior", Prob(_SOME_CLASS))
    for feature, values in model.domains.items():
        if feature == model.roles.words:
            yield from (Entry(word, Prob(Has(word), _SOME_CLASS)) for word in values)
        else:
            findings = (scope.equals(scope.var(feature), value) for value in values)
            yield from (Entry(f"{feature} = {each.value}", Prob(each, _SOME_CLASS)) for each in findings)
    for feature in model.roles.gaussian:
        for name in ("mean", "sd"):
            yield Entry(f"{name} of {feature}", Ask(name, (scope.var(feature),), (_SOME_CLASS,)))


def answer(world: NaiveWorld, scope: Scope, classes: Sequence[Is]) -> Matrix:
    rows = ((each.name, *(world.value(each.of(c)) for c in classes)) for each in entries(world.model, scope))
    return Matrix(((world.model.roles.target, *(chosen.value for chosen in classes)), *rows))


def derive(topic: Derivations) -> Derivation:
    model, classes, context = topic.model, topic.classes, topic.context
    rows = list(entries(model, topic.scope))
    if len(rows) * len(classes) > MOST_CELLS:
        raise InputError(
            f"the table would have {len(rows) * len(classes):,} numbers, and the limit is {MOST_CELLS}. "
            "Ask for single ones, as in P(feature | class)."
        )
    blocks: list[Block] = context.conventions(topic.features)
    if isinstance(model, Fitted):
        blocks += context.remarks(model, topic.features)
    if model.roles.gaussian:
        blocks += topic.gaussians.summarised(list(map(topic.scope.var, model.roles.gaussian)), classes)
    body = [(row, [Claim(row.of(c), _cell(topic, row.of(c))) for c in classes]) for row in rows]
    if isinstance(model, Fitted) and model.domains and model.options.smoothing.is_off:
        blocks.append(Note(say("naive_bayes.count_and_divide")))
    blocks.append(_grid(topic.scope, classes, body, once=False))
    return Derivation(
        tuple(blocks), topic.world, answer(topic.world, topic.scope, classes), stands_for=_counts(topic)
    )


def _cell(topic: Derivations, term: Expr) -> Expr:
    if isinstance(term, Ask):
        return topic.gaussians.cell(term)
    counted = factors.with_counts(topic.world, term)
    if isinstance(counted, Add) and not holds_a(counted, Sym):  # what the stated values leave
        return relation(counted, "=", factors.closed(Chain(counted), topic.world).last)
    added = factors.added_up(counted)
    shows_both = added != counted and len(topic.classes) <= _CLASSES_WITH_ARITHMETIC
    return relation(counted, "=", added) if shows_both else added


def _counts(topic: Derivations) -> tuple[Block, ...]:
    """The tables and sentences of counts that the table of likelihoods makes needless."""
    model, context = topic.model, topic.context
    if not isinstance(model, Fitted) or len(topic.classes) > _CLASSES_WITH_ARITHMETIC:
        return ()
    categories = [name for name in model.domains if name != model.roles.words][:MOST_TABLES]
    tables = [context.table(name, topic.classes) for name in categories]
    tables += [context.words(model, tuple(model.vocabulary), topic.classes, True)] if model.vocabulary else []
    return (*tables, context.class_sizes(model, topic.classes))


def _grid(scope: Scope, classes: Sequence[Is], rows: Sequence[tuple[Entry, list[Claim]]], once: bool) -> Grid:
    letter = any_class(scope)
    names = (chosen if chosen.var.domain.is_event else label(chosen.value) for chosen in classes)
    header: tuple[Words, ...] = ("", *(relation(letter, "=", name) for name in names))
    return Grid(header, tuple((row.of(letter), *cells) for row, cells in rows), once=once)


def stated(facts: Sequence[Relation], scope: Scope, classes: Sequence[Is]) -> list[Block]:
    """The facts, with those that are given for every class in a table."""
    groups: dict[Expr, dict[Expr | None, Relation]] = {}
    for fact in facts:
        chosen, general = _without_class(fact.terms[0])
        groups.setdefault(general, {})[as_equation(chosen)] = fact
    whole = {term: group for term, group in groups.items() if len(group) == len(classes)}
    if len(whole) * len(classes) < _FEWEST_FACTS:
        whole = {}
    tabled = {fact for group in whole.values() for fact in group.values()}
    lines: list[Block] = [Formula(fact, stated=True, once=True) for fact in facts if fact not in tabled]
    rows = [(Entry("", term), [Claim(*group[c].terms) for c in classes]) for term, group in whole.items()]
    return [*lines, _grid(scope, classes, rows, once=True)] if rows else lines


def _without_class(term: Expr) -> tuple[Expr, Expr]:
    """The class that a fact speaks of, and its term with a gap in place of that."""
    match term:
        case Prob(event, None):
            return event, Prob(_SOME_CLASS)
        case Prob(event, Expr() as chosen):
            return chosen, Prob(event, _SOME_CLASS)
    assert isinstance(term, Ask)
    return term.given[0], Ask(term.name, term.args, (_SOME_CLASS,))
