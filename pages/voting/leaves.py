"""Where the two rules part on a real forest."""

import numpy as np

from labs.chance import verdict
from labs.populations import Floats
from labs.voting import NEW_ROWS, Comparison, combine, compare_rules
from pages.parts import jobs
from pages.parts.draw.chips import ANSWERS, answer
from pages.parts.draw.marks import jitter
from pages.parts.draw.markup import Markup, h, join, picture
from pages.parts.draw.plot import SIDE, Axis, Plot, canvas
from pages.parts.draw.words import against, count
from pages.parts.lesson.controls import control
from pages.parts.lesson.guess import Revealed, final
from pages.parts.lesson.steps import Scene, waiting
from pages.voting.rules import both_formulas
from pages.voting.settings import Settings

HOW_OFTEN = ("Never", "Sometimes")
HALVES = (0, 0.5, 1)
EVERYONE = Plot(
    Axis("mean probability", 0, 1, ticks=HALVES),
    Axis("share of trees that vote “repaid”", 0, 1, ticks=HALVES),
)
EXAMPLE = Plot(Axis("probability of “repaid”", 0, 1, ticks=HALVES), Axis("its trees, sorted", 0, 1))
APART = EVERYONE.area("apart", (0, 0.5), 0.5, 1) + EVERYONE.area("apart", (0.5, 1), 0, 0.5)
JITTER = np.array([jitter(row) - 0.5 for row in range(NEW_ROWS)])


def run(settings: Settings) -> jobs.Progress[Comparison]:
    asked = settings.trees, settings.leaf, settings.seed
    return jobs.shared(compare_rules, *asked, label="Growing forests")


def scene(settings: Settings) -> Scene:
    controls, found = [control("leaf"), control("trees")], run(settings).result
    if found is None:
        return waiting(controls)
    sentence = _describe(found)
    stage = picture(h.div["leaves"](_everyone(found), _example(found.chances)), alt=sentence)
    formulas = both_formulas(combine(found.chances), f"{found.chances.sum():.2f}")
    return Scene(stage, join(sentence), formulas, controls)


def _describe(found: Comparison) -> str:
    apart = [trial.disagreements for trial in found.trials]
    forests = count(len(apart), "forest")
    if found.pure and not any(apart):
        return (
            "Every leaf is pure, so each tree says 0 or 1 and the mean is the vote share. The two "
            f"rules agree on all {NEW_ROWS:,} test rows, in {len(apart)} of {forests}."
        )
    if found.first.trees == 1:
        return (
            "A forest of one tree is its own majority and its own mean, so the rules agree on all "
            f"{NEW_ROWS:,} test rows, whatever its leaves hold."
        )
    vote = np.array([trial.vote_error for trial in found.trials])
    mean = np.array([trial.mean_error for trial in found.trials])
    return (
        f"The rules disagree on {apart[0]} of {NEW_ROWS:,} test rows. Over {forests}, each on a fresh "
        f"sample, the error by mean is {mean.mean():.2%}, "
        f"{against(verdict(mean, vote), f'the {vote.mean():.2%} by vote')}."
    )


def _everyone(found: Comparison) -> Markup:
    both, apart = found.first, found.first.disagree
    # Vote shares come in steps, so the dots are spread a little, never across the middle line.
    shares = both.yes / both.trees + JITTER * min(0.04, 0.6 / both.trees)
    kinds = {"no": ~apart & ~both.by_vote, "yes": ~apart & both.by_vote, "differ": apart}
    by_vote, by_mean = (apart & both.by_vote).sum(), (apart & both.by_mean).sum()
    plot = EVERYONE.frame(
        APART,
        (EVERYONE.dots(kind, both.mean[rows], shares[rows]) for kind, rows in kinds.items()),
        h.span["corner top"]("“repaid” only", h.br(), "by vote: ", h.b(by_vote)),
        h.span["corner"]("“repaid” only", h.br(), "by mean: ", h.b(by_mean)),
        EVERYONE.mark("ring", both.mean[found.example], shares[found.example]),
    )
    caption = h.p["caption"](f"{NEW_ROWS:,} test rows, a dot each")
    return h.section(caption, plot, h.p("The rules disagree on ", h.b(apart.sum())))


def _example(chances: Floats) -> Markup:
    both, height = combine(chances), SIDE / len(chances)
    bars, thick = [], round(0.7 * height, 1)
    for rank, chance in enumerate(chances.tolist()):
        x, y = round(SIDE * min(chance, 0.5)), round(SIDE - height * (rank + 0.85), 1)
        width = round(SIDE * max(abs(chance - 0.5), 0.004))
        bars.append(h.rect[ANSWERS[chance > 0.5]](x=x, y=y, width=width, height=thick))
    plot = EXAMPLE.frame(
        canvas(bars),
        EXAMPLE.path("guide", [(0.5, 0), (0.5, 1)]),
        EXAMPLE.path("average", [(both.mean, 0), (both.mean, 1)]),
        h.span["corner top"](f"{both.yes} of {both.trees}", h.br(), "vote “repaid”"),
        h.b["corner forest"]("mean", h.br(), f"{both.mean:.3f}"),
    )
    says = "Vote: ", answer(int(both.by_vote)), " \N{EN SPACE}Mean: ", answer(int(both.by_mean))
    return h.section(h.p["caption"]("The ringed applicant, a bar a tree"), plot, h.p(says))


def reveal(settings: Settings) -> Revealed | None:
    if not (found := final(run(settings))):
        return None
    apart = sum(trial.disagreements for trial in found.trials)
    return [HOW_OFTEN[apart > 0]], (
        f"They disagree {count(apart, 'time')} in {len(found.trials)} forests. A pure leaf "
        "says 0 or 1, so the mean is the share of “repaid” votes."
    )
