"""The tree editor under a mouse, a keyboard and a finger."""

from tests.browser.harness import PHONE

PICTURE = """() => [...document.querySelectorAll(".point, .side .mark, .draft *")]
  .map((each) => each.outerHTML).join() + document.querySelector(".outcome").textContent"""


def middle(tab, selector):
    box = tab.page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_drag_shows_what_python_then_draws(visit):
    tab = visit("tree?step=grow")
    before, (x, y) = tab.page.evaluate(PICTURE), middle(tab, '[data-way="1"]')
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x, y + 40, steps=4)
    dragged = tab.page.evaluate(PICTURE)
    tab.page.mouse.up()
    assert tab.settle().page.evaluate(PICTURE) == dragged != before
    draft = tab.query["draft"]
    assert draft.startswith("0-1-")
    assert tab.press("Split here").query["splits"] == draft


def test_the_keyboard_alone_grows_a_tree(visit):
    tab = visit("tree?step=grow")
    lowest = tab.slide("Threshold for credit", "Home").text(".grip.active")
    third = tab.slide("Threshold for credit", "ArrowRight", "ArrowRight").text(".grip.active")
    assert float(third) > float(lowest)
    assert tab.slide("Threshold for credit", "Enter").query["splits"] == f"0-0-{third}"
    tab.page.keyboard.press("Enter")
    assert tab.settle().query["splits"].count("_") == 1


def test_a_finger_drags_and_picks_but_a_scroll_changes_nothing(visit):
    tab = visit("tree?step=grow&splits=0-1-5.5", size=PHONE, has_touch=True, is_mobile=True)
    device = tab.page.context.new_cdp_session(tab.page)

    def swipe(selector, across, down):
        x, y = middle(tab, selector)
        for step in range(6):
            point = {"x": x + across * step / 5, "y": y + down * step / 5}
            kind = "touchMove" if step else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return tab.settle().query

    dragged = swipe('[data-way="1"]', 0, 15)["draft"]
    assert dragged.split("-")[1] == "1"
    tab.page.locator(".region[data-set]").tap()
    tab.page.wait_for_url(lambda url: dragged not in url)
    picked = tab.settle().query
    assert picked["draft"][0] != dragged[0]
    assert swipe(".chosen", 0, -80) == picked
