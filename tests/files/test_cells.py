import datetime
import unicodedata
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from exactprob import InputError
from exactprob.files import limits
from exactprob.files.tables.cells import read_cells, split_cells
from exactprob.files.text import read_text

CLEAN = "Art,Größe,Liked\nKomödie,groß,Yes\nDrama,klein,No\nFilm noir,groß,NA\n"
TABLE = [line.split(",") for line in CLEAN.splitlines()]
MARKDOWN = """Table 1: films

| **Art** | Größe | Liked |
|:--------|-------|------:|
| Komödie | groß | Yes |
| Drama | `klein` | No |
| Film noir | groß | NA |

Source: none
"""
LATEX = r"""\begin{table}\centering
\begin{tabular}{@{}l|p{2cm}c@{}} \toprule
\textbf{Art} & Gr\"o{\ss}e & \multicolumn{1}{c}{Liked} \\ \midrule  % the header
Kom\"{o}die & groß & Yes \\[2pt] \cline{1-2}
Drama & \emph{klein}
  & No \\
Film~noir & groß & NA
\end{tabular}\caption{Films}\end{table}
"""
TEXTS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "outer bars": "".join(f"| {line.replace(',', ' | ')} |\n" for line in CLEAN.splitlines()),
    "spaces": CLEAN.replace(",", "   ").replace("Film noir", '"Film noir"'),
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "all quoted": "".join(",".join(f' "{cell}" ' for cell in row) + "\n" for row in TABLE),
    "title": "Films of 2024\n" + CLEAN,
    "one-word title": "Films\n" + CLEAN,
    "padded title": "Films,,\nSecond term,,\n,,\n" + CLEAN,
    "title with a comma": "Films, 2024\n\n" + CLEAN,
    "title above semicolons": "Films, 2024\n" + CLEAN.replace(",", ";"),
    "title above spaces": "Films\n\n" + CLEAN.replace(",", "  ").replace("Film noir", '"Film noir"'),
    "comment": "# made by hand, in May, 2024, for class\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "trailing separator in rows only": CLEAN.replace("s\n", "s,\n"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "odd spaces": CLEAN.replace(" ", "\xa0").replace(",", "\u200b ,\xa0"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "fenced": f"```csv\n{CLEAN}```\n",
    "markdown": MARKDOWN,
    "latex": LATEX,
    "latex rows alone": CLEAN.replace(",", " & ").replace("\n", " \\\\\n"),
}


def saved(tmp_path, content, name="t.csv"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def grid(cells):
    return [cells.header, *cells.rows]


@pytest.mark.parametrize("form", TEXTS)
def test_each_form_gives_the_clean_table_saved_or_pasted(form, tmp_path):
    assert grid(read_cells(saved(tmp_path, TEXTS[form]))) == TABLE
    assert grid(split_cells(TEXTS[form], "data")) == TABLE


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", [CLEAN, "a,b\n“,×\n", "a,b\nß,·\n"])
def test_each_encoding_gives_the_same_text(encoding, text, tmp_path):
    assert read_text(saved(tmp_path, text.replace("\n", "\r\n").encode(encoding))) == text


@pytest.mark.parametrize("raw", ["фильм,да".encode("cp1251"), "ä,".encode() + b"\xe4", "é".encode("cp1252")])
def test_an_encoding_that_is_not_unicode_is_named(raw, tmp_path):
    with pytest.warns(UserWarning, match="read as Windows-1252"):
        read_text(saved(tmp_path, raw))


@pytest.mark.parametrize("raw", [b"\x81\x8d\x8f", b"\x89PNG\r\n\x1a\n\0\0"])
def test_bytes_that_are_no_text_are_refused(raw, tmp_path):
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_text(saved(tmp_path, raw))


def test_cells_stay_as_typed(tmp_path):
    path = saved(tmp_path, 'student,a,b\n007,"0,150",0.150\n-,-,-\nTotal,"x\n= 1",?\n')
    cells = read_cells(path)
    assert cells.rows == [["007", "0,150", "0.150"], ["-", "-", "-"], ["Total", "x\n= 1", "?"]]
    assert cells.lines == [2, 3, 4]


def test_a_row_of_dashes_is_a_rule_only_below_the_header():
    assert split_cells("a | b\n--|--\n- | -\nx \\| y | z", "data").rows == [["-", "-"], ["x | y", "z"]]


def test_a_bar_in_a_header_does_not_part_a_comma_file(tmp_path):
    assert read_cells(saved(tmp_path, "student,Find P(A | B)\nann,1/2\n")).header == [
        "student",
        "Find P(A | B)",
    ]


def test_the_header_alone_decides_in_pasted_text():
    assert split_cells("Class Pair\nA x,y\nB u,v", "data").rows == [["A", "x,y"], ["B", "u,v"]]


@pytest.mark.parametrize("rows", [["0,5", "0,7", "0,1"], ["Doe, Jane", "Roe, Tom"], ["New York", "Old York"]])
def test_a_single_column_is_not_a_title_above_two(rows, tmp_path):
    assert grid(read_cells(saved(tmp_path, "\n".join(["x", *rows])))) == [["x"], *([row] for row in rows)]


def test_a_ragged_file_keeps_long_rows_and_fills_short_ones(tmp_path):
    assert read_cells(saved(tmp_path, "s,a,b\nx\ny,0,7,1\n"), ragged=True).rows == [
        ["x", "", ""],
        ["y", "0", "7", "1"],
    ]
    assert read_cells(saved(tmp_path, "Student ID\nAnna Müller\n"), ragged=True).rows == [["Anna Müller"]]


def test_a_quote_in_a_tab_separated_message_swallows_no_rows():
    assert split_cells('c\ttext\nham\t"Hi\nspam\t"Win" now\n', "d").rows == [
        ["ham", '"Hi'],
        ["spam", '"Win" now'],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the table is empty"),
        ("a,b\n1,x,y\n2,u,v\n", "line 2: this row has 3 cells, but the header has 2"),
        ("Films\na,b\nx,y\nx,y\nz\n", "line 5: this row has 1 cell,"),
        ('a,b\nx,"y\nu,"v\n', "line 2: a quote is not closed"),
        ("x," * 6000 + "\n1", "over 5,000 columns"),
        (b"PK\x03\x04 and no more", "not a workbook that can be opened"),
    ],
)
def test_what_cannot_be_read_names_place_and_cause(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_cells(saved(tmp_path, content))


def test_too_many_rows_are_refused(tmp_path):
    with pytest.raises(InputError, match="over 2,000,000 rows"):
        read_cells(saved(tmp_path, "a,b\n" * (limits.ROWS + 1)))


def test_too_many_cells_are_refused():
    with pytest.raises(InputError, match="over 5,000,000 cells.*plain UTF-8 CSV"):
        split_cells(("a," * 99 + "a\n") * 50_001, "data")


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def test_a_workbook_gives_numbers_as_shown_and_dates_as_dates(tmp_path):
    row = [0.1, 0.1 + 0.2, 7.0, 1e-5, "007", True, datetime.datetime(2026, 3, 20)]
    cells = read_cells(
        workbook(tmp_path, Empty=[], One=[[], [None, "Title"], [None, *"abcdefg"], [None, *row]])
    )
    assert cells.rows == [["0.1", "0.3", "7", "0.00001", "007", "TRUE", "2026-03-20"]]
    assert cells.lines == [4]


def test_a_sheet_is_chosen_after_a_hash(tmp_path):
    path = workbook(tmp_path, Notes=[["x", "y"], [1, 2]], Films=TABLE)
    assert grid(read_cells(f"{path}#Films")) == TABLE
    with pytest.warns(UserWarning, match='Choose one by writing "book.xlsx#Films"'):
        assert read_cells(path).header == ["x", "y"]
    with pytest.raises(InputError, match='unknown sheet "Flims". Did you mean "Films"'):
        read_cells(f"{path}#Flims")


def test_a_cover_note_is_passed_over(tmp_path):
    assert grid(read_cells(workbook(tmp_path, Note=[["Exported in May"]], Films=TABLE))) == TABLE


@pytest.mark.parametrize("content", ["#DIV/0!", "=1+1"])
def test_a_cell_without_a_value_is_not_silently_empty(content, tmp_path):
    with pytest.warns(UserWarning, match="cell B2 of a sheet holds an error, or a formula"):
        read_cells(workbook(tmp_path, One=[["a", "b"], ["x", content]]))


def ods(tmp_path, rows, repeated=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Films")
    for cells in rows:
        row = table.TableRow(numberrowsrepeated=repeated)
        for content in cells:
            cell = table.TableCell(valuetype="string", numbercolumnsrepeated=repeated)
            cell.addElement(text.P(text=content))
            row.addElement(cell)
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    book.save(tmp_path / "book.ods")
    return tmp_path / "book.ods"


def test_an_open_document_sheet_is_read(tmp_path):
    assert grid(read_cells(ods(tmp_path, TABLE))) == TABLE


def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="which is the limit"):
        read_cells(ods(tmp_path, TABLE, repeated=1_000_000))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "far"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(InputError, match="which is the limit"):
        read_cells(tmp_path / "far.xlsx")
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 1_000_001)
    with pytest.raises(InputError, match="unpacked, the workbook is past the limit of 1 MB"):
        read_cells(tmp_path / "big.xlsx")


@pytest.mark.parametrize(
    ("member", "old", "new", "message"),
    [
        ("xl/worksheets/sheet1.xml", b"<v>3</v>", b"<v>1e18</v>", "too large"),
        ("xl/workbook.xml", b"<sheets>", b"<sheets", "workbook"),
    ],
)
def test_a_damaged_workbook_is_explained(member, old, new, message, tmp_path):
    whole = zipfile.ZipFile(workbook(tmp_path, One=[["t"], [datetime.timedelta(3)]]))
    with whole, zipfile.ZipFile(tmp_path / "damaged.xlsx", "w") as archive:
        for name in whole.namelist():
            archive.writestr(name, whole.read(name).replace(old, new) if name == member else whole.read(name))
    with pytest.raises(InputError, match=message):
        read_cells(tmp_path / "damaged.xlsx")


def test_a_run_of_spaces_counts_as_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "spaces.ods", "w") as archive:
        archive.writestr("content.xml", '<text:s text:c="2000000000"/>')
    with pytest.raises(InputError, match="past the limit"):
        read_cells(tmp_path / "spaces.ods")


@pytest.mark.parametrize("second", ["0.3", '0.3"'])
def test_a_stray_quote_in_a_typed_file_stays_in_its_row(second):
    cells = split_cells(
        f'student,a,b\nann,"0.4,1\nbob,{second},1\ncy,"1/2\n= 0.5",1', "a.csv", False, ragged=True
    )
    assert [row[:2] for row in cells.rows] == [["ann", '"0.4'], ["bob", second], ["cy", "1/2\n= 0.5"]]


def test_a_stray_nul_does_not_make_a_file_utf_16(tmp_path):
    (tmp_path / "t.csv").write_bytes(b"id,name\n1,A\0b\n2,Cde\n")
    with pytest.raises(InputError, match="not text"):
        read_text(tmp_path / "t.csv")
