"""The room's forest: a bag for each seat, m features at each split, and a small tree grown by hand."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy import ndarray

from .. import chance, hand_tree, plain_forest, populations
from ..applicants import FEATURES
from ..hand_tree import HandTree, Node, Split
from ..overfitting import Rows
from .room import MOST_SEATS, Keys, Room, Seat, keep_work, seat_of
from .typed import Refusal

GROWING, VOTING, JUDGING = "teach/forest", "teach/vote", "teach/errors"
TRAINING_ROWS, TEST_ROWS = 40, 1000
M, DEPTH = 2, 3
FEWEST_TREES = 15  # computed trees make up the number


@lru_cache(maxsize=32)
def draw_rows(seed: int) -> tuple[Rows, Rows]:
    """Training rows and test rows, rounded as they are shown, and all within the maps' axes."""
    drawn = populations.applicants(2 * TEST_ROWS, np.random.default_rng(seed))
    X = np.column_stack([drawn.X[:, at].round(each.decimals) for at, each in enumerate(FEATURES)])
    low, high = np.array([(each.low, each.high) for each in FEATURES]).T
    on_map = np.flatnonzero(((low < X) & (high > X)).all(axis=1))
    training, test = on_map[:TRAINING_ROWS], on_map[TRAINING_ROWS:][:TEST_ROWS]
    return Rows(X[training], drawn.y[training]), Rows(X[test], drawn.y[test])


@dataclass(frozen=True, eq=False)
class Member:
    seed: int
    number: int  # its grower's seat; above any seat's if it is computed
    bag: ndarray
    tree: HandTree
    computed: bool = False

    @cached_property
    def offers(self) -> dict[int, tuple[int, int]]:
        """For each leaf that may be split, its two features."""
        leaves = (leaf for leaf in self.tree.open_leaves if leaf.depth < DEPTH)
        return {leaf.index: self._offer(leaf) for leaf in leaves}

    def _offer(self, leaf: Node) -> tuple[int, int]:
        """They depend on the leaf's rows alone, so undoing a split does not draw them again."""
        random = np.random.default_rng([self.seed, self.number, len(leaf.rows), *leaf.rows])
        offered = plain_forest.offer_features(self.tree.X[list(leaf.rows)], M, random)
        first, second = sorted(offered[-M:].tolist())
        return first, second

    def allowed(self, split: Split) -> Split | None:
        offered = split.feature in self.offers.get(split.node, ())
        return self.tree.fitted(split) if offered else None

    def after(self, split: Split) -> "Member":
        return Member(self.seed, self.number, self.bag, self.tree.after(split), self.computed)

    @cached_property
    def answers(self) -> ndarray:
        return self.tree.predict(draw_rows(self.seed)[1].X)

    @cached_property
    def error(self) -> float:
        return float((self.answers != draw_rows(self.seed)[1].y).mean())

    @cached_property
    def out_of_bag(self) -> ndarray:
        """For each training row: 1 for a vote of repaid, −1 against, and 0 if it is in the bag."""
        votes = 2 * self.tree.predict(draw_rows(self.seed)[0].X) - 1
        votes[self.bag] = 0
        return votes


def _seedling(seed: int, number: int, computed: bool = False) -> Member:
    training = draw_rows(seed)[0]
    bag = np.sort(plain_forest.draw_bag(TRAINING_ROWS, np.random.default_rng([seed, number, 0, 1])))
    return Member(seed, number, bag, hand_tree.grow(training.X[bag], training.y[bag]), computed)


@lru_cache(maxsize=2048)
def member(seed: int, number: int, spelled: str) -> Member:
    """Its splits, up to the first that is not allowed."""
    grown = _seedling(seed, number)
    for split in hand_tree.read(spelled):
        if not (allowed := grown.allowed(split)):
            break
        grown = grown.after(allowed)
    return grown


@lru_cache(maxsize=256)
def computed_member(seed: int, number: int) -> Member:
    """Under the same rules, with the best split at every turn."""
    grown = _seedling(seed, number, computed=True)
    while grown.offers:
        leaf, features = next(iter(grown.offers.items()))
        split = hand_tree.best_split(grown.tree, grown.tree.node(leaf), features)
        assert split, "One of the offered features can always split its leaf."
        grown = grown.after(split)
    return grown


def member_of(room: Room, seat: Seat) -> Member:
    return member(room.seed, seat.number, seat.work.get("tree", hand_tree.NO_SPLITS))


def keep_tree(room: Room, keys: Keys, splits: tuple[Split, ...]) -> Room:
    if room.stage.place != GROWING:
        raise Refusal("The class has moved on, so your tree stays as it is.")
    grown = member(room.seed, seat_of(room, keys).number, hand_tree.spell(splits))
    return keep_work(room, keys, tree=hand_tree.spell(grown.tree.splits))


@dataclass(frozen=True, eq=False)
class RoomForest:
    """A tied vote is “not repaid”, as in a leaf."""

    seed: int
    members: tuple[Member, ...]

    @cached_property
    def yes(self) -> ndarray:
        """For each test row, how many trees say repaid."""
        return np.sum([each.answers for each in self.members], axis=0)

    @cached_property
    def missed(self) -> ndarray:
        return (2 * self.yes > len(self.members)) != draw_rows(self.seed)[1].y

    @property
    def error(self) -> float:
        return float(self.missed.mean())

    @cached_property
    def errors(self) -> ndarray:
        return np.array([each.error for each in self.members])

    @cached_property
    def against_average(self) -> int:
        """−1 if its error is clearly lower than its average tree's, 1 if higher, and otherwise 0."""
        shares = self.yes / len(self.members)
        return chance.compare(self.missed, abs(shares - draw_rows(self.seed)[1].y))

    @cached_property
    def out_of_bag(self) -> tuple[int, int]:
        """How many training rows get a wrong verdict, and how many get a verdict at all."""
        votes = np.array([each.out_of_bag for each in self.members])
        judged, wrong = votes.any(axis=0), (votes.sum(axis=0) > 0) != draw_rows(self.seed)[0].y
        return int(wrong[judged].sum()), int(judged.sum())


def planted(room: Room) -> tuple[Member, ...]:
    """The students' trees that have a split."""
    grown = (member_of(room, seat) for seat in room.present if "tree" in seat.work)
    return tuple(each for each in grown if each.tree.splits)


@lru_cache(maxsize=32)
def forest_of(seed: int, by_hand: tuple[Member, ...]) -> RoomForest:
    lacking = range(FEWEST_TREES - len(by_hand))
    computed = (computed_member(seed, 100 * MOST_SEATS + each) for each in lacking)
    return RoomForest(seed, (*by_hand, *computed))
