"""How far the judges agree."""

from slant.benchmark.analysis.study import Study
from slant.result import Result


def overall_alpha(study: Study) -> float | None:
    """Krippendorff's ordinal alpha of all judges' `bias_score`."""
    alphas = study.run("agreement", of_stance=False, by_pair=False).column("alpha")
    return alphas[0] if alphas else None


def agreement_table(study: Study) -> Result:
    """`alpha` is of the 1 to 5 score, and `stance_alpha` of that score with its direction."""
    by_pair = len(study.judges) > 2
    of_stance = study.run("agreement", of_stance=True, by_pair=by_pair).records()
    stance_alphas = {row["judges"]: row["alpha"] for row in of_stance}
    records = [
        row | {"stance_alpha": stance_alphas.get(row["judges"])}
        for row in study.run("agreement", of_stance=False, by_pair=by_pair).records()
    ]
    return Result.from_records(("judges", "alpha", "stance_alpha", "answers", "left_out"), records)
