"""How does a tree choose a split?"""

from dataclasses import dataclass
from functools import cache

from labs import gini, plain_forest
from labs.applicants import COLUMN, FEATURES, REPAID, ROWS, X
from labs.gini import Split
from pages.gini import drawing
from pages.parts.draw.chips import numbered
from pages.parts.draw.formula import equation, fraction, slot, symbol
from pages.parts.draw.markup import Markup, h, join, packed, picture, prose
from pages.parts.draw.trees import question
from pages.parts.draw.words import count, listed
from pages.parts.lesson import derivations, sources
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import Guess, Revealed, nearest
from pages.parts.lesson.lab import Check, Lab, Preset, Scene, Step
from pages.parts.lesson.settings import BaseSettings, choice, flag, number

HOW_MANY = {"Zero": 0, "One": 1, "Two or more": 2}
SCORES = {"0": 0, "About 0.25": 0.25, "About 0.45": 0.45}


@dataclass(frozen=True)
class Settings(BaseSettings):
    step: str = choice("Step", {"score": "Score a split", "best": "Find the best"}, "score")
    feature: str = choice("Feature", {each.key: each.name for each in FEATURES}, "income")
    cut: int = number("Applicants left of the threshold", 1, len(ROWS) - 1, 3)
    best: bool = flag("Show the best split")
    compare: bool = flag("Compare all features")

    @property
    def split(self) -> Split:
        return gini.splits(COLUMN[self.feature])[self.cut - 1]


def scene(settings: Settings) -> Scene:
    column, split = COLUMN[settings.feature], settings.split
    searching = settings.step == "best" or settings.best or settings.compare
    drawn = drawing.splitting(split, searching, settings.best, settings.compare)
    alt = f"The applicants on a line by {FEATURES[column].short}, and the two sides of a split"
    stage = picture(drawn, alt=alt, script=True, data=every_cut(column))
    sentence = join(
        slot("sentence", describe(split)),
        settings.best and f" {describe_best(column)}",
        settings.compare and not settings.best and f" {describe_winner()}",
    )
    controls = [control("feature"), *([control("best"), control("compare")] if searching else [])]
    return Scene(stage, sentence, formula(split), controls)


@cache
def every_cut(column: int) -> Markup:
    """All that a drag along this feature can show."""
    cuts = []
    for split in gini.splits(column):
        slots = drawing.slots(split) | {"sentence": describe(split), "sum": filled_in(split)}
        cuts.append({"threshold": split.threshold, "slots": slots})
    return packed({"values": sorted(X[:, column].tolist()), "cuts": cuts})


def describe(split: Split) -> Markup:
    before = gini.group(ROWS).impurity
    asked = (
        f"Asking “{question(split.column, split.threshold)}?” sends "
        f"{count(len(split.left.rows), 'applicant')} left and {len(split.right.rows)} right"
    )
    if split.score < gini.SAME_SCORE:
        outcome = ", and both sides are pure: the split score is **0**, the best there is."
    elif before - split.score < gini.SAME_SCORE:
        outcome = f", but each side is as mixed as before: the split score is **{before:g}**."
    else:
        outcome = f". The split score is **{split.score:.3f}**, down from {before:g} with no split."
    return prose(asked + outcome)


def describe_best(column: int) -> str:
    best = gini.best(gini.splits(column))
    thresholds = listed(f"{split.threshold:g}" for split in best)
    tie = len(best) > 1
    found = f"thresholds {thresholds} tie for best" if tie else f"best threshold is {thresholds}"
    return f"For {FEATURES[column].short}, the {found}, with {best[0].score:.3f}."


def describe_winner() -> str:
    asked = listed(f"“{question(each.column, each.threshold)}?”" for each in gini.search().best)
    return f"The lowest dot of all is {asked}, so the tree asks that first."


def filled_in(split: Split) -> Markup:
    """A pure side adds nothing, so it is written as a plain 0."""
    terms = (
        (fraction(len(side.rows), len(ROWS)), f" × {side.impurity:.3f}") if side.impurity else "0"
        for side in (split.left, split.right)
    )
    return join(*terms, between=" + ") + " = " + h.b(f"{split.score:.3f}")


def formula(split: Split) -> Markup:
    def weighted(side: str) -> Markup:
        size = symbol((h.i("n"), h.sub(side)), f"How many applicants go {side}.")
        mixed = symbol((h.i("G"), h.sub(side)), f"The Gini impurity of those who go {side}.")
        return join(fraction(size, symbol(h.i("n"), "How many applicants there are.")), " ", mixed)

    chance = "the chance that two random draws from a group have different labels"
    mixed = symbol(h.i("G"), f"Gini impurity: {chance}.")
    repaid = symbol(h.i("q"), "The share of the group that repaid.")
    score = symbol("split score", "How mixed the two sides are, weighted by size. Lower is better.")
    impurity = equation(mixed, ("1 − ", repaid, "² − (1 − ", repaid, ")²"))
    sides = weighted("left"), " + ", weighted("right")
    return impurity + equation(score, sides, slot("sum", filled_in(split)))


def reveal_lone(settings: Settings) -> Revealed:
    return nearest(SCORES, settings.split.score), (
        f"It is {settings.split.score:.3f}. The pure side is only one eighth of the split score."
    )


def reveal_wrong(settings: Settings) -> Revealed:
    split = settings.split
    wrong = sum(min(side.counts) for side in (split.left, split.right))
    said = f"It gets {wrong} wrong, and its split score is {split.score:g}."
    return nearest(HOW_MANY, wrong), said


def describe_runner_up(settings: Settings) -> str:
    split = settings.split
    odd = [row for row in split.left.rows if not REPAID[row]]
    return (
        f"{numbered(odd)}, who has little debt and still did not repay. That one applicant lifts the "
        f"split score from 0 to {split.score:g}."
    )


lesson = Lab(
    steps={
        "score": Step(
            "One number for “how mixed”",
            "A tree needs a number that says how good a split is. We are back with the eight "
            "applicants, so you can check each number by hand.\n\n"
            "**Gini impurity** says how mixed one group is: 0 if it is pure, and 0.5 if it is half "
            "and half. Start from 1, and subtract the square of each label’s share. The **split "
            "score** averages the two sides, and the larger side "
            "counts for more. Lower is better.",
            "Drag the line from end to end. Where is the split score highest?",
            scene,
            Guess(
                "Send only the lowest income left, so that this side is pure. What is the split score?",
                list(SCORES),
                moves={"cut": 1},
                reveal=reveal_lone,
            ),
            on_the_eight=True,
        ),
        "best": Step(
            "Try every split, keep the best",
            "A tree has no clever trick. It tries every threshold of every feature, and keeps the "
            "split with the lowest split score. Then it does the same again on each side.\n\n"
            "Each small chart belongs to one feature, and has one dot for each threshold. A "
            "triangle, ▼, marks its lowest dot. The lowest dot of all becomes the tree’s first question.",
            "Pick each feature in turn, and look for its lowest dot.",
            scene,
            Guess(
                "Take the best split of debt ratio. How many of the eight does it predict wrongly?",
                list(HOW_MANY),
                moves={"feature": "debt", "cut": 5, "best": True},
                reveal=reveal_wrong,
            ),
            on_the_eight=True,
        ),
    },
    checks=[
        Check(
            "gini-half",
            "gini/score",
            "In a group, three applicants repaid and three did not. What is its Gini impurity?",
            "0.5",
            "Half and half is as mixed as two labels can be: 1 − 0.5² − 0.5² = 0.5.",
            {
                "0": "0 means pure: everyone has the same label. This group has both labels.",
                "1": "Two random draws from this group differ only half of the time, so it is below 1.",
                "3": "Gini impurity is a chance, so it is never above 1. It uses shares, not counts.",
            },
        ),
        Check(
            "gini-weighted",
            "gini/score",
            "A split puts one applicant alone on the left, and seven well mixed ones on the right. "
            "Is it a good split?",
            "No: the large, mixed side counts for much more",
            "The split score weights each side by its size, so a pure side of one helps very little.",
            {
                "Yes: one of the two sides is perfectly pure": (
                    "One applicant alone is always pure. That side is only one eighth of the split score."
                ),
                "It is halfway: one good side and one bad side": (
                    "The sides do not count equally. The side with seven applicants counts seven "
                    "times as much."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Find a useless question",
            "Split income down the middle. Did the split gain anything?",
            {"step": "best", "feature": "income", "cut": 4},
            "No. Both sides are half and half, just as the whole group was.",
        ),
        Preset(
            "Make two splits tie",
            "Years at job has no single best threshold. What should a tree do?",
            {"step": "best", "feature": "years", "cut": 1, "best": True},
            "Either is as good as the other, so any fixed rule will do. Ours takes the lower threshold.",
        ),
        Preset(
            "Meet the runner-up",
            "Debt ratio nearly works. Who is on the wrong side?",
            {"step": "best", "feature": "debt", "cut": 5, "best": True, "compare": True},
            describe_runner_up,
        ),
    ],
    derivation=derivations.GINI,
    forest_code=[plain_forest.gini, plain_forest.split_score, plain_forest.best_split],
    experiment=[gini.group, gini.splits, gini.best],
    scikit_learn="""
        from sklearn.tree import DecisionTreeClassifier, export_text

        {applicants}
        stump = DecisionTreeClassifier(criterion="gini", max_depth=1).fit(X, y)
        print(export_text(stump, feature_names=features))
    """,
    sources=[sources.SCIKIT_LEARN, sources.LESSON],
    interview_line=(
        "At each node a tree tries every threshold of every feature it is offered, and keeps the one "
        "whose children have the lowest Gini impurity, weighted by their size. It is greedy: it "
        "never looks a step ahead."
    ),
)
show = lesson.show
