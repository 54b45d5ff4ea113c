"""What every picture provides. A topic describes and draws its own, with the tools of `render.pictures`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from exactprob.core.phrase import Claim, Phrase


class Picture(ABC):
    title: ClassVar[Phrase]  # for screen readers

    @abstractmethod
    def draw(self, canvas: Any) -> None:
        """Add marks to a `render.pictures.canvas.Canvas`. A picture that is too large to help adds none."""

    def claims(self) -> Iterable[Claim]:
        """The probabilities that the picture prints, for the verifier."""
        return ()
