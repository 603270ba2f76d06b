import pytest

from labs.interview.bank import LEVELS, POINTS, QUESTIONS, TOPICS
from labs.interview.drills import DRILLS
from labs.progress import Event, now
from tests.pages.headless import markup, open_page, plain, run
from tests.pages.links import assert_link_opens

LINKS = sorted({each.link for each in (*POINTS.values(), *QUESTIONS.values(), *DRILLS.values())})


def page_after(target, *events):
    app = open_page(target)
    app.session_state["progress"].add(events)
    return run(app)


@pytest.mark.parametrize("target", LINKS)
def test_every_link_opens_its_lab_on_its_settings(target):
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
            shown = plain(
                markup(open_page(f"interview?step=questions&topic={topic}&level={level}"))
            )
            assert f"{TOPICS[topic]} · {name}" in shown


def test_a_missed_question_comes_first_once_it_is_due():
    asks = f'data-card="scaling">{QUESTIONS["scaling"].asks}'
    just_missed, overdue = (Event(now() - ago, "answer", "scaling") for ago in (0, 600_000))
    assert asks not in markup(page_after("interview?step=questions", just_missed))
    assert asks in markup(page_after("interview?step=questions", overdue))
    assert "Review 1 question now" in markup(page_after("interview?step=progress", overdue))


@pytest.mark.parametrize("step", ["questions", "drills", "mock", "progress"])
def test_odd_imported_events_stay_text_and_break_nothing(step):
    odd = "<b>x</b>"
    items = ("answer:retired", "answer:scaling", "drill:gini:1", "drill:vote", odd, "")
    app = page_after(
        f"interview?step={step}",
        Event(1, "guess", "gini", given=odd),
        Event(2, "mock", items=items),
        Event(3, "answer", "scaling", given=odd, mock=2),
        Event(4, "drill", "gini", given=odd, mock=2),
        Event(5, "answer", odd, mock=2),
        Event(6, "pitch", items=(odd,), mock=-1),
        Event(7, odd),
    )
    assert odd not in markup(app)
    assert ("&lt;b&gt;x" in markup(app)) == (step in ("mock", "progress"))
