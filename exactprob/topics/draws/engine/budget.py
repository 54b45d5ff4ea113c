"""The limit on what one count may cost."""

from __future__ import annotations

from exactprob.core.errors import InputError

MOST_STEPS = 2_500_000  # a step is about one update of a table of small numbers


class Budget:
    """Work is paid for before it is done. `bits` is the size of the largest count."""

    def __init__(self, bits: int, steps: int = MOST_STEPS) -> None:
        self._left = steps
        self.per_sum = 1 + bits // 8000
        self.per_product = 2 + bits * bits // 12_000_000
        self.per_fraction = 10 + bits * bits // 400_000

    def spend(self, steps: int, then: int = 0) -> None:
        """Pay for `steps`, and give up now if the `then` steps that are sure to follow will not fit."""
        self._left -= steps
        if then > self._left:
            raise InputError(
                f"counting this takes over {MOST_STEPS:,} steps, which is the limit. "
                "Use fewer draws or values, or combine fewer conditions."
            )
