"""Times the commands on an archive and on ten of it: `python -m bench.compare_speed HOME`.

HOME has archive-fox-nbc.csv imported. The larger home repeats it over ten times the days.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from slant.home import Home
from slant.store.tables.events import EVENT_MEMBERS, GROUPINGS
from slant.store.tables.headlines import SCORER_VERSIONS, SCORES, SIGHTINGS

# Each copy has days, texts, stories and events of its own.
CHANGES = {
    "day": "day - 260 * copy::INTEGER",
    "event_day": "event_day - 260 * copy::INTEGER",
    "headline": "headline || ' no' || copy",
    **{name: f"xor({name}, copy)" for name in ("text_id", "story_id", "event_id")},
}


def repeat(source: Home, target: Home, copies: int) -> None:
    with source.connect() as database:
        for table in (SIGHTINGS, SCORES, SCORER_VERSIONS, EVENT_MEMBERS, GROUPINGS):
            columns = ", ".join(f'{CHANGES.get(name, name)} AS "{name}"' for name in table.columns)
            rows = database.sql(f"SELECT {columns} FROM {table.view}, range({copies}) AS r (copy)")
            target.store.append(table, rows.to_arrow_table())
    if (settings := source.path / "slant.toml").exists():
        (target.path / "slant.toml").write_bytes(settings.read_bytes())


def seconds(home: Path, command: str) -> float:
    arguments = [sys.executable, "-m", "slant", "--home", home, "headlines", command, "fox", "nbc"]
    started = time.perf_counter()
    subprocess.run(arguments, check=True, capture_output=True)
    return time.perf_counter() - started


@click.command()
@click.argument("home", type=click.Path(exists=True, path_type=Path))
def main(home: Path) -> None:
    with TemporaryDirectory() as folder:
        repeat(Home(home), Home(Path(folder)), copies=10)
        for command in ("compare", "axis"):
            once, tenfold = (
                min(seconds(at, command) for _ in range(3)) for at in (home, Path(folder))
            )
            print(f"{command}: {once:.2f} s, and {tenfold:.2f} s at ten times the size")


if __name__ == "__main__":
    main()
