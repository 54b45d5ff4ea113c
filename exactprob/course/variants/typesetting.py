"""The PDFs of a class. Starting TeX costs far more than a page does, so one run sets many and is then cut apart."""

from __future__ import annotations

import io
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from exactprob.core.errors import InputError, located
from exactprob.course.variants.handouts import Handout
from exactprob.files.progress import with_progress
from exactprob.render.formats import pdf
from exactprob.render.formats.article import bound
from exactprob.render.layout.sheet import Part
from exactprob.render.math.latex_style import escaped

_SOLUTIONS_PER_RUN = 75
_END = "\n\\clearpage\\typeout{The next page would be \\thepage.}\n"
_ENDS = re.compile(r"^The next page would be (\d+)\.", re.MULTILINE)


class _Run(NamedTuple):
    """One run of TeX. The PDF is kept as `whole`, and the pages of some of its `sheets` as files of their own."""

    source: str
    whole: Path | None
    sheets: Sequence[Path | None] = ()


def typeset(
    handouts: Sequence[Handout], sources: Mapping[Path, str], due: Collection[Path]
) -> dict[Path, bytes]:
    """The PDF of each document that is due, by the name that `documents` gives it."""
    runs = list(_runs(handouts, sources, due))
    workers = ThreadPoolExecutor(os.cpu_count())
    try:
        done = with_progress(workers.map(_typeset, runs), "Typesetting", len(runs))
        return {name: content for files in done for name, content in files.items()}
    finally:
        workers.shutdown(cancel_futures=True)


def _runs(handouts: Sequence[Handout], sources: Mapping[Path, str], due: Collection[Path]) -> Iterator[_Run]:
    sheets = [name if (name := Path("sheets", each.file.name)) in due else None for each in handouts]
    if any(sheets) or Path("sheets") in due:
        yield _Run(_joined((each.questions for each in handouts), "questions"), Path("sheets"), sheets)
    solutions = [(name, each) for each in handouts if (name := Path("solutions", each.file.name)) in due]
    # One name in another script need not send every solution through the slower engine.
    for engine in dict.fromkeys(pdf.engine(sources[name]) for name, _ in solutions):
        own = [(name, each.solutions) for name, each in solutions if pdf.engine(sources[name]) == engine]
        for start in range(0, len(own), _SOLUTIONS_PER_RUN):
            names, pages = zip(*own[start : start + _SOLUTIONS_PER_RUN], strict=True)
            yield _Run(_joined(pages, "solutions"), None, names)
    if Path("key") in due:
        yield _Run(sources[Path("key")], Path("key"))


def _joined(sheets: Iterable[str], part: Part) -> str:
    return bound([pages + _END for pages in sheets], part)


def _typeset(run: _Run) -> dict[Path, bytes]:
    with located(f"{run.whole or 'solutions'}"):
        if not pdf.has_tex(run.source):
            raise InputError(
                f"{pdf.engine(run.source)} is not on PATH. Leave out --pdf. Or: {pdf.INSTALL_TEX}"
            )
        content, log = pdf.typeset(run.source)
    lengths = [int(page) - 1 for page in _ENDS.findall(log)]
    return {**({run.whole: content} if run.whole else {}), **dict(_cut(content, run.sheets, lengths))}


def _cut(
    content: bytes, names: Sequence[Path | None], lengths: Sequence[int]
) -> Iterator[tuple[Path, bytes]]:
    if len(names) < 2:
        yield from ((name, content) for name in names if name)
        return
    from pypdf import PdfReader, PdfWriter

    pages = iter(PdfReader(io.BytesIO(content)).pages)
    for name, length in zip(names, lengths, strict=True):
        own = [next(pages) for _ in range(length)]
        if name:
            writer, file = PdfWriter(), io.BytesIO()
            for page in own:
                writer.add_page(page)
            writer.write(file)
            yield name, file.getvalue()


def unprintable(names: Iterable[str]) -> frozenset[str]:
    """The names that would stop TeX. Where TeX is installed, each script that needs other fonts is tried once."""
    failed: set[str] = set()
    by_script: dict[frozenset[str], list[str]] = {}
    for name in (name for name in names if not name.isascii()):
        try:
            if pdf.engine(_page_with([name])) != pdf.engine(""):
                scripts = frozenset(
                    unicodedata.name(letter, "?").split()[0] for letter in name if not letter.isascii()
                )
                by_script.setdefault(scripts, []).append(name)
        except InputError:
            failed.add(name)
    for alike in by_script.values() if pdf.has_tex() else ():
        failed.update(() if _is_printed(_page_with(alike)) else alike)
    return frozenset(failed)


def _page_with(names: Iterable[str]) -> str:
    return bound(["\n\n".join(map(escaped, names))], "key")


def _is_printed(source: str) -> bool:
    try:
        return pdf.has_tex(source) and bool(pdf.typeset(source))
    except InputError:
        return False
