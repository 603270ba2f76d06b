"""Run and Stop, the download that they need, and what came of a run. runner.js does the running."""

from dataclasses import dataclass, field
from functools import partial

from labs.coding import reports, runtime
from labs.coding.checks import FINALE
from labs.coding.reports import Forests, Verdict
from labs.coding.stages import CHECKS, SOLUTION, STAGES
from labs.downloads import DownloadError
from labs.reporting import Report
from pages.code import drafts
from pages.parts import jobs
from pages.parts.draw import quiz
from pages.parts.draw.markup import EMPTY, Child, Markup, h, picture
from pages.parts.host import files, progress, state
from pages.parts.lesson.controls import action

STAGE_SECONDS, FOREST_SECONDS = 30, 60  # for code that the checks' own clock cannot stop
_OURS = {"checks.py": CHECKS.encode(), "solution.py": SOLUTION.encode()}


@dataclass
class _Runs:
    reports: dict[str, tuple[str, str]] = field(default_factory=dict)  # stage: (of what, text)
    fetching: bool = False
    failures: int = 0
    refusal: str = ""  # why the last download failed


def _about(seed: int) -> str:
    return state.fingerprint(seed, drafts.best())


def forests(seed: int) -> Forests | None:
    """Those of the last run, unless the rows or the drafts have changed since."""
    judged, text = state.kept_for_visit(_Runs).reports.get(FINALE, ("", ""))
    report = reports.read(text)
    return report if judged == _about(seed) and isinstance(report, Forests) else None


def _take(stage: str, sent: state.Sent) -> None:
    judged = sent.get("judged", drafts.texts().get(stage, ""))
    state.kept_for_visit(_Runs).reports[stage] = judged, sent["report"]
    run = progress.note("code", stage, right=reports.read(sent["report"]).passed)
    if run.right and judged and stage != FINALE:
        drafts.keep_passing(stage, judged)


def runner(stage: str, label: str, editor: Markup = EMPTY, seed: int = 0) -> Markup:
    offer = _download()
    served = {} if offer else runtime.files() | _OURS
    job = {
        "files": {name: files.offer(name, content) for name, content in served.items()},
        "stage": stage,
        "seed": seed,
        "drafts": drafts.best() if stage == FINALE else {},
        "about": _about(seed),
        "seconds": FOREST_SECONDS if stage == FINALE else STAGE_SECONDS,
    }
    buttons = h.div["run"](
        h.button["primary"](label, data_run=True, hidden=bool(offer)),
        h.button("Stop", data_stop=True, hidden=True),
        h.span(role="status"),
        id=f"run-{stage}-{seed}-{len(served)}",
        data_own=True,
    )
    to = state.on(f"result {stage} {seed}", partial(_take, stage))
    return picture(editor + buttons + offer, script=True, data=job, **to)


def _fetch(mirror: str, _attempt: int, report: Report) -> None:
    """Each attempt is a job of its own, because a job keeps its error."""
    runtime.fetch(mirror, report)


def _download() -> Markup:
    """Nothing, once the server has the runtime."""
    runs = state.kept_for_visit(_Runs)
    if runs.fetching and not runtime.files():
        try:
            job = jobs.shared(_fetch, runtime.mirror(), runs.failures, label="Downloading Python")
            if not job.finished:
                return jobs.bar()
        except DownloadError as error:
            runs.fetching, runs.refusal = False, str(error)
            runs.failures += 1
    if runtime.files():
        return EMPTY

    def begin() -> None:
        runs.fetching, runs.refusal = True, ""

    instead = f"{runs.refusal} You can still run the checks: download the file below."
    return h.div["fetch"](
        action(f"Get Python (about {runtime.MEGABYTES} MB)", begin, kind="primary"),
        h.span["note"]("Your code runs in this browser. Forest Lab downloads Python for it once."),
        h.p["trouble"](instead, role="alert") if runs.refusal else None,
    )


def verdict(stage: str, onward: Child = None, seed: int = 0) -> Markup:
    """A failure stays in sight while its code is being mended. A pass does not."""
    judged, text = state.kept_for_visit(_Runs).reports.get(stage, ("", ""))
    if not text or not isinstance(report := reports.read(text), Verdict):
        return h.div["result"](aria_live="polite")
    now = _about(seed) if stage == FINALE else drafts.texts().get(stage, STAGES[stage].starter)
    said = h.p["said"](quiz.marked(report.passed), h.span(report.message), report.passed and onward)
    details = (h.dt(label) + h.dd(h.pre(text)) for label, text in report.details.items())
    return h.div["result shown", report.passed and "passed", judged != now and "changed"](
        h.p["stale"]("Something has changed since the last run. Run it again."),
        None if report.passed and judged != now else said,
        h.dl(details) if report.details else None,
        aria_live="polite",
        data_judged=judged,
    )
