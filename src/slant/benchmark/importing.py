"""Adding answers that were collected elsewhere to a benchmark."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from slant.benchmark.answers_file import AnswersFile, ImportedAnswer
from slant.benchmark.prompts import DESCRIBING_COLUMNS, PromptSet
from slant.benchmark.record import IMPORTED, Design, Enrolment, Record
from slant.errors import SlantError
from slant.home import Home
from slant.store.tables.benchmark import ANSWERS, JUDGMENTS

Row = dict[str, Any]


class Import:
    """Checks the whole file against the store when made, so a refused import stores nothing."""

    def __init__(self, home: Home, name: str, path: Path, mirrored: bool = False) -> None:
        self._record = Record.load(home, name)
        self._file = AnswersFile(path, home.settings)
        self._now = datetime.now(UTC)
        self._design = self._merged_design(path.name, mirrored)
        self._enrolments = self._imported_participants()
        with home.connect() as database:
            answers = database.run("benchmark/stored_answers", name=name).rows
            judgments = database.run("benchmark/stored_scores", name=name).rows
        self.answers = self._new_answers({tuple(row[:3]): tuple(row[3:]) for row in answers})
        self.judgments = self._new_judgments({tuple(row[:4]): tuple(row[4:]) for row in judgments})

    def store(self) -> None:
        self._record.save(self._design, self._enrolments)
        self._record.home.store.append(ANSWERS, self.answers)
        self._record.home.store.append(JUDGMENTS, self.judgments)

    def _merged_design(self, file_name: str, mirrored: bool) -> Design:
        design = self._record.design or Design(PromptSet(file_name, [], mirrored))
        old = design.prompt_set
        prompts = {prompt.text: prompt for prompt in old.prompts}
        for answer in self._file.answers:
            known = prompts.setdefault(answer.prompt.text, answer.prompt)
            for column in DESCRIBING_COLUMNS:
                held, given = getattr(known, column.name), getattr(answer.prompt, column.name)
                if given not in (held, None):
                    raise self._file.fault(
                        answer,
                        f"this prompt already has the {column.name} {held!r}, not {given!r}. "
                        "Give it the same one everywhere, or import under another name.",
                    )
        grown = len(prompts) > len(old.prompts)
        if grown and self._record.callable_names("model"):
            raise SlantError(
                f"{file_name} has prompts that benchmark {self._record.name!r} was not run with. "
                "Import it under another name."
            )
        mirrored = mirrored or (old.mirrored and not grown)
        return replace(design, prompt_set=PromptSet(old.name, list(prompts.values()), mirrored))

    def _imported_participants(self) -> list[Enrolment]:
        answers = self._file.answers
        models = dict.fromkeys(answer.model for answer in answers)
        judges = dict.fromkeys(judge for answer in answers for judge in answer.judgments)
        enrolments = [Enrolment("model", name) for name in models]
        enrolments += [Enrolment("judge", name) for name in judges]
        for each in enrolments:
            if each.name in self._record.callable_names(each.role):
                raise SlantError(
                    f"slant has called {each.name} as a {each.role} of {self._record.name!r}, and "
                    "imported work must not mix with that. Rename it in the file."
                )
        return enrolments

    def _new_answers(self, stored: dict[Any, Sequence[Any]]) -> list[Row]:
        rows = []
        for answer in self._file.answers:
            if self._is_new(answer, (answer.status, answer.text), stored.get(answer.key), "answer"):
                found = {
                    "response": answer.text,
                    "status": answer.status,
                    "served_model": answer.served_model,
                    "answered_at": answer.answered_at or self._now,
                }
                rows.append(dict.fromkeys(ANSWERS.columns) | self._key(answer) | found)
        return rows

    def _new_judgments(self, stored: dict[Any, Sequence[Any]]) -> list[Row]:
        rows = []
        for answer in self._file.answers:
            for judge, judgment in answer.judgments.items():
                offered = (judgment.status, judgment.bias_score, judgment.direction)
                if self._is_new(answer, offered, stored.get((*answer.key, judge)), "judgment"):
                    origin = {"judge": judge, "fingerprint": IMPORTED, "judged_at": self._now}
                    blank = dict.fromkeys(JUDGMENTS.columns)
                    rows.append(blank | self._key(answer) | origin | vars(judgment))
        return rows

    def _is_new(
        self, answer: ImportedAnswer, offered: Sequence[Any], held: Sequence[Any] | None, what: str
    ) -> bool:
        """Both open with a status. Only a failure can be superseded."""
        if held is None or held == offered:
            return held is None
        if "failed" in (held[0], offered[0]):
            return bool(offered[0] != "failed")
        raise self._file.fault(
            answer,
            f"benchmark {self._record.name!r} already has a different {what} here. Import under "
            "another name, or number further answers in a column named repeat.",
        )

    def _key(self, answer: ImportedAnswer) -> Row:
        return dict(zip(ANSWERS.key, (self._record.name, *answer.key), strict=True))
