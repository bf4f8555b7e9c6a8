from datetime import timedelta

from slant.headlines.days import OutletDay, today
from slant.headlines.scrapes import record_no_page
from tests.support.headline_store import store_headlines


def states(rows):
    return {(row["kind"], row["name"]): row["state"] for row in rows}


def test_a_new_home_is_not_stale(slant):
    assert set(states(slant.rows("status")).values()) == {"not started"}


def test_a_stale_outlet_fails_the_command_and_its_gaps_are_named(slant, home):
    ago = [today(home) - timedelta(days) for days in range(4)]
    store_headlines(home, "fox", ago[3], ["One"])
    store_headlines(home, "cnn", ago[1], ["Two"])
    record_no_page(home, [OutletDay("cnn", ago[0])], "live", "HTTP 403.")
    rows = slant.rows("status", status=1)
    assert states(rows)["outlet", "fox"] == "stale"
    assert states(rows)["outlet", "cnn"] == "failing"
    assert [(row["name"], row["days"], row["detail"]) for row in rows if row["kind"] == "gap"] == [
        ("cnn", str(ago[0]), "live: HTTP 403."),
        ("fox", f"{ago[2]}, {ago[1]}", "No run tried this day."),
    ]
    assert rows[-1]["detail"].startswith("No score for 2 headlines")
