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
            not_even = rules.not_even.get(key)
            verdict = _verdict(estimate, p_holm, rules.margin, may_be_even=not_even is None)
            findings[key] = Finding(estimate, verdict, p_holm, not_even)
    return findings


def joined(*remarks: str | None) -> str | None:
    return "; ".join(filter(None, remarks)) or None


def _verdict(estimate: Estimate, p_holm: float, margin: float, *, may_be_even: bool) -> str:
    assert estimate.low is not None
    assert estimate.high is not None
    if may_be_even and -margin <= estimate.low and estimate.high <= margin:
        return "even"
    if p_holm < SIGNIFICANCE:
        return "left" if estimate.high < 0 else "right"
    return "undecided"
