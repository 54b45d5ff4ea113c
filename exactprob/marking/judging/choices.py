"""Answers in words: a class, yes or no, and "undefined" with or without bounds."""

from __future__ import annotations

import re
from collections.abc import Iterator

from exactprob.core.derivation.answers import Answer, Labels, Undefined
from exactprob.core.expr.events import variables_in
from exactprob.core.expr.nodes import Ask
from exactprob.marking.judging.quantities import WorkedQuantity
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.student_working import Line, StudentWorking
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.prose import FILLERS, is_operative, words_in
from exactprob.marking.reading.splitting import normalised
from exactprob.marking.reading.typed_numbers import Fit

_TRUTH = dict.fromkeys(("yes", "y", "true", "ja", "j", "wahr", "richtig"), True)
_TRUTH |= dict.fromkeys(("no", "n", "false", "nein", "falsch"), False)
_INDEPENDENCE = re.compile(
    r"\b(not |nicht |non[- ]?|can(?:not|['’]t) be |\w+n['’]t )?"
    r"(?:(?:stochastic|statistic|condition|mutu)ally |stochastisch )?(in|un)?(?:depend[ae]nt|abhängig)\b"
)
# What, after the word, takes it back or makes it the start of a definition.
_UNSAID = re.compile(
    r" (?:means|requires|would|heißt|bedeutet|wäre)|(?: \w+){0,3} (?:no|not|false|nein|nicht|falsch)$"
)
_HEDGES = {"if", "iff", "whether", "maybe", "pairwise", "know", "almost", "nearly", "approximately"}
_HEDGES |= {"wenn", "falls", "ob", "vielleicht", "paarweise", "fast"}
_TIE = {"tie", "tied", "both", "gleichstand", "unentschieden", "beide"}
_AROUND_LABELS = (
    FILLERS
    | _TIE
    | {"argmax", "between", "zwischen", "highest", "higher", "larger", "greater", "score", "has"}
)
_NO_VALUE = re.compile(
    r"\b(?:un|not |in)(?:defined|determin(?:ed|ate|able))\b"
    r"|\bcan(?:not|['’]t| not) be (?:determined|computed|calculated)"
    r"|\b(?:not |in|non-?)(?:linearly )?separable|\bno solution|\binfeasible"
    r"|\bcan(?:not|['’]t| not) (?:tell|say|be separated)|\bno (?:separating (?:hyperplane|line)|margin)"
    r"|\bnicht (?:linear )?(?:trenn|separier)bar|\bkeine Lösung"
    r"|\bdoes(?: not|n['’]t) exist|\bnot enough information|\b(?:nicht |un)(?:definiert|bestimm(?:t|bar))\b",
    re.IGNORECASE,
)
_LONGEST_BOUNDS = 200
_BOUNDS = re.compile(
    r"(?:between|zwischen|from) (.+?) (?:and|und|to) (.+)$|\[(.+?)(?:;|, |,(?=.*[./])|,(?=\d+\]))(.+)\]$"
    r"|([^:;<≤]+?) ?(?:<=|[<≤]).+(?:<=|[<≤]) ?(.+)$",
    re.IGNORECASE,
)


def _with_aside_opened(text: str) -> str:
    """Turn a reason in brackets into a line of its own, as in Spam (0.15 > 0.03)."""
    text = re.sub(r" (?:with|mit) [^\W\d][^\d\n]{0,30}(?=[\d.,/]+ ?%?\.?$)", "; ", text)
    return re.sub(
        r"(?<=[^\W\d]{2}) \(([^\n]{0,200}[=≈≠<>][^\n]{0,200}|[\d.,/ %]+)\)\.?$", r"; \1", text, count=1
    )


def _is_calculation(line: Line) -> bool:
    return any(term.value is not None for term in line.terms)


class Choice(Response):
    """One class, or several as a tie."""

    def __init__(self, text: str, key: Key, answer: Labels) -> None:
        self._choices = {_folded(choice): choice for choice in answer.choices}
        bare = text.strip(" .\"'“”„")
        # The exact spelling comes first, since two classes may differ in case alone.
        if whole := bare if bare in answer.choices else self._choices.get(_folded(bare)):
            self._named, is_tie = {whole}, False
        else:
            self.working = StudentWorking(_with_aside_opened(text), key)
            self._named, is_tie = self._conclusion(self.working, key)
        if is_tie and not self._named:
            self._named = set(
                answer.winners if len(answer.choices) == 2 == len(answer.winners) else answer.choices
            )
        if not self._named:
            raise Unreadable("no_class", choices=answer.choices[:12])
        if len(self._named) > 1 and not is_tie:
            self.doubt = "several"
        elif self._named < set(answer.winners):
            self.doubt = "part_of_tie"

    def _conclusion(self, working: StudentWorking, key: Key) -> tuple[set[str], bool]:
        labels = "|".join(map(re.escape, sorted(self._choices, key=len, reverse=True)))
        pattern = re.compile(rf"(?<![\w./,-])(?:{labels})(?![\w/]|[.,]\d)")
        allowed = _AROUND_LABELS | {word for name in key.worked.scope.variables for word in words_in(name)}
        features = {_folded(var.name) for var in variables_in(key.worked.query)}
        named: set[str] = set()
        is_tie = False
        for line, following in zip(working.lines, (*working.lines[1:], None), strict=True):
            text = _folded(" ".join(term.piece.text for term in line.terms))
            rest = pattern.sub(" ", text)
            words, is_heading = words_in(rest), following is not None and following.run.is_labelled
            if line.run.is_alternative:
                self.doubt = "several"
            if len(line.terms) > 1 and _folded(line.terms[0].piece.text) in features:
                continue  # "Student = no" repeats the question
            if re.search(r"[\d(]", rest) or (
                is_heading and following and _is_calculation(following) and rest != text
            ):
                continue
            is_denied = rest != text and any(term.piece.sign == "≠" for term in line.terms)
            if is_denied or re.fullmatch(r"no (?:answer|class|winner)", text):
                raise Unreadable("ambiguous")
            if allowed.issuperset(words):
                named |= {self._choices[label] for label in pattern.findall(text)}
                is_tie = is_tie or not _TIE.isdisjoint(words)
            elif rest != text and not is_tie or (is_operative(words) and named):
                raise Unreadable("ambiguous")
        return named, is_tie

    def fit(self, answer: Answer) -> Fit:
        return Fit.EXACT if isinstance(answer, Labels) and self._named == set(answer.winners) else Fit.NONE


def _folded(text: str) -> str:
    return " ".join(normalised(text).casefold().split()).replace("−", "-")


class Truth(Response):
    def __init__(self, text: str, key: Key) -> None:
        self.working = StudentWorking(_with_aside_opened(text), key)
        query = key.worked.query
        votes = set(self._votes(self.working, isinstance(query, Ask) and query.name == "independent"))
        if len(votes) != 1:
            raise Unreadable("several" if votes else "no_truth")
        self._truth = votes.pop()

    @staticmethod
    def _votes(working: StudentWorking, asks_independence: bool) -> Iterator[bool]:
        for line in working.lines:
            text = " ".join(term.piece.text for term in line.terms).casefold()
            words = [word for word in words_in(text) if word not in FILLERS]
            if len(words) == 1 and words[0] in _TRUTH and len(line.terms) == 1 and not re.search(r"\d", text):
                yield _TRUTH[words[0]]
            elif words == ["not"] and line.run.is_alternative:
                raise Unreadable("several")
            elif asks_independence and (match := _INDEPENDENCE.search(text)):
                rest = words_in(text[: match.start()])
                if is_operative(rest) or _HEDGES.intersection(words) or _UNSAID.match(text, match.end()):
                    raise Unreadable("ambiguous")
                yield bool(match[1]) != bool(match[2])

    def fit(self, answer: Answer) -> Fit:
        return Fit.EXACT if answer is self._truth else Fit.NONE


class NoValueClaim(Response):
    def __init__(self, bounds: list[Response]) -> None:
        self._bounds = bounds

    def fit(self, answer: Answer) -> Fit:
        if not isinstance(answer, Undefined) or (self._bounds and not answer.bounds):
            return Fit.NONE
        ends = zip(self._bounds, answer.bounds or (), strict=False)
        return min((stated.fit(end) for stated, end in ends), default=Fit.EXACT)


def no_value_claim(text: str, key: Key) -> NoValueClaim | None:
    """The claim that there is no value. Bounds are read only where the key has no value either."""
    is_claimed = _NO_VALUE.search(text)
    ending = " ".join(text.split())[-_LONGEST_BOUNDS:]
    has_bounds = isinstance(key.answer, Undefined) and key.answer.bounds
    match = _BOUNDS.search(ending.rstrip(".")) if has_bounds else None
    if match:
        ends = [end for end in match.groups() if end]
        return NoValueClaim([WorkedQuantity(StudentWorking(end, key), key) for end in ends])
    if not is_claimed:
        return None
    if re.search(r"\b(?:not|nicht) $", text[: is_claimed.start()]):
        raise Unreadable("ambiguous")
    claim = NoValueClaim([])
    if re.search(r"\b(?:or|oder) [\d.]|\d (?:or|oder)\b", text):
        raise Unreadable("several")
    if re.search(r"\d", text) and not isinstance(key.answer, Undefined):
        claim.doubt = "several"
    return claim
