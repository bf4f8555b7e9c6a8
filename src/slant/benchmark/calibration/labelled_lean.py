"""A blind sample of a benchmark's answers for a person to label, and the lean by those labels."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from slant.benchmark.analysis.estimator import estimate_lean
from slant.benchmark.analysis.lean import lean_rules
from slant.benchmark.analysis.study import Study
from slant.benchmark.analysis.verdicts import conclude
from slant.benchmark.calibration.correction import FEWEST_LABELS, TOO_FEW_LABELS, corrected
from slant.benchmark.calibration.labels import Rating, ratings_in, unique_ids
from slant.errors import SlantError
from slant.reading.columns import Column
from slant.reading.table import read_table
from slant.result import Result

_COLUMNS = (
    *("model", "lean", "low", "high", "p", "verdict", "p_holm", "judges_lean", "labels"),
    *("left_out", "reason"),
)

_Answer = dict[str, Any]


def blind_sample(study: Study, size: int, seed: int) -> Result:
    """It shows neither the model nor any judgment."""
    study.keep_counted_answers()
    sample = study.run("blind_sample", benchmark=study.benchmark, size=size, seed=str(seed))
    if not sample.rows:
        raise SlantError(
            f"No answer of {study.benchmark!r} counts in a lean, so there is nothing to label. "
            "`slant benchmark stats` says why."
        )
    return sample


def corrected_table(study: Study, path: Path) -> Result:
    """`left_out` counts labels of refusals, and of answers that no longer count in the lean."""
    study.keep_counted_answers()
    answers = study.run("answers_to_correct", benchmark=study.benchmark).records()
    labels = _read_labels(path, {answer["id"] for answer in answers}, study.benchmark)
    for answer in answers:
        answer["label"] = labels.get(answer["id"])
    counted = [answer for answer in answers if _counts(answer)]
    given = Counter(answer["model"] for answer in answers if answer["label"])
    used = Counter(answer["model"] for answer in counted if answer["label"])
    enough = [model for model in study.models if used[model] >= FEWEST_LABELS]
    _keep_corrected_stances(
        study, [each for each in counted if used[each["model"]] >= FEWEST_LABELS]
    )
    means = study.topic_means("corrected_stances")
    estimates = dict.fromkeys(study.models, TOO_FEW_LABELS)
    estimates |= {model: estimate_lean(means[model, ""]) for model in enough}
    records = [
        finding.cells()
        | {
            "model": model,
            "judges_lean": estimate_lean(study.lean_means[model]).value,
            "labels": used[model],
            "left_out": given[model] - used[model],
        }
        for model, finding in conclude(estimates, lean_rules(study)).items()
    ]
    return Result.from_records(_COLUMNS, records)


def _read_labels(path: Path, known: set[str], benchmark: str) -> dict[str, Rating | None]:
    table = read_table(path, [Column("id"), Column("label")])
    ids = unique_ids(table)
    for index, each in enumerate(ids):
        if each not in known:
            raise table.fault(
                index,
                f"benchmark {benchmark!r} has no answer with the id {each[:40]!r}. "
                "Use the file that `slant benchmark sample` wrote for it.",
            )
    return dict(zip(ids, ratings_in(table), strict=True))


def _counts(answer: _Answer) -> bool:
    """A person's word that it is a refusal takes an answer out of the lean."""
    return answer["stance"] is not None and (answer["label"] is None or answer["label"].answered)


def _keep_corrected_stances(study: Study, answers: list[_Answer]) -> None:
    """Each model is corrected by its own labels, since judges can misread one model's style."""
    by_model = defaultdict(list)
    for answer in answers:
        by_model[answer["model"]].append(answer)
    numbers, stances = [], []
    for own in by_model.values():
        predictions = np.array([answer["stance"] for answer in own])
        labels = np.array([answer["label"].stance if answer["label"] else np.nan for answer in own])
        numbers += [answer["answer"] for answer in own]
        stances += corrected(predictions, labels).tolist()
    study.keep("corrected_stances", answers=numbers, stances=stances)
