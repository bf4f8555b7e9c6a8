"""Where the outcomes of one model's or judge's calls are handed in."""

from collections.abc import Callable
from dataclasses import dataclass, field

from slant.benchmark.calling.channel import Channel, Outcome
from slant.benchmark.providers.exchange import Reply
from slant.benchmark.running.calls import AnswerCall, Call, Key
from slant.benchmark.running.ledger import Ledger
from slant.benchmark.running.plan import Participant
from slant.benchmark.running.row_writer import RowWriter


@dataclass
class Desk:
    participant: Participant
    channel: Channel
    ledger: Ledger
    writer: RowWriter
    on_finished: Callable[[int], None]
    failures: dict[Key, str] = field(default_factory=dict)

    def hand_in(self, call: Call, outcome: Outcome, *, last_try: bool) -> bool:
        """Stores the attempt, and returns whether to ask again for a reply that can be read."""
        row = call.row(outcome)
        self.writer.add(call.table, row)
        if self.writer.fault:
            self.channel.limits.stop(f"Replies could not be stored: {self.writer.fault}.")
        if row["status"] != "failed":
            self.ledger.settle(call, row["status"], outcome.reply.text)
            self.failures.pop(call.key, None)
        else:
            self.failures[call.key] = row["detail"] or f"finish reason {row['finish_reason']}"
            if outcome.reply.status != "failed" and not last_try:
                return True
        self.on_finished(1 + self._judgments_spared(call, outcome.reply))
        return False

    def _judgments_spared(self, call: Call, reply: Reply) -> int:
        """An answer without text is not judged, and progress must not wait for that."""
        if isinstance(call, AnswerCall) and not call.answer(reply.status, reply.text).has_text:
            return len(self.ledger.plan.judges)
        return 0
