"""Headless tabs that carry a browser's keys."""

import secrets

from pages.parts.classes import classroom
from tests.pages.headless import Tab

HOSTILE = "=1+1 <b>*x*</b>"


class Device(Tab):
    def __init__(self, target, keys=None, **held):
        super().__init__(target, keys=[secrets.token_hex(16)] if keys is None else keys, **held)
        self.wakes = 0

    def send(self, *inputs):
        """As web/keys.js does, it makes a new key for an input that asks for one."""
        for each in inputs:
            needs = {one["data-to"]: one["data-needs-key"] for one in self.find("[data-needs-key]")}
            if (need := needs.get(each.get("to"))) in ("new", "instead"):
                self.keys = [secrets.token_hex(16), *self.keys[need == "instead" :]]
        return super().send(*inputs)

    def turn(self, way="next"):
        return self.send({"page": None, "to": way, "values": {}})

    def submit(self, label=None, /, **values):
        """The form with that button, or the first. Its other boxes keep what stands in them."""
        form = next(
            each for each in self.find("form") if label in (None, each.select("button")[-1].text)
        )
        held = {box["name"]: box.get("value", box.text) for box in form.select("[maxlength]")}
        return self.send(self.aimed(form, held | values))


def lecturer(name="", keys=None):
    return Device("teach", keys).submit("Start a class", name=name)


def student(leader):
    return Device(f"join?class={leader.query['class']}").press("Join")


def opening(link):
    """Another browser opens a link that carries a key."""
    address, _, key = link.partition("#key=")
    return Device(address.rpartition("/")[2], [secrets.token_hex(16), key])


def stored(tab):
    return classroom.HALL.store.load(tab.query["class"])
