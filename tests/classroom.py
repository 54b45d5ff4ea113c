"""Problems and commands that the tests of variants, grading and quizzes share."""

import csv
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from lxml import etree
from lxml.html import fromstring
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


def shown_by_moodle(name):
    """The text of each exported question, as a download gives it back: without tags or gaps, and bold in capitals."""
    texts = []
    for source in etree.parse(name).xpath("//questiontext/text/text()"):
        page = fromstring(re.sub(r"<p>\{\d+:.*\}</p>", "<p>_____</p>", source))
        for bold in page.iter("b"):
            bold.text = bold.text.upper()
        texts.append(page.text_content())
    return texts


def moodle_download(name, attempts, with_text=True, states=None):
    """A Responses download for students s1, s2, …. Each attempt is a list of (question text, answer)."""
    kinds = ["Question", "Response"][not with_text :]
    rows = [["Last name", "First name", "Email address", "Status"]]
    rows[0] += (f"{kind} {number}" for number in range(1, len(attempts[0]) + 1) for kind in kinds)
    for number, (pairs, state) in enumerate(
        zip(attempts, states or ["Finished"] * len(attempts), strict=True), 1
    ):
        cells = (cell for pair in pairs for cell in pair[not with_text :])
        rows.append(["X", f"S{number}", f"s{number}@example.org", state, *cells])
    write_rows(name, rows)
