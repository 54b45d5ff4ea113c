"""The author's own math commands. They are expanded when a problem is read, so every format has them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from exactprob.core.errors import InputError, located
from exactprob.render.math.author_math import MATH, math_fault

_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_PARAMETER = re.compile(r"(?<!\\)#([1-9])")
_SHORT_ARGUMENT = re.compile(r"\s*(\\[A-Za-z]+|\\.|[^{}\s])")
_LONGEST_FORMULA = 20_000  # characters
_MOST_EXPANSIONS = 2_000  # in one formula


class Macros:
    """Commands by name. In a body, #1 to #9 stand for arguments, as in LaTeX."""

    def __init__(self, definitions: Iterable[tuple[str, str]]) -> None:
        self._bodies = dict(definitions)
        self._refuse_circles()
        for name, body in self._bodies.items():
            with located(f"macro {name}"):
                if not (name.isascii() and name.isalpha()):
                    raise InputError("a macro's name is made of the letters A to Z alone. Rename it.")
                expanded = self._expanded(_PARAMETER.sub("x", body))
                if fault := "it holds a $" if re.search(r"(?<!\\)\$", body) else math_fault(expanded):
                    raise InputError(f"{fault}. Write it with the math commands that the manual lists.")

    def _refuse_circles(self) -> None:
        uses = {
            name: set(_COMMAND.findall(body)) & self._bodies.keys() for name, body in self._bodies.items()
        }
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            raise InputError(
                f"it expands without end: {' uses '.join(circle)}. Write one of them without the others.",
                f"macro {circle[0]}",
            ) from None

    def applied(self, prose: str) -> str:
        """The prose with the macros in each $…$ expanded."""
        return MATH.sub(lambda math: self._expanded(math[0]), prose) if self._bodies else prose

    def _expanded(self, source: str) -> str:
        position = expansions = 0
        while command := _COMMAND.search(source, position):
            position = command.end()
            if command[1] in self._bodies:
                body, end = self._filled(command[1], source, position)
                position, expansions = command.start(), expansions + 1
                # Braces keep \le\R from becoming \lex, and x^\R from raising only a first part.
                needs_group = source[:position].rstrip().endswith(("^", "_")) or body[:1].isalpha()
                gap = " " if body[-1:].isalpha() and source[end : end + 1].isalpha() else ""
                source = source[:position] + (f"{{{body}}}" if needs_group else body + gap) + source[end:]
                if expansions > _MOST_EXPANSIONS or len(source) > _LONGEST_FORMULA:
                    raise InputError(
                        f"\\{command[1]} makes a formula too long, or expands without end. Use fewer macros in it."
                    )
        return source

    def _filled(self, name: str, source: str, position: int) -> tuple[str, int]:
        """The body with the arguments that follow at `position` put in, and where they end."""
        body, arguments = self._bodies[name], []
        for _ in range(max(map(int, _PARAMETER.findall(body)), default=0)):
            argument, position = _argument(name, source, position)
            arguments.append(argument)
        return _PARAMETER.sub(lambda place: f" {arguments[int(place[1]) - 1]} ", body).strip(), position


def _argument(name: str, source: str, position: int) -> tuple[str, int]:
    if (short := _SHORT_ARGUMENT.match(source, position)) and short[1] != "$":
        return short[1], short.end()
    depth = 0
    if source[position:].lstrip().startswith("{"):
        for brace in re.finditer(r"\\.|[{}]", source[position:]):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if depth == 0:
                return source[
                    source.index("{", position) + 1 : position + brace.start()
                ], position + brace.end()
    raise InputError(f"\\{name} lacks an argument. Put it in braces, as in \\{name}{{x}}.")
