"""A problem in two stages, cause and evidence: its tree, its Bayes table and its natural frequencies."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Figure, Grid, Note
from exactprob.core.errors import InputError
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.events import Prob, both, prob
from exactprob.core.expr.nodes import Expr, Sym, number, relation, total
from exactprob.core.expr.walking import node_count
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.given.derivations.explanation import Explanation
from exactprob.topics.given.search.fact_index import FactIndex
from exactprob.topics.given.search.quantities import Parts, Quantity, names_in, written
from exactprob.topics.shared.tree import Branch, Tree

_MOST_LEAVES = 12
_LONGEST_LABEL = 5  # nodes


def tree(board: Explanation) -> list[Block]:
    """The tree behind the total probability of the working, if there is one and all its edges are known."""
    known, numbers = board.known, board.numbers

    def branches(path: Parts, stages: list[list[Parts]], goal: Quantity) -> tuple[Branch, ...] | None:
        found = []
        for case in stages[0]:
            edge = known.of(case, path)
            chance = known.world.chance(*edge.meaning)
            if chance is None:
                return None
            is_last = len(stages) == 1 or chance == 0
            below = () if is_last else branches((*path, *case), stages[1:], goal)
            if below is None:
                return None
            used = len(stages) == 1 and edge.hit & ~goal.hit == 0
            stated = board.shown.get(edge) if edge in known.stated else None
            shown = stated if stated and node_count(stated) <= _LONGEST_LABEL else numbers.shortest(chance)
            found.append(Branch(written(case), shown, below, used))
        return tuple(found)

    for goal, rule in board.applied:
        if rule.cases and not goal.given and all(len(part.names) == 1 for part in goal.event):
            stages = [list(rule.cases), *([(part,), known.opposite((part,))] for part in goal.event)]
            whole = added(known.world.known_chance(known.mask(case), goal.within) for case in rule.cases)
            if math.prod(map(len, stages)) <= _MOST_LEAVES and whole == 1:
                found = branches((), stages, goal)
                return [Figure(Tree(found))] if found else []
    return []


@dataclass(frozen=True)
class _Row:
    case: Parts
    prior: Quantity
    likelihood: Quantity


def _splits(known: FactIndex, goal: Quantity) -> Iterator[tuple[list[_Row], Parts]]:
    """Causes and evidence in whose terms the goal can be read, with all their probabilities determined."""
    partitions = [cases for cases, _ in known.partitions]
    partitions += [[side, known.opposite(side)] for side in (goal.event, goal.given) if side]
    for cases in partitions:
        causes = names_in(part for case in cases for part in case)
        evidence = tuple(part for part in (*goal.event, *goal.given) if not part.names <= causes)
        rows = [_Row(case, known.of(case), known.of(evidence, case)) for case in cases]
        rows = [row for row in rows if known.world.is_possible(row.prior.hit)]
        cells = [cell for row in rows for cell in (row.likelihood.hit, row.prior.hit ^ row.likelihood.hit)]
        readable = all(
            not known.world.is_possible(cell & mask) or not known.world.is_possible(cell & ~mask)
            for cell in cells
            for mask in goal.meaning
        )
        if (
            evidence
            and readable
            and all(known.is_determined(q) for r in rows for q in (r.prior, r.likelihood))
        ):
            yield rows, evidence


def _best(known: FactIndex, splits: list[tuple[list[_Row], Parts]], method: str) -> tuple[list[_Row], Parts]:
    def unstated(split: tuple[list[_Row], Parts]) -> int:
        meanings = (row.likelihood.meaning for row in split[0])
        return sum(not known.stated_as(hit, c) and not known.stated_as(c ^ hit, c) for hit, c in meanings)

    if not splits:
        raise InputError(
            f'the method "{method}" needs a question about causes and their evidence, as in P(D | T), with '
            "every prior and likelihood determined. Leave the key out."
        )
    return min(splits, key=unstated)


def _entry(board: Explanation, quantity: Quantity) -> Expr:
    """A value for a table. The complement of a known one needs no board."""
    seen = {other.meaning for other in board.shown}
    if quantity not in board.shown and (quantity.within ^ quantity.hit, quantity.within) in seen:
        return board.numbers.shortest(board.world.known_chance(*quantity.meaning))
    return board.value_of(quantity.term)


def _meets(known: FactIndex, cell: int, mask: int) -> bool:
    """Whether the cell lies in the event, as far as it can occur."""
    outside = cell & ~mask
    return not outside or (not known.world.is_possible(outside) and known.world.is_possible(cell))


def bayes_table(board: Explanation, term: Prob) -> Chain:
    """Write a row for each hypothesis, and return the chain that reads the answer off them."""
    known, shown, goal = board.known, board.numbers.shortest, board.quantity(term)
    observed, everything = goal.within if goal.given else goal.hit, known.space.everything
    fitting = [split for split in _splits(known, goal) if known.mask(split[1]) == observed]
    rows, parts = _best(known, fitting, "bayes-table")
    evidence, whole = written(parts), known.world.known_chance(observed, everything)
    products = [known.world.known_chance(row.likelihood.hit, everything) for row in rows]
    lines: list[tuple[Words, ...]] = []
    for row, joint in zip(rows, products, strict=True):
        cause = written(row.case)
        factors = [Claim(q.term, _entry(board, q)) for q in (row.prior, row.likelihood)]
        posterior = [Claim(Prob(cause, evidence), shown(normal(joint / whole)))] if goal.given else []
        lines.append((cause, *factors, Claim(Prob(both(cause, evidence)), shown(joint)), *posterior))
    header = (
        *map(say, ("given.hypothesis", "given.prior")),
        say("given.likelihood", evidence=evidence),
        *map(say, ("common.product", "given.posterior")),
    )
    causes = [written(row.case) for row in rows]
    priors, posteriors = (
        Claim(total(Prob(c, given) for c in causes), number(1)) for given in (None, evidence)
    )
    footer = (Sym("Sigma"), priors, "", Claim(Prob(evidence), shown(whole)), posteriors)
    board.write(Grid(header[: len(lines[0])], tuple(lines), footer[: len(lines[0])]))
    chosen = [p for row, p in zip(rows, products, strict=True) if _meets(known, row.likelihood.hit, goal.hit)]
    line = total(map(shown, chosen))
    if goal.given:
        return board.finished(Chain(term).then(line / shown(whole), say("given.product_over_sum")))
    return board.finished(Chain(term).then(line, say("given.sum_of_products")))


def _crowd(shares: list[Fraction]) -> int:
    """A round number of cases of which each of these shares is a whole number."""
    least = math.lcm(*(share.denominator for share in shares))
    for crowd in (10**power for power in range(2, 10)):
        if crowd % least == 0:
            return int(crowd)
    return next(size for scale in (1, 10, 100) if (size := least * scale) >= 100)


def frequencies(board: Explanation, term: Prob) -> Chain:
    """Write how a crowd splits by cause and evidence, and return the chain that divides two counts."""
    known, goal = board.known, board.quantity(term)
    rows, evidence = _best(known, list(_splits(known, goal)), "frequencies")
    cells = [cell for row in rows for cell in (row.likelihood.hit, row.prior.hit ^ row.likelihood.hit)]
    chances = (known.world.known_chance(cell, known.space.everything) for cell in cells)
    shares = [chance for chance in chances if isinstance(chance, Fraction)]
    if len(shares) < len(cells):
        raise InputError('the method "frequencies" counts cases, so it needs numbers. Leave the key out.')
    crowd = _crowd(shares)
    counts = [int(share * crowd) for share in shares]
    grid = _frequency_table(board, rows, evidence, counts)
    hit, within = (
        sum(count for cell, count in zip(cells, counts, strict=True) if _meets(known, cell, mask))
        for mask in goal.meaning
    )
    closing = say(
        "given.counted_within" if goal.given else "given.counted",
        event=term.event,
        condition=term.given or "",
        count=Claim(prob(both(term.event, term.given)) * crowd, hit),
        among=Claim(prob(both(term.given)) * crowd, number(within)),
    )
    board.write(Note(say("given.imagine", crowd=number(crowd))), grid, Note(closing))
    return board.finished(Chain(term).then(number(hit) / number(within)))


def _frequency_table(board: Explanation, rows: list[_Row], evidence: Parts, counts: list[int]) -> Grid:
    """`counts` has two for each row: the cases with the evidence, and those without it."""
    crowd, seen, unseen = sum(counts), written(evidence), written(board.known.opposite(evidence))

    def counted(shown: Expr, *events: Expr) -> Claim:
        return Claim(Prob(both(*events)) * crowd, shown)

    lines: list[tuple[Words, ...]] = []
    for row, hits, misses in zip(rows, counts[::2], counts[1::2], strict=True):
        cause, group = written(row.case), number(hits + misses)
        size = counted(relation(_entry(board, row.prior) * crowd, "=", group), cause)
        with_it = counted(relation(_entry(board, row.likelihood) * group, "=", number(hits)), cause, seen)
        lines.append(((cause,), size, with_it, counted(number(misses), cause, unseen)))
    header = ("", say("given.cases"), say("given.of_these", event=seen), say("given.of_these", event=unseen))
    sums = counted(number(sum(counts[::2])), seen), counted(number(sum(counts[1::2])), unseen)
    return Grid(header, tuple(lines), (Sym("Sigma"), counted(number(crowd)), *sums))
