"""Step 2: made-up trees whose correlation the learner sets, and the formula that they follow."""

from labs import variance
from labs.variance import FORESTS, variance_of_average
from pages.parts.draw.formula import equation, fraction, slot, symbol
from pages.parts.draw.markup import Markup, h, join, picture
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import nearest
from pages.parts.lesson.steps import Scene
from pages.variance import drawing
from pages.variance.settings import Settings

GUESSES = {"5": 5, "50": 50, "800": 800}
RIVAL = variance_of_average(0.2, 1000)  # the forest that the guess asks to match
NEARLY = "The curve is exact. The dots are random, so their variances can differ a little from it."


def scene(settings: Settings) -> Scene:
    sentence = describe(settings)
    drawn = drawing.made_up(settings.rho, control("rho"), control("trees"))
    alt = f"The variance of an average as trees are added. {sentence}"
    stage = picture(drawn, alt=alt, script=True, data=drawing.simulation(settings.seed))
    note = h.p["note simulated"](describe_simulation(settings))
    return Scene(stage, join(sentence, NEARLY, between=" "), formula(settings), below=note)


def describe(settings: Settings) -> str:
    rho, trees = settings.rho, settings.trees
    if rho == 1:
        return "At ρ = 1 all the trees move together, so averaging removes nothing."
    if trees == 1:
        return (
            f"One tree keeps all its variance. More trees could remove up to {1 - rho:.0%} of it."
        )
    left = variance_of_average(rho, trees).total
    rest = f"no number of trees gets below {rho:.0%}" if rho else "more would take it toward 0"
    return f"Averaging {trees:,} trees leaves {left:.1%} of one tree’s variance, and {rest}."


def describe_simulation(settings: Settings) -> str:
    simulated = variance.simulate(settings.seed).averages(settings.rho, settings.trees).var(ddof=1)
    return (
        f"The {FORESTS} green dots give {simulated:.3f}. They are random, so they typically miss the exact "
        f"value by about {variance.RELATIVE_ERROR:.0%}."
    )


def formula(settings: Settings) -> Markup:
    found = variance_of_average(settings.rho, settings.trees)
    rho = symbol(h.i("ρ"), "Rho: the share of a tree’s variance that all the trees have in common.")
    sigma = symbol((h.i("σ"), "²"), "Sigma squared: the variance of one tree’s prediction, here 1.")
    trees = symbol(h.i("B"), "The number of trees that are averaged.")
    rho_now = slot("rho", f"{settings.rho:.2f}")
    return equation(
        symbol("variance", "How far the average would move if the sample were drawn again."),
        (rho, sigma, " + ", fraction(("(1 − ", rho, ")", sigma), trees)),
        (rho_now, " + ", fraction(("1 − ", rho_now), slot("trees", f"{settings.trees:,}"))),
        h.b(slot("total", f"{found.total:.4f}")),
    )


def reveal(settings: Settings) -> tuple[list[str], str]:
    left = variance_of_average(settings.rho, settings.trees).total
    return nearest(GUESSES, 1 / RIVAL.total), (
        f"Five leave {left:.1%} of the variance, and the thousand leave {RIVAL.total:.1%}. Trees "
        "that differ are worth more than many trees."
    )
