"""Networks from facts and BIF files: what is accepted, normalised and refused."""

from fractions import Fraction

import pytest
import sympy

import exactprob as ep

DECLARED = """network unknown { }
variable rain { type discrete [ 2 ] { yes, no }; }
variable delay { type discrete [ 3 ] { <5, 5-20, 20+ }; }
probability ( rain ) { table 0.25, 0.75; }
"""
ROWS = DECLARED + "probability ( delay | rain ) {\n  (no) 0.7, 0.2, 0.1;\n  (yes) 0.1, 0.3, 0.6;\n}\n"
OLD_STYLE = """// written by hand
network "Commute" { property "a note; with a semicolon" ; }
variable "rain" { /* two values */ type discrete[2] { "yes" "no" }; property position = (10, 20) ; }
variable "delay" { type discrete[3] { "<5" "5-20" "20+" }; }
probability ( "rain" ) { table 2.5e-1 0.75 ; }
probability ( "delay" "rain" ) { table 0.1 0.7 0.3 0.2 0.6 0.1 ; }
"""
WITH_DEFAULT = DECLARED + "probability ( delay | rain ) { default 0.7, 0.2, 0.1; (yes) 0.1, 0.3, 0.6; }"


@pytest.fixture
def network(tmp_path):
    def read(text):
        (tmp_path / "net.bif").write_bytes(text.encode())
        return ep.Network(file=tmp_path / "net.bif")

    return read


@pytest.mark.parametrize("text", [ROWS, OLD_STYLE, WITH_DEFAULT, "\ufeff" + ROWS.replace("\n", "\r\n")])
def test_each_way_to_write_a_table_gives_the_same_network(network, text):
    solution = network(text).solve('P(rain = yes | delay = "20+")')
    assert solution.verify()
    assert solution.value == Fraction(25 * 6, 25 * 6 + 75 * 1)


def test_a_rounded_row_is_normalised_with_a_note(network):
    solution = network(ROWS.replace("0.1, 0.3, 0.6", "0.3333333, 0.3333333, 0.3333333")).solve(
        'P(delay = "<5")'
    )
    assert solution.verify()
    assert solution.value == Fraction(1, 4) / 3 + Fraction(3, 4) * Fraction(7, 10)
    assert "divided by its sum" in " ".join(str(solution).split())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.1, 0.3, 0.6", "0.1, 0.3, 0.5", r"net.bif, line 5, P\(delay \| rain = yes\): .* add up to 0.9,"),
        ("0.1, 0.3, 0.6", "-0.1, 0.5, 0.6", "negative"),
        ("0.1, 0.3, 0.6", "0.1, x, 0.6", '"x" is not a number'),
        ("0.1, 0.3, 0.6", "0.4, 0.6", "line 7: delay needs 3 numbers"),
        ("(yes) 0.1, 0.3, 0.6;", "", r"rain = yes\): this row is missing"),
        ("(yes) 0.1", "(no) 0.1", "given twice"),
        ("(yes) 0.1", "(maybe) 0.1", "not values of rain"),
        ("delay | rain", "delay | rian", 'Did you mean "rain"'),
        ("[ 3 ]", "[ 4 ]", "line 3: delay should have 4"),
        ("probability ( rain ) { table 0.25, 0.75; }", "", "rain has no table"),
        ("( rain ) { table", "( rain | delay ) { default", "cycle: rain → delay → rain"),
        ("0.6;\n}\n", "0.6;", "the end of the file"),
        (ROWS, "a,b\n1,2\n", "BIF format"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(network, old, new, message):
    with pytest.raises(ep.InputError, match=message):
        network(ROWS.replace(old, new))


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        (["P(A) = 0.5", "P(B | A) = 0.5"], r"P\(B \| not A\) is missing"),
        (["P(B | A) = 0.5", "P(B | not A) = 0.1"], r"P\(A\) is missing"),
        (["P(A | B) = 1", "P(A | not B) = 0", "P(B | A) = 1", "P(B | not A) = 0"], "cycle"),
        (["P(A) = 0.5", "P(A | B) = 0.2", "P(B) = 0.5"], "same parents"),
        (["P(A, B) = 0.5"], "one value of one variable"),
        (["P(A) = 0.5", "P(A) = 0.6"], "contradicts"),
        (["P(A) = 0.5", "P(not A) = 0.6"], "add up to 1.1"),
        (
            ["P(A) = 0.5", "P(B | A) = 0.5", "P(B | not A) = 0.1", "independent(A, B)"],
            "follow from its parents",
        ),
    ],
)
def test_faulty_facts_are_refused(facts, message):
    with pytest.raises(ep.InputError, match=message):
        ep.Network(facts=facts)


def test_one_fact_may_cover_several_rows():
    facts = ["P(A) = 1/2", "P(B) = 1/3", "P(C | A or B) = 1", "P(C | not A, not B) = 0"]
    assert ep.Network(facts=facts).solve("P(C)").value == Fraction(2, 3)


def test_symbols_give_a_formula():
    facts = ["P(D) = b", "P(T | D) = 0.9", "P(T | not D) = f"]
    solution = ep.Network(facts=facts, symbols=["b", "f"]).solve("P(D | T)")
    assert solution.verify()
    point = {
        symbol: sympy.Rational(1, 10 if symbol.name == "b" else 5) for symbol in solution.value.free_symbols
    }
    assert solution.value.subs(point) == sympy.Rational(1, 3)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        (["P(X = a) = 0.7", "P(X = b) = 0.6", "P(X = c) = p"], "add up to 1.3"),
        (["P(X = a) = 0.7 + p", "P(X = b) = 0.6 - p", "P(X = c) = 0"], "add up to 1.3"),
        (["P(X = a) = 1.5 + p^2", "P(X = b) = 0", "P(X = c) = 0"], "for any value of p"),
        (["P(X = a) = p", "P(X = b) = -2 * p - 0.1", "P(X = c) = 0"], "for any value of p"),
    ],
)
def test_facts_that_no_value_of_a_symbol_makes_probabilities_are_refused(facts, message):
    with pytest.raises(ep.InputError, match=message):
        ep.Network(facts=facts, values={"X": list("abcd")}, symbols=["p"])


def test_a_long_chain_in_symbols_gives_the_formula_of_its_recurrence():
    facts = ["P(X0) = 0.5"]
    for i in range(1, 41):
        facts += [f"P(X{i} | X{i - 1}) = p", f"P(X{i} | not X{i - 1}) = q"]
    solution = ep.Network(facts=facts, symbols=["p", "q"]).solve("P(X0 | X40)")
    assert solution.verify()
    p, q = sympy.Rational(9, 10), sympy.Rational(1, 7)
    from_true, from_false = 1, 0
    for _ in range(40):
        from_true, from_false = (p * chance + q * (1 - chance) for chance in (from_true, from_false))
    assert solution.value.subs({"p": p, "q": q}) == from_true / (from_true + from_false)


def test_equal_numbers_make_linked_variables_independent():
    model = ep.Network(facts=["P(A) = 0.5", "P(B | A) = 0.3", "P(B | not A) = 0.3"])
    solution = model.solve("independent(A, B)")
    assert solution.value is True
    assert "A → B is open" in str(solution)


def test_a_long_chain_is_eliminated_in_a_few_lines():
    facts = ["P(X0) = 1"]
    for i in range(1, 61):
        facts += [f"P(X{i} | X{i - 1}) = 3/4", f"P(X{i} | not X{i - 1}) = 1/4"]
    solution = ep.Network(facts=facts).solve("P(X60)")
    assert solution.verify()
    assert solution.value == (1 + Fraction(1, 2**60)) / 2
    assert len(str(solution).splitlines()) < 10


def test_a_dense_network_is_refused_naming_the_limit(network):
    side, text = 22, []
    for row, column in ((row, column) for row in range(side) for column in range(side)):
        parents = [f"n{r}_{c}" for r, c in ((row - 1, column), (row, column - 1)) if min(r, c) >= 0]
        text.append(f"variable n{row}_{column} {{ type discrete [ 2 ] {{ a, b }}; }}")
        text.append(f"probability ( n{row}_{column} | {', '.join(parents)} ) {{ default 0.5, 0.5; }}")
    with pytest.raises(ep.InputError, match="1,000,000 cells, which is the limit"):
        network("\n".join(text)).solve("P(n21_21 = a)")


def test_a_state_with_brackets_is_read_in_quotes(tmp_path):
    text = "variable T { type discrete [ 2 ] { [0, 5), [5, 9) }; }\nprobability ( T ) { table 0.4, 0.6; }"
    (tmp_path / "t.bif").write_text(text)
    with pytest.raises(ep.InputError, match="line 1: a value of T holds a bracket"):
        ep.Network(file=tmp_path / "t.bif")
    (tmp_path / "t.bif").write_text(text.replace("[0, 5), [5, 9)", '"[0, 5)", "[5, 9)"'))
    assert ep.Network(file=tmp_path / "t.bif").solve('P(T = "[5, 9)")').value * 5 == 3
