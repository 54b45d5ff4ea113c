"""A textbook's argument for a number of ways. Mostly it is that for the favourable outcomes of a probability."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from exactprob.core.derivation.blocks import FROM_ABOVE, Block, Chain, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.laws import probabilities_in
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import (
    CERTAIN,
    Not,
    Or,
    Prob,
    Size,
    both,
    negated,
    unnamed,
    variables_in,
)
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Big,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Relation,
    Sym,
    number,
    product,
    total,
)
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.topics.draws import planner
from exactprob.topics.draws.arguments.argument import (
    TERMS_WRITTEN_OUT,
    Argument,
    Case,
    choose,
    factorial,
    no_laws,
    power,
)
from exactprob.topics.draws.arguments.cases import by_cases
from exactprob.topics.draws.arguments.matches import by_matches
from exactprob.topics.draws.arguments.symmetry import as_aggregates, in_order
from exactprob.topics.draws.computed import computed
from exactprob.topics.draws.counting.mistakes import counting_mistakes
from exactprob.topics.draws.counting.ways import Ways
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.game import phrase
from exactprob.topics.draws.turns import by_draw, ways_in_turn
from exactprob.topics.draws.wording import DrawWording
from exactprob.topics.draws.world import DrawTopic, DrawWorld
from exactprob.topics.shared.arithmetic import spelled_out
from exactprob.topics.shared.wording import Wording

# Sentences and reasons that speak of probabilities, and so have no place in a count.
_OF_CHANCES = ("is_binomial", "is_hypergeometric", "is_hypergeometric_count")
_OF_SHARES = (
    "from_table",
    "sets_times_ways",
    "hypergeometric",
    "counted",
    "so_many_outcomes",
    "equally_likely",
)


class _Count(NamedTuple):
    """The formula for a number of ways, why it holds, and what leads up to it."""

    formula: Expr
    reason: Phrase | None = None
    before: tuple[Block, ...] = ()


def wording(wording: Wording, query: Ask) -> Words | None:
    if not isinstance(wording, DrawWording):
        return None
    game, event = wording.game, both(*query.args)
    order = phrase(f"order_of_{query.name}") if game.times > 1 else ""
    look_alike = game.kind != "person" and game.urn.total > len(game.urn.items)
    apart = phrase("told_apart", total=game.urn.total, things=game.drawn.many) if look_alike else ""
    if not variables_in(event):
        return phrase("how_many", order=order, apart=apart)
    return phrase("in_how_many_ways", event=wording.clause(event), order=order, apart=apart)


def derive(topic: DrawTopic, query: Ask, method: str | None = None) -> Derivation:
    world = topic.world
    if query.given:
        raise InputError(f"{query.name} takes no condition. Join it to the event with a comma.")
    if not world.urn.is_counted:
        raise InputError(f"{query.name} counts items, and these have probabilities. Give counts.")
    if method == "laws":
        raise no_laws(world.urn)
    ways, event = Ways(world, query.name == "arrangements"), both(*query.args)
    count = _counted(ways, event if ways.is_ordered else ways.without_order(event))
    board = replace(topic.blackboard(), world=ways)
    board.write(*count.before)
    derivation = board.answered(_chain(ways, query, count))
    return replace(derivation, mistakes=partial(counting_mistakes, ways, event, count.formula))


def _chain(ways: Ways, query: Ask, count: _Count) -> Chain:
    """The formula worked out. Only a bare number needs a name on its left."""
    if isinstance(count.formula, Num):
        return Chain(query).then(count.formula, count.reason)
    chain = spelled_out(Chain(count.formula)).then(ways.draws.urn.numbers.exact(ways.value(count.formula)))
    return replace(chain, steps=(replace(chain.steps[0], reason=count.reason), *chain.steps[1:]))


def _counted(ways: Ways, event: Expr) -> _Count:
    world, size = ways.draws, ways.size(event)
    if not size:
        return _Count(number(0), say("draws.never"))
    if size == ways.size(CERTAIN):
        always = (Note(say("draws.all_count")),) if variables_in(event) else ()
        return _all(ways)._replace(before=always)
    if ways.has_repeats:
        return _with_repeats(ways, event)
    if not names_a_draw(same := as_aggregates(world, event)) and names_a_draw(event):
        event = same
    if not names_a_draw(event) and ways.is_ordered and not world.replace:
        chosen = _counted(Ways(world, False), event)
        orders = Note(say("draws.then_ordered", times=world.times, orders=factorial(world.times)))
        return _Count(chosen.formula * factorial(world.times), chosen.reason, (*chosen.before, orders))
    return _draw_by_draw(ways, event) or _favourable(ways, event)


def _all(ways: Ways) -> _Count:
    world = ways.draws
    items, n = world.urn.total, world.times
    words: dict[str, Words] = {"total": items, "times": n}
    if n == 1:
        return _Count(number(items))
    if ways.has_repeats:
        return _Count(choose(number(items) + n - 1, n), say("draws.with_repetition"))
    if not ways.is_ordered:
        return _Count(choose(items, n), say("draws.chosen_of", **words))
    if world.replace:
        return _Count(power(number(items), n), say("draws.choices_each", **words))
    formula = factorial(n) if n == items else ways_in_turn(world, CERTAIN)
    return _Count(formula or number(world.sequences(n)), say("draws.one_fewer"))


def _draw_by_draw(ways: Ways, event: Expr) -> _Count | None:
    """The product of each draw's choices, for the event, for its opposite, or for the parts of an "or"."""
    world, inner = ways.draws, unnamed(event)
    if world.times == 1 or aggregates_in(event):
        return None
    if formula := ways_in_turn(world, event):
        is_from_first = list(by_draw(event) or ()) == list(range(1, len(by_draw(event) or ()) + 1))
        return _Count(formula, say("draws.choices_in_turn" if is_from_first else "draws.restricted_first"))
    opposite = both(*map(negated, inner.parts)) if isinstance(inner, Or) else negated(inner)
    if isinstance(inner, Or | Not) and (formula := ways_in_turn(world, opposite)):
        why = Note(say("draws.opposite_is", event=DrawWording(world.game).clause(opposite)))
        return _Count(_all(ways).formula - formula, say("draws.all_minus_opposite"), (why,))
    if isinstance(inner, Or) and len(inner.parts) == 2:
        one, other, overlap = (ways_in_turn(world, part) for part in (*inner.parts, both(*inner.parts)))
        if one and other and overlap:
            return _Count(one + other - overlap, say("draws.inclusion_exclusion"))
    return None


def _with_repeats(ways: Ways, event: Expr) -> _Count:
    """Stars and bars within each kind, for a few cases."""
    kinds, cases = ways.cases(event)
    inside, outside = ([counts for counts, occurs in cases if occurs == side] for side in (True, False))
    rows = min(inside, outside, key=len)
    if len(rows) > TERMS_WRITTEN_OUT or len(kinds) > TERMS_WRITTEN_OUT:
        return _Count(number(ways.size(event)), say("draws.counted_by_computer"))
    terms = [
        product(
            choose(number(kind.weight) + k - 1, k)
            for kind, k in zip(kinds, counts, strict=True)
            if k and kind.weight > 1
        )
        for counts in rows
    ]
    r, m = map(Sym, "rm")
    rule = Note(say("draws.stars_and_bars", r=r, m=m, ways=choose(m + r - 1, r)))
    if rows is inside:
        return _Count(
            total(terms),
            say("draws.one_term_per_case" if terms[1:] else "draws.one_factor_per_kind"),
            (rule,),
        )
    return _Count(Add((_all(ways).formula, *map(Neg, terms))), say("draws.all_minus_opposite"), (rule,))


def _favourable(ways: Ways, event: Expr) -> _Count:
    """The numerator of the event's probability, or else that probability times the number of all outcomes."""
    world, whole = ways.draws, _all(ways).formula
    argument = _argument(world, Prob(event))
    steps = [step for step in argument.chain.steps if not probabilities_in(step.expr)]
    step = next(step for step in steps if not holds_a(step.expr, Size))
    before = tuple(block for block in argument.before if not _is_one_of(_words(block), _OF_CHANCES))
    formula = _numerator(step.expr, whole, ways)
    if formula is None:
        why = steps[0].reason
        reason = (
            say("draws.share_of_all")
            if why in (None, FROM_ABOVE)
            else say("draws.share_by", reason=why or "")
        )
        return _Count(whole * step.expr, reason, argument.before)
    formula = _rows_added(before, formula, ways) if isinstance(formula, Num) else formula
    return _Count(formula, _reason(steps[0].reason, formula, whole), before)


def _rows_added(blocks: tuple[Block, ...], count: Num, ways: Ways) -> Expr:
    """The count as the sum of a table's last column, if that is where it comes from."""
    cells = (row[-1] for block in blocks if isinstance(block, Grid) for row in block.rows)
    shown = (cell.shown for cell in cells if isinstance(cell, Claim) and isinstance(cell.shown, Expr))
    added = total(each.terms[-1] if isinstance(each, Relation) else each for each in shown)
    return added if ways.value(added) == count.value else count


def _argument(world: DrawWorld, term: Prob) -> Argument:
    """The argument for the event's probability that comes nearest to a count."""
    if world.times == 1:
        return planner.explained(world, term, "counting")
    if names_a_draw(term):
        return by_matches(world, term) or in_order(world, term) or planner.explained(world, term)
    case = Case(world, term, "counting")
    if all(each.name == "count" for each in case.aggregates) and (cases := by_cases(case)):
        return cases
    if world.replace:
        return planner.explained(world, term, "counting")
    return planner.textbook(case) or computed(world, term)  # a list of outcomes would be one of ordered ones


def _numerator(share: Expr, whole: Expr, ways: Ways) -> Expr | None:
    """share × whole, if that cancels the denominator of each of its terms."""
    count: Value = ways.value(whole)
    match share:
        case Num(1):
            return whole
        case Div(top, bottom) if ways.value(bottom) == count:
            return top
        case Neg(inner):
            return (found := _numerator(inner, whole, ways)) and Neg(found)
        case Add(terms):
            parts = [found for term in terms if (found := _numerator(term, whole, ways))]
            return total(parts) if len(parts) == len(terms) else None
        case Mul(factors):
            for place, factor in enumerate(factors):
                if found := _numerator(factor, whole, ways) if isinstance(factor, Div) else None:
                    rest = (*factors[:place], found, *factors[place + 1 :])
                    return product(each for each in rest if each != number(1))
        case Big(body=Div(top, bottom), meaning=Expr() as meaning) if not holds_a(bottom, Sym):
            if ways.value(bottom) == count:
                return replace(
                    share, body=top, meaning=ways.draws.urn.numbers.exact(ways.value(meaning * whole))
                )
    return None


def _reason(of_share: Phrase | None, formula: Expr, whole: Expr) -> Phrase | None:
    is_opposite = isinstance(formula, Add) and formula.terms[0] == whole
    if _is_one_of(of_share, ("by_computer", "summed_by_computer")):
        return say("draws.counted_by_computer")
    if _is_one_of(of_share, ("max_within", "min_within")) and isinstance(formula, Add):
        return say("draws.all_minus_opposite" if is_opposite else "draws.two_bounds")
    if _is_one_of(of_share, (*_OF_SHARES, "complement_and", "all_among")):
        return say("draws.all_minus_opposite") if is_opposite else None
    return of_share


def _words(block: Block) -> Words | None:
    return block.words if isinstance(block, Note) else None


def _is_one_of(words: Words | None, names: tuple[str, ...]) -> bool:
    return isinstance(words, Phrase) and words.id.removeprefix("draws.") in names
