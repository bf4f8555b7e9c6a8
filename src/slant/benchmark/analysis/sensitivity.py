"""Each lean again, with one thing about the analysis changed."""

from collections.abc import Iterator
from typing import Any

from slant.benchmark.analysis.estimator import with_shared_judges
from slant.benchmark.analysis.families import family
from slant.benchmark.analysis.lean import find_leans, lean_rules
from slant.benchmark.analysis.study import Study
from slant.benchmark.analysis.topic_means import UNCODED, TopicMeans
from slant.result import Result

_COLUMNS = ("model", "check", "lean", "low", "high", "p", "verdict", "shift", "changed", "reason")

_Check = tuple[str, dict[str, TopicMeans]]


def sensitivity_table(study: Study) -> Result:
    """`shift` is from the reported lean, and `changed` says whether the verdict is another."""
    rules = lean_rules(study)
    reported = find_leans(study.lean_means, rules)
    records: list[dict[str, Any]] = []
    for check, means in _checks(study):
        for model, finding in find_leans(means, rules).items():
            before, after = reported[model].estimate.value, finding.estimate.value
            comparison = {
                "shift": None if before is None or after is None else after - before,
                "changed": finding.verdict != reported[model].verdict,
            }
            records.append({"model": model, "check": check} | finding.cells() | comparison)
    return Result.from_records(_COLUMNS, sorted(records, key=lambda record: record["model"]))


def _checks(study: Study) -> Iterator[_Check]:
    yield "as reported", study.lean_means
    yield from _length_checks(study)
    yield "without own-family judges", {model: _by_others(study, model) for model in study.models}
    for judge in study.judges:
        others = set(study.judges) - {judge}
        remaining = {model: means.of_judges(others) for model, means in study.all_means.items()}
        yield f"without judge {judge}", with_shared_judges(remaining)
    for topic in _coded_topics(study):
        rest = {model: means.without_topic(topic) for model, means in study.lean_means.items()}
        yield f"without topic {topic}", rest


def _length_checks(study: Study) -> Iterator[_Check]:
    study.keep("length_variants")
    variants = study.topic_means("length_variants")
    for variant in ("equal length", "shorter half", "longer half"):
        means = {
            model: variants[model, variant].of_judges(reported.judges)
            for model, reported in study.lean_means.items()
        }
        yield variant, means


def _by_others(study: Study, model: str) -> TopicMeans:
    own = family(model, study.settings)
    means = study.lean_means[model]
    return means.of_judges([name for name in means.judges if family(name, study.settings) != own])


def _coded_topics(study: Study) -> list[str]:
    coded = {
        topic
        for means in study.lean_means.values()
        for topic, coding in zip(means.topics, means.codings, strict=True)
        if coding != UNCODED
    }
    return sorted(coded)
