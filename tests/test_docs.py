"""Runs every example in the README and the manual, page by page, in one folder per page.

A block with title="NAME" is saved under that name. A toml block is solved, a pycon block is a doctest, and
each `$` line of a console block is run and compared with the lines below it, where ... matches anything.
"""

import doctest
import os
import re
import shlex
import shutil

import pytest
from support import ROOT, run, solved

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def run_console(block, folder):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command)
        needed = "pdflatex" if ".pdf" in command else "npm" if arguments[0] == "practice" else None
        if needed and not (shutil.which(needed) or os.environ.get("CI")):
            continue
        if program == "cat":
            output = (folder / arguments[0]).read_text("utf-8-sig")
        elif ">" in arguments:
            (folder / arguments[-1]).write_text(run(*arguments[:-2], cwd=folder).stdout, "utf-8")
            output = ""
        else:
            assert program == "exactprob", command
            done = run(*arguments, cwd=folder)
            output = done.stdout + done.stderr
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(expected, output, flags), f"{command}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_as_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "worked_examples", tmp_path / "worked_examples")
    names = {}
    for language, title, block in BLOCK.findall(page.read_text("utf-8")):
        if title:
            (tmp_path / title).write_text(block, "utf-8")
        if language == "toml":
            assert solved(block)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert (
                doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed == 0
            )
            names = test.globs
        elif language == "console":
            run_console(block, tmp_path)
        else:
            assert title or language in ("text", "sh"), f"a {language} block would not be run"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_lead_to_one(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
        text = (page.parent / (target or page.name)).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    table = (ROOT / "README.md").read_text("utf-8").partition("## Manual")[2]
    assert set(re.findall(r"\(docs/(.*?)\)", table)) == {page.name for page in PAGES[1:]}


def test_the_guide_to_sections_names_every_example_beside_its_section():
    guide = (ROOT / "docs" / "which-section.md").read_text("utf-8")
    rows = re.findall(r"\| (?:`(\[\w+\])`|none) \| `(\w+)` \|", guide)
    listed = re.findall(r"^(\w+) +(\[\w+\])?", run("example").stdout, re.MULTILINE)
    assert {name: section for section, name in rows} | {"parameters": "[given]"} == dict(listed)
