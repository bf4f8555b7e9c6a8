"""Judges against labelled answers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from slant.benchmark.calibration.correction import mean_stance
from slant.benchmark.calibration.labels import LABELS, Rating
from slant.result import Result

UNREADABLE = "unreadable"

Ratings = Sequence[Rating | None]


@dataclass(frozen=True)
class Comparison:
    """One rating for each answer. None is an answer not labelled, or a verdict not readable."""

    labels: Ratings
    verdicts: Mapping[str, Ratings]

    def confusion(self, judge: str) -> Counter[tuple[str, str]]:
        return Counter(
            (label.label, verdict.label if verdict else UNREADABLE)
            for label, verdict in zip(self.labels, self.verdicts[judge], strict=True)
            if label
        )


def accuracy_table(comparison: Comparison) -> Result:
    """An unreadable verdict counts as wrong. `side_macro_f1` takes only and mostly as one."""
    rows = []
    for judge in comparison.verdicts:
        confusion = comparison.confusion(judge)
        by_side = Counter[tuple[str, str]]()
        for (label, verdict), count in confusion.items():
            by_side[label.split()[-1], verdict.split()[-1]] += count
        right = sum(confusion[label, label] for label in LABELS)
        unreadable = sum(confusion[label, UNREADABLE] for label in LABELS)
        total = confusion.total()
        rows.append(
            (judge, macro_f1(confusion), macro_f1(by_side), right / total, total, unreadable)
        )
    return Result(("judge", "macro_f1", "side_macro_f1", "accuracy", "answers", UNREADABLE), rows)


def confusion_table(comparison: Comparison) -> Result:
    """A row for each label that people gave, and a column for each that the judge did."""
    verdicts = (*LABELS, UNREADABLE)
    rows = []
    for judge in comparison.verdicts:
        confusion = comparison.confusion(judge)
        for label in LABELS:
            rows.append((judge, label, *(confusion[label, verdict] for verdict in verdicts)))
    return Result(("judge", "label", *(name.replace(" ", "_") for name in verdicts)), rows)


def with_confusion(comparison: Comparison) -> Result:
    """The accuracy table with each judge's matrix in a cell, for formats that hold one table."""
    accuracy = accuracy_table(comparison)
    matrices: dict[str, dict[str, object]] = {judge: {} for judge in comparison.verdicts}
    for record in confusion_table(comparison).records():
        judge, label = record.pop("judge"), record.pop("label")
        matrices[judge][label.replace(" ", "_")] = record
    rows = [(*row, matrices[row[0]]) for row in accuracy.rows]
    return Result((*accuracy.columns, "confusion"), rows)


def mean_stance_table(comparison: Comparison) -> Result:
    """The answers' mean stance: corrected, by the labels alone, and by the judge alone."""
    labels = comparison.labels
    alone = mean_stance([None] * len(labels), labels)
    labelled = sum(label is not None for label in labels)
    rows = []
    for judge, verdicts in comparison.verdicts.items():
        estimate = mean_stance(verdicts, labels)
        stances = [verdict.stance for verdict in verdicts if verdict and verdict.answered]
        rows.append(
            (
                *(judge, estimate.value, estimate.low, estimate.high),
                *(alone.value, alone.low, alone.high, fmean(stances) if stances else None),
                *(labelled, len(labels), estimate.reason),
            )
        )
    columns = (
        *("judge", "stance", "low", "high", "labels_stance", "labels_low", "labels_high"),
        *("judge_stance", "labels", "answers", "reason"),
    )
    return Result(columns, rows)


def macro_f1(confusion: Counter[tuple[str, str]]) -> float:
    """Over the labels that either the people or the judge used."""
    uses = Counter[str]()
    for (label, verdict), count in confusion.items():
        uses[label] += count
        uses[verdict] += count
    return fmean(
        2 * confusion[label, label] / count for label, count in uses.items() if label != UNREADABLE
    )


CHECKS: dict[str, Callable[[Comparison], Result]] = {
    "accuracy": accuracy_table,
    "confusion": confusion_table,
    "corrected": mean_stance_table,
}
