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
from pages.parts.classes.plans import PLANS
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
    blocked.open(f"join?class={first.query['class']}").page.get_by_label("Your name").fill("<i>x")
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
    for stop in (each for each in PLANS["75"].stops if "**Guess**" in each.notes):
        tab.go(f"{stop.place.entry.path}?{urlencode(stop.place.query)}&present=1")
        assert tab.page.evaluate(GAP_AFTER_HEADING) > 0, stop.title
        click_on(click_on(tab.press("Guess")))
        assert tab.count(".ballot .right"), stop.title
        assert tab.page.evaluate(OVERFLOW) == {"across": 0, "down": 0}, stop.title
