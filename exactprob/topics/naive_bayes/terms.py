"""Names for the counts that a derivation prints, so that the verifier can ask the checker for each."""

from __future__ import annotations

from exactprob.core.expr.events import Has, Is, Var
from exactprob.core.expr.nodes import Ask

ALL_ROWS = Ask("all_rows")
VOCABULARY_SIZE = Ask("vocabulary_size")


def class_size(chosen: Is) -> Ask:
    return Ask("class_size", (chosen,))


def count_of(finding: Is | Has, chosen: Is) -> Ask:
    """How often a value or a word is counted in the class."""
    return Ask("count_of", (finding, chosen))


def total_of(feature: Var, chosen: Is) -> Ask:
    """What the feature's counts in the class are divided by, before smoothing."""
    return Ask("total_of", (feature, chosen))
