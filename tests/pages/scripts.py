"""An ordinary Streamlit page, without a browser."""

from streamlit.testing.v1 import AppTest

from pages.parts.catalog import NATIVE
from pages.parts.host.files import PAGES
from tests.pages.headless import plain


def run(path, **query):
    [entry] = (each for each in NATIVE if each.path == path)
    app = AppTest.from_file(PAGES / entry.script, default_timeout=120)
    app.query_params.update(query)
    return checked(app.run())


def checked(app):
    assert [each.value for each in app.exception] == []
    return app


def said(app):
    """Its outcomes and refusals."""
    return " ".join(plain(each.proto.body) for each in checked(app).get("html"))


def labelled(widgets, label):
    return next(each for each in widgets if each.label.startswith(label))
