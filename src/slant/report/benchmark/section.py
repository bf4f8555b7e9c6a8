"""Which benchmarks the report is about, and a section for each."""

from collections.abc import Iterator

from slant.benchmark.analysis.study import open_study
from slant.errors import SlantError, suggestion
from slant.home import Home
from slant.report.benchmark import audit, composite, findings, lean, pairs
from slant.report.benchmark.answers import one_sided_answers
from slant.report.benchmark.sources import Sources
from slant.report.content import Panel, Section
from slant.report.scope import Scope
from slant.report.wording import listed, shortened

_SHOWN_UNASKED = 3
_NONE_YET = "No benchmark is stored yet. Run `slant benchmark run` or `slant benchmark import`."


def choose_benchmarks(home: Home, scope: Scope) -> tuple[list[str], list[str]]:
    """Those to show, and those that are left out without the user having said so."""
    with home.connect() as database:
        stored = database.run("report/benchmark_names").column("benchmark")
    for name in scope.benchmarks:
        if name not in stored:
            raise SlantError(f"No benchmark is named {name!r}. {suggestion(name, stored)}")
    if scope.benchmarks:
        return list(dict.fromkeys(scope.benchmarks)), []
    return stored[:_SHOWN_UNASKED], stored[_SHOWN_UNASKED:]


def benchmark_sections(home: Home, benchmarks: list[str], passed_over: list[str]) -> list[Section]:
    if not benchmarks:
        return [Section("benchmarks", "Language models", _NONE_YET)]
    sections = [
        _section(home, benchmark, f"benchmark-{number}")
        for number, benchmark in enumerate(benchmarks, 1)
    ]
    if passed_over:
        opening = f"Not shown here: {listed(passed_over)}. Use `slant report --benchmark NAME`."
        sections.append(Section("older", "Older benchmarks", opening))
    return sections


def _section(home: Home, benchmark: str, name: str) -> Section:
    title = f"Language models: the “{shortened(benchmark)}” benchmark"
    with open_study(home, benchmark) as study:
        sources = Sources(study)
        if not any(row["answers"] for row in sources.records("failures")):
            return Section(name, title, "It has no answers yet. Run `slant benchmark backfill`.")
        return Section(
            name,
            title,
            findings.opening(sources),
            [*pairs.findings(sources), *findings.findings(sources)],
            list(findings.cautions(sources)),
            list(_panels(sources)),
            f"Source: slant, the “{shortened(benchmark)}” benchmark.",
        )


def _panels(sources: Sources) -> Iterator[Panel]:
    yield from pairs.even_handedness(sources)
    yield from lean.by_model(sources)
    yield from lean.by_topic(sources)
    yield from composite.by_model(sources)
    yield from composite.by_topic(sources)
    yield from composite.by_category(sources)
    yield from audit.agreement(sources)
    yield from audit.judges(sources)
    yield audit.failures(sources)
    yield from one_sided_answers(sources.study)
