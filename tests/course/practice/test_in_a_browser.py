"""The site in chromium, as a student uses it."""

import json
from pathlib import Path

import pytest
from browsing import Student
from support import ROOT, needs, run

from exactprob.problem import read_problem
from exactprob.render.formats.solution import answer_words, plain

pytestmark = needs("chromium")

TEST = """
title = "A test <i>for</i> flu"
[given]
facts = ["P(D) = {{d}}", "P(T | D) = 0.9", "P(T | not D) = 0.05"]
[variants.parameters]
d = { value = "0.02", range = "0.01..0.09" }
[questions]
a = "P(T)"
b = "P(D | T)"
c = { text = "Why is it so small?", answer = "The illness is rare." }
"""
DIE = """
[notation]
language = "de"
[draw]
items = "d6"
[questions]
a = "P(pips = 6)"
"""
NO_STORAGE = """
delete Navigator.prototype.serviceWorker;
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
"""
NOTE_REQUESTS = """() => {
  Marker.PATIENCE = 60000;
  window.requests = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    requests.push(request);
    post.call(this, request);
  };
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, runtime):
    folder = tmp_path_factory.mktemp("practice")
    for name, text in (("test", TEST), ("die", DIE)):
        (folder / f"{name}.toml").write_text(text, "utf-8")
    made = run("practice", "test.toml", "die.toml", "-o", "site", "-n", "3", "--runtime", runtime, cwd=folder)
    assert made.returncode == 0, made.stderr
    return folder / "site"


def test_a_student_works_through_a_problem(site, browser, serve):
    server = serve(site)
    with Student(browser, server.url, viewport={"width": 360, "height": 700}) as student:
        page, a = student.page, student.question("a")

        a.locator("textarea").fill("P(T) = 0.9 * 0.02 + 0.05 * 0.98\n= 0.018 + 0.49 = 0.508")
        assert "step 2 does not hold" in a.locator(".term.false").inner_text()  # before she asks
        assert a.locator(".verdict").count() == 0

        b = student.answers("b", "0.9")
        assert b.get_attribute("data-verdict") == "wrong"
        assert b.locator(".feedback math").count() == 2 and "0.269" not in b.inner_text()
        for _ in range(2):
            b.locator(".hint").click()
        assert b.locator(".hints li:visible").count() == 2 and "Bayes’ law" in b.inner_text()
        assert b.locator(".hints + .hint:focus").count() == 1
        b.locator("summary").click()
        assert "0.269" in b.inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        assert student.answers("a", "0.067").get_attribute("data-verdict") == "correct"
        assert student.question("c").locator(".check").count() == 0
        hostile = student.answers("b", '<img src=x onerror="document.title=1"> = <b>0.3</b> = P(<i>)')
        assert hostile.locator("form :is(img, b, i)").count() == 0

        page.locator("#problem-1 .new").click()
        page.get_by_text("Set 2 of 3").wait_for()
        assert student.answers("a", "0.067").get_attribute("data-verdict") == "wrong"
        student.opens(2)
        assert student.answers("a", "1/6").locator(".verdict").inner_text() == "Richtig"

        assert sum(path.stat().st_size for path in server.sent) <= 16_000_000
        assert not any("sympy" in path.name for path in server.sent)
        assert all(address.startswith(server.url) for address in student.asked)

        server.sent.clear()
        page.reload()
        page.locator("#status[data-state=ready]").wait_for()
        student.opens(1)
        page.get_by_text("Set 2 of 3").wait_for()
        page.locator("#problem-1 .back").click()
        page.get_by_text("1 of 2 right").wait_for()
        assert a.locator("textarea").input_value() == "0.067" and b.locator(".hints li:visible").count() == 2
        assert server.sent == []

        page.once("dialog", lambda dialog: dialog.accept())
        page.locator("#clear").click()
        assert a.locator("textarea").input_value() == "" and page.evaluate("localStorage.length") == 0
        assert student.faults == []


def test_a_slow_answer_is_given_up_and_does_not_hold_up_later_questions(site, browser, serve):
    with Student(browser, serve(site).url) as student:
        student.answers("a", "1")
        student.page.evaluate("Marker.PATIENCE = 0")
        a = student.question("a")
        a.locator("textarea").fill(" = ".join(f"{n}/7 + 1/{n}" for n in range(1, 400)))
        a.locator(".check").click()
        a.get_by_text("took too long").wait_for()
        student.page.evaluate(NOTE_REQUESTS)
        assert student.answers("b", "18/67").get_attribute("data-verdict") == "correct"
        assert student.page.evaluate("requests.at(-1).answers") == {"b": "18/67"}


def test_on_plain_http_with_wrong_types_no_storage_and_a_network_that_comes_and_goes(site, browser, serve):
    server = serve(site.parent)
    server.types = dict.fromkeys((".wasm", ".zip", ".bin"), "text/plain")
    with Student(browser, server.url + site.name, first=NO_STORAGE) as student:  # redirected to the folder
        page = student.page
        assert student.answers("a", "0.067").get_attribute("data-verdict") == "correct"

        server.is_down = True
        page.locator("#problem-1 .new").click()
        page.get_by_text("These numbers could not be loaded").wait_for()
        page.locator("#problem-1 .onward").click()
        die = student.question("a").filter(has_text="Ihre Antwort")
        die.locator("textarea").fill("1/6")
        die.locator(".check").click()
        die.get_by_text("ließ sich nicht laden").wait_for()
        page.go_back()
        assert student.answers("b", "18/67").get_attribute("data-verdict") == "correct"

        server.is_down = False
        page.locator("#problem-1 .new").click()
        page.get_by_text("Set 2 of 3").wait_for()
        assert not page.locator("#notice").is_visible()
        page.locator("#problem-1 .back").click()
        assert student.question("a").locator("textarea").input_value() == "0.067"


def test_a_page_sent_in_place_of_a_file_is_not_kept_and_the_site_then_works_offline(site, browser, serve):
    server = serve(site)
    server.types = {".js": "application/x-javascript"}
    server.in_place_of = lambda path: "/index.html" if path.endswith(".wasm") else path
    with Student(browser, server.url) as student:
        student.page.locator("#status[data-state=failed]").wait_for(state="attached")
        server.in_place_of = lambda path: path
        assert student.answers("a", "0.067").get_attribute("data-verdict") == "correct"
        server.is_down = True
        student.page.reload()
        assert student.answers("b", "18/67").get_attribute("data-verdict") == "correct"


def test_it_can_be_read_where_nothing_runs(site, browser, serve, tmp_path):
    for name in ("index.html", "cache.js"):
        (tmp_path / name).write_bytes((site / name).read_bytes())
    visits = (
        (serve(site).url, {"java_script_enabled": False}, "needs JavaScript"),
        ((site / "index.html").as_uri(), {}, "http.server"),
        (serve(tmp_path).url, {}, "could not be loaded"),
    )
    for url, settings, notice in visits:
        with Student(browser, url, **settings) as student:
            assert notice in student.page.locator(".notice:visible").inner_text()
            b = student.question("b").first
            b.locator("summary").click()
            assert "0.269" in b.inner_text()


def samples():
    """The first sample of each topic."""
    folders = sorted((ROOT / "tests/topics").glob("*/samples"))
    return [min(folder.glob("*.toml")) for folder in folders]


def typed_answers(path):
    """For each question in turn: the key, a known mistake, or working with a false step."""
    answers = {}
    for place, worked in enumerate(read_problem(path).worked().questions[:6]):
        mistakes = [each.answer for each in worked.derivation.mistakes()]
        answer = mistakes[0] if place % 3 == 1 and mistakes else worked.derivation.answer
        typed = plain(answer_words(answer, worked.notation), worked.notation)
        answers[worked.question.id] = "1/3 + 1/4 = 2/7" if place % 3 == 2 else typed
    return answers


def test_the_verdicts_are_those_of_check_in_every_topic(runtime, browser, serve, tmp_path):
    assert run("practice", *samples(), "-o", tmp_path, "-n", "1", "--runtime", runtime).returncode == 0
    with Student(browser, serve(tmp_path).url) as student:
        student.page.evaluate("Marker.PATIENCE = 120000")
        for number, path in enumerate(samples(), 1):
            answers = typed_answers(path)
            checked = run("check", path, "--to", "json", *(f"{id}={text}" for id, text in answers.items()))
            student.opens(number)
            for result in json.loads(checked.stdout)["results"]:
                question = student.answers(result["id"], answers[result["id"]])
                found = question.locator(".feedback").evaluate(
                    "({dataset}) => [dataset.mistakes, dataset.step]"
                )
                assert [question.get_attribute("data-verdict"), *found] == [
                    result["verdict"],
                    ",".join(result["mistakes"]),
                    str(result["first_false_step"] or ""),
                ], (Path(path).name, result["id"])
        assert student.faults == []
