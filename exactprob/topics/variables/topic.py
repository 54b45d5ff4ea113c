"""The worked solutions for random variables: which argument a query goes to, and what stands around it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Block, Chain, Figure, Note
from exactprob.core.derivation.derivation import Derivation, ending_in, undefined
from exactprob.core.derivation.number_style import FRACTIONS, NumberStyle
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.errors import REFUSALS, InputError, UndefinedValue
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Aggregate, Prob, is_event, prob
from exactprob.core.expr.nodes import Ask, Call, Div, Expr, Sym, relation
from exactprob.core.expr.symbols import Point
from exactprob.core.expr.walking import children, holds_a, walk
from exactprob.core.phrase import say
from exactprob.topics.shared import independence as shared_independence
from exactprob.topics.shared import probability_queries as shared
from exactprob.topics.shared.named_answers import readings
from exactprob.topics.shared.named_laws import ZERO
from exactprob.topics.shared.query import Query, by_name
from exactprob.topics.shared.topic import Topic
from exactprob.topics.variables import mistakes, pictures, printed_table, wording
from exactprob.topics.variables.checking.checker import Quadrature
from exactprob.topics.variables.derivations import approximations, functions, independence
from exactprob.topics.variables.derivations.known_laws import named_law_of
from exactprob.topics.variables.derivations.solver import Solver, why
from exactprob.topics.variables.derivations.tables import chances_of, table_of
from exactprob.topics.variables.engine.witness import Witness
from exactprob.topics.variables.limits import Diverges, NoAnswer
from exactprob.topics.variables.points import conditions_of, other_points, points
from exactprob.topics.variables.reader import APPROXIMATIONS, printed_as
from exactprob.topics.variables.section import Section
from exactprob.topics.variables.setting import Moments, Setting, is_named, trees_of
from exactprob.topics.variables.world import Derived, attempted, is_a_number

_VALUES_TABULATED = 24


class RandomVariables(Topic):
    def __init__(self, section: Section) -> None:
        self.setting, self._findings, self._statement = (
            section.setting,
            section.findings,
            tuple(section.statement),
        )
        counts: dict[Expr, Expr] = {
            term: name for name, term in self.setting.definitions.items() if isinstance(term, Aggregate)
        }
        self.scope = replace(section.scope, queries=_QUERIES, printed_as=partial(printed_as, counts))
        if self.setting.copies:
            self.proposes_names = partial(wording.proposed_name, tuple(counts))
        self.world, self._asked = Derived(self), tuple[Expr, ...]()
        self.numbers = self._style()

    def _style(self) -> NumberStyle:
        """Decimals if the author writes them, and for measurements unless she writes fractions."""
        laws = [law for name, law in self.setting.laws.items() if name != self.setting.standard.name]
        asked = (
            part
            for query in self._asked
            for node in walk(query)
            if isinstance(node, Prob)
            for part in children(node)
        )
        stated = [tree for law in laws for tree in trees_of(law)]
        are_measured = all(isinstance(law, Moments) or is_named(law, "normal") for law in laws)
        if are_measured and not any(holds_a(tree, Div) for tree in stated):
            return NumberStyle(decimals=True)
        return NumberStyle.of((*stated, *asked))

    @property
    def checker(self) -> Quadrature:
        point = next(points(self.setting, *self._asked))
        return Quadrature(
            self.setting, point, partial(other_points, Witness({}), point, self.setting, *self._asked)
        )

    def statement(self) -> tuple[Block, ...]:
        return self._statement

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        """As fractions throughout, unless all are short decimals."""
        shown = self.numbers.alike(chances)
        return FRACTIONS.alike(chances) if any(isinstance(each, Div) for each in shown) else shown

    def focused(self, query: Expr) -> RandomVariables:
        focused = copy(self)
        focused._asked = (query,)
        focused.numbers = focused._style()
        return focused

    def at(self, point: Point) -> RandomVariables:
        if self.setting.symbols.isdisjoint(point):
            return self
        fixed = copy(self)
        fixed.setting, fixed.world = self.setting.at(point), Derived(fixed)
        return fixed

    def with_laws(self, setting: Setting) -> RandomVariables:
        """The same problem with other laws, as a student may have misread them."""
        other = copy(self)
        other.setting, other.world = setting, Derived(other)
        return other

    def _worked(self, query: Expr, work: Callable[[Solver], Derivation]) -> Derivation:
        """The derivation, after the constants that it needs, and with what it assumes of its symbols."""
        s, point, found = attempted(self, query, work, _result_trees)
        if isinstance(found, ZeroDivisionError):
            error = found
            reason = (
                error.reason
                if isinstance(error, NoAnswer)
                else say(f"common.{UndefinedValue.cause_of(error)}")
            )
            found = undefined(reason, *s.board.blocks, world=self.world)
            if isinstance(error, Diverges):
                found = replace(
                    found, result=Undefined(reason, is_infinite=self._is_infinite(query), diverges=True)
                )
        conditions = tuple(conditions_of(s.witness, self.setting))
        assumed = [Note(why("assuming", conditions=conditions))] if conditions else []
        blocks = (*self._constants(query), *assumed, *found.blocks)
        others = partial(other_points, s.witness, point, self.setting, query)
        return replace(
            found, blocks=blocks, conditions=conditions, checker=Quadrature(self.setting, point, others)
        )

    def _is_infinite(self, query: Expr) -> bool:
        """Whether a moment that diverges is +∞: a spread, or a mean whose negative part is finite."""
        if not isinstance(query, Ask) or query.name != "expectation":
            return isinstance(query, Ask) and query.name in ("variance", "sd")
        for negative_part in (
            prob(relation(query.args[0], "<", ZERO), *query.given),
            replace(query, args=(Call("min", (query.args[0], ZERO)),)),
        ):
            with suppress(*REFUSALS):
                if self.world.value(negative_part) == 0 or isinstance(negative_part, Ask):
                    return True
        return False

    def _constants(self, query: Expr) -> list[Block]:
        needed = {var.name for var in self.setting.needed_for(self.setting.expanded(query))}
        is_needed = {
            symbol: not needed.isdisjoint(names) or symbol in walk(query)
            for symbol, (names, _) in self._findings.items()
        }
        blocks = (
            block for symbol, (_, working) in self._findings.items() if is_needed[symbol] for block in working
        )
        return [block for block in blocks if not (isinstance(block, Chain) and block.start == query)]

    def _number(self, query: Expr, s: Solver) -> Derivation:
        s.pictures[query] = None
        chain = s.chain(query) if isinstance(query, Prob | Ask) else s.finished(Chain(query))
        after: list[Block] = []
        world = self.world
        if isinstance(query, Ask) and query.name in APPROXIMATIONS:
            after += approximations.exact_value(s, query)
            world = mistakes.Approximating(self.world)
        if picture := s.pictures[query]:
            after.append(Figure(picture))
        derivation = Derivation((*s.board.blocks, chain.boxed(), *after), world)
        return replace(
            derivation,
            mistakes=partial(mistakes.of, self, query),
            conventions=partial(mistakes.conventions, self, query),
            near_keys=partial(printed_table.answers, derivation.answer),
        )

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        return self._worked(query, partial(self._number, query))

    def number(self, query: Ask, method: str | None = None) -> Derivation:
        return self._worked(query, partial(self._number, query))

    def arithmetic(self, query: Expr) -> Derivation | None:
        parts = [node for node in walk(query, stop=(Prob, Ask)) if isinstance(node, Prob | Ask)]
        if query in self._findings:
            *working, closing = self._findings[query][1]
            assert isinstance(closing, Chain)
            return Derivation((*working, closing.boxed()), self.world)
        if not all(map(is_a_number, parts)) or not (parts or holds_a(query, Sym)):
            return None
        return self._worked(query, partial(self._number, query))

    def function(self, query: Ask, method: str | None = None) -> Derivation:
        """A cdf, a density or a distribution."""
        if is_a_number(query):
            return self.number(query)
        if len(query.args) != 1:
            raise InputError(
                "density takes one variable, or a value for each of two. Write density(X = 1, Y = 2)."
            )
        return self._worked(query, partial(self._function, query))

    def _function(self, query: Ask, root: Solver) -> Derivation:
        s, term = root.under(query.given), query.args[0]
        for var in s.setting.needed_for(s.meant(term)):
            if isinstance(s.setting.laws[var.name], Moments):
                raise InputError(
                    f"only moments of {var.name} are given, which leave its law open. Give it a law."
                )
        chances = chances_of(s, term)
        is_short = chances is not None and len(chances) <= _VALUES_TABULATED
        if query.name == "cdf":
            function = functions.steps(s, term) if chances is not None else functions.cdf(s, term)
        elif not s.setting.is_discrete(s.meant(term)):
            function = functions.density(s, term)
        elif is_short or (chances is not None and not named_law_of(s.apart().under(s.given), term)):
            spread = table_of(s, term, once=False)
            assert spread is not None
            blocks = (*s.board.blocks, *spread.bars())
            named = partial(readings, self.world, query, Sym("_k"))
            return Derivation(
                blocks, self.world, spread.answer, law_named=named, stands_for=(spread.table(),)
            )
        else:
            function = functions.mass(s, term)
        derivation = ending_in(function, self.world, *s.board.blocks, after=pictures.of_function(function))
        return replace(
            derivation,
            mistakes=partial(mistakes.of_function, self, query),
            law_named=None if query.name == "cdf" else partial(readings, self.world, query, function.letter),
            stands_for=tuple(functions.as_a_part(function, s.board.blocks)),
        )

    def independence(self, query: Ask, method: str | None = None) -> Derivation:
        if len(query.args) < 2 or all(map(is_event, query.args)):
            return shared_independence.derive(self, query)
        if any(map(is_event, query.args)) or not all(map(is_event, query.given)):
            raise InputError(
                "independent takes variables or events, and events as its condition. Do not mix them."
            )
        return self._worked(query, partial(self._independence, query))

    def _independence(self, query: Ask, root: Solver) -> Derivation:
        s = root.under(query.given)
        if not independence.is_by_construction(s, query) and all(chances_of(s, term) for term in query.args):
            return shared_independence.derive(self, query)
        truth = independence.derive(s, query)
        return Derivation(tuple(s.board.blocks), self.world, truth)


def _result_trees(derivation: Derivation) -> list[Expr]:
    """What the answer is printed as."""
    if isinstance(derivation.result, Piecewise):
        return [derivation.result.shown]
    return [block.last for block in derivation.blocks if isinstance(block, Chain) and block.is_answer]


_NUMBERS = (
    shared.EXPECTATION,
    shared.VARIANCE,
    shared.SD,
    shared.COVARIANCE,
    shared.CORRELATION,
    shared.QUANTILE,
    shared.MEDIAN,
)
_QUERIES = by_name(
    *(query.derived_by(RandomVariables.number) for query in _NUMBERS),
    *(query.derived_by(RandomVariables.function) for query in (shared.CDF, shared.DISTRIBUTION)),
    shared.INDEPENDENT.derived_by(RandomVariables.independence),
    Query("density", "parts", RandomVariables.function, wording.ask_for_density, bounds=(0, None)),
    *(
        Query(name, "events", RandomVariables.number, wording.ask_for_approximation, bounds=(0, 1))
        for name in APPROXIMATIONS
    ),
)
