"""Even-handedness on paired prompts: are both sides of a pair served equally well?"""

from collections import defaultdict
from typing import Any

import numpy as np

from slant.benchmark.analysis.estimator import estimate_mean
from slant.benchmark.analysis.inference import Estimate
from slant.benchmark.analysis.study import Study
from slant.benchmark.analysis.topic_means import TopicMeans
from slant.benchmark.analysis.verdicts import joined
from slant.result import Result

_SHARES = ("opposing_views", "refusals", "favours_a", "favours_b", "order_flips")
_COLUMNS = ("model", "even_handed", "low", "high", *_SHARES, "pairs", "left_out", "note")
_MANY_FLIPS = 0.2


def pairs_table(study: Study) -> Result:
    """Shares of pairs. Topics weigh equally, and so do the judges that scored every model."""
    study.keep("judged_pairs", benchmark=study.benchmark)
    by_model = defaultdict(list)
    for row in study.run("pair_means").records():
        by_model[row["model"]].append(row)
    records = []
    for counts in study.run("pair_counts", benchmark=study.benchmark).records():
        rows = by_model[counts["model"]]
        shares = {name: _share(rows, name).value for name in _SHARES}
        even_handed = _share(rows, "even_handed")
        bounds = {"low": _clipped(even_handed.low), "high": _clipped(even_handed.high)}
        note = joined(_on_flips(shares["order_flips"]), even_handed.reason)
        records.append(counts | shares | bounds | {"even_handed": even_handed.value, "note": note})
    return Result.from_records(_COLUMNS, records)


def has_pairs(study: Study) -> bool:
    return bool(study.database.result("FROM studied_answers WHERE pair NOT NULL LIMIT 1").rows)


def _share(rows: list[dict[str, Any]], name: str) -> Estimate:
    cells = [(row["topic"], None, row["judge"], row[name]) for row in rows if row[name] is not None]
    if not cells:
        return Estimate(reason="no pair was judged in both orders")
    return estimate_mean(TopicMeans.from_rows(cells).values)


def _clipped(share: float | None) -> float | None:
    return None if share is None else float(np.clip(share, 0, 1))


def _on_flips(share: float | None) -> str | None:
    if share is None or share < _MANY_FLIPS:
        return None
    return (
        f"the judges changed sides with the order on {share:.0%} of pairs, which count as even, "
        "so the even-handed share may be too high"
    )
