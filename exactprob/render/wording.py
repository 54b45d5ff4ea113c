"""A query in plain language. Where words could be read in two ways, the formula stands in the sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from exactprob.core.events import TRUE, Aggregate, Alias, And, Has, In, Is, Not, Or, Prob, Var, both, prob
from exactprob.core.expr import Ask, Expr, Label, Relation, SetOf, Sym, Vector, label
from exactprob.core.phrase import Phrase, Prose, Words, say
from exactprob.core.worked import Worked
from exactprob.render.math import is_document
from exactprob.render.phrases.questions import PHRASES

if TYPE_CHECKING:
    from exactprob.render.draw_wording import Game

_LONGEST_VALUE = 24  # characters; a longer value, or one of several words, is quoted text that can wrap
_OF_A_TERM = ("distribution", "expectation", "variance", "mean", "sd")
_OF_A_METRIC = ("macro", "micro", "weighted", "fold_mean")
_OF_A_PROBABILITY = ("definition", "chain_rule", "bayes", "naive_bayes")
_OF_A_LABEL = ("precision", "recall", "specificity", "f1", "auc", "roc", "fold", "weight", "alpha", "slack")
_OF_FEATURES = ("classify", "decision", "density", "score", "log_score")


def wording(worked: Worked) -> Words:
    """The question as a student reads it."""
    if worked.question.text:
        return Prose(worked.question.text)
    query, game = worked.query, None
    if worked.scope.draws is not None:
        from exactprob.render.draw_wording import Game

        game = Game.of(worked.scope, worked.scope.draws)
    if isinstance(query, Prob):
        return _probability(game, query)
    return (isinstance(query, Ask) and _ask(game, query)) or _say("calculate", query=query)


def _say(name: str, /, **arguments: Words) -> Phrase:
    return say(f"questions.{name}", **arguments)


def _probability(game: Game | None, query: Prob) -> Words:
    given = _given(game, () if query.given is None else (query.given,))
    if isinstance(query.event, Has):
        return _say("word_probability", word=query.event, given=given)
    return _say("probability", event=_clause(game, query.event), given=given)


def _ask(game: Game | None, query: Ask) -> Words | None:
    name, args, given = query.name, query.args, query.given
    if not args:
        return _say(f"{name}_alone") if f"{name}_alone" in PHRASES and not given else None
    if name == "independent":
        form = "mutually_independent" if len(args) > 2 else name
        return _say(form, parts=args, given=_say("given_values", condition=given) if given else "")
    if name in _OF_A_TERM:
        words = _term(game, args[0], is_subject=False)
        term = _say("of" if isinstance(words, Expr) else "of_words", term=words)
        return _say(name, term=term, given=_given(game, given))
    if name in _OF_A_PROBABILITY:
        return _say(name, what=prob(both(*args), *given))
    if name in _OF_FEATURES and (name not in ("classify", "decision") or not given):
        has_words = any(isinstance(part, Has) or is_document(part) for part in given)
        condition = _say("given_document", what=_features(given)) if has_words else _given(game, given)
        return _say(name, what=_features(args), given=condition)
    if name == "total_probability" and len(args) > 1:
        return _say(name, what=prob(args[0], *given), cases=args[1:])
    if given:
        return None
    if name == "outcomes":
        return _say(name, event=_clause(game, both(*args)))
    if name == "weight" and isinstance(args[0], Label):
        return _say(name, what=Sym(args[0].text))
    if name == "fbeta":
        return _say("fbeta" if len(args) > 1 else "fbeta_alone", what=args[0], beta=args[-1])
    if name in _OF_A_METRIC and len(args) == 1:
        return _say(name, what=_metric(args[0]))
    return _say(name, what=args[0]) if name in _OF_A_LABEL and len(args) == 1 else None


def _metric(metric: Expr) -> Words:
    match metric:
        case Label(name) | Ask(name, ()) if f"metric_{name}" in PHRASES:
            return _say(f"metric_{name}")
        case Ask("fbeta", (*which, beta)):
            score = _say("metric_fbeta", beta=beta)
            return _say("metric_for", metric=score, name=tuple(which)) if which else score
        case Ask(name, (which,)) if f"metric_{name}" in PHRASES:
            return _say("metric_for", metric=_say(f"metric_{name}"), name=which)
    return _say("metric", name=metric)


def _features(parts: Sequence[Expr]) -> Words:
    texts = {part: part.value for part in parts if isinstance(part, Is) and is_document(part)}
    words = " ".join([*texts.values(), *(part.word for part in parts if isinstance(part, Has))])
    others = tuple(part for part in parts if not isinstance(part, Has) and part not in texts)
    return (_say("document", words=words), *others) if words else others


def _given(game: Game | None, conditions: Sequence[Expr]) -> Words:
    return _say("given", condition=_clause(game, both(*conditions))) if conditions else ""


def _clause(game: Game | None, event: Expr) -> Words:
    if game and (words := game.clause(event)):
        return words
    match event:
        case And(parts) if len(parts) > 1 and all(map(_occurrence, parts)):
            return _say("occur", events=tuple(filter(None, map(_occurrence, parts))))
        case And(parts) if len(parts) > 1 and not game and all(map(_is_equation, parts)):
            return _say("all_are", clauses=tuple(_clause(game, part) for part in parts), equations=parts)
        case And(parts) if parts and all(isinstance(part, Has) for part in parts):
            return _say("contains", words=parts)
        case Or(parts) if len(parts) > 1 and all(map(_occurrence, parts)):
            return _say("one_occurs", events=tuple(filter(None, map(_occurrence, parts))))
        case And(parts) | Or(parts) if parts and not any(isinstance(part, And | Or) for part in parts):
            clauses = tuple(_clause(game, part) for part in parts)
            return clauses if isinstance(event, And) else _say("any", events=clauses)
        case Has():
            return _say("contains", words=event)
        case Not(Has() as word):
            return _say("lacks", word=word)
        case Alias():
            return _say("occurs", event=event)
        case Not(Alias() as name):
            return _say("does_not_occur", event=name)
        case Is(var, value) | Not(Is(var, value)):
            is_plain = isinstance(event, Is)
            if is_plain and is_document(event):
                return _say("is_document", words=value)
            if var.domain.is_event:
                return _say("occurs" if (value == TRUE) == is_plain else "does_not_occur", event=var)
            return _say("is" if is_plain else "is_not", term=_term(game, var), value=_value(value))
        case In(var, values) | Not(In(var, values)):
            members = SetOf(tuple(map(label, values)))
            return _say(
                "one_of" if isinstance(event, In) else "none_of", term=_term(game, var), values=members
            )
        case Relation((Aggregate("pattern", term), Vector(sizes)), ("=",)):
            return _say("pattern", term=term, sizes=sizes)
        case Relation((left, right), (sign,)) if sign in PHRASES and _has_words(game, left):
            return _say(sign, term=_term(game, left), value=_term(game, right))
        case Relation((low, middle, high), ("≤", "≤")) if _has_words(game, middle):
            return _say("between", term=_term(game, middle), low=_term(game, low), high=_term(game, high))
    return _say("holds", event=event)


def _occurrence(event: Expr) -> Expr | None:
    """The name of an event that is said to occur."""
    if isinstance(event, Is) and event.var.domain.is_event and event.value == TRUE:
        return event.var
    return event if isinstance(event, Alias) else None


def _is_equation(event: Expr) -> bool:
    if not isinstance(event, Is) or event.var.domain.is_event:
        return False
    return len(event.value) <= _LONGEST_VALUE and not is_document(event)


def _has_words(game: Game | None, term: Expr) -> bool:
    return isinstance(term, Var | Aggregate) or bool(game and game.term(term, True))


def _value(text: str) -> Words:
    if len(text) > _LONGEST_VALUE or " " in text:
        return _say("quoted", words=text)
    return label(text)


def _term(game: Game | None, term: Expr, is_subject: bool = True) -> Words:
    if game and (words := game.term(term, is_subject)):
        return words
    if isinstance(term, Aggregate):
        return _say(f"of_{term.name}", term=term.argument)
    if isinstance(term, Var) and term.index is not None:
        return _say("in_draw", term=Var.of(term.domain), draw=term.index)
    return term
