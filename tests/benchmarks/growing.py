"""A full hall grows trees on one process, through a Wi-Fi drop and a restart of the server."""

import asyncio
import re
import secrets
import sys
import time
from contextlib import AsyncExitStack

import numpy as np
import psutil

from labs import hand_tree
from labs.classes.store import Store
from pages.parts.host.lines import room_for_tabs
from tests.benchmarks.hall import cpu_seconds
from tests.benchmarks.learner import Learner, learner
from tests.benchmarks.report import WARM_UP_SECONDS, table
from tests.browser.harness import Server, with_file_limit

PHONES, INTERVAL, SECONDS, OUTAGE_SECONDS, SOFT_LIMIT = 500, 5.0, 30, 8, 256
LONGEST_SECONDS = 600


class Phone(Learner):
    """It drags, splits and undoes, and keeps the splits as they were on its screen."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.keys, self.splits, self.dragged, self.waits = [secrets.token_hex(16)], [], None, []

    async def act(self):
        found = re.search(r'data-data="([^"]*)"', self.markup)
        if not found or (self.splits and not self.dragged and self.chance.random() < 0.15):
            self.splits.pop()
            return await self.press("undo")
        if self.dragged:
            self.splits.append(self.dragged)
            self.dragged = None
            return await self.press("split")
        self.dragged = self.chance.choice(re.findall("draft&#34;:&#34;([^&]+)", found[1]))
        return await self.set(draft=self.dragged)

    async def keep_acting(self, stop):
        await asyncio.sleep(self.chance.uniform(0, INTERVAL))
        while not stop.is_set():
            began = time.perf_counter()
            self.waits.append((began, await self.act()))
            await self.follow_jobs()
            await asyncio.sleep(began + INTERVAL - time.perf_counter())


async def all_back(everyone, since):
    """The seconds until each has a whole page again, with every input so far answered."""

    async def back(one):
        await one.until(lambda: one.shown_at > since and "<progress" not in one.markup)
        sent = one.sent
        await one.until(lambda: one.view["done"] >= sent)

    await asyncio.gather(*map(back, everyone))
    return time.perf_counter() - since


def waits(phones, since):
    found = [wait for phone in phones for began, wait in phone.waits if began > since]
    return len(found), f"{np.median(found):.3f} s, {np.percentile(found, 95):.3f} s"


async def lecture(server, size):
    async with AsyncExitStack() as stack:

        async def arrive(target, seed):
            return await stack.enter_async_context(learner(server, target, seed, Phone))

        projector = await arrive("teach", 0)
        await projector.press("Start a class")
        code = re.search(r"class=(\w+)", projector.view["address"])[1]
        phones = [await arrive(f"join?class={code}", seed) for seed in range(size)]
        for phone in phones:
            await phone.press("join")
        everyone, began = [projector, *phones], time.perf_counter()
        await projector.send({"go": "teach?step=forest&present=1"})
        for phone in phones:
            await phone.until(lambda phone=phone: "Split here" in phone.markup)
        yield "The first leaf reaches every phone", f"{time.perf_counter() - began:.1f} s"

        stop, began, before = asyncio.Event(), time.perf_counter(), cpu_seconds(server)
        acting = asyncio.gather(*(phone.keep_acting(stop) for phone in phones))
        clicks = []
        while time.perf_counter() < began + SECONDS:
            clicks.append(await projector.set(newcomer=len(clicks) + 2))
            await asyncio.sleep(2)
        actions, spread = waits(phones, began)
        yield f"Median and p95 wait, of {actions:,} actions", spread
        yield "The projector's longest wait", f"{max(clicks):.3f} s"
        yield "CPU for an action", f"{1000 * (cpu_seconds(server) - before) / actions:.1f} ms"
        yield "Memory", f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:.0f} MB"

        for each in everyone:
            each.offline = True
            each.cut()
        await asyncio.sleep(OUTAGE_SECONDS)
        for each in everyone:
            each.offline = False
        seconds = await all_back(everyone, time.perf_counter())
        yield f"All back after {OUTAGE_SECONDS} s without Wi-Fi", f"{seconds:.1f} s"

        await asyncio.sleep(2 * INTERVAL)
        server.__exit__()
        launched = time.perf_counter()
        await asyncio.to_thread(server.__enter__)
        listening = time.perf_counter() - launched
        seconds = await all_back(everyone, launched)
        yield (
            "All back after a kill and a new start",
            f"{seconds:.1f} s, {listening:.1f} of them to start",
        )

        await asyncio.sleep(INTERVAL)
        stop.set()
        await acting
        seats = Store(server.database).load(code).present
        stored = (hand_tree.read(seat.work["tree"]) for seat in seats)
        same = sum(
            hand_tree.spell(tree) == ("_".join(phone.splits) or hand_tree.NO_SPLITS)
            for tree, phone in zip(stored, phones, strict=True)
        )
        yield "Trees stored as they were on screen", f"{same} of {size}"
        yield "Errors", sum(len(each.errors) for each in everyone)


async def measure(server, size):
    async with asyncio.timeout(LONGEST_SECONDS):
        return [row async for row in lecture(server, size)]


def main(size=PHONES):
    room_for_tabs()  # the phones need files too
    with Server(with_file_limit(SOFT_LIMIT)) as server:
        time.sleep(WARM_UP_SECONDS)
        rows = asyncio.run(measure(server, size))
        table(f"{size} phones grow trees", ["Measure", "Result"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
