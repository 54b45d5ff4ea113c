"""Variants are judged here by formulas written out afresh, on the files that were issued."""

import csv
import multiprocessing
import operator
import re
import tomllib
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from itertools import islice
from math import floor, log10

import pytest
from classroom import FILMS, SCREENING, command, contents, refusal
from hypothesis import given
from hypothesis import strategies as st
from support import needs, quick, solved

import exactprob
from exactprob.course.people import read_roster
from exactprob.course.variants import issuing, pool
from exactprob.course.variants.fairness import told_apart
from exactprob.course.variants.folder import file_name
from exactprob.course.variants.handouts import Cover
from exactprob.course.variants.judge import Judge, answers_of
from exactprob.course.variants.plan import read_plan
from exactprob.course.variants.toml_text import toml_text
from exactprob.topics.shared.varying.counts import shared_out
from exactprob.topics.shared.varying.seeded import SeededRandom

FILM_ROWS = tomllib.loads(FILMS)["naive_bayes"]["data"]
FILM_TABLE = f'[table]\ndata = """\n{FILM_ROWS}"""\n[questions]\na = "P(Comedy | Yes)"\n'


def issued(tmp_path, problem, count=6, folder="out"):
    (tmp_path / "problem.toml").write_text(problem, "utf-8")
    command("variants", "problem.toml", "-n", count, "--seed", "week 1", "-o", folder)
    return [tomllib.loads(path.read_text("utf-8")) for path in sorted((tmp_path / folder).glob("*.toml"))]


def rows_of(text):
    return [tuple(line.split()) for line in text.splitlines()[1:]]


def two_digits(value):
    return floor(value / Fraction(10) ** (floor(log10(value)) - 1) + Fraction(1, 2)), floor(log10(value))


def test_film_variants_keep_the_zero_count_and_tell_mistakes_from_the_key(tmp_path):
    tables = [rows_of(keys["naive_bayes"]["data"]) for keys in issued(tmp_path, FILMS, 8)]
    assert len({tuple(sorted(rows)) for rows in tables}) == 8
    posteriors = set()
    for number, rows in enumerate(tables, 1):
        assert 8 <= len(rows) <= 12
        pairs = {(value, row[2]) for row in rows for value in row[:2]}
        assert len(pairs) == 9 and ("Long", "Yes") not in pairs
        likelihood, prior = {}, {}
        for label in ("Yes", "No"):
            own = [row for row in rows if row[2] == label]
            comedy, long = sum(r[0] == "Comedy" for r in own), sum(r[1] == "Long" for r in own)
            likelihood[label] = Fraction(comedy + 1, len(own) + 2) * Fraction(long + 1, len(own) + 3)
            prior[label] = Fraction(len(own), len(rows))
        yes, no = (likelihood[label] * prior[label] for label in ("Yes", "No"))
        key = yes / (yes + no)
        assert exactprob.load(f"out/v{number:03}.toml").solve()["b"].value == key
        assert two_digits(yes) != two_digits(no) and key.denominator <= 10_000
        for mistake in (
            yes,
            1 - key,
            prior["Yes"],
            likelihood["Yes"],
            likelihood["Yes"] / sum(likelihood.values()),
        ):
            assert two_digits(mistake) != two_digits(key) and abs(mistake - key) > key / 100
        posteriors.add((key, sum(row[2] == "Yes" for row in rows)))
    assert len(posteriors) == 8


def test_parameters_stand_in_text_and_facts_and_keep_every_mistake_apart(tmp_path):
    assert solved(SCREENING)["a"].value == Fraction(16, 43)
    for keys in issued(tmp_path, SCREENING, 12):
        written = [fact.split("= ")[1] for fact in keys["given"]["facts"]]
        b, h, f = Fraction(written[0][:-1]) / 100, Fraction(written[1]), Fraction(written[2][:-1]) / 100
        assert f"{written[0]} are ill, so {100 - 100 * b}% are not" in keys["text"]
        assert Fraction(2, 100) <= b <= Fraction(20, 100) and (20 * h).denominator == 1
        evidence = b * h + (1 - b) * f
        key = b * h / evidence
        assert key < Fraction(1, 2)
        wrong = (
            h,
            b * h,
            b,
            1 - key,
            h / (h + f),
            evidence,
            key / (1 - key),
            b * h / (b * h + (1 - b) * (1 - f)),
        )
        assert all(two_digits(value) != two_digits(key) for value in wrong)


def test_a_larger_number_only_adds(tmp_path):
    issued(tmp_path, FILM_TABLE, 3, "grown")
    first = contents(tmp_path / "grown", "**/v*")
    issued(tmp_path, FILM_TABLE, 7, "grown")
    issued(tmp_path, FILM_TABLE, 7, "at_once")
    assert first.items() <= contents(tmp_path / "grown").items()
    assert contents(tmp_path / "grown") == contents(tmp_path / "at_once")


def test_chance_is_sha256_in_counter_mode():
    # The first 40 bits of `printf 0:seed | sha256sum`, modulo 200.
    assert SeededRandom("seed").below(200) == 0xD91BF65986 % 200


def test_a_late_enrolment_or_another_order_changes_nothing_issued(tmp_path):
    (tmp_path / "films.toml").write_text(FILM_TABLE, "utf-8")

    def for_roster(students, folder):
        (tmp_path / "roster.csv").write_text("student\n" + "\n".join(students), "utf-8")
        command("variants", "films.toml", "--roster", "roster.csv", "--seed", "s", "-o", folder)
        return contents(tmp_path / folder, "*.toml")

    first = for_roster(["s002", "007", "7"], "a")
    assert sorted(first) == ["007.toml", "7.toml", "s002.toml"]
    assert for_roster(["7", "s002", "007"], "b") == first
    later = for_roster(["0", "7", "S002", "s002"], "a")
    assert first.items() < later.items()
    assert len({tomllib.loads(text.decode())["table"]["data"] for text in later.values()}) == 5
    assert len({name.lower() for name in later}) == 5


def test_an_edited_variant_is_kept_and_its_sheet_follows(tmp_path):
    issued(tmp_path, FILMS, 2)
    path = tmp_path / "out/v002.toml"
    edited = path.read_text("utf-8").replace("Which class wins?", "Who wins?")
    path.write_text(edited, "utf-8")
    said = command("variants", "problem.toml", "-n", 2, "--seed", "another", "-o", "out")
    assert path.read_text("utf-8") == edited and "another seed" in said
    assert "Who wins?" in (tmp_path / "out/sheets/v002.tex").read_text("utf-8")


def test_a_sheet_gives_nothing_away_and_the_key_has_the_answers(tmp_path):
    issued(tmp_path, FILMS, 1)
    value = exactprob.load("out/v001.toml").solve()["b"].value
    fraction = f"{{{value.numerator}}}{{{value.denominator}}}"
    assert fraction not in (tmp_path / "out/sheets/v001.tex").read_text("utf-8")
    assert fraction in (tmp_path / "out/solutions/v001.tex").read_text("utf-8")
    (row,) = csv.DictReader((tmp_path / "out/key.csv").read_text("utf-8-sig").splitlines())
    assert row["b"].startswith(f"'{value} ")


def test_names_choose_no_path_and_stay_text(tmp_path):
    (tmp_path / "films.toml").write_text(FILM_TABLE, "utf-8")
    students = ["../../up", "/abs", "NUL", "a/b", "a\\b", "=1+1", "\\input{x}", ".", "ä", "a"]
    with open("roster.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["student"], *zip(students)])
    command("variants", "films.toml", "--roster", "roster.csv", "--seed", "s", "-o", "out")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["films.toml", "out", "roster.csv"]
    records = [
        tomllib.loads(text.decode())["variants"]["issued"]
        for text in contents(tmp_path / "out", "*.toml").values()
    ]
    assert sorted(record["student"] for record in records) == sorted(students)
    assert "\\input{x}" not in (tmp_path / "out/sheets.tex").read_text("utf-8")
    assert ",'=1+1," in (tmp_path / "out/key.csv").read_text("utf-8")


@quick
@given(st.text())
def test_any_id_gives_a_plain_file_name(student):
    name = file_name(student, set())
    assert name.isascii() and name.replace("-", "").replace("_", "").isalnum() and len(name) <= 50


@quick
@given(
    st.dictionaries(
        st.text(),
        st.one_of(
            st.text(),
            st.booleans(),
            st.integers(),
            st.lists(st.text()),
            st.dictionaries(st.text(), st.text()),
        ),
    )
)
def test_toml_reads_back_in_its_order(entries):
    read = tomllib.loads(toml_text({"title": "t", "questions": entries}))
    assert list(read["questions"].items()) == list(entries.items())


@quick
@given(st.lists(st.integers(0, 50), min_size=1, max_size=8).filter(any), st.integers(0, 20), st.text())
def test_new_counts_keep_their_total_and_their_zeros(counts, more, seed):
    shares = shared_out(counts, sum(counts) + more, SeededRandom(seed))
    assert sum(shares) == sum(counts) + more
    assert list(map(bool, shares)) == list(map(bool, counts))


@pytest.mark.parametrize(
    "key, other, apart",
    [
        ("0.783", "0.776", False),  # both round to 0.78
        ("0.789", "0.776", False),  # the mistake rounds to the truncated key
        ("0.985", "0.9949", False),
        ("0.783", "0.764", True),
        ("0", "0.0001", True),
        ("-0.5", "0.5", True),
    ],
)
def test_a_mistake_is_apart_when_no_shortening_confuses_it(key, other, apart):
    assert told_apart(Fraction(key), Fraction(other), 2) is apart


def crosstab_problem(cells, ask, text=""):
    table = f"W/H brown red\nearly {cells[0]}\nlate {cells[1]}\n"
    return f'text = "{text}"\n[table]\ncrosstab = """\n{table}"""\n[questions]\na = "{ask}"\n'


@pytest.mark.parametrize("cells", [("20 10", "40 20"), ("0.08 0.32", "0.12 0.48")])
def test_independence_stays_the_answer(tmp_path, cells):
    for keys in issued(tmp_path, crosstab_problem(cells, "independent(W, H)")):
        (a, b), (c, d) = (map(Fraction, row[1:]) for row in rows_of(keys["table"]["crosstab"]))
        assert a * d == b * c and a * d > 0


def test_a_total_in_the_text_stays_true(tmp_path):
    for keys in issued(tmp_path, crosstab_problem(("20 0", "30 5"), "P(late | brown)", "Of 55 people")):
        cells = [int(cell) for row in rows_of(keys["table"]["crosstab"]) for cell in row[1:]]
        assert sum(cells) == 55 and [cell > 0 for cell in cells] == [True, False, True, True]


def test_simpsons_paradox_survives(tmp_path):
    # Charig's kidney stones, 1986
    lines = ["A small yes 81", "A small no 6", "A large yes 192", "A large no 71"]
    lines += ["B small yes 234", "B small no 36", "B large yes 55", "B large no 25"]
    asks = [f"P(yes | {treatment}{size})" for size in ("", ", small", ", large") for treatment in "AB"]
    problem = (
        '[table]\nweight = "n"\ndata = """\nT Size Cured n\n' + "\n".join(lines) + '\n"""\n[questions]\n'
    )
    problem += "".join(f'q{index} = "{ask}"\n' for index, ask in enumerate(asks))
    for keys in issued(tmp_path, problem, 3):
        rows = rows_of(keys["table"]["data"])

        def cured(*labels, rows=rows):
            own = [row for row in rows if set(labels) <= set(row)]
            return Fraction(sum(int(r[3]) for r in own if r[2] == "yes"), sum(int(r[3]) for r in own))

        assert cured("A") < cured("B")
        assert cured("A", "small") > cured("B", "small") and cured("A", "large") > cured("B", "large")


def test_a_large_file_becomes_a_sample_that_fits_the_sheet(tmp_path):
    rows = [(f"{index % 3}", "ab"[index % 7 < 3]) for index in range(200)]
    (tmp_path / "rows.csv").write_text("X,Y\n" + "".join(f"{x},{y}\n" for x, y in rows))
    variants = issued(tmp_path, '[table]\nfile = "rows.csv"\n[questions]\na = "P(X = 1 | Y = a)"\n', 3)
    (tmp_path / "rows.csv").unlink()
    assert all(len(rows_of(keys["table"]["data"])) == 15 for keys in variants)
    assert 0 < exactprob.load("out/v001.toml").solve()["a"].value < 1


def test_labels_that_hold_separators_stay_whole(tmp_path):
    data = 'Kind,Liked\n"a, b",Yes\n"c | d",Yes\n"a, b",No\n"c | d",No\n"say ""no""",No\n"c | d",Yes\n'
    issued(tmp_path, f"[table]\ndata = '''\n{data}'''\n[questions]\na = 'distribution(Kind)'\n", 2)
    labels = {row[0] for row in exactprob.load("out/v002.toml").solve()["a"].value[1:]}
    assert labels == {"a, b", "c | d", 'say "no"'}


def test_gaussian_variants_keep_their_classes_and_digits(tmp_path):
    data = "Rating Liked\n7.2 Yes\n9.3 Yes\n5.1 No\n6.9 No\n8.3 Yes\n4.5 No\n8.0 Yes\n"
    problem = f'[naive_bayes]\ntarget = "Liked"\ngaussian = ["Rating"]\ndata = """\n{data}"""\n'
    for keys in issued(tmp_path, problem + '[questions]\na = "variance(Rating | Liked = No)"\n', 3):
        rows = rows_of(keys["naive_bayes"]["data"])
        assert [row[1] for row in rows] == [row[1] for row in rows_of(data)] and rows != rows_of(data)
        assert all(len(rating) == 3 and "4.5" <= rating <= "9.3" for rating, _ in rows)


def test_documents_stay_whole_and_keep_each_vocabulary(tmp_path):
    data = "label,text\nneg,dull and slow\nneg,slow plot\npos,fun plot\n"
    problem = f'[naive_bayes]\ntarget = "label"\nwords = "text"\nsmoothing = 1\ndata = """\n{data}"""\n'
    for keys in issued(tmp_path, problem + "[questions]\na = 'P(label = pos | text = \"fun slow\")'\n", 3):
        rows = list(csv.reader(keys["naive_bayes"]["data"].splitlines()[1:]))
        assert all(re.fullmatch("(?:(?:dull and slow|slow plot|fun plot) ?)+", text) for _, text in rows)
        words = Counter((label, word) for label, text in rows for word in text.split())
        assert {word for label, word in words if label == "pos"} == {"fun", "plot"} and len(words) == 6


def test_svm_variants_keep_their_support_vectors(tmp_path):
    problem = '[svm]\ntarget = "y"\npositive = "1"\ndata = """\nx1 x2 y\n3 3 1\n4 3 1\n1 1 -1\n"""\n'
    issued(tmp_path, problem + '[questions]\na = "bias"\nb = "alpha(2)"\n', 4)
    solutions = [exactprob.load(f"out/v00{number}.toml").solve() for number in range(1, 5)]
    assert len({solution["a"].value for solution in solutions}) == 4
    assert all(solution["b"].value == 0 for solution in solutions)


def test_a_test_file_travels_with_the_variants(tmp_path):
    (tmp_path / "held.csv").write_text("Type,Length,Liked\nDrama,Long,No\nComedy,Short,Yes\nDrama,Short,No\n")
    issued(
        tmp_path,
        FILMS.split("[questions]")[0] + '[evaluation]\ntest = "held.csv"\n[questions]\na = "accuracy"\n',
        2,
    )
    (tmp_path / "held.csv").unlink()
    assert (3 * exactprob.load("out/v001.toml").solve()["a"].value).denominator == 1


DICE = '[draw]\nitems = "d6"\ntimes = 2\n[questions]\na = "P(sum(pips) = {{total}})"\n[variants.parameters]\n'


@pytest.mark.parametrize(
    "problem, expected",
    [
        (DICE + 'total = "3..6"', "only 4 fair variants were found, not 6"),
        (DICE + 'total = "10..20"', "8 failed because the answer to a must stay above 0 and below 1"),
        (DICE + 'total = "6..3"', "Put the lower end first"),
        (DICE + 'total = "1..99999999999"', "which is the limit"),
        (DICE + 'totals = "3..6"', 'unknown parameter "total". Did you mean "totals"?'),
        (DICE + 'total = "3..9"\nsides = [1, 2]', "the parameter sides is not used"),
        (DICE + 'total = "3..9"\n[variants]\nrequire = ["{{total}}"]', "is not one comparison"),
        (
            DICE + 'total = "3..9"\n[variants]\nrequire = "{{total}} > 8"',
            '6 failed because "{{total}} > 8" is required',
        ),
        (DICE + 'total = "3..9"\n[variants]\nresampel = true', 'Did you mean "resample"?'),
        ('[draw]\nitems = "d6"\n[questions]\na = "P(pips = 1)"', "no data to resample"),
        (crosstab_problem(("20 10", "30 5"), "P(late)", "35 people are late"), "the text mentions 35"),
    ],
)
def test_what_cannot_be_done_is_said_and_writes_nothing(tmp_path, problem, expected):
    (tmp_path / "problem.toml").write_text(problem, "utf-8")
    assert expected in refusal("variants", "problem.toml", "-n", 6, "--seed", "s", "-o", "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "roster, expected",
    [
        ("student\ns001\ns002\ns001\n", 'line 4: "s001" is on line 2 too'),
        ("s001\ns002\n", "Put the word student above"),
        ("student,name\ns001,A\n,B\n", "line 3: this student has no id"),
    ],
)
def test_a_roster_in_doubt_is_refused(tmp_path, roster, expected):
    (tmp_path / "films.toml").write_text(FILMS, "utf-8")
    (tmp_path / "roster.csv").write_text(roster)
    assert expected in refusal("variants", "films.toml", "--roster", "roster.csv", "--seed", "s", "-o", "out")


def test_another_problems_folder_is_refused(tmp_path):
    issued(tmp_path, FILMS, 1)
    (tmp_path / "dice.toml").write_text(DICE + 'total = "3..6"')
    assert "a folder of its own" in refusal("variants", "dice.toml", "-n", 2, "--seed", "s", "-o", "out")


def test_a_failed_write_leaves_what_was_issued_and_the_next_run_completes(tmp_path, monkeypatch):
    issued(tmp_path, FILM_TABLE, 2)
    before = contents(tmp_path / "out")
    write = type(tmp_path).write_bytes

    def half(path, content):
        write(path, content[:20])
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(type(tmp_path), "write_bytes", half)
        assert "no space" in refusal("variants", "problem.toml", "-n", 3, "--seed", "week 1", "-o", "out")
    assert contents(tmp_path / "out") == before
    assert issued(tmp_path, FILM_TABLE, 3) == issued(tmp_path, FILM_TABLE, 3, "fresh")


@needs("pdflatex")
def test_sheets_solutions_and_key_are_typeset(tmp_path):
    (tmp_path / "films.toml").write_text(FILMS, "utf-8")
    (tmp_path / "roster.csv").write_text("student,name\ns_1,100% \\bye & #\n", "utf-8")
    command("variants", "films.toml", "--roster", "roster.csv", "--seed", "s", "-o", "out", "--pdf")
    pages = contents(tmp_path / "out", "**/*.pdf")
    assert sorted(pages) == ["key.pdf", "sheets.pdf", "sheets/s_1.pdf", "solutions/s_1.pdf"]
    assert all(content.startswith(b"%PDF") for content in pages.values())


@pytest.mark.parametrize("names", ["m1 m2 m3 m4 m5 m6", "ab cd ef gh ij kl"])
def test_no_row_name_is_used_twice(tmp_path, names):
    cells = zip(names.split(), "xyxyyx", "pppqqq", strict=True)
    data = "Film Type Liked\n" + "".join(" ".join(row) + "\n" for row in cells)
    for keys in issued(
        tmp_path, f'[table]\ndata = """\n{data}"""\n[questions]\na = "distribution(Type)"\n', 3
    ):
        films = [row[0] for row in rows_of(keys["table"]["data"])]
        assert films[:6] == names.split() and len(set(films)) == len(films)


def test_the_authors_latex_and_quotes_reach_the_variant(tmp_path):
    text = 'Let $\\theta = \\frac{{{total}}}{36}$ and $x^{{2}}$.\n“So” "it" is.\\'
    (keys,) = issued(tmp_path, f"text = '''{text}'''\n{DICE}total = [5]", 1)
    assert keys["text"] == text.replace("{{total}}", "5")
    assert "\\frac{5}{36}$" in command("solve", "out/v001.toml", "--to", "latex")


def test_a_mistake_that_hits_the_key_exactly_is_not_issued(tmp_path):
    # With 2 of 6 and three values, add-one smoothing changes nothing: (2 + 1)/(6 + 3) = 2/6.
    counts = "X/Y p q\nx {{n}} 1\ny {{4 - n}} 4\nz 2 2\n"
    problem = f'[naive_bayes]\ntarget = "Y"\nsmoothing = 1\ncounts = ["""\n{counts}"""]\n'
    problem += '[questions]\na = "P(x | p)"\n[variants.parameters]\nn = "1..3"\n'
    (tmp_path / "problem.toml").write_text(problem)
    said = refusal("variants", "problem.toml", "-n", 3, "--seed", "s", "-o", "out")
    assert "the mistake smoothing-omitted must differ from the key of a" in said


def test_scores_stay_within_their_range_and_keep_their_ties(tmp_path):
    data = "y s\n1 0.9\n1 0.8\n0 0.7\n1 0.6\n0 0.4\n1 0.4\n0 0.3\n0 0.1\n"
    problem = f'[evaluation]\nactual = "y"\nscores = "s"\npositive = "1"\ndata = """\n{data}"""\n'
    for keys in issued(tmp_path, problem + '[questions]\na = "auc"\n'):
        scores = [Fraction(score) for _, score in rows_of(keys["evaluation"]["data"])]
        assert min(scores) > 0 and max(scores) < 1 and scores[4] == scores[5] and len(set(scores)) == 7


@pytest.mark.parametrize(
    "text, is_stated", [("Of 30 mails, 10 are spam.", True), ("Of 30 mails, some are spam.", False)]
)
def test_class_sizes_stay_if_the_text_states_them(tmp_path, text, is_stated):
    problem = f'text = "{text}"\n[naive_bayes]\ntarget = "Y"\ncounts = ["""\nX/Y p q\nx 7 4\ny 3 16\n"""]\n'
    variants = issued(tmp_path, problem + '[questions]\na = "P(p | x)"\n', 4)
    tables = [rows_of(keys["naive_bayes"]["counts"][0]) for keys in variants]
    totals = {tuple(int(x[c]) + int(y[c]) for c in (1, 2)) for x, y in tables}
    assert {sum(pair) for pair in totals} == {30}
    assert totals == {(10, 20)} if is_stated else len(totals) > 1


def test_the_files_do_not_depend_on_the_number_of_processes(tmp_path, monkeypatch):
    # As on Windows and macOS, where a new process inherits nothing.
    spawning = partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("spawn"))
    monkeypatch.setattr(pool, "ProcessPoolExecutor", spawning)
    monkeypatch.setattr(issuing, "_VARIANTS_PER_PROCESS", 1)
    for cores in (1, 3):
        monkeypatch.setattr(issuing, "cores", lambda cores=cores: cores)
        issued(tmp_path, FILM_TABLE, 3, f"on{cores}")
        issued(tmp_path, FILM_TABLE, 6, f"on{cores}")
    assert len(contents(tmp_path / "on3", "*.toml")) == 6
    assert contents(tmp_path / "on1") == contents(tmp_path / "on3")


def test_a_step_that_fails_stops_everything(tmp_path, monkeypatch):
    def refuse(*_):
        raise exactprob.VerificationError("step 1 does not hold")

    (tmp_path / "films.toml").write_text(FILM_TABLE, "utf-8")
    plan = read_plan(tmp_path / "films.toml")
    monkeypatch.setattr("exactprob.problem.file.verify", refuse)
    with pytest.raises(exactprob.VerificationError, match="step 1"):
        issuing.issue([plan], "seed", tmp_path / "out", 2, Cover())
    assert not (tmp_path / "out").exists()


def test_a_failure_in_another_process_reaches_the_first():
    with pool.Pool(1, 2) as workers, pytest.raises(ZeroDivisionError):
        list(workers.map(operator.truediv, [1, 0]))


def test_the_first_draws_differ_in_the_counts_that_are_asked_about(tmp_path):
    (tmp_path / "films.toml").write_text(FILMS, "utf-8")

    def asked_counts(draw):
        rows = [line.split() for line in draw.keys["naive_bayes"]["data"].splitlines()[1:]]
        pairs = ((cell, row[-1]) for row in rows for cell in row if cell in ("Comedy", "Long", "Yes", "No"))
        return frozenset(Counter(pairs).items())

    draws = islice(read_plan(tmp_path / "films.toml").draws(SeededRandom("seed")), 200)
    assert len(set(map(asked_counts, draws))) == 200


def test_a_total_below_the_roster_is_no_student(tmp_path):
    (tmp_path / "roster.csv").write_text("student,name\ntotal,Tot Al\nSum,\nTotal,2\nAverage:,\n", "utf-8")
    with pytest.warns(UserWarning, match="summary row") as said:
        assert [person.id for person in read_roster(tmp_path / "roster.csv", None)] == ["total", "Sum"]
    assert len(said) == 2


def test_each_class_wins_about_half_and_no_answer_is_nearly_everyones(tmp_path):
    issued(tmp_path, FILMS, 40)
    rows = list(csv.DictReader((tmp_path / "out/key.csv").read_text("utf-8-sig").splitlines()))
    assert 17 <= sum(row["c"] == "'Yes" for row in rows) <= 23
    assert all(max(Counter(row[id] for row in rows).values()) <= 20 for id in "ab")


def test_a_draw_is_judged_by_its_values_as_it_is_by_its_derivations(tmp_path, monkeypatch):
    (tmp_path / "films.toml").write_text(FILMS, "utf-8")
    plan = read_plan(tmp_path / "films.toml")
    judge, draws = Judge(plan), list(islice(plan.draws(SeededRandom("seed")), 60))

    def verdicts():
        return [v if isinstance(v, str) else answers_of(v.questions) for v in map(judge.judged, draws)]

    quick = verdicts()
    monkeypatch.setattr(Judge, "_by_value", lambda *_: None)
    assert quick == verdicts() and {type(verdict) for verdict in quick} == {str, tuple}


@pytest.mark.parametrize("last", ["green", "consumer"])
def test_no_drawn_row_is_taken_for_a_total(tmp_path, last):
    table = f"C/S a b\nred 2 3\nblue 3 2\n{last} 6 4\n"
    problem = f'[table]\ncrosstab = """\n{table}"""\n[questions]\na = "P(red)"\n'
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for number in range(1, len(issued(tmp_path, problem, 120)) + 1):
            model = exactprob.Table(
                **tomllib.loads((tmp_path / f"out/v{number:03}.toml").read_text())["table"]
            )
            assert len(model.solve("distribution(C)").value) == 4
