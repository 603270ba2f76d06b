"""The server's memory budget, the pool's use of it, and the worker process."""

import os
import signal
import threading
import time
import warnings
from functools import partial

import numpy as np
import psutil
import pytest

from labs.tables import TableError, prepare, read_table
from labs.tables.target import LoneClass
from pages.parts.jobs import memory, worker
from pages.parts.jobs.memory import MEGABYTE, Budget, Full
from pages.parts.jobs.pool import Job, Pool
from tests.unit.test_pool import LONG_ENOUGH, endless
from tests.workbench_files import as_csv, churn


class Holder:
    def __init__(self, megabytes, other=None):
        self.parts, self.other = {"zeros": (np.zeros(megabytes * MEGABYTE, np.uint8),)}, other


def start(pool, work, megabytes, line="line", **more):
    job = Job(work, line, megabytes * MEGABYTE, **more)
    return pool.watch(job, job, "learner", lambda: None)


def test_what_is_kept_counts_once_and_only_while_it_lives():
    budget, table = Budget(100 * MEGABYTE), Holder(10)
    forest = Holder(5, table)
    for thing in (table, forest, forest):
        budget.keep(thing)
    del thing
    assert budget.used() // MEGABYTE == 15
    del forest
    assert budget.used() // MEGABYTE == 10


def test_a_job_waits_for_memory_in_order_while_other_lines_go_on():
    pool = Pool(2, budget := Budget(1000 * MEGABYTE))
    first, second, third = (start(pool, endless, need) for need in (600, 600, 100))
    assert start(pool, lambda report: 1, 10, "small").ended.wait(LONG_ENOUGH)
    assert (second.lacks_memory, second.started, third.started) == (True, False, False)
    pool.unwatch(first, "learner")
    assert first.ended.wait(LONG_ENOUGH)
    assert pool.ahead_of(second) == 0
    assert second.started
    for job in (second, third):
        pool.unwatch(job, "learner")
        assert job.ended.wait(LONG_ENOUGH)
    assert budget.used() == 0


def test_a_waiting_job_is_refused_once_the_memory_turns_out_to_be_kept():
    pool, gate = Pool(1, budget := Budget(1000 * MEGABYTE)), threading.Event()

    def grow(report):
        gate.wait(LONG_ENOUGH)
        budget.keep(forest := Holder(400))
        return forest

    first, second, third = (start(pool, grow, need) for need in (600, 600, 400))
    gate.set()
    assert third.ended.wait(LONG_ENOUGH)
    assert (first.error, second.started, third.error) == (None, False, None)
    assert isinstance(second.error, Full)
    assert second.error.room / MEGABYTE == pytest.approx(450, abs=1)


def test_the_reserve_is_for_small_needs():
    budget, forest = Budget(1000 * MEGABYTE), Holder(850)
    budget.keep(forest)
    with pytest.raises(Full, match="could need 100 MB, and 64 MB are free"):
        budget.claim("large", 100 * MEGABYTE)
    assert budget.claim("small", 60 * MEGABYTE)


def test_a_job_aside_takes_no_turn_but_keeps_to_its_line():
    pool, gate = Pool(1), threading.Event()
    first, second = (start(pool, lambda report: gate.wait(), 0, aside=True) for _ in range(2))
    assert start(pool, lambda report: 1, 0, "other").ended.wait(LONG_ENOUGH)
    assert (first.started, second.started) == (True, False)
    gate.set()
    assert second.ended.wait(LONG_ENOUGH)


def test_the_budget_is_stated_or_comes_from_the_machine_or_the_container(monkeypatch, tmp_path):
    monkeypatch.delenv("FOREST_LAB_MEMORY_MB", raising=False)
    monkeypatch.setattr(memory, "CONTAINER_LIMITS", [limit := tmp_path / "memory.max"])
    limit.write_text("max\n")
    assert memory.stated() == psutil.virtual_memory().total // 2
    limit.write_text(f"{1000 * MEGABYTE}\n")
    assert memory.stated() == 900 * MEGABYTE
    monkeypatch.setenv("FOREST_LAB_MEMORY_MB", "2048")
    assert memory.stated() == 2048 * MEGABYTE
    monkeypatch.setenv("FOREST_LAB_MEMORY_MB", "2 GB")
    with pytest.raises(SystemExit, match="whole number"):
        memory.stated()


def call(work, pause=lambda: None):
    return worker.call(work, KeyError, pause)


def test_a_worker_is_another_process_and_needs_no_particular_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert call(os.getpid) != os.getpid()


def test_a_worker_has_low_priority_and_is_ended_by_a_stop():
    before, seen = set(psutil.Process().children()), []

    def stop():
        seen.extend((each, each.nice()) for each in set(psutil.Process().children()) - before)
        raise InterruptedError

    with pytest.raises(InterruptedError):
        call(partial(time.sleep, 600), stop)
    ((process, priority),) = seen
    assert (priority, process.is_running()) == (worker.LOW_PRIORITY, False)


def test_a_worker_logs_no_words_of_a_fault_or_a_warning(capfd):
    call(partial(warnings.warn, "Zebediah"))
    with pytest.raises(EOFError):
        call(partial(float, "Zebediah"))
    logged = capfd.readouterr().err
    assert "ValueError" in logged
    assert "Zebediah" not in logged


def test_a_killed_worker_is_told_from_work_that_failed():
    with pytest.raises(worker.Lost):
        call(partial(signal.raise_signal, signal.SIGTERM))


@pytest.mark.sweep
def test_a_refusal_comes_back_whole_from_a_worker():
    rows = churn()
    rows[1][-1] = "yse"
    with pytest.raises(LoneClass, match="only one row") as caught:
        worker.call(partial(prepare, read_table(as_csv(rows), "a.csv")), TableError, lambda: None)
    assert list(caught.value.mend) == ["yse"]
