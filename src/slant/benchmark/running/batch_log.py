"""The stored steps of each batch, which let a later run find it again."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import uuid4

from slant.benchmark.running.ledger import Ledger
from slant.benchmark.running.plan import Participant
from slant.store.tables.benchmark import BATCHES


@dataclass
class Batch:
    label: str
    identities: Sequence[str]
    intended_at: datetime
    job: str | None = None
    in_doubt: bool = False
    """A submission had no clear answer, so the provider may hold the batch."""
    ending: str = "its batch ended without running it"
    """What to say of a request that has no reply."""

    @property
    def ids(self) -> list[str]:
        """The provider's names for the requests. No other batch has any of them."""
        return [f"{self.label}-{identity}" for identity in self.identities]


class BatchLog:
    def __init__(self, ledger: Ledger, participant: Participant) -> None:
        self._home = ledger.plan.record.home
        self._benchmark = ledger.plan.name
        self._owner = {"role": participant.role, "name": participant.name}

    def open_batches(self) -> list[Batch]:
        if not self._home.store.files(BATCHES):
            return []
        with self._home.connect() as database:
            found = database.run("benchmark/open_batches", name=self._benchmark)
        return [
            Batch(label, json.loads(calls), datetime.fromtimestamp(intended_at, UTC), job)
            for role, name, label, job, calls, intended_at in found.rows
            if self._owner == {"role": role, "name": name}
        ]

    def known_jobs(self) -> set[str]:
        with self._home.connect() as database:
            return set(database.run("benchmark/known_jobs").column("job"))

    def intend(self, identities: Sequence[str]) -> Batch:
        """On disk before the provider hears of it, so that no kill can hide a paid batch."""
        batch = Batch(f"slant{uuid4().hex[:16]}", identities, datetime.now(UTC))
        self._append(batch, "intended", json.dumps(identities))
        return batch

    def submitted(self, batch: Batch, job: str) -> None:
        batch.job = job
        self._append(batch, "submitted")

    def close(self, batch: Batch) -> None:
        self._append(batch, "closed")

    def _append(self, batch: Batch, state: str, calls: str | None = None) -> None:
        step = {"batch": batch.label, "state": state, "job": batch.job, "calls": calls}
        stamp = {"benchmark": self._benchmark, "recorded_at": datetime.now(UTC)}
        self._home.store.append(BATCHES, [self._owner | step | stamp])
