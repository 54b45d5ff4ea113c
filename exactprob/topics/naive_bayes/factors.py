"""The factors of a score: in symbols, with the counts put in, and added up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.blocks import Chain
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Has, Is, Prob, variables_in
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Big,
    Div,
    Expr,
    Mul,
    Rounded,
    Sym,
    decimal,
    product,
    relation,
    rewrite,
    shortened,
    total,
    walk,
)
from exactprob.core.phrase import Phrase, say
from exactprob.topics.naive_bayes import scoring
from exactprob.topics.naive_bayes.evidence import allowed_values, as_equation, word_of
from exactprob.topics.naive_bayes.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.smoothing import AddAlpha
from exactprob.topics.naive_bayes.world import NaiveWorld

MOST_FACTORS = 20  # a longer product prints with dots
_MOST_PRESENT = 300  # different words of a document; more print as one product sign
MOST_ABSENT = 8  # more absent words print as one product sign, and more of their powers as one number


def likelihoods(model: Parameters, findings: Sequence[Expr], chosen: Is) -> Iterator[Expr]:
    for finding in findings:
        if isinstance(finding, Is) and finding.var.name in model.roles.gaussian:
            yield Ask("density", (finding,), (chosen,))
        elif isinstance(finding, Is) and finding.var.name == model.roles.words:
            yield from _of_document(model, finding, chosen)
        elif found := word_of(finding):
            if word := scoring.known_as(model, found[0]):
                yield Prob(Has(word), chosen) if found[1] else 1 - Prob(Has(word), chosen)
        else:
            yield Prob(finding, chosen)


def _of_document(model: Parameters, text: Is, chosen: Is) -> Iterator[Expr]:
    words = scoring.read_document(model, text.value)
    if len(words) <= _MOST_PRESENT:
        yield from (repeated(Prob(Has(word), chosen), times) for word, times in words.items())
    else:
        below = relation(Sym("w"), "∈", Sym("d"))
        yield Big("product", below, Prob(Sym("w"), chosen), Ask("present", (text,), (chosen,)))
    if not model.options.is_bernoulli:
        return
    absent = [word for word in model.vocabulary if word not in words]
    if len(absent) <= MOST_ABSENT:
        yield from (1 - Prob(Has(word), chosen) for word in absent)
    else:
        below, body = relation(Sym("w"), "∉", Sym("d")), 1 - Prob(Sym("w"), chosen)
        yield Big("product", below, body, Ask("absent", (text,), (chosen,)))


def repeated(factor: Expr, times: int) -> Expr:
    return factor if times == 1 else factor**times


def abridged(expr: Expr, most: int = MOST_FACTORS) -> Expr:
    """With dots in the middle of each long product or sum."""

    def replacement(node: Expr) -> Expr | None:
        if isinstance(node, Mul) and len(node.factors) > most:
            ending = 2 if isinstance(node.factors[-2], Big) else 1
            kept = shortened(node.factors[:-ending], most // 4 + 2, first=most // 4 + 1)
            return Mul((*kept, *node.factors[-ending:]))
        if isinstance(node, Add) and len(node.terms) > most:
            return Add(shortened(node.terms, 4))
        return None

    return rewrite(expr, replacement)


def with_counts(world: NaiveWorld, expr: Expr) -> Expr:
    """Each probability as the formula that estimates it, and each density as its value."""
    model = world.model

    def replacement(node: Expr) -> Expr | None:
        match node:
            case Prob():
                return _estimate(world, node)
            case Ask("density") | Big(meaning=Ask("present")):
                return shown(world.value(node))
            case Big(meaning=Ask(_, (Is(_, text),), (Is(_, label),))):
                absent = scoring.absent_words(model, scoring.read_document(model, text), label)
                if len(absent) > MOST_ABSENT:
                    return shown(world.value(node))
                return product(
                    repeated(1 - model.chance_formula(model.roles.words or "", word, label), times)
                    for word, times in sorted(absent.items(), key=lambda entry: -entry[1])
                )
            case Mul(factors):
                return product(rewrite(factor, replacement) for factor in factors)
        return None

    return rewrite(expr, replacement)


def _estimate(world: NaiveWorld, term: Prob) -> Expr:
    model, chosen = world.model, as_equation(term.given)
    label = chosen.value if isinstance(chosen, Is) and chosen.var.name == model.roles.target else None
    if label is not None and isinstance(term.event, Has):
        word = scoring.known_as(model, term.event.word) or ""
        return model.chance_formula(model.roles.words or "", word, label)
    if single := allowed_values(term.event):
        var, values = single
        if var.name == model.roles.target and term.given is None:
            return total(map(model.prior_formula, values))
        if var.name != model.roles.target and label is not None:
            return total(model.chance_formula(var.name, value, label) for value in values)
    return as_expr(world.value(term))


def added_up(expr: Expr) -> Expr:
    """(2 + 1)/(5 + 2) as 3/7, not reduced."""

    def replacement(node: Expr) -> Expr | None:
        if not isinstance(node, Div) or any(isinstance(part, Sym | Rounded | Ask) for part in walk(node)):
            return None
        if isinstance(node.top, Add) and isinstance(node.bottom, Add) and not _holds_fraction(node.bottom):
            return decimal(evaluate(node.top)) / decimal(evaluate(node.bottom))
        return None

    return rewrite(expr, replacement)


def _holds_fraction(smoothed_total: Add) -> bool:
    """Whether this is a sum of probabilities, and so not a count with its smoothing."""
    return any(isinstance(part, Div) for part in walk(smoothed_total.terms[0]))


def with_numbers(world: NaiveWorld, chain: Chain, symbols: Expr, explained: bool = True) -> Chain:
    """Two more lines: the counts put into `symbols`, and then added up."""
    counted = with_counts(world, symbols)
    chain = chain.then(abridged(counted), source(world.model, symbols) if explained else None)
    return chain.then(abridged(added_up(counted)))


def source(model: Parameters, symbols: Expr) -> Phrase:
    """Where the numbers of a line come from."""
    terms = [node for node in walk(symbols, stop=(Prob, Ask)) if isinstance(node, Prob | Ask)]
    has_likelihoods = any(
        isinstance(term, Prob) and [var.name for var in variables_in(term.event)] != [model.roles.target]
        for term in terms
    )
    if not has_likelihoods and any(isinstance(term, Ask) for term in terms):
        return say("common.from_above")
    if not isinstance(model, Fitted) or (not has_likelihoods and model.options.prior is not None):
        return say("naive_bayes.given")
    smoothing = model.options.smoothing if has_likelihoods else model.options.prior_smoothing
    if smoothing.is_off:
        return say("naive_bayes.counts" if has_likelihoods else "naive_bayes.share")
    if isinstance(smoothing, AddAlpha):
        return say("naive_bayes.add", alpha=smoothing.alpha)
    return say("naive_bayes.m_estimate")


def shown(value: Value) -> Expr:
    """A result as it enters a later line: exact where that is short, else by its digits."""
    is_short = isinstance(value, Fraction) and value.denominator < 10**9
    return as_expr(value) if is_short or has_symbols(value) else Rounded(value)


def closed(chain: Chain, world: NaiveWorld, is_answer: bool = False) -> Chain:
    """The chain with its result. An irrational one ends in digits, as the line before is its closed form."""
    value, last = world.value(chain.last), chain.last
    closing: Expr
    if has_symbols(value) and isinstance(last, Div) and not any(isinstance(n, Div) for n in walk(last.top)):
        closing = last
    else:
        closing = as_expr(value) if isinstance(value, Fraction) or has_symbols(value) else Rounded(value)
    if isinstance(value, Fraction) and not has_fractions(last):
        closing = decimal(value)
    return replace(chain.then(closing), with_decimal=True, is_answer=is_answer)


def has_fractions(expr: Expr) -> bool:
    return any(isinstance(node, Div | Prob | Ask | Rounded) for node in walk(expr))
