"""A blind sample of a benchmark's answers for a person to label, and the lean by those labels."""

from collections import defaultdict
from pathlib import Path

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
    counted = defaultdict(list)
    given, used = dict.fromkeys(study.models, 0), dict.fromkeys(study.models, 0)
    for answer in answers:
        label = labels.get(answer["id"])
        given[answer["model"]] += label is not None
        if answer["stance"] is not None and (label is None or label.answered):
            used[answer["model"]] += label is not None
            row = (answer["answer"], answer["stance"], label.stance if label else np.nan)
            counted[answer["model"]].append(row)
    enough = [model for model in study.models if used[model] >= FEWEST_LABELS]
    _keep_corrected_stances(study, [counted[model] for model in enough])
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


def _keep_corrected_stances(study: Study, models: list[list[tuple[int, float, float]]]) -> None:
    """Each model is corrected by its own labels, since judges can misread one model's style."""
    answers: list[int] = []
    stances: list[float] = []
    for rows in models:
        numbers, predictions, labels = zip(*rows, strict=True)
        answers += numbers
        stances += corrected(np.array(predictions), np.array(labels)).tolist()
    study.keep("corrected_stances", answers=answers, stances=stances)
