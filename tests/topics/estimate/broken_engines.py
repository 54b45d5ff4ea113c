from dataclasses import replace

from exactprob.topics.estimate import conjugates, peaks
from exactprob.topics.estimate.sampling import Sampling


def break_the_sum_of_squares(monkeypatch):
    squares = Sampling.squares_about
    monkeypatch.setattr(Sampling, "squares_about", lambda self, centre: squares(self, centre) + 1)


def break_the_place_of_a_peak(monkeypatch):
    find = peaks._peak

    def a_little_beside(*arguments):
        peak = find(*arguments)
        return replace(peak, place=peak.place * 999_999 / 1_000_000) if peak.is_reached else peak

    monkeypatch.setattr(peaks, "_peak", a_little_beside)


def break_the_maximum_at_an_end(monkeypatch):
    monkeypatch.setattr(peaks, "_is_finite", lambda kernel, point: False)


def break_the_update_of_the_prior(monkeypatch):
    update = conjugates.updated
    monkeypatch.setattr(
        conjugates, "updated", lambda *arguments: (update(*arguments)[0] + 1, update(*arguments)[1])
    )
