"""exactprob solve"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import click

from exactprob.cli import console
from exactprob.core.derivation.worked import Question, WorkedProblem
from exactprob.core.errors import InputError, located, unknown
from exactprob.documents import FORMS, TEX_FORMS, document_source, form_of, is_pdf, save
from exactprob.files.progress import with_spinner
from exactprob.problem import ProblemFile, build_problem, read_problem
from exactprob.render.formats.text import WIDTH, TextWriter
from exactprob.render.layout.prose import faults
from exactprob.render.layout.sheet import Part, Sheet
from exactprob.render.layout.writer import written


@click.command()
@click.argument("files", metavar="FILE…", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--ask", "queries", metavar="QUERY", multiple=True, help="Answer this instead of the file's questions."
)
@click.option("--question", "ids", metavar="ID", multiple=True, help="Only this question of the file.")
@click.option("--to", "form", type=click.Choice(FORMS), help="Default: by -o's extension, else text.")
@click.option(
    "--show",
    "part",
    type=click.Choice(get_args(Part)),
    default="solutions",
    help="The questions only, the questions with solutions (default), the answer key, or the working alone.",
)
@click.option("--course", metavar="TEXT", help="The course, for the header of the sheet.")
@click.option("--title", metavar="TEXT", help="The title of the sheet.")
@click.option(
    "--fragment", is_flag=True, help="LaTeX, frames or exam questions to \\input, without a preamble."
)
@click.option("--space", is_flag=True, help="Leave space to answer on a printed question sheet.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write to this file.")
@click.option("--watch", is_flag=True, help="Write the output again whenever an input is saved.")
def solve(
    files: Sequence[Path],
    queries: Sequence[str],
    ids: Sequence[str],
    form: str | None,
    part: Part,
    course: str | None,
    title: str | None,
    fragment: bool,
    space: bool,
    output: Path | None,
    watch: bool,
) -> None:
    """Derive, verify and print the solutions of problem files. Several files make one numbered sheet.

    For a file to start from: exactprob example
    """
    form = form or form_of(output)
    if form == "pdf" and not output:
        output = Path(
            f"{files[0].stem if files else 'solution'}{'' if part == 'solutions' else f'-{part}'}.pdf"
        )
    order = _Order(files, queries, ids, form, part, course, title, fragment, space, output)
    order.check()
    if not watch:
        order.carry_out()
    elif files and output:
        from exactprob.cli.watch import keep_current

        keep_current(files, output, order.carry_out)
    else:
        raise InputError("--watch needs a problem file to watch and a file to write. Add FILE -o OUT.")


@dataclass(frozen=True)
class _Order:
    """What the command line asks for."""

    files: Sequence[Path]
    queries: Sequence[str]
    ids: Sequence[str]
    form: str
    part: Part
    course: str | None
    title: str | None
    fragment: bool
    space: bool
    output: Path | None

    @property
    def is_pdf(self) -> bool:
        return is_pdf(self.form, self.output)

    def check(self) -> None:
        """Refuse options that do not go together."""
        if not self.files and not self.queries:
            raise InputError("there is nothing to solve. Name a problem file; exactprob example prints some.")
        if self.fragment and (self.is_pdf or self.form not in TEX_FORMS):
            raise InputError(
                "--fragment is for LaTeX source. Add --to latex, beamer or exam, or leave it out."
            )
        if self.form == "json" and self.part != "solutions":
            raise InputError(
                f"JSON always holds the solutions. Leave out --show {self.part}, or choose another format."
            )
        if self.ids and (self.queries or len(self.files) > 1):
            raise InputError("--question picks from one problem file. Name just one, and leave out --ask.")
        if (
            self.space
            and self.form != "exam"
            and (self.part != "questions" or self.form not in ("latex", "pdf"))
        ):
            raise InputError(
                "--space is for a question sheet in LaTeX or PDF. Add --show questions -o NAME.pdf."
            )

    def carry_out(self) -> None:
        with with_spinner("Solving"):
            read = [read_problem(path) for path in self.files] or [build_problem({}, Path())]
            solved = [problem.worked(self._questions(problem)) for problem in read]
        sheet = Sheet(solved, self.part, self.course, self.title, has_space=self.space)
        _warn_of_markup("--course", [self.course])
        _warn_of_markup("--title", [self.title])
        for path, problem, worked in zip(self.files, read, solved, strict=False):
            _warn_of_markup(str(path), _prose_of(problem, worked))
        inputs = [path for problem in read for path in problem.inputs]
        if self.output:
            save(sheet, self.output, self.form, inputs, self.fragment)
        elif self.form == "text":
            width = _terminal_width() if sys.stdout.isatty() else WIDTH
            console.show(written(sheet, lambda notation: TextWriter(notation, width, console.has_colour())))
        else:
            console.emit(document_source(sheet, self.form, self.fragment))

    def _questions(self, problem: ProblemFile) -> list[Question]:
        """The questions to work, or none for all of the file's."""
        known = {question.id: question for question in problem.questions}
        for id in self.ids:
            if id not in known:
                with located(str(self.files[0])):
                    raise unknown("question", id, known)
        asked = [Question(str(number), query) for number, query in enumerate(self.queries, 1)]
        return asked or [known[id] for id in dict.fromkeys(self.ids)]


def _terminal_width() -> int:
    import shutil

    return max(60, min(WIDTH, shutil.get_terminal_size().columns))


def _prose_of(problem: ProblemFile, solved: WorkedProblem) -> Iterator[str | None]:
    yield from (problem.title, problem.text, *problem.topic.scope.meanings.values())
    for worked in solved.questions:
        yield from (worked.question.title, worked.question.text, worked.question.answer)


def _warn_of_markup(place: str, texts: Iterable[str | None]) -> None:
    for fault in dict.fromkeys(fault for text in texts if text for fault in faults(text)):
        click.echo(f"{place}: warning: {fault}", err=True)
