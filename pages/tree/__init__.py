"""What is a decision tree?"""

from labs import hand_tree, overfitting, plain_forest
from labs.overfitting import TEST_ROWS, TRAINING_ROWS
from labs.pruning import prune
from pages.parts.draw.trees import quoted
from pages.parts.draw.words import against
from pages.parts.lesson import sources
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Step
from pages.parts.lesson.settings import seed_after
from pages.tree import growing, judging, pruning
from pages.tree.settings import ALL, Settings

__all__ = ["Settings", "lesson", "show"]


def describe_small_leaves(settings: Settings) -> str:
    leaves = settings.full.leaves
    small = sum(len(leaf.rows) <= 2 for leaf in leaves)
    return (
        f"{small} of the {len(leaves)}. Such a leaf decides for every newcomer in its part of the "
        "map, on the evidence of one or two people."
    )


def describe_one_split(settings: Settings) -> str:
    errors = settings.errors(settings.full)
    one = min(1, len(settings.full.splits))
    stump = f"the {errors.test[one]:.0%} of one split"
    stands = against(errors.change(one, -1), stump, "test rows")
    return f"The full tree’s test error, {errors.test[-1]:.0%}, is {stands}."


def describe_next_seed(settings: Settings) -> str:
    def first(seed: int) -> str:
        root = settings.changed(seed=seed).full_greedy.node(0)
        return "nothing" if root.is_leaf else quoted(root)

    following = seed_after(settings.seed)
    return (
        f"With seed {settings.seed} the greedy tree first asks {first(settings.seed)}, and with seed "
        f"{following} it asks {first(following)}. The method is the same. Only the applicants differ."
    )


lesson = Lab(
    steps={
        "cut": Step(
            "Ask one question",
            f"Here are {TRAINING_ROWS} other applicants, placed on a map by two features. A **split** "
            "is a yes-or-no question that divides them in two. The number in it is the "
            "**threshold**.\n\n"
            "The diagram shows the same split as a tree. Each box is a **node**. A node with no "
            "question is a **leaf**: it predicts its most common label, or “not repaid” in a tie. "
            "That prediction colours its part of the map.",
            "Drag ↔ to split by credit, or ↕ to split by income. A ring marks a wrong prediction, "
            "so aim for few rings. Then press “Split here” to keep your split.",
            growing.cut,
        ),
        "grow": Step(
            "Split until every leaf is pure",
            "A leaf is **pure** when everyone in it has the same label. A mixed leaf can be split "
            "again, and so the tree grows. The tree’s **depth** is the number of questions on its longest "
            "way down.\n\n"
            "A **newcomer**, ★, is a new applicant, whose label we do not know. The newcomer answers the "
            "questions from the top, reaches one leaf, and gets that leaf’s prediction.",
            "Grow your own tree from the start: tap a mixed leaf, drag ↔ or ↕, and split. Go on "
            "until every leaf is pure. Then send a newcomer.",
            growing.grow,
        ),
        "test": Step(
            "Meet applicants it never saw",
            f"The tree learned from {TRAINING_ROWS} applicants. Each is one row of a table, so "
            f"they are its **training rows**. Now the tree meets {TEST_ROWS} new ones, the "
            "**test rows**. Its **error** is the share of predictions that are wrong.\n\n"
            "Repaying is partly luck, and a tree with pure leaves has learned that luck too. New "
            "applicants have different luck. Learning the luck is called **overfitting**. It lowers "
            "the training error, but not the test error, which often rises.",
            "Slide “Splits kept” to 0, and then up again. Where does the test error stop falling?",
            judging.test,
        ),
        "greedy": Step(
            "Let the computer grow it",
            "A computer grows a tree in a **greedy** way. In each mixed leaf it tries every split, "
            "and takes the one whose two sides are least mixed. It never looks ahead.\n\n"
            "Our applicants are made up at random. The **seed** is a number that decides those "
            "random choices. The same seed gives the same applicants, and a new seed gives new ones.",
            "Press “Next split” until every leaf is pure. Then try a new seed.",
            judging.greedy,
            Guess(
                "Once every leaf is pure, how many applicants are in the smallest leaf?",
                list(judging.SMALLEST),
                moves={"greedy": ALL},
                reveal=judging.reveal_greedy,
            ),
        ),
        "prune": Step(
            "Cut the tree back",
            "**Pruning** grows a full tree, and then removes the splits that gained least. Each leaf "
            "has a price, α (alpha). A branch stays only if it lowers the Gini impurity by more than "
            "its leaves cost.\n\n"
            "A low price removes splits that learned luck. A high price removes real patterns too. "
            "In practice, cross-validation picks α. The green line is a forest of trees that are "
            "not pruned at all: its vote does that job.",
            "Move the price from 0 to its end. Does any pruned tree reach the forest?",
            pruning.scene,
        ),
    },
    checks=[
        Check(
            "tree-leaf",
            "tree/grow",
            "A newcomer reaches a leaf with five applicants who repaid and two who did not. What "
            "does the tree predict?",
            "Repaid",
            "A leaf predicts its most common label, for everyone who reaches it.",
            {
                "Nothing, because the leaf is not pure": (
                    "A mixed leaf predicts too. It gives the label that most of its applicants have."
                ),
                "The label of the nearest applicant on the map": (
                    "A tree never measures distance. Everyone in one leaf gets the same prediction."
                ),
            },
        ),
        Check(
            "tree-overfit",
            "tree/test",
            "A tree has an error of 0% on its training rows. What does that tell you about new "
            "applicants?",
            "Little: we need test rows to know",
            "Enough splits make the training error 0%, even if the labels are only luck.",
            {
                "It will predict nearly all of them correctly": (
                    "The tree has also learned the luck in its training rows, and new applicants "
                    "do not share that luck."
                ),
                "It will beat every smaller tree on them": (
                    "The last splits fit one or two applicants each. They often leave the test "
                    "error the same, or raise it."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "Count the tiny leaves",
            "How many leaves of the full tree hold only one or two applicants?",
            {"step": "grow", "finished": True},
            describe_small_leaves,
        ),
        Preset(
            "Stop after one question",
            "Does the full tree beat its own first split on the test rows?",
            {"step": "test", "kept": 1},
            describe_one_split,
        ),
        Preset(
            "Change the applicants",
            "Press “New seed”. Does the greedy tree keep its first question?",
            {"step": "greedy", "greedy": ALL},
            describe_next_seed,
        ),
    ],
    forest_code=[plain_forest.grow_tree, plain_forest.predict_tree],
    experiment=[overfitting.draw_rows, hand_tree.finish, overfitting.errors, prune],
    scikit_learn="""
        from sklearn.datasets import make_classification
        from sklearn.model_selection import train_test_split
        from sklearn.tree import DecisionTreeClassifier

        X, y = make_classification(524, 2, n_redundant=0, flip_y=0.3, random_state=0)
        X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=24, random_state=0)
        for leaves in range(2, 10):
            tree = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(X_train, y_train)
            training, test = 1 - tree.score(X_train, y_train), 1 - tree.score(X_test, y_test)
            print(f"{tree.get_n_leaves()} leaves: training error {training:.0%}, test error {test:.0%}")
    """,
    sources=[sources.SCIKIT_LEARN, sources.LESSON],
    interview_line=(
        "A decision tree splits the rows with yes-or-no questions, chosen greedily, and each leaf "
        "predicts its most common label. Grown until every leaf is pure, it has no training error "
        "but it overfits, so I judge it on test rows."
    ),
)
show = lesson.show
