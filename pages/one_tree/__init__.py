"""Why not trust one tree?"""

from dataclasses import dataclass
from functools import lru_cache

from labs import one_tree, plain_forest
from labs.applicants import REPAID, ROWS
from labs.one_tree import Grown
from pages.one_tree import drawing
from pages.parts.draw.chips import OUTCOMES
from pages.parts.draw.markup import h, picture, prose
from pages.parts.draw.trees import quoted
from pages.parts.draw.words import count, figure
from pages.parts.lesson import sources
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Scene, Step
from pages.parts.lesson.newcomer import NewcomerSettings, newcomer_controls
from pages.parts.lesson.settings import number, seed

GUESSES = ("It stays", "Its threshold moves", "Its feature changes")


@dataclass(frozen=True)
class Settings(NewcomerSettings):
    relabel: int = number("Applicant whose label is flipped (0 for nobody)", 0, len(ROWS), 0)
    seed: int = seed()

    @property
    def row(self) -> int | None:
        return self.relabel - 1 if self.relabel else None


@lru_cache(maxsize=8)  # the picture and the sentence both ask
def both_trees(settings: Settings) -> tuple[Grown, Grown]:
    before = one_tree.grow(REPAID, settings.newcomer, settings.seed)
    after = one_tree.grow(one_tree.relabelled(settings.row), settings.newcomer, settings.seed)
    return before, after


def scene(settings: Settings) -> Scene:
    before, after = both_trees(settings)
    alt = f"The tree before and after. {describe_change(before, after)}"
    stage = picture(drawing.both_trees(before, after, settings.row), alt=alt)
    controls = [drawing.switches(settings.row), h.div["sliders"](newcomer_controls())]
    return Scene(stage, prose(describe(settings)), controls=controls)


def describe_change(before: Grown, after: Grown) -> str:
    was, now = quoted(before.tree.root), quoted(after.tree.root)
    if was == now:
        added = (after.tree.node_count - before.tree.node_count) // 2
        more = f", and the tree adds {count(added, 'question')} below it" if added else ""
        return f"The first question stays {was}{more}."
    old = figure(one_tree.split_score(after.labels, before.tree.root))
    new = figure(one_tree.split_score(after.labels, after.tree.root))
    return (
        f"The split score of {was} is now {old}, so the tree starts with {now}, whose split score "
        f"is {new}."
    )


def describe(settings: Settings) -> str:
    (before, after), row = both_trees(settings), settings.row
    said, says = OUTCOMES[before.says_repaid], OUTCOMES[after.says_repaid]
    if row is None:
        return f"With the same labels the two trees are the same, and both answer **{says}**."
    verdict = f"stays **{says}**" if said == says else f"changes from **{said}** to **{says}**"
    return (
        f"#{row + 1} is now “{OUTCOMES[after.labels[row]]}”. {describe_change(before, after)} "
        f"The answer for the newcomer {verdict}."
    )


def reveal(settings: Settings) -> tuple[list[str], str]:
    before, after = both_trees(settings)
    was, now = quoted(before.tree.root), quoted(after.tree.root)
    right = GUESSES[(was != now) + (not one_tree.same_first_feature(before, after))]
    return [right], f"It was {was}, and now it is {now}"


lesson = Lab(
    steps={
        "": Step(
            "One label can change a tree",
            "The best split gets all eight applicants right, so the tree looks certain. But a label is "
            "partly luck: someone loses a job, and does not repay.\n\n"
            "So we flip one label to its opposite, and grow a second tree. Another question may "
            "now have the lowest split score. The same newcomer, ★, goes down both trees. Under "
            "each tree is its prediction for ★. If the answers differ, one person’s luck "
            "decided this loan.",
            "Flip each applicant in turn. Who changes the answer for the newcomer?",
            scene,
            Guess(
                "Flip only #4. What happens to the first question?",
                GUESSES,
                moves={"relabel": 4},
                reveal=reveal,
            ),
            on_the_eight=True,
        )
    },
    checks=[
        Check(
            "one-tree-why",
            "one-tree",
            "Why can one flipped label change a tree’s first question?",
            "Another split can now have the lowest split score",
            "The tree takes the best split, however narrowly it wins. All below it then grows anew.",
            {
                "The tree picks its first question at random each time": (
                    "This tree tries every split and keeps the best. With the same labels, it asks "
                    "the same first question."
                ),
                "The flip also changes that applicant’s features": (
                    "Only the label changed. Credit, income, debt ratio and years stayed as they were."
                ),
            },
        ),
        Check(
            "one-tree-trust",
            "one-tree",
            "Two trees are right on all their training rows, but disagree about a newcomer. What "
            "does that show?",
            "A perfect fit can still depend on luck",
            "Each tree fits its own rows, luck included. That says little about someone new.",
            {
                "One of the trees was not grown correctly": (
                    "Both followed the same rule, with no mistake. Only one label was different."
                ),
                "The trees need more depth before they can agree": (
                    "Every leaf is already pure, so neither tree has anything left to split."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Move only a threshold",
            "#4 is next to the threshold. What if #4 had repaid?",
            {"relabel": 4},
            describe,
        ),
        Preset(
            "Fit one odd label",
            "The newcomer has #1’s features. What does the tree do to fit #1’s flipped label?",
            {"relabel": 1, "credit": 720, "income": 6.5, "debt": 0.25, "years": 6},
            describe,
        ),
        Preset(
            "Send in an easy case",
            "High credit and little debt. Does flipping #6 matter to this newcomer?",
            {"relabel": 6, "credit": 760},
            describe,
        ),
    ],
    forest_code=[plain_forest.grow_tree, plain_forest.predict_tree],
    experiment=[one_tree.relabelled, one_tree.grow],
    scikit_learn="""
        from sklearn.tree import DecisionTreeClassifier, export_text

        {applicants}
        flipped = y.copy()
        flipped[5] = 1  # applicant #6
        for labels in (y, flipped):
            tree = DecisionTreeClassifier().fit(X, labels)
            print(export_text(tree, feature_names=features))
    """,
    sources=[sources.BREIMAN_1996, sources.LESSON],
    interview_line=(
        "A deep tree can fit almost anything, and the price is high variance: a small change in the "
        "training rows can change its first split, and with it everything below."
    ),
)
show = lesson.show
