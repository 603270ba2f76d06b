"""What does it do on my data?"""

from collections.abc import Callable

from labs import tables
from labs.tables.limits import MEGABYTE
from labs.workbench.plan import MAX_JOB_BYTES
from labs.workbench.scoring import Fit
from pages.parts.draw.markup import Markup, h, join
from pages.parts.lesson.controls import control
from pages.parts.lesson.toolbar import toolbar
from pages.parts.site import onward
from pages.workbench import choosing, data, importance, reasons, scatter, scores, take_away, tune
from pages.workbench.desk import Desk, my_desk
from pages.workbench.settings import Settings

__all__ = ["Settings", "show"]

OPENING = (
    "Upload a CSV, TSV or Excel table, or take an example, and say which column to predict. A "
    "quarter of the rows are set aside to test the forest."
)
LIMITS = (
    f"A file may have up to {tables.MAX_BYTES // MEGABYTE} MB, {tables.MAX_ROWS:,} rows and "
    f"{tables.MAX_COLUMNS} columns. A workbook may unpack to "
    f"{tables.MAX_UNPACKED_BYTES // MEGABYTE} MB, and a job may need an estimated "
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
    "trees": reasons.show_trees,
    "what-if": reasons.show_what_if,
    "scatter": scatter.show,
    "tune": tune.show,
    "export": take_away.show,
}


def show(_as_asked: Settings) -> Markup:
    desk = my_desk()
    work = _work(desk)  # first, because the top row shows how its jobs stand
    return join(
        h.p(OPENING),
        choosing.top_row(desk),
        h.div["work"](choosing.refused_upload(), work),
        h.h2("Limits and privacy"),
        h.div["text"](h.p(LIMITS), h.p(PRIVACY)),
        onward(),
    )


def _work(desk: Desk) -> Markup:
    if desk.gone:
        return choosing.UPLOAD_GONE
    if not desk.source and (offer := choosing.king_county_offer(desk)):
        return offer
    desk.advance()
    tune.follow(desk)
    take_away.follow(desk)
    step, shown = desk.settings.step, None
    if step == "data" or (desk.trouble and not desk.fit):
        shown = data.show(desk)
    elif desk.fit:
        shown = STEPS[step](desk, desk.fit)
    return join(
        h.div["notices"](choosing.notices(desk), id="notices"),
        h.div(toolbar(control("step")), id="steps"),
        h.div["work"](shown, id=f"step-{step}"),
    )
