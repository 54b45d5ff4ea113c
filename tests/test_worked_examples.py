"""Each worked example stands beside its LaTeX. To renew one: exactprob solve NAME.toml -o NAME.tex"""

import re
import shlex

import pytest
from click.testing import CliRunner
from support import ROOT, needs
from typeset import pages

from exactprob.cli import commands

FOLDER = ROOT / "worked_examples"
EXAMPLES = sorted(FOLDER.glob("*.toml"))
# The README's command for each lecture, by the deck that it writes.
_COMMANDS = re.findall(
    r"```sh\n(.*?)```", (FOLDER / "README.md").read_text("utf-8").replace("\\\n", ""), re.DOTALL
)
LECTURES = {words[-1]: words[1:-2] for words in map(shlex.split, _COMMANDS)}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_latex_is_current(path):
    printed = CliRunner().invoke(commands, ["solve", str(path), "--to", "latex"], catch_exceptions=False)
    assert printed.stdout == path.with_suffix(".tex").read_text("utf-8")


@pytest.mark.parametrize(("deck", "most_frames"), [("lectures/reiter.tex", 14), ("lectures/gurari.tex", 16)])
def test_a_lecture_is_current_and_short(deck, most_frames, monkeypatch):
    """To renew one, run its command in the folder's README. The limit is for probability and Naive Bayes."""
    monkeypatch.chdir(FOLDER)
    printed = CliRunner().invoke(commands, LECTURES[deck], catch_exceptions=False).stdout
    assert printed == (FOLDER / deck).read_text("utf-8")
    files = [word for word in LECTURES[deck] if word.endswith(".toml")]
    frames = [files[int(number) - 1] for number in re.findall(r"\\frametitle\{(\d+)", printed)]
    assert set(frames) == set(files)
    assert sum(not file.startswith(("iris", "svm")) for file in frames) <= most_frames


@needs("pdflatex")
@pytest.mark.parametrize("deck", LECTURES)
def test_a_lecture_fits_its_frames_on_every_click(deck):
    source = (FOLDER / deck).read_text("utf-8")
    assert len(pages(source)) > 3 * source.count(r"\begin{frame}")
