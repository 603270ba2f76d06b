"""What learners write on the code page: right forests, odd but working drafts, and mistakes."""

from labs.coding.stages import SOLUTION, STAGES

OURS = {name: stage.solution_code for name, stage in STAGES.items()}

# Lists and the random module, thresholds on the values, and the last of tied answers.
WITH_LISTS = {
    "gini": """
def gini(y):
    y = list(y)
    return sum(a != b for a in y for b in y) / len(y) ** 2
""",
    "best-split": """
def score(X, y, f, t):
    sides = [[c for x, c in zip(X, y) if (x[f] <= t) == left] for left in (True, False)]
    return sum(len(side) * gini(side) for side in sides)

def best_split(X, y, features):
    X, y = X.tolist(), y.tolist()
    options = [[f, t] for f in features for t in sorted({x[f] for x in X})[:-1]]
    return min(reversed(options), key=lambda o: score(X, y, *o), default=None)
""",
    "tree": """
def grow_tree(X, y, m, rng):
    split = len(set(y)) > 1 and best_split(X, y, range(len(X[0])))
    if not split:
        return Leaf(max(sorted(set(y), reverse=True), key=list(y).count))
    f, t = split
    left = [i for i in range(len(y)) if X[i][f] <= t]
    right = [i for i in range(len(y)) if i not in left]
    return Split(f, t, grow_tree(X[left], y[left], m, rng), grow_tree(X[right], y[right], m, rng))
""",
    "predict": """
def predict_tree(tree, x):
    if isinstance(tree, Leaf):
        return tree.label
    return predict_tree(tree.right if x[tree.feature] > tree.threshold else tree.left, x)
""",
    "bootstrap": """
import random

def draw_bag(n_rows, rng):
    return random.choices(range(n_rows), k=n_rows)

def grow_forest(X, y, n_trees, m, rng):
    trees, bags = [], []
    while len(trees) < n_trees:
        bags.append(draw_bag(len(X), rng))
        trees.append(grow_tree(X[bags[-1]], y[bags[-1]], m, rng))
    return [trees, bags]
""",
    "features": """
import random

def offer_features(X, m, rng):
    useful = [f for f in range(len(X[0])) if len(set(X[:, f])) > 1]
    return random.sample(useful, min(m, len(useful)))

def grow_tree(X, y, m, rng):
    features = offer_features(X, m, rng)
    if len(set(y)) == 1 or not features:
        return Leaf(vote(y))
    f, t = best_split(X, y, features)
    return Split(f, t, *(grow_tree(X[s], y[s], m, rng) for s in (X[:, f] <= t, X[:, f] > t)))
""",
    "vote": """
from collections import Counter

def vote(labels):
    return Counter(reversed(list(labels))).most_common(1)[0][0]

def predict_forest(trees, x):
    return vote([predict_tree(tree, x) for tree in trees])
""",
    "oob": """
def oob_error(trees, bags, X, y):
    votes = {}
    for tree, bag in zip(trees, bags):
        for row in set(range(len(y))) - set(bag):
            votes.setdefault(row, []).append(predict_tree(tree, X[row]))
    return sum(max(said, key=said.count) != y[row] for row, said in votes.items()) / len(votes)
""",
}

_WITHOUT_RECURSION = """
def grow_tree(X, y, m, rng):
    top = Split(0, 0, None, None)
    waiting = [(top, "left", np.arange(len(y)))]
    while waiting:
        parent, side, rows = waiting.pop(0)
        split = best_split(X[rows], y[rows], FEATURES) if np.ptp(y[rows]) else None
        node = Leaf(vote(y[rows])) if split is None else Split(*split, None, None)
        setattr(parent, side, node)
        if split is not None:
            left = X[rows, node.feature] <= node.threshold
            waiting += [(node, "right", rows[~left]), (node, "left", rows[left])]
    return top.left
"""
# Whole arrays, a sorted search, no recursion, and ties that fall at random.
WITH_ARRAYS = {
    "gini": """
def gini(y):
    return 1 - np.square(np.unique(y, return_counts=True)[1] / np.size(y)).sum()
""",
    "best-split": """
def best_split(X, y, features):
    found = []
    for f in features:
        order = X[:, f].argsort()
        x, counts = X[order, f], np.eye(y.max() + 1)[y[order]].cumsum(axis=0)
        sides = counts[:-1], counts[-1] - counts[:-1]
        purity = sum((side**2).sum(axis=1) / side.sum(axis=1) for side in sides)
        for i in np.flatnonzero(np.diff(x)):
            found.append((purity[i], np.random.random(), f, (x[i] + x[i + 1]) / 2))
    return max(found)[2:] if found else None
""",
    "tree": _WITHOUT_RECURSION.replace("FEATURES", "np.arange(X.shape[1])"),
    "predict": """
def predict_tree(tree, x):
    while True:
        match tree:
            case Leaf(label):
                return np.int64(label)
            case Split(feature, threshold, left, right):
                tree = (right, left)[int(x[feature] <= threshold)]
""",
    "bootstrap": """
def draw_bag(n_rows, rng):
    return np.repeat(np.arange(n_rows), rng.multinomial(n_rows, np.ones(n_rows) / n_rows))

def grow_forest(X, y, n_trees, m, rng):
    bags = np.array([draw_bag(len(y), own) for own in rng.spawn(n_trees)])
    return tuple(grow_tree(X[bag], y[bag], m, rng) for bag in bags), bags
""",
    "features": """
def offer_features(X, m, rng):
    varies = np.ptp(X, axis=0) > 0
    while True:
        drawn = np.sort(rng.choice(X.shape[1], m, replace=False))
        if varies[drawn].any() or not varies.any():
            return drawn
"""
    + _WITHOUT_RECURSION.replace("FEATURES", "offer_features(X[rows], m, rng)"),
    "vote": """
def vote(labels):
    counts = np.bincount(labels)
    return np.random.choice(np.flatnonzero(counts == counts.max()))

def predict_forest(trees, x):
    return vote(np.fromiter((predict_tree(tree, x) for tree in trees), int))
""",
    "oob": """
def oob_error(trees, bags, X, y):
    said = np.array([[predict_tree(tree, x) for x in X] for tree in trees])
    out = np.array([np.bincount(bag, minlength=len(y)) == 0 for bag in bags])
    rows = np.flatnonzero(out.any(axis=0))
    return 1 - np.mean([vote(said[out[:, row], row]) == y[row] for row in rows])
""",
}
RIGHT = {"ours": OURS, "lists": WITH_LISTS, "arrays": WITH_ARRAYS}


def slip(stage, right, wrong, of=OURS):
    assert right in of[stage]
    return stage, of[stage].replace(right, wrong)


# By words that their message must hold.
CLASSIC = {
    "Unweighted Gini": slip(
        "best-split",
        "len(left) * gini(left) + len(right) * gini(right)",
        "gini(left) + gini(right)",
    ),
    "Drawing without replacement": slip(
        "bootstrap", "rng.integers(n_rows, size=n_rows)", "rng.permutation(n_rows)"
    ),
    "Features drawn once a tree": (
        "features",
        STAGES["features"].solution_code.partition("def grow_tree")[0]
        + _WITHOUT_RECURSION.replace("FEATURES", "features").replace(
            "    top =", "    features = offer_features(X, m, rng)\n    top ="
        ),
    ),
    "This asks < in place of ≤": slip("predict", "<=", "<"),
    "never stops. These rows are identical": slip(
        "tree",
        "best_split(X, y, range(len(X[0])))",
        "(best_split(X, y, range(len(X[0]))) or (0, X[0, 0]))",
        WITH_LISTS,
    ),
    "Every tree votes": slip("oob", " if row not in bag", ""),
}
OTHERS = {
    "two draws are the same": slip("gini", "1 - np.sum(shares**2)", "np.sum(shares**2)"),
    "two classes only": ("gini", "def gini(y):\n    return 2 * y.mean() * (1 - y.mean())"),
    "highest score": slip("best-split", "min(reversed", "max(reversed", WITH_LISTS),
    "This splits with <": slip("best-split", "(x[i] + x[i + 1]) / 2", "x[i + 1]", WITH_ARRAYS),
    "searches every column": slip("best-split", "in features:", "in range(X.shape[1]):"),
    "gives up": slip("best-split", "None, np.inf", "None, gini(y)"),
    "empty side": slip("best-split", "[:-1]]", "]", WITH_LISTS),
    "error. These rows are identical": slip("tree", "if split is None:", "if False:"),
    "use ≤, not <": slip("tree", "<= threshold", "< threshold"),
    "swapped. Rows": slip("tree", "threshold, left, right)", "threshold, right, left)"),
    "swapped. A value": slip("predict", "<=", ">"),
    "same chance": slip("bootstrap", "integers(n_rows,", "integers(n_rows - 1,"),
    "Every bag is the same": slip("bootstrap", "rng.integers", "np.random.default_rng(0).integers"),
    "its own bag": slip("bootstrap", "X[bag], y[bag]", "X, y"),
    "share one bag": slip("bootstrap", " for _ in range(n_trees)]", "] * n_trees"),
    "offered twice": slip("features", "replace=False", "replace=True", WITH_ARRAYS),
    "stops too early": slip("features", "while len(offered) < len(shuffled)", "while False"),
    "root never did, so too little is hidden from it. Give": slip(
        "features", "offer_features(X, m, rng))", "range(X.shape[1]))"
    ),
    "averages the labels": slip("vote", "np.bincount(labels).argmax()", "round(np.mean(labels))"),
    "number of votes": slip("vote", ".argmax()", ".max()"),
    "trees that saw the row": slip("oob", "row not in bag", "row in bag"),
    "share of right answers": slip("oob", "!= y[row]", "== y[row]"),
    "divides by all the rows": slip("oob", "len(votes)", "len(y)", WITH_LISTS),
    "no tree to judge it": slip("oob", "if judges:", "if True:"),
    "is a percentage": slip("oob", "float(np.mean", "100 * float(np.mean"),
    "Return two values": slip("best-split", "[2:] if", "[::-1] if", WITH_ARRAYS),
    "Keep the repeats": slip("bootstrap", "X[bag], y[bag]", "X[list(set(bag))], y[list(set(bag))]"),
    "Pass m and rng on": slip("bootstrap", "y[bag], m,", "y[bag], len(X[0]),"),
    "as many row numbers": slip("bootstrap", "trees, bags", "trees, [(X[b], y[b]) for b in bags]"),
    "n_trees items": slip("bootstrap", "range(n_trees)", "range(2)"),
    "got the same bags": slip(
        "bootstrap", "    bags =", "    rng = np.random.default_rng(7)\n    bags ="
    ),
    "draw the same features": slip(
        "bootstrap", "m, rng) for", "m, np.random.default_rng(len(y))) for"
    ),
    "right child never did": slip("features", "y[~goes_left], m,", "y[~goes_left], m + 1,"),
    "stops at a mixed group": slip("tree", "gini(y) == 0", "gini(y) < 0.01"),
}
# Wrong in a way that no hint describes, so none may be given.
UNNAMED = {
    "a typo": slip("oob", "X[row]", "X[rwo]"),
    "a typo on the way past a row": slip("oob", "if judges:", "if judges or skip:"),
    "rows known by value": slip("oob", "row not in bag", "not (X[bag] == X[row]).all(1).any()"),
    "the first trees only": slip("oob", "(judges, X", "(judges[:20], X"),
    "a rounded error": slip("oob", "float(np.mean(mistakes))", "round(np.mean(mistakes), 2)"),
    "percentiles": slip(
        "best-split", "X[:, feature])", "np.percentile(X[:, feature], range(101), method='lower'))"
    ),
    "near ties": slip("best-split", "score < lowest", "score < lowest - 0.001"),
    "random near the root only": (
        "features",
        OURS["features"]
        .replace("Generator) -> Tree", "Generator, room=4)")
        .replace("], m, rng)", "], m + 99 * (room < 2), rng, room - 1)"),
    ),
    "float32": slip("best-split", "X[:, feature])", "X[:, feature].astype(np.float32))"),
    "a place in features": slip("best-split", "(int(feature),", "(list(features).index(feature),"),
    "a rounded row": slip("predict", "x[tree.feature]", "round(x[tree.feature], 3)"),
    "a depth limit": (
        "tree",
        OURS["tree"]
        .replace("Generator)", "Generator, room=100)")
        .replace("], m, rng)", "], m, rng, room - 1)")
        .replace("== 0", "== 0 or not room"),
    ),
    "half the votes": (
        "vote",
        OURS["vote"].replace("np.bincount(labels)", "(np.bincount(labels) > len(labels) / 2)"),
    ),
}
# Right, although our own functions would not take what they hand over.
ODD = {
    "lists": slip("tree", "best_split(X, y,", "best_split(X.tolist(), list(y),"),
    "classes as floats": slip(
        "best-split", "X.tolist(), y.tolist()", "X.tolist(), 1.0 * y", WITH_LISTS
    ),
    "a float for a vote": slip("vote", "return int(", "return float("),
    "features as a set": slip("features", "return offered", "return set(offered)"),
    "named arguments": slip("bootstrap", "y[bag], m, rng", "y[bag], rng=rng, m=m"),
    "a demo": ("gini", OURS["gini"] + "\nif __name__ == '__main__':\n    gini(input())"),
    "its own Leaf and Split": ("predict", SOLUTION),
}
