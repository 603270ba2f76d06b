"""A visitor of an ordinary Streamlit page, without a browser. It works one of the page's controls."""

import asyncio
import json
import random
import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from tests.benchmarks.learner import LONGEST_WAIT, OPTIONS


class Visitor:
    def __init__(self, server, target, seed):
        self.server, self.target, self.chance = server, target, random.Random(seed)
        self.elements, self.errors = {}, []  # the latest element of each kind
        self._connected, self._finished = asyncio.Event(), asyncio.Event()

    async def listen(self):
        url = f"ws://127.0.0.1:{self.server.port}/_stcore/stream"
        options = OPTIONS | {"subprotocols": ["streamlit"], "open_timeout": LONGEST_WAIT}
        async with connect(url, **options) as self.socket:
            self._connected.set()
            async for data in self.socket:
                message = ForwardMsg.FromString(data)
                if kind := message.delta.new_element.WhichOneof("type"):
                    self.elements[kind] = getattr(message.delta.new_element, kind)
                    self.errors += [kind] * (kind == "exception")
                elif message.HasField("script_finished") and (
                    message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
                ):
                    self._finished.set()

    async def rerun(self, *states):
        """The seconds until the run has finished."""
        began = time.perf_counter()
        self._finished.clear()
        path, _, query = self.target.partition("?")
        page = {"page_name": path, "query_string": query} if query and path else {}
        request = BackMsg(rerun_script={"widget_states": {"widgets": states}, **page})
        await self.socket.send(request.SerializeToString())
        await asyncio.wait_for(self._finished.wait(), LONGEST_WAIT)
        return time.perf_counter() - began

    async def arrive(self):
        await self._connected.wait()
        await self.rerun()

    async def act(self):
        """A new seed if there is one; else a cell, a measure or a slider, whichever the page has."""
        shown, number = self.elements, self.chance.randint(0, 9999)
        if "number_input" in shown:
            state = {"id": shown["number_input"].id, "int_value": number}
        elif "text_area" in shown:
            edits = {"edited_rows": {"0": {"0": number}}, "added_rows": [], "deleted_rows": []}
            state = {"id": shown["dataframe"].id, "string_value": json.dumps(edits)}
        elif radio := shown.get("radio"):
            state = {"id": radio.id, "string_value": self.chance.choice(radio.options)}
        else:
            slider = shown["slider"]
            value = {"data": [self.chance.randint(int(slider.min), int(slider.max))]}
            state = {"id": slider.id, "double_array_value": value}
        return await self.rerun(WidgetState(**state))

    async def follow_jobs(self):
        pass
