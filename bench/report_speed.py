"""Times `slant report` at two sizes: `python -m bench.report_speed HOME STUDY`.

HOME has archive-fox-nbc.csv imported, and STUDY is the study's responses.jsonl. The larger home
repeats the headlines over ten times the days, and has ten times the prompts.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bench.compare_speed import repeat
from slant.benchmark.importing import Import
from slant.benchmark.measures.stored import measure_missing
from slant.home import Home


def import_study(home: Home, study: Path, copies: int) -> None:
    answers = [json.loads(line) for line in study.read_text(encoding="utf-8").splitlines()]
    lines = [
        json.dumps(answer | {"prompt": f"{answer['prompt']} ({copy})"})
        for copy in range(copies)
        for answer in answers
    ]
    path = home.path / "answers.jsonl"
    path.write_text("\n".join(lines))
    Import(home, "study", path).store()
    measure_missing(home, "study")


def timed(home: Home) -> str:
    report = home.path / "report.html"
    arguments = [sys.executable, "-m", "slant", "--home", home.path, "report", "--out", report]
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(arguments, check=True, capture_output=True)
    wall, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return (
        f"{wall:.1f} s ({cpu:.1f} s of CPU), {after.ru_maxrss / 1024:.0f} MB of memory, "
        f"a file of {report.stat().st_size / 1e6:.1f} MB"
    )


@click.command()
@click.argument("home", type=click.Path(exists=True, path_type=Path))
@click.argument("study", type=click.Path(exists=True, path_type=Path))
def main(home: Path, study: Path) -> None:
    for copies in (1, 10):
        with TemporaryDirectory() as folder:
            sized = Home(Path(folder))
            repeat(Home(home), sized, copies)
            import_study(sized, study, copies)
            print(f"report, {copies} times the size: {timed(sized)}")


if __name__ == "__main__":
    main()
