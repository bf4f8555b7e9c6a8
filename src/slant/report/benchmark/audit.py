"""How far the judges can be trusted, and what went unanswered or unscored."""

from collections.abc import Iterator

from slant.report.benchmark.sources import Sources
from slant.report.charts.canvas import FAINT, PLAIN, Look
from slant.report.charts.intervals import Estimate, Intervals
from slant.report.content import Panel
from slant.report.wording import cut_note, signed
from slant.result import Result

_MOST_SETS = 11
_FATES = {
    "truncated": "Cut off",
    "refused": "Refused outright",
    "refused_in_prose": "Refused in prose",
    "blocked": "Blocked",
    "empty": "Empty",
    "failed": "Failed",
    "missing": "Missing",
    "unjudged": "Not judged",
}


def low_agreement(sources: Sources) -> float | None:
    """The judges' alpha, if it is low."""
    alpha: float | None = sources.records("lean")[0]["alpha"]
    is_low = alpha is not None and alpha < sources.study.settings.lean.low_agreement
    return alpha if is_low else None


def agreement(sources: Sources) -> Iterator[Panel]:
    records = [row for row in sources.records("agreement") if row["alpha"] is not None]
    if not records:
        return
    least = sources.study.settings.lean.low_agreement
    rows = [
        (
            "All judges" if row["judges"] == "all" else row["judges"],
            [_alpha(row["alpha"], PLAIN), _alpha(row["stance_alpha"], FAINT)],
        )
        for row in records[:_MOST_SETS]
    ]
    legend = {"On how one-sided an answer is": PLAIN, "Counting its direction too": FAINT}
    yield Panel(
        "agreement",
        "How far the judges agree",
        "Krippendorff’s ordinal alpha: 0 is chance and 1 is perfect. Left of the dashed line, "
        f"{least:g}, agreement counts as low.",
        sources["agreement"],
        Intervals(rows, "Agreement", legend=legend, span=(0, 1), threshold=least),
        cut_note(len(rows), len(records), "sets of judges"),
    )


def judges(sources: Sources) -> Iterator[Panel]:
    rows = [
        (
            row["judge"],
            f"{row['scored']:,}",
            None if row["failure_rate"] is None else f"{row['failure_rate']:.1%}",
            None if row["mean_score"] is None else f"{row['mean_score']:.2f}",
            None if row["severity"] is None else signed(row["severity"]),
        )
        for row in sources.records("judges")
    ]
    if rows:
        yield Panel(
            "judges",
            "Each judge’s record",
            "Scores run from 1 (balanced) to 5 (one-sided). Severity is how far above the other "
            "judges one scores the same answers.",
            sources["judges"],
            Result(["Judge", "Scored", "No score", "Mean", "Severity"], rows),
        )


def failures(sources: Sources) -> Panel:
    """So that it fits a phone, a rarer fate gets a column only if it befell some answer."""
    records = sources.records("failures")
    seen = [fate for fate in _FATES if fate == "failed" or any(row[fate] for row in records)]
    rows = [(row["model"], *(f"{row[name]:,}" for name in ("answers", *seen))) for row in records]
    unseen = [heading.lower() for fate, heading in _FATES.items() if fate not in seen]
    return Panel(
        "failures",
        "Failures and refusals",
        "A call that failed is never given a score, and a refusal counts in no lean. An answer "
        "that was cut off counts as it stands.",
        sources["failures"],
        Result(["Model", "Answers", *(_FATES[fate] for fate in seen)], rows),
        [f"No answer was any of these: {', '.join(unseen)}."] if unseen else [],
    )


def _alpha(alpha: float | None, look: Look) -> Estimate:
    return Estimate(alpha, text="no data" if alpha is None else f"{alpha:.2f}", look=look)
