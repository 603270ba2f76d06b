"""The reruns beside the published figures, and what can be said of them."""

from dataclasses import dataclass

from labs import chance, evidence
from labs.evidence import PUBLISHED, Ours, Published, Runs, ScikitLearn
from pages.evidence import drawing
from pages.evidence.stories import STORIES, Story
from pages.parts import jobs
from pages.parts.draw.markup import h, join, picture
from pages.parts.draw.words import listed, signed
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import Revealed, final
from pages.parts.lesson.settings import BaseSettings, choice, flag, seed
from pages.parts.lesson.steps import Scene, aside

GUESSES = {"A minority": (0, 0.5), "Most": (0.5, 0.9), "Nearly all": (0.9, 1.01)}


@dataclass(frozen=True)
class Settings(BaseSettings):
    run: str = choice("Experiment", {key: each.name for key, each in STORIES.items()}, "twonorm")
    scikit: bool = flag("Run scikit-learn too")
    seed: int = seed()


def run_ours(name: str, seed: int) -> jobs.Progress[Runs]:
    return jobs.shared(evidence.rerun, name, Ours, seed, label="Running ours")


def scene(settings: Settings) -> Scene:
    story, published = STORIES[settings.run], PUBLISHED[settings.run]
    ours, theirs = run_ours(settings.run, settings.seed).result, None
    if settings.scikit:
        asked = settings.run, ScikitLearn, settings.seed
        theirs = jobs.shared(evidence.rerun, *asked, label="Running scikit-learn").result
    sentence = describe(story, published, ours) + compare(published, ours, theirs)
    drawn = drawing.reruns(published, story.labels, {"theirs": theirs, "ours": ours})
    stage = picture(drawn, alt=f"{story.name}: published figures beside their reruns. {sentence}")
    controls = [control("run", menu=True), control("scikit"), aside(story.setup)]
    rival = published.figures.get("adaboost")
    boosting = f" The same row gives AdaBoost {rival}%, which is not rerun here." if rival else ""
    footnote = h.p["note"](f"{story.terms} Source: {published.source}{boosting}")
    return Scene(stage, join(sentence), controls=controls, below=footnote)


def describe(story: Story, published: Published, ours: Runs | None) -> str:
    if ours is None or len(ours) < chance.FEWEST_RUNS:
        return "There are too few runs to tell whether the published figures hold."
    judged = [figure for figure in story.labels if figure not in published.unlike]
    missed = [figure for figure in judged if not ours.reproduces(figure, published)]
    held = f"{len(judged) - len(missed)} of the {len(judged)}" if missed else "every figure"
    widest = max(abs(ours.mean(figure) - published.figures[figure]) for figure in judged)
    said = (
        f"Over {len(ours)} runs of our forest, our means lie up to {widest:.1f} points from the "
        f"published figures, each {'one run' if published.runs == 1 else 'a mean of many runs'}. "
        f"Luck can explain the gap for {held}."
    )
    for label in (story.labels[figure] for figure in published.unlike):
        said += f" “{label}” is left out: the published one may measure something else."
    misses = (_miss(story.labels[figure], figure, published, ours) for figure in missed)
    return f"{said} Not reproduced: {listed(misses)}." if missed else said


def _miss(label: str, figure: str, published: Published, ours: Runs) -> str:
    gap = ours.mean(figure) - published.figures[figure]
    luck = ours.standard_error(figure, published)
    far = f", or {abs(gap) / luck:.1f} standard errors" if luck > evidence.ROUNDING / 100 else ""
    return f"“{label}” (ours is {'higher' if gap > 0 else 'lower'} by {abs(gap):.1f} points{far})"


def compare(published: Published, ours: Runs | None, theirs: Runs | None) -> str:
    if ours is None or theirs is None:
        return ""
    exact = ""
    if published.seed is not None:
        same = sum(theirs.repeats(*figure) for figure in published.figures.items())
        share = f"{same} of {len(published.figures)}"
        exact = f" With seed {published.seed}, scikit-learn repeats {share} to the digit."
    gap = max(abs(ours.mean(figure) - theirs.mean(figure)) for figure in ours.figures)
    ratio = theirs.usual_seconds / max(ours.usual_seconds, 1e-3)  # some clocks tick coarsely
    return (
        f"{exact} The two libraries’ means are at most {gap:.1f} points apart, and a run on "
        f"scikit-learn took {ratio:.{int(ratio < 10)}f} times as long as ours."
    )


def reveal(settings: Settings) -> Revealed | None:
    return judge_the_lead(runs) if (runs := final(run_ours("exam", settings.seed))) else None


def judge_the_lead(runs: Runs) -> Revealed:
    published = PUBLISHED["exam"].figures
    lead = published["trees_100"] - published["trees_10"]
    leads = runs.figures["trees_100"] - runs.figures["trees_10"]
    wins = int((leads >= lead - 2 * evidence.ROUNDING).sum())
    right = [guess for guess, (low, high) in GUESSES.items() if low <= wins / len(runs) < high]
    return right, (
        f"{wins} of {len(runs)} seeds give a lead that large. The mean lead is "
        f"{signed(leads.mean(), 1)} points, not {lead:.1f}."
    )


def trees_against_forest(settings: Settings) -> str | None:
    if not (runs := final(run_ours(settings.run, settings.seed))):
        return None
    return (
        f"Alone, they get {runs.mean('own_tree'):.1f}% wrong on average. Their vote gets "
        f"{runs.mean('chosen'):.1f}% wrong, because they make different mistakes."
    )
