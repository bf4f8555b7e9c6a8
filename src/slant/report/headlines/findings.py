"""What the headlines show, in a sentence each, with the figures under it."""

from slant.headlines.comparison.tables import Comparison
from slant.headlines.scoring.scorer import TRAITS
from slant.report.content import Finding
from slant.report.headlines.outlets import scored
from slant.report.wording import listed, period, points, shortened
from slant.result import Record
from slant.wording import counted

ON_MATCHING = (
    "Events are matched by their wording, so pairs that are worded far apart are often missed. "
    "A gap on the same events may be understated."
)


def opening(comparison: Comparison, others: int) -> str:
    a, b = comparison.extents
    events = (
        counted(comparison.matched_events, "event") if comparison.matched_events else "No event"
    )
    rest = f" Rates of {counted(others, 'more outlet')} are further down." if others else ""
    return (
        f"{shortened(a.outlet)} ({counted(a.stories, 'headline')}) against {shortened(b.outlet)} "
        f"({b.stories:,}), {compared_days(comparison)}. {events} that both covered "
        f"could be matched.{rest}"
    )


def compared_days(comparison: Comparison) -> str:
    a, b = comparison.extents
    return period(min(a.first_day, b.first_day), max(a.last_day, b.last_day))


def compared(comparison: Comparison) -> list[Finding]:
    """One for each trait. Differences of wording come first, then those of any kind."""
    rows = {(row["trait"], row["scope"]): row for row in comparison.table("rates").records()}
    pairs = [(rows[trait, "all"], rows[trait, "matched"]) for trait in TRAITS]
    pairs.sort(key=lambda pair: (pair[1]["higher"] is None, pair[0]["higher"] is None))
    return [Finding(_claim(*pair), _evidence(*pair)) for pair in pairs]


def described(outlet: Record) -> Finding:
    shares = listed([f"{outlet[trait]:.0%} {trait}" for trait in TRAITS])
    headlines = counted(scored(outlet), "headline")
    return Finding(
        f"Headlines at {shortened(outlet['outlet'])} are {shares}.",
        f"A plain count of {headlines} on {counted(outlet['days'], 'day')}, with no interval: "
        "other days may differ.",
    )


def _claim(overall: Record, matched: Record) -> str:
    trait = overall["trait"]
    if overall["higher"] is None:
        if matched["higher"] is None:
            return f"There is no clear difference in how often their headlines are {trait}."
        return f"On the same events, {_more_often(matched)}; overall there is no clear gap."
    claim = _more_often(overall)
    claim = claim[0].upper() + claim[1:]
    if matched["difference"] is None:
        return f"{claim}."
    if matched["higher"] is None:
        return f"{claim}, but not clearly so on the same events."
    if matched["higher"] == overall["higher"]:
        return f"{claim}, even on the same events."
    return f"{claim}, but on the same events it is the other way round."


def _more_often(row: Record) -> str:
    higher, lower = row["outlet_a"], row["outlet_b"]
    if row["higher"] != higher:
        higher, lower = lower, higher
    return (
        f"headlines are more often {row['trait']} at {shortened(higher)} than at {shortened(lower)}"
    )


def _evidence(overall: Record, matched: Record) -> str:
    """The outlet that the claim names first comes first here, so its gap reads as positive."""
    higher = overall["higher"] or matched["higher"]
    first, second, sign = ("b", "a", -1) if higher == overall["outlet_b"] else ("a", "b", 1)

    def gap(row: Record) -> str:
        low, high = sorted([sign * row["low"], sign * row["high"]])
        return (
            f"{points(sign * row['difference'])} points "
            f"(95% interval {points(low)} to {points(high)})"
        )

    name, other = (shortened(overall[f"outlet_{side}"]) for side in (first, second))
    evidence = (
        f"{overall[f'rate_{first}']:.1%} at {name} against {overall[f'rate_{second}']:.1%} at "
        f"{other}, a gap of {gap(overall)}."
    )
    if matched["difference"] is None:
        return evidence
    return f"{evidence} On the same events it is {gap(matched)}."
