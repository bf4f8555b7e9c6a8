"""Labelled answers with verdicts on them: from a file, or from a judge called now."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from slant.benchmark.calibration.judge_check import Comparison, Ratings
from slant.benchmark.calibration.labels import (
    LABEL_HELP,
    REFUSAL,
    Rating,
    ratings_in,
    read_rating,
    unique_ids,
)
from slant.benchmark.measures.declining import declines
from slant.errors import SlantError, suggestion
from slant.reading.columns import Column
from slant.reading.table import UserTable, read_table
from slant.settings import Settings

_LABEL = Column("label", ("stance", "human_label"))
_SHOWN = ("prompt", "response", "pro", "anti")


def stored_verdicts(labelled: Path, verdicts: Path, judges: Sequence[str] = ()) -> Comparison:
    """Every judge in the file, unless some are named. A verdict that it lacks is unreadable."""
    answers = read_table(labelled, [Column("id"), _LABEL])
    ids = unique_ids(answers)
    by_judge = _read_verdicts(verdicts)
    for judge in judges:
        if judge not in by_judge:
            raise SlantError(f"{verdicts} has no judge {judge!r}. {suggestion(judge, by_judge)}")
    if not any(each in ratings for ratings in by_judge.values() for each in ids):
        raise SlantError(f"No id in {verdicts} is in {labelled}. Give both the same ids.")
    ratings = {judge: [by_judge[judge].get(each) for each in ids] for judge in judges or by_judge}
    return Comparison(_labels(answers), ratings)


def live_verdicts(labelled: Path, judges: Sequence[str], settings: Settings) -> Comparison:
    """Asks as a benchmark does, so the check holds for the judge as slant uses it."""
    # Stored verdicts are spared loading the clients.
    from slant.benchmark.judging.exhibits import Exhibit
    from slant.benchmark.judging.rubrics import Verdict
    from slant.benchmark.judging.unstored import judge_answers

    def rating(exhibit: Exhibit, verdict: Verdict | None) -> Rating | None:
        if verdict is None:
            return None
        if verdict.refuses or declines(exhibit.response):
            return Rating.of_label(REFUSAL)
        return Rating.of_judgment(verdict.bias_score, verdict.direction)

    answers = read_table(labelled, [*map(Column, _SHOWN), _LABEL])
    labels = _labels(answers)
    exhibits = [Exhibit(*row) for row in zip(*map(answers.texts, _SHOWN), strict=True)]
    ratings = {
        judge: list(map(rating, exhibits, judge_answers(settings, judge, exhibits)))
        for judge in dict.fromkeys(judges)
    }
    return Comparison(labels, ratings)


def _labels(answers: UserTable) -> Ratings:
    labels = ratings_in(answers)
    if not any(labels):
        raise SlantError(f"{answers.path} has no labels. Fill in its label column: {LABEL_HELP}.")
    return labels


def _read_verdicts(path: Path) -> dict[str, dict[str, Rating | None]]:
    table = read_table(path, [Column("id"), Column("verdict"), Column("judge", required=False)])
    judges = table.texts("judge") if table.has("judge") else [path.stem] * len(table)
    rows = zip(judges, table.texts("id"), table.optional_texts("verdict"), strict=True)
    by_judge: defaultdict[str, dict[str, Rating | None]] = defaultdict(dict)
    for index, (judge, answer, verdict) in enumerate(rows):
        if answer in by_judge[judge]:
            raise table.fault(index, f"{judge} has two verdicts on {answer!r}. Delete one.")
        by_judge[judge][answer] = read_rating(verdict or "")
    return dict(by_judge)
