"""Each law, and each way to rearrange it, holds on a distribution without structure."""

import pytest

from exactprob.core.derivation import laws
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import And, Is, Not, Or, Prob, Var
from exactprob.core.verification.law_check import is_law

A, B, C = (Is(Var.of(Variable.event(name)), "true") for name in "ABC")


@pytest.mark.parametrize(
    ("left", "law"),
    [
        (Prob(A, And((B, C))), laws.definition(Prob(A, B), kept=C)),
        (Prob(Or((A, B)), C), laws.addition_rule(A, B, C)),
        (Prob(Or((A, B, C))), laws.inclusion_exclusion((A, B, C))),
        (Prob(A), laws.disjoint_union((And((A, B)), And((A, Not(B)))))),
        (Prob(A), laws.total_probability(A, (B, Not(B)))),
        (Prob(A, B), laws.bayes(A, B)),
    ],
)
def test_a_law_can_be_solved_for_each_of_its_terms(left, law):
    assert is_law(left, law.expr)
    for term in laws.probabilities_in(law.expr):
        rearranged = laws.solved_for(term, left, law.expr)
        assert term not in laws.probabilities_in(rearranged)
        assert is_law(term, rearranged)
