import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from slant.errors import Incomplete
from slant.store import compaction
from slant.store.compaction import compact
from slant.store.database import Database
from tests.support.notes import NOTES, notes, stored_ids

KILLED_AT_A_STEP = """
import os, signal, sys
from pathlib import Path
from slant.store.compaction import compact
from slant.store.store import Store
from slant.store.tables import TABLES
from tests.support.notes import NOTES

steps = iter(range(int(sys.argv[2])))

def die_when_steps_run_out(event, arguments):
    if event in ("os.rename", "os.remove") and next(steps, None) is None:
        os.kill(os.getpid(), signal.SIGKILL)

TABLES.append(NOTES)
sys.addaudithook(die_when_steps_run_out)
compact(Store(Path(sys.argv[1])))
"""


def fill(store, count):
    for number in range(count):
        store.append(NOTES, notes([number]))


def test_small_files_become_one(home):
    fill(home.store, 5)
    assert compact(home.store).rows == [("notes", 5, 1)]
    assert len(list(home.store.folder(NOTES).iterdir())) == 1
    assert stored_ids(home.store) == list(range(5))


@pytest.mark.parametrize("step", range(5))
def test_a_kill_before_any_rename_or_deletion_loses_and_doubles_nothing(home, step, pytestconfig):
    fill(home.store, 2)
    command = [sys.executable, "-c", KILLED_AT_A_STEP, home.store.path, str(step)]
    assert subprocess.run(command, cwd=pytestconfig.rootpath).returncode == -signal.SIGKILL
    assert stored_ids(home.store) == [0, 1]
    compact(home.store)
    assert stored_ids(home.store) == [0, 1]
    assert len(list(home.store.folder(NOTES).glob("*.parquet"))) == 1


def test_an_open_connection_keeps_its_files(home, monkeypatch):
    monkeypatch.setattr(compaction, "READER_PATIENCE_SECONDS", 0.05)
    fill(home.store, 3)
    with Database(home.store) as database:
        before = database.result("FROM stored_notes")
        with pytest.raises(Incomplete, match="open in another"):
            compact(home.store)
        assert database.result("FROM stored_notes") == before


def test_readers_see_each_row_once_while_files_are_merged(home):
    def write_and_merge():
        for number in range(15):
            home.store.append(NOTES, notes([number]))
            compact(home.store)

    home.store.append(NOTES, notes([-1]))
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write_and_merge)
        while not writer.done():
            ids = stored_ids(home.store)
            assert ids == list(range(-1, len(ids) - 1))
            wait([writer], timeout=0.02)
        writer.result()
