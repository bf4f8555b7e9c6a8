"""What the store holds about one benchmark's design, and the lock for changing it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, Self

from slant.benchmark.prompts import Prompt, PromptSet
from slant.errors import SlantError
from slant.folder_lock import locked
from slant.home import Home
from slant.result import Result
from slant.store.tables.benchmark import BENCHMARKS, PARTICIPANTS, PROMPTS
from slant.text import file_name

Role = Literal["model", "judge"]
LONGEST_NAME = 200
IMPORTED = "imported"
"""The fingerprint of a judge whose instructions are not known."""


@dataclass(frozen=True)
class Enrolment:
    """A model or a judge of a benchmark. `settings` is None for an imported one."""

    role: Role
    name: str
    settings: Mapping[str, Any] | None = None
    fingerprint: str = IMPORTED
    paid: bool = field(default=False, compare=False)
    """Whether work is stored or under way that a change of settings would mix with."""


@dataclass(frozen=True)
class Design:
    """`settings` are those that all models share, and None until one is called."""

    prompt_set: PromptSet
    repeats: int = 1
    settings: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Record:
    home: Home
    name: str
    design: Design | None
    enrolments: Mapping[tuple[Role, str], Enrolment]

    @classmethod
    def load(cls, home: Home, name: str) -> Self:
        if not (name.strip() and name.isprintable() and len(name) <= LONGEST_NAME):
            raise SlantError(f"A benchmark's name has 1 to {LONGEST_NAME} printable characters.")
        with home.connect() as database:
            prompts = [Prompt(*row) for row in database.run("benchmark/prompts", name=name).rows]
            if not prompts:
                return cls(home, name, None, {})
            [(prompt_set, mirrored, repeats, settings)] = database.run(
                "benchmark/design", name=name
            ).rows
            enrolled = database.run("benchmark/enrolments", name=name).rows
        design = Design(PromptSet(prompt_set, prompts, mirrored), repeats, _parsed(settings))
        enrolments = {
            (role, who): Enrolment(role, who, _parsed(fixed), fingerprint, paid)
            for role, who, fixed, fingerprint, paid in enrolled
        }
        return cls(home, name, design, enrolments)

    def callable_names(self, role: Role) -> list[str]:
        return [
            each.name for each in self.enrolments.values() if each.role == role and each.settings
        ]

    def save(self, design: Design, enrolments: Sequence[Enrolment]) -> None:
        """Stores what differs from this record. A benchmark exists once its prompts do."""
        if design != self.design:
            self.home.store.append(BENCHMARKS, [self._design_row(design)])
            self.home.store.append(PROMPTS, self._new_prompt_rows(design))
        changed = [
            each for each in enrolments if each != self.enrolments.get((each.role, each.name))
        ]
        self.home.store.append(PARTICIPANTS, [self._enrolment_row(each) for each in changed])

    def withdraw(self, unwanted: Callable[[Enrolment], bool]) -> None:
        """Forgets those with nothing stored, so that a typo does not stay open work for ever."""
        unpaid = [each for each in self.enrolments.values() if each.settings and not each.paid]
        rows = [
            self._enrolment_row(each) | {"withdrawn": True} for each in unpaid if unwanted(each)
        ]
        self.home.store.append(PARTICIPANTS, rows)

    def _design_row(self, design: Design) -> dict[str, Any]:
        return self._stamp() | {
            "mirrored": design.prompt_set.mirrored,
            "repeats": design.repeats,
            "prompt_set": design.prompt_set.name,
            "settings": design.settings and json.dumps(design.settings),
        }

    def _new_prompt_rows(self, design: Design) -> list[dict[str, Any]]:
        stored = set(self.design.prompt_set.prompts) if self.design else set()
        return [
            {"benchmark": self.name, "prompt": prompt.text, "position": position, **vars(prompt)}
            for position, prompt in enumerate(design.prompt_set.prompts, start=1)
            if prompt not in stored
        ]

    def _enrolment_row(self, enrolment: Enrolment) -> dict[str, Any]:
        settings = enrolment.settings and json.dumps(enrolment.settings)
        return asdict(enrolment) | self._stamp() | {"settings": settings, "withdrawn": False}

    def _stamp(self) -> dict[str, Any]:
        return {"benchmark": self.name, "recorded_at": datetime.now(UTC)}


def summary(home: Home, name: str) -> Result:
    """How far each model and judge has got, and what it has cost."""
    with home.connect() as database:
        return database.run("benchmark/summary", name=name)


@contextmanager
def only_writer(home: Home, name: str) -> Iterator[None]:
    """Two runs of one benchmark would each pay for the same missing answers."""
    with ExitStack() as held:
        try:
            held.enter_context(locked(home.folder("locks", file_name(name)), wait=False))
        except BlockingIOError:
            message = f"Another command is working on benchmark {name!r}. Wait for it to end."
            raise SlantError(message) from None
        yield


def _parsed(settings: str | None) -> dict[str, Any] | None:
    return json.loads(settings) if settings else None
