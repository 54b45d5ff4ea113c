"""One module or package per kind of problem. docs/architecture.md shows how to add one."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exactprob.topics.model import Model

# A problem file's section, and where its class lives. Modules load on demand, to keep start-up short.
SECTIONS = {
    "table": "tables.model.Table",
    "draw": "draws.model.Draw",
    "given": "given.model.Given",
    "network": "networks.model.Network",
    "naive_bayes": "naive_bayes.model.NaiveBayes",
    "svm": "svm.model.SVM",
    "evaluation": "evaluation.model.Evaluation",
}


def model_class(section: str) -> type[Model]:
    module, _, name = SECTIONS[section].rpartition(".")
    found: type[Model] = getattr(import_module(f"{__name__}.{module}"), name)
    return found
