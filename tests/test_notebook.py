"""The notebook runs in a real kernel, and its code is a well-typed program."""

import os
import subprocess
import sys

import nbformat
from nbclient import NotebookClient
from support import ROOT

NOTEBOOK = ROOT / "worked_examples" / "probability.ipynb"


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_it_runs_and_typesets_its_solutions(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = NotebookClient(nbformat.read(NOTEBOOK, 4), timeout=300).execute()
    shown = {cell.source.splitlines()[-1]: cell.outputs[0].data for cell in code_cells(notebook)}
    assert shown["len(queen), len(queen | ~queen)"]["text/plain"] == "(4, 32)"
    assert "(True, '5.6%', Fraction(7, 124))" in [data["text/plain"] for data in shown.values()]
    assert "<mfrac>" in shown["ep.P(queen)"]["text/html"] and "<table" in shown["people"]["text/html"]
    assert list(shown.values())[-1]["text/plain"] == "True"


def test_mypy_accepts_it_as_a_users_program(tmp_path):
    program = "\n".join(cell.source for cell in code_cells(nbformat.read(NOTEBOOK, 4)))
    (tmp_path / "lesson.py").write_text(f"{program}\nep.P(1 < 2)\n", "utf-8")
    command = (sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "lesson.py")
    env = {**os.environ, "MYPYPATH": str(ROOT)}
    faults = subprocess.run(
        command, cwd=tmp_path, env=env, capture_output=True, text=True
    ).stdout.splitlines()
    # Only the line that was added is refused, which shows that the types are seen.
    assert len(faults) == 2 and 'incompatible type "bool"; expected "Event"' in faults[0]
