"""The ways in which students commonly mean a step that is false as written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from exactprob.core.errors import REFUSALS
from exactprob.core.expr.evaluate import value_or_vector
from exactprob.core.expr.events import Is, Prob, both, is_event
from exactprob.core.expr.nodes import Add, Ask, Div, Expr, Known, Mul, Num, total
from exactprob.core.expr.walking import rewrite, walk
from exactprob.marking.judging.argument import Argument, Statement
from exactprob.marking.judging.links import Link, judge_numbers
from exactprob.marking.reading.splitting import EQUALITIES, masked
from exactprob.marking.reading.terms import Term, is_simple
from exactprob.marking.reading.typed_numbers import near

_MOST_SLASHES = 4
_MOST_LISTED = 12
_SUM_OVER_SUM = re.compile(r"(?<![\w.)])(\d+ ?\+ ?\d+) ?/ ?(\d+ ?\+ ?\d+)(?![\d./])")


def other_reading(left: Term, right: Term, statement: Statement, argument: Argument) -> str | None:
    """The name of the phrase for a slip of notation, if the step holds once that is mended."""

    def holds(one: Term, other: Term) -> bool:
        if one is left and other is right:
            return False
        return judge_numbers(one, right.piece.sign, other, argument.known) not in (Link.FALSE, Link.UNKNOWN)

    if right.piece.sign == "∝":
        return None
    if any(holds(*pair) for pair in product(_as_scores(left, argument), _as_scores(right, argument))):
        return "slip_score"
    if right.piece.sign not in EQUALITIES:
        return None
    if left.is_worked_out and any(holds(left, start) for start in _starts(right)):
        return "slip_running"
    if right.piece.opens_row and any(holds(whole, right) for whole in _totals(left, statement, argument)):
        return "slip_total"
    if any(
        holds(*pair)
        for pair in product((left, *bracketings(left, argument)), (right, *bracketings(right, argument)))
    ):
        return "slip_brackets"
    return "slip_percent" if any(holds(*pair) for pair in _in_per_cent(left, right, argument)) else None


def _with(term: Term, expr: Expr) -> Term:
    return Term(term.piece, expr, expr, value_or_vector(expr))


def _starts(term: Term) -> Iterator[Term]:
    """What a running = may have carried over: the 50 of "20 + 30 = 50/65", or the 0.3 of "… = 1 − 0.3"."""
    node = term.expr
    match node:
        case Add((Num(value=1), taken)) | Div(_, taken) if not is_simple(node):
            yield from (_with(term, part) for part in list(walk(taken))[:2] if is_simple(part))
    while isinstance(node, Add | Mul | Div):
        node = (
            node.terms[0] if isinstance(node, Add) else node.factors[0] if isinstance(node, Mul) else node.top
        )
        if is_simple(node):
            yield _with(term, node)


def _totals(last: Term, statement: Statement, argument: Argument) -> Iterator[Term]:
    """The sums and products of the lines above, for an = on a line of its own below a list."""
    above = argument.statements[: argument.statements.index(statement)]
    values = [term.expr for term in (*(s.stated[-1] for s in above if s.stated), last) if term.expr]
    for count in range(2, min(len(values), _MOST_LISTED) + 1):
        for whole in (total(values[-count:]), Mul(tuple(values[-count:]))):
            try:
                yield _with(last, whole)
            except REFUSALS:
                return


def bracketings(term: Term, argument: Argument) -> Iterator[Term]:
    """The term with brackets that a fraction bar would have made needless: a + b / c + d as (a + b)/(c + d)."""
    text = term.words.formula or ""
    slashes = [match.start() for match in re.finditer("/", masked(text))]
    texts = [_SUM_OVER_SUM.sub(r"((\1)/(\2))", text)]
    for place in slashes if len(slashes) <= _MOST_SLASHES else ():
        top, bottom = text[:place], text[place + 1 :]
        is_fraction = len(slashes) > 1 and " " not in text[place - 1 : place + 2]
        if not is_fraction and re.search(r"[-+−*×·x/]|! ?\d", masked(top) + masked(bottom)):
            texts += [f"({top})/({bottom})", f"({top})/{bottom}", f"{top}/({bottom})"]
    for other in texts:
        if other != text and (read := argument.reread(term, other)).value not in (None, term.value):
            yield read


def _in_per_cent(left: Term, right: Term, argument: Argument) -> Iterator[tuple[Term, Term]]:
    """The step with all of its numbers as percentages, where some have lost their sign."""
    if "%" in left.piece.text + right.piece.text and left.is_worked_out and right.is_worked_out:
        one, other = (
            argument.reread(term, (term.words.formula or "").replace("%", "")) for term in (left, right)
        )
        yield one, other
    size = near(left.value)
    if size is not None and 0 < size < 1 and isinstance(right.expr, Add) and not left.is_worked_out:
        yield left, _with(right, right.expr / 100)


def _evidence(argument: Argument) -> Expr | None:
    """What a classifier is given in this question."""
    query = argument.key.worked.query
    if isinstance(query, Ask):
        parts = query.given or query.args
        return both(*parts) if parts and all(map(is_event, parts)) else None
    return query.given if isinstance(query, Prob) else None


def _as_scores(term: Term, argument: Argument) -> Iterator[Term]:
    """The term itself, and with each P(class) or P(class | features) as the class's posterior or its score."""
    yield term
    key, evidence = argument.key, _evidence(argument)
    if not key.writes_scores or evidence is None or term.expr is None or term.is_worked_out:
        return
    features = {node.var for node in walk(evidence) if isinstance(node, Is)}

    def meant(node: Expr, is_joint: bool) -> Expr | None:
        match node:
            case Known(Prob(Is(var) as event, given)) if var not in features:
                read = Prob(both(event, given or evidence)) if is_joint else Prob(event, given or evidence)
                return Known(read, key.worked.derivation.world.value(read))
        return node if isinstance(node, Known) else None

    for is_joint in (True, False):
        try:
            yield _with(term, rewrite(term.expr, lambda node: meant(node, is_joint)))  # noqa: B023
        except REFUSALS:
            continue


def is_score(statement: Statement, argument: Argument) -> bool:
    """Whether the statement gives the score where the posterior is asked for, as many slides do before dividing."""
    key, query = argument.key, argument.key.worked.query
    if not (key.writes_scores and isinstance(query, Prob) and query.given is not None):
        return False
    joint, last = Prob(both(query.event, query.given)), statement.stated[-1]
    try:
        score = _with(last, Known(joint, key.worked.derivation.world.value(joint)))
    except REFUSALS:
        return False
    return judge_numbers(score, "≈", last, argument.known) is not Link.FALSE
