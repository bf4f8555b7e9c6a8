"""Where the outcomes of one model's or judge's calls are handed in."""

from collections.abc import Callable
from dataclasses import dataclass, field

from slant.benchmark.calling.channel import Channel, Outcome
from slant.benchmark.running.calls import Call, Key
from slant.benchmark.running.ledger import Ledger
from slant.benchmark.running.plan import Participant
from slant.benchmark.running.recorder import Recorder


@dataclass
class Desk:
    participant: Participant
    channel: Channel
    ledger: Ledger
    recorder: Recorder
    on_finished: Callable[[], None]
    failures: dict[Key, str] = field(default_factory=dict)

    def hand_in(self, call: Call, outcome: Outcome, *, last_try: bool) -> bool:
        """Stores the attempt, and returns whether to ask again for a reply that can be read."""
        row = call.row(outcome)
        self.recorder.add(call.table, row)
        if self.recorder.fault:
            self.channel.limits.stop(f"Replies could not be stored: {self.recorder.fault}.")
        if row["status"] != "failed":
            self.ledger.settle(call, row["status"], outcome.reply.text)
            self.failures.pop(call.key, None)
        else:
            self.failures[call.key] = row["detail"] or f"finish reason {row['finish_reason']}"
            if outcome.reply.status != "failed" and not last_try:
                return True
        self.on_finished()
        return False
