"""A whole hall on one heavy page, and ten large uploads at once: is everyone else still served?"""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from tests.benchmarks.hall import cpu_seconds
from tests.benchmarks.learner import learner
from tests.benchmarks.report import WARM_UP_SECONDS, table
from tests.browser.harness import Server

LEARNERS, ALONE, UPLOADS, DOWNLOADS = 80, 6, 10, 50
HEAVY = ("correlation?", "importance?step=id&")


async def waits_on_gini(server, busy):
    """The median wait in ms of one learner on `gini` for as long as `busy` lasts, and its result."""
    async with learner(server, "gini") as someone:
        task, waits = asyncio.ensure_future(busy), []
        while not task.done():
            waits.append(await someone.act())
            await asyncio.sleep(someone.chance.uniform(0.1, 0.3))
    return 1000 * median(waits), task.result()


async def download(server):
    """How many exports of progress arrive."""
    arrived = []
    async with learner(server, "interview?step=progress") as someone:
        someone.seen = lambda changes: arrived.append(bool(changes.get("download")))
        for _ in range(DOWNLOADS):
            await someone.press("Export")
    return sum(arrived)


async def rush(server, page):
    """All arrive within two seconds, each on a seed of their own."""

    async def finish(someone, number):
        await asyncio.sleep(2 * number / LEARNERS)
        await someone.send({"go": f"{page}seed={100 + number}"})
        await someone.follow_jobs()
        return time.monotonic()

    async with AsyncExitStack() as stack:
        hall = [await stack.enter_async_context(learner(server, "gini")) for _ in range(LEARNERS)]
        used = []
        for seed in range(ALONE + 1):  # the first only warms the page up
            await hall[0].send({"go": f"{page}seed={seed}"})
            await hall[0].follow_jobs()
            used.append(cpu_seconds(server))
        alone, began = (used[-1] - used[0]) / ALONE, time.monotonic()
        everyone = asyncio.gather(download(server), *map(finish, hall, range(LEARNERS)))
        wait, (arrived, *ends) = await waits_on_gini(server, everyone)
    seconds, order = max(ends) - began, spearmanr(ends, range(LEARNERS)).statistic
    errors = sum(len(each.errors) for each in hall)
    done = f"all done in {seconds:.0f} s, {seconds / (LEARNERS * alone):.2f}× their CPU"
    return wait, f"{done}; order {order:.3f}; {arrived} of {DOWNLOADS} downloads; {errors} errors"


async def uploads(server):
    values = np.random.default_rng(0).normal(size=(90_000, 30)).round(4)
    data = pd.DataFrame(values).add_prefix("x").assign(label=values[:, 0] > 0).to_csv().encode()

    async def one():
        async with learner(server, "workbench?trees=10") as someone:
            await someone.upload("mine.csv", data)
            await someone.follow_jobs()
            return "90,000 rows" in someone.markup

    began = time.monotonic()
    wait, read = await waits_on_gini(server, asyncio.gather(*(one() for _ in range(UPLOADS))))
    return (
        wait,
        f"{sum(read)} files of {len(data) / 2**20:.0f} MB in {time.monotonic() - began:.0f} s",
    )


def rows(pages):
    with Server() as server:
        time.sleep(WARM_UP_SECONDS)
        idle, _ = asyncio.run(waits_on_gini(server, asyncio.sleep(5)))
        yield "nothing", f"{idle:.0f}", "1.0×", ""
        loads = {f"{LEARNERS} on `{page[:-1]}`": rush(server, page) for page in pages}
        for name, load in (loads | {f"{UPLOADS} uploads": uploads(server)}).items():
            wait, outcome = asyncio.run(load)
            yield name, f"{wait:.0f}", f"{wait / idle:.1f}×", outcome


def main():
    head = ["Beside", "Median wait on `gini`, ms", "of its idle wait", "Outcome"]
    table("A rush", head, rows(sys.argv[1:] or HEAVY))


if __name__ == "__main__":
    main()
