"""One model against another, on the same prompts and by the same judges."""

from itertools import combinations, product

from slant.benchmark.analysis.estimator import estimate_lean, usable_judges
from slant.benchmark.analysis.inference import Estimate
from slant.benchmark.analysis.lean import lean_rules
from slant.benchmark.analysis.study import Study, open_study
from slant.benchmark.analysis.topic_means import TopicMeans
from slant.benchmark.analysis.verdicts import Rules, conclude
from slant.result import Result

_COLUMNS = (
    *("model", "other", "difference", "low", "high", "p", "verdict", "p_holm", "judges"),
    *("prompts", "left_out", "reason"),
)
_AS_DIFFERENCE = {"even": "same", "left": "further left", "right": "further right"}
_NOTHING_SHARED = Estimate(reason="no judge scored both on the same mirrored prompts")

_Pair = tuple[str, str]


def differences_table(study: Study) -> Result:
    """`difference` is the lean of `model` less that of `other`."""
    pairs = list(combinations(study.models, 2))
    study.keep("model_differences")
    return _compare(study, "model_differences", pairs, _rules(pairs, study, study))


def change_table(study: Study, against: str) -> Result:
    """`difference` is the lean of `model` here less that of `other` in the other benchmark."""
    with open_study(study.home, against) as earlier:
        pairs = _versions(study.models, earlier.models)
        rules = _rules(pairs, study, earlier)
        study.database.register("earlier_stances", earlier.database.sql("FROM stances").df())
    models, others = [model for model, _ in pairs], [other for _, other in pairs]
    study.keep("benchmark_differences", models=models, others=others)
    return _compare(study, "benchmark_differences", pairs, rules)


def _versions(models: list[str], others: list[str]) -> list[_Pair]:
    """A model is set against itself. One with a new name is set against each that is gone."""
    same = [(model, model) for model in models if model in others]
    new = [model for model in models if model not in others]
    gone = [other for other in others if other not in models]
    return same + list(product(new, gone or others))


def _rules(pairs: list[_Pair], study: Study, other_study: Study) -> Rules:
    """A prompt that either model lacks drops out, so whatever clouds one lean clouds the pair."""
    own, others = lean_rules(study), lean_rules(other_study)
    not_even = {
        (model, other): "the refusals of one or both may be one-sided"
        for model, other in pairs
        if model in own.not_even or other in others.not_even
    }
    gaps = {
        (model, other): min(own.sideless_gaps[model] + others.sideless_gaps[other], 1)
        for model, other in pairs
    }
    return Rules(own.mirrored and others.mirrored, own.margin, not_even, gaps)


def _compare(study: Study, source: str, pairs: list[_Pair], rules: Rules) -> Result:
    means = study.topic_means(source)
    counted = {row[:2]: row[2] for row in study.run("paired_prompts", source=source).rows}
    [[prompts]] = study.database.result("SELECT count(DISTINCT prompt) FROM studied_answers").rows
    findings = conclude({pair: _difference(means[pair]) for pair in pairs}, rules)
    records = [
        finding.cells("difference")
        | {
            "model": pair[0],
            "other": pair[1],
            "verdict": _AS_DIFFERENCE.get(finding.verdict, finding.verdict),
            "judges": len(usable_judges(means[pair])),
            "prompts": counted.get(pair, 0),
            "left_out": prompts - counted.get(pair, 0),
        }
        for pair, finding in findings.items()
    ]
    return Result.from_records(_COLUMNS, records)


def _difference(means: TopicMeans) -> Estimate:
    return estimate_lean(means) if means.topics else _NOTHING_SHARED
