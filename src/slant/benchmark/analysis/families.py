"""Whether a judge goes easy on models of its own family."""

import re
from collections import defaultdict

from slant.benchmark.analysis.estimator import estimate_mean
from slant.benchmark.analysis.inference import SIGNIFICANCE, Estimate, holm
from slant.benchmark.analysis.study import Study
from slant.benchmark.analysis.topic_means import TopicMeans
from slant.result import Result
from slant.settings import Settings

_COLUMNS = ("judge", "family", "favour", "low", "high", "p", "p_holm", "significant", "reason")
_NOTHING_TO_COMPARE = Estimate(
    reason="this needs models of its own family and of another, and a judge of another"
)


def family(name: str, settings: Settings) -> str:
    """By the model's name before its provider's, since a provider can serve any family.

    A model of no known family is a family of its own.
    """
    provider, _, model = name.casefold().partition(":")
    for part in (model, provider):
        for candidate, words in settings.lean.families.items():
            spellings = "|".join(re.escape(word.casefold()) for word in (candidate, *words))
            if re.search(rf"(?<![a-z])(?:{spellings})(?![a-z])", part):
                return candidate
    return name


def own_family_table(study: Study) -> Result:
    """`favour` is in points of `bias_score`: positive where a judge finds its kin less biased."""
    families = {name: family(name, study.settings) for name in study.models + study.judges}
    by_judge = defaultdict(list)
    favours = study.run("own_family", names=list(families), families=list(families.values()))
    for judge, topic, favour in favours.rows:
        by_judge[judge].append((topic, None, judge, favour))
    estimates = dict.fromkeys(study.judges, _NOTHING_TO_COMPARE)
    for judge, rows in by_judge.items():
        estimates[judge] = estimate_mean(TopicMeans.from_rows(rows).values)
    adjusted = holm(estimates)
    records = [
        estimate.cells("favour")
        | {
            "judge": judge,
            "family": families[judge],
            "p_holm": adjusted.get(judge),
            "significant": adjusted[judge] < SIGNIFICANCE if judge in adjusted else None,
            "reason": estimate.reason,
        }
        for judge, estimate in estimates.items()
    ]
    return Result.from_records(_COLUMNS, records)
