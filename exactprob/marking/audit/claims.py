"""Checking the arithmetic and the laws of probability in a document that has no problem file behind it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.nodes import Expr, Relation
from exactprob.marking import limits
from exactprob.marking.audit.passages import passages
from exactprob.marking.judging.identities import is_swapped, judge_identity
from exactprob.marking.judging.links import Link, judge_numbers
from exactprob.marking.reading.arithmetic import with_thousands
from exactprob.marking.reading.budget import Budget
from exactprob.marking.reading.respelling import respellings
from exactprob.marking.reading.splitting import EQUALITIES, Piece, Run, runs
from exactprob.marking.reading.terms import Term, Vocabulary, read_term

_VERDICTS = {
    Link.ROUNDED_EARLY: "imprecise",
    Link.TRUNCATED: "imprecise",
    Link.NEEDS_INDEPENDENCE: "needs-independence",
    Link.NO_PERCENT_SIGN: "false",
    Link.FALSE: "false",
}
# After a whole number, other words may be a unit that changes it, as in "1/2 = 30 minutes".
_COUNTED = {"outcomes", "ways", "possibilities", "cases", "combinations", "pairs", "hands", "total"}
_COUNTED |= {"ergebnisse", "möglichkeiten", "fälle", "kombinationen", "paare", "insgesamt"}
_AFTER_A_RESULT = re.compile(r"(?<=[\d%]) [(\[]\d{1,3}(?:\.\d{1,2})?[)\]]$|(?<=\d)!(?: [A-Z].*)?$")
_MODULAR = re.compile(r"\bmod(?:ulo)?\b")


@dataclass(frozen=True)
class Claim:
    """One relation sign with its two sides. `exact` is the value of the side that was computed."""

    line: int
    relation: Relation
    link: Link
    computed: Expr | None = None
    exact: Value | None = None

    @property
    def verdict(self) -> str | None:
        """What is wrong with a claim, or None if it holds."""
        is_announced = self.link is Link.ROUNDED_EARLY and self.relation.signs == ("≈",)
        return None if is_announced else _VERDICTS.get(self.link)


def claims(source: str, is_tex: bool) -> list[Claim]:
    """Every claim that could be checked, in the order of the file."""
    found = (
        replace(claim, line=claim.line + passage.line)
        for passage in passages(source, is_tex)
        if not _MODULAR.search(passage.text)
        for run in runs(passage.text)
        if len(run.pieces) > 1
        for claim in _claims_in(run)
        if claim.link is not Link.UNKNOWN
    )
    return sorted(found, key=lambda claim: claim.line)


def _term(piece: Piece) -> Term:
    if len(piece.text) > limits.LENGTH:
        return Term(piece)
    term = read_term(piece, Vocabulary(), Budget())
    is_number = term.value is not None and not isinstance(term.value, tuple) and not has_symbols(term.value)
    return term if is_number else replace(term, expr=None, value=None)


def _claims_in(run: Run) -> Iterator[Claim]:
    terms = list(map(_term, run.pieces))
    number: Term | None = None  # the last one, as long as only equalities and names follow it
    for place, term in enumerate(terms):
        before, sign = terms[place - 1], term.piece.sign
        # Words inside a chain end one claim and begin the next: "1/2 = 0.5 whereas x = 3".
        is_cut = place > 1 and bool(before.remarks)
        carried = number if sign in EQUALITIES else None
        left = before if place and before.value is not None else carried
        if is_cut or not place:
            number = None
        elif left is not None and term.value is not None:
            yield from _arithmetic(left, term)
        elif before.tree and term.tree:
            yield _identity(terms, place)
        if term.value is not None:
            number = term
        elif term.tree is None or sign not in EQUALITIES:
            number = None


def _arithmetic(left: Term, right: Term) -> Iterator[Claim]:
    sign = right.piece.sign
    are_plain = [term.number is not None and term.number.is_whole for term in (left, right)]
    if sign == "∝" or all(are_plain) or (any(are_plain) and left.number and right.number):
        return  # "grade 1 = 90%" defines something
    if _has_unit(left) or (_has_unit(right) and are_plain[1] and _COUNTED.isdisjoint(right.remarks)):
        return  # "1/2 hour = 30 minutes"
    try:
        link = judge_numbers(left, sign, right)
        for one, other in product(_readings(left), _readings(right)) if link is not Link.TRUE else ():
            if one.value is not None and other.value is not None:
                link = min(link, judge_numbers(one, sign, other))
    except (InputError, ZeroDivisionError):
        return
    computed = right if left.number and not right.number else left
    relation = Relation((left.shown, right.shown), (sign,))
    exact = None if isinstance(computed.value, tuple) else computed.value
    yield Claim(right.piece.line, relation, link, computed.shown, exact)


def _readings(term: Term) -> list[Term]:
    text = term.piece.text
    grouped = (with_thousands(text, signs) for signs in ",.")
    texts = dict.fromkeys((*grouped, *respellings(text), _AFTER_A_RESULT.sub("", text)))
    return [term, *(_term(replace(term.piece, text=other)) for other in texts if other != text)]


def _has_unit(term: Term) -> bool:
    return bool(term.remarks) and term.piece.text[-1].isalpha()


def _identity(terms: Sequence[Term], place: int) -> Claim:
    left, right = terms[place - 1].shown, terms[place].shown
    piece = terms[place].piece
    link = judge_identity(left, piece.sign, right, terms[0].tree)
    if link is Link.FALSE and is_swapped(left, right) and any(term.value is not None for term in terms):
        link = Link.UNKNOWN  # with a number beside it, this may be a fact about one table
    return Claim(piece.line, Relation((left, right), (piece.sign,)), link)
