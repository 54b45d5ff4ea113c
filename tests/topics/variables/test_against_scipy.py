"""Random laws and regions, against scipy's distributions and its numerical integration."""

from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats
from support import quick

import exactprob as ep

few = settings(quick, max_examples=6)
whole, tenths = st.integers(1, 9), st.integers(1, 9).map(lambda top: F(top, 10))
# Each takes three random numbers: two whole ones and a probability.
LAWS = {
    "Bernoulli": lambda a, b, p: (f"Bernoulli({p})", stats.bernoulli(float(p))),
    "Binomial": lambda a, b, p: (f"Binomial({a * b}, {p})", stats.binom(a * b, float(p))),
    "Poisson": lambda a, b, p: (f"Poisson({a + p})", stats.poisson(float(a + p))),
    "DiscreteUniform": lambda a, b, p: (f"Uniform({a - 3}..{a + b})", stats.randint(a - 3, a + b + 1)),
    "Geometric": lambda a, b, p: (f"Geometric({p})", stats.geom(float(p))),
    "failures": lambda a, b, p: (f"NegativeBinomial({a}, {p}, counts = failures)", stats.nbinom(a, float(p))),
    "trials": lambda a, b, p: (f"NegativeBinomial({a}, {p})", stats.nbinom(a, float(p), loc=a)),
    "Hypergeometric": lambda a, b, p: (f"Hypergeometric(12, {a}, {b})", stats.hypergeom(12, a, b)),
    "Uniform": lambda a, b, p: (f"Uniform({-p}, {a})", stats.uniform(float(-p), float(a + p))),
    "Beta": lambda a, b, p: (f"Beta({a}, {b})", stats.beta(a, b)),
    "Normal": lambda a, b, p: (f"Normal(mean = {a}, variance = {b + p})", stats.norm(a, float(b + p) ** 0.5)),
    "Exponential": lambda a, b, p: (f"Exponential(mean = {a + p})", stats.expon(scale=float(a + p))),
    "any beta": lambda a, b, p: (f"Beta({a * p}, {b + p})", stats.beta(float(a * p), float(b + p))),
    "any gamma": lambda a, b, p: (f"Gamma(shape = {a * p}, scale = {b})", stats.gamma(float(a * p), scale=b)),
    "Gamma": lambda a, b, p: (f"Gamma(shape = {a}, rate = {p})", stats.gamma(a, scale=float(1 / p))),
}


def value(model, query):
    solution = model.solve(query)
    assert solution.verify()
    return float(solution.value)


def near(expected):
    return pytest.approx(expected, rel=1e-7, abs=1e-9)


@pytest.mark.parametrize("law", LAWS.values(), ids=LAWS)
@settings(quick, max_examples=3)
@given(whole, whole, tenths, st.integers(1, 40))
def test_a_named_law(law, a, b, p, width):
    text, peer = law(a, b, p)
    model, low = ep.Variables(X=text), F(peer.mean() - 0.3).limit_denominator(4)
    high = low + F(width, 8)
    ends = [float(end) // 1 if hasattr(peer.dist, "pmf") else float(end) for end in (low, high)]
    assert value(model, f"P({low} < X <= {high})") == near(peer.cdf(ends[1]) - peer.cdf(ends[0]))
    assert value(model, f"P(2 * X > {2 * high})") == near(peer.sf(ends[1]))
    assert value(model, "expectation(X^2)") == near(peer.var() + peer.mean() ** 2)
    assert float(model.solve("quantile(X, 0.83)").value) == near(peer.ppf(0.83))


@few
@given(whole, whole, tenths, st.integers(0, 12))
def test_sums_stay_in_their_family(a, b, p, x):
    copies = {"B": f"Binomial({b}, {p})", "N": f"Poisson({p})", "T": f"Exponential(mean = {b})"}
    model = ep.Variables(**{name: {"is": law, "copies": a + 2} for name, law in copies.items()})
    assert value(model, f"P(sum(B) <= {x})") == near(stats.binom((a + 2) * b, float(p)).cdf(x))
    assert value(model, f"P(mean(N) > {x}/7)") == near(stats.poisson(float((a + 2) * p)).sf(x * (a + 2) // 7))
    assert value(model, f"P(mean(T) < {x})") == near(stats.gamma(a + 2, scale=b / (a + 2)).cdf(x))
    assert value(model, f"P(max(T) > {x})") == near(1 - stats.expon(scale=b).cdf(x) ** (a + 2))


@few
@given(st.integers(-3, 3), st.integers(1, 4), tenths, st.integers(1, 3))
def test_a_region_between_a_line_and_a_parabola(slope, bend, height, power):
    density = {"0 <= x <= 1, 0 <= y <= 2 - x": f"c * (x^{power} + y)"}
    model = ep.Variables(**{"X, Y": {"density": density}}, symbols=["c"])

    def mass(low, high):
        def inner(x):
            first, last = (min(max(end(x), 0), 2 - x) for end in (low, high))
            return max(last - first, 0) * (x**power + (first + last) / 2)

        return integrate.quad(inner, 0, 1, points=[k / 60 for k in range(1, 60)], limit=900, epsabs=1e-12)[0]

    expected = mass(lambda x: float(height) + slope * x, lambda x: 1 + bend * x * x) / mass(
        lambda x: 0, lambda x: 2
    )
    assert value(model, f"P({height} + ({slope}) * X < Y < 1 + {bend} * X^2)") == near(expected)


@few
@given(whole, whole, st.integers(-3, 3).filter(bool), tenths)
def test_the_law_of_a_sum_of_two_uniforms(a, b, factor, share):
    model = ep.Variables(X=f"Uniform(0, {a})", Y=f"Uniform(1, {b + 1})", Z=f"X + ({factor}) * Y")
    z = factor * (1 + b * share) + a * share**2
    kinks = [y for x in (0, a) if 1 < (y := float((z - x) / factor)) < b + 1]
    below = integrate.quad(
        lambda y: stats.uniform(0, a).cdf(float(z) - factor * y) / b, 1, b + 1, points=kinks or None
    )
    assert float(model.solve("cdf(Z)").value.subs("z", z)) == near(below[0])
    assert float(model.solve("density(Z)").value.integrate(("z", -40, z))) == near(below[0])


@few
@given(whole, tenths, st.integers(0, 3))
def test_two_stages(top, p, k):
    model = ep.Variables(N=f"Uniform(3..{top + 3})", H=f"Binomial(N, {p})")
    joint = [stats.binom(n, float(p)).pmf(k) for n in range(3, top + 4)]
    assert value(model, f"P(H = {k})") == near(sum(joint) / len(joint))
    mean = sum(n * chance for n, chance in enumerate(joint, 3)) / sum(joint)
    assert value(model, f"expectation(N | H = {k})") == near(mean)
