"""The forms that queries on random variables add, and how a textbook prints them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactprob.core.derivation.information import MEASURES
from exactprob.core.derivation.world import SUMMARIES
from exactprob.core.errors import InputError
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Or, Prob, Var, at_index, variables_in
from exactprob.core.expr.grammar import Word
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Call,
    Div,
    Elided,
    Expr,
    FunctionOf,
    Label,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    Roughly,
    Sub,
    Sym,
    Vector,
    number,
    relation,
)
from exactprob.core.expr.reader import Reader
from exactprob.core.expr.scope import Signature
from exactprob.core.expr.walking import children, holds_a, node_count
from exactprob.topics.shared.named_laws import ONE, SPELLINGS

UNCORRECTED = Label("correction = false")
APPROXIMATIONS = ("normal_approx", "poisson_approx")
_LONGEST_EXPONENT = 12  # nodes; a longer one is printed as exp(…)


@dataclass(frozen=True, eq=False)
class Copies(Variable):
    """A variable with `count` independent copies. A tree carries it, since `with` may change the count."""

    count: Expr = ONE


def count_of(variable: Variable) -> Expr | None:
    return variable.count if isinstance(variable, Copies) else None


class VariableReader(Reader):
    """Every event is a comparison of numbers. Copies have W[1], sum(W), mean(W), min(W), max(W) and count(W > 5)."""

    aggregates = ("count", "sum", "mean", "min", "max")

    _is_in_probability = False  # where a moment may be a bound, as in P(X > expectation(X))

    def call(self, raw: Ask) -> Expr:
        if raw.name in ("mean", "E", "Var"):
            raise InputError(f"{raw.name}(…) is no question. Write expectation(…) or variance(…).")
        self._is_in_probability = raw.name in ("P", "p", "Pr")
        return super().call(raw)

    def constant(self, raw: Expr) -> Expr | None:
        if isinstance(raw, Word) and raw.text not in self.scope.names and raw.text in ("pi", "π", "e"):
            return Call("exp", (number(1),)) if raw.text == "e" else Sym("pi")
        return super().constant(raw)

    def term(self, raw: Expr) -> Expr:
        if isinstance(raw, Ask) and raw.name in SPELLINGS:
            raise InputError("a law stands alone. Give it a name of its own, and calculate with that name.")
        if isinstance(raw, Ask) and raw.name in self.scope.queries:
            if not self._is_in_probability or raw.name not in SUMMARIES:
                raise InputError(f"{raw.name}(…) cannot stand here. Ask for it, and put its value in.")
            return type(self)(self.scope).call(raw)
        term = super().term(raw)
        if isinstance(term, Div) and isinstance(term.top, Neg):
            return Neg(term.top.operand / term.bottom)
        if isinstance(term, Mul) and not any(isinstance(each, Num | Div | Neg) for each in term.factors[1:]):
            return replace(term, tight=True)  # 3x, however it was typed
        return (
            Call("exp", (term.exponent,))
            if isinstance(term, Pow) and term.base == Call("exp", (number(1),))
            else term
        )

    def unknown_name(self, text: str) -> InputError:
        if len(text) == 1 and text.islower():
            return InputError(
                f'nothing is called "{text}". If it is a symbol, add symbols = ["{text}"] at the top of the file.'
            )
        return super().unknown_name(text)

    def part(self, raw: Expr) -> Expr:
        return self.term(raw) if isinstance(raw, Neg) else super().part(raw)

    def equality(self, left: Expr, right: Expr) -> None:
        return None

    def membership(self, left: Expr, items: tuple[Expr, ...]) -> Expr:
        return Or(tuple(self.event(relation(left, "=", item)) for item in items))

    def compared(self, terms: list[Expr], signs: tuple[str, ...]) -> Expr:
        if any(isinstance(term, Vector) for term in terms):
            raise InputError("a list stands where one number is needed. Compare each variable on its own.")
        return Relation(tuple(terms), signs)

    def var(self, variable: Variable, number: int | None) -> Var:
        name, count = variable.name, count_of(variable)
        if count is None:
            return super().var(variable, number)
        if number is None and not self.in_aggregate:
            raise InputError(
                f"{name} has several copies. Say which, as in {name}[1], or write sum({name}) or mean({name})."
            )
        last = evaluate(count)
        if number is not None and (number < 1 or (isinstance(last, Fraction) and number > last)):
            raise InputError(f"there is no {name}[{number}]. The copies are numbered from 1 to {last}.")
        return Var.of(variable, number)

    def aggregate(self, raw: Ask) -> Expr:
        each = type(self)(self.scope, in_aggregate=True)
        is_count, is_plain = raw.name == "count", bool(raw.args) and not raw.given and not self.in_aggregate
        inner = (each.all_of(raw.args) if is_count else each.term(raw.args[0])) if is_plain else Label("")
        named = variables_in(inner)
        is_of_copies = len(named) == 1 and named[0].index is None and count_of(named[0].domain)
        if not is_of_copies or not (is_count or (inner == named[0] and len(raw.args) == 1)):
            example = "count(W > 5)" if is_count else f"{raw.name}(W)"
            other = " For a mean of one variable, write expectation(X)." if raw.name == "mean" else ""
            raise InputError(f"{raw.name}(…) runs over a variable with copies, as in {example}.{other}")
        if raw.name == "mean":
            return Aggregate("sum", inner) / (count_of(named[0].domain) or ONE)
        return Aggregate(raw.name, inner)

    def ask(self, raw: Ask, signature: Signature) -> Ask:
        if raw.name in APPROXIMATIONS:
            return self._approximation(raw, signature)
        for condition in raw.given:
            if (
                isinstance(condition, Word)
                and condition.text in self.scope.variables
                and raw.name not in ("independent", *MEASURES)
            ):
                letter = condition.text.lower()
                raise InputError(
                    f'a condition needs a value. Write {condition.text} = {letter}, with symbols = ["{letter}"].'
                )
        return super().ask(raw, signature)

    def _approximation(self, raw: Ask, signature: Signature) -> Ask:
        events, options = list(raw.args), list[Expr]()
        match events[-1:]:
            case [Relation((Word("correction"), Word("true" | "false" as truth)), ("=",))] if (
                raw.name == "normal_approx"
            ):
                events, options = events[:-1], [UNCORRECTED] if truth == "false" else []
        match events:
            case [Ask("P", inner, ())]:
                events = list(inner)
        if not events or raw.given:
            raise InputError(f"{raw.name} takes one event and no condition, as in {raw.name}(X > 60).")
        return signature.of(self.all_of(tuple(events)), *options)


def printed_as(names: Mapping[Expr, Expr], node: Expr) -> Expr | None:
    """e⁻ˣ, W̄, W₁ + … + Wₙ, f(x) and F(x). `names` has the author's name for each count."""
    match node:
        case Call("exp", (power,)) if power == ONE:
            return Sym("e")
        case Call("exp", (power,)):
            size = power.operand if isinstance(power, Neg) else power
            is_flat = not any(holds_a(part, Div) and holds_a(size, Sym) for part in children(size))
            return replace(node, name="e_to") if is_flat and node_count(power) <= _LONGEST_EXPONENT else None
        case Div(Aggregate("sum", Var() as var), count) if count == count_of(var.domain):
            return Call("barred", (var,))
        case Aggregate("sum" | "min" | "max" as kind, Var() as var):
            members = members_of(var, count_of(var.domain) or ONE)
            return Add(members) if kind == "sum" else Call(kind, members)
        case Aggregate():
            return names.get(node)
        case Ask("density", points, given) if all(isinstance(point, Relation) for point in points):
            terms, values = zip(*(children(point) for point in points), strict=True)
            return head_of("f", terms, values, given)
        case Ask("cdf", (term, x), given):
            return head_of("F", (term,), (x,), given)
        case Ask(name, (event, *_)) if name in APPROXIMATIONS:
            return Roughly(Prob(event))
    return None


def head_of(name: str, terms: Sequence[Expr], values: Sequence[Expr], given: tuple[Expr, ...] = ()) -> Expr:
    """f_X(x). For two variables, or a term without a name, it is plain f."""
    is_named = len(terms) == 1 and isinstance(terms[0], Var)
    return FunctionOf(Sub(Sym(name), tuple(terms)) if is_named else Sym(name), tuple(values), given)


def members_of(var: Var, count: Expr) -> tuple[Expr, ...]:
    """W₁, …, Wₙ."""
    if isinstance(count, Num) and count.value <= 3:
        return tuple(at_index(var, index + 1) for index in range(int(count.value)))
    last = at_index(var, int(count.value)) if isinstance(count, Num) else Sub(var, (count,))
    return at_index(var, 1), Elided(()), last
