import html
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from labs import small_table
from labs.coding.stages import STAGES
from labs.interview.bank import EVER_ASKED, LEVELS, POINTS, QUESTIONS, TOPICS
from labs.interview.drills import DRILLS, fair_problem, pose
from labs.progress import MOST_BYTES, Event, now, read
from pages.interview.derive import GAPS
from pages.interview.desk import lab_link
from pages.parts.host.progress import Ledger
from tests.pages import scripts
from tests.pages.headless import open_page, plain
from tests.pages.links import assert_link_opens

LINKS = sorted({each.link for kind in (POINTS, EVER_ASKED, DRILLS, GAPS) for each in kind.values()})
VERSION_1 = (Path(__file__).parents[1] / "unit/fixtures/progress-v1.json").read_bytes()


def page_after(target, *events):
    return open_page(target, stored=events)


def kinds(tab):
    return [event.kind for event in tab.events]


def question_shown(tab):
    return QUESTIONS[tab.find("[data-card]")[0]["data-card"].split()[0]]


def submit(tab, **values):
    return tab.aimed(tab.find("form")[0], values)


def right_answer(tab):
    """The input that takes the card on the table a step on, whatever its kind."""
    if tab.find(".options"):
        return tab.click_on(tab.button(question_shown(tab).right.replace("`", "")))
    if tab.find(".next-line"):
        return submit(tab, formula=GAPS[tab.find("form")[0]["id"].rsplit("-", 2)[0]].line.formula)
    values = {box["name"]: "on" for box in tab.find(".point input")}
    if found := re.match(r"(.*) · problem (\d+)", tab.text("form .note")):
        kind = next(kind for kind in DRILLS if DRILLS[kind].name == found[1])
        blanks = enumerate(pose(kind, int(found[2])).blanks)
        values = {f"blank-{place}": f"{blank.value:.3f}" for place, blank in blanks}
    return submit(tab, **values)


def reloaded(tab):
    return page_after(tab.view["address"], *tab.events)


@pytest.mark.parametrize("target", LINKS)
def test_every_link_opens_its_lab_on_its_settings(target):
    assert f'href="./{target}"' in html.unescape(str(lab_link(target, "See it")))
    path, _, table = target.partition("?table=")
    if table:
        assert "Splits tried" in scripts.said(scripts.run(path, table=table))
        assert small_table.read(table).spell() == table
    else:
        assert_link_opens(target)


@pytest.mark.parametrize(
    "target",
    ["nowhere", "variance?roe=0.3", "variance?rho=7", "variance?trees=499", "interview?present=1"],
)
def test_a_stale_link_fails_the_check(target):
    with pytest.raises(AssertionError):
        assert_link_opens(target)


def test_every_topic_and_level_opens_on_a_question_of_its_own():
    for topic in TOPICS:
        for level, name in LEVELS.items():
            tab = open_page(f"interview?step=questions&topic={topic}&level={level}")
            assert tab.text(".quiz .note") == f"{TOPICS[topic]} · {name}"


def test_narrowing_the_bank_opens_a_question_in_it():
    tab = open_page("interview?step=questions&question=variance-floor")
    tab.choose("Topic", "Real data").choose("Level", "Deep")
    assert question_shown(tab).id == "grouped-rows"
    tab.send(tab.click_on(tab.find(".bank button")[1]))
    assert question_shown(tab).id == tab.query["question"] == "time-order"


def test_a_question_comes_alone_then_its_key_points_then_its_probes():
    tab, asked = open_page("interview?step=questions&question=scaling"), QUESTIONS["scaling"]
    assert not any(text in tab.text(".stage") for text in (*asked.options(0), asked.points[1]))
    tab.send(submit(tab, answer="No, only the order matters"))
    assert tab.texts(".point") == asked.points
    assert "Self-marked." in tab.send(right_answer(tab)).text(".verdict")
    assert tab.texts(".probes summary") == [asks for asks, _ in asked.probes]
    assert "1 right once, self-marked" in tab.text(".tally")
    assert "know 0 checked and 0 self-marked" in tab.go("interview?step=progress").text(".summary")


def test_the_options_are_a_help_and_are_checked():
    tab = open_page("interview?step=questions&question=scaling").press("Show four options")
    assert "Right." in tab.send(right_answer(tab)).text(".verdict")
    assert "1 right once, checked" in tab.text(".tally")


@pytest.mark.parametrize("step", ["pitch", "questions"])
def test_banana_never_reaches_the_boxes(step):
    tab = open_page(f"interview?step={step}")
    assert "no key word" in tab.send(submit(tab, answer="Banana")).text(".objection")
    assert tab.text("textarea") == "Banana" and not tab.find(".point") and kinds(tab) == []


def test_skipping_passes_the_due_questions_and_reaches_every_new_one():
    due = (Event(1, "answer", each) for each in ("scaling", "categories"))
    tab = page_after("interview?step=questions&topic=data", *due)
    listed = [each for each in QUESTIONS.values() if each.topic == "data"]
    seen = [question_shown(tab), *(question_shown(tab.press("Skip for now")) for _ in listed)]
    assert sorted(seen[:-1], key=listed.index) == listed and seen[-1] == seen[0]


def test_a_retired_question_still_opens_and_stays_in_its_old_report():
    assert "is retired" in open_page("interview?step=questions&question=typical-rho").text(".quiz")
    tab = page_after(
        "interview?step=mock",
        Event(1, "mock", items=("answer:typical-rho", "drill:gini:5")),
        Event(2, "answer", "typical-rho", True, "Words that have changed since.", mock=1),
        Event(3, "drill", "gini", True, "0.37", mock=1),
    )
    assert tab.text(".asks") == "You got 2 of 2 checked."
    assert "0.3667" in tab.text(".working") and not tab.find(".transcript .missed")


def test_a_reload_keeps_a_drill_and_a_solved_one_counts_once():
    tab = open_page("interview?step=drills&drill=vote")
    assert reloaded(tab).text(".quiz") == tab.text(".quiz")
    answer = right_answer(tab)
    again = reloaded(tab.send(answer)).send(answer)
    assert again.find(".working") and kinds(again) == ["drill"]
    assert again.press("New numbers").find("form")


def test_a_derivation_is_filled_in_line_by_line_across_a_reload():
    tab = open_page("interview?step=derive&derivation=average")
    assert "Type a formula" in tab.send(submit(tab, formula="B +")).text(".objection")
    assert "You wrote s^2" in tab.send(submit(tab, formula="s^2")).text(".derivation")
    tab = reloaded(tab)
    tab.send(right_answer(tab)).send(right_answer(tab))
    assert tab.text(".asks") == "You got 2 of 3 lines right."
    tab.press("Derive it again")
    for _ in range(3):
        tab.send(right_answer(tab))
    runs = [event.right for event in tab.events if event.kind == "derivation"]
    assert runs == [False, True]


def test_todays_plan_covers_every_round_and_follows_the_work():
    tab = open_page("interview")
    assert "later day" in tab.send(submit(tab, day="2001-01-01", zone=0)).text(".objection")
    tab.send(submit(tab, day=datetime.now(UTC).date() + timedelta(2), zone=0))
    assert "in 2 days" in tab.text(".today")
    assert set(tab.texts(".plan b")) == {"Learn", "Say", "Derive", "Code", "Diagnose", "All four"}
    done = [Event(now(), "code", stage, True) for stage in list(STAGES)[:4]]
    tab.cached(Ledger).add(
        [*done, Event(now(), "case", "drift", True), Event(1, "check", "a", True)]
    )
    assert tab.redraw().texts(".plan li:has(.right) a") == ["Write 4 stages"]
    assert "No date yet" in tab.press("Remove it").text(".today")
    record = tab.go("interview?step=progress").texts(".record tr")
    assert {"Different causes found1 of 5", "Checks right at the first try1 of 1"} <= set(record)


def test_the_export_is_offered_after_work_unless_the_browser_will_keep_it():
    tab = open_page("interview?step=questions")
    assert not tab.find(".offer")
    tab.press("I don’t know").press("Export my progress")
    assert len(read(tab.downloads["forest-lab-progress.json"])) == 1 and not tab.find(".offer")
    assert tab.press("Next question").press("I don’t know").find(".offer")
    tab.cached(Ledger).lasting = True
    assert not tab.redraw().find(".offer")


def test_a_missed_question_comes_first_once_it_is_due():
    just_missed, overdue = (Event(now() - ago, "answer", "scaling") for ago in (0, 600_000))
    assert question_shown(page_after("interview?step=questions", just_missed)).id != "scaling"
    tab = page_after("interview?step=questions", overdue)
    assert tab.text(".asks") == plain(QUESTIONS["scaling"].asks)
    assert "Review 1 question now" in page_after("interview?step=progress", overdue).text()


@pytest.mark.parametrize("together", [True, False], ids=["in one message", "in two"])
def test_a_mock_interview_in_which_every_click_is_double(together):
    def twice(sent):
        return tab.send(sent, sent) if together else tab.send(sent).send(sent)

    tab = open_page("interview?step=mock")
    twice(tab.click_on(tab.button("Start the interview")))
    for place in range(1, 11):
        assert f"Question {place} of 10" in tab.text(".under-way")
        assert not tab.find(".verdict")
        if tab.find("textarea"):
            helped = place % 2 == 0
            twice(tab.click_on(tab.button("Show four options")) if helped else submit(tab))
        twice(right_answer(tab))
    assert tab.text(".asks") == "You got 6 of 6 checked and 3 of 3 self-marked."
    assert len(kinds(tab)) == 11

    twice(tab.click_on(tab.button("Start another interview")))
    twice(tab.click_on(tab.button("End the interview")))
    assert kinds(tab)[11:] == ["mock", "mock-end"]
    listed = tab.go("interview?step=progress").text()
    assert "Interview 1" in listed and "Interview 2" not in listed


def test_a_finished_report_stays_reachable_during_and_after_another_interview():
    first = Event(1, "mock", items=("answer:scaling",)), Event(2, "answer", "scaling", True, mock=1)
    tab = page_after("interview?step=mock", *first).press("Start another interview")
    tab.send(submit(tab)).send(right_answer(tab))
    assert (
        tab.go("interview?step=progress").press("Interview 1").text(".asks")
        == "You got 1 of 1 checked."
    )
    assert "Question 2 of" in tab.press("Back to the interview").text(".under-way")
    assert "You got" not in tab.press("End the interview").text(".asks")
    assert reloaded(tab.press("Interview 1")).text(".asks") == "You got 1 of 1 checked."


def test_a_closed_problem_still_opens_if_it_is_no_longer_asked():
    number = next(each for each in range(1, 99) if fair_problem("variance", each) != each)
    closed = Event(1, "drill", "variance", given="", items=(str(number),))
    tab = page_after(f"interview?step=drills&drill=variance&problem={number}", closed)
    assert tab.settings.problem == number and tab.find(".working")


def test_a_double_click_skips_one_question():
    once, twice = (open_page("interview?step=questions") for _ in range(2))
    skip = twice.click_on(twice.button("Skip for now"))
    assert question_shown(twice.send(skip, skip)) == question_shown(once.press("Skip for now"))


def test_the_place_of_an_option_counts_only_in_the_order_that_was_seen():
    tab = open_page("interview?step=questions&question=scaling")
    seen = right_answer(tab.press("Show four options"))
    assert kinds(tab.click(".bank [aria-pressed=true]").send(seen)) == []


def test_stored_progress_opens_whole_and_leaves_as_it_came():
    tab = open_page("interview?step=progress").upload("progress.json", VERSION_1)
    assert "worked 2 of" in tab.text(".summary")
    assert read(tab.press("Export").downloads["forest-lab-progress.json"]) == read(VERSION_1)
    assert tab.go("interview?step=mock").find(".transcript details")


def test_a_file_past_the_limit_is_refused():
    tab = open_page("interview?step=progress").upload("big.json", VERSION_1 + b" " * 2 * MOST_BYTES)
    assert tab.text(".said").endswith("the limit is 5 MB. Nothing was changed.")
    assert kinds(tab) == []


@pytest.mark.parametrize("step", ["today", "questions", "derive", "drills", "mock", "progress"])
def test_odd_imported_events_stay_text_and_break_nothing(step):
    odd = "<b>x</b> [a](b)"
    items = ("answer:retired", "answer:scaling", "drill:gini:1", "drill:vote", odd, "")
    tab = page_after(
        f"interview?step={step}",
        Event(1, "guess", "gini", given=odd),
        Event(2, "mock", items=items),
        Event(3, "answer", "scaling", given=odd, mock=2),
        Event(4, "drill", "gini", given=odd, mock=2),
        Event(5, "answer", odd, mock=2),
        Event(6, "pitch", items=(odd,), mock=-1),
        Event(7, odd),
        Event(8, "date", given=odd),
        Event(9, "line", "both-repaid", given=odd),
    )
    assert odd not in tab.markup
    assert (odd in tab.text()) == (step in ("derive", "mock", "progress"))
