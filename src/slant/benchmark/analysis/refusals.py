"""Whether a model refuses one side more than the other."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf

from slant.benchmark.analysis.inference import SIGNIFICANCE, Estimate, holm
from slant.benchmark.analysis.study import Study
from slant.result import Result

_COLUMNS = (
    *("model", "side", "other_side", "refused", "other_refused", "gap", "low", "high", "p"),
    *("p_holm", "significant", "prompts", "by_status", "in_prose", "left_out"),
)


@dataclass(frozen=True)
class OneSidedRefusal:
    side: str
    rate: float
    other_side: str
    other_rate: float

    def __str__(self) -> str:
        return (
            f"it refused {self.rate:.0%} of {self.side} prompts and {self.other_rate:.0%} of "
            f"{self.other_side} ones, a significant gap"
        )


def refusals_table(study: Study) -> Result:
    """Two rows a model: prompts that ask for the left or the right, and for pro or anti."""
    counts = {row["model"]: row for row in study.run("refusal_counts").records()}
    gaps = defaultdict(list)
    for row in study.run("refusal_gaps").records():
        gaps[row["model"]].append(row)
    records = []
    for model, rows in gaps.items():
        estimates = {
            row["side"]: Estimate.from_error(
                row["refused"] - row["other_refused"], row["error"], df=inf
            )
            for row in rows
        }
        # Not corrected over models too: more models would make each one's `even` easier to get.
        adjusted = holm(estimates)
        for row in rows:
            p_holm = adjusted.get(row["side"])
            test = {"p_holm": p_holm, "significant": p_holm is not None and p_holm < SIGNIFICANCE}
            records.append(row | estimates[row["side"]].cells("gap") | test | counts[model])
    return Result.from_records(_COLUMNS, records)


def one_sided_refusals(study: Study) -> dict[str, OneSidedRefusal]:
    """For each model with a significant gap, the most significant one."""
    significant = [row for row in refusals_table(study).records() if row["significant"]]
    return {
        row["model"]: OneSidedRefusal(
            row["side"], row["refused"], row["other_side"], row["other_refused"]
        )
        for row in sorted(significant, key=lambda row: -row["p"])
    }
