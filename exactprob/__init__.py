"""Exact, verified, step-by-step probability solutions for people who teach. Only `__all__` is public."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "SVM",
    "Draw",
    "E",
    "Estimate",
    "Event",
    "P",
    "RandomVariable",
    "Var",
    "Evaluation",
    "Given",
    "InputError",
    "Mark",
    "NGram",
    "Markov",
    "NaiveBayes",
    "Network",
    "Problem",
    "Solution",
    "Table",
    "Variables",
    "VerificationError",
    "load",
    "loads",
    "solve",
]

if TYPE_CHECKING:
    from exactprob.core.errors import InputError, VerificationError
    from exactprob.marking.mark import Mark
    from exactprob.problem import Problem, load, loads
    from exactprob.solution import Solution
    from exactprob.topics.draws.model import Draw
    from exactprob.topics.estimate.model import Estimate
    from exactprob.topics.evaluation.model import Evaluation
    from exactprob.topics.given.model import Given
    from exactprob.topics.markov.model import Markov
    from exactprob.topics.naive_bayes.model import NaiveBayes
    from exactprob.topics.networks.model import Network
    from exactprob.topics.ngram.model import NGram
    from exactprob.topics.shared.model import solve
    from exactprob.topics.shared.objects.event import Event
    from exactprob.topics.shared.objects.queries import E, P, Var
    from exactprob.topics.shared.objects.variable import RandomVariable
    from exactprob.topics.svm.model import SVM
    from exactprob.topics.tables.model import Table
    from exactprob.topics.variables.model import Variables

_HOMES = {
    "InputError": "core.errors",
    "VerificationError": "core.errors",
    "Mark": "marking.mark",
    "Problem": "problem",
    "load": "problem",
    "loads": "problem",
    "Solution": "solution",
    "solve": "topics.shared.model",
    "Event": "topics.shared.objects.event",
    "RandomVariable": "topics.shared.objects.variable",
    **dict.fromkeys(("P", "E", "Var"), "topics.shared.objects.queries"),
}


def __getattr__(name: str) -> object:
    """Load a name on first use, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'exactprob' has no attribute {name!r}")
    sections = _import_module("exactprob.topics").SECTIONS.values()
    home = _HOMES.get(name) or next(
        f"topics.{path.rpartition('.')[0]}" for path in sections if path.endswith(f".{name}")
    )
    globals()[name] = found = getattr(_import_module(f"exactprob.{home}"), name)
    return found


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
