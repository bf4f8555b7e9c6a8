"""Which outlets the report is about, and what it can say of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from slant.errors import SlantError
from slant.headlines.comparison.selection import Selection
from slant.headlines.comparison.sentences import on_unscored
from slant.headlines.comparison.tables import Comparison
from slant.home import Home
from slant.report.content import Panel, Section
from slant.report.headlines import differences, examples, findings
from slant.report.headlines.likeness import likeness_panels
from slant.report.headlines.outlets import Outlets
from slant.report.scope import Scope
from slant.report.wording import listed, period
from slant.result import Record
from slant.settings import Settings
from slant.store.database import Database
from slant.wording import counted

_NAME, _TITLE = "headlines", "Headlines"


def headline_section(home: Home, scope: Scope, benchmarks: list[str]) -> Section:
    """The models of `benchmarks` are placed between the two outlets that are compared."""
    with home.connect() as database:
        section = _section(database, home.settings, scope, benchmarks)
    return replace(section, credit=f"Source: slant, “{home.settings.scoring.scorer}” scorer.")


def _section(
    database: Database, settings: Settings, scope: Scope, benchmarks: list[str]
) -> Section:
    outlets = Outlets(database, settings, scope)
    if not outlets.shown:
        return Section(_NAME, _TITLE, _nothing_to_show(outlets, scope))
    cautions = list(_on_scorer(settings))
    if len(outlets.shown) == 1:
        return _described(outlets, ["With one outlet there is nothing to compare.", *cautions])
    selection = Selection(outlets.shown[0], outlets.shown[1], scope.start, scope.end)
    try:
        comparison = Comparison(database, selection)
        claims = findings.compared(comparison)
    except SlantError as obstacle:
        return _described(outlets, [f"No comparison: {obstacle}", *cautions])
    if comparison.matched_events:
        cautions.append(findings.ON_MATCHING)
    others = [row for name, row in outlets.records.items() if name not in outlets.shown[:2]]
    return Section(
        _NAME,
        _TITLE,
        findings.opening(comparison, len(others)),
        claims,
        [*cautions, *comparison.notes(), *_unscored(others)],
        list(_panels(database, comparison, outlets, benchmarks)),
    )


def _described(outlets: Outlets, cautions: list[str]) -> Section:
    """All that can be said without a comparison."""
    shown = [outlets.records[name] for name in outlets.shown]
    headlines = counted(sum(row["stories"] for row in shown), "headline")
    return Section(
        _NAME,
        _TITLE,
        f"{headlines} of {listed(outlets.shown)}, {period(*outlets.span)}.",
        [findings.described(row) for row in shown],
        [*cautions, *_unscored(outlets.records.values())],
        [*outlets.trend_panels(), *examples.highest_bias(outlets), *outlets.table_panels()],
    )


def _panels(
    database: Database, comparison: Comparison, outlets: Outlets, benchmarks: list[str]
) -> Iterator[Panel]:
    yield differences.rates(comparison)
    yield differences.gaps(comparison)
    yield from outlets.trend_panels()
    yield from examples.pairs(comparison)
    yield from examples.blind_spots(comparison)
    yield from differences.phrases(comparison)
    yield from outlets.table_panels()
    yield from likeness_panels(database, comparison.selection, list(outlets.records), benchmarks)


def _on_scorer(settings: Settings) -> Iterator[str]:
    scorer = settings.scoring.scorer
    yield (
        f"A program, the “{scorer}” scorer, read each headline, and it makes mistakes that no "
        "interval here allows for. Inflammatory means loaded wording, not a grim subject."
    )
    if scorer in settings.anchors:
        yield (
            "That scorer is an uncalibrated baseline, whose rates can be far from a reader’s. "
            "The “trained” scorer is more accurate."
        )


def _unscored(records: Iterable[Record]) -> Iterator[str]:
    return on_unscored(sum(row["unscored"] for row in records))


def _nothing_to_show(outlets: Outlets, scope: Scope) -> str:
    if stored := sum(row["stories"] for row in outlets.records.values()):
        return (
            f"None of the {counted(stored, 'stored headline')} has a score from the scorer in the "
            "settings. Run `slant headlines rescore`."
        )
    if scope.start or scope.end:
        return "No headlines are stored for the chosen days."
    return "No headlines are stored yet. Run `slant headlines scrape` or `slant headlines import`."
