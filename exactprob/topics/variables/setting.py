"""The variables of a problem as they were read: their laws, and which of them depend on each other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from exactprob.core.errors import REFUSALS, NoValue
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.evaluate import evaluate, is_true
from exactprob.core.expr.events import CERTAIN, Aggregate, Alias, Prob, Var, at_index, both, variables_in
from exactprob.core.expr.nodes import (
    Add,
    Call,
    Expr,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    Sym,
    number,
    relation,
    total,
)
from exactprob.core.expr.symbols import Point, with_numbers
from exactprob.core.expr.walking import rewrite, walk, with_values
from exactprob.topics.shared.named_laws import NamedLaw

SLOTS = (Sym("_1"), Sym("_2"))  # stand for the variables in their own formulas
Pieces: TypeAlias = tuple[tuple[Expr, Expr], ...]  # an event, and the formula that holds on it


@dataclass(frozen=True)
class Listed:
    """The probability of each value of a variable, or of each pair of values."""

    names: tuple[str, ...]
    rows: tuple[tuple[tuple[Fraction, ...], Expr], ...]

    is_discrete = True


@dataclass(frozen=True)
class Formulas:
    """A pmf on whole numbers or a density, in SLOTS. `cumulative` is the cdf, if that is what was given."""

    names: tuple[str, ...]
    pieces: Pieces
    is_discrete: bool
    cumulative: Pieces = ()


@dataclass(frozen=True)
class Moments:
    """A variable of which nothing else is known."""

    mean: Expr
    variance: Expr | None

    is_discrete = False


Law: TypeAlias = NamedLaw | Listed | Formulas | Moments


def variable(name: str, index: int | None = None) -> Var:
    return Var.of(Variable(name, None, line="reals"), index)


def is_named(law: Law | None, *names: str) -> bool:
    return isinstance(law, NamedLaw) and law.name in names


def changed(law: Law, change: Callable[[Expr], Expr]) -> Law:
    """The law with each of its trees changed."""

    def each(pieces: Pieces) -> Pieces:
        return tuple((change(event), change(formula)) for event, formula in pieces)

    match law:
        case NamedLaw():
            return replace(law, parameters=tuple(map(change, law.parameters)))
        case Listed():
            return replace(law, rows=tuple((values, change(chance)) for values, chance in law.rows))
        case Formulas():
            return replace(law, pieces=each(law.pieces), cumulative=each(law.cumulative))
    return Moments(change(law.mean), law.variance and change(law.variance))


def trees_of(law: Law) -> list[Expr]:
    found: list[Expr] = []

    def noted(tree: Expr) -> Expr:
        found.append(tree)
        return tree

    changed(law, noted)
    return found


def pieces_of(law: NamedLaw | Listed | Formulas, *points: Expr) -> Pieces:
    """The pmf or density at these letters or values, with the event on which each formula holds."""
    if isinstance(law, NamedLaw):
        (low, high), (x,) = law.support, points
        ends = [relation(x, sign, end) for sign, end in (("≥", low), ("≤", high)) if end is not None]
        return ((both(*ends) if ends else CERTAIN, law.formula(x)),)
    if isinstance(law, Listed):
        return tuple(
            (
                both(*(relation(x, "=", number(value)) for x, value in zip(points, values, strict=True))),
                chance,
            )
            for values, chance in law.rows
        )
    slots = dict[Expr, Expr](zip(SLOTS, points, strict=False))
    return tuple((with_values(event, slots), with_values(formula, slots)) for event, formula in law.pieces)


def symbols_in(*trees: Expr) -> set[str]:
    found = {node.name for tree in trees for node in walk(tree) if isinstance(node, Sym)}
    return found - {"pi", *(slot.name for slot in SLOTS)}


@dataclass(frozen=True, eq=False)
class Setting:
    """`laws` has a joint law under both of its names. `definitions` holds the functions of other variables.

    `covariances` are those that were stated, and `constants` the symbols that a total of 1 has fixed.
    `requirements` say which values the other symbols may have. `standard` is the Z of standardising.
    """

    laws: Mapping[str, Law] = field(default_factory=dict)
    definitions: Mapping[Expr, Expr] = field(default_factory=dict)
    copies: Mapping[str, Expr] = field(default_factory=dict)
    covariances: Mapping[frozenset[str], Expr] = field(default_factory=dict)
    constants: Mapping[Expr, Expr] = field(default_factory=dict)
    requirements: tuple[Expr, ...] = ()
    standard: Var = field(default_factory=lambda: variable("Z"))

    def with_values(self, values: Mapping[Expr, Expr]) -> Setting:
        """The setting with these in place of symbols, or of earlier variables."""

        def put_in(tree: Expr) -> Expr:
            return with_values(tree, values)

        return replace(
            self,
            laws={name: changed(law, put_in) for name, law in self.laws.items()},
            definitions={name: put_in(tree) for name, tree in self.definitions.items()},
            copies={name: put_in(count) for name, count in self.copies.items()},
            covariances={pair: put_in(tree) for pair, tree in self.covariances.items()},
        )

    def with_law(self, name: str, law: Law) -> Setting:
        return replace(self, laws={**self.laws, name: law})

    def trees(self) -> list[Expr]:
        stated = (tree for law in self.laws.values() for tree in trees_of(law))
        return [*stated, *self.definitions.values(), *self.copies.values(), *self.covariances.values()]

    def expanded(self, node: Expr) -> Expr:
        """The node in terms of variables that have a law, and without the names of events."""

        def meaning(part: Expr) -> Expr | None:
            if isinstance(part, Alias):
                return self.expanded(part.event)
            if isinstance(part, Var) and part in self.definitions:
                return self.expanded(self.definitions[part])
            return self.constants.get(part) if isinstance(part, Sym) else None

        return rewrite(node, meaning)

    def written_out(self, node: Expr, most: int) -> Expr:
        """The node with each sum, minimum and maximum of up to `most` copies spelled out."""

        def members(part: Expr) -> Expr | None:
            if not isinstance(part, Aggregate) or part.name == "count":
                return None
            count = evaluate(self.count_of(part))
            if not isinstance(count, Fraction) or count > most:
                return part
            each = tuple(at_index(part.argument, index + 1) for index in range(int(count)))
            return total(each) if part.name == "sum" or count == 1 else Call(part.name, each)

        return rewrite(node, members)

    def count_of(self, aggregate: Aggregate) -> Expr:
        return self.copies[variables_in(aggregate)[0].name]

    def parents(self, name: str) -> tuple[Var, ...]:
        law = self.laws[name]
        return variables_in(*law.parameters) if isinstance(law, NamedLaw) else ()

    def own_law(self, term: Expr) -> NamedLaw | None:
        """The named law that a variable was given, unless that depends on another variable."""
        if not isinstance(term, Var) or not isinstance(law := self.laws.get(term.name), NamedLaw):
            return None
        return None if self.parents(term.name) else law

    def partners(self, var: Var) -> tuple[Var, ...]:
        """The variables that one law speaks of."""
        law = self.laws[var.name]
        return (
            tuple(map(variable, law.names))
            if isinstance(law, Listed | Formulas) and law.names[1:]
            else (var,)
        )

    def needed_for(self, *nodes: Expr | None) -> list[Var]:
        """The variables named, with those that their laws rest on, parents first."""
        found: dict[Var, None] = {}
        for var in variables_in(*nodes):
            found |= dict.fromkeys((*self.needed_for(*self.parents(var.name)), *self.partners(var)))
        order = list(self.laws)
        return sorted(found, key=lambda var: (order.index(var.name), var.index or 0))

    def are_independent(self, one: Expr, other: Expr) -> bool:
        """Whether that follows from how the variables were stated. A copy without a number is all of them."""
        return not any(
            (a.name == b.name and (a.index == b.index or None in (a.index, b.index)))
            or frozenset((a.name, b.name)) in self.covariances
            for a in self.needed_for(one)
            for b in self.needed_for(other)
        )

    def independent_groups(self, nodes: Iterable[Expr]) -> list[list[Expr]]:
        groups: list[list[Expr]] = []
        for node in nodes:
            linked = [
                group for group in groups if not all(self.are_independent(node, each) for each in group)
            ]
            place = groups.index(linked[0]) if linked else len(groups)
            groups = [group for group in groups if group not in linked]
            groups.insert(place, [*(each for group in linked for each in group), node])
        return groups

    def is_discrete(self, term: Expr) -> bool:
        counted = (node for node in walk(term, stop=(Aggregate,)) if isinstance(node, Var | Aggregate))
        named = (node for node in counted if isinstance(node, Var) or node.name != "count")
        return all(self.laws[var.name].is_discrete for var in variables_in(*named))

    def is_whole(self, term: Expr) -> bool:
        """Whether the term takes whole numbers only. A symbol is taken to be one."""
        match term:
            case Var(name):
                law = self.laws[name]
                if isinstance(law, Listed):
                    place = law.names.index(name)
                    return all(values[place].denominator == 1 for values, _ in law.rows)
                return law.is_discrete
            case Aggregate(name, argument):
                return name == "count" or self.is_whole(argument)
            case Add(parts) | Mul(parts) | Call("min" | "max" | "abs" | "mod", parts) if variables_in(term):
                return all(map(self.is_whole, parts))
            case Neg(operand):
                return self.is_whole(operand)
            case Pow(base, Num(power)) if variables_in(base):
                return power.denominator == 1 and power >= 0 and self.is_whole(base)
        if variables_in(term):
            return False
        value = evaluate(with_values(term, {Sym(name): number(7919) for name in symbols_in(term)}))
        return isinstance(value, Fraction) and value.denominator == 1

    @cached_property
    def symbols(self) -> set[str]:
        return symbols_in(*self.trees())

    def allows(self, point: Point) -> bool:
        """Whether these values meet each requirement on them."""
        conditions = (with_numbers(self.expanded(condition), point) for condition in self.requirements)
        try:
            return all(symbols_in(each) or is_true(each) for each in conditions if isinstance(each, Relation))
        except REFUSALS:
            return False

    def at(self, point: Point) -> Setting:
        """The setting with numbers for these symbols. Raises NoValue if its laws are then none."""
        if not self.allows(point):
            raise NoValue(point)
        return self.with_values({Sym(name): number(value) for name, value in point.items()})

    def is_monotone(self, term: Expr, symbol: str) -> bool:
        """Whether the term is a tail of a count or an extreme, and the symbol only the number of its trials."""
        event = self.expanded(term.event) if isinstance(term, Prob) and term.given is None else None
        if not isinstance(event, Relation) or event.signs not in (("<",), ("≤",), (">",), ("≥",)):
            return False
        subject, bound = event.terms
        uses = sum(node == Sym(symbol) for tree in (*self.trees(), bound) for node in walk(tree))
        if uses != 1 or variables_in(bound):
            return False
        if isinstance(subject, Aggregate):
            return subject.name != "sum" and self.count_of(subject) == Sym(symbol)
        law = self.laws.get(subject.name) if isinstance(subject, Var) else None
        return isinstance(law, NamedLaw) and law.name == "binomial" and law.parameters[0] == Sym(symbol)

    @cached_property
    def whole_symbols(self) -> set[str]:
        """The symbols that count something."""
        counts = list(self.copies.values())
        for law in self.laws.values():
            if isinstance(law, NamedLaw):
                counts += (value for value, holds, _ in law.requirements() if holds is None)
            elif isinstance(law, Formulas) and law.is_discrete:
                counts += (event for event, _ in law.pieces)
        return symbols_in(*counts)

    def whole_symbols_of(self, query: Expr) -> set[str]:
        """Also those that the query compares with a whole-numbered term."""
        found = set(self.whole_symbols)
        for node in walk(self.expanded(query)):
            if isinstance(node, Relation) and all(map(self.is_whole, node.terms)):
                found |= symbols_in(node)
        return found
