"""Reading an event as what a classifier observes: classes, and one finding per feature."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.errors import InputError, quoted
from exactprob.core.expr.boxes import atoms, boxes
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Has, Is, Not, Var, both, conjuncts, unnamed, variables_in
from exactprob.core.expr.grammar import Word
from exactprob.core.expr.nodes import Expr, as_written
from exactprob.core.expr.reader import Reader
from exactprob.topics.naive_bayes.options import Options, Roles

# Each feature's value: a label, a number for a Gaussian feature, or the text of a document.
Observed = Mapping[str, str | Fraction]


class DocumentReader(Reader):
    """Reads a quoted word as the event that the document contains it."""

    def word_alone(self, word: Word) -> Expr:
        return Has(word.text) if word.is_quoted else super().word_alone(word)

    def all_of(self, raws: tuple[Expr, ...]) -> Expr:
        events = list(map(self.event, raws))
        words = Counter(event.word for event in events if isinstance(event, Has))
        if twice := next((word for word, count in words.items() if count > 1), None):
            raise InputError(
                f'{quoted(twice)} stands twice, but an event counts once. Give the whole document: COLUMN = "…".'
            )
        return both(*events)


def as_equation(event: Expr | None) -> Expr | None:
    """not A as A = false, where the variable has just two values."""
    inner = unnamed(event) if event else None
    denied = unnamed(inner.event) if isinstance(inner, Not) else None
    if isinstance(denied, Is) and len(values := denied.var.domain.values or ()) == 2:
        return Is(denied.var, values[1] if values[0] == denied.value else values[0], denied.bare)
    return inner


def one_word(text: str, options: Options) -> str:
    tokens = options.tokeniser(text)
    if len(tokens) != 1:
        raise InputError(f'{quoted(text)} is not one word. For a document, write COLUMN = "…".')
    return tokens[0]


def with_document(events: Sequence[Expr], roles: Roles, options: Options) -> Sequence[Expr]:
    """The events, with their words as one document if a word is repeated. As an event it would count once."""
    words = [one_word(event.word, options) for event in events if isinstance(event, Has)]
    if roles.words is None or len(set(words)) == len(words) or options.word_model != "multinomial":
        return events
    text = Is(Var.of(Variable(roles.words, None)), " ".join(words))
    return (*(event for event in events if not isinstance(event, Has)), text)


def measurement(event: Is) -> Expr:
    """The number that a Gaussian feature is given."""
    return as_written(event.value)


def allowed_values(event: Expr) -> tuple[Var, tuple[str, ...]] | None:
    """The variable and its values, where the event speaks of a single variable with listed values."""
    if isinstance(event, Is) and event.value in (event.var.domain.values or ()):
        return event.var, (event.value,)
    named = variables_in(event)
    if len(named) != 1 or not named[0].domain.values or any(isinstance(atom, Has) for atom in atoms(event)):
        return None
    (var,) = named
    allowed = {value for box in boxes(event) for value in box[var]}
    return var, tuple(value for value in var.domain.values or () if value in allowed)


def word_of(event: Expr) -> tuple[str, bool] | None:
    """The word that an event speaks of, and whether it is present."""
    inner = unnamed(event.event) if isinstance(event, Not) else event
    return (inner.word, inner is event) if isinstance(inner, Has) else None


@dataclass(frozen=True)
class Evidence:
    """A conjunction whose parts each speak of another feature or word. `classes` is None if it names none."""

    classes: tuple[str, ...] | None
    findings: tuple[Expr, ...]


def as_evidence(event: Expr | None, target: Var) -> Evidence | None:
    """The event as evidence, if it has that form."""
    classes, findings, subjects = None, [], []
    for part in conjuncts(event):
        single, word = allowed_values(part), word_of(part)
        if single and not single[1]:
            return None
        subject: Var | str
        if about := single or word:
            subject = about[0]
        elif isinstance(part, Is):
            subject = part.var
        else:
            return None
        if subject in subjects:
            return None
        subjects.append(subject)
        if single and subject == target:
            classes = single[1]
        else:
            findings.append(part)
    return Evidence(classes, tuple(findings))
