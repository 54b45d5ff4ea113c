"""exactprob audit"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError
from exactprob.core.exact.values import exact_text
from exactprob.core.expr.nodes import Relation, Rounded
from exactprob.core.phrase import Words, say
from exactprob.core.settings import Notation
from exactprob.files.text import read_text
from exactprob.marking.audit.claims import Claim, all_claims
from exactprob.marking.judging.links import Link
from exactprob.render.formats.solution import FORMAT, as_json, plain
from exactprob.render.layout.short_answers import answer_words

_TEX = (".tex", ".ltx", ".latex")
_NOT_TEXT = (".pdf", ".doc", ".docx", ".odt", ".ppt", ".pptx", ".odp", ".key", ".xlsx")
_CAUSES = {
    Link.TRUNCATED: "truncated",
    Link.ROUNDED_EARLY: "rounded_early",
    Link.NO_PERCENT_SIGN: "no_percent_sign",
    Link.NEEDS_INDEPENDENCE: "needs_independence",
}


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--to", "form", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
@click.option(
    "--passed-over", "lists_skipped", is_flag=True, help="Also list the claims that could not be checked."
)
def audit(file: Path, form: str, lists_skipped: bool) -> None:
    """Check the arithmetic and probability identities in a .tex, .md or .txt file."""
    if file.suffix.lower() in _NOT_TEXT:
        raise InputError(
            "audit reads .tex, .md and .txt. Name the source file, or save it as text.", str(file)
        )
    every = all_claims(read_text(file), is_tex=file.suffix.lower() in _TEX)
    skipped = [claim for claim in every if claim.link is Link.UNKNOWN]
    findings, checked = [claim for claim in every if claim.verdict], len(every) - len(skipped)
    listed = skipped if lists_skipped else []
    if form == "json":
        report = {"format": FORMAT, "checked": checked, "findings": list(map(_as_json, findings))}
        report["passed_over"] = len(skipped)
        if lists_skipped:
            report["passed_over_claims"] = [{"line": c.line, "claim": _text(c.relation)} for c in listed]
        console.emit(as_json(report))
    else:
        lines = [f"{file}:{claim.line}: passed over: {_text(claim.relation)}" for claim in listed]
        lines += _as_text(file, findings, checked)
        if skipped:
            lines.append(_text(say("audit.passed_over" if listed else "audit.to_list", count=len(skipped))))
        console.show("".join(f"{line}\n" for line in lines))
    sys.exit(1 if any(claim.verdict != "needs-independence" for claim in findings) else 0)


def _text(words: Words) -> str:
    return plain(words, Notation())


def _as_json(claim: Claim) -> dict[str, object]:
    exact = None if claim.exact is None else exact_text(claim.exact)
    return {"line": claim.line, "claim": _text(claim.relation), "verdict": claim.verdict, "exact": exact}


def _as_text(file: Path, findings: Sequence[Claim], checked: int) -> Iterator[str]:
    for claim in findings:
        yield f"{file}:{claim.line}: {claim.verdict}: {_text(claim.relation)}"
        if explanation := " ".join(map(_text, _explanation(claim))):
            yield f"  {explanation}"
    counts = Counter(claim.verdict for claim in findings)
    found = {
        "false": counts["false"],
        "imprecise": counts["imprecise"],
        "independent": counts["needs-independence"],
    }
    yield _text(say("audit.summary", checked=checked, **found))


def _explanation(claim: Claim) -> Iterator[Words]:
    if claim.computed is not None and claim.exact is not None:
        exact, shown = answer_words(claim.exact, Notation(digits=4)), _text(claim.computed)
        if isinstance(exact, Relation) and shown in map(_text, exact.terms):
            yield plain(say("audit.itself", value=exact), Notation(digits=4))
        elif shown != _text(exact):
            phrase = "audit.about" if isinstance(exact, Rounded) else "audit.value"
            yield plain(say(phrase, computed=claim.computed, exact=exact), Notation(digits=4))
    if claim.may_be_proportional:
        yield say("audit.proportional" if claim.exact is None else "audit.may_be_score")
    elif claim.link in _CAUSES:
        yield say(f"audit.{_CAUSES[claim.link]}")
    elif claim.exact is None:
        yield say("audit.no_law")
