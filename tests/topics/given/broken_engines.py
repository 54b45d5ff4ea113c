from dataclasses import replace
from fractions import Fraction

from exactprob.topics.given.solving import families
from exactprob.topics.given.solving.family import Family
from exactprob.topics.given.solving.simplex import Simplex


def break_the_simplex_so_that_it_stops_early(monkeypatch):
    """Its corner still fits the facts, so only the dual certificate shows the fault."""
    monkeypatch.setattr(Simplex, "_climb", lambda self, objective: None)


def break_the_value_of_a_bound(monkeypatch):
    bound = Family.bound

    def too_wide(self, weights, given, sign):
        found = bound(self, weights, given, sign)
        return replace(found, value=found.value + Fraction(sign, 100))

    monkeypatch.setattr(Family, "bound", too_wide)


def break_the_search_for_roots(monkeypatch):
    by_roots = families._by_roots
    monkeypatch.setattr(families, "_by_roots", lambda *facts: (found := by_roots(*facts)) and found[:1])


def break_the_value_of_a_mean(monkeypatch):
    mean = Family.mean

    def squared(self, weights, given):
        value = mean(self, weights, given)
        return (
            value**2 if value is not None and len(weights) == 1 and given != self.space.everything else value
        )

    monkeypatch.setattr(Family, "mean", squared)
