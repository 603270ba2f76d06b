"""The row that chooses the data and the target, and what to say when that gives no forest."""

from dataclasses import asdict, replace
from functools import partial

from labs.tables import MAX_BYTES, Task
from labs.tables.cells import CHOOSE_ENCODING
from labs.tables.phrases import listed, quoted
from labs.workbench import king_county
from labs.workbench.examples import EXAMPLES
from labs.workbench.source import Question, Reading, Source
from pages.parts import jobs
from pages.parts.draw.icons import icon
from pages.parts.draw.markup import EMPTY, Child, Markup, h, join
from pages.parts.draw.picture import sets
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import action, upload
from pages.workbench import data
from pages.workbench.desk import Desk, Refused
from pages.workbench.pieces import pick, rows_tested
from pages.workbench.tasks import Attempt, Cost

TASKS: dict[Task, str] = {"classification": "Classes", "regression": "A number"}


def _alert(words: str, *more: Child) -> Markup:
    return h.p["trouble"](h.b(words, role="alert"), " ", more)


UPLOAD_GONE = _alert(
    "Your file is no longer here.",
    "It is never saved, so it is lost when the page is reloaded, the computer sleeps or Forest "
    "Lab restarts. Upload it again; the forest’s settings are still in the address.",
    h.button("Open an example", **sets(upload=0)),
)


def top_row(desk: Desk) -> Markup:
    return h.div["row-of source"](
        None if desk.gone else _table_menu(desk),
        h.div(upload("Upload a file", MAX_BYTES, desk.receive), id="upload"),
        _sheet_menu(desk),
        _question_menus(desk),
        h.div["standing"](jobs.bar(), data.glance(desk), id="standing"),
    )


def _table_menu(desk: Desk) -> Markup:
    def turn_to(example: str) -> None:
        if example:
            desk.turn_to(example)
            state.change(example=example, upload=False)

    options = {key: example.name for key, example in EXAMPLES.items()}
    if desk.uploaded and desk.source:
        options = {"": f"Your file: {desk.source.filename}"} | options
    return pick("Table", options, "" if desk.uploaded else desk.chosen.example, turn_to)


def _sheet_menu(desk: Desk) -> Markup:
    def turn_to(sheet: str) -> None:
        desk.chosen.reading, desk.chosen.question = Reading(sheet), Question()

    table = desk.opened.table if desk.opened else None
    sheets = table.sheets if table else desk.trouble.sheets if desk.trouble else ()
    if len(sheets) < 2:
        return EMPTY
    shown = desk.chosen.reading.sheet or (table and table.sheet) or sheets[0]
    return pick("Sheet", {name: name for name in sheets}, shown, turn_to)


def _question_menus(desk: Desk) -> Markup:
    if not desk.opened:
        return EMPTY
    asked = desk.opened.settle(desk.chosen.question)

    def ask(target: str | None, task: Task | None = None) -> None:
        desk.chosen.question = replace(desk.chosen.question, target=target, task=task)

    names: dict[str | None, str] = {name: name for name in desk.opened.profiles}
    return pick("Target to predict", names, asked.target, ask) + pick(
        "Predict it as", TASKS, asked.task or "classification", partial(ask, asked.target)
    )


def refused_upload() -> Markup:
    why = state.kept_until_input(Refused).why
    return _alert(why) if why else EMPTY


def notices(desk: Desk) -> Markup:
    return _trouble(desk) + _mends(desk) + _forest_on_show(desk) + _second_try(desk)


def _trouble(desk: Desk) -> Markup:
    """Why the last choice gave no forest, and which forest is on show instead."""
    trouble, stays, offer = desk.trouble or Attempt(), "", EMPTY
    if desk.fit and (trouble.refusal or desk.behind):
        dataset = desk.fit.problem.dataset
        whose = f"{quoted(dataset.target)} in {dataset.table.filename}"
        stays = f"The last forest stays on show, for {whose}."
    if not trouble.refusal:
        return h.p["note"](stays) if stays else EMPTY
    if trouble.instead:
        offer = h.button("Grow that forest", **sets(**asdict(trouble.instead)))
    elif CHOOSE_ENCODING in trouble.refusal:
        offer = data.encodings(desk, desk.chosen.reading.encoding)
    elif not (desk.answered or trouble.for_now) and desk.settings.step != "data":
        offer = h.button(
            "See the columns" if desk.opened else "Reading options", **sets(step="data")
        )
    return _alert(trouble.refusal, stays, offer)


def _second_try(desk: Desk) -> Markup:
    if not any(attempt.for_now for _, attempt in desk.kept.values()):
        return EMPTY
    words = "Other learners’ tables and forests free their memory when they leave. "
    return h.p(words, action("Try again", desk.try_again))


def _mends(desk: Desk) -> Markup:
    """For a class of one row, which is mostly a typing mistake."""
    target = desk.opened.settle(desk.chosen.question).target or "" if desk.opened else ""
    made, mend = (
        dict(desk.chosen.relabel.get(target, ())),
        desk.trouble.mend if desk.trouble else {},
    )
    offers = {}  # what the target's labels become, by the words on the button
    if alike := {old: new for old, new in mend.items() if new}:
        pairs = [f"{quoted(old)} as {quoted(new)}" for old, new in alike.items()]
        offers[f"Read {listed(pairs, quote=False)}"] = made | alike
    if mend:
        rows = "that row" if len(mend) == 1 else "those rows"
        offers[f"Set {rows} aside"] = made | dict.fromkeys(mend)
    elif made and desk.settings.step == "data":
        offers[f"Keep {listed(made)} as written"] = {}
    buttons = (
        action(words, partial(desk.chosen.relabel.__setitem__, target, list(relabel.items())))
        for words, relabel in offers.items()
    )
    return h.p["row-of"](buttons) if offers else EMPTY


def _forest_on_show(desk: Desk) -> Markup:
    """After Stop, the controls describe a forest that was never finished."""
    if not (desk.stopped and (fit := desk.fit)):
        return EMPTY
    plan, problem = fit.plan, fit.problem
    depth = f"depth up to {plan.depth}" if plan.depth else "any depth"
    return _alert(
        "The new forest was stopped.",
        f"On show is the one before: {count(plan.trees, 'tree')}, "
        f"{count(fit.forest.max_features_, 'feature')} per split, {depth}, at least "
        f"{count(plan.leaf, 'row')} per leaf and {plan.split} to split, seed {problem.seed}, "
        f"{len(problem.test):,} {rows_tested(problem.holdout)}.",
    )


def king_county_offer(desk: Desk) -> Markup:
    """Nothing, once the file has been fetched."""
    run: Attempt[bytes] = Attempt()
    if clicks := desk.fetches:
        run = desk.attempt("fetch", clicks, king_county.download, "Downloading", Cost(aside=True))
    if run.value:
        desk.source = Source(king_county.FILENAME, run.value)
        return EMPTY
    label = join(icon("download"), " Download King County")
    fetch = action(label, partial(setattr, desk, "fetches", clicks + 1), f"fetch {clicks}")
    return join(
        h.p(
            "King County’s house sales do not come with Forest Lab. The file is "
            f"{king_county.FILE.most_bytes / 1e6:.1f} MB. It is fetched once, checked against its known "
            "fingerprint, and kept for next time."
        ),
        h.p["note"]("From ", king_county.address()),
        h.p(fetch) if run.finished else None,
        _alert(run.refusal) if run.refusal else None,
    )
