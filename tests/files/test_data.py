import warnings
from contextlib import suppress
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import quick

from exactprob import InputError
from exactprob.files.tables.crosstab import read_crosstab
from exactprob.files.tables.identifiers import warn_of_identifiers
from exactprob.files.tables.reading import read_data

pytestmark = pytest.mark.filterwarnings("error")


def column(*cells):
    return read_data("k | x\n" + "\n".join(f"r | {cell}" for cell in cells))


def saved(tmp_path, content):
    (tmp_path / "t.csv").write_text(content, "utf-8")
    return read_data(file=tmp_path / "t.csv")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,5", "12", "-1,25"], ["1/2", "12", "-5/4"]),
        (["1,234", "0,125"], ["1.234", "0.125"]),
        (["1,234", "0.5"], ["1234", "0.5"]),
        (["1,234", "2,000,000"], ["1234", "2000000"]),
        (["1.234", "12,5"], ["1234", "12.5"]),
        (["1.234.567", "1.234"], ["1234567", "1234"]),
        (["1.234", "987"], ["1.234", "987"]),
        (["1 234,5", "1\u202f000"], ["1234.5", "1000"]),
        (["1'234.5", "3"], ["1234.5", "3"]),
        (["15%", "12,5 %", "1/3"], ["0.15", "0.125", "1/3"]),
        (["1,5E-3", "2"], ["0.0015", "2"]),
    ],
)
def test_numbers_are_read_in_the_form_that_their_column_settles(cells, values):
    table = column(*cells)
    assert table.numbers("x") == list(map(Fraction, values))
    integers, denominator = table.scaled("x")
    assert [Fraction(integer, denominator) for integer in integers] == list(map(Fraction, values))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["987", "1,234"], 'line 3, column x: "1,234" could be 1234 or 1.234'),
        (["0.5", "0,7"], "Write them all one way"),
        (["0,5", "NA"], '"NA" is not a number.*or \\? if it is missing'),
    ],
)
def test_a_number_in_doubt_is_refused(cells, message):
    with pytest.raises(InputError, match=message):
        column(*cells).numbers("x")


def test_a_semicolon_file_has_decimal_commas_and_leaves_a_lone_dot_in_doubt(tmp_path):
    assert saved(tmp_path, "a;n\nx;1,234\ny;2\n").numbers("n") == [Fraction("1.234"), 2]
    assert saved(tmp_path, "p;n\n0,5;1.234\n1;2\n").numbers("n") == [1234, 2]
    assert saved(tmp_path, "p;n\n0.5;1.234\n1;2\n").numbers("n") == [Fraction("1.234"), 2]
    with pytest.raises(InputError, match='"1.234" could be a decimal or 1234'):
        saved(tmp_path, "a;n\nx;1.234\ny;2\n")


def test_yes_in_any_case_is_one_class():
    x = column("YES", "Yes", "No", "Yes", "yes").column("x")
    assert (x.labels, x.codes, x.synonyms) == (("Yes", "No"), [0, 0, 1, 0, 0], {"YES": "Yes", "yes": "Yes"})


def test_other_words_are_merged_aloud_and_letters_kept_apart_aloud():
    with pytest.warns(UserWarning, match="count as one value"):
        assert column("New York", "new  york", "Rome").column("x").labels == ("New York", "Rome")
    with pytest.warns(UserWarning, match="count as different values"):
        assert column("A", "a").column("x").labels == ("A", "a")


def test_genotypes_documents_and_na_keep_their_spelling():
    assert column("AA", "Aa", "aa").column("x").labels == ("AA", "Aa", "aa")
    assert column("NA", "None", "?", "01", "1").column("x").cells == ["NA", "None", None, "01", "1"]
    assert read_data("c|x\na|Win\nb|win", verbatim=["x"]).column("x").labels == ("Win", "win")


@pytest.mark.parametrize("options", [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}, {"quoting": 1}])
def test_what_pandas_writes_is_read_without_its_index(options, tmp_path):
    written = pd.DataFrame({"a": ["x", "y"], "n": [0.1, 2.5]}).to_csv(**options)
    assert list(saved(tmp_path, written).rows()) == [("x", "0.1"), ("y", "2.5")]


@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_what_r_writes_is_read_without_its_row_names(separator, tmp_path):
    written = '"a" "n"\n"1" "x" 5\n"2" "y" 6\n"3" "x" 7\n'.replace(" ", separator)
    assert list(saved(tmp_path, written).rows()) == [("x", "5"), ("y", "6"), ("x", "7")]


def test_a_dot_groups_thousands_beside_decimal_commas_but_never_in_a_typed_number(tmp_path):
    assert saved(tmp_path, "p\tn\n0,5\t1.234\n").numbers("n") == [1234]
    assert read_data({"p": ["0,5"], "n": [1.234]}).numbers("n") == [Fraction("1.234")]
    with pytest.raises(InputError, match="all one way"):
        read_data({"n": ["0,5", 1.234]}).numbers("n")


def test_a_row_of_totals_is_checked_and_not_counted():
    assert len(read_data("a,b,n\nx,u,1\ny,v,2\nTotal,,3")) == 2
    assert len(read_data("loss,b\npartial,u\npartial,v\ntotal,u")) == 3
    assert len(read_data("loss,n\ntotal,1\npartial,2\ntotal,7")) == 3
    with pytest.raises(InputError, match="line 4, column n: the last row is called a total"):
        read_data("a,n\nx,1\ny,2\nTotal,4")


@pytest.mark.parametrize(
    ("tail", "message"), [(",\nSource: none,", "note below"), ("a,b", "repeats the header")]
)
def test_lines_that_are_not_rows_are_left_out_aloud(tail, message):
    with pytest.warns(UserWarning, match=message):
        assert list(read_data("a,b\nx,y\n" + tail).rows()) == [("x", "y")]


def test_an_id_column_is_warned_of_and_a_measurement_is_not():
    rows = read_data(
        {"name": list("abcdefg"), "sl.no": range(7), "age": range(30, 44, 2), "c": list("aabbccd")}
    )
    with pytest.warns(UserWarning) as caught:
        warn_of_identifiers(rows, ["name", "c"], numeric=["sl.no", "age"])
    assert [str(w.message).split("add ")[1] for w in caught] == ['ignore = ["name"].', 'ignore = ["sl.no"].']


def test_a_cross_table_is_read_from_latex_with_decimal_commas():
    table = read_crosstab(
        r"$A \backslash B$ & u & v & $\Sigma$ \\ x & 0{,}125 & $\frac{3}{8}$ & 50\,\% \\ y & 0,5 & 0 & 0,5 \\",
        "t",
    )
    assert (table.row_name, table.column_name) == ("A", "B")
    assert list(table.counts.values()) == [Fraction(1, 8), Fraction(3, 8), Fraction(1, 2), 0]


ARFF = r"""% It's a comment
@RELATION 'two words'
@attribute 'air quality' { 'very good', bad, "{", unseen}  % here too
@Attribute	t	REAL
@attribute note string
@attribute day date "yyyy-MM-dd"

@data
'very good', 1.5, 'it\'s 5%, or so', 2024-01-02
"{" ? x ?
{1 3, 2 y}
"""


def test_arff_is_read_with_its_quotes_comments_and_sparse_rows():
    table = read_data(ARFF)
    assert table.column("air quality").labels == ("very good", "bad", "{", "unseen")
    assert table.column("t").kind == "numeric"
    assert list(table.rows()) == [
        ("very good", "1.5", "it's 5%, or so", "2024-01-02"),
        ("{", None, "x", None),
        ("very good", "3", "y", None),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("good,1,x,?", 'line 12, column air quality: "good" is not declared'),
        ("bad,warm,x,?", "is not a number"),
        ("bad,1", "2 values for 4 attributes"),
        ("bad,1,x,?,{2}", "has a weight"),
        ("{9 1}", "an index below 4"),
        ("bad,1,'x,?", "a quote is not closed"),
    ],
)
def test_a_bad_arff_row_is_named(row, message):
    with pytest.raises(InputError, match=message):
        read_data(ARFF + row)


PIECES = [*",;|\t \n\n\"'{}%&?#-1a", "\\\\", "---", "sep=", "0,5", "Total", "\\begin{tabular}{l}", "@data\n"]


@quick
@given(st.sampled_from(["", "a,b\n", "a|b\n-|-\n", ARFF, "@relation r\n@attribute "]), st.data())
def test_any_text_gives_a_rectangle_or_a_message(start, data):
    for pieces in data.draw(st.lists(st.lists(st.sampled_from(PIECES), max_size=25), min_size=2, max_size=2)):
        with suppress(InputError), warnings.catch_warnings(action="ignore"):
            table = read_data(start + "".join(pieces))
            assert {len(c.codes) for c in table.columns.values()} == {len(table)}
