"""The forms that only a chain's queries have: states as arguments, and a sequence of outputs in quotes."""

from __future__ import annotations

import re

from exactprob.core import settings
from exactprob.core.errors import InputError, unknown
from exactprob.core.expr.events import Is, Not, Prob, Var, both
from exactprob.core.expr.grammar import Word
from exactprob.core.expr.nodes import Ask, Expr, SetOf, number
from exactprob.core.expr.reader import Reader, spelling
from exactprob.core.expr.scope import Signature
from exactprob.topics.markov.process import MOST_STEPS
from exactprob.topics.markov.terms import about

_FORMS = {
    "stationary": "stationary or stationary(STATE)",
    "period": "period(STATE)",
    "classes": "classes",
    "transitions": "transitions(2), with your number of steps",
    "viterbi": 'viterbi("…"), with the outputs in the quotes',
    "reaches": "P(reaches(STATE)), with no other event",
    "steps_to": "expectation(steps_to(STATE)), with no other term",
}


def _misused(name: str) -> InputError:
    return InputError(f"{name} cannot be used like this. Write {_FORMS[name]}.")


class ChainReader(Reader):
    def call(self, raw: Ask) -> Expr:
        match raw:
            case Ask("P" | "p" | "Pr", (Ask("reaches") | Not(Ask("reaches")) as event,), given):
                return Prob(self._reaching(event), self._start(given))
            case Ask("expectation", (Ask("steps_to") as wait,), given):
                start = self._start(given)
                return Ask(raw.name, (self._reaching(wait),), (start,) if start else ())
            case Ask("reaches" | "steps_to"):
                raise _misused(raw.name)
        return super().call(raw)

    def ask(self, raw: Ask, signature: Signature) -> Ask:
        match raw:
            case Ask("stationary" | "classes", (), ()) | Ask("stationary" | "period", (_,), ()):
                return about(raw.name, *map(self._state, raw.args))
            case Ask("transitions", () | (_,), ()):
                steps = spelling(raw.args[0]) if raw.args else 1
                return Ask(raw.name, (number(settings.whole("the number of steps", steps, 1, MOST_STEPS)),))
            case Ask("viterbi", (Word(text),), ()):
                return Ask(raw.name, (self._outputs(text),))
            case Ask(name) if name in _FORMS:
                raise _misused(name)
        return super().ask(raw, signature)

    def event(self, raw: Expr) -> Expr:
        if isinstance(raw, Ask) and raw.name in _FORMS:
            raise _misused(raw.name)
        if isinstance(raw, Word) and raw.is_quoted and raw.index is None:
            return self._outputs(raw.text)
        return super().event(raw)

    def term(self, raw: Expr) -> Expr:
        if isinstance(raw, Ask) and raw.name in _FORMS:
            raise _misused(raw.name)
        return super().term(raw)

    def aggregate(self, raw: Ask) -> Expr:
        raise InputError(f"{raw.name}(…) would run over all times. Name each time, as in X[1] + X[2].")

    def _state(self, raw: Expr) -> str:
        states, text = next(iter(self.scope.variables.values())).values or (), spelling(raw) or ""
        if text not in states:
            raise unknown("state", text, states)
        return text

    def _reaching(self, raw: Expr) -> Expr:
        if isinstance(raw, Not):
            return Not(self._reaching(raw.event))
        assert isinstance(raw, Ask)
        if not raw.args or raw.given:
            raise _misused(raw.name)
        listed = (item for part in raw.args for item in (part.items if isinstance(part, SetOf) else (part,)))
        return about(raw.name, *dict.fromkeys(map(self._state, listed)))

    def _start(self, given: tuple[Expr, ...]) -> Expr | None:
        start, name = self.all_of(given) if given else None, next(iter(self.scope.variables))
        if start is not None and not (
            isinstance(start, Is) and (start.var.name, start.var.index) == (name, 0)
        ):
            raise InputError(f"here the only condition can be the first state. Write | {name}[0] = STATE.")
        return start

    def _outputs(self, text: str) -> Expr:
        """The event that these are the outputs from time 0 on."""
        state, *hidden = self.scope.variables.values()
        if not hidden:
            raise InputError(
                f"words in quotes are outputs, and this chain has none. Add emissions, or write a path as "
                f"{state.name}[0] = …, {state.name}[1] = …."
            )
        known = hidden[0].values or ()
        has_spaces = any(" " in output for output in known)
        words = [word.strip() for word in re.split("[,;]" if has_spaces else r"[,;\s]", text) if word.strip()]
        if len(words) == 1 and all(len(output) == 1 for output in known) and words[0][0] in known:
            words = list(words[0])  # as in "HHT"
        for word in words or [""]:
            if word not in known:
                raise unknown("output", word, known)
        return both(*(Is(Var.of(hidden[0], time), word) for time, word in enumerate(words)))
