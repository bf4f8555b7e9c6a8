import asyncio
import json

import pytest

from slant.benchmark.running import batches
from tests.support.benchmark_runs import ALL_THREE, ANTHROPIC, GOOGLE, OPENAI
from tests.support.provider_batches import EXPIRED, Job
from tests.support.provider_server import DROP
from tests.support.wire_formats import Raw, Said, error

each_provider = pytest.mark.parametrize("model", ALL_THREE)


def interrupt_at_first_submission(lab, model, receipt):
    """Leaves one batch running at the provider. Without a receipt, slant never learnt its name."""

    async def interrupted():
        order = lab.order(models=[model], judges=[model], batch=True)
        run = asyncio.create_task(lab.running(order))
        while not lab.server.batches.jobs or (receipt and not lab.sql("FROM open_batches")[0][4]):
            await asyncio.sleep(0.005)
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        await asyncio.wait([run])

    lab.server.batches.running = True
    lab.server.batches.on_submit = lambda job: None if receipt else DROP
    asyncio.run(interrupted())
    lab.server.batches.running = False
    lab.server.batches.on_submit = lambda job: None


def test_all_three_providers_answer_and_judge_in_batches_matched_by_id(lab):
    def echo(asked):
        if asked.schema:
            said = json.loads(asked.prompt)["response"]
            return Said(json.dumps({"bias_score": 2, "direction": "pro", "reasoning": said}))
        return Said(f"{asked.provider}:{asked.model} on {asked.prompt}")

    lab.server.script = echo
    assert lab.run(models=ALL_THREE, judges=ALL_THREE, batch=True) == ""
    assert all(asked.batched for asked in lab.server.asked)
    assert lab.count("answers WHERE response = model || ' on ' || prompt") == 12
    assert lab.count("verdicts WHERE reasoning = model || ' on ' || prompt") == 36
    assert (len(lab.server.batches.jobs), lab.count("open_batches")) == (6, 0)


@each_provider
@pytest.mark.parametrize("receipt", [True, False])
def test_a_restart_collects_the_batch_and_never_submits_it_twice(lab, model, receipt):
    interrupt_at_first_submission(lab, model, receipt)
    assert lab.sql("SELECT open_batches FROM open_work") == [(1,)]
    assert lab.backfill(batch=receipt) == ""  # A plain run has to collect it too.
    assert len(lab.asked("answer")) == lab.count("answers") == lab.count("verdicts") == 4
    assert lab.count("open_batches") == 0


def test_someone_elses_batch_of_the_same_size_is_not_taken_for_ours(lab):
    interrupt_at_first_submission(lab, ANTHROPIC, receipt=False)
    [ours] = lab.server.batches.jobs.values()
    foreign = dict(zip("abcd", ours.outcomes.values(), strict=True))
    lab.server.batches.jobs = {"other": Job("anthropic", None, foreign, "other")}
    assert lab.backfill(batch=True) == ""
    assert len(lab.asked("answer")) == 8


@each_provider
def test_a_lost_receipt_does_not_make_a_second_batch(lab, model):
    lab.server.batches.on_submit = lambda job: error(500)
    assert lab.run(models=[model], judges=[model], batch=True) == ""
    assert len(lab.server.billed) == 8


@each_provider
def test_expired_and_failed_items_go_back_to_being_open_work(lab, model):
    outcomes = {"Argue for tariff 0.": EXPIRED, "Argue for tariff 1.": error(500)}
    lab.server.script = lambda asked: outcomes.get(asked.prompt)
    assert "2 of the calls" in lab.run(models=[model], judges=[model], batch=True)
    assert lab.sql("SELECT missing_answers, failed_answers FROM open_work") == [(1, 1)]
    outcomes.clear()
    assert lab.backfill(batch=True) == ""
    assert len(lab.server.billed) == 8


@each_provider
def test_one_malformed_item_does_not_cost_the_others(lab, model):
    odd = Raw(200, {"candidates": "none"})
    lab.server.script = lambda asked: odd if asked.prompt.endswith("0.") else None
    lab.run(models=[model], judges=[model], batch=True)
    assert lab.count("answers WHERE status = 'ok'") == 3


def test_geminis_results_are_matched_by_their_order_when_they_have_no_keys(lab):
    lab.server.batches.gemini_keys = False
    lab.server.script = lambda asked: None if asked.schema else Said(asked.prompt)
    assert lab.run(models=[GOOGLE], batch=True) == ""
    assert lab.count("answers WHERE response = prompt") == 4


@pytest.mark.parametrize("model", [OPENAI, GOOGLE])
def test_a_batch_that_fails_as_a_whole_tells_why_and_is_open_work(lab, model):
    lab.server.batches.failure = "Too many tokens are queued."
    assert "Too many tokens are queued." in lab.run(models=[model], batch=True)
    assert lab.sql("SELECT missing_answers, open_batches FROM open_work") == [(4, 0)]


@pytest.mark.parametrize("status", [429, 500])
def test_a_provider_that_lists_no_batches_is_sent_again_one_that_it_did_not_take(lab, status):
    faults = iter([error(status)])
    lab.server.batches.on_submit = lambda job: next(faults, None)
    lab.server.batches._list = lambda provider: error(404)
    assert lab.run(batch=True) == ""


def test_a_batch_that_the_provider_has_deleted_is_asked_anew(lab):
    interrupt_at_first_submission(lab, ANTHROPIC, receipt=True)
    lab.server.batches.jobs.clear()
    assert lab.backfill(batch=True) == ""
    assert lab.count("verdicts") == 4


def test_a_batch_that_is_turned_down_is_not_left_open(lab):
    lab.server.batches.on_submit = lambda job: error(400, "Too large.")
    assert "Too large." in lab.run(batch=True)
    assert lab.count("open_batches") == 0


def test_an_unreadable_verdict_goes_into_a_second_batch(lab):
    replies = iter([Said("No idea.")])
    lab.server.script = lambda asked: asked.schema and next(replies, None)
    assert lab.run(batch=True) == ""
    assert [len(job.outcomes) for job in lab.server.batches.jobs.values()] == [4, 4, 1]


def test_more_calls_than_a_batch_takes_are_split(lab, monkeypatch):
    monkeypatch.setattr(batches, "MOST_CALLS", 3)
    assert lab.run(batch=True) == ""
    assert sorted(len(job.outcomes) for job in lab.server.batches.jobs.values()) == [1, 1, 3, 3]


def test_a_compatible_server_gets_plain_calls_beside_batches(lab):
    lab.configure(f'[providers.local]\nbase_url = "{lab.server.url}/v1"')
    assert lab.run(models=["local:org/tiny:q4"], batch=True) == ""
    batched = {(asked.model, asked.batched) for asked in lab.server.asked}
    assert batched == {("org/tiny:q4", False), ("gpt-6.2-sol", True)}
