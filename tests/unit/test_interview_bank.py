"""The question bank, the review schedule and the mock interview."""

import random
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import mean

import pytest

from labs.interview import reviews
from labs.interview.bank import EVER_ASKED, LEVELS, PITCH, POINTS, QUESTIONS, TOPICS, shares_a_word
from labs.interview.mock import FOLLOW_UPS, MINUTES, mocks, plan
from labs.interview.pace import Pace
from labs.progress import LATEST, Event, read
from pages.interview.recall import WORDS_A_MINUTE

ROOT = Path(__file__).parents[2]
MINUTE, DAY = 60_000, 86_400_000


def answers(*history, question="scaling"):
    return [Event(at, "answer", question, right) for at, right in history]


def test_the_bank_is_whole():
    written = (ROOT / "data" / "questions.toml").read_text(encoding="utf-8")
    assert len(EVER_ASKED) == written.count("[[question]]")
    assert EVER_ASKED.keys() - QUESTIONS == {"bootstrap-origin", "typical-rho", "oob-few-trees"}
    assert {(each.topic, each.level) for each in QUESTIONS.values()} == {
        (topic, level) for topic in TOPICS for level in LEVELS
    }
    for each in QUESTIONS.values():
        assert len(set(each.options(0))) == 4
        assert all((each.answer, each.fails, each.see)) and "?" in each.link
        assert len(each.points) in (2, 3), each.id
        assert len(each.probes) in (2, 3) or each.level > 1, each.id


def words(pattern):
    return lambda option: len(re.findall(rf"\b(?:{pattern})\b", option, re.IGNORECASE))


HEDGES = words(
    "usually|often|probably|may|might|can|tends?|nearly|about|little|some|most|close|partly"
)
ABSOLUTES = words("always|never|only|every|all|any|none|nothing|exactly|must")
SAYS_NO = words("^no|^not")


def guessed(liking, questions=None, rank=-1):
    """The expected score of always taking the best liked option. Ties are settled by lot."""

    def chance(question):
        likings = sorted(map(liking, question.options(0)))
        return (liking(question.right) == likings[rank]) / likings.count(likings[rank])

    return mean(map(chance, questions or QUESTIONS.values()))


GUESSES = {
    **{f"length {rank + 1}": {"liking": len, "rank": rank} for rank in range(4)},
    "most hedged": {"liking": HEDGES},
    "least hedged": {"liking": HEDGES, "rank": 0},
    "least absolute": {"liking": ABSOLUTES, "rank": 0},
    "hedged and not absolute": {"liking": lambda option: HEDGES(option) - ABSOLUTES(option)},
    "no": {"liking": SAYS_NO},
}


@pytest.mark.parametrize("way", GUESSES)
def test_guessing_scores_at_most_35_percent(way):
    assert guessed(**GUESSES[way]) <= 0.35


def test_no_is_no_good_guess_even_on_the_yes_or_no_questions_alone():
    closed = [each for each in QUESTIONS.values() if re.match(r"(Yes|No|Not)\b", each.right)]
    assert len(closed) >= 8
    assert mean(SAYS_NO(each.right) for each in closed) <= 0.35


def test_every_key_point_is_on_topic_and_a_banana_is_not():
    for each in QUESTIONS.values():
        assert all(shares_a_word(point, each.words) for point in each.points)
        assert not shares_a_word("It is a banana", each.words)
    assert shares_a_word("0.368", QUESTIONS["left-out-share"].words)


def test_the_right_option_lands_in_every_place_alike():
    places = Counter(
        each.options(luck).index(each.right) for each in QUESTIONS.values() for luck in range(100)
    )
    assert [places[place] / places.total() for place in range(4)] == pytest.approx(
        [0.25] * 4, abs=0.03
    )


def test_the_model_answers_make_every_point_in_the_time():
    assert [point for point, _ in PITCH.short] == list(POINTS)
    for parts, seconds in (([text for _, text in PITCH.short], 30), (PITCH.long, 120)):
        assert 0.8 * seconds < 60 * len(" ".join(parts).split()) / WORDS_A_MINUTE <= seconds


def review(events, now=0):
    return reviews.schedule(sorted(events), now)["scaling"]


def test_a_miss_comes_back_in_minutes_and_right_answers_stretch_the_wait():
    history, waits = [(0, False)], []
    for _ in range(5):
        due = review(answers(*history)).due
        waits.append(due - history[-1][0])
        history.append((due, True))
    assert waits[0] == 5 * MINUTE and waits[1] >= DAY and waits[-1] > 5 * DAY
    assert waits == sorted(waits)
    lapse = review(answers(*history, (400 * DAY, False)))
    assert (lapse.due, lapse.known) == (400 * DAY + 5 * MINUTE, False)


@pytest.mark.parametrize(
    ("history", "standing"),
    [
        ([(0, "answer", True)], "once"),
        ([(0, "answer", True), (MINUTE, "answer", True)], "once"),
        ([(0, "answer", True), (DAY, "answer", True)], "known"),
        ([(0, "recall", True), (MINUTE, "recall", True)], "self-once"),
        ([(0, "recall", True), (DAY, "recall", True)], "self-known"),
        ([(0, "recall", True), (DAY, "answer", True)], "self-known"),
        ([(0, "answer", True), (1, "recall", False), (DAY, "answer", True)], "once"),
    ],
)
def test_known_takes_two_occasions_and_self_marking_stays_apart(history, standing):
    assert (
        review(Event(at, kind, "scaling", right) for at, kind, right in history).standing
        == standing
    )


def dated(days):
    return Event(0, "date", given=(datetime(1970, 1, 1, tzinfo=UTC) + timedelta(days)).isoformat())


@pytest.mark.parametrize("days", [1, 2, 3, 10, 40])
def test_reviews_fall_before_the_interview_and_make_a_question_known(days):
    events = [dated(days), *answers((DAY // 3, True))]
    while (due := review(events).due) < days * DAY:
        events += answers((due, True))
        assert len(events) < 8
    assert review(events).known and events[-1].at >= (days - 1) * DAY


@pytest.mark.parametrize("given", ["", "soon", "1970-01-09", dated(1).given])
def test_a_date_that_is_removed_unreadable_or_past_changes_nothing(given):
    events = answers((0, True), (DAY // 2, True))
    assert review([*events, dated(3), Event(1, "date", given=given)], 2 * DAY) == review(events)


def test_todays_share_holds_still_as_it_is_done_and_finishes_in_time():
    events, pool = [dated(3)], list("abcdefg")
    for day, wanted in enumerate((3, 2, 2)):
        for done in range(wanted):
            now = day * DAY + MINUTE + done
            share = Pace.of(events, now).share(pool, events[1:])
            assert (share.wanted, share.done) == (wanted, done)
            events.append(Event(now, "code", share.left[0], True))
    assert [event.subject for event in events[1:]] == pool


def test_a_day_begins_at_the_learners_midnight():
    pace = Pace.of([Event(0, "date", given="1970-01-05T00:00+09:00")], DAY - MINUTE)
    assert pace == Pace(15 * 60 * MINUTE, 3)


def test_any_readable_time_can_be_scheduled():
    assert review(answers((0, True), (0, False), (LATEST, True))).due > LATEST


def test_due_questions_come_first_then_new_ones():
    events = answers((0, True), question="parallelism") + answers((0, False))
    order = ["parallelism", "extra-trees", "scaling"]
    schedule = reviews.schedule(events, 0)
    assert reviews.by_need(order, schedule, MINUTE) == ["extra-trees", "scaling", "parallelism"]
    assert reviews.by_need(order, schedule, 6 * MINUTE) == order[::-1]


@pytest.mark.parametrize("seed", range(20))
def test_a_plan_has_all_four_rounds_gets_harder_and_brings_back_a_miss(seed):
    items = plan(reviews.schedule(answers((0, False)), 0), ["limit"], DAY, random.Random(seed))
    (mock,) = mocks([Event(DAY, "mock", items=items)], {"limit": None})
    rounds = ["Say"] * (1 + FOLLOW_UPS) + ["Derive", "Derive", "Code", "Diagnose"]
    assert [item.round for item in mock.items] == rounds
    asked = [item.about for item in mock.items[1 : 1 + FOLLOW_UPS]]
    assert len({each.topic for each in asked}) == FOLLOW_UPS
    assert [each.level for each in asked] == sorted(each.level for each in asked)
    assert QUESTIONS["scaling"] in asked


def test_a_mock_resumes_from_its_events_and_ends_on_time():
    start = Event(DAY, "mock", items=("answer:scaling", "answer:unknown", "drill:gini:7"))
    elsewhere = Event(DAY + 1, "drill", "gini", True)
    (mock,) = mocks([start, elsewhere, Event(DAY + 2, "recall", "scaling", mock=DAY)], {})
    assert (mock.asking(DAY + MINUTE).subject, mock.asking(DAY + MINUTE).problem) == ("gini", 7)
    assert mock.asking(DAY + MINUTES * MINUTE) is None
    assert (mock.score(checked=False), mock.score(checked=True)) == ((0, 1), (0, 0))
    assert list(mock.marks()) == ["data"]


def test_the_mock_interview_of_format_1_keeps_its_report():
    events = sorted(read((ROOT / "tests/unit/fixtures/progress-v1.json").read_bytes()))
    (mock,) = mocks(events, {})
    assert (mock.stopped, mock.abandoned, len(mock.items)) == (True, False, 4)
    assert mock.score(checked=True) == (1, 2)
    marks = mock.marks()
    assert [topic for topic in marks if not all(mark.right for mark in marks[topic])] == ["data"]
    assert next(iter(marks)) == "data"
    assert set(reviews.schedule(events, 0)) == {"bagging-not-enough", "left-out-share", "scaling"}
