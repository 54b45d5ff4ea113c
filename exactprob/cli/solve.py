"""exactprob solve"""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError
from exactprob.core.worked import Question, WorkedProblem
from exactprob.files.output import refuse_inputs, write_atomically
from exactprob.problem import build_problem, read_problem
from exactprob.render import answers, latex
from exactprob.render.text import WIDTH, TextWriter

_EXTENSIONS = {".txt": "text", ".tex": "latex", ".md": "markdown", ".json": "json", ".pdf": "pdf"}


@click.command()
@click.argument("files", metavar="FILE…", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--ask", "queries", metavar="QUERY", multiple=True, help="Answer this instead of the file's questions."
)
@click.option(
    "--to",
    "form",
    type=click.Choice(list(_EXTENSIONS.values())),
    help="Default: by -o's extension, else text.",
)
@click.option("--fragment", is_flag=True, help="LaTeX to \\input, without a preamble.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write to this file.")
def solve(
    files: Sequence[Path], queries: Sequence[str], form: str | None, fragment: bool, output: Path | None
) -> None:
    """Derive, verify and print the solutions of problem files."""
    if not files and not queries:
        raise InputError("there is nothing to solve. Name a problem file; exactprob example prints some.")
    form = form or _form_of(output)
    if fragment and form != "latex":
        raise InputError("--fragment is for LaTeX. Add --to latex, or leave it out.")
    read = [read_problem(path) for path in files] or [build_problem({}, Path())]
    inputs = [path for problem in read for path in problem.inputs]
    asked = [Question(str(number), query) for number, query in enumerate(queries, 1)]
    problems = [problem.worked(asked) for problem in read]
    if form == "pdf":
        _write_pdf(
            latex.article(problems),
            output or Path(files[0].stem if files else "solution").with_suffix(".pdf"),
            inputs,
        )
    elif output:
        write_atomically(output, _source(problems, form, fragment), inputs)
    elif form == "text":
        width = max(60, min(WIDTH, shutil.get_terminal_size().columns)) if sys.stdout.isatty() else WIDTH
        console.show(
            "\n".join(TextWriter(p.notation, width, console.has_colour()).problem(p) + "\n" for p in problems)
        )
    else:
        console.emit(_source(problems, form, fragment))


def _form_of(output: Path | None) -> str:
    if output is not None and output.suffix.lower() not in _EXTENSIONS:
        raise InputError(
            f"the extension does not tell the format. Use {', '.join(_EXTENSIONS)}, or add --to.", str(output)
        )
    return _EXTENSIONS[output.suffix.lower()] if output else "text"


def _source(problems: Sequence[WorkedProblem], form: str, fragment: bool) -> str:
    if form == "json":
        solved = [answers.problem_json(problem) for problem in problems]
        return console.as_json(solved if len(solved) > 1 else solved[0])
    if form == "latex" and fragment:
        return latex.fragment("\n\n".join(latex.LatexWriter(p.notation).problem(p) for p in problems))
    if form == "latex":
        return latex.article(problems)
    from exactprob.render.markdown import MarkdownWriter

    writer = TextWriter if form == "text" else MarkdownWriter
    return "\n".join(writer(problem.notation).problem(problem) + "\n" for problem in problems)


def _write_pdf(source: str, output: Path, inputs: Sequence[Path]) -> None:
    from exactprob.render import pdf

    refuse_inputs(output, inputs)
    if not pdf.has_tex():
        kept = output.with_suffix(".tex")
        write_atomically(kept, source, inputs)
        raise InputError(
            f"pdflatex is not on PATH, so only {kept} was written. {pdf.INSTALL_TEX}", str(output)
        )
    write_atomically(output, pdf.typeset(source)[0], inputs)
