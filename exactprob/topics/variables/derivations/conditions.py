"""Conditions. One that gives a variable a value changes the laws; any other is divided by."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.piecewise import Piece, Piecewise
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import (
    CERTAIN,
    Aggregate,
    Or,
    Prob,
    Var,
    both,
    conjuncts,
    either,
    prob,
    variables_in,
)
from exactprob.core.expr.nodes import INFINITY, Add, Ask, Call, Expr, Mul, Neg, Relation, Sym, relation, total
from exactprob.core.expr.walking import holds_a, with_values
from exactprob.core.phrase import Phrase, say
from exactprob.topics.shared.named_laws import ZERO, NamedLaw
from exactprob.topics.variables.derivations.one_term import LETTER, Ranges
from exactprob.topics.variables.derivations.solver import Solver, step, why
from exactprob.topics.variables.derivations.sums import Region
from exactprob.topics.variables.derivations.tables import impossible
from exactprob.topics.variables.engine.outcomes import rows_of
from exactprob.topics.variables.engine.terms import about_one_term, has_remainder, is_random
from exactprob.topics.variables.engine.trees import Formula, formula_of, plainest, tree_of, without_trivia
from exactprob.topics.variables.limits import Beyond
from exactprob.topics.variables.setting import (
    SLOTS,
    Formulas,
    Listed,
    Moments,
    Setting,
    changed,
    is_named,
    variable,
)

_FEW_CAUSES = 4


def pin_of(condition: Expr) -> tuple[Var, Expr] | None:
    """The variable and the value of X = 3."""
    if isinstance(condition, Relation) and condition.signs == ("=",):
        for var, value in (condition.terms, condition.terms[::-1]):
            if isinstance(var, Var) and not is_random(value):
                return var, value
    return None


def conditioned(root: Solver, conditions: Sequence[Expr]) -> Solver:
    """The solver under these conditions."""
    s, order = replace(root, parent=root), list(root.setting.laws)
    pins = {each: pin for each in conditions if (pin := pin_of(root.setting.expanded(each)))}
    rest = [each for each in conditions if each not in pins]
    for condition in sorted(pins, key=lambda each: order.index(pins[each][0].name)):
        var, value = pins[condition]
        is_shared = any(
            var.name in (named.name for named in variables_in(each)) and holds_a(s.meant(each), Aggregate)
            for each in rest
        )
        if var in s.pins or is_shared or (setting := _pinned(s, condition, var, value)) is None:
            rest.append(condition)
        else:
            s = replace(s, setting=setting, given=(*s.given, condition), pins={**s.pins, var: value})
            root._conditioned[s.given] = s
    for condition in list(rest):
        meant = s.meant(condition)
        if split := _split_of_a_count(s, meant, condition):
            s = split
            rest.remove(condition)
        elif not is_random(meant):
            if not s.witness.holds(meant):
                raise impossible(*conditions)
            rest.remove(condition)
        elif isinstance(meant, Relation) and "=" in meant.signs and not s.setting.is_discrete(meant):
            raise Beyond("of continuous terms, only a variable with a law of its own can be given one value.")
    return replace(s, given=tuple(conditions), rest=tuple(rest))


def _pinned(s: Solver, condition: Expr, var: Var, value: Expr) -> Setting | None:
    """The laws once the variable has that value. None if the condition is better divided by."""
    setting, is_discrete = s.setting, s.setting.is_discrete(var)
    others = [each for each in setting.needed_for(var) if each != var]
    linked = [
        variable(name) for pair in setting.covariances if var.name in pair for name in pair - {var.name}
    ]
    if len(others) + len(linked) > 1 or (others and is_discrete and setting.is_discrete(others[0])):
        return None
    weight = s.chance_of(condition) if is_discrete else s.ask("density", relation(var, "=", value))
    if s.value(weight) == 0:
        raise impossible(*s.given, condition)
    given = (*s.given, condition)
    if others and (table := _posterior_table(s, others[0], weight, given)):
        setting = setting.with_law(others[0].name, table)
    elif others:
        setting = setting.with_law(
            others[0].name, _conditional_law(s, others[0], {var: value}, weight, given)
        )
    elif linked:
        setting = _given_a_normal(s, var, value, linked[0], given)
    laws = {}
    for name, law in setting.laws.items():
        if var in setting.parents(name):
            laws[name] = law = changed(law, partial(_put_in, s, {var: value}))
            assert isinstance(law, NamedLaw)
            s.note(why("given_law", given=given, law=law.said_of(variable(name))))
    return replace(setting, laws={**setting.laws, **laws})


def _split_of_a_count(s: Solver, meant: Expr, condition: Expr) -> Solver | None:
    """Given the sum of two independent counts, the first has a named law, and the second is the rest."""
    match meant:
        case Relation((Add((Var() as one, Var() as other)), count), ("=",)) if not is_random(count):
            first, second = s.setting.own_law(one), s.setting.own_law(other)
        case _:
            return None
    is_parent = any({one, other} & {*s.setting.parents(name)} for name in s.setting.laws)
    if not (first and second and first.name == second.name) or one.index or other.index or one == other:
        return None
    is_binomial = first.name == "binomial" and evaluate(first.parameters[1] - second.parameters[1]) == 0
    if not (is_binomial or first.name == "poisson") or is_parent or s.value(s.chance_of(condition)) == 0:
        return None
    given, own = (*s.given, condition), first.parameters[0]
    whole = Add((own, second.parameters[0]))
    if is_binomial:
        law = NamedLaw("hypergeometric", (s.shown(evaluate(whole)), own, count))
        s.note(why("binomial_split", given=given, law=law.said_of(one)))
    else:
        law = NamedLaw("binomial", (count, s.shown(evaluate(own / whole))))
        share = relation(own / whole, "=", law.parameters[1])
        s.note(why("poisson_split", given=given, law=law.said_of(one), share=share))
    return replace(
        s, setting=s.setting.with_law(one.name, law), given=given, pins={**s.pins, other: count - one}
    )


def _put_in(s: Solver, values: dict[Expr, Expr], parameter: Expr) -> Expr:
    filled = without_trivia(with_values(parameter, values))
    return s.shown(evaluate(filled)) if isinstance(filled, Mul) and not holds_a(filled, Var, Sym) else filled


def _posterior_table(s: Solver, var: Var, weight: Expr, given: tuple[Expr, ...]) -> Listed | None:
    """Bayes' law with densities, for a first stage with few values."""
    if (
        not isinstance(weight, Ask)
        or not (rows := rows_of(s.setting.laws[var.name], _FEW_CAUSES))
        or rows[_FEW_CAUSES:]
    ):
        return None
    cases = {values: relation(var, "=", s.shown(values[0])) for values, _ in rows}
    parts = {
        case: s.chance_of(case) * Ask("density", weight.args, (*s.given, case)) for case in cases.values()
    }
    s.board.keep(
        s.finished(step(Chain(weight), total(parts.values()), say("laws.total_probability"))), weight
    )
    chains = (
        step(Chain(prob(case, *given)), parts[case] / weight, say("laws.bayes")) for case in cases.values()
    )
    chances = [s.board.keep(s.finished(chain), chain.start) for chain in chains]
    return Listed((var.name,), tuple(zip(cases, chances, strict=True)))


def _conditional_law(
    s: Solver, var: Var, pin: dict[Expr, Expr], weight: Expr, given: tuple[Expr, ...]
) -> Formulas:
    """f(y | x) = f(x, y) / f(x), which for a first stage is Bayes' law."""
    whole, region = s.result(weight), Region(s, CERTAIN, places=pin)
    letter, pieces, is_discrete = region.axes[0].letter, [], region.axes[0].is_whole
    for cell in region.cells:
        stretch = cell.ranges[0]
        ends = [(sign, end) for sign, end in (("≥", stretch.low), ("≤", stretch.high)) if end is not None]
        where = both(*(relation(letter, sign, tree_of(end)) for sign, end in ends))
        quotient = without_trivia(cell.body.weight) / whole
        formula = plainest(cell.body.formula / formula_of(whole))
        point = relation(var, "=", letter)
        start = prob(point, *given) if is_discrete else Ask("density", (point,), given)
        chain = step(
            Chain(start),
            quotient,
            why("joint_over_marginal", range=range_of(letter, stretch.low, stretch.high, is_discrete)),
        ).then(formula)
        at = ((letter, tree_of(stretch.inside(formula_of(letter)))),)
        s.board.write(replace(chain, at=at, once=(start, formula)))
        pieces.append((with_values(where, {letter: SLOTS[0]}), with_values(formula, {letter: SLOTS[0]})))
    return Formulas((var.name,), tuple(pieces), is_discrete)


def range_of(letter: Sym, low: Formula | None, high: Formula | None, is_whole: bool) -> Expr:
    """low < x < high, or the whole numbers there."""
    piece = Piece(letter, *(None if end is None else plainest(end) for end in (low, high)))
    if low is None and high is None:
        return Relation((Neg(INFINITY), letter, INFINITY), ("<", "<"))
    return Piecewise(letter, letter, (piece,), "mass" if is_whole else "density").condition(piece)


def _given_a_normal(s: Solver, var: Var, value: Expr, other: Var, given: tuple[Expr, ...]) -> Setting:
    """Of two jointly normal variables, one is normal given the other."""
    setting, pair = s.setting, frozenset((var.name, other.name))
    first, second = setting.own_law(var), setting.own_law(other)
    if not (first and second) or sum(other.name in each for each in setting.covariances) > 1:
        raise Beyond("a value can be given for one of two jointly normal variables, but not of more.")
    covariance = s.result(s.ask("covariance", var, other))
    lines = {
        "expectation": second.mean + covariance / first.variance * (value - first.mean),
        "variance": second.variance - covariance**2 / first.variance,
    }
    chains = [
        s.closed(step(Chain(Ask(name, (other,), given)), line, why("jointly_normal")))
        for name, line in lines.items()
    ]
    if evaluate(chains[1].last) == 0:
        raise Beyond(
            "with a correlation of 1 or −1, one variable is a function of the other. Define it as one."
        )
    law = NamedLaw("normal", tuple(s.board.keep(chain, chain.start) for chain in chains))
    s.note(why("given_law", given=given, law=law.said_of(other)))
    covariances = {each: stated for each, stated in setting.covariances.items() if each != pair}
    return replace(setting.with_law(other.name, law), covariances=covariances)


def without_rest(s: Solver) -> Solver:
    """The solver under those conditions only that fix a variable."""
    return s.under(each for each in s.given if each not in s.rest)


def divisor(s: Solver) -> Prob:
    """The probability of the remaining conditions, which must not be 0."""
    chance = without_rest(s).chance_of(both(*s.rest))
    if s.value(chance) == 0:
        raise impossible(*s.given)
    return chance


def is_irrelevant(s: Solver, *nodes: Expr) -> bool:
    """Whether the remaining conditions are independent of the nodes."""
    rest = s.meant(both(*s.rest))
    return all(s.setting.are_independent(s.meant(node), rest) for node in nodes) and bool(divisor(s))


def time_waited(s: Solver, node: Expr) -> tuple[Var, Expr] | None:
    """T and s, if the node is about a variable without memory alone, and the condition is T > s."""
    rest = s.meant(both(*s.rest))
    about, named = about_one_term(rest, LETTER), variables_in(s.meant(node))
    if about is None or named != (about[0],) or not (law := s.setting.own_law(named[0])):
        return None
    if not is_named(law, "exponential", "geometric", "geometric_failures") or not isinstance(rest, Relation):
        return None
    if holds_a(rest, Call) or len(spans := Ranges(s, named[0], rest, about[1]).spans) != 1:
        return None
    low, high = spans[0]
    if (
        low is None
        or high is not None
        or not s.witness.is_at_most(first := formula_of(law.support[0] or ZERO), low)
    ):
        return None
    return named[0], s.shown(low - first)


def conditional(s: Solver, chain: Chain, event: Expr) -> Chain:
    """P(A | B), where B is no value of a variable that has changed the laws."""
    from exactprob.topics.variables.derivations.chances import continued

    plain, rest, meant = without_rest(s), both(*s.rest), s.meant(event)
    evidence = divisor(s)
    if is_irrelevant(s, event):
        return with_reason(continued(plain, chain, event), len(chain.steps), say("laws.independence"))
    if waited := time_waited(s, event):
        later = simplified(plain, with_values(meant, {waited[0]: waited[0] + waited[1]}))
        return with_reason(continued(plain, chain, later), len(chain.steps), why("no_memory"))
    pin = pin_of(meant)
    is_first_stage = pin and s.setting.needed_for(pin[0]) == [pin[0]] and s.setting.is_discrete(pin[0])
    if (
        pin
        and is_first_stage
        and pin[0] not in variables_in(s.meant(rest))
        and s.value(plain.chance_of(event)) != 0
    ):
        line = prob(rest, *plain.given, event) * plain.chance_of(event) / evidence
        return s.finished(step(chain, line, say("laws.bayes")))
    chain = step(chain, plain.chance_of(both(event, rest)) / evidence, say("laws.definition"))
    together = s.meant(both(event, rest))
    if (plainer := simplified(plain, together)) != together and is_random(plainer):
        chain = step(chain, plain.chance_of(plainer) / evidence)
    return s.finished(chain)


def with_reason(chain: Chain, place: int, reason: Phrase) -> Chain:
    steps = list(chain.steps)
    steps[place] = replace(steps[place], reason=reason)
    return replace(chain, steps=tuple(steps))


def simplified(s: Solver, event: Expr) -> Expr:
    """A conjunction with each variable's value put into its other parts, and each variable's ranges joined."""
    parts = list(conjuncts(event))
    pins = {part: pin for part in parts if (pin := pin_of(part)) and s.setting.is_discrete(pin[0])}
    values = dict[Expr, Expr](reversed(pins.values()))
    by_term: dict[Expr, list[Expr]] = {}
    for part in parts:
        if part not in pins or values[pins[part][0]] != pins[part][1]:
            part = with_values(part, values)
        if not is_random(part):
            if not s.witness.holds(part):
                return Or(())
            continue
        about = about_one_term(part, LETTER)
        by_term.setdefault(about[0] if about and isinstance(about[0], Var) else part, []).append(part)
    joined = [
        _solved(s, term, both(*own)) if isinstance(term, Var) else term for term, own in by_term.items()
    ]
    return Or(()) if Or(()) in joined else both(*joined)


def _solved(s: Solver, var: Var, event: Expr) -> Expr:
    """The event as ranges of the variable. It stays as it is where their ends would need a closer look."""
    about = about_one_term(event, LETTER)
    has_atoms = not s.setting.is_whole(var) and (
        s.setting.is_discrete(var) or isinstance(s.setting.laws[var.name], Moments)
    )
    if about is None or has_atoms or has_remainder(event):
        return event
    ranges = Ranges(s, var, event, about[1])
    parts = event.parts if isinstance(event, Or) else ()
    is_in_ranges = len(parts) == len(ranges.spans) > 1 and all(
        isinstance(part, Relation) and [*filter(is_random, part.terms)] == [var] for part in parts
    )
    if ranges.is_plain or is_in_ranges:
        return event
    if ranges.spans == [(None, None)]:
        return CERTAIN
    each = [ranges.chance(span).event for span in ranges.spans]
    return either(each) if each else Or(())
