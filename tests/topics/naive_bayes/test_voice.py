"""How a Naive Bayes solution reads."""

from fractions import Fraction as F

import pytest
from support import lines, printed

import exactprob as ep

# Gurari's films.
FILMS = """Type Length Rating Liked
Comedy Short 7.2 Yes
Drama Medium 9.3 Yes
Comedy Medium 5.1 No
Drama Long 6.9 No
Drama Medium 8.3 Yes
Drama Short 4.5 No
Comedy Short 8.0 Yes
Drama Medium 7.5 Yes"""


def sheet(keys, *queries, form="text"):
    questions = "".join(f"{id} = '{query}'\n" for id, query in zip("abcdef", queries, strict=False))
    text = f'[notation]\nevents = "short"\n[naive_bayes]\n{keys}\n[questions]\n{questions}'
    return " ".join(printed(text, form=form).split())


def films(more=""):
    return f'target = "Liked"\ngaussian = ["Rating"]\n{more}\ndata = """\n{FILMS}"""'


def test_likelihoods_are_the_lectures_table():
    solution = ep.NaiveBayes(data=FILMS, target="Liked", gaussian=["Rating"]).solve("likelihoods")
    rows = {name: values for name, *values in solution.value}
    assert rows["prior"] == [F(5, 8), F(3, 8)]
    assert rows["Length = Long"] == [0, F(1, 3)]
    assert rows["mean of Rating"] == [F("8.06"), F("5.5")]
    assert [round(float(sd), 2) for sd in rows["sd of Rating"]] == [0.81, 1.25]
    assert "P(Length = Long | c) 0/5 1/3" in lines(solution)


def test_counts_are_not_tabulated_again_after_the_likelihoods():
    assert "Type \\ Liked" in sheet(films(), "P(Yes | Comedy)")
    assert "Type \\ Liked" not in sheet(films(), "likelihoods", "P(Yes | Comedy)")


def test_a_table_of_too_many_likelihoods_is_refused():
    words = " ".join(f"w{number}" for number in range(400))
    model = ep.NaiveBayes(data={"text": [words, "a"], "y": ["p", "q"]}, target="y", words="text")
    with pytest.raises(ep.InputError, match="limit is 600"):
        model.solve("likelihoods")


@pytest.mark.parametrize("form", ["text", "latex"])
def test_no_query_name_reaches_the_page(form):
    queries = "sd(Rating | Yes)", "score(Yes | Comedy, Rating = 6.4)", "log_score(No | Drama)"
    text = sheet(films(), *queries, form=form).replace("\\text{", "").replace("}", "")
    assert not any(f"{name}(" in text for name in ("mean", "Var", "sd", "density", "score"))


def test_gaussian_terms_have_the_textbooks_symbols():
    text = sheet(films(), "score(Yes | Comedy, Rating = 6.4)")
    assert all(term in text for term in ("μ_Yes =", "σ_Yes² =", "f(6.4 | Yes)", "P(x | Yes) × P(Yes)"))


def test_a_document_is_named_again_only_after_another_had_its_letter():
    keys = 'target = "y"\nwords = "t"\nsmoothing = 1\ndata = "t,y\\nfun film,+\\ndull film,-"'
    one, other = 't = "fun fun"', 't = "dull film"'
    text = sheet(keys, f"classify({one})", f'P(y = "+" | {one})', f"classify({other})", f'P(y = "-" | {one})')
    assert text.count("Let d be the document “fun fun”") == 2
    assert "Of the 2 documents" in text
    assert "the prediction is −." in text


def test_compared_scores_share_a_format_and_given_likelihoods_a_table():
    facts = (
        "P(S) = 0.4",
        "P(A | S) = 0.12",
        "P(A | not S) = 0.002",
        "P(B | S) = 0.01764",
        "P(B | not S) = 0.03",
    )
    text = sheet(f'target = "S"\nfacts = {list(facts)}', "classify(A, B)")
    assert "P(A | c) 0.12 0.002" in text
    assert "Since 8.4672 × 10⁻⁴ > 3.6 × 10⁻⁵, the prediction is S." in text


def test_a_smoothed_distribution_has_its_arithmetic():
    text = sheet(films("smoothing = 1"), "distribution(Length | Yes)", "distribution(Liked | Long)")
    assert "P(Long | Yes) = (0 + 1)/(5 + 3) = 1/8" in text
    assert text.count("normalise") == 2


def test_the_law_can_be_derived_with_a_product_sign():
    solution = ep.solve("naive_bayes", method="bayes")
    assert solution.verify()
    assert r"\prod_{j = 1}^{m}\, P(x_{j} \mid C)" in solution.latex()


def test_each_prediction_of_a_small_cross_validation_has_its_arithmetic():
    model = ep.NaiveBayes(data=FILMS, target="Liked", ignore=["Rating"])
    solution = ep.Evaluation(classifier=model, folds="leave-one-out").solve("accuracy")
    assert solution.verify()
    assert "1 1/4 × 1/4 × 4/7 ≈ 0.0357 1/3 × 1/3 × 3/7 ≈ 0.0476 No Yes" in lines(solution)
