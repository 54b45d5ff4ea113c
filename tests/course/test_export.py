"""Exports are read back by small readers that follow the rules of Moodle's and Canvas's importers."""

import html
import re
import zipfile
from fractions import Fraction
from math import floor
from pathlib import Path

from classroom import FILMS, SCREENING, command, refusal
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from lxml.html import fromstring
from support import quick

import exactprob

GRADES = "0 5 10 11.11111 12.5 14.28571 16.66667 20 25 30 33.33333 40 50 60 66.66667 70 75 80 83.33333 90 100"
GAP = re.compile(r"\{([0-9]*):(\w+):(.+?)(?<!\\)\}")
QTI = {
    "q": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
    "m": "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
}


def exported(problem, name, *options):
    Path("problem.toml").write_text(problem, "utf-8")
    return command("export", "problem.toml", "-o", name, *options)


def moodle(name="quiz.xml"):
    category, *questions = etree.parse(name).getroot()
    assert category.findtext("category/text").startswith("$course$/top/")
    for question in questions:
        assert question.findtext("name/text") and question.findtext("generalfeedback/text")
        assert set(question.xpath("answer/@fraction")) <= set(GRADES.split())
    return questions


def first_match(bands, typed):
    """Moodle's rule: the share and feedback of the first interval that holds the number."""
    ends = sorted((value - tolerance, value + tolerance) for value, tolerance, *_ in bands)
    assert all(one[1] < other[0] for one, other in zip(ends, ends[1:], strict=False))
    return next(((s, f) for value, within, s, f in bands if abs(Fraction(typed) - value) <= within), (0, ""))


def numerical(question, typed):
    bands = [
        (
            *(Fraction(a.findtext(tag)) for tag in ("text", "tolerance")),
            Fraction(a.get("fraction")),
            a.findtext("feedback/text"),
        )
        for a in question.findall("answer")
    ]
    return first_match(bands, typed)


def gaps(question):
    """Each gap's weight, type and alternatives, as (share, answer, feedback)."""

    def decoded(text):
        return html.unescape(text).replace("\\}", "}").replace("\\#", "#")

    for weight, kind, body in GAP.findall(question.findtext("questiontext/text")):
        parts = [re.fullmatch(r"(?:=|%(\d+)%)(.+?)(?:(?<![\\&])#(.*))?", each) for each in body.split("~")]
        yield int(weight), kind, [(int(p[1] or 100), decoded(p[2]), decoded(p[3] or "")) for p in parts]


def gap_result(alternatives, typed):
    return first_match(
        [(*map(Fraction, answer.split(":")), share, why) for share, answer, why in alternatives], typed
    )


def canvas(name="quiz.zip"):
    with zipfile.ZipFile(name) as package:
        manifest = etree.fromstring(package.read("imsmanifest.xml"))
        quiz, meta = manifest.iterfind("m:resources/m:resource", QTI)
        assert quiz.get("type") == "imsqti_xmlv1p2"
        assert quiz.find("m:dependency", QTI).get("identifierref") == meta.get("identifier")
        assert etree.fromstring(package.read(meta.get("href"))).get("identifier") == quiz.get("identifier")
        root = etree.fromstring(package.read(quiz.find("m:file", QTI).get("href")))
    assert not root.xpath("//q:vargt", namespaces=QTI)
    return root


def items(root):
    return root.findall(".//q:item", QTI)


def field(item, label):
    return item.xpath(f"string(.//q:qtimetadatafield[q:fieldlabel='{label}']/q:fieldentry)", namespaces=QTI)


def canvas_accepts(item, typed):
    """The importer gives every range full weight, whatever its score."""
    ranges = item.xpath(".//q:conditionvar[q:vargte]", namespaces=QTI)
    return any(Fraction(low.text) <= Fraction(typed) <= Fraction(high.text) for low, high in ranges)


def test_moodle_accepts_the_key_and_explains_mistakes():
    exported(SCREENING, "quiz.xml")
    (question,) = moodle()
    assert "at least 2 decimal places" in question.findtext("questiontext/text")
    assert [numerical(question, typed)[0] for typed in ("0.37", "0.372", "0.3721", "0.38", "0.36")] == [
        100,
        100,
        100,
        0,
        0,
    ]
    share, feedback = numerical(question, "0.84")  # 0.8 / (0.8 + 0.15)
    assert share == 0 and "base rate" in feedback
    assert numerical(question, "37")[0] == 50  # what Moodle makes of 37% and of 0,37
    assert r"\frac{16}{43}" in question.findtext("generalfeedback/text")


def test_every_question_repeats_the_data_and_has_its_points():
    exported(FILMS, "quiz.xml")
    exported(FILMS, "quiz.zip")
    texts = [question.findtext("questiontext/text") for question in moodle()]
    texts += [
        item.findtext("q:presentation/q:material/q:mattext", namespaces=QTI) for item in items(canvas())
    ]
    assert len(texts) == 6 and all(
        len(fromstring(text).xpath("//tr")) == 9 and "187" not in text for text in texts
    )
    assert [(q.get("type"), q.findtext("defaultgrade")) for q in moodle()] == [
        ("numerical", "1"),
        ("numerical", "1"),
        ("multichoice", "2"),
    ]
    assert [a.findtext("text") for a in moodle()[2].xpath("answer[@fraction='100']")] == ["No"]
    choice = items(canvas())[2]
    assert (field(choice, "question_type"), field(choice, "points_possible")) == (
        "multiple_choice_question",
        "2",
    )
    right = choice.findtext(".//q:varequal", namespaces=QTI)
    assert choice.xpath(f"string(.//q:response_label[@ident='{right}']//q:mattext)", namespaces=QTI) == "No"


def test_canvas_has_no_condition_for_a_mistake():
    exported(SCREENING, "quiz.zip")
    (item,) = items(canvas())
    assert len(item.findall(".//q:vargte", QTI)) == 1 and canvas_accepts(item, "0.37")
    assert "43" in item.findtext("q:itemfeedback[@ident='general_fb']//q:mattext", namespaces=QTI)


@quick
@given(st.integers(1, 999), st.sampled_from([8, 200, 1000, 1001, 99991]), st.integers(2, 4))
def test_what_is_accepted_is_the_stated_rounding(top, bottom, digits):
    key = Fraction(top % bottom or 1, bottom)
    problem = f'[marking]\ndigits = {digits}\n[table]\nweight = "n"\ndata = "X n\\nx {key.numerator}\\n'
    problem += f'y {key.denominator - key.numerator}"\n[questions]\na = "P(X = x)"\n'
    exported(problem, "quiz.xml")
    exported(problem, "quiz.zip")
    (question,), (item,) = moodle(), items(canvas())
    places = int(re.search(r"at least (\d+) decimal", question.findtext("questiontext/text"))[1])
    for typed_places in range(places, places + 4):
        rounded = floor(key * 10**typed_places + Fraction(1, 2))
        typed = Fraction(rounded, 10**typed_places)
        assert len(str(rounded)) >= digits and typed != 1
        assert numerical(question, typed)[0] == 100 and canvas_accepts(item, typed)
    below = floor(key * 10**places)
    for wrong in (Fraction(n, 10**places) for n in range(below - 1, below + 3)):
        if abs(wrong - key) * 10**places > Fraction(501, 1000):
            assert numerical(question, wrong)[0] < 100 and not canvas_accepts(item, wrong)


def test_a_whole_number_has_no_tolerance_and_small_keys_are_warned_of():
    problem = '[draw]\nitems = "d6"\ntimes = 4\n[questions]\na = "P(sum(pips) = 1)"\nb = "P(sum(pips) = 4)"\n'
    assert "question b: the accepted range has over 4 decimals" in exported(problem, "quiz.zip")
    zero, small = items(canvas())
    assert canvas_accepts(zero, "0") and not canvas_accepts(zero, "0.001")
    assert canvas_accepts(small, "0.00077") and not canvas_accepts(small, "0")


def test_shares_of_the_points_are_those_that_moodle_knows():
    exported(SCREENING + '[marking]\ncredit = { imprecise = "0.34" }\n', "quiz.xml")
    assert numerical(moodle()[0], "37")[0] == Fraction("33.33333")


def test_laws_and_typed_answers_are_essays():
    assert "exactprob grade" in exported('[questions]\na = "bayes(B | A)"\n', "quiz.xml")
    assert [question.get("type") for question in moodle()] == ["essay"]
    exported(FILMS, "quiz.zip", "--typed")
    assert {field(item, "question_type") for item in items(canvas())} == {"essay_question"}


def test_variants_are_a_category_of_cloze_questions_and_a_canvas_group():
    Path("films.toml").write_text(FILMS.replace("points = 2", "points = 0.5"), "utf-8")
    Path("roster.csv").write_text("student\ns001\ns002\n")
    command("variants", "films.toml", "--roster", "roster.csv", "--seed", "s", "-o", "out")
    assert "maximum mark of 2.5" in command("export", "out", "--to", "moodle", "-o", "quiz.xml")
    command("export", "out", "--to", "canvas", "-o", "quiz.zip")
    groups = canvas().findall(".//q:section/q:section", QTI)
    assert [group.findtext(".//q:points_per_item", namespaces=QTI) for group in groups] == ["1", "1", "0.5"]
    for student, question, item in zip(("s001", "s002"), moodle(), items(groups[1]), strict=True):
        solutions = exactprob.load(f"out/{student}.toml").solve()
        a, b, c = gaps(question)
        assert [gap[0] for gap in (a, b, c)] == [2, 2, 1] and student not in question.findtext(
            "questiontext/text"
        )
        assert gap_result(b[2], solutions["b"].value)[0] == 100 and canvas_accepts(item, solutions["b"].value)
        assert gap_result(b[2], 1 - solutions["b"].value)[0] == 0
        assert all(why.count("{") == why.count("}") for _, _, why in b[2]) and any(
            "\\(" in why for *_, why in b[2]
        )
        assert [answer for share, answer, _ in c[2] if share] == list(solutions["c"].value)


def test_text_stays_text():
    title = r"<script>x</script> ]]> & {1:NUMERICAL:=1} {#1} \input{x} a/b"
    label = "=<b>~#}&"
    problem = FILMS.replace('"Will a long comedy be liked?"', f"'{title}'").replace("  No\n", f"  {label}\n")
    Path("out").mkdir()
    Path("out/v1.toml").write_text(problem, "utf-8")
    command("export", "out", "-o", "quiz.xml")
    (question,) = moodle()
    shown = fromstring(question.findtext("questiontext/text"))
    assert shown.xpath("string(//p/b)") == title and not shown.xpath("//script")
    _, _, (_, _, options) = gaps(question)
    assert [html.unescape(answer) for _, answer, _ in options] == [
        "Yes",
        label,
        "a tie",
    ] and "<" not in options[1][1]
    exported(problem, "quiz.zip")
    assert canvas().find("q:assessment", QTI).get("title") == title


def test_an_export_is_repeatable_and_never_replaces_its_input():
    exported(FILMS, "one.zip")
    exported(FILMS, "two.zip")
    assert Path("one.zip").read_bytes() == Path("two.zip").read_bytes()
    assert "one of the input files" in refusal(
        "export", "problem.toml", "--to", "moodle", "-o", "problem.toml"
    )
    assert "add --to" in refusal("export", "problem.toml", "-o", "quiz.txt")


def large_table(rows):
    lines = "".join(f"{'xyz'[n % 3]} {n % 7} {'pq'[n % 2]}\n" for n in range(rows))
    return f'[table]\ndata = """\nX N Y\n{lines}"""\n[questions]\na = "P(x | p)"\n'


def test_data_too_large_for_a_page_is_shown_in_full_or_refused():
    exported(large_table(200), "quiz.xml")
    exported(large_table(200), "quiz.zip")
    in_canvas = items(canvas())[0].findtext("q:presentation/q:material/q:mattext", namespaces=QTI)
    for text in (moodle()[0].findtext("questiontext/text"), in_canvas):
        assert len(fromstring(text).xpath("//tr")) == 201
    Path("problem.toml").write_text(large_table(1000))
    assert "16,384 characters" in refusal("export", "problem.toml", "-o", "quiz.zip")
    Path("problem.toml").write_text(large_table(2000))
    assert "6,000 cells" in refusal("export", "problem.toml", "-o", "quiz.xml")


def test_canvas_gets_the_result_alone_where_it_cannot_save_the_solution():
    said = exported(FILMS + f'd = {{ text = "Why?", answer = "{"Because. " * 700}" }}\n', "quiz.zip")
    feedback = [item.findtext("q:itemfeedback//q:mattext", namespaces=QTI) for item in items(canvas())]
    assert "Question d: the solution is past" in said and max(len(text.encode()) for text in feedback) <= 5120
    assert "448" in feedback[1] and field(items(canvas())[3], "question_type") == "essay_question"


def test_each_pool_has_a_category_of_its_own():
    exported(FILMS, "single.xml")
    for seed in "st":
        command("variants", "problem.toml", "-n", 2, "--seed", seed, "-o", seed)
        command("export", seed, "-o", f"{seed}.xml")
    assert (
        len({etree.parse(f"{name}.xml").findtext(".//category/text") for name in ("single", "s", "t")}) == 3
    )


def test_moodle_finds_no_emoticon_and_no_separator_is_demanded():
    text = "Yes (y) or no (n) :-) with $f(n)$ and $g(h)$"
    exported(f'text = "{text}"\n[draw]\nitems = "d6"\n[questions]\na = "P(pips = 1)"', "quiz.xml")
    source = moodle()[0].findtext("questiontext/text")
    assert not re.search(r"\([ynh]\)|:-\)|decimal point", source)
    assert "Yes (y) or no (n) :-) with \\(f(n)\\)" in fromstring(source).text_content()


def test_the_teacher_is_told_where_moodle_marks_otherwise():
    assert "no credit of 35%, so it gives 33.33333%" in exported(
        SCREENING + "[marking]\ncredit = { imprecise = 0.35 }\n", "quiz.xml"
    )
    said = exported('[draw]\nitems = "d6"\n[questions]\na = "P(pips = 1)"\nb = "P(pips < 7)"', "quiz.xml")
    assert "Question b: the key is a whole number" in said and "no credit" not in said
