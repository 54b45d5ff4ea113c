"""Trees and grids of outcomes, where one shows what the derivation adds up."""

from __future__ import annotations

from exactprob.core.derivation.blocks import Chain, Figure
from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.events import Is, Not, Or, Prob, Var, both, negated, unnamed, variables_in
from exactprob.core.expr.nodes import Expr, ratio
from exactprob.core.expr.outcomes import holds
from exactprob.core.phrase import Words
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.engine.plan import at_draw, only_draw
from exactprob.topics.draws.outcome_grid import OutcomeGrid
from exactprob.topics.draws.traits import trait_of
from exactprob.topics.draws.turns import moved
from exactprob.topics.draws.urn import Item
from exactprob.topics.draws.world import DrawWorld
from exactprob.topics.shared.tree import Branch, Tree

_MOST_LEAVES = 9
_MOST_KINDS = 3
_MOST_SIDE = 13


def picture(world: DrawWorld, query: Prob, chain: Chain) -> tuple[Figure, ...]:
    """A picture for the query. A tree marks the paths that are added, so `chain` must be one that adds them."""
    reasons = {step.reason.id for step in chain.steps if step.reason}
    adds_paths = reasons.isdisjoint(("laws.complement", "laws.addition_rule"))
    found = _grid(world, query) or (_tree(world, query) if adds_paths else None)
    return (Figure(found),) if found else ()


def _grid(world: DrawWorld, query: Prob) -> OutcomeGrid | None:
    """The event and its condition, marked among the cards of a deck or the throws of two dice."""
    urn = world.urn
    if urn.total != len(urn.items) or any(len(each.values or ()) > _MOST_SIDE for each in urn.variables):
        return None
    if (layout := _layout(world, query)) is None:
        return None
    down, across, cells = layout
    rows, columns = down.domain.values or (), across.domain.values or ()
    if len(cells) < max(len(rows) * len(columns), _MOST_LEAVES):
        return None

    def where(event: Expr) -> frozenset[tuple[str, str]]:
        return frozenset(cell for cell, outcome in cells.items() if holds(event, outcome))

    given = None if query.given is None else where(query.given)
    titles = (world.game.the(var.index) if var.index else "" for var in (down, across))
    return OutcomeGrid(rows, columns, where(both(query.event, query.given)), given, *titles)


def _layout(world: DrawWorld, query: Prob) -> tuple[Var, Var, dict[tuple[str, str], list[Item]]] | None:
    """What runs down the grid, what runs across it, and the outcome in each cell."""
    items, variables = world.urn.items, world.urn.variables
    if world.times == 1 and len(variables) == 2 and (query.given or isinstance(unnamed(query.event), Or)):
        across, down = (Var.of(variable) for variable in variables)
        return down, across, {(item[down.name], item[across.name]): [item] for item in items}
    if world.times == 2 and world.replace and len(variables) == 1 and len(world.draws_in(query)) == 2:
        down, across = (Var.of(variables[0], draw) for draw in (1, 2))
        return (
            down,
            across,
            {(one[down.name], two[across.name]): [one, two] for one in items for two in items},
        )
    return None


def _tree(world: DrawWorld, query: Prob) -> Tree | None:
    """For an event that several paths of two or three draws lead to."""
    draws = world.draws_in(query)
    depth = max(draws, default=0)
    # The paths must be what is added up: not so for a hypergeometric term, or a draw that is like the first.
    is_by_paths = len(draws) == depth or (draws == (2,) and world.times == 2 and not world.replace)
    if not is_by_paths or (aggregates_in(query) and not world.replace):
        return None
    kinds = _kinds(world, query.event) if query.given is None and 1 < depth <= 3 else []
    if not 1 < len(kinds) ** depth <= _MOST_LEAVES:
        return None
    if not all(names := [_in_words(world, kind) for kind in kinds]):
        return None
    examples = [world.urn.items[world.urn.column(kind).index(True)] for kind in kinds]
    used = 0

    def branches(path: tuple[int, ...]) -> tuple[Branch, ...]:
        nonlocal used
        found = []
        for number, kind in enumerate(kinds):
            left = world.urn.weight(kind) - (0 if world.replace else path.count(number))
            if left > 0:
                chance = world.urn.share(left) if world.replace else ratio(left, world.urn.total - len(path))
                further, event = (*path, number), moved(kind, len(path) + 1)
                is_used = len(further) == depth and holds(query.event, [examples[each] for each in further])
                used += is_used
                found.append(
                    Branch(
                        event,
                        chance,
                        branches(further) if len(further) < depth else (),
                        is_used,
                        words=names[number],
                    )
                )
        return tuple(found)

    tree = Tree(branches(()))
    return tree if used > 1 else None


def _in_words(world: DrawWorld, kind: Expr) -> Words | None:
    trait = trait_of(world.game, negated(kind) if isinstance(kind, Not) else kind)
    if trait is None:
        return None
    return trait.denied if isinstance(kind, Not) else trait.one


def _kinds(world: DrawWorld, event: Expr) -> list[Expr]:
    """Events on one draw that part the items, and together decide the event."""
    tests: list[Expr] = []
    for atom in atoms(event):
        counts = aggregates_in(atom)
        if only_draw(atom):
            tests.append(at_draw(atom, None))
        elif counts and all(each.name == "count" for each in counts) and not names_a_draw(atom):
            tests += [count.argument for count in counts]
        else:
            tests = []
            break
    tests = list(dict.fromkeys(tests))
    named = variables_in(at_draw(event, None))
    kinds: list[Expr] = [tests[0], negated(tests[0])] if len(tests) == 1 else []
    if len(named) == 1 and (not kinds or len(named[0].domain.values or ()) == 2):
        kinds = [Is(named[0], value) for value in named[0].domain.values or ()]
    return kinds if len(kinds) <= _MOST_KINDS and all(map(world.urn.weight, kinds)) else []
