"""What does it do on my data?"""

from collections.abc import Callable

from labs.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE
from labs.workbench.plan import MAX_JOB_BYTES
from labs.workbench.scoring import Fit
from pages.parts.draw.markup import EMPTY, Markup, h, join
from pages.parts.host import state
from pages.parts.lesson.controls import control
from pages.parts.lesson.toolbar import toolbar
from pages.parts.site import onward
from pages.workbench import data, doubts, importance, notices, scatter, scores, take_away, tune
from pages.workbench.choosing import top_row
from pages.workbench.desk import Desk, my_desk
from pages.workbench.reasons import show_trees, show_what_if
from pages.workbench.settings import Settings, resume

__all__ = ["Settings", "show"]

OPENING = (
    "Upload a CSV, TSV or Excel table, or take an example, and say which column to predict. A "
    "quarter of the rows are set aside to test the forest."
)
LIMITS = (
    f"A file may have up to {MAX_BYTES // MEGABYTE} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. "
    f"A workbook may unpack to {MAX_UNPACKED_BYTES // MEGABYTE} MB, and a job may need an estimated "
    f"{MAX_JOB_BYTES // MEGABYTE:,} MB of memory, while the server has that much free."
)
PRIVACY = (
    "Your file stays in the memory of the machine that runs Forest Lab, for this tab alone. It is "
    "never saved, logged or put in a link. Choosing an example drops it, and so does closing the "
    "tab, within two minutes."
)
STEPS: dict[str, Callable[[Desk, Fit], Markup]] = {
    "scores": scores.show,
    "importance": importance.show,
    "trees": show_trees,
    "what-if": show_what_if,
    "scatter": scatter.show,
    "tune": tune.show,
    "export": take_away.show,
}


def show(_as_asked: Settings) -> Markup:
    resume()
    desk = my_desk()
    work = _work(desk) if desk else notices.UPLOAD_GONE  # first: the top row shows its jobs
    return join(
        h.p(OPENING),
        top_row(desk),
        h.div["work"](notices.refused_file(), work),
        h.h2("Limits and privacy"),
        h.div["text"](h.p(LIMITS), h.p(PRIVACY)),
        onward(),
    )


def _work(desk: Desk) -> Markup:
    if not desk.table.source:
        return notices.king_county_offer(desk.table)
    step, fit, shown = state.current().step, desk.shown and desk.shown.fit, EMPTY
    if fit:  # on every step, so that these go on while the learner looks elsewhere
        doubts.second(fit)
        tune.follow(desk, fit)
        take_away.follow()
    if step == "data" or (desk.tried.last.refusal and not fit):
        shown = data.show(desk.table)
    elif fit:
        shown = STEPS[step](desk, fit)
        if step in ("importance", "tune", "export"):
            shown = doubts.reminder(desk.forest.choices, fit) + shown
    return join(
        h.div["notices"](notices.show(desk), id="notices"),
        h.div(toolbar(control("step")), id="steps"),
        h.div["work"](shown, id=f"step-{step}"),
    )
