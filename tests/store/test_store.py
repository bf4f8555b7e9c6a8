import errno
from concurrent.futures import ThreadPoolExecutor

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slant.errors import SlantError
from slant.store import parquet
from slant.store.compaction import compact
from slant.store.database import Database
from slant.store.store import Store
from tests.support.notes import NOTES, notes, stored_ids


def test_files_are_readable_without_slant(home):
    home.store.append(NOTES, notes([1, 2]))
    assert pq.read_table(home.store.folder(NOTES)).to_pylist() == notes([1, 2])


def test_writers_at_once_store_each_key_once(home):
    with ThreadPoolExecutor(4) as pool:
        added = pool.map(lambda n: home.store.add_missing(NOTES, notes(range(n, n + 9))), range(8))
    assert sum(added) == 16
    assert stored_ids(home.store) == list(range(16))


@settings(max_examples=15)
@given(st.lists(st.none() | st.lists(st.integers(0, 20)), max_size=6))
def test_any_mix_of_writes_and_compactions_keeps_each_row_once(tmp_path_factory, steps):
    store, expected = Store(tmp_path_factory.mktemp("store")), set()
    for ids in steps:
        if ids is None:
            compact(store)
        else:
            store.add_missing(NOTES, notes(ids))
            expected |= set(ids)
    assert stored_ids(store) == sorted(expected)


def test_a_home_may_have_any_name(tmp_path):
    store = Store(tmp_path / "it's [a] *home*? id=7")
    store.append(NOTES, notes([1]))
    Store(tmp_path / "it's a homeX id=7").append(NOTES, notes([2]))
    assert stored_ids(store) == [1]


def test_a_failed_write_leaves_nothing_behind(home, monkeypatch):
    def fill_the_disk(rows, path):
        path.write_bytes(b"PAR1")
        raise OSError(errno.ENOSPC, "no space")

    home.store.append(NOTES, notes([1]))
    monkeypatch.setattr(parquet, "write", fill_the_disk)
    with pytest.raises(OSError, match="No space left"):
        home.store.append(NOTES, notes([2]))
    assert len(list(home.store.folder(NOTES).iterdir())) == 1
    assert stored_ids(home.store) == [1]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-30], lambda data: data[:4] + b"\xff" * 60 + data[64:]],
    ids=["emptied", "cut short", "overwritten"],
)
def test_a_damaged_file_is_named_and_hinders_no_other_table(home, damage):
    home.store.append(NOTES, notes([1]))
    home.store.append(NOTES, notes(range(2, 200)))
    path = home.store.files(NOTES)[1]
    path.write_bytes(damage(path.read_bytes()))
    for action in (stored_ids, compact):
        with pytest.raises(SlantError, match=f"{path.name} is damaged"):
            action(home.store)
    with home.connect() as database:
        assert database.result("FROM responses").rows == []


def test_a_newer_format_is_neither_read_nor_written(home):
    home.store.append(NOTES, notes([1]))
    (home.store.path / "format.json").write_text('{"version": 99}')
    with pytest.raises(SlantError, match=r"format version 99.*Upgrade slant"):
        Database(home.store)
    with pytest.raises(SlantError, match="format version 99"):
        home.store.append(NOTES, notes([2]))
    assert len(home.store.files(NOTES)) == 1
