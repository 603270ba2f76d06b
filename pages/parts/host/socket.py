"""One connection of a tab: messages come in, and what has changed in its view goes out."""

import asyncio
import json
import time
from contextlib import suppress

from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from pages.parts.host import guard, turn, wire
from pages.parts.host.lines import Line, Lines

HELLO_SECONDS = 60
FULL = "This server is full. You will get in as soon as someone leaves."
CLOSED_ALREADY = (WebSocketDisconnect, RuntimeError)  # what using such a socket raises


async def serve(lines: Lines, socket: WebSocket) -> None:
    if not guard.is_from_our_page(socket):
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    with suppress(TimeoutError, *CLOSED_ALREADY):
        await socket.accept()
        try:
            await _begin(lines, socket)
        except ValueError as refusal:
            await socket.close(status.WS_1008_POLICY_VIOLATION, str(refusal))


async def _begin(lines: Lines, socket: WebSocket) -> None:
    async with asyncio.timeout(HELLO_SECONDS):
        first = await _read(socket)
    if not first.hello:
        raise ValueError("A connection must begin with a hello.")
    if not (line := lines.find(first.hello)):
        await socket.close(status.WS_1013_TRY_AGAIN_LATER, FULL)
        return
    secret, listening = first.hello.tab, asyncio.create_task(_listen(line, socket, first))
    fresh = line.connect(listening)
    del first  # it may hold all of a learner's progress
    sending = asyncio.create_task(_send_views(line, socket, fresh))
    try:
        await asyncio.wait([listening])
    finally:
        sending.cancel()
    if listening.cancelled():  # the tab has connected again
        return
    line.lost_at = time.monotonic()
    if line.connection is listening:
        line.connection = None
    try:
        listening.result()
    except WebSocketDisconnect as closed:
        # A phone's browser may also say this when it is put away, so an upload stays.
        stays = line.tab.has_uploaded or line.connection
        if closed.code == status.WS_1001_GOING_AWAY and not stays:
            await lines.forget(secret)


async def _read(socket: WebSocket) -> wire.Message:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(event["code"])
    return wire.read(event.get("text") or "")


async def _listen(line: Line, socket: WebSocket, message: wire.Message) -> None:
    while True:
        if message == wire.Message():
            await socket.send_text("{}")
        elif line.tab.receive(message):
            line.draw_soon()
        message = await _read(socket)


async def _send_views(line: Line, socket: WebSocket, fresh: asyncio.Event) -> None:
    """A slow link skips to the latest view."""
    sent: turn.View = {}
    with suppress(*CLOSED_ALREADY):
        while await fresh.wait():
            fresh.clear()
            before, sent = sent, line.view or {}
            if changes := wire.changes(before, sent):
                await socket.send_text(json.dumps(changes, separators=(",", ":")))
