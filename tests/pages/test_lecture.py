"""A lecturer's own plan and questions, and a clicker that loses nothing."""

import itertools

import pytest

from labs.classes import plans as logic
from pages.parts.classes.plans import BUILT_IN, as_target
from pages.parts.lesson.course import DATA
from tests.pages.classes import HOSTILE, Device, lecturer, opening, stored, student
from tests.pages.headless import open_page

pytestmark = pytest.mark.usefixtures("hall")
MOVES = "Its threshold moves"
FILE = f"""
[plans.mine]
title = "Mine"
minutes = {{ first = 1, second = 1, table = 2, lab = 3 }}

[stops.first]
question = "{HOSTILE}"
options = ["*a*", "b", "c"]
right = "b"
show = "gini?step=best"

[stops.second]
question = "Coffee?"
options = ["yes", "no"]

[stops.table]
show = "https://elsewhere.example/~/+/table-splits?table=tennis&class=BCDFGH"

[stops.lab]
show = "one-tree"
"""


def titles(desk):
    return desk.texts(".plan li > button")


def presenting():
    return lecturer("Monday").upload("mine.toml", FILE.encode()).press("Present this plan")


def test_a_plan_is_copied_changed_and_outlives_the_tab():
    desk = (
        Device("teach")
        .press("Make it my own")
        .press("Rename the plan")
        .submit("Save", name=HOSTILE)
    )
    first, second, third, *others = titles(desk)
    desk.press(f"Move down: {first}").press(f"Edit: {third}").submit("Drop this stop")
    desk.press("Add a question").submit(
        "Save the stop", question="Why?", options="a\n\nb\n", right="3"
    )
    assert "one of the options" in desk.text("dialog .trouble") and desk.text("textarea") == "a b"
    desk.submit("Save the stop", right="b", notes="*wait*\nthen go").press("Add a page")
    assert "no page of Forest Lab" in desk.submit(
        "Save the stop", show="https://example.org/"
    ).text(".trouble")
    desk.submit("Save the stop", show="http://localhost:8501/table-bags?seed=4")
    lab = Device("one-tree?relabel=6", desk.keys).press("Share").press(HOSTILE)
    assert "It is the last stop" in lab.text("dialog")

    elsewhere = opening(desk.submit("Start a class").press("Recovery link").text(".secret pre"))
    elsewhere.choose("Plan", HOSTILE)
    assert titles(elsewhere) == [second, first, *others, "Why?", "Bags", lab.text(".step h2")]
    assert "*wait*" in elsewhere.text(".plan")
    file = elsewhere.press("Download").downloads["plan.toml"]
    colleague = Device("teach").upload("plan.toml", b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n"))
    assert colleague.text(".plan ol") == elsewhere.text(".plan ol")
    assert colleague.click(".plan li:last-child > button").settings.relabel == 6
    assert HOSTILE not in Device(f"teach?plan={desk.query['plan']}").text()
    assert "No class has this code" in Device(f"join?class={desk.query['plan']}").text()


@pytest.mark.parametrize("plan", BUILT_IN.values())
def test_a_plan_reads_back_from_its_file(plan):
    assert logic.read(logic.write(plan), as_target) == {"lecture": plan}
    assert len(titles(Device("teach").upload("plans.toml", (DATA / "plans.toml").read_bytes()))) > 1


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('right = "b"', 'rihgt = "b"', "Line 9: There is no such key as `rihgt`."),
        ('title = "Mine"', 'title = "Mine"\nshow = 1', "Line 4: There is no such key as `show`."),
        ("[stops.lab]", "[stop.lab]", "Line 19: There is no such key as `stop`."),
        ('"one-tree"', '"two-trees"', "Line 20: That link leads to no page"),
        ('["yes", "no"]', '["yes", 2]', "Line 14: Expected text in quotes, got a whole number."),
        ('["yes", "no"]', '["yes"]', "Line 12: A question needs 2 to 6 options"),
        ('right = "b"', 'right = "d"', "Line 6: The right answer must be one"),
        ("lab = 3", "lob = 3", "Line 4: The file has no [stops.lob]."),
        (", lab = 3", "", "Line 19: No plan lists `lab`"),
        ('"one-tree"', '"www.example.org/"', "Line 20: That link leads to no page"),
        ("lab = 3", "lab = 999", "Line 4: A stop takes 0 to 180 minutes."),
        ('show = "one-tree"', "", "Line 19: A stop needs `show`"),
        ("Coffee?", "?" * 201, "Line 12: Shorten the question"),
        ('"Coffee?"', '"Coffee?', "at line 13"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_changes_nothing(old, new, says):
    desk = Device("teach").upload("mine.toml", FILE.encode())
    assert says in desk.upload("bad.toml", FILE.replace(old, new).encode()).text(".trouble")
    assert len(desk.find(".plan option")) == len(BUILT_IN) + 1 and len(titles(desk)) == 4


def test_own_questions_are_asked_kept_as_totals_and_stay_text():
    leader = presenting()
    phones = [student(leader).press(option) for option in ("*a*", "*a*", "b")]
    assert phones[0].text(".asked") == HOSTILE
    assert not leader.turn().find(".right") and not phones[0].redraw().find(".right")
    assert leader.turn().texts(".right .votes") == ["1"]
    assert phones[2].redraw().text(".verdict") == "Right."
    leader.turn()
    phones[0].redraw().press("no")
    assert leader.turn().turn().find("iframe")[0]["src"] == "./table-splits?table=tennis"
    assert phones[0].redraw().button("Try it yourself")["href"].endswith("table=tennis")
    leader.turn().press("Ask").submit("Ask the room", question="Clear?", options="yes\nno")
    phones[1].redraw().press("no")
    assert leader.turn().choose("The right answer", "no").choose("The right answer", "yes").texts(
        ".right .votes"
    ) == ["0"]

    desk = Device("teach", leader.keys).press("Totals")
    assert desk.text(".panel h2") == "Monday: 3 students"
    assert desk.text(".polls .note").startswith("The commonest wrong answer: “*a*”. Its lab:")
    assert [each["href"] for each in desk.find(".polls a")] == [
        "./gini?step=best",
        "./one-tree?relabel=6",
    ]
    assert desk.press("Download CSV").downloads["polls.csv"].decode().splitlines()[1:] == [
        f'"Monday",1,"\'{HOSTILE}","*a*",2,"no"',
        f'"Monday",1,"\'{HOSTILE}","b",1,"yes"',
        f'"Monday",1,"\'{HOSTILE}","c",0,"no"',
        '"Monday",2,"Coffee?","yes",0,""',
        '"Monday",2,"Coffee?","no",1,""',
        '"Monday",3,"Clear?","yes",0,"yes"',
        '"Monday",3,"Clear?","no",1,"no"',
    ]
    assert stored(desk).present[1].work == {"votes": {"2": None, "3": 1}}


@pytest.mark.parametrize("presses", range(1, 4))
@pytest.mark.parametrize("own", [True, False])
def test_page_up_takes_back_each_page_down(own, presses):
    leader = presenting() if own else lecturer().go("one-tree?present=1").press("Guess")
    phone = student(leader).click(".options button")
    screens = []
    for _ in range(presses):
        screens.append((leader.redraw().text(), leader.settings, phone.redraw().text()))
        leader.turn()
    while screens:
        leader.turn("previous")
        assert (leader.text(), leader.settings, phone.redraw().text()) == screens.pop()


def test_no_run_of_keys_loses_a_vote():
    for keys in itertools.product(("next", "previous"), repeat=5):
        leader = presenting()
        student(leader).press("c")
        leader.send(*({"page": None, "to": key, "values": {}} for key in keys))
        room = stored(leader)
        assert room.totals(room.stage.polls[0]) == (0, 0, 1), keys


def test_a_question_that_was_put_away_comes_back_and_an_answered_one_can_be_asked_again():
    leader = lecturer().go("one-tree?present=1").press("Guess")
    phone = student(leader).press(MOVES)
    assert not leader.turn("previous").find(".poll") and not phone.redraw().find(".poll")
    assert leader.press("Guess").text(".turnout") == "1 of 1 have answered"
    leader.turn().turn().press("Ask again")
    assert (leader.settings.relabel, leader.text(".turnout")) == (0, "0 of 1 have answered")
    assert not leader.find(".right") and phone.redraw().find(".options")


def test_the_clicker_only_closes_the_qr_code_and_stopping_closes_the_question():
    leader = presenting()
    phone = student(leader)
    assert not leader.press(leader.query["class"]).turn().find("dialog, .votes")
    leader.press("Stop presenting")
    assert not phone.redraw().find(".poll")
    leader.go("one-tree?present=1").press("Guess")
    assert phone.redraw().find(".poll")
    leader.go("teach")
    assert not phone.redraw().find(".poll")


def test_a_question_typed_on_the_spot_can_be_fetched_back():
    leader = lecturer().go("gini?present=1").press("Ask")
    student(leader.submit("Ask the room", question="Clear?", options="yes\nno")).press("no")
    assert (
        leader.turn("previous").press("Ask").press("Clear?").text(".turnout").startswith("1 of 1")
    )


def test_what_is_made_through_a_recovery_link_reaches_its_sender():
    laptop = lecturer("Monday")
    hall = opening(laptop.press("Recovery link").text(".secret pre"))
    hall.press("Another class").submit("Start a class", name="Tuesday")
    assert "Tuesday" in laptop.press("Close").text(".earlier")


def test_the_desk_and_a_phone_find_their_class_again():
    leader = lecturer("Monday")
    code, phone = leader.query["class"], student(leader)
    leader.set(step="homework").press("Tick all: Drills").submit("Get the link").set(step="lecture")
    assert leader.text(".class-code") == Device("teach", leader.keys).text(".class-code") == code
    shared = leader.go("gini").press("Share").texts("dialog pre")
    assert shared[0].endswith(f"class={code}") and code not in shared[1]
    assert Device(shared[0].rpartition("/")[2]).press(f"Join class {code}").find("[data-after]")
    again = Device("join", phone.keys, made=phone.view["made"]).press("Go back to Monday")
    assert "You are student 1" in again.text()


def test_a_following_phone_shows_the_projectors_picture():
    leader = lecturer().go("one-tree?present=1")
    phone = student(leader)
    for relabel in (6, 0):
        leader.send({"values": {"relabel": relabel}})
        assert phone.redraw().text(".mirror") == open_page(f"one-tree?relabel={relabel}").text(
            ".stage"
        )


def test_a_rehearsal_leaves_no_trace():
    leader = presenting()
    for _ in range(5):
        leader.turn()
    leader.press("Stop presenting").go(f"teach?plan={leader.query['plan']}").press(
        "Present this plan"
    )
    assert student(leader).text(".asked") == HOSTILE
    assert leader.turn().turn().turn().text(".turnout") == "0 of 1 have answered"
    assert len(stored(leader).stage.polls) == 2


def test_a_view_of_the_desk_asks_the_database_once_for_what_the_browser_leads(hall, monkeypatch):
    desk = lecturer("Monday").press("Make it my own")
    asked, led_by = [], hall.store.led_by
    monkeypatch.setattr(hall.store, "led_by", lambda keys: asked.append(keys) or led_by(keys))
    again = Device("teach", desk.keys)  # its address names no class, so the desk looks for one
    assert "Monday" in again.text(".panel h2") and "(copy)" in again.text(".plan select")
    assert len(asked) == 1
