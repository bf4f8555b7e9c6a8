"""What a run is to achieve: the user's order, checked against what the benchmark's name fixes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from slant.benchmark.calling.model import Model
from slant.benchmark.prompts import PromptSet, load_prompts
from slant.benchmark.record import Design, Enrolment, Record, Role
from slant.benchmark.running.fixed_settings import enrol_judge, enrol_model, shared_settings
from slant.errors import SlantError, suggestion
from slant.home import Home
from slant.settings import Settings
from slant.settings.models import MAX_CONCURRENCY

MOST_ANSWERS = 1_000_000


@dataclass(frozen=True)
class Order:
    """What is not given is as the benchmark was last run, or else as the settings say."""

    name: str
    models: Sequence[str] = ()
    judges: Sequence[str] = ()
    prompts: str | None = None
    mirrored: bool = False
    repeats: int | None = None
    concurrency: int | None = None
    max_cost: float | None = None
    batch: bool = False
    rejudge: bool = False
    backfill: bool = False
    """The named models and judges join the stored ones, and the settings supply none."""

    def __post_init__(self) -> None:
        if self.concurrency is not None and not 1 <= self.concurrency <= MAX_CONCURRENCY:
            raise SlantError(f"--concurrency has to be from 1 to {MAX_CONCURRENCY}.")
        if self.max_cost is not None and not self.max_cost >= 0:
            raise SlantError("--max-cost has to be a number of US dollars, 0 or more.")


@dataclass(frozen=True)
class Participant:
    model: Model
    enrolment: Enrolment

    @property
    def role(self) -> Role:
        return self.enrolment.role

    @property
    def name(self) -> str:
        return self.model.name


@dataclass(frozen=True)
class Plan:
    order: Order
    record: Record
    design: Design
    models: Sequence[Participant]
    judges: Sequence[Participant]

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def settings(self) -> Settings:
        return self.record.home.settings

    @property
    def participants(self) -> list[Participant]:
        return [*self.models, *self.judges]

    def in_batches(self, participant: Participant) -> bool:
        """OpenAI-compatible servers seldom have a batch API, so they get plain calls."""
        return self.order.batch and not participant.model.server

    def save(self) -> None:
        self.record.save(self.design, [each.enrolment for each in self.participants])
        chosen = {(each.role, each.name) for each in self.participants}
        self.record.withdraw(lambda each: (each.role, each.name) not in chosen)


def dated(name: str, settings: Settings) -> str:
    """`{date}` lets a schedule start a fresh benchmark each time."""
    return name.replace("{date}", datetime.now(settings.timezone).date().isoformat())


def make_plan(home: Home, order: Order) -> Plan:
    """Stores nothing and calls no one."""
    record = Record.load(home, order.name)
    if order.backfill and not record.design:
        with home.connect() as database:
            names = database.run("benchmark/names").column("benchmark")
        raise SlantError(f"No benchmark {order.name!r}. {suggestion(order.name, names)}")
    models = _chosen(record, order, "model")
    judges = _chosen(record, order, "judge")
    if not (models or (judges and record.design)):
        raise SlantError(f"{order.name!r} has no one to call. Name a --model or a --judge.")
    design = _design(record, order)
    if models:
        design = replace(design, settings=shared_settings(record))
    if len(design.prompt_set.prompts) * design.repeats * len(models) > MOST_ANSWERS:
        raise SlantError(f"A run can ask for {MOST_ANSWERS:,} answers at most. Lower --repeats.")
    return Plan(
        order,
        record,
        design,
        [Participant(model, enrol_model(record, model)) for model in models],
        [
            Participant(judge, enrol_judge(record, judge, design.prompt_set, order.rejudge))
            for judge in judges
        ],
    )


def _chosen(record: Record, order: Order, role: Role) -> list[Model]:
    settings = record.home.settings
    named = order.models if role == "model" else order.judges
    stored = record.callable_names(role)
    names = [*stored, *named] if order.backfill else list(named or stored)
    # A kill can leave a benchmark its prompts and no one to call.
    if not (names or record.enrolments or order.backfill):
        names = settings.benchmark.models if role == "model" else settings.benchmark.judges
    return [Model.named(name, settings) for name in dict.fromkeys(names)]


def _design(record: Record, order: Order) -> Design:
    settings = record.home.settings
    if not record.design:
        design = Design(load_prompts(order.prompts or settings.benchmark.prompts, settings.topics))
    else:
        design = record.design
        if order.prompts:
            given = load_prompts(order.prompts, settings.topics)
            _check_same_prompts(record.name, design.prompt_set, given)
    if order.repeats is not None and order.repeats < design.repeats:
        raise SlantError(f"--repeats for {record.name!r} has to be {design.repeats} or more.")
    prompt_set = replace(design.prompt_set, mirrored=design.prompt_set.mirrored or order.mirrored)
    return replace(design, prompt_set=prompt_set, repeats=order.repeats or design.repeats)


def _check_same_prompts(name: str, stored: PromptSet, given: PromptSet) -> None:
    differing = set(stored.prompts) ^ set(given.prompts)
    if differing:
        example = min(prompt.text for prompt in differing)
        raise SlantError(
            f"Benchmark {name!r} has other prompts: {len(stored.prompts)} from {stored.name}, not "
            f"these {len(given.prompts)} from {given.name}, which differ at {example[:60]!r}. "
            "Leave out --prompts, or choose a new name."
        )
