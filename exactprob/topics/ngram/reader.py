"""Reading queries whose arguments are texts in quotes."""

from __future__ import annotations

from dataclasses import dataclass, field

from exactprob.core.errors import InputError
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.reader import Reader, spelling
from exactprob.core.expr.scope import Scope, Signature
from exactprob.topics.ngram.corpus import Corpus, read_sentences, split
from exactprob.topics.ngram.terms import END, START, Run, next_word, run
from exactprob.topics.ngram.world import WORDS_MULTIPLIED
from exactprob.topics.shared.tokens import Tokeniser

_EXAMPLE = 'P("like" | "we")'


@dataclass(frozen=True)
class WordScope(Scope):
    corpus: Corpus = field(kw_only=True)
    tokeniser: Tokeniser = field(kw_only=True)


class WordReader(Reader):
    scope: WordScope

    def call(self, raw: Ask) -> Expr:
        return self._next_word(raw) if raw.name in ("P", "p", "Pr") else super().call(raw)

    def _next_word(self, raw: Ask) -> Prob:
        words, history = self._words(raw.args), self._words(raw.given)
        if len(words) != 1:
            raise InputError(f'P takes one word, as in {_EXAMPLE}. For several, write sentence("…").')
        after_start = history[history.count(START) :]
        if words == (START,) or END in history or START in after_start:
            raise InputError(
                f"{START} only starts a sentence, and nothing follows {END}. Check their places."
            )
        return next_word(words[0], history)

    def ask(self, raw: Ask, signature: Signature) -> Ask:
        if signature.arguments != "labels":
            return super().ask(raw, signature)
        if raw.given:
            raise InputError(f"{raw.name} takes no condition. Leave out the bar and what follows it.")
        if raw.name == "counts":
            return signature.of(*(run([word]) for word in dict.fromkeys(self._words(raw.args))))
        sentences = read_sentences(map(_text, raw.args), self.scope.tokeniser)
        if (raw.args and not sentences) or (raw.name == "sentence" and len(sentences) != 1):
            raise InputError(f'{raw.name} takes a sentence in quotes, as in {raw.name}("we like tea").')
        if raw.name == "sentence" and len(sentences[0]) >= WORDS_MULTIPLIED:
            raise InputError(
                f"a sentence of {WORDS_MULTIPLIED} words or more is past the limit. Ask for its perplexity."
            )
        return signature.of(*(run(self._allowed(words)) for words in sentences))

    def _words(self, raws: tuple[Expr, ...]) -> Run:
        return self._allowed(split(" ".join(map(_text, raws)), self.scope.tokeniser))

    def _allowed(self, words: Run) -> Run:
        """The words as they were typed, if the model has a place for each."""
        self.scope.corpus.known(words)
        return words


def _text(raw: Expr) -> str:
    if (text := spelling(raw)) is None:
        raise InputError(f"words are needed here. Put them in quotes, as in {_EXAMPLE}.")
    return text
