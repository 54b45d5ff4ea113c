"""What an author adds to a model's names: [variables], [events] and [meanings]."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from exactprob.core.errors import InputError, located, quoted
from exactprob.core.expr.events import Alias, Var, variables_in
from exactprob.core.expr.grammar import Word, parse
from exactprob.core.expr.nodes import Expr, Label, Sym
from exactprob.core.expr.reader import Reader, read_event, reader_of
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import walk

_LONGEST_TERM = 20_000  # nodes; each name may double the size of the one before


def with_variables(scope: Scope, definitions: Mapping[str, str]) -> Scope:
    """The scope with names for random variables, which may use each other in any order."""
    spelled = replace(scope, labels=(*scope.labels, *definitions))
    parsed = {}
    for name, text in definitions.items():
        with located(f"variable {name}"):
            _require_free(name, scope)
            parsed[name] = parse(text, spelled)
    uses = {name: _words(tree) & parsed.keys() for name, tree in parsed.items()}
    terms: dict[str, Expr] = {}
    for name in in_order_of_use(uses):
        with located(f"variable {name}"):
            terms[name] = reader_of(replace(scope, terms=terms)).term(parsed[name])
            _require_random(terms[name])
    return replace(scope, terms={name: terms[name] for name in definitions})


def in_order_of_use(uses: Mapping[str, set[str]]) -> list[str]:
    """The names, each after those that its definition uses."""
    try:
        return list(TopologicalSorter({name: sorted(used) for name, used in uses.items()}).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        raise InputError(
            f"it is defined by itself: {' uses '.join(circle)}. Define one of them without the others.",
            f"variable {circle[0]}",
        ) from None


def _words(tree: Expr) -> set[str]:
    return {node.text for node in walk(tree) if isinstance(node, Word) and not node.is_quoted}


def _require_free(name: str, scope: Scope) -> None:
    if not name.isidentifier():
        raise InputError("a name is made of letters and digits, as in X or total2. Choose another.")
    if name in scope.names:
        raise InputError("the model has a variable, value or symbol of that name already. Choose another.")


def _require_random(term: Expr) -> None:
    for count, _ in enumerate(walk(term)):
        if count > _LONGEST_TERM:
            raise InputError(f"written out, it has over {_LONGEST_TERM:,} parts. Define it more directly.")
    if not variables_in(term):
        raise InputError(
            "it names none of the model's variables, so it is not random. Write its value instead."
        )


def with_events(scope: Scope, definitions: Mapping[str, str]) -> Scope:
    """The scope with named events, each of which may use those before it.

    Where there are several draws, an event that says of none which it is names one event for each: A[1], A[2].
    """
    for name, text in definitions.items():
        with located(f"event {name}"):
            if name in scope.variables or name in scope.symbols or name in scope.terms:
                raise InputError("a variable or symbol has that name already. Give the event another.")
            if family := _family(text, scope):
                scope = replace(scope, families={**scope.families, name: family})
            else:
                scope = replace(scope, events={**scope.events, name: Alias(name, read_event(text, scope))})
    return scope


def _family(text: str, scope: Scope) -> Expr | None:
    if scope.index is None or scope.index.count == 1:
        return None
    try:
        event = (scope.reader or Reader)(scope, in_aggregate=True).event(parse(text, scope))
    except InputError:
        return None  # it holds a count or the like; or it is faulty, which the usual reading reports
    named = variables_in(event)
    is_about_any = bool(named) and all(var.index is None for var in named)
    uses_names = not _words(parse(text, scope)).isdisjoint((*scope.events, *scope.terms))
    return event if is_about_any and not uses_names else None


def with_meanings(scope: Scope, meanings: Mapping[str, str]) -> Scope:
    """The scope with the author's words for its names, and for events such as "not S" or "Liked = No"."""
    found = dict(scope.meanings)
    for name, words in meanings.items():
        with located(f"[meanings] {name}"):
            if not words.strip():
                raise InputError("the meaning is empty. Write its words, or leave the line out.")
            found.update(dict.fromkeys(_meant(name, scope), words.strip().removesuffix(".")))
    return replace(scope, meanings=found)


def _meant(name: str, scope: Scope) -> Iterator[Expr]:
    variable = scope.variables.get(name)
    if name in scope.events:
        yield scope.events[name]
    elif name in scope.terms or name in scope.families:
        yield scope.terms.get(name) or scope.families[name]
    elif name in scope.symbols:
        yield Sym(name)
    elif variable:
        var, true = Var.of(variable), variable.true_value
        yield scope.equals(var, true) if true else var
    elif name in scope.owners or name in scope.labels:
        yield Label(name)
        if len(owners := scope.owners.get(name, [])) == 1:
            yield scope.equals(Var.of(owners[0]), owners[0].value(name))
    elif scope.is_open and not scope.variables:
        raise InputError(f"this problem has no model in which {quoted(name)} could be a name. Leave it out.")
    else:
        yield read_event(name, replace(scope, is_open=False))
