"""A visitor of an ordinary Streamlit page, without a browser. It moves the page's first slider."""

import asyncio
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
        slider = self.elements["slider"]
        value = {"data": [self.chance.randint(int(slider.min), int(slider.max))]}
        return await self.rerun(WidgetState(id=slider.id, double_array_value=value))

    async def follow_jobs(self):
        pass
