"""Headlines collected elsewhere."""

from datetime import date
from pathlib import Path

from prefect.runtime import flow_run

from slant.flows.runtime.job import job
from slant.flows.scoring import score_days
from slant.headlines.importing import HeadlineFile, days_of
from slant.home import Home
from slant.reading.dates import DateOrder
from slant.result import Result
from slant.tasks.artifacts import post_table
from slant.tasks.importing import read_file, store_new


@job("import headlines", lambda: f"import {Path(flow_run.parameters['file']).name}")
def import_headlines(
    file: str,
    outlet: str | None = None,
    day: date | None = None,
    date_order: DateOrder | None = None,
) -> Result:
    """Stores and scores a table of headlines. Rows that were imported before are not added again.

    Args:
        file: The path of a table with a headline column, and maybe date, outlet and URL columns.
        outlet: The outlet of rows that name none.
        day: The day of rows that give none.
        date_order: How to read dates like 03/04/2025, where the file does not settle it.
    """
    home = Home.locate()
    sightings = read_file(home, HeadlineFile(Path(file), outlet, day, date_order))
    added = store_new(home, sightings)
    days = days_of(sightings)
    scored = score_days(home, days)
    counts = {
        "rows": len(sightings),
        "added": added,
        "duplicates": len(sightings) - added,
        "scored": scored,
        "outlets": len({each.outlet for each in days}),
        "first_day": min(each.day for each in days),
        "last_day": max(each.day for each in days),
    }
    summary = Result.from_records(list(counts), [counts])
    post_table("import-headlines", summary, f"Imported from {Path(file).name}")
    with home.connect() as database:
        post_table("outlet-rates", database.run("queries/outlet_rates"), "Rates of each outlet")
    return summary
