"""Refusing laws that are none, and finding the symbol that a total of 1 fixes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

import sympy

from exactprob.core.derivation.blocks import Block, Chain
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.derivation.piecewise import Piece
from exactprob.core.errors import InputError
from exactprob.core.exact.values import has_symbols, normal, same
from exactprob.core.expr.evaluate import evaluate, is_true
from exactprob.core.expr.events import CERTAIN, Not, Prob, Var, variables_in
from exactprob.core.expr.nodes import Expr, Relation, Rounded, Sym, shortened, total
from exactprob.core.expr.scope import Scope
from exactprob.core.settings import Notation
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Style
from exactprob.topics.shared.named_laws import ONE, ZERO, NamedLaw
from exactprob.topics.shared.topic import Topic
from exactprob.topics.variables import limits
from exactprob.topics.variables.derivations.solver import Solver, step, why
from exactprob.topics.variables.derivations.sums import Region
from exactprob.topics.variables.engine import calculus, regions
from exactprob.topics.variables.engine.regions import Axis, Body
from exactprob.topics.variables.engine.trees import formula_of, tree_of
from exactprob.topics.variables.engine.witness import Witness, sweep, zeros
from exactprob.topics.variables.limits import Beyond, NoAnswer
from exactprob.topics.variables.points import as_condition, points, witness_at
from exactprob.topics.variables.setting import (
    SLOTS,
    Formulas,
    Listed,
    Setting,
    symbols_in,
    trees_of,
)

_POINTS_TRIED = 10
_SHARES = [Fraction(top, 24) for top in range(1, 24)]


def _text(tree: Expr) -> str:
    return MathPrinter(Style(), Notation()).show(tree).source


def _solver(setting: Setting, scope: Scope, witness: Witness) -> Solver:
    topic = Topic()
    topic.scope, topic.numbers = scope, NumberStyle.of(setting.trees())
    return Solver(topic, setting, witness, topic.blackboard())


def _required(setting: Setting, condition: Relation) -> tuple[Setting, bool]:
    """The setting, which keeps a condition on symbols as a requirement, and whether the condition can hold."""
    if not symbols_in(condition):
        return setting, is_true(condition)
    setting = replace(setting, requirements=(*setting.requirements, condition))
    return setting, next(points(setting), None) is not None


def requiring(setting: Setting, condition: Relation, complaint: str) -> Setting:
    setting, can_hold = _required(setting, condition)
    if not can_hold:
        raise InputError(complaint)
    return setting


def with_copies(setting: Setting, name: str, count: Expr) -> Setting:
    complaint = f"copies is {_text(count)}. Write a whole number from 1 to {limits.COPIES:,}, or a symbol."
    if not setting.is_whole(count):
        raise InputError(complaint)
    setting = replace(setting, copies={**setting.copies, name: count})
    return requiring(setting, Relation((ONE, count, ZERO + limits.COPIES), ("≤", "≤")), complaint)


def with_valid_parameters(setting: Setting, law: NamedLaw, scope: Scope) -> Setting:
    """A parameter that is a variable must be valid with probability 1."""
    trial = setting.with_law("_", law)
    for value, condition, complaint in law.requirements():
        fault = "does not hold" if value is condition else "is none"
        remedy = "Correct it."
        try:
            if condition is None:
                is_valid = setting.is_whole(value)
            elif variables_in(condition):
                point = next(points(trial))
                is_valid = _solver(setting, scope, witness_at(point, trial)).value(Prob(Not(condition))) == 0
                fault, remedy = "can be another", "Check the law of the earlier variable."
            else:
                trial, is_valid = _required(trial, condition)
        except NoAnswer:
            raise InputError(
                "a parameter is a variable that has no law, only moments. Give that a law."
            ) from None
        except ZeroDivisionError:
            raise InputError("a parameter divides by 0. Correct it.") from None
        if not is_valid:
            raise InputError(f"{complaint}, and {_text(value)} {fault}. {remedy}")
    return replace(setting, requirements=trial.requirements)


def require_possible_covariances(setting: Setting) -> None:
    """Each pair may be possible, and still not all of them together."""
    names = sorted({name for pair in setting.covariances for name in pair})
    if len(setting.covariances) < 2:
        return
    at = witness_at(next(points(setting)), setting)

    def entry(row: int, column: int) -> object:
        own = getattr(setting.laws[names[row]], "variance", ZERO)
        tree = own if row == column else setting.covariances.get(frozenset((names[row], names[column])), ZERO)
        return formula_of(tree).xreplace(at.values)

    # The matrix has no negative eigenvalue just if the signs of its characteristic polynomial alternate.
    coefficients = sympy.Matrix(len(names), len(names), entry).charpoly().all_coeffs()
    if any(at.peek((-1) ** place * each) < 0 for place, each in enumerate(coefficients)):
        raise InputError(
            "no variables can have these correlations together, and a pair without one is independent. Check them."
        )


def with_total_of_one(
    setting: Setting, var: Var, scope: Scope
) -> tuple[Setting, dict[Expr, tuple[Block, ...]]]:
    """The setting, if the variable's law is one; with the working for its symbol, if the total fixes that."""
    law = setting.laws[var.name]
    assert isinstance(law, Listed | Formulas)
    unknowns, fault = sorted(symbols_in(*trees_of(law))), None
    for point in islice(points(setting), _POINTS_TRIED):
        s = _solver(setting, scope, witness_at(point, setting))
        try:
            chain = _total(s, var, law)
            if same(evaluate(chain.last), Fraction(1)):
                _require_a_law(s, var, law)
                met = (as_condition(*each) for each in s.witness.met.items() if each[0].expand() != 0)
                return replace(setting, requirements=(*setting.requirements, *met)), {}
            if len(unknowns) == 1 and has_symbols(evaluate(chain.last)):
                return _solved(s, var, Sym(unknowns[0]), chain, scope)
            if not unknowns:
                _require_a_law(s, var, law)
            fault = fault or _wrong_total(law, chain.last, unknowns)
        except NoAnswer:
            fault = fault or InputError(
                f"its {'sum' if law.is_discrete else 'integral'} is infinite. Check the formula and its range."
            )
        except InputError as error:
            fault = fault or error
    raise fault or InputError("no values of its symbols make it a law. Check them.")


def _wrong_total(law: Listed | Formulas, found: Expr, unknowns: Sequence[str]) -> InputError:
    what = "the probabilities add up to" if law.is_discrete else "the density integrates to"
    if isinstance(law, Formulas) and law.cumulative:
        return InputError(
            f"the cdf rises by {_text(found)} without jumps, not by 1. It must be continuous, or only steps."
        )
    remedy = (
        "A total of 1 can fix one symbol only."
        if unknowns[1:]
        else "Correct it, or put a symbol in for a constant."
    )
    return InputError(f"{what} {_text(found)}, not to 1. {remedy}")


def _total(s: Solver, var: Var, law: Listed | Formulas) -> Chain:
    reason = why("total_is_one")
    if isinstance(law, Listed):
        return s.closed(step(Chain(ONE), total(shortened(chance for _, chance in law.rows)), reason))
    _require_no_overlap(s, law)
    return s.closed(Region(s, CERTAIN, also=var).worked(Chain(ONE), reason))


def _solved(
    s: Solver, var: Var, symbol: Sym, chain: Chain, scope: Scope
) -> tuple[Setting, dict[Expr, tuple[Block, ...]]]:
    valid, fault = [], None
    for zero in zeros(formula_of(chain.last) - 1, formula_of(symbol), Witness({})):
        value = s.shown(zero)
        setting = s.setting.with_values({symbol: value})
        setting = replace(setting, constants={**setting.constants, symbol: value})
        try:
            if next(points(setting), None) is not None:
                valid.append((with_total_of_one(setting, var, scope)[0], value))
        except (InputError, ZeroDivisionError) as error:
            fault = (
                InputError(f"a total of 1 needs {symbol.name} = {_text(value)}, but then {error}")
                if isinstance(error, InputError)
                else fault
            )
    if len(valid) != 1:
        many = InputError(f"several values of {symbol.name} make the total 1. Put the one that you mean in.")
        raise (
            many
            if valid
            else fault or InputError(f"no value of {symbol.name} makes the total 1. Check the formula.")
        )
    ((setting, value),) = valid
    closing = Chain(symbol, with_decimal=True).then(value, why("solved_for", symbol=symbol))
    return setting, {symbol: (replace(chain, once=True), replace(closing, once=symbol))}


def _axes(law: Formulas) -> list[Axis]:
    return [Axis(slot, law.is_discrete) for slot in SLOTS[: len(law.names)]]


def _place(law: Formulas, witness: Witness) -> str:
    values = (witness.values[formula_of(slot)] for slot in SLOTS[: len(law.names)])
    pairs = zip(law.names, values, strict=True)
    return ", ".join(f"{name.lower()} = {_text(Rounded(normal(value)))}" for name, value in pairs)


def _require_no_overlap(s: Solver, law: Formulas) -> None:
    def overlap(witness: Witness) -> Body | None:
        return Body(ONE, ONE, ()) if sum(witness.holds(where) for where, _ in law.pieces) > 1 else None

    if law.pieces[1:] and (found := regions.cells(_axes(law), overlap, s.witness)):
        place = _place(law, found[0].ranges[-1].witness)
        raise InputError(f"two pieces overlap, as at {place}. Give each range one formula.")


def _require_a_law(s: Solver, var: Var, law: Listed | Formulas) -> None:
    """No probability or density may be negative, and a cdf must not jump."""
    if isinstance(law, Listed):
        for values, chance in law.rows:
            if not s.witness.is_at_most(sympy.S.Zero, formula_of(chance)):
                raise InputError(f"the probability of {', '.join(map(str, values))} is negative. Correct it.")
        return

    def negative(witness: Witness) -> Body | None:
        body = regions.body_at((law.pieces,), CERTAIN, ONE, witness)
        return body if body and witness.sign(body.formula) < 0 else None

    own = Witness(s.witness.values, s.witness.whole)
    try:
        found = [cell.ranges[-1].witness for cell in regions.cells(_axes(law), negative, own)]
        s.witness.met |= own.met
    except Beyond:
        found = [each for each in _sampled(law, s.witness) if negative(each)]
    if found:
        what = (
            "the cdf falls"
            if law.cumulative
            else f"the {'pmf' if law.is_discrete else 'density'} is negative"
        )
        raise InputError(f"{what} at {_place(law, found[0])}. Check the formula and its range.")
    _require_continuity(s, law)


def _sampled(law: Formulas, witness: Witness) -> Iterator[Witness]:
    """Points all over the support, for a formula whose zeros have no closed form."""
    axes = _axes(law)
    for cell in regions.cells(axes, partial(regions.body_at, (law.pieces,), CERTAIN, ONE), witness):
        found = [witness]
        for axis, stretch in zip(axes, cell.ranges, strict=True):
            found = [
                outer.also(
                    formula_of(axis.letter), formula_of(piece.inside(share, axis.is_whole)), axis.is_whole
                )
                for outer in found
                for piece in (
                    Piece(ONE, *(None if end is None else tree_of(outer.number(end)) for end in stretch[:2])),
                )
                for share in _SHARES
            ]
        yield from found


def _require_continuity(s: Solver, law: Formulas) -> None:
    """The cdf must start from 0, and each piece from where the one before has ended."""
    if not law.cumulative:
        return
    x, level = formula_of(SLOTS[0]), sympy.S.Zero
    for stretch in sweep(
        x, False, lambda at: next(own for where, own in law.cumulative if at.holds(where)), s.witness
    ):
        end, start = calculus.between(formula_of(stretch.result), x, stretch.low, stretch.high, s.witness)
        if not same(normal(start), normal(level)):
            place = "−∞" if stretch.low is None else _text(tree_of(stretch.low))
            raise InputError(f"the cdf jumps at {place}. It must be continuous from 0 to 1, or only steps.")
        level = end
