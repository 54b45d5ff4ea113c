"""Checking the arithmetic and the laws of probability in a document that has no problem file behind it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise, product

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.nodes import Expr, Label, Mul, Relation
from exactprob.marking import limits
from exactprob.marking.audit.passages import passages
from exactprob.marking.judging.identities import is_swapped, judge_identity
from exactprob.marking.judging.links import Link, judge_numbers
from exactprob.marking.reading.arithmetic import Name, with_thousands
from exactprob.marking.reading.budget import Budget
from exactprob.marking.reading.detex import SOURCE_LINE, UNKNOWN
from exactprob.marking.reading.respelling import respellings
from exactprob.marking.reading.splitting import EQUALITIES, Piece, runs
from exactprob.marking.reading.terms import Term, Vocabulary, is_simple, read_term
from exactprob.marking.reading.typed_numbers import Fit, fit, near

_VERDICTS = {
    Link.ROUNDED_EARLY: "imprecise",
    Link.TRUNCATED: "imprecise",
    Link.NEEDS_INDEPENDENCE: "needs-independence",
    Link.NO_PERCENT_SIGN: "false",
    Link.FALSE: "false",
}
# A word after a result may be a unit that changes it, as in "1/2 = 30 minutes".
_UNIT_FACTORS = {7, 12, 24, 52, 60, 365, 1440, 3600, *(10**power for power in range(1, 13))}
_WRAPPED_NUMBER = re.compile(r"(?<![\d.,])(\d+)\.[\n\v] *(\d+)(?![\d.)])")
_AFTER_A_RESULT = re.compile(r"(?<=[\d%]) [(\[]\d{1,3}(?:\.\d{1,2})?[)\]]$|(?<=\d)!(?: [A-Z].*)?$")
_LONGEST_SIDE = 80  # of a claim that is only listed
_MODULAR = re.compile(r"\bmod(?:ulo)?\b")


@dataclass(frozen=True)
class Claim:
    """One relation sign with its two sides. `exact` is the value of the side that was computed.

    It `may_be_proportional` if ∝ in place of = could mend it. One whose link is unknown was passed over.
    """

    line: int
    relation: Relation
    link: Link
    computed: Expr | None = None
    exact: Value | None = None
    may_be_proportional: bool = False

    @property
    def verdict(self) -> str | None:
        """What is wrong with a claim, or None if it holds."""
        is_announced = self.link is Link.ROUNDED_EARLY and self.relation.signs == ("≈",)
        return None if is_announced else _VERDICTS.get(self.link)


def claims(source: str, is_tex: bool) -> list[Claim]:
    """Every claim that could be checked, in the order of the file."""
    return [claim for claim in all_claims(source, is_tex) if claim.link is not Link.UNKNOWN]


def all_claims(source: str, is_tex: bool) -> list[Claim]:
    """Every claim, whether it was checked or passed over. A definition such as n = 10 claims nothing."""
    found: list[Claim] = []
    above: Sequence[Term] = ()
    for passage in passages(source, is_tex):
        # "14." at the end of a line may be a sentence's end or half of 14.75. The kinder reading counts.
        texts = dict.fromkeys((passage.text, _WRAPPED_NUMBER.sub(rf"\1.\2{SOURCE_LINE}", passage.text)))
        readings = [_read(text, above if passage.is_continued else ()) for text in texts]
        own, above = min(readings, key=lambda reading: sum(bool(claim.verdict) for claim in reading[0]))
        found += (replace(claim, line=claim.line + passage.line) for claim in own)
    return sorted(found, key=lambda claim: claim.line)


def _read(text: str, above: Sequence[Term]) -> tuple[list[Claim], Sequence[Term]]:
    """The claims of a passage, and its last chain. `above` is the chain just before it."""
    found: list[Claim] = []
    for run in runs(text):
        if len(run.pieces) == 1:
            above = ()
            continue
        terms = [_term(piece, piece is not run.pieces[-1]) for piece in run.pieces]
        if run.is_question or _MODULAR.search(text):
            found += (_passed_over(*pair) for pair in pairwise(terms))
        else:
            found += (*_taken_up(above, terms), *_claims_in(terms))
        above = terms
    return found, above


def _term(piece: Piece, leads_to_sign: bool = False) -> Term:
    if len(piece.text) > limits.LENGTH:
        return Term(piece)
    term = read_term(piece, Vocabulary(), Budget(), leads_to_sign)
    is_number = term.value is not None and not isinstance(term.value, tuple) and not has_symbols(term.value)
    return term if is_number and not term.words.is_loose else replace(term, expr=None, value=None)


def _passed_over(left: Term, right: Term) -> Claim:
    sides = (
        Label(term.piece.text.replace(UNKNOWN, " ").strip()[:_LONGEST_SIDE] or "…") for term in (left, right)
    )
    return Claim(right.piece.line, Relation(tuple(sides), (right.piece.sign,)), Link.UNKNOWN)


def _claims_in(terms: Sequence[Term]) -> Iterator[Claim]:
    number: Term | None = None  # the last one, as long as only equalities and names follow it
    for place, term in enumerate(terms):
        before, sign = terms[place - 1], term.piece.sign
        # Words inside a chain end one claim and begin the next: "1/2 = 0.5 whereas x = 3".
        is_cut = place > 1 and bool(before.remarks)
        carried = number if sign in EQUALITIES else None
        left = before if place and before.value is not None else carried
        claim = None
        if is_cut or not place:
            number = None
        elif left is not None and term.value is not None:
            claim = _arithmetic(left, term)
        elif before.tree and term.tree:
            claim = _identity(terms, place)
        if claim and claim.link is not Link.UNKNOWN:
            yield claim
        elif place and not (place == 1 and _is_definition(before, term)):
            yield _passed_over(before, term)
        if term.value is not None:
            number = term
        elif term.tree is None or sign not in EQUALITIES:
            number = None


def _is_definition(name: Term, term: Term) -> bool:
    is_name = isinstance(name.tree, Name) or (name.words.formula is None and not name.words.others)
    return is_name and term.value is not None and term.piece.sign in EQUALITIES


def _taken_up(above: Sequence[Term], terms: Sequence[Term]) -> Iterator[Claim]:
    """Check a line that gives the result of the calculation which the line above left open for the same term."""
    if (
        not above
        or not isinstance(name := terms[0].tree, Name)
        or above[0].tree != name
        or "(" not in name.text
    ):
        return
    is_open = above[-1].value is not None and not is_simple(above[-1].expr)
    are_equal = all(term.piece.sign in EQUALITIES for term in (*above[1:], terms[1]))
    if is_open and are_equal and terms[1].number and (claim := _arithmetic(above[-1], terms[1])):
        yield replace(claim, may_be_proportional="|" in name.text and isinstance(above[-1].expr, Mul))


def _arithmetic(left: Term, right: Term) -> Claim | None:
    sign = right.piece.sign
    are_plain = [term.number is not None and term.number.is_whole for term in (left, right)]
    if sign == "∝" or all(are_plain) or (any(are_plain) and left.number and right.number):
        return None  # "grade 1 = 90%" defines something
    if left.words.after or _changes_unit(left, right):
        return None
    try:
        link = judge_numbers(left, sign, right)
        for one, other in product(_readings(left), _readings(right)) if link is not Link.TRUE else ():
            if one.value is not None and other.value is not None:
                link = min(link, judge_numbers(one, sign, other))
    except (InputError, ZeroDivisionError):
        return None
    computed = right if left.number and not right.number else left
    relation = Relation((left.shown, right.shown), (sign,))
    exact = None if isinstance(computed.value, tuple) else computed.value
    return Claim(right.piece.line, relation, link, computed.shown, exact)


def _changes_unit(left: Term, right: Term) -> bool:
    """Whether a word after the right side may be a unit in which the step holds."""
    size, number = near(left.value), right.number
    if not (right.words.after and size and number):
        return False
    return any(
        fit(size * scale, number) >= Fit.ROUNDED for n in _UNIT_FACTORS for scale in (n, Fraction(1, n))
    )


def _readings(term: Term) -> list[Term]:
    text = term.piece.text
    grouped = (with_thousands(text, signs) for signs in ",.")
    texts = dict.fromkeys((*grouped, *respellings(text), _AFTER_A_RESULT.sub("", text)))
    return [term, *(_term(replace(term.piece, text=other)) for other in texts if other != text)]


def _identity(terms: Sequence[Term], place: int) -> Claim:
    left, right = terms[place - 1].shown, terms[place].shown
    piece = terms[place].piece
    link = judge_identity(left, piece.sign, right, terms[0].tree)
    if link is Link.FALSE and is_swapped(left, right) and any(term.value is not None for term in terms):
        link = Link.UNKNOWN  # with a number beside it, this may be a fact about one table
    is_score = piece.sign == "=" and link in (Link.FALSE, Link.UNKNOWN) and _drops_denominator(left, right)
    relation = Relation((left, right), (piece.sign,))
    return Claim(piece.line, relation, Link.FALSE if is_score else link, may_be_proportional=is_score)


def _drops_denominator(left: Expr, right: Expr) -> bool:
    """Whether P(c | x) is set equal to a product that it is only proportional to."""
    if not (isinstance(left, Name) and "|" in left.text and isinstance(right, Mul)):
        return False
    has_likelihood = any(isinstance(factor, Name) and "|" in factor.text for factor in right.factors)
    return has_likelihood and judge_identity(left, "∝", right, left) in (Link.TRUE, Link.NEEDS_INDEPENDENCE)
