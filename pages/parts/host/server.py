"""All that touches Streamlit, its internals included. `check` stops the start if they have changed.

Streamlit serves the app and keeps a connection to each browser tab. A page is one
component: the tab's inputs come in as its trigger, and the view that answers them goes out as its data.
"""

import asyncio
import gc
import io
import json
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime
from streamlit.file_util import get_static_dir
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.parts import site
from pages.parts.host import engine, files
from pages.parts.host.state import Parcel, Tab
from pages.parts.jobs import memory

# What web/streamlit.css and web/streamlit.js look for in Streamlit's own script.
BROWSER_NAMES = (
    "BACKEND_BASE_URL",
    "blockErrorDialogs",
    "data-test-connection-state",
    "stApp",
    "stElementContainer",
    "stHeader",
    "stMainBlockContainer",
)
JOB_GRACE_SECONDS = 30  # how long a job goes on for a tab that has lost its connection
CHECKS_IN_A_GRACE = 8
SHORTEST_SECRET = 32
LOOK_FOR_MEMORY_SECONDS = 0.25
# A page's thread waits this long for the GIL each time it needs it back from a job. Python's 5 ms
# would make an action several times slower beside any job.
SWITCH_SECONDS = 0.0005


@dataclass(eq=False)
class _Connection:
    """A tab, and the Streamlit session that leads to it now. The tab outlives a lost session."""

    session: str
    last_seen: float = field(default_factory=time.monotonic)
    timer: asyncio.TimerHandle | None = None

    def __post_init__(self) -> None:
        self.tab = Tab(self.wake, st.get_option("browser.serverAddress"))

    def wake(self, seconds: float) -> None:
        _server.loop.call_soon_threadsafe(self._wake_in, seconds)

    def _wake_in(self, seconds: float) -> None:
        when = _server.loop.time() + seconds
        if self.timer and self.timer.when() <= when:
            return
        if self.timer:
            self.timer.cancel()
        self.timer = _server.loop.call_at(when, self._rerun)

    def _rerun(self) -> None:
        self.timer = None
        if runtime.get_instance().is_active_session(self.session):
            runtime.get_instance().handle_backmsg(self.session, BackMsg(rerun_script=ClientState()))


class _Server:
    loop: asyncio.AbstractEventLoop
    connections: dict[str, _Connection] = {}  # noqa: RUF012  (by the secret that the tab made up)


_server = _Server()


@cache
def _component() -> Any:
    return st.components.v2.component(
        "forest_lab", js="export default (given) => window.forestLab(given)", isolate_styles=False
    )


def _receive() -> None:
    """A callback, because a quick next message can cut the run short before it begins."""
    message, context = st.session_state["wire"].get("message"), get_script_run_ctx()
    if not (context and isinstance(message, dict)):
        return
    if len(secret := str(message.get("tab"))) >= SHORTEST_SECRET:
        if earlier := _server.connections.get(st.session_state.get("tab", "")):
            earlier.session = ""  # one session keeps one tab alive
        connection = _server.connections.get(secret) or _Connection(context.session_id)
        connection.session = context.session_id
        connection.tab.message = message
        _server.connections[secret], st.session_state["tab"] = connection, secret


def run() -> None:
    connection = _server.connections.get(st.session_state.get("tab", ""))
    view = site.answer(connection.tab) if connection else {}
    data = json.dumps(view, separators=(",", ":")).encode()
    _component()(key="wire", data=data, on_message_change=_receive)


async def _end_absent_tabs() -> None:
    """Streamlit itself lets go of a closed tab's session only when another tab closes later."""
    server, grace = runtime.get_instance(), st.get_option("server.disconnectedSessionTTL")
    used = 0
    while True:
        await asyncio.sleep(max(min(grace, JOB_GRACE_SECONDS), 1) / CHECKS_IN_A_GRACE)
        now, had_files = time.monotonic(), False
        for secret, connection in list(_server.connections.items()):
            if server.is_active_session(connection.session):
                connection.last_seen = now
            elif now - connection.last_seen > grace:
                had_files |= connection.tab.has_uploaded
                server.close_session(connection.session)
                _server.connections.pop(secret).tab.close()
            elif now - connection.last_seen > JOB_GRACE_SECONDS:
                connection.tab.rest()
        if had_files:
            gc.collect()
        before, used = used, memory.BUDGET.used()
        if used < before:
            await asyncio.to_thread(memory.give_back)


async def _upload(request: Request) -> Response:
    """Into the memory of the tab whose secret it carries, and never onto the disk."""
    connection = _server.connections.get(request.headers.get("x-tab", ""))
    if not connection:
        return Response(status_code=404)
    tab, parcel, received = connection.tab, Parcel(), io.BytesIO()
    size = int(request.headers.get("content-length", tab.upload_limit))
    if size > tab.upload_limit:
        return Response(status_code=413)
    tab.upload = tab.parcel = None
    try:
        while not await asyncio.to_thread(memory.BUDGET.claim, parcel, size, keep=True):
            await asyncio.sleep(LOOK_FOR_MEMORY_SECONDS)
        async for part in request.stream():
            received.write(part)
            if received.tell() > size:
                return Response(status_code=413)
    except memory.Full as full:
        tab.parcel = Parcel(str(full))
        return Response(status_code=503)
    except ClientDisconnect:
        return Response(status_code=400)
    tab.upload, tab.parcel, tab.has_uploaded = received.getvalue(), parcel, True
    return Response(status_code=204)


def _serving(app: ASGIApp) -> ASGIApp:
    """Answers for the pages, their files and uploads. Streamlit would send its script unpacked."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp | None = None
        base = f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")
        if scope["type"] == "http" and scope["path"] == base[:-1]:
            answer = RedirectResponse(base)
        elif scope["type"] == "http" and scope["path"].startswith(base):
            request, path = Request(scope, receive), scope["path"].removeprefix(base)
            if request.method == "PUT" and path == "upload":
                answer = await _upload(request)
            elif request.method in ("GET", "HEAD"):
                answer = await asyncio.to_thread(_files().response, path, base, request.headers)
        await (answer or app)(scope, receive, send)

    return serve


MIDDLEWARE = [Middleware(_serving)]


@cache
def _files() -> files.Files:
    return files.Files(get_static_dir())


def check() -> None:
    script = _files().streamlit_script()
    missing = [name for name in BROWSER_NAMES if name not in script]
    calls = ("handle_backmsg", "is_active_session", "close_session")
    missing += [name for name in calls if not hasattr(runtime.Runtime, name)]
    if missing:
        raise RuntimeError(
            f"Streamlit {st.__version__} lacks {', '.join(missing)}, which Forest Lab relies on. "
            "Install the version that requirements.txt names."
        )


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    check()
    sys.setswitchinterval(SWITCH_SECONDS)
    _server.loop = asyncio.get_running_loop()
    engine.start()
    ending = asyncio.create_task(_end_absent_tabs())
    yield
    ending.cancel()
