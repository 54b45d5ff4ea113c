"""An answer that is a function in pieces, compared with the key at its ends and between them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from exactprob.core.derivation.answers import Answer, Matrix
from exactprob.core.derivation.piecewise import Piece, Piecewise
from exactprob.core.errors import REFUSALS, NoValue
from exactprob.core.exact.numbers import Value, as_number
from exactprob.core.exact.values import as_expr, at_point, in_order, normal, same
from exactprob.core.expr.evaluate import evaluate, is_true
from exactprob.core.expr.nodes import Call, Expr, Mul, Relation, Sym, number
from exactprob.core.expr.walking import holds_a, rewrite, walk, with_values
from exactprob.marking.judging.response import Caveat, Response
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.arithmetic import Name, parse
from exactprob.marking.reading.budget import Budget
from exactprob.marking.reading.calls import Applied, written_out
from exactprob.marking.reading.detex import BREAK, detex, is_latex
from exactprob.marking.reading.splitting import normalised, split_outside
from exactprob.marking.reading.typed_numbers import (
    Fit,
    fit_as_answer,
    holds_decimals,
    is_near,
    lone_number,
    near,
)
from exactprob.render.math.style import GREEK

_HEAD = re.compile(r"^\s*[FfPp]\w*(?:_[({]?[\w|,+\-− ]+[)}]?)? ?\([^()]*\)\s*=")
_ANY_HEAD = re.compile(r"(?<![^\W\d])" + _HEAD.pattern.removeprefix(r"^\s*").replace(r"\w*", "[A-Z]?"))
_HEADS = {"cumulative": "FPp", "density": "f", "mass": "fPp"}  # the letters that each kind is called by
_IF = r"\b(?:if|for|on|für|falls)\b"
_BETWEEN_PIECES = rf"[;\n{BREAK}]|(?:,? (?:and|und) |, )(?!{_IF})(?=[^,;\n]*{_IF})"
# Other ways to give a range: as in code, and by an indicator.
_RANGE_SPELLINGS = (
    (re.compile(r",? else ([01])$"), r"; \1 otherwise"),
    (re.compile(r" ?[ *·×] ?[1I𝟙]_?[({\[]([^(){}\[\]]*[<>≤≥][^(){}\[\]]*)[)}\]]$"), r" for \1"),
)
_FORMULA_SPELLINGS = (
    (re.compile("⌊([^⌋]*)⌋"), r"floor(\1)"),
    (re.compile(r"\|([^|]+)\|"), r"abs(\1)"),
    (re.compile(r"\((\w+) (?:choose|über) (\w+)\)"), r"C(\1, \2)"),
    (re.compile(r"\b(\d+|n)C([a-z])\b"), r"C(\1, \2)"),
    (re.compile(r"(\)|\^[a-z]) (?=\d)"), r"\1 * "),
)
_RANGE_FIRST = re.compile(r"(?:for|if|für) ([^:,]*[<>≤≥][^:,]*)[:,] *(.+)", re.IGNORECASE)
_RANGE_IN_BRACKETS = re.compile(r"(.+) \((?:for |für )?([^()]*[<>≤≥][^()]*)\)")
_EVERYWHERE = re.compile(r"(?:all|alle|every|any) (?:real )?\w|(?:all )?\w ?(?:∈|in) ?R")
_OTHERWISE = re.compile(
    r"[,\s]*\b(?:otherwise|elsewhere|else|o\.?w|sonst|andernfalls)\b\.?\s*$", re.IGNORECASE
)
_BEFORE_CONDITION = re.compile(
    r",?\s*\b(?:if|for|when|where|on|für|falls|wenn)\b|\t|, (?=[^()]*[<>≤≥=∈]|[a-z] in )|: "
)
_SIGN = re.compile(r"(<=|>=|[<>≤≥])")
_SIGNS = {"<=": "≤", ">=": "≥"}
_MOST_LINES = 40
_SHARES = (Fraction(2, 7), Fraction(3, 5), Fraction(7, 8))


class _Line(NamedTuple):
    formula: Expr
    condition: Relation | None  # None for "otherwise", and for a formula alone


class _Function(Response):
    """Formulas in the key's letter, each with its range. Other symbols are given values."""

    _lines: list[_Line]
    _is_bare = False  # one formula without a range

    def __init__(self, letter: Sym, key: Key) -> None:
        self._key, self._letter, self._text = key, letter, ""
        self._symbols: dict[Expr, Expr] = {
            Sym(name): as_expr(value) for name, value in _values_of_symbols(key, letter).items()
        }

    def reading(self) -> str:
        return self._text

    def fit(self, answer: Answer) -> Fit:
        if not isinstance(answer, Piecewise):
            return Fit.NONE
        return min((found for found, _, _ in self._compared(answer)), default=Fit.NONE)

    def doubt(self) -> str | None:
        answer = self._key.answer
        assert isinstance(answer, Piecewise)
        misses = [
            (is_end, is_close) for found, is_end, is_close in self._compared(answer) if found < Fit.ROUNDED
        ]
        if all(is_end for is_end, _ in misses):
            return self._key.sentence("ends_differ")
        return self._key.sentence("not_judged") if all(is_close for _, is_close in misses) else None

    def _compared(self, answer: Piecewise) -> Iterator[tuple[Fit, bool, bool]]:
        """For each point: how the stated value fits, whether it is an end of a piece, and whether it is near."""
        own = _lines_of(answer, self._letter)
        for x, is_end in self._points([*own, *self._lines], answer.kind):
            right, stated = _chosen(own, self._at(x)) or number(0), _chosen(self._lines, self._at(x))
            value = value_at(right, self._at(x))
            is_trivial = self._letter not in walk(right) and value in (
                (0, 1) if answer.kind == "cumulative" else (0,)
            )
            if (stated is None or self._is_bare) and (is_trivial or is_end and self._letter in walk(right)):
                continue
            if stated is None:
                yield Fit.NONE, is_end, False
                continue
            size, typed, given = (
                near(value) or Fraction(0),
                lone_number(stated),
                value_at(stated, self._at(x)),
            )
            found = Fit.EXACT if same(given, value) else Fit.NONE
            if typed and not found:
                found = fit_as_answer(size, typed, self._key.worked.marking.digits)
            yield found, is_end, holds_decimals(stated) and is_near(near(given), size)

    def _at(self, x: Value) -> dict[Expr, Expr]:
        return {**self._symbols, self._letter: as_expr(x)}

    def _points(self, lines: list[_Line], kind: str) -> Iterator[tuple[Value, bool]]:
        terms = (term for line in lines if line.condition for term in line.condition.terms)
        ends = in_order({value_at(term, self._symbols) for term in terms if term != self._letter}) or [
            Fraction(0)
        ]
        if kind == "mass":
            yield from ((normal(end + step), False) for end in ends for step in range(-2, 4))
            return
        for low, high in pairwise((normal(ends[0] - 2), *ends, normal(ends[-1] + 2))):
            yield from ((normal(low + share * (high - low)), False) for share in _SHARES)
        yield from ((end, True) for end in ends if kind == "cumulative")


class FunctionInPieces(_Function):
    """A function that is known already, such as the density of a law that the answer names."""

    def __init__(self, function: Piecewise, key: Key) -> None:
        super().__init__(function.letter, key)
        self._lines = [*_lines_of(function, function.letter), _Line(number(0), None)]


class StatedFunction(_Function):
    """Lines such as "x^2 for 0 < x < 1". Pieces where a density is 0, or a cdf 0 or 1, may be left out."""

    def __init__(self, text: str, key: Key, answer: Piecewise) -> None:
        super().__init__(answer.letter, key)
        names = sorted(set(key.worked.scope.symbols) - {answer.letter.name})
        self._text = _in_letter(plain_function(_conclusion(text, answer)), answer.letter.name, names)
        for pattern, replacement in _RANGE_SPELLINGS:
            self._text = pattern.sub(replacement, self._text)
        parts = [part.strip() for part in split_outside(self._text, _BETWEEN_PIECES) if part.strip(" .,\t")]
        if not 0 < len(parts) <= _MOST_LINES:
            raise Unreadable
        self._lines = [line for part in parts for line in self._read(_HEAD.sub("", part).strip(" .,\t"))]
        self._is_bare = len(self._lines) == 1 and self._lines[0].condition is None
        if sum(line.condition is None for line in self._lines) > 1:
            raise Unreadable("several")
        if self._is_bare and any(piece.low or piece.high for piece in answer.pieces):
            self.caveat = Caveat(key.sentence("range_missing"))

    def _read(self, part: str) -> Iterator[_Line]:
        if rest := re.search(r"(?:,| and| und|, and) ([01])" + _OTHERWISE.pattern, part):
            yield from self._read(part[: rest.start()])
            yield _Line(self._formula(rest[1]), None)
        elif first := _RANGE_FIRST.fullmatch(part):
            yield _Line(self._formula(_HEAD.sub("", first[2])), self._condition(first[1]))
        elif bracketed := _RANGE_IN_BRACKETS.fullmatch(part):
            yield _Line(self._formula(bracketed[1].strip(" ,")), self._condition(bracketed[2]))
        elif _OTHERWISE.search(part) or not (joint := _BEFORE_CONDITION.search(part)):
            yield _Line(self._formula(_OTHERWISE.sub("", part)), None)
        else:
            condition = re.sub(r"^\s*(?:if|for|für|falls)\b", "", part[joint.end() :])
            yield _Line(self._formula(part[: joint.start()].strip(" ,")), self._condition(condition.strip()))

    def _condition(self, text: str) -> Relation:
        letter = self._letter
        if _EVERYWHERE.fullmatch(text):
            return Relation((letter,), ())
        if interval := re.fullmatch(rf"(?:{letter.name} ?(?:∈|in) ?)?([\[(])(.+)[,;] ?(.+)([\])])", text):
            opening, low, high, closing = interval.groups()
            text = f"{low} {'≤' if opening == '[' else '<'} {letter.name} {'≤' if closing == ']' else '<'} {high}"
        elif run := re.fullmatch(rf"{letter.name} ?(?:∈|in|=) ?\{{?([^{{}}]+)\}}?", text):
            first, *_, last = [*re.split(r"[,;] ?", run[1])] * 2
            text = f"{first} ≤ {letter.name} ≤ {'∞' if last.strip() == '…' else last}"
        text = re.sub(r"^[-−] ?(?:∞|inf\w*|oo) ?[<≤]=?|[<≤]=? ?\+?(?:∞|inf\w*|oo)$", "", text.strip())
        sides = _SIGN.split(text)
        terms = tuple(map(self._formula, sides[::2]))
        if terms.count(letter) != 1 or any(letter in walk(term) for term in terms if term != letter):
            raise Unreadable
        return Relation(terms, tuple(_SIGNS.get(sign, sign) for sign in sides[1::2]))

    def _formula(self, text: str) -> Expr:
        """The end of a chain of equations."""
        *_, last = "", *split_outside(text, "=")
        return read_formula(last.strip(), (self._letter.name, *self._key.worked.scope.symbols))


class FormulaForTable(StatedFunction):
    """A pmf as a formula, where the key is its table."""

    def __init__(self, text: str, key: Key, answer: Matrix) -> None:
        super().__init__(text, key, as_function(answer))

    def fit(self, answer: Answer) -> Fit:
        return super().fit(as_function(answer)) if isinstance(answer, Matrix) else Fit.NONE

    def doubt(self) -> str | None:
        return None


class Proportional(Response):
    """A density up to its constant: the formula after the last ∝."""

    def __init__(self, text: str, answer: Piecewise) -> None:
        self._text, self._letter = text.rpartition("∝")[2].rpartition("=")[2].strip(" ."), answer.letter
        self._formula = read_formula(self._text, (self._letter.name,))

    def reading(self) -> str:
        return f"∝ {self._text}"

    def fit(self, answer: Answer) -> Fit:
        if not isinstance(answer, Piecewise):
            return Fit.NONE
        (piece,) = answer.pieces
        density = evaluate(piece.formula)
        first, *others = (
            value_at(self._formula, {self._letter: point})
            / at_point(density, {self._letter.name: evaluate(point)})
            for point in map(piece.inside, _SHARES)
        )
        is_constant = first != 0 and all(same(normal(other / first), Fraction(1)) for other in others)
        return Fit.EXACT if is_constant else Fit.NONE


def as_function(table: Matrix) -> Piecewise:
    pieces, letter = [], Sym("k")
    for name, chance in table.rows[1:]:
        if (value := as_number(name)) is None or value.denominator > 1 or isinstance(chance, str):
            raise Unreadable
        pieces.append(Piece(as_expr(chance), number(value), number(value)))
    return Piecewise(letter, letter, tuple(pieces), "mass")


def other_spellings(text: str) -> Iterator[str]:
    """What was typed with too few brackets or signs: e^-2x for e^(−2x), and 1/√2 e^x for a product."""
    for exponent in (r"[\d.]*[a-z]\b", r"[\d.]*[a-z](?:\^2)?/\d+"):
        wide = re.sub(rf"\be\^([-−]?{exponent})", r"e^(\1)", re.sub(r"(?<=\d)e\^", " e^", text))
        if (spelled := re.sub(r"(?<=[\d)]) ?(?=e\^|exp\()", " * ", wide)) != text:
            yield spelled


def read_formula(text: str, names: Sequence[str]) -> Expr:
    """Arithmetic in these letters. Raises Unreadable."""
    spelled = {name: name for name in (*names, "pi")} | {GREEK[n]: n for n in (*names, "pi") if n in GREEK}

    def meant(node: Expr) -> Expr | None:
        if isinstance(node, Applied):
            return written_out(replace(node, args=tuple(rewrite(each, meant) for each in node.args)))
        if not isinstance(node, Name):
            return None
        if node.text in spelled:
            return Sym(spelled[node.text])
        if node.text == "e":
            return Call("exp", (number(1),))
        if not set(node.text) <= spelled.keys():
            raise Unreadable
        return Mul(tuple(Sym(spelled[letter]) for letter in node.text))

    # In 2xe^(−x), the e belongs to its exponent.
    text = re.sub(r"(?<=[^\W\d])(?<!\be)e\^", " e^", text) if "e" not in names else text
    for pattern, replacement in _FORMULA_SPELLINGS:
        text = pattern.sub(replacement, text)
    return rewrite(parse(text, tuple(spelled)), meant)


def plain_function(text: str, keeps_head: bool = False) -> str:
    """The text without LaTeX, its head and its brace."""
    if is_latex(text):
        text = detex(re.sub(r"\\(?:begin|end)\{d?cases\}", " ", text.replace("\n", " ")))
    text = normalised(text).strip(f" \n\t{BREAK}")
    text = text if keeps_head else _HEAD.sub("", text).strip()
    return text[1:].removesuffix("}") if text.startswith("{") else text


def _conclusion(text: str, answer: Piecewise) -> str:
    """The text from where it starts on the function that is asked for, such as f after the working for F."""
    text = plain_function(text, keeps_head=True)
    heads = list(_ANY_HEAD.finditer(text))
    others = [place for place, head in enumerate(heads) if head[0][0] not in _HEADS[answer.kind]]
    return text[heads[others[-1] + 1].start() :] if others and heads[others[-1] + 1 :] else text


def _lines_of(function: Piecewise, letter: Sym) -> list[_Line]:
    own: dict[Expr, Expr] = {function.letter: letter}
    return [
        _Line(with_values(piece.formula, own), replace(function, letter=letter).bounds(piece))
        for piece in function.pieces
    ]


def _values_of_symbols(key: Key, letter: Sym) -> Mapping[str, Value]:
    """Where the key is known to hold. Else whole numbers in the order of the alphabet, which suit n, and a < b."""
    names, checker = sorted(set(key.worked.scope.symbols) - {letter.name}), key.worked.derivation.checker
    known = checker.fixed_symbols() if checker else {}
    return {name: known.get(name, Fraction(5 + 3 * place)) for place, name in enumerate(names)}


def _in_letter(text: str, letter: str, symbols: Sequence[str]) -> str:
    """The text with our letter for the argument, if the student has chosen another."""
    own = set(re.findall(r"(?<![^\W\d])[a-z](?![^\W\d])", text)) - {"e", "f", *symbols}
    return re.sub(rf"(?<![^\W\d]){min(own)}(?![^\W\d])", letter, text) if len(own) == 1 else text


def _chosen(lines: list[_Line], point: Mapping[Expr, Expr]) -> Expr | None:
    """The formula that holds at the point."""
    for formula, condition in lines:
        if condition is not None:
            terms = tuple(as_expr(value_at(term, point)) for term in condition.terms)
            if is_true(Relation(terms, condition.signs)):
                return formula
    return next((formula for formula, condition in lines if condition is None), None)


def value_at(formula: Expr, point: Mapping[Expr, Expr]) -> Value:
    filled = with_values(formula, point)
    try:
        if holds_a(with_values(filled, {Sym("pi"): number(3)}), Sym):
            raise NoValue(formula)
        Budget().spend(filled)
        return evaluate(filled)
    except REFUSALS:
        raise Unreadable from None
