"""The HTML page, in a browser and as markup."""

import json
import re
import subprocess
from html import unescape

import pytest
from lxml import html
from support import needs

from exactprob.core.phrase import Prose
from exactprob.core.settings import Notation
from exactprob.render.formats.html import HtmlWriter, TexHtmlWriter
from exactprob.render.formats.page import page
from exactprob.render.layout.sheet import Sheet

# Headless windows cannot be as narrow as a phone, so each size is a frame.
PROBE = """<iframe src="page.html" width="360"></iframe><iframe src="page.html" width="900"></iframe>
<script>onload = () => { document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map((frame) => {
  const all = (selector, within = frame.contentDocument) => [...within.querySelectorAll(selector)];
  const solution = all(".solution")[0];
  const visible = () => all(".step", solution).filter((step) => step.checkVisibility({visibilityProperty: true})).length;
  const counts = [visible()];
  while (!solution.querySelector(".controls").hidden) { solution.querySelector(".next").click(); counts.push(visible()); }
  all("button.all").forEach((button) => button.click());
  const [top, bottom] = [...all("mfrac").find((node) => node.checkVisibility()).children].map((part) => part.getBoundingClientRect());
  const root = frame.contentDocument.documentElement;
  return {counts, stacked: top.bottom <= bottom.top, sideways: root.scrollWidth - root.clientWidth,
    loaded: frame.contentWindow.performance.getEntriesByType("resource").length,
    folded: all(".folded").filter((step) => step.parentElement.checkVisibility()).length,
    scrolling: all(".block:has(.lines)").filter((block) => block.scrollWidth > block.clientWidth + 1).map((block) => block.textContent)};
})); };</script>"""  # noqa: E501


@pytest.fixture(scope="module")
def browser(tmp_path_factory, examples, wide):
    folder = tmp_path_factory.mktemp("page")
    (folder / "page.html").write_text(page(Sheet([wide, *examples], title="Sheet")), "utf-8")
    (folder / "probe.html").write_text(PROBE, "utf-8")
    options = "--headless --no-sandbox --disable-background-networking --hide-scrollbars --allow-file-access-from-files"

    def chromium(name, *more):
        command = [
            "chromium",
            *options.split(),
            f"--user-data-dir={folder / 'profile'}",
            *more,
            (folder / name).as_uri(),
        ]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", check=True, timeout=180, cwd=folder
        ).stdout

    return chromium, folder


@needs("chromium")
def test_steps_unfold_one_at_a_time_and_fit_a_phone(browser):
    chromium, _ = browser
    for seen in json.loads(
        unescape(re.search(r"<body>(.*)</body>", chromium("probe.html", "--dump-dom"))[1])
    ):
        assert len(seen["counts"]) > 8
        assert seen.pop("counts") in (list(range(count)) for count in range(40))
        assert seen == {"stacked": True, "sideways": 0, "loaded": 0, "folded": 0, "scrolling": []}


@needs("chromium")
@needs("pdftotext")
def test_print_shows_every_step_and_no_button(browser, wide):
    chromium, folder = browser
    (folder / "short.html").write_text(page(Sheet([wide])), "utf-8")
    chromium("short.html", "--print-to-pdf=page.pdf")
    printed = subprocess.run(
        ["pdftotext", folder / "page.pdf", "-"], capture_output=True, encoding="utf-8"
    ).stdout
    assert printed.count("normalise") == 1
    assert "Next step" not in printed


def test_the_page_refers_to_nothing_outside_it(examples):
    assert re.findall(r"https?:|src=|href=|url\(|@import", page(Sheet(examples))) == []


def test_text_stays_text(worked):
    odd = "</title><script>x</script>&amp;"
    problem = worked(
        f"title = '{odd}'\ntext = '$\\text{{<img src=x>}} a<b$ $\\href{{y}}{{z}}$ $\\frac$'\n"
        f"[table]\ndata = '''A|B\n{odd}|u\nplain|v\nplain|u'''\n[questions]\n'{odd}' = 'distribution(A)'"
    )
    tree = html.fromstring(page(Sheet([problem], line=odd)))
    assert len(tree.xpath("//script")) == 1
    assert tree.xpath("//img | //*[@href]") == []
    assert all(odd in tree.xpath(f"string(//{tag})") for tag in ("title", "header", "h2", "b", "table"))
    assert r"$\href{y}{z}$ $\frac$" in tree.text_content()


def test_an_authors_math_becomes_mathml():
    math = html.fromstring(HtmlWriter(Notation()).words(Prose(r"$\frac{\alpha}{2} < 1$")).source)
    assert [(node.tag, node.text) for node in math.iter("mi", "mn", "mo")] == [
        ("mi", "α"),
        ("mn", "2"),
        ("mo", "<"),
        ("mn", "1"),
    ]


def test_only_math_is_math_on_a_learning_platform():
    source = TexHtmlWriter(Notation()).words((r"\(x\) $$y$$", Prose("$a<b$"))).source
    texts = html.fromstring(source).xpath("//text()")
    assert [text for text in texts if re.search(r"\\\(|\$\$", text)] == [r" and \(a<b\)"]
