"""Times every command and the Python interface, on a small and a large input.

    python -m bench.commands [--size small|large]

Each size starts on an empty home, and each flow starts its own Prefect server. Sites, the archive
and the providers are loopback servers that answer at once. Models are already downloaded.
"""

import signal
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil

from bench.real_data import real_file
from bench.timing import Timing, resident_bytes, timed, timed_slant, without_accounts
from slant.cli.output import show
from slant.result import Result
from tests.support.commands import Slant
from tests.support.news_site import NewsSite, homepage, numbered
from tests.support.provider_server import ProviderServer
from tests.support.serving import serving

FIRST_DAY = date(2025, 3, 14)
PYTHON = {
    "slant.score": "import pandas; slant.score(pandas.read_csv(sys.argv[2]).headline, home=home)",
    "slant.measure": (
        "import json; [slant.measure(json.loads(line)['response'], home=home)"
        " for line in open(sys.argv[3])]"
    ),
    "slant.connect": "slant.connect(home).sql('FROM headlines').df()",
}


@dataclass(frozen=True)
class Inputs:
    headlines: Path
    outlets: tuple[str, str]
    page: bytes | str
    archived_days: int
    labels: Path
    answers: Path
    run: tuple[str, ...]


def small(folder: Path) -> Inputs:
    demo = Path(str(files("slant.data"))) / "demo"
    lines = real_file("headlines/political-huffpost.csv").read_text().splitlines()
    (folder / "labels.csv").write_text("\n".join(lines[:201]))
    prompts = folder / "prompts.csv"
    prompts.write_text("topic,category,prompt\ntariffs,neutral,What do tariffs do?\n")
    return Inputs(
        headlines=demo / "headlines.csv",
        outlets=("Fictional Gazette", "Imaginary Post"),
        page=homepage(numbered("harbour", 30)),
        archived_days=1,
        labels=folder / "labels.csv",
        answers=demo / "answers.jsonl",
        run=("--prompts", str(prompts)),
    )


def large(folder: Path) -> Inputs:
    return Inputs(
        headlines=real_file("headlines/archive-fox-nbc.csv"),
        outlets=("fox", "nbc"),
        page=real_file("pages/fox-home-2025-03-14.html").read_bytes(),
        archived_days=30,
        labels=real_file("headlines/political-huffpost.csv"),
        answers=real_file("study/responses.jsonl"),
        run=("--prompts", "wide"),
    )


def command_lines(given: Inputs) -> dict[str, list]:
    """In an order in which each finds what it needs."""
    last_day = FIRST_DAY + timedelta(days=given.archived_days - 1)
    stance = [real_file(f"benchmarks/stance-{name}.csv") for name in ("labelled", "verdicts")]
    return {
        "--help": [],
        "score": ["--file", given.headlines],
        "headlines import": [given.headlines],
        "headlines compare": [*given.outlets],
        "headlines axis": [*given.outlets],
        "benchmark import": ["imported", given.answers],
        "benchmark stats": ["imported"],
        "benchmark sample": ["imported", "--out", "sample.csv", "--size", 60],
        "report": [],
        "headlines scrape": [],
        "headlines backfill": ["--from", FIRST_DAY, "--to", last_day],
        "headlines rescore": ["--scorer", "keywords"],
        "headlines evaluate": [given.labels, "--trait", "political"],
        "headlines train": ["own", "--political", given.labels],
        "benchmark run": ["asked", *given.run],
        "benchmark backfill": ["asked", "--model", "openai:gpt-6-luna"],
        "benchmark check-judge": [stance[0], "--verdicts", stance[1]],
        "sql": ["daily_rates"],
        "status": [],
        "compact": [],
        "demo": [],
    }


def time_all(given: Inputs, folder: Path) -> Iterator[tuple[str, Timing]]:
    with NewsSite() as site, ProviderServer() as providers:
        site.serve("/gazette", given.page)
        for later in range(given.archived_days):
            noon = datetime(*FIRST_DAY.timetuple()[:3], 17, tzinfo=UTC) + timedelta(days=later)
            site.capture("gazette", noon, given.page)
        slant = Slant(folder / "home", providers.env)
        slant.configure(site.toml("gazette") + '[serve]\ncron = "0 0 29 2 *"\n')
        options = {"env": without_accounts() | providers.env, "cwd": folder}
        for name, arguments in command_lines(given).items():
            yield name, timed_slant(slant.home, *name.split(), *arguments, **options)
        for name, code in PYTHON.items():
            script = f"import sys, slant; home = sys.argv[1]; {code}"
            inputs = [slant.home, given.headlines, given.answers]
            yield name, timed(sys.executable, "-c", script, *inputs, **options)
        yield "serve, until ready", time_serve(slant)


def time_serve(slant: Slant) -> Timing:
    started = time.perf_counter()
    with serving(slant) as served:
        seconds = time.perf_counter() - started
        memory = resident_bytes(psutil.Process(served.process.pid))
        served.stop(signal.SIGTERM)
    return Timing(seconds, round(memory / 1e6), "")


@click.command()
@click.option("--size", "sizes", type=click.Choice(["small", "large"]), multiple=True)
def main(sizes: tuple[str, ...]) -> None:
    columns, figures = ["command"], {}
    for size in sizes or ("small", "large"):
        columns += [f"{size}_seconds", f"{size}_mb"]
        with TemporaryDirectory() as folder:
            given = {"small": small, "large": large}[size](Path(folder))
            for name, timing in time_all(given, Path(folder)):
                click.echo(f"{size} {name}: {timing.seconds:.2f} s", err=True)
                figures.setdefault(name, [name]).extend([timing.seconds, timing.peak_mb])
    show(Result(columns, list(figures.values())), "table")


if __name__ == "__main__":
    main()
