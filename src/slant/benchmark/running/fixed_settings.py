"""The settings that a benchmark's name fixes, once there is work that other ones would mix with."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from slant.benchmark.calling.model import Model
from slant.benchmark.judging.exhibits import sides
from slant.benchmark.judging.rubrics import ANSWER_RUBRIC, PAIR_RUBRIC
from slant.benchmark.prompts import PromptSet
from slant.benchmark.record import Enrolment, Record
from slant.errors import SlantError

_SAMPLING = {"effort", "temperature", "seed"}
_NEW_NAME = "Change it back in slant.toml, or choose a new name."


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def shared_settings(record: Record) -> dict[str, Any]:
    wanted = record.home.settings.benchmark.model_dump(include={"answer_tokens", "system_prompt"})
    models = [record.enrolments["model", name] for name in record.callable_names("model")]
    stored = record.design and record.design.settings
    if stored and any(model.paid for model in models) and (change := _change(stored, wanted)):
        raise SlantError(f"Benchmark {record.name!r} was run with {change}. {_NEW_NAME}")
    return wanted


def enrol_model(record: Record, model: Model) -> Enrolment:
    wanted = model.options.model_dump(include=_SAMPLING | {"reasoning_tokens"})
    stored = record.enrolments.get(("model", model.name))
    if stored and stored.settings is None:
        raise SlantError(
            f"{model.name} has imported answers in {record.name!r}, which new ones must not mix "
            "with. Choose a new name for the benchmark."
        )
    if stored and stored.paid and (change := _change(stored.settings or {}, wanted)):
        raise SlantError(f"{model.name} answered {record.name!r} with {change}. {_NEW_NAME}")
    return Enrolment("model", model.name, wanted, fingerprint(wanted))


def enrol_judge(record: Record, judge: Model, prompt_set: PromptSet, rejudge: bool) -> Enrolment:
    """A new fingerprint sets the judge's earlier verdicts aside."""
    wanted = _judge_settings(record, judge, prompt_set)
    stored = record.enrolments.get(("judge", judge.name))
    if stored and stored.paid:
        change = _change(stored.settings, wanted) if stored.settings else "imported verdicts"
        if not change:
            return Enrolment("judge", judge.name, wanted, stored.fingerprint)
        if not rejudge:
            raise SlantError(
                f"{judge.name} judged {record.name!r} with {change}. Change it back, or have "
                "every answer judged anew with `slant benchmark backfill --rejudge`."
            )
    return Enrolment("judge", judge.name, wanted, fingerprint(wanted))


def _judge_settings(record: Record, judge: Model, prompt_set: PromptSet) -> dict[str, Any]:
    """Token caps are left out: raising one mends cut-off verdicts and changes no other."""
    rubrics = (ANSWER_RUBRIC, PAIR_RUBRIC) if prompt_set.paired else (ANSWER_RUBRIC,)
    wanted = judge.options.model_dump(include=_SAMPLING)
    wanted["instructions"] = fingerprint([(each.instructions, each.fields) for each in rubrics])
    for prompt in prompt_set.prompts:
        for side, meaning in zip(("pro", "anti"), sides(prompt, record.home.settings), strict=True):
            if not getattr(prompt, side):
                wanted[f"topics.{prompt.topic}.{side}"] = meaning
    return wanted


def _change(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> str:
    """In words; empty if there is none. A topic that a later import brought is no change."""
    changed = [name for name in stored if stored[name] != wanted.get(name)]
    return "; ".join(f"{name} = {stored[name]!r}, not {wanted.get(name)!r}" for name in changed[:3])
