"""exactprob solve"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import click

from exactprob.cli import console
from exactprob.core.derivation.worked import Question, WorkedProblem
from exactprob.core.errors import InputError, located
from exactprob.files.output import refuse_inputs, write_atomically
from exactprob.files.progress import with_spinner
from exactprob.problem import build_problem, read_problem
from exactprob.render.formats.text import WIDTH, TextWriter
from exactprob.render.layout.sheet import Part, Sheet
from exactprob.render.layout.writer import written
from exactprob.render.math.author_math import faults

_EXTENSIONS = {
    ".txt": "text", ".tex": "latex", ".md": "markdown", ".json": "json", ".pdf": "pdf", ".html": "html", ".htm": "html",
}  # fmt: skip
_FORMS = ("text", "latex", "markdown", "json", "pdf", "beamer", "html")


@click.command()
@click.argument("files", metavar="FILE…", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--ask", "queries", metavar="QUERY", multiple=True, help="Answer this instead of the file's questions."
)
@click.option("--to", "form", type=click.Choice(_FORMS), help="Default: by -o's extension, else text.")
@click.option(
    "--show",
    "part",
    type=click.Choice(get_args(Part)),
    default="solutions",
    help="The questions only, the questions with solutions (default), or the answer key.",
)
@click.option("--course", metavar="TEXT", help="The course, for the header of the sheet.")
@click.option("--title", metavar="TEXT", help="The title of the sheet.")
@click.option("--fragment", is_flag=True, help="LaTeX or Beamer frames to \\input, without a preamble.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write to this file.")
def solve(
    files: Sequence[Path],
    queries: Sequence[str],
    form: str | None,
    part: Part,
    course: str | None,
    title: str | None,
    fragment: bool,
    output: Path | None,
) -> None:
    """Derive, verify and print the solutions of problem files. Several files make one numbered sheet."""
    if not files and not queries:
        raise InputError("there is nothing to solve. Name a problem file; exactprob example prints some.")
    form = form or _form_of(output)
    is_pdf = form == "pdf" or (
        form in ("latex", "beamer") and bool(output and output.suffix.lower() == ".pdf")
    )
    if fragment and (is_pdf or form not in ("latex", "beamer")):
        raise InputError("--fragment is for LaTeX source. Add --to latex or --to beamer, or leave it out.")
    if form == "json" and part != "solutions":
        raise InputError(
            f"JSON always holds the solutions. Leave out --show {part}, or choose another format."
        )
    asked = [Question(str(number), query) for number, query in enumerate(queries, 1)]
    with with_spinner("Solving"):
        read = [read_problem(path) for path in files] or [build_problem({}, Path())]
        sheet = Sheet([problem.worked(asked) for problem in read], part, course, title)
    inputs = [path for problem in read for path in problem.inputs]
    for path, problem in zip(files, sheet.problems, strict=False):
        _warn_of_text_in_math(path, problem)
    if is_pdf:
        default = Path(
            f"{files[0].stem if files else 'solution'}{'' if part == 'solutions' else f'-{part}'}.pdf"
        )
        write_pdf(document_source(sheet, form, fragment), output or default, inputs)
    elif output:
        write_atomically(output, document_source(sheet, form, fragment), inputs)
    elif form == "text":
        width = _terminal_width() if sys.stdout.isatty() else WIDTH
        console.show(written(sheet, lambda notation: TextWriter(notation, width, console.has_colour())))
    else:
        console.emit(document_source(sheet, form, fragment))


def _terminal_width() -> int:
    import shutil

    return max(60, min(WIDTH, shutil.get_terminal_size().columns))


def _form_of(output: Path | None) -> str:
    if output is not None and output.suffix.lower() not in _EXTENSIONS:
        raise InputError(
            f"the extension does not tell the format. Use {', '.join(_EXTENSIONS)}, or add --to.", str(output)
        )
    return _EXTENSIONS[output.suffix.lower()] if output else "text"


def _warn_of_text_in_math(path: Path, problem: WorkedProblem) -> None:
    texts = (problem.title, problem.text, *(worked.question.text for worked in problem.questions))
    for fault in dict.fromkeys(fault for text in texts for fault in faults(text or "")):
        click.echo(f"{path}: warning: {fault}, so the $…$ around it is printed as text.", err=True)


def document_source(sheet: Sheet, form: str, fragment: bool = False) -> str:
    """The sheet in a format. Each format is imported when it is asked for, to keep the start short."""
    if form == "text":
        return written(sheet, TextWriter)
    if form == "json":
        from exactprob.render.formats.solution import problem_json

        solved = [problem_json(problem) for problem in sheet.problems]
        return console.as_json(solved if len(solved) > 1 else solved[0])
    if form == "markdown":
        from exactprob.render.formats.markdown import MarkdownWriter

        return written(sheet, MarkdownWriter)
    if form == "html":
        from exactprob.render.formats.page import page

        return page(sheet)
    if form == "beamer":
        from exactprob.render.formats import slides

        return slides.fragment(sheet) if fragment else slides.deck(sheet)
    from exactprob.render.formats import article, latex

    return latex.fragment(written(sheet, latex.LatexWriter)) if fragment else article.article(sheet)


def write_pdf(source: str, output: Path, inputs: Sequence[Path]) -> None:
    from exactprob.render.formats import pdf

    refuse_inputs(output, inputs)
    if not pdf.has_tex(source):
        kept = output.with_suffix(".tex")
        # Nobody asked for that file, so one that is there already is not ours to replace.
        outcome = "nothing was written" if kept.exists() else f"only {kept} was written"
        if not kept.exists():
            write_atomically(kept, source, inputs)
        raise InputError(f"{pdf.engine(source)} is not on PATH, so {outcome}. {pdf.INSTALL_TEX}", str(output))
    with located(str(output)):
        content = pdf.typeset(source)[0]
    write_atomically(output, content, inputs)
