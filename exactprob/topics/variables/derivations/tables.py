"""The distribution of a term with finitely many values, as a table with one entry worked out."""

from __future__ import annotations

from dataclasses import replace

from exactprob.core.derivation.blocks import Chain
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added, has_symbols, normal
from exactprob.core.expr.events import Aggregate, Var, both
from exactprob.core.expr.nodes import Expr, relation
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import say
from exactprob.topics.shared.random_variables import Spread
from exactprob.topics.variables.derivations.solver import Solver, why
from exactprob.topics.variables.engine import outcomes
from exactprob.topics.variables.engine.terms import is_extreme
from exactprob.topics.variables.limits import NoAnswer
from exactprob.topics.variables.setting import Formulas, Listed, is_named


def impossible(*conditions: Expr) -> NoAnswer:
    return NoAnswer(say("common.impossible_condition", event=both(*conditions)))


def chances_of(s: Solver, term: Expr) -> dict[Value, Value] | None:
    """The probability of each value of the term under the solver's conditions. None if there are too many."""
    found = outcomes.distribution(s.setting, s.meant(term), s.meant(both(*s.rest)))
    if found is None or any(map(has_symbols, found)):
        return None
    if not s.rest:
        return found
    if (whole := added(found.values())) == 0:
        raise impossible(*s.given)
    return {value: normal(chance * normal(1 / whole)) for value, chance in found.items()}


def is_stated(s: Solver, term: Expr) -> bool:
    """Whether the problem gives the table of this term."""
    law = s.root.setting.laws.get(term.name) if isinstance(term, Var) else None
    return isinstance(law, Listed) and len(law.names) == 1 and not s.given


def _is_looked_up(s: Solver, term: Expr) -> bool:
    """Whether each entry stands in the statement, or is the same as the others."""
    law = s.root.setting.laws.get(term.name) if isinstance(term, Var) and not s.given else None
    return (isinstance(law, Listed | Formulas) and len(law.names) == 1) or (
        is_named(law, "whole_uniform", "bernoulli") and s.setting.needed_for(term) == [term]
    )


def table_of(s: Solver, term: Expr, once: bool = True) -> Spread | None:
    """The term's values, with their table on the board unless the problem gives it."""
    if (chances := chances_of(s, term)) is None:
        return None
    spread = Spread(s.topic, term, both(*s.given) if s.given else None, chances)
    table = spread.table(once)
    if table in s.board.blocks or (once and is_stated(s, term)):
        return spread
    meant = s.meant(term)
    is_by_tails = (
        is_extreme(meant) and not s.rest and s.setting.is_whole(meant) and isinstance(meant, Aggregate)
    )
    if not is_by_tails and (holds_a(meant, Aggregate) or len(s.setting.needed_for(meant, *s.rest)) > 2):
        s.note(why("listing", term=term))
    elif not _is_looked_up(s, term) and len(chances) > 1:
        first = len(s.board.blocks)
        s.result(s.chance_of(relation(term, "=", s.shown(spread.values[1]))))
        # A document that has the table already needs none of this.
        s.board.blocks[first:] = [
            replace(block, once=(term, block.start), recalled=False, serves=())
            if isinstance(block, Chain)
            else block
            for block in s.board.blocks[first:]
        ]
        s.note(why("other_values", term=term, given=why("under", given=s.given) if s.given else ""))
    s.board.write(table)
    return spread
