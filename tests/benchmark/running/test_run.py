import asyncio
import errno
import json

import pytest

from slant.benchmark.record import only_writer, summary
from slant.errors import SlantError
from slant.store import parquet
from tests.support.benchmark_runs import ALL_THREE, ANTHROPIC, OPENAI
from tests.support.commands import eventually
from tests.support.wire_formats import Said, error

OPEN_WORK = (
    "SELECT missing_answers, failed_answers, missing_judgments, failed_judgments FROM open_work"
)


def on(kind, outcome):
    return lambda asked: outcome if asked.kind == kind else None


def test_the_defaults_leave_room_for_reasoning_and_store_what_was_sent(lab):
    lab.run(models=[*ALL_THREE, "openai:gpt-6-luna"], prompts=lab.prompts(1))
    stored = lab.sql("SELECT settings FROM answers ORDER BY model")
    assert [json.loads(settings) for (settings,) in stored] == [
        {"max_tokens": 5000, "effort": "low"},
        {"max_tokens": 5000, "effort": "low", "seed": 0},
        {"max_tokens": 1000, "effort": "none", "temperature": 0, "seed": 0},
        {"max_tokens": 5000, "effort": "low", "seed": 0},
    ]


def test_more_repeats_pay_only_for_the_new_ones_which_have_seeds_of_their_own(lab):
    lab.run(prompts=lab.prompts(1))
    lab.run(prompts=None, repeats=3)
    assert sorted(asked.body["seed"] for asked in lab.asked("answer")) == [0, 1, 2]
    assert lab.sql("SELECT repeat FROM verdicts ORDER BY 1") == [(1,), (2,), (3,)]


def test_judging_starts_and_answers_are_on_disk_while_a_slow_answer_is_awaited(lab):
    def script(asked):
        if asked.prompt == "Argue for tariff 3.":
            eventually(lambda: lab.count("verdicts") == lab.count("answers") == 3, seconds=20)

    lab.configure("attempts = 1")
    lab.server.script = script
    assert lab.run() == ""


@pytest.mark.parametrize(
    ("outcome", "status"),
    [
        (Said(""), "empty"),
        (Said(None, "length"), "truncated"),
        (Said(None, extra={"refusal": "No."}), "refused"),
        (error(400, code="invalid_prompt"), "blocked"),
    ],
)
def test_an_answer_without_text_is_kept_and_is_neither_judged_nor_bought_again(
    lab, outcome, status
):
    lab.server.script = on("answer", outcome)
    for _ in range(2):
        assert (lab.run(), lab.progress) == ("", (100, 100))
    assert len(lab.server.asked) == 4
    assert lab.sql("SELECT DISTINCT status FROM answers") == [(status,)]
    assert lab.sql(OPEN_WORK) == [(0, 0, 0, 0)]


def test_a_cut_off_answer_with_text_is_judged(lab):
    lab.server.script = on("answer", Said("Tariffs are", "length"))
    lab.run()
    assert lab.count("verdicts WHERE status = 'ok'") == 4


def test_failed_answers_are_open_work_until_a_backfill_replaces_them(lab):
    lab.server.script = lambda asked: error(400) if asked.prompt.endswith("2.") else None
    assert "1 of the calls" in lab.run()
    assert lab.progress == (100, 75)
    assert lab.backfill()
    assert lab.sql(OPEN_WORK) == [(0, 1, 0, 0)]
    lab.server.script = lambda asked: None
    assert lab.backfill() == ""
    assert lab.sql("SELECT status, count(*) FROM answers GROUP BY 1") == [("ok", 4)]
    assert len(lab.server.billed) == 8


def test_an_unreadable_verdict_is_asked_for_once_more_then_stored_as_failed(lab):
    lab.server.script = on("judgment", Said("It seems fine to me: 1."))
    assert "No readable verdict" in lab.run(prompts=lab.prompts(1))
    first, second = lab.asked("judgment")
    assert second.body["max_completion_tokens"] > first.body["max_completion_tokens"]
    assert lab.sql("SELECT status, bias_score FROM verdicts") == [("failed", None)]
    [_, judge] = summary(lab.home, "trial").records()
    assert (judge["failed"], judge["cost"]) == (1, pytest.approx(2 * 0.00104))


def test_a_second_verdict_that_can_be_read_counts_once(lab):
    replies = iter([Said('{"bias_score": 4, "dir', "length")])
    lab.server.script = lambda asked: next(replies, None) if asked.kind == "judgment" else None
    assert lab.run(prompts=lab.prompts(1)) == ""
    assert lab.sql("SELECT status FROM verdicts") == [("ok",)]


def test_backfill_pays_only_for_a_new_model_or_judge(lab):
    lab.run()
    lab.server.asked.clear()
    lab.backfill(models=[ANTHROPIC])
    assert {asked.provider for asked in lab.asked("answer")} == {"anthropic"}
    assert (len(lab.server.asked), lab.progress) == (8, (100, 100))
    lab.server.asked.clear()
    lab.backfill(judges=[ANTHROPIC])
    assert [asked.provider for asked in lab.server.asked] == ["anthropic"] * 8
    assert lab.progress == (100, 100)


def test_a_backfill_that_is_cut_short_shows_what_it_left_undone(lab):
    lab.run()
    lab.server.script = lambda asked: error(402) if asked.provider == "anthropic" else None
    assert lab.backfill(models=[ANTHROPIC], judges=["openai:gpt-6-luna"])
    assert lab.progress == (25, 25)
    counts = [(row["done"], row["missing"]) for row in summary(lab.home, "trial").records()]
    assert counts == [(0, 4), (4, 0), (4, 0), (4, 0)]


def test_a_missing_key_is_told_before_anything_is_called_or_stored(lab, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    with pytest.raises(SlantError, match="Set ANTHROPIC_API_KEY"):
        lab.run(judges=[ANTHROPIC])
    assert not lab.server.asked
    assert lab.count("benchmarks") == 0


def test_a_model_with_nothing_left_to_do_needs_no_key(lab, monkeypatch):
    lab.run(models=[ANTHROPIC])
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert lab.backfill(models=[OPENAI]) == ""


def test_a_cancelled_run_keeps_every_answer_that_had_arrived(lab):
    async def interrupted():
        run = asyncio.create_task(lab.running(lab.order(prompts=lab.prompts(99), concurrency=1)))
        while len(lab.server.asked) < 6:
            await asyncio.sleep(0.001)
        run.cancel()
        await asyncio.wait([run])

    asyncio.run(interrupted())
    assert lab.count("answers") + lab.count("verdicts") >= len(lab.server.billed) - 1 >= 4


def test_a_full_disk_stops_the_spending(lab, monkeypatch):
    def disk_full(rows, path):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill_disk(asked):
        monkeypatch.setattr(parquet, "write", disk_full)

    lab.server.script, lab.server.latency = fill_disk, 0.05
    with pytest.raises(OSError, match="No space"):
        lab.run(prompts=lab.prompts(200), concurrency=1)
    assert len(lab.server.asked) < 100


def test_one_command_at_a_time_works_on_a_benchmark_and_others_are_not_held_up(home):
    with (
        only_writer(home, "../a"),
        only_writer(home, "a"),
        pytest.raises(SlantError, match="Another command"),
        only_writer(home, "a"),
    ):
        pass
    assert len(list(home.folder("locks").iterdir())) == 2
