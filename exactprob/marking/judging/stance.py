"""Whether a clause affirms or denies what it names. Any wording that is not known to be safe gives neither."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from exactprob.marking.judging.argument import Argument, Role, Statement
from exactprob.marking.reading.prose import GUESSING, RETRACTING, is_negation, word_set
from exactprob.marking.reading.splitting import masked

_VERBS = word_set(
    "is are be was seem seems appear appears look looks remain gets get goes belongs falls lies it's they're that's "
    "predict predicts predicted prediction choose chooses chosen pick picks select selects say says output outputs "
    "classify classifies classified label labels labeled labelled assign assigns assigned decide decides give gives "
    "return returns favour favours favor favors answer result decision winner class argmax category go split "
    "ist sind wird werden scheinen lautet gehört wählen klasse vorhersage antwort ergebnis"
)
_BETWEEN = word_set(
    "a an the to as about in into for with on will would must do does can should therefore then thus clearly indeed "
    "obviously definitely really also still both all each probably most likely statistically stochastically "
    "conditionally mutually completely totally strongly final my our side this it they them these that i we "
    "think believe der die das ein eine als zu zur sie es stochastisch statistisch bedingt voneinander eindeutig"
)
_UNSAFE = (GUESSING | RETRACTING) - {"probably", "wohl"} | word_set(
    "may need almost nearly approximately hardly barely pairwise know doubt unlikely unclear unsure false fail fails "
    "reject rejects check question claim claims assume assumes assumed assumption than lower less least smaller "
    "lowest smallest loses loser against without except unless when only rule definition condition prior "
    "fast paarweise kaum annahme kleiner niedriger weniger"
)
_SPEAKERS = word_set("i we you one ich wir man")
_CONCLUDING = (
    _SPEAKERS
    | _VERBS
    | _BETWEEN
    | word_set(
        "conclude see find found shows show means mean implies follows suggests proves tells us which "
        "data table result "
        "numbers model classifier svm bayes naive folgt daraus zeigt heißt sieht"
    )
)
_DENYING = re.compile(
    r"\b(?:far from|anything but|by no means|in no way|no longer|keineswegs)\b(?: being)?|\bnon-"
)
_QUOTATION = re.compile(r"""(?<!\w)["'“‘„][^"'“”‘’„]* [^"'“”‘’„]*["'”’“](?!\w)""")
_BEFORE_TO = word_set(
    "seem seems appear appears belongs goes assign assigns assigned predicted decide likely"
)
_REPORTING = word_set("say says think believe")
_SIGN_WORDS = {"=": "is", "≈": "is", "≠": "is not", ">": "beats", "<": "less"}


class Clause(NamedTuple):
    """The text of a statement outside brackets and quotations, with that of any clause joined to it by "and"."""

    statement: Statement
    text: str

    @property
    def is_asserted(self) -> bool:
        return self.statement.role in (Role.CLAIM, Role.HEADING)


def clauses(argument: Argument) -> Iterator[Clause]:
    lead = ""
    for statement in argument.statements:
        pieces = (f"{_SIGN_WORDS.get(piece.sign, '')} {piece.text}" for piece in statement.run.pieces)
        outside = re.sub(r"(?<!\S)\(\0*\)|\0", "", masked(_QUOTATION.sub("it", " ".join(pieces))))
        text = " ".join(_DENYING.sub(" not ", outside.casefold().replace("’", "'").replace("−", "-")).split())
        text = text.replace("at first", "maybe")
        is_joined = statement.run.joint == "and" and lead
        yield Clause(statement, f"{lead} and {text}" if is_joined else text)
        is_fragment = len(statement.terms) == 1 and not statement.stated
        lead = (f"{lead} and {text}" if is_joined else text) if is_fragment else ""


def affirms(before: Sequence[str], has_verb: bool = False) -> bool | None:
    """Whether the words lead up to something as true, or as false. `has_verb` says that it is a verb itself."""
    start = len(before)
    while start and (
        before[start - 1] in _VERBS or before[start - 1] in _BETWEEN or is_negation(before[start - 1])
    ):
        start -= 1
    subject, predicate = before[:start], before[start:]
    negations = sum(map(is_negation, predicate))
    has_verb = has_verb or any(
        word in _VERBS or word in ("as", "als") or word.endswith("n't") for word in predicate
    )
    if negations > 1 or (subject and not has_verb) or (negations and "say" in predicate):
        return None
    if "to" in predicate and _BEFORE_TO.isdisjoint(predicate[: predicate.index("to")]):
        return None  # "to be independent, …", "too windy to play"
    if not _REPORTING.isdisjoint(predicate) and not _CONCLUDING.issuperset(subject):
        return None  # "some say that …"
    if not _UNSAFE.isdisjoint(subject) or any(map(is_negation, subject)):
        return None
    # In "I conclude that the events are …", the verb after "I" and before "that" must be a way to conclude.
    verbs = [after for word, after in pairwise(before) if word in _SPEAKERS]
    verbs += [word for word, after in pairwise(before) if after in ("that", "dass")]
    if not all(word in _CONCLUDING or is_negation(word) for word in verbs):
        return None
    return not negations


def is_harmless(after: Sequence[str]) -> bool:
    """Whether the words that follow leave the statement standing."""
    if after[:1] and after[0] in ("as", "given", "gegeben"):
        return True
    return _UNSAFE.isdisjoint(after) and not any(
        is_negation(word) or word in ("means", "requires", "would", "heißt", "bedeutet", "wäre")
        for word in after
    )
