"""WebKit, which every iPhone uses, and Firefox, through Selenium."""

import io
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import FOLLOW, IDLE, LONGEST_WAIT_MS

NEEDS = {"webkit": ("WebKitWebDriver", "Xvfb"), "firefox": ("geckodriver", "firefox-esr")}
# Neither makes a window as narrow as a phone, so the app stands in a frame.
FRAME = """document.body.style.margin = 0;
document.body.innerHTML = `<iframe src="${arguments[0]}" style="display:block;border:0"></iframe>`"""
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


def lacking(engine):
    return [program for program in NEEDS[engine] if not shutil.which(program)]


@contextmanager
def _webkit():
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1900x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            env = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            xvfb.terminate()


def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    # Only the driver's log says why a tab has died. pytest shows it with a test that fails.
    service = webdriver.FirefoxService(shutil.which("geckodriver"), log_output=subprocess.STDOUT)
    return webdriver.Firefox(options, service)


class Window:
    def __init__(self, driver, base_url):
        self.driver = driver
        driver.set_window_size(1380, 1850)
        driver.get(f"{base_url}/_stcore/health")
        driver.execute_script(FRAME, f"{base_url}/gini")
        self.frame = driver.find_element("tag name", "iframe")
        driver.switch_to.frame(self.frame)
        self.settle().driver.execute_script(NOTE_ERRORS)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def settle(self):
        return self.until(lambda: self.run(IDLE), LONGEST_WAIT_MS / 1000)

    def until(self, condition, seconds=20):
        WebDriverWait(self.driver, seconds, 0.05).until(lambda _: condition())
        return self

    def go(self, target):
        self.run(FOLLOW, target)
        return self.settle()

    @contextmanager
    def _outside(self):
        self.driver.switch_to.default_content()
        yield
        self.driver.switch_to.frame(self.frame)

    def resize(self, size):
        with self._outside():
            self.run("(frame, size) => { Object.assign(frame, size) }", self.frame, size)
        self.until(lambda: self.run("() => innerWidth") == size["width"])
        self.run("() => document.getAnimations().forEach((each) => each.cancel())")

    def screenshot(self, path):
        with self._outside():
            whole = Image.open(io.BytesIO(self.driver.get_screenshot_as_png()))
            whole.crop((0, 0, *map(self.frame.size.get, ("width", "height")))).save(path)


@contextmanager
def window(engine, base_url):
    with _webkit() if engine == "webkit" else _firefox() as driver:
        yield Window(driver, base_url)
