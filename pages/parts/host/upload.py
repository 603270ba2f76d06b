"""A file goes into the memory of the tab whose secret it carries, and never onto the disk."""

import asyncio
import io

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from pages.parts.host import guard
from pages.parts.host.lines import Lines
from pages.parts.host.tab import Parcel
from pages.parts.jobs import memory

LOOK_FOR_MEMORY_SECONDS = 0.25


async def receive(lines: Lines, request: Request) -> Response:
    if not guard.is_from_our_page(request):
        return Response(status_code=403)
    if not (line := lines.by_secret.get(request.headers.get("x-tab", ""))):
        return Response(status_code=404)
    tab, parcel, received = line.tab, Parcel(), io.BytesIO()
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
