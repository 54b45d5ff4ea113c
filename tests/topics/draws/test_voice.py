"""Draws in a textbook's words, letters and arguments."""

import re
from fractions import Fraction as F
from pathlib import Path

import pytest
from support import printed

import exactprob as ep

DIE = 'items = "d6"'
COIN = 'items = "coin"'
DECK = 'items = "deck52"\nreplace = false'
URN = "items = { colour = { red = 4, blue = 5, green = 6 } }\nreplace = false"
SHOTS = "items = { shot = { hit = 0.7, miss = 0.3 } }\nreplace = true"
DAYS = 'items = { birthday = "1..365" }\nreplace = true'
CLUB = "items = { member = { man = 7, woman = 5 } }\nreplace = false"
PRIZES = "items = { prize = { 0 = 0.7, 5 = 0.3 } }\nreplace = true"
QUERY_SYNTAX = re.compile(r"pips|(count|distinct|pattern)\(|(value|suit|side|colour|shot)([₁-₉]| [=≠∈])")


def page(items, times, *questions, more="", language="en", part="solutions"):
    asked = (each if each.startswith("{") else f'"{each}"' for each in questions)
    lines = "\n".join(f"{id} = {each}" for id, each in zip("abcdef", asked, strict=False))
    notation = f'[notation]\nlanguage = "{language}"'
    problem = f"[draw]\n{items}\ntimes = {times}\n{more}\n{notation}\n[questions]\n{lines}"
    return " ".join(printed(problem, part).split())


def by(method, query):
    return f'{{ ask = "{query}", method = "{method}" }}'


@pytest.mark.parametrize(
    ("items", "event", "english", "german"),
    [
        (DIE, "count(pips = 6) > 0", "at least one roll is a six", "mindestens ein Wurf eine Sechs ist"),
        (DIE, "count(pips > 4) = 2", "exactly two rolls are greater than 4", "genau zwei Würfe größer als 4 sind"),
        (DIE, "sum(pips) in {7, 11}", "the sum of the rolls is 7 or 11", "die Augensumme 7 oder 11 ist"),
        (COIN, "side[2] != tails", "the second toss does not show tails", "der zweite Wurf nicht Zahl zeigt"),
        (COIN, "heads[1], heads[2]", "the first two tosses show heads", "die ersten zwei Würfe Kopf zeigen"),
        (DECK, "count(♥) = 0", "no card is a heart", "keine Karte eine Herzkarte ist"),
        (DECK, "not A[1]", "the first card is not an ace", "die erste Karte kein Ass ist"),
        (DECK, "8♥[3]", "the third card is the 8♥", "die dritte Karte die 8♥ ist"),
        (DECK, "K[1], suit[1] in {♥, ♦}", "the first card is a red king", "die erste Karte ein roter König ist"),
        (DECK, "A[1] or A[2] or A[3]", "at least one card is an ace", "mindestens eine Karte ein Ass ist"),
        (DECK, "not A[1], not A[2], not A[3]", "no card is an ace", "keine Karte ein Ass ist"),
        (DECK, "count(A♠) = 0", "the A♠ is not among the cards drawn", "das A♠ nicht gezogen wird"),
        (URN, "distinct(colour) = 1", "all three balls have the same colour", "alle drei Kugeln dieselbe Farbe haben"),
        (SHOTS, "count(hit) < 2", "fewer than two trials give “hit”", "weniger als zwei Versuche „hit“ ergeben"),
        (CLUB, "count(woman) = 2", "exactly two people are women", "genau zwei Personen Frauen sind"),
        (DECK, "A[1], not ♠[1]", "the first card is an ace but not a spade",
         "die erste Karte ein Ass, aber keine Pikkarte ist"),
        (PRIZES, "prize[2] > 0", "the prize in draw 2 is greater than 0",
         "der Wert von „prize“ in Zug 2 größer als 0 ist"),
        (DAYS, "distinct(birthday) < 3", "at least two of the three birthdays are the same",
         "mindestens zwei der drei Geburtstage gleich sind"),
    ],
)  # fmt: skip
def test_a_question_is_asked_in_the_words_of_its_game(items, event, english, german):
    assert f"What is the probability that {english}?" in page(items, 3, f"P({event})", part="questions")
    assert f"dass {german}?" in page(items, 3, f"P({event})", language="de", part="questions")


@pytest.mark.parametrize(
    "event",
    [
        "not (K[1], suit[1] in {♥, ♠})",
        "K[1] or (Q[1], suit[1] in {♥, ♦})",
        "not A[1] or not A[2] or not A[3]",
    ],
)
def test_words_never_blur_how_an_event_is_bracketed(event):
    text = page(DECK, 3, f"P({event})", part="questions")
    assert "Find P(" in text or "the first card is not an ace, the second card is not an ace or" in text


@pytest.mark.parametrize(
    ("items", "times", "query", "pieces"),
    [
        (DIE, 18, "P(count(pips = 6) >= 3)",
         ["Let X be the number of sixes.", "X ∼ Bin(18, 1/6)", "≈ 1 − 0.0376 − 0.1352 − 0.2299 ≈ 0.597"]),
        (SHOTS, 3, "P(count(hit) >= 2)", ["X ∼ Bin(3, 0.7)", "= 0.441 + 0.343 = 0.784"]),
        (SHOTS, 20, "P(12 <= count(hit) <= 16)", ["Σ", "≈ 0.1144 + 0.1643 + 0.1916 + 0.1789 + 0.1304"]),
        (DECK, 3, "P(A[1] or A[2] or A[3])", ["Let Aᵢ be the event that card i is an ace.", "P(A₁ ∪ A₂ ∪ A₃)"]),
        (DECK, 3, "P(value[1] in {J, Q, K} | K[3])", ["P(F₁ | K₃) = 11/51", "by symmetry"]),
        (DECK, 3, "P(value[1] in {J, Q, K}, K[3])", ["= P(K₃) × P(F₁ | K₃)", "4/52 × 11/51"]),
        (DECK, 3, "P(A♠[1], K♠[2])", ["card i is the A♠", "P(B₁, D₂) = P(B₁) × P(D₂ | B₁)"]),
        (DECK, 13, "P(count(A♠) = 1)", ["= 13/52", "by symmetry"]),
        (DECK, 13, "P(count(K♠) = 1 | count(A♠) >= 1)", ["= 12/51 = 4/17"]),
        (DECK, 13, "P(count(value in {A, K, Q, J}, ♠) = 4)", ["13/52 × 12/51 × 11/50 × 10/49 = 11/4165"]),
        (DECK, 5, "P(count(A) >= 2 | count(A) >= 1)", ["P(X ≥ 2 | X ≥ 1) = P(X ≥ 2) / P(X ≥ 1)"]),
        (DECK, 5, "P(pattern(value) = (3, 2))", ["the cards form a full house", "3 of its 4 cards"]),
        (DECK, 2, "P(count(A) = 2 | count(A♠) = 1)", ["= 3/51 = 1/17"]),
        (DECK, 2, "P(A[1], A[2] | A[1] or A[2])", ["the event implies the condition", "4/52 × 3/51", "= 1/33"]),
        (DECK, 1, "P(Ω)", ["P(Ω) = 1 every"]),
        (DIE, 5, "P(count(pips = 6) = 2, count(pips = 1) = 1)", ["= 480/7776"]),
        (CLUB, 4, "P(count(man) > 0, count(woman) > 0)", ["7 men and 5 women", "1 − P(X = 0) − P(Y = 0) complement"]),
        (SHOTS, 2, "P(shot[1] = shot[2])", ["exclude each other = P(H₁) × P(H₂) + P(M₁) × P(M₂) independence"]),
        (DIE, 1, "P(pips > 5 or pips in {2, 4})", ["the roll is 2 or 4 or greater than 5"]),
        (DIE, 3, "expectation(sum(pips))", ["Each value of X₁ has probability 1/6. E[X₁] = 1 × 1/6"]),
        (DECK, 13, "P(count(value >= 10) = 0)", ["no card is a ten or higher"]),
        (URN, 3, "distribution(count(red))", ["66/455", "165/455 220/455 66/455 4/455"]),
        (PRIZES.replace("prize", "X"), 1, "expectation(X)", ["Find the expected value of X. x 0 5"]),
        ("items = { screw = { good = 45, defective = 5 } }\nreplace = false", 10, "P(count(defective) <= 1)",
         ["= 3190187286/10272278170 + 4430815675/10272278170 = 392977/529690"]),
        (DECK, 1, "P(K or ♥)", ["P(K ∪ H) = P(K) + P(H) − P(K♥)"]),
        (URN, 3, "P(count(red) = 2, count(blue) = 1)", ["4 red, 5 blue and 6 green balls", "2 of the 4 red balls"]),
        (URN, 3, "P(count(red) >= 1)", ["1 − 11/15 × 10/14 × 9/13", "= 1 − 990/2730"]),
        (URN, 1, "P(colour in {red, blue})", ["(4 + 5) / 15"]),
        (COIN, 3, "P(count(heads) >= 2 | count(heads) >= 1)", ["{X ≥ 2} = {HHH, HHT, HTH, THH}", "4/7"]),
        (COIN, 9, f"P(heads[9] | {', '.join(f'heads[{i}]' for i in range(1, 9))})", ["P(H₉ | H₁, H₂, …, H₈)"]),
        (COIN, 4, "distribution(10 + count(heads))", ["P(10 + X = 12) = P(X = 2)", "C(4, 2) × (1/2)⁴"]),
        (DIE, 2, "distribution(sum(pips))", ["6 7 8 9 10 11 12", "P(S = 7) = 6/36", "2/36 1/36"]),
        (DIE, 2, "P(sum(pips) in {7, 11})", ["P(S ∈ {7, 11}) = 8/36"]),
        (DIE, 3, "P(count(pips = 6) >= 1 | distinct(pips) = 3)", ["without replacement", "= 1/2"]),
    ],
)  # fmt: skip
def test_the_argument_is_a_teachers(items, times, query, pieces):
    text = page(items, times, query)
    assert re.search(".*".join(map(re.escape, pieces)), text), text
    assert not QUERY_SYNTAX.search(text + page(items, times, query, language="de"))


def test_a_long_set_is_cut_and_counted():
    sets = (
        f'{name} = "n in {{{", ".join(map(str, range(step, 2024, step)))}}}"'
        for name, step in (("F", 5), ("S", 7))
    )
    text = page('items = { n = "1..2023" }', 1, "P(F or S)", more="[events]\n" + "\n".join(sets))
    assert "F = {5, 10, …, 2020} (2020 − 5) / 5 + 1 = 404 outcomes" in text
    assert "F ∩ S = {35, 70, …, 1995}" in text and "404/2023 + 289/2023 − 57/2023" in text


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    "sample", sorted((Path(__file__).parent / "samples").iterdir()), ids=lambda path: path.stem
)
def test_no_sample_prints_query_syntax(sample, language):
    text = printed(sample.read_text(encoding="utf-8") + f'[notation]\nlanguage = "{language}"')
    assert not QUERY_SYNTAX.search(text)


@pytest.mark.parametrize(
    ("items", "times", "query", "laws", "counting"),
    [
        (DECK, 13, "P(count(A♠) = 1)", "13/52", "C(51, 12) / C(52, 13)"),
        (DECK, 3, "P(count(A) = 1)", "C(3, 1) × 4/52 × 48/51 × 47/50", "C(4, 1) × C(48, 2) / C(52, 3)"),
        (DECK, 5, "P(distinct(suit) = 1)", "12/51 × 11/50 × 10/49 × 9/48", "C(4, 1) × C(13, 5)"),
        (DECK, 2, "P(♥[1] | ♥[2])", "Bayes’ law", "13 × 12 / (13 × 51)"),
        (DECK, 2, "P(not K[1] | A♠[2] or 8♥[2])", "by symmetry", "2 × 47"),
        (DIE, 4, "P(count(pips = 6) = 1)", "C(4, 1) × 1/6 × (5/6)³", "C(4, 1) × 5³ / 6⁴"),
        (DIE, 2, "P(sum(pips) = 7)", "6 × 1/36", "6 of 36"),
        (DIE, 4, "expectation(count(pips = 6))", "one indicator per draw", "value × probability"),
    ],
)
def test_each_method_gives_its_own_argument(items, times, query, laws, counting):
    by_laws, by_counting = (page(items, times, by(method, query)) for method in ("laws", "counting"))
    assert laws in by_laws and laws not in by_counting
    assert counting in by_counting and counting not in by_laws


@pytest.mark.parametrize("query", ["P(pattern(value) = (3, 2))", "outcomes(A[1])"])
def test_a_method_that_does_not_fit_names_the_one_that_does(query):
    with pytest.raises(ep.InputError, match='"laws" does not fit this query, but "counting" does'):
        page(DECK, 5, by("laws", query))


def test_a_name_keeps_its_meaning_when_a_question_changes_the_draws():
    text = page(DIE, 3, "P(distinct(pips) = 3)", '{ ask = "P(distinct(pips) = 3)", with = { times = 4 } }')
    assert text.count("P(N = 3) =") == 2 and "Let A be" not in text


def test_a_family_does_not_take_the_letter_of_the_authors_numbered_events():
    text = page(DECK, 2, "P(H1, ♥[2])", more='[events]\nH1 = "A[1]"')
    assert "Hᵢ" not in text and "card i is a heart" in text


def test_a_name_that_another_is_explained_by_is_introduced_too():
    text = page(DIE, 3, "P(count(pips + pips[1] > 7) = 2)", "P(pips[1] = 3)", part="questions")
    assert "Let Yᵢ be the result of roll i. Let X be" in text


def test_the_authors_meaning_goes_before_our_words():
    text = page(SHOTS, 3, "P(count(hit) = 2)", more='[meanings]\nhit = "she scores"')
    assert "Let X be the number of trials in which she scores." in text


def test_a_student_may_number_the_rolls_as_the_solution_does():
    solution = ep.Draw(items="d6", times=2).solve("P(pips[1] = 6, pips[2] > 4)")
    assert solution.value == F(1, 18)
    assert solution.check("P(X1 = 6) P(X2 > 4) = 1/6 * 2/6 = 1/18").verdict == "correct"
    assert solution.check("P(X1 = 6) P(X2 > 4) = 1/6 * 3/6 = 1/12").first_false_step == 1


VOTES = "items = { vote = { yes = 0.6, no = 0.4 } }\nreplace = true"
PURSE = "items = { coin = { 5 = 3, 10 = 4, 20 = 2 } }\nreplace = false"
BIASED = "items = { side = { heads = 0.6, tails = 0.4 } }\nreplace = true"
STAFF = "items = { sex = { m = 3, f = 4 }, smoker = { yes = 1, no = 2 } }\nreplace = false"
EIGHT_HEADS = ", ".join(f"side[{toss}] = heads" for toss in range(1, 9))


@pytest.mark.parametrize(
    ("items", "times", "query", "words"),
    [
        (DIE, 3, "expectation(sum(pips^2))", "the sum of the squares of the rolls"),
        (DIE, 3, "P(sum(pips^3) > 400)", "ᵢ³ over all i"),
        (DIE, 4, "P(count(pips > pips[1]) = 2)", "rolls that are greater than the first roll"),
        (DIE, 4, "P(count(pips + pips[1] > 7) = 2)", "rolls i with"),
        (DIE, 4, "P(count(pips mod 2 = 0) = 2, count(pips > 3) = 2)", "4 or 6 twos fives other"),
        (
            DIE,
            4,
            "P(pips[1] != 6, pips[2] != 6, pips[3] != 6, pips[4] = 6)",
            "none of the first three rolls is a six",
        ),
        (DIE, 3, "P(sum(pips) mod 2 = 1)", "the sum of the rolls is odd"),
        (BIASED, 10, f"P({EIGHT_HEADS}, side[9] = tails)", "the first eight tosses show heads and the ninth"),
        (
            BIASED,
            10,
            "P(count(heads) = 2)",
            "A coin that shows heads with probability 0.6 is tossed 10 times",
        ),
        (DIE, 4, "P(count(pips mod 2 = 0) = 2)", "Let X be the number of even rolls."),
        (DIE, 12, "covariance(count(pips = 1), count(pips = 2))", "Cov(X, Y) = −12 × 1/6 × 1/6"),
        (CLUB, 12, "arrangements(Ω)", "All 12 people are put in a random order."),
        (CLUB, 4, "selections(count(woman) >= 3)", "5 + 70 = 75"),
        (VOTES, 5, "P(count(vote = no) = 2)", "exactly two trials give “no”?"),
        (PURSE, 2, "expectation(sum(coin))", "the sum of the coin values."),
        (STAFF, 3, "P(count(sex = f) = 2, count(smoker = no) = 2)", "f, no f, yes m, no m, yes"),
        (STAFF, 3, "P(count(sex = sex[1]) = 2)", "draws of the same sex as the first draw"),
    ],
)
def test_unusual_terms_and_labels_have_words(items, times, query, words):
    assert words in page(items, times, query)
    for language in ("en", "de"):
        shown = page(items, times, query, language=language)
        assert not QUERY_SYNTAX.search(shown) and "sex =" not in shown
