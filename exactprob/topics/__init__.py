"""One package per kind of problem. docs/architecture.md shows how to add one.

The tables here name things by their place, so that a topic is loaded only when a problem uses it.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

# A problem file's section, and its model class. A section that judges another model comes after those.
SECTIONS = {
    "table": "tables.model.Table",
    "draw": "draws.model.Draw",
    "given": "given.model.Given",
    "network": "networks.model.Network",
    "naive_bayes": "naive_bayes.model.NaiveBayes",
    "svm": "svm.model.SVM",
    "ngram": "ngram.model.NGram",
    "markov": "markov.model.Markov",
    "estimate": "estimate.model.Estimate",
    "evaluation": "evaluation.model.Evaluation",
    "variables": "variables.model.Variables",  # beside another model, this section only names its terms
}
# The derivations in symbols, which any problem may ask for, and the Query of each.
LAWS = {
    "definition": "shared.laws_in_symbols.DEFINITION",
    "chain_rule": "shared.laws_in_symbols.CHAIN_RULE",
    "bayes": "shared.laws_in_symbols.BAYES",
    "total_probability": "shared.laws_in_symbols.TOTAL_PROBABILITY",
    "naive_bayes": "naive_bayes.law.NAIVE_BAYES",
    "margin_width": "svm.margin_width.MARGIN_WIDTH",
}


def loaded(place: str) -> Any:
    """The class or object at a place that one of the tables names."""
    module, _, name = place.rpartition(".")
    return getattr(import_module(f"{__name__}.{module}"), name)
