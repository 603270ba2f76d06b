"""A learner without a browser: speaks Streamlit's websocket protocol to a server on loopback."""

import asyncio
import html
import json
import random
import re
import secrets
import time
import urllib.request
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from pages.parts.catalog import BY_PATH

LONGEST_WAIT = 300


class Connection:
    """Runs of any Streamlit page. It keeps the latest element of each kind."""

    def __init__(self, socket, server, seed):
        self.socket, self.server, self.chance = socket, server, random.Random(seed)
        self.elements, self.errors, self.runs = {}, [], 0
        self._changed = asyncio.Condition()

    async def listen(self):
        async for data in self.socket:
            message = ForwardMsg.FromString(data)
            if kind := message.delta.new_element.WhichOneof("type"):
                self.take(kind, getattr(message.delta.new_element, kind))
            elif message.HasField("script_finished"):
                self.runs += message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            async with self._changed:
                self._changed.notify_all()

    def take(self, kind, element):
        self.elements[kind] = element
        if kind == "exception":
            self.errors.append(kind)

    async def until(self, condition):
        async with self._changed:
            await asyncio.wait_for(self._changed.wait_for(condition), LONGEST_WAIT)

    async def rerun(self, *states, until=None):
        """The seconds until the run has finished, or until the condition holds."""
        runs, began = self.runs, time.perf_counter()
        request = BackMsg(rerun_script={"widget_states": {"widgets": states}})
        await self.socket.send(request.SerializeToString())
        await self.until(until or (lambda: self.runs > runs))
        return time.perf_counter() - began


class Peer(Connection):
    """At a comparison page, which has a slider."""

    async def arrive(self, _target):
        await self.rerun()

    async def act(self):
        slider = self.elements["slider"]
        value = {"data": [self.chance.randint(int(slider.min), int(slider.max))]}
        return await self.rerun(WidgetState(id=slider.id, double_array_value=value))

    async def follow_jobs(self):
        pass


class Learner(Connection):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.secret, self.sent, self.view = secrets.token_hex(16), 0, {}

    def take(self, kind, element):
        super().take(kind, element)
        if kind == "bidi_component":
            self.view = json.loads(element.bytes) or self.view
            if 'class="fault"' in self.markup:
                self.errors.append(self.view["address"])

    @property
    def markup(self):
        return self.view.get("markup", "")

    async def arrive(self, target):
        await self.rerun()
        self.view = {"address": target, "done": 0, "page": None}
        await self.send()

    async def send(self, *inputs, **more):
        """The seconds until a view has answered them."""
        numbered = [
            {"n": self.sent + place, "page": self.view["page"], **each}
            for place, each in enumerate(inputs, 1)
        ]
        self.sent += len(inputs)
        message = {"tab": self.secret, "origin": f"{self.server.url}/", "inputs": numbered, **more}
        message |= {"at": self.view["address"], "done": self.view["done"]}
        trigger = WidgetState(
            id=_make_trigger_id(self.elements["bidi_component"].id, "events"),
            json_trigger_value=json.dumps([{"event": "message", "value": message}]),
        )
        return await self.rerun(
            trigger, until=lambda: self.markup and self.view["done"] == self.sent
        )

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
    url = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    options = {"proxy": None, "max_size": None, "ping_interval": None, "open_timeout": LONGEST_WAIT}
    async with connect(url, subprotocols=["streamlit"], **options) as socket:
        arrived = kind(socket, server, seed)
        listening = asyncio.create_task(arrived.listen())
        try:
            await arrived.arrive(target)
            if waits:
                await arrived.follow_jobs()
            yield arrived
        finally:
            listening.cancel()
