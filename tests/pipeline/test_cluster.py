"""Real Dask scheduler and worker processes on loopback."""

import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

import voxparity
from tests.builders import hypotheses, result_tables, turns, write, write_rows

DASK = Path(sys.executable).with_name("dask")

# Loaded into one worker: it dies in the middle of its first scoring task.
DIE_WHILE_SCORING = """
import os, signal
import voxparity.orchestration.cluster as cluster
cluster._write = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture
def start(tmp_path):
    with ExitStack() as processes:

        def start(*arguments):
            options = [
                "--scheduler-file",
                tmp_path / "scheduler.json",
                "--host",
                "127.0.0.1",
                "--no-dashboard",
            ]
            options += ["--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen([DASK, *arguments, *options], cwd=tmp_path, stderr=subprocess.DEVNULL)
            processes.callback(process.wait)
            processes.callback(process.kill)
            return process

        yield start


def test_tables_equal_a_local_runs_though_a_worker_is_killed(tmp_path, start):
    episodes = [turns(f"e{number}", speakers=2_000) for number in range(6)]
    for number, rows in enumerate(episodes):
        write_rows(tmp_path / "corpus" / f"{number}.csv", rows)
    output = write_rows(tmp_path / "old.csv", hypotheses([row for rows in episodes for row in rows]))

    start("scheduler", "--port", "0")
    worker = ["worker", "--nthreads", "1", "--no-nanny"]
    doomed = start(*worker, "--preload", write(tmp_path / "doom.py", DIE_WHILE_SCORING))
    with Client(scheduler_file=tmp_path / "scheduler.json", timeout=60) as client:
        client.wait_for_workers(1, timeout=60)
        address = client.scheduler.address
    threading.Thread(target=lambda: (doomed.wait(), start(*worker)), daemon=True).start()

    remote = voxparity.audit(tmp_path / "corpus", hyp=output, scheduler=address, output=tmp_path / "remote")
    local = voxparity.audit(tmp_path / "corpus", hyp=output, output=tmp_path / "local")
    assert doomed.poll() == -9
    assert result_tables(remote.folder) == result_tables(local.folder)

    write(tmp_path / "corpus" / "bad.csv", "speaker,gender,reference", "host,2,oui")
    with pytest.raises(voxparity.InputError, match=r"bad\.csv, line 2"):
        voxparity.audit(tmp_path / "corpus", hyp=output, scheduler=address, output=tmp_path / "remote")
