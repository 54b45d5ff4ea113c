"""Each wrong answer is written out here as the student would have computed it."""

from fractions import Fraction as F
from statistics import NormalDist

import pytest

DOCUMENT = 'text = "Chinese Chinese Chinese Tokyo Japan"'


def answers(model, query, id):
    derivation = model.solve(query)._worked.derivation
    return [each.answer for each in (*derivation.mistakes(), *derivation.conventions()) if each.id == id]


def test_mistakes_in_a_posterior(films):
    query = "P(Yes | Comedy, Medium)"
    assert answers(films(), query, "not-normalised") == [F(3, 20)]
    assert answers(films(), query, "prior-omitted") == [F(6, 25) / (F(6, 25) + F(1, 9))]
    assert answers(films(), "score(Yes | Comedy, Medium)", "prior-omitted") == [F(6, 25)]
    assert answers(films(smoothing=1), query, "smoothing-omitted") == [F(18, 23)]
    assert answers(films(smoothing=1), query, "other-convention") == [F(135, 191)]
    assert answers(films(), query, "other-convention") == []


def test_wrong_denominators(films, china):
    # Nothing, 1, the two classes, or the two lengths that liked films have.
    assert answers(films(smoothing=1), "P(Long | Yes)", "smoothing-denominator") == [
        F(1, n) for n in (5, 6, 7, 7)
    ]
    assert F(6, 8 + 4) in answers(china(), 'P("Chinese" | china)', "smoothing-denominator")


def test_mistakes_with_words(china):
    query = f"score(china | {DOCUMENT})"
    assert answers(china(), query, "prior-from-tokens") == [F(8, 11) * F(3, 7) ** 3 / 14**2]
    assert F(3, 4) * F(3, 7) / 14**2 in answers(china(), query, "repeats-ignored")
    assert answers(china(word_model="bernoulli"), query, "absent-words-dropped") == [F(3, 4) * F(4, 5) / 5**2]
    assert answers(china(word_model="binary"), query, "repeats-counted") == [F(3, 4) * F(3, 7) ** 3 / 14**2]


def test_other_treatments_of_unknown_words_are_conventions(china):
    found = answers(china(), 'score(china | text = "Macao Paris")', "other-convention")
    assert {F(3, 4) * F(2, 14) / 14, F(3, 4) * F(2, 15) / 15, F(4, 6) * F(2, 15) / 15} <= set(found)


def test_mistakes_with_the_spread(films):
    found = map(float, answers(films(), "density(Rating = 6.4 | Yes)", "sd-for-variance"))
    assert list(found) == pytest.approx([NormalDist(8.06, 0.663**power).pdf(6.4) for power in (0.25, 1)])
    assert answers(films(), "sd(Rating | No)", "sd-for-variance") == [F(39, 25)]
    assert answers(films(), "variance(Rating | No)", "other-convention") == [F(26, 25)]


def test_a_wrong_class_is_traced_to_its_mistake(films):
    (found,) = answers(films(smoothing=1), "classify(Drama, Long)", "smoothing-omitted")
    assert found.winners == ("No",)


def test_going_on_from_the_slides_rounded_sd_is_only_imprecise(films):
    typed = f"{NormalDist(8.06, 0.81).pdf(6.4):.3}"
    assert films().solve("density(Rating = 6.4 | Yes)").check(typed).verdict == "imprecise"


def test_a_declared_class_without_rows_does_not_stop_the_marker(films):
    solution = films(values={"Liked": ["Yes", "No", "Unsure"]}).solve("P(Yes | Comedy)")
    # Without the priors: (2/5) / (2/5 + 1/3).
    assert "prior-omitted" in solution.check("6/11").mistakes
