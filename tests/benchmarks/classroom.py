"""A class on one process: phones wait, and then all vote within ten seconds."""

import asyncio
import re
import secrets
import time
from contextlib import AsyncExitStack

import numpy as np

from tests.benchmarks.hall import cpu_seconds
from tests.benchmarks.learner import Learner, learner
from tests.benchmarks.report import WARM_UP_SECONDS, table
from tests.browser.harness import Server

PHONES, VOTING_SECONDS, WAITING_SECONDS = 300, 10, 10
LONGEST_SECONDS = 600


class Device(Learner):
    """It has a browser's key, and notes when it was shown each count of votes."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.keys, self.counts = [secrets.token_hex(16)], []

    def seen(self, changes):
        if found := re.search(r"<b>(\d+)</b> of \d+ have answered", changes.get("markup", "")):
            self.counts.append((time.perf_counter(), int(found[1])))


async def vote(phone, option, delay):
    await asyncio.sleep(delay)
    sent = time.perf_counter()
    await phone.press("vote", option=option)
    return sent


async def lecture(server, size):
    async with AsyncExitStack() as stack:

        async def arrive(target, seed):
            return await stack.enter_async_context(learner(server, target, seed, Device))

        projector = await arrive("teach", 0)
        await projector.press("Start a class")
        code = re.search(r"class=(\w+)", projector.view["address"])[1]
        await projector.send({"go": "one-tree?present=1"})
        phones = [await arrive(f"join?class={code}", seed) for seed in range(size)]
        for phone in phones:
            await phone.press("join")

        began = time.perf_counter()
        await projector.press("ask")
        for phone in phones:
            await phone.until(lambda phone=phone: 'data-to="vote' in phone.markup)
        yield "The question reaches every phone", f"{time.perf_counter() - began:.1f} s"

        before = cpu_seconds(server)
        await asyncio.sleep(WAITING_SECONDS)
        yield (
            "CPU while all wait",
            f"{(cpu_seconds(server) - before) / WAITING_SECONDS:.1%} of a core",
        )

        before = cpu_seconds(server)
        options = [phone.chance.randrange(3) for phone in phones]
        delays = [phone.chance.uniform(0, VOTING_SECONDS) for phone in phones]
        sent = sorted(await asyncio.gather(*map(vote, phones, options, delays)))
        await projector.until(lambda: projector.counts[-1][1] == size)
        yield "CPU for a vote", f"{1000 * (cpu_seconds(server) - before) / size:.1f} ms"

        # The projector shows only a count, so the k-th vote sent is counted once that reaches k.
        shown = [next(at for at, seen in projector.counts if seen > k) for k in range(size)]
        waits = np.subtract(shown, sent)
        yield "Counted on the projector within a second", f"{np.mean(waits <= 1):.1%}"
        yield "Median and p95 wait", f"{np.median(waits):.2f} s, {np.percentile(waits, 95):.2f} s"

        await projector.press("Show the tally")
        tally = [int(each) for each in re.findall(r'class="votes">(\d+)', projector.markup)]
        assert tally == [options.count(option) for option in range(3)], tally
        assert not any(each.errors for each in (projector, *phones))
        yield "Votes sent, and in the tally", f"{size}, {sum(tally)}"


async def measure(server, size):
    async with asyncio.timeout(LONGEST_SECONDS):
        return [row async for row in lecture(server, size)]


def main(size=PHONES):
    with Server() as server:
        time.sleep(WARM_UP_SECONDS)
        table(
            f"A class of {size} phones", ["Measure", "Result"], asyncio.run(measure(server, size))
        )


if __name__ == "__main__":
    main()
