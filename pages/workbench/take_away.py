"""The Export step: predictions, and a script that repeats the forest in scikit-learn."""

from collections.abc import Callable
from functools import partial

from labs import spreadsheet
from labs.reporting import Report
from labs.workbench import export
from labs.workbench.scoring import Fit
from pages.parts.draw import code
from pages.parts.draw.icons import icon
from pages.parts.draw.markup import Markup
from pages.parts.host import state
from pages.parts.lesson.controls import action
from pages.workbench.desk import Desk
from pages.workbench.notices import Refused
from pages.workbench.pieces import bench, note, rows_tested, say, score, score_name
from pages.workbench.tasks import attempt, shelf

PREDICTIONS = "predictions.csv"
ABOUT_PREDICTIONS = note(
    "One line for each row, from trees that never saw it. Rows without a target get a "
    "prediction too. Text that a spreadsheet would run as a formula starts with an apostrophe."
)
ABOUT_SCRIPT = note(
    "It reads the file as this page did, sets aside the same test rows, and ends with the "
    "code shown here. It needs scikit-learn and pandas, and nothing of Forest Lab."
)


def _written(fit: Fit, report: Report) -> bytes:
    return spreadsheet.as_csv(export.predictions(fit), report)


def follow() -> None:
    if fit := shelf().wanted:
        run = attempt("Writing the file", None, fit, partial(_written, fit))
        if run.finished:
            shelf().wanted = None
        if run.value:
            state.download(PREDICTIONS, run.value)
        elif run.refusal:
            state.kept_until_input(Refused).why = run.refusal


def show(desk: Desk, fit: Fit) -> Markup:
    table, classify = fit.problem.dataset.table, fit.problem.classify

    def offer(label: str, save: Callable[[], None]) -> Markup:
        return action((icon("download"), " ", label), save, label)

    beside = [
        offer("Predictions", partial(setattr, shelf(), "wanted", fit)),
        ABOUT_PREDICTIONS,
        offer("Python script", lambda: state.download("forest.py", export.script(fit).encode())),
        ABOUT_SCRIPT,
    ]
    if not desk.forest.choices.uploaded and (file := desk.forest.source):
        beside += [offer("This example’s file", lambda: state.download(file.filename, file.data))]
    sentence = (
        f"Put forest.py beside {table.filename} and run it. scikit-learn draws other random "
        f"numbers, so expect a test {score_name(classify)} near "
        f"{score(fit.marks['forest'].score, classify)}, as with another forest on the "
        f"same {rows_tested(fit.problem.holdout)}."
    )
    return bench(beside, say(sentence), code.python(export.model_code(fit)))
