"""What to say when a choice gives no forest, and the ways on from there."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial

from labs.tables.cells import CHOOSE_ENCODING
from labs.tables.phrases import listed, quoted
from labs.workbench import king_county
from labs.workbench.problem import AT_RANDOM
from labs.workbench.scoring import Fit
from pages.parts.draw.icons import icon
from pages.parts.draw.markup import EMPTY, Child, Markup, h, join, sets
from pages.parts.draw.words import count
from pages.parts.host import state
from pages.parts.lesson.controls import action, fold
from pages.workbench import data
from pages.workbench.desk import Desk, Work, take_back
from pages.workbench.pieces import rows_tested
from pages.workbench.tasks import shelf


@dataclass
class Refused:
    why: str = ""  # a file did not arrive, or could not be written


def _alert(words: str, *more: Child) -> Markup:
    return h.div["trouble"](h.b(words, role="alert"), " ", more)


UPLOAD_GONE = _alert(
    "Your file is no longer here.",
    "It is never saved, so it is lost when the page is reloaded, the computer sleeps or Forest "
    "Lab restarts. Upload it again; the forest’s settings are still in the address.",
    h.button("Open an example", **sets(upload=0)),
)


def refused_file() -> Markup:
    why = state.kept_until_input(Refused).why
    return _alert(why) if why else EMPTY


def show(desk: Desk) -> Iterator[Markup]:
    tried, fit = desk.tried, desk.shown and desk.shown.fit
    why = "The new forest was stopped." if fit and tried.last.stopped else tried.last.refusal
    if why:
        stays = (_on_show(fit, tried), action("Keep that forest", take_back)) if fit else None
        yield _alert(why, stays, h.div["row-of"](_ways_on(tried), _mends(tried)))
    elif fit and fit.problem.dataset is not tried.dataset:
        yield h.p["note"](_on_show(fit, tried))
    elif mends := [*_mends(tried)]:
        asks = "Do some of the classes mean the same? " if fit and fit.problem.dataset.mend else ""
        yield h.p["doubt"](asks, mends)
    if any(run.for_now for run in shelf().done.values()):
        words = "Other learners’ tables and forests free their memory when they leave. "
        yield h.p(words, action("Try again", shelf().try_again))


def _on_show(fit: Fit, tried: Work) -> str:
    """The controls may describe a forest that was never grown."""
    plan, problem, dataset = fit.plan, fit.problem, fit.problem.dataset
    name = f"{quoted(dataset.target)} in {dataset.table.filename}"
    if tried.dataset is not dataset:
        return f"The last forest stays on show, for {name}."
    return (
        f"On show is the last forest for {name}: {count(plan.trees, 'tree')}, "
        f"{count(fit.forest.max_features_, 'feature')} per split, "
        f"{f'depth up to {plan.depth}' if plan.depth else 'any depth'}, at least "
        f"{count(plan.leaf, 'row')} per leaf and {plan.split} to split, seed {problem.seed}, "
        f"{len(problem.test):,} {rows_tested(problem.holdout)}."
    )


def _ways_on(work: Work) -> Child:
    trouble, holdout = work.last, work.choices.holdout
    if trouble.instead:
        return h.button("Grow that forest", **sets(**asdict(trouble.instead)))
    if trouble.for_now or trouble.stopped:
        return None
    if CHOOSE_ENCODING in trouble.refusal:
        return data.encodings(work, work.choices.reading.encoding)
    if not work.opened:
        options = fold("Reading options", lambda: h.div["row-of"](data.layout_options(work)))
        return data.sheet_menu(work), options
    if work.dataset and holdout != AT_RANDOM:
        return action("Test on random rows", partial(work.choices.ask, holdout=AT_RANDOM))
    return state.current().step != "data" and h.button("See the columns", **sets(step="data"))


def _mends(work: Work) -> Iterator[Markup]:
    """For a class of one row, which is mostly a typing mistake, and for yes beside Y."""
    if not work.opened:
        return
    asked, lone = work.opened.settle(work.choices.question), work.last.mend
    made, mend = dict(asked.relabel), work.dataset.mend if work.dataset else lone
    offers = {}  # what the target's labels become, by the words on the button
    if alike := {old: new for old, new in mend.items() if new}:
        pairs = [f"{quoted(old)} as {quoted(new)}" for old, new in alike.items()]
        after = {old: alike.get(new, new) for old, new in made.items()} | alike
        offers[f"Read {listed(pairs, quote=False)}"] = after
    if lone:
        rows = "that row" if len(lone) == 1 else "those rows"
        offers[f"Set {rows} aside"] = made | dict.fromkeys(lone)
    elif made and state.current().step == "data":
        offers[f"Keep {listed(made)} as written"] = {}
    for words, relabel in offers.items():
        question = replace(asked, relabel=tuple(relabel.items()))
        yield action(words, partial(work.choices.ask, question=question))


def king_county_offer(work: Work) -> Markup:
    clicks, label = shelf().fetches, join(icon("download"), " Download King County")
    fetch = action(label, partial(setattr, shelf(), "fetches", clicks + 1), f"fetch {clicks}")
    return join(
        h.p(
            "King County’s house sales do not come with Forest Lab. The file is "
            f"{king_county.FILE.most_bytes / 1e6:.1f} MB. It is fetched once, checked against its "
            "known fingerprint, and kept for next time."
        ),
        h.p["note"]("From ", king_county.address()),
        h.p(fetch) if work.last.finished else None,
        _alert(work.last.refusal) if work.last.refusal else None,
    )
