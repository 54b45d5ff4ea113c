from exactprob.topics.ngram import world
from exactprob.topics.ngram.world import Counts, LanguageModel


def break_the_count_of_a_history(monkeypatch):
    share = Counts.share
    monkeypatch.setattr(Counts, "share", lambda self, gram: (share(self, gram)[0], share(self, gram)[1] + 1))


def break_the_size_of_the_vocabulary(monkeypatch):
    def without_end(self, count, seen):
        return self.smoothing.formula(world.number(count), world.number(seen), self.vocabulary_size - 1)

    monkeypatch.setattr(LanguageModel, "estimate", without_end)


def break_the_length_of_a_text(monkeypatch):
    monkeypatch.setattr(world, "length_of", lambda sentences: sum(map(len, sentences)) + 2 * len(sentences))
