"""URL parameters are public. `python -m tests.pages.test_links` writes their table into the docs."""

import json
from pathlib import Path

import pytest

from pages.parts.catalog import BY_PATH, PAGES
from pages.parts.lesson.settings import Choice, Flag, Number, Stops

DOC = Path(__file__).parents[2] / "docs" / "links.md"
HEAD = "| Page | Parameters |\n|---|---|\n"
# Each released parameter of each page: its default, and then other values that it took.
RELEASED = json.loads(Path(__file__).with_name("released-links.json").read_text("utf-8"))
MOST_LISTED = 12


def described(name, rule):
    values = [rule.spell(value) for value in rule.values()]
    if isinstance(rule, Number | Stops):
        return f"`{name}` {rule.values()[0]:g} to {rule.values()[-1]:g}"
    if isinstance(rule, Choice | Flag) and len(values) <= MOST_LISTED:
        return f"`{name}` {', '.join(filter(None, values))}"
    return f"`{name}` as the page writes it"


def table():
    rows = (
        f"| `/{entry.path}` | {'; '.join(map(described, rules, rules.values()))} |\n"
        for entry in PAGES
        if (rules := entry.settings().rules())
    )
    return HEAD + "".join(rows)


def test_the_documented_parameters_are_the_real_ones():
    assert DOC.read_text("utf-8").endswith(table()), __doc__


@pytest.mark.parametrize("path", RELEASED)
def test_every_released_value_is_still_read_and_no_default_has_changed(path):
    kind = BY_PATH[path].settings()
    for name, values in RELEASED[path].items():
        rule = kind.rules()[name]
        assert [rule.spell(rule.parse(value)) for value in values] == values
        if (path, name) != ("interview", "step"):  # it opens on the plan for today
            assert rule.spell(getattr(kind(), name)) == values[0], name


if __name__ == "__main__":
    DOC.write_text(DOC.read_text("utf-8").partition(HEAD)[0] + table(), "utf-8")
