"""A class through its pages: the projector, the desk and the phones."""

import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from labs.classes import forest
from labs.classes.hall import Hall
from pages.parts.classes import classroom
from pages.parts.lesson import course
from tests import room_by_hand
from tests.browser.harness import ROOT
from tests.pages.classes import Device, lecturer, stored, student

MOVES, CHANGES = "Its threshold moves", "Its feature changes"
pytestmark = pytest.mark.usefixtures("hall")


def asking():
    return lecturer().go("one-tree?present=1").press("Guess")


def test_a_poll_hides_its_tally_can_be_asked_again_and_ends_in_the_experiment():
    leader = asking()
    one, two, late = (
        student(leader).press("It stays").press(MOVES),
        student(leader),
        student(leader),
    )
    two.press(CHANGES)
    leader, one = leader.reloaded(), one.reloaded()
    assert leader.text(".turnout") == "2 of 3 have answered"
    assert not leader.find(".votes, .ballot [style]") and not two.find(".votes")
    assert one.texts("[aria-pressed=true]") == [MOVES]

    assert leader.turn().texts(".votes") == ["0", "1", "1"]
    assert "You did not answer" in late.press(CHANGES).text()
    assert "closed before" in late.text(".trouble")
    assert not stored(leader).stage.poll.right

    leader.press("Ask again")
    assert not one.redraw().find("[aria-pressed=true]")
    one.press(MOVES)
    assert leader.turn().texts(".votes") == ["0", "1", "0"]
    assert leader.texts(".was") == ["0 →", "1 →", "1 →"]
    assert leader.turn().settings.relabel == 4
    assert one.redraw().text(".verdict") == "Right." and one.text(".why") == leader.text(".why")
    leader.turn()
    assert "On the projector: A crowd" in one.redraw().text()


@pytest.mark.sweep
@pytest.mark.parametrize(
    "entry", dict.fromkeys(place.entry for place in course.PATH), ids=lambda entry: entry.folder
)
def test_every_guess_and_check_of_the_course_can_be_put_to_the_room(entry):
    leader, lesson = lecturer(), entry.module().lesson
    phone = student(leader)

    def is_answered():
        phone.redraw().click(".options button")
        leader.turn().turn()
        return phone.redraw().text(".verdict") in ("Right.", "Not this time.")

    for place in course.places(entry):
        leader.go(f"{entry.path}?step={place.step}&present=1")
        assert lesson.steps[place.step].title == phone.redraw().text("h2")
        if lesson.steps[place.step].guess:
            leader.press("Guess")
            assert is_answered(), place.id
            leader.press("Close")
    for number, check in enumerate(getattr(lesson, "checks", ()), 1):
        leader.press("Ask").click(f".questions > button:nth-child({number})")
        assert is_answered() and len(leader.find(".ballot .right")) == 1, check.id
        leader.press("Close")


def test_a_vote_wakes_the_projector_alone_and_waiting_asks_the_database_nothing(hall, monkeypatch):
    leader = asking()
    voter, other = student(leader), student(leader)
    leader.redraw().wakes = 0
    voter.press(MOVES)
    assert (leader.wakes, voter.wakes, other.wakes) == (1, 0, 0)
    leader.turn().turn().press("Close")
    assert other.wakes
    other.redraw().wakes = 0
    student(leader)
    assert other.wakes == 0
    leader.set(credit=700)
    asker, load, asked = threading.current_thread(), hall.store.load, []

    def noted(*arguments):
        asked.append(threading.current_thread())
        return load(*arguments)

    monkeypatch.setattr(hall.store, "load", noted)
    assert other.redraw().press("Try it yourself").settings.credit == 700
    assert asker not in asked


@pytest.mark.parametrize("phones", [24, pytest.param(300, marks=pytest.mark.sweep)])
def test_a_hall_that_votes_at_once_loses_and_doubles_nothing(phones):
    leader = asking()

    def take_part(number):
        phone = student(leader)
        first, last = (phone.click_on(phone.find(".options button")[at]) for at in (0, number % 3))
        phone.send(first, last, last)

    with ThreadPoolExecutor(24) as pool:
        list(pool.map(take_part, range(phones)))
    assert leader.turn().texts(".votes") == [str(phones // 3)] * 3


def test_a_phone_that_grows_a_tree_is_woken_only_when_the_class_moves_on_and_then_once():
    leader = lecturer().go("teach?step=forest&present=1")
    phone, neighbour = student(leader), student(leader)
    leader.send({"values": {"newcomer": 3}})
    neighbour.press("Split here")
    assert phone.wakes == 0
    leader.go("teach?step=vote&present=1")
    student(leader)
    assert phone.wakes == 1
    phone.redraw()
    leader.send({"values": {"newcomer": 4}})
    assert phone.wakes == 2


def test_a_hall_that_comes_back_at_once_reads_its_class_once(hall, monkeypatch, tmp_path):
    code, loads = student(lecturer()).query["class"], []
    restarted = Hall(f"sqlite:///{tmp_path}/classes.sqlite")

    def slowly(code, known=None):
        time.sleep(0.05)
        loads.append(code)
        return hall.store.load(code)

    monkeypatch.setattr(restarted.store, "load", slowly)
    with ThreadPoolExecutor(8) as pool:
        rooms = list(pool.map(lambda _: restarted.find(code, ()), range(8)))
    assert loads == [code] and {each.code for each in rooms} == {code}


def test_a_phone_explores_and_is_called_back():
    leader = lecturer().go("one-tree?present=1")
    phone = student(leader).press("Try it yourself").go("gini").reloaded()
    assert "present" not in phone.query and phone.text(".way-back") == "Back to the class"
    leader.press("Guess")
    assert phone.wakes
    assert phone.redraw().press("The class needs you: go back").find(".options")


def test_a_learner_who_joins_nothing_never_meets_the_database(hall):
    tab = Device("", keys=[])
    for target in ("gini", "gini?present=1", "join", "teach", "teach?step=homework"):
        tab.go(target)
    Device("gini")
    assert hall._store is None
    loading = "import sys, pages.parts.host, pages.start; sys.exit('sqlalchemy' in sys.modules)"
    subprocess.run([sys.executable, "-c", loading], cwd=ROOT, check=True)


def test_a_typed_code_is_forgiving_and_a_wrong_one_is_explained():
    code, phone = lecturer().query["class"], Device("join")
    assert "No class has this code" in phone.submit(code="<b>").text(".trouble")
    assert "class" not in phone.query
    assert "You are in" in phone.submit(code=f" {code[:3].lower()}-{code[3:]}").press("Join").text()
    phone.press("Another class")
    for _ in range(classroom.MOST_WRONG_CODES):
        phone.submit(code="BBBBBB")
    assert "Reload the page" in phone.text(".trouble")


def test_the_bags_on_the_projector_are_those_on_the_phones():
    leader = lecturer().go("teach?step=bags&present=1")
    one, two, partial = (student(leader) for _ in range(3))
    partial.press("Draw one")
    click = one.press("Draw one").click_on(one.button("Fill the bag"))
    seen = [set(one.send(click, click).reloaded().texts(".bag .chip"))]
    seen += [
        set(two.press(name).texts(".bag .chip")) for name in ("Fill the bag", "Fill another bag")
    ]
    sizes = [len(each) for each in seen]
    assert leader.redraw().texts(".room-bar") == [str(sizes.count(n) or "") for n in range(1, 9)]
    assert f"3 bags saw {sum(sizes) / 24:.1%}" in leader.sentence
    assert "53 bags, 50 of them computed" in leader.press("Add 50 computed bags").sentence


def test_the_rooms_forest_is_made_of_the_phones_trees():
    leader = lecturer().go("teach?step=forest&present=1")
    full, small, idle = (student(leader) for _ in range(3))
    while full.find(".grip"):
        full.press("Split here")
    click = small.click_on(small.button("Split here"))
    small = small.send(click, click).press("Split here").press("Undo").reloaded()
    assert "With 1 split," in small.sentence
    assert leader.redraw().texts(".grove li") == ["1", "2", *["computed"] * 13]

    room = stored(leader)
    members = forest.forest_of(room.seed, forest.planted(room)).members
    leader.set(step="vote").press("Next newcomer")
    assert "stays as it is" in idle.press("Split here").text(".trouble")
    said = [room_by_hand.answer(each, forest.draw_rows(room.seed)[1].X[1]) for each in members]
    assert leader.texts(".room-vote span") == [f"{said.count(0)} not repaid", f"{sum(said)} repaid"]
    assert small.redraw().text(".own-part") == f"Your tree says {'not ' * (not said[1])}repaid."

    each, together, (wrong, judged) = room_by_hand.results(members)
    assert f"error is {together:.1%}" in leader.set(step="errors").sentence
    assert f"{wrong} of {judged} training rows" in leader.sentence
    assert f"{each[0]:.1%}" in full.redraw().text(".own-part")
    assert idle.redraw().sentence == leader.sentence and "You have no tree" in idle.text()


def test_the_code_gives_no_control():
    leader = asking()
    phone = student(leader)
    before = stored(leader)
    phone.go("one-tree?present=1").press("Guess").turn().turn().go("teach?step=forest&present=1")
    assert not phone.go("teach").find(".panel .tools, .invitation")
    for name in (f"{verb} {before.code}" for verb in ("delete", "joining")):
        phone.send({"to": name, "values": {"joining": 0}})
    assert stored(leader) == before


def test_the_lecturer_closes_joining_removes_and_deletes():
    leader = lecturer()
    phone = student(leader)
    leader.set(joining=0)
    late = Device(f"join?class={leader.query['class']}")
    assert "closed joining" in late.text(".trouble")
    leader.set(joining=1).press("Students").press("Change student 1").submit("Remove them")
    assert phone.wakes and "removed you" in phone.redraw().text(".trouble")
    assert late.wakes and "You are student 2" in late.redraw().press("Join").text()
    leader.press("Delete").press("Delete it")
    assert "No class has this code" in late.redraw().text(".trouble")
    assert leader.find(".panel .primary") and not leader.find(".earlier, .trouble")


def test_the_key_is_drawn_only_on_request_and_never_presented():
    leader = lecturer()
    key, code = leader.keys[0], leader.query["class"]
    assert key not in str(leader.view)
    assert leader.press("Recovery link").text(".secret pre").endswith(f"class={code}#key={key}")
    assert key not in str(leader.go("teach?present=1").view)
    elsewhere = Device("teach", ["b" * 32, key])
    assert elsewhere.text(".class-code") == code
