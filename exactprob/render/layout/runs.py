"""Phrases, decisions and the author's prose as runs of text and math, for any format."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from string import Formatter

from exactprob.core.derivation.blocks import Decision
from exactprob.core.exact.values import as_expr, digits
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Boxed, Div, Expr, Num, Relation, label
from exactprob.core.phrase import Claim, Phrase, Prose, Said, Words, YesOrNo, say
from exactprob.core.settings import Notation
from exactprob.render.layout.prose import split_prose
from exactprob.render.math.author_math import AuthorMath
from exactprob.render.math.digits import in_chosen_form, prefers_decimal, rounded_alike
from exactprob.render.phrases import template


def runs(words: Words, language: str, conjunction: str = "and") -> Iterator[str | Expr | AuthorMath]:
    if isinstance(words, Said):
        yield from runs(words.words, language)
    elif isinstance(words, str | Expr):
        yield words
    elif isinstance(words, int):
        yield str(words)
    elif isinstance(words, Prose):
        yield from split_prose(words.text)
    elif isinstance(words, Phrase):
        yield from _filled(words, language)
    elif isinstance(words, Claim):
        yield from runs(words.shown, language)
    elif isinstance(words, YesOrNo):
        yield from _filled(words.words, language)
    else:
        for index, member in enumerate(words):
            if index:
                yield f" {template(f'common.{conjunction}', language)} " if index == len(words) - 1 else ", "
            yield from runs(member, language)


@cache
def _fields(id: str, language: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template(id, language)))


def _filled(phrase: Phrase, language: str) -> Iterator[str | Expr | AuthorMath]:
    arguments = dict(phrase.arguments)
    for literal, name, form, _ in _fields(phrase.id, language):
        if literal:
            yield literal
        if name and form and "|" in form:
            value = arguments[name]
            value = value.shown if isinstance(value, Claim) else value
            yield form.split("|")[(len(value) if isinstance(value, tuple) else value) != 1]
        elif name:
            yield from runs(arguments[name], language, form or "and")


def paragraphs(text: str | None) -> list[Prose]:
    return [Prose(part) for part in re.split(r"\n\s*\n", text or "") if part.strip()]


def _winner(name: str, classes: list[str], notation: Notation) -> Words:
    meaning = notation.names and notation.names.scope.class_meaning(name, classes)
    boxed = Boxed(label(name))
    return say("common.with_meaning", label=boxed, meaning=Prose(meaning)) if meaning else boxed


def _alike(decision: Decision, notation: Notation, wanted: int) -> list[Expr]:
    """The scores in one form: as fractions where those are asked for or easy to compare, else as decimals."""
    scores = [score for _, score in decision.scores]
    forms = [in_chosen_form(score, notation) if isinstance(score, Num | Div) else score for score in scores]
    if all(isinstance(form, Num) for form in forms):
        return forms
    values = list(map(evaluate, scores))
    short = [v for v in values if isinstance(v, Fraction) and not prefers_decimal(v, notation)]
    are_easy = notation.numbers == "fractions" or len({value.denominator for value in short if value}) == 1
    has_decimals = any(isinstance(form, Num) and form.written for form in forms)
    if len(short) == len(values) and are_easy and not has_decimals:
        return list(map(as_expr, values))
    return [*rounded_alike(values, None if wanted == notation.digits else wanted)]


def verdict(decision: Decision, notation: Notation) -> Phrase:
    """ "Since 0.05 > 0.0335, the prediction is No." """
    winners = decision.winners
    values = {name: evaluate(score) for name, score in decision.scores}
    boxed = tuple(_winner(name, list(values), notation) for name in winners)
    if words := decision.words:
        return say(words.id, **{**dict(words.arguments), "winner": boxed[0], "winners": boxed})
    best, others = values[winners[0]], [value for name, value in values.items() if name not in winners]
    wanted = notation.digits
    while wanted < 60 and any(digits(best, wanted)[:2] == digits(other, wanted)[:2] for other in others):
        wanted += 1
    shown = dict(zip(values.values(), _alike(decision, notation, wanted), strict=True)).__getitem__

    if len(winners) > 1:
        return say("common.tie", winners=boxed, score=shown(best))
    if len(others) != 1:
        return say("common.highest", winner=boxed[0], score=shown(best))
    return say(
        "common.prediction", winner=boxed[0], comparison=Relation((shown(best), shown(others[0])), (">",))
    )
