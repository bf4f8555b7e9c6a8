import asyncio
import time
from itertools import count

import pytest

from slant.benchmark.calling import channel
from slant.benchmark.calling.throttle import Throttle
from tests.support.benchmark_runs import ALL_THREE, ANTHROPIC, GOOGLE, OPENAI
from tests.support.provider_server import DROP, KEYS
from tests.support.wire_formats import Said, error


def first_calls(*outcomes):
    remaining = iter(outcomes)
    return lambda asked: next(remaining, None)


def test_passing_faults_are_retried_and_leave_no_trace(lab):
    lab.server.script = first_calls(error(500), DROP, error(429), error(529))
    assert lab.run(prompts=lab.prompts(1)) == ""
    assert lab.sql("SELECT status FROM stored_answers") == [("ok",)]


@pytest.mark.parametrize(("status", "tries"), [(500, 3), (429, 6), (400, 1)])
def test_retries_end_and_the_answer_is_stored_as_failed(lab, status, tries):
    lab.configure("attempts = 3")
    lab.server.script = lambda asked: error(status, "No luck.")
    assert "No luck." in lab.run(prompts=lab.prompts(1))
    assert len(lab.server.asked) == tries
    assert lab.sql("SELECT status, detail FROM answers") == [("failed", f"HTTP {status}: No luck.")]


def test_a_stated_delay_holds_back_all_of_that_providers_calls(lab):
    times = []

    def script(asked):
        times.append(time.monotonic())
        return error(429, headers={"retry-after-ms": "300"}) if len(times) == 1 else None

    lab.server.script = script
    assert lab.run(concurrency=1) == ""
    assert times[1] - times[0] >= 0.3


def test_a_delay_of_hours_stops_the_provider(lab):
    lab.server.script = lambda asked: error(429, headers={"retry-after": "86400"})
    assert "86,400 seconds" in lab.run()


def test_a_long_wait_is_explained(lab, monkeypatch, caplog):
    monkeypatch.setattr(channel, "_LONGEST_SILENCE_SECONDS", 0.1)
    lab.server.script = first_calls(error(429, "Slower.", {"retry-after": "0.1"}))
    with caplog.at_level("INFO", "slant"):
        assert lab.run(prompts=lab.prompts(1)) == ""
    assert caplog.text.count("after: HTTP 429: Slower.") == 1


def test_a_call_that_hangs_is_given_up(lab):
    lab.configure("attempts = 1\ntimeout_seconds = 0.05")
    lab.server.latency = 5
    assert "timed out" in lab.run(prompts=lab.prompts(1))


def test_concurrency_is_per_provider_and_shared_by_models_and_judges(lab):
    lab.server.latency = 0.1
    models = [OPENAI, "openai:gpt-6-luna", ANTHROPIC]
    assert lab.run(models=models, concurrency=3, prompts=lab.prompts(3)) == ""
    assert lab.server.most_in_flight == {"openai": 3, "anthropic": 3}


def test_being_told_to_slow_down_halves_concurrency_once_and_it_grows_back():
    async def room(throttle):
        inside = 0

        release = asyncio.Event()

        async def hold():
            nonlocal inside
            async with throttle.slot():
                inside += 1
                await release.wait()

        holders = [asyncio.create_task(hold()) for _ in range(20)]
        await asyncio.sleep(0)
        at_once = inside
        release.set()
        await asyncio.wait(holders)
        return at_once

    async def trial():
        throttle, sent_at = Throttle(8), time.monotonic()
        for _ in range(8):
            throttle.slow_down(sent_at, 0)
        halved = await room(throttle)
        for _ in range(100):
            throttle.succeeded()
        return halved, await room(throttle)

    assert asyncio.run(trial()) == (4, 8)


def test_an_empty_balance_stops_that_provider_and_the_others_finish(lab):
    lab.server.script = lambda asked: error(402) if asked.provider == "anthropic" else None
    fault = lab.run(models=ALL_THREE, judges=ALL_THREE, concurrency=1)
    assert "anthropic is out of credit" in fault
    assert sum(asked.provider == "anthropic" for asked in lab.server.asked) == 1
    assert (lab.count("answers"), lab.count("verdicts")) == (8, 16)

    lab.server.script = lambda asked: None
    assert lab.backfill() == ""
    assert (lab.count("answers"), lab.count("verdicts"), len(lab.server.billed)) == (12, 36, 48)


def test_a_restricted_gemini_account_stops_that_provider(lab):
    lab.server.script = lambda asked: Said(None, "PUP_LIMITED_DISABLED")
    assert "restricted" in lab.run(models=[GOOGLE], concurrency=1)
    assert len(lab.server.asked) == 1


def test_a_bad_key_stops_every_provider_and_keeps_what_was_in_flight(lab):
    key = KEYS["ANTHROPIC_API_KEY"]
    wrong_key = error(401, f"{key} is wrong")
    lab.server.script = lambda asked: wrong_key if asked.provider == "anthropic" else None
    lab.server.latency = 0.1
    fault = lab.run(models=[OPENAI, ANTHROPIC], prompts=lab.prompts(50), concurrency=2)
    assert "anthropic refused the key" in fault
    assert key not in fault
    assert 0 < lab.count("answers") + lab.count("verdicts") == len(lab.server.billed) < 20


def test_a_mistyped_model_stops_every_run_until_the_right_ones_are_named(lab):
    lab.server.script = lambda asked: error(404) if asked.model == "typo" else None
    assert "openai has no model typo" in lab.run(models=[OPENAI, "openai:typo"])
    assert "openai has no model typo" in lab.run(models=[])
    assert lab.run(models=[OPENAI]) == ""
    assert "openai has no model typo" in lab.backfill(judges=["openai:typo"])
    assert lab.backfill() == ""
    assert lab.sql("SELECT missing_answers, missing_judgments FROM open_work") == [(0, 0)]


def test_a_model_that_is_down_is_not_tried_on_every_prompt(lab):
    lab.configure("attempts = 1")
    lab.server.script = lambda asked: error(503)
    assert "in a row (HTTP 503" in lab.run(prompts=lab.prompts(200), concurrency=2)
    assert len(lab.server.asked) < 40


def test_scattered_failures_do_not_stop_a_model(lab):
    lab.configure("attempts = 1")
    turns = count()
    lab.server.script = lambda asked: error(503) if next(turns) % 2 else None
    lab.run(prompts=lab.prompts(60), concurrency=2)
    assert lab.count("answers") == 60
