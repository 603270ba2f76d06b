"""Reloads, slow answers and dead connections, and what the learner had made by then."""

import pytest
from playwright.sync_api import expect

from labs.progress import Event, write
from tests.browser.harness import PHONE, Server, new_tab
from tests.browser.test_hasty import over_a_link
from tests.browser.test_progress import give_up, store


def test_a_drag_is_in_the_address_before_the_server_has_answered(browser, server):
    with over_a_link(browser, server, "gini?feature=income&cut=3", 0.1) as (tab, relay):
        relay.cut(stay_down=True)
        tab.page.get_by_role("slider", name="Threshold").press("ArrowRight")
        assert tab.page.evaluate("location.search") == "?feature=income&cut=4"
        relay.down = False
        tab.page.reload()
        assert "sends 4 applicants left" in tab.settle().text(".outcome")


def test_back_finds_what_was_done_just_before_a_quick_next(browser, server):
    with over_a_link(browser, server, "tree", 0.6) as (tab, _):
        tab.page.locator(".grip.active").press("Home")
        tab.page.get_by_role("button", name="Split here").click()
        tab.page.get_by_role("link", name="Next").click()
        splits = tab.settle().query["splits"]
        tab.page.go_back()
        expect(tab.page.locator(".outcome")).to_contain_text("Your tree has 1 split")
        assert (tab.query["step"], tab.query["splits"]) == ("cut", splits)


@pytest.mark.parametrize(("round_trip", "second_click"), [(0.3, 480), (0.9, 1000)])
def test_a_slow_double_click_on_next_goes_one_step(browser, server, round_trip, second_click):
    with over_a_link(browser, server, "oob", round_trip) as (tab, _):
        tab.page.evaluate(
            """async (pause) => {
              const click = () => document.querySelector(".way > a:last-child").dispatchEvent(
                new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
              const began = performance.now();
              click();
              await new Promise((done) => setTimeout(done, began + pause - performance.now()));
              click();
            }""",
            second_click,
        )
        assert tab.settle().query["step"] == "all"


def test_a_reload_keeps_a_guess_a_check_and_ticked_points(visit):
    tab = visit("gini").slide("Threshold", "ArrowRight")
    tab.page.reload()
    assert tab.settle().count(".guess button")
    said = tab.go("gini?step=best").click(".check .options button").text(".check .feedback")
    tab.page.reload()
    assert tab.settle().text(".check .feedback") == said != ""
    tab.go("interview?step=pitch").press("Compare with the key points").click(
        ".point:nth-child(2) input"
    )
    tab.page.reload()
    ticks = (
        tab.settle()
        .page.locator(".point input")
        .evaluate_all("all => all.map(each => each.checked)")
    )
    assert ticks[:3] == [False, True, False]


def test_a_tree_is_still_there_in_another_tab_until_progress_is_erased(visit):
    tab = visit("tree?step=grow").press("Split here").press("Split here")
    splits = tab.press("Test").query["splits"]
    tab.page.evaluate("sessionStorage.clear()")
    assert tab.open("").click(".resume").query["splits"] == splits
    tab.go("interview?step=progress").press("Reset").press("Erase my progress")
    assert "splits" not in tab.open("").go("tree").query


def test_an_answer_does_not_send_the_whole_progress_again(visit):
    tab, sent = visit("cheat-sheet"), []
    store(tab, write(Event(at, "step", "gini/score") for at in range(5000)))
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    tab.open("interview?step=questions")
    assert max(map(len, sent)) > 250_000
    sent.clear()
    assert "2 missed" in give_up(give_up(tab, "scaling"), "categories").text(".tally")
    assert sum(map(len, sent)) < 2000


@pytest.mark.sweep
def test_a_connection_that_dies_without_a_word_is_replaced(browser, server):
    with over_a_link(browser, server, "oob", 0) as (tab, relay):
        relay.round_trip = 12
        tab.page.get_by_role("button", name="New seed").click()
        expect(tab.page.locator(".connection")).to_contain_text("Waiting for the server")
        relay.round_trip = 0  # for new connections: the old one is stuck behind that input
        tab.page.wait_for_event("websocket")
        assert tab.settle().query["seed"] == "1"


@pytest.mark.sweep
def test_a_restart_keeps_choices_and_progress_that_only_the_tab_holds(browser):
    with (
        Server() as server,
        new_tab(browser, server.url) as tab,
        new_tab(browser, server.url) as other,
    ):
        other.open("workbench?trees=10").choose("Target to predict", "island")
        store(tab.open("cheat-sheet"), "damaged")
        give_up(tab, "scaling")
        server.__exit__()
        for each in (tab, other):
            expect(each.page.locator(".connection")).to_contain_text("No connection")
        other.page.get_by_role("combobox", name="Test on").select_option(index=1)
        server.__enter__()
        assert "1 missed" in tab.settle().text(".tally")
        chosen = (
            other.settle()
            .page.locator("select")
            .evaluate_all("all => all.map(each => each.selectedOptions[0].text)")
        )
        assert "island" in chosen and "Grouped by" in other.text("main")


def test_a_card_has_a_button_that_closes_it(visit):
    tab = visit("oob", size=PHONE).press("The eight").click(".card:popover-open > button")
    assert tab.count(".card:popover-open") == 0
