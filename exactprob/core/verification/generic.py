"""A seeded joint distribution with no structure beyond a stated assumption.

A law holds on it; a line that is true only of one table's numbers almost surely does not. This is
randomised identity testing, not proof. Groups of variables are mixtures of product distributions, so a
conjunction of thirty events costs thirty multiplications per component.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from random import Random

from exactprob.core.derivation.assumptions import Assumption, Factorised, Independent
from exactprob.core.derivation.world import World
from exactprob.core.errors import VerificationError
from exactprob.core.expr.boxes import Box, atoms, boxes, key_of, values_of
from exactprob.core.expr.events import Var, both, variables_in
from exactprob.core.expr.nodes import Expr, spelled_out

_COMPONENTS = range(3)
_BITS = 60  # enough that no two cuts coincide, which would give a value probability 0
_WHOLE = 2**_BITS


class _Generic(World):
    def __init__(self) -> None:
        self._random = Random(1763)
        self._weights: dict[Hashable, dict[Hashable, int]] = {}
        self._known: dict[Expr, Fraction] = {}

    def probability(self, event: Expr) -> Fraction:
        if event not in self._known:
            self._known[event] = sum((self._box(box) for box in boxes(event, opaque=True)), Fraction(0))
        return self._known[event]

    def _box(self, box: Box) -> Fraction:
        return self._mixture((), box)

    def _share(self, context: Hashable, every: Sequence[Hashable], allowed: Iterable[Hashable]) -> int:
        """The probability of the allowed values, in units of 1/_WHOLE."""
        weights = self._weights.get(context)
        if weights is None:
            cuts = [0, *sorted(self._random.getrandbits(_BITS) for _ in every[1:]), _WHOLE]
            weights = self._weights[context] = {value: cuts[i + 1] - cuts[i] for i, value in enumerate(every)}
        return sum(map(weights.__getitem__, allowed))

    def _mixture(self, context: Hashable, box: Box, components: Iterable[int] = _COMPONENTS) -> Fraction:
        weight = sum(
            self._share(context, _COMPONENTS, (component,))
            * math.prod(self._share((context, component, key), values_of(key), box[key]) for key in box)
            for component in components
        )
        return Fraction(weight, _WHOLE ** (len(box) + 1))


class _WithIndependence(_Generic):
    def __init__(self, assumption: Independent) -> None:
        super().__init__()
        events = both(*(given for given in assumption.given if not isinstance(given, Var)))
        listed = [given for given in assumption.given if isinstance(given, Var)]
        self._conditions = tuple(dict.fromkeys([*listed, *map(key_of, atoms(events))]))
        self._where = boxes(events, opaque=True)
        parts = list(spelled_out(assumption.parts))
        self._groups = [{*variables_in(part), *atoms(part)} for part in parts]
        if sum(map(len, self._groups)) != len(set().union(*self._groups)):
            raise VerificationError("an assumed independence names one variable on both sides")

    def _group_of(self, key: Expr) -> int | None:
        named: set[Expr] = {key} if isinstance(key, Var) else set(variables_in(key)) or {key}
        return next((index for index, group in enumerate(self._groups) if named <= group), None)

    def _box(self, box: Box) -> Fraction:
        rest = {key: values for key, values in box.items() if key not in self._conditions}
        allowed = ([v for v in values_of(key) if key not in box or v in box[key]] for key in self._conditions)
        result = Fraction(0)
        for case in product(*allowed):
            fixed: Box = {key: frozenset((value,)) for key, value in zip(self._conditions, case, strict=True)}
            assumed = any(all(fixed[key] <= values for key, values in where.items()) for where in self._where)
            inside = self._apart(case, rest) if assumed else self._mixture(("free", case), rest)
            result += self._mixture((), fixed) * inside
        return result

    def _apart(self, case: Hashable, box: Box) -> Fraction:
        split: dict[int | None, Box] = {}
        for key, values in box.items():
            split.setdefault(self._group_of(key), {})[key] = values
        others = split.pop(None, None)
        if others is None:
            return math.prod((self._mixture((case, g), part) for g, part in split.items()), start=Fraction(1))
        # Other variables hang on the groups' components, summed so that many groups stay cheap.
        by_sum = {0: Fraction(1)}
        for group in range(len(self._groups)):
            extended: dict[int, Fraction] = {}
            for component in _COMPONENTS:
                weight = self._mixture((case, group), split.get(group, {}), (component,))
                for before, so_far in by_sum.items():
                    extended[before + component] = extended.get(before + component, 0) + so_far * weight
            by_sum = extended
        return sum((w * self._mixture((case, "others", s), others) for s, w in by_sum.items()), Fraction(0))


class _WithParents(_Generic):
    def __init__(self, assumption: Factorised) -> None:
        super().__init__()
        self._parents = dict(assumption.parents)

    def _box(self, box: Box) -> Fraction:
        needed = set(box)
        for var in reversed(self._parents):
            if var in needed:
                needed.update(self._parents[var])
        order = [var for var in self._parents if var in needed]
        if len(order) < len(needed):
            raise VerificationError("a step names something that is not in the assumed factorisation")
        result = 0
        for values in product(*([v for v in values_of(var) if v in box.get(var, (v,))] for var in order)):
            case = dict(zip(order, values, strict=True))
            result += math.prod(
                self._share(
                    (var, *(case[parent] for parent in self._parents[var])), values_of(var), (case[var],)
                )
                for var in order
            )
        return Fraction(result, _WHOLE ** len(order))


def generic_world(assumption: Assumption | None = None) -> World:
    if assumption is None:
        return _Generic()
    return _WithIndependence(assumption) if isinstance(assumption, Independent) else _WithParents(assumption)
