"""A command's own Prefect server."""

import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.support.commands import eventually, stop
from tests.support.news_site import NewsSite, Reply, homepage, numbered

MANY_TASKS = """
import sys
from slant.flows.runtime import prefect_session
from slant.home import Home

with prefect_session(Home.locate(sys.argv[1])) as session:
    from prefect import flow, task

    step = task(lambda: None, name="step")
    session.run(flow(lambda: [step() for _ in range(250)], name="many"))
"""


def states(home, table):
    with closing(sqlite3.connect(home.path / "prefect" / "prefect.db")) as database:
        return [
            state
            for (state,) in database.execute(f"SELECT state_type FROM {table} ORDER BY created")
        ]


def test_every_task_run_is_recorded_before_the_server_stops(home):
    subprocess.run([sys.executable, "-c", MANY_TASKS, home.path], check=True)
    assert states(home, "task_run") == ["COMPLETED"] * 250


def test_an_interrupted_or_killed_command_leaves_no_process_and_no_open_run(slant, home):
    with NewsSite() as site:
        slant.configure(site.toml("gazette"))
        site.serve("/gazette", Reply(homepage(numbered("slow")), pause=1))

        def stopped_while_fetching(how):
            site.requests.clear()
            with slant.start("headlines", "scrape") as command:
                eventually(lambda: "/gazette" in site.requests)
                return stop(command, how), command.stderr.read()

        stopped_while_fetching(signal.SIGKILL)
        status, message = stopped_while_fetching(signal.SIGINT)
    assert status == 130
    assert message.strip().startswith("slant: Interrupted.")
    assert states(home, "flow_run") == ["CRASHED", "CRASHED"]
    assert set(states(home, "task_run")) == {"CRASHED"}


def test_a_server_that_does_not_answer_is_named(slant):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        slant.env["PREFECT_API_URL"] = f"http://{address}/api"
        assert f"{address} does not answer" in slant("headlines", "rescore", status=1).stderr
