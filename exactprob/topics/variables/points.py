"""Values for the symbols of a problem, at which comparisons are decided and formulas are checked."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, pairwise, permutations
from random import Random

import sympy

from exactprob.core.errors import REFUSALS
from exactprob.core.expr.nodes import Expr, Num, Relation, Sym, relation
from exactprob.core.expr.symbols import Point
from exactprob.core.expr.walking import walk
from exactprob.topics.variables.engine.trees import Formula, formula_of, plainest
from exactprob.topics.variables.engine.witness import Witness, zeros
from exactprob.topics.variables.setting import Setting, symbols_in

_WHOLE = tuple(map(Fraction, (7, 3, 12, 5, 2, 19, 1, 4, 31)))
_REAL = tuple(map(Fraction, ("3/10", "7/5", "7/10", "23/10", "43/10", "1/7", "-6/5", "87/10")))
_TRIED = 200
_POINTS_CHECKED = 2


def points(setting: Setting, *nodes: Expr) -> Iterator[Point]:
    """Points that meet the setting's requirements. Without symbols there is one, which is empty."""
    names = sorted(setting.symbols | symbols_in(*map(setting.expanded, nodes)))
    if not names:
        yield {}
        return
    whole = setting.whole_symbols.union(*map(setting.whole_symbols_of, nodes))
    own = sorted(
        {node.value for tree in (*setting.trees(), *nodes) for node in walk(tree) if isinstance(node, Num)}
    )
    between = [low + (high - low) * Fraction(3, 7) for low, high in pairwise((*own, 2 * max(own, default=0)))]
    choices = {True: (*_WHOLE, *(Fraction(int(value)) for value in between)), False: (*_REAL, *between)}
    random, seen = Random(0), list[Point]()
    for attempt in range(_TRIED):
        places = {kind: iter(range(attempt, attempt + len(names))) for kind in choices}
        point = {
            name: values[next(places[name in whole]) % len(values)]
            if attempt < 4 or len(names) == 1
            else random.choice(values)
            for name in names
            for values in (choices[name in whole],)
        }
        if point not in seen and len(set(point.values())) == len(point) and setting.allows(point):
            seen.append(point)
            yield point


def witness_at(point: Point, setting: Setting, *nodes: Expr) -> Witness:
    whole = setting.whole_symbols.union(*map(setting.whole_symbols_of, nodes))
    values = {sympy.Symbol(name): sympy.Rational(value) for name, value in point.items()}
    return Witness(values, frozenset(symbol for symbol in values if symbol.name in whole))


def other_points(witness: Witness, point: Point, setting: Setting, *nodes: Expr) -> list[Point]:
    """Further points at which all that was assumed of the symbols holds, with a new value for each if possible."""
    found = [point]

    def is_alike(other: Point) -> bool:
        at = witness_at(other, setting, *nodes)
        return all(_has_sign(at, formula, signs) for formula, signs in witness.met.items())

    candidates = (
        [other for other in islice(points(setting, *nodes), 1, 60) if other != point] if point else []
    )
    while candidates and len(found) < _POINTS_CHECKED:
        candidates.sort(key=lambda other: sum(other[name] == each[name] for each in found for name in each))
        if is_alike(other := candidates.pop(0)):
            found.append(other)
    return found[1:]


def as_condition(formula: Formula, signs: frozenset[int]) -> Relation:
    """formula > 0 as a reader would write it, with nothing subtracted."""
    formula = formula.expand() if formula.is_polynomial() else formula
    sign = {(1,): ">", (0, 1): "≥", (0,): "=", (-1,): "<"}[tuple(sorted(signs))]
    if len(formula.free_symbols) == 1 and formula.is_polynomial() and formula.as_poly().degree() == 1:
        slope, rest = formula.as_poly().all_coeffs()
        turned = {">": "<", "≥": "≤", "<": ">", "=": "="}[sign]
        return relation(
            plainest(*formula.free_symbols), sign if slope > 0 else turned, plainest(-rest / slope)
        )
    terms = sympy.Add.make_args(formula)
    right = -sympy.Add(*(term for term in terms if term.could_extract_minus_sign()))
    return relation(plainest(formula + right), sign, plainest(right))


def conditions_of(witness: Witness, setting: Setting) -> list[Relation]:
    """What a calculation has assumed of its symbols, beyond what the problem requires of them anyway."""
    others = [witness_at(point, setting) for point in islice(points(setting), 24)] if witness.met else []

    def is_news(formula: Formula, signs: frozenset[int]) -> bool:
        is_own = formula.free_symbols <= others[0].values.keys()
        return formula.expand() != 0 and not (
            is_own and all(_has_sign(other, formula, signs) for other in others)
        )

    assumed = (
        bound for each in witness.met.items() if is_news(*each) for bound in _as_bounds(*each, witness)
    )
    tightest: dict[object, tuple[Formula, Relation]] = {}
    for condition in (as_condition(*each) for each in assumed if is_news(*each)):
        (left, right), (sign,) = condition.terms, condition.signs
        if isinstance(left, Sym) and not symbols_in(right) and sign != "=":
            reach = formula_of(right) * (1 if sign in ">≥" else -1)
            known = tightest.get((left, sign in ">≥"))
            if known is None or reach > known[0] or (reach == known[0] and sign in "<>"):
                tightest[left, sign in ">≥"] = reach, condition
        else:
            tightest[condition] = None, condition
    return _joined([condition for _, condition in tightest.values()])


def _as_bounds(
    formula: Formula, signs: frozenset[int], witness: Witness
) -> list[tuple[Formula, frozenset[int]]]:
    """A condition on one symbol, such as 1 − x² > 0, as the nearest places where it could change."""
    x, *more = formula.free_symbols
    if more or signs == {0} or not formula.diff(x).has(x):
        return [(formula, signs)]
    try:
        gaps = [x - zero for zero in zeros(formula, x, Witness({}))]
    except REFUSALS:
        return [(formula, signs)]
    sides = [witness.peek(gap) for gap in gaps]
    if 0 in sides:
        return [(formula, signs)]
    return [
        (side * gap, signs if 0 in signs else frozenset((1,))) for side, gap in zip(sides, gaps, strict=True)
    ]


def _joined(conditions: list[Relation]) -> list[Relation]:
    """k ≥ 0 and n ≥ k as 0 ≤ k ≤ n."""
    turned = {">": "<", "≥": "≤"}
    for low, high in permutations(conditions, 2):
        if (
            len(low.signs) == len(high.signs) == 1
            and low.signs[0] in turned
            and isinstance(low.terms[0], Sym)
        ):
            (letter, start), sign = low.terms, high.signs[0]
            less, more = high.terms[:: -1 if sign in turned else 1]
            if less == letter and sign != "=":
                both = Relation((start, letter, more), (turned[low.signs[0]], turned.get(sign, sign)))
                return _joined([both if each is low else each for each in conditions if each is not high])
    return conditions


def _has_sign(witness: Witness, formula: Formula, signs: frozenset[int]) -> bool:
    try:
        return witness.peek(formula) in signs
    except REFUSALS:
        return False
