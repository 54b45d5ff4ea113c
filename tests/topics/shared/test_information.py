"""Entropy, gain, Gini and the best split, against scipy, scikit-learn and published values."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier
from support import run

import exactprob as ep

# The counts of Wind in Mitchell's Machine Learning, section 3.4.1.
WIND = "Wind/Play yes no\nweak 6 2\nstrong 3 3"


def random_rows(seed, count=12):
    random = Random(seed)
    columns = ("abc", "uv", range(20), "pqr")
    return [tuple(map(random.choice, columns)) for _ in range(count)]


def table_of(rows):
    return ep.Table(data="A B N Y\n" + "\n".join(" ".join(map(str, row)) for row in rows))


@pytest.mark.parametrize("seed", range(8))
def test_entropies_and_gains_agree_with_scipy(seed):
    rows = random_rows(seed)
    table, (a, b, _, y) = table_of(rows), zip(*rows, strict=True)

    def bits(*columns):
        return entropy(list(Counter(zip(*columns, strict=True)).values()), base=2)

    expected = {
        "entropy(Y)": bits(y),
        "entropy(A, B, Y)": bits(a, b, y),
        "entropy(Y | A, B)": bits(a, b, y) - bits(a, b),
        "entropy(Y | B = u)": bits([row[3] for row in rows if row[1] == "u"]),
        "information_gain(Y, A)": mutual_info_score(y, a) / entropy([1, 1]),
        "information_gain(Y, N <= 9)": mutual_info_score(y, [row[2] <= 9 for row in rows]) / entropy([1, 1]),
    }
    assert {query: float(table.solve(query)) for query in expected} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("criterion", ["entropy", "gini"])
def test_the_best_split_is_as_good_as_scikit_learns(seed, criterion):
    rows = random_rows(seed)
    stump = DecisionTreeClassifier(criterion=criterion, max_depth=1, random_state=0)
    stump.fit([(row[1] == "u", row[2]) for row in rows], [row[3] for row in rows])
    best = table_of(rows).solve("best_split(Y, B, N, gini)" if criterion == "gini" else "best_split(Y, B, N)")
    assert best.check("BN"[stump.tree_.feature[0]]).verdict == "correct"


def test_a_tie_between_different_branches_is_a_tie():
    # 1:2 and 1:2 leave as much entropy as 2:4, though no two logarithms are of the same counts.
    rows = ["a u yes", "a u no", "a u no", "b u yes", "b u no", "b u no", "c v yes", "c w yes"]
    solution = ep.Table(data="A B Y\n" + "\n".join(rows)).solve("best_split(Y)")
    assert "A and B tie" in str(solution)


def test_the_chain_rule_comes_out_as_exactly_zero():
    table = ep.Table(crosstab=WIND)
    assert table.solve("entropy(Wind, Play) - entropy(Wind) - entropy(Play | Wind)").value == 0
    assert table.solve("gini(Play)").value == Fraction(45, 98)


def test_a_yes_no_variable_alone_is_the_variable():
    table = ep.Table(crosstab="Windy/Play a b\nyes 3 3\nno 6 2")
    assert float(table.solve("entropy(Play | Windy)")) == pytest.approx(0.892, abs=1e-3)
    assert table.solve("entropy(Play | Windy = yes)").value == 1
    facts = ep.Given(facts=["P(F) = 0.5", "P(S | F) = 0.2", "P(S | not F) = 0.5"])
    assert "H(S | F = true)" in str(facts.solve("entropy(S | F)"))
    assert "the same event" not in str(facts.solve("entropy(S | not F)"))


@pytest.mark.parametrize("names", ["D1 D2 D3 D4 D5", "1 2 3 4 5"])
def test_a_column_that_names_the_rows_is_no_candidate(names):
    rows = zip(names.split(), "aabbb", "yynny", strict=True)
    table = ep.Table(data="Day A Y\n" + "\n".join(map(" ".join, rows)))
    assert table.solve("best_split(Y)").check("A").verdict == "correct"
    assert "Day" not in str(table.solve("best_split(Y)"))


def test_other_models_have_entropies():
    assert ep.Draw(items="coin", times=3).solve("entropy(count(heads))").check("1.811").verdict == "correct"
    assert ep.Variables(X="Uniform(1..8)").solve("entropy(X)").value == 3


@pytest.mark.parametrize(
    ("query", "typed", "verdict", "mistakes"),
    [
        ("entropy(Play)", "-9/14 log(9/14) - 5/14 log(5/14) = 0.940", "correct", ()),
        ("entropy(Play)", "9/14 ld 14/9 + 5/14 ld 14/5", "correct", ()),
        ("entropy(Play)", "-(9/14*log(9/14,2) + 5/14*log(5/14,2))", "correct", ()),
        ("entropy(Play)", "0.652", "wrong", ("natural-logarithm",)),
        ("information_gain(Play, Wind)", ".94 - (8/14).811 - (6/14)1.00 = .048", "correct", ()),
        ("information_gain(Play, Wind)", "0.892", "wrong", ("remainder-for-gain",)),
        ("information_gain(Play, Wind)", "0.0346", "wrong", ("unweighted",)),
        ("gini(Play)", "53/98", "wrong", ("not-subtracted",)),
        ("entropy(Play)", "H(9/14, 5/14) = 0.94", "correct", ()),
        (
            "information_gain(Play, Wind)",
            "Entropy(weak) = 0.811, Entropy(strong) = 1, Gain = 0.048",
            "correct",
            (),
        ),
        ("information_gain(Play, Wind)", "weak: P(yes) = 6/8, H = 0.811. IG = 0.048", "correct", ()),
        ("information_gain(Play, Wind)", "H(Play | Wind = weak) = 0.62, IG = 0.048", "wrong", ()),
        ("gini(Play | Wind)", "Gini(Wind) = 3/7", "review", ()),
        ("best_split(Play)", "Wind is the root", "correct", ()),
        ("best_split(Play)", "Wind is not the best", "review", ()),
        ("best_split(Play | Play = yes)", "It is a leaf, since all are yes", "correct", ()),
        ("best_split(Play | Play = yes)", "no split", "correct", ()),
        ("best_split(Play | Play = yes)", "not a leaf", "review", ()),
        ("best_split(Play)", "leaf", "review", ()),
        ("best_split(Play)", "We split on Wind", "correct", ()),
    ],
)
def test_marks(query, typed, verdict, mistakes):
    mark = ep.Table(crosstab=WIND).solve(query).check(typed)
    assert (mark.verdict, mark.mistakes) == (verdict, mistakes)


def test_a_gain_from_rounded_entropies_is_right():
    humidity = ep.Table(crosstab="H/Play yes no\nhigh 3 4\nnormal 6 1").solve("information_gain(Play, H)")
    assert [humidity.check(typed).verdict for typed in ("0.151", "0.152", "0.149")] == [
        "correct",
        "correct",
        "wrong",
    ]


def test_a_result_is_not_cited_where_other_rows_count(tmp_path):
    path = tmp_path / "gaps.toml"
    rows = 'data = """\nA Y\na yes\na no\nb yes\n? no\n"""'
    path.write_text(f'[table]\n{rows}\n[questions]\na = "entropy(Y)"\nb = "information_gain(Y, A)"')
    printed = run("solve", path).stdout
    assert "from a)" not in printed and "0.918 − 0.667" in printed


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("information_gain(Play)", "the class and one attribute"),
        ("entropy()", "needs a variable"),
        ("entropy(1/2, 1/2)", "a variable belongs here"),
        ("best_split()", "is to be predicted"),
        ("best_split(Play | Wind)", "behind the bar stands a variable"),
    ],
)
def test_bad_queries(query, message):
    with pytest.raises(ep.InputError, match=message):
        ep.Table(crosstab=WIND).solve(query)


def test_too_many_values_are_refused():
    with pytest.raises(ep.InputError, match="over 1,000 values"):
        ep.Table(data="N\n" + "\n".join(map(str, range(1001)))).solve("entropy(N)")


def test_a_conditional_entropy_of_random_variables():
    stages = ep.Variables(N="Uniform(1..2)", H="Binomial(N, 1/2)")
    assert stages.solve("entropy(H | N)").value == Fraction(5, 4)


def test_a_gain_of_exactly_zero_is_not_printed_as_rounded():
    printed = str(ep.Table(crosstab="A/Y u v\na 1 2\nb 2 4").solve("information_gain(Y, A)"))
    assert "exactly equal" in printed and "≈ 0\n" not in printed + "\n"


def test_an_entropy_in_symbols_stays_in_bits():
    facts = ["P(X) = 1/2", "P(Y | X) = 1 - p", "P(Y | not X) = p"]
    solution = ep.Given(facts=facts, symbols=["p"]).solve("entropy(Y | X)")
    assert "= −p × log₂(p) − (1 − p) × log₂(1 − p)" in str(solution) and "ln" not in str(solution)
    assert solution.check("-p log p - (1-p) log(1-p)").verdict == "correct"


def test_the_best_threshold_is_named_with_its_ties():
    solution = ep.Table(data="T Y\n40 no\n60 yes\n72 yes\n80 yes\n90 no").solve("best_split(Y, T)")
    assert "50 and 85, which tie" in " ".join(str(solution).split())
    assert [solution.check(typed).verdict for typed in ("T <= 50", "T>50", "T <= 66")] == [
        "correct",
        "correct",
        "review",
    ]


def test_each_attribute_is_the_best_split_of_some_variants(tmp_path):
    rows = "a u yes\na v yes\na u yes\nb v yes\nb u no\nc v no\nb v no\nc u no\nc u yes\nc v no\n"
    path = tmp_path / "tree.toml"
    path.write_text(f'[table]\ndata = """\nA B Y\n{rows}"""\n[questions]\na = "best_split(Y)"')
    run("variants", path, "-n", 6, "--seed", "s", "-o", tmp_path / "out")
    winners = Counter(line[-1] for line in (tmp_path / "out" / "key.csv").read_text().splitlines()[1:])
    assert winners["A"] >= 2 and winners["B"] >= 2
