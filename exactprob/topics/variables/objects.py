"""Named laws as Python objects. They have no model until they are asked about; then they are one together."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from typing import Any

from exactprob.core.derivation.blocks import Block
from exactprob.core.errors import InputError, located, quoted
from exactprob.core.exact.numbers import as_text
from exactprob.core.expr.grammar import Word, parse
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.reader import reader_of
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import rewrite, walk
from exactprob.topics.shared.named_laws import named_law
from exactprob.topics.shared.objects.held import Home
from exactprob.topics.shared.objects.variable import Operand, RandomVariable
from exactprob.topics.variables.model import Variables
from exactprob.topics.variables.reader import VariableReader


@dataclass(frozen=True, eq=False)
class _Law:
    """One variable with its law. Two with the same parameters are two variables, so it compares by identity."""

    spelling: str
    parameters: dict[str, Expr]
    counts: str
    name: str | None


@dataclass(frozen=True)
class _Variable(Expr):
    """Stands in a tree for a law's variable, whose letter may depend on what it is combined with."""

    law: _Law


@dataclass(frozen=True, eq=False)
class _Laws(Home):
    """Each law comes after those that its parameters use."""

    laws: tuple[_Law, ...]

    def joined(self, other: Home) -> Home:
        if not isinstance(other, _Laws):
            return super().joined(other)
        laws = tuple(dict.fromkeys((*self.laws, *other.laws)))
        return (self if laws == self.laws else replace(self, laws=laws)).defining(*other.definitions)

    def remarks(self) -> tuple[Block, ...]:
        return self.model._topic.statement()

    def spelled(self, tree: Expr) -> Expr:
        return rewrite(
            tree, lambda node: Word(self._names[node.law]) if isinstance(node, _Variable) else None
        )

    @cached_property
    def _symbols(self) -> tuple[str, ...]:
        trees = (tree for law in self.laws for tree in law.parameters.values())
        return tuple(
            dict.fromkeys(node.text for tree in trees for node in walk(tree) if isinstance(node, Word))
        )

    @cached_property
    def _names(self) -> dict[_Law, str]:
        given = [law.name for law in self.laws if law.name]
        if twice := next((name for name in given if given.count(name) > 1), None):
            raise InputError(f"two different variables are named {twice}. Give one another name.")
        taken = {*given, *self._symbols, *(definition.name for definition in self.definitions)}
        letters = (
            name for name in chain("XYWVU", (f"X{number}" for number in count(1))) if name not in taken
        )
        return {law: law.name or next(letters) for law in self.laws}

    @cached_property
    def model(self) -> Variables:
        entries: dict[str, Any] = {}
        for law in self.laws:
            is_second_stage = any(
                isinstance(node, _Variable) for tree in law.parameters.values() for node in walk(tree)
            )
            if is_second_stage:
                reader = reader_of(Variables(symbols=self._symbols, **entries)._topic.scope)
            else:
                reader = VariableReader(Scope(symbols=self._symbols))
            parameters = {key: reader.term(self.spelled(tree)) for key, tree in law.parameters.items()}
            entries[self._names[law]] = named_law(law.spelling, counts=law.counts, **parameters)
        return Variables(symbols=self._symbols, **entries)


def variable_with(
    spelling: str, name: str | None, counts: str = "trials", **parameters: Operand | None
) -> RandomVariable:
    """A new variable with that law, independent of all others but those in its parameters."""
    if name is not None and (
        not isinstance(name, str) or not name.isidentifier() or name in ("symbols", "events")
    ):
        raise InputError(f"{quoted(name)} cannot be a name. Use letters and digits, as in X or X1.")
    home: Home = _Laws(())
    trees = {}
    for key, value in parameters.items():
        if isinstance(value, RandomVariable):
            home, trees[key] = home.joined(value._home), _without_names(value)
        elif value is not None:
            with located(key):
                trees[key] = parse(as_text(value), Scope())
    law = _Law(spelling, trees, counts, name)
    variable = RandomVariable(home.joined(_Laws((law,))), _Variable(law))
    variable._meaning()  # refuses impossible parameters at once
    return variable


def _without_names(variable: RandomVariable) -> Expr:
    """The variable's tree, with each name that `named` has given written out."""
    meant = {Word(definition.name): definition.tree for definition in variable._home.definitions}

    def written_out(node: Expr) -> Expr | None:
        return rewrite(meant[node], written_out) if isinstance(node, Word) and node in meant else None

    return rewrite(variable._tree, written_out)
