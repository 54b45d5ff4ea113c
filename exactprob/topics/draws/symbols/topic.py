"""The topic of draws whose probabilities are formulas."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from exactprob.core.derivation import laws
from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Block, Chain, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.mistakes import Alternative, computing, other_quantity
from exactprob.core.derivation.names import Proposal
from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, listed, quoted
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import as_expr, has_symbols, same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import CERTAIN, Aggregate, Prob, both, negated, takes, unnamed
from exactprob.core.expr.nodes import Ask, At, Call, Expr, Pow, Relation, Sym, product
from exactprob.core.expr.outcomes import Taken
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.symbols import Point
from exactprob.core.expr.walking import holds_a, node_count, walk
from exactprob.core.phrase import say
from exactprob.topics.draws import naming
from exactprob.topics.draws.arguments.argument import choose
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.game import Game
from exactprob.topics.draws.mistakes import nearby_events
from exactprob.topics.draws.moments import known_formula
from exactprob.topics.draws.questions import QUERIES
from exactprob.topics.draws.setting import setting
from exactprob.topics.draws.symbols.checker import SampleChecker, valid_point
from exactprob.topics.draws.symbols.formulas import argued, law_of
from exactprob.topics.draws.symbols.terms import Terms, less
from exactprob.topics.draws.symbols.trends import is_monotone_in_draws, require_named_draws
from exactprob.topics.draws.symbols.weights import counts_in_symbols, in_numbers, symbols_of
from exactprob.topics.draws.topic import Draws, scope_of
from exactprob.topics.draws.turns import by_draw
from exactprob.topics.draws.wording import DrawWording
from exactprob.topics.draws.world import DrawWorld
from exactprob.topics.shared import independence, random_variables
from exactprob.topics.shared.probability_queries import DISTRIBUTION, EXPECTATION, INDEPENDENT, VARIANCE
from exactprob.topics.shared.query import by_name
from exactprob.topics.shared.topic import Topic


class FormulaWorld(World):
    """Each probability is the value of its formula. With numbers for the symbols, the engine counts it."""

    def __init__(self, game: Game) -> None:
        self.game, self.terms, self._symbols = game, Terms(game), symbols_of(game)
        self._known: dict[Expr, Value] = {}
        self._worlds: dict[tuple[Fraction | None, ...], DrawWorld] = {}

    def probability(self, event: Expr) -> Value:
        if event not in self._known:
            self._known[event] = evaluate(argued(self.terms, event).chain.last)
        return self._known[event]

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        game = self.game
        if game.symbol and aggregates_in(term):
            raise InputError(
                f"the values of this term depend on {game.symbol.name}. Give times a number, or ask for P(… = k)."
            )
        values = DrawWorld(game.urn, game.times, True).distribution(term, None)
        chances = {taken: self.conditional(takes(term, taken), given) for taken in values}
        return {taken: chance for taken, chance in chances.items() if not same(chance, Fraction(0))}

    def at(self, point: Point) -> DrawWorld:
        key = tuple(map(point.get, self._symbols))
        if key not in self._worlds:
            game = in_numbers(self.game, point)
            self._worlds[key] = DrawWorld(game.urn, game.times, game.puts_back)
        return self._worlds[key]

    def leaf(self, node: Expr) -> Value | Values:
        if isinstance(node, At):
            require_named_draws(self.game, node)
        formula = self.moment_of_count(node)
        return super().leaf(node) if formula is None else evaluate(formula)

    def is_monotone(self, term: Expr, symbol: str) -> bool:
        return is_monotone_in_draws(self.game, term, symbol)

    def moment_of_count(self, query: Expr) -> Expr | None:
        """np, or np(1 − p) with its correction for a finite population."""
        terms = self.terms
        match query:
            case Ask("expectation" | "variance" as name, (Aggregate("count", each),), ()):
                if names_a_draw(each) or holds_a(each, Sym):
                    return None
                factors = [terms.times, terms.share(each)]
                if name == "variance":
                    size = terms.weight(CERTAIN)
                    factors.append(terms.share(negated(each)))
                    factors += (
                        [] if self.game.puts_back else [as_expr(evaluate(size - terms.times)) / less(size, 1)]
                    )
                return product(factors)
        return None


class DrawsInSymbols(Topic):
    """With a `scope`, it answers P(count(…) = k) for draws that otherwise have numbers."""

    methods = Draws.methods
    wording: DrawWording
    world: FormulaWorld

    def __init__(self, game: Game, scope: Scope | None = None) -> None:
        self.game, self.world, self.numbers = game, FormulaWorld(game), game.urn.numbers
        self.scope = scope or replace(scope_of(game), queries=_QUERIES)
        self.wording = DrawWording(game)
        self.proposes_names = self._proposal
        if valid_point(game, 1, 0) is None:
            raise InputError(
                f"no values of {listed(symbols_of(game))} were found at which every weight is above 0, and "
                "there are enough items for the draws. Check the weights."
            )

    def _proposal(self, node: Expr) -> Proposal | None:
        return naming.proposal(self.wording.within(self.scope), node)

    @property
    def checker(self) -> SampleChecker:
        return SampleChecker(self.game)

    def statement(self) -> tuple[Block, ...]:
        return setting(self.game)

    def focused(self, query: Expr) -> Topic:
        return self if symbols_of(self.game) or counts_in_symbols(query) else self.at({})

    def at(self, point: Point) -> Topic:
        game = in_numbers(self.game, point)
        topic = Draws(game.urn, game.times, game.puts_back)
        topic.scope = replace(self.scope, queries={**self.scope.queries, **QUERIES}, index=topic.scope.index)
        return topic

    def refuse_method(self, method: str | None) -> None:
        if method is not None:
            raise InputError(f"the method {quoted(method)} is for draws without symbols. Leave it out.")

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        self.refuse_method(method)
        if query.given is not None:
            return self._conditional(query, query.given)
        argument = argued(self.world.terms, query.event)
        return replace(
            self._closed(argument.chain, *argument.before), mistakes=partial(self._mistakes, query)
        )

    def _conditional(self, query: Prob, given: Expr) -> Derivation:
        if same(self.world.probability(given), Fraction(0)):
            return self.impossible(given)
        own, known = by_draw(query.event), by_draw(given)
        if own and known and own.keys().isdisjoint(known) and not holds_a(query, Sym):
            terms, game = self.world.terms, self.game
            if factors := terms.in_turn([*known.values(), *own.values()]):
                reason = say("laws.independence") if game.puts_back else say("draws.left", things=game.things)
                if not game.puts_back and min(own) < max(known):
                    reason = say("draws.by_symmetry_too", reason=reason)
                return self._closed(Chain(query).then(terms.multiplied(factors[len(known) :]), reason))
        joint, definition = both(query.event, given), laws.definition(query)
        if same(self.world.probability(joint), self.world.probability(query.event)):
            chain = Chain(query).then(Prob(query.event) / Prob(given), say("draws.implies"), by_model=True)
        else:
            chain = Chain(query).then(definition.expr, definition.reason, by_model=True)
        board = self.blackboard()
        for part in laws.probabilities_in(chain.last):
            board.include(part, self.probability(part))
        return self._closed(board.put_in(chain), *board.blocks)

    def _closed(self, chain: Chain, *before: Block) -> Derivation:
        """The chain as the answer, with a simpler form of its formula if there is one."""
        value = evaluate(chain.last)
        if not has_symbols(value):
            chain = self.numbers.closed(chain)
        elif not _has_symbolic_count(chain.last):
            tidy = as_expr(value)
            chain = chain.then(tidy) if node_count(tidy) < node_count(chain.last) else chain
        return Derivation((*before, chain.boxed()), self.world)

    def _mistakes(self, query: Prob) -> Iterator[Alternative]:
        game = self.game
        if game.urn.is_counted and game.urn.kind in ("cards", "items") and game.times > 1:
            words = say("draws.as_if_kept" if game.puts_back else "draws.as_if_put_back")
            other = FormulaWorld(replace(game, puts_back=not game.puts_back))
            yield from computing(other, "replacement-confused", query, words)
        for id, event in nearby_events(query.event):
            yield from other_quantity(self.world, id, Prob(event), query)
        match unnamed(query.event):
            case Relation((Aggregate("count"), k), ("=",)):
                one_order = query / choose(self.world.terms.times, k)
                yield from computing(self.world, "order-ignored", one_order, say("draws.one_order"))

    def moment(self, query: Ask, method: str | None = None) -> Derivation:
        self.refuse_method(method)
        (term,), formula = query.args, self.world.moment_of_count(query)
        if formula is None or not isinstance(term, Aggregate):
            return random_variables.derive(self, query)
        chain = Chain(query).then(formula, known_formula(query.name, self.game.puts_back))
        return self._closed(chain, *law_of(self.world.terms, term))

    def distribution(self, query: Ask, method: str | None = None) -> Derivation:
        """The table, after the working for each of its entries."""
        found = random_variables.derive(self, query, method)
        term, given = query.args[0], both(*query.given) if query.given else None
        if holds_a(term, Sym):
            raise InputError("the values of this term depend on a symbol. Ask for the term without it.")
        if isinstance(found.answer, Undefined):
            return found
        values = random_variables.in_order(term, self.world.distribution(term, given))
        example = Prob(random_variables.value_event(self, term, values[len(values) // 2]), given)
        working = (*self.probability(example).as_working(), Note(say("draws.other_values")))
        return replace(found, blocks=(*working, *found.blocks))

    def independence(self, query: Ask, method: str | None = None) -> Derivation:
        found = independence.derive(self, query, method)
        if found.answer is False:  # formulas that differ may still agree somewhere, as at p = 1/2
            raise InputError(
                "whether they are independent may depend on the symbols. Ask for the probabilities."
            )
        return found

    def needs_numbers(self, query: Ask, method: str | None = None) -> Derivation:
        raise InputError(
            f"{query.name} needs numbers for the weights and for times. Put them in, using with."
        )


def _has_symbolic_count(formula: Expr) -> bool:
    """Whether a symbol is an exponent or stands in a binomial, which multiplying out would only obscure."""
    exponents = (node.exponent for node in walk(formula) if isinstance(node, Pow))
    calls = (node for node in walk(formula) if isinstance(node, Call))
    return any(holds_a(count, Sym) for count in (*exponents, *calls))


_QUERIES = by_name(
    *(
        query.derived_by(DrawsInSymbols.needs_numbers)
        for query in QUERIES.values()
        if query.arguments == "events"
    ),
    INDEPENDENT.derived_by(DrawsInSymbols.independence),
    DISTRIBUTION.derived_by(DrawsInSymbols.distribution),
    EXPECTATION.derived_by(DrawsInSymbols.moment),
    VARIANCE.derived_by(DrawsInSymbols.moment),
)
