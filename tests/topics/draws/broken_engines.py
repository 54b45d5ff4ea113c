from exactprob.topics.draws.arguments.counts import Trials
from exactprob.topics.draws.arguments.sums import _Dice
from exactprob.topics.draws.engine.families import Family
from exactprob.topics.draws.engine.ordered import Count
from exactprob.topics.draws.engine.polynomial import Power
from exactprob.topics.draws.engine.unordered import Unordered
from exactprob.topics.draws.stepwise import Stepwise
from exactprob.topics.draws.symbols.terms import Terms
from exactprob.topics.draws.urn import Urn


def spoil(monkeypatch, owner, name, change):
    """Pass what a method returns through `change`."""
    method = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: change(method(*arguments)))


def with_one_more(table):
    first = next(iter(table), None)
    return {key: ways + (key == first) for key, ways in table.items()}


def break_what_is_left_for_the_next_draw(monkeypatch):
    spoil(monkeypatch, Stepwise, "_remaining", lambda left: left and (left[0], left[1] + 1))


def break_the_items_that_match_a_draw(monkeypatch):
    spoil(monkeypatch, Stepwise, "_matching", lambda left: left and (left[0] + 1, left[1]))


def break_the_weight_of_an_event(monkeypatch):
    spoil(monkeypatch, Urn, "weight", lambda weight: weight + (weight == 4))


def break_the_count_of_named_draws(monkeypatch):
    spoil(monkeypatch, Count, "_after", with_one_more)


def break_the_count_by_classes(monkeypatch):
    spoil(monkeypatch, Unordered, "_through", with_one_more)


def break_the_count_of_extremes(monkeypatch):
    spoil(monkeypatch, Unordered, "_extreme", with_one_more)


def break_the_count_of_patterns(monkeypatch):
    spoil(monkeypatch, Family, "_next", lambda steps: ((sizes, ways + 1) for sizes, ways in steps))


def break_the_power_of_a_polynomial(monkeypatch):
    spoil(monkeypatch, Power, "__iter__", lambda sums: ((value + 1, ways) for value, ways in sums))


def break_the_alternating_sum_of_dice(monkeypatch):
    spoil(monkeypatch, _Dice, "_ways", lambda ways: ways + 1)


def break_the_general_term_of_a_count(monkeypatch):
    general = Trials.general
    monkeypatch.setattr(Trials, "general", lambda self, k: general(self, k) * 2)


def break_a_term_in_symbols(monkeypatch):
    spoil(monkeypatch, Terms, "exactly", lambda formula: formula * formula)
