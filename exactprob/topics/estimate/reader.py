"""Reading the arguments of a query: unknowns, or values for them."""

from __future__ import annotations

from dataclasses import dataclass, field

from exactprob.core.errors import InputError, listed
from exactprob.core.expr.grammar import Word
from exactprob.core.expr.nodes import Ask, Expr, Relation, Sym
from exactprob.core.expr.reader import Reader
from exactprob.core.expr.scope import Scope, Signature
from exactprob.core.expr.walking import holds_a, walk
from exactprob.topics.estimate.sampling import Sampling
from exactprob.topics.shared.law_reading import require_valid
from exactprob.topics.shared.named_laws import NamedLaw


@dataclass(frozen=True)
class UnknownsScope(Scope):
    sampling: Sampling = field(kw_only=True)


class UnknownsReader(Reader):
    scope: UnknownsScope

    def call(self, raw: Ask) -> Expr:
        if raw.name in ("P", "p", "Pr"):
            raise InputError("an estimate has no events. Ask for likelihood, mle(…) or posterior(…).")
        return super().call(raw)

    def ask(self, raw: Ask, signature: Signature) -> Ask:
        if signature.arguments != "terms":
            return super().ask(raw, signature)
        if raw.given:
            raise InputError(f"{raw.name} is always given the sample. Leave out the bar and what follows it.")
        if raw.name.endswith("likelihood"):
            return signature.of(*self._point(raw))
        unknowns = self.scope.sampling.unknowns
        terms = tuple(map(self.term, raw.args)) or unknowns
        symbols = {node for node in walk(terms[0]) if isinstance(node, Sym)}
        if (
            len(terms) > 1
            or not (symbols and symbols <= set(unknowns))
            or (raw.name != "mle" and terms[0] not in unknowns)
        ):
            raise InputError(
                f"{raw.name} takes one unknown of the model. Write {raw.name}({unknowns[0].name})."
            )
        return signature.of(*terms)

    def _point(self, raw: Ask) -> tuple[Expr, ...]:
        """The unknowns themselves, or a number for each: in order, or as in p = 0.5."""
        sampling = self.scope.sampling
        values: dict[Expr, Expr] = {}
        for unknown, argument in zip(sampling.unknowns, raw.args, strict=False):
            match argument:
                case Relation((Word() as name, value), ("=",)):
                    values[self.term(name)] = self.term(value)
                case _:
                    values[unknown] = self.term(argument)
        point = tuple(values.get(unknown, unknown) for unknown in sampling.unknowns)
        names = listed(unknown.name for unknown in sampling.unknowns)
        if (
            len(raw.args) > len(point)
            or values.keys() - set(sampling.unknowns)
            or (point != sampling.unknowns and any(holds_a(each, Sym) for each in point))
        ):
            raise InputError(f"{raw.name} takes a number for each of {names}. Or write {raw.name} alone.")
        if point != sampling.unknowns:
            require_valid(NamedLaw(sampling.law.name, sampling.filled(sampling.law.parameters, point)))
        return point
