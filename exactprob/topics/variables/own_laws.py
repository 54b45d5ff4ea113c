"""A pmf, density or cdf of the author's own: reading its pieces, and stating them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any

from exactprob.core import settings
from exactprob.core.derivation.blocks import Block, Formula, Grid, Note
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.derivation.piecewise import Piece, Piecewise
from exactprob.core.errors import InputError, located, quoted
from exactprob.core.exact.numbers import as_number, fraction_text
from exactprob.core.exact.rounding import readable_text
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, Var, both
from exactprob.core.expr.grammar import parse
from exactprob.core.expr.nodes import Case, Cases, Expr, Relation, Sym, as_written, decimal, number, relation
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import walk, with_values
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.shared.named_laws import ONE, ZERO
from exactprob.topics.variables import limits
from exactprob.topics.variables.derivations.solver import why
from exactprob.topics.variables.engine.trees import formula_of, plainest, tree_of
from exactprob.topics.variables.engine.witness import Witness, sweep
from exactprob.topics.variables.points import points, witness_at
from exactprob.topics.variables.reader import VariableReader, head_of
from exactprob.topics.variables.setting import SLOTS, Formulas, Listed, Setting

_OTHERWISE = ("otherwise", "else", "sonst")
_RANGE = re.compile(r"(.*?)\.\.\.?(.*)")
_MOST_ACROSS = 9


class _Reading:
    """Formulas and conditions in the lower-case names of the variables."""

    def __init__(self, variables: Sequence[Var], scope: Scope, is_discrete: bool) -> None:
        self.letters = [Sym(var.name.lower()) for var in variables]
        if len(set(self.letters)) < len(variables):
            raise InputError(
                "the two names are the same in lower case, in which formulas are written. Rename one."
            )
        names = (*(letter.name for letter in self.letters), *scope.symbols)
        self._reader, self._is_discrete = VariableReader(Scope(symbols=names)), is_discrete
        self._spelled = Scope(symbols=(*names, "e", "pi", "π"))
        self._capitals = {var.name for var in variables} - set(names)

    def _parsed(self, text: str) -> Expr:
        if wrong := next((word for word in re.findall(r"\w+", text) if word in self._capitals), None):
            raise InputError(
                f"a formula is in the lower-case name of its variable. Write {wrong.lower()} for {wrong}."
            )
        return parse(text, self._spelled)

    def formula(self, entry: object) -> Expr:
        if isinstance(entry, Mapping):
            raise InputError('a key with a point in it needs quotes. Write it like "0.5" = 0.2.')
        return self._reader.term(self._parsed(settings.text("a formula", entry)))

    def condition(self, key: str) -> tuple[Expr, Expr]:
        """The event, and how it is printed."""
        if any(sign in key for sign in "<>=≤≥"):
            event = self._reader.event(self._parsed(key))
            return event, event
        parts = key.split(",")
        if len(parts) != len(self.letters):
            raise InputError(
                "it needs one value or range for each variable, or a comparison such as 0 <= x <= 1."
            )
        events, shown = zip(*map(self._range, self.letters, parts), strict=True)
        return both(*events), both(*shown)

    def _range(self, letter: Sym, text: str) -> tuple[Expr, Expr]:
        found = _RANGE.fullmatch(text.strip())
        if not found and not self._is_discrete:
            raise InputError("a density or cdf is given on ranges. Write one like 0 <= x <= 1.")
        low, high = (
            self.formula(end) if end.strip() else None for end in (found.groups() if found else (text, text))
        )
        piece = Piece(ONE, low, high)
        function = Piecewise(letter, letter, (piece,), "mass")
        return function.bounds(piece), function.condition(piece) if self._is_discrete else function.bounds(
            piece
        )


def read(
    kind: str, entries: object, variables: Sequence[Var], scope: Scope, setting: Setting
) -> tuple[Listed | Formulas, list[Block]]:
    """The law under the key pmf, density or cdf, and its statement."""
    reading, names = _Reading(variables, scope, kind == "pmf"), tuple(var.name for var in variables)
    if kind == "pmf" and len(names) == 2 and isinstance(entries, str):
        entries = _from_cross_table(entries, names)
    if kind != "pmf" and isinstance(entries, str):
        entries = {",".join([".."] * len(names)): entries}
    keys = settings.mapping(kind, entries)
    if not 0 < len(keys) <= limits.PIECES:
        raise InputError(
            f"a {kind} needs from 1 to {limits.PIECES} entries. Use a range with a formula for more."
        )
    pieces, lines = [], []
    for key, entry in keys.items():
        with located(f"{kind} {quoted(key)}"):
            formula = reading.formula(entry)
            if key.strip() in _OTHERWISE and kind != "cdf":
                if evaluate(formula) != 0:
                    raise InputError("outside its pieces it can only be 0. Give this piece a range.")
                continue
            if (
                kind == "pmf"
                and all(as_number(part) is not None for part in key.split(","))
                and key.count(",") == len(names) - 1
            ):
                formula = with_values(
                    formula, dict(zip(reading.letters, map(as_written, key.split(",")), strict=True))
                )
            event, shown = reading.condition(key)
        pieces.append((setting.expanded(event), setting.expanded(formula)))
        lines.append(Case(formula, shown))
    values = [tuple(map(as_number, key.split(","))) for key in keys if key.strip() not in _OTHERWISE]
    listed = [tuple(value for value in each if value is not None) for each in values]
    if kind == "pmf" and listed == values:
        if len(set(listed)) < len(listed):
            raise InputError("a value is listed twice. Leave one out.")
        rows = sorted(zip(listed, (line.formula for line in lines), strict=True), key=lambda row: row[0])
        law = Listed(names, tuple((point, setting.expanded(chance)) for point, chance in rows))
        return law, [
            Note(why("has_table", variables=tuple(variables)), once=True),
            _table(variables, reading.letters, rows),
        ]
    if kind == "pmf" and any(value.denominator > 1 for each in listed for value in each):
        raise InputError(
            "a pmf with ranges is on whole numbers. List each value, or leave out those that are not whole."
        )
    slots = dict[Expr, Expr](zip(reading.letters, SLOTS, strict=False))
    in_slots = tuple((with_values(event, slots), with_values(formula, slots)) for event, formula in pieces)
    own = Formulas(names, in_slots, kind == "pmf")
    events = (relation(var, "=", letter) for var, letter in zip(variables, reading.letters, strict=True))
    head = (
        Prob(both(*events))
        if kind == "pmf"
        else head_of("f" if kind == "density" else "F", variables, reading.letters)
    )
    result: Listed | Formulas = own
    if kind == "cdf":
        result, lines = _from_cdf(own, setting, reading.letters[0], lines)
    elif pieces[0][0] != _anywhere(reading.letters):
        lines.append(Case(ZERO))
    body = Cases(tuple(lines)) if lines[1:] else lines[0].formula
    return result, [
        Note(why(f"has_{kind}", variables=tuple(variables)), once=True),
        Formula(relation(head, "=", body), stated=True, once=True),
    ]


def _anywhere(letters: Sequence[Sym]) -> Expr:
    """What the range ".." is read as."""
    return both(*(Relation((letter,), ()) for letter in letters))


def _from_cross_table(text: str, names: tuple[str, ...]) -> dict[str, str]:
    from exactprob.files.tables.crosstab import read_crosstab

    table = read_crosstab(text, "pmf")
    if {table.row_name, table.column_name} != set(names):
        raise InputError(f"the corner of the table must name its variables. Write {'/'.join(names)}.")
    order, in_fractions = 1 if table.row_name == names[0] else -1, "/" in text.strip().partition("\n")[2]
    return {
        ", ".join(cell[::order]): fraction_text(p) if in_fractions else readable_text(p)
        for cell, p in table.counts.items()
    }


def _table(
    variables: Sequence[Var], letters: Sequence[Sym], rows: Sequence[tuple[tuple[Fraction, ...], Expr]]
) -> Grid:
    chances = dict(rows)

    def cell(*point: Fraction) -> Claim:
        events = (relation(var, "=", number(value)) for var, value in zip(variables, point, strict=True))
        return Claim(Prob(both(*events)), chances.get(point, ZERO))

    downs, *acrosses = (sorted(set(column)) for column in zip(*chances, strict=True))
    if acrosses:
        body = tuple[tuple[Words, ...], ...](
            (decimal(down), *(cell(down, across) for across in acrosses[0])) for down in downs
        )
        return Grid(
            (say("common.corner", rows=variables[0], columns=variables[1]), *map(decimal, acrosses[0])),
            body,
            once=True,
        )
    heading = Prob(relation(variables[0], "=", letters[0]))
    if len(downs) > _MOST_ACROSS:
        return Grid((letters[0], heading), tuple((decimal(down), cell(down)) for down in downs), once=True)
    return Grid((letters[0], *map(decimal, downs)), ((heading, *map(cell, downs)),), once=True)


def _from_cdf(
    given: Formulas, setting: Setting, letter: Sym, lines: list[Case]
) -> tuple[Listed | Formulas, list[Case]]:
    """The steps of a cdf as a table, or else its derivative. It is 0 before its pieces and 1 after them."""
    setting, x = setting.with_law(given.names[0], given), formula_of(SLOTS[0])

    def formula(witness: Witness) -> Expr | None:
        holding = [own for where, own in given.pieces if witness.holds(where)]
        if holding[1:]:
            raise InputError("two pieces of the cdf overlap. Give each range one formula.")
        return holding[0] if holding else None

    sweeps = (sweep(x, False, formula, witness_at(point, setting)) for point in islice(points(setting), 8))
    found = max(sweeps, key=len)
    ends = [(low, high, own) for low, high, own, _ in found]
    if not ends or any(before[1] != after[0] for before, after in pairwise(ends)):
        raise InputError("the pieces of the cdf leave a gap. Give it a formula on each range.")
    if (first := ends[0][0]) is not None:
        ends, lines = (
            [(None, first, ZERO), *ends],
            [Case(ZERO, relation(letter, "<", tree_of(first))), *lines],
        )
    if (last := ends[-1][1]) is not None:
        ends, lines = [*ends, (last, None, ONE)], [*lines, Case(ONE, relation(letter, "≥", tree_of(last)))]
    if all(SLOTS[0] not in walk(own) for _, _, own in ends):
        return _steps(given, ends), lines
    pieces = [Piece(own, *(None if end is None else tree_of(end) for end in pair)) for *pair, own in ends]
    function = Piecewise(letter, SLOTS[0], tuple(pieces), "cumulative")
    cumulative = tuple((function.bounds(piece), piece.formula) for piece in pieces)
    slopes = ((where, formula_of(own).diff(x)) for where, own in cumulative)
    return Formulas(
        given.names,
        tuple((where, plainest(slope)) for where, slope in slopes if slope != 0),
        False,
        cumulative,
    ), lines


def _steps(given: Formulas, ends: Sequence[tuple[Any, Any, Expr]]) -> Listed:
    if evaluate(ends[0][2]) != 0 or not all(low.is_Rational for low, _, _ in ends[1:]):
        raise InputError(
            "a cdf with steps starts from 0, and steps at numbers. Check its first piece and its ranges."
        )
    style = NumberStyle.of(own for _, _, own in ends)
    rises = (
        ((Fraction(low.p, low.q),), evaluate(own - before))
        for (_, _, before), (low, _, own) in pairwise(ends)
    )
    return Listed(given.names, tuple((value, style.exact(rise)) for value, rise in rises if rise != 0))
