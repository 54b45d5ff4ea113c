from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation import laws
from exactprob.topics.shared.information import branches


def break_the_statement_of_bayes_law(monkeypatch):
    stated = laws.bayes
    monkeypatch.setattr(laws, "bayes", lambda cause, evidence: stated(evidence, cause))


def break_the_weights_of_branches(monkeypatch):
    right = branches.Node.split

    def evenly(node, *terms):
        split = right(node, *terms)
        return replace(split, weights=dict.fromkeys(split.weights, Fraction(1, len(split.weights))))

    monkeypatch.setattr(branches.Node, "split", evenly)
