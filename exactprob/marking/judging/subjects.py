"""What a value is said of: the thing asked for, another thing, or something that cannot be told."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache

from exactprob.core.derivation.answers import is_number
from exactprob.core.errors import REFUSALS
from exactprob.core.expr.evaluate import equal
from exactprob.core.expr.events import Is, Not, Prob, conjuncts, unnamed
from exactprob.core.expr.nodes import Ask, Call, Expr, Known, Label, Relation
from exactprob.core.expr.walking import holds_a, walk
from exactprob.marking.judging.argument import Argument, Statement
from exactprob.marking.judging.links import Link, is_evident, judge_numbers
from exactprob.marking.judging.same_quantity import is_same_quantity
from exactprob.marking.key import Key
from exactprob.marking.reading.arithmetic import Name
from exactprob.marking.reading.prose import FILLERS, is_negation, word_set, words_in
from exactprob.marking.reading.terms import Term

_ANSWER = word_set("answer ans result solution antwort ergebnis lösung")
_AROUND_A_NAME = FILLERS | word_set("of for class score vector width für von klasse")
_COMMON_WORDS = word_set("yes no true false ja nein")
_CONDITIONAL = re.compile(r"(?:P|p|Pr)\(([^|]+?) ?(?:\|| given )(.+)\)")


class Subject(Enum):
    ASKED = auto()
    OPEN = auto()  # nothing is said, or nothing that can be read
    UNSURE = auto()  # it seems to be another thing, but may be a loose name for the one asked
    OTHER = auto()


def subject_of(statement: Statement, argument: Argument) -> Subject:
    key, head = argument.key, statement.terms[0]
    if statement.is_proportion:
        return Subject.OPEN
    if any(is_asked(term, statement, argument) for term in statement.terms):
        return Subject.ASKED
    if isinstance(head.expr, Known):
        found = _of_term(head, statement, argument)
    elif (parts := conditional_parts(head)) and isinstance(key.worked.query, Prob):
        return _of_parts(head, parts, key.worked.query, argument)
    else:
        found = None
    return found or _of_words(label_of(statement), key)


def label_of(statement: Statement) -> str:
    """The words or the name that the value is given under."""
    head = statement.terms[0]
    own = head.piece.text if not head.is_worked_out else " ".join(head.words.before)
    if not own and not statement.heading and len(head.words.after) <= 2:
        own = " ".join(head.words.after)  # "75% recall"
    return f"{statement.heading} {own}".strip()


def is_asked(term: Term, statement: Statement, argument: Argument) -> bool:
    """Whether the term is the one asked for. A letter of our solution may be the student's for another thing."""
    key = argument.key
    answer, query, expr = key.answer, key.worked.query, term.expr
    if not (isinstance(expr, Known) and is_number(answer) and equal(expr.value, answer)):
        return False
    if has_letter_of_solution(term, key) and statement.stated and not _holds(term, statement, argument):
        goes_on = any(later.stated for later in argument.after(statement))
        if goes_on:
            return False
    names = (query, *(route.name for route in key.replay.routes if route.is_answer), *key.other_terms)
    return any(is_same_quantity(expr, name, key.worked.derivation.world) for name in names)


def _holds(term: Term, statement: Statement, argument: Argument) -> bool:
    """Whether the term has the value that the statement comes to."""
    last = statement.stated[-1]
    return is_evident(term, "≈", last) or judge_numbers(term, "≈", last, argument.known) is not Link.FALSE


def conditional_parts(term: Term) -> tuple[str, str] | None:
    """The two sides of the bar, where the term is P(… | …) in names that the problem lacks."""
    match = _CONDITIONAL.fullmatch(term.tree.text) if isinstance(term.tree, Name) else None
    return (match[1].strip(), match[2].strip()) if match and term.value is None else None


def has_shorthand(term: Term, key: Key) -> bool:
    """Whether it has a term that may stand for another, as P(yes) does within a branch of a tree."""
    is_shorthand = key.worked.derivation.is_shorthand
    if is_shorthand is None or term.expr is None:
        return False
    return any(
        isinstance(node, Known) and is_shorthand(node.shown) for node in walk(term.expr, stop=(Known,))
    )


def has_letter_of_solution(term: Term, key: Key) -> bool:
    letters = key.vocabulary.letters_of_solution
    return bool(letters) and not letters.isdisjoint(re.findall(r"[^\W\d_]+", term.piece.text))


def _of_term(head: Term, statement: Statement, argument: Argument) -> Subject | None:
    """The subject, where the statement starts with a term of the model other than the one asked for."""
    key, query = argument.key, argument.key.worked.query
    assert isinstance(head.expr, Known)
    term = head.expr.shown
    if not isinstance(term, Prob | Ask):
        return None
    if has_letter_of_solution(head, key):
        return Subject.OPEN
    if is_number(key.answer) and equal(head.expr.value, key.answer):
        return Subject.UNSURE if type(term) is type(query) else Subject.OPEN
    if _holds(head, statement, argument):
        return Subject.OTHER
    if has_shorthand(head, key):
        return Subject.UNSURE
    event = (
        query.event
        if isinstance(query, Prob)
        else next(iter(query.args), None)
        if isinstance(query, Ask)
        else None
    )
    if isinstance(term, Prob) and event is not None and set(conjuncts(term.event)) == set(conjuncts(event)):
        if key.writes_scores and (term.given is None or isinstance(query, Ask)):
            return Subject.ASKED  # P(no) for P(no | x), or P(no | x) for its score
        if term.given is None:
            return Subject.UNSURE
    is_one_word = isinstance(term, Prob) and re.fullmatch(r"\w+\(\w+\)", head.piece.text)
    is_loose = type(term) is not type(query) or (is_one_word and key.worked.scope.index is not None)
    return Subject.UNSURE if is_loose else Subject.OTHER


def _of_parts(head: Term, parts: tuple[str, str], query: Prob, argument: Argument) -> Subject:
    """The subject of P(no | x), or of P(ill | positive) where the author has given those words."""
    key = argument.key
    event, given = map(key.vocabulary.event, parts)
    asked, condition = set(conjuncts(query.event)), set(conjuncts(query.given))
    is_swapped = event is not None and set(conjuncts(event)) <= condition
    if argument.names.is_declared_in(head.piece.text):
        is_swapped = is_swapped and given is not None and set(conjuncts(given)) == asked
        return Subject.UNSURE if is_swapped else Subject.OPEN
    if event is None or not condition or has_letter_of_solution(head, key):
        is_swapped = event is None and given is not None and set(conjuncts(given)) == asked
        return Subject.UNSURE if is_swapped else Subject.OPEN
    if set(conjuncts(event)) == asked:
        is_whole = given is None or set(conjuncts(given)) == condition
        return Subject.ASKED if is_whole else Subject.UNSURE
    return Subject.OTHER if is_swapped or _is_rival(event, query.event) else Subject.UNSURE


def _is_rival(one: Expr, other: Expr) -> bool:
    """Whether one event is the other's opposite, or another value of its variable."""
    one, other = unnamed(one), unnamed(other)
    if isinstance(one, Is) and isinstance(other, Is):
        return one.var == other.var
    return any(isinstance(a, Not) and unnamed(a.event) == b for a, b in ((one, other), (other, one)))


@lru_cache(maxsize=1024)
def _of_words(label: str, key: Key) -> Subject:
    if not label:
        return Subject.OPEN
    query, words = key.worked.query, words_in(label.replace("_", " "))
    own, rivals = _values_asked(key)
    variables = {name.casefold() for name in key.worked.scope.variables}
    letters = {letter.casefold() for letter in re.findall(r"\b[A-Z]$", label)} & (rivals | own)  # "Machine A"
    core = [word for word in words if word in letters or not (word in _AROUND_A_NAME or word in variables)]
    rivals = {word for word in rivals if len(word) > 1 or word in letters}
    if (named := rivals.intersection(core)) and own.isdisjoint(core):
        if len(core) == 1 and (len(core[0]) > 1 or len(words) > 1):
            return Subject.OTHER
        if not named <= _COMMON_WORDS and len(words) > 1:
            return Subject.UNSURE
    if label == key.worked.question.id and label not in key.names_of_query:
        return Subject.OPEN
    if _ANSWER.issuperset(core) and not _ANSWER.isdisjoint(words):
        return Subject.ASKED
    name = " ".join(word for word in core if word not in own).removesuffix(" score")
    name = label.casefold() if len(name) < 3 else name  # w and w_0 are two names
    meant = key.queries_by_name.get(name)
    if isinstance(query, Ask) and name in key.names_of_query:
        return Subject.ASKED
    if meant is not None and name not in key.words_of_question:
        return _of_query(meant, key)
    if meant is not None and isinstance(query, Call):
        return Subject.UNSURE  # the variance, where its root is asked for
    is_led_by_other = len(core) > 1 and len(core[0]) > 2 and core[0] in key.queries_by_name
    if (
        is_led_by_other
        and isinstance(query, Ask)
        and (key.words_of_question | key.names_of_query).isdisjoint(core[:1])
    ):
        return Subject.UNSURE if key.names_of_query.isdisjoint(core) else Subject.OPEN
    is_positive = (
        isinstance(query, Prob) and not holds_a(query, Not, Relation) and own.isdisjoint(_COMMON_WORDS)
    )
    is_denied = any(is_negation(word) and word != "no" for word in words)
    return Subject.UNSURE if is_positive and is_denied else Subject.OPEN


def _of_query(name: str, key: Key) -> Subject:
    """The subject, where a value is given under the name of another query."""
    query = key.worked.query
    if not isinstance(query, Ask) or key.worked.scope.queries[name].arguments not in ("labels", "term"):
        return (
            Subject.OPEN
        )  # a probability may go by any name, and "independent:" or "outcomes:" heads working
    for other in (Ask(name, query.args, query.given), Ask(name)):
        if not other.args and key.worked.scope.queries[name].arguments == "term":
            continue
        try:
            value = key.worked.derivation.world.value(other)
        except REFUSALS:
            continue
        return Subject.UNSURE if key.is_key(value) else Subject.OTHER
    return Subject.UNSURE


@lru_cache(maxsize=64)
def _values_asked(key: Key) -> tuple[set[str], set[str]]:
    """The values that the query names, and the other values that could stand in the place of its first."""
    query = key.worked.query
    nodes = list(walk(query))
    own = {node.value for node in nodes if isinstance(node, Is)}
    own |= {node.text for node in nodes if isinstance(node, Label)}
    first = query.event if isinstance(query, Prob) else next(iter(getattr(query, "args", ())), None)
    others: tuple[str, ...] = ()
    if isinstance(first, Is) and not first.var.domain.is_event:
        others = (first.var.domain.values or ())[:200]
    elif isinstance(first, Label) and first.text in key.worked.scope.labels:
        others = key.worked.scope.labels[:200]
    own = {value.casefold() for value in own} - {"true"}
    return own, {value.casefold() for value in others} - own
