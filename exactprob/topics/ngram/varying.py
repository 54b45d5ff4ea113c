"""Variants of a corpus. Whole sentences are repeated, so that each still reads well and no word is lost."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core import settings
from exactprob.topics.shared.topic import ROWS_SHOWN
from exactprob.topics.shared.varying.resampling import Drawn, Keys, Original, Resampler, Varying
from exactprob.topics.shared.varying.seeded import SeededRandom

_MORE_SENTENCES = 4


class _Sentences(Resampler):
    sources = ("sentences",)
    keeps_size = False

    def __init__(self, original: Original) -> None:
        texts = settings.texts("sentences", original.keys["sentences"])
        self.sentences = [line for text in texts for line in text.splitlines() if line.strip()]
        words = sum(len(sentence.split()) for sentence in self.sentences)
        self.moving, self.steady = {Fraction(len(self.sentences)), Fraction(words)}, set()

    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        room = max(ROWS_SHOWN - len(self.sentences), _MORE_SENTENCES)
        more = random.between(1, min(_MORE_SENTENCES + spare, room))
        drawn = random.shuffled([*self.sentences, *(random.choice(self.sentences) for _ in range(more))])
        return Drawn({**keys, "sentences": drawn}, "\n".join(sorted(drawn)))


def _resampler(original: Original) -> Resampler | None:
    return _Sentences(original) if "sentences" in original.keys else None


VARYING = Varying(_resampler)
