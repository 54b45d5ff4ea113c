"""Checks values, open answers and bounds against all tables that fit the facts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.answers import Answer, Undefined, same_answer
from exactprob.core.errors import NotChecked, NoValue, VerificationError
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import same
from exactprob.core.expr.events import Prob, both, is_event
from exactprob.core.expr.nodes import Ask, Expr, Relation, Sym
from exactprob.core.expr.outcomes import Taken
from exactprob.core.verification.checker import Checker
from exactprob.topics.given.checking import bounds
from exactprob.topics.given.checking.cases import cases_of, demands_of
from exactprob.topics.given.checking.system import TOO_COSTLY, Demands, System
from exactprob.topics.given.checking.table import Table
from exactprob.topics.given.coefficients import RATIONALS
from exactprob.topics.given.solving.simplex import TooLarge
from exactprob.topics.given.terms import AtRoot, Extreme, InTable, Letter, Supposed, Witness
from exactprob.topics.shared.facts import Facts, Independence


class SecondSolution:
    """The facts, solved again when first asked. `point` proposes values of the symbols that fit them."""

    def __init__(self, facts: Facts, point: Mapping[str, Fraction] | None) -> None:
        self.facts, self.point = facts, point

    def __reduce__(self) -> tuple[type[SecondSolution], tuple[object, ...]]:
        return SecondSolution, (self.facts, self.point)

    @cached_property
    def demands(self) -> Demands:
        return demands_of(self.facts)

    def cases(self) -> list[System]:
        if isinstance(self._solved, str):
            raise NotChecked(self._solved)
        return self._solved

    @cached_property
    def _solved(self) -> list[System] | str:
        """The cases, the one with most outcomes first, or why they were not found."""
        if self.point is None:
            return TOO_COSTLY
        try:
            with _within_limits():
                cases = sorted(cases_of(self.demands, self.point), key=lambda case: len(case.zeros))
        except NotChecked as skipped:
            return str(skipped)
        if not cases:
            raise VerificationError("the facts contradict each other")
        return cases


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
    except TooLarge:
        raise NotChecked(TOO_COSTLY) from None


class FactsChecker(Checker):
    """An open term has its value in one seeded table, so that a line about it is tested as an identity."""

    has_open_terms = True

    def __init__(self, solution: SecondSolution) -> None:
        self._solution = solution
        self._witnesses: dict[Witness, Table] = {}

    def defines(self, name: Expr) -> bool:
        if type(name) is Sym and name.name in self._solution.facts.scope.symbols:
            return len({case.symbols.get(name.name) for case in self._systems} - {None}) == 1
        return isinstance(name, Letter) or (super().defines(name) and not isinstance(name, Supposed))

    def symbol_values(self) -> Mapping[str, Fraction]:
        return self._solution.point or {}

    def leaf(self, node: Expr) -> Value | Values:
        match node:
            case Letter():
                return self.leaf(node.definition.term)
            case InTable(term, witness):
                return self._witnessed(witness).value(term)
            case Extreme(term, sign):
                with _within_limits():
                    return bounds.extreme(self._systems, term, sign, self._witnesses.values())
            case AtRoot():
                return self._at_root(node)
        for case in self._systems:
            with suppress(ZeroDivisionError):
                if case.unresolved and _differ(node, case.generic):
                    raise NotChecked(bounds.UNRESOLVED)
                return case.generic[0].leaf(node)
        raise ZeroDivisionError

    def confirms(self, query: Expr, answer: Answer) -> bool:
        with _within_limits():
            if isinstance(answer, Undefined):
                return self._confirms_no_value(query, answer)
            if isinstance(query, Ask) and query.name == "independent" and answer is False:
                return self._is_never_independent(query)
            return self._is_always(query, answer)

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        return self._generic()[0].distribution(term, given)

    def is_positive(self, term: Prob) -> bool:
        if not _differ(term, self._generic()):
            return super().is_positive(term)
        return self.value(Extreme(term, -1)) != 0

    def confirms_range(self, term: Expr, stated: Relation) -> bool:
        ends = zip((-1, 1), (stated.terms[0], stated.terms[-1]), stated.signs, strict=True)
        middle = stated.terms[1]
        if (middle.definition.term if isinstance(middle, Letter) else middle) != term:
            return False
        with _within_limits():
            for sign, end, order in ends:
                value = self.value(Extreme(term, sign))
                if not same(self.value(end), value):
                    return False
                if order == "<" and bounds.is_reached(self._systems, term, value):
                    return False
        return True

    @property
    def _systems(self) -> list[System]:
        return self._solution.cases()

    def _generic(self) -> list[Table]:
        return [table for case in self._systems for table in case.generic]

    def _fitting(self) -> Iterator[Table]:
        yield from self._witnesses.values()
        for case in self._systems:
            yield from case.fitting()

    def _is_always(self, query: Expr, answer: Answer) -> bool:
        """Whether this is the answer in each table that has one."""
        verdicts = [table.confirms(query, answer) for table, _ in _answers(query, self._generic())]
        if all(verdicts) or not any(case.unresolved for case in self._systems):
            return bool(verdicts) and all(verdicts)
        if answer is True and isinstance(query, Ask) and self._is_stated(query):
            return True
        if all(table.confirms(query, answer) for table, _ in _answers(query, self._fitting())):
            raise NotChecked(bounds.UNRESOLVED)
        return False

    def _confirms_no_value(self, query: Expr, answer: Undefined) -> bool:
        is_said_to_be_open = answer.reason.id.startswith("given.")
        if next(_answers(query, self._generic()), None) is None:
            # A calculation may stop at an open part before it comes to an impossible one.
            return not answer.bounds and not (is_said_to_be_open and isinstance(query, Prob | Ask))
        if not is_said_to_be_open:
            return False
        if answer.bounds:
            low, high = (self.value(Extreme(query, sign)) for sign in (-1, 1))
            return low != high and (low, high) == answer.bounds
        if isinstance(query, Ask) and query.name == "independent":
            return self._leaves_independence_open(query, answer)
        if not _differ(query, self._generic()):
            return False
        if not _differ(query, self._fitting()):
            raise NotChecked(bounds.UNRESOLVED)
        return True

    def _is_never_independent(self, query: Ask) -> bool:
        if len(self._generic()) == len(self._systems) and not self._solution.point:
            return self._is_always(query, False)  # each case is a single table
        supposing = self._supposing(query)
        if supposing and not any(table for case in supposing for table in case.fitting()):
            raise NotChecked(bounds.UNRESOLVED)
        return not supposing and next(_answers(query, self._generic()), None) is not None

    def _leaves_independence_open(self, query: Ask, answer: Undefined) -> bool:
        if all(verdict for _, verdict in _answers(query, self._generic())) or self._is_stated(query):
            return False
        is_in_symbols = bool(self._solution.point)
        if answer.reason.id == "given.symbols_decide":
            return is_in_symbols
        supposing = self._supposing(query)
        if not supposing and is_in_symbols:
            raise NotChecked("for which values of their symbols the facts allow the independence")
        can_hold = any(table for case in supposing for table in case.fitting())
        if supposing and not (can_hold and False in (v for _, v in _answers(query, self._fitting()))):
            raise NotChecked(bounds.UNRESOLVED)
        return can_hold

    def _supposing(self, query: Ask) -> list[System]:
        """The cases of the facts together with the independence that is asked about."""
        demands = self._solution.demands
        supposed = replace(
            demands,
            independences=(*demands.independences, Independence(query.args, query.given, "")),
            also=(demands.outcomes.where(both(*filter(is_event, query.given))),),
        )
        return cases_of(supposed, self.symbol_values())

    def _is_stated(self, query: Ask) -> bool:
        outcomes = self._solution.demands.outcomes

        def partitions(parts: Sequence[Expr]) -> set[frozenset[frozenset[int]]]:
            return {frozenset(outcomes.blocks(part, outcomes.all)) for part in parts}

        asked = partitions(query.args)
        fitting = (fact for fact in self._solution.facts.independences if asked <= partitions(fact.parts))
        contexts = {context for fact in fitting for context in outcomes.contexts(fact.given)}
        return len(asked) == len(query.args) and contexts.issuperset(outcomes.contexts(query.given))

    def _witnessed(self, witness: Witness) -> Table:
        """The table, once it is seen to fit the facts."""
        if witness not in self._witnesses:
            listed = enumerate(self._solution.demands.outcomes.listed)
            entries = {
                number: witness.entries[outcome] for number, outcome in listed if outcome in witness.entries
            }
            tables = ((case, case.table(entries)) for case in self._systems if case.field is RATIONALS)
            table = next((table for case, table in tables if case.fits(table)), None)
            if table is None:
                raise VerificationError("a table that is shown does not fit the facts")
            self._witnesses[witness] = table
        return self._witnesses[witness]

    def _at_root(self, node: AtRoot) -> Value:
        if any(case.unresolved and _differ(node.unknown, case.generic) for case in self._systems):
            raise NotChecked(bounds.UNRESOLVED)
        found = list(_answers(node.unknown, self._generic()))
        tables_by_root = [
            [table for table, value in found if same_answer(value, root)] for root in node.roots
        ]
        if not all(tables_by_root) or sum(map(len, tables_by_root)) != len(found):
            raise VerificationError("these are not the values that the facts allow")
        tables = tables_by_root[node.index]
        if _differ(node.term, tables):
            raise NoValue(node.term)
        return tables[0].value(node.term)


def _answers(query: Expr, tables: Iterable[Table]) -> Iterator[tuple[Table, Answer]]:
    """Each table in which the query has an answer, with that answer."""
    for table in tables:
        with suppress(ZeroDivisionError):
            yield table, table.answer(query)


def _differ(query: Expr, tables: Iterable[Table]) -> bool:
    answers = (answer for _, answer in _answers(query, tables))
    first = next(answers, None)
    return first is not None and not all(same_answer(first, other) for other in answers)
