"""Typed arithmetic as a tree. Whatever is not a number stays a Name, for a reader to give meaning to.

The query grammar is strict so that a file means one thing; this one takes what students write.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from exactprob.core.expr.nodes import Add, Call, Div, Expr, Label, Mul, Neg, Pow, Vector, number
from exactprob.marking import limits
from exactprob.marking.limits import Unreadable, Unusable
from exactprob.marking.reading.calls import TRUTHS, Applied, known_call
from exactprob.marking.reading.splitting import split_outside
from exactprob.marking.reading.typed_numbers import Typed, lone_number, typed


@dataclass(frozen=True)
class Name(Label):
    """A word, or a word with its brackets such as P(A | B), as it was typed."""


NUMBER = r"(?:([0-9]+)(?:[.,]([0-9]+)|\.(?!\.))?|[.,]([0-9]+))(…)?(?:[eE]([-+−]?[0-9]{1,9}))?(?: ?(%|‰))?"
_NUMBER = re.compile(NUMBER)
_GROUPED = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}(?:(?:[ ']\d{3})+|(?:,\d{3}){2,}|(?:\.\d{3}){2,}|,\d{3}(?=\.\d))(?!\d)"
)
_ONE_GROUP = r"(?<![\d.,])([1-9]\d{0,2})[%s](\d{3})(?![\d%%]|[.,]\d)"
_EXPONENT = re.compile(r"(?:[0-9][eE]|10\^\(?)[-+−]?([0-9]{1,9})")
_CHOOSE = re.compile(r"(?<![\w.,^])(\d+) ?(choose|über|nCr|nPr|C|P) ?(\d+)\b")
_RAISED_CHOOSE = re.compile(r"(?<![\w)])[\^_]\(?(\d+)\)? ?([CP])_\(?(\d+)(?:(?<=\(\d)\)|(?<=\(\d\d)\))?")
_CALLED = re.compile(r"[^\W\d_][\w.]*(?=\()")
_KEYWORD = re.compile(r"([^\W\d][\w.]*) ?= ?")
_OVER_ALL = re.compile(r"(?:Π|prod(?:uct)?)(?: ?[_^](?:\([^()]*\)|\{[^{}]*\}|\w))* ?(?=[Pp]\()")
_REMAINDER = re.compile(r"(?:^|(?<=\())(\d+) mod (\d+)(?=\)|$)")
_WORD = re.compile(r"[^\W\d_]\w*")
_FUNCTION = re.compile(
    r"(sqrt|exp|ln|log_?2|log_?10|abs|floor|factorial|binomial|binom|comb|choose|nCr|C|min|max|Φ|Phi)(?= ?\()"
)
_BARE_FUNCTION = re.compile(r"√|(?:sqrt|ln|exp|log_2|log_10) |sqrt(?=\d)|[Ww]urzel(?: aus)?(?=[ (])")
_CALLS = dict.fromkeys(("binom", "comb", "choose", "nCr", "C"), "binomial") | dict.fromkeys(
    ("√", "wurzel", "wurzel aus"), "sqrt"
)
_CALLS["Φ"] = "Phi"
_TIMES = re.compile(r"\*(?!\*)|[×·•]|times\b|mal\b")
_LETTER_X = re.compile(r"[xX](?= ?[\d(.]| [Pp]\()")
_DIVIDED = re.compile(r"[/÷]|: ")
_SIGN = re.compile(r"[-+−]|plus\b|minus\b")
_POWER = re.compile(r"\^|\*\*")
_NORM = re.compile(r"(?:‖|\|\|)([^|‖]+)(?:‖|\|\|)")
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def read_number(match: re.Match[str], first: int = 1) -> Typed:
    """The number that NUMBER matched, with its groups starting at `first`."""
    whole, places, bare, dots, power, share = match.groups("")[first - 1 : first + 5]
    places = places or bare
    if len(whole) + len(places) > limits.NUMBER_DIGITS:
        raise Unusable("too_large")
    exponent = int(power.replace("−", "-") or 0) - len(places) - {"": 0, "%": 2, "‰": 3}[share]
    written = f"{whole or 0}{'.' if places else ''}{places}{dots}{'e' if power else ''}{power}{share}"
    return typed(int(whole + places), exponent, written, not (places or power or share), bool(dots))


def with_thousands(text: str, signs: str) -> str:
    """The other reading of 1,326: a thousand and more."""
    return re.sub(_ONE_GROUP % signs, r"\1\2", text)


def parse(text: str, symbols: tuple[str, ...] = ()) -> Expr:
    if sum(map(int, _EXPONENT.findall(text))) > limits.BITS // 3:
        raise Unusable("too_large")
    text = _REMAINDER.sub(r"(\1 - \2 * ⌊\1/\2⌋)", text).replace("⌊", "floor(").replace("⌋", ")")
    text = _GROUPED.sub(lambda match: re.sub(r"\D", "", match[0]), text)
    text = _CHOOSE.sub(_as_call, _RAISED_CHOOSE.sub(_as_call, text))
    return _Parser(text, symbols, 0).whole()


def _as_call(match: re.Match[str]) -> str:
    return f"{'nPr' if 'P' in match[2] else 'C'}({match[1]}; {match[3]})"


class _Parser:
    def __init__(self, text: str, symbols: tuple[str, ...], depth: int) -> None:
        self.text, self.symbols, self.depth, self.position = text.strip(), symbols, depth, 0

    def whole(self) -> Expr:
        tree = self.sum()
        if self.next():
            raise Unreadable
        return tree

    def inner(self, text: str) -> Expr:
        return _Parser(text, self.symbols, self.depth + 1).whole()

    def next(self) -> str:
        while self.text.startswith(" ", self.position):
            self.position += 1
        return self.text[self.position : self.position + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        self.next()
        match = pattern.match(self.text, self.position)
        self.position = match.end() if match else self.position
        return match

    def sum(self) -> Expr:
        terms: list[Expr] = []
        while (sign := self.take(_SIGN)) or not terms:
            terms.append(Neg(self.product()) if sign and sign[0] not in ("+", "plus") else self.product())
        return terms[0] if len(terms) == 1 else Add(tuple(terms))

    def product(self) -> Expr:
        factor, ends_in_quotient = self.fraction()
        factors, divisions = [factor], 0
        while True:
            if self.take(_DIVIDED):
                divisions += 1
                self.check_depth(divisions)
                factors[-1], ends_in_quotient = Div(factors[-1], self.fraction()[0]), True
                continue
            if not (self.take(_TIMES) or ("x" not in self.symbols and self.take(_LETTER_X))):
                if not self.is_juxtaposed():
                    return factors[0] if len(factors) == 1 else Mul(tuple(factors))
                if ends_in_quotient:
                    raise Unreadable("ambiguous")  # 1/2x
            factor, ends_in_quotient = self.fraction()
            divisions = 0
            if scientific := _scientific(factors[-1], factor):
                factors[-1] = scientific
            else:
                factors.append(factor)

    def is_juxtaposed(self) -> bool:
        following = self.next()
        if _SIGN.match(self.text, self.position):
            return False
        if following.isdigit():
            return self.text[: self.position].rstrip()[-1] in ")!"
        return following.isalpha() or following in ("(", "[", "√", "‖")

    def fraction(self) -> tuple[Expr, bool]:
        """Read a fraction.

        A slash without spaces binds first, so that 30/65 / 50/65 is a quotient of two fractions.
        """
        tree, slashes = self.power(), 0
        while self.is_tight_slash():
            self.position += 1
            tree, slashes = Div(tree, self.power()), slashes + 1
            if slashes > 2:
                raise Unreadable("ambiguous")
        return tree, slashes > 0

    def is_tight_slash(self) -> bool:
        return self.next() == "/" and " " not in self.text[self.position - 1 : self.position + 2]

    def check_depth(self, more: int = 0) -> None:
        if self.depth + more > limits.NESTING:
            raise Unusable("too_deep", most=limits.NESTING)

    def power(self) -> Expr:
        self.depth += 1
        self.check_depth()
        if sign := self.take(_SIGN):
            tree = self.power() if sign[0] in ("+", "plus") else Neg(self.power())
        else:
            tree = self.operand()
            if self.next() == "!":
                self.position += 1
                tree = Call("factorial", (tree,))
            if self.take(_POWER):
                exponent = self.power()
                is_e = tree == Name("e") and "e" not in self.symbols
                tree = Call("exp", (exponent,)) if is_e else Pow(tree, exponent)
            if self.next() == "%":
                self.position += 1
                tree = Div(tree, number(100))
        self.depth -= 1
        return tree

    def operand(self) -> Expr:
        if match := self.take(_NUMBER):
            return read_number(match)
        if (called := _CALLED.match(self.text, self.position)) and (name := known_call(called[0])):
            self.position = called.end()
            return self.pasted(name)
        if self.take(_OVER_ALL):
            self.position += 1
            return Name(f"ΠP({self.enclosed()})")
        if match := self.take(_FUNCTION):
            return self.call(_CALLS.get(match[1], match[1].replace("_", "")))
        if match := self.take(_BARE_FUNCTION):
            name = match[0].strip().replace("_", "").lower()
            return Call(_CALLS.get(name, name), (self.operand() if self.next() == "(" else self.power(),))
        if match := self.take(_CALLED) or self.take(_WORD):
            return self.named(match[0])
        if match := self.take(_NORM):
            return Call("norm", (self.inner(match[1]),))
        if self.next() == "|":
            end = self.text.find("|", self.position + 1)
            if end < 0:
                raise Unreadable
            inside, self.position = self.text[self.position + 1 : end], end + 1
            return Name(f"|{inside}|") if _WORD.search(inside) else Call("abs", (self.inner(inside),))
        members = self.members(self.enclosed(), r";|,(?= )|(?<!\d),|,(?!\d)")
        return members[0] if len(members) == 1 else Vector(members)

    def named(self, word: str) -> Expr:
        following = self.text[self.position : self.position + 2]
        is_call = following[:1] in ("(", "[") or (word in ("P", "p", "Pr") and following == " (")
        if not is_call or word in self.symbols or word in ("π", "pi") or set(word) <= set(self.symbols):
            return Name(word)
        return Name(f"{word}({self.enclosed()})")

    def enclosed(self) -> str:
        """The text between the bracket that opens here and its partner."""
        closing, depth = _CLOSING.get(self.next()), 0
        for end in range(self.position, len(self.text) if closing else 0):
            depth += (self.text[end] in "([{") - (self.text[end] in ")]}")
            self.check_depth(depth // 2)
            if not depth and self.text[end] == closing:
                start, self.position = self.position, end + 1
                return self.text[start + 1 : end]
        raise Unreadable

    def members(self, text: str, separator: str) -> tuple[Expr, ...]:
        parts = split_outside(text, separator) if "," in text or ";" in text else [text]
        if not parts:
            raise Unreadable
        return tuple(_Parser(part, self.symbols, self.depth).whole() for part in parts)

    def pasted(self, name: str) -> Expr:
        """A call from code. A comma parts its arguments, unless it is a decimal comma beside ; or in a root."""
        inside = self.enclosed()
        is_decimal = ";" in inside or name in ("sqrt", "wurzel", "exp", "ln")
        args: list[Expr] = []
        keywords = []
        for part in split_outside(inside, ";" if is_decimal else ","):
            keyword = _KEYWORD.match(part)
            text = part[keyword.end() :] if keyword else part
            if ends := re.fullmatch(r"(\w+):(\w+)", text):
                args.append(Applied("span", (self.inner(ends[1]), self.inner(ends[2])), ("", "")))
            else:
                args.append(number(TRUTHS[text]) if text in TRUTHS else self.inner(text))
            keywords.append(keyword[1] if keyword else "")
        return Applied(name, tuple(args), tuple(keywords))

    def call(self, name: str) -> Expr:
        several = name in ("binomial", "min", "max")
        arguments = self.members(self.enclosed(), "[;,]" if name == "binomial" else ";|, ")
        if (len(arguments) > 1) != several:
            raise Unreadable
        return Call("multinomial" if name == "binomial" and len(arguments) > 2 else name, arguments)


def _scientific(mantissa: Expr, scale: Expr) -> Typed | None:
    """1.2 × 10^-5 as one number, so that it is judged at its own digits."""
    if not (isinstance(mantissa, Typed) and isinstance(scale, Pow) and isinstance(scale.base, Typed)):
        return None
    exponent = lone_number(scale.exponent)
    if scale.base.written != "10" or exponent is None or not exponent.is_whole or mantissa.is_percentage:
        return None
    return mantissa.shifted(exponent.mantissa, f"{mantissa.written}e{exponent.mantissa}")
