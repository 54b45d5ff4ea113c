"""What one more draw can do to an event."""

from __future__ import annotations

from exactprob.core.errors import NoValue
from exactprob.core.expr.events import Aggregate, And, Not, Or, Prob, Var, unnamed, variables_in
from exactprob.core.expr.nodes import At, Expr, Label, Num, Relation, Sym, number
from exactprob.core.expr.walking import holds_a, walk
from exactprob.topics.draws.game import Game

_DIRECTIONS = {">": 1, "≥": 1, "<": -1, "≤": -1}


def require_named_draws(game: Game, at: At) -> None:
    """Raise NoValue if the term speaks of a draw that there is not."""
    named = (var.index or 0 for var in variables_in(at.term))
    if game.symbol == Sym(at.symbol) and max(named, default=0) > at.value:
        raise NoValue(at)


def is_monotone_in_draws(game: Game, term: Expr, symbol: str) -> bool:
    """Whether the term is the probability of an event that further draws can only bring about, or only undo."""
    if game.symbol != Sym(symbol) or any(game.symbol in walk(weight) for weight in game.urn.written):
        return False
    return isinstance(term, Prob) and term.given is None and _direction(game, term.event) is not None


def _direction(game: Game, event: Expr) -> int | None:
    """1 if the event lasts once it has occurred, −1 if its opposite does, and 0 if both do."""
    if not holds_a(event, Aggregate, Sym):
        return 0
    match unnamed(event):
        case Not(inner):
            return (found := _direction(game, inner)) and -found
        case And(parts) | Or(parts):
            directions = {_direction(game, part) for part in parts} - {0}
            return directions.pop() if len(directions) == 1 else None
        case Relation((Aggregate() as term, bound), (sign,)) if not holds_a(term, Sym):
            return _of_comparison(game, term, sign, bound)
    return None


def _of_comparison(game: Game, term: Aggregate, sign: str, bound: Expr) -> int | None:
    if bound == game.symbol and term.name in ("count", "distinct"):  # these fall behind n and never catch up
        return {"<": 1, "≠": 1, "=": -1, "≥": -1}.get(sign)
    growth = _growth(game, term)
    if not isinstance(bound, Num | Label) or growth is None:
        return None
    if sign in _DIRECTIONS:
        return growth * _DIRECTIONS[sign]
    if (term.name, bound) in (("count", number(0)), ("distinct", number(1))):
        return -1 if sign == "=" else 1
    is_every_value = isinstance(term.argument, Var) and bound == number(
        len(term.argument.domain.values or ())
    )
    return (1 if sign == "=" else -1) if term.name == "distinct" and is_every_value else None


def _growth(game: Game, term: Aggregate) -> int | None:
    """1 if a further draw never lowers the term, and −1 if it never raises it."""
    if term.name != "sum":
        return {"count": 1, "distinct": 1, "max": 1, "min": -1}.get(term.name)
    is_plain = not any(var.index for var in variables_in(term))
    values = game.urn.rational_weights(term.argument) if is_plain else None
    return 1 if values and min(values) >= 0 else None
