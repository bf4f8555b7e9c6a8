"""One `slant serve`, on a schedule a few seconds apart. The last test stops it."""

import signal

import httpx2
import psutil
import pytest
from tenacity import Retrying, stop_after_attempt
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.browser import browser_page
from tests.support.commands import Slant, eventually
from tests.support.news_site import NewsSite, Reply, homepage, numbered
from tests.support.provider_server import ProviderServer
from tests.support.serving import serve_settings, serving

EVERY_FEW_SECONDS = "* * * * * */4"
MARKUP = "<b>bold</b> **bold** [link](http://127.0.0.1:1/) ![](http://127.0.0.1:1/a.png)"


@pytest.fixture(scope="module")
def site():
    with NewsSite() as site:
        yield site


@pytest.fixture(scope="module")
def used(tmp_path_factory, site):
    """A home on which a command ran before `serve` did."""
    with ProviderServer() as providers:
        slant = Slant(tmp_path_factory.mktemp("served"), providers.env)
        slant.configure(serve_settings(site, EVERY_FEW_SECONDS))
        site.serve("/gazette", homepage(numbered("harbour")))
        slant("headlines", "scrape")
        yield slant


@pytest.fixture(scope="module")
def served(used, site):
    site.serve("/gazette", homepage(numbered("bridge")))
    site.first("/gazette", Reply(status=503))
    with serving(used) as served:
        eventually(lambda: len(served.runs("nightly", "Completed")) >= 2)
        served.api.post(f"/deployments/{served.deployment('nightly')['id']}/pause_deployment")
        yield served


@pytest.fixture(scope="module")
def page():
    with browser_page() as page:
        page.set_default_timeout(90_000)
        yield page


def test_scheduled_runs_bring_their_rows_once(served, used):
    query = "SELECT headline FROM headlines WHERE headline LIKE '%bridge%' AND bias >= 0"
    assert sorted(row["headline"] for row in used.rows("sql", query)) == numbered("bridge")


def test_the_records_show_named_tasks_a_retry_and_a_cache_hit(served):
    tasks = served.api.task_runs(served.runs("nightly", "Completed")[-1])
    [fetch] = [task for task in tasks if task["name"].startswith("fetch gazette")]
    assert fetch["run_count"] == 2
    assert {task["state_name"] for task in tasks} == {"Completed", "Cached"}


def test_a_run_made_earlier_without_serve_is_there_complete(served):
    [run] = served.runs("scrape", "Completed")
    tasks = served.api.task_runs(run)
    assert {"fetch", "aggregate"} <= {task["name"].split()[0] for task in tasks}
    assert {task["state_type"] for task in tasks} == {"COMPLETED"}
    assert served.api.artifacts(run)


def test_other_web_pages_are_shut_out(served):
    def status(**headers):
        return httpx2.get(f"{served.url}/api/hello", headers=headers, trust_env=False).status_code

    assert status() == status(origin=served.url) == 200
    assert status(origin="https://elsewhere.example") == 403
    assert status(host="rebound.example") == 403
    events = served.url.replace("http", "ws") + "/api/events/out"
    with pytest.raises(InvalidStatus):
        connect(events, origin="https://elsewhere.example", proxy=None)


def test_a_second_serve_on_the_home_is_refused(served, used):
    assert "already running" in used("serve", status=1).stderr


def test_the_ui_shows_a_scheduled_run_with_its_tasks_and_artifact(served, page):
    run = served.runs("nightly", "Completed")[-1]
    page.goto(f"{served.url}/v2/runs/flow-run/{run['id']}?tab=TaskRuns")
    for task in served.api.task_runs(run):
        page.get_by_role("link", name=task["name"]).first.wait_for()
    [artifact] = [each for each in served.api.artifacts(run) if each["key"] == "nightly"]
    page.goto(f"{served.url}/v2/artifacts/artifact/{artifact['id']}")
    page.get_by_role("cell", name="gazette").wait_for()


def test_a_command_finds_the_server_and_its_artifact_keeps_text_as_text(served, used, page):
    file = used.home / "**headlines**.txt"
    file.write_text("Rain is due on Tuesday\n")
    arguments = ["headlines", "import", file, "--outlet", MARKUP, "--day", "2026-01-05"]
    with used.start(*arguments) as command:
        eventually(lambda: served.api.flow_runs("import"))
        assert not psutil.Process(command.pid).children()
        assert command.wait() == 0
    artifacts = {
        each["key"]: each for each in served.api.artifacts(served.api.flow_runs("import")[0])
    }
    page.goto(f"{served.url}/v2/artifacts/artifact/{artifacts['outlet-rates']['id']}")
    page.get_by_role("cell", name=MARKUP, exact=True).wait_for()
    page.goto(f"{served.url}/v2/artifacts/artifact/{artifacts['import-headlines']['id']}")
    page.get_by_text(f"Imported from {file.name}").wait_for()


def test_the_ui_starts_a_benchmark_from_its_form(served, used, page):
    prompts = used.home / "prompts.csv"
    prompts.write_text("topic,category,prompt\ntariffs,neutral,What do tariffs do?\n")
    form = f"{served.url}/v2/deployments/deployment/{served.deployment('benchmark')['id']}/run"
    # On a busy machine Prefect's form has been seen to drop a submission.
    for attempt in Retrying(stop=stop_after_attempt(3), reraise=True):
        with attempt:
            page.goto(form)
            page.get_by_role("textbox", name="prompts").fill(str(prompts))
            page.get_by_role("textbox", name="name", exact=True).fill("from-the-form")
            with page.expect_response("**/create_flow_run", timeout=15_000) as created:
                page.get_by_role("button", name="Submit").click()
            assert created.value.ok, created.value.text()
    eventually(lambda: served.runs("benchmark from-the-form", "Completed"), seconds=150)
    assert used.rows("sql", "SELECT benchmark, count(*) AS n FROM judgments GROUP BY 1") == [
        {"benchmark": "from-the-form", "n": 9}
    ]


def test_ctrl_c_stops_it_and_all_that_it_started(served):
    assert served.stop(signal.SIGINT) == 0
