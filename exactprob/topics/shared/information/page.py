"""The lines and tables in which entropies and impurities are worked out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from operator import mul

from exactprob.core.derivation.blocks import Chain, Figure, Grid, Note
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import And, Is, Prob, Var, conjuncts, is_event, prob
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Relation,
    Rounded,
    Running,
    Sub,
    Sym,
    label,
    number,
    relation,
    shortened,
    total,
)
from exactprob.core.expr.walking import node_count
from exactprob.core.phrase import Claim, Words
from exactprob.topics.shared.information.branches import Node, Split
from exactprob.topics.shared.information.phrases import said
from exactprob.topics.shared.random_variables import Spread, value_letter
from exactprob.topics.shared.topic import Topic

MOST_ROWS = 30
_MOST_CLASSES_ACROSS = 4
_MOST_TERMS = 6  # of a sum in which equal terms are not yet gathered
_CLEARLY_SHORTER = Fraction(3, 4)
_INDEX = Sym("i")
_CHANCE = Sub(Sym("p"), (_INDEX,))


class Page:
    """A blackboard for one measure, "entropy" or "gini"."""

    def __init__(self, topic: Topic, measure: str) -> None:
        self.topic, self.measure, self.board = topic, measure, topic.blackboard()
        self.board.write(*(block for block in topic.background() if isinstance(block, Note)))

    def shown(self, value: Value) -> Expr:
        """Entropies are compared by their digits, so only a plain fraction stays as it is."""
        if isinstance(value, Fraction):
            return self.topic.numbers.carried(value)
        if not has_symbols(value):
            return Rounded(value, in_places=True)
        from exactprob.core.exact import symbolic

        return symbolic.as_tree(symbolic.tidied(value))

    def alike(self, values: Sequence[Value]) -> list[Expr]:
        """Values that stand in one line. Among decimals, 2/3 is one too."""
        shown = list(map(self.shown, values))
        if not any(isinstance(each, Rounded) for each in shown):
            return shown
        return [Rounded(evaluate(each), in_places=True) if isinstance(each, Div) else each for each in shown]

    def closed(self, chain: Chain, value: Value) -> Chain:
        if has_symbols(value):
            tidy = self.shown(value)
            return chain.then(tidy) if node_count(tidy) < _CLEARLY_SHORTER * node_count(chain.last) else chain
        return replace(chain.then(self.shown(value)), with_decimal=True)

    @contextmanager
    def leading_to(self, term: Expr) -> Iterator[None]:
        """What is written meanwhile is left out where an earlier question has found the term."""
        blocks, start = self.board.blocks, len(self.board.blocks)
        yield
        blocks[start:] = [replace(block, serves=(term, *block.serves)) for block in blocks[start:]]

    def keep(self, chain: Chain) -> None:
        self.board.keep(chain, recall_as=chain.start)

    def show_source(self, node: Node, terms: Sequence[Expr]) -> None:
        """Where the probabilities come from, unless the lines that follow count them off the data."""
        from exactprob.topics.shared.solver import derive

        if self.topic.is_read_off:
            if tuple(terms) != node.targets:
                return  # a split brings its own table
            is_one_row = not (terms[1:] or node.path or is_event(terms[0]))
            table = Spread(self.topic, terms[0], None).blocks if is_one_row else self.topic.background
            self.board.write(*table())
            return
        if len(terms) > 2:
            return
        source: Expr = Ask("distribution", tuple(terms), node.path)
        if any(map(is_event, terms)):
            source = Prob(next(iter(node.spread(terms))), node.given)
        working = derive(self.topic, source).as_working(source)
        self.board.once(*(block for block in working if not isinstance(block, Figure)))

    def define(self) -> None:
        term = _CHANCE * Call("log2", (_CHANCE,)) if self.measure == "entropy" else _CHANCE**2
        added = Big("sum", _INDEX, replace(term, tight=True) if isinstance(term, Mul) else term)
        formula = -added if self.measure == "entropy" else 1 - added
        self.board.write(Note(said(f"{self.measure}_is", formula=formula), once=True))

    def of_node(self, node: Node) -> Chain:
        chain, chances = Chain(node.asked()), list(node.classes.values())
        if len(chances) == 1:
            return chain.then(number(0), said("certain"))
        if self.measure == "entropy" and len(chances) > 2 and len(set(chances)) == 1:
            reason = said("equally_likely", count=len(chances))
            return self.closed(chain.then(Call("log2", (number(len(chances)),)), reason), node.value)
        shown = self._chances(chances, node.given)
        counted = Counter(shown).items() if len(shown) > _MOST_TERMS else ((each, 1) for each in shown)
        terms = [self._term(each) if count == 1 else count * self._term(each) for each, count in counted]
        first = () if self.measure == "entropy" else (number(1),)
        line = total((*first, *shortened(map(Neg, terms))))
        return self.closed(chain.then(line), node.value)

    def _term(self, chance: Expr) -> Expr:
        return Mul((chance, Call("log2", (chance,))), tight=True) if self.measure == "entropy" else chance**2

    def _chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        """As they were counted, such as 2/4, but not as an unfinished quotient such as 0.15/0.6."""
        counted = self.topic.shown_chances(chances, given)
        are_counts = all(isinstance(each, Div) and _is_whole(each.top) for each in counted)
        return counted if are_counts else list(map(self.topic.numbers.carried, chances))

    def branches(self, splits: Sequence[Split]) -> None:
        """One branch worked out, and then a table of all."""
        nodes = [branch for split in splits for branch in split.branches.values()]
        mixed = [node for node in nodes if len(node.classes) > 1]
        if mixed:
            self.keep(self.of_node(mixed[0]))
        if len(nodes) > MOST_ROWS:
            self.board.write(Note(said("likewise")))
            return
        is_one_variable = not splits[1:] and isinstance(splits[0].terms[0], Var) and _is_variable(splits[0])
        node, letter = splits[0].node, self._letter(splits[0], is_one_variable)
        classes = list(node.classes) if len(node.classes) <= _MOST_CLASSES_ACROSS else []
        header = (
            relation(splits[0].terms[0], "=", letter) if is_one_variable else said("branch", letter=letter),
            Prob(letter),
            *(Prob(event, letter) for event in classes),
            Ask(self.measure, node.targets, (letter,)),
        )
        rows = tuple(row for split in splits for row in self._rows(split, classes, is_one_variable))
        if len(mixed) > 1:
            self.board.write(Note(said("likewise"), serves=(mixed[0].asked(),)))
        if node.path:
            self.board.write(Note(said("within", condition=conjuncts(node.given))))
        self.board.write(Grid(header, rows))

    def _rows(self, split: Split, classes: Sequence[Expr], by_value: bool) -> Iterator[tuple[Words, ...]]:
        values = self.alike([branch.value for branch in split.branches.values()])
        for (event, branch), weight, value in zip(
            split.branches.items(), self._weights(split), values, strict=True
        ):
            chances = self._chances([branch.classes.get(each, Fraction(0)) for each in classes], branch.given)
            yield (
                _value_in(event) if by_value else _branch_name(event),
                Claim(prob(event, split.node.given), weight),
                *(Claim(prob(each, branch.given), p) for each, p in zip(classes, chances, strict=True)),
                Claim(branch.asked(), value),
            )

    def _weights(self, split: Split) -> list[Expr]:
        return self._chances(list(split.weights.values()), split.node.given)

    def _letter(self, split: Split, is_one_variable: bool = True) -> Expr:
        """x for a value of X, and else v."""
        letter = value_letter(self.topic, split.terms[0])
        is_own = is_one_variable and letter.name != "k"
        return letter if is_own or "v" in self.topic.scope.names else Sym("v")

    def weighted(self, split: Split) -> Expr:
        values = self.alike([branch.value for branch in split.branches.values()])
        return total(shortened(map(mul, self._weights(split), values)))

    def of_split(self, split: Split, in_short: bool = False) -> Chain:
        """The mean over the branches, by way of its formula where one variable makes them."""
        node, chain = split.node, Chain(split.node.asked(*split.terms))
        if in_short or not _is_variable(split):
            reason = None if in_short else said("branches_weighted")
            return self.closed(chain.then(self.weighted(split), reason), split.value)
        letter = self._letter(split)
        branch = relation(split.terms[0], "=", letter)
        body = Mul((prob(branch, node.given), node.below(branch).asked()), tight=True)
        running = (Running(branch, tuple(split.branches)),)
        terms = (prob(event, node.given) * each.asked() for event, each in split.branches.items())
        formula = Big("sum", letter, body, total(terms), running=running)
        return self.closed(chain.then(formula).then(self.weighted(split)), split.value)


def _is_variable(split: Split) -> bool:
    (term, *others) = split.terms
    return not others and not is_event(term) and not (isinstance(term, Var) and term.domain.is_event)


def _value_in(event: Expr) -> Expr:
    """The a of X = a."""
    if isinstance(event, Is):
        return label(event.value)
    return event.terms[-1] if isinstance(event, Relation) else event


def _branch_name(event: Expr) -> Words:
    """With the variable named, also where its value alone would do."""
    parts = event.parts if isinstance(event, And) else (event,)
    return tuple(
        relation(part.var, "=", label(part.value)) if isinstance(part, Is) else part for part in parts
    )


def _is_whole(node: Expr) -> bool:
    return isinstance(node, Num) and node.value.denominator == 1
