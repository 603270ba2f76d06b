"""The server's CPU for each step of the course, on seeds that nobody has opened before."""

import asyncio
import time

import numpy as np
import psutil

from pages.parts.lesson.course import PATH
from tests.benchmarks.learner import learner
from tests.benchmarks.report import WARM_UP_SECONDS, table
from tests.browser.harness import Server

SEEDS = 10


async def cost(server, place, seeds):
    """From the first word of a new tab until its experiment has ended, in milliseconds."""
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    for seed in seeds:
        async with learner(server, f"{place.target}{'&' if place.query else '?'}seed={seed}"):
            pass
    return 1000 * (sum(process.cpu_times()[:2]) - before) / len(seeds)


def main():
    first = int(np.random.default_rng().integers(9000))
    with Server() as server:
        time.sleep(WARM_UP_SECONDS)
        # Some steps share an experiment, so no two of them share a seed either.
        seeds = (range(at, at + SEEDS) for at in range(first, 9999, SEEDS))
        rows = (
            (f"`{place.id}`", f"{asyncio.run(cost(server, place, next(seeds))):.0f}")
            for place in PATH
        )
        table(f"A step on a fresh seed, mean of {SEEDS}", ["Step", "CPU, ms"], rows)


if __name__ == "__main__":
    main()
