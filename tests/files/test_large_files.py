"""The numpy reader against the general one, on the same bytes."""

from fractions import Fraction
from random import Random

import pytest

from exactprob import InputError
from exactprob.files.tables import bulk
from exactprob.files.tables import reading as tables

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
KINDS = {
    "short": lambda r: r.choice(["a", "bb", "?", "", " a", '"bb"', "Yes", "YES", "é", "e\u0301", "8 bytes!"]),
    "long": lambda r: r.choice(["a label of some length", "a label of some lengtH.", "x"]),
    "many": lambda r: f"v{r.randrange(300)}",
    "text": lambda r: "word " * r.randrange(12) + "end",
    "fixed": lambda r: f"{r.gauss(0, 50):.3f}",
    "floats": lambda r: repr(r.gauss(0, 1) * 10 ** r.randrange(-6, 3)),
    "odd": lambda r: str(r.randrange(10**6)) if r.random() < 0.9 else r.choice(ODD),
}
ODD = ["?", "", " 5 ", "1/3", "+2", "5%", ".5", "-.5", "5.", "9" * 19, "-0", "1 000", "0." + "0" * 20 + "1"]


def lines(seed, separator=","):
    random = Random(seed)
    rows = ([make(random) for make in KINDS.values()] for _ in range(500))
    return [separator.join(row) for row in (KINDS, *rows)]


def both_ways(tmp_path, monkeypatch, text):
    path = tmp_path / "t.csv"
    path.write_bytes(text.encode())
    general = tables.read_data(file=path)
    monkeypatch.setattr(tables, "LARGE_BYTES", 0)
    monkeypatch.setattr(bulk, "PIECE_BYTES", 20_000)
    return general, tables.read_data(file=path)


def content(table):
    return list(table.lines), [
        (c.name, c.labels, list(c.codes), list(c.missing)) for c in table.columns.values()
    ]


@pytest.mark.parametrize(("seed", "separator", "end"), [(1, ",", "\n"), (2, "\t", "\r\n"), (3, ";", "\n")])
def test_a_plain_file_gives_the_same_table(seed, separator, end, tmp_path, monkeypatch):
    general, fast = both_ways(
        tmp_path, monkeypatch, "\ufeff" + end.join(lines(seed, separator)) + end * (seed - 1)
    )
    assert isinstance(fast.lines, range)
    assert isinstance(fast.column("fixed"), bulk.Numerals) == (separator != ";")
    assert content(fast) == content(general)
    for name in ("fixed", "floats", "odd"):
        integers, denominator = fast.take(range(1, 500)).scaled(name)
        assert [Fraction(n, denominator) for n in integers] == [n or 0 for n in general.numbers(name)[1:]]


@pytest.mark.parametrize("at", [0, 300, 501])
@pytest.mark.parametrize(
    "line",
    ["", ",,,,,,", " , ,,,,,", 'a,x,v1,"one, two",1,1,1', 'a,x,v1,t,"1",1,1', ",".join(KINDS), "Note,,,,,,"],
)
def test_one_unusual_line_changes_nothing(at, line, tmp_path, monkeypatch):
    rows = lines(4)
    rows.insert(at if at or not line.startswith("a") else 1, line)
    general, fast = both_ways(tmp_path, monkeypatch, "\n".join(rows) + "\n")
    assert content(fast) == content(general)


def test_a_word_among_numbers_is_named_with_its_line(tmp_path, monkeypatch):
    _, fast = both_ways(tmp_path, monkeypatch, "\n".join([*lines(5), "a,x,v1,t,1.2.3,1,1"]))
    with pytest.raises(InputError, match='line 502, column fixed: "1.2.3" is not a number'):
        fast.scaled("fixed")


def test_a_separator_in_quotes_keeps_a_file_plain(tmp_path, monkeypatch):
    rows = [f'"Doe, J{n % 7}",{n % 3},"say ""{n % 2}"", then"' for n in range(2000)]
    general, fast = both_ways(tmp_path, monkeypatch, "\n".join(["name,n,text", *rows]))
    assert isinstance(fast.lines, range)
    assert content(fast) == content(general)
    assert fast.column("text").labels == ('say "0", then', 'say "1", then')
