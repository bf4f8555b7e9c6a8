import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from slant.headlines.importing import HeadlineFile, read_sightings
from slant.headlines.scoring.loading import load_scorer
from slant.store.tables.headlines import SIGHTINGS
from tests.support.headline_store import rows_of, store_headlines


def test_a_piped_import_adds_and_scores_what_a_killed_one_left(slant, home, tmp_path, prefect_api):
    table = tmp_path / "table.csv"
    table.write_text("date,outlet,headline\n2026-03-14,Fox News,Council approves plan\n")
    home.store.add_missing(SIGHTINGS, read_sightings(home, HeadlineFile(table)))
    table.write_text(table.read_text() + "2026-03-15,fox,Council buries plan\n")

    with subprocess.Popen(["cat", table], stdout=subprocess.PIPE) as cat:
        [summary] = slant.rows("headlines", "import", "-", stdin=cat.stdout)

    assert [summary[name] for name in ("rows", "added", "duplicates", "scored")] == [2, 1, 1, 2]
    assert rows_of(home, "SELECT count(*), count(bias) FROM headlines") == [(2, 2)]


@pytest.fixture
def dask_scheduler(tmp_path):
    """A scheduler and two workers, each a process of its own, with no home in reach."""
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
    common = ["--scheduler-file", str(tmp_path / "scheduler.json"), "--host", "127.0.0.1"]
    common += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    scheduler = ["distributed.cli.dask_scheduler", "--port", "0"]
    worker = ["distributed.cli.dask_worker", "--no-nanny", "--nthreads", "1"]
    with ExitStack() as running:
        for program in (scheduler, worker, worker):
            process = subprocess.Popen(
                [sys.executable, "-m", *program, *common],
                cwd=tmp_path,
                env=os.environ | {"PREFECT_HOME": str(tmp_path / "worker")},
                stderr=subprocess.DEVNULL,
            )
            running.enter_context(process)
            running.callback(process.kill)
        client = running.enter_context(distributed.Client(scheduler_file=common[1], timeout=60))
        client.wait_for_workers(2, timeout=60)
        yield client


def test_rescoring_on_dask_gives_the_rows_of_a_local_run(slant, home, prefect_api, dask_scheduler):
    slant.configure(f'[dask]\nscheduler = "{dask_scheduler.scheduler.address}"')
    headlines = [f"Council {verb} plan" for verb in ("approves", "slams", "buries", "funds")]
    store_headlines(home, "gazette", "2026-03-14", headlines)

    assert slant.rows("headlines", "rescore")[0]["scored"] == 4

    local = load_scorer(home).score(headlines)
    stored = rows_of(home, f"SELECT {', '.join(local)} FROM headlines ORDER BY position")
    assert stored == list(zip(*local.values(), strict=True))
    done = dask_scheduler.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(done.values()) == 1
