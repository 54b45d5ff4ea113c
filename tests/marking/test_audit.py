import json
from fractions import Fraction

import pytest
from support import run

from exactprob.marking.audit.claims import claims


def findings(source, is_tex=False):
    return [(claim.line, claim.verdict) for claim in claims(source, is_tex) if claim.verdict]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        (r"$\frac{1}{16} \cdot \frac{1}{16} = 0.0625$", "false"),
        ("So 1/2 + 1/3 = 2/5 in the end.", "false"),
        ("The result is rare (1/32 = 0.31) in practice.", "false"),
        ("| a | 3/4 = 0.57 | b |", "false"),
        ("- **3/8 = 38.5%**", "false"),
        ("So *1/8 = 0.152* here.", "false"),
        ("So _1/8 = 0.152_ here.", "false"),
        ("C(5, 2) = 20", "false"),
        ("$5! = 100$", "false"),
        ("3/20 < 1/24", "false"),
        ("7/20 = 35", "false"),
        ("1/4 = P(A) = 0.4", "false"),
        ("√2 ≈ 1.52", "false"),
        ("P(A | B) = P(B | A)", "false"),
        ("P(A | B) = P(A, B)/P(A)", "false"),
        ("P(B | A) = P(A | B) P(A) / P(B)", "false"),
        (r"$P(A \cup B) = P(A) + P(B) + P(A \cap B)$", "false"),
        ("P(A) = P(A | B) + P(A | not B)", "false"),
        ("P(not A) = 1 + P(A)", "false"),
        ("P(A | B) + P(A | not B) = 1", "false"),
        ("6 × 6 = 12 outcomes", "false"),
        ("(see above: 1/8 = 0.25)", "false"),
        (r"$1/4 = 35$\,\%", "false"),
        (r"$\frac{1}{2} \only<2>{= 0.2}$", "false"),
        (r"So $\frac{5!}{2!}=$ 50", "false"),
        ("So $0.5^{3}$ = 0.225.", "false"),
        (r"$\$4 \times 6 = \$26$", "false"),
        ("$^6C_2 = 12$", "false"),
        ("${}^{6}P_{2} = 15$", "false"),
        (r"$\frac{2\*4}{5\*7}=9/35$", "false"),
        ("(1/4) * 80 = 25 for each group.", "false"),
        (r"$5 + 5 = 15\text{ minutes}$", "false"),
        ("P(c | f) = P(f | c) P(c)", "false"),
        ("2/3 = 0.666", "imprecise"),
        (r"$\frac{5}{9} \approx 0{,}55$", "imprecise"),
        ("0.33 × 0.33 = 0.111", "imprecise"),
        ("P(A, B) = P(A) P(B)", "needs-independence"),
        ("P(A | B) = P(A)", "needs-independence"),
        ("P(X = 1, Y = 2 | c) = P(X = 1 | c) P(Y = 2 | c)", "needs-independence"),
        ("P(c | f, g) ∝ P(f | c) P(g | c) P(c)", "needs-independence"),
    ],
)
def test_a_faulty_line_is_reported(line, verdict):
    assert findings(f"A heading\n\n{line}\n") == [(3, verdict)]


@pytest.mark.parametrize(
    "line",
    [
        "57/200 = 0.29",
        "5/8 = 0.63",
        "2 *3* 4 = 24",
        "1/6 = 0.1(6)",
        "1/6 = 16.7 per cent",
        "3/4 = 0.75 [2]",
        "3 + 4 = 7!",
        "6·5·4 / 3·2·1 = 20",
        r"$1/4 = 25$\,\%",
        r"$1 + 2 = 1$ $+ 2$",
        "P(A | B) + P(not A | B) = 1",
        "0.46/0.77 = 0.6",
        "0.33 × 0.33 ≈ 0.111",
        "1/6 × 100 = 16.7%",
        "C(52, 5) = 2,598,960",
        "C(52, 2) = 1,326",
        "C(52, 5) ≈ 2,600,000",
        "1/13983816 ≈ 7.15 × 10⁻⁸",
        r"$e^{-1} \approx 0.368$",
        r"$(1 - 1/365)^{253} \approx e^{-253/365}$",
        r"$1/3 = 0.\overline{3}$",
        "P(A | B) = P(A ∩ B)/P(B)",
        r"$P(A) = P(A \mid B) P(B) + P(A \mid \bar{B}) P(B^c)$",
        "P(A) = P(A | X = 1) P(X = 1) + P(A | X = 2) P(X = 2)",
        "P(c | f) ∝ P(f | c) P(c)",
    ],
)
def test_a_true_line_is_counted_and_not_reported(line):
    assert [claim.verdict for claim in claims(line, is_tex=False)] == [None]


@pytest.mark.parametrize(
    "line",
    [
        "Let n = 10 and k = 3.",
        "x + 2 = 5",
        "2x = 4",
        "1/4 = 0.25 × 100 = 25%",
        "1/4 = 0.35 is wrong",
        "~~1/2 + 1/2 = 2/4~~",
        "P(A) + P(B) = 1",
        r"$2 \cdot 1500000 = 3$ million",
        r"$3 + 4 = 2 \quad (\text{mod } 5)$",
        r"$1/2 \stackrel{?}{=} 1/3$",
        r"$1/2 = \only<1>{2/4}\only<2>{0.5}$",
        "1 = poor, 5 = good",
        "Grade 1 = 90%",
        "20% of 50 = 10",
        "half of 1/3 = 1/6",
        "log 8 = 3",
        "sin 30 = 0.5",
        "1/2 = 50 percent",
        "1/2 hour = 30 minutes",
        "1/4 + 1/4 = 30 minutes",
        "Is 1/2 + 1/3 = 2/5?",
        "The range is 17.\n25 - 12.25 = 5 here, and its end = 17.\n25 - 12.25 = 5.",
        "$P(A) = 1/2 * 1/3$ in the first game, and $P(A) = 0.3$ in the second.",
        "$$P(A) = 0.2$$\n\n$$P(A) = 0.3$$",
        "1/4 = 1 in 4",
        "3 × 0.5 = 1.5 million",
        "It costs $5 + $6 = $11.",
        r"$3 + 4 = 2 \pmod 5$",
        r"$101_2 = 5$",
        r"$1/2 + 1/4 + \dots = 1$",
        r"$\sum_{i=1}^{3} 1/2 = 3/2$",
        r"$x$ + 1/2 = 0.7",
        "0 ≤ P(A) ≤ 1",
        "P(heads) = P(tails)",
        "P(A) = P(not A)",
        "P(S | L) = P(L | S) = 3/4",
        "P(A ∪ B) = P(A) + P(B)",
        "P(A | B) = P(A)/P(B)",
        "P(A | B) = P(AB)/P(B)",
        "P(E) = P(E1) P(E2)",
        "P(A, B) = 0.3 × P(B)",
        "P(A) = P(A | B1) P(B1) + P(A | B2) P(B2) + P(A | B3) P(B3)",
        "P(X ≥ 1) = 1 − P(X = 0)",
        "P(c | f) ∝ P(f | c)",
        "9^9^9 = 3",
        "1/0 = 5",
        "p = 1/2\n      + 1/4\n      - 1/8 = 5/8",
        "+ 1/2 = 0.5\n+ 1/4 = 0.25",
        "<!-- 1/2 = 0.7 -->",
        "```python\nassert 7 / 2 == 3\n```",
        "a = 1/2 + 1/4   with smoothing α = 1\n  = 3/4",
    ],
)
def test_definitions_context_and_the_unreadable_are_left_alone(line):
    assert findings(line) == []


def test_tex_lines_are_counted_through_comments_and_displays():
    source = r"""\documentclass{article}
\newcommand{\half}{1/2 = 0.7}
\begin{document}
% $1/2 = 0.7$
Half is $1/2 = 50\%$. % $1/2 = 0.7$
\begin{align*}
  p &= \frac{1}{2} \cdot
       \frac{1}{3} && \text{with $n = 2$} \\
  % &= 7 \\
    &= \frac{1}{6} \\
    &= \frac{2}{13}
\end{align*}
\begin{verbatim}
1/2 = 0.7
\end{verbatim}
In prose, 1/4 = 0.35 is found, and so is \[ 2^3 = 6. \]
\end{document}
"""
    assert findings(source, is_tex=True) == [(11, "false"), (16, "false"), (16, "false")]
    assert len(claims(source, is_tex=True)) == 5


def test_the_command_gives_line_claim_and_exact_value(tmp_path):
    (tmp_path / "notes.md").write_text("1/2 = 0.5\n\n$\\frac{1}{16} * \\frac{1}{16} = 0.0625$\n", "utf-8")
    done = run("audit", tmp_path / "notes.md", "--to", "json")
    finding = {
        "line": 3,
        "claim": "1/16 × 1/16 = 0.0625",
        "verdict": "false",
        "exact": str(Fraction(1, 16) ** 2),
    }
    assert (done.returncode, json.loads(done.stdout)) == (
        1,
        {"format": 1, "checked": 2, "findings": [finding], "passed_over": 0},
    )


@pytest.mark.parametrize(("name", "status"), [("notes.txt", 0), ("notes.pdf", 2)])
def test_needing_independence_is_no_failure_and_a_pdf_is_bad_input(tmp_path, name, status):
    (tmp_path / name).write_text("P(A, B) = P(A) P(B)\n", "utf-8")
    assert run("audit", tmp_path / name).returncode == status


def test_a_calculation_that_is_taken_up_in_the_next_display_is_checked():
    source = "\\[ P(c|x) = \\frac{1}{3} \\times \\frac{3}{5} \\]\n\n\\[ P(c|x) \\approx %s \\]\n"
    assert (findings(source % "0.2"), findings(source % "0.65")) == ([], [(3, "false")])


def test_the_command_says_where_proportion_is_meant_and_what_it_passed_over(tmp_path):
    (tmp_path / "notes.md").write_text("n = 10\n\nP(c | f) = P(f | c) P(c)\n\nlog 8 = 3\n", "utf-8")
    said = run("audit", "notes.md", cwd=tmp_path).stdout
    assert "write ∝" in said and "Passed over 1 " in said and "log 8" not in said
    assert (
        "notes.md:5: passed over: log 8 = 3" in run("audit", "notes.md", "--passed-over", cwd=tmp_path).stdout
    )
