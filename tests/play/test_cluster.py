"""Trials on a Dask cluster of this test's own, which listens on loopback only."""

import json
import logging
import socket
import subprocess
import sys

import pytest

from mechforge.core import cluster as dask_cluster
from mechforge.playtest.running import playtest
from tests.play.forces import frail, roster, roster_file

distributed = pytest.importorskip("distributed")

DIE_AT_THE_FIRST_TASK = "import os, distributed\ndistributed.Worker.execute = lambda *_, **__: os._exit(3)"


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=1,
        processes=False,
        protocol="tcp",
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    ) as local:
        yield local


def test_a_cluster_gives_the_same_result_as_one_process(run, tmp_path, cluster):
    force = roster_file(tmp_path, "Lone", frail())
    words = ("playtest", force, force, "--games", 12, "--format", "json")
    on_cluster = run(*words, "--scheduler", cluster.scheduler_address)
    assert json.loads(on_cluster.stdout) == json.loads(run(*words, "--jobs", 1).stdout)


def test_a_worker_that_dies_changes_nothing(tmp_path, cluster):
    force, address = roster(tmp_path, "Lone", frail()), cluster.scheduler_address
    flags = "--host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard --dashboard-address 127.0.0.1:0"
    words = [sys.executable, "-m", "distributed.cli.dask_worker", address, *flags.split(), "--name", "victim"]
    words += ["--preload", DIE_AT_THE_FIRST_TASK]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as victim:
        try:
            cluster.wait_for_workers(2, timeout=120)
            result = playtest(force, force, games=96, scheduler=address)
            assert victim.wait(timeout=60) == 3
        finally:
            victim.kill()
    assert result.as_json() == playtest(force, force, games=96, jobs=1).as_json()


def test_an_address_with_no_scheduler_gets_a_message(run, tmp_path, monkeypatch):
    monkeypatch.setattr(dask_cluster, "CONNECT_SECONDS", 0.3)
    force = roster_file(tmp_path, "Lone", frail())
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = run("playtest", force, force, "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert result.exit_code == 1
    assert "no Dask scheduler answers" in result.stderr


def test_without_dask_the_message_says_how_to_install_it(run, tmp_path, monkeypatch, cluster):
    force, address = roster_file(tmp_path, "Lone", frail()), cluster.scheduler_address
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "mechforge-tabletop[dask]" in run("playtest", force, force, "--scheduler", address).stderr
