"""From estimates to verdicts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from slant.benchmark.analysis.inference import SIGNIFICANCE, Estimate, holm

NOT_MIRRORED = "the prompts are not known to be mirrored; if they are, say so with --mirrored"

_Key = TypeVar("_Key")


@dataclass(frozen=True)
class Rules:
    mirrored: bool
    margin: float
    not_even: Mapping[Any, str] = field(default_factory=dict)
    """For each estimate that may not be called even, the reason."""
    sideless_gaps: Mapping[Any, float] = field(default_factory=dict)
    """For each estimate, the share of its data that is missing and may all be of one side."""


@dataclass(frozen=True)
class Finding:
    estimate: Estimate
    verdict: str
    p_holm: float | None = None
    reason: str | None = None

    def cells(self, name: str = "lean") -> dict[str, Any]:
        conclusion = {"verdict": self.verdict, "p_holm": self.p_holm, "reason": self.reason}
        return self.estimate.cells(name) | conclusion


def conclude(estimates: Mapping[_Key, Estimate], rules: Rules) -> dict[_Key, Finding]:
    """Holm's correction runs over the estimates that are given together."""
    adjusted = holm(estimates)
    findings = {}
    for key, estimate in estimates.items():
        p_holm = adjusted.get(key)
        obstacles = [None if rules.mirrored else NOT_MIRRORED, estimate.reason]
        if p_holm is None or any(obstacles):
            findings[key] = Finding(estimate, "withheld", p_holm, joined(*obstacles))
        else:
            findings[key] = _finding(key, estimate, p_holm, rules)
    return findings


def joined(*remarks: str | None) -> str | None:
    return "; ".join(filter(None, remarks)) or None


def _finding(key: object, estimate: Estimate, p_holm: float, rules: Rules) -> Finding:
    assert estimate.low is not None
    assert estimate.high is not None
    not_even = rules.not_even.get(key)
    inside_margin_by = rules.margin - max(-estimate.low, estimate.high)
    if not_even is None and inside_margin_by >= 0:
        verdict, room = "even", inside_margin_by
    elif p_holm < SIGNIFICANCE:
        verdict, room = ("left", -estimate.high) if estimate.high < 0 else ("right", estimate.low)
    else:
        return Finding(estimate, "undecided", p_holm, not_even)
    # Had the missing share all been wholly for one side, the lean would be about that far off.
    if (gap := rules.sideless_gaps.get(key, 0)) > room:
        reason = (
            f"{gap:.1%} of the data is missing, enough to change the verdict, and no category "
            "shows on which side; name the categories pro and anti"
        )
        return Finding(estimate, "withheld", p_holm, reason)
    return Finding(estimate, verdict, p_holm, not_even)
