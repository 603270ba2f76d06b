"""The parts that all labs share, tried on one of them."""

import inspect

from playwright.sync_api import expect

from labs.variance import variance_of_average
from tests.browser.harness import PHONE, Server, new_tab


def test_the_start_page_leads_into_the_lesson_and_on(visit):
    tab = visit("")
    votes = tab.texts(".method .vote")
    assert len(votes) == 5
    assert (
        f"5 trees say {max(votes, key=votes.count)}, by {max(map(votes.count, votes))}"
        in tab.text(".method .forest")
    )
    tab.page.get_by_role("link", name="Start the lesson").click()
    tab.settle().press("Debt ratio")
    tab.page.get_by_role("link", name="Next: Why not trust one tree?").click()
    assert tab.settle().target == "one-tree"
    assert "Guess first" in tab.text(".guess")


def test_back_returns_to_the_earlier_settings(visit):
    tab = visit("features?step=bagging")
    first = tab.text(".outcome")
    assert tab.press("New seed").query["seed"] == "1"
    assert tab.text(".outcome") != first
    tab.page.go_back()
    expect(tab.page.locator(".outcome")).to_have_text(first)
    expect(tab.page.get_by_label("Seed", exact=True)).to_have_value("0")


def test_a_symbol_explains_itself_on_focus_and_on_tap(visit):
    tab = visit("variance")
    tab.page.locator(".symbol").nth(1).focus()
    expect(tab.page.locator(".meaning:visible")).to_contain_text("Rho")
    phone = visit("variance", size=PHONE, has_touch=True)
    phone.page.locator(".symbol").nth(2).tap()
    expect(phone.page.locator(".meaning:visible")).to_contain_text("Sigma")


def test_the_folded_code_is_the_source_that_ran(visit):
    tab = visit("variance")
    tab.page.get_by_text("The code that ran").click()
    expect(tab.page.locator("pre")).to_contain_text(inspect.getsource(variance_of_average))


def test_presenting_keeps_the_settings_and_pages_from_the_keyboard(visit):
    tab = visit("gini?feature=debt").press("Present")
    assert (tab.query["present"], tab.query["feature"]) == ("1", "debt")
    for key, target in [
        ("PageDown", "one-tree"),
        ("ArrowRight", "variance"),
        ("PageUp", "one-tree"),
    ]:
        tab.page.keyboard.press(key)
        assert tab.settle().target == f"{target}?present=1"
    assert "present" not in tab.press("Stop presenting").query
    expect(tab.page.get_by_test_id("stHeader")).to_be_visible()


def test_share_says_when_only_this_machine_can_open_the_link(visit):
    tab = visit("oob?trees=60&seed=4").press("Share")
    panel = tab.text('[data-testid="stDialog"]')
    assert "/oob?step=unseen&applicant=2&trees=60&seed=4" in panel
    assert "this machine only" in panel
    assert tab.count("svg.qr") == 0
    tab.page.keyboard.press("Escape")
    assert tab.settle().press("New seed").count('[data-testid="stDialog"]') == 0
    assert tab.query["seed"] == "5"


def test_a_typed_seed_is_taken_and_kept_within_bounds(visit):
    tab = visit("oob")
    for typed, taken in [("42", "42"), ("123456", "9999")]:
        tab.page.get_by_label("Seed", exact=True).fill(typed)
        tab.page.keyboard.press("Enter")
        assert tab.settle().query["seed"] == taken
        expect(tab.page.get_by_label("Seed", exact=True)).to_have_value(taken)


def test_share_gives_a_qr_code_for_the_announced_address(browser):
    with (
        Server(flags=["--browser.serverAddress=lab.example"]) as server,
        new_tab(browser, server.url) as tab,
    ):
        tab.open("variance?rho=0.3&present=1").press("Share")
        link = f"http://lab.example:{server.port}/variance?rho=0.3&trees=1&seed=0"
        assert tab.text('[data-testid="stDialog"] code') == link
        expect(tab.page.locator("svg.qr")).to_be_visible()
        assert tab.faults == []
