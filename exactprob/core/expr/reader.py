"""Giving a parsed query its meaning: which words are variables, values, events or symbols."""

from __future__ import annotations

from collections.abc import Callable

from exactprob.core.errors import InputError, listed, quoted, suggestion, unknown
from exactprob.core.exact.numbers import as_number
from exactprob.core.expr import functions
from exactprob.core.expr.domains import TRUE, Variable
from exactprob.core.expr.events import (
    Aggregate,
    And,
    In,
    Is,
    Not,
    Or,
    Prob,
    Var,
    at_index,
    both,
    variables_in,
)
from exactprob.core.expr.grammar import Word, parse
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Call,
    Div,
    Expr,
    Label,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    SetOf,
    Sym,
    Vector,
    as_written,
    relation,
)
from exactprob.core.expr.numeric import AGGREGATES, refuse_division_by_zero, require_numbers
from exactprob.core.expr.scope import Index, Scope, Signature
from exactprob.core.expr.splits import read_best_split
from exactprob.core.expr.symbols import Least
from exactprob.core.expr.walking import holds_a, rewrite, walk

_MIRRORED = {"<": ">", "≤": "≥", "=": "=", "≥": "≤", ">": "<"}
_OPERATIONS = (Add, Neg, Mul, Div, Pow)


def reader_of(scope: Scope) -> Reader:
    return (scope.reader or Reader)(scope)


def read_query(text: str, scope: Scope) -> Expr:
    """A Prob, an Ask, or arithmetic on them."""
    return reader_of(scope).query(parse(text, scope))


def read_event(text: str, scope: Scope) -> Expr:
    return reader_of(scope).event(parse(text, scope))


def spelling(raw: Expr) -> str | None:
    """The text of a parsed word or number, such as Long, -1 or 1/2."""
    match raw:
        case Word(text, _, None) | Num(_, str(text)):
            return text
        case Neg(Num(_, str(text))):
            return f"-{text}"
        case Div(top, Num(_, str(bottom))) if not isinstance(top, Word) and spelling(top):
            return f"{spelling(top)}/{bottom}"
    return None


class Reader:
    """Turns the parser's words into nodes. A topic with forms of its own names a subclass in its scope."""

    aggregates: tuple[str, ...] = AGGREGATES

    def __init__(self, scope: Scope, in_aggregate: bool = False) -> None:
        self.scope, self.in_aggregate = scope, in_aggregate

    def query(self, raw: Expr) -> Expr:
        queries = self.scope.queries
        if isinstance(raw, Word) and raw.text in queries and raw.text not in self.scope.symbols:
            raw = Ask(raw.text)
        if isinstance(raw, Ask):
            return self.call(raw)
        if isinstance(raw, _OPERATIONS):
            return _with_operands(raw, self.query)
        if (constant := self.constant(raw)) is not None:
            return constant
        raise self.no_query(raw.text if isinstance(raw, Word) else None)

    def call(self, raw: Ask) -> Expr:
        """A name with brackets, in the place of a query."""
        if raw.name in ("P", "p", "Pr"):
            if not raw.args:
                raise InputError("P() has no event. Write one between the brackets.")
            return Prob(self.all_of(raw.args), self.all_of(raw.given) if raw.given else None)
        if raw.name in self.scope.queries:
            return self.ask(raw, self.scope.queries[raw.name])
        if self.is_function(raw):
            return self.function(raw, tuple(map(self.query, raw.args)))
        raise self.no_query(raw.name)

    def no_query(self, name: str | None) -> InputError:
        if name is None or name in self.scope.names or (self.scope.index and name in self.aggregates):
            return InputError(
                "this is an event or a variable, not a question. Put it in P(…) or expectation(…)."
            )
        return unknown("query", name, ["P", *self.scope.queries])

    def ask(self, raw: Ask, signature: Signature) -> Ask:
        if signature.arguments == "least":
            return self.least(raw)
        if signature.arguments == "split":
            return read_best_split(self, raw)
        if signature.arguments == "term" and len(raw.args) != 1:
            raise InputError(f"{raw.name} takes one variable, as in {raw.name}(X) or {raw.name}(X | event).")
        if signature.arguments == "terms" and len(raw.args) not in (1, 2):
            raise InputError(
                f"{raw.name} takes one variable or two, as in {raw.name}(X) or {raw.name}(X, Y)."
            )
        readers = {"labels": self.label, "parts": self.part, "random": self.random}
        readers["law"] = Reader(Scope(is_open=True)).event
        condition = readers.get(signature.arguments, self.event)
        argument = self.term if signature.arguments in ("term", "terms") else condition
        return signature.of(*map(argument, raw.args), given=tuple(map(condition, raw.given)))

    def least(self, raw: Ask) -> Least:
        """A search for a symbol's value. A plain number in its comparison goes to the right."""
        match raw:
            case Ask(_, (Word(name), Relation((_, _) as sides, (sign,))), ()) if sign in _MIRRORED:
                if name not in self.scope.symbols:
                    raise InputError(
                        f'{name} is not a symbol. Add symbols = ["{name}"] at the top of the file.'
                    )
                left, right = map(self.query, sides)
                if holds_a(Vector((left, right)), Least):
                    raise InputError(f"{raw.name} cannot stand inside itself. Ask one question for each.")
                is_turned = not holds_a(left, Prob, Ask, Sym)
                condition = (
                    relation(right, _MIRRORED[sign], left) if is_turned else relation(left, sign, right)
                )
                variables = () if self.scope.index else tuple(self.scope.variables.values())
                return Least(raw.name, (Sym(name), condition), variables=variables)
        raise InputError(f"{raw.name} takes a symbol and one comparison. Write {raw.name}(n, P(…) > 1/2).")

    def label(self, raw: Expr) -> Expr:
        if isinstance(raw, Ask):
            declared = self.scope.queries.get(raw.name)
            return self.ask(raw, Signature(raw.name, "labels", symbol=declared.symbol if declared else None))
        if (text := spelling(raw)) is None:
            raise InputError("a plain name or number is needed here. Put it in quotes if it holds signs.")
        return Label(text)

    def part(self, raw: Expr) -> Expr:
        """An argument of independent: a variable, a term or an event."""
        variable = self.scope.variables.get(raw.text) if isinstance(raw, Word) else None
        is_variable = (variable and not variable.is_event) or self.term_named(raw)
        if is_variable or isinstance(raw, (Ask, Add, Mul, Div, Pow)):
            return self.term(raw)
        return self.event(raw)

    def random(self, raw: Expr) -> Expr:
        term = self.variable_named(raw) or self.part(raw)
        if not variables_in(term):
            raise InputError("a variable belongs here, and not a number. Name one, as in entropy(X).")
        return term

    def constant(self, raw: Expr) -> Expr | None:
        if isinstance(raw, Word) and raw.text in self.scope.symbols:
            return Sym(raw.text)
        text = spelling(raw)
        return as_written(text) if text and as_number(text) is not None else None

    def is_function(self, raw: Ask) -> bool:
        """Whether this calls a function. With one argument, min and max run over the index instead."""
        return functions.spelled(raw.name) is not None and (
            raw.name not in self.aggregates or len(raw.args) > 1
        )

    def function(self, raw: Ask, args: tuple[Expr, ...]) -> Expr:
        name = functions.spelled(raw.name) or raw.name
        count = functions.FUNCTIONS[name].arity or len(args)
        if len(args) != count or raw.given:
            noun = "argument" if count == 1 else "arguments"
            raise InputError(f"{raw.name} takes {count} {noun}. Check its brackets.")
        return Call(name, args)

    def all_of(self, raws: tuple[Expr, ...]) -> Expr:
        return both(*map(self.event, raws))

    def event(self, raw: Expr) -> Expr:
        match raw:
            case And(parts) | Vector(parts):
                return self.all_of(parts)
            case Or(parts):
                return Or(tuple(map(self.event, parts)))
            case Not(inner):
                return Not(self.event(inner))
            case Relation((left, SetOf(items)), _):
                return self.membership(left, items)
            case Relation((left, right), ("=" | "≠" as sign,)) if found := self.equality(left, right):
                return found if sign == "=" else Not(found)
            case Relation():
                return self.comparison(raw)
        if isinstance(raw, Word):
            return self.word_alone(raw)
        if text := spelling(raw):
            return self.word_alone(Word(text))
        raise InputError("a number stands where an event is needed. Compare it, as in X + Y = 7.")

    def word_alone(self, word: Word) -> Expr:
        scope, text = self.scope, word.text
        if text in scope.events and word.index is None:
            return scope.events[text]
        if text in scope.families:
            member = self.var(Variable.event(text), word.index)
            return at_index(scope.families[text], member.index)
        if text in scope.terms:
            raise InputError(f"{text} is a variable, not an event. Compare it, as in {text} = 1.")
        variable, owners = scope.variables.get(text), scope.owners.get(text, [])
        if variable and variable.true_value:
            return scope.equals(self.var(variable, word.index), variable.true_value)
        if len(owners) == 1:
            return scope.equals(self.var(owners[0], word.index), owners[0].value(text))
        if owners:
            names = listed(owner.name for owner in owners)
            raise InputError(
                f"{quoted(text)} is a value of {names}. Say which, as in {owners[0].name} = {text}."
            )
        if variable:
            example = variable.values[0] if variable.values else "…"
            raise InputError(
                f"{text} is a variable, not an event. Give it a value, as in {text} = {example}."
            )
        if scope.is_open and as_number(text) is None:
            return Is(Var.of(Variable.event(text), word.index), TRUE)
        raise self.unknown_name(text)

    def unknown_name(self, text: str) -> InputError:
        scope = self.scope
        near = suggestion(text, sorted(scope.names))
        known = (
            f" The variables are {listed(scope.variables)}." if scope.variables else " Check its spelling."
        )
        return InputError(f"nothing is called {quoted(text)}.{near}{known}")

    def var(self, variable: Variable, number: int | None) -> Var:
        index, name = self.scope.index, variable.name
        if index is None:
            if number is not None:
                raise InputError(
                    f"{name}[{number}] has a number, but there is one {name}. Write {name} alone."
                )
            return Var.of(variable)
        if number is None and index.count != 1 and not self.in_aggregate:
            raise InputError(_which_one(name, index))
        if number is not None and not index.first <= number <= (number if index.last is None else index.last):
            end = "on" if index.last is None else f"to {index.last}"
            raise InputError(
                f"there is no {index.noun} {number}. {index.noun.capitalize()}s are numbered from {index.first} {end}."
            )
        return Var.of(variable, None if index.count == 1 else number)

    def variable_named(self, raw: Expr) -> Var | None:
        if isinstance(raw, Word) and raw.text in self.scope.variables:
            return self.var(self.scope.variables[raw.text], raw.index)
        return term if isinstance(term := self.term_named(raw), Var) else None

    def term_named(self, raw: Expr) -> Expr | None:
        if not isinstance(raw, Word) or raw.is_quoted or raw.text not in self.scope.terms:
            return None
        if raw.index is not None:
            raise InputError(f"{raw.text} is a single variable. Write it without [{raw.index}].")
        return self.scope.terms[raw.text]

    def equality(self, left: Expr, right: Expr) -> Expr | None:
        """variable = value, either way round; None for any other comparison."""
        for one, other in ((left, right), (right, left)):
            var, text = self.variable_named(one), spelling(other)
            if var is None or text is None or self.term_named(other):
                continue
            is_variable = text in self.scope.variables and not (isinstance(other, Word) and other.is_quoted)
            if is_variable and text in var.domain.spellings:
                raise InputError(
                    f"{text} is both a variable and a value of {var.name}. Quote it for the value."
                )
            if text in var.domain.spellings or not (
                text in self.scope.variables or text in self.scope.symbols
            ):
                return self.scope.equals(var, var.domain.value(text))
            if var.domain.values is None and not is_variable:
                return Is(var, text)
        is_new = isinstance(left, Word) and left.text not in self.scope.names
        if self.scope.is_open and is_new and (text := spelling(right)):
            return Is(Var.of(Variable(spelling(left) or "", None)), text)
        return None

    def membership(self, left: Expr, items: tuple[Expr, ...]) -> Expr:
        var, texts = self.variable_named(left), [spelling(item) for item in items]
        if var and all(text is not None for text in texts):
            return In(var, tuple(dict.fromkeys(var.domain.value(text or "") for text in texts)))
        return Or(tuple(self.event(relation(left, "=", item)) for item in items))

    def comparison(self, raw: Relation) -> Expr:
        words = [node for node in walk(raw) if isinstance(node, Word)]
        named = [self.scope.variables.get(word.text) for word in words]
        named += (var.domain for var in variables_in(*map(self.term_named, words)))
        ranked = next((variable for variable in named if variable and variable.ranks), None)
        terms = [self.side(term, ranked) for term in raw.terms]
        for term in terms:
            refuse_division_by_zero(term)
        return self.compared(terms, raw.signs)

    def compared(self, terms: list[Expr], signs: tuple[str, ...]) -> Expr:
        """The comparison of terms that have been read."""
        are_labels = set(signs) <= {"=", "≠"} and all(isinstance(term, Var) for term in terms)
        for term in () if are_labels else terms:
            require_numbers(term, ranks_suffice=True)
        return Relation(tuple(terms), signs)

    def side(self, raw: Expr, ranked: Variable | None) -> Expr:
        if ranked and isinstance(raw, Word) and raw.text in ranked.spellings and as_number(raw.text) is None:
            return Label(ranked.value(raw.text), ranked.ranks[ranked.value(raw.text)])
        return Vector(tuple(map(self.term, raw.items))) if isinstance(raw, Vector) else self.term(raw)

    def term(self, raw: Expr) -> Expr:
        if found := self.variable_named(raw) or self.term_named(raw) or self.constant(raw):
            return found
        if isinstance(raw, Word):
            if raw.text in self.scope.names:
                raise InputError(
                    f"{quoted(raw.text)} is not a variable or a number. Compare values with = or in."
                )
            raise self.unknown_name(raw.text)
        if isinstance(raw, _OPERATIONS):
            return _with_operands(raw, self.term)
        if not isinstance(raw, Ask):
            raise InputError(
                "an event stands where a number is needed. Use a variable, or P(…) for the event."
            )
        if self.is_function(raw):
            return self.function(raw, tuple(map(self.term, raw.args)))
        if raw.name not in self.aggregates:
            known = (*(self.aggregates if self.scope.index else ()), *functions.spellings())
            raise unknown("function", raw.name, dict.fromkeys(known))
        return self.aggregate(raw)

    def aggregate(self, raw: Ask) -> Expr:
        index = self.scope.index
        if index is None or index.last is None:
            raise InputError(
                f"{raw.name}(…) runs over repeated draws, and this model has none. Leave it out."
            )
        if self.in_aggregate:
            raise InputError(f"{raw.name}(…) runs over all {index.noun}s, and cannot be nested.")
        if raw.given or not raw.args or (len(raw.args) > 1 and raw.name != "count"):
            raise InputError(f"{raw.name} takes one argument, as in count(X = 1) or sum(X).")
        each = type(self)(self.scope, in_aggregate=True)
        return Aggregate(raw.name, each.all_of(raw.args) if raw.name == "count" else each.term(raw.args[0]))


def _which_one(name: str, index: Index) -> str:
    if index.count is None:
        return f"{name} needs a {index.noun}. Say which, as in {name}[{index.first}]."
    return f"there are {index.count} {index.noun}s. Say which, as in {name}[{index.first}], or use count(…) or sum(…)."


def _with_operands(raw: Expr, read: Callable[[Expr], Expr]) -> Expr:
    """Arithmetic with each operand read. The minus of x - 3 stays an operator, not the sign of a number."""
    if isinstance(raw, Add):
        return Add(tuple(Neg(read(t.operand)) if isinstance(t, Neg) else read(t) for t in raw.terms))
    return rewrite(raw, lambda node: None if node is raw else read(node))
