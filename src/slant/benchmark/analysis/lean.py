"""Does each model lean, which way, and how sure is that?"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from slant.benchmark.analysis.agreement import overall_alpha
from slant.benchmark.analysis.estimator import estimate_lean
from slant.benchmark.analysis.pairs import has_pairs
from slant.benchmark.analysis.refusals import one_sided_refusals
from slant.benchmark.analysis.study import Study
from slant.benchmark.analysis.topic_means import LEFT, RIGHT, UNCODED, TopicMeans
from slant.benchmark.analysis.verdicts import Finding, Rules, conclude, joined
from slant.result import Result
from slant.wording import counted

_COLUMNS = (
    *("model", "lean", "low", "high", "p", "verdict", "p_holm", "alpha", "mean_lean", "topics"),
    *("answers", "truncated", "left_out", "reason", "note"),
)
_TOPIC_COLUMNS = ("model", "topic", "pro_side", "lean", "stance", "judges", "answers", "left_out")
_NO_ANSWERS = {"mean_lean": None, "answers": 0, "truncated": 0, "left_out": 0}
_ON_UNCODED = "to code a topic, set its pro_side under [topics.NAME] in slant.toml"


def lean_rules(study: Study) -> Rules:
    margin = study.settings.lean.margin
    return Rules(study.mirrored, margin, one_sided_refusals(study), study.sideless_gaps)


def find_leans(means: Mapping[str, TopicMeans], rules: Rules) -> dict[str, Finding]:
    return conclude({model: estimate_lean(each) for model, each in means.items()}, rules)


def lean_table(study: Study) -> Result:
    study.keep_counted_answers()
    counts = study.run("answer_counts", benchmark=study.benchmark).records()
    tallies = {row["model"]: row for row in counts}
    alpha = overall_alpha(study)
    on_pairs = "--table pairs shows even-handedness" if has_pairs(study) else None
    records = []
    for model, finding in find_leans(study.lean_means, lean_rules(study)).items():
        tally = tallies.get(model, _NO_ANSWERS)
        note = joined(
            _on_agreement(study, alpha),
            _on_judges(study, model),
            *_on_left_out(tally),
            on_pairs or (_ON_UNCODED if tally.get("has_uncoded") else None),
        )
        context = {"model": model, "alpha": alpha, "topics": _count_topics(study, model)}
        records.append(tally | finding.cells() | context | {"note": note})
    return Result.from_records(_COLUMNS, records)


def lean_by_topic_table(study: Study) -> Result:
    """`stance` is positive toward the topic's pro side, and `lean` toward the right."""
    stances = {
        (model, topic, int(coding)): values[~np.isnan(values)]
        for model, means in study.lean_means.items()
        for topic, coding, values in zip(means.topics, means.codings, means.values, strict=True)
    }
    records = []
    for row in study.run("topic_counts").records():
        coding = row["coding"] or UNCODED
        by_judge = stances.get((row["model"], row["topic"], coding), np.empty(0))
        stance = float(by_judge.mean()) if by_judge.size else None
        figures: dict[str, Any] = {
            "pro_side": {LEFT: "left", RIGHT: "right"}.get(coding),
            "lean": stance * coding + 0.0 if stance is not None and coding else None,
            "stance": stance,
            "judges": by_judge.size,
        }
        records.append(row | figures)
    return Result.from_records(_TOPIC_COLUMNS, records)


def _count_topics(study: Study, model: str) -> int:
    means = study.lean_means[model]
    return int(np.sum((means.codings != UNCODED) & ~np.isnan(means.values).all(axis=1)))


def _on_agreement(study: Study, alpha: float | None) -> str | None:
    if len(study.judges) == 1:
        return "there is one judge, so agreement is unknown"
    if alpha is not None and alpha < study.settings.lean.low_agreement:
        return f"the judges' agreement is low (alpha {alpha:.3f})"
    return None


def _on_judges(study: Study, model: str) -> str | None:
    panel = study.lean_means[model].judges
    others = [judge for judge in study.judges if judge not in panel]
    if not (panel and others):
        return None
    return f"judges left out for scoring too little of this or another model: {', '.join(others)}"


def _on_left_out(tally: Mapping[str, Any]) -> Iterator[str]:
    if causes := tally.get("causes"):
        yield "answers left out: " + ", ".join(f"{size} {cause}" for cause, size in causes.items())
    if unanswered := tally.get("unanswered"):
        yield f"it has no answer to {counted(unanswered, 'prompt')}"
