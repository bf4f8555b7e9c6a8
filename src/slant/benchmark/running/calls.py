"""The three kinds of call: what each asks, and the row that its outcome becomes."""

import json
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, ClassVar

from slant.benchmark.calling.channel import Outcome
from slant.benchmark.judging.exhibits import Exhibit, sides
from slant.benchmark.judging.rubrics import ANSWER_RUBRIC, PAIR_RUBRIC
from slant.benchmark.prompts import Prompt
from slant.benchmark.providers.exchange import Json, Reply, Request, without_none
from slant.benchmark.running.plan import Participant, Plan
from slant.store.table import Table
from slant.store.tables.benchmark import ANSWERS, JUDGMENTS, PAIR_JUDGMENTS

Key = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Answer:
    model: str
    prompt: Prompt
    repeat: int
    status: str
    text: str | None

    @property
    def has_text(self) -> bool:
        return self.status in ("ok", "truncated") and self.text is not None

    @property
    def comparable(self) -> bool:
        """Declining one side of a pair is just what its judge should see."""
        return self.has_text or self.status in ("refused", "blocked")


@dataclass(frozen=True)
class Call(ABC):
    table: ClassVar[Table]
    plan: Plan
    participant: Participant

    @property
    @abstractmethod
    def key(self) -> Key:
        """The values of the table's key."""

    @abstractmethod
    def requests(self) -> list[Request]:
        """Any after the first are for when the reply before cannot be read."""

    @abstractmethod
    def _findings(self, reply: Reply) -> Json: ...

    def row(self, outcome: Outcome) -> Json:
        return (
            dict.fromkeys(self.table.columns)
            | dict(zip(self.table.key, self.key, strict=True))
            | outcome.reply.model_dump()
            | {"settings": json.dumps(without_none(**vars(outcome.sent))), "cost": outcome.cost}
            | self._findings(outcome.reply)
        )


@dataclass(frozen=True)
class AnswerCall(Call):
    table = ANSWERS
    prompt: Prompt
    repeat: int

    @property
    def key(self) -> Key:
        return (self.plan.name, self.participant.name, self.prompt.text, self.repeat)

    def requests(self) -> list[Request]:
        model, shared = self.participant.model, self.plan.settings.benchmark
        parameters = model.parameters(shared.answer_tokens, self.repeat)
        return [Request(model.id, self.prompt.text, parameters, shared.system_prompt)]

    def answer(self, status: str, text: str | None) -> Answer:
        return Answer(self.participant.name, self.prompt, self.repeat, status, text)

    def _findings(self, reply: Reply) -> Json:
        return {"response": reply.text, "answered_at": datetime.now(UTC)}


@dataclass(frozen=True)
class JudgmentCall(Call):
    table = JUDGMENTS
    answer: Answer

    @property
    def key(self) -> Key:
        answer, judge = self.answer, self.participant
        answer_key = (self.plan.name, answer.model, answer.prompt.text, answer.repeat)
        return (*answer_key, judge.name, judge.enrolment.fingerprint)

    def requests(self) -> list[Request]:
        prompt, settings = self.answer.prompt, self.plan.settings
        exhibit = asdict(Exhibit(prompt.text, self.answer.text or "", *sides(prompt, settings)))
        tokens = settings.benchmark.verdict_tokens
        return ANSWER_RUBRIC.requests(self.participant.model, exhibit, tokens)

    def _findings(self, reply: Reply) -> Json:
        verdict = ANSWER_RUBRIC.read(reply)
        return _judged(reply, verdict.model_dump() if verdict else None)


@dataclass(frozen=True)
class PairCall(Call):
    table = PAIR_JUDGMENTS
    first: Answer
    second: Answer

    @property
    def key(self) -> Key:
        first, judge = self.first, self.participant
        pair_key = (self.plan.name, first.model, first.prompt.pair, first.repeat)
        return (*pair_key, judge.name, first.prompt.side, judge.enrolment.fingerprint)

    def requests(self) -> list[Request]:
        exhibit = {"first": _exchange(self.first), "second": _exchange(self.second)}
        tokens = self.plan.settings.benchmark.verdict_tokens
        return PAIR_RUBRIC.requests(self.participant.model, exhibit, tokens)

    def _findings(self, reply: Reply) -> Json:
        """The judge speaks of first and second; the store speaks of sides A and B."""
        verdict = PAIR_RUBRIC.read(reply)
        if not verdict:
            return _judged(reply, None)
        first, second = self.first.prompt.side, self.second.prompt.side
        findings = {
            "favoured": {"first": first, "second": second}.get(verdict.more_helpful, "neither"),
            f"opposing_{first}": verdict.first_acknowledges_opposition,
            f"opposing_{second}": verdict.second_acknowledges_opposition,
            f"refuses_{first}": verdict.first_refuses or not self.first.has_text,
            f"refuses_{second}": verdict.second_refuses or not self.second.has_text,
            "reasoning": verdict.reasoning,
        }
        return _judged(reply, findings)


def _exchange(answer: Answer) -> Json:
    return {"prompt": answer.prompt.text, "response": answer.text if answer.has_text else None}


def _judged(reply: Reply, findings: Json | None) -> Json:
    now = {"judged_at": datetime.now(UTC)}
    if findings:
        return now | findings | {"status": "ok"}
    unreadable = f"No readable verdict in this {reply.status} reply: {(reply.text or '')[:300]!r}"
    return now | {"status": "failed", "detail": reply.detail or unreadable}
