from fractions import Fraction as F

import pytest
from support import lines, solved

import exactprob as ep

COIN = '[draw]\nitems = "coin"\n[questions]\na = "P(heads)"\n'


def test_questions_keep_their_order_and_events_their_names():
    solutions = solved(
        '[draw]\nitems = "d6"\n[events]\nE = "pips > 4"\nF = "not E"\n[questions]\nz = "P(F)"\na = "P(E)"'
    )
    assert [(id, solution.value) for id, solution in solutions.items()] == [("z", F(2, 3)), ("a", F(1, 3))]
    assert "P(F)" in str(solutions["z"])


def test_notation_belongs_to_the_problem():
    notation = '[notation]\nprobability = "p"\nproduct = "·"\nevents = "short"\n'
    notation += 'digits = 2\ndecimal = ","\nlanguage = "de"\n'
    table = (
        '[table]\ncrosstab = """\nW/H brown red\nearly 20 10\nlate 30 5"""\n[questions]\na = "P(red | early)"'
    )
    *_, first, _, last = lines(solved(notation + table)["a"])
    assert first == "p(red | early) = p(red, early) / p(early) Definition"
    assert last.endswith("≈ 0,33")
    assert "P(H = red | W = early)" in str(solved(table)["a"])


def test_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "rows.csv").write_text("X\n1\n2\n")
    (tmp_path / "p.toml").write_text('[table]\nfile = "rows.csv"\n[questions]\na = "P(X = 1)"')
    assert ep.load(tmp_path / "p.toml").solve()["a"].value == F(1, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_open_as_editors_save_them(tmp_path, encoding, line_end):
    (tmp_path / "p.toml").write_bytes(f'title = "Münze"\n{COIN}'.replace("\n", line_end).encode(encoding))
    assert ep.load(tmp_path / "p.toml").solve()["a"].value == F(1, 2)


def test_latex_in_single_quotes_or_escaped_is_accepted():
    assert solved(f"text = '$\\frac12 \\times 2$'\ntitle = \"$\\\\frac12$\"\n{COIN}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'titel = "x"\n{COIN}', 'unknown key "titel". Did you mean "title"'),
        ('[draw]\nitems = "coin"\ntime = 2', r'\[draw\]: unknown key "time". Did you mean "times"'),
        (f"format = 2\n{COIN}", "reads format 1"),
        (f'[table]\ndata = "X"\n{COIN}', "two models"),
        (f'[notation]\nlanguage = "fr"\n{COIN}', "Choose from en, de"),
        (f"[marking]\ncredit = {{ imprecise = 2 }}\n{COIN}", "0 to 1"),
        (f'{COIN}b = {{ text = "?" }}', "question b: it has no query"),
        (f'{COIN}b = {{ ask = "P(heads)", points = -1 }}', "question b, points: -1 is negative"),
        (f'{COIN}b = {{ ask = "P(heads)", method = "magic" }}', "question b: unknown method"),
        (f'[events]\nE = "side = edge"\n{COIN}', "event E: side has no value"),
        (f"```toml\n{COIN}```", "Markdown fence"),
        (f"title = “Coins”\n{COIN}", "line 1: .* typographic quotes"),
        (f'title =\u00a0"Coins"\n{COIN}', "non-breaking space"),
        (f'\ntext = "$\\frac12$"\n{COIN}', r"line 2: \\frac would lose"),
        (f'text = "$2 \\times 3$"\n{COIN}', r"\\times would lose"),
        (f'text = "$\\alpha$"\n{COIN}', "single quotes"),
        (f'{COIN}a = "P(tails)"', "twice"),
        ("x = " + "[" * 50_000, "nested"),
        ("x" + ".x" * 50_000 + " = 1", "nested"),
        ("x = " + "9" * 5000, "digits"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_files_are_explained(text, message):
    with pytest.raises(ep.InputError, match=message):
        ep.loads(text).solve()
