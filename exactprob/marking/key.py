"""What is known about one question, each part worked out when an answer first needs it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from exactprob.core.derivation.answers import Answer, Undefined, is_number
from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.derivation.worked import Worked
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import equal
from exactprob.core.expr.nodes import Ask, Label, Rounded, Sym
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Words, said_as, say
from exactprob.marking.judging.replay import Replay
from exactprob.marking.reading.prose import words_in
from exactprob.marking.reading.typed_numbers import near
from exactprob.marking.reading.vocabulary import QuestionVocabulary
from exactprob.render.formats import solution as answers
from exactprob.render.formats.latex import LatexWriter
from exactprob.render.layout.short_answers import answer_words
from exactprob.render.layout.writer import sentences_of

_LONGEST_QUOTE = 200_000


class Other(NamedTuple):
    """A known mistake or another convention, with its words in the problem's language."""

    id: str
    answer: Answer
    words: str


class Key:
    """`for_practice`, nobody will review an answer, and feedback is `Said`, so that a page can typeset it."""

    def __init__(self, worked: Worked, for_practice: bool = False) -> None:
        self.for_practice = for_practice
        self.worked, self.answer = worked, worked.derivation.answer
        self.is_number = is_number(self.answer)
        self.size = near(self.answer)
        self.is_share = self.size is not None and 0 < self.size <= 1
        self.per_cent = 100 * (self.size or Fraction(0))
        self.vocabulary = QuestionVocabulary(worked)
        self.replay = Replay(worked.derivation, worked.query)
        self.points = {
            verdict: worked.question.points * share for verdict, share in worked.marking.credit.items()
        }
        self.sentence = lru_cache(maxsize=256)(self._sentence)

    def text(self, words: Words) -> str:
        text = answers.plain(words, self.worked.notation)
        return said_as(text, words) if self.for_practice else text

    def joined(self, *sentences: str | None) -> str:
        given = list(filter(None, sentences))
        return self.text(sentences_of(given)) if self.for_practice and given else " ".join(given)

    def _sentence(self, name: str, /, **arguments: Words) -> str:
        return self.text(say(f"marking.{name}", **arguments))

    def short(self, answer: Answer) -> str:
        return self.text(answer_words(answer, self.worked.notation))

    @cached_property
    def shown(self) -> str:
        return self.short(self.answer)

    @cached_property
    def writes_scores(self) -> bool:
        """Whether the question's lectures drop a denominator, and often write = all the same."""
        chains = (block for block in self.worked.derivation.blocks if isinstance(block, Chain))
        return self.worked.scope.drops_denominators or any(step.over for c in chains for step in c.steps)

    @cached_property
    def solves_for_symbol(self) -> bool:
        """Whether the query is about a symbol, and its answer is a number without it."""
        query = self.worked.query
        is_about_symbol = isinstance(query, Ask) and bool(query.args) and holds_a(query.args[0], Sym)
        return is_about_symbol and self.size is not None

    @cached_property
    def queries_by_name(self) -> dict[str, str]:
        """The model's queries, by what students call them."""
        queries = self.worked.scope.queries.values()
        short = {short: query.name for query in queries for short in query.short_names}
        return short | {query.name.replace("_", " "): query.name for query in queries}

    @cached_property
    def names_of_query(self) -> set[str]:
        """What students call the thing asked for, such as "sd", "σ" or "macro f1"."""
        query = self.worked.query
        if not isinstance(query, Ask) or query.name not in self.worked.scope.queries:
            return set()
        inner = [
            arg.name if isinstance(arg, Ask) else arg.text
            for arg in query.args
            if isinstance(arg, Ask | Label)
        ]
        names = (query.name.replace("_", " "), *self.worked.scope.queries[query.name].short_names)
        return {*names, *(f"{query.name} {name}" for name in inner)}

    @cached_property
    def other_terms(self) -> list[Ask]:
        """The solution's own names for the thing asked for, such as the k₁ of E[T] = k₁ = 3."""
        chains = (block for block in self.worked.derivation.blocks if isinstance(block, Chain))
        lines = (step.expr for chain in chains if chain.is_answer for step in chain.steps)
        return [line for line in lines if isinstance(line, Ask)]

    @cached_property
    def words_of_question(self) -> set[str]:
        worked = self.worked
        return set(words_in(f"{worked.question.ask} {worked.question.text or ''} {self.text(worked.words)}"))

    @cached_property
    def told(self) -> str:
        """The sentence that gives the answer."""
        if isinstance(self.answer, Undefined) and not self.answer.bounds:
            return self.text(say("common.undefined", reason=self.answer.reason))
        is_rounded = isinstance(answer_words(self.answer, self.worked.notation), Rounded)
        return self.sentence("answer_about" if is_rounded else "answer", answer=self.shown)

    @cached_property
    def quantities(self) -> list[Fraction]:
        return list(self.replay.quantities)

    @cached_property
    def mistakes(self) -> list[Other]:
        if isinstance(self.answer, Undefined) and not self.answer.bounds:
            return []  # under an impossible condition, nearly every mistake gives 0
        return self._others(self.worked.derivation.mistakes())

    @cached_property
    def near_keys(self) -> list[Value]:
        return list(self.worked.derivation.near_keys())

    @cached_property
    def conventions(self) -> list[Other]:
        return self._others(self.worked.derivation.conventions())

    def _others(self, alternatives: Iterable[Alternative]) -> list[Other]:
        different = (each for each in alternatives if not self.is_key(each.answer))
        return [Other(each.id, each.answer, self.text(each.words)) for each in different]

    def is_key(self, answer: Answer) -> bool:
        if is_number(self.answer) and is_number(answer):
            return equal(answer, self.answer)
        return type(answer) is type(self.answer) and answer == self.answer

    def is_quoted_in_full(self, text: str) -> bool:
        """Whether the text is the printed answer or the whole solution, with its tables and sentences."""
        return 20 < len(text) <= _LONGEST_QUOTE and " ".join(text.split()) in self._printed

    @cached_property
    def _printed(self) -> set[str]:
        worked = self.worked
        writer = LatexWriter(worked.notation)
        forms = (
            self.shown,
            writer.words(answer_words(self.answer, worked.notation)).source,
            answers.solution_text(worked),
            answers.solution_latex(worked),
            writer.blocks(worked.blocks),
        )
        return {" ".join(form.split()) for form in forms}
