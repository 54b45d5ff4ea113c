"""A named law from its text, such as Binomial(20, 0.4) or Normal(mean = 0, sd = 1)."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from exactprob.core.errors import InputError, unknown
from exactprob.core.expr import functions
from exactprob.core.expr.evaluate import evaluate, is_true
from exactprob.core.expr.nodes import Expr, Sym
from exactprob.core.expr.walking import holds_a
from exactprob.topics.shared.named_laws import SPELLINGS, NamedLaw, named_law

_CALL = re.compile(r"\s*([A-Za-z]\w*)\s*\((.*)\)\s*", re.DOTALL)
_KEYED = re.compile(r"\s*(\w+)\s*=(.*)", re.DOTALL)
_SHORT = {
    "Bin": "Binomial",
    "Po": "Poisson",
    "Geo": "Geometric",
    "Exp": "Exponential",
    "N": "Normal",
    "U": "Uniform",
}
_FOLDED = {spelling.casefold(): spelling for spelling in SPELLINGS}


def read_law(text: str, read_term: Callable[[str], Expr]) -> NamedLaw | None:
    """The law that the text names, with each parameter read by `read_term`. None if it is arithmetic."""
    call = _CALL.fullmatch(text)
    if call is None or call[1] in functions.spellings():
        return None
    spelling = _SHORT.get(call[1]) or _FOLDED.get(call[1].casefold().replace("_", ""))
    if spelling is None:
        if call[1][0].isupper() and len(call[1]) > 1:
            raise unknown("law", call[1], SPELLINGS)
        return None
    arguments = list(_arguments(call[2]))
    if spelling == "Uniform" and len(arguments) == 1 and ".." in arguments[0]:
        spelling, arguments = "DiscreteUniform", re.split(r"\.\.\.?", arguments[0], maxsplit=1)
    bare: list[Expr] = []
    keyed: dict[str, str] = {}
    for argument in arguments:
        if not (found := _KEYED.fullmatch(argument)):
            if keyed:
                raise InputError(
                    "a bare number follows a named one. Name it too, and write decimals with a point."
                )
            bare.append(read_term(argument))
        elif keyed.setdefault(found[1], found[2]) != found[2]:
            raise InputError(f"{found[1]} is given twice. Leave one out.")
    if spelling in ("Poisson", "Exponential") and "lambda" in keyed:
        keyed["mean" if spelling == "Poisson" else "rate"] = keyed.pop("lambda")
    counts = keyed.pop("counts", "trials").strip(" \"'")
    return named_law(
        spelling, *bare, counts=counts, **{key: read_term(value) for key, value in keyed.items()}
    )


def require_valid(law: NamedLaw) -> None:
    """Refuse a parameter that is a number outside its range."""
    for parameter, rule, complaint in law.requirements():
        if holds_a(parameter, Sym):
            continue
        try:
            is_valid = is_true(rule) if rule else getattr(evaluate(parameter), "denominator", 0) == 1
        except ZeroDivisionError:
            is_valid = False
        if not is_valid:
            raise InputError(f"{complaint}. Correct it.")


def _arguments(text: str) -> Iterator[str]:
    depth = start = 0
    for place, character in enumerate(text):
        depth += (character in "({") - (character in ")}")
        if depth < 0:
            raise InputError("a law stands alone. Give it a name of its own, and calculate with that name.")
        if character in ",;" and not depth:
            yield text[start:place]
            start = place + 1
    if text.strip():
        yield text[start:]
