"""An answer of yes or no."""

from __future__ import annotations

import re
from collections.abc import Iterator

from exactprob.core.derivation.answers import Answer
from exactprob.core.expr.nodes import Ask
from exactprob.marking.judging.argument import Argument, Role
from exactprob.marking.judging.response import Caveat, Response
from exactprob.marking.judging.stance import Clause, affirms, clauses, is_harmless
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.prose import FILLERS, RETRACTING, is_negation, word_set, words_in
from exactprob.marking.reading.typed_numbers import Fit

_TRUTH = dict.fromkeys(("yes", "y", "true", "ja", "j", "wahr", "richtig", "yep"), True)
_TRUTH |= dict.fromkeys(("no", "n", "false", "nein", "falsch", "nope"), False)
_OPENS_A_CLAUSE = word_set("they they're it it's the these this as we there sie die es")
_ELLIPSIS = re.compile(r"(?:they are|they're)(?: not|n't)?|sind sie(?: nicht)?")
_REJECTING = re.compile(
    r"reject|contradict|widerspr|differ|fails|(?:not|n't) (?:the case|true|hold|equal|satisfied|so)|n't$|not$"
)
_GOES_ON = word_set("of from on given as here too after in von voneinander gegeben")
_NOUNS = word_set("events variables ereignisse")
# For each query, the words for its property, with a group `opposite` around those for its absence.
_PROPERTIES = {
    "independent": re.compile(
        r"\b(?:indepe?nd[ae]nt|unabhängig"
        r"|(?P<opposite>depend[ae]nt|abhängig|(?P<verb>depends?)(?= on| upon)))\b|(?P<sign>[⊥⫫])"
    ),
    "disjoint": re.compile(
        r"\b(?:disjoint|disjunkt|unvereinbar|exclusive|(?P<opposite>vereinbar|(?P<verb>overlap)))\b"
    ),
}


class Truth(Response):
    def __init__(self, text: str, key: Key) -> None:
        self._key, argument = key, Argument(text, key)
        self.arguments, query = (argument,), key.worked.query
        self._property = _PROPERTIES.get(query.name) if isinstance(query, Ask) else None
        self._unclear: str | None = None
        every = list(clauses(argument))
        said, particles = set(self._said(every)), set(self._particles(every))
        # The author may have asked the opposite way round: "Does the suit tell us anything?"
        own_words = (key.worked.question.text or "").casefold()
        match = self._property.search(own_words) if self._property else None
        self._may_be_reversed = (
            bool(self._property and own_words and (not match or match["opposite"])) and not said
        )
        is_reworded = bool(self._property and own_words and (not match or match["opposite"]))
        votes = said if said and is_reworded else said | particles
        if len(votes) != 1:
            raise Unreadable("several" if votes else "ambiguous" if self._unclear else "no_truth")
        self._truth = votes.pop()
        against = (clause.statement.text for clause in every if self._truth and self._speaks_against(clause))
        self._unclear = self._unclear or next(against, None)
        if self._unclear:
            self.caveat = Caveat(key.sentence("unclear_words", words=self._unclear))

    def _speaks_against(self, clause: Clause) -> bool:
        """Whether a yes stands beside an inequality or a rejection, and so may only have stated what is tested."""
        statement = clause.statement
        if self._property is not _PROPERTIES["independent"] or not clause.is_asserted:
            return False
        return any(term.piece.sign == "≠" for term in statement.terms) or bool(_REJECTING.search(clause.text))

    def _particles(self, every: list[Clause]) -> Iterator[bool]:
        """Each yes or no that stands by itself, or opens a clause."""
        for before, clause in zip((None, *every), every, strict=False):
            words = words_in(clause.text)
            rest = [word for word in words if word not in FILLERS]
            if clause.statement.run.joint == "or" and (rest == ["not"] or (rest and rest[0] in _TRUTH)):
                raise Unreadable("several")
            is_alone = (
                len(rest) == 1 and len(clause.statement.terms) == 1 and not re.search(r"\d", clause.text)
            )
            opens = len(words) > 1 and words[0] in ("yes", "no", "ja", "nein") and words[1] in _OPENS_A_CLAUSE
            word = rest[0] if is_alone else words[0] if opens else ""
            if word in _TRUTH and (clause.is_asserted or clause.statement.run.is_question):
                is_reply = before is not None and before.statement.run.is_question
                if not (is_reply and before and self._is_reversed(before)):
                    yield _TRUTH[word]
            elif _ELLIPSIS.fullmatch(clause.text) and clause.is_asserted:
                yield not any(map(is_negation, words))  # "they are not"

    def _is_reversed(self, question: Clause) -> bool:
        """Whether the student's own question is one to which yes would mean no."""
        match = self._property.search(question.text) if self._property else None
        return (
            "not" in question.text.split()
            or bool(match and match["opposite"])
            or not (match or " is " in question.text)
        )

    def _said(self, every: list[Clause]) -> Iterator[bool]:
        """Each safe statement about the property. An unsafe one that could take the answer back is noted."""
        has_vote = False
        for clause in every:
            match = self._property.search(clause.text) if self._property else None
            words = words_in(clause.text)
            vote = (
                self._vote(clause, match) if match and clause.statement.role is not Role.SUPPOSITION else None
            )
            if vote is not None:
                has_vote, self._unclear = True, None
                yield vote
            elif (
                not RETRACTING.isdisjoint(set(words) - {"falsch"})
                or (has_vote and clause.statement.run.joint == "but")
                or match
                and clause.is_asserted
                and not re.search(r"\b(?:for|bei|would|means|requires)\b", clause.text)
            ):
                self._unclear = clause.statement.text

    @staticmethod
    def _vote(clause: Clause, match: re.Match[str]) -> bool | None:
        # In "since 0.4 ≠ 0.3 they are dependent", the sentence starts after the comparison.
        lead = clause.text[: match.start()]
        lead = re.split(r"\d[./]\d+|\.\d+", lead)[-1] if len(clause.statement.terms) > 1 else lead
        before, after = words_in(lead), words_in(clause.text[match.end() :])
        if (
            before[:1]
            and before[0] in ("yes", "no", "ja", "nein")
            and before[1:2]
            and before[1] in _OPENS_A_CLAUSE
        ):
            before = before[1:]
        is_verb = bool(match["verb"] or match.groupdict().get("sign"))
        if (match["verb"] and before[-1:] in (["it"], ["that"])) or not is_harmless(after):
            return None
        if not is_verb and not _NOUNS.issuperset(after) and after[0] not in _GOES_ON:
            return None  # "independent events have …"
        stance = affirms(before, is_verb)
        return None if stance is None else stance != bool(match["opposite"])

    def fit(self, answer: Answer) -> Fit:
        return Fit.EXACT if answer is self._truth else Fit.NONE

    def reading(self) -> str:
        return self._key.short(self._truth)

    def doubt(self) -> str | None:
        if self._may_be_reversed:
            return self._key.sentence("reversed_question")
        return self.caveat.sentence if self.caveat else None
