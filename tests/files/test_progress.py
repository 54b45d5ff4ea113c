import io
import sys

import pytest

from exactprob.files import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE", -1)
    monkeypatch.setenv("TERM", "xterm")
    progress._console.cache_clear()


def test_a_spinner_is_shown_and_then_cleared(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress.with_spinner("Solving"):
        assert list(progress.with_progress(range(5), "Counting", 5)) == [0, 1, 2, 3, 4]
    assert "Solving" in terminal.getvalue()
    assert terminal.getvalue().endswith("\x1b[2K")


def test_a_bar_passes_every_item_on(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert list(progress.with_progress(range(5), "Counting", 5)) == [0, 1, 2, 3, 4]
    assert "Counting" in terminal.getvalue()


def test_a_pipe_gets_no_progress(capsys):
    with progress.with_spinner("Solving"):
        assert sum(progress.with_progress(range(100_000), "Counting", 100_000)) == 4_999_950_000
    assert capsys.readouterr().err == ""
