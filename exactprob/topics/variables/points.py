"""Values for the symbols of a problem, at which comparisons are decided and formulas are checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, pairwise
from random import Random

import sympy

from exactprob.core.errors import REFUSALS
from exactprob.core.expr.nodes import Expr, Num, Relation, Sym, relation, walk
from exactprob.core.expr.symbols import Point
from exactprob.topics.variables.engine.trees import Formula, formula_of, plainest
from exactprob.topics.variables.engine.witness import Witness, zeros
from exactprob.topics.variables.setting import Setting, symbols_in

_WHOLE = tuple(map(Fraction, (7, 3, 12, 5, 2, 19, 1, 4, 31)))
_REAL = tuple(map(Fraction, ("3/10", "7/5", "7/10", "23/10", "43/10", "1/7", "-6/5", "87/10")))
_TRIED = 200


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
    tightest: dict[object, tuple[Formula, Relation]] = {}
    for formula, signs in witness.met.items():
        is_own = formula.free_symbols <= others[0].values.keys()
        if formula.expand() == 0 or (is_own and all(_has_sign(other, formula, signs) for other in others)):
            continue
        condition = as_condition(formula, signs)
        (left, right), (sign,) = condition.terms, condition.signs
        if isinstance(left, Sym) and not symbols_in(right) and sign != "=":
            reach = formula_of(right) * (1 if sign in ">≥" else -1)
            known = tightest.get((left, sign in ">≥"))
            if known is None or reach > known[0] or (reach == known[0] and sign in "<>"):
                tightest[left, sign in ">≥"] = reach, condition
        else:
            tightest[condition] = None, condition
    found = {key: condition for key, (_, condition) in tightest.items()}
    for key, low in list(found.items()):
        if isinstance(key, tuple) and key[1] and (high := found.pop((key[0], False), None)):
            found[key] = Relation(
                (low.terms[1], *high.terms), ("<" if low.signs == (">",) else "≤", *high.signs)
            )
    return [each for key, each in found.items() if isinstance(key, tuple) or not _follows(each, tightest)]


def _follows(condition: Relation, bounds: Mapping[object, tuple[Formula, Relation]]) -> bool:
    """Whether a condition on one symbol cannot change between that symbol's bounds."""
    formula = formula_of(condition.terms[0] - condition.terms[1])
    if len(formula.free_symbols) != 1:
        return False
    (x,) = formula.free_symbols
    low, high = (bounds.get((Sym(x.name), side), (-sympy.oo,))[0] for side in (True, False))
    try:
        return not any(low < zero < -high for zero in zeros(formula, x, Witness({})))
    except REFUSALS:
        return False


def _has_sign(witness: Witness, formula: Formula, signs: frozenset[int]) -> bool:
    try:
        return witness.peek(formula) in signs
    except REFUSALS:
        return False
