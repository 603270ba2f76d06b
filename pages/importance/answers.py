"""The computed answers to the guesses and presets. Each is None while its forests still grow."""

import numpy as np

from labs import chance
from labs.applicants import FEATURES
from labs.importance import EXTRA, TRUE_RANKING, ranking
from pages.importance import measures, shuffle
from pages.importance.settings import Settings
from pages.parts.draw.words import points
from pages.parts.lesson.guess import Revealed, final, nearest

FALLS = {"Hardly at all": 0.0, "20 points": 0.2, "40 points": 0.4}
HITS = ("In all ten", "In 7 to 9", "In 6 or fewer")
COSTS = ("About nothing", "Accuracy falls", "Accuracy rises")  # by the result of chance.compare


def reveal_debt(settings: Settings) -> Revealed | None:
    found = shuffle.run(settings)
    fall = found.importances[found.column]
    return nearest(FALLS, fall), (
        f"It falls by {points(fall)}. Trees that do not ask about {FEATURES[found.column].short} "
        "can win the vote against those that the shuffle misleads."
    )


def reveal_order(settings: Settings) -> Revealed | None:
    if not (found := final(measures.run_honest(settings))):
        return None
    hits = sum(ranking(each.impurity) == TRUE_RANKING for each in found)
    sentence = f"It does in {hits} of {len(found)}. With few rows, an importance is partly luck."
    return [HITS[(hits < len(found)) + (hits < 7)]], sentence


def reveal_id(settings: Settings) -> Revealed | None:
    if not (found := final(measures.run_id(settings))):
        return None
    falls = np.array([each.permutation[EXTRA] for each in found])
    return [COSTS[chance.compare(falls)]], (
        f"Shuffling the ID costs {points(falls.mean())} on the training rows. "
        "The trees used it to tell those rows apart."
    )


def describe_id_on_training(settings: Settings) -> str | None:
    revealed = reveal_id(settings)
    return revealed[1] if revealed else None


def describe_two_values(settings: Settings) -> str | None:
    if not (found := final(measures.run_id(settings))):
        return None
    share = np.mean([each.impurity[EXTRA] for each in found])
    return (
        f"The ID gets {share:.1%}, though it is worth nothing. Now give it more values: each new "
        "threshold is one more chance to look useful."
    )


def describe_leader(settings: Settings) -> str | None:
    if not (found := final(measures.run_copies(settings))):
        return None
    falls = np.array([each.beside.permutation for each in found])
    names = measures.names_with_copies(settings.copies)
    return (
        f"Shuffled one at a time: {measures.order(falls[:, :-1], names)}. Credit and its copies "
        f"together cost {points(falls[:, -1].mean())}."
    )
