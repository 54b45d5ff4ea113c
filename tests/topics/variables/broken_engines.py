from dataclasses import replace

from exactprob.topics.shared.named_laws import FAMILIES
from exactprob.topics.variables.derivations.one_term import Ranges, Span
from exactprob.topics.variables.derivations.sums import Region
from exactprob.topics.variables.engine import calculus


def break_the_variance_of_a_binomial(monkeypatch):
    monkeypatch.setitem(FAMILIES, "binomial", replace(FAMILIES["binomial"], variance=lambda n, p: n * p * p))


def break_the_formula_of_a_poisson(monkeypatch):
    right = FAMILIES["poisson"]
    wrong = replace(right, formula=lambda x, mean: right.formula(x, mean + 1))
    monkeypatch.setitem(FAMILIES, "poisson", wrong)


def break_the_complement_of_a_range(monkeypatch):
    others = Ranges.others

    def one_too_many(self):
        return [Span(low, high if high is None else high + 1) for low, high in others(self)]

    monkeypatch.setattr(Ranges, "others", one_too_many)


def break_the_antiderivative_of_a_square(monkeypatch):
    right = calculus.antiderivative
    monkeypatch.setattr(
        calculus, "antiderivative", lambda body, x, at: right(body, x, at) + body.coeff(x, 2) * x
    )


def break_the_cells_of_a_region(monkeypatch):
    cells = Region._fewest_cells
    monkeypatch.setattr(Region, "_fewest_cells", lambda self: cells(self)[:1])
