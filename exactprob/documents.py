"""A sheet in each output format, and saving it to a file."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from exactprob.core import settings
from exactprob.core.errors import InputError, located
from exactprob.files.output import refuse_inputs, write_atomically
from exactprob.render.formats.text import TextWriter
from exactprob.render.layout.sheet import Sheet
from exactprob.render.layout.writer import written

_EXTENSIONS = {
    ".txt": "text", ".tex": "latex", ".md": "markdown", ".json": "json", ".pdf": "pdf", ".html": "html", ".htm": "html",
}  # fmt: skip
FORMS = ("text", "latex", "markdown", "json", "pdf", "beamer", "html", "exam")
TEX_FORMS = ("latex", "beamer", "exam")


def form_of(output: Path | None) -> str:
    """The format that a file's extension asks for."""
    if output is not None and output.suffix.lower() not in _EXTENSIONS:
        raise InputError(
            f"the extension does not tell the format. Use {', '.join(_EXTENSIONS)}, or name the format.",
            str(output),
        )
    return _EXTENSIONS[output.suffix.lower()] if output else "text"


def is_pdf(form: str, output: Path | None) -> bool:
    is_named_pdf = output is not None and output.suffix.lower() == ".pdf"
    return form == "pdf" or (form in TEX_FORMS and is_named_pdf)


def save(
    sheet: Sheet, output: Path, form: str | None, inputs: Sequence[Path] = (), fragment: bool = False
) -> None:
    """Write the sheet in a format, by default that of the extension, but never over one of the `inputs`."""
    form = form_of(output) if form is None else settings.choice("format", form, FORMS)
    if is_pdf(form, output):
        _write_pdf(document_source(sheet, form), output, inputs)
    else:
        write_atomically(output, document_source(sheet, form, fragment), inputs)


def document_source(sheet: Sheet, form: str, fragment: bool = False) -> str:
    """The sheet in a format. Each format is imported when it is asked for, to keep the start short."""
    if form == "text":
        return written(sheet, TextWriter)
    if form == "json":
        from exactprob.render.formats.solution import as_json, problem_json

        solved = [problem_json(problem) for problem in sheet.problems]
        return as_json(solved if len(solved) > 1 else solved[0])
    if form == "markdown":
        from exactprob.render.formats.markdown import MarkdownWriter

        return written(sheet, MarkdownWriter)
    if form == "html":
        from exactprob.render.formats.page import page

        return page(sheet)
    if form == "beamer":
        from exactprob.render.formats import slides

        return slides.fragment(sheet) if fragment else slides.deck(sheet)
    if form == "exam" and sheet.part != "derivation":
        from exactprob.render.formats import exam

        return exam.fragment(sheet) if fragment else exam.exam(sheet)
    from exactprob.render.formats import article, latex

    return latex.fragment(written(sheet, latex.LatexWriter)) if fragment else article.article(sheet)


def _write_pdf(source: str, output: Path, inputs: Sequence[Path]) -> None:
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
