"""The terms of an n-gram model, and how a textbook writes them. A run of words is one `Has`."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.errors import NoValue
from exactprob.core.expr.events import Has, Prob
from exactprob.core.expr.nodes import Ask, Call, Expr, FunctionOf, Label, Sub, Sym, number

START, END = "<s>", "</s>"
Run = tuple[str, ...]

SIZE = Ask("vocabulary_size")
_LONGEST_HISTORY = 5  # words that are printed in full
_LONGEST_SENTENCE = 12


def run(words: Sequence[str]) -> Has:
    return Has(" ".join(words))


def words_of(node: Expr | None) -> Run:
    if node is not None and not isinstance(node, Has):
        raise NoValue(node)
    return tuple(node.word.split()) if node else ()


def next_word(word: str, history: Run) -> Prob:
    return Prob(Has(word), run(history) if history else None)


def own_order(word: str, history: Run) -> Ask:
    """P₂(word | history): the estimate of one order, before interpolation."""
    return Ask("own_order", (Has(word), run(history)))


def count(words: Run) -> Ask:
    return Ask("ngram_count", (run(words),))


def followers(history: Run) -> Ask:
    """How often any word follows the history."""
    return Ask("followers", (run(history),))


def printed_as(node: Expr) -> Expr | None:
    match node:
        case Has():
            return _shortened(words_of(node), _LONGEST_HISTORY)
        case Ask("sentence", (words,)):
            return Prob(_shortened((START, *words_of(words), END), _LONGEST_SENTENCE))
        case Ask("own_order", (word, history)):
            before = words_of(history)
            return FunctionOf(
                Sub(Sym("P"), (number(len(before) + 1),)), (word,), (history,) if before else ()
            )
        case Ask("ngram_count" | "followers", (words,)):
            return FunctionOf(Sym("c"), (words,)) if words_of(words) else Sym("T")
        case Ask("perplexity" | "cross_entropy" as name):
            return Sym("PP" if name == "perplexity" else "H")
    return Call("abs", (Sym("V"),)) if node == SIZE else None


def _shortened(words: Run, most: int) -> Label:
    return Label(" ".join(words if len(words) <= most else (*words[:2], "…", *words[-2:])))
