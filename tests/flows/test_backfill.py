from datetime import UTC, date, datetime

from tests.support.headline_store import rows_of, store_headlines
from tests.support.news_site import Reply, homepage, numbered


def evening(day, minute=0):
    """The scheduled hour of a day in January, in New York."""
    return datetime(2026, 1, day + 1, 3, minute, tzinfo=UTC)


def test_missing_days_are_filled_and_the_rest_are_reported(slant, home, site, prefect_api):
    slant.configure(site.toml("gazette"))
    store_headlines(home, "gazette", date(2026, 1, 1), ["Stored by a run that was cut short"])
    unneeded = site.capture("gazette", evening(1), homepage(numbered("unneeded")))
    site.first(site.capture("gazette", evening(2), homepage(numbered("near"))), Reply(status=503))
    site.capture("gazette", evening(2, 50), homepage(numbered("far")))
    site.capture("gazette", evening(3), "<h1>We value your privacy</h1>")
    site.capture("gazette", evening(3, 50), homepage(numbered("second")))
    site.capture("gazette", evening(4), homepage(numbered("older"), card="div"))

    period = ["--from", "2026-01-01", "--to", "2026-01-05"]
    summary = slant.rows("headlines", "backfill", *period, status=1)

    assert [row["found"] for row in summary] == [None, None, 6, 6]
    assert "no capture" in summary[0]["failure"]
    assert "Too few stories" in summary[1]["failure"]
    tops = "SELECT source, url, bias IS NOT NULL FROM headlines WHERE position = 1 ORDER BY day"
    assert rows_of(home, tops) == [
        ("live", None, True),
        ("archive", f"{site.url}/news/council-approves-near-plan-number-1", True),
        ("archive", f"{site.url}/news/council-approves-second-plan-number-1", True),
    ]
    assert unneeded not in site.requests
