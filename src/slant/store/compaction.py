"""Merges small files, so that months of nightly runs do not slow every query.

A merged file appears beside a list of the files that it replaces, and readers leave those out. So
a process killed at any step leaves every row readable exactly once.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pyarrow as pa
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from slant.atomic import PARTIAL_SUFFIX, writing
from slant.errors import Incomplete
from slant.folder_lock import locked
from slant.result import Result
from slant.store import parquet
from slant.store.database import damaged
from slant.store.store import REPLACES_SUFFIX, Store
from slant.store.table import Table
from slant.store.tables import TABLES

MERGED_BYTES = 16_000_000
READER_PATIENCE_SECONDS = 10.0
_ABANDONED_AFTER_SECONDS = 24 * 3600


def compact(store: Store, fewest_files: int = 2) -> Result:
    """Merges each table that has at least `fewest_files` small files."""
    store.check_format()
    summary: list[tuple[str, int, int]] = []
    result = Result(["table", "files_before", "files_after"], summary)
    for table in TABLES:
        if not (before := store.files(table)):
            continue
        try:
            with locked(store.folder(table)):
                _compact_table(store, table, fewest_files)
        except BlockingIOError:
            message = "The store is open in another command or a notebook. Compact it later."
            raise Incomplete(message, result) from None
        summary.append((table.name, len(before), len(store.files(table))))
    return result


def _compact_table(store: Store, table: Table, fewest_files: int) -> None:
    if any(store.folder(table).glob(f"*{REPLACES_SUFFIX}")):
        with _no_readers(store):
            _delete_replaced(store, table)
    for partial in store.folder(table).glob(f"*{PARTIAL_SUFFIX}"):
        if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
            partial.unlink()
    small = [path for path in store.files(table) if path.stat().st_size < MERGED_BYTES / 2]
    if len(small) >= fewest_files:
        for group in _groups(small):
            if len(group) > 1:
                _merge(store, table, group)


def _groups(paths: list[Path]) -> list[list[Path]]:
    groups: list[list[Path]] = [[]]
    size = 0
    for path in paths:
        size += path.stat().st_size
        if size > MERGED_BYTES:
            groups.append([])
            size = path.stat().st_size
        groups[-1].append(path)
    return groups


def _merge(store: Store, table: Table, group: list[Path]) -> None:
    merged = store.new_file(table)
    with ExitStack() as until_deleted:
        with writing(merged) as partial:
            parquet.write(pa.concat_tables(_read(path) for path in group), partial)
            until_deleted.enter_context(_no_readers(store))
            with writing(merged.with_suffix(REPLACES_SUFFIX)) as listing:
                listing.write_text("\n".join(path.name for path in group))
        _delete_replaced(store, table)


def _read(path: Path) -> pa.Table:
    try:
        return parquet.read(path)
    except (pa.ArrowException, OSError) as error:
        raise damaged(path) from error


def _delete_replaced(store: Store, table: Table) -> None:
    for path in store.replaced_files(table):
        path.unlink(missing_ok=True)
    for listing in store.folder(table).glob(f"*{REPLACES_SUFFIX}"):
        listing.unlink()


@contextmanager
def _no_readers(store: Store) -> Iterator[None]:
    patiently = Retrying(
        retry=retry_if_exception_type(BlockingIOError),
        stop=stop_after_delay(READER_PATIENCE_SECONDS),
        wait=wait_fixed(0.02),
        reraise=True,
    )
    with ExitStack() as held:
        patiently(lambda: held.enter_context(locked(store.path, wait=False)))
        yield
