"""A hall of learners, each acting every two seconds: server CPU per action, and their waits."""

import asyncio
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass

import numpy as np
import psutil

from pages.parts.catalog import NATIVE
from tests.benchmarks.learner import Learner, learner
from tests.benchmarks.report import ON_THE_APPLICANTS, WARM_UP_SECONDS, peer, table
from tests.benchmarks.visitor import Visitor
from tests.browser.harness import Server

LEARNERS, INTERVAL = 100, 2.0
SCRIPT_LEARNERS = 30
USUAL_LEARNERS = 8  # about all that the usual page can serve


@dataclass(frozen=True)
class Measured:
    cpu_ms: float
    p95_ms: float
    actions: int
    errors: int


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


async def keep_acting(someone, seconds):
    waits, end = [], time.monotonic() + seconds
    due = time.monotonic() + someone.chance.uniform(0, INTERVAL)
    while due < end:
        await asyncio.sleep(due - time.monotonic())
        waits.append(await someone.act())
        await someone.follow_jobs()
        due = max(due + INTERVAL, time.monotonic())
    return waits


async def hall(server, paths, seconds, learners=LEARNERS, first_seed=0, kind=Learner):
    """Every learner has a range of seeds of their own, so none finds a result already cached."""
    async with AsyncExitStack() as stack:
        present = []
        for number in range(learners):
            target = f"{paths[number % len(paths)]}seed={first_seed + 100 * number}"
            present.append(
                await stack.enter_async_context(learner(server, target, first_seed + number, kind))
            )
        before = cpu_seconds(server)
        waits = np.concatenate(
            await asyncio.gather(*(keep_acting(each, seconds) for each in present))
        )
        cpu_ms = 1000 * (cpu_seconds(server) - before) / len(waits)
        errors = sum(len(each.errors) for each in present)
        return Measured(cpu_ms, 1000 * np.percentile(waits, 95), len(waits), errors)


async def beside_a_grid_search(server, measuring):
    """Measure while one more learner runs a grid search, and another as soon as it ends."""

    async def keep_searching(tuner):
        while True:
            await tuner.press("New seed")
            await tuner.follow_jobs()
            await tuner.press("search")
            assert "<progress" in tuner.markup
            await tuner.follow_jobs()

    async with learner(server, "workbench?example=noisy-synthetic&step=tune") as tuner:
        searching = asyncio.create_task(keep_searching(tuner))
        found = await measuring
        assert searching.cancel(), searching.exception()
    return found


def rows(seconds):
    def row(name, found):
        ratios = f"1/{usual.cpu_ms / found.cpu_ms:.0f}", f"{found.p95_ms / floor.p95_ms:.1f}×"
        figures = f"{found.cpu_ms:.1f}", ratios[0], f"{found.p95_ms:.0f}", ratios[1]
        return name, *figures, found.actions, found.errors

    with peer("floor") as server:
        floor = asyncio.run(hall(server, [""], seconds, kind=Visitor))
    with peer("usual") as server:
        usual = asyncio.run(hall(server, [""], seconds, USUAL_LEARNERS, kind=Visitor))
    yield row("floor", floor)
    yield row(f"usual page, {USUAL_LEARNERS} learners", usual)
    with Server() as server:
        time.sleep(WARM_UP_SECONDS)
        for path in ("?", "tree?step=grow&", *ON_THE_APPLICANTS):
            yield row(f"`/{path[:-1]}`", asyncio.run(hall(server, [path], seconds)))
        yield row(
            "all seven labs",
            asyncio.run(hall(server, ON_THE_APPLICANTS, 2 * seconds, first_seed=30)),
        )
        for path in (f"{entry.path}?" for entry in NATIVE):
            found = asyncio.run(hall(server, [path], seconds, SCRIPT_LEARNERS, kind=Visitor))
            yield row(f"`/{path[:-1]}`, {SCRIPT_LEARNERS} learners", found)
        crowd = hall(server, ON_THE_APPLICANTS, 2 * seconds, first_seed=60)
        yield row("all seven, and a grid search", asyncio.run(beside_a_grid_search(server, crowd)))


def main(seconds=6):
    head = ["Page", "CPU per action, ms", "of the usual page's", "p95 wait, ms", "of the floor's"]
    table(f"{LEARNERS} learners", [*head, "Actions", "Errors"], rows(seconds))


if __name__ == "__main__":
    main()
