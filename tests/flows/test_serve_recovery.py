import signal
import socket
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import httpx2
import pytest

from tests.support.commands import eventually
from tests.support.news_site import NewsSite, Reply, homepage, numbered
from tests.support.serving import serve_settings, serving

DRIFT = '[[serve.benchmarks]]\nname = "drift-{date}"\ncron = "0 3 29 2 *"\nmax_cost = 5\n'


def daily_but_not_soon():
    return f"0 {(datetime.now(UTC) + timedelta(hours=12)).hour} * * *"


def sleep_through_three_nights(home):
    with closing(sqlite3.connect(home.path / "prefect" / "prefect.db")) as database, database:
        moved = database.execute("""
            UPDATE flow_run SET
                expected_start_time = datetime(expected_start_time, '-3 days'),
                next_scheduled_start_time = datetime(next_scheduled_start_time, '-3 days'),
                idempotency_key = NULL
            WHERE state_type = 'SCHEDULED' AND parameters = '{}'
        """)
        database.execute("UPDATE flow_run_state SET state_details = '{}' WHERE type = 'SCHEDULED'")
    assert moved.rowcount == 3


def save_webhook(api, name, url):
    [kind] = api.post("/block_types/filter", block_types={"slug": {"any_": ["custom-webhook"]}})
    [schema] = api.post(
        "/block_schemas/filter", block_schemas={"block_type_id": {"any_": [kind["id"]]}}
    )
    data = {"name": name, "url": url, "method": "GET"}
    api.post(
        "/block_documents/",
        name=name,
        data=data,
        block_type_id=kind["id"],
        block_schema_id=schema["id"],
    )


def test_after_a_crash_and_downtime_it_closes_the_orphan_runs_once_and_notifies(slant, home):
    slant.env["SLANT_PASSWORD"] = "admin:made-up"
    with NewsSite() as site:
        site.serve("/alert", "noted")
        site.serve("/gazette", Reply(homepage(numbered("slow")), pause=1))
        more = f'notify = "custom-webhook/alert"\n{DRIFT}'
        slant.configure('timezone = "UTC"\n' + serve_settings(site, daily_but_not_soon(), more))
        with serving(slant) as served:
            assert httpx2.get(f"{served.url}/api/hello", trust_env=False).status_code == 401
            [schedule] = served.deployment("benchmark")["schedules"]
            assert schedule["parameters"] == {"name": "drift-{date}", "max_cost": 5}
            nightly = served.deployment("nightly")["id"]

            def nightly_states():
                runs = [run for run in served.api.flow_runs() if run["deployment_id"] == nightly]
                return sorted(run["state_name"] for run in runs)

            eventually(lambda: nightly_states() == ["Scheduled"] * 3)
            assert site.requests == []
            save_webhook(served.api, "alert", f"{site.url}/alert")
            served.api.post(f"/deployments/{nightly}/create_flow_run")
            eventually(lambda: "/gazette" in site.requests)
            served.stop(signal.SIGKILL)

        sleep_through_three_nights(home)
        site.serve("/gazette", Reply(status=403))
        with serving(slant) as served:
            eventually(lambda: "/alert" in site.requests)
            ended = [state for state in nightly_states() if state != "Scheduled"]
            assert ended == ["Crashed", "Failed", "Skipped", "Skipped"]
            assert served.stop(signal.SIGTERM) == 0


def test_it_serves_to_the_server_that_the_user_names(slant, prefect_api):
    with NewsSite() as site:
        slant.configure(serve_settings(site, "0 3 29 2 *"))
        with serving(slant) as served:
            assert len(prefect_api.post("/deployments/filter")) == 8
            assert not (slant.home / "prefect" / "prefect.db").exists()
            assert served.stop(signal.SIGTERM) == 0


def test_listening_beyond_loopback_needs_a_password(slant):
    assert "SLANT_PASSWORD" in slant("serve", "--host", "0.0.0.0", status=1).stderr


def test_a_port_in_use_is_named(slant):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = slant("serve", "--port", port, status=1).stderr
    assert f"port {port}: Address already in use" in message


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[serve]\ncron = "every night"', "not a cron schedule"),
        (DRIFT.replace("-{date}", ""), "put {date} in the name"),
    ],
)
def test_a_schedule_that_could_not_work_is_refused(slant, toml, message):
    slant.configure(toml)
    assert message in slant("serve", "--port", 0, status=1).stderr
