"""A stored review list whose decision has a basis, and is shared by equal answers. Never change these files."""

import shutil
from pathlib import Path

from support import run


def test_a_decision_with_a_basis_still_applies(tmp_path):
    shutil.copytree(Path(__file__).parent / "format1/basis", tmp_path, dirs_exist_ok=True)
    assert run("grade", "quiz.toml", "answers.csv", "-o", "marks.csv", cwd=tmp_path).returncode == 0
    assert (tmp_path / "marks.csv").read_text().split()[1:] == ["s1,1,1.5,2.5,", "s2,1,1.5,2.5,"]
