"""Checks a link that the app or its documents hand out."""

from urllib.parse import parse_qsl

from pages.parts.catalog import BY_PATH, LABS
from tests.pages.headless import open_page


def assert_link_opens(target):
    """`"variance?rho=0.3&present=1"` must open without an error, on exactly the settings it spells.

    A page ignores junk and moves a number to its nearest step, so a stale link would still open.
    """
    path, _, query = target.removeprefix("/").partition("?")
    assert path in BY_PATH, f"{target}: there is no such page"
    spelled = dict(parse_qsl(query, keep_blank_values=True))
    tab = open_page(f"{path}?{query}", finish=False)
    assert tab.text("h1") == BY_PATH[path].question
    if "present" in spelled:
        assert spelled.pop("present") == "1", f"{target}: present mode is spelled present=1"
        assert BY_PATH[path] in LABS, f"{target}: only a lab can be presented"
    taken = tab.settings
    for name, text in spelled.items():
        assert name in taken.rules(), f"{target}: there is no setting called {name}"
        held = taken.query()[name]
        assert _same(held, text), f"{target}: opened with {name}={held}"
    tab.close()
    return tab


def _same(held, text):
    try:
        return float(held) == float(text)
    except ValueError:
        return held == text
