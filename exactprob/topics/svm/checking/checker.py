"""Gives each term and query of a machine its value, from the points and the tested α and b alone."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from operator import mul
from random import Random

from exactprob.core.derivation.answers import Answer, Equation, Items, Labels, Undefined
from exactprob.core.errors import NotChecked, NoValue
from exactprob.core.exact.numbers import Value, Values, read_number
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.events import Is, both, conjuncts
from exactprob.core.expr.nodes import Ask, Expr, Known, Label, Num, Sub, Sym, number
from exactprob.core.expr.walking import rewrite, walk
from exactprob.files.tables.data import Data
from exactprob.topics.shared.classifier import ClassifierChecker, Folds, Winners
from exactprob.topics.svm import terms
from exactprob.topics.svm.checking.kernel_sums import Number, feature_map, margin_width
from exactprob.topics.svm.checking.training_rows import TrainingRows
from exactprob.topics.svm.sample import Point

_TERMS = (terms.Own, terms.OnBoundary, terms.Cell, terms.RowCount, terms.NthRow, terms.Tightest)
_AT_POINTS = ("f", "K", "φ")
# The sign of y f(x) − 1, and for a row that falls short that of y f(x).
_SIDES: dict[terms.Position, tuple[int, ...]] = {
    "outside": (1,),
    "on": (0,),
    "inside": (-1, 1),
    "on_boundary": (-1, 0),
    "misclassified": (-1, -1),
}
_POINTS_TRIED = 4
_TOO_NEAR = "the side of a point that lies very near to an RBF machine's boundary or margin"


class SvmChecker(ClassifierChecker):
    """`labels` are the two classes, in the order in which a tie names them."""

    def __init__(self, rows: TrainingRows, labels: tuple[str, ...]) -> None:
        self._rows, self._labels = rows, labels

    def defines(self, name: Expr) -> bool:
        if isinstance(name, Sub):
            return isinstance(name.indices[0], Num)
        if isinstance(name, Ask):
            return name.name not in _AT_POINTS or all(
                isinstance(point, Known) or self.defines(point) for point in name.args
            )
        return isinstance(name, _TERMS)

    def leaf(self, node: Expr) -> Value | Values:
        rows = self._rows
        match node:
            case Sub(base, (Num(index),)):
                return self._indexed(base, int(index) - 1)
            case Ask():
                return self._at_points(node) if node.name in _AT_POINTS else self._asked(node)
            case terms.B:
                return rows.optimum.proposed.bias
            case terms.CAP if rows.C is not None:
                return rows.C
            case terms.OPTIMAL_W:
                return _unpacked(self._weights()) if rows.kernel.is_linear else self._mapped_weights()
            case terms.OnBoundary(feature=feature):
                return self._point_on_boundary()[feature]
            case terms.Cell(row, column):
                return read_number(rows.data.column(column).cells[row])
            case terms.RowCount(case):
                return Fraction(len(rows.optimum.rows[case]))
            case terms.NthRow(case, place) if place < len(rows.optimum.rows[case]):
                return Fraction(rows.optimum.rows[case][place] + 1)
            case terms.Tightest(case):
                return rows.sums.value(rows.optimum.tightest(case))
        return super().leaf(node)

    def answer(self, query: Expr) -> Answer:
        match query:
            case terms.Lies(row, position):
                margin = self._rows.optimum.margin_of(row)
                return all(map(self._has_sign, (margin - 1, margin), _SIDES[position]))
            case Ask("support_vectors"):
                return Items(tuple(str(row + 1) for row in self._rows.optimum.proposed.alphas))
            case Ask("classify"):
                return Labels(self._winners(self._decision(self._named_point(query))), self._labels)
        return super().answer(query)

    def confirms(self, query: Expr, answer: Answer) -> bool:
        if isinstance(query, Ask) and query.name == "classify" and isinstance(answer, Labels):
            signs = [sign for sign in (-1, 0, 1) if sorted(self._classes(sign)) == sorted(answer.winners)]
            return any(self._has_sign(self._decision(self._named_point(query)), sign) for sign in signs)
        if query == Ask("boundary"):
            return self._is_boundary(answer)
        if super().confirms(query, answer):
            return True
        if (
            not isinstance(query, Ask)
            and not self._rows.sums.is_exact
            and self._may_divide_by_zero(query, answer)
        ):
            raise NotChecked("a calculation with an RBF machine's values, of which one is 0 or very near it")
        return False

    def winners(self, rows: Data, folds: Folds | None) -> list[Winners]:
        return list(map(self._winners, self._decisions(rows, folds)))

    def confidence(self, label: str, rows: Data, folds: Folds | None) -> list[Value]:
        sums, sign = self._rows.sums, 1 if label == self._rows.positive else -1
        scores = [sign * found for found in self._decisions(rows, folds)]
        if not sums.can_order(scores):
            raise NotChecked("the order of an RBF machine's scores, of which two are equal or very near")
        return list(map(sums.value, scores))

    def scores(self, rows: Data, folds: Folds | None) -> list[dict[str, Value]]:
        return [{self._rows.positive: self._rows.sums.value(f)} for f in self._decisions(rows, folds)]

    def _is_boundary(self, answer: Answer) -> bool:
        """Whether left − right is one multiple of f at each of some seeded points."""
        if self._rows.optimum.is_flat() or not isinstance(answer, Equation):
            return self._rows.optimum.is_flat() and isinstance(answer, Undefined)
        random, ratios = Random(1), set()
        for _ in range(_POINTS_TRIED):
            point = tuple(Fraction(random.randrange(1, 10**6), 1009) for _ in self._rows.features)
            at: dict[Expr, Expr] = {
                terms.OnBoundary(name, feature=place): number(point[place])
                for place, name in enumerate(self._rows.features)
            }
            ratios.add(as_fraction(rewrite(answer.left - answer.right, at.get)) / self._decision(point))
        return len(ratios) == 1 and 0 not in ratios

    def _decisions(self, rows: Data, folds: Folds | None) -> list[Number]:
        return self._rows.decisions(rows) if folds is None else self._rows.held_out(folds)

    def _classes(self, sign: int) -> Winners:
        """The class for that sign of f, or on the boundary both."""
        positive = self._rows.positive
        return tuple(name for name in self._labels if sign == 0 or (name == positive) == (sign > 0))

    def _winners(self, decision: Number) -> Winners:
        sign, *others = self._rows.sums.signs(decision)
        if others:
            raise NotChecked(_TOO_NEAR)
        return self._classes(sign)

    def _has_sign(self, found: Number, sign: int) -> bool:
        """An interval around 0 confirms a 0, as far as intervals can, and no other sign."""
        signs = self._rows.sums.signs(found)
        if len(signs) > 1 and sign != 0:
            raise NotChecked(_TOO_NEAR)
        return sign in signs

    def _may_divide_by_zero(self, calculation: Expr, answer: Answer) -> bool:
        """An interval around 0 may stand for 0 itself, or for a tiny number whose reciprocal it cannot give."""
        if isinstance(answer, Undefined):
            return True
        sums, parts = self._rows.sums, (part for part in walk(calculation) if isinstance(part, Ask))
        return any(len(sums.signs(sums.number(self.value(part)))) > 1 for part in parts)

    def _indexed(self, base: Expr, index: int) -> Value | Values:
        rows = self._rows
        match base:
            case terms.OTHER_ALPHA:
                return rows.other_alphas.get(index, Fraction(0))
            case Sym("alpha"):
                return self._alphas.get(index, Fraction(0))
            case Sym("y"):
                return Fraction(rows.signs[index])
            case Sym("x"):
                return _unpacked(rows.sums.point(index))
            case Sym("xi"):
                return rows.sums.value(rows.optimum.slack(index))
            case Sym("w"):
                return self._weights()[index]
        raise NoValue(base)

    def _at_points(self, term: Ask) -> Value | Values:
        rows = self._rows
        if term.name == "f" and isinstance(row := term.args[0], Sub):
            return rows.sums.value(rows.optimum.decision_of(int(as_fraction(row.indices[0])) - 1))
        point, *others = map(self._point, term.args)
        if isinstance(term, terms.InSpan):
            return tuple(rows.sums.entry(point, rows.sums.point(other)) for other in term.rows)
        if term.name == "φ":
            return feature_map(rows.kernel, point)
        return rows.sums.entry(point, *others) if others else rows.sums.value(self._decision(point))

    def _asked(self, query: Ask) -> Value | Values:
        rows, optimum = self._rows, self._rows.optimum
        match query.name, query.args:
            case "weights", _:
                return self._weights()
            case "weight", (Label(feature),):
                return self._weights()[rows.features.index(feature)]
            case "bias", _:
                return optimum.proposed.bias
            case "alpha", (Label(row),):
                return self._alphas.get(int(read_number(row)) - 1, Fraction(0))
            case "slack", (Label(row),):
                return rows.sums.value(optimum.slack(int(read_number(row)) - 1))
            case "margin", _:
                return self._width()
            case "objective", _:
                return rows.sums.value(optimum.objective())
            case "decision", _:
                return rows.sums.value(self._decision(self._named_point(query)))
        raise NoValue(query)

    @property
    def _alphas(self) -> Mapping[int, Value]:
        return self._rows.optimum.proposed.alphas

    def _point(self, name: Expr) -> Point:
        found = self.value_or_vector(name)
        return tuple(map(read_number, found if isinstance(found, tuple) else (found,)))

    def _named_point(self, query: Ask) -> Point:
        parts = conjuncts(both(*query.args, *query.given))
        values = {part.var.name: part.value for part in parts if isinstance(part, Is)}
        return tuple(read_number(values[name]) for name in self._rows.features)

    def _decision(self, point: Point) -> Number:
        return self._rows.optimum.decisions([self._rows.sums.scale(point)])[0]

    def _width(self) -> Value:
        optimum = self._rows.optimum
        if optimum.is_flat():
            raise ZeroDivisionError
        return margin_width(self._rows.sums.value(optimum.norm_squared))

    def _weights(self) -> tuple[Fraction, ...]:
        if not self._rows.kernel.is_linear:
            raise ZeroDivisionError
        return self._rows.optimum.weights

    def _mapped_weights(self) -> Values:
        """w in the feature space of a polynomial kernel."""
        rows = self._rows
        beta = [rows.signs[row] * alpha for row, alpha in self._alphas.items()]
        images = (feature_map(rows.kernel, rows.sums.point(row)) for row in self._alphas)
        return tuple(added(map(normal, map(mul, beta, column))) for column in zip(*images, strict=True))

    def _point_on_boundary(self) -> Point:
        """A seeded point, moved along one axis until f is 0."""
        weights, random = self._weights(), Random(0)
        point = [Fraction(random.randrange(1, 10**6), 1009) for _ in weights]
        axis = next(place for place, weight in enumerate(weights) if weight)
        point[axis] -= self._decision(tuple(point)) / weights[axis]
        return tuple(point)


def _unpacked(vector: tuple[Fraction, ...]) -> Value | Values:
    return vector if len(vector) > 1 else vector[0]
