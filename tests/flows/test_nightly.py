"""A month of nights, numbered from 1, of which the 30th is today."""

import os
import subprocess
import sys
from datetime import datetime, time, timedelta

import pytest

from slant.headlines.days import today
from tests.support import nights
from tests.support.commands import eventually
from tests.support.headline_store import rows_of
from tests.support.news_site import Reply, homepage, numbered

OUTLETS = ("gazette", "post")
GAZETTE_DOWN = (2, 3)
NOT_ARCHIVED = (3,)
KILLED_FETCHING, KILLED_SCORING = 4, 6
MACHINE_OFF = (*range(7, 17), *range(21, 27), 29)
ARCHIVE_DOWN = (17,)
POST_REDESIGNED, SELECTOR_MENDED = 19, 28
WORDS_ONLY = "[comparison]\nuse_embedder = false"


class Machine:
    """Runs nights in one process, and starts another after a kill."""

    def __init__(self, slant):
        self.env = os.environ | slant.env | {"SLANT_HOME": str(slant.home)}
        self.process = None

    def begin(self, day):
        self.process = self.process or subprocess.Popen(
            [sys.executable, "-P", nights.__file__],
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(day, file=self.process.stdin, flush=True)

    def run(self, day):
        self.begin(day)
        return self.process.stdout.readline().strip()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
        self.process = None


@pytest.fixture
def machine(slant, prefect_api):
    machine = Machine(slant)
    yield machine
    machine.kill()


def publish(site, night, evening):
    for outlet in OUTLETS:
        card = "section" if outlet == "post" and night >= POST_REDESIGNED else "article"
        page = homepage(numbered(f"{outlet} {evening.date()}"), card)
        down = outlet == "gazette" and night in GAZETTE_DOWN
        site.serve(f"/{outlet}", Reply(status=503) if down else page)
        if not (outlet == "gazette" and night in NOT_ARCHIVED):
            site.capture(outlet, evening, page)


def run_night(machine, site, home, night, day):
    if night == KILLED_FETCHING:
        site.first("/post", Reply("slow", pause=60))
        asked = site.requests.count("/post")
        machine.begin(day)
        eventually(lambda: site.requests.count("/post") > asked)
    elif night == KILLED_SCORING:
        machine.begin(day)
        stored = f"FROM held_days WHERE day = '{day}'"
        eventually(lambda: len(rows_of(home, stored)) == len(OUTLETS))
    else:
        if night in ARCHIVE_DOWN:
            site.first("/cdx/search/cdx", *[Reply(status=503)] * len(OUTLETS))
        return machine.run(day)
    machine.kill()
    return "killed"


def test_a_bad_month_ends_with_each_day_stored_once_or_named(
    slant, home, site, machine, prefect_api
):
    slant.configure(site.toml(*OUTLETS, retries=0) + WORDS_ONLY)
    day_of = {night: today(home) - timedelta(30 - night) for night in range(1, 31)}
    ends = {}
    for night, day in day_of.items():
        publish(site, night, datetime.combine(day, time(22), home.settings.timezone))
        if night == SELECTOR_MENDED:
            slant.configure(site.toml(*OUTLETS, headline=".title", retries=0) + WORDS_ONLY)
        if night not in MACHINE_OFF:
            ends[night] = run_night(machine, site, home, night, day)

    assert [night for night, end in ends.items() if end == "failed"] == [2, 3, 19, 20, 27]
    last_run = prefect_api.flow_runs(f"nightly {day_of[30]}")[0]
    eventually(lambda: "Cached" in [run["state_name"] for run in prefect_api.task_runs(last_run)])
    # The nightly run looks a week back. The rest is for `backfill`, and `status` names it.
    gaps = [row for row in slant.rows("status") if row["kind"] == "gap"]
    assert [(row["name"], row["days"]) for row in gaps] == [
        (outlet, ", ".join(str(day_of[night]) for night in nights))
        for outlet, spans in [
            ("gazette", [[3], [7, 8, 9], [10]]),
            ("post", [[7, 8, 9], [10], [19, 20]]),
        ]
        for nights in spans
    ]
    assert "HTTP 503" in gaps[0]["detail"]
    assert "Too few stories" in gaps[-1]["detail"]

    slant("headlines", "backfill", "--from", day_of[1], "--to", day_of[30], status=1)
    stored = """
        SELECT outlet, day, count(*), count(bias),
            bool_and(contains(headline, outlet || ' ' || day))
        FROM sightings LEFT JOIN shown_scores USING (headline) GROUP BY ALL ORDER BY ALL"""
    assert rows_of(home, stored) == [
        (outlet, day, 6, 6, True)
        for outlet in OUTLETS
        for night, day in day_of.items()
        if not (outlet == "gazette" and night in NOT_ARCHIVED)
    ]
