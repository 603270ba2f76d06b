"""The voting lab's sliders, under a mouse, a key and a finger."""

import pytest

from labs import voting
from pages.parts.draw.chips import OUTCOMES
from tests.browser.harness import PHONE


@pytest.mark.parametrize("voters", [2, 3, pytest.param(5, marks=pytest.mark.sweep)])
def test_a_drag_repaints_without_the_server_and_agrees_with_python(visit, voters):
    tab = visit(f"voting?step=rules&voters={voters}&p1=0.45&p2=0.45&p3=0.95&p4=0.2&p5=0.51")
    sent, verdicts = [], set()
    listener = tab.page.context.new_cdp_session(tab.page)
    listener.send("Network.enable")
    listener.on("Network.webSocketFrameSent", sent.append)
    for share in (0, 0.5, 0.53, 0.8, 1):
        sent.clear()
        tab.hold_at("input[name=p1]", share)
        chances = [float(text) for text in tab.texts(".lane:not(.mean) .knob")]
        both = voting.combine(chances)
        assert chances[0] == pytest.approx(share, abs=0.05)
        assert tab.text(".lane.mean .knob") == f"{both.mean:.3f}"
        assert tab.text("[data-slot=by-vote]") == OUTCOMES[int(both.by_vote)]
        assert tab.text("[data-slot=by-mean]") == OUTCOMES[int(both.by_mean)]
        verdicts.add(tab.text(".agreement"))
        dragged = tab.texts(".rules, .formula")
        assert sent == []
        tab.page.mouse.up()
        assert float(tab.settle().query["p1"]) == chances[0]
        assert sent and tab.texts(".rules, .formula") == dragged
    assert verdicts == {"The two rules agree.", "The two rules disagree."}


def test_the_probabilities_move_by_keyboard_and_by_touch(visit):
    tab = visit("voting?step=rules&p1=0.55&p2=0.93&p3=0.01").slide("tree 1", "ArrowRight")
    assert tab.query["p1"] == "0.56"
    assert "0.500 against 0.5, a tie" in tab.text(".by-mean")
    phone = visit("voting?step=rules", size=PHONE, has_touch=True)
    phone.page.locator(".track:has([name=p3])").tap()
    assert phone.settle().query["p3"] == "0.5"
