"""Problems from textbooks, asked in the ways that a lecturer might."""

import statistics
from fractions import Fraction

import pytest

import exactprob as ep
from exactprob.cli import commands

# Manning, Raghavan and Schütze, Introduction to Information Retrieval, example 13.1
CHINA = {
    "doc": ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"],
    "c": ["yes", "yes", "yes", "no"],
}
# Li Hang, Statistical Learning Methods, example 4.1
LI = {"X1": list("111112222233333"), "X2": list("SMMSSSMMLLLMMLL"), "Y": list("001100011111110")}
ARFF = "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data\n1,a\n2,a\n2,b\n5,b\n"


def verified(model, query):
    solution = model.solve(query)
    solution.verify()
    return solution


def test_a_repeated_word_counts_each_time():
    model = ep.NaiveBayes(data=CHINA, target="c", words="doc", smoothing=1)
    words = '"Chinese", "Chinese", "Chinese", "Tokyo", "Japan"'
    expected = Fraction(3, 4) * Fraction(3, 7) ** 3 * Fraction(1, 14) ** 2
    assert verified(model, f"score(c = yes | {words})").value == expected
    assert verified(model, f"classify({words})").check("yes").verdict == "correct"


@pytest.mark.parametrize(
    ("key", "peer"), [("sample", statistics.variance), ("population", statistics.pvariance)]
)
def test_a_column_of_numbers_has_moments_without_being_gaussian(key, peer):
    model = ep.NaiveBayes(data=LI, target="Y", variance=key)
    numbers = [Fraction(x) for x, y in zip(LI["X1"], LI["Y"], strict=True) if y == "1"]
    assert verified(model, "mean(X1 | Y = 1)").value == statistics.mean(numbers)
    assert verified(model, "variance(X1 | Y = 1)").value == peer(numbers)
    assert verified(model, "score(Y = 1 | X1 = 2, X2 = S)").value == Fraction(1, 45)


def test_not_yes_is_written_as_no():
    model = ep.NaiveBayes(data="Long Ripe\nyes yes\nno yes\nno no", target="Ripe")
    solution = verified(model, "P(not Long | Ripe)")
    assert solution.value == Fraction(1, 2)
    assert "P(Long = no | Ripe = yes)" in str(solution)


def test_numeric_attributes_are_gaussian_only_when_asked():
    with pytest.warns(UserWarning, match="each number of x counts as a category"):
        assert ep.NaiveBayes(data=ARFF, target="c").solve("P(x = 2 | c = a)").value == Fraction(1, 2)
    weka = ep.NaiveBayes(data=ARFF, target="c", convention="weka")
    assert float(weka.solve("density(x = 1 | c = a)").value) == pytest.approx(
        statistics.NormalDist(1.5, 0.5).pdf(1)
    )


@pytest.mark.parametrize("word_model", ["multinomial", "bernoulli"])
def test_a_long_document_is_one_product(word_model):
    words = [f"w{n}" for n in range(400)]
    data = {"doc": [" ".join(words), "w0 other"], "c": ["a", "b"]}
    model = ep.NaiveBayes(data=data, target="c", words="doc", smoothing=1, word_model=word_model)
    text = " ".join([*words, "w1"])
    likelihood = Fraction(2, 801) ** 401 if word_model == "multinomial" else Fraction(2, 3) ** 401
    assert verified(model, f'score(c = a | doc = "{text}")').value == likelihood / 2
    assert "w ∈ d" in str(verified(model, f'log_score(c = a | doc = "{text}")'))


def test_independence_given_the_class_is_the_assumption():
    model = ep.NaiveBayes(data=LI, target="Y", gaussian=["X1"])
    solution = verified(model, "independent(X1, X2 | Y)")
    assert solution.value is True
    assert "assumption" in str(solution)
    assert verified(ep.NaiveBayes(data=LI, target="Y"), "independent(X1, X2)").value is False


def test_a_gap_in_a_data_frame_leaves_whole_numbers_whole():
    model = ep.NaiveBayes(data={"a": [1.0, 2.0, float("nan"), 1.0], "y": list("pqqp")}, target="y")
    assert model.solve("P(a = 1 | p)").value == model.solve("P(a = 1.0 | p)").value == 1
    assert model.predict([{"a": 2}]) == model.predict([{"a": 2.0}]) == ["q"]


def test_a_question_sheet_names_the_model_and_its_class(tmp_path, capsys):
    path = tmp_path / "p.toml"
    path.write_text(
        '[naive_bayes]\ntarget = "Ripe"\ndata = "Long Ripe\\nyes yes\\nno no"\n[questions]\na = "P(Ripe | Long)"'
    )
    commands(["solve", str(path), "--show", "questions"], standalone_mode=False)
    assert "The model is naive Bayes, with Ripe as the class." in capsys.readouterr().out
