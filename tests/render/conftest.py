from pathlib import Path

import pytest
from support import ROOT

from exactprob.files.toml import parse_toml
from exactprob.problem import build_problem, read_problem

# Seven features with long names: the evidence, the product and the tables all outgrow a slide.
WIDE = """
title = "Seven features"
[naive_bayes]
target = "Spam"
smoothing = 1
data = '''
lottery inheritance agenda discount urgent invoice bitcoin Spam
1 0 0 1 1 0 1 yes
1 1 0 0 1 1 0 yes
0 0 1 0 0 1 0 no
0 0 1 1 0 1 0 no
1 0 0 0 0 0 0 no
'''
[questions]
a = "P(Spam = yes | lottery = 1, inheritance = 0, agenda = 0, discount = 1, urgent = 1, invoice = 0, bitcoin = 0)"
b = "chain_rule(A, B, C, D, E, F, G, H, I, J, K)"
"""


@pytest.fixture(scope="session")
def worked():
    """A problem file's text, solved."""
    return lambda text: build_problem(parse_toml(text), Path()).worked()


@pytest.fixture(scope="session")
def wide(worked):
    return worked(WIDE)


@pytest.fixture(scope="session")
def examples():
    return [read_problem(path).worked() for path in sorted((ROOT / "worked_examples").glob("*.toml"))]
