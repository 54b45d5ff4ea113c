"""How large a machine may be. docs/limits.md states these for users."""

from __future__ import annotations

from exactprob.core.errors import InputError

ROWS = {"linear": 10_000, "polynomial": 1_000, "rbf": 200}
FEATURES = 50
DEGREE = 10
DIGITS = 40  # of a value, once all are written over one denominator
FREE_VECTORS = 80  # support vectors with 0 < α < C: the size of the system that is solved exactly
STEPS = 200_000_000  # each costs about as much as a product of two short integers


def check_free_vectors(count: int) -> None:
    if count > FREE_VECTORS + 1:  # the search holds one row more than it keeps
        raise InputError(
            f"over {FREE_VECTORS} support vectors lie on the margin, which is the limit. "
            "Use fewer rows, a smaller C or a simpler kernel."
        )


class Budget:
    """Counts arithmetic, so that a refusal never depends on how fast the computer is."""

    def __init__(self) -> None:
        self.left = STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise InputError(
                f"solving this machine exactly takes over {STEPS:,} steps, which is the limit. "
                "Use fewer rows, fewer digits or a simpler kernel."
            )

    def spend_on_system(self, size: int, bits: int) -> None:
        """Eliminating in `size` equations, with numbers that grow to that many bits."""
        self.spend(size**3 * (1 + bits * bits // 400_000))
