"""Plain threads: the kernels release the GIL, so they run side by side."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from joblib import cpu_count

from .checks import LARGEST_COUNT, check_count

Result = TypeVar("Result")
Progress = Callable[[int, int], object]  # is told how much is done, out of how much
Cancel = Callable[[], bool]  # is asked whether to stop


class Cancelled(Exception):
    """The work was stopped because `cancel` returned True."""


def count_threads(n_jobs: int | None) -> int:
    """None is one thread, −1 one for each core, −2 one fewer."""
    if n_jobs is None:
        return 1
    if check_count("n_jobs", n_jobs, least=-LARGEST_COUNT) == 0:
        raise ValueError("n_jobs must not be 0.")
    return int(n_jobs) if n_jobs > 0 else max(1, cpu_count() + 1 + n_jobs)


def batches(total: int, size: int) -> list[range]:
    size = max(1, size)
    return [range(start, min(start + size, total)) for start in range(0, total, size)]


def in_threads(
    work: Callable[[range], Result],
    jobs: Sequence[range],
    n_threads: int,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> Iterator[Result]:
    """The results, in order. `progress` and `cancel` are called on the caller's own thread."""
    pool = ThreadPoolExecutor(n_threads) if n_threads > 1 and len(jobs) > 1 else None
    try:
        results = pool.map(work, jobs) if pool else map(work, jobs)
        for job in jobs:
            if cancel is not None and cancel():
                raise Cancelled
            yield next(results)
            if progress is not None:
                progress(job.stop, jobs[-1].stop)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
