"""Expressions in a style and a notation. Brackets come from precedence, so printed arithmetic reads back."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from exactprob.core.derivation.information import MEASURES
from exactprob.core.exact.rounding import Digits
from exactprob.core.exact.values import digits
from exactprob.core.expr import events as ev
from exactprob.core.expr import nodes as ex
from exactprob.core.expr.functions import FUNCTIONS
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.walking import walk
from exactprob.core.settings import Notation
from exactprob.render.math.digits import (
    abbreviated,
    in_chosen_form,
    is_scientific,
    shown_digits,
    summed_alike,
)
from exactprob.render.math.events import (
    as_plain_event,
    event_form,
    is_named_event,
    unlike_a_variable,
    with_names,
)
from exactprob.render.math.functions import exponent_form, function_form, function_name, query_name
from exactprob.render.math.precedence import level_of
from exactprob.render.math.style import Box, Level, Style, joined
from exactprob.render.phrases import template

_TALLEST_COLUMN = 7
_FENCES = {"bars": "||", "double_bars": "‖‖", "floor": "⌊⌋"}
_EVENTS = (ev.Var, ev.Is, ev.In, ev.Not, ev.Alias, ev.Has)


# One member of a sum, product or list: what goes before it, the member, and the level it needs.
Part = tuple[Box, Expr, Level]
NOTHING = Box("", 0)


def _after_minus(operand: Expr) -> Level:
    return Level.NEGATIVE if isinstance(operand, ex.Big) else Level.PRODUCT


def _is_plain_fraction(node: Expr) -> bool:
    return isinstance(node, ex.Div) and isinstance(node.top, ex.Num) and isinstance(node.bottom, ex.Num)


class MathPrinter:
    def __init__(self, style: Style, notation: Notation) -> None:
        self.style, self.notation = style, notation
        self.comma = style.mark(";" if notation.decimal == "," else ",")
        # Layout tries a node in several ways. Keeping the node keeps its id from being reused.
        self._shown: dict[tuple[int, bool], tuple[Expr, Box]] = {}
        self._named: dict[int, tuple[Expr, Expr]] = {}
        self._plain_events: dict[int, tuple[Expr, Expr]] = {}
        self._otherwise = ex.Label(template("common.otherwise", notation.language))
        self._textbook_form = notation.names.scope.printed_as if notation.names else None

    def printed(self, node: Expr) -> Expr:
        """What is printed for the node: its name if it has one, and a result in the form that was chosen."""
        names = self.notation.names
        if isinstance(node, ex.At):
            return self.printed(node.term)
        if isinstance(node, ex.Num | ex.Div) and node.is_result:
            return in_chosen_form(node, self.notation)
        if self._textbook_form and (form := self._textbook_form(node)):
            node = self._named.setdefault(id(node), (node, form))[1]
            if not isinstance(node, ev.Is | ev.Not):
                return node
        if isinstance(node, ev.Is | ev.Not) and (event := as_plain_event(node, self.notation)):
            node = self._plain_events.setdefault(id(node), (node, event))[1]
        if isinstance(node, ex.Num) or not (names and names.by_meaning):
            return node.content if isinstance(node, ex.Unnamed) else node
        if id(node) not in self._named:
            shown = with_names(node, names)
            if isinstance(node, ex.Unnamed):
                shown = copy(shown)  # since the original still prints as its name
            self._named[id(node)], self._named[id(shown)] = (node, shown), (shown, shown)
        return self._named[id(node)][1]

    def is_rounded(self, node: Expr) -> bool:
        """Whether any number in it is printed with digits cut off, so that ≈ must stand beside it."""
        parts = map(self.printed, walk(node, (ev.Prob, ex.Num, ex.Rounded, ex.Elided, ex.Integral)))
        return any(map(self._is_cut, parts))

    def _is_cut(self, part: Expr) -> bool:
        if isinstance(part, ex.Rounded):
            return not shown_digits(part, self.notation).exact
        return isinstance(part, ex.Roughly)

    def show(self, node: Expr, needs: Level = Level.LIST, inline: bool = False) -> Box:
        """`inline` keeps a fraction of plain numbers on one line, as inside another fraction."""
        key = (id(node), inline)
        if key not in self._shown:
            self._shown[key] = node, self._form(self.printed(node), inline)
        box = self._shown[key][1]
        return self.style.brackets("(", box, ")") if needs and self.level(node, inline) < needs else box

    def with_column(self, node: Expr, room: float) -> Box | None:
        """P(… | …) or score(… | …) with its evidence in a column, if it has enough of it and that fits."""
        match node := self.printed(node):
            case ex.Known(shown):
                return self.with_column(shown, room)
            case ev.Prob(event, given) if given:
                head, asked, evidence = self._probability_sign(), self._listed(event), self._listed(given)
            case ex.Ask(name, asked, evidence) if name not in ("expectation", "variance"):
                head = query_name(self, node)
            case _:
                return None
        if len(evidence) < 3 or not asked:
            return None
        front = self._joined(self._list(asked, (), self.style.mark(",")), False, "…")
        box = joined((head, self.style.conditional(front, self.column(evidence))))
        return box if box.width <= room else None

    def column(self, events: Sequence[Expr]) -> Box:
        members = [self.show(event, Level.RELATION) for event in events]
        across = -(-len(members) // _TALLEST_COLUMN)
        rows = (members[start : start + across] for start in range(0, len(members), across))
        return self.style.column([joined(row, self.style.mark(",")) for row in rows])

    def level(self, node: Expr, inline: bool = False) -> Level:
        return level_of(self, node, inline)

    def parts(self, node: Expr) -> list[Part] | None:
        """The members of a form that can be broken across lines."""
        style = self.style
        match node := self.printed(node):
            case ex.Add(terms):
                terms = summed_alike(terms, self.notation)
                return [(NOTHING, terms[0], Level.SUM), *map(self._term, terms[1:])]
            case ex.Mul(factors):
                first = Level.NEGATIVE if isinstance(factors[0], ex.Neg | ex.Num) else Level.PRODUCT
                rest = [self._factor(node, index) for index in range(1, len(factors))]
                return [(NOTHING, factors[0], first), *rest]
            case ex.Relation(terms, signs):
                first = Level.LOGIC if is_named_event(self.printed(terms[0])) else Level.SUM  # A ∩ B = {…}
                return [(NOTHING, terms[0], first), *map(self._related, terms, signs, terms[1:])]
            case ex.Case(formula, None):
                return [(NOTHING, formula, Level.SUM), (style.word(" "), self._otherwise, Level.LIST)]
            case ex.Case(formula, Expr() as condition):
                joint = style.keyword(template("common.for", self.notation.language))
                return [(NOTHING, formula, Level.SUM), (joint, condition, Level.LIST)]
            case ev.And(members) | ev.Or(members) if members:
                conjunction = isinstance(node, ev.And)
                if all(map(is_named_event, members)):
                    between = style.sign("∩" if conjunction else "∪")
                else:
                    between = style.keyword(
                        template(f"common.{'and' if conjunction else 'or'}", self.notation.language)
                    )
                return [
                    (between if i else NOTHING, member, Level.RELATION) for i, member in enumerate(members)
                ]
        return None

    def enclosed(self, node: Expr) -> tuple[Box, str, list[Part], str] | None:
        """A form like P(…, … | …): its name, opening bracket, members and closing bracket."""
        match node := self.printed(node):
            case ev.Prob(event, given):
                members = self._list(self._listed(event), self._listed(given), self.style.mark(","))
                return self._probability_sign(), "(", members, ")"
            case ex.Ask("expectation", args, given):
                return self.style.letter("E"), "[", self._list(args, given, self.style.mark(",")), "]"
            case ex.Ask("quantile", (term, level), given):
                head = self.style.subscript(self.style.letter("q"), self.show(level, inline=True))
                return head, "(", self._list((term,), given, self.style.mark(",")), ")"
            case ex.Ask(name, args, given) if args or given:
                if name in MEASURES:
                    args, given = tuple(map(ev.as_variable, args)), tuple(map(unlike_a_variable, given))
                return query_name(self, node), "(", self._list(args, given, self.style.mark(",")), ")"
            case ev.Aggregate(name, argument):
                return (
                    self.style.function(name),
                    "(",
                    self._list(self._listed(argument), (), self.style.mark(",")),
                    ")",
                )
            case ex.Call(name, args) if FUNCTIONS[name].form == "named":
                return function_name(self, name), "(", self._list(args, (), self.comma), ")"
            case ex.Call(name, args) if fence := _FENCES.get(FUNCTIONS[name].form):
                return NOTHING, fence[0], self._list(args, (), self.comma), fence[1]
            case ex.FunctionOf(head, args, given):
                return self.show(head), "(", self._list(args, given, self.comma), ")"
            case ex.Cases(lines) if not self.style.stacks_fractions:
                return NOTHING, "{", self._list(lines, (), self.style.mark(";")), "}"
            case ev.Size(event):
                return NOTHING, "|", self._list((event,), (), self.comma), "|"
            case ex.Vector(items):
                return NOTHING, "(", self._list(items, (), self.comma), ")"
            case ex.SetOf(items) if items:
                return NOTHING, "{", self._list(items, (), self.comma), "}"
        return None

    def operator(self, node: ex.Big) -> Box:
        below, above = (
            self.show(limit, inline=True) if limit else None for limit in (node.below, node.above)
        )
        return self.style.big(node.operator, below, above)

    def _probability_sign(self) -> Box:
        sign = self.notation.probability
        return self.style.word(sign) if sign == "ℙ" else self.style.function(sign)

    def _listed(self, event: Expr | None) -> tuple[Expr, ...]:
        """The events that commas part inside P(…)."""
        if event is None:
            return ()
        event = self.printed(event)
        is_one = self.notation.joint == "∩" and is_named_event(event)
        return event.parts if isinstance(event, ev.And) and event.parts and not is_one else (event,)

    def _list(self, members: Sequence[Expr], given: Sequence[Expr], comma: Box) -> list[Part]:
        before = [comma if index else NOTHING for index in range(len(members))]
        before += [comma if index else self.style.sign("|") for index in range(len(given))]
        alone = len(members) <= 1 and len(given) <= 1
        needs = Level.LIST if alone else Level.RELATION
        return [(mark, member, needs) for mark, member in zip(before, (*members, *given), strict=True)]

    def _related(self, left: Expr, sign: str, right: Expr) -> Part:
        is_roughly = sign == "=" and (self.is_rounded(left) or self.is_rounded(right))
        return self.style.sign("≈" if is_roughly else sign), right, Level.SUM

    def _term(self, term: Expr) -> Part:
        term = self.printed(term)
        if isinstance(term, ex.Neg):
            return self.style.sign("−"), term.operand, _after_minus(term.operand)
        if isinstance(term, ex.Elided):
            return self.style.sign("+"), term, Level.ATOM
        positive = isinstance(term, ex.Big) or (
            isinstance(term, ex.Rounded) and digits(term.value, 1).mantissa > 0
        )
        return self.style.sign("+"), term, Level.NEGATIVE if positive else Level.PRODUCT

    def _factor(self, node: ex.Mul, index: int) -> Part:
        before, factor = map(self.printed, node.factors[index - 1 : index + 1])
        if not node.tight and not isinstance(factor, ex.Big | ex.Rounded):
            return self.style.sign(self.notation.product), factor, Level.PRODUCT
        lead = factor.base if isinstance(factor, ex.Pow) else factor
        bracketed = self.level(lead) < Level.PRODUCT and not isinstance(lead, ex.Big)
        tight = node.tight and (
            bracketed or not isinstance(lead, ex.Num | ex.Div | ex.Rounded | ex.Mul | ex.Elided)
        )
        if not self.style.stacks_fractions:
            # On one line, "b h" would read as a name and "1/2 x" as a denominator.
            after_number = isinstance(before, ex.Num) and not isinstance(lead, ex.Ask | ev.Prob | ex.Big)
            tight = (
                tight
                and not isinstance(before, ex.Div)
                and (after_number or (bracketed and self.level(before) < Level.PRODUCT))
            )
        last_big = isinstance(factor, ex.Big) and index == len(node.factors) - 1
        needs = (
            Level.NEGATIVE
            if last_big or (isinstance(factor, ex.Rounded) and digits(factor.value, 1).mantissa > 0)
            else Level.PRODUCT
        )
        if tight:
            is_word = isinstance(lead, ex.Call) and lead.name == "ln"
            return (
                NOTHING
                if bracketed or (isinstance(before, ex.Num) and not is_word)
                else self.style.mark("thin"),
                factor,
                needs,
            )
        return self.style.sign(self.notation.product), factor, needs

    def _coefficients_bracketed(self, parts: list[Part]) -> list[Part]:
        """(1/2) x, since 1/2 x on one line may be read as 1/(2x)."""
        unsigned = (NOTHING, self.style.mark("thin"))
        is_followed = (*(joint in unsigned for joint, _, _ in parts[1:]), False)
        return [
            (joint, member, Level.POWER if tight and _is_plain_fraction(self.printed(member)) else needs)
            for (joint, member, needs), tight in zip(parts, is_followed, strict=True)
        ]

    def _joined(self, parts: Sequence[Part], inline: bool, dots: str) -> Box:
        boxes: list[Box] = []
        for before, member, needs in parts:
            is_elided = isinstance(member, ex.Elided)
            boxes += before, self.style.mark(dots) if is_elided else self.show(member, needs, inline)
        return joined(boxes)

    def _form(self, node: Expr, inline: bool) -> Box:
        style = self.style
        # The commonest nodes come first.
        if isinstance(node, ex.Num):
            return self._digits(node.written or abbreviated(node.value.numerator))
        if isinstance(node, ex.Div):
            return self._fraction(node, inline)
        if isinstance(node, _EVENTS):
            return event_form(self, node)
        if parts := self.parts(node):
            return self._joined(self._coefficients_bracketed(parts) if inline else parts, inline, "⋯")
        if enclosed := self.enclosed(node):
            head, opening, members, closing = enclosed
            return joined((head, style.brackets(opening, self._joined(members, inline, "…"), closing)))
        match node:
            case ex.Rounded():
                return self._decimal(shown_digits(node, self.notation), node.scientific)
            case ex.Sym(name, bold):
                return style.letter(name, bold)
            case ex.Label("-" | "+" as sign):
                return style.as_sign(sign)
            case ex.Label(text):
                return style.word("−" if text == "-" else text)
            case ex.Known(shown) | ex.Roughly(shown):
                return self.show(shown, inline=inline)
            case ex.Boxed(content):
                return style.boxed(self.show(content, inline=inline))
            case ex.Neg(operand):
                return joined((style.mark("−"), self.show(operand, _after_minus(operand), inline)))
            case ex.Pow(base, exponent):
                return style.power(self.show(base, Level.ATOM, inline), exponent_form(self, exponent))
            case ex.Sub(base, indices):
                below = joined((self.show(index, inline=True) for index in indices), style.mark(","))
                return style.subscript(self.show(base, Level.ATOM), below)
            case ex.Big(body=body):
                return joined((self.operator(node), self.show(body, Level.NEGATIVE, inline)))
            case ex.Integral():
                return self._integral(node, inline)
            case ex.Infinite():
                return style.mark("∞")
            case ex.Cases(lines):
                conditions = (self.show(line.condition or self._otherwise, inline=True) for line in lines)
                formulas = (self.show(line.formula) for line in lines)
                return style.cases(list(zip(formulas, conditions, strict=True)))
            case ex.Call():
                return function_form(self, node, inline)
            case ex.Ask():
                return query_name(self, node)
            case ex.Elided():
                return style.mark("…")
            case ex.SetOf():
                return style.mark("∅")
        return event_form(self, node)

    def _integral(self, node: ex.Integral, inline: bool) -> Box:
        low, high = (self.show(limit, inline=True) for limit in (node.low, node.high))
        if isinstance(node, ex.Bracket):
            return self.style.between(self.show(node.body, inline=inline), low, high)
        return self.style.integral(
            low, high, self.show(node.body, Level.PRODUCT, inline), self.show(node.letter)
        )

    def _fraction(self, node: ex.Div, inline: bool) -> Box:
        style = self.style
        if style.stacks_fractions and not (inline and _is_plain_fraction(node)):
            return style.fraction(self.show(node.top, inline=True), self.show(node.bottom, inline=True))
        nested = any(isinstance(self.printed(part), ex.Div) for part in walk(node.top))
        top = self.show(node.top, Level.POWER if nested else Level.PRODUCT, inline)
        bottom = self.show(node.bottom, Level.POWER, inline)
        return (
            joined((top, bottom), style.mark("/")) if style.stacks_fractions else style.fraction(top, bottom)
        )

    def _digits(self, text: str) -> Box:
        return self.style.digits(text.replace(".", self.notation.decimal))

    def _decimal(self, shown: Digits, scientific: bool) -> Box:
        if not (scientific or is_scientific(shown)):
            return self._digits(shown.positional())
        scale = self.style.power(self._digits("10"), self._digits(str(shown.magnitude)))
        return joined((self._digits(shown.leading()), scale), self.style.sign(self.notation.product))
