"""The names of one question: its symbols, its model's probabilities, and whatever its solution prints."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache

from exactprob.core.derivation.answers import Law, is_number
from exactprob.core.derivation.blocks import Chain, Formula
from exactprob.core.derivation.worked import Worked
from exactprob.core.errors import REFUSALS, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import equal
from exactprob.core.expr.events import Prob, Size, is_event, negated, variables_in
from exactprob.core.expr.nodes import Ask, Big, Call, Expr, Known, Mul, Relation, Rounded, Sub, Sym, number
from exactprob.core.expr.reader import read_query
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import walk
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.detex import detex
from exactprob.marking.reading.prose import is_negation, stem, words_in
from exactprob.marking.reading.splitting import normalised
from exactprob.marking.reading.terms import Vocabulary
from exactprob.marking.reading.typed_numbers import near
from exactprob.render.math.latex_style import LatexStyle
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import GREEK, Style

_LETTER_NAMES = {letter: name for name, letter in GREEK.items()}
_NAMED = (Known, Prob, Ask, Size, Sub, Big)
_QUERY_NAMES = {"E": "expectation", "Var": "variance", "V": "variance", "Prob": "P", "prob": "P"}
_QUERY_NAMES |= {"SD": "sd", "σ": "sd", "Cov": "covariance", "cov": "covariance"}
_QUERY_NAMES |= dict.fromkeys(("Corr", "corr", "ρ"), "correlation")
_QUERY_NAMES |= dict.fromkeys(("H", "Entropy", "Entropie", "Info"), "entropy") | {"Gini": "gini"}
_QUERY_NAMES |= dict.fromkeys(("IG", "I", "MI", "Gain", "gain", "InfoGain"), "information_gain")
_COMPLEMENT = re.compile(r"(\w+)(?:\^(?:\([cC]\)|[cC](?!\w)) ?|['’](?!\w))")
_COSTLY = re.compile(r"(?:\^|\*\*)(?!\(?\d\)?(?![\d^*.e]))|factorial|binomial|\bC\(|exp\(")
_MOST_PRINTED_NODES = 3_000


@lru_cache(maxsize=1024)
def squeezed(text: str) -> str:
    """A spelling that survives line breaks, LaTeX, and the choice of product sign."""
    text = re.sub(r"[\s_()\[\]{}¶]" if "…" in text else r"[\s_\[\]{}¶]", "", text.replace("||", "‖"))
    return re.sub(r"[×·*]", "*", text).replace("−", "-").replace("p(", "P(")


def in_query_grammar(text: str) -> str:
    """Respell the ways to write "not", "and" and "given" that the query grammar lacks."""
    text = _COMPLEMENT.sub(r"¬\1", text) if text.count("'") % 2 or "^" in text else text
    text = re.sub(r"~|!(?!=)", "¬", re.sub(r"&+", " and ", text))
    text = re.sub(r"(?<=[\w')]) U (?=[\w¬(])", " or ", re.sub(r"(?<=[A-Z')]) n (?=[A-Z¬(])", " and ", text))
    return re.sub(r" (?:given|gegeben) ", " | ", text)


class QuestionVocabulary(Vocabulary):
    def __init__(self, worked: Worked) -> None:
        self._worked = worked
        self._world = worked.derivation.world
        self._is_law = isinstance(worked.derivation.result, Law)
        self._scope = Scope(is_open=True) if self._is_law else worked.student_scope
        self.symbols = (*self._scope.symbols, *(GREEK[name] for name in self._scope.symbols if name in GREEK))
        size = near(worked.derivation.answer)
        self.asks_for_share = size is None or size.denominator > 1 or size <= 1
        self._as_symbols = lru_cache(maxsize=2048)(self._read_symbols)
        self._from_model = lru_cache(maxsize=2048)(self._ask_model)

    def is_name(self, word: str) -> bool:
        return super().is_name(word) or self._as_symbols(word) is not None

    def meaning(self, name: str) -> Expr:
        if found := self._as_symbols(name):
            return found
        if printed := self.printed(name):
            return printed[0]
        if name.startswith("ΠP(") and self._is_law:
            return self._product(name[1:])
        if "(" in name and (asked := self._from_model(name)):
            return asked
        return Call("exp", (number(1),)) if name == "e" else super().meaning(name)

    def printed(self, text: str) -> tuple[Expr, Value | Values] | None:
        return self._glossary.get(squeezed(text))

    def _product(self, factor: str) -> Expr:
        """The product that Π P(f_i | c) stands for, over the law's own f₁ … fₙ."""
        running = re.search(r"([^\W\d_])_?[ijk]\b", factor)
        names = [name for name in self._folded_names.values() if running and name[0] == running[1].lower()]
        if not (running and names):
            raise NoValue(factor)
        return Mul(tuple(self.meaning(factor.replace(running[0], name)) for name in names))

    def event(self, text: str) -> Expr | None:
        """The event that the text spells, or that its words pick out among the author's meanings."""
        with suppress(*REFUSALS):
            if isinstance(known := self.meaning(f"P({text})"), Known) and isinstance(known.shown, Prob):
                return known.shown.event
        words = words_in(text)
        stems = {stem(word) for word in words if not is_negation(word)}
        if not stems or any(len(word) < 3 for word in stems) or re.search(r"[\d'^¬~!]", text):
            return None
        meant = [
            event if any(map(is_negation, own)) == any(map(is_negation, words)) else negated(event)
            for event, meaning in self._scope.meanings.items()
            if is_event(event) and stems <= set(map(stem, own := words_in(meaning)))
        ]
        return meant[0] if len(set(meant)) == 1 else None

    @cached_property
    def letters_of_solution(self) -> frozenset[str]:
        """The names that only the solution gives. A student may well mean something else by them."""
        worked = self._worked
        asked = worked.notation.names and worked.notation.names.as_asked(worked.words)
        given = self._scope.names - asked.added_to(worked.scope).names if asked else frozenset()
        return given | worked.scope.loose_letters.difference(self.symbols)

    def _read_symbols(self, word: str) -> Expr | None:
        """Read a word as the problem's symbols: alpha, α, p_1, or bh for b × h."""
        symbols = self._scope.symbols
        spelled = "".join(_LETTER_NAMES.get(letter, letter) for letter in word)
        for name in (spelled, spelled.replace("_", "")):
            if name in symbols:
                return Sym(name)
        letters = [_LETTER_NAMES.get(letter, letter) for letter in word]
        return Mul(tuple(map(Sym, letters)), tight=True) if set(letters) <= set(symbols) and letters else None

    def _ask_model(self, text: str) -> Known | None:
        head, _, rest = text.partition("(")
        if _COSTLY.search(_COMPLEMENT.sub(r"\1", rest)):
            return None
        for spelling in dict.fromkeys(self._spellings(f"{_QUERY_NAMES.get(head, head)}({rest}")):
            try:
                query = read_query(spelling, self._scope)
                return Known(query, self._world.value_or_vector(query))
            except REFUSALS:
                continue
        return None

    def _spellings(self, text: str) -> Iterator[str]:
        if not self._is_law:
            yield text
        text = in_query_grammar(text)
        if not re.search(r"\d, ", text):
            text = re.sub(r"(?<=\d),(?=\d)", ".", text) if "=" in text and "{" not in text else text
        yield re.sub(r"\w+", lambda word: self._known_word(word[0]), text)

    def _known_word(self, word: str) -> str:
        """The problem's own spelling of late, LATE, E_1, suit_1, or AB for A and B."""
        names, folded = self._scope.names, self._folded_names
        if word in names or word in ("P", "p"):
            return word
        if found := folded.get(word.casefold().replace("_", "")):
            return found
        letters = [folded.get(letter.casefold(), "") for letter in word]
        if word.isupper() and 1 < len(word) <= 4 and all(map(self._is_named_event, letters)):
            return ", ".join(letters)
        indexed = re.fullmatch(r"(.+?)_?(\d+)", word)
        if indexed and self._scope.index and indexed[1].casefold() in folded:
            return f"{folded[indexed[1].casefold()]}[{indexed[2]}]"
        return word

    def _is_named_event(self, name: str) -> bool:
        variables = self._scope.variables
        if self._is_law:
            return bool(name)
        return name in self._scope.events or (name in variables and variables[name].is_event)

    @cached_property
    def _folded_names(self) -> dict[str, str]:
        spellings: dict[str, list[str]] = {}
        law = self._worked.derivation.result
        names = (
            [var.name for var in variables_in(law.left, law.right)]
            if isinstance(law, Law)
            else self._scope.names
        )
        for name in names:
            spellings.setdefault(name.casefold().replace("_", ""), []).append(name)
        return {folded: names[0] for folded, names in spellings.items() if len(names) == 1}

    @cached_property
    def _glossary(self) -> dict[str, tuple[Expr, Value | Values] | None]:
        """What each thing that the solution prints stands for, by its spelling.

        Sums with dots, |E| and a topic's own symbols mean something only in their solution.
        """
        notation = self._worked.notation
        notations = dict.fromkeys(
            (notation, replace(notation, events="long"), replace(notation, events="short"))
        )
        found: dict[str, tuple[Expr, Value | Values] | None] = {}
        for expr in dict.fromkeys(self._printed_expressions()):
            try:
                value = self._world.value_or_vector(expr)
                spellings = {MathPrinter(Style(), each).show(expr).source for each in notations}
                spellings.add(detex(MathPrinter(LatexStyle(), notation).show(expr).source))
            except (*REFUSALS, Unreadable):
                continue
            is_named = any(
                isinstance(node, _NAMED) or (isinstance(node, Sym) and node.name not in (*self.symbols, "pi"))
                for node in walk(expr)
            )
            meaning = Known(expr.shown if isinstance(expr, Known) else expr, value) if is_named else expr
            for spelling in {squeezed(normalised(spelling)) for spelling in spellings}:
                earlier = found.setdefault(spelling, (meaning, value))
                if earlier and earlier[1] != value and not equal(earlier[1], value):
                    found[spelling] = None  # one name for two values, as in two folds
        return found

    def _printed_expressions(self) -> Iterator[Expr]:
        own_spellings = (Known, Size, Sub, Sym, *((Prob, Ask) if self._worked.scope.printed_as else ()))
        for block in self._worked.derivation.blocks:
            lines: list[Expr] = []
            if isinstance(block, Chain):
                lines = [block.start, *(step.expr for step in block.steps)]
            elif isinstance(block, Formula) and not block.stated and isinstance(block.expr, Relation):
                lines = list(block.expr.terms)
            for line in lines:
                nodes = list(walk(line, stop=_NAMED))
                if len(nodes) <= _MOST_PRINTED_NODES:
                    yield line
                    yield from (node for node in nodes if isinstance(node, own_spellings))
        if isinstance(answer := self._worked.derivation.answer, Law):
            yield from (answer.left, answer.right)
        elif is_number(answer) and not has_symbols(answer):
            yield Rounded(answer)
