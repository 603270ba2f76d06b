"""A browser tab without a browser: it does what the scripts in web/ would, and reads the views."""

import base64
import json
import logging
import secrets
import threading
import time
from urllib.parse import parse_qsl, urlsplit

from bs4 import BeautifulSoup

from labs import progress
from pages.parts import site
from pages.parts.host import engine, state, turn, wire
from pages.parts.host.tab import Tab as ServersTab

PATIENCE_SECONDS = 300


class _Raising(logging.Handler):
    def emit(self, record):
        raise


def open_page(target, finish=True, stored=()):
    """Arrive at `"gini?cut=2"`; with `finish`, wait until its jobs are done. Faults are raised."""
    return Tab(target, finish, stored=stored)


def plain(markup):
    return " ".join(BeautifulSoup(markup, "lxml").get_text().split())


class Tab:
    """`stored` is the progress in its browser, and `tab` is the server's side."""

    def __init__(self, target, finish=True, raising=True, stored=(), keys=(), **recalled):
        if not engine.ready():
            engine.load_forest()
        self.woken, self.finishes, self.raising = threading.Event(), finish, raising
        self.view = {"address": target, "page": None, "done": 0, "notes": {}, "made": {}} | recalled
        self.stored, self.saved, self.keys = set(stored), set(), list(keys)
        self.sent, self.wakes, self.downloads, self.tab = 0, 0, {}, None
        self.send()

    def send(self, *inputs):
        """One message. Several inputs in it are what a hasty learner on a slow link sends."""
        self._transmit(inputs).redraw()
        return self.finish() if self.finishes else self

    def _transmit(self, inputs):
        numbered = [
            {"n": self.sent + place, "page": self.view["page"], "saved": list(self.saved), **each}
            for place, each in enumerate(inputs, 1)
        ]
        self.sent += len(inputs)
        sent = {"keys": self.keys, "inputs": numbered, "hello": None if self.tab else self._hello()}
        message = wire.read(json.dumps(sent, default=str))
        self.tab = self.tab or ServersTab(site.draw, self._wake, message.hello)
        self.tab.receive(message)
        return self

    def _hello(self):
        shown = self.view.get("progress", {}).get("shown")
        return {name: self.view[name] for name in ("done", "notes", "made")} | {
            "tab": secrets.token_hex(16),
            "origin": "http://localhost:8501/",
            "at": self.view["address"],
            "report": {"text": progress.write(self.stored)} if shown else None,
        }

    def _wake(self, seconds):
        self.wakes += 1
        if not seconds:
            self.woken.set()

    def answer(self):
        self.woken.clear()
        logs, handler = [logging.getLogger(each.__name__) for each in (site, turn)], _Raising()
        for log in logs if self.raising else ():
            log.addHandler(handler)
        try:
            return turn.answer(self.tab)
        finally:
            for log in logs:
                log.removeHandler(handler)

    def redraw(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (view := self.answer()):
            assert time.monotonic() < deadline, "an input was not answered"
            self.woken.wait(1)
        self.view = json.loads(json.dumps(view))
        self.markup, self._document = self.view["markup"], None
        replies = self._keep_progress(self.view["progress"])
        if file := self.view["download"]:
            self.downloads[file["filename"]] = base64.b64decode(file["data"])
            replies.append({"got": file["name"]})
        return self._transmit(replies).redraw() if replies else self

    def _keep_progress(self, orders):
        if orders["erase"]:
            self.stored = set()
        self.saved = set(orders["add"] if orders["write"] else ())
        for batch in self.saved:
            self.stored |= progress.events_of(orders["add"][batch])
        if orders["erase"] or (orders["shown"] and not orders["reported"]):
            return [{"report": {"text": progress.write(self.stored), "erased": orders["erase"]}}]
        return []

    def finish(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "<progress" in self.markup and 'data-to="Stop"' in self.markup:
            assert time.monotonic() < deadline, "a job did not end"
            self.woken.wait(1)
            self.redraw()
        return self

    def close(self):
        if self.tab:
            self.tab.close()

    def forget(self):
        """The server loses all that it knows of this tab."""
        self.close()
        self.tab = None
        return self

    def reloaded(self):
        self.close()
        notes = {name: self.view["notes"][name] for name in ("tab", "visit")}
        held = {"stored": self.stored, "keys": self.keys, "made": self.view["made"]}
        return type(self)(self.view["address"], notes=notes, **held)

    @property
    def events(self):
        return sorted(self.stored)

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

    def cached(self, kind):
        return self.tab.cache[kind]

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
