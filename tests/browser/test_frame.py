"""The parts that all labs share, tried on one of them."""

import inspect
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from labs import plain_forest
from pages.parts.catalog import PAGES
from tests.browser.harness import PHONE, Server, new_tab
from tests.browser.relay import Relay

LESSON = [entry for entry in PAGES if entry.section == "Lesson"]


def test_back_returns_to_the_earlier_step_with_its_last_settings(visit):
    tab = visit("features?step=bagging").press("New seed")
    first = tab.text(".outcome")
    assert tab.press("Random forest").text(".outcome") != first
    tab.page.go_back()
    expect(tab.page.locator(".outcome")).to_have_text(first)
    expect(tab.page.get_by_label("Seed", exact=True)).to_have_value("1")


def test_a_symbol_explains_itself_on_focus_and_on_tap(visit):
    tab = visit("variance?step=floor")
    tab.page.locator(".symbol").nth(1).focus()
    expect(tab.page.locator(".meaning:visible")).to_contain_text("Rho")
    phone = visit("variance?step=floor", size=PHONE, has_touch=True)
    phone.page.locator(".symbol").nth(2).tap()
    expect(phone.page.locator(".meaning:visible")).to_contain_text("Sigma")


def test_the_folded_code_is_the_source_and_copies_without_the_clipboard_api(visit):
    tab = visit("gini?step=best", permissions=["clipboard-read"])
    tab.page.evaluate("navigator.clipboard.writeText = navigator.clipboard.write = undefined")
    tab.press("The forest’s code").press("Copy")
    assert inspect.getsource(plain_forest.gini) in tab.page.evaluate(
        "navigator.clipboard.readText()"
    )


def test_presenting_keeps_the_settings_and_pages_from_the_keyboard(visit):
    tab = visit("gini?feature=debt").press("Present")
    assert (tab.query["present"], tab.query["feature"]) == ("1", "debt")
    tab.page.keyboard.press("PageDown")
    assert tab.settle().query["step"] == "best"
    for key, target in [
        ("PageDown", "one-tree?relabel=6&"),
        ("ArrowRight", "crowd?step=maps&"),
        ("PageUp", "one-tree?relabel=6&"),
    ]:
        if key == "PageUp":  # a typed seed must not follow to the next page, or break it
            tab.page.get_by_label("Seed", exact=True).fill("5")
        tab.page.keyboard.press(key)
        assert tab.settle().target == f"{target}present=1"
    assert "present" not in tab.press("Stop presenting").query
    expect(tab.page.locator(".app > header")).to_be_visible()


def test_share_says_when_only_this_machine_can_open_the_link(visit):
    tab = visit("oob?trees=60&seed=4").press("Share")
    assert "/oob?step=unseen&applicant=2&trees=60&seed=4" in tab.text("dialog")
    assert "this machine only" in tab.text("dialog")
    assert tab.count("svg.qr") == 0
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("dialog")).to_have_count(0)
    assert tab.press("New seed").query["seed"] == "5"


def test_a_typed_seed_is_taken_and_kept_within_bounds(visit):
    tab = visit("oob")
    for typed, taken in [("42", "42"), ("123456", "9999"), ("", "9999")]:
        tab.page.get_by_label("Seed", exact=True).fill(typed)
        tab.page.keyboard.press("Enter")
        assert tab.settle().query["seed"] == taken
        expect(tab.page.get_by_label("Seed", exact=True)).to_have_value(taken)


def test_the_theme_button_overrides_the_system_and_is_remembered(visit):
    tab = visit("gini")
    colour = "getComputedStyle(document.querySelector('h1')).color"
    light = tab.page.evaluate(colour)
    dark = tab.press("Light or dark").page.evaluate(colour)
    assert dark != light
    assert tab.open("gini").page.evaluate(colour) == dark


def test_the_name_shows_before_any_script_has_loaded(browser, server):
    with new_tab(browser, server.url, java_script_enabled=False) as tab:
        tab.page.goto(f"{server.url}/oob")
        expect(tab.page.locator(".opening")).to_contain_text("Forest Lab")


def test_an_upload_needs_the_secret_of_an_open_tab(server):
    put = Request(f"{server.url}/upload", b"a,b", {"X-Tab": "0" * 32}, method="PUT")
    with pytest.raises(OSError, match="404"):
        build_opener(ProxyHandler({})).open(put)


@pytest.mark.sweep
@pytest.mark.parametrize("entry", LESSON, ids=lambda entry: entry.folder)
def test_a_first_visit_is_light(browser, server, entry, record_property):
    with Relay(server.port) as relay, new_tab(browser, relay.url) as tab:
        tab.open(entry.path).page.wait_for_load_state("networkidle")
    record_property("bytes", relay.received)
    assert relay.received <= 200_000


@pytest.mark.sweep
def test_share_gives_a_qr_code_for_the_announced_address_also_under_a_base_path(browser):
    flags = ["--browser.serverAddress=lab.example", "--server.baseUrlPath=course"]
    with Server(flags=flags, base="/course") as server, new_tab(browser, server.url) as tab:
        tab.open("gini").go("oob?trees=60&present=1").press("Share")
        link = (
            f"http://lab.example:{server.port}/course/oob?step=unseen&applicant=2&trees=60&seed=0"
        )
        assert tab.text("dialog pre") == link
        expect(tab.page.locator("svg.qr")).to_be_visible()
        assert tab.faults == []


def test_the_snippet_embeds_an_untouched_lab_with_its_guess_in_another_site(visit):
    tab = visit("oob").press("Share")
    snippet = tab.page.locator("dialog details pre").text_content()
    tab.base_url = "http://"  # both sites are this server, under two names
    course_site = tab.page.url.replace("127.0.0.1", "localhost").replace("oob", "course.html")
    tab.page.route(course_site, lambda route: route.fulfill(body=snippet, content_type="text/html"))
    tab.page.context.grant_permissions(["local-network-access"])
    tab.page.goto(course_site)
    lab = tab.page.frame_locator("iframe")
    lab.locator(".guess button").first.click()
    expect(lab.locator(".guess").first).to_contain_text("You guessed")


def test_a_term_and_the_applicants_table_are_one_tap_away(visit):
    tab = visit("oob", size=PHONE)
    tab.page.locator(".teacher .term", has_text="bag").first.click()
    expect(tab.page.locator(".card:popover-open")).to_contain_text("bag")
    tab.page.keyboard.press("Escape")
    tab.press("The eight")
    expect(tab.page.locator(".card:popover-open tbody tr")).to_have_count(8)
    tab.page.keyboard.press("Escape")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_things_travel_unless_the_learner_prefers_no_motion(visit, motion, moves):
    tab = visit("gini?feature=income&cut=3")
    tab.page.emulate_media(reduced_motion=motion)
    tab.page.get_by_role("slider", name="Threshold").press("ArrowRight")
    travelled = "[...document.querySelectorAll('[data-moves]')].some((each) => each.journey)"
    assert tab.settle().page.evaluate(travelled) is moves
    tab.page.emulate_media(reduced_motion="no-preference")
