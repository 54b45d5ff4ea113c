from dataclasses import replace

from exactprob.topics.naive_bayes.fitting import counts, scoring
from exactprob.topics.naive_bayes.fitting.facts import Stated
from exactprob.topics.naive_bayes.fitting.parameters import Parameters


def break_the_count_of_a_pair(monkeypatch):
    count = counts._pairs

    def one_too_many(*arguments):
        found = count(*arguments)
        first = next(iter(found.values()))
        first[next(iter(first))] += 1
        return found

    monkeypatch.setattr(counts, "_pairs", one_too_many)


def break_the_sum_of_squares(monkeypatch):
    add_up = counts._moments

    def too_large(*arguments):
        return {label: own._replace(squares=own.squares + 1) for label, own in add_up(*arguments).items()}

    monkeypatch.setattr(counts, "_moments", too_large)


def break_the_number_of_values_that_are_smoothed(monkeypatch):
    monkeypatch.setattr(Parameters, "outcomes", lambda self, feature: len(self.domains[feature]) + 1)


def break_the_absent_words(monkeypatch):
    monkeypatch.setattr(scoring, "absent_words", lambda *_: {})


def break_the_exponent_of_a_density(monkeypatch):
    score = scoring.likelihood

    def doubled(*arguments):
        right = score(*arguments)
        return replace(right, exponent=2 * right.exponent)

    monkeypatch.setattr(scoring, "likelihood", doubled)


def break_the_class_of_a_stated_prior(monkeypatch):
    look_up = Stated.prior_formula
    monkeypatch.setattr(Stated, "prior_formula", lambda self, label: look_up(self, self.classes[0]))
