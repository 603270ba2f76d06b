"""Homework through its pages: who is who, and what reaches the gradebook."""

import csv
import io
import re

import pytest

from labs import progress
from labs.cases.tables import cause_of
from labs.classes import report
from labs.classes.homework import problem_for
from labs.interview.drills import DRILLS, pose
from labs.progress import Event
from pages.parts.classes import tasks
from tests.pages.classes import HOSTILE, Device, opening, stored

pytestmark = pytest.mark.usefixtures("hall")
CHECK = "check:gini-half"


def homework(*asked, **details):
    leader = Device("teach?step=homework")
    asked = asked or ("step:gini/best", "check:gini-half", "drill:gini")
    leader.send({"to": "tick", "values": dict.fromkeys(asked, 1)})
    return leader.submit("Get the link", **details)


def test_homework_is_reported_from_progress_events_to_its_lecturer_alone():
    leader, check = homework(), tasks.catalog()["check:gini-half"].check
    link, wrong = f"join?class={leader.query['class']}", next(iter(check.wrong))
    phone = Device(link)
    assert "Your lecturer will see your name" in phone.text()
    phone.submit(name=HOSTILE).press(wrong).press(check.right).click(".tasks a")
    assert phone.press("Back to the homework").text(".standing") == "2 of 3 tasks done."
    room = stored(leader)
    blanks = pose("gini", problem_for(room, room.present[0], "gini")).blanks
    phone.submit(**{f"blank-{at}": f"{each.value:.4f}" for at, each in enumerate(blanks)})
    assert "You have finished" in phone.reloaded().text(".standing")
    other = Device(link).submit(name="Second")

    assert leader.redraw().text(".report h2") == "1 of 2 students finished"
    assert f"1 × “{wrong}”" in leader.text(".report") and "Its lab: " in leader.text(".report")
    assert HOSTILE not in leader.text()
    assert leader.press("Names and results").texts("tbody th") == [HOSTILE, "Second"]
    lines = leader.press("Download CSV").downloads["homework.csv"].decode().splitlines()
    assert lines[1].startswith(f'"\'{HOSTILE}","yes",3,1,"opened","wrong","right","",2,3,')

    stranger = homework().go(f"teach?step=homework&class={room.code}")
    for tab in (other, other.reloaded().go("teach?step=homework"), stranger):
        assert "=1+1" not in tab.markup and not tab.find(".report")
    assert "=1+1" not in leader.go("teach?step=homework&present=1").markup


def test_progress_files_are_reported_with_no_class(hall):
    def exported(right):
        return progress.write([Event(1, "check", "gini-half", right, "[x](y)")]).encode()

    desk = Device("teach?step=homework", keys=[])
    for name, data in (("a", exported(True)), ("a", exported(True)), ("a", exported(False))):
        desk.upload(f"{name}.json", data)
    assert "notes.json: This file is damaged" in desk.upload("notes.json", b"{").text(".trouble")
    assert desk.press("Names and results").texts("tbody th") == ["a", "a (2)"]
    assert desk.text(".report h2") == "1 of 2 students finished"
    assert "1 × “[x](y)”" in desk.text(".report") and hall._store is None


def link_of(leader):
    return f"join?class={leader.query['class']}"


def rows(leader, button="Download CSV", file="homework.csv"):
    text = leader.redraw().press(button).downloads[file].decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def solve_the_drill(tab):
    room = stored(tab)
    blanks = pose("gini", problem_for(room, room.seat(tab.keys), "gini")).blanks
    return tab.submit(**{f"blank-{at}": f"{each.value:.4f}" for at, each in enumerate(blanks)})


def answer(tab, right=True):
    check = tasks.catalog()[CHECK].check
    return tab.press(check.right if right else next(iter(check.wrong)))


def private_code(tab):
    code = tab.press("Your private code").text(".private-code")
    tab.press("Close")
    return code


def test_a_student_with_two_devices_is_one_finished_row():
    leader = homework()
    phone = solve_the_drill(answer(Device(link_of(leader)).submit(name="Student A")))
    leader.set(joining=0)
    laptop = Device(link_of(leader))
    assert "not a private code" in laptop.submit("Carry on", private="Student A").text(
        "form .trouble"
    )
    laptop.submit("Carry on", private=private_code(phone).lower().replace("-", " "))
    assert laptop.text(".standing") == "2 of 3 tasks done." and not laptop.find("form, .options")
    laptop.click(".tasks a").press("Back to the homework")
    assert phone.wakes and "You have finished" in phone.redraw().text(".standing")
    assert [(row["name"], row["finished"], row["score"]) for row in rows(leader)] == [
        ("Student A", "yes", "3")
    ]


@pytest.mark.parametrize(
    "choice",
    [
        "It is their own device: keep their progress",
        "It is a shared computer: erase their progress",
    ],
)
def test_two_students_at_one_computer_are_two_and_see_nothing_of_each_other(choice):
    leader, later = homework(), homework()
    computer = solve_the_drill(
        answer(answer(Device(link_of(leader)).submit(name="Student A"), False))
    )
    code, before = private_code(computer), set(computer.stored)
    computer.go(link_of(later)).submit(name="Student A").go(link_of(leader))
    computer.press("Not you?").forget().press(choice).submit(name="Student B")
    assert "Student A" not in computer.go(link_of(later)).markup
    computer.go(link_of(leader))
    assert (before <= computer.stored) == ("keep" in choice)
    for tab in (computer, computer := computer.reloaded()):
        assert tab.text(".standing") == "0 of 3 tasks done." and "Student A" not in tab.markup
        assert not tab.find(".options .right, .options .wrong, .working")
    answer(computer)
    assert [(row["name"], row[CHECK], row["drill:gini"]) for row in rows(leader)] == [
        ("Student A", "wrong", "right"),
        ("Student B", "right", ""),
    ]
    computer.press("Not you?").press(choice).submit("Carry on", private=code)
    assert computer.text(".who b") == "Student A" and "2 of 3" in computer.text(".standing")
    assert "0 of 3" in computer.go(link_of(later)).submit(name="Student C").text(".standing")
    assert [row[CHECK] for row in rows(later)] == ["wrong", ""]


def test_a_check_that_a_tab_answered_before_it_carried_on_can_be_answered_again():
    leader = homework(CHECK)
    code = private_code(Device(link_of(leader)).submit(name="Student A"))
    laptop = answer(Device("gini?step=best")).go(link_of(leader)).submit("Carry on", private=code)
    assert "You have finished" in answer(laptop).text(".standing")


def test_a_name_opens_nothing_and_the_lecturer_merges_doubles():
    leader = homework()
    phone = answer(answer(Device(link_of(leader)).submit(name="Student Aleph"), False))
    laptop = Device(link_of(leader)).submit(name="aleph, studnet")
    assert "0 of 3" in laptop.text(".standing")
    solve_the_drill(answer(laptop))
    code = private_code(laptop)
    Device(link_of(leader)).submit(name="Someone Else")
    leader.redraw().press("Names and results").press("Merge…").submit("Merge", other=2)
    assert [(row["name"], row[CHECK], row["drill:gini"]) for row in rows(leader)] == [
        ("Student Aleph", "wrong", "right"),
        ("Someone Else", "", ""),
    ]
    third = Device(link_of(leader)).submit("Carry on", private=code)
    assert {tab.redraw().text(".standing") for tab in (phone, laptop, third)} == {
        "2 of 3 tasks done."
    }


def test_a_name_can_be_mended_and_a_removed_student_let_back_in():
    leader = homework(CHECK, asks_id="on")
    phone = Device(link_of(leader)).submit(name="Studnet A")
    assert phone.text(".trouble") == "Type the student ID."
    answer(phone.submit(id="007")).press("Change the name").submit("Save", name="Student A")
    leader.redraw().press("Names and results").press("Change student 1").submit("Rename", id="008")
    assert phone.redraw().text(".who b") == "Student A 008"
    leader.press("Change student 1").submit("Remove them")
    assert rows(leader) == [] and "removed you" in phone.redraw().text(".trouble")
    assert rows(leader.press("Let them back in")) == []
    assert phone.wakes and "finished" in phone.redraw().submit(name="A", id="9").text(".standing")


def test_late_work_is_marked_and_the_files_have_the_gradebooks_shapes():
    leader = homework(
        CHECK, "drill:gini", name=HOSTILE, due="2999-01-05T17:00", zone=60, asks_id="on"
    )
    phone = answer(Device(link_of(leader)).submit(name="Student A", id="007"))
    assert "Due 5 Jan 2999 at 17:00 (UTC+01:00)" in phone.text() and HOSTILE in phone.text("h2")
    [row] = rows(leader)
    assert [row[name] for name in ("student ID", "score", "most possible", "late")] == [
        "007",
        "1",
        "2",
        "no",
    ]
    assert re.fullmatch(r"20\d\d-\d\d-\d\d \d\d:\d\d:\d\d\+01:00", row["time"])
    leader.press("Title and due time").submit("Save", name="Week 1", due="2020-01-01T09:00")
    assert rows(leader)[0]["late"] == "yes"
    assert leader.press("CSV for Canvas").downloads["canvas.csv"].decode().splitlines() == [
        '"Student","ID","SIS User ID","SIS Login ID","Section","Week 1"',
        '"Points Possible","","","","",2',
        '"Student A","","007","007","",1',
    ]


def test_a_stage_a_case_and_a_deeper_step_can_be_set():
    leader = homework("step:more-trees/trees", "code:gini", "case:leak")
    phone = Device(link_of(leader)).submit(name="Student A")
    assert "leak" not in phone.markup.lower()
    step, _, case = (each["href"][2:] for each in phone.find(".tasks a"))
    assert cause_of(int(case.partition("=")[2])) == "leak"
    phone.go(step).go(case).click('[data-to*="leak"]').go("join")
    phone.stored |= {Event(at, "code", "gini", right) for at, right in ((1, False), (2, True))}
    assert "You have finished" in phone.reloaded().text(".standing")
    assert rows(leader)[0]["score"] == "3"


def test_an_assistants_link_shows_one_class_changes_nothing_and_can_be_revoked():
    leader = homework()
    answer(Device(link_of(leader)).submit(name="Student A"))
    code = leader.query["class"]
    other = (
        Device("teach?step=homework", leader.keys).press("Tick all: Drills").submit("Get the link")
    )
    Device(link_of(other)).submit(name="Student B")
    leader.redraw().press("Names and results").press("Change student 1")
    lecturers = set(leader.tab.drawn.handlers)
    link = leader.press("Close").press("Assistant’s link").text(".secret pre")
    assistant, before = opening(link), stored(leader)
    assert leader.keys[0] not in link
    assert assistant.press("Names and results").texts("tbody th") == ["Student A"]
    assert rows(assistant) == rows(leader) and not assistant.find(".tools, .earlier, dialog")
    for name in lecturers | {f"delete {code}", f"revoke {code}"}:
        assistant.send({"to": name, "values": {"joining": 0, "name": "x", "open": 1}})
    assert stored(leader) == before
    assert not assistant.go(f"teach?step=homework&class={other.query['class']}").find(".report")

    assistant.go(f"teach?step=homework&class={code}").wakes = 0
    new = leader.press("Revoke it").text(".secret pre")
    assert assistant.wakes and not assistant.redraw().find(".report")
    assert not opening(link).find(".report") and opening(new).find(".report")


@pytest.mark.parametrize("by_its_maker", [True, False])
def test_a_revoked_recovery_link_is_dead_also_for_what_is_made_later(by_its_maker):
    maker = homework()
    assistants = maker.press("Assistant’s link").text(".secret pre")
    link = maker.press("Close").press("Recovery link").text(".secret pre")
    finder, revoker = opening(link), maker if by_its_maker else opening(link).press("Recovery link")
    new = revoker.press("Revoke it").text(".secret pre")
    assert revoker.find(".report") and opening(new).find(".tools")
    assert not finder.redraw().find(".report, .earlier") and not opening(assistants).find(".report")
    assert maker.go("teach").submit("Start a class").find(".invitation")
    assert not finder.go("teach").find(".invitation, .earlier")


def test_a_worksheet_has_fresh_numbers_and_a_key_that_fits_them():
    leader = homework(CHECK, *(f"drill:{kind}" for kind in DRILLS)).press("Print a worksheet")
    check, sheets = tasks.catalog()[CHECK].check, set()
    for _ in range(3):
        sheet, key = (each.select(":scope > ol > li") for each in leader.find(".worksheet section"))
        assert len(sheet) == len(key) == 1 + len(DRILLS)
        assert sheet[0].select("li")["ABCD".index(key[0].text[0])].text == check.right
        assert not any(each.select(".working") for each in sheet)
        sheets.add(str(sheet[1:]))
        leader.press("Fresh numbers")
    assert len(sheets) == 3


def test_each_progress_file_is_marked_once_however_many_came_before(monkeypatch):
    marked, real = [], report.Student.of
    monkeypatch.setattr(report.Student, "of", lambda *told: marked.append(1) or real(*told))
    desk = Device("teach?step=homework", keys=[])
    for number in range(60):
        events = [Event(number, "check", "gini-half", number % 2 == 0, "x")]
        desk.upload(f"{number}.json", progress.write(events).encode())
    assert desk.text(".report h2") == "30 of 60 students finished" and len(marked) == 61
