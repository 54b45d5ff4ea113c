"""Values come from textbooks, the standard library or the formula written out. Every solution is verified."""

import math
import re
import statistics
from fractions import Fraction as F
from itertools import product
from random import Random

import pytest
import sympy
from click.testing import CliRunner
from support import lines

import exactprob
from exactprob import InputError, NaiveBayes
from exactprob.cli import commands
from exactprob.core.derivation.blocks import Figure

DOCUMENT = 'text = "Chinese Chinese Chinese Tokyo Japan"'
LIKED = [7.2, 9.3, 8.3, 8.0, 7.5]


def value(model, query, **options):
    solution = model.solve(query, **options)
    assert solution.verify()
    assert str(solution) and solution.latex()
    return solution.value


def test_a_posterior_is_worked_as_on_the_slide(films):
    shown = " ".join(lines(films(smoothing=1).solve("P(Yes | Comedy, Long)")))
    assert "without smoothing that class would score 0" in shown
    assert "= (2 + 1)/(5 + 2) × (0 + 1)/(5 + 3) × 5/8" in shown
    assert "3/7 × 1/8 × 5/8 = 15/448" in shown
    assert "= (15/448)/(15/448 + 1/20)" in shown


def test_a_likelihood_shows_the_column_that_it_is_divided_by():
    model = NaiveBayes(target="C", counts=["f/C c1 c2\na 3 2\nb 5 7\nc 0 1"])
    assert "3/(3 + 5 + 0) = 3/8" in " ".join(lines(model.solve("P(a | c1)"))).replace(" / ", "/")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, F(18, 23)),
        ({"convention": "r"}, F(18, 23)),
        ({"convention": "scikit-learn"}, F(75, 103)),
        ({"convention": "weka"}, F(135, 191)),
        ({"convention": "weka", "prior_smoothing": 0}, F(75, 103)),
        ({"convention": "weka", "prior": {"Yes": "5/8"}}, F(75, 103)),
        ({"prior": {"Yes": 0.5, "No": "50%"}}, F(54, 79)),
    ],
)
def test_conventions_change_the_answer(films, keys, expected):
    assert value(films(**keys), "P(Yes | Comedy, Medium)") == expected


def test_each_kind_of_smoothing(films):
    alpha = sympy.Symbol("alpha")
    assert value(films(smoothing="1/3"), "P(Long | Yes)") == F(1, 3) / 6
    assert value(films(smoothing={"m": 2}), "P(Long | Yes)") == F(2, 3) / 7
    assert value(films(smoothing={"m": 2, "p": 0.1}), "P(Long | Yes)") == F(2, 10) / 7
    assert value(films(smoothing="alpha", symbols=["alpha"]), "P(Long | Yes)") == alpha / (3 * alpha + 5)
    formula = value(films(smoothing="alpha", symbols=["alpha"]), "P(Yes | Comedy, Long)")
    assert formula.subs(alpha, 1) == F(75, 187)
    declared = films(smoothing=1, values={"Length": ["Short", "Medium", "Long", "Epic"]})
    assert value(declared, "P(Epic | Yes)") == F(1, 9)


def test_missing_values_are_left_out_of_counts():
    model = NaiveBayes(data="u y\np a\n? a\nq a\np b\nq ?", target="y")
    assert value(model, "score(a | p)") == F(1, 2) * F(3, 4)
    assert "Missing values of u are left out" in " ".join(lines(model.solve("score(a | p)")))


def test_any_event_has_the_probability_that_listing_the_model_gives(films):
    model, random = films(smoothing=1), Random(3)
    chance = {
        "Yes": {"Comedy": F(3, 7), "Drama": F(4, 7), "Short": F(3, 8), "Medium": F(4, 8), "Long": F(1, 8)},
        "No": {"Comedy": F(2, 5), "Drama": F(3, 5), "Short": F(2, 6), "Medium": F(2, 6), "Long": F(2, 6)},
    }
    joint = {
        (c, t, n): {"Yes": F(5, 8), "No": F(3, 8)}[c] * chance[c][t] * chance[c][n]
        for c, t, n in product(chance, ("Comedy", "Drama"), ("Short", "Medium", "Long"))
    }

    def event(depth):
        if depth == 0 or random.random() < 0.3:
            name = random.choice([*chance, *chance["Yes"]])
            return name, {case for case in joint if name in case}
        (one, first), (other, second) = event(depth - 1), event(depth - 1)
        return random.choice(
            [
                (f"({one} and {other})", first & second),
                (f"({one} or {other})", first | second),
                (f"not ({one})", set(joint) - first),
            ]
        )

    for _ in range(20):
        (asked, cases), (given, possible) = event(2), event(1)
        below = sum(map(joint.get, possible))
        expected = sum(map(joint.get, cases & possible)) / below if below else None
        assert value(model, f"P({asked} | {given})") == expected, (asked, given)
        assert value(model, f"P({asked})") == sum(map(joint.get, cases)), asked


def test_gaussian_parameters_and_density(films):
    model = films()
    assert value(model, "mean(Rating | Yes)") == value(model, "expectation(Rating | Yes)") == F("8.06")
    assert value(model, "variance(Rating | Yes)") == F("0.663")
    assert value(films(variance="population"), "variance(Rating | Yes)") == F("0.663") * 4 / 5
    assert value(model, "sd(Rating | No)") == sympy.sqrt(sympy.Rational(39, 25))
    expected = statistics.NormalDist.from_samples(LIKED).pdf(6.4)
    assert float(value(model, "density(Rating = 6.4 | Yes)")) == pytest.approx(expected, rel=1e-12)
    assert any(isinstance(b, Figure) for b in model.solve("classify(Rating = 6.4)")._worked.derivation.blocks)


def test_the_decision_is_certified_where_floats_underflow(films):
    assert value(films(), "classify(Rating = 1000)") == value(films(), "classify(Rating = -1e6)") == ("No",)
    mirrored = NaiveBayes(data={"x": [-1, -3, 1, 3], "y": list("aabb")}, target="y", gaussian=["x"])
    assert value(mirrored, "classify(x = 0)") == ("a", "b")
    assert value(mirrored, "P(a | x = 0)") == F(1, 2)


def test_no_spread_is_refused_unless_there_is_a_floor():
    keys = {"data": "x y\n1 a\n1 a\n2 b", "target": "y", "gaussian": ["x"]}
    with pytest.raises(InputError, match="x has the variance 0 in the class a.*variance_floor"):
        NaiveBayes(**keys).solve("density(x = 1 | a)")
    with pytest.raises(InputError, match="class b has a single row.*variance_floor"):
        NaiveBayes(**keys).solve("density(x = 1 | b)")
    floored = NaiveBayes(**keys, variance_floor=0.25)
    assert float(value(floored, "P(a | x = 1)")) == pytest.approx(2 / (2 + math.exp(-2)))


def test_a_document_works_each_mean_and_score_once(tmp_path):
    path = tmp_path / "problem.toml"
    path.write_text(
        '[naive_bayes]\ntarget = "y"\ngaussian = ["x"]\ndata = "x y\\n1 p\\n2 p\\n4 q\\n7 q"\n[questions]\n'
        'a = "mean(x | p)"\nb = "P(p | x = 3)"\nc = "classify(x = 3)"\nd = "classify(x = 5)"\n'
    )
    text = " ".join(CliRunner().invoke(commands, ["solve", str(path)]).stdout.split())
    assert text.count("(1 + 2)") == text.count("(4 − 5.5)") == text.count("(3 − 1.5)") == 1
    assert len(re.findall(r"∝ f\(3 ", text)) == 2


def test_word_models_give_the_textbook_scores(china):
    assert value(china(), f"score(china | {DOCUMENT})") == F(3, 4) * F(3, 7) ** 3 * F(1, 14) ** 2
    assert "(6/14)³" in str(china().solve(f"score(china | {DOCUMENT})"))
    assert value(china(), f"classify({DOCUMENT})") == ("china",)
    bernoulli = china(word_model="bernoulli")
    assert value(bernoulli, f"score(china | {DOCUMENT})") == F(3, 4) * F(4, 5) * F(1, 5) ** 2 * F(3, 5) ** 3
    assert value(bernoulli, f"classify({DOCUMENT})") == ("other",)
    assert value(bernoulli, 'score(china | "Tokyo", not "Macao")') == F(3, 4) * F(1, 5) * F(3, 5)
    assert (
        value(china(word_model="binary"), f"score(china | {DOCUMENT})") == F(3, 4) * F(4, 12) * F(1, 12) ** 2
    )


@pytest.mark.parametrize(
    ("treatment", "likelihood"), [("drop", F(2, 14)), ("keep", F(2, 14) / 14**2), ("token", F(2, 15) / 15**2)]
)
def test_unknown_words(china, treatment, likelihood):
    assert value(china(unknown_words=treatment), 'P(text = "Macao Paris Rome" | china)') == likelihood


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, F(1, 4)),
        ({"punctuation": "drop"}, F(2, 4)),
        ({"punctuation": "drop", "lowercase": True}, F(3, 4)),
        ({"punctuation": "split", "lowercase": True}, F(3, 6)),
    ],
)
def test_case_and_punctuation(keys, expected):
    model = NaiveBayes(data={"t": ["Go, don't go go!"], "y": ["a"]}, target="y", words="t", **keys)
    assert value(model, 'P("go" | y = a)') == expected


def test_word_counts_and_a_declared_vocabulary(china):
    keys = {"target": "y", "words": "w", "smoothing": 1, "prior": {"a": "1/4", "b": "3/4"}}
    counted = NaiveBayes(counts=["w/y a b\nwin 3 0\nhi 1 2"], **keys)
    assert value(counted, 'score(y = a | w = "win win")') == F(4, 6) ** 2 / 4
    assert counted.predict({"w": ["win win", "hi"]}) == ["a", "b"]
    assert value(china(values={"text": ["Tokyo", "Macao"]}), 'P("Macao" | china)') == F(2, 3)


def test_log_scores(films, china):
    assert value(films(), "log_score(Yes | Comedy, Medium)") == sympy.log(sympy.Rational(3, 20))
    assert value(films(log_base=2), "log_score(No | Long)") == -3
    assert value(films(), "log_score(Yes | Long)") is None
    score = value(china(), f"score(china | {DOCUMENT})")
    assert float(value(china(log_base=10), f"log_score(china | {DOCUMENT})")) == pytest.approx(
        math.log10(score)
    )
    assert value(films(), "classify(Comedy, Rating = 6.4)", method="logs") == ("No",)


def test_parameters_against_the_full_table(films, china):
    assert value(films(), "parameters") == 1 + 2 * (1 + 2 + 2)
    assert lines(films(gaussian=[], ignore=["Rating"]).solve("parameters"))[-1] == "2 × 2 × 3 − 1 = 11"
    assert (value(china(), "parameters"), value(china(word_model="bernoulli"), "parameters")) == (11, 13)


def test_facts_in_place_of_data():
    facts = ["P(Spam) = 0.4", "P(Free | Spam) = 1/2", "P(Free | not Spam) = 10%"]
    assert value(NaiveBayes(target="Spam", facts=facts), "P(Spam | not Free)") == F(20, 74)
    words = NaiveBayes(
        target="y",
        words="t",
        prior={"pos": 0.5, "neg": 0.5},
        facts=['P("fun" | pos) = 0.05', 'P("fun" | neg) = 0.005'],
    )
    assert value(words, 'P(pos | t = "fun fun film")') == F(100, 101)
    normal = NaiveBayes(
        target="A",
        gaussian=["x"],
        facts="P(A) = 0.5\nmean(x | A) = 0\nsd(x | A) = 2\nmean(x | not A) = 2\nvariance(x | not A) = 4",
    )
    assert float(value(normal, "P(A | x = 0)")) == pytest.approx(1 / (1 + math.exp(-0.5)))


def test_a_large_model_shows_only_the_counts_that_it_uses():
    random = Random(0)
    vocabulary = [f"w{index}" for index in range(300)]
    data = {f"f{index}": random.choices(vocabulary[:20], k=400) for index in range(10)}
    data |= {
        "t": [" ".join(random.choices(vocabulary, k=30)) for _ in range(400)],
        "y": list("abcdefgh") * 50,
    }
    model = NaiveBayes(data=data, target="y", words="t", word_model="bernoulli", smoothing=1)
    row = {name: column[0] for name, column in data.items()}
    evidence = ", ".join(f'{name} = "{cell}"' for name, cell in row.items() if name != "y")
    solution = model.solve(f"P(y = a | {evidence})")
    assert solution.verify()
    assert solution.value == model.predict_proba([row])[0]["a"]
    assert solution.value.denominator > 10**100
    assert len(str(solution)) < 7_000


def test_numeric_arff_attributes_are_gaussian_as_in_weka(tmp_path):
    path = tmp_path / "w.arff"
    path.write_text("@relation w\n@attribute t numeric\n@attribute y {a, b, c}\n@data\n1,a\n3,a\n4,b\n8,b\n")
    assert value(NaiveBayes(file=path, target="y", convention="weka"), "variance(t | y = b)") == 4
    assert value(NaiveBayes(file=path, target="y", convention="weka"), "P(y = a)") == F(3, 7)


@pytest.mark.parametrize(
    ("keys", "query", "message"),
    [
        ({"smoothing": "laplace"}, "P(Yes)", "Write a number"),
        ({"smoothing": {"p": 0.5}}, "P(Yes)", "needs m"),
        ({"prior": {"Yes": 0.5, "No": 0.6}}, "P(Yes)", "add up to 11/10"),
        ({"prior": {"Yse": 0.5}}, "P(Yes)", 'unknown class "Yse"'),
        ({"prior": {"Yes": 0.5}, "prior_smoothing": 1}, "P(Yes)", "not smoothed"),
        ({"values": {"Type": ["Comedy", "Horror"]}}, "P(Yes)", 'Type = "Drama", which values does not list'),
        ({"gaussian": ["Ratnig"]}, "P(Yes)", 'Did you mean "Rating"'),
        ({"gaussian": ["Rating", "Type"]}, "P(Yes)", 'column Type: "Comedy" is not a number'),
        ({"word_model": "binary"}, "P(Yes)", "is for documents"),
        ({}, "P(Rating = 6 | Yes)", "Ask for density"),
        ({}, "classify(Rating = high)", "is no number"),
        ({}, "classify(Rating = 1e300)", "standard deviations from a class's mean"),
        ({"smoothing": "a", "symbols": ["a"]}, "P(Yes | Long, Rating = 6)", "symbols cannot be combined"),
        ({}, "classify(Type = Horror)", "It has Comedy, Drama"),
        ({}, "classify(Comedy, Yes)", "no class"),
        ({}, "mean(Rating)", "one class is needed"),
        ({"smoothing": "a", "symbols": ["a"]}, "classify(Comedy)", "depends on a symbol"),
        ({"smoothing": {"m": 1, "p": 0.5}}, "P(Length != Long | Yes)", "do not add up to 1"),
    ],
)
def test_bad_input_is_explained(films, keys, query, message):
    with pytest.raises(InputError, match=message):
        films(**keys).solve(query)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        (["P(F | S) = 0.5"], "no fact gives the prior"),
        (["P(S) = 0.5", "P(F | S) = 0.5"], r"no fact gives P\(F = true \| S = false\)"),
        (["P(S) = 0.5", "P(not S) = 0.6"], "add up to 11/10"),
        (["P(S) = 1.5"], "between 0 and 1"),
        (["P(S) = 0.5", "P(S | F) = 0.5"], "one class of S"),
        (["P(S) = 0.5", "P(F = u | S) = 0.5"], "values of F are not listed"),
    ],
)
def test_bad_facts_are_explained(facts, message):
    with pytest.raises(InputError, match=message):
        exactprob.NaiveBayes(target="S", facts=facts).solve("P(S | F)")
