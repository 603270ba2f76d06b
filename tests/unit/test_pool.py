import threading

from pages.parts.jobs.pool import Job, Pool

LONG_ENOUGH = 60


def endless(report):
    while True:
        report(0.5, "so far")
        threading.Event().wait(0.002)


def start(pool, work, line="line", watcher="learner", name=None):
    return pool.watch(name or object(), Job(work, line), watcher, lambda: None)


def test_a_job_of_another_kind_gets_a_turn_while_an_endless_one_runs():
    pool = Pool(1)
    long, short = start(pool, endless, "search"), start(pool, lambda report: "done", "lab")
    assert short.ended.wait(LONG_ENOUGH)
    assert (short.result, long.ended.is_set()) == ("done", False)
    pool.unwatch(long, "learner")


def test_jobs_of_one_kind_finish_in_order_and_know_their_place():
    pool, gate, finished = Pool(1), threading.Event(), []

    def work(number, report):
        gate.wait(LONG_ENOUGH)
        for _ in range(40 - 10 * number):  # the later, the shorter
            threading.Event().wait(0.003)
            report(0.5)
        finished.append(number)

    jobs = [start(pool, lambda report, number=number: work(number, report)) for number in range(4)]
    assert [pool.ahead_of(job) for job in jobs] == [0, 1, 2, 3]
    assert [job.started for job in jobs] == [True, False, False, False]
    gate.set()
    assert jobs[-1].ended.wait(LONG_ENOUGH)
    assert finished == [0, 1, 2, 3]


def test_a_job_is_shared_and_stops_when_its_last_watcher_leaves():
    pool = Pool(1)
    job = start(pool, endless, watcher="first", name="same")
    assert start(pool, endless, watcher="second", name="same") is job
    pool.unwatch(job, "first")
    assert not job.ended.wait(0.1)
    pool.unwatch(job, "second")
    assert job.ended.wait(LONG_ENOUGH)
    assert job.abandoned


def test_a_job_that_is_left_while_it_waits_never_runs():
    pool, ran = Pool(1), []
    first, left = start(pool, endless), start(pool, lambda report: ran.append("left"))
    last = start(pool, lambda report: ran.append("last"))
    pool.unwatch(left, "learner")
    pool.unwatch(first, "learner")
    assert last.ended.wait(LONG_ENOUGH)
    assert ran == ["last"]


def test_no_more_jobs_work_at_once_than_there_are_turns():
    working, most = set(), []

    def work(report):
        for _ in range(40):
            working.add(threading.current_thread())
            threading.Event().wait(0.002)
            most.append(len(working))
            working.remove(threading.current_thread())
            report(0.5)

    pool = Pool(2)
    jobs = [start(pool, work, line) for line in "aabbcc"]
    assert all(job.ended.wait(LONG_ENOUGH) for job in jobs)
    assert max(most) == 2


def test_an_error_is_kept_for_the_page_and_frees_the_turn():
    pool = Pool(1)
    failing, following = start(pool, lambda report: 1 / 0), start(pool, lambda report: 1)
    assert failing.ended.wait(LONG_ENOUGH)
    assert following.ended.wait(LONG_ENOUGH)
    assert isinstance(failing.error, ZeroDivisionError)
