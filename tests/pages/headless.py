"""A browser tab without a browser: it sends the inputs that web/inputs.js would, and reads the views."""

import base64
import logging
import threading
import time
from urllib.parse import parse_qsl, urlsplit

from bs4 import BeautifulSoup

from pages.parts import site
from pages.parts.host import engine, state

PATIENCE_SECONDS = 300


class _Raising(logging.Handler):
    def emit(self, record):
        raise


def open_page(target, finish=True):
    """Arrive at `"gini?cut=2"`; with `finish`, wait until its jobs are done. Faults are raised."""
    return Tab(target, finish)


def plain(markup):
    return " ".join(BeautifulSoup(markup, "lxml").get_text().split())


class Tab:
    def __init__(self, target, finish=True, raising=True):
        engine.wait()
        self.woken, self.finishes, self.raising = threading.Event(), finish, raising
        self.tab = state.Tab(lambda seconds: seconds or self.woken.set())
        self.view = {"address": target, "page": None, "done": 0}
        self.sent, self.downloads = 0, {}
        self.send()

    def send(self, *inputs):
        """One message. Several inputs in it are what a hasty learner on a slow link sends."""
        numbered = [
            {"n": self.sent + place, "page": self.view["page"], **each}
            for place, each in enumerate(inputs, 1)
        ]
        self.sent += len(inputs)
        self.tab.message = {"origin": "http://localhost:8501/", "inputs": numbered}
        self.tab.message |= {"at": self.view["address"], "done": self.view["done"]}
        self.redraw()
        return self.finish() if self.finishes else self

    def redraw(self):
        self.woken.clear()
        log, handler = logging.getLogger(site.__name__), _Raising()
        if self.raising:
            log.addHandler(handler)
        try:
            self.view = site.answer(self.tab)
        finally:
            log.removeHandler(handler)
        self.markup, self._document = str(self.view["markup"]), None
        for each in filter(None, self.view["downloads"].values()):
            self.downloads[each["filename"]] = base64.b64decode(each["data"])
        return self

    def finish(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "<progress" in self.markup and 'data-to="Stop"' in self.markup:
            assert time.monotonic() < deadline, "a job did not end"
            self.woken.wait(1)
            self.redraw()
        return self

    def close(self):
        self.tab.close()

    # Reading

    def find(self, selector):
        self._document = self._document or BeautifulSoup(self.markup, "lxml")
        return self._document.select(selector)

    def texts(self, selector):
        return [" ".join(each.get_text().split()) for each in self.find(selector)]

    def text(self, selector="main"):
        return self.texts(selector)[0]

    @property
    def sentence(self):
        """What the lab says happened."""
        return self.text(".outcome")

    @property
    def settings(self):
        with self.tab.served():
            return state.current()

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.view["address"]).query))

    def kept(self, kind):
        return self.tab.kept[kind]

    # Acting

    def aimed(self, element, values):
        """The input that this element would send."""
        holder = (
            element if element.has_attr("data-to") else element.find_parent(attrs={"data-to": True})
        )
        return {"to": holder and holder["data-to"], "values": values}

    def click_on(self, element):
        if not element.has_attr("data-set"):
            return {"go": element["href"].removeprefix("./")}
        return self.aimed(element, dict(parse_qsl(element["data-set"], keep_blank_values=True)))

    def button(self, name):
        found = [
            each
            for each in self.find("[data-set], a[href]")
            if name
            in (" ".join(each.get_text().split()), each.get("aria-label"), each.get("title"))
        ]
        assert found, f"nothing to press is called {name!r}"
        return found[0]

    def press(self, name):
        return self.send(self.click_on(self.button(name)))

    def click(self, selector):
        return self.send(self.click_on(self.find(selector)[0]))

    def go(self, target):
        return self.send({"go": target})

    def set(self, **values):
        """Give fields these values, by their names."""
        field = self.find(f'[name="{next(iter(values))}"]')[0]
        holder = field.find_parent("fieldset") or field
        also = dict(parse_qsl(holder.get("data-set", ""), keep_blank_values=True))
        return self.send(self.aimed(field, also | values))

    def choose(self, label, option):
        """Pick from a drop-down or a row of choices, by what the learner reads."""
        for holder in self.find("label:has(select), fieldset, select[aria-label]"):
            if label == (holder.get("aria-label") or holder.find(["span", "legend"]).get_text()):
                for each in holder.select("option, input"):
                    if (each if each.name == "option" else each.parent).get_text() == option:
                        field = each.find_parent("select") or each
                        return self.set(**{field["name"]: each["value"]})
        raise AssertionError(f"{label!r} does not offer {option!r}")

    def upload(self, filename, data):
        self.tab.upload = data if len(data) <= self.tab.upload_limit else None
        field = self.find("input[type=file]")[0]
        return self.send(self.aimed(field, {"filename": filename, "size": len(data)}))
