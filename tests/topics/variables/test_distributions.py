"""exactprob.distributions"""

import pickle
from fractions import Fraction as F

import pytest
from scipy import stats

import exactprob as ep
from exactprob import distributions as d


@pytest.mark.parametrize(
    ("variable", "peer"),
    [
        (d.Bernoulli(F(1, 3)), stats.bernoulli(1 / 3)),
        (d.Binomial(20, "0.4"), stats.binom(20, 0.4)),
        (d.Poisson(2.5), stats.poisson(2.5)),
        (d.Geometric("1/4"), stats.geom(0.25)),
        (d.NegativeBinomial(3, 0.5, counts="failures"), stats.nbinom(3, 0.5)),
        (d.Hypergeometric(20, 7, 5), stats.hypergeom(20, 7, 5)),
        (d.Uniform(range(1, 7)), stats.randint(1, 7)),
        (d.Uniform(-1, 3), stats.uniform(-1, 4)),
        (d.Beta(2, 3), stats.beta(2, 3)),
        (d.Normal(mean=1, variance=4), stats.norm(1, 2)),
        (d.Exponential(mean=5), stats.expon(scale=5)),
        (d.Gamma(2, scale=3), stats.gamma(2, scale=3)),
    ],
)
def test_each_law_agrees_with_scipy(variable, peer):
    found = ep.P(variable > 2), ep.E(variable), ep.Var(variable)
    assert all(solution.verify() for solution in found)
    assert list(map(float, found)) == pytest.approx([peer.sf(2), peer.mean(), peer.var()])


def test_a_law_as_an_object_is_its_text():
    x, model = d.Binomial(20, "0.4", name="X"), ep.Variables(X="Binomial(20, 0.4)")
    assert str(ep.P((x >= 8) & (x <= 11))) == str(model.solve("P(X >= 8 and X <= 11)"))
    assert str(ep.E(2 * x + 1)) == str(model.solve("expectation(2 * X + 1)"))
    assert x.distribution().as_dict()[20] == F(2, 5) ** 20
    assert pickle.loads(pickle.dumps(ep.Var(x))) == F(24, 5)


def test_each_call_makes_an_independent_variable():
    first, second = d.Poisson(2), d.Poisson(2, name="X")
    assert (ep.Var(first - second), ep.Var(first + first)) == (4, 8)
    assert repr(first + second > 1).startswith("<Event Y + X > 1, where Y ∼ ")
    assert repr(d.Binomial(20, 0.4)) == "<RandomVariable X, where X ∼ Bin(20, 0.4)>"


def test_a_parameter_may_be_a_variable_or_a_symbol():
    rolled = d.Uniform(range(1, 7), name="N")
    heads = d.Binomial(rolled, F(1, 2), name="H")
    assert (ep.P(heads == 2), ep.P(rolled == 4, given=heads == 2)) == (F(33, 128), F(8, 33))
    assert ep.E(d.Binomial((rolled + 1).named("M"), "1/2")) == F(9, 4)
    assert str(ep.E(d.Binomial("n", "p")).value) == "n*p"


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: d.Normal(100, 15), "sd=…"),
        (lambda: d.Exponential(2), "rate=…"),
        (lambda: d.Normal(mean=0), "lacks its"),
        (lambda: d.Binomial(5, 1.5), "p"),
        (lambda: d.Uniform(range(0, 9, 2)), "whole numbers"),
        (lambda: d.Poisson(1, name="X") > d.Poisson(1, name="X"), "two different variables"),
        (lambda: d.Poisson(1) + ep.Draw(items="d6")["pips"], "two different models"),
        (lambda: d.Poisson(ep.Draw(items="d6")["pips"]), "two different models"),
    ],
)
def test_misuse_is_refused(misuse, advice):
    with pytest.raises(ep.InputError, match=advice):
        misuse()
