"""Our pages as routes of `st.App`, and what has to run for as long as they are served."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

import streamlit as st
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from pages.parts.catalog import BY_PATH, NATIVE
from pages.parts.draw.markup import Markup
from pages.parts.host import engine, files, guard, shell, socket, streamlits_own, upload, vega
from pages.parts.host.lines import Lines, room_for_tabs

# A page's thread waits this long for the GIL each time it needs it back from a job. Python's 5 ms
# would make an action several times slower beside any job.
SWITCH_SECONDS = 0.0005
MIDDLEWARE = [Middleware(streamlits_own.middleware)]
NOT_KEPT = {"Cache-Control": "no-store"}


class _DrawnPage(StringConvertor):
    """Any name but that of a file or of a Streamlit script. An unknown one leads to the start."""

    regex = "".join(f"(?!{entry.path}$)" for entry in NATIVE) + "[^/.]*"


register_url_convertor("drawn", _DrawnPage())


class Server:
    def __init__(self, draw: Callable[[], Markup]) -> None:
        self._lines = Lines(draw)

    @property
    def routes(self) -> list[BaseRoute]:
        """Streamlit puts its base path before its own routes only."""
        base = f"/{st.get_option('server.baseUrlPath').strip('/')}".removesuffix("/")
        return [
            Route("/health", _health),  # at the root, so that a proxy need not know the base path
            *([Route(base, _add_slash)] if base else []),
            WebSocketRoute(f"{base}/socket", partial(socket.serve, self._lines)),
            Route(f"{base}/upload", partial(upload.receive, self._lines), methods=["PUT"]),
            Route(f"{base}/ticket", _ticket),
            Route(f"{base}/{vega.ADDRESS}", vega.response),
            Route(f"{base}/web/{{path:path}}", files.response),
            Route(f"{base}/{{page:drawn}}", _page),
        ]

    @asynccontextmanager
    async def lifespan(self, _app: object) -> AsyncIterator[None]:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._lines.most = room_for_tabs()
        engine.start(partial(self._lines.give_way, asyncio.get_running_loop()))
        forgetting = asyncio.create_task(self._lines.keep_forgetting())
        yield
        forgetting.cancel()


async def _health(_request: Request) -> Response:
    return PlainTextResponse("ok", headers=NOT_KEPT)


async def _add_slash(request: Request) -> Response:
    """Relative, since a proxy may have changed all that stands before it."""
    folder = request.url.path.rpartition("/")[2]
    return RedirectResponse(f"./{folder}/?{request.url.query}".removesuffix("?"))


async def _ticket(request: Request) -> Response:
    if not guard.host_is_ours(request):
        return PlainTextResponse(guard.WRONG_HOST, 403, NOT_KEPT)
    return PlainTextResponse(guard.ticket(request), headers=NOT_KEPT)


async def _page(request: Request) -> Response:
    if not guard.host_is_ours(request):
        return PlainTextResponse(guard.WRONG_HOST, 403, NOT_KEPT)
    entry = BY_PATH.get(request.path_params["page"], BY_PATH[""])
    page = shell.page(entry, guard.ticket(request))
    return Response(page, headers={"Cache-Control": "no-cache"}, media_type="text/html")
