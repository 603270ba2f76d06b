"""The out-of-bag lab, as a learner works it."""

import numpy as np

from labs import oob
from tests.pages.headless import open_page


def test_oob_steps_from_one_applicant_to_the_error():
    found = oob.walk_through(20, seed=0)
    second = found.verdicts[1]
    tab = open_page("oob")
    assert tab.texts(".row:not(.active) i") == list(map(str, np.delete(found.bags, 1, 1).T.ravel()))
    assert len(tab.find(".row.active .out")) == second.judges
    assert len(tab.find(".row.active .cells .mark.no")) == second.no
    assert tab.texts(".spoken tbody tr:nth-child(2) td").count("out, votes repaid") == second.yes
    assert tab.click(".way .primary").text(".total").endswith(f"= {found.error:.1%}")
    assert len(tab.find(".wrong")) == len(found.wrong)
    assert "In fact they did not repay" in tab.send(tab.click_on(tab.find(".row")[1])).sentence


def test_oob_shows_ties_and_unscored_applicants_as_such():
    runs = ((seed, oob.walk_through(3, seed)) for seed in range(100))
    seed, found = next(
        (s, f) for s, f in runs if len(f.scored) < 8 and any(v.tied for v in f.verdicts)
    )
    tab = open_page(f"oob?step=all&trees=3&seed={seed}")
    for verdict, shown in zip(found.verdicts, tab.texts(".result"), strict=True):
        assert ("not judged" in shown, "tie" in shown) == (not verdict.scored, verdict.tied)
        assert not (verdict.tied and "✓" in shown)
    assert f"of {len(found.scored)} judged" in tab.sentence
    assert "a tie counts as “not repaid”" in tab.sentence


def test_the_sixth_is_explained_by_counted_votes():
    misled = oob.walk_through(2000, 0).among(5, (1, 2))
    said = open_page("oob?step=all").click(".presets button:last-child").text(".guess")
    assert f"by {misled.yes} to {misled.no}" in said


def test_a_lucky_error_is_called_luck_and_more_trees_steady_it():
    tab = open_page("oob?step=all")
    errors = [oob.walk_through(20, seed).error for seed in range(8)]
    assert f"partly luck: 8 seeds in a row give from 0.0% to {max(errors):.1%}" in tab.sentence
    assert "Right. They give 12.5%." in tab.press("Always the same, above 0%").text(".guess")
