"""Copies of a derivation with one fault each, of every kind that the verifier must catch."""

from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.answers import Items, Labels, Law, Matrix, Undefined, is_number
from exactprob.core.derivation.blocks import Chain, Decision, Formula, Grid, Note
from exactprob.core.derivation.derivation import statement_of
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.values import as_expr
from exactprob.core.expr.evaluate import equal
from exactprob.core.expr.events import Prob, Size
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Boxed,
    Elided,
    Integral,
    Known,
    Label,
    Num,
    Relation,
    Rounded,
    SetOf,
    Sub,
    Vector,
    number,
)
from exactprob.core.expr.walking import rewrite, walk
from exactprob.core.phrase import Claim, Phrase, YesOrNo, pieces, say


def faults(derivation):
    """Pairs of a kind and a faulty derivation."""
    for position, block in enumerate(derivation.blocks):
        for kind, faulty in _in_block(block, derivation.world):
            blocks = (*derivation.blocks[:position], faulty, *derivation.blocks[position + 1 :])
            yield kind, replace(derivation, blocks=blocks)
    for answer in _other_answers(derivation.answer):
        if is_number(answer):
            # True arithmetic that answers another question.
            closing = Chain(as_expr(answer)).boxed()
            yield "answer", replace(derivation, blocks=(closing,), result=None)
        else:
            stated = (statement_of(answer),) if isinstance(answer, Piecewise) else ()
            yield "answer", replace(derivation, blocks=(*derivation.blocks, *stated), result=answer)


def _in_block(block, world):
    if isinstance(block, Chain):
        yield from _in_chain(block, world)
    elif isinstance(block, Grid):
        yield from (("cell", replace(block, rows=rows)) for rows in _with_a_false_claim(block.rows))
        yield from (("cell", replace(block, footer=row)) for row in _with_a_false_claim(block.footer))
    elif isinstance(block, Note):
        yield from (("sentence", replace(block, words=words)) for words in _with_a_false_claim(block.words))
    elif isinstance(block, Formula) and block.term is not None and isinstance(block.expr, Relation):
        yield "formula", replace(block, expr=_falsified(block.expr))
    elif isinstance(block, Decision) and len(block.winners) < len(block.scores):
        names, scores = zip(*block.scores, strict=True)
        yield "winner", replace(block, scores=tuple(zip(names, (*scores[1:], scores[0]), strict=True)))


def _in_chain(chain, world):
    for position, step in enumerate(chain.steps):
        for kind, line in _in_line(step.expr, world) if step.over is None else ():
            steps = (*chain.steps[:position], replace(step, expr=line), *chain.steps[position + 1 :])
            yield kind, replace(chain, steps=steps)


def _in_line(line, world):
    for node in walk(line, stop=(Prob, Size, Ask, Sub, Known, Big, Integral, Elided)):
        if isinstance(node, Integral):
            yield (
                "integral",
                _swapped(line, node, replace(node, body=node.body + node.letter**2 + node.letter)),
            )
        elif isinstance(node, Big) and node.operator in ("sum", "product"):
            yield "sum", _swapped(line, node, replace(node, body=number(42)))
        elif isinstance(node, Num | Rounded):
            changed = _swapped(line, node, Rounded(node.value + 1))
            if _differ(line, changed, world):
                yield "number", changed


def _swapped(line, old, new):
    return rewrite(line, lambda node: new if node is old else None)


def _differ(line, changed, world):
    """A change may be harmless, as in 1² or 0 × 3."""
    try:
        return not equal(world.value_or_vector(line), world.value_or_vector(changed))
    except (ZeroDivisionError, NoValue, InputError):
        return False


def _with_a_false_claim(words):
    for claim in pieces(words):
        if isinstance(claim, Claim):
            yield _exchanged(words, claim, replace(claim, shown=_falsified(claim.shown)))


def _exchanged(words, old, new):
    if isinstance(words, Phrase):
        return replace(
            words, arguments=tuple((name, _exchanged(part, old, new)) for name, part in words.arguments)
        )
    if isinstance(words, tuple):
        return tuple(_exchanged(part, old, new) for part in words)
    return new if words is old else words


def _falsified(shown):
    match shown:
        case YesOrNo(truth):
            return replace(shown, truth=not truth)
        case str() | Label():
            return Label("another")
        case SetOf(items):
            return SetOf(items[1:] if items else (Label("another"),))
        case Boxed(content):
            return Boxed(_falsified(content))
        case Vector((first, *rest)):
            return Vector((first + 1, *rest))
        case Relation((*before, value, bound), (*_, "<" | "≤" | ">" | "≥")):
            return replace(shown, terms=(*before, _falsified(value), bound))
        case Relation((*before, last)):
            return replace(shown, terms=(*before, _falsified(last)))
    return shown + 1


def _other_answers(answer):
    match answer:
        case bool():
            yield not answer
        case Labels(winners, choices):
            yield from (Labels((other,), choices) for other in choices if (other,) != winners)
        case Items((first, *rest), ordered):
            yield Items(
                (first + 1, *rest) if ordered and not isinstance(first, str) else tuple(rest), ordered
            )
        case Matrix((*before, (*front, _))):
            yield Matrix((*before, (*front, Fraction(7_000_001))))
            yield Matrix(tuple(before))
        case Piecewise(pieces=pieces):
            for place, piece in enumerate(pieces):
                other = replace(piece, formula=piece.formula + 1)
                yield replace(answer, pieces=(*pieces[:place], other, *pieces[place + 1 :]))
            if len(pieces) > 1:
                yield replace(answer, pieces=pieces[1:])
        case Law(left, right, sign):
            yield Law(left, right + 1, sign)
        case Undefined(reason, bounds):
            yield Fraction(1, 7)
            if bounds:
                low, high = bounds
                inward = (high - low) / 1000
                yield from (Undefined(reason, (low + shift, high)) for shift in (inward, -inward))
                yield from (Undefined(reason, (low, high + shift)) for shift in (inward, -inward))
        case _ if is_number(answer):
            yield answer + 1
    if not isinstance(answer, Undefined):
        yield Undefined(say("common.division_by_zero"))
