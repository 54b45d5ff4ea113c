"""A law that an answer names, as in "X + Y ~ Bin(10, 0.3)" or "exponential with mean 5"."""

from __future__ import annotations

import re
from typing import NamedTuple

from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.splitting import THEREFORE, split_outside

_NAMES = {
    "NegativeBinomial": r"neg(?:ative?)?[-. ]*bin\w*|NBin|NB|pascal",
    "Bernoulli": r"ber(?:n(?:oulli)?)?",
    "Binomial": r"bin(?:om(?:ial)?)?|(?-i:B)",
    "Poisson": r"poi(?:ss?(?:on)?)?|(?-i:Po)",
    "Hypergeometric": r"hyp(?:er)?(?:geo\w*)?|HGeom",
    "Geometric": r"geo(?:m(?:etric|etrisch)?)?",
    "Uniform": r"unif(?:orm(?:ly)?)?|(?-i:U)",
    "Beta": r"beta|(?-i:Be)",
    "Normal": r"norm(?:al(?:ly)?)?|gauss(?:ian)?|(?-i:N)",
    # exp(−x) is a function, and Exp(2) a law.
    "Exponential": r"expo(?:nential(?:ly)?)?|(?-i:Exp)(?!\(-)|(?<=~ )exp|(?<=~)exp",
    # Γ(3) is a function, and Γ(3, 2) a law.
    "Gamma": r"erlang|(?:gam(?:ma)?|(?-i:Ga|Γ))(?! ?\([^(),;]*\))",
}
_NAME = "|".join(f"(?P<{name}>{spellings})" for name, spellings in _NAMES.items())
_NOUN = r"(?:[- ]?(?:distribut(?:ion|ed)|verteil(?:t|ung)|law|density|random variable|variable))?"
_NAMED = re.compile(
    rf"(?<![\w*/·×^)])(?:{_NAME}){_NOUN} ?"
    r"(?:(?:on |auf )?[(\[{](?P<inside>(?:[^()\[\]{}\n]|\((?:[^()\n]|\([^()\n]*\))*\)){1,120})[)\]}]"
    rf"|(?:,? ?(?:with|mit) |[,:] (?=(?:mean|μ|shape|rate)\b))"
    rf"(?P<worded>(?:(?!, ?(?:{THEREFORE})\b)[^\n;]){{1,120}}))" + _NOUN,
    re.IGNORECASE,
)
_KEYS = {
    "mean": r"mean|μ|mu|erwartungswert",
    "variance": r"var(?:iance|ianz)?|(?:σ|sigma) ?\^ ?\(?2\)?",
    "sd": r"sd|standard deviation|standardabweichung|σ|sigma",
    "lambda": r"λ|lambda",
    "rate": r"rate",
    "scale": r"scale",
    "shape": r"shape",
    "n": r"n",
    "p": r"p",
    "first": r"alpha|[akrα]",
    "second": r"beta|[bβ]",
    "": r"(?:den )?parameter[ns]?|theta|θ",
}
_PLACES = ("first", "second")  # these letters give the order, and books differ on what they stand for
_UNKNOWN = "unknown"
_ANY_KEY = re.compile(r"[^\W\d][^=]*=")
_KEY = "|".join(f"({spellings})" for spellings in _KEYS.values())
_UPDATED = r"(?:['′*]|_\(?(?:post\w*|new|n|1)\)?)?"  # α′, of a posterior
_ARGUMENT = re.compile(
    rf"(?:(?:(?:the |den )?parameter[ns]? )?(?:{_KEY}){_UPDATED}(?: ?[=:] ?| of | (?=[\w.−-])))?(.+)",
    re.IGNORECASE,
)


class TypedLaw(NamedTuple):
    """`arguments` has each parameter's key, or "", with its text."""

    name: str
    arguments: list[tuple[str, str]]
    text: str
    before: str = ""
    after: str = ""
    has_unknown_key: bool = False  # as in precision = 2, which is then read by its place


def last_law_in(text: str) -> TypedLaw | None:
    """The last law that the text names."""
    *_, found = None, *_NAMED.finditer(text)
    if found is None:
        return None
    name = next(name for name in _NAMES if found[name])
    inside = (found["inside"] or found["worded"]).strip(" .")
    if name == "Uniform" and (run := re.fullmatch(r"([^,;.…]+)(?:[,;].*…[,;]?|\.\.|…)([^,;]+)", inside)):
        name, inside = "DiscreteUniform", f"{run[1]}; {run[2]}"
    arguments = _arguments(inside)
    before, after = text[: found.start()], text[found.end() :]
    has_unknown_key = any(key == _UNKNOWN for key, _ in arguments)
    return TypedLaw(name, _in_order(arguments), found[0].strip(" ."), before, after, has_unknown_key)


def law_by_parameters(text: str, name: str) -> TypedLaw | None:
    """The law with this name, if the last line gives nothing but its parameters under their names."""
    line = text.rpartition("\n")[2].strip(" .")
    arguments = _arguments(line)
    if len(arguments) < 2 or any(key in ("", _UNKNOWN) for key, _ in arguments):
        return None
    return TypedLaw(name.capitalize(), _in_order(arguments), line)


def _arguments(inside: str) -> list[tuple[str, str]]:
    inside = re.sub(r",? (?:and|und) ", "; ", inside)
    # 0,3 is one number where another mark sets the parameters apart.
    parts = split_outside(inside, ";" if ";" in inside else ", " if ", " in inside else ",")
    arguments = []
    for part in parts:
        if not (argument := _ARGUMENT.fullmatch(part.strip())):
            raise Unreadable
        *keys, value = argument.groups()
        otherwise = _UNKNOWN if _ANY_KEY.match(value) else ""
        key = next((key for key, typed in zip(_KEYS, keys, strict=True) if typed), otherwise)
        arguments.append((key, value.rpartition("=")[2].strip()))
    return arguments


def _in_order(arguments: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The arguments with a before b, and without the keys that name no parameter."""
    if len(arguments) == 2 and (arguments[0][0] == "second" or arguments[1][0] == "first"):
        arguments = arguments[::-1]
    return [("" if key in (*_PLACES, _UNKNOWN) else key, value) for key, value in arguments]
