"""A density at one point, which may be a letter."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.derivation.blocks import Chain
from exactprob.core.errors import InputError
from exactprob.core.exact.symbolic import to_sympy
from exactprob.core.exact.values import normal
from exactprob.core.expr.events import CERTAIN, Var
from exactprob.core.expr.nodes import Add, Ask, Expr, Neg, Relation, Sym, relation, total
from exactprob.core.phrase import Phrase
from exactprob.topics.shared.named_laws import ZERO
from exactprob.topics.variables.derivations import functions
from exactprob.topics.variables.derivations.known_laws import named_law_of
from exactprob.topics.variables.derivations.one_term import law_name
from exactprob.topics.variables.derivations.solver import GIVEN, Solver, step, why
from exactprob.topics.variables.derivations.sums import Region
from exactprob.topics.variables.engine.terms import Form, is_random, linear
from exactprob.topics.variables.engine.trees import without_trivia
from exactprob.topics.variables.setting import Pieces, pieces_of


def point_of(event: Expr) -> tuple[Expr, Expr]:
    if not isinstance(event, Relation) or event.signs != ("=",) or is_random(event.terms[1]):
        raise InputError(
            "density takes a variable, or a variable and its value. Write density(X) or density(X = 1/2)."
        )
    return event.terms[0], event.terms[1]


def is_direct(s: Solver, term: Expr) -> bool:
    """Whether the density needs no cdf: the term has a named law, or is linear in up to two variables."""
    meant = s.setting.written_out(s.meant(term), 2)
    is_linear = (
        all(isinstance(part, Var) for part in linear(meant).parts) and len(s.setting.needed_for(meant)) <= 2
    )
    return not s.rest and (is_linear or named_law_of(s.apart().under(s.given), term) is not None)


def density_at(s: Solver, query: Ask) -> Chain:
    chain, points = Chain(query), dict(map(point_of, query.args))
    if (
        len(points) == 2
        and all(isinstance(term, Var) and term.name in s.setting.laws for term in points)
        and not s.rest
    ):
        return s.closed(Region(s, CERTAIN, places=points).worked(chain))
    if len(points) != 1:
        raise InputError(
            "density takes one variable, or the values of two that have laws of their own. Check it."
        )
    ((term, x),) = points.items()
    if s.setting.is_discrete(s.meant(term)):
        return s.finished(step(chain, s.chance_of(relation(term, "=", x))))
    if not is_direct(s, term):
        return _looked_up(s, chain, pieces_of(functions.as_law(s, term), x))
    if law := named_law_of(s, term):
        return _looked_up(s, chain, pieces_of(law, x), law_name(law))
    form = linear(s.setting.written_out(s.meant(term), 2))
    var = next(part for part in reversed(form.parts) if not s.setting.is_discrete(part))
    factor, others = form.parts[var], {part: -own for part, own in form.parts.items() if part != var}
    # The variable is where the term has the value x, and the density is stretched by its factor.
    side, rest = s.witness.sign(to_sympy(factor)), Form(others, normal(-form.constant))
    size = s.shown(side * factor)
    place = without_trivia((_moved(x, rest) if side > 0 else _moved(-x, rest.times(Fraction(-1)))) / size)
    region = Region(s, CERTAIN, places={var: place}, also=form.tree())
    reason: Phrase | None = why("convolution" if others else "marginal" if region.axes else "linear_change")
    if not region.axes and place == x:
        reason = GIVEN if isinstance(x, Sym) else None
    return s.closed(region.worked(chain, reason, size))


def _moved(x: Expr, rest: Form) -> Expr:
    """x + rest, without a minus in front where that can be helped."""
    tree = rest.tree()
    terms = (x, *(tree.terms if isinstance(tree, Add) else () if tree == ZERO else (tree,)))
    return total(sorted(terms, key=lambda term: isinstance(term, Neg)))


def _looked_up(s: Solver, chain: Chain, pieces: Pieces, reason: Phrase | None = None) -> Chain:
    formula = next((formula for where, formula in pieces if s.witness.holds(where)), None)
    if formula is None:
        return s.closed(step(chain, ZERO, why("outside_support")))
    return s.closed(step(chain, without_trivia(formula), reason))
