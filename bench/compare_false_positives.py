"""How often two halves of one outlet differ: `python -m bench.compare_false_positives HOME`.

HOME has archive-fox-nbc.csv imported. Each draw deals NBC's stories at random to two "outlets".
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
import pandas as pd
import pyarrow as pa

from slant.headlines.comparison.rates import rates_table
from slant.headlines.comparison.selection import Selection
from slant.headlines.scoring.scorer import TRAITS
from slant.home import Home
from slant.store.tables.events import EVENT_MEMBERS, GROUPINGS
from slant.store.tables.headlines import SCORER_VERSIONS, SCORES, SIGHTINGS

DRAWS_PER_STORE = 10


@dataclass(frozen=True)
class Scenario:
    days: int
    most_days_up: int = 1
    drift: str = "none"
    """Trait rates swing by day, `together` in both halves or `apart` in each."""


SCENARIOS = [
    Scenario(254),
    Scenario(254, most_days_up=7),
    Scenario(60, most_days_up=7),
    Scenario(60, drift="together"),
    Scenario(60, drift="apart"),
    Scenario(7),
    Scenario(7, most_days_up=7),
    Scenario(7, drift="apart"),
    Scenario(3),
    Scenario(1),
]


def halves(source: pd.DataFrame, scenario: Scenario, draw: int) -> pd.DataFrame:
    random = np.random.default_rng(draw)
    days = np.sort(source["day"].unique())
    first = random.integers(len(days) - scenario.days + 1)
    stories = source[source["day"].isin(days[first : first + scenario.days])].copy()
    half = random.integers(2, size=len(stories))
    stories["outlet"] = np.array([f"{draw}a", f"{draw}b"])[half]
    stories["text_id"] = stories["story_id"] = draw * len(source) + np.arange(len(stories))
    if scenario.drift != "none":
        day_number = np.searchsorted(days, stories["day"])
        for trait in TRAITS:
            rates = random.beta(6, 9, size=(2, len(days)))
            chance = rates[half if scenario.drift == "apart" else 0, day_number]
            stories[trait] = random.random(len(stories)) < chance
    days_up = random.integers(1, scenario.most_days_up + 1, size=len(stories))
    shown = stories.loc[stories.index.repeat(days_up)].reset_index(drop=True)
    shown["day"] += pd.to_timedelta(shown.groupby("story_id").cumcount(), unit="D")
    return shown[shown["day"] <= stories["day"].max()]


def fill(home: Home, shown: pd.DataFrame) -> None:
    now = datetime.now(UTC)
    times = dict.fromkeys(("scraped_at", "grouped_at", "adopted_at"), now)
    names = {"scorer": home.settings.scoring.scorer, "fingerprint": "", "basis": "", "outcome": ""}
    shown = shown.assign(revision=0, headline="", **times, **names)
    for table in (SIGHTINGS, SCORES, SCORER_VERSIONS, EVENT_MEMBERS, GROUPINGS):
        rows = shown.drop_duplicates(list(table.key))
        home.store.append(table, pa.Table.from_pandas(rows[list(table.columns)]))


def tests(source: pd.DataFrame, scenario: Scenario, draws: range) -> Iterator[dict[str, object]]:
    with TemporaryDirectory() as folder:
        home = Home(Path(folder))
        fill(home, pd.concat(halves(source, scenario, draw) for draw in draws))
        with home.connect() as database:
            for draw in draws:
                selection = Selection(f"{draw}a", f"{draw}b")
                yield from rates_table(database.result(selection.sql("rates")), selection).records()


@click.command()
@click.argument("home", type=click.Path(exists=True, path_type=Path))
@click.option("--draws", default=200, show_default=True)
def main(home: Path, draws: int) -> None:
    with Home(home).connect() as database:
        source = database.sql("FROM events WHERE outlet = 'NBC' ORDER BY day, text_id").df()
    for scenario in SCENARIOS:
        rows = pd.DataFrame(
            row
            for start in range(0, draws, DRAWS_PER_STORE)
            for row in tests(source, scenario, range(start, start + DRAWS_PER_STORE))
        )
        significant = rows["higher"].notna().groupby(rows["scope"]).mean()
        events = rows[rows["scope"] == "matched"]["n_a"].mean()
        print(
            f"{scenario}: all {significant['all']:.1%}, "
            f"matched {significant['matched']:.1%} ({events:.0f} events)",
            flush=True,
        )


if __name__ == "__main__":
    main()
