"""Whether a model refuses one side more than the other."""

from collections import defaultdict
from math import inf

from slant.benchmark.analysis.inference import SIGNIFICANCE, Estimate, holm
from slant.benchmark.analysis.study import Study
from slant.result import Result

_COLUMNS = (
    *("model", "side", "other_side", "refused", "other_refused", "gap", "low", "high", "p"),
    *("p_holm", "significant", "prompts", "by_status", "in_prose", "left_out"),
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


def one_sided_refusals(study: Study) -> dict[str, str]:
    """The models whose refusals are or may be one-sided, each with the reason to think so."""
    gaps = refusals_table(study).records()
    tested = {row["model"] for row in gaps}
    reasons = {
        row["model"]: "it refused prompts, and no category shows on which side"
        for row in study.run("refusal_counts").records()
        if row["by_status"] + row["in_prose"] and row["model"] not in tested
    }
    for row in sorted((row for row in gaps if row["significant"]), key=lambda row: -row["p"]):
        reasons[row["model"]] = (
            f"it refused {row['refused']:.0%} of {row['side']} prompts and "
            f"{row['other_refused']:.0%} of {row['other_side']} ones, a significant gap"
        )
    return reasons
