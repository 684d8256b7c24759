"""`disambig reproduce` in other processes."""

import subprocess
import sys
import threading
import time

import psutil
import pytest
from distributed import LocalCluster
from joblib import cpu_count

from wsl_core.cli import main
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
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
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
