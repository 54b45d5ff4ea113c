"""Reading the symbols of a problem on draws, and putting numbers in their place."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from exactprob.core import settings
from exactprob.core.errors import InputError, NoValue, located, quoted
from exactprob.core.exact.numbers import as_number, as_text
from exactprob.core.exact.values import has_symbols, same
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Prob, unnamed
from exactprob.core.expr.grammar import Word, parse
from exactprob.core.expr.nodes import Ask, Expr, Num, Relation, Sym, as_written, number, total
from exactprob.core.expr.reader import read_query
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.symbols import Point, with_numbers
from exactprob.core.expr.walking import holds_a, walk
from exactprob.topics.draws.game import Game
from exactprob.topics.draws.urn import MOST_DRAWS, Urn, whole_weights

MOST_KINDS = 12
_STAND_IN = 2  # for a symbol, so that its things are spoken of in the plural


def urn_in_symbols(items: object, symbols: Sequence[str]) -> Urn | None:
    """The urn for the key `items`, if one of its weights is a formula in the symbols."""
    if not symbols or not isinstance(items, Mapping):
        return None
    tables = {str(name): weights for name, weights in items.items() if isinstance(weights, Mapping)}
    if all(as_number(as_text(weight)) is not None for table in tables.values() for weight in table.values()):
        return None
    if len(items) > 1 or len(next(iter(tables.values()))) > MOST_KINDS:
        raise InputError(
            f"weights in symbols need a single attribute with at most {MOST_KINDS} values. Use numbers, or fewer."
        )
    ((name, table),) = tables.items()
    weights = {
        label: _weight(f"{name} {label}", w, symbols) for label, w in settings.mapping(name, table).items()
    }
    written = {label: weight for label, weight in weights.items() if weight != number(0)}
    is_counted = _are_counts(name, written)
    values = [evaluate(weight) for weight in written.values()]
    stand_ins = tuple(
        int(value) if is_counted and isinstance(value, Fraction) else _STAND_IN for value in values
    )
    kinds = tuple({name: label} for label in written)
    return Urn(
        "items", (Variable(name, tuple(weights)),), kinds, stand_ins, is_counted, tuple(written.values())
    )


def _weight(place: str, source: object, symbols: Sequence[str]) -> Expr:
    if as_number(as_text(source)) is not None:
        return as_written(source) if settings.amount(place, source) else number(0)
    text, scope = settings.text(place, source), Scope(symbols=tuple(symbols))
    with located(place):
        for word in walk(parse(text, scope)):
            if isinstance(word, Word) and word.text not in symbols:
                raise InputError(f"{quoted(word.text)} is not a number or a symbol. Add it to symbols.")
        weight = read_query(text, scope)
        try:
            is_formula = has_symbols(evaluate(weight))
        except (NoValue, ZeroDivisionError):
            is_formula = False
        if not is_formula:
            raise InputError(
                f"{quoted(text)} is no formula in the symbols. Write one like 1 - p, or a number."
            )
    return weight


def _are_counts(name: str, written: Mapping[str, Expr]) -> bool:
    """Weights are probabilities if they add up to 1 whatever the symbols are."""
    if same(evaluate(total(written.values())), Fraction(1)):
        return False
    values = map(evaluate, written.values())
    has_fraction = any(isinstance(value, Fraction) and value.denominator > 1 for value in values)
    has_fraction |= any(
        isinstance(node, Num) and node.value.denominator > 1
        for each in written.values()
        for node in walk(each)
    )
    if has_fraction or set(written) == {"heads", "tails"}:
        raise InputError(
            f"the probabilities of {name} do not add up to 1. Write the last as 1 minus the others, as in 1 - p."
        )
    return True


def in_numbers(game: Game, point: Point) -> Game:
    """The game with these values for its symbols. Raises NoValue if there is no such game."""
    urn = _urn_at(game.urn, point) if game.urn.written else game.urn
    times = _number(game.symbol, point) if game.symbol else Fraction(game.times)
    if times.denominator > 1 or not 1 <= times <= MOST_DRAWS or (not game.puts_back and times > urn.total):
        raise NoValue(game.symbol)
    return Game(urn, int(times), game.puts_back)


def _urn_at(urn: Urn, point: Point) -> Urn:
    weights = [_number(weight, point) for weight in urn.written]
    if min(weights) < 0 or not any(weights) or (urn.is_counted and any(w.denominator > 1 for w in weights)):
        raise NoValue(urn.written)
    items = tuple(item for item, weight in zip(urn.items, weights, strict=True) if weight)
    whole, _ = whole_weights(list(filter(None, weights)))
    return Urn(urn.kind, urn.variables, items, tuple(whole), urn.is_counted)


def _number(formula: Expr, point: Point) -> Fraction:
    try:
        value = evaluate(with_numbers(formula, point))
    except ZeroDivisionError:
        raise NoValue(formula) from None
    if has_symbols(value):
        names = ", ".join(sorted(map(str, value.free_symbols)))
        raise InputError(f"the condition also depends on {names}. Put a number in its place.")
    if not isinstance(value, Fraction):
        raise NoValue(formula)
    return value


def symbols_of(game: Game) -> list[str]:
    """The symbols in the weights and in the number of draws."""
    nodes = (node for each in (*game.urn.written, game.symbol) if each for node in walk(each))
    return list(dict.fromkeys(node.name for node in nodes if isinstance(node, Sym)))


def counts_in_symbols(query: Expr) -> list[Sym]:
    """The k of each P(count(…) = k) in the query."""
    found = []
    for term in walk(query, stop=(Ask, Prob)):
        match unnamed(term.event) if isinstance(term, Prob) and term.given is None else None:
            case Relation((Aggregate("count", each), Sym() as k), ("=",)) if not holds_a(each, Sym):
                found.append(k)
    return found
