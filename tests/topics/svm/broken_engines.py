from dataclasses import replace
from fractions import Fraction

from exactprob.topics.svm import sample
from exactprob.topics.svm.certificates import Overlap
from exactprob.topics.svm.derivations import kernel_lines
from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.solving import optima, rational, rbf


def break_the_search(monkeypatch):
    """It stops at a feasible α that is not optimal."""
    build = rational.RationalMachine.__init__
    monkeypatch.setattr(
        rational.RationalMachine,
        "__init__",
        lambda self, task, beta: build(self, task, {row: value / 2 for row, value in beta.items()}),
    )


def break_the_points_that_the_solver_sees(monkeypatch):
    """It solves another problem flawlessly."""
    read = sample.read_points

    def doubled(rows, features):
        points = read(rows, features)
        return replace(points, integers=tuple(tuple(2 * entry for entry in x) for x in points.integers))

    monkeypatch.setattr(sample, "read_points", doubled)


def break_the_polynomial_kernel(monkeypatch):
    in_integers = Kernel._in_integers

    def shifted(self, left, right):
        slope, shift, below = in_integers(self, left, right)
        return slope, 2 * shift, below

    monkeypatch.setattr(Kernel, "_in_integers", shifted)


def break_the_rbf_kernel(monkeypatch):
    distances = rbf._Kernel.distances
    monkeypatch.setattr(rbf._Kernel, "distances", lambda *given: [2 * d for d in distances(*given)])


def break_the_range_of_the_bias(monkeypatch):
    """Its middle stays, but wrong answers would be accepted."""
    find = rational._bias_range

    def widened(*given):
        low, high = find(*given)
        return low - (high - low), high + (high - low)

    monkeypatch.setattr(rational, "_bias_range", widened)


def break_the_second_optimum(monkeypatch):
    monkeypatch.setattr(optima.Optima, "another", property(lambda self: {0: Fraction(7), 1: Fraction(7)}))


def break_the_witness(monkeypatch):
    train = rational.train

    def uneven(task):
        found = train(task)
        return Overlap({0: Fraction(1), 1: Fraction(1)}) if isinstance(found, Overlap) else found

    monkeypatch.setattr(rational, "train", uneven)


def break_a_table_that_is_only_printed(monkeypatch):
    gram = kernel_lines.gram

    def relabelled(task, rows):
        points = task.sample.points.take(range(len(task.sample))[::-1])
        return gram(replace(task, sample=replace(task.sample, points=points)), rows)

    monkeypatch.setattr(kernel_lines, "gram", relabelled)
