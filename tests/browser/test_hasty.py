"""Hasty learners on a slow link. Once it is quiet, everything shows their last input."""

import random
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from pages.parts.catalog import BY_PATH, PAGES
from tests.browser.harness import FOLLOW, PHONE, Server, new_tab
from tests.browser.relay import Relay

ROUND_TRIPS = (0, 0.1, 0.5)
ACTIONS, BURSTS = 2000, 2
IN_A_BURST = -(-ACTIONS // (len(PAGES) * len(ROUND_TRIPS) * BURSTS))
LOST_CONNECTION = ("WebSocket", "net::ERR", "Client Error", "Cannot send")  # as browsers log it

# The middle of one of the things that match, chosen by `luck`, brought into view.
AIM = """([selector, luck]) => {
  const found = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const target = found[Math.floor(luck * found.length)];
  if (!target) return null;
  target.scrollIntoView({ block: "center", inline: "center" });
  target.focus();
  const { left, top, width, height } = target.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}"""
# It waits for the browser to move in its history, and not for the server's answer.
TRAVERSE = """async (way) => {
  const { committed, finished } = navigation[way]();
  finished.catch(() => {});
  await committed.catch(() => {});
}"""
CLICKABLE = (
    "main :is([data-set]:not(select, fieldset, [data-to=Present]), .choices input, .switch input)"
)
SHOWN = """() => ({
  picture: document.querySelector(".stage")?.textContent,
  sentence: document.querySelector(".outcome")?.textContent,
  controls: [...document.querySelectorAll(":is(.toolbar, .bench) :is(input, select)")]
    .map((field) => `${field.name}=${field.value} ${field.checked}`),
})"""
# What a field says of itself, against what Python last drew.
ADRIFT = """() => [...document.querySelectorAll(".app main :is(input, select)")].filter((field) => {
  if (field.form || field.type === "file") return false;
  if (field.matches("select")) return field.querySelector("[selected]")?.selected === false;
  if (field.matches("[type=radio], [type=checkbox]")) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue && !(Math.abs(field.value - field.defaultValue) < 1e-6);
}).map((field) => field.name)"""


@pytest.fixture(scope="module")
def logged(browser, tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    with log.open("w") as output, Server(output=output) as server:
        server.log = log
        yield server


@contextmanager
def over_a_link(browser, server, target, round_trip, **options):
    with Relay(server.port) as relay, new_tab(browser, relay.url, **options) as tab:
        tab.open(target)
        relay.round_trip = round_trip
        yield tab, relay
        assert [
            each for each in tab.faults if not any(map(each.__contains__, LOST_CONNECTION))
        ] == []


def act(tab, relay, chance, entry):
    page, mouse = tab.page, tab.page.mouse
    kinds = {"click": 6, "double": 5, "keys": 4, "seed": 1, "history": 2, "page": 1, "drop": 0.4}
    [kind] = chance.choices(list(kinds), kinds.values())
    if kind in ("click", "double") and (spot := page.evaluate(AIM, [CLICKABLE, chance.random()])):
        (mouse.click if kind == "click" else mouse.dblclick)(*spot)
    elif kind == "keys" and page.evaluate(AIM, ["main :is([type=range], select)", chance.random()]):
        key = chance.choice(["ArrowUp", "ArrowDown"])
        for _ in range(chance.randint(2, 8)):
            page.keyboard.down(key)
        page.keyboard.up(key)
    elif kind == "seed" and page.evaluate(AIM, ["[name=seed]", 0]):
        page.keyboard.press("Control+A")
        page.keyboard.type(str(chance.randrange(3)))
    elif kind == "history":
        page.evaluate(TRAVERSE, chance.choice(["back", "back", "forward"]))
    elif kind == "drop":
        relay.cut()
    else:
        page.evaluate(FOLLOW, entry.path if chance.random() < 0.7 else chance.choice(PAGES).path)
    page.wait_for_timeout(chance.choice([0, 0, 20, 120]))


def calm(tab):
    """Quiet, with nothing in the way, playing or stopped."""
    tab.page.evaluate("document.activeElement.blur()")
    tab.page.wait_for_function(
        "![...document.querySelectorAll('[name=seed]')].some((each) => each.unsent)"
    )
    for ending in ("dialog [aria-label=Close]", "button:text-is('Pause')", ".job.stopped button"):
        if tab.page.locator(ending).count() or tab.settle().page.locator(ending).count():
            tab.page.evaluate(
                "(buttons) => buttons[0]?.click()", tab.page.locator(ending).element_handles()
            )
    return tab.settle()


@pytest.mark.sweep
@pytest.mark.parametrize("round_trip", ROUND_TRIPS)
def test_hasty_learners_end_with_one_state(browser, logged, round_trip):
    chance = random.Random(round_trip)
    with (
        over_a_link(browser, logged, "gini", round_trip) as (tab, relay),
        new_tab(browser, logged.url) as calm_learner,
    ):
        calm_learner.open("gini")
        for entry in [entry for entry in PAGES for _ in range(BURSTS)]:
            tab.page.evaluate(FOLLOW, entry.path)
            expect(tab.page.locator("h1")).to_have_text(entry.question)
            for _ in range(IN_A_BURST):
                act(tab, relay, chance, entry)
            tab.page.wait_for_timeout(100)
            # The last inputs: a page, and a seed as soon as that is there.
            tab.page.evaluate(FOLLOW, entry.path)
            tab.page.wait_for_function("!document.querySelector('#stage[data-busy]')")
            tab.page.keyboard.press("Escape")  # any dialog
            seed = tab.page.locator("input[name=seed]")
            last = str(chance.randint(1, 2)) if seed.count() else None
            if last:
                seed.fill(last)
            calm(tab)
            here = BY_PATH[urlsplit(tab.target).path]
            assert here is entry
            assert tab.page.evaluate(ADRIFT) == [], tab.target
            if last:
                assert tab.query.get("seed") == last, tab.target
            if here.is_lesson:
                assert tab.page.evaluate(SHOWN) == calm_learner.revisit(tab.target).page.evaluate(
                    SHOWN
                )
                shared = urlsplit(tab.press("Share").text("dialog pre"))
                read = here.settings()().read
                assert read(dict(parse_qsl(shared.query))) == read(tab.query)
    assert "Traceback" not in logged.log.read_text()


def test_ten_key_presses_move_a_slider_ten_steps_and_add_no_history(browser, server):
    with over_a_link(browser, server, "variance?rho=0.5&trees=10", 0.4) as (tab, _):
        entries = tab.page.evaluate("history.length")
        for _ in range(10):
            tab.page.get_by_role("slider", name="ρ").press("ArrowRight")
            tab.page.wait_for_timeout(70)
        assert tab.settle().query["rho"] == "0.6"
        assert "60%" in tab.text(".outcome")
        assert tab.page.evaluate("history.length") == entries


def test_an_input_during_a_dropped_connection_arrives_afterwards(browser, server):
    with over_a_link(browser, server, "gini?feature=income&cut=3", 0.1) as (tab, relay):
        relay.cut(stay_down=True)
        expect(tab.page.locator(".connection")).to_contain_text("No connection")
        tab.page.get_by_role("slider", name="Threshold").press("ArrowRight")
        expect(tab.page.locator(".outcome")).to_have_css("opacity", "0.4")
        relay.down = False
        expect(tab.page.locator(".outcome")).to_have_css("opacity", "1")
        assert tab.settle().query["cut"] == "4"
        assert "sends 4 applicants left" in tab.text(".outcome")


def test_a_typed_seed_reaches_the_share_link(browser, server):
    with over_a_link(browser, server, "oob", 0.4) as (tab, _):
        tab.page.get_by_label("Seed", exact=True).fill("77")
        assert "seed=77" in tab.press("Share").text("dialog pre")


@pytest.mark.sweep
def test_a_tab_goes_on_where_it_was_after_the_server_restarts(browser):
    with Server() as first, new_tab(browser, first.url) as tab:
        tab.open("gini?feature=debt&cut=2")
        first.__exit__()
        expect(tab.page.locator(".connection")).to_contain_text("No connection")
        tab.page.get_by_role("slider", name="Threshold").press("ArrowRight")
        with Server(port=first.port):
            assert (tab.settle().query["feature"], tab.query["cut"]) == ("debt", "3")


def test_a_scroll_that_starts_on_a_slider_leaves_it_alone(visit):
    tab = visit(
        "gini?feature=income&cut=3", size=PHONE | {"height": 600}, has_touch=True, is_mobile=True
    )
    finger = tab.page.context.new_cdp_session(tab.page)

    def swipe(across, down):
        slider = tab.page.get_by_role("slider", name="Threshold")
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        x, y = box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2
        path = [{"x": x + across * step / 8, "y": y + down * step / 8} for step in range(9)]
        for kind, points in [
            ("Start", path[:1]),
            *(("Move", [each]) for each in path),
            ("End", []),
        ]:
            finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        tab.page.wait_for_timeout(100)
        return tab.settle().query["cut"]

    assert swipe(4, -120) == "3"
    assert swipe(-190, 4) == "1"


def test_a_download_that_is_lost_on_the_way_arrives_after_all_and_once(browser, server):
    with over_a_link(browser, server, "interview?step=progress", 0.6) as (tab, relay):
        arrived = []
        tab.page.on("download", lambda each: arrived.append(each))
        with tab.page.expect_download():
            tab.page.get_by_role("button", name="Export", exact=True).click()
            tab.page.wait_for_timeout(450)  # the server has answered, and the answer is on its way
            relay.cut()
        tab.settle()
        assert [each.suggested_filename for each in arrived] == ["forest-lab-progress.json"]
