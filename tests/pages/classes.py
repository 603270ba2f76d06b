"""Headless tabs that carry a browser's keys."""

import secrets

from tests.pages.headless import Tab


class Device(Tab):
    def __init__(self, target, keys=None, **held):
        super().__init__(target, keys=[secrets.token_hex(16)] if keys is None else keys, **held)
        self.wakes = 0

    def turn(self, way="next"):
        return self.send({"page": None, "to": way, "values": {}})

    def submit(self, **values):
        return self.send(self.aimed(self.find("form")[0], values))


def lecturer():
    return Device("teach").press("Start a class")


def student(leader):
    return Device(f"join?class={leader.query['class']}").press("Join")
