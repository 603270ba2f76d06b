"""The interview page, worked as a candidate works it."""

import re

import pytest
from playwright.sync_api import expect

from labs.interview.bank import QUESTIONS, TOPICS
from labs.interview.drills import DRILLS, pose
from labs.progress import read
from pages.interview.derive import GAPS
from tests.browser.harness import PHONE, Server, Tab, new_tab
from tests.browser.test_every_page import OVERFLOW, serious_faults
from tests.browser.test_progress import stored

# Its halves bear one time, so it is a double click however long the page takes to change.
DOUBLE_CLICK = """async (first, waits) => {
  const now = performance.now();
  const click = (target, detail) => {
    const event = new MouseEvent("click", { bubbles: true, cancelable: true, detail });
    target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: now }));
  };
  click(first, 1);
  while (waits && first.isConnected) await new Promise(requestAnimationFrame);
  click(waits ? document.querySelector(".stage button") : first, 2);
}"""


def question_shown(tab):
    return QUESTIONS[tab.page.locator("[data-card]").get_attribute("data-card").split()[0]]


def pick(tab, option):
    tab.press("Show four options")
    return tab.click(tab.page.locator(".options").get_by_text(option.replace("`", ""), exact=True))


def solve(tab):
    name, problem = re.match(r"(.*) · problem (\d+)", tab.text(".quiz .note")).groups()
    kind = next(kind for kind in DRILLS if DRILLS[kind].name == name)
    fields = tab.page.locator(".blanks input").all()
    for field, blank in zip(fields, pose(kind, int(problem)).blanks, strict=True):
        field.fill(f"{blank.value:.3f}".replace(".", ","))
    fields[-1].press("Enter")
    return tab.settle()


def assert_readable(tab):
    assert tab.page.evaluate(OVERFLOW)["across"] == 0
    assert serious_faults(tab) == []


@pytest.mark.sweep
def test_the_clock_counts_without_the_server_and_then_the_answers_are_compared(visit):
    tab = visit("gini")
    sent = []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    tab.page.clock.install()
    tab.open("interview?step=pitch")
    before = len(sent)
    tab.page.locator("textarea").fill("Average <b>many</b> trees")
    tab.page.clock.fast_forward(10_000)
    expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"0:[12]\d"))
    tab.page.clock.fast_forward(21_000)
    expect(tab.page.locator(".timing [role=status]")).to_contain_text("Time.")
    assert set(sent[before:]) <= {"{}"} and before > 0  # no more than a heartbeat

    assert tab.press("Compare with the key points").text(".yours") == "Average <b>many</b> trees"
    for box in tab.page.get_by_role("checkbox").all()[:4]:
        box.check()
    assert_readable(tab)
    assert "you ticked 4 of 6 points" in tab.press("Go on").text(".asks")
    assert tab.count(".model mark") == tab.count(".to-lab") == 2
    assert "Average" not in tab.page.evaluate("JSON.stringify(localStorage)")
    assert tab.press("On to the follow-ups").query["step"] == "questions"
    assert tab.press("30 seconds").press("Try it again").text("[role=timer]") == "0:30"


@pytest.mark.sweep
def test_a_follow_up_by_keyboard_leads_to_its_lab_and_back(visit):
    tab = visit("interview?step=questions&question=variance-floor")
    question = QUESTIONS["variance-floor"]
    tab.page.get_by_role("button", name="Show four options").press("Enter")
    tab.page.get_by_role("button", name=question.tempting).press("Enter")
    assert question.fails in tab.settle().text(".tempting")
    assert "comes back in 5 minutes" in tab.text(".quiz")
    expect(tab.page.locator(".asks")).to_be_focused()
    assert_readable(tab)

    tab.page.get_by_role("link", name=question.see).click()
    expect(tab.page.locator(".outcome")).to_contain_text("30.1%")
    tab.page.go_back()
    expect(tab.page.locator(".tempting")).to_be_visible()
    assert question_shown(tab.settle().press("Next question")) != question
    assert question_shown(tab.choose("Topic", "Real data").press("Deep")).id == "grouped-rows"
    expect(tab.page.get_by_role("radio", name="Deep")).to_be_focused()


@pytest.mark.sweep
def test_typed_text_survives_a_redraw_and_stays_on_its_card(visit):
    tab = visit("interview?step=drills&drill=gini&problem=5")
    other, box = Tab(tab.page.context, tab.base_url).open("gini"), tab.page.locator(".blanks input")
    box.fill("3/")
    other.go("interview?step=drills").press("Show the working")
    expect(tab.page.get_by_text("0 of 1 right so far")).to_be_visible()
    expect(box).to_have_value("3/")
    expect(box).to_be_focused()
    tab.press("New numbers")
    expect(box).to_have_value("")

    tab.press("30 seconds").page.locator("textarea").fill("Many trees")
    expect(tab.go("interview?step=pitch").page.locator("textarea")).to_have_value("Many trees")
    expect(tab.press("Mock").press("Start the interview").page.locator("textarea")).to_be_empty()


@pytest.mark.sweep
def test_a_reload_keeps_what_was_typed(visit):
    tab = visit("gini")
    for step in ("drills", "derive", "pitch", "questions"):
        tab.open(f"interview?step={step}")
        box, card = tab.page.locator("[data-keeps]").first, tab.text(".quiz")
        box.fill("1/")
        assert tab.open(tab.target).text(".quiz") == card
        expect(box).to_have_value("1/")
    tab.press("I don’t know").press("Progress").press("Reset").press("Erase my progress")
    assert tab.page.evaluate("sessionStorage.getItem('forest-lab-typed')") is None


@pytest.mark.sweep
def test_a_date_is_a_day_in_the_learners_time_zone(visit):
    tab = visit("interview", size=PHONE, timezone_id="Asia/Kolkata")
    tab.page.get_by_label("When is your interview?").fill("2999-01-01")
    assert "Your interview is in" in tab.press("Plan for this date").text(".today")
    assert [event.given for event in read(stored(tab))] == ["2999-01-01T00:00:00+05:30"]
    for step in ("Today", "Derive", "Progress"):
        assert_readable(tab.press(step))


@pytest.mark.parametrize("waits", [False, True], ids=["slow link", "quick link"])
def test_a_double_click_in_a_mock_interview_counts_once(visit, waits):
    tab = visit("interview?step=mock")
    tab.page.get_by_role("button", name="Start the interview").evaluate(DOUBLE_CLICK, waits)
    tab.settle().press("Compare with the key points").press("Go on").press("Show four options")
    tab.page.locator(".options button").first.evaluate(DOUBLE_CLICK, waits)
    assert "Question 3 of 10" in tab.settle().text(".under-way")
    assert [event.kind for event in sorted(read(stored(tab)))] == ["mock", "pitch", "answer"]


@pytest.mark.sweep
def test_every_drill_on_a_phone(visit):
    tab = visit("interview?step=drills", size=PHONE, theme="dark", has_touch=True)
    tab.page.locator(".blanks input").fill("<b>a third")
    assert "Type a number" in tab.press("Check").text(".objection")
    expect(tab.page.locator(".blanks input")).to_have_value("<b>a third")
    for drill in DRILLS.values():
        solve(tab.press(drill.name))
        assert tab.count(".verdict .right") > tab.count(".verdict .missed") == 0
        assert_readable(tab)
    solved = tab.query["problem"]
    assert tab.press("New numbers").query["problem"] != solved
    assert tab.press("Show the working").count(".working") == 1
    expect(tab.page.get_by_text("1 of 2 right so far")).to_be_visible()


def test_a_mock_interview_ends_when_its_time_is_up(visit):
    tab = visit("gini")
    tab.page.clock.install()
    tab.open("interview?step=mock").press("Start the interview")
    tab.page.clock.fast_forward(601_000)
    expect(tab.page.locator(".under-way")).to_have_count(0)
    assert "Question 1 of 10" in tab.press("Start the interview").text(".under-way")


@pytest.mark.sweep
def test_a_mock_interview_outlives_a_reload_and_a_restart(browser):
    server = Server()
    with new_tab(browser, server.url) as tab:
        with server:
            tab.open("interview?step=mock").press("Start the interview")
            tab.press("Compare with the key points")
            for box in tab.page.get_by_role("checkbox").all():
                box.check()
            tab.press("Go on")
            for place in range(2, 11):
                if place == 6:
                    tab.open(tab.target)
                expect(tab.page.locator(".under-way")).to_contain_text(f"Question {place} of 10")
                assert tab.count(".verdict") == 0
                if tab.count(".next-line"):
                    line = GAPS[tab.page.locator("form").get_attribute("id").rsplit("-", 2)[0]].line
                    tab.page.locator(".next-line input").fill(line.formula)
                    tab.press("Go on")
                    continue
                if tab.count(".blanks"):
                    solve(tab)
                    continue
                question = question_shown(tab)
                if place == 2:
                    missed = question
                pick(tab, question.tempting if place == 2 else question.right)

            assert tab.text(".asks") == "You got 8 of 9 checked."
            assert "you ticked 6 of 6" in tab.text(".findings")
            assert tab.texts(".weak > p b") == [TOPICS[missed.topic]]
            expect(tab.page.get_by_role("link", name=missed.see)).to_be_visible()
            assert_readable(tab)
            report = tab.texts(".transcript details, .findings")
            record = tab.press("Progress").texts(".record")
            assert "6 right once, checked" in tab.text(".tally")
            assert tab.open(tab.target).texts(".record") == record
            assert tab.faults == []
        with Server(port=server.port):
            assert tab.open("interview?step=progress").texts(".record") == record
            assert tab.press("Mock").texts(".transcript details, .findings") == report
