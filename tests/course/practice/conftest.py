"""A practice site on a server of the test's own, and Debian's chromium to visit it."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from browsing import Server, chromium

from exactprob.course.practice.runtime import PACKAGE


@pytest.fixture(scope="session")
def runtime(tmp_path_factory):
    """The archive of the npm package."""
    folder, npm = tmp_path_factory.mktemp("runtime"), shutil.which("npm")
    command = [npm, "pack", PACKAGE, "--prefer-offline", "--fetch-retries=0", "--silent"]
    is_fetched = npm and subprocess.run(command, cwd=folder, capture_output=True).returncode == 0
    if not is_fetched and not os.environ.get("CI"):
        pytest.skip(f"npm is not on PATH, or could not fetch {PACKAGE}")
    return next(folder.glob("*.tgz"))


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda folder: stack.enter_context(Server(folder))
