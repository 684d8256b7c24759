"""Many visitors share one server's memory and cores."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest
from joblib import cpu_count

from tests.ui.app import SETUPS, opened
from wsl_core.core.progress import unreported
from wsl_core.pu.puotmd import transport
from wsl_core.runtime.cache import Cache
from wsl_core.runtime.job import Job
from wsl_core.runtime.queue import Queue, Usage
from wsl_core.runtime.scheduler import _large_runs, on_a_core
from wsl_core.ui.shell import kept


def test_a_cache_forgets_the_oldest_to_stay_within_its_bytes():
    cache = Cache(1_000_000)
    first, second = cache.about("first"), cache.about("second")
    for key in range(5):
        first.put(dict, key, {"nested": [np.zeros(50_000), lambda: None]})
    second.put(np.ndarray, 0, np.zeros(200_000))  # too large, and so it pushes nothing out
    assert [key for key in range(5) if first.get(dict, key)] == [3, 4]
    assert second.get(np.ndarray, 0) is second.get(dict, 4) is first.get(list, 4) is None


def test_a_value_that_cannot_be_weighed_is_given_back_and_not_kept():
    cache, lock = Cache(1_000_000), threading.Lock()
    assert cache.once(list, (), lambda: [lock]) == [lock] and cache.get(list) is None


def test_pages_and_sweeps_take_turns_on_the_same_cores():
    with ExitStack() as pages:
        for _ in range(cpu_count()):
            pages.enter_context(on_a_core(unreported))
        job = Job(lambda task, _: task, [1])
        job.start()
        job.wait(0.3)
        assert not job.finished()
    job.wait(30)
    assert job.is_complete


def test_background_work_on_large_data_waits_for_room_without_holding_a_core():
    large, small = (Job(lambda task, _: task, range(4), is_large=each) for each in (True, False))
    with _large_runs.turn(lambda: None), _large_runs.turn(lambda: None):
        large.start()
        small.start()
        small.wait(30)
        large.wait(0.3)
        assert small.is_complete and not large.finished()
    large.wait(30)
    assert large.is_complete


@pytest.mark.parametrize(("page", "size"), [("pl", "rows"), ("pu", "unlabelled")])
def test_a_study_knows_that_its_data_is_large_before_making_it(page, size):
    assert SETUPS[page]({size: 50_000}).is_large and not SETUPS[page]({}).is_large


def test_no_more_run_at_once_than_the_queue_is_wide():
    queue, lock, inside, most = Queue(2), threading.Lock(), set(), []

    def visit(name):
        with queue.turn(lambda: None) as give_way:
            for _ in range(3):
                with lock:
                    inside.add(name)
                    most.append(len(inside))
                np.sort(np.random.default_rng(name).random(50_000))
                with lock:
                    inside.remove(name)
                give_way()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(visit, range(16)))
    assert len(most) == 48 and max(most) <= 2


def test_whoever_has_used_least_goes_next_however_late_they_came():
    queue, order, large = Queue(1), [], Usage()
    large.add(5, time.monotonic())

    def visit(name, usage, in_line):
        with queue.turn(in_line.set, usage):
            order.append(name)

    with ThreadPoolExecutor(3) as pool, queue.turn(lambda: None):
        for name, usage in [("large", large), ("large", large), ("small", Usage())]:
            pool.submit(visit, name, usage, in_line := threading.Event())
            in_line.wait(30)
    assert order == ["small", "large", "large"]


def test_one_more_may_pass_fits_that_never_pause():
    def leave():
        raise InterruptedError

    queue = Queue(1, overdue=0.01)
    with ExitStack() as fits:
        fits.enter_context(queue.turn(leave))
        fits.enter_context(queue.turn(lambda: None))
        with pytest.raises(InterruptedError):
            fits.enter_context(queue.turn(leave))


def test_a_later_job_repeats_only_what_failed():
    cache, calls = Cache(), []
    for _ in range(2):
        job = Job(lambda task, _: calls.append(task) or 6 // task, range(3), cache)
        job.start()
        job.wait(30)
    assert sorted(calls) == [0, 0, 1, 2]
    assert [each.value for each in job.finished()] == [None, 6, 3]


def test_a_visitor_who_leaves_while_waiting_frees_the_place():
    def leave():
        raise InterruptedError

    queue = Queue(1)
    with queue.turn(leave), pytest.raises(InterruptedError), queue.turn(leave):
        pass
    with queue.turn(leave):
        pass


def test_only_a_new_transport_setting_redoes_the_transport(monkeypatch):
    calls, pose = [], transport.pose
    monkeypatch.setattr(transport, "pose", lambda *a, **k: calls.append(a) or pose(*a, **k))
    monkeypatch.setattr(kept, "shared", Cache(2**28))
    app = opened("pu")
    assert len(calls) == 1
    app.slider("pu_theta").set_value(0.5).run()
    app.selectbox("pu_prior").set_value("cross-fitted").run()
    assert len(calls) == 1 and not app.exception
    app.select_slider("pu_eta").set_value("0.05").run()
    app.select_slider("pu_eta").set_value("auto").run()
    assert len(calls) == 2
