"""Whatever stops a run, the folder shows one whole run, and the next needs no clean-up."""

import json
import os
import random
import resource
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import duckdb
import pytest
from voxparity.orchestration import publishing

import voxparity
from tests.builders import VOXPARITY, command, hypotheses, published, result_tables, turns, write, write_rows

# Forks runs from one warm interpreter, so that the kills land in the work and not in the imports.
KILLER = """
import os, random, signal, sys, time
import voxparity.api, voxparity.assets.graph

for line in sys.stdin:
    title, delay = line.split()
    started = time.monotonic()
    if not (child := os.fork()):
        voxparity.audit(sys.argv[1], title=title, replacements={title: "le"})
        os._exit(0)
    if float(delay):
        time.sleep(float(delay))
        os.kill(child, signal.SIGKILL)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), time.monotonic() - started, flush=True)
"""


def assert_whole(folder):
    """Every file is the one that `run.json` recorded, and the report is that run's."""
    files = published(folder)
    run = json.loads(files["run.json"])
    assert {name: None if name == "run.json" else len(data) for name, data in files.items()} == run["outputs"]
    assert run["title"].encode() in files["report.html"]
    return run["title"]


def test_killed_at_twenty_random_moments(study):
    results, draw = study.parent / "results", random.Random(1)
    with subprocess.Popen(
        [sys.executable, "-c", KILLER, study], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as killer:

        def run(title, delay=0):
            print(title, delay, file=killer.stdin, flush=True)
            return map(float, killer.stdout.readline().split())

        _, seconds = run("first")
        expected, shown, kills = result_tables(results), "first", 0
        while kills < 20:
            title = f"title{draw.random()}"
            status, _ = run(title, draw.uniform(0.01, seconds))
            assert status in (0, -signal.SIGKILL)
            kills += status != 0
            assert assert_whole(results) in (shown, title)
            shown = assert_whole(results)
        status, _ = run("last")
    assert (status, assert_whole(results), result_tables(results)) == (0, "last", expected)


def stage(output, version):
    staged = publishing.empty_stage(output)
    names = ["report.html", "tables/kept.csv", f"tables/only_{version}.csv"]
    for name in names:
        write(staged / name, version)
    write(
        staged / "run.json", json.dumps({"versions": {"voxparity": version}, "outputs": [*names, "run.json"]})
    )
    return staged, published_as(staged)


def published_as(folder):
    return {name: (folder / name).read_bytes() for name in publishing.files_in(folder)}


class Killed(BaseException):
    pass


def test_publishing_stopped_before_any_of_its_operations_shows_one_whole_run(tmp_path, monkeypatch):
    for fatal in count():
        output = tmp_path / str(fatal)
        write(output / ".voxparity" / "lock")
        own = {"tables/mine.csv": write(output / "tables" / "mine.csv", "mine").read_bytes()}
        staged, old = stage(output, "old")
        publishing.publish(staged, output)
        staged, new = stage(output, "new")
        calls = count()

        def die_in_turn(operation, calls=calls, fatal=fatal):
            def wrapped(*arguments, **options):
                if next(calls) == fatal:
                    raise Killed
                return operation(*arguments, **options)

            return wrapped

        with monkeypatch.context() as patch:
            for name in ("replace", "unlink", "symlink", "link", "mkdir", "rmdir"):
                patch.setattr(os, name, die_in_turn(getattr(os, name)))
            try:
                publishing.publish(staged, output)
                break
            except Killed:
                pass
        shown = published(output)
        assert shown in (old | own, new | own)
        publishing.settle(output)
        assert published(output) == shown
        assert not any(path.is_symlink() for path in output.rglob("*"))
    assert fatal > 20
    assert published(output) == new | own


def test_a_file_system_without_links_is_published_to(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    write(tmp_path / ".voxparity" / "lock")
    monkeypatch.setattr(Path, "symlink_to", refuse)
    for version in ("old", "new"):
        staged, files = stage(tmp_path, version)
        publishing.publish(staged, tmp_path)
        assert published(tmp_path) == files


@pytest.fixture
def changed(study):
    """A study with results, whose inputs have changed since."""
    before = published(voxparity.audit(study).folder)
    write_rows(study.parent / "systems" / "new.csv", hypotheses(turns("one") + turns("two")))
    return before


def test_out_of_disk_and_interrupted(study, changed):
    results = study.parent / "results"
    for most in (2_000, 300_000):
        limit = lambda most=most: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))  # noqa: E731
        assert "Earlier results are untouched" in command("audit", study, status=1, preexec_fn=limit).stderr
        assert published(results) == changed

    builds = results / ".voxparity" / "work" / "builds"
    with subprocess.Popen([VOXPARITY, "audit", study], stderr=subprocess.PIPE, text=True) as process:
        while not list(builds.glob("*/target")):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode in (130, -signal.SIGINT)
    assert published(results) == changed
    assert set(voxparity.audit(study).table("group_wer")["system"].to_pylist()) == {"old", "new"}


def test_two_runs_queue_and_an_open_shell_blocks_nothing(study, changed):
    results = study.parent / "results"
    with duckdb.connect(results / "warehouse.duckdb") as shell:
        shell.execute("create table notes as select 1")
        runs = [subprocess.Popen([VOXPARITY, "audit", study, "--margin", margin]) for margin in "12"]
        assert [run.wait() for run in runs] == [0, 0]
        assert shell.sql("select distinct system from group_wer").fetchall() == [("old",)]
    assert len(json.loads((results / "history.json").read_bytes())["runs"]) == 3
    with duckdb.connect(results / "warehouse.duckdb") as shell:
        assert shell.sql("select count(distinct system) from group_wer").fetchall() == [(2,)]
