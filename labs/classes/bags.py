"""The room's bags. A seat stores only how many draws it has made; the class's seed gives the rest."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from scipy.special import stirling2

from .. import plain_forest
from ..applicants import ROWS
from ..bootstrap import Bag
from .room import Keys, Room, keep_work, seat_of
from .typed import Refusal

PLACE = "teach/bags"
SIZE, MOST_BAGS = len(ROWS), 10
COMPUTER = 0  # no seat has this number
_WAYS = [math.perm(SIZE, seen) * stirling2(SIZE, seen, exact=True) for seen in range(SIZE + 1)]
# The chance that a bag holds 0, 1, … 8 different applicants.
EXACT = np.array([ways / SIZE**SIZE for ways in _WAYS])


@lru_cache(maxsize=8192)
def bag(seed: int, seat: int, number: int) -> Bag:
    random = np.random.default_rng([seed, seat, number])
    return Bag(tuple(plain_forest.draw_bag(SIZE, random).tolist()))


def full_bags(seed: int, seat: int, draws: int) -> list[Bag]:
    return [bag(seed, seat, number) for number in range(draws // SIZE)]


def of_room(room: Room) -> list[Bag]:
    each = (full_bags(room.seed, seat.number, seat.work.get("draws", 0)) for seat in room.present)
    return [one for filled in each for one in filled]


def histogram(bags: Iterable[Bag]) -> np.ndarray:
    return np.bincount([one.seen for one in bags], minlength=SIZE + 1)


def draw_until(room: Room, keys: Keys, draws: int) -> Room:
    if room.stage.place != PLACE:
        raise Refusal("The class has moved on from the bags.")
    made = seat_of(room, keys).work.get("draws", 0)
    return keep_work(room, keys, draws=min(max(draws, made), SIZE * MOST_BAGS))
