"""Each worked example stands beside its LaTeX. To renew one: exactprob solve NAME.toml -o NAME.tex"""

import pytest
from click.testing import CliRunner
from support import ROOT

from exactprob.cli import commands

EXAMPLES = sorted((ROOT / "worked_examples").glob("*.toml"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_latex_is_current(path):
    printed = CliRunner().invoke(commands, ["solve", str(path), "--to", "latex"], catch_exceptions=False)
    assert printed.stdout == path.with_suffix(".tex").read_text("utf-8")
