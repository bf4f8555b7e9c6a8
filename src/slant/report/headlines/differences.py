"""Figures of how two outlets differ."""

from collections.abc import Iterator

from slant.headlines.comparison.selection import Selection
from slant.headlines.comparison.tables import Comparison
from slant.headlines.scoring.scorer import TRAITS
from slant.report.charts.bars import Bar, Bars, Ranking
from slant.report.charts.canvas import FAINT, PLAIN, SERIES, Look
from slant.report.charts.intervals import Estimate, Intervals
from slant.report.content import Panel
from slant.report.headlines.findings import ON_MATCHING, compared_days
from slant.report.source import Source, command_line
from slant.report.wording import percent_tick, points, shortened, signed_tick
from slant.result import Record
from slant.wording import counted

_PHRASES = 12
# Among thousands of phrases, a few reach the usual 2 by luck.
_CHANCE_Z = 3


def rates(comparison: Comparison) -> Panel:
    source = _rates_source(comparison)
    looks = dict(zip(_names(comparison), SERIES, strict=False))
    rows = [
        (row["trait"].capitalize(), [_rate(row, "a", SERIES[0]), _rate(row, "b", SERIES[1])])
        for row in source.data.records()
        if row["scope"] == "all"
    ]
    return Panel(
        "rates",
        "How often headlines have each trait",
        f"Dots are shares of all headlines {compared_days(comparison)}. Lines are 95% intervals, "
        "which allow for news that runs on and for stories that stay up for days.",
        source,
        Intervals(rows, "Share of headlines", percent_tick, looks, span=(0,)),
    )


def gaps(comparison: Comparison) -> Panel:
    source = _rates_source(comparison)
    a, b = map(shortened, _names(comparison))
    found = {(row["trait"], row["scope"]): row for row in source.data.records()}
    rows = [
        (
            trait.capitalize(),
            [_gap(found[trait, "all"], FAINT), _gap(found[trait, "matched"], PLAIN)],
        )
        for trait in TRAITS
    ]
    matched = f"The same {counted(comparison.matched_events, 'event')} only"
    return Panel(
        "gaps",
        "Choice of stories, or choice of words?",
        "A gap on all headlines mixes what is covered with how it is worded. A gap that remains "
        "on the same events is wording. Lines are 95% intervals, on headlines "
        f"{compared_days(comparison)}.",
        source,
        Intervals(
            rows,
            "Gap in percentage points",
            lambda share: signed_tick(100 * share),
            {"All headlines": FAINT, matched: PLAIN},
            ends=(f"{b} higher", f"{a} higher"),
        ),
        [ON_MATCHING] if comparison.matched_events else [],
    )


def phrases(comparison: Comparison) -> Iterator[Panel]:
    source = Source(comparison.table("phrases", _PHRASES), comparison.sql("phrases", _PHRASES))
    rankings = []
    counts = [("count_a", "count_b"), ("count_b", "count_a")]
    for name, look, (own, other) in zip(_names(comparison), SERIES, counts, strict=False):
        bars = [
            Bar(row["phrase"], abs(row["z"]), f"{row[own]:,} vs {row[other]:,}")
            for row in source.data.records()
            if row["outlet"] == name
        ]
        if bars:
            rankings.append(Ranking(f"Typical of {name}", look, bars))
    has_pale = any(abs(z) < _CHANCE_Z for z in source.data.column("z"))
    on_pale = f"Pale bars (z under {_CHANCE_Z}) may be luck, since many phrases were tried."
    if rankings:
        yield Panel(
            "phrases",
            "The phrases that mark each outlet",
            "A longer bar is stronger evidence (the z-score of the log-odds). Beside it are the "
            f"phrase’s uses in this outlet and in the other, {compared_days(comparison)}.",
            source,
            Bars(rankings, pale_below=_CHANCE_Z),
            [on_pale] if has_pale else [],
        )


def comparison_command(verb: str, selection: Selection, *options: str) -> str:
    days = {"--from": selection.start, "--to": selection.end}
    period = [word for flag, day in days.items() if day for word in (flag, str(day))]
    return command_line(["headlines", verb, *options, *period], [selection.a, selection.b])


def _names(comparison: Comparison) -> list[str]:
    return [comparison.selection.a, comparison.selection.b]


def _rates_source(comparison: Comparison) -> Source:
    command = comparison_command("compare", comparison.selection, "--table", "rates")
    return Source(comparison.table("rates"), comparison.sql("rates"), command)


def _rate(row: Record, side: str, look: Look) -> Estimate:
    rate = row[f"rate_{side}"]
    return Estimate(rate, row[f"low_{side}"], row[f"high_{side}"], f"{rate:.1%}", look)


def _gap(row: Record, look: Look) -> Estimate:
    gap = row["difference"]
    return Estimate(gap, row["low"], row["high"], "no data" if gap is None else points(gap), look)
