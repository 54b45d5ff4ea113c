import tomllib
from fractions import Fraction as F
from random import Random

import pytest
import sympy
from scipy import integrate, optimize, stats
from support import run

import exactprob as ep

COIN = {"model": "Bernoulli(t)", "sample": [1, 1, 0, 1, 1], "prior": "Beta(2, 2)"}
# The posterior has the precision 1/9 + 3/4 = 31/36, and the mean (500/9 + 1504/4) × 36/31 = 501.161…
LOAVES = {
    "model": "Normal(mean = t, sd = 2)",
    "sample": [502, 497, 505],
    "prior": "Normal(mean = 500, sd = 3)",
}
WAITS = {"model": "Exponential(rate = t)", "sample": [1, 2, 4], "prior": "Gamma(shape = 2, rate = 1)"}
NORMAL = {"model": "Normal(mean = t, sd = s)", "sample": [1, 2, 6]}
LEVEL = {"model": "Uniform(t, t + 3)", "sample": [1, 3]}
# Each law in scipy, a value of t to draw from, and the range to search.
LAWS = {
    "Bernoulli(t)": (stats.bernoulli, 0.5, (0, 1)),
    "Binomial(6, t)": (lambda t: stats.binom(6, t), 0.3, (0, 1)),
    "Binomial(4, t / 2)": (lambda t: stats.binom(4, t / 2), 1.2, (0, 2)),
    "Geometric(t)": (stats.geom, 0.3, (0, 1)),
    "NegativeBinomial(3, t, counts = failures)": (lambda t: stats.nbinom(3, t), 0.4, (0, 1)),
    "Poisson(t)": (stats.poisson, 3, (0, 30)),
    "Exponential(rate = t)": (lambda t: stats.expon(scale=1 / t), 0.5, (0, 30)),
    "Exponential(mean = t)": (lambda t: stats.expon(scale=t), 4, (0, 30)),
    "Gamma(shape = 2.5, rate = t)": (lambda t: stats.gamma(2.5, scale=1 / t), 1, (0, 30)),
    "Beta(t, 1)": (lambda t: stats.beta(t, 1), 2, (0, 30)),
    "Normal(mean = t, sd = 2)": (lambda t: stats.norm(t, 2), 1, (-15, 15)),
    "Normal(mean = t, variance = t)": (lambda t: stats.norm(t, t**0.5), 4, (0, 30)),
}
PRIORS = {
    "Beta(2, 3.5)": (stats.beta(2, 3.5), ["Bernoulli(t)", "Binomial(6, t)", "Geometric(t)"]),
    "Gamma(shape = 3, scale = 0.5)": (
        stats.gamma(3, scale=0.5),
        ["Poisson(t)", "Gamma(shape = 2.5, rate = t)"],
    ),
    "Exponential(rate = 2)": (stats.expon(scale=0.5), ["Exponential(rate = t)"]),
    "Normal(mean = -1, sd = 3)": (stats.norm(-1, 3), ["Normal(mean = t, sd = 2)"]),
}


def solved(query, **keys):
    solution = ep.Estimate(symbols=["t", "s"], **keys).solve(query)
    assert solution.verify()
    return solution


def drawn(model, seed):
    """A sample, its likelihood by scipy, and the range to search."""
    law, truth, span = LAWS[model]
    values = law(truth).rvs(Random(seed).randint(3, 7), random_state=seed).tolist()
    sample = [round(x, 3) for x in values]
    return sample, lambda t: (getattr(law(t), "pmf", None) or law(t).pdf)(sample).prod(), span


def highest(curve, span):
    grid = [span[0] + (span[1] - span[0]) * step / 30 for step in range(31)]
    place = max(range(1, 30), key=lambda step: curve(grid[step]))
    bounds = grid[place - 1], grid[place + 1]
    return optimize.minimize_scalar(lambda t: -curve(t), bounds=bounds, options={"xatol": 1e-9}).x


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("model", LAWS)
def test_likelihoods_and_their_maxima_agree_with_scipy(model, seed):
    sample, likelihood, span = drawn(model, seed)
    assert float(solved("likelihood(0.7)", model=model, sample=sample)) == pytest.approx(
        likelihood(0.7), rel=1e-6, abs=0
    )
    assert float(solved("mle(t)", model=model, sample=sample)) == pytest.approx(
        highest(likelihood, span), abs=1e-5
    )


@pytest.mark.parametrize(
    ("prior", "model"), [(prior, model) for prior in PRIORS for model in PRIORS[prior][1]]
)
def test_posteriors_agree_with_quadrature(prior, model):
    sample, likelihood, span = drawn(model, 5)
    keys = {"model": model, "sample": sample, "prior": prior}

    def curve(t):
        return likelihood(t) * PRIORS[prior][0].pdf(t)

    whole, first, second = (
        integrate.fixed_quad(lambda ts, k=k: [t**k * curve(t) for t in ts], *span, n=150)[0] for k in range(3)
    )
    assert float(solved("expectation(t)", **keys)) == pytest.approx(first / whole)
    assert float(solved("variance(t)", **keys)) == pytest.approx(second / whole - (first / whole) ** 2)
    assert float(solved("map(t)", **keys)) == pytest.approx(highest(curve, span), abs=1e-5)
    assert float(solved("posterior(t)", **keys).value.subs("t", F(1, 2))) == pytest.approx(
        curve(0.5) / whole, rel=1e-6, abs=0
    )


@pytest.mark.parametrize("seed", range(3))
def test_two_unknowns_agree_with_scipy(seed):
    sample = stats.norm(5, 2).rvs(6, random_state=seed).round(1).tolist()
    normal = [float(solved(f"mle({x})", model="Normal(mean = t, sd = s)", sample=sample)) for x in "ts"]
    uniform = [float(solved(f"mle({x})", model="Uniform(t, s)", sample=sample)) for x in ("t", "s - t")]
    assert [*normal, *uniform] == pytest.approx([*stats.norm.fit(sample), *stats.uniform.fit(sample)])


@pytest.mark.parametrize(
    ("query", "model", "sample", "expected"),
    [
        ("mle(t)", "Poisson(t)", {0: 109, 1: 65, 2: 22, 3: 3, 4: 1}, F(61, 100)),  # Bortkiewicz's horse kicks
        ("mle(t)", "Uniform(1..t)", [19, 40, 42, 60], 60),
        ("mle(t)", "Uniform(-t, t)", [1.5, -4], 4),
        ("mle(t)", "Bernoulli(t)", [1, 1, 1], 1),
        ("mle(t)", "Poisson(t)", [0, 0], 0),
        ("mle(t)", "Exponential(rate = t)", [0, 0], None),
        ("mle(t)", "Normal(mean = t, sd = s)", [2, 2], None),
        ("mle(1 / t)", "Bernoulli(t)", [0, 0], None),
        ("likelihood(3)", "Uniform(0, t)", [1, 4], 0),
        ("log_likelihood(0)", "Bernoulli(t)", [1], None),
        ("likelihood", "Bernoulli(t)", {0: 700, 1: 300}, sympy.sympify("t**300 * (1 - t)**700")),
    ],
)
def test_ends_of_the_range_and_missing_maxima(query, model, sample, expected):
    assert solved(query, model=model, sample=sample).value == expected


@pytest.mark.parametrize(("heads", "tails"), [(3, 0), (2, 5), (437, 543)])
def test_the_mean_under_a_uniform_prior_is_add_one_smoothing(heads, tails):
    solution = solved(
        "expectation(t)", model="Bernoulli(t)", sample={1: heads, 0: tails}, prior="Uniform(0, 1)"
    )
    assert solution.value == F(heads + 1, heads + tails + 2)
    assert f"({heads} + 1)/({heads + tails} + 2)" in str(solution)


@pytest.mark.parametrize(
    ("query", "keys", "message"),
    [
        ("mle(t)", {"sample": []}, "the sample is empty"),
        ("mle(t)", {"sample": [1, 2]}, "cannot take the value 2"),
        ("mle(t)", {"sample": [1, 0.5]}, "takes whole numbers"),
        ("mle(t)", {"sample": {1: 4_000, 0: 4_000}}, "past the limit"),
        ("mle(t)", {"model": "Bernoulli(q)"}, "q is not a symbol"),
        ("mle(t)", {"model": "Binomial(t, 0.5)"}, "a whole number can be unknown only"),
        ("mle(t)", {"model": "Uniform(t, t + 0.5)"}, "no value of t can give this sample"),
        ("mle(t)", {"model": "Gamma(shape = t, rate = 1)", "sample": [1, 2]}, "no closed form"),
        ("mle(t)", {"model": "Bernoulli(t^2)"}, "no single peak"),
        ("mle(s)", {}, "takes one unknown"),
        ("likelihood(2)", {}, "must be a probability"),
        ("map(t)", {"prior": None}, "needs a prior"),
        ("map(t)", {"prior": "Normal(mean = 0, sd = 1)"}, "not conjugate"),
        ("map(t)", {"model": "Uniform(0, t)"}, "no conjugate prior is known"),
    ],
)
def test_bad_input_is_explained(query, keys, message):
    with pytest.raises(ep.InputError, match=message):
        solved(query, **{**COIN, **keys})


@pytest.mark.parametrize(
    ("query", "keys", "typed", "verdict", "mistake"),
    [
        ("mle(t)", COIN, "4/t = 1/(1-t), so 4(1-t) = t and t = 4/5", "correct", None),
        ("mle(t)", COIN, r"\hat{t} = 0.8, and -4/t^2 - 1/(1-t)^2 < 0", "correct", None),
        ("mle(t)", COIN, "5/7", "wrong", "prior-used"),
        ("mle(t)", WAITS, "7/3", "wrong", "reciprocal"),
        ("mle(s^2)", NORMAL, "14/2", "wrong", "divided-by-n-minus-1"),
        ("mle(t)", LEVEL, "any value between 0 and 1", "correct", None),
        ("mle(t)", LEVEL, "0.5", "correct", None),
        ("log_likelihood", COIN, "4 log t + log(1 - t)", "correct", None),
        ("likelihood", {"model": "Poisson(t)", "sample": [2, 3]}, "t^5 e^(-2t)", "other-convention", None),
        ("map(t)", COIN, "2/3", "wrong", "mean-for-mode"),
        ("posterior(t)", COIN, "the prior is Beta(2,2), so t | x ~ Beta(2+4, 2+1)", "correct", None),
        ("posterior(t)", COIN, "168 t^5 (1-t)^2 for 0 < t < 1", "correct", None),
        ("posterior(t)", COIN, "t^5 (1-t)^2", "review", None),
        ("posterior(t)", COIN, "Beta(3, 6) or Beta(6, 3)", "review", None),
        ("posterior(t)", COIN, "α' = 6, β_post = 3", "correct", None),
        ("posterior(t)", COIN, "b = 3, a = 6", "correct", None),
        ("posterior(t)", COIN, "a = 3, b = 6", "wrong", "counts-swapped"),
        ("posterior(t)", COIN, "The prior is Beta(2, 2), so now a = 6 and b = 3", "review", None),
        ("posterior(t)", WAITS, "Gamma(α = 5, β = 1/8)", "other-convention", None),
        ("posterior(t)", COIN, "x = 6, y = 3", "review", None),
        ("posterior(t)", COIN, "a beta distribution with parameters 6 and 3", "correct", None),
        ("posterior(t)", COIN, "not beta with parameters 6 and 3", "review", None),
        ("posterior(t)", COIN, "f(t | x) ∝ t^4 (1-t) * t (1-t) = t^5 (1-t)^2", "correct", None),
        ("posterior(t)", COIN, "f(t | x) ∝ t^6 (1-t)^3", "review", None),
        ("posterior(t)", WAITS, "shape 5, rate 8", "correct", None),
        ("posterior(t)", COIN, "Gamma(6, 3)", "wrong", None),
        ("posterior(t)", COIN, "Beta(5, 2)", "wrong", "exponents-for-parameters"),
        ("posterior(t)", WAITS, "Gamma(rate = 8, shape = 5)", "correct", None),
        ("posterior(t)", WAITS, "Gamma(5, 1/8)", "other-convention", None),
        ("posterior(t)", WAITS, "Gamma(5, rate = 1/8)", "wrong", None),
        ("posterior(t)", WAITS, "Γ(shape = 5, scale = 1/8)", "correct", None),
        ("posterior(t)", COIN, "Beta(6, 3), from the prior Beta(2, 2)", "review", None),
        ("posterior(t)", LOAVES, "N(501.16, 1.08^2)", "correct", None),
        ("posterior(t)", LOAVES, "mean 501.16, sd 1.078", "correct", None),
        ("posterior(t)", LOAVES, "N(501.16, 1.08)", "other-convention", None),
        ("posterior(t)", LOAVES, "N(501.16, 1.17)", "review", None),
        ("posterior(t)", LOAVES, "N(mean = 501.16, precision = 31/36)", "review", None),
        ("posterior(t)", LOAVES, "N(v = 1.161, m = 501.16)", "review", None),
        ("posterior(t)", LOAVES, "N(m = 501.16, v = 1.161)", "correct", None),
        ("posterior(t)", LOAVES, "N(501.16, 0.86)", "wrong", None),
    ],
)
def test_typed_answers_are_marked_fairly(query, keys, typed, verdict, mistake):
    mark = solved(query, **keys).check(typed)
    assert mark.verdict == verdict
    assert mistake in mark.mistakes if mistake else not mark.mistakes


def test_html_sets_a_hat_and_a_bar_over_their_letters():
    page = solved("mle(t)", **NORMAL)._repr_html_()
    assert "<mi>t</mi></mrow><mo>^</mo></mover>" in page
    assert "<mi>x</mi></mrow><mo>‾</mo></mover>" in page


@pytest.mark.parametrize("sample", ["[3, 0, 2, 5]", "{ 0 = 10, 1 = 14, 3 = 5 }"])
def test_variants_have_other_samples_of_the_same_law(sample, tmp_path):
    text = f'symbols = ["t"]\n[estimate]\nmodel = "Poisson(t)"\nsample = {sample}\n[questions]\na = "mle(t)"'
    (tmp_path / "calls.toml").write_text(text)
    assert run("variants", "calls.toml", "-n", "5", "--seed", "1", "-o", "out", cwd=tmp_path).returncode == 0
    samples = [tomllib.loads(path.read_text())["estimate"]["sample"] for path in tmp_path.glob("out/v*.toml")]
    assert len(set(map(str, samples))) == 5
    assert {int(value) for each in samples for value in each} <= set(range(6))


def test_both_ends_of_a_uniform_law_can_be_marked():
    model = ep.Estimate(model="Uniform(a, b)", sample=[1.2, 10.5, 5], symbols=["a", "b"])
    assert model.solve("mle(b)").check("b = max(x_i) = 10.5").verdict == "correct"


def test_a_gamma_law_has_one_spelling():
    assert "mean of Gamma(5, 8)" in str(ep.Estimate(**WAITS, symbols=["t"]).solve("expectation(t)"))


def test_a_long_constant_gets_a_letter():
    assert "= C × t" in str(solved("likelihood", model="Binomial(2, t)", sample={0: 10, 1: 68, 2: 112}))
