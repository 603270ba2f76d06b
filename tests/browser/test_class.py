"""A projector and its phones, in real browsers."""

import re
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from labs import progress
from labs.classes import forest
from labs.classes.hall import Hall
from labs.progress import Event
from pages.parts.classes.plans import BUILT_IN, stops_of
from pages.parts.lesson import course
from tests import room_by_hand
from tests.browser.harness import DESKTOP, PHONE, Server, new_tab
from tests.browser.test_every_page import OVERFLOW, SMALL_TYPE, serious_faults
from tests.postgres import postgres

pytestmark = pytest.mark.sweep
KEYS = "localStorage.getItem('forest-lab-keys')"
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
MOVES, CHANGES = "Its threshold moves", "Its feature changes"
GAP_AFTER_HEADING = """() => {
  const words = document.createRange();
  words.selectNodeContents(document.querySelector("h1"));
  const corner = document.querySelector(".lectern").getBoundingClientRect();
  return corner.left - words.getBoundingClientRect().right;
}"""
RECONNECT_MS = 120_000


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def device(browser, stack):
    def new(server, size=PHONE):
        theme = "dark" if size is PHONE else "light"
        return stack.enter_context(new_tab(browser, server.url, size, theme))

    return new


def shows(tab, words, selector="main"):
    expect(tab.page.locator(selector).first).to_contain_text(words, timeout=RECONNECT_MS)
    return tab.settle()


def reload(tab):
    tab.page.reload()
    return tab.settle()


def click_on(tab):
    tab.page.keyboard.press("PageDown")
    return tab.settle()


def assert_fit(*tabs):
    for tab in tabs:
        overflow = tab.page.evaluate(OVERFLOW)
        assert overflow["across"] == 0 and serious_faults(tab) == []
        if tab.count(".presenting"):
            assert (overflow["down"], tab.page.evaluate(SMALL_TYPE)) == (0, [])


def test_a_class_goes_through_a_poll_the_bags_and_the_forest_with_reloads_and_a_restart(
    device, stack, tmp_path
):
    url, log = (
        f"sqlite:///{tmp_path}/classes.sqlite",
        stack.enter_context((tmp_path / "log").open("w")),
    )
    server = stack.enter_context(Server(env={"FOREST_LAB_DATABASE_URL": url}, output=log))
    projector = device(server, DESKTOP).open("teach")
    assert projector.page.evaluate(KEYS) is None
    code = projector.press("Start a class").text(".class-code")
    phones = [shows(device(server).open(f"join?class={code}"), "You are in") for _ in range(3)]
    assert_fit(projector)
    shows(projector.press("Present this plan"), "3 joined", ".turnout")
    for _ in range(3):
        click_on(projector)

    projector.press("Guess")
    for phone, answer in zip(phones, (MOVES, CHANGES, "It stays"), strict=True):
        phone.press(answer)
    shows(projector, "3 of 3 have answered")
    assert_fit(projector, phones[0])
    server.__exit__()
    phones[2].page.get_by_role("button", name=CHANGES).click()  # while there is no server
    server.__enter__()
    shows(phones[2], CHANGES, "[aria-pressed=true]")
    assert shows(reload(phones[0]), "Your answer is in").texts("[aria-pressed=true]") == [MOVES]
    assert click_on(shows(reload(projector), "3 of 3")).texts(".votes") == ["0", "1", "2"]
    click_on(projector)
    for phone, verdict in zip(phones, ("Right.", "Not this time.", "Not this time."), strict=True):
        shows(phone, verdict, ".verdict")
    assert_fit(projector, phones[0])

    click_on(projector)
    sizes = [len(set(phone.press("Fill the bag").texts(".bag .chip"))) for phone in phones]
    shows(projector, f"3 bags saw {sum(sizes) / 24:.1%}")
    assert projector.texts(".room-bar") == [str(sizes.count(n) or "") for n in range(1, 9)]
    assert_fit(projector, phones[0])

    click_on(click_on(projector))
    for splits, phone in enumerate(phones, 1):
        shows(phone, "Grow tree")
        phone.page.locator(".grip").last.press("ArrowUp")
        dragged = phone.settle().text(".grip.active")
        assert f"≤ {dragged}?" in phone.press("Split here").text(".tree .question")
        for _ in range(splits - 1):
            phone.press("Split here")
    shows(reload(phones[1]), "With 2 splits")
    shows(projector, "The room has grown 3 trees. We add 12 computed trees.")
    assert_fit(projector, phones[0])

    room = Hall(url).store.load(code)
    members = forest.forest_of(room.seed, forest.planted(room)).members
    said = [room_by_hand.answer(each, forest.draw_rows(room.seed)[1].X[0]) for each in members]
    votes = click_on(projector).texts(".room-vote span")
    assert votes == [f"{said.count(0)} not repaid", f"{said.count(1)} repaid"]
    for phone, own in zip(phones, said, strict=False):
        shows(phone, f"Your tree says {'not ' * (not own)}repaid.")
    assert_fit(projector, phones[0])

    each, together, (wrong, judged) = room_by_hand.results(members)
    shows(reload(click_on(projector)), f"the forest’s error is {together:.1%}")
    shows(projector, f"{wrong} of {judged} training rows")
    for phone, own in zip(phones, each, strict=False):
        shows(phone, f"Your tree’s error is {own:.1%}")
    assert_fit(projector, phones[0])

    assert (
        projector.page.evaluate(KEYS)
        not in projector.page.content() + (tmp_path / "log").read_text()
    )
    faults = [fault for tab in (projector, *phones) for fault in tab.faults]
    assert [fault for fault in faults if not re.search("ERR_CONNECTION|WebSocket", fault)] == []


def test_a_class_spans_two_replicas_on_postgresql(device, stack):
    env = {"FOREST_LAB_DATABASE_URL": stack.enter_context(postgres())}
    replicas = [stack.enter_context(Server(env=env)) for _ in range(2)]
    projector = device(replicas[0], DESKTOP).open("teach").press("Start a class")
    link = f"join?class={projector.query['class']}"
    phones = [shows(device(replica).open(link), "You are in") for replica in replicas]
    projector.go("one-tree?present=1").press("Guess")
    for phone, answer in zip(phones, (CHANGES, MOVES), strict=True):
        phone.press(answer)
    assert click_on(shows(projector, "2 of 2 have answered")).texts(".votes") == ["0", "1", "1"]
    click_on(projector)
    shows(phones[1], "Right.", ".verdict")


def test_a_recovery_link_hands_over_the_class_and_leaves_the_address(device, server):
    first = device(server, DESKTOP).open("teach?step=homework").press("Tick all: Gini splits")
    link = first.press("Get the link").press("Recovery link").text(".secret pre")
    key, asked = first.page.evaluate(KEYS), []
    second = device(server, DESKTOP)
    second.page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    second.open(link.removeprefix(f"{server.url}/"))
    assert second.text(".class-code") == first.query["class"]
    assert key in link and key not in second.page.url + "".join(asked)
    assert second.page.evaluate(KEYS).split()[1:] == [key]

    blocked = device(server)
    blocked.page.add_init_script(BLOCKED)
    blocked.open(f"join?class={first.query['class']}").page.get_by_label("Name").fill("<i>x")
    blocked.press("Start the homework").click(".check .options button")
    shows(second.press("Names and results"), "<i>x", "tbody")
    shows(second, "of 1 right on the first try", ".report")
    assert_fit(second, blocked)
    assert first.faults + second.faults + blocked.faults == []


def test_several_progress_files_are_chosen_at_once(visit):
    tab = visit("teach?step=homework")
    texts = (progress.write([Event(1, "check", "gini-half", n < 2, "x")]) for n in range(3))
    files = [
        {"name": f"{n}.json", "mimeType": "application/json", "buffer": text.encode()}
        for n, text in enumerate(texts)
    ]
    tab.page.locator("input[type=file]").set_input_files(files)
    shows(tab, "2 of 3 students finished")


def test_every_guess_of_the_long_plan_fits_the_projector_with_its_answer(visit):
    tab = visit("teach").press("Start a class")
    for stop in (
        each for each in stops_of("75", BUILT_IN["75"]) if "Press Guess" in each.stop.notes
    ):
        tab.go(f"{stop.place.entry.path}?{urlencode(stop.place.query)}&present=1")
        assert tab.page.evaluate(GAP_AFTER_HEADING) > 0, stop.title
        click_on(click_on(tab.press("Guess")))
        assert tab.count(".ballot .right"), stop.title
        assert tab.page.evaluate(OVERFLOW) == {"across": 0, "down": 0}, stop.title


def fill(tab, button, **typed):
    """The boxes of the open dialog, or else of the page."""
    for name, text in typed.items():
        tab.page.locator(f"[name={name}]").last.fill(text)
    return tab.press(button)


def click_back(tab):
    tab.page.keyboard.press("PageUp")
    return tab.settle()


def saved(tab, button):
    with tab.page.expect_download() as saving:
        tab.page.get_by_role("button", name=button, exact=True).click()
    return saving.value.path().read_text("utf-8-sig")


def test_a_lecturers_own_plan_is_taught_to_two_classes_with_slips_and_a_restart(device, stack):
    server = stack.enter_context(Server())
    desk = device(server, DESKTOP).open("teach").press("Make it my own")
    fill(desk.press("Rename the plan"), "Save", name="Week <b>1")
    fill(
        desk.press("Add a question"),
        "Save the stop",
        question="2 + *2*?",
        options="3\n4\n5",
        right="4",
    )
    fill(desk.press("Add a question"), "Save the stop", question="Tea?", options="yes\nno")
    fill(desk.press("Add a page"), "Save the stop", show=f"{server.url}/table-splits?table=tennis")
    fill(desk.press("Add a page"), "Save the stop", show="one-tree")
    plan = desk.query["plan"]
    assert_fit(reload(desk))

    for name, answers in (("Monday", ("3", "3", "4")), ("Tuesday", ("5", "4"))):
        desk.go(f"teach?plan={plan}")
        fill(
            desk.press("Another class") if desk.count(".invitation") else desk,
            "Start a class",
            name=name,
        )
        phones = [
            shows(device(server).open(f"join?class={desk.query['class']}"), "You are in")
            for _ in answers
        ]
        desk.press("2 + *2*?")
        for phone, answer in zip(phones, answers, strict=True):
            phone.press(answer)
        votes, turnout = (
            [str(answers.count(each)) for each in "345"],
            f"{len(answers)} of {len(answers)}",
        )
        shows(click_on(click_back(shows(desk, turnout))), turnout)  # a slip while it is open
        assert click_on(desk.press(desk.query["class"])).count("dialog, .votes") == 0
        shows(click_back(click_on(desk)), turnout)  # on the tally
        assert click_back(click_on(click_on(desk))).count(".right") == 0  # on the answer
        shows(click_on(click_on(desk)), "Tea?")  # and one too many
        assert (click_back(desk).texts(".votes"), desk.count(".right")) == (votes, 1)
        assert_fit(desk, shows(phones[0], "Not this time."))
        click_on(desk)
        phones[0].press("no")
        server.__exit__()
        server.__enter__()
        assert click_on(shows(desk, "1 of")).texts(".votes") == ["0", "1"]

        framed = click_on(desk).page.frame_locator("iframe")
        framed.get_by_text("The best is “Outlook").click(timeout=RECONNECT_MS)
        shows(click_on(desk), "Why not trust one tree?", "h1")
        assert_fit(shows(phones[0], "credit", ".mirror"))
        desk.press("Stop presenting").go("teach")
        assert saved(desk, "Download CSV").splitlines()[1:] == [
            *(
                f'"{name}",1,"2 + *2*?","{n}",{votes[n - 3]},"{"yes" if n == 4 else "no"}"'
                for n in (3, 4, 5)
            ),
            f'"{name}",2,"Tea?","yes",0,""',
            f'"{name}",2,"Tea?","no",1,""',
        ]


def test_a_due_time_keeps_its_zone_and_a_computer_and_a_link_change_hands(
    browser, stack, server, device
):
    desk = stack.enter_context(new_tab(browser, server.url, timezone_id="Europe/Berlin"))
    fill(desk.open("teach?step=homework"), "Tick all: Gini splits", due="2999-07-01T17:00").press(
        "Get the link"
    )
    link = f"join?class={desk.query['class']}"
    shared = fill(device(server).open(link), "Start the homework", name="Student A")
    shows(shared, "17:00 (UTC+02:00)").click(".check .options button")
    code = shared.press("Your private code").text(".private-code")
    shared.press("Close").press("Not you?").press("It is a shared computer: erase their progress")
    assert (
        fill(shared, "Start the homework", name="Student B").count(".options :is(.right, .wrong)")
        == 0
    )
    assert_fit(
        shows(fill(device(server).open(link), "Carry on", private=code), "Student A"), shared
    )
    assert [
        line[:11] for line in saved(shows(desk, "of 2 students"), "Download CSV").splitlines()[1:]
    ] == ['"Student A"', '"Student B"']

    old = desk.press("Recovery link").text(".secret pre").removeprefix(f"{server.url}/")
    finder = shows(device(server).open(old), "of 2 students")
    shows(desk.press("Revoke it"), "The old link is dead")
    shows(finder, "Set homework")
    shows(reload(desk), "of 2 students")


@pytest.mark.parametrize("target", ["gini?step=best", "playground", "teach?step=worksheet"])
def test_a_page_prints_without_its_buttons(visit, target):
    tab = visit("teach?step=homework").press("Tick all: Drills").go(target)
    tab.page.emulate_media(media="print")
    assert (
        tab.page.locator(
            "button:visible:not(.term, .picture *, .options *, .guess *), nav:visible"
        ).count()
        == 0
    )
    assert tab.page.locator(".picture:visible, .working:visible").count()


def test_a_following_phone_draws_each_picture_of_the_course_as_the_projector_does(device, server):
    projector = device(server, DESKTOP).open("teach").press("Start a class")
    phone = device(server).open(f"join?class={projector.query['class']}")
    shapes = "(stage) => [...stage.querySelectorAll('path')].filter((each) => each.getAttribute('d')).length"
    for place in course.PATH:
        projector.go(f"{place.entry.path}?{urlencode(place.query)}&present=1")
        shows(phone, place.title, "h2")
        expect(phone.page.locator(".mirror")).to_have_text(
            projector.page.locator(".stage").text_content()
        )
        drawn = [tab.page.locator(".stage").evaluate(shapes) for tab in (projector, phone)]
        assert drawn[0] == drawn[1], place.id
    assert phone.faults == []
