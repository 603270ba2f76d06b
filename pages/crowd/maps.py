"""Step 1: the same samples, through a single tree and through a forest."""

from functools import lru_cache

from labs import crowd
from labs.crowd import MAPPED_SAMPLES, ROWS, TREES, Maps
from pages.crowd.settings import EARLIER, Settings
from pages.parts import jobs
from pages.parts.draw.chips import ANSWERS, LABELS
from pages.parts.draw.maps import vote_map
from pages.parts.draw.markup import Child, Markup, h, join, picture, prose
from pages.parts.draw.plot import dots
from pages.parts.draw.table import spoken_table
from pages.parts.lesson.controls import button
from pages.parts.lesson.guess import nearest
from pages.parts.lesson.steps import WAITING, Scene

HOW_OFTEN = {"Seldom": 0.1, "About half the time": 0.5, "Most times": 0.9}
BEFORE = h.p["note before"]("Maps from earlier samples:")
KEY = h.p["key"](
    LABELS,
    ". Pale: the vote is nearly a tie. ",
    h.span["narrow-only"]("The small maps are from earlier samples. "),
    h.span["not-presented"]("The maps are for applicants of average income and years at job."),
)


def run(settings: Settings) -> Maps | None:
    return jobs.shared(crowd.maps, settings.seed, settings.sample, label="Drawing samples").result


def scene(settings: Settings) -> Scene:
    found, at = run(settings), settings.sample - 1
    sentence = describe(found, at) if found else join(WAITING)
    panels = (
        _panel(found, "sample", at, f"Sample {settings.sample}"),
        _panel(found, "tree", at, "A single tree"),
        _panel(found, "forest", at, f"A forest of {TREES} trees"),
    )
    alt = f"A sample of {ROWS} applicants, and the maps of a tree and a forest that grew on it"
    stage = picture(h.div["maps"](panels, KEY, _told(found) if found else None), alt=alt)
    again = button("Draw a new sample", lambda now: {"sample": now.sample % MAPPED_SAMPLES + 1})
    return Scene(stage, sentence, controls=[again])


@lru_cache(maxsize=256)
def _inside(found: Maps, kind: str, at: int) -> Markup:
    if kind == "sample":
        places, labels = crowd.on_map(found.samples[at].X), found.samples[at].y
        return join(dots(name, *places[labels == label].T) for label, name in enumerate(ANSWERS))
    return vote_map(getattr(found, kind)[at])


def _panel(found: Maps | None, kind: str, at: int, caption: str) -> Markup:
    def square(number: int, *more: Child) -> Markup:
        if not found or number < 0:
            return h.div["square"](more)
        # The name follows the sample, so a map glides from the large square to the small ones.
        inside = h.div(_inside(found, kind, number), data_moves=f"{kind}-{number}")
        return h.div["square"](inside, more)

    earlier = (square(at - back) for back in range(1, EARLIER + 1))
    return h.section[kind](
        h.p["caption"](caption),
        h.span["note up"]("debt ratio →"),
        square(at),
        h.span["note across"]("credit →"),
        BEFORE if kind == "sample" else h.div["earlier"](earlier),
    )


def _told(found: Maps) -> Markup:
    both = zip(crowd.changes(found.tree), crowd.changes(found.forest), strict=True)
    rows = ((at, f"{tree:.0%}", f"{forest:.0%}") for at, (tree, forest) in enumerate(both, 2))
    return spoken_table("How much of each map changed", ["Sample", "Single tree", "Forest"], rows)


def describe(found: Maps, at: int) -> Markup:
    if not at:
        return join(f"Both learned from the same {ROWS} applicants. Now draw {ROWS} others.")
    tree, forest = (crowd.changes(votes[: at + 1]) for votes in (found.tree, found.forest))
    said = (
        f"From sample {at} to sample {at + 1}, the single tree changed its answer on "
        f"**{tree[-1]:.0%}** of the map, and the forest on **{forest[-1]:.0%}**."
    )
    if at > 1:
        said += f" On average so far, the tree changed {tree.mean():.0%} and the forest {forest.mean():.0%}."
    return prose(said)


def reveal(settings: Settings) -> tuple[list[str], str] | None:
    if not (found := run(settings)):
        return None
    tree, forest = crowd.changes(found.tree), crowd.changes(found.forest)
    steadier, draws = int((forest < tree).sum()), len(tree)
    right = nearest(HOW_OFTEN, steadier / draws)
    return right, f"The forest’s map changed less on {steadier} of {draws} new samples."
