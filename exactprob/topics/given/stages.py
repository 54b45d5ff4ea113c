"""A problem in two stages, cause and evidence: its tree, its Bayes table and its natural frequencies."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.derivation.blocks import Block, Chain, Figure, Grid, Note
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Expr, Sym, number, relation, total
from exactprob.core.phrase import Words, say
from exactprob.topics.given.premises import Premises
from exactprob.topics.given.quantities import Parts, Quantity, names_in, written
from exactprob.topics.given.working import Working
from exactprob.topics.given.writing import finished
from exactprob.topics.shared.tree import Branch, Tree

_MOST_LEAVES = 12


def tree(working: Working) -> list[Block]:
    """The tree behind the total probability of the working, if there is one and all its edges are known."""
    known, numerals = working.known, working.numerals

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
            shown = working.shown[edge] if edge in known.stated else numerals(chance)
            found.append(Branch(written(case), shown, below, used))
        return tuple(found)

    for goal, rule in working.applied:
        if rule.cases and not goal.given and all(len(part.names) == 1 for part in goal.event):
            stages = [list(rule.cases), *([(part,), known.opposite((part,))] for part in goal.event)]
            whole = sum(known.world.known_chance(known.mask(case), goal.within) for case in rule.cases)
            if math.prod(map(len, stages)) <= _MOST_LEAVES and normal(whole) == 1:
                found = branches((), stages, goal)
                return [Figure(Tree(found))] if found else []
    return []


@dataclass(frozen=True)
class _Row:
    case: Parts
    prior: Quantity
    likelihood: Quantity


def _splits(known: Premises, goal: Quantity) -> Iterator[tuple[list[_Row], Parts]]:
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


def _best(known: Premises, splits: list[tuple[list[_Row], Parts]], method: str) -> tuple[list[_Row], Parts]:
    def unstated(split: tuple[list[_Row], Parts]) -> int:
        meanings = (row.likelihood.meaning for row in split[0])
        return sum(not known.stated_as(hit, c) and not known.stated_as(c ^ hit, c) for hit, c in meanings)

    if not splits:
        raise InputError(
            f'the method "{method}" needs a question about causes and their evidence, as in P(D | T), with '
            "every prior and likelihood determined. Leave the key out."
        )
    return min(splits, key=unstated)


def _entry(working: Working, quantity: Quantity) -> Expr:
    """A value for a table. The complement of a known one needs no working."""
    seen = {other.meaning for other in working.shown}
    if quantity not in working.shown and (quantity.within ^ quantity.hit, quantity.within) in seen:
        return working.numerals(working.known.world.chance(*quantity.meaning))
    return working.value_of(quantity.term)


def _meets(known: Premises, cell: int, mask: int) -> bool:
    return cell & ~mask == 0 or not known.world.is_possible(cell & ~mask) and known.world.is_possible(cell)


def bayes_table(working: Working, term: Prob) -> Chain:
    known, numerals, goal = working.known, working.numerals, working.quantity(term)
    fitting = [
        s for s in _splits(known, goal) if known.mask(s[1]) == (goal.within if goal.given else goal.hit)
    ]
    rows, evidence = _best(known, fitting, "bayes-table")
    everything = known.space.everything
    products = [known.world.known_chance(row.likelihood.hit, everything) for row in rows]
    whole = known.world.known_chance(known.mask(evidence), everything)
    lines: list[tuple[Words, ...]] = []
    for row, joint in zip(rows, products, strict=True):
        posterior = [numerals(normal(joint / whole))] if goal.given else []
        entries = (_entry(working, row.prior), _entry(working, row.likelihood), numerals(joint), *posterior)
        lines.append((written(row.case), *entries))
    header = [say(f"given.{name}") for name in ("hypothesis", "prior")]
    header += [
        say("given.likelihood", evidence=written(evidence)),
        say("common.product"),
        say("given.posterior"),
    ]
    footer = (Sym("Sigma"), number(1), "", numerals(whole), number(1))
    working.blocks.append(Grid(tuple(header[: len(lines[0])]), tuple(lines), footer[: len(lines[0])]))
    chosen = [p for row, p in zip(rows, products, strict=True) if _meets(known, row.likelihood.hit, goal.hit)]
    line = total(map(numerals, chosen))
    if goal.given:
        return finished(Chain(term).then(line / numerals(whole), say("given.product_over_sum")), numerals)
    return finished(Chain(term).then(line, say("given.sum_of_products")), numerals)


def _crowd(chances: list[Value]) -> int:
    """A round number of cases of which each of these shares is a whole number."""
    least = math.lcm(*(chance.denominator for chance in chances))
    for crowd in (10**power for power in range(2, 10)):
        if crowd % least == 0:
            return int(crowd)
    return next(size for scale in (1, 10, 100) if (size := least * scale) >= 100)


def frequencies(working: Working, term: Prob) -> Chain:
    known, numerals, goal = working.known, working.numerals, working.quantity(term)
    rows, evidence = _best(known, list(_splits(known, goal)), "frequencies")
    everything = known.space.everything
    cells = [cell for row in rows for cell in (row.likelihood.hit, row.prior.hit ^ row.likelihood.hit)]
    shares = [known.world.known_chance(cell, everything) for cell in cells]
    if not all(isinstance(share, Fraction) for share in shares):
        raise InputError('the method "frequencies" counts cases, so it needs numbers. Leave the key out.')
    crowd = _crowd(shares)
    counts = [share * crowd for share in shares]
    lines: list[tuple[Words, ...]] = []
    for row, hits, misses in zip(rows, counts[::2], counts[1::2], strict=True):
        group = number(hits + misses)
        size = relation(_entry(working, row.prior) * crowd, "=", group)
        seen = relation(_entry(working, row.likelihood) * group, "=", number(hits))
        name = (written(row.case),)  # as words, or X > 1 would be checked as a claim
        lines.append((name, size, seen, number(misses)))
    opposite = written(known.opposite(evidence))
    header: tuple[Words, ...] = (
        "",
        say("given.cases"),
        *(say("given.of_these", event=e) for e in (written(evidence), opposite)),
    )
    footer = (Sym("Sigma"), number(crowd), number(sum(counts[::2])), number(sum(counts[1::2])))
    hit, within = (
        [n for cell, n in zip(cells, counts, strict=True) if n and _meets(known, cell, mask)]
        for mask in goal.meaning
    )
    closing = say(
        "given.counted_within" if goal.given else "given.counted",
        event=term.event,
        condition=term.given or "",
        count=int(sum(hit)),
        among=number(sum(within)),
    )
    working.blocks += [
        Note(say("given.imagine", crowd=number(crowd))),
        Grid(header, tuple(lines), footer, checked=True),
        Note(closing),
    ]
    chain = Chain(term).then(number(sum(hit)) / number(sum(within)))
    return finished(chain, numerals)
