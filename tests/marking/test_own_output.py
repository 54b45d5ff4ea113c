"""Whatever exactprob prints is right by its own marking, and a false step put into it is found."""

from dataclasses import replace
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import ROOT, quick

import exactprob
from exactprob.core.derivation.answers import Law
from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.nodes import number
from exactprob.core.settings import Notation
from exactprob.marking.audit.claims import claims
from exactprob.marking.judging.answer_kinds import as_plain_text, read
from exactprob.marking.judging.argument import Argument
from exactprob.marking.judging.steps import Steps
from exactprob.marking.judging.verdicts import Judge
from exactprob.marking.key import Key
from exactprob.problem import read_problem
from exactprob.render.formats.latex import LatexWriter
from exactprob.render.formats.text import TextWriter
from exactprob.render.layout.short_answers import answer_words

FILES = sorted(
    [*(ROOT / "worked_examples").glob("*.toml"), *(Path(__file__).parent / "problems").glob("*.toml")]
)
NOTATIONS = (Notation(), Notation("p", "·", "short", 4, ",", "de"))
WRITERS = (TextWriter, LatexWriter)
counts = st.integers(1, 60)


@cache
def questions(path):
    return read_problem(path).worked().questions


def assert_marked_right(worked, writer):
    """This goes round the marker's shortcut for a solution that is quoted in full."""
    key, blocks = Key(worked), worked.derivation.blocks
    texts = [writer.words(answer_words(key.answer, worked.notation)).source]
    if chains := [block for block in blocks if isinstance(block, Chain)]:
        text = writer.blocks(chains).strip()
        for chain in chains:
            assert not list(Steps(Argument(as_plain_text(writer.blocks([chain]), key), key)).false()), text
        if type(key.answer) is Law or chains[-1].is_answer:
            texts.append(writer.blocks(chains[-6:]).strip())
    for text in texts:
        mark = Judge(key, reveal=True).judge(read(text, key))
        assert mark.verdict == "correct", f"{text}\n{mark.feedback}"


def assert_audit_is_clean(worked):
    source = LatexWriter(worked.notation).blocks(worked.derivation.blocks)
    assert [claim for claim in claims(source, is_tex=True) if claim.verdict in ("false", "imprecise")] == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_example_passes_marking_and_audit(path):
    for place, original in enumerate(questions(path)):
        for turn, writer in enumerate(WRITERS):
            notation = NOTATIONS[(place + turn) % 2]
            worked = replace(original, notation=replace(notation, digits=max(4, original.marking.digits)))
            assert_marked_right(worked, writer(worked.notation))
        assert_audit_is_clean(worked)


@pytest.mark.parametrize("problem", ["mail", "travel", "cards"])
def test_a_whole_solution_with_its_tables_is_correct(problem):
    for solution in exactprob.load(Path(__file__).parent / "problems" / f"{problem}.toml").solve().values():
        assert solution.check(str(solution)).verdict == solution.check(solution.latex()).verdict == "correct"


@st.composite
def solutions(draw):
    a, b, c, d = (draw(counts) for _ in range(4))
    kind = draw(st.sampled_from(["table", "facts", "urn", "naive"]))
    if kind == "table":
        model = exactprob.Table(crosstab=f"X/Y u v\ns {a} {b}\nt {c} {d}")
        return model.solve(draw(st.sampled_from(["P(s | u)", "P(s or v)", "P(not t, u)"])))
    if kind == "facts":
        model = exactprob.Given(facts=[f"P(D) = {a}%", f"P(T | D) = {b}/61", f"P(T | not D) = 0.0{c}"])
        return model.solve(draw(st.sampled_from(["P(D | T)", "P(T)", "P(not D | not T)"])))
    if kind == "urn":
        model = exactprob.Draw(
            items={"colour": {"red": a + 2, "blue": b}}, times=3, replace=draw(st.booleans())
        )
        return model.solve(
            draw(st.sampled_from(["P(count(red) = 2)", "P(colour[1] = red | colour[2] = red)"]))
        )
    tables = [f"F/C yes no\nf {a} {b}\ng {c} {d}", f"G/C yes no\nh {c} {b}\ni {a} {d}"]
    return exactprob.NaiveBayes(counts=tables, target="C", smoothing=draw(st.integers(0, 2))).solve(
        "P(yes | f, h)"
    )


notations = st.builds(
    Notation,
    st.sampled_from("Pp"),
    st.sampled_from("×·"),
    st.sampled_from(["long", "short"]),
    st.integers(1, 6),
    st.sampled_from(".,"),
    st.sampled_from(["en", "de"]),
)


@settings(quick, max_examples=25)
@given(solutions(), notations, st.sampled_from(WRITERS))
def test_what_is_printed_for_a_random_problem_is_correct(solution, notation, writer):
    worked = replace(solution._worked, notation=notation)
    assert_marked_right(worked, writer(notation))
    assert_audit_is_clean(worked)


@settings(quick, max_examples=30)
@given(solutions(), st.sampled_from(NOTATIONS), st.sampled_from(WRITERS), st.data())
def test_a_planted_false_step_is_found_at_its_place(solution, notation, writer, data):
    worked = replace(solution._worked, notation=notation)
    chain = next(block for block in worked.derivation.blocks if isinstance(block, Chain) and block.is_answer)
    assume(solution.value and not any(step.over for step in chain.steps))
    place = data.draw(st.integers(1, len(chain.steps)))
    steps = list(chain.steps)
    steps[place - 1] = replace(steps[place - 1], expr=number(Fraction(5, 2)) * steps[place - 1].expr)
    key = Key(worked)
    mark = Judge(key, reveal=True).judge(
        read(writer(notation).blocks([replace(chain, steps=tuple(steps))]), key)
    )
    assert (mark.verdict, mark.first_false_step) == ("wrong", place)


@quick
@given(st.integers(1, 10**6), st.integers(1, 10**6), st.integers(2, 12))
def test_rounding_agrees_with_the_decimal_module(top, more, digits):
    solution = exactprob.Given(facts=[f"P(A) = {top}/{top + more}"]).solve("P(A)")
    rounded = Context(prec=digits, rounding=ROUND_HALF_UP).divide(top, top + more)
    assert solution.check(str(rounded)).verdict == "correct"
    assert solution.check(str(rounded * 3 / 2)).verdict != "correct"
