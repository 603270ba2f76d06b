"""A real server and a real browser, for the tests, the screenshots and the benchmarks."""

import math
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Error, Locator

ROOT = Path(__file__).parents[2]
DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}
APP = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
LONGEST_WAIT_MS = 180_000  # the first start compiles the forest

IDLE = """() => Boolean(document.querySelector("#stage:not([data-busy]) h1"))
  && !document.querySelector(".job progress, .connection:not(:empty), [data-chart]:not([data-drawn])")"""
FOLLOW = """(target) => {
  const link = Object.assign(document.createElement("a"), { href: `./${target}` });
  document.querySelector(".app main").appendChild(link).click();
  link.remove();
}"""
DOUBLE_CLICK_SECONDS = 0.5  # within which the page takes two clicks on one spot for a double click
REACTION_SECONDS = 0.2  # and so it does this soon after the answer to the first


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def with_file_limit(files, hard=False):
    """The app's command, under a limit on open files."""
    return ["sh", "-c", f'ulimit {"" if hard else "-S"} -n {files} && exec "$@"', "sh", *APP]


class Server:
    """A Streamlit process on loopback. Use it in a `with` block."""

    def __init__(self, command=APP, flags=(), port=None, env=None, cwd=ROOT, output=None, base=""):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}{base}"
        self.command = [*command, f"--server.port={self.port}", "--server.headless=true", *flags]
        self._classes = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)  # never the user's
        self.database = f"sqlite:///{self._classes.name}/classes.sqlite"
        own = {"FOREST_LAB_DATABASE_URL": self.database}
        self.options = {"cwd": cwd, "env": os.environ | own | (env or {}), "stderr": output}
        self.options["stdout"] = output or subprocess.DEVNULL

    def __enter__(self):
        self.process = subprocess.Popen(self.command, **self.options)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), direct.open(f"{self.url}/_stcore/health", timeout=5):
                return self
            time.sleep(0.02)
        self.__exit__()
        raise RuntimeError(f"The server did not start: {self.command}")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


def launch(playwright):
    """Chromium from $CHROMIUM or the PATH; failing that, Playwright's own, installed on first use."""
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, (shutil.which(name) for name in names if name)), None)
    if not found and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    return playwright.chromium.launch(executable_path=found, args=["--disable-gpu"])


class Tab:
    """One learner's browser tab. `page` is Playwright's; `faults` collects what must never happen."""

    def __init__(self, context, base_url):
        self.page, self.base_url, self.faults = context.new_page(), base_url, []
        self.page.set_default_timeout(30_000)
        self._last_click = (0, 0, 0)
        self.page.on("pageerror", lambda error: self.faults.append(f"page error: {error}"))
        self.page.on("console", self._note_message)
        self.page.on("request", self._note_request)

    def _note_message(self, message):
        if message.type == "error":
            self.faults.append(f"console: {message.text} {message.location['url']}")

    def _note_request(self, request):
        if not request.url.startswith((self.base_url, "data:", "blob:")):
            self.faults.append(f"request to another host: {request.url}")

    def open(self, target):
        """Load it afresh."""
        self.page.goto(f"{self.base_url}/{target}")
        return self.settle()

    def go(self, target):
        """Follow a link to it, which takes a small part of the time."""
        self.page.evaluate(FOLLOW, target)
        return self.settle()

    def revisit(self, target):
        """Go there from another page, so that nothing is left of an earlier visit."""
        if self.target.partition("?")[0] == target.partition("?")[0]:
            self.go("cheat-sheet" if target.startswith("gini") else "gini")
        return self.go(target)

    def settle(self):
        """Wait until every input is answered and every job is done."""
        self.page.wait_for_function(IDLE, timeout=LONGEST_WAIT_MS)
        self.faults += self.page.locator(".fault").all_inner_texts()
        return self

    def click(self, target):
        """A single click on a locator or a selector, however soon after the last."""
        target = self.page.locator(target).first if isinstance(target, str) else target
        target.scroll_into_view_if_needed()
        box, (x, y, when) = target.bounding_box(), self._last_click
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if math.dist(middle, (x, y)) < 30:
            time.sleep(max(0, when - time.monotonic()))
        target.click()
        clicked = time.monotonic()
        self.settle()
        calm = max(clicked + DOUBLE_CLICK_SECONDS, time.monotonic() + REACTION_SECONDS)
        self._last_click = (*middle, calm)
        return self

    def press(self, name):
        """Click the button, the link or the option of that name."""
        roles = ("button", "link", "radio", "switch", "checkbox")
        found = (self.page.get_by_role(role, name=name, exact=True) for role in roles)
        return self.click(reduce(Locator.or_, found).first)

    def slide(self, label, *keys):
        """Work a slider from the keyboard: `tab.slide("Trees", "End")`."""
        for key in keys:
            self.page.get_by_role("slider", name=label).press(key)
        return self.settle()

    def hold_at(self, selector, share):
        """Press the mouse on a slider and move it this far along, without letting go."""
        box = self.page.locator(selector).bounding_box()
        middle = box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + box["width"] / 2, middle)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + share * box["width"], middle, steps=4)

    def choose(self, label, option):
        """Pick from a drop-down."""
        self.page.get_by_role("combobox", name=label).select_option(label=option)
        return self.settle()

    def text(self, selector):
        return " ".join(self.page.locator(selector).first.inner_text().split())

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_text_contents()]

    def count(self, selector):
        return self.page.locator(selector).count()

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    @property
    def target(self):
        """The address without its host, as `open` takes it."""
        return self.page.url.removeprefix(f"{self.base_url}/")


@contextmanager
def new_tab(browser, base_url, size=DESKTOP, theme="light", **options):
    """A tab in a fresh browser profile."""
    context = browser.new_context(viewport=size, color_scheme=theme, **options)
    try:
        yield Tab(context, base_url)
    finally:
        with suppress(Error):
            context.close()
