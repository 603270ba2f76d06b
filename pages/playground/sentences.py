"""What the playground says about the result on screen."""

from collections.abc import Sequence

import numpy as np

from labs import chance
from labs.forest import Tree
from labs.playground.models import Fit
from labs.playground.points import TEST_POINTS, Source, training_points
from labs.playground.redraws import SAMPLES, Wobble
from labs.playground.shapes import Shape
from labs.playground.votes import Poll, Spot
from pages.parts.draw.formula import equation, fraction, symbol
from pages.parts.draw.markup import Markup, h
from pages.parts.draw.words import count, listed, signed

SUBJECTS = {
    "tree": "the single tree",
    "bagging": "bagging",
    "forest": "the forest",
    "extra": "Extra-Trees",
}
RECIPES = {
    "tree": "A single tree on all the points, free to split on either feature.",
    "bagging": "Each tree gets its own bag: the points, drawn again with repeats.",
    "forest": "Each tree gets its own bag of points, and one random feature at each split.",
    "extra": "No bags. Each split is offered one random feature, and takes a random threshold.",
}
ONE_FEATURE = {
    "tree": "A single tree on all the points. A leaf answers with their mean.",
    "forest": "With one feature there is none to hide, so the forest is just bagging.",
    "extra": "No bags. Each split takes a random threshold.",
}
DOES = {
    -1: "does better",
    0: "does about the same",
    1: "does worse",
    None: "may do better or worse (too few runs to tell)",
}


def amount(value: float, shape: Shape) -> str:
    """An error, or a gap between two models' answers."""
    return f"{value:.1%}" if shape.classes else f"{value:.3f}"


def measure(shape: Shape) -> str:
    return "test error" if shape.classes else "typical miss"


def recipe(model: str, shape: Shape) -> str:
    return (RECIPES if shape.classes else RECIPES | ONE_FEATURE)[model]


def _subject(found: Fit) -> str:
    return SUBJECTS[found.recipe.model]


def _opening(text: str) -> str:
    return text[0].upper() + text[1:]


def comparison(shape: Shape, fits: Sequence[Fit]) -> str:
    tree, model = fits[0], fits[-1]
    lone, many = (amount(found.errors.test, shape) for found in (tree, model))
    misses = f"gets {lone} wrong" if shape.classes else f"typically misses by {lone}"
    said = f"On {TEST_POINTS:,} test points that no tree has seen, the single tree {misses}"
    if model is tree:
        return f"{said}. On its training points that is {amount(tree.errors.train, shape)}."
    return (
        f"{said}. With {count(model.recipe.trees, 'tree')}, {_subject(model)} {does(fits)}: "
        f"{many}. That is one sample; redraw the data to see how much of it is luck."
    )


def does(fits: Sequence[Fit]) -> str:
    """The model against the single tree, on the same test points."""
    return DOES[chance.verdict(fits[-1].test_losses, fits[0].test_losses)]


def _where(shape: Shape, spot: Spot) -> str:
    features = zip(shape.features, spot.features, strict=True)
    return listed(f"{span.name} = {signed(value, span.decimals)}" for span, value in features)


def _answer(shape: Shape, said: float) -> str:
    return f"“{shape.classes[int(said)]}”" if shape.classes else signed(said)


def member(shape: Shape, found: Fit, tree: Tree, spot: Spot, votes: Poll) -> str:
    name = "The tree" if found.recipe.model == "tree" else f"Tree {tree.index + 1}"
    points, seen = len(tree.bag), np.count_nonzero(tree.bag)
    bag = f"{name} has no bag: it grew on all {points} points, once each."
    if found.model.bootstrap:
        bag = (
            f"{name} drew {seen} of the {points} points into its bag, {np.sum(tree.bag > 1)} of "
            f"them more than once, and never saw the other {points - seen}."
        )
    regions = count((tree.node_count + 1) // 2, "leaf", "leaves")
    asked = count(len(tree.path(spot.features)) - 1, "question")
    return (
        f"{bag} It has {regions}, each a region of the map. At {_where(shape, spot)} it asks "
        f"{asked} and says {_answer(shape, votes.says[tree.index])}."
    )


def poll(source: Source, found: Fit, spot: Spot, votes: Poll) -> str:
    shape = source.shape
    outcome = _election(shape, found, votes) if shape.classes else _average(found, votes)
    said = f"At {_where(shape, spot)}, {outcome}"
    if spot.row is None:
        return said
    truth = training_points(source).y[spot.row]
    whose = f"{'class' if shape.classes else 'y'} is {_answer(shape, truth)}"
    said += f" This is a training point, whose {whose}."
    if not found.model.bootstrap:
        return said
    unseen = votes.says[votes.unseen]
    said += f" {count(len(unseen), 'tree')} never saw it"
    if len(unseen) and shape.classes:
        said += f", and {np.sum(unseen == truth)} of them got it right"
    elif len(unseen):
        said += f", with a mean answer of {signed(unseen.mean())}"
    return f"{said}."


def _election(shape: Shape, found: Fit, votes: Poll) -> str:
    tally = np.bincount(votes.says, minlength=len(shape.classes))
    cast = listed(f"{each} for {_answer(shape, label)}" for label, each in enumerate(tally) if each)
    winner, *tied = votes.leaders
    said = f"the vote is {cast}. {_opening(_subject(found))} says {_answer(shape, winner)}"
    if tied:
        return f"{said}: the shares are tied, and a tie goes to the first class."
    if np.allclose(tally / tally.sum(), votes.mean):
        return f"{said}."
    share = votes.mean[winner]
    return f"{said}: it averages the class shares in the leaves, which gives {share:.0%}."


def _average(found: Fit, votes: Poll) -> str:
    if len(votes.says) == 1:
        return f"the only tree answers {signed(votes.mean[0])}."
    low, high, mean = map(signed, (votes.says.min(), votes.says.max(), votes.mean[0]))
    answers = f"the {len(votes.says)} trees answer from {low} to {high}."
    return f"{answers} {_opening(_subject(found))} takes their mean, {mean}."


def steadier(wobbles: Sequence[Wobble]) -> int | None:
    """−1 if the model's answers change less than the single tree's, and 1 if more: see `verdict`."""
    return chance.verdict(wobbles[-1].changes, wobbles[0].changes)


def redraws(shape: Shape, fits: Sequence[Fit], wobbles: Sequence[Wobble]) -> str:
    if not wobbles:
        return f"The comparison of {SAMPLES} samples is not ready yet."
    tree, model, samples = wobbles[0], wobbles[-1], len(wobbles[0].errors)
    moves = "flips {} of its answers" if shape.classes else "moves its answers by {}"
    said = f"From one sample to another, the single tree {moves.format(amount(tree.change, shape))}"
    if model is tree:
        low, high = (amount(end, shape) for end in (tree.errors.min(), tree.errors.max()))
        return f"{said}. Over {samples} samples its {measure(shape)} runs from {low} to {high}."
    name = _subject(fits[-1])
    verdict = {
        0: "They are about as steady as each other",
        1: "Here the single tree is steadier",
        -1: f"{_opening(name)} is steadier",
        None: "There are too few runs to tell which is steadier",
    }[steadier(wobbles)]
    return (
        f"{said}; for {name} it is {amount(model.change, shape)}. {verdict}. On the test points, over "
        f"{samples} samples, {name} {DOES[chance.verdict(model.errors, tree.errors)]}."
    )


def vote_formula(shape: Shape, votes: Poll) -> Markup:
    trees, winner = len(votes.says), votes.leaders[0]
    answer, each = "answer", "The mean label in the leaf that the point reaches, for each tree."
    if shape.classes:
        answer = f"share for {_answer(shape, winner)}"
        each = (
            "The class’s share of the leaf that the point reaches, for each tree: 0 or 1 if pure."
        )
    mean = votes.mean[winner]
    return equation(
        symbol(answer, "What the model gives at the picked point."),
        fraction(symbol("sum over the trees", each), symbol("B", "The number of trees.")),
        fraction(signed(mean * trees), trees),
        h.b(signed(mean)),
    )
