"""Pages without a browser, through Streamlit's AppTest."""

import html
import json
import re
import time
from pathlib import Path
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

PATIENCE_SECONDS = 300


def open_page(target, finish=True):
    """Run `"gini?cut=2"`; with `finish`, rerun until its jobs are done. It must not raise."""
    path, _, query = target.partition("?")
    app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=PATIENCE_SECONDS)
    app._page_hash = calc_hash(path) if path else ""  # switch_page knows only pages that are files
    app.query_params.update(parse_qsl(query, keep_blank_values=True))
    return run(app, finish)


def run(app, finish=True):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        app.run()
        assert not app.exception, app.exception[0].stack_trace
        if not finish or not any(
            picture["timer"] and "<progress" in picture["markup"] for picture in pictures(app)
        ):
            return app
        assert time.monotonic() < deadline, "a job did not end"
        time.sleep(0.1)


def pictures(app):
    return [json.loads(element.proto.json) for element in app.get("bidi_component")]


def markup(app):
    return "\n".join(picture["markup"] for picture in pictures(app))


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def sentence(app):
    """What the lab says happened."""
    return plain(re.search(r'<p class="outcome"[^>]*>(.*?)</p>', markup(app), re.DOTALL)[1])


def settings(app):
    return app.session_state["visit"].settings
