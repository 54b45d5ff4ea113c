"""Problems and commands that the tests of variants, grading and quizzes share."""

import csv
from pathlib import Path

import pytest
from click.testing import CliRunner
from support import ROOT

from exactprob import InputError
from exactprob.cli import commands

FILMS = (ROOT / "exactprob/examples/films.toml").read_text("utf-8")
SCREENING = """
text = "{{base}} are ill, so {{1 - base}} are not."

[given]
facts = ["P(D) = {{base}}", "P(T | D) = {{hit}}", "P(T | not D) = {{alarm}}"]

[questions]
a = "P(D | T)"

[variants]
require = ["P(D | T) < 1/2"]

[variants.parameters]
base = { value = "10%", range = "2%..20%" }
hit = { value = 0.8, range = "0.7..0.95", step = 0.05 }
alarm = ["15%", "5%", "10%", "20%"]
"""


def command(*arguments):
    done = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def refusal(*arguments):
    with pytest.raises(InputError) as error:
        command(*arguments)
    return str(error.value)


def contents(folder, pattern="**/*"):
    paths = (path for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_rows(name, rows, **dialect):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows(rows)


def read_rows(name):
    with Path(name).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))
