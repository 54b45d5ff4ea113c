"""Bigram counts and perplexity on a million words beside NLTK's lm, from the files to the number."""

import math
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path
from random import Random

from harness import process_cost, report

import exactprob as ep

WORDS, VOCABULARY = 1_000_000, 20_000


def write_text(path, random):
    """Sentences of 5 to 35 words, whose frequencies follow Zipf's law."""
    words = [f"w{rank}" for rank in range(VOCABULARY)]
    weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
    lines, written = [], 0
    while written < WORDS:
        lines.append(random.choices(words, cum_weights=weights, k=random.randint(5, 35)))
        written += len(lines[-1])
    path.write_text("\n".join(map(" ".join, lines)))


def ours(corpus, test):
    """NLTK's vocabulary also has <s> and <UNK>."""
    solution = ep.NGram(file=corpus, test=test, smoothing=1, vocabulary=VOCABULARY + 3).solve("perplexity")
    return solution, float(solution)


def peer(corpus, test):
    from nltk.lm import Laplace, Vocabulary
    from nltk.lm.preprocessing import pad_both_ends
    from nltk.util import bigrams

    def pairs(path):
        return (bigrams(pad_both_ends(line.split(), n=2)) for line in path.read_text().splitlines())

    model = Laplace(2, vocabulary=Vocabulary(["<s>", "</s>", *(f"w{rank}" for rank in range(VOCABULARY))]))
    model.fit(pairs(corpus))
    return model.perplexity(pair for sentence in pairs(test) for pair in sentence)


def timed(work, *paths):
    start = time.process_time()
    return work(*paths), time.process_time() - start


if sys.argv[1:]:
    assert ours(*map(Path, sys.argv[1:]))[0].verify()
    sys.exit()

with tempfile.TemporaryDirectory() as folder:
    paths = Path(folder, "corpus.txt"), Path(folder, "test.txt")
    for seed, path in enumerate(paths):
        write_text(path, Random(seed))
    (solution, value), seconds = timed(ours, *paths)
    _, checking = timed(solution.verify)
    del solution
    expected, peer_seconds = timed(peer, *paths)
    assert math.isclose(value, expected, rel_tol=1e-9), (value, expected)
    megabytes, ratio = process_cost(__file__, *paths, repeats=1).megabytes, peer_seconds / seconds
    report(
        "Count a million words, and find the perplexity of another million",
        f"{seconds:.1f} s, {megabytes:.0f} MB",
        f"NLTK: {peer_seconds:.1f} s",
        f"{ratio:.1f}× (verified: {peer_seconds / (seconds + checking):.1f}×)",
        "3×, under 300 MB",
        ratio >= 3 and megabytes < 300,
    )
