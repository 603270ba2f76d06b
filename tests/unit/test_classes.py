"""The store and the rules of a class, on SQLite and on PostgreSQL."""

import csv
import io
import json
import random
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sql

from labs.classes import bags, forest, hall, homework, store
from labs.classes import room as rules
from labs.classes.hall import Hall
from labs.classes.plans import Plan, Stop
from labs.classes.report import Report
from labs.classes.stage import Poll, Stage
from labs.classes.typed import Refusal
from labs.progress import Event
from tests.browser.harness import free_port
from tests.postgres import postgres

FIXTURES = Path(__file__).with_name("fixtures")
LECTURER, POLL = ["a" * 32], Poll("guess", "Which?", ("x", "y", "z"))
PATIENCE = 60


def phone(number):
    return [f"{number:032x}"]


@pytest.fixture(scope="module")
def postgres_url():
    with postgres() as url:
        yield url


@pytest.fixture
def file(tmp_path):
    return tmp_path / "new" / "classes.sqlite"


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.sweep)])
def url(request, file):
    local = request.param == "sqlite"
    return f"sqlite:///{file}" if local else request.getfixturevalue("postgres_url")


def do(here, room, change, *arguments):
    return here.change(room, lambda latest: change(latest, *arguments))


def asking(here):
    return do(here, here.create(LECTURER), rules.direct, LECTURER, lambda now: now.asking(POLL))


def totals(room):
    return room.totals(room.stage.poll)


def bytes_of(file):
    return b"".join(each.read_bytes() for each in file.parent.iterdir())


def test_nothing_is_made_until_a_class_is(file):
    here = Hall(f"sqlite:///{file}")
    with pytest.raises(Refusal, match="No class has this code"):
        here.find("BCDFGH", phone(1))
    assert here.store.led_by(LECTURER) == [] and not file.parent.exists()
    here.create(LECTURER)
    assert file.exists()


def test_two_replicas_lose_and_double_no_vote(url):
    replicas = Hall(url), Hall(url)
    room = asking(replicas[0])

    def take_part(number):
        for turn in (0, 1):
            do(replicas[turn], room, rules.join, phone(number))
        for turn, option in enumerate((0, number % 3)):
            do(replicas[(number + turn) % 2], room, rules.vote, phone(number), 1, option)

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(take_part, range(31)))
    restarted = Hall(url).find(room.code, LECTURER)
    assert totals(restarted) == (11, 10, 10)
    assert [seat.number for seat in restarted.present] == list(range(1, 32))


def test_a_replica_learns_of_anothers_change_and_deletion(url):
    here, there, woken = Hall(url), Hall(url), threading.Event()
    room = asking(there)
    here.watch("tab", here.find(room.code, []), lambda each: len(each.present), woken.set)
    do(there, room, rules.join, phone(1))
    assert woken.wait(PATIENCE) and here.find(room.code, []).seat(phone(1))
    woken.clear()
    there.delete(room, LECTURER)
    assert woken.wait(PATIENCE)
    with pytest.raises(Refusal, match="No class"):
        here.find(room.code, LECTURER)


def test_a_vote_after_the_close_is_refused_even_on_a_replica_that_lags(url):
    here, there = Hall(url), Hall(url)
    room = do(here, asking(here), rules.join, phone(1))
    do(there, room, rules.direct, LECTURER, lambda now: now.with_poll(1, phase="tally"))
    with pytest.raises(Refusal, match="closed"):
        do(here, room, rules.vote, phone(1), 1, 0)
    assert totals(there.store.load(room.code)) == (0, 0, 0)


def test_neither_the_code_nor_a_seat_nor_another_class_gives_control(url):
    here = Hall(url)
    room, other = do(here, asking(here), rules.join, phone(1)), here.create(phone(2))
    for keys in ([], phone(1), phone(2), [room.code], [room.key_hash], [room.assistants_key]):
        for change, argument in (
            (rules.direct, Stage.show),
            (rules.amend, lambda _: {"joining": False}),
            (rules.let_in, 1),
            (homework.merge, (1, 2)),
            (rules.remove, 1),
        ):
            with pytest.raises(Refusal, match="Only the browser"):
                do(here, room, change, keys, argument)
        with pytest.raises(Refusal, match="Only the browser"):
            here.delete(room, keys)
    for keys in (phone(2), [room.present[0].id], phone(3) + phone(1)):
        with pytest.raises(Refusal, match="not in this class"):
            do(here, room, rules.vote, keys, 1, 0)
    assert here.store.load(room.code) == room
    assert here.store.load(other.code).seats == {}
    assert [each.code for each in here.store.led_by(phone(2))] == [other.code]


def test_keys_are_not_stored_and_removed_names_leave_the_files(file):
    here = Hall(f"sqlite:///{file}")
    room = here.create(LECTURER, tasks=["step:gini/best"])
    for number, name in enumerate(("Student Aleph", "Student Beth"), 1):
        room = do(here, room, rules.join, phone(number), name)
    assert b"Aleph" in bytes_of(file)
    assert not any(keys[0].encode() in bytes_of(file) for keys in (LECTURER, phone(1)))
    here.remove(room, LECTURER, 1)
    assert b"Aleph" not in bytes_of(file) and b"Beth" in bytes_of(file)
    with pytest.raises(Refusal, match="removed you"):
        do(here, room, rules.join, phone(1), "Again")
    here.delete(room, LECTURER)
    assert b"Beth" not in bytes_of(file)


@pytest.fixture
def empty(url):
    """The same database, with no tables."""
    engine = sql.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    if engine.name == "sqlite":
        Path(engine.url.database).parent.mkdir()
    with engine.begin() as db:
        for table in ("seats", "classes", "format", "revoked"):
            db.exec_driver_sql(f"DROP TABLE IF EXISTS forest_lab_{table}")
    yield engine
    engine.dispose()


@pytest.fixture
def clock(monkeypatch):
    began = store._now()
    return lambda days: monkeypatch.setattr(store, "_now", lambda: began + days * store.DAY)


def test_an_idle_class_expires_and_a_used_one_and_a_plan_stay(url, empty, clock):
    here = Hall(url)
    made = [here.create(LECTURER), here.create(LECTURER), here.create(LECTURER, plan=Plan("p"))]
    for day in range(0, 99, 7):
        assert all(here.store.load(each.code) for each in made)
        clock(day)
        do(here, made[1], rules.join, phone(1))
    assert [bool(here.store.load(each.code)) for each in made] == [False, True, True]


@pytest.mark.parametrize("readings", [[365], [365, 366, 400], [-365, 0], [365, 0] * 20])
def test_a_wrong_clock_erases_nothing(url, empty, clock, readings):
    old = Hall(url).create(LECTURER)
    for day in range(7, 71, 7):
        clock(day)
        Hall(url).store.load(old.code)
    made = [old]
    for day in readings:
        clock(70 + day)
        made.append(Hall(url).create(LECTURER))
    assert all(Hall(url).store.load(each.code) for each in made)


@pytest.mark.sweep
def test_a_frozen_replica_does_not_hang_the_votes(postgres_url):
    frozen, here, inside, thaw = (
        Hall(postgres_url),
        Hall(postgres_url),
        threading.Event(),
        threading.Event(),
    )
    room = do(here, asking(here), rules.join, phone(1))

    def freeze(latest):
        inside.set()
        thaw.wait(PATIENCE)
        return latest

    with ThreadPoolExecutor() as pool:
        stuck = pool.submit(frozen.change, room, freeze)
        assert inside.wait(PATIENCE)
        assert totals(do(here, room, rules.vote, phone(1), 1, 2)) == (0, 0, 1) and not stuck.done()
        thaw.set()
        assert isinstance(stuck.exception(), Refusal)


@pytest.mark.sweep
def test_a_wrong_address_is_named_without_its_password(postgres_url, caplog):
    right = sql.make_url(postgres_url).set(password="hidden")
    for wrong, says in (
        (right.set(port=free_port()), "Nothing answers at the host and port"),
        (right.set(username="nobody"), "refuses the user or the password"),
        (right.set(database="other"), "names does not exist"),
        (right.set(query={"options": "-c default_transaction_read_only=on"}), "read-only"),
    ):
        with pytest.raises(Refusal, match=says) as refused:
            Hall(wrong.render_as_string(hide_password=False)).create(LECTURER)
        assert "hidden" not in caplog.text + str(refused.value)


def test_a_file_that_will_not_do_is_named(tmp_path, monkeypatch):
    (tmp_path / "notes").write_text("Not a database. " * 20)
    for name, says in (("notes", "no SQLite database"), ("notes/below", "cannot be opened")):
        with pytest.raises(Refusal, match=says):
            Hall(f"sqlite:///{tmp_path}/{name}").create(LECTURER)
    here = Hall(f"sqlite:///{tmp_path}/locked")
    only_reading = "PRAGMA query_only=ON"  # file modes do not bind root, who may be running this
    sql.event.listen(here.store._engine, "connect", lambda db, _: db.execute(only_reading))
    with pytest.raises(Refusal, match="read-only"):
        here.create(LECTURER)


def test_what_a_lecturer_stores_is_bounded():
    with pytest.raises(Refusal, match="60 stops"):
        Plan("p", (Stop("a"),) * 61)
    with pytest.raises(Refusal, match="60,000 characters"):
        Plan("p", (Stop("a", show="x" * 8000),) * 8)
    with pytest.raises(Refusal, match="200 questions"):
        Stage(polls=(POLL,) * 200).asking(POLL)


def test_each_limit_is_refused_by_name(file, monkeypatch):
    here = Hall(f"sqlite:///{file}")
    monkeypatch.setattr(rules, "MOST_SEATS", 1)
    monkeypatch.setattr(store, "MOST_CLASSES_EACH", 1)
    monkeypatch.setattr(store, "MOST_CLASSES", 2)
    room = here.create(LECTURER, tasks=["drill:gini"])
    for name, words in ((" \x00\n", "Type the name"), ("x" * 61, "60 characters")):
        with pytest.raises(Refusal, match=words):
            do(here, room, rules.join, phone(1), name)
    do(here, room, rules.join, phone(1), "x" * 60)
    with pytest.raises(Refusal, match="full"):
        do(here, room, rules.join, phone(2), "y")
    with pytest.raises(Refusal, match="This browser has 1"):
        here.create(LECTURER)
    here.create(phone(1))
    with pytest.raises(Refusal, match="This server has 2"):
        here.create(phone(2))


def test_wrong_codes_stop_guessing_but_not_those_who_are_in(file):
    here = Hall(f"sqlite:///{file}")
    room = do(here, here.create(LECTURER), rules.join, phone(1))
    for _ in range(hall.WRONG_CODES_A_MINUTE):
        with pytest.raises(Refusal, match="No class"):
            here.find("AAAAAA", [])
    with pytest.raises(Refusal, match="too many wrong codes"):
        here.find(room.code, phone(2))
    assert here.find(room.code, phone(1)) == here.find(room.code, LECTURER) == room


def test_a_failing_database_is_named_and_its_rows_stay_out_of_the_log(file, caplog):
    here = Hall(f"sqlite:///{file}")
    room = here.create(LECTURER, tasks=["drill:gini"])
    with closing(sqlite3.connect(file)) as db:
        db.execute(
            "CREATE TRIGGER t BEFORE INSERT ON forest_lab_seats BEGIN SELECT RAISE(ABORT, 'Aleph'); END"
        )
    with pytest.raises(Refusal, match="database of classes cannot be used") as refused:
        do(here, room, rules.join, phone(1), "Aleph")
    assert "IntegrityError" in caplog.text and "Aleph" not in caplog.text + str(refused.value)


@pytest.mark.parametrize("setting", ["classes.db", "mysql://a:secret@127.0.0.1/c", "sqlite://"])
def test_a_bad_setting_is_explained(setting):
    with pytest.raises(Refusal, match="FOREST_LAB_DATABASE_URL must begin"):
        Hall(setting).create(LECTURER)


def restore(engine, version):
    """Never edit a fixture. They are SQLite's dumps, which spell a truth as 1 or 0."""
    script = (FIXTURES / f"classes-v{version}.sql").read_text("utf-8")
    with engine.begin() as db:
        for statement in script.split(";\n")[1:-2]:
            db.exec_driver_sql(re.sub(r"(?<=[]}]'),([01]),", r",'\1',", statement))


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_opens_whole(url, empty, version):
    """The numbers that follow from a class's seed are part of the format."""
    restore(empty, version)
    for opened in (Hall(url), Hall(url)):
        live, work = opened.find("BCDFGH", []), opened.find("JKMNPQ", [])
        assert live.leading_key(LECTURER) and live.stage.poll.phase == "tally"
        assert (len(live.seats), totals(live)) == (3, (0, 1, 1))
        assert [live.seat(phone(n)).number for n in (1, 2)] == [1, 2]
        assert "removed you" in live.obstacle(phone(3))
        assert [each.draws for each in bags.of_room(live)] == [(2, 3, 0, 5, 7, 6, 0, 4)]
        assert [(len(each.tree.splits), each.error) for each in forest.planted(live)] == [
            (3, 0.423)
        ]
        row = Report.of(work).csv().decode().splitlines()[1]
        assert row == '"学生","yes",2,1,"opened","right","",2,2,"2027-01-01 10:40:01+00:00","no"'
        assert homework.problem_for(work, work.seat(phone(1)), "gini") == 43447
    code = rules.private_code(work.present[0].id)
    assert do(opened, work, rules.carry_on, phone(9), code, 0).seat(phone(9)).name == "学生"
    again = do(opened, live, rules.direct, LECTURER, lambda now: now.asking(POLL).asking(POLL))
    assert again.totals(again.stage.polls[0]) == (0, 1, 1)


def test_format_2_keeps_plans_merged_students_and_the_links_that_were_handed_out(url, empty):
    restore(empty, 2)
    here = Hall(url)
    assert here.find("RSTVWX", LECTURER).plan.stops[1] == Stop(
        "b", 2, "", "", "", "Which?", ("x", "y"), "y"
    )
    work = here.find("Z23456", [])
    assert (work.name, work.due, work.asks_id) == ("Week 2", "2027-01-09T17:00:00+01:00", True)
    assert work.may_read(["e316dc8c5ae7fb790365638136926af5"])
    for code in ("5JZC-HS9R-5ZP5", "NMC8-DRFG-67H6"):
        carried = rules.carry_on(work, phone(9), code, 0)
        assert [carried.seat(phone(n)).number for n in (1, 2, 9)] == [1, 1, 1]


def test_a_newer_format_is_left_alone(url, empty, clock):
    restore(empty, 1)
    with empty.begin() as db:
        db.exec_driver_sql("UPDATE forest_lab_format SET version = 3")
    with pytest.raises(Refusal, match="newer Forest Lab"):
        Hall(url).find("BCDFGH", [])
    with empty.begin() as db:
        assert db.exec_driver_sql("SELECT count(*) FROM forest_lab_classes").scalar() == 2
        db.exec_driver_sql("UPDATE forest_lab_format SET version = 1")


def test_a_report_for_80_students_matches_their_events(url):
    replicas, chance = (Hall(url), Hall(url)), random.Random(0)
    tasks = ["step:gini/best", "check:gini-half", "drill:gini"]
    room, expected, wrong = replicas[0].create(LECTURER, tasks=tasks), [], []
    for number in range(80):
        keys, name = phone(number), f"=HYPERLINK({number})"
        seat = do(replicas[number % 2], room, rules.join, keys, name).seat(keys)
        problem = str(homework.problem_for(room, seat, "gini"))
        opened, solved = chance.random() < 0.8, chance.choice([None, True, False])
        tries = chance.sample(["right", "p", "q"], chance.randint(0, 3))
        tries = tries[: tries.index("right") + 1] if "right" in tries else tries
        events = [Event(9, "step", "gini/best")] * opened
        events += [Event(at, "check", "gini-half", t == "right", t) for at, t in enumerate(tries)]
        events += [Event(5, "drill", "gini", solved, "", (problem,))] if solved is not None else []
        events += [Event(1, "drill", "gini", True, "1", ("0",)), Event(1, "answer", "private")]
        for event in chance.sample(events, len(events)):
            do(chance.choice(replicas), room, homework.hand_in, keys, [event])
        done = opened + ("right" in tries) + (solved is not None)
        first = [tries[0] == "right" if tries else None, solved]
        words = [{None: "", True: "right", False: "wrong"}[each] for each in first]
        counts = [str(done), str(first.count(True))]
        expected.append(
            [f"'{name}", "yes" if done == 3 else "no", *counts, "opened" * opened, *words]
        )
        wrong += [each for each in tries[:1] if each != "right"]
    stored = Hall(url).find(room.code, LECTURER)
    report = Report.of(stored)
    assert [row[:7] for row in csv.reader(io.StringIO(report.csv().decode("utf-8-sig")))][
        1:
    ] == expected
    assert dict(report.mistakes[tasks[1]]) == {"p": wrong.count("p"), "q": wrong.count("q")}
    assert "private" not in json.dumps([seat.work for seat in stored.present])
    assert len({homework.problem_for(room, seat, "gini") for seat in stored.present}) == 80
