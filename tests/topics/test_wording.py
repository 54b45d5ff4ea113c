import pytest

import exactprob as ep
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.reader import read_query
from exactprob.core.expr.scope import Index, Scope
from exactprob.core.settings import Notation
from exactprob.render.formats.solution import plain
from exactprob.topics import LAWS, loaded
from exactprob.topics.draws import questions as draws
from exactprob.topics.draws.reader import DrawReader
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
        topic.scope = Scope(VARIABLES, QUERIES, index=Index("draw", 1, 3), reader=DrawReader)
    else:
        topic.scope = Scope(VARIABLES, QUERIES, reader=DocumentReader)
        topic.wording = naive_bayes.DocumentWording(topic.scope.var("W"))
    return plain(worded(topic, read_query(query, topic.scope)), Notation(language=language))


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("P(late | N >= 2)", "P(W = late | N ≥ 2)"),
        ("P(A or B)", "P(A ∪ B)"),
        ("P(W[2] = late)", "P(W₂ = late)"),
    ],
)
def test_a_probability_without_words_is_asked_as_a_formula(query, shown):
    assert (asked(query), asked(query, "de")) == (f"Find {shown}.", f"Bestimmen Sie {shown}.")


def test_meanings_of_variables_give_words_and_german_puts_the_verb_last():
    problem = '[table]\ndata = "W N\\nlate 2\\nearly 1"\n[meanings]\nW = "the waking"\nN = "the number"\n'
    words = ep.loads(f'{problem}[questions]\na = "P(late | N >= 2)"').solve()["a"]._worked.words
    assert plain(words, Notation()).endswith("that the waking is late, given that the number is at least 2?")
    assert plain(words, Notation(language="de")).endswith(
        "wenn bekannt ist, dass the number mindestens 2 ist?"
    )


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
