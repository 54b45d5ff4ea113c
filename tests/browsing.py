"""Visiting a practice site as a student does. The benchmark uses this too."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE = 180_000  # milliseconds; a busy machine takes long to start Python in a browser


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        yield browser
        browser.close()


class _Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, output)

    def guess_type(self, path):
        return self.server.types.get(Path(path).suffix) or super().guess_type(path)

    def do_GET(self):
        if self.server.is_down:
            self.close_connection = True
        else:
            self.path = self.server.in_place_of(self.path)
            super().do_GET()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """A plain web space. `sent` lists each file whose content it has sent.

    A test may make it a bad one: with wrong `types` by suffix, one that `is_down`, or one that sends another
    file `in_place_of` the one that is asked for.
    """

    def __init__(self, folder):
        self.types, self.is_down, self.in_place_of = {}, False, lambda path: path
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.url, self.sent = f"http://127.0.0.1:{self.server_port}/", []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Student:
    """`faults` gathers script errors and refusals of the page's policy, and `asked` each address requested.

    The script `first` runs before those of the page.
    """

    def __init__(self, browser, url, first="", **settings):
        self.context, self.faults, self.asked = browser.new_context(**settings), [], []
        self.context.set_default_timeout(PATIENCE)
        self.context.on("request", lambda request: self.asked.append(request.url))
        self.context.add_init_script(first or ";")
        self.page = self.context.new_page()
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda said: self.faults.append(said.text) if said.type == "error" else None)
        self.page.goto(url)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def question(self, id):
        return self.page.locator(f'.problem:not([hidden]) .question[data-id="{id}"]')

    def answers(self, id, text):
        """Type and check an answer, and return its question once the verdict is there."""
        question = self.question(id)
        question.locator("textarea").fill(text)
        question.locator("textarea").press("Control+Enter")
        question.locator(".verdict").wait_for()
        return question

    def opens(self, number):
        self.page.locator("nav a").nth(number - 1).click()
        self.page.locator(f"#problem-{number}").wait_for()
