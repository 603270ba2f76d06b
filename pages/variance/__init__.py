"""When does averaging help?"""

from labs import crowd, plain_forest, variance
from labs.crowd import ASKED_SAMPLES
from labs.variance import variance_of_average
from pages.parts.lesson import derivations, sources
from pages.parts.lesson.lab import Check, Guess, Lab, Preset, Step
from pages.variance import floor, measured
from pages.variance.settings import Settings

__all__ = ["Settings", "lesson", "show"]

lesson = Lab(
    steps={
        "crowd": Step(
            "How far does an answer move?",
            f"To measure how much a vote helps, we grow a forest on each of {ASKED_SAMPLES} "
            "samples, and ask them all about the same newcomer. Each dot is one prediction: the "
            "share of trees that say “repaid”, which is the average of their votes.\n\n"
            "**Variance** says how far the dots spread from left to right: it is their average "
            "squared distance from the centre, with 100% as 1. One tree gives 0% or 100%. In an "
            "average of *B* trees, the differences partly cancel.",
            "Add trees a few at a time. Which dots move, the brown or the green?",
            measured.scene,
            Guess(
                "Keep adding trees. What does the variance do?",
                measured.GUESSES,
                moves={"size": measured.MOST},
                reveal=measured.reveal,
            ),
        ),
        "floor": Step(
            "Shared variance stays",
            "All the trees of a forest learn from one sample, so its luck pushes them the same way. "
            "The **correlation** ρ (rho) is the share of variance that they have in common. "
            "Averaging removes only the rest. What stays is called the floor.\n\n"
            "These made-up trees predict numbers around 0. One tree’s variance, σ² (sigma "
            "squared), is 1. In our real forests, ρ is about 0.01 "
            "to 0.15. The next steps show how a forest keeps ρ low.",
            "Change the number of trees, and then ρ. Which one moves the floor?",
            floor.scene,
            Guess(
                "How many trees with ρ = 0 do as well as 1,000 trees with ρ = 0.2?",
                list(floor.GUESSES),
                moves={"rho": 0.0, "trees": 5},
                reveal=floor.reveal,
            ),
        ),
    },
    checks=[
        Check(
            "variance-floor",
            "variance/floor",
            "A forest has 500 trees with ρ = 0.3. Which change lowers its variance most?",
            "Lowering ρ to 0.1",
            "With 500 trees the variance is almost at its floor, ρσ². A lower ρ lowers that floor.",
            {
                "Growing 5,000 trees": (
                    "More trees remove only the part above the floor, and almost none of it is left."
                ),
                "Copying each tree ten times": "Copies change nothing: the average stays the same.",
            },
        ),
        Check(
            "variance-not-bias",
            "variance/crowd",
            "A forest gives the same wrong answer on every sample. What is its variance?",
            "Zero: the answer never moves",
            "Variance measures change, not mistakes. A mistake that stays on every sample is called "
            "bias. Averaging does not remove it, and ρ does not count it.",
            {
                "High: the answer is always wrong": (
                    "Variance does not look at the true label. It asks only how far the dots spread."
                ),
                "It depends on how wrong the answer is": (
                    "Variance is measured from the mean prediction, not from the truth."
                ),
            },
        ),
    ],
    presets=[
        Preset(
            "ρ = 0.9, 500 trees",
            "Near copies, far more alike than real trees. What do 500 of them gain?",
            {"step": "floor", "rho": 0.9, "trees": 500},
            floor.describe,
        ),
        Preset(
            "ρ = 0.3, 500 trees",
            "As many trees, with less in common. What is left now?",
            {"step": "floor", "rho": 0.3, "trees": 500},
            floor.describe,
        ),
        Preset(
            "ρ = 0, 10 trees",
            "Can ten trees with nothing in common beat those 500?",
            {"step": "floor", "rho": 0.0, "trees": 10},
            "Yes. Ten such trees leave a tenth of the variance, and at ρ = 0.3 no number of trees "
            "gets below three tenths. But real trees share a sample, so their ρ is above 0.",
        ),
    ],
    derivation=derivations.AVERAGE,
    forest_code=[plain_forest.grow_forest, plain_forest.predict_forest],
    experiment=[crowd.spread, variance_of_average, variance.simulate, variance.Errors.averages],
    scikit_learn="""
        from sklearn.ensemble import RandomForestRegressor

        # n_estimators is B. No parameter sets ρ, but a smaller max_features lowers it.
        bagging = RandomForestRegressor(n_estimators=500, max_features=1.0)
        forest = RandomForestRegressor(n_estimators=500, max_features=1 / 3)
    """,
    sources=[sources.ESL + ", equation 15.1", sources.LESSON],
    interview_line=(
        "The variance of an average of B trees is ρσ² + (1 − ρ)σ²/B. More trees remove the second "
        "term and never the first, so a forest works on making its trees less alike."
    ),
)
show = lesson.show
