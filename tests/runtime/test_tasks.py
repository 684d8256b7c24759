import os
import subprocess
import sys
import threading
import time

import pytest
from joblib import cpu_count

from wsl_core.runtime.job import Job
from wsl_core.runtime.processes import run_in_processes

needs_two_cores = pytest.mark.skipif(cpu_count() < 2, reason="needs two cores")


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

    job = Job(work, range(4))
    job.start()
    job.wait(30)
    results = {each.task: (each.value, each.failure) for each in job.finished()}
    assert results.pop(0)[1].startswith("ZeroDivisionError: ")
    assert results.pop(1)[1].startswith("ValueError: One is too few. (test_tasks.py, line ")
    assert results == {2: (3, None), 3: (2, None)}


@needs_two_cores
def test_a_quick_task_does_not_wait_for_a_slow_one():
    seen = threading.Event()
    job = Job(lambda task, _: task == "quick" or seen.wait(30), ["slow", "quick"])
    job.start()
    until(job.finished)
    assert [each.task for each in job.finished()] == ["quick"]
    seen.set()
    job.wait(30)
    assert [each.value for each in job.finished()] == [True, True]


def test_many_callers_share_the_cores():
    busy, counts = set(), []

    def work(task, progress):
        busy.add(task)
        counts.append(len(busy))
        time.sleep(0.01)
        busy.remove(task)

    jobs = [Job(work, [(job, n) for n in range(2 * cpu_count())]) for job in range(4)]
    for job in jobs:
        job.start()
    until(lambda: all(job.is_complete for job in jobs))
    assert max(counts) <= cpu_count()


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


def test_a_job_does_not_keep_python_from_ending():
    code = """
import time
from wsl_core.runtime.job import Job
Job(lambda task, _: time.sleep(0.1), range(100_000), patience=3600).start()
"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)


@needs_two_cores
def test_tasks_have_one_blas_thread_and_a_caller_gets_its_own_back(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    code = """
import numpy, threadpoolctl
from wsl_core.runtime.job import Job
from wsl_core.runtime.processes import run_in_processes
def count(*arguments):
    print(*{p["num_threads"] for p in threadpoolctl.threadpool_info() if p["user_api"] == "blas"})
list(run_in_processes(count, [0], workers=1))
count()
(job := Job(count, [0])).start()
job.wait(60)
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"1", b"2", b"1"]


@needs_two_cores
def test_processes_have_one_blas_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")

    def work(task, progress):
        return os.getpid(), os.environ["OPENBLAS_NUM_THREADS"]

    results = [each.value for each in run_in_processes(work, range(3), workers=2)]
    assert len(results) == 3
    assert all(pid != os.getpid() and threads == "1" for pid, threads in results)
