"""An answer that is a class, or several as a tie."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from exactprob.core.derivation.answers import Answer, Labels
from exactprob.core.expr.events import variables_in
from exactprob.marking.judging.argument import Argument, Role
from exactprob.marking.judging.response import Caveat, Response
from exactprob.marking.judging.stance import Clause, affirms, clauses, is_harmless
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.prose import RETRACTING, is_negation, stem, word_set, words_in
from exactprob.marking.reading.splitting import normalised
from exactprob.marking.reading.typed_numbers import Fit

_TIE = word_set("tie tied both equally gleichstand unentschieden beide")
_AHEAD = word_set(
    "wins beats winner higher highest larger largest greater bigger likelier gewinnt höher größer"
)
_AHEAD |= word_set("predicted chosen prediction answer best root wahrscheinlicher beste besten wurzel")
_BEHIND = word_set(
    "lower lowest smaller smallest less least loses unlikely impossible zero kleiner niedriger"
)
_NOUNS = word_set(
    "class label sentiment category review mail email message text document one side point "
    "klasse klassifiziert vorhergesagt"
)
_GOES_ON = word_set("with by as mit")
_SLIGHT = word_set("the a an is are be will would it to do does did der die das ist wird")


def _folded(text: str) -> str:
    return " ".join(normalised(text).casefold().split()).replace("−", "-")


class Choice(Response):
    def __init__(self, text: str, key: Key, answer: Labels) -> None:
        self._key, self._answer = key, answer
        self._choices = {_folded(choice): choice for choice in answer.choices}
        self._named: set[str] = set()
        self._denied: set[str] = set()
        self._is_tie = False
        self._unclear: str | None = None
        bare = text.strip(" .\"'“”„")
        # The exact spelling comes first, since two classes may differ in case alone.
        known = {
            _folded(name): choice for name, choice in key.worked.derivation.other_names()
        } | self._choices
        if whole := bare if bare in answer.choices else known.get(_folded(bare)):
            self._named = {whole}
            return
        self.arguments = (Argument(text, key),)
        self._read(list(clauses(self.arguments[0])))
        if self._is_tie and not self._named:
            self._named = set(answer.winners if len(answer.winners) == 2 else answer.choices)
        if not self._named:
            raise (
                Unreadable("ambiguous")
                if self._unclear or self._denied
                else Unreadable("no_class", choices=answer.choices[:12])
            )
        if self._named & self._denied:
            raise Unreadable("several")
        if self._unclear:
            self.caveat = Caveat(key.sentence("unclear_words", words=self._unclear))

    def _read(self, every: Sequence[Clause]) -> None:
        labels = "|".join(map(re.escape, sorted(self._choices, key=len, reverse=True)))
        pattern = re.compile(rf"(?<![\w./,-])\+?({labels})(?![\w/]|[.,]\d)")
        for clause, following in zip(every, (*every[1:], None), strict=True):
            statement = clause.statement
            if self._is_working(clause, following, pattern):
                continue
            text = (
                clause.text.rpartition(" and ")[2] if len(pattern.findall(clause.text)) > 1 else clause.text
            )
            words = words_in(text)
            if (statement.run.joint == "or" and pattern.search(text)) or not RETRACTING.isdisjoint({*words}):
                self._unclear = statement.text
            if not _TIE.isdisjoint(words) and not any(map(is_negation, words)) and clause.is_asserted:
                self._is_tie |= len(words) < 3 or "both" not in words or "equally" in words
            if self._is_tie and not _TIE.isdisjoint(words_in(clause.text)):
                self._named |= {self._choices[label] for label in pattern.findall(clause.text)}
                continue
            for label, stance in list(self._by_meaning(words)) or self._by_label(text, pattern):
                if stance is None and statement.role is Role.CLAIM:
                    self._unclear = statement.text
                elif stance is not None and (
                    clause.is_asserted or len(every) == 1 and statement.run.is_question
                ):
                    (self._named if stance else self._denied).add(label)

    def _is_working(self, clause: Clause, following: Clause | None, pattern: re.Pattern[str]) -> bool:
        """Whether the clause repeats the question, or gives a class its score."""
        terms = clause.statement.terms
        features = {_folded(var.name) for var in variables_in(self._key.worked.query)}
        if len(terms) > 1 and _folded(terms[0].piece.text) in features:
            return True
        if clause.statement.role is Role.HEADING:
            return following is not None and bool(following.statement.stated)
        if len(terms) > 1 and pattern.fullmatch(_folded(terms[-1].piece.text)):
            # With classes that are numbers, "f(x) = 1" is working and "y = 1" is the answer.
            return any(
                re.search(r"[\d(]", term.piece.text) and "sign" not in term.piece.text for term in terms[:-1]
            )
        rest = pattern.sub("§", re.sub(r" (?:with|mit) .*", "", clause.text))
        return bool(re.search(r"\d|\(", rest)) and not re.search(
            r"(?:is|as|predicts?|class) §$|^§ (?:wins|as)", rest
        )

    def _by_label(self, text: str, pattern: re.Pattern[str]) -> Iterator[tuple[str, bool | None]]:
        """The stance on the first class that the clause names, and on one that it is set against."""
        matches = list(pattern.finditer(text))
        if not matches:
            return
        first = matches[0]
        label, before = self._choices[first[1]], words_in(text[: first.start()])
        after = words_in(
            re.sub(
                r"\b(?:than|rather than|instead of|not|als|nicht) (?:the |class |about )?§.*",
                "",
                pattern.sub("§", text[first.end() :]),
            )
        )
        if "§" in pattern.sub("§", text[first.end() :]) and not re.search(
            r"\b(?:than|of|not|als|nicht|beats)\b", text[first.end() :]
        ):
            yield label, None
        elif _NOUNS.issuperset(after) or after[0] in _GOES_ON or after == ["rather"]:
            yield label, affirms(before)
        elif not _BEHIND.isdisjoint(after) and not any(map(is_negation, (*before, *after))):
            yield label, False
        elif not _AHEAD.isdisjoint(after) or (
            {"more", "most"} & {*after} and {"likely", "probable"} & {*after}
        ):
            is_safe = is_harmless(after) and is_harmless(before) and not {"prior", "likelihood"} & {*after}
            yield label, True if is_safe else None
        elif label.casefold() not in ("yes", "no") or not self._named:
            yield label, None

    def _by_meaning(self, words: Sequence[str]) -> Iterator[tuple[str, bool | None]]:
        """The class whose meaning the clause says. "It will not be liked" picks No, where Liked is yes or no."""
        if any(word in self._choices for word in words):
            return
        for label, meaning in self._meanings().items():
            wanted = words_in(meaning)
            content = [stem(word) for word in wanted if word not in _SLIGHT and not is_negation(word)]
            stems = list(map(stem, words))
            if not content or not {*content[-2 if len(content[-1]) < 4 else -1 :]} <= {*stems}:
                continue
            place = stems.index(content[-1])
            before = [word for word in words[:place] if stem(word) not in content]
            after = words[place + 1 :]
            is_predicate = (
                len(after) < 3 and {"is", "are", "ist"}.isdisjoint(after) and "of" not in before[-1:]
            )
            stance = affirms(before, has_verb=True) if is_predicate and is_harmless(after) else None
            if stance is None:
                yield label, None
            elif stance != any(map(is_negation, wanted)):
                yield label, True
            elif len(self._choices) == 2:
                yield next(other for other in self._answer.choices if other != label), True

    def _meanings(self) -> dict[str, str]:
        scope, classes = self._key.worked.scope, self._answer.choices
        found = {label: words for label in classes if (words := scope.class_meaning(label, classes))}
        features = {var.name for var in variables_in(self._key.worked.query)}
        targets = [
            v
            for v in scope.variables.values()
            if v.name not in features and {*(v.values or ())} == {*classes}
        ]
        if not found and len(targets) == 1 and targets[0].true_value and len(targets[0].name) > 2:
            return {targets[0].true_value: targets[0].name}
        endings = [
            (stem(words_in(words)[-1]), any(map(is_negation, words_in(words))))
            for words in found.values()
            if words_in(words)
        ]
        return found if len(set(endings)) == len(found) else {}

    def fit(self, answer: Answer) -> Fit:
        return Fit.EXACT if isinstance(answer, Labels) and self._named == set(answer.winners) else Fit.NONE

    def reading(self) -> str:
        return self._key.text(tuple(sorted(self._named)))

    def doubt(self) -> str | None:
        if len(self._named) > 1 and not self._is_tie:
            return self._key.sentence("several")
        if self._named < set(self._answer.winners):
            return self._key.sentence("part_of_tie")
        return self.caveat.sentence if self.caveat else None
