"""Totals, ditto marks, spellings and encodings, as people save them."""

import warnings
from fractions import Fraction as F

import pytest
from openpyxl import Workbook

import exactprob as ep
from exactprob.files.notices import InputWarning
from exactprob.files.tables.crosstab import read_crosstab
from exactprob.files.tables.reading import read_data

SMOKERS = {("young", "yes"): 17, ("young", "no"): 44, ("old", "yes"): 9, ("old", "no"): 31}


def counts(pasted):
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        return read_crosstab(pasted, "crosstab").counts, " ".join(str(each.message) for each in told)


@pytest.mark.parametrize(
    "pasted",
    [
        "Age/Smokes,yes,no,All\nyoung,17,44,61\nold,9,31,40\nAll,26,75,101",
        "Age/Smokes,yes,no,Celkem\nyoung,17,44,61\nold,9,31,40\nCelkem,26,75,",
        "Age/Smokes,yes,no,Row Total\nyoung,17,44,61\nold,9,31,40",
        "Age/Smokes,yes,no,n\nyoung,17,44,61\nold,9,31,40",
        "Age/Smokes,yes,no,Total\nyoung,17,44,61\nold,9,31,40\nEveryone,26,75,101",
    ],
)
def test_a_margin_is_known_by_its_sums(pasted):
    assert counts(pasted)[0] == SMOKERS


@pytest.mark.parametrize(("part", "whole"), [("Subtotal", "Total"), ("Both", "All")])
def test_subtotals_are_not_counted(part, whole):
    pasted = f"G/R,x,y\na,3,8\nb,4,5\n{part},7,13\nc,6,1\nd,2,9\n{part},8,10\n{whole},15,23"
    assert sum(counts(pasted)[0].values()) == 38


def test_a_sum_that_may_be_chance_is_data_and_is_asked_about():
    found, told = counts("Size/Sold,yes,no\nsmall,10,30\nmedium,30,10\nlarge,40,40")
    assert len(found) == 6 and "is large a total?" in told


@pytest.mark.parametrize(
    "pasted",
    [
        "X/Y,0,1,2\n0,11,17,28\n1,23,19,42\n2,34,36,70",
        "X/Y,a,b,c\na,1/16,1/16,1/8\nb,1/16,1/16,1/8\nc,1/8,1/8,1/4",
        "X/Y,a,b,c,Total\na,11,17,28,56\nb,23,19,42,84\nc,34,36,70,140\nTotal,68,72,140,280",
    ],
)
def test_values_that_cannot_be_totals_are_kept_without_a_word(pasted):
    found, told = counts(pasted)
    assert len(found) == 9 and not told


def test_rows_with_subtotals_and_a_total_under_any_name():
    rows = "Town,Pet,n\nA,cat,31\nA,dog,12\nA total,,43\nB,cat,8\nB,dog,27\nB total,,35\nGrand Total,,78"
    assert ep.Table(data=rows, weight="n").solve("P(cat)").value == F(39, 78)
    with pytest.warns(InputWarning, match="Everyone holds sums"):
        table = ep.Table(data="Day n\nMo 21\nTu 19\nWe 23\nTh 18\nFr 22\nEveryone 103", weight="n")
    assert table.solve("P(Mo)").value == F(21, 103)


def test_total_may_be_a_value():
    assert ep.Table(data="Loss\nNone\nPartial\nNone\nTotal").solve("P(Total)").value == F(1, 4)


@pytest.mark.parametrize("other", ["cafe", "café.", "ｃａｆé", "CAFE"])
def test_spellings_of_one_word_are_merged_with_a_warning(other):
    with pytest.warns(InputWarning, match="count as one value"):
        table = ep.Table(data=f"Drink\ncafé\ncafé\n{other}\ntea")
    assert table.solve("P(café)").value == F(3, 4)


def test_letters_of_other_scripts_keep_their_marks():
    assert len(read_data("W\nмой\nмои\nかき\nかぎ").columns["W"].labels) == 4


@pytest.mark.parametrize(
    "keys", [{"data": "x\tn\na\t2.500\nb\t750", "weight": "n"}, {"crosstab": "X/Y u v\na 2.500 750"}]
)
def test_a_count_with_a_point_before_three_digits_is_refused_with_both_readings(keys):
    with pytest.raises(ep.InputError, match="Write 2500, or 2.5000 for the decimal"):
        ep.Table(**keys)


def test_such_a_number_is_a_decimal_where_another_shows_it():
    assert ep.Table(data="x n\na 2.500\nb 7.5", weight="n").solve("P(a)").value == F(1, 4)
    assert ep.Table(data={"x": ["a", "b"], "n": [2.125, 2.125]}, weight="n").solve("P(a)").value == F(1, 2)


def test_ditto_marks_are_refused_or_warned_of():
    with pytest.raises(ep.InputError, match="line 3: .*ditto"):
        read_data('Town,Pet\nYork,cat\n",dog\n",cat\nHull,dog')
    with pytest.warns(InputWarning, match="line 3, column Town: 〃"):
        read_data("Town,Pet\nYork,cat\n〃,dog")


def test_a_title_as_wide_as_the_header_is_warned_of():
    with pytest.warns(InputWarning, match="line 2 looks like the header"):
        read_data("Survey,May 2026\nName,Age\nx,31\ny,28\nz,40")


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1251", "да"), ("shift_jis", "はい"), ("iso-8859-2", "żółć")]
)
def test_a_named_encoding_is_used(encoding, word, tmp_path):
    (tmp_path / "rows.csv").write_text(f"x,c\n1,{word}\n2,{word}\n3,no\n", encoding)
    for model in (
        ep.Table,
        lambda **keys: ep.NaiveBayes(target="c", **keys),
        lambda **keys: ep.Draw(times=1, **keys),
    ):
        assert model(file=tmp_path / "rows.csv", encoding=encoding, ignore=["x"]).solve(
            f"P(c = {word})"
        ).value == F(2, 3)


@pytest.mark.parametrize(
    ("encoding", "message"), [("klingon", "unknown encoding"), ("hex", "unknown"), ("ascii", "not text in")]
)
def test_a_wrong_encoding_is_named(encoding, message, tmp_path):
    (tmp_path / "rows.csv").write_text("c\nä\n", "utf-8")
    with pytest.raises(ep.InputError, match=message):
        ep.Table(file=tmp_path / "rows.csv", encoding=encoding)


def test_a_workbooks_leading_zeros_are_kept(tmp_path):
    book = Workbook()
    for place, value in {"B2": "id", "C2": "n", "B3": 7, "C3": 7, "B4": 1234, "C4": 8}.items():
        book.active[place] = value
        book.active[place].number_format = "000" if place[0] == "B" else "General"
    book.save(tmp_path / "ids.xlsx")
    assert list(read_data(file=tmp_path / "ids.xlsx").rows()) == [("007", "7"), ("1234", "8")]


def test_leading_zeros_in_ods(tmp_path):
    from odf import number, opendocument, table, text

    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="ids")
    style = number.NumberStyle(name="padded")
    style.addElement(number.Number(minintegerdigits=3))
    book.styles.addElement(style)
    for shown, keys in (("id", {"valuetype": "string"}), ("007", {"valuetype": "float", "value": 7})):
        row, cell = table.TableRow(), table.TableCell(**keys)
        cell.addElement(text.P(text=shown))
        row.addElement(cell)
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    book.save(str(tmp_path / "ids.ods"))
    assert list(read_data(file=tmp_path / "ids.ods").rows()) == [("007",)]
