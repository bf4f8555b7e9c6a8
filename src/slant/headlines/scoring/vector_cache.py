"""Embeddings worth keeping: the anchors', and any that were paid for."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from slant.errors import SlantError
from slant.headlines.scoring.scorer import Vectors

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS vectors (
        embedder TEXT, text TEXT, vector BLOB, PRIMARY KEY (embedder, text)
    )
"""
_LOCK_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class VectorCache:
    """A SQLite file. Where its folder is absent, as on a remote worker, it keeps nothing."""

    path: Path

    def read(self, embedder: str, texts: Sequence[str]) -> dict[str, Vectors]:
        """The vectors of those texts that have one."""
        query = "SELECT vector FROM vectors WHERE embedder = ? AND text = ?"
        with self._database() as database:
            rows = {text: database.execute(query, (embedder, text)).fetchone() for text in texts}
        return {text: np.frombuffer(row[0], "<f4") for text, row in rows.items() if row}

    def write(self, embedder: str, vectors: Mapping[str, Vectors]) -> None:
        rows = [
            (embedder, text, vector.astype("<f4").tobytes()) for text, vector in vectors.items()
        ]
        with self._database() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        place = self.path if self.path.parent.is_dir() else ":memory:"
        try:
            with closing(sqlite3.connect(place, _LOCK_TIMEOUT_SECONDS)) as database, database:
                database.execute(_SCHEMA)
                yield database
        except sqlite3.DatabaseError as error:
            raise SlantError(
                f"{self.path}: {error}. Check that it can be written to and that the disk has "
                "room. If it is damaged, delete it; its texts are embedded again when needed."
            ) from error
