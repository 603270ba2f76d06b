"""The playground, worked by mouse, keyboard and touch."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from labs.playground.script import script
from pages.playground import Settings
from tests.browser.harness import PHONE


def click_map(tab, x, y):
    """At a place on the last map, in thousandths from its bottom left."""
    tab.page.locator(".pad").last.scroll_into_view_if_needed()
    box = tab.page.locator(".pad").last.bounding_box()
    tab.page.mouse.click(
        box["x"] + box["width"] * x / 1000, box["y"] + box["height"] * (1 - y / 1000)
    )


def settings(tab):
    return Settings().read(tab.query)


@pytest.mark.sweep
def test_quick_clicks_all_land_and_the_link_restores_them(visit):
    tab = visit("playground?trees=200&points=500")
    tab.press("Add circle")
    places = [(50 + 45 * turn, 950) for turn in range(20)]
    for place in places:
        click_map(tab, *place)
    edits = np.array(settings(tab.settle()).edits)
    assert edits[:, 0].tolist() == [1] * 20
    np.testing.assert_allclose(edits[:, 1:], places, atol=8)
    assert visit(tab.target).text(".errors") == tab.text(".errors")

    tab.press("remove")
    click_map(tab, *places[0])
    expect(tab.page.get_by_role("figure", name="519 training points")).to_be_visible()
    assert len(settings(tab.press("Undo")).edits) == 20
    assert "edits" not in tab.choose("Data", "XOR").query


def test_points_by_keyboard_also_when_presenting(visit):
    tab = visit("playground?points=20&present=1")
    pad = tab.page.locator(".pad").last
    for key in ("ArrowRight", "Shift+ArrowUp", "Enter"):
        pad.press(key)
    assert tab.settle().query["edits"] == "a525-600"
    pad.press("Delete")
    assert "edits" not in tab.settle().query
    expect(pad).to_be_focused()
    expect(pad).to_have_attribute("aria-valuetext", "x₁ 0.08, x₂ 0.30")


def test_on_a_phone_a_map_fills_the_width_a_tap_adds_a_point_and_a_scroll_adds_none(visit):
    tab = visit("playground?data=wave&points=20", size=PHONE, has_touch=True)
    pad = tab.page.locator(".pad").first
    pad.tap()
    assert len(settings(tab.settle()).edits) == 1
    assert tab.count(".dots.added") == 2

    box, touch = pad.bounding_box(), tab.page.context.new_cdp_session(tab.page)
    assert box["width"] > 0.85 * PHONE["width"]
    x, y = box["x"] + 100, box["y"] + 100
    for kind, up in (
        ("touchStart", 0),
        *(("touchMove", up) for up in (20, 40, 60)),
        ("touchEnd", 0),
    ):
        fingers = [] if kind == "touchEnd" else [{"x": x, "y": y - up}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    tab.page.wait_for_function(
        "top => document.querySelector('.pad').getBoundingClientRect().top < top", arg=box["y"]
    )
    assert len(settings(tab.settle()).edits) == 1


@pytest.mark.sweep
def test_step_play_and_pause(visit):
    tab = visit("playground?trees=1")
    for _ in range(5):
        tab.page.get_by_role("button", name="Add a tree").click()
    assert tab.settle().count(".gallery button") == 6
    assert tab.slide("Trees", "End").query["trees"] == "200"

    entries = tab.page.evaluate("history.length")
    tab.press("Play").page.wait_for_function("/trees=[3-9]&/.test(location.search)")
    paused = settings(tab.press("Pause")).trees
    tab.page.wait_for_timeout(900)
    assert 3 <= paused == settings(tab).trees < 200

    tab.page.get_by_role("button", name="Play", exact=True).click()
    tab.page.wait_for_function("location.search.includes('trees=200')")
    expect(tab.page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert tab.page.evaluate("history.length") == entries


def test_pick_a_tree_then_a_point(visit):
    tab = visit("playground?trees=30").press("Next page of trees").press("Open tree 12")
    assert tab.text(".outcome").startswith("Tree 12 drew")
    assert tab.count(".member .dots.out") == 2
    leaves = tab.press("All").count(".tree .leaf")
    assert f"It has {leaves} leaves" in tab.text(".outcome")
    assert tab.count(".tree .lit > .leaf") == 1

    click_map(tab.press("Votes"), 330, 800)
    squares = tab.settle().count(".ballots.no i")
    assert squares > 15
    assert tab.count(".ballots i") == 30
    assert f"{squares} for “square”" in tab.text(".outcome")


def test_redrawing_moves_the_borders_and_the_code_follows(visit):
    tab = visit("playground?trees=20&model=extra").press("Redraw the data")
    assert tab.count(".ghost") == 18
    borders = [each.get_attribute("d") for each in tab.page.locator(".border:not(.ghost)").all()]
    tab.press("Redraw the data")
    ghosts = [each.get_attribute("d") for each in tab.page.locator(".ghost").all()]
    assert [ghosts[0], ghosts[9]] == borders
    tab.press("scikit-learn code")
    now = settings(tab)
    code = tab.page.get_by_role("dialog").locator("code")
    expect(code).to_have_text(script(now.source, now.recipe))


def test_the_surface_is_painted_in_both_themes(visit):
    for theme in ("light", "dark"):
        tab = visit("playground?data=diagonal&noise=0", theme=theme)
        shot = Image.open(io.BytesIO(tab.page.locator(".pad").last.screenshot())).convert("RGB")
        above, below = shot.getpixel((10, 10)), shot.getpixel((shot.width - 10, shot.height - 10))
        assert above[2] > above[0] + 30, "blue above the line"
        assert below[0] > below[2] + 30, "orange below it"
        assert (sum(above) > 384) == (theme == "light")
