"""The server may forget a tab at any moment, and nobody can tell."""

import json
import random
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from labs import progress
from labs.classes import store
from labs.classes.hall import Hall
from labs.classes.typed import LETTERS
from pages.interview import mock
from pages.parts.catalog import PAGES
from pages.parts.classes import classroom
from tests.pages import classes as devices
from tests.pages.classes import Device, lecturer, student
from tests.pages.headless import open_page

INPUTS = 12  # from each step of each page
QUICK = ("tree", "gini", "recap", "interview", "code", "teach")
TYPED = ("", "0.5", "banana", "each tree gets a random sample of the rows", "2q(1 - q)")
FIELDS = "main :is(select, input, textarea)[name]:not([type=file])"


def choices(tab, chance):
    """By handler, every input that the screen offers and that stays on the page."""
    offered = [
        tab.click_on(each)
        for each in tab.find("main :is(button, i, span, g)[data-set]:not([aria-disabled=true])")
    ]
    offered += [tab.aimed(each, {}) for each in tab.find("[data-after]")]
    for form in tab.find("form"):
        filled = (
            each
            for each in form.select("[name]")
            if each.get("type") != "checkbox" or chance.random() < 0.7
        )
        offered.append(tab.aimed(form, {each["name"]: value(tab, each, chance) for each in filled}))
    for field in (each for each in tab.find(FIELDS) if not each.find_parent("form")):
        offered.append(tab.aimed(field, {field["name"]: value(tab, field, chance)}))
    for pad in tab.find(".pad"):
        offered.append(tab.aimed(pad, {"label": 0, "x": chance.randrange(999), "y": 500}))
    for grip in tab.find(".picture:has(.grip) > [data-data]"):
        drafts = [each["draft"] for way in json.loads(grip["data-data"]) for each in way]
        offered.append(tab.aimed(grip, {"draft": chance.choice(drafts)}))
    for run in tab.find(".run"):
        offered.append(tab.aimed(run, {"report": '{"passed": true, "message": "Passed."}'}))
    by_handler = {}
    for each in offered:
        by_handler.setdefault(each["to"] or "", []).append(each)
    # These two would reach for the internet.
    return {to: each for to, each in by_handler.items() if not to.startswith(("Get Py", "fetch"))}


def value(tab, field, chance):
    rules = tab.settings.rules()
    if field.name == "select":
        return chance.choice(field.select("option"))["value"]
    if field.get("type") == "radio":
        return field["value"]
    if field["name"] in rules:  # from the cheap end
        return rules[field["name"]].spell(chance.choice(rules[field["name"]].values()[:3]))
    fixed = {"checkbox": "1", "number": "2", "range": "1", "date": "2999-01-01", "hidden": "0"}
    return fixed.get(field.get("type")) or chance.choice(TYPED)


@pytest.fixture
def twice(monkeypatch, tmp_path):
    """`twice(play)` calls `play(act)` in two equal worlds. In the second, `act` forgets the tab first."""

    def once(play, forgetting):
        clock, codes, seen = count(), count(), []
        now = SimpleNamespace(time_ns=lambda: 1_800_000_000 * 10**9 + len(seen) * 10**9)
        monkeypatch.setattr(progress, "time", now)
        monkeypatch.setattr(mock, "random", SimpleNamespace(Random=lambda: random.Random(0)))
        monkeypatch.setattr(store, "secrets", SimpleNamespace(randbits=lambda _: 7))
        monkeypatch.setattr(store, "new_code", lambda: f"BCDFG{LETTERS[next(codes)]}")
        monkeypatch.setattr(store, "_now", lambda: 1_800_000_000 + len(seen))
        monkeypatch.setattr(
            devices, "secrets", SimpleNamespace(token_hex=lambda _: f"{len(seen):032x}")
        )
        monkeypatch.setattr(classroom, "HALL", Hall(f"sqlite:///{tmp_path}/{forgetting}.sqlite"))
        monkeypatch.setattr(classroom, "MOST_WRONG_CODES", 999)  # the server alone counts these
        random.seed(0)

        def act(tab, sent=None):
            chance = random.Random(next(clock))
            if not sent and (offered := choices(tab, chance)):
                sent = chance.choice(offered[chance.choice(sorted(offered))])
            if sent:
                (tab.forget() if forgetting else tab).send(sent)
            rooms = [
                classroom.HALL.store.load(each.code)
                for each in classroom.HALL.store.led_by(tab.keys)
            ]
            classes = [replace(each, version=0) for each in rooms]
            seen.append(
                (
                    sent,
                    tab.view["address"],
                    tab.events,
                    classes,
                    tab.downloads.copy(),
                    tab.markup.split("<"),
                )
            )

        play(act)
        return seen

    def compare(play):
        for remembered, forgotten in zip(once(play, False), once(play, True), strict=True):
            assert forgotten == remembered

    return compare


def each_page():
    for entry in PAGES:
        yield pytest.param(
            entry, id=entry.folder, marks=() if entry.path in QUICK else pytest.mark.sweep
        )


@pytest.mark.parametrize("entry", each_page())
def test_every_page_ends_with_the_same_screen_and_stored_data(twice, entry):
    steps = entry.settings().rules().get("step")

    def play(act):
        tab = Device(entry.path, keys=["a" * 32])
        for query in [f"step={step}" for step in steps.values()] if steps else ["", "", ""]:
            act(tab, {"go": f"{entry.path}?{query}"})
            for _ in range(INPUTS):
                act(tab)
        tab.close()

    twice(play)


@pytest.mark.parametrize("shown", ["one-tree?", "teach?step=bags&", "teach?step=forest&"])
def test_a_class_ends_with_the_same_screens_and_stored_data(twice, shown):
    def play(act):
        leader = lecturer(keys=["a" * 32]).go(f"{shown}present=1")
        phone = Device(f"join?class={leader.query['class']}", keys=["b" * 32]).press("Join")
        if shown == "one-tree?":
            act(leader, leader.click_on(leader.button("Guess")))
        for turn in range(3):
            for _ in range(INPUTS // 2):
                offered = choices(phone.redraw(), random.Random(_))
                offered.pop("Another class", None)
                if offered:
                    act(
                        phone,
                        random.Random(turn + _).choice([each[-1] for each in offered.values()]),
                    )
            act(leader.redraw(), {"page": None, "to": "next"})

    twice(play)


def test_a_phone_that_slept_stores_the_split_that_is_on_its_screen():
    leader = lecturer().go("teach?step=forest&present=1")
    phone = student(leader)
    dragged = json.loads(phone.find("[data-data]")[0]["data-data"])[0][0]["draft"]
    phone.send({"values": {"draft": dragged}}).forget().press("Split here")
    assert classroom.HALL.store.load(leader.query["class"]).present[0].work["tree"] == dragged


@pytest.mark.parametrize("wake", [lambda tab: tab.forget().send(), Device.reloaded, Device.redraw])
def test_a_lecturers_old_tab_moves_the_class_only_on_an_input(wake):
    old = lecturer().go("gini?present=1")
    code = old.query["class"]
    Device(f"teach?class={code}", old.keys).go("one-tree?present=1").press("Guess")
    old = wake(old).press(code).press("Close")
    stage = classroom.HALL.store.load(code).stage
    assert (stage.place, stage.poll.phase) == ("one-tree", "open")
    assert not old.press("Bring the class here").find(".lectern .primary")
    assert classroom.HALL.store.load(code).stage.place == "gini/score"


def test_a_reload_keeps_an_unanswered_guess_and_an_answered_check():
    assert open_page("gini").set(feature="debt").reloaded().find(".guess button")
    tab = open_page("gini?step=best").click(".check .options button")
    assert tab.reloaded().text(".check .feedback") == tab.text(".check .feedback") != ""


def test_the_browser_is_given_nothing_of_an_upload():
    rows = "".join(f"{n},{n % 7},{n % 2}\n" for n in range(40))
    tab = open_page("workbench?trees=10").upload(
        "mine.csv", f"secret_a,secret_b,secret_c\n{rows}".encode()
    )
    tab.choose("Target to predict", "secret_b").set(step="scatter").choose("Across", "secret_c")
    assert "secret" not in str([tab.view[part] for part in ("notes", "made", "address", "left")])
