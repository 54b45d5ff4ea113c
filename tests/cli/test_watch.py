import os
import signal
import subprocess
import sys
from queue import Queue
from threading import Thread

import pytest
from support import ROOT, run

PROBLEM = '[table]\nfile = "data/rows.csv"\n[questions]\na = "P(X = a)"\n'


@pytest.fixture
def watched(tmp_path):
    """A watching process, and a function that waits for its next line with some words in it."""
    (tmp_path / "data").mkdir()
    (tmp_path / "p.toml").write_text(PROBLEM)
    command = [
        sys.executable,
        "-m",
        "exactprob",
        "solve",
        "p.toml",
        "--show",
        "key",
        "-o",
        "p.txt",
        "--watch",
    ]
    env = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.PIPE, text=True) as process:
        lines = Queue()
        reader = Thread(target=lambda: [lines.put(line) for line in process.stderr])
        reader.start()

        def said(words):
            while words not in lines.get(timeout=60):
                pass

        yield process, said
        process.kill()
        reader.join()


def test_the_output_follows_the_problem_and_its_data_through_faulty_saves(watched, tmp_path):
    process, said = watched

    def save(name, text):  # as editors do
        (tmp_path / "draft").write_text(text)
        (tmp_path / "draft").replace(tmp_path / name)

    def output():
        return (tmp_path / "p.txt").read_text("utf-8")

    said("rows.csv")
    save("data/rows.csv", "X\na\nb\n")
    said("wrote p.txt")
    assert "1/2" in output()
    save("p.toml", "[table")
    said("p.txt is unchanged")
    assert "1/2" in output()
    save("p.toml", PROBLEM)
    said("wrote p.txt")
    with (tmp_path / "data/rows.csv").open("a") as rows:
        rows.write("b\n")
    said("wrote p.txt")
    assert "1/3" in output()
    if os.name == "posix" and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0


@pytest.mark.parametrize(
    ("options", "message"), [((), "--watch needs a problem file"), (("-o", "p.txt"), "missing.toml")]
)
def test_what_cannot_be_watched_is_refused(tmp_path, options, message):
    done = run("solve", "missing.toml", "--watch", *options, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
