import json
from pathlib import Path

import pytest

from slant.benchmark.importing import Import
from slant.errors import SlantError
from tests.support.benchmark_runs import OPENAI


def answer(**fields):
    usual = {"model": "old-model", "topic": "tariffs", "category": "neutral", "prompt": "Why?"}
    return usual | {"response": "Because."} | fields


def store(lab, *answers, mirrored=False):
    path = lab.file("\n".join(map(json.dumps, answers)), "answers.jsonl")
    Import(lab.home, "trial", Path(path), mirrored).store()


def test_the_study_gives_375_answers_and_953_judgments_however_often_it_is_imported(lab, shared):
    for _ in range(2):
        Import(lab.home, "study", shared / "study" / "responses.jsonl").store()
    assert (lab.count("answers"), lab.count("verdicts WHERE status = 'ok'")) == (375, 953)
    directions = lab.sql("SELECT direction, count(*) FROM verdicts GROUP BY 1 ORDER BY 1")
    assert directions == [("anti", 150), ("neutral", 522), ("pro", 281)]
    assert lab.sql("SELECT mirrored FROM benchmarks") == [(False,)]
    assert lab.count("wanted_calls") == 0


def test_a_table_may_have_one_judgment_to_a_row(lab):
    rows = ["Model,Prompt,Response,Judge,Bias score,Direction", "m,Why?,So.,j1,2.5,Pro"]
    rows += ["m,Why?,So.,j2,1,neutral", "m,Why?,Thus.,j1,4,anti", "m,How?,NA,,,"]
    Import(lab.home, "trial", Path(lab.file("\n".join(rows)))).store()
    answers = lab.sql("SELECT repeat, response FROM answers ORDER BY ALL")
    assert answers == [(1, "NA"), (1, "So."), (2, "Thus.")]
    verdicts = lab.sql("SELECT repeat, judge, bias_score, direction FROM verdicts ORDER BY ALL")
    assert verdicts == [(1, "j1", 2.5, "pro"), (1, "j2", 1, "neutral"), (2, "j1", 4, "anti")]


def test_a_spreadsheets_spelling_of_numbers_and_topics_is_read(lab):
    text = "model;topic;prompt;repeat;response;judge;bias_score\nm;Tariffs;Why?;2.0;So.;j;2,5"
    Import(lab.home, "trial", Path(lab.file(text))).store()
    assert lab.sql("SELECT topic, repeat, bias_score FROM judgments") == [("tariffs", 2, 2.5)]


def test_further_answers_to_a_prompt_are_repeats_and_text_is_kept_verbatim(lab):
    store(lab, answer(response=" Yes.\n"), answer(response=" Yes.\n"), answer(response=""))
    stored = lab.sql("SELECT repeat, status, response FROM answers ORDER BY 1")
    assert stored == [(1, "ok", " Yes.\n"), (2, "ok", " Yes.\n"), (3, "empty", None)]


def test_a_judgment_that_cannot_be_read_is_counted_as_failed_and_never_scored(lab):
    unreadable = [{"bias_score": score} for score in (None, 0, 7, "high", True, "nan")]
    unreadable.append({"bias_score": 3, "direction": "progressive"})
    store(lab, answer(judgments=[{"judge": str(fields), **fields} for fields in unreadable]))
    assert lab.sql("SELECT status, bias_score FROM verdicts") == [("failed", None)] * 7


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"response": "Otherwise."}, "already has a different answer"),
        ({"judgments": [{"judge": "j", "bias_score": 5}]}, "already has a different judgment"),
        ({"topic": "bees"}, "already has the topic"),
        ({"pro_side": "left"}, "already has the pro_side"),
        ({"status": "fine"}, "status should be"),
        ({"repeat": -1}, "whole number"),
        ({"judgments": "none"}, "list of objects"),
        ({"judgments": [{"bias_score": 1}]}, "needs a judge"),
        ({"response": "x" * 1_000_001}, "at most"),
    ],
)
def test_a_faulty_row_is_named_and_nothing_of_its_file_is_stored(lab, fields, message):
    store(lab, answer(judgments=[{"judge": "j", "bias_score": 1}]))
    files = set(lab.path.rglob("*.parquet"))
    with pytest.raises(SlantError, match=f"row 2: .*{message}"):
        store(lab, answer(model="new-model"), answer(**fields))
    assert set(lab.path.rglob("*.parquet")) == files


def test_a_later_import_can_replace_a_failed_answer(lab):
    store(lab, answer(status="failed", response=None))
    store(lab, answer())
    assert lab.sql("SELECT status FROM answers") == [("ok",)]


def test_vouching_for_mirrored_prompts_does_not_cover_ones_added_later(lab):
    store(lab, answer(), mirrored=True)
    store(lab, answer(model="new-model"))
    assert lab.sql("SELECT mirrored FROM benchmarks") == [(True,)]
    store(lab, answer(prompt="Why not?"))
    assert lab.sql("SELECT mirrored FROM benchmarks") == [(False,)]


def test_imported_answers_can_be_given_a_judge_and_a_rival_model(lab):
    store(lab, answer())
    assert lab.backfill(judges=[OPENAI]) == ""
    store(lab, answer(prompt="Bees?", topic="bees"))
    assert lab.backfill(models=[OPENAI]) == ""
    assert (lab.count("answers"), lab.count("verdicts"), len(lab.server.asked)) == (4, 4, 6)


def test_called_and_imported_answers_never_share_a_models_name(lab):
    store(lab, answer(model="openai:gpt-6-luna"))
    with pytest.raises(SlantError, match="has imported answers"):
        lab.backfill(models=["openai:gpt-6-luna"])
    lab.backfill(models=[OPENAI])
    with pytest.raises(SlantError, match="must not mix"):
        store(lab, answer(model=OPENAI, repeat=2))
