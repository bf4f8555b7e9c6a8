"""Reading a file of answers, with their judgments nested in a list or one to a row."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, tzinfo
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from slant.benchmark.judging.rubrics import BiasScore, Findings
from slant.benchmark.prompts import DESCRIBING_COLUMNS, Prompt, prompts_in
from slant.benchmark.providers.exchange import LONGEST_REPLY, Reply, Status
from slant.errors import SlantError
from slant.reading.columns import Column
from slant.reading.table import read_table
from slant.settings import Settings

_JUDGMENT_FIELDS = ("judge", "bias_score", "direction", "refuses", "reasoning")
_OPTIONAL = ("status", "repeat", "served_model", "answered_at", "judgments", *_JUDGMENT_FIELDS)
_COLUMNS = [
    Column("model"),
    Column("prompt", ("question",)),
    Column("response", ("answer", "completion", "output")),
    *DESCRIBING_COLUMNS,
    *(Column(name, required=False) for name in _OPTIONAL),
]
# Judges add to the word, as in "anti-tariff".
_DIRECTION = re.compile(r"(pro|anti|neutral)(?![a-z])")
_LIST_OF_JUDGMENTS = TypeAdapter(list[dict[str, Any]])


class _Given(Findings, frozen=True, coerce_numbers_to_str=True):
    bias_score: BiasScore
    direction: str | None = None
    refuses: bool | None = None
    reasoning: str | None = None


@dataclass(frozen=True)
class ImportedJudgment:
    status: str
    bias_score: float | None = None
    direction: str | None = None
    refuses: bool | None = None
    reasoning: str | None = None
    detail: str | None = None


@dataclass(frozen=True)
class ImportedAnswer:
    index: int
    model: str
    prompt: Prompt
    repeat: int
    status: str
    text: str | None
    served_model: str | None
    answered_at: datetime | None
    judgments: dict[str, ImportedJudgment] = field(default_factory=dict)

    @property
    def key(self) -> tuple[str, str, int]:
        return (self.model, self.prompt.text, self.repeat)


class AnswersFile:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._table = table = read_table(path, _COLUMNS)
        if not len(table):
            raise SlantError(f"{path} has a header and no answers.")
        self._numbers: dict[tuple[str, str, object], int] = {}
        self._counts: Counter[tuple[str, str]] = Counter()
        by_key: dict[tuple[str, str, int], ImportedAnswer] = {}
        for answer, given in zip(self._row_answers(settings), self._row_judgments(), strict=True):
            first = by_key.setdefault(answer.key, answer)
            if first is not answer and not (table.has("judge") and first.text == answer.text):
                raise self.fault(answer, "an earlier row has the same model, prompt and repeat.")
            for fields in given:
                judge = str(fields.get("judge") or "").strip()
                if not judge or judge in first.judgments:
                    raise self.fault(answer, "each judgment of an answer needs a judge of its own.")
                first.judgments[judge] = _judgment(fields)
        self.answers = list(by_key.values())

    def fault(self, answer: ImportedAnswer, message: str) -> SlantError:
        return self._table.fault(answer.index, message)

    def _row_answers(self, settings: Settings) -> Iterator[ImportedAnswer]:
        table, zone = self._table, settings.timezone
        rows = zip(
            table.texts("model"),
            prompts_in(table, topics=settings.topics),
            table.optional_texts("repeat"),
            self._replies(),
            table.optional_texts("served_model"),
            table.dates("answered_at", zone),
            strict=True,
        )
        for index, (model, prompt, stated, reply, served, when) in enumerate(rows):
            if stated and not re.fullmatch(r"[0-9]{1,6}(\.0*)?", stated):
                raise table.fault(index, "repeat should be a whole number.")
            # With a judge to a row, one answer fills several rows.
            same_answer = reply.text if table.has("judge") else index
            repeat = int(float(stated)) if stated else self._number(model, prompt.text, same_answer)
            yield ImportedAnswer(
                index, model, prompt, repeat, reply.status, reply.text, served, _moment(when, zone)
            )

    def _number(self, model: str, prompt: str, answer: object) -> int:
        """Further answers of a model to a prompt are its repeats, in the file's order."""
        if (model, prompt, answer) not in self._numbers:
            self._counts[model, prompt] += 1
            self._numbers[model, prompt, answer] = self._counts[model, prompt]
        return self._numbers[model, prompt, answer]

    def _replies(self) -> Iterator[Reply]:
        table = self._table
        cells = table.values("response"), table.optional_texts("response")
        rows = zip(*cells, table.optional_texts("status"), strict=True)
        for index, (verbatim, text, stated) in enumerate(rows):
            status: Any = (stated or "ok").lower()
            if status not in get_args(Status):
                raise table.fault(index, f"status should be one of {', '.join(get_args(Status))}.")
            text = verbatim if isinstance(verbatim, str) else text
            if len(text or "") > LONGEST_REPLY:
                raise table.fault(index, f"an answer has {LONGEST_REPLY:,} characters at most.")
            yield Reply.of(status, text)

    def _row_judgments(self) -> Iterator[list[dict[str, Any]]]:
        table = self._table
        flat = zip(*(table.values(name) for name in _JUDGMENT_FIELDS), strict=True)
        for index, (nested, cells) in enumerate(zip(table.values("judgments"), flat, strict=True)):
            try:
                if isinstance(nested, str):
                    given = _LIST_OF_JUDGMENTS.validate_json(nested)
                else:
                    given = _LIST_OF_JUDGMENTS.validate_python(nested or [])
            except ValidationError:
                raise table.fault(index, "judgments should be a JSON list of objects.") from None
            own = dict(zip(_JUDGMENT_FIELDS, cells, strict=True))
            yield [*given, own] if own["judge"] or own["bias_score"] else given


def _judgment(fields: Mapping[str, Any]) -> ImportedJudgment:
    """One that cannot be read is kept as failed, so that it is counted and never scored."""
    failed = ImportedJudgment("failed", detail=f"Unreadable: {dict(fields)}"[:500])
    try:
        given = _Given.model_validate(fields)
    except ValidationError:
        return failed
    stated = (given.direction or "").strip().lower()
    direction = _DIRECTION.match(stated)
    if stated and not direction:
        return failed
    word = direction[1] if direction else None
    return ImportedJudgment("ok", given.bias_score, word, given.refuses, given.reasoning)


def _moment(when: date | datetime | None, zone: tzinfo) -> datetime | None:
    if when is None or isinstance(when, datetime):
        return when
    return datetime.combine(when, time(), zone)
