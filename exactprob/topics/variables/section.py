"""Reading [variables]: each entry in turn, into a Setting and the sentences that state it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from exactprob.core import settings
from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.errors import InputError, located
from exactprob.core.exact.numbers import as_text
from exactprob.core.expr.events import Aggregate, Var, variables_in
from exactprob.core.expr.grammar import Word, parse
from exactprob.core.expr.nodes import Ask, Elided, Expr, Mul, Vector, relation
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import node_count, walk
from exactprob.core.phrase import Words
from exactprob.topics.shared.law_reading import read_law
from exactprob.topics.shared.named_laws import ONE, ZERO, NamedLaw, root
from exactprob.topics.variables import limits, own_laws, validation
from exactprob.topics.variables.derivations.solver import why
from exactprob.topics.variables.reader import Copies, VariableReader, members_of
from exactprob.topics.variables.setting import Law, Moments, Setting, changed, is_named, variable
from exactprob.topics.variables.wording import counted

_KEYS = ("is", "pmf", "density", "cdf", "mean", "variance", "sd", "copies")
_JOINT_KEYS = ("pmf", "density", "correlation", "covariance")
_LONGEST_TERM = 2_000  # nodes; each name may double the size of the one before


class Section:
    """`findings` has the working for each symbol that a total of 1 has fixed, with the variables it is for."""

    def __init__(self, entries: Mapping[str, object], symbols: tuple[str, ...]) -> None:
        if not 0 < len(entries) <= limits.VARIABLES:
            raise InputError(
                f'it needs from 1 to {limits.VARIABLES} variables. Write one like X = "Poisson(3)".'
            )
        self.setting, self.scope = Setting(), Scope(symbols=symbols, reader=VariableReader)
        self.statement: list[Block] = []
        self.findings: dict[Expr, tuple[tuple[str, ...], tuple[Block, ...]]] = {}
        self._later = {name.strip() for key in entries for name in key.split(",")}
        for key, entry in entries.items():
            with located(f"variable {key}"):
                self._add(tuple(name.strip() for name in key.split(",")), entry)
        validation.require_possible_covariances(self.setting)
        self._state_independence()
        standard = next(name for name in ("Z", "U", "V", "Z0", "Z00") if name not in self.scope.names)
        law = NamedLaw("normal", (ZERO, ONE))
        self.setting = replace(self.setting.with_law(standard, law), standard=variable(standard))

    def term(self, entry: object) -> Expr:
        """A number, or arithmetic on symbols and earlier variables."""
        if isinstance(entry, Expr):
            return entry
        raw = parse(
            settings.text("a parameter", entry),
            replace(self.scope, symbols=(*self.scope.symbols, *self.scope.variables)),
        )
        for word in (node for node in walk(raw) if isinstance(node, Word)):
            if word.text in self._later and word.text not in self.scope.names:
                raise InputError(f"it uses {word.text}, which is not defined above it. Move {word.text} up.")
        term = VariableReader(self.scope).term(raw)
        if node_count(self.setting.expanded(term)) > _LONGEST_TERM:
            raise InputError(f"written out, it has over {_LONGEST_TERM:,} parts. Define it more directly.")
        return term

    def _number(self, key: str, entry: object) -> Expr:
        if variables_in(term := self.term(entry)):
            raise InputError(f"{key} cannot depend on a variable. Write a number or a symbol.")
        return self.setting.expanded(term)

    def _add(self, names: tuple[str, ...], entry: object) -> None:
        if len(names) > 2 or len(set(names)) < len(names):
            raise InputError("a joint law is for two different variables. Give any other a line of its own.")
        if len(names) == 2 and not isinstance(entry, Mapping):
            raise InputError(
                'two variables need a table. Write { density = { … } } or { correlation = "…" }.'
            )
        keys = settings.mapping("the entry", entry) if isinstance(entry, Mapping) else {"is": entry}
        settings.check_keys(keys, _JOINT_KEYS if names[1:] else _KEYS)
        kinds = [key for key in keys if key not in ("copies", "variance", "sd")]
        if len(kinds) != 1 or ({"variance", "sd"} & keys.keys() and kinds != ["mean"]):
            choices = (
                "pmf, density, correlation and covariance" if names[1:] else "is, pmf, density, cdf and mean"
            )
            raise InputError(f"it needs exactly one of {choices}. A variance or sd goes with a mean.")
        (kind,) = kinds
        if kind in ("correlation", "covariance"):
            self._link(names, kind, self._number(kind, keys[kind]))
            return
        for name in names:
            self._require_free(name)
        count = self._number("copies", keys["copies"]) if "copies" in keys else None
        subject = variable(names[0], 1 if count else None)
        blocks: list[Block] = []
        if kind == "is":
            text = keys[kind]
            law = (
                text
                if isinstance(text, NamedLaw)
                else None
                if isinstance(text, Expr)
                else read_law(as_text(text), self.term)
            )
            if law is None:
                self._define(subject, self.term(text), count)
                return
            self._add_named(subject, law, count)
        elif kind == "mean":
            self._add_moments(subject, keys, count)
        else:
            own, blocks = own_laws.read(
                kind, keys[kind], (subject, *map(variable, names[1:])), self.scope, self.setting
            )
            self._register(names, own, count)
            self.setting, found = validation.with_total_of_one(self.setting, subject, self.scope)
            self.findings |= {symbol: (names, working) for symbol, working in found.items()}
        self.statement += blocks

    def _require_free(self, name: str) -> None:
        if not name.isidentifier() or name.startswith("_"):
            raise InputError("a name is made of letters and digits, as in X or total2. Choose another.")
        if name in self.scope.names:
            raise InputError("a variable or symbol has that name already. Choose another.")

    def _name(self, name: str) -> None:
        count = self.setting.copies.get(name)
        domain = Copies(name, None, line="reals", count=count) if count else variable(name).domain
        self.scope = replace(self.scope, variables={**self.scope.variables, name: domain})

    def _state(self, clause: Words) -> None:
        self.statement.append(Note(why("sentence", clause=clause), once=True))

    def _register(self, names: tuple[str, ...], law: Law, count: Expr | None) -> None:
        if count:
            self.setting = validation.with_copies(self.setting, names[0], count)
            self._state(why("copies", members=listed_in_math(members_of(variable(names[0]), count))))
        for name in names:
            self.setting = self.setting.with_law(name, law)
            self._name(name)

    def _add_named(self, subject: Var, law: NamedLaw, count: Expr | None) -> None:
        parents = variables_in(*law.parameters)
        meant = changed(law, self.setting.expanded)
        assert isinstance(meant, NamedLaw)
        if parents and (
            count or any(var.name in self.setting.copies for var in variables_in(*meant.parameters))
        ):
            raise InputError(
                "a law with copies cannot be a stage of another. Give each variable a line of its own."
            )
        self.setting = validation.with_valid_parameters(self.setting, meant, self.scope)
        self._register((subject.name,), meant, count)
        self._state(
            why("second_stage", parents=parents, law=law.said_of(subject))
            if parents
            else law.said_of(subject)
        )

    def _add_moments(self, subject: Var, keys: Mapping[str, object], count: Expr | None) -> None:
        if "variance" in keys and "sd" in keys:
            raise InputError("it has both a variance and an sd. Leave one out.")
        key = next((key for key in ("variance", "sd") if key in keys), None)
        mean, spread = self._number("mean", keys["mean"]), key and self._number(key, keys[key])
        facts = [relation(Ask("expectation", (subject,)), "=", mean)]
        if key and spread:
            self.setting = validation.requiring(
                self.setting, relation(spread, "≥", ZERO), f"{key} is negative. Write 0 or more."
            )
            facts.append(relation(Ask(key, (subject,)), "=", spread))
        self._register(
            (subject.name,), Moments(mean, (spread**2 if key == "sd" else spread) if spread else None), count
        )
        self._state(tuple(facts))

    def _define(self, subject: Var, term: Expr, count: Expr | None) -> None:
        if count:
            raise InputError('copies need a law of their own. Write it like is = "Exponential(mean = 5)".')
        if not variables_in(term):
            raise InputError(
                'it names no variable above it, and is no law. Write a law such as "Poisson(3)".'
            )
        self.setting = replace(self.setting, definitions={**self.setting.definitions, subject: term})
        self._name(subject.name)
        is_count = isinstance(term, Aggregate) and term.name == "count"
        self._state(
            why("is", name=subject, meaning=counted(term)) if is_count else relation(subject, "=", term)
        )

    def _link(self, names: tuple[str, ...], kind: str, value: Expr) -> None:
        setting, spreads = self.setting, []
        for name in names:
            law = setting.laws.get(name)
            is_normal = is_named(law, "normal") and not setting.parents(name)
            if (
                not isinstance(law, NamedLaw | Moments)
                or not law.variance
                or name in setting.copies
                or not (is_normal or isinstance(law, Moments))
            ):
                raise InputError(
                    f"{name} must be defined above, as a normal variable or by its mean and variance."
                )
            spreads.append(root(law.variance))
        if frozenset(names) in setting.covariances:
            raise InputError("these two are linked twice. Leave one line out.")
        covariance = value if kind == "covariance" else Mul((value, *spreads))
        bound = relation(covariance**2, "≤", Mul(tuple(spreads)) ** 2)
        setting = validation.requiring(
            setting, bound, "the correlation lies outside −1 to 1. Check it, and the variances."
        )
        self.setting = replace(setting, covariances={**setting.covariances, frozenset(names): covariance})
        pair = tuple(map(variable, names))
        fact = relation(Ask(kind, pair), "=", value)
        are_normal = all(is_named(setting.laws[name], "normal") for name in names)
        self._state(why("jointly_normal_with", variables=pair, fact=fact) if are_normal else fact)

    def _state_independence(self) -> None:
        firsts = [variable(name) for name in self.setting.laws if not self.setting.parents(name)]
        groups = self.setting.independent_groups(firsts)
        if len(groups) > 1:
            members = (
                members_of(var, count)
                if (count := self.setting.copies.get(var.name)) and not group[1:]
                else group
                for group in groups
                for var in variables_in(group[0])
            )
            self._state(
                why(
                    "are_independent",
                    groups=tuple(Vector(tuple(each)) if each[1:] else each[0] for each in members),
                )
            )


def listed_in_math(members: tuple[Expr, ...]) -> Words:
    return (
        why("first_to_last", first=members[0], last=members[-1])
        if isinstance(members[1:2] and members[1], Elided)
        else members
    )
