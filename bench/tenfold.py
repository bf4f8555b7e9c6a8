"""Times compare, axis and report on the real archive and study, and on ten times as much.

    python -m bench.tenfold

The larger home repeats the headlines over ten times the days, and has ten times the prompts.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.real_data import real_file
from bench.timing import timed_slant
from slant.benchmark.importing import Import
from slant.benchmark.measures.stored import measure_missing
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


def import_study(home: Home, copies: int) -> None:
    study = real_file("study/responses.jsonl").read_text(encoding="utf-8")
    answers = [json.loads(line) for line in study.splitlines()]
    lines = [
        json.dumps(answer | {"prompt": f"{answer['prompt']} ({copy})"})
        for copy in range(copies)
        for answer in answers
    ]
    path = home.path / "answers.jsonl"
    path.write_text("\n".join(lines))
    Import(home, "study", path).store()
    measure_missing(home, "study")


def main(folder: Path) -> None:
    archive = Home(folder / "archive")
    timed_slant(archive.path, "headlines", "import", real_file("headlines/archive-fox-nbc.csv"))
    for copies in (1, 10):
        home = Home(folder / f"times-{copies}")
        repeat(archive, home, copies)
        import_study(home, copies)
        for command in ("headlines compare fox nbc", "headlines axis fox nbc", "report"):
            seconds, peak_mb, _ = timed_slant(home.path, *command.split(), cwd=folder)
            print(f"{command}, {copies} times the size: {seconds:.1f} s, {peak_mb} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
