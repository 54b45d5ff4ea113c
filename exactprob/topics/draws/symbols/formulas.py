"""The argument for a probability on draws in symbols."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.errors import InputError
from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.events import (
    Aggregate,
    Is,
    Not,
    Or,
    Prob,
    Var,
    both,
    either,
    negated,
    unnamed,
    variables_in,
)
from exactprob.core.expr.nodes import (
    Call,
    Elided,
    Expr,
    Label,
    Mul,
    Num,
    Relation,
    Sym,
    number,
    product,
    relation,
    shortened,
    total,
)
from exactprob.core.expr.walking import holds_a, rewrite, walk
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.topics.draws.arguments.argument import (
    TERMS_WRITTEN_OUT,
    Argument,
    equals,
    factorial,
    signed,
)
from exactprob.topics.draws.engine.budget import MOST_STEPS
from exactprob.topics.draws.engine.compiled import aggregates_in, compiled, names_a_draw
from exactprob.topics.draws.engine.plan import at_draw, only_draw
from exactprob.topics.draws.symbols.terms import Terms
from exactprob.topics.draws.symbols.weights import symbols_of
from exactprob.topics.draws.turns import by_draw, moved
from exactprob.topics.draws.urn import Feature, Item, Urn, rows_of
from exactprob.topics.draws.world import DrawWorld

MOST_DRAWS_IN_SYMBOLS = 100
_MOST_CASES = 120
_FEWEST_BIRTHDAYS = 6


def _say(name: str, /, **arguments: Words) -> Phrase:
    return say(f"draws.symbols.phrases.{name}", **arguments)


def argued(terms: Terms, event: Expr) -> Argument:
    """A chain from P(event) to a formula. Refuses where there is none."""
    game, chain = terms.game, Chain(Prob(event))
    if not variables_in(event):
        is_certain = terms.stand_in.probability(event)
        return Argument(chain.then(number(is_certain), say("draws.always" if is_certain else "draws.never")))
    for attempt in (_of_named_draws, _of_a_count, _of_all_draws):
        if argument := attempt(terms, event):
            return argument
    if game.symbol and aggregates_in(event):
        raise InputError(
            f"there is no formula in {game.symbol.name} for this event. Give times a number, or ask for smallest."
        )
    return _by_cases(terms, event)


def _of_named_draws(terms: Terms, event: Expr) -> Argument | None:
    """The product rule or the chain rule, for the event or for its opposite."""
    inner = unnamed(event)
    if holds_a(event, Aggregate, Sym):
        return None
    chain = Chain(Prob(event))
    opposite = both(*map(negated, inner.parts)) if isinstance(inner, Or) else negated(inner)
    from_one = by_draw(event) is None and isinstance(inner, Or | Not)
    split = by_draw(opposite if from_one else event)
    if not split or (factors := terms.in_turn(list(split.values()))) is None:
        return None
    if from_one:
        chain = chain.then(1 - Prob(opposite), say("laws.complement"), by_model=True)
    if len(split) > 1:
        reason = (
            say("laws.independence")
            if terms.game.puts_back
            else say("draws.in_turn", things=terms.game.things)
        )
    elif 1 not in split and not terms.game.puts_back:
        reason = say("draws.symmetry")
    else:
        reason = say("draws.counted" if terms.game.urn.is_counted else "draws.weights")
    return Argument(chain.then(signed([terms.multiplied(factors)], from_one), reason))


def law_of(terms: Terms, count: Aggregate) -> tuple[Note, ...]:
    """The sentence that a count is binomial."""
    if not terms.game.puts_back:
        return ()
    chance = terms.share(count.argument)
    law = relation(count, "∼", Call("Bin", (terms.times, chance)))
    checked = Claim(Prob(moved(count.argument, 1)), chance)  # not printed, but there for the verifier
    return (Note(say("draws.is_binomial", draws=terms.game.draws, law=law, checked=checked), once=True),)


def _of_a_count(terms: Terms, event: Expr) -> Argument | None:
    """Binomial or hypergeometric terms."""
    counts, game = aggregates_in(event), terms.game
    if len(counts) != 1 or counts[0].name != "count" or names_a_draw(event) or holds_a(counts[0], Sym):
        return None
    (count,) = counts
    if terms.stand_in.weight(count.argument) in (0, game.urn.total):
        return None
    match unnamed(event):
        case Relation((Aggregate(), Sym() as k), ("=",)) if k == game.symbol or k.name not in symbols_of(
            game
        ):
            return _for_any_count(terms, event, count, k)
    if holds_a(event, Sym) or (found := _counts_to_add(terms, event, count)) is None:
        return None
    values, from_one = found
    chain = Chain(Prob(event))
    if not values:
        return Argument(chain.then(number(int(from_one)), say("draws.always" if from_one else "draws.never")))
    parts = [Prob(equals(count, k)) for k in values]
    if from_one or len(parts) > 1:
        why = say("laws.complement" if from_one else "laws.disjoint")
        chain = chain.then(_added(parts, from_one), why, by_model=True)
    formulas = [terms.exactly(count.argument, number(k)) for k in values]
    reason = _law(terms, number(values[-1]))
    return Argument(chain.then(_added(formulas, from_one), reason), law_of(terms, count))


def _law(terms: Terms, k: Expr) -> Phrase:
    if terms.is_in_turn(k):
        is_one_order = k in (number(0), terms.times)
        return say("draws.in_turn" if is_one_order else "draws.orders_in_turn", things=terms.game.things)
    return say("draws.binomial" if terms.game.puts_back else "draws.hypergeometric")


def _added(parts: Sequence[Expr], from_one: bool) -> Expr:
    if len(parts) <= TERMS_WRITTEN_OUT:
        return signed(parts, from_one)
    return signed([total(shortened(parts, TERMS_WRITTEN_OUT, 2))], from_one)


def _counts_to_add(terms: Terms, event: Expr, count: Aggregate) -> tuple[list[int], bool] | None:
    """The values of the count within the event or, if there are fewer, outside it; and whether it is the latter."""
    occurs, last = compiled(event, {count: 0}), terms.game.times
    if terms.game.symbol:  # beyond the highest bound, all counts are on one side
        sides = [
            side for atom in walk(event, (Aggregate,)) if isinstance(atom, Relation) for side in atom.terms
        ]
        if not all(side == count or isinstance(side, Num) for side in sides):
            return None
        last = max((math.floor(side.value) + 1 for side in sides if isinstance(side, Num)), default=0)
    if last > MOST_DRAWS_IN_SYMBOLS:
        raise _too_long()
    possible = [k for k in range(last + 1) if terms.can_be(count.argument, k)]
    inside, outside = ([k for k in possible if bool(occurs((k,))) == side] for side in (True, False))
    from_one = bool(occurs((last,))) if terms.game.symbol else len(outside) < len(inside)
    return outside if from_one else inside, from_one


def _for_any_count(terms: Terms, event: Expr, count: Aggregate, k: Sym) -> Argument:
    """The general term, with the range in which it holds."""
    game = terms.game
    chain = Chain(Prob(event)).then(terms.exactly(count.argument, k), _law(terms, k))
    if k == game.symbol:
        return Argument(chain, law_of(terms, count))
    low, high = number(0), terms.times
    if not symbols_of(game):
        possible = [value for value in range(game.times + 1) if terms.can_be(count.argument, value)]
        low, high = number(possible[0]), number(possible[-1])
    checked = Claim(Prob(Relation((low, count, high), ("≤", "≤"))), 1)
    span = Note(_say("range", k=k, low=low, high=high, checked=checked))
    return Argument(chain, (*law_of(terms, count), span))


def _of_all_draws(terms: Terms, event: Expr) -> Argument | None:
    """For any number of draws: that all differ, or that all keep within a bound; or the opposite."""
    game, chain = terms.game, Chain(Prob(event))
    match unnamed(event):
        case Relation((Aggregate("distinct", Var() as var), n), (sign,)) if (
            n == game.symbol and sign in "<≠="
        ):
            sizes = game.urn.split(var.name)
            is_uniform = len(set(sizes.values())) == 1 and not game.urn.written
            if game.puts_back and is_uniform and len(sizes) >= _FEWEST_BIRTHDAYS:
                formula, reason = _all_different(len(sizes), n), say("draws.all_different")
                reason = reason if sign == "=" else say("draws.complement_and", reason=reason)
                span = Note(_say("up_to", n=n, most=len(sizes)))
                return Argument(chain.then(signed([formula], sign != "="), reason), (span,))
        case Relation((Aggregate("min" | "max" as name, term), Num() | Label() as bound), (sign,)):
            if sign in "<≤>≥" and not names_a_draw(term) and not holds_a(term, Sym):
                from_one = (sign in "<≤") == (name == "min")
                each = relation(term, sign, bound)
                formula = terms.exactly(negated(each) if from_one else each, terms.times)
                reason = say(f"draws.{name}_within", thing=game.unit.one, feminine=game.unit.feminine)
                reason = say("draws.complement_and", reason=reason) if from_one else reason
                if terms.stand_in.weight(each) not in (0, game.urn.total):
                    return Argument(chain.then(signed([formula], from_one), reason))
    return None


def _all_different(values: int, n: Expr) -> Expr:
    """365 × 364 × ⋯ × (365 − n + 1) / 365^n. What the dots stand for is 363! / (366 − n)!."""
    between = Elided((factorial(values - 2) / factorial(number(values + 1) - n),))
    return Mul((number(values), number(values - 1), between, number(values) - n + 1)) / number(values) ** n


def _by_cases(terms: Terms, event: Expr) -> Argument:
    """One term for each number of draws of each kind: its orders within the event, times the chance of one."""
    game = terms.game
    named = sorted({var.index or 1 for var in variables_in(event)})
    draws = game.times if aggregates_in(event) else len(named)
    if not aggregates_in(event):  # the other draws do not matter, and no draw is special
        event_here = rewrite(
            event, lambda v: at_draw(v, named.index(v.index or 1) + 1) if isinstance(v, Var) else None
        )
    else:
        event_here = event
    kinds, urn = _kinds(game.urn, event)
    if draws > MOST_DRAWS_IN_SYMBOLS or math.comb(draws + len(kinds) - 1, draws) > _MOST_CASES:
        raise _too_long()
    inside, outside = (_orders(urn, kinds, draws, each) for each in (event_here, negated(event_here)))
    from_one = not outside or len(inside) > max(len(outside), 2)
    formulas = []
    for counts, orders in (outside if from_one else inside).items():
        if game.puts_back or all(
            _has_enough(terms.weight(kind), k) for kind, k in zip(kinds, counts, strict=True)
        ):
            factors = (
                terms.in_turn([kind for kind, k in zip(kinds, counts, strict=True) for _ in range(k)]) or []
            )
            formulas.append(product((*[number(orders)] * (orders > 1), terms.multiplied(factors))))
    chain = Chain(Prob(event))
    if not formulas:
        return Argument(chain.then(number(int(from_one)), say("draws.always" if from_one else "draws.never")))
    reason = _say("cases" if formulas[1:] else "one_case")
    reason = say("draws.complement_and", reason=reason) if from_one else reason
    return Argument(chain.then(signed(formulas, from_one), reason))


def _has_enough(weight: Expr, draws: int) -> bool:
    return not isinstance(weight, Num) or weight.value >= draws


def _kinds(urn: Urn, event: Expr) -> tuple[list[Expr], Urn]:
    """The kinds of item that the event tells apart, and an urn with one item of each."""
    tests: list[Feature] = []
    for atom in atoms(event):
        counts = aggregates_in(atom)
        if only_draw(atom):
            tests.append(at_draw(atom, None))
        elif counts and all(each.name == "count" for each in counts) and not names_a_draw(atom):
            tests += (count.argument for count in counts)
        else:
            tests += (var.name for var in variables_in(atom))
    groups: dict[object, list[Item]] = {}
    for key, item in zip(
        rows_of([urn.column(test) for test in tests], len(urn.items)), urn.items, strict=True
    ):
        groups.setdefault(key, []).append(item)
    if len(groups) > _MOST_CASES:
        raise _too_long()
    kinds = [either(_is_item(urn, item) for item in group) for group in groups.values()]
    return kinds, Urn(
        "items", urn.variables, tuple(group[0] for group in groups.values()), (1,) * len(groups), True
    )


def _is_item(urn: Urn, item: Item) -> Expr:
    return both(*(Is(Var.of(variable), item[variable.name]) for variable in urn.variables))


def _orders(urn: Urn, kinds: Sequence[Expr], draws: int, event: Expr) -> dict[tuple[int, ...], int]:
    """In how many orders the event occurs, for each number of draws of each kind."""
    base, world = draws + 1, DrawWorld(urn, draws, True)
    # The counts are the digits of one number, since the engine tabulates a single term.
    digits = total(base**place * Aggregate("count", kind) for place, kind in enumerate(kinds))
    found = {
        int(cast(Fraction, key)): share for key, share in world.chances(digits, event, MOST_STEPS).items()
    }
    orders = {
        tuple(key // base**place % base for place in range(len(kinds))): int(share * world.sequences(draws))
        for key, share in found.items()
    }
    return dict(sorted(orders.items(), reverse=True))


def _too_long() -> InputError:
    return InputError(
        f"a formula in symbols is past the limit of {MOST_DRAWS_IN_SYMBOLS} draws or {_MOST_CASES} cases. "
        "Use numbers, or fewer draws."
    )
