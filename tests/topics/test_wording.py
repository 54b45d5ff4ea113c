import pytest

import exactprob as ep
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.reader import read_query
from exactprob.core.expr.scope import Index, Scope
from exactprob.core.settings import Notation
from exactprob.render.formats.solution import plain
from exactprob.topics import LAWS, loaded
from exactprob.topics.draws import questions as draws
from exactprob.topics.draws.wording import DrawWording, Game
from exactprob.topics.evaluation import questions as evaluation
from exactprob.topics.naive_bayes import questions as naive_bayes
from exactprob.topics.naive_bayes.evidence import DocumentReader
from exactprob.topics.shared.solver import worded
from exactprob.topics.shared.topic import Topic
from exactprob.topics.svm import questions as svm

VARIABLES = Scope.by_name(
    [
        Variable("W", ("early", "late")),
        Variable("N", ("1", "2", "3")),
        Variable.event("A"),
        Variable.event("B"),
    ]
)


QUERIES = {
    **{name: loaded(place) for name, place in LAWS.items()},
    **draws.QUERIES,
    **evaluation.QUERIES,
    **svm.QUERIES,
    **naive_bayes.QUERIES,
}


def asked(query, language="en"):
    topic = Topic()
    if "[" in query or "(N)" in query:
        topic.scope = Scope(VARIABLES, QUERIES, index=Index("draw", 1, 3), reader=draws.DrawReader)
        topic.wording = DrawWording(Game("item", 3))
    else:
        topic.scope = Scope(VARIABLES, QUERIES, reader=DocumentReader)
        topic.wording = naive_bayes.DocumentWording()
    return plain(worded(topic, read_query(query, topic.scope)), Notation(language=language))


@pytest.mark.parametrize(
    ("query", "event"),
    [
        ("P(late | N >= 2)", "W is late, given that N is at least 2"),
        ("P(A, B)", "A and B occur"),
        ("P(A or B)", "at least one of A and B occurs"),
        ("P(A, not B)", "A occurs and B does not occur"),
        ("P(A or W != late)", "A occurs or W is not late"),
        ("P((A and B) or late)", "(A ∩ B) or W = late holds"),
        ("P(not (A or B))", "¬(A ∪ B) holds"),
        ("P(1 < N <= 3)", "1 < N ≤ 3 holds"),
        ("P(N in {1, 3})", "N is one of {1, 3}"),
        ("P(W[2] = late)", "W in draw 2 is late"),
        ("P(sum(N) < 5)", "the sum of N over all draws is less than 5"),
        ("P(pattern(N) = (2, 1))", "the draws form groups of equal N with the sizes 2 and 1"),
    ],
)
def test_an_event_is_worded_or_left_as_a_formula(query, event):
    assert asked(query) == f"What is the probability that {event}?"


def test_german_puts_the_verb_last():
    assert asked("P(late | N >= 2)", "de") == (
        "Wie groß ist die Wahrscheinlichkeit, dass W den Wert late hat, wenn bekannt ist, dass N mindestens 2 ist?"
    )


def test_german_gathers_several_values_under_one_verb():
    assert asked("P(late, N = 2)", "de").endswith("dass W = late und N = 2 gilt?")


@pytest.mark.parametrize(
    ("items", "event", "english", "german"),
    [
        ("d6", "count(pips = 6) > 0", "at least 1 roll shows 6", "mindestens 1 Wurf 6 zeigt"),
        ("d6", "count(pips > 4) = 2", "exactly 2 rolls show more than 4", "genau 2 Würfe mehr als 4 zeigen"),
        ("d6", "pips[1] + pips[2] + pips[3] = 7", "the sum of the rolls equals 7", "die Augensumme gleich 7 ist"),
        ("d6", "pips[1] + pips[3] = 7", "pips[1] + pips[3] = 7 holds", "pips[1] + pips[3] = 7 gilt"),
        ("coin", "side[2] != tails", "the 2nd toss does not show tails", "der 2. Wurf nicht Zahl zeigt"),
        ("deck32", "count(suit = ♥) = 0", "no card has the suit ♥", "keine Karte die Farbe ♥ hat"),
        ("deck32", "value[3] in {J, K}", "the 3rd card has the value J or K", "die 3. Karte den Wert J oder K hat"),
        ({"side": ["up", "down"]}, "count(up) < 2", "fewer than 2 draws give side = up", "2 Züge side = up ergeben"),
    ],
)  # fmt: skip
def test_dice_coins_and_cards_have_their_own_words(items, event, english, german):
    words = ep.Draw(items=items, times=3, replace=True).solve(f"P({event})")._worked.words
    assert plain(words, Notation()) == f"What is the probability that {english}?"
    assert plain(words, Notation(language="de")).endswith(f" {german}?")


EVERY_QUERY = """
independent(A, B | late); independent(A, B, W); distribution(N | A); expectation(max(N)); variance(N + 1);
definition(A | B); chain_rule(A, B, C); bayes(B | A); total_probability(A, B); naive_bayes(c | f1, f2);
naive_bayes(); margin_width(); outcomes(late); P("cheap" | A); score(A | late); log_score(A | "cheap", "pills");
classify(late, N = 1); classify("cheap"); classify(); mean(N | A); sd(N | A); density(N = 2 | A); parameters;
accuracy; baseline; kappa; auc; confusion; precision(late); recall(late); specificity(late); f1(late); macro(f1);
micro(recall); weighted(precision); fold(1); fold_mean(accuracy); fold_mean(recall(late)); weight(N); weights; bias;
error_rate; roc; roc(late); auc(late); fbeta(2); fbeta(late, 2); macro(fbeta(2)); precision; recall; f1; specificity;
margin; alpha(3); slack(3); support_vectors; objective; decision(N = 2)
"""


def test_every_query_has_a_wording_of_its_own_in_both_languages():
    queries = [query.strip() for query in EVERY_QUERY.split(";")]
    english, german = ({asked(query, language) for query in queries} for language in ("en", "de"))
    assert len(english) == len(german) == len(queries)
    assert not english & german
    assert [sentence for sentence in english if sentence.startswith("Calculate")] == []


def test_arithmetic_on_queries_is_asked_as_a_formula():
    assert asked("P(A) / P(not A)") == "Calculate P(A) / P(¬A)."
