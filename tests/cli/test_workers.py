"""`disambig reproduce` in other processes."""

import os
import signal
import subprocess
import sys
import threading
import time

import dask
import pandas as pd
import psutil
import pytest
from distributed import LocalCluster
from joblib import cpu_count

from tests.samples import partial_labels
from wsl_core.cli import main
from wsl_core.runtime import processes
from wsl_core.studies.experiments import results_file

CELLS = ["reproduce", "partial-label", "--quick", "--methods", "PL-KNN,CLPL", "--repeats", "5"]


def results(folder):
    files = list(folder.glob("*.jsonl"))
    records = results_file.loads(files[0].read_bytes()).records if files else []
    return {each.entry: (each.scores.get("test_accuracy"), each.failure) for each in records}


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_cluster_gives_a_local_runs_results_though_a_worker_is_killed(tmp_path):
    main([*CELLS, "--jobs", "1", "-o", str(tmp_path / "local")])
    remote, n_done_at_the_kill = tmp_path / "remote", []
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:

        def kill_one():
            until(lambda: results(remote))
            psutil.Process(cluster.workers[0].pid).kill()
            n_done_at_the_kill.append(len(results(remote)))

        (killer := threading.Thread(target=kill_one)).start()
        main([*CELLS, "--scheduler", cluster.scheduler_address, "-o", str(remote)])
        killer.join()
    assert results(remote) == results(tmp_path / "local")
    assert 0 < n_done_at_the_kill[0] < len(results(remote))


@pytest.mark.skipif(cpu_count() < 2 or sys.platform == "win32", reason="needs POSIX and two cores")
def test_killing_the_command_ends_its_workers(tmp_path):
    start = [sys.executable, "-c", "from wsl_core.cli import main; main()"]
    options = [
        "reproduce",
        "partial-label",
        "--sets",
        "glass",
        "--methods",
        "PL-KNN",
        "--jobs",
        "2",
    ]
    command = subprocess.Popen([*start, *options, "-o", tmp_path], stderr=subprocess.DEVNULL)
    try:
        until(lambda: results(tmp_path))
        children = psutil.Process(command.pid).children()
    finally:
        command.kill()
        command.wait()

    def is_alive(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert len(children) >= 2
    until(lambda: not any(map(is_alive, children)))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_a_fit_with_one_line_and_leaves_the_old_output(tmp_path):
    X, _, truth = partial_labels(rows=20_000)
    pd.DataFrame(X).add_prefix("x").assign(label=truth).to_csv(tmp_path / "in.csv", index=False)
    (output := tmp_path / "out.csv").write_text("as it was")
    # A shell starts its background jobs deaf to Ctrl-C, and their children inherit that.
    start = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "from wsl_core.cli import main; main()"
    )
    command = [sys.executable, "-c", start, "label", tmp_path / "in.csv", "-o", output]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        assert any(line.startswith("Fitting") for line in running.stderr)
        running.send_signal(signal.SIGINT)
        said = running.stderr.read()
    assert running.returncode == 130
    assert said.endswith("disambig: stopped.\n") and "Traceback" not in said
    assert output.read_text() == "as it was" and len(list(tmp_path.iterdir())) == 2


def in_this_process(n_workers):
    return LocalCluster(
        n_workers=n_workers, processes=False, protocol="tcp", host="127.0.0.1",
        threads_per_worker=1, dashboard_address="127.0.0.1:0",
    )  # fmt: skip


def sleep(seconds, progress):
    time.sleep(seconds)


def test_a_lost_scheduler_is_no_failure_of_a_method(monkeypatch):
    monkeypatch.setattr(processes, "_CONNECT_SECONDS", 1)
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "1s"}),
        in_this_process(1) as cluster,
    ):
        finished = processes.run_on_cluster(sleep, [0.2] * 20, cluster.scheduler_address)
        assert not next(finished).failure
        cluster.sync(cluster.scheduler.close)
        with pytest.raises(ValueError, match="was lost"):
            for each in finished:
                assert not each.failure


def test_a_cluster_without_workers_or_with_other_versions_says_so(monkeypatch):
    monkeypatch.setattr(processes, "_WORKER_SECONDS", 0.2)
    with in_this_process(0) as cluster, pytest.raises(ValueError, match="no worker"):
        next(processes.run_on_cluster(sleep, [0], cluster.scheduler_address))
    monkeypatch.setattr(processes, "version", lambda name: threading.current_thread().name)
    with in_this_process(1) as cluster, pytest.raises(ValueError, match="has disambiguation-lab"):
        next(processes.run_on_cluster(sleep, [0], cluster.scheduler_address))


@pytest.mark.skipif(cpu_count() < 2, reason="needs two cores")
def test_a_killed_worker_on_this_machine_is_told_in_words():
    with pytest.raises(ValueError, match="worker process was killed"):
        list(processes.run_in_processes(lambda task, progress: os._exit(9), [0, 1], 2))
