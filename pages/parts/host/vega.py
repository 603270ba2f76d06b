"""Vega's script, for the drawn pages that show a chart. It is built on first use, and then kept."""

import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import version

from starlette.requests import Request
from starlette.responses import Response

from labs import downloads
from pages.parts.host import files
from pages.parts.jobs import worker

ADDRESS = f"web/vega-{version('vl-convert-python')}.js"
_building = threading.Lock()


def _bundle() -> bytes:
    return import_module("vl_convert").javascript_bundle().encode()


@cache
def _script() -> files.File:
    kept = downloads.cache_folder() / ADDRESS.removeprefix("web/")
    with suppress(OSError):
        if script := kept.read_bytes():
            return files.File(kept.name, script)
    script = worker.call(_bundle, ValueError, lambda: None)  # it takes 200 MB and holds the GIL
    downloads.put(kept, script)
    return files.File(kept.name, script)


def response(request: Request) -> Response:
    with _building:
        script = _script()
    return script.response(request)
