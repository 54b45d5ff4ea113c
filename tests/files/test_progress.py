import io
import sys
import threading

import pytest

from exactprob.files import progress


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.written = threading.Event()

    def isatty(self):
        return True

    def flush(self):
        self.written.set()


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE", 0.001)


def test_long_work_shows_a_clock_and_then_clears_it(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress.with_clock("Solving"):
        terminal.written.wait(30)
    assert "Solving: " in terminal.getvalue()
    assert terminal.getvalue().endswith(" \r")


def test_a_bar_passes_every_item_on(monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE", -1)
    monkeypatch.setattr(sys, "stderr", Terminal())
    assert list(progress.with_progress(range(5), "Counting", 5)) == [0, 1, 2, 3, 4]


def test_a_pipe_gets_no_progress(capsys):
    with progress.with_clock("Solving"):
        assert sum(progress.with_progress(range(100_000), "Counting", 100_000)) == 4_999_950_000
    assert capsys.readouterr().err == ""
