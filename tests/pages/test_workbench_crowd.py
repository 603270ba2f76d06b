"""Many learners on one workbench: memory, lines and downloads."""

import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from starlette.requests import Request

from pages.parts.host import upload
from pages.parts.jobs import memory, worker
from pages.parts.jobs.memory import BUDGET, MEGABYTE
from pages.parts.jobs.pool import POOL, RUNNING_AT_ONCE, Job
from tests.pages.headless import open_page
from tests.pages.test_workbench import trouble, uploaded
from tests.unit.test_pool import endless
from tests.workbench_files import as_csv, many_classes, shop


@pytest.fixture
def leave_room(monkeypatch):
    """Shrink the budget to this many megabytes, beyond what other tests' tabs hold."""

    def shrink(megabytes):
        gc.collect()
        monkeypatch.setattr(memory, "RESERVE", 0)
        monkeypatch.setattr(BUDGET, "total", BUDGET.used() + int(megabytes * MEGABYTE))
        return BUDGET.used()

    return shrink


@pytest.mark.sweep
def test_fourteen_huge_forests_stay_within_the_budget(leave_room, monkeypatch):
    before, claim, used = leave_room(200), BUDGET.claim, []

    def watched(*args):
        admitted = claim(*args)
        used.append(BUDGET.used())
        return admitted

    monkeypatch.setattr(BUDGET, "claim", watched)
    tabs = [open_page("workbench?upload=1&trees=500", finish=False) for _ in range(14)]
    for seed, tab in enumerate(tabs):
        tab.upload("table.csv", many_classes(600, seed))
    grown = [tab for tab in tabs if tab.redraw().finish().find(".scores")]
    refused = [tab for tab in tabs if tab not in grown]
    assert 0 < len(grown) < len(tabs)
    assert all("memory is" in trouble(tab) for tab in refused)
    assert max(used) <= BUDGET.total
    assert BUDGET.used() - before > 40 * MEGABYTE * len(grown)

    for tab in grown:
        tab.close()
    assert refused[0].press("Try again").finish().find(".scores")
    for tab in refused:
        tab.close()
    gc.collect()
    assert BUDGET.used() <= before


def test_a_full_server_offers_settings_that_fit(leave_room):
    tab = uploaded(many_classes(600))
    leave_room(45)
    assert "nearly full" in trouble(tab.set(trees=500))
    assert not trouble(tab.press("Grow that forest"))


def test_a_job_says_that_it_waits_for_memory_and_a_small_table_passes_it(leave_room, monkeypatch):
    large, small = uploaded(many_classes(600)), uploaded(as_csv(shop()))
    leave_room(200)
    other = POOL.watch("other", Job(endless, "other", 150 * MEGABYTE), "test", lambda: None)
    large.finishes = False
    large.set(trees=500)
    assert "of the 25 trees" in small.set(trees=25).set(step="trees").sentence
    assert "Waiting for memory" in large.redraw().text(".job")
    POOL.unwatch(other, "test")
    assert "of the 500 trees" in large.finish().set(step="trees").sentence


def test_an_upload_is_counted_until_it_is_taken_or_refused_in_words(leave_room):
    tab, data = open_page("workbench?trees=10"), as_csv(shop())
    lines = SimpleNamespace(by_secret={"secret": SimpleNamespace(tab=tab.tab)})

    async def body():
        return {"type": "http.request", "body": data}

    def put():
        headers = [
            (b"host", b"localhost"),
            (b"x-tab", b"secret"),
            (b"content-length", b"%d" % len(data)),
        ]
        request = Request({"type": "http", "headers": headers, "query_string": b""}, body)
        with ThreadPoolExecutor(1) as thread:  # the browser tests may own this thread's event loop
            return thread.submit(asyncio.run, upload.receive(lines, request)).result().status_code

    def land():
        values = {"filename": "table.csv", "size": len(data)}
        return tab.send(tab.aimed(tab.find("[type=file]")[0], values))

    leave_room(0.001)
    assert put() == 503
    assert "memory is too full" in trouble(land())
    before = leave_room(100)
    assert (put(), BUDGET.used()) == (204, before + len(data))
    assert "R²" in land().sentence


@pytest.mark.sweep
def test_a_large_upload_is_read_and_prepared_by_workers_with_the_same_result(monkeypatch):
    data, call, calls = as_csv(shop()), worker.call, []
    in_the_thread = uploaded(data).text("#step-scores")
    monkeypatch.setattr(memory, "SMALL_BYTES", 1000)
    monkeypatch.setattr(worker, "call", lambda *args: calls.append(1) or call(*args))
    tab = open_page("workbench?trees=10")
    assert calls == []
    assert tab.upload("table.csv", data).text("#step-scores") == in_the_thread
    assert len(calls) == 2


@pytest.mark.sweep
def test_fifty_downloads_arrive_while_the_pool_is_full():
    tab = uploaded(as_csv(shop()), query="trees=10&step=export")
    hall = [Job(endless, number % 2) for number in range(4 * RUNNING_AT_ONCE)]
    for job in hall:
        POOL.watch(job, job, "test", lambda: None)
    try:
        for _ in range(50):
            assert len(tab.press("Predictions").downloads["predictions.csv"].splitlines()) == 201
            tab.downloads.clear()
        assert not any(job.ended.is_set() for job in hall)
    finally:
        for job in hall:
            POOL.unwatch(job, "test")
