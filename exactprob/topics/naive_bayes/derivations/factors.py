"""The factors of a score: in symbols, with the counts put in, and added up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from exactprob.core import limits
from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.exact.values import as_expr, has_symbols
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.events import Has, Is, Prob, variables_in
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Big,
    Div,
    Expr,
    Mul,
    Rounded,
    Running,
    Sym,
    decimal,
    product,
    relation,
    shortened,
    total,
)
from exactprob.core.expr.walking import holds_a, rewrite, walk
from exactprob.core.phrase import Phrase, say
from exactprob.topics.naive_bayes.evidence import allowed_values, as_equation, word_of
from exactprob.topics.naive_bayes.fitting import scoring
from exactprob.topics.naive_bayes.fitting.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.world import NaiveWorld
from exactprob.topics.shared.smoothing import AddAlpha

# The line before an irrational result is its closed form, so the result itself is given by its digits.
NUMBERS = NumberStyle(closed_forms=False)
MOST_FACTORS = 20  # a longer product prints with dots
_MOST_PRESENT = 300  # different words of a document; more print as one product sign
MOST_ABSENT = 8  # more absent words print as one product sign, and more of their powers as one number
_W = Sym("w")


def likelihoods(model: Parameters, findings: Sequence[Expr], chosen: Is) -> Iterator[Expr]:
    """One factor for each finding, or for each word of a document."""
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
        yield _over_words(
            "∈", Counter(words).elements(), Prob(_W, chosen), Ask("present", (text,), (chosen,))
        )
    if not model.options.is_bernoulli:
        return
    absent = [word for word in model.vocabulary if word not in words]
    if len(absent) <= MOST_ABSENT:
        yield from (1 - Prob(Has(word), chosen) for word in absent)
    else:
        yield _over_words("∉", absent, 1 - Prob(_W, chosen), Ask("absent", (text,), (chosen,)))


def _over_words(sign: str, words: Iterable[str], body: Expr, meaning: Ask) -> Big:
    """The product over the words that are in the document, or over those that are not."""
    listed = tuple(map(Has, islice(words, limits.TERMS_CHECKED + 1)))  # one more tells that they are too many
    return Big("product", relation(_W, sign, Sym("d")), body, meaning, running=(Running(_W, listed),))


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
                return NUMBERS.carried(world.value(node))
            case Big(meaning=Ask(_, (Is(_, text),), (Is(_, label),))):
                absent = scoring.absent_words(model, scoring.read_document(model, text), label)
                if len(absent) > MOST_ABSENT:
                    return NUMBERS.carried(world.value(node))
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
            return decimal(as_fraction(node.top)) / decimal(as_fraction(node.bottom))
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


def closed(chain: Chain, world: NaiveWorld) -> Chain:
    """The chain with its result: a decimal where the last line has only decimals."""
    last = chain.last
    if isinstance(last, Div) and not holds_a(last.top, Div) and has_symbols(world.value(last)):
        return replace(chain, with_decimal=True)  # (2 + α)/(5 + 2α) is as plain as it gets
    return replace(NUMBERS, decimals=not holds_a(last, Div, Prob, Ask, Rounded)).closed(chain, world)
