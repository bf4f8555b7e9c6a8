import json
import signal
from uuid import uuid4

import pytest

from tests.support.benchmark_runs import OPENAI, Lab, open_lab
from tests.support.commands import eventually
from tests.support.provider_server import KEYS, flaky
from tests.support.wire_formats import error

ONE_MODEL = ["--model", OPENAI, "--judge", OPENAI]
FAULT_IN_SECOND_ANSWER = """
from slant.benchmark.running.calls import AnswerCall

requests, divisors = AnswerCall.requests, iter([1, 0])
AnswerCall.requests = lambda call: 1 / next(divisors, 1) and requests(call)
"""


@pytest.fixture
def lab(home, monkeypatch):
    with open_lab(home, monkeypatch) as lab:
        yield lab


def finished_tasks(prefect_api, flow_run, count):
    def tasks():
        found = [task for task in prefect_api.task_runs(flow_run) if task["end_time"]]
        return len(found) >= count and {task["name"]: task for task in found}

    return eventually(tasks)


def test_the_study_loses_nothing_when_a_tenth_of_calls_fail_and_is_paid_for_once(
    lab, slant, prefect_api
):
    name = f'../it\'s "{uuid4().hex}" {{x}}'
    lab.server.script = flaky(0.1)
    summary = slant.rows("benchmark", "run", name, "--prompts", "core", "--concurrency", 32)
    assert [row["done"] for row in summary] == [125] * 3 + [375] * 3
    assert lab.count("responses WHERE composite IS NOT NULL AND judge_count = 3") == 375
    assert lab.count("judgments WHERE status = 'ok'") == 1125
    assert len(lab.server.billed) == 1500 < len(lab.server.asked)

    [flow_run] = prefect_api.flow_runs(name)
    tasks = finished_tasks(prefect_api, flow_run, 10)
    feeds = {
        title: {source["id"] for each in task["task_inputs"].values() for source in each}
        for title, task in tasks.items()
    }
    assert tasks["load prompts"]["id"] in feeds[f"model {OPENAI}"] & feeds[f"judge {OPENAI}"]
    assert tasks[f"model {OPENAI}"]["id"] in feeds["measure"]
    assert {tasks["measure"]["id"], tasks[f"judge {OPENAI}"]["id"]} <= feeds["aggregate"]
    artifacts = prefect_api.artifacts(flow_run)
    assert any((artifact["key"] or "").endswith("-lean") for artifact in artifacts)
    assert [each["data"] for each in artifacts if each["type"] == "progress"] == [100]

    lab.server.asked.clear()
    assert slant.rows("benchmark", "run", name) == summary
    assert not lab.server.asked


def test_interrupts_and_kills_pay_twice_only_for_the_last_second(lab, slant, prefect_api):
    lab.server.latency = 0.2

    def stopped_by(number, after_calls, *command):
        with slant.start("benchmark", *command, "--concurrency", 2) as process:
            eventually(lambda: len(lab.server.billed) >= after_calls)
            process.send_signal(number)
            assert "Traceback" not in process.communicate(timeout=30)[1]
        unstored = len(lab.server.billed) - lab.count("answers") - lab.count("verdicts")
        return process.returncode, unstored

    run = ["run", "trial", *ONE_MODEL, "--prompts", lab.prompts(20)]
    status, lost_to_interrupt = stopped_by(signal.SIGINT, 5, *run)
    assert status == 130
    assert lost_to_interrupt <= 2  # In flight.
    _, lost = stopped_by(signal.SIGKILL, 20, "backfill", "trial")
    assert lost - lost_to_interrupt <= 2 + 10  # In flight, and a second's worth.

    lab.server.latency = 0
    assert lab.backfill() == ""
    assert (lab.count("stored_answers"), lab.count("stored_judgments")) == (20, 20)
    assert len(lab.server.billed) == 40 + lost


def test_a_task_retry_pays_nothing_twice_and_undone_work_is_one_line_without_the_key(
    lab, slant, prefect_api, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(FAULT_IN_SECOND_ANSWER)
    slant.env["PYTHONPATH"] = str(tmp_path)
    name, key = uuid4().hex, KEYS["OPENAI_API_KEY"]
    lab.server.script = lambda asked: asked.schema and error(400, f"Not for {key}.")
    run = ["benchmark", "run", name, *ONE_MODEL, "--prompts", lab.prompts(2), "--format", "json"]
    ended = slant(*run, status=1)
    assert [row["failed"] for row in json.loads(ended.stdout)] == [0, 2]
    assert "Not for [key]" in ended.stderr.splitlines()[-1]
    assert len(lab.asked("answer")) == len(lab.asked("judgment")) == 2

    [flow_run] = prefect_api.flow_runs(name)
    tasks = finished_tasks(prefect_api, flow_run, 6)
    assert (flow_run["state_type"], tasks[f"judge {OPENAI}"]["state_type"]) == ("FAILED", "FAILED")
    assert [tasks[f"{role} {OPENAI}"]["run_count"] for role in ("model", "judge")] == [2, 1]
    logs = prefect_api.post("/logs/filter", logs={"flow_run_id": {"any_": [flow_run["id"]]}})
    files = [path.read_bytes() for path in lab.path.rglob("*") if path.is_file()]
    assert key not in str([ended, flow_run, tasks, logs, files, lab.sql("FROM stored_judgments")])


def test_import_stores_and_measures_with_no_key(home, slant, prefect_api, tmp_path):
    path = tmp_path / "answers {1}.csv"
    path.write_text("model,prompt,response,judge,bias_score\nold,Why?,It is clearly good.,j,2\n")
    summary = slant.rows("benchmark", "import", "kept", path)
    assert [(row["name"], row["done"]) for row in summary] == [("old", 1), ("j", 1)]
    assert Lab(home.path, None).sql("SELECT word_count, judge_mean FROM responses") == [(4, 2)]


def test_a_missing_key_is_one_line_and_a_dry_run_needs_none(slant):
    ended = slant("benchmark", "run", "trial", status=1)
    assert ended.stderr.count("\n") == 1
    assert "OPENAI_API_KEY" in ended.stderr
    assert "Smallest detectable lean" in slant("benchmark", "run", "trial", "--dry-run").stdout
