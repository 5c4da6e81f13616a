"""`mawbound demo` in Chromium. Only `make test-browser` collects this folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor
from tests.support.process import MAWBOUND

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
SCREENS = {
    "desktop": {"viewport": {"width": 1366, "height": 650}},
    "phone": {"viewport": {"width": 375, "height": 600}, "is_mobile": True, "has_touch": True},
}
OFFLINE = "ERR_INTERNET_DISCONNECTED"
"""The browser logs this for each request while a test has cut its network."""
SCREENSHOTS = Path(__file__).parents[2] / "screenshots"


@pytest.fixture(scope="session")
def chromium():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        pytest.exit("No Chromium is on PATH. Install it, or set CHROMIUM to its path.", 1)
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def address(tmp_path):
    env = os.environ | {"BROWSER": "true"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([MAWBOUND, "demo"], env=env, cwd=tmp_path, **pipes) as demo:
        try:
            yield re.search(r"http://\S+", demo.stdout.readline())[0]
        finally:
            demo.terminate()
        assert demo.communicate()[1] == ""


@pytest.fixture
def visitor(request, chromium, address):
    """Parametrise it with "desktop", "phone" or "keyboard". Any fault on the page fails it."""
    how, faults = getattr(request, "param", "desktop"), []
    with chromium.new_context(**SCREENS.get(how, SCREENS["desktop"])) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page.goto(address)
        yield Visitor(page, how, SCREENSHOTS)
    assert [fault for fault in faults if OFFLINE not in str(fault)] == []
