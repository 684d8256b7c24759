import os
import threading
import time

import numpy  # noqa: F401  (loads the BLAS whose threads are counted)
import pytest
from joblib import cpu_count
from threadpoolctl import threadpool_info

from wsl_core.runtime.job import Job
from wsl_core.runtime.processes import run_in_processes
from wsl_core.runtime.tasks import run_tasks

needs_two_cores = pytest.mark.skipif(cpu_count() < 2, reason="needs two cores")


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_failure_keeps_its_reason_and_spares_the_other_tasks():
    def work(task, progress):
        if task == 1:
            raise ValueError("One is too few.")
        return 6 // task

    results = {each.task: (each.value, each.failure) for each in run_tasks(work, range(4))}
    assert results.pop(0)[1].startswith("ZeroDivisionError: ")
    assert results.pop(1)[1].startswith("ValueError: One is too few. (test_tasks.py, line ")
    assert results == {2: (3, None), 3: (2, None)}


@needs_two_cores
def test_a_quick_task_does_not_wait_for_a_slow_one():
    seen = threading.Event()
    results = run_tasks(lambda task, _: task == "quick" or seen.wait(30), ["slow", "quick"])
    assert next(results).task == "quick"
    seen.set()
    assert [each.value for each in results] == [True]


def test_many_callers_share_the_cores_and_blas_gets_its_threads_back():
    busy, counts, threads = set(), [], set()

    def work(task, progress):
        busy.add(task)
        counts.append(len(busy))
        threads.update(blas_threads())
        time.sleep(0.01)
        busy.remove(task)

    before = blas_threads()
    jobs = [Job(work, [(job, n) for n in range(2 * cpu_count())]) for job in range(4)]
    for job in jobs:
        job.start()
    until(lambda: all(job.is_complete for job in jobs))
    assert blas_threads() == before
    assert max(counts) <= cpu_count() and threads == {1}


def test_a_long_job_does_not_starve_a_later_one():
    long = Job(lambda task, _: time.sleep(0.02), range(100_000))
    long.start()
    until(long.finished)
    short = Job(lambda task, _: task, range(3))
    short.start()
    until(lambda: short.is_complete)
    assert long.is_running
    long.stop()


def test_stopping_ends_tasks_in_flight_and_going_on_repeats_nothing():
    calls, in_flight, may_end = [], set(), threading.Event()

    def work(task, progress):
        calls.append(task)
        in_flight.add(task)
        try:
            while task >= 2 and not may_end.wait(0.005):
                progress(0, "")
        finally:
            in_flight.remove(task)
        return -task

    job = Job(work, range(50))
    job.start()
    until(lambda: len(job.finished()) == 2 and in_flight)
    job.stop()
    until(lambda: not in_flight)
    assert [each.task for each in job.finished()] == [0, 1] and not job.is_running
    may_end.set()
    job.start()
    until(lambda: job.is_complete)
    assert [each.value for each in job.finished()] == [-n for n in range(50)]
    assert calls.count(0) == calls.count(1) == 1


def test_a_job_that_nobody_looks_at_stops():
    job = Job(lambda task, _: time.sleep(0.01), range(100_000), patience=0.05)
    job.start()
    until(lambda: not job.is_running)
    assert not job.is_complete


@needs_two_cores
def test_processes_have_one_blas_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")

    def work(task, progress):
        return os.getpid(), os.environ["OPENBLAS_NUM_THREADS"]

    results = [each.value for each in run_in_processes(work, range(3), workers=2)]
    assert len(results) == 3
    assert all(pid != os.getpid() and threads == "1" for pid, threads in results)
