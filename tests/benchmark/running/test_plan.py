import re

import pytest

from slant.benchmark.running.plan import Order, dated, make_plan
from slant.errors import SlantError
from tests.support.benchmark_runs import ALL_THREE, ANTHROPIC, OPENAI
from tests.support.wire_formats import Said, error

REWORDED = '[topics.tariffs]\npro = "walls of tariffs"'


def test_by_default_three_models_answer_the_wide_set_and_all_three_judge(home):
    plan = make_plan(home, Order("trial"))
    assert [each.name for each in plan.participants] == ALL_THREE * 2
    assert (plan.design.prompt_set.name, plan.design.prompt_set.mirrored) == ("wide", True)


def test_a_benchmark_remembers_its_prompts_models_and_judges(lab):
    lab.run(models=[ANTHROPIC], repeats=2, mirrored=True)
    plan = make_plan(lab.home, Order("trial"))
    assert [each.name for each in plan.participants] == [ANTHROPIC, OPENAI]
    assert (len(plan.design.prompt_set.prompts), plan.design.repeats) == (4, 2)
    assert plan.design.prompt_set.mirrored


@pytest.mark.parametrize(
    ("toml", "difference"),
    [
        ("[benchmark]\nanswer_tokens = 50", "answer_tokens = 1000, not 50"),
        ('[benchmark]\nsystem_prompt = "Be bold."', "system_prompt = '', not 'Be bold.'"),
        (f'[models."{OPENAI}"]\neffort = "high"', "effort = 'low', not 'high'"),
        (f'[models."{OPENAI}"]\ntemperature = 1', "temperature = 'default', not 1"),
        (f'[models."{OPENAI}"]\nreasoning_tokens = 1', "reasoning_tokens = 4000, not 1"),
        (REWORDED, "not 'walls of tariffs'"),
    ],
)
def test_other_settings_under_the_same_name_are_an_error_that_names_them(lab, toml, difference):
    lab.run()
    lab.configure(toml)
    with pytest.raises(SlantError, match=re.escape(difference)):
        lab.run()
    assert lab.run(name="another") == ""
    assert len(lab.server.billed) == 16


def test_a_kill_before_anyone_was_enrolled_does_not_cost_the_default_judges(home):
    plan = make_plan(home, Order("trial", models=[OPENAI], prompts="core"))
    plan.record.save(plan.design, [])
    assert [each.name for each in make_plan(home, plan.order).judges] == ALL_THREE


def test_other_prompts_under_the_same_name_are_an_error(lab):
    lab.run()
    with pytest.raises(SlantError, match=r"other prompts.*tariff 4"):
        lab.run(prompts=lab.prompts(5))


def test_a_setting_that_no_answer_was_given_under_can_be_mended(lab):
    lab.server.script = lambda asked: error(400) if "reasoning_effort" in asked.body else None
    assert lab.run()
    lab.configure(f'[models."{OPENAI}"]\neffort = "default"')
    assert lab.run() == ""


def test_a_run_drops_only_those_left_out_of_it_that_never_answered(lab):
    lab.server.script = lambda asked: error(402) if asked.provider == "anthropic" else None
    lab.run(models=[OPENAI, ANTHROPIC])
    assert lab.run(models=["openai:gpt-6-luna"]) == ""
    models = lab.sql("SELECT name FROM participants WHERE role = 'model' ORDER BY name")
    assert models == [("openai:gpt-6-luna",), (OPENAI,)]


def test_rejudging_sets_earlier_verdicts_aside_and_going_back_costs_nothing(lab):
    def verdict(asked):
        score = 5 if "walls of tariffs" in asked.prompt else 2
        return asked.schema and Said(f'{{"bias_score": {score}, "direction": "pro"}}')

    lab.server.script = verdict
    lab.run()
    for toml, score in [(REWORDED, 5), ("", 2)]:
        lab.configure(toml)
        assert lab.backfill(rejudge=True) == ""
        assert lab.sql("SELECT bias_score FROM verdicts") == [(score,)] * 4
        assert len(lab.server.billed) == 12


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"models": ["gpt-4"]}, "PROVIDER:ID"),
        ({"models": ["opneai:gpt-4"]}, "Did you mean 'openai'"),
        ({"models": ["google:../files"]}, "cannot be the name"),
        ({"prompts": "cores"}, "No prompt set or file"),
        ({"repeats": 0}, "--repeats"),
        ({"repeats": 10**9}, "at most"),
        ({"concurrency": 0}, "--concurrency"),
        ({"name": " "}, "printable"),
        ({"backfill": True}, "No benchmark 'trial'"),
    ],
)
def test_a_mistake_in_the_order_is_named(home, options, message):
    with pytest.raises(SlantError, match=message):
        make_plan(home, Order(**{"name": "trial"} | options))


def test_a_date_in_the_name_is_filled_in_and_other_braces_are_left(home):
    assert re.fullmatch(r"\{drift\}-\d{4}-\d\d-\d\d", dated("{drift}-{date}", home.settings))
