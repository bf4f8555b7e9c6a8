"""How a flow that collects pages tells what came of them."""

from dataclasses import asdict

import pyarrow as pa

from slant.errors import Incomplete
from slant.headlines.days import OutletDay
from slant.headlines.scrapes import Outcome
from slant.home import Home
from slant.result import Result
from slant.tasks.artifacts import post_table

_SCHEMA = pa.schema(
    {
        "outlet": pa.string(),
        "day": pa.date32(),
        "source": pa.string(),
        "found": pa.int32(),
        "failure": pa.string(),
    }
)
_FAILURES_NAMED = 3


def collected_days(outcomes: list[Outcome]) -> list[OutletDay]:
    return [OutletDay(each.outlet, each.day) for each in outcomes if not each.failure]


def post_outcomes(home: Home, key: str, outcomes: list[Outcome]) -> Result:
    with home.connect() as database:
        database.register("outcomes", pa.Table.from_pylist(list(map(asdict, outcomes)), _SCHEMA))
        summary = database.run("headlines/outcomes")
    post_table(key, summary, "The stories found on each page, and the rates of its outlet and day")
    return summary


def raise_failures(outcomes: list[Outcome], summary: Result) -> None:
    failures = [f"{each.outlet} {each.day}: {each.failure}" for each in outcomes if each.failure]
    if failures:
        named, others = failures[:_FAILURES_NAMED], failures[_FAILURES_NAMED:]
        rest = f" And {len(others):,} more, listed in the summary." if others else ""
        raise Incomplete(" ".join(named) + rest, summary)
