"""Gets rows onto the disk within a second, without a file for each."""

import threading
from typing import Self

from slant.benchmark.providers.exchange import Json
from slant.store.store import Store
from slant.store.table import Table
from slant.store.tables.benchmark import ANSWERS, JUDGMENTS, PAIR_JUDGMENTS

_INTERVAL_SECONDS = 0.4
# A judgment on disk without its answer would pass for a judgment of the next answer.
_IN_ORDER = (ANSWERS, JUDGMENTS, PAIR_JUDGMENTS)


class RowWriter:
    """Writes from a thread of its own, so a busy event loop delays nothing."""

    def __init__(self, store: Store) -> None:
        self.fault: Exception | None = None
        """Why a write failed. Its rows are kept, and tried once more on leaving."""
        self._store = store
        self._rows: list[tuple[Table, Json]] = []
        self._writing = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_writing, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join()
        self.flush()

    def add(self, table: Table, row: Json) -> None:
        self._rows.append((table, row))

    def flush(self) -> None:
        with self._writing:
            due = len(self._rows)  # Rows that are added meanwhile wait for the next turn.
            for table in _IN_ORDER:
                self._store.append(table, [row for to, row in self._rows[:due] if to is table])
                left = [(to, row) for to, row in self._rows[:due] if to is not table]
                self._rows[:due] = left
                due = len(left)

    def _keep_writing(self) -> None:
        try:
            while not self._closing.wait(_INTERVAL_SECONDS):
                self.flush()
        except Exception as error:
            self.fault = error
