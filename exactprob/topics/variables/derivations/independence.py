"""Whether terms with infinitely many values are independent."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from itertools import product as every_pair

import sympy

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.exact.values import same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Var, both
from exactprob.core.expr.nodes import Ask, Expr, Relation, Sym, product, relation
from exactprob.core.expr.walking import walk, with_values
from exactprob.topics.shared.independence import conclusion
from exactprob.topics.shared.named_laws import ZERO
from exactprob.topics.variables.derivations import functions
from exactprob.topics.variables.derivations.solver import Solver, step
from exactprob.topics.variables.engine.terms import linear
from exactprob.topics.variables.engine.trees import formula_of
from exactprob.topics.variables.engine.witness import Witness, sweep
from exactprob.topics.variables.limits import Beyond
from exactprob.topics.variables.setting import Formulas, is_named, pieces_of

_SHARES = tuple(Fraction(top, bottom) for top, bottom in ((1, 2), (3, 4), (1, 4), (9, 10), (1, 10)))


def is_by_construction(s: Solver, query: Ask) -> bool:
    return not s.rest and len(s.setting.independent_groups(map(s.meant, query.args))) == len(query.args)


def derive(s: Solver, query: Ask) -> bool:
    """Write the argument and its conclusion, and return that."""
    terms = [s.meant(term) for term in query.args]
    if is_by_construction(s, query):
        s.board.write(Note(conclusion("variables.apart", query, True)))
        return True
    if len(terms) != 2 or s.rest:
        raise Beyond(
            "with infinitely many values, independence is decided for two terms, with no condition on a range."
        )
    law = s.setting.laws[terms[0].name] if isinstance(terms[0], Var) else None
    if (
        isinstance(law, Formulas)
        and set(s.setting.needed_for(terms[0])) == set(terms)
        and len(law.names) == 2
    ):
        return _by_factoring(s, query, law)
    covariance = s.result(s.ask("covariance", *query.args))
    if evaluate(covariance) != 0:
        s.board.write(Note(conclusion("variables.correlated", query, False)))
        return False
    parts = [part for term in terms for part in linear(term).parts]
    if all(
        isinstance(part, Var)
        and is_named(s.setting.laws[part.name], "normal")
        and not s.setting.parents(part.name)
        for part in parts
    ):
        s.board.write(Note(conclusion("variables.uncorrelated_normals", query, True)))
        return True
    for pair in ((query.args[0] ** 2, query.args[1]), (query.args[0], query.args[1] ** 2)):
        if s.value(squared := s.ask("covariance", *pair)) != 0:
            s.result(squared)
            s.board.write(Note(conclusion("variables.functions_correlated", query, False)))
            return False
    raise Beyond(
        "their covariance is 0, which does not decide this. Ask about events, as in independent(X > 1, Y > 1)."
    )


def _by_factoring(s: Solver, query: Ask, law: Formulas) -> bool:
    """Compare the joint pmf or density with the product of the marginal ones."""
    pair = s.setting.needed_for(s.meant(query.args[0]))
    marginals = [
        functions.on_the_way(s, functions.mass if law.is_discrete else functions.density, var) for var in pair
    ]

    def at(*events: Expr) -> Expr:
        return s.chance_of(both(*events)) if law.is_discrete else s.ask("density", *events)

    inner = (
        [piece.inside(share, law.is_discrete) for share in _SHARES for piece in each.pieces]
        for each in marginals
    )
    for point in every_pair(*inner):
        events = [relation(var, "=", value) for var, value in zip(pair, point, strict=True)]
        apart = product(_value_at(s, each, value) for each, value in zip(marginals, point, strict=True))
        joint = next((own for where, own in pieces_of(law, *point) if s.witness.holds(where)), ZERO)
        if not same(evaluate(joint), evaluate(apart)) and (
            law.is_discrete or not _is_on_a_border(law, point)
        ):
            first = s.closed(step(Chain(at(*events)), joint))
            values = product(
                s.shown(evaluate(_value_at(s, *each))) for each in zip(marginals, point, strict=True)
            )
            second = s.closed(step(Chain(product(map(at, events))), values))
            closing = conclusion("variables.differs", query, False)
            s.board.write(first, second, Note(closing))
            return False
    if not _is_product(s, law, marginals):
        raise Beyond(
            "the joint law differs from the product only on a small range. Ask about two events there."
        )
    s.board.write(Note(conclusion("variables.factors", query, True)))
    return True


def _is_on_a_border(law: Formulas, point: tuple[Expr, ...]) -> bool:
    """A density may have any value on a line, so that a difference there shows nothing."""
    comparisons = (
        node for where, _ in pieces_of(law, *point) for node in walk(where) if isinstance(node, Relation)
    )
    return any(evaluate(left - right) == 0 for each in comparisons for left, right in pairwise(each.terms))


def _value_at(s: Solver, function: Piecewise, x: Expr, witness: Witness | None = None) -> Expr:
    at: dict[Expr, Expr] = {function.letter: x}
    holding = (
        piece
        for piece in function.pieces
        if (witness or s.witness).holds(with_values(function.bounds(piece), at))
    )
    return with_values(next((piece.formula for piece in holding), ZERO), at)


def _is_product(s: Solver, law: Formulas, marginals: list[Piecewise]) -> bool:
    x, y = Sym("_x"), Sym("_y")

    def differs(witness: Witness) -> bool | None:
        joint = next((own for where, own in pieces_of(law, x, y) if witness.holds(where)), ZERO)
        apart = _value_at(s, marginals[0], x, witness) * _value_at(s, marginals[1], y, witness)
        difference = formula_of(witness.decided(joint) - apart)
        return sympy.expand(difference) != 0 and sympy.simplify(difference) != 0 or None

    def somewhere(witness: Witness) -> bool | None:
        return bool(sweep(formula_of(y), law.is_discrete, differs, witness)) or None

    return not sweep(formula_of(x), law.is_discrete, somewhere, s.witness)
