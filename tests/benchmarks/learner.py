"""A learner without a browser, on loopback. It keeps to what web/wire.js and connection.js do."""

import asyncio
import html
import json
import random
import re
import secrets
import time
import urllib.request
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qsl

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from pages.parts.catalog import BY_PATH
from pages.parts.host.files import WEB
from pages.parts.host.wire import MOST_INPUTS, SEAM

LONGEST_WAIT = 300
# In seconds, and read from the scripts themselves.
TIMES = {
    name: int(value) / 1000
    for file in ("connection.js", "wire.js")
    for name, value in re.findall(r"const (\w+)_MS = ([\d_]+)", (WEB / file).read_text())
}
OPTIONS = {"proxy": None, "max_size": None, "ping_interval": None}


class Learner:
    def __init__(self, server, target, seed):
        self.server, self.chance = server, random.Random(seed)
        self.secret, self.keys = secrets.token_hex(16), []
        self.view = {"address": target, "done": 0, "notes": {}, "made": {}}
        self.sent, self.outbox, self.errors, self.saved = 0, [], [], []
        self.socket, self.offline, self.refusal = None, False, ""
        self.shown_at = 0.0  # when this connection's first view came; 0 until then
        self.connections = self.failures = self.silences = self.transmitted = 0
        self._watchdog, self._changed = None, asyncio.Condition()

    @property
    def markup(self):
        return self.view.get("markup", "")

    async def listen(self):
        """Connects, and again whenever the connection is lost."""
        while True:
            self.refusal = ""
            with suppress(OSError, TimeoutError, WebSocketException):
                if not self.offline:
                    await self._converse()
            if self.socket:
                self.refusal = self.socket.close_reason or ""
            self._heard()
            self.socket, self.shown_at = None, 0.0
            longest = min(TIMES["FIRST_PAUSE"] * 2**self.failures, TIMES["LONGEST_PAUSE"])
            self.failures += 1
            await self._tell()
            pause = TIMES["FULL_PAUSE"] if self.refusal else longest
            await asyncio.sleep(pause * (1 + 2 * self.chance.random()) / 3)

    async def _converse(self):
        url, patience = f"ws://127.0.0.1:{self.server.port}/socket", self._patience
        async with connect(url, open_timeout=patience, **OPTIONS) as self.socket:
            self.connections, self.transmitted = self.connections + 1, 0
            hello = {name: self.view[name] for name in ("done", "notes", "made")}
            hello |= {
                "tab": self.secret,
                "origin": f"{self.server.url}/",
                "at": self.view["address"],
            }
            await self._flush(hello=hello)
            await self._probe()
            beating = asyncio.create_task(self._beat())
            try:
                async for text in self.socket:
                    self._heard()
                    self.failures = 0
                    if changes := json.loads(text):
                        await self._take(changes)
            finally:
                beating.cancel()

    async def _take(self, changes):
        if pieces := changes.get("markup"):
            known = self.markup.split(SEAM)
            changes["markup"] = SEAM.join(
                known[each] if type(each) is int else each for each in pieces
            )
        self.view, self.silences = self.view | changes, 0
        self.shown_at = self.shown_at or time.perf_counter()
        self.outbox = [each for each in self.outbox if each["n"] > self.view["done"]]
        orders = self.view["progress"]
        self.saved = list(orders["add"])
        if "progress" in changes and orders["shown"] and not orders["reported"]:
            self._queue({"report": {}})
        if changes.get("download"):
            self._queue({"got": changes["download"]["name"]})
        if 'class="fault"' in changes.get("markup", ""):
            self.errors.append(self.view["address"])
        self.seen(changes)
        await self._flush()
        await self._tell()

    def seen(self, changes):
        pass

    def _queue(self, sent):
        self.sent += 1
        self.outbox.append({"n": self.sent, "page": self.view["page"], "saved": self.saved, **sent})

    async def _flush(self, **more):
        inputs = [each for each in self.outbox[:MOST_INPUTS] if each["n"] > self.transmitted]
        if self.socket and (inputs or more):
            self.transmitted = inputs[-1]["n"] if inputs else self.transmitted
            with suppress(WebSocketException):
                await self.socket.send(json.dumps({"keys": self.keys, "inputs": inputs, **more}))

    @property
    def _patience(self):
        return TIMES["PATIENCE"] * 2**self.silences

    async def _beat(self):
        while True:
            await asyncio.sleep(TIMES["HEARTBEAT"])
            await self._probe()

    async def _probe(self):
        if self.socket:
            loop = asyncio.get_running_loop()
            self._watchdog = self._watchdog or loop.call_later(self._patience, self._give_up)
            with suppress(WebSocketException):
                await self.socket.send("{}")

    def _heard(self):
        if self._watchdog:
            self._watchdog.cancel()
        self._watchdog = None

    def _give_up(self):
        self.silences += 1
        self.cut()

    def cut(self):
        if self.socket:
            self.socket.transport.abort()

    async def _tell(self):
        async with self._changed:
            self._changed.notify_all()

    async def until(self, condition, seconds=LONGEST_WAIT):
        async with asyncio.timeout(seconds), self._changed:
            await self._changed.wait_for(condition)

    async def send(self, *inputs):
        """The seconds until a view has answered them."""
        began = time.perf_counter()
        for each in inputs:
            self._queue(each)
        await self._flush()
        try:
            await self.until(lambda: not self.outbox, TIMES["OVERDUE"])
        except TimeoutError:
            await self._probe()
            await self.until(lambda: not self.outbox)
        return time.perf_counter() - began

    async def arrive(self):
        await self.until(lambda: self.markup and not self.outbox)

    async def follow_jobs(self):
        await self.until(lambda: "<progress" not in self.markup)

    def handler(self, beginning):
        """The whole name of the view's handler that begins so."""
        return html.unescape(re.search(f'data-to="({re.escape(beginning)}[^"]*)"', self.markup)[1])

    async def press(self, handler, **values):
        return await self.send({"to": self.handler(handler), "values": values})

    async def set(self, **settings):
        return await self.send({"values": settings})

    async def upload(self, name, data):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        put = urllib.request.Request(
            f"{self.server.url}/upload", data, {"X-Tab": self.secret}, method="PUT"
        )
        await asyncio.to_thread(lambda: direct.open(put).close())
        to = html.unescape(re.search(r'type="file"[^>]*data-to="([^"]*)"', self.markup)[1])
        return await self.send({"to": to, "values": {"filename": name, "size": len(data)}})

    async def act(self):
        """Half the time a new seed, where there is one; otherwise any control, set at random."""
        rules = BY_PATH[self.view["page"]].settings().rules()
        if "seed" in rules and self.chance.random() < 0.5:
            return await self.press("New seed")
        names = {*re.findall(r' name="(\w+)"', self.markup)} & rules.keys() - {"seed", "step"}
        clicks = [
            dict(parse_qsl(html.unescape(each)))
            for each in re.findall(r'data-set="([^"]+)"', self.markup)
        ]
        moves = [each for each in clicks if each.keys() <= rules.keys()]
        moves += [
            {name: rules[name].spell(self.chance.choice(rules[name].values()))}
            for name in sorted(names)
        ]
        return await (self.set(**self.chance.choice(moves)) if moves else self.press("New seed"))


@asynccontextmanager
async def learner(server, target, seed=0, kind=Learner, waits=True):
    """A learner who has opened `target` and, with `waits`, has its result."""
    arrived = kind(server, target, seed)
    listening = asyncio.create_task(arrived.listen())
    try:
        await arrived.arrive()
        if waits:
            await arrived.follow_jobs()
        yield arrived
    finally:
        listening.cancel()
