"""What Streamlit's own routes lack: a check of the host's name, and packed scripts."""

import asyncio
import gzip

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from pages.parts.host import guard

MOST_FILES = 500
PACKED = (".js", ".css")


def middleware(app: ASGIApp) -> ASGIApp:
    packed: dict[str, Response] = {}  # a file's name holds its hash, so it never changes

    async def pack(scope: Scope, receive: Receive) -> Response:
        sent: list[Message] = []

        async def catch(message: Message) -> None:
            sent.append(message)

        await app({**scope, "headers": [], "extensions": {}}, receive, catch)
        theirs = Headers(raw=sent[0]["headers"])
        plain = b"".join(each.get("body", b"") for each in sent)
        headers = {key: theirs[key] for key in ("content-type", "cache-control") if key in theirs}
        headers |= {"content-encoding": "gzip", "vary": "Accept-Encoding"}
        body = await asyncio.to_thread(gzip.compress, plain)
        response = Response(body, sent[0]["status"], headers)
        if "immutable" in theirs.get("cache-control", "") and len(packed) < MOST_FILES:
            packed[scope["path"]] = response
        return response

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        answer = app
        if scope["type"] == "websocket" and not guard.host_is_ours(HTTPConnection(scope)):
            answer = WebSocketClose()
        elif scope.get("method") == "GET" and _wants_packing(scope):
            answer = packed.get(scope["path"]) or await pack(scope, receive)
        await answer(scope, receive, send)

    return serve


def _wants_packing(scope: Scope) -> bool:
    accepts = "gzip" in Headers(scope=scope).get("accept-encoding", "")
    return accepts and "/static/" in scope["path"] and scope["path"].endswith(PACKED)
