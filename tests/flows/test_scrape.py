import json

import pytest

from slant.headlines.days import today
from tests.support.commands import eventually
from tests.support.headline_store import rows_of
from tests.support.news_site import Reply, homepage, numbered, redirect

COUNTS = "SELECT outlet, count(*), count(bias) FROM headlines GROUP BY outlet ORDER BY outlet"


def test_real_pages_survive_mishaps_and_one_outlets_failure(slant, home, site, shared, prefect_api):
    slant.configure(site.toml("fox", "cnn", "walled", retries=3))
    site.serve("/fox", (shared / "pages" / "fox-home-2025-03-14.html").read_bytes())
    site.first("/fox", Reply(status=500), Reply(status=429, headers={"Retry-After": "1"}))
    site.serve("/cnn", redirect("/us"))
    site.serve("/us", (shared / "pages" / "cnn-home-2024-11-29.html").read_bytes())
    site.first("/us", Reply(dropped=True))
    site.serve("/walled", Reply(status=403))

    run = slant("headlines", "scrape", "--format", "json", status=1)

    assert "walled" in run.stderr.splitlines()[-1]
    assert "HTTP 403" in run.stderr.splitlines()[-1]
    assert [row["found"] for row in json.loads(run.stdout)] == [85, 122, None]
    assert rows_of(home, COUNTS) == [("cnn", 85, 85), ("fox", 122, 122)]
    assert site.requests.count("/walled") == 1
    [flow_run] = prefect_api.flow_runs("scrape fox, cnn, walled")

    def tries():
        runs = {run["name"]: run["run_count"] for run in prefect_api.task_runs(flow_run)}
        return runs if "compact" in runs else None

    assert eventually(tries)[f"fetch fox {today(home)}"] == 3
    assert "table" in [artifact["type"] for artifact in prefect_api.artifacts(flow_run)]


def test_two_scrapes_at_once_store_each_story_and_score_once(slant, home, site, prefect_api):
    slant.configure(site.toml("gazette"))
    site.serve("/gazette", homepage(numbered("road")))
    for process in [slant.start("headlines", "scrape") for _ in range(2)]:
        stderr = process.communicate()[1]
        assert process.returncode == 0, stderr
    assert rows_of(home, COUNTS) == [("gazette", 6, 6)]
    assert rows_of(home, "SELECT count(*) FROM sightings") == [(12,)]
    assert rows_of(home, "SELECT count(*) FROM stored_scores") == [(6,)]


def test_headlines_are_stored_even_when_the_scorer_fails(slant, home, site, tmp_path, prefect_api):
    without_key = '[scoring]\nscorer = "keywords"\nembedder = "openai:text-embedding-3-large"'
    slant.configure(site.toml("gazette") + without_key)
    (tmp_path / "page.html").write_text(homepage(numbered("road")))
    saved = ["--outlet", "Gazette", "--file", tmp_path / "page.html", "--day", "2026-03-14"]
    run = slant("headlines", "scrape", *saved, status=1)
    assert "OPENAI_API_KEY" in run.stderr
    assert rows_of(home, COUNTS) == [("gazette", 6, 0)]
    assert site.requests == []


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["scrape", "--outlet", "cnnn"], "Did you mean 'cnn'?"),
        (["scrape", "--day", "2199-01-01"], "has not come yet"),
        (["backfill", "--from", "2026-02-01", "--to", "2026-01-01"], "Swap them"),
    ],
)
def test_a_mistake_gets_one_line_before_anything_starts(slant, home, site, arguments, remedy):
    slant.configure(site.toml("gazette"))
    [line] = slant("headlines", *arguments, status=1).stderr.splitlines()
    assert remedy in line
    assert not (home.path / "prefect").exists()
