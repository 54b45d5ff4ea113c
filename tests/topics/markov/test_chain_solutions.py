"""Published answers, what the solutions say, and what is refused."""

import json
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest
import sympy
from support import lines, printed

import exactprob as ep
from exactprob.core.derivation.blocks import Figure
from exactprob.core.settings import Notation
from exactprob.render.math.latex_style import LatexStyle
from exactprob.render.math.printer import MathPrinter
from exactprob.render.pictures.canvas import Label
from exactprob.render.pictures.geometry import drawn
from exactprob.topics.markov.varying import VARYING
from exactprob.topics.shared.model import topic_of
from exactprob.topics.shared.varying.resampling import Original
from exactprob.topics.shared.varying.seeded import SeededRandom

SAMPLES = Path(__file__).parent / "samples"
# Kemeny, Snell and Thompson's Land of Oz, as in Grinstead and Snell, chapter 11.
OZ = "from/to rain nice snow\nrain 1/2 1/4 1/4\nnice 1/2 0 1/2\nsnow 1/4 1/4 1/2"
TWO = "from/to a b\na 0.7 0.3\nb 0.4 0.6"


def solved(query, transitions=TWO, **keys):
    solution = ep.Markov(transitions=transitions, **keys).solve(query)
    assert solution.verify()
    return solution


def table(size, entry):
    rows = ([i, *(entry(i, j) for j in range(size))] for i in range(size))
    return "\n".join(" ".join(map(str, row)) for row in (["from/to", *range(size)], *rows))


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("P(X[2] = snow | X[0] = rain)", "3/8"),
        ("stationary(nice)", "1/5"),
        ("1 / stationary(rain)", "5/2"),
        ("expectation(steps_to(nice) | X[0] = rain)", "4"),
        ("expectation(steps_to(rain) | X[0] = nice)", "8/3"),
        ("expectation(steps_to(snow) | X[0] = rain)", "10/3"),
    ],
)
def test_the_land_of_oz(query, answer):
    assert solved(query, OZ).value == Fraction(answer)


def test_gamblers_ruin_in_symbols():
    walk = table(5, lambda i, j: int(i == j) if i in (0, 4) else {1: "p", -1: "1-p"}.get(j - i, 0))
    p = sympy.Symbol("p")
    odds = (1 - p) / p
    won = solved("P(reaches(4))", walk, start=1, symbols=["p"]).value
    assert sympy.cancel(won - (1 - odds) / (1 - odds**4)) == 0
    assert (
        solved("expectation(steps_to(0, 4))", walk, start=1, symbols=["p"]).value.subs(p, Fraction(1, 2)) == 3
    )


def test_a_formula_is_printed_with_positive_factors():
    assert lines(ep.load(SAMPLES / "ruin.toml").solve()["b"])[-1].endswith("h₂ = (1 − a)/(1 − a × b)")


def test_long_equations_are_not_solved_line_by_line():
    ring = table(20, lambda i, j: "1/2" if (i - j) % 20 in (1, 19) else 0)
    wait = solved("expectation(steps_to(7))", ring, start=0)
    assert wait.value == 7 * 13 and "one for each of 19 states" in " ".join(lines(wait))
    assert "have no limit" in " ".join(lines(solved("stationary", ring)))


def test_a_changed_chain_gets_all_its_equations_again():
    other = "from/to a b\\na 0.5 0.5\\nb 0.4 0.6"
    questions = f'a = "stationary"\nb = {{ ask = "stationary", with = {{ transitions = "{other}" }} }}'
    sheet = printed(f'[markov]\ntransitions = """{TWO}"""\n[questions]\n{questions}\nc = "stationary(b)"')
    assert sheet.count("1 = π_a + π_b\n") == 2


def test_a_condition_on_time_0_replaces_the_start():
    assert solved("P(X[1] = a | X[0] = b)", start="a").value == Fraction(2, 5)
    assert solved("distribution(X[1] | X[0] = b)", start="a").as_dict()["a"] == Fraction(2, 5)


def test_outputs_along_a_path_are_one_product():
    solution = solved('P("u v" | X[0] = a, X[1] = b)', emissions="state/output u v\na 0.5 0.5\nb 0.4 0.6")
    assert solution.value == Fraction(3, 10) and "e_a(u) × e_b(v)" in str(solution)


def test_tied_paths_are_in_the_json_and_the_impossible_output_is_named():
    text = (SAMPLES / "tied_paths.toml").read_text("utf-8")
    tied, impossible, *_ = (entry["answer"] for entry in json.loads(printed(text, form="json"))["questions"])
    assert list(map("".join, [tied["items"], *tied["ties"]])) == ["ABAB", "ABAC", "ACAB", "ACAC"]
    assert impossible["undefined"].endswith("gives Y₂ = T")


def test_very_many_ties_are_counted():
    keys = {"transitions": table(2, lambda i, j: "1/2"), "emissions": "state/output u\n0 1\n1 1", "start": 0}
    solution = solved(f'viterbi("{"u" * 11}")', **keys)
    assert "1024 paths" in " ".join(lines(solution))
    assert solution.check("0 1 1 1 1 1 1 1 1 1 1").verdict == "correct"


@pytest.mark.parametrize(
    "typed",
    [
        "to/from a b\na 0.7 0.4\nb 0.3 0.6",
        "from/to b a\na 0,3 0,7\nb 0,6 0,4",
        "from/to;a;b;Total\na;70%;30%;100%\nb;40%;60%;100%",
        "from/to a b\na ? 0.3\nb 0.4 ?",
    ],
)
def test_other_ways_to_type_the_table(typed):
    assert solved("stationary(a)", typed).value == Fraction(4, 7)


@pytest.mark.parametrize(
    ("query", "keys", "message"),
    [
        (
            "classes",
            {"transitions": "from/to a b\na 0.7 0.2\nb 1 0"},
            "row a: the probabilities add up to 0.9",
        ),
        ("classes", {"transitions": "from/to a b\na 0.7 0.4\nb 0.3 0.6"}, "put to/from in its corner"),
        ("classes", {"transitions": "from/to a c\na 1 0\nb 1 0"}, 'the column "c" is no state'),
        (
            "classes",
            {"transitions": "from/to a b\na p 1-p\nb 1 0"},
            'line 2, column a: "p" is no probability',
        ),
        ("classes", {"transitions": "from/to a b\na ? ?\nb 1 0"}, "fixes only one"),
        ("classes", {"transitions": table(101, lambda i, j: int(i == j))}, "the limit is 100"),
        ("classes", {"emissions": "state/output u\na 1"}, 'the state "b" has no row'),
        ("classes", {"start": "c"}, 'start: unknown state "c"'),
        ("period(c)", {}, 'unknown state "c"'),
        ("P(X[1] = a)", {}, "depends on where the chain starts"),
        ("P(X[2001] = a)", {"start": "a"}, "the limit for this chain is 2,000"),
        ("P(reaches(a) | X[1] = b)", {}, "the only condition can be the first state"),
        ("variance(steps_to(a))", {}, "Write expectation"),
        ('P("u")', {}, "this chain has none"),
        ('P("u w")', {"emissions": "state/output u\na 1\nb 1"}, 'unknown output "w"'),
    ],
)
def test_refusals(query, keys, message):
    with pytest.raises(ep.InputError, match=message):
        solved(query, **keys)


@pytest.mark.parametrize(
    ("size", "steps"),
    [(2, (0, 1)), (3, (0, 1, 2)), (5, range(5)), (6, (1, 5)), (7, (0, 1, 3, 6)), (8, (0, 1))],
)
def test_each_arrow_of_a_diagram_has_a_label_that_meets_no_other(size, steps):
    chain = ep.Markov(
        transitions=table(size, lambda i, j: f"1/{len(steps)}" if (j - i) % size in steps else 0)
    )
    (figure,) = (block for block in topic_of(chain).statement() if isinstance(block, Figure))
    canvas = drawn(figure.picture, MathPrinter(LatexStyle(), Notation()), LatexStyle().word, lambda box: box)
    frames = [mark.frame for mark in canvas.marks if isinstance(mark, Label)]
    assert len(frames) == size + size * len(steps)
    assert not any(one.meets(other) for one, other in combinations(frames, 2))


def test_variants_keep_the_possible_moves_and_the_gaps():
    keys = {"transitions": "from/to a b c\na ? 0.3 0\nb 1/4 1/4 1/2\nc 0 0 1"}
    resampler = VARYING.resampler(Original(keys, Path(), None, set(), set(), False, False))
    tables = {
        resampler.draw(keys, SeededRandom(str(seed)), seed % 3).keys["transitions"] for seed in range(20)
    }
    assert len(tables) > 10
    for drawn_table in tables:
        chances = solved("transitions(1)", drawn_table).as_dict()
        assert "?" in drawn_table
        assert [move for move, chance in chances.items() if not chance] == [
            ("a", "c"),
            ("c", "a"),
            ("c", "b"),
        ]


def test_a_share_that_two_terms_need_is_found_once():
    chain = ep.Markov(transitions="from/to 0 1\n0 0.5 0.5\n1 0.25 0.75")
    lines = [line.strip() for line in str(chain.solve("stationary(0) + 2 * stationary(1)")).splitlines()]
    assert sum(line.startswith("π₀ = 1/3") for line in lines) == 1
