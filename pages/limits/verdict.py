"""When to use a forest and when not, each point tied to its experiment."""

from collections.abc import Mapping
from typing import NamedTuple

from pages.limits.settings import Settings
from pages.parts.draw.markup import Markup, h, join, picture, sets
from pages.parts.lesson.steps import Scene


class Advice(NamedTuple):
    when: str
    why: str
    shown_by: Mapping[str, object] | None = None  # the settings that put it to the test


FOR = (
    Advice(
        "You want a good first model for a table",
        "Untuned, it usually beats a single tree, unless most features are useless.",
        {"step": "rivals", "problem": "applicants", "harm": "useless", "rival": "tree"},
    ),
    Advice(
        "Some labels are wrong",
        "They harm it too, but it usually stays ahead of a single tree.",
        {"step": "rivals", "problem": "twonorm", "harm": "noise", "rival": "tree"},
    ),
    Advice(
        "Features come in all kinds of units",
        "Only the order of the values counts.",
        {"step": "scale", "units": "times1000"},
    ),
    Advice(
        "The shape is curved and unknown",
        "Deep trees find it without being told.",
        {"step": "range", "shape": "wave", "edge": 10},
    ),
    Advice("Rows are too few to set any aside", "Out-of-bag error comes free."),
)
AGAINST = (
    Advice(
        "You must predict beyond the data",
        "Model the trend, say with a line.",
        {"step": "range", "shape": "trend", "edge": 5},
    ),
    Advice(
        "A few features matter among many",
        "Offer more at each split, or boost.",
        {"step": "rivals", "problem": "checkerboard", "harm": "useless", "rival": "boosting"},
    ),
    Advice(
        "The class you care about is rare",
        "Lower the risk limit, and count who is caught.",
        {"step": "rare", "rare": 2, "threshold": 0.5, "balanced": 0},
    ),
    Advice(
        "The trees must stay small",
        "Averaging keeps their bias. Boosting lowers it.",
        {"step": "bias", "depth": 1, "trees": 1000},
    ),
    Advice("People must be able to read the model", "Use a single small tree, or a linear model."),
    Advice("The input is images, sound or text", "Neural networks learn the features too."),
)


def scene(_settings: Settings) -> Scene:
    lists = {"Use a forest when": FOR, "Think twice when": AGAINST}
    columns = (h.section(h.p["caption"](title), h.ul(map(item, lists[title]))) for title in lists)
    sentence = (
        "No method wins everywhere. Start with a forest, and keep a rival only if it does better on "
        "rows that neither has seen."
    )
    return Scene(picture(h.div["advice"](columns)), join(sentence))


def item(advice: Advice) -> Markup:
    when, why, shown_by = advice
    test = shown_by and h.button("Test it", aria_label=f"Test it: {when}", **sets(**shown_by))
    return h.li(h.p(h.b(when), h.span["note"](why)), test)
