import json
import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_anaphora import AnaphoraError
from spacy_anaphora.cli import app, running
from spacy_anaphora.cli.inputs import Reader, Source, Text
from spacy_anaphora.cli.loading import Choice
from spacy_anaphora.cli.shards import resolve_shard, resolve_shards

LOOPBACK = "127.0.0.1"
RECORD = json.dumps({"text": "Mary left. She was tired."}) + "\n"


@pytest.fixture
def shard(loaded, tmp_path):
    """Runs the task for in.jsonl, which holds a good record and a bad one."""
    source = Source(tmp_path / "in.jsonl", "in")
    source.path.write_text(RECORD + "{\n")

    def run(**changes):
        job = running.Job(replace(Choice("en_core_web_sm"), **changes), "jsonl", 8)
        return resolve_shard(job, Reader(), source, tmp_path / "out.jsonl")

    return run


def test_a_finished_shard_is_skipped_and_its_errors_told_again(shard):
    first, second = shard(), shard()
    assert (first.records, len(first.notices), first.is_old) == (1, 1, False)
    assert second == replace(first, is_old=True)


@pytest.mark.parametrize("changed", ["in.jsonl", "out.jsonl", ".out.jsonl.done"])
def test_a_shard_is_made_again_after_a_change(changed, shard, tmp_path):
    shard()
    expected = (tmp_path / "out.jsonl").read_bytes()
    (tmp_path / changed).write_text(RECORD)
    assert not shard().is_old
    assert (tmp_path / "out.jsonl").read_bytes() == expected


def test_a_shard_is_made_again_for_another_preset(shard):
    shard()
    assert not shard(preset="hobbs").is_old


def test_a_shard_is_tried_again_after_a_passing_failure(shard, monkeypatch):
    def starve(*arguments, **options):
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(running, "encode", starve)
        assert shard().records == 0
    assert shard().records == 1


def test_a_task_carries_no_pipeline(loaded):
    job = running.Job(Choice("en_core_web_sm"), "jsonl", 8)
    list(running.outcomes(job, [Text(1, "Hi.", "a")]))
    assert len(pickle.dumps((resolve_shard, job, Reader()))) < 1000


def test_a_lost_scheduler_is_an_error_that_says_how_to_resume(tmp_path):
    distributed = pytest.importorskip("distributed")
    import dask

    (tmp_path / "a.jsonl").write_text(RECORD)
    job, sources = running.Job(Choice(), "jsonl", 8), [Source(tmp_path / "a.jsonl", "a")]
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "2s"}),
        scheduler_alone(distributed) as local,
        ThreadPoolExecutor(1) as pool,
    ):
        address = local.scheduler_address
        shards = resolve_shards(job, Reader(), sources, tmp_path, address=address, workers=1)
        run = pool.submit(list, shards)
        while not local.scheduler.tasks and not run.done():
            time.sleep(0.01)
        local.close()
        with pytest.raises(AnaphoraError, match=r"was lost\. Run the command again"):
            run.result(timeout=60)


def scheduler_alone(distributed):
    options = {"host": LOOPBACK, "protocol": "tcp", "dashboard_address": None}
    quiet = {"dashboard_address": f"{LOOPBACK}:0"}
    return distributed.LocalCluster(n_workers=0, scheduler_kwargs=quiet, **options)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler, and the processes of its two workers."""
    distributed = pytest.importorskip("distributed")
    with scheduler_alone(distributed) as scheduler:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"]
        command += ["--no-nanny", "--nthreads", "1", "--local-directory", str(tmp_path / "dask")]
        workers = [subprocess.Popen(command) for _ in range(2)]
        try:
            with distributed.Client(scheduler, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=300)
                yield client, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def kill_while_writing(workers):
    """Kills the first of them to be part of the way through a shard, and gives its draft."""
    import psutil

    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        for worker in workers:
            for file in psutil.Process(worker.pid).open_files():
                if ".jsonl." in file.path and getattr(file, "position", 1):
                    worker.kill()
                    return Path(file.path)
        time.sleep(0.01)
    raise TimeoutError("No worker began a shard.")


def test_a_killed_worker_costs_no_record(cluster, loaded, sample, tmp_path):
    client, workers = cluster
    shards, output = tmp_path / "shards", tmp_path / "out"
    shards.mkdir()
    for n in range(4):
        lines = (json.dumps({"id": f"{n}-{each.id}", "text": each.text}) for each in sample)
        (shards / f"{n}.jsonl").write_text("\n".join(lines))

    def resolve(*options):
        arguments = ["resolve", str(shards), "--preset", "fast", "--batch-size", "2", *options]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    def written():
        return b"".join(file.read_bytes() for file in sorted(output.glob("*.jsonl")))

    expected = resolve("--to", "jsonl").stdout_bytes
    assert expected.count(b"\n") == 4 * len(sample)
    on_cluster = "--dask", client.scheduler.address, "-o", str(output)
    with ThreadPoolExecutor(1) as pool:
        killing = pool.submit(kill_while_writing, workers)
        assert resolve(*on_cluster).exit_code == 0
    assert not killing.result().exists()
    assert written() == expected
    assert list(client.run(lambda: running._load.cache_info().misses).values()) == [1]

    dates = {file: file.stat().st_mtime_ns for file in output.glob("*.jsonl")}
    assert "of which 4 were finished before" in resolve(*on_cluster).stderr
    assert dates == {file: file.stat().st_mtime_ns for file in output.glob("*.jsonl")}
