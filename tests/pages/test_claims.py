"""What a step's explanation claims, against what its sentence reports.

Each claim is tried on every menu option and on the stops of every slider. The course runs on twenty
seeds. The Deeper pages cost ten times as much, so they run on two unless `CLAIM_SEEDS` says more.
"""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

import pytest

from pages.parts.catalog import LESSONS
from pages.parts.lesson import course
from tests.pages.views import changes_offered, sentence_of

PLACES = {place.id: place for entry in LESSONS for place in course.places(entry)}
DEEPER_SEEDS = int(os.environ.get("CLAIM_SEEDS", 2))


class Claim(NamedTuple):
    words: str  # as they stand in the explanation, so a reworded claim is looked at again
    holds: Callable[[object, str], object]  # of the settings and the sentence


def figures(sentence):
    return [float(each) for each in re.findall(r"\d+(?:\.\d+)?", sentence.replace(",", ""))]


def percents(sentence):
    return [float(each) for each in re.findall(r"([\d.]+)%", sentence)]


def says(pattern):
    return lambda _now, sentence: re.search(pattern, sentence)


def never(pattern):
    return lambda _now, sentence: not re.search(pattern, sentence)


def training_flatters(_now, sentence):
    found = re.search(
        r"(\d+) splits?, the error is (\d+)% on the training rows and (\d+)%", sentence
    )
    splits, training, test = map(int, found.groups())
    return splits == 0 or training < test


def hiding_helps(now, sentence):
    expected = "lower than bagging’s" if now.data == "many" else "offered only useless features"
    return expected in sentence and (now.data == "few" or "useless" not in sentence)


def averaging_narrows(now, sentence):
    found = re.search(r"has variance ([\d.]+), against ([\d.]+) for one", sentence)
    return now.size == 1 or float(found[1]) < float(found[2])


def floor_stays(now, sentence):
    left = re.search(r"leaves ([\d.]+)% of one tree’s variance", sentence)
    return not left or float(left[1]) >= 100 * now.rho


def fills_bags(now, sentence):
    held, limit = percents(sentence)
    return limit == 63.2 and (now.rows < 1000 or abs(held - limit) < 0.5)


def copies_flatter(now, sentence):
    out_of_bag, folds, test, *_ = percents(sentence)
    return now.copies == 1 or max(out_of_bag, folds) < test


def units_matter_little(_now, sentence):
    forest, neighbours = figures(sentence.partition("the means are")[2])[:2]
    return forest <= min(neighbours, 8)  # of 400 answers


CLAIMS = {
    "tree/grow": [Claim("the tree grows", says("Every leaf is pure"))],
    "tree/test": [Claim("It lowers the training error", training_flatters)],
    "gini/best": [
        Claim(
            "The lowest dot of all becomes the tree’s first question",
            lambda now, sentence: now.best or not now.compare or "is “credit ≤ 650?”" in sentence,
        )
    ],
    "one-tree": [Claim("Another question may now have", says("so the tree starts with “debt"))],
    "crowd/maps": [
        Claim(
            "Good answers should not depend much on which ones it got",
            lambda _now, sentence: percents(sentence)[-1] < percents(sentence)[-2],
        )
    ],
    "crowd/errors": [
        Claim(
            "a vote of many cancels a lot of them",
            lambda now, sentence: (
                ("has no vote" if now.trees == 1 else "The forest does better") in sentence
            ),
        )
    ],
    "crowd/bias": [
        Claim("a vote cures much of it", says("The deep forest’s is lower than")),
        Claim(
            "A shallow tree is too simple for that rule",
            lambda now, sentence: now.depth > 2 or "is higher than the deep forest’s" in sentence,
        ),
    ],
    "variance/crowd": [Claim("the differences partly cancel", averaging_narrows)],
    "variance/floor": [Claim("Averaging removes only the rest", floor_stays)],
    "bootstrap/many": [Claim("the curve becomes flat at 63.2%", fills_bags)],
    "features/gain": [Claim("so more of them cancel", hiding_helps)],
    "oob/all": [Claim("it is a rough estimate", says(r"partly luck|the same with \d+ seeds"))],
    "importance/measures": [
        Claim("we know each feature’s true effect", says("(rank|impurity:) credit")),
        Claim("Shuffling test rows is safer", never("permutation: (debt|income|years)")),
    ],
    "tree/prune": [Claim("its vote does that job", says(r"The forest’s is [\d.]+%, lower than"))],
    "importance/id": [
        Claim("it gives the ID more than 0", lambda _now, sentence: percents(sentence)[0] > 0),
        Claim(
            "a good measure should give it 0",
            lambda now, sentence: ("about nothing" in sentence) == (now.scored != "training"),
        ),
    ],
    "importance/copies": [
        Claim(
            "shuffling just one of them does less harm",
            lambda now, sentence: now.likeness < 0.9 or ", lower than the" in sentence,
        )
    ],
    "importance/cause": [Claim("vouchers change nobody’s behaviour", says("really moves by 0.0"))],
    "correlation/trade": [Claim("so ρ falls", says("ρ falls from|which is bagging"))],
    "more-trees/depth": [
        Claim("so the error settles", never(r"With more trees[^.]*(climbs|too few runs)"))
    ],
    "more-trees/copies": [Claim("Cross-validation is fooled in the same way", copies_flatter)],
    "limits/bias": [
        Claim(
            "Averaging keeps it",
            lambda now, sentence: now.depth > 2 or "more trees do not" in sentence,
        )
    ],
    "limits/scale": [Claim("something that a forest does not mind", units_matter_little)],
}


@pytest.mark.parametrize("step", CLAIMS)
def test_each_claim_is_one_that_its_step_makes(step):
    place = PLACES[step]
    explanation = place.entry.module().lesson.steps[place.step].explanation
    assert [claim.words for claim in CLAIMS[step] if claim.words not in explanation] == []


@pytest.mark.sweep
@pytest.mark.parametrize("step", CLAIMS)
def test_no_sentence_contradicts_a_claim(step):
    place, contradicted = PLACES[step], []
    for change in changes_offered(place):
        now = place.opening().read(change)
        for seed in range(20 if place in course.PATH else DEEPER_SEEDS):
            sentence = sentence_of(place, change, seed)
            broken = (claim.words for claim in CLAIMS[step] if not claim.holds(now, sentence))
            contradicted += [(words, change, seed, sentence) for words in broken]
    assert contradicted == []
