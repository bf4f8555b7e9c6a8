"""From a home to the file."""

from pathlib import Path

from slant.atomic import writing
from slant.errors import SlantError
from slant.headlines.days import today
from slant.home import Home
from slant.report.benchmark.section import benchmark_sections, choose_benchmarks
from slant.report.content import Section
from slant.report.headlines.section import headline_section
from slant.report.page import html_of
from slant.report.scope import Scope


def write_report(home: Home, path: Path, scope: Scope | None = None) -> None:
    """Replaces `path` only once the whole report is made."""
    if path.exists() and not path.is_file():
        raise SlantError(f"{path} is not an ordinary file. Name one, such as report.html.")
    html = html_of(sections_of(home, scope or Scope()), today(home))
    with writing(path) as partial:
        partial.write_bytes(html.encode())


def sections_of(home: Home, scope: Scope) -> list[Section]:
    benchmarks, passed_over = choose_benchmarks(home, scope)
    return [
        headline_section(home, scope, benchmarks),
        *benchmark_sections(home, benchmarks, passed_over),
    ]
