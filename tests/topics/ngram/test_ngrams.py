import tomllib
from fractions import Fraction as F
from random import Random

import pytest
from nltk.lm import MLE, Lidstone, Vocabulary
from nltk.util import everygrams, ngrams
from support import run

import exactprob as ep

SAM = ["I am Sam", "Sam I am", "I do not like green eggs and ham"]  # Jurafsky and Martin, section 3.1
WORDS = ["a", "b", "c", "d", "e"]


def value(query, **keys):
    solution = ep.NGram(**{"sentences": SAM, **keys}).solve(query)
    assert solution.verify()
    return solution.value


def padded(sentence, order):
    return [*["<s>"] * (order - 1), *sentence.split(), "</s>"]


def fitted(model, sentences, order):
    """NLTK's model, on the n-grams of every order that end in a word or in </s>."""
    grams = (everygrams(padded(sentence, order), max_len=order) for sentence in sentences)
    model.fit([gram for gram in each if gram[-1] != "<s>"] for each in grams)
    return model


def drawn(random, count):
    return [" ".join(random.choices(WORDS, k=random.randint(1, 6))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(24))
def test_smoothed_models_agree_with_nltk(seed):
    random = Random(seed)
    order, alpha, corpus = 1 + seed % 4, random.choice(["1", "0.5", "0.01"]), drawn(random, 8)
    vocabulary = Vocabulary([*WORDS, "<s>", "</s>"])
    peer = fitted(Lidstone(float(alpha), order, vocabulary=vocabulary), corpus, order)
    keys = {"sentences": corpus, "order": order, "smoothing": alpha, "vocabulary": len(vocabulary)}
    text = drawn(random, random.choice([1, 2, 30]))
    grams = [gram for sentence in text for gram in ngrams(padded(sentence, order), order)]
    *history, word = random.choice(grams)
    asked = f"P({word!r} | {' '.join(history)!r})" if history else f"P({word!r})"
    assert float(value(asked, **keys)) == pytest.approx(peer.score(word, history))
    assert float(value(f"perplexity({', '.join(map(repr, text))})", **keys)) == pytest.approx(
        peer.perplexity(grams)
    )


@pytest.mark.parametrize("seed", range(8))
def test_interpolation_mixes_the_estimates_of_nltk(seed):
    random = Random(seed)
    corpus, text = [*drawn(random, 6), " ".join(WORDS)], drawn(random, 1 if seed % 2 else 30)
    peer = fitted(MLE(3, vocabulary=Vocabulary([*WORDS, "<s>", "</s>"])), corpus, 3)
    grams = [gram for sentence in text for gram in ngrams(padded(sentence, 3), 3)]
    expected = 1
    for a, b, c in grams:
        expected *= (0.6 * peer.score(c, [a, b]) + 0.3 * peer.score(c, [b]) + 0.1 * peer.score(c)) ** (
            -1 / len(grams)
        )
    query = f"perplexity({', '.join(map(repr, text))})"
    assert float(value(query, sentences=corpus, order=3, interpolation=[0.6, 0.3, 0.1])) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('P("I" | "<s>")', F(2, 3)),
        ("P(Sam | <s>)", F(1, 3)),
        ('P("</s>" | "Sam")', F(1, 2)),
        ('P("Sam" | "I am")', F(1, 2)),
        ('P("do" | "I")', F(1, 3)),
        ('sentence("I am Sam")', F(1, 9)),
        ('sentence("<s> I am Sam </s>")', F(1, 9)),
        ('sentence("Sam am I")', 0),
        ('perplexity("Sam am I")', None),
    ],
)
def test_the_textbook_corpus(query, expected):
    assert value(query) == expected


def test_a_saved_file_gives_what_its_sentences_give(tmp_path):
    text = "<s> I am Sam. </s>\r\n\r\n<s>Sam, I am</s> <s> I do not like green eggs and ham </s>\r\n"
    (path := tmp_path / "sam.txt").write_bytes(text.encode("utf-8-sig"))
    read = value('sentence("i am Sam!")', sentences=None, file=path, punctuation="drop", lowercase=True)
    assert read == F(1, 9)


def test_a_word_outside_the_vocabulary_counts_as_the_unknown_word():
    corpus = ["a <UNK> b", "a b"]
    assert value('P("zebra" | "a")', sentences=corpus) == F(1, 2)
    assert value('sentence("a zebra b")', sentences=corpus) == F(1, 2)


def test_a_certain_text_has_perplexity_one_however_long():
    assert value("perplexity", sentences=["a b c"] * 20) == 1


@pytest.mark.parametrize(
    ("query", "keys", "message"),
    [
        ('P("Sma" | "am")', {}, '"Sma" is not in the vocabulary. Did you mean "Sam"?'),
        ('P("I am")', {}, "P takes one word"),
        ('P("I" | "</s>")', {}, "nothing follows </s>"),
        ('sentence("")', {}, "takes a sentence in quotes"),
        (f'sentence("{"am " * 40}")', {}, "past the limit"),
        ("counts", {"sentences": [" "]}, "the corpus has no words"),
        ("counts", {"sentences": [" ".join(f"w{i}" for i in range(20))]}, "Name the words"),
        ("counts", {"interpolation": [0.7, 0.2]}, "add up to 0.9"),
        ("counts", {"interpolation": [0.5, 0.3, 0.2]}, "one weight for each order"),
        ("counts", {"vocabulary": 3}, "Write a whole number from 10"),
    ],
)
def test_bad_input_is_explained(query, keys, message):
    with pytest.raises(ep.InputError, match=message):
        value(query, **keys)


@pytest.mark.parametrize(
    ("query", "keys", "typed", "verdict", "mistake"),
    [
        ('P("Sam" | "am")', {"smoothing": 1}, "(C(am Sam) + 1)/(C(am) + V) = 2/13", "correct", None),
        ('P("Sam" | "am")', {"smoothing": 1}, "P(Sam|am) = (1+1)/(2+12)", "other-convention", None),
        ('P("Sam" | "am")', {"smoothing": 1, "vocabulary": 20}, "2/23", "wrong", None),
        ('P("Sam" | "am")', {"smoothing": 1}, "2/3", "wrong", "smoothing-denominator"),
        ('P("Sam" | "am")', {"interpolation": [0.9, 0.1]}, "0.05 + 0.9 * 2/17", "wrong", "weights-reversed"),
        ('sentence("I am Sam")', {}, "2/3 * 2/3 * 1/2", "wrong", "end-omitted"),
        ('perplexity("I am Sam")', {}, "PP = 9^(1/4) = 1.73", "correct", None),
        ('perplexity("I am Sam")', {}, "2.08", "wrong", "wrong-length"),
        ('perplexity("Sam am I")', {}, "PP = ∞", "correct", None),
        ('counts("I", "am")', {}, "0 2; 0 0", "correct", None),
    ],
)
def test_typed_answers_are_marked_fairly(query, keys, typed, verdict, mistake):
    mark = ep.NGram(sentences=SAM, **keys).solve(query).check(typed)
    assert mark.verdict == verdict
    assert mistake in mark.mistakes if mistake else not mark.mistakes


def test_variants_repeat_whole_sentences_and_lose_none(tmp_path):
    text = f"[ngram]\nsentences = {SAM}\nsmoothing = 1\n[questions]\na = 'sentence(\"I am Sam\")'"
    (tmp_path / "sam.toml").write_text(text)
    assert run("variants", "sam.toml", "-n", "5", "--seed", "1", "-o", "out", cwd=tmp_path).returncode == 0
    drawn = [tomllib.loads(path.read_text())["ngram"]["sentences"] for path in tmp_path.glob("out/v*.toml")]
    assert len({tuple(sorted(corpus)) for corpus in drawn}) == 5
    assert all(set(corpus) == set(SAM) for corpus in drawn)


def test_working_may_write_p_for_an_estimate_before_interpolation():
    model = ep.NGram(sentences=["a b", "a c"], interpolation=[0.5, 0.5])
    typed = "0.5 * P(b | a) + 0.5 * P(b) = 1/4 + 1/12 = 1/3"
    assert model.solve('P("b" | "a")').check(typed).verdict == "correct"
