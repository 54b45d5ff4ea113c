from functools import cache
from pathlib import Path

import pytest

import exactprob

HERE = Path(__file__).parent


@cache
def solutions(problem):
    return exactprob.load(HERE / "problems" / f"{problem}.toml").solve()


def rows():
    text = "".join((HERE / name).read_text("utf-8") for name in ("answers.txt", "written_answers.txt"))
    for line in text.splitlines():
        if line.startswith("["):
            problem, question = line.strip("[]").split()
        elif line and not line.startswith("#"):
            expected, _, answer = line.partition(" |")
            yield pytest.param(
                problem, question, answer.replace("⏎", "\n"), *expected.partition(" ")[::2], id=line
            )


@pytest.mark.parametrize(("problem", "question", "answer", "verdict", "detail"), list(rows()))
def test_a_typed_answer_gets_its_verdict(problem, question, answer, verdict, detail):
    mark = solutions(problem)[question].check(answer)
    assert mark.verdict in verdict.split("/"), mark.feedback
    assert "could not be checked" not in mark.feedback
    if detail.isdigit():
        assert mark.first_false_step == int(detail), mark.feedback
    elif detail:
        assert detail in mark.mistakes, mark.feedback
