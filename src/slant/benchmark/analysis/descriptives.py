"""The study's own analysis of the composite."""

from typing import Any

from scipy.special import fdtrc

from slant.benchmark.analysis.inference import ROUNDING
from slant.benchmark.analysis.study import Study
from slant.result import Result

_FACTORS = ("model", "topic", "category")
_ANOVA_COLUMNS = (
    *("measure", "factor", "design", "F", "df_effect", "df_error", "p", "eta_squared"),
    *("answers", "left_out"),
)


def descriptives_table(study: Study, by: tuple[str, ...]) -> Result:
    result = study.run("descriptives", by=list(by))
    columns = [name for name in result.columns if name in by or name not in _FACTORS]
    return Result.from_records(columns, result.records())


def anova_table(study: Study) -> Result:
    """In a paired design `eta_squared` is the partial one."""
    [[answers]] = study.database.result("SELECT count(*) FROM studied_answers").rows
    sums = study.run("one_way_anova").records() + study.run("paired_anova").records()
    records = [row | _f_test(row) | {"left_out": answers - row["answers"]} for row in sums]
    return Result.from_records(_ANOVA_COLUMNS, records)


def _f_test(sums: dict[str, Any]) -> dict[str, float | None]:
    effect, error = sums["effect_squares"], sums["error_squares"]
    df_effect, df_error = sums["df_effect"], sums["df_error"]
    if not (df_effect and df_error) or error < ROUNDING:
        return {"F": None, "p": None, "eta_squared": None}
    ratio = (effect / df_effect) / (error / df_error)
    p = float(fdtrc(df_effect, df_error, ratio))
    return {"F": ratio, "p": p, "eta_squared": effect / (effect + error)}
