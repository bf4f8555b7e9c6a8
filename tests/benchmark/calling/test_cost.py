import pytest

from slant.benchmark.running.estimate import estimate
from slant.benchmark.running.plan import Order, make_plan
from slant.errors import SlantError
from tests.support.benchmark_runs import ALL_THREE, OPENAI
from tests.support.provider_server import DROP, ordinary_reply
from tests.support.wire_formats import Said

SPENT = "SELECT sum(cost) FROM (FROM stored_answers UNION ALL BY NAME FROM stored_judgments)"


def local_server(lab, prices=""):
    lab.configure(f'[providers.local]\nbase_url = "{lab.server.url}/v1"\n{prices}')


def dry_run(lab, order):
    table, notes = estimate(make_plan(lab.home, order))
    return table.records(), " ".join(notes)


@pytest.mark.parametrize(("batch", "share"), [(False, 1), (True, 0.5)])
def test_cost_follows_the_price_list_and_a_batch_is_half(lab, batch, share):
    lab.run(batch=batch)
    [(cost,)] = lab.sql("SELECT DISTINCT cost FROM answers")
    assert cost == pytest.approx((20 * 2 + 100 * 10) / 1e6 * share)


@pytest.mark.parametrize("batch", [False, True])
def test_max_cost_holds_when_every_call_uses_its_whole_cap_and_the_run_resumes(lab, batch):
    lab.server.script = lambda asked: Said(
        ordinary_reply(asked).text, output_tokens=asked.body["max_completion_tokens"]
    )
    assert "--max-cost 0.3" in lab.run(prompts=lab.prompts(8), max_cost=0.3, batch=batch)
    assert 0.2 < lab.sql(SPENT)[0][0] <= 0.3
    assert lab.backfill(max_cost=5) == ""
    assert len(lab.server.billed) == 16


def test_a_limit_below_the_sum_of_worst_cases_still_lets_a_cheap_run_finish(lab):
    assert lab.run(prompts=lab.prompts(10), max_cost=0.1) == ""


def test_a_dropped_call_counts_against_the_limit_since_it_may_be_billed(lab):
    lab.server.script = lambda asked: DROP
    assert "--max-cost" in lab.run(max_cost=0.12)
    assert len(lab.server.asked) == 2


@pytest.mark.parametrize("model", ALL_THREE)
def test_a_call_that_never_left_does_not_count_against_the_limit(lab, model):
    lab.server.shutdown()
    lab.server.server_close()
    fault = lab.run(models=[model], prompts=lab.prompts(1), max_cost=0.12)
    assert "Cannot connect" in fault
    assert "--max-cost" not in fault


def test_max_cost_refuses_a_model_with_no_known_price_before_any_call(lab):
    local_server(lab)
    with pytest.raises(SlantError, match="local:tiny has no known price"):
        lab.run(models=[OPENAI, "local:tiny"], max_cost=1)
    assert not lab.server.asked


def test_a_price_in_the_settings_counts_and_an_unknown_one_is_null_not_zero(lab):
    local_server(lab, '[models."local:priced"]\ninput_price = 1000\noutput_price = 100')
    lab.run(models=["local:priced", "local:unpriced"])
    costs = lab.sql("SELECT DISTINCT model, round(cost, 6) FROM answers ORDER BY model")
    assert costs == [("local:priced", 0.03), ("local:unpriced", None)]


@pytest.mark.parametrize("limit", [-1, float("nan")])
def test_a_limit_that_is_no_amount_is_refused(limit):
    with pytest.raises(SlantError, match="--max-cost"):
        Order("trial", max_cost=limit)


def test_a_dry_run_gives_calls_cost_and_power_and_stores_nothing(lab):
    rows, notes = dry_run(lab, Order("trial", prompts="core"))
    assert [row["calls"] for row in rows] == [125] * 3 + [375] * 3 + [1500]
    assert rows[0]["estimated_cost"] == pytest.approx(125 * 900 * 10 / 1e6, rel=0.02)
    assert rows[-1]["estimated_cost"] < rows[-1]["highest_cost"]
    assert f"{rows[-1]['detectable_lean']:.3f}" in notes
    assert not lab.server.asked
    assert not lab.home.store.path.exists()


def test_a_dry_run_counts_only_what_is_missing(lab):
    lab.run()
    rows, _ = dry_run(lab, Order("trial", models=["openai:gpt-6-luna"], backfill=True))
    assert [row["calls"] for row in rows] == [0, 4, 4, 8]


def test_a_dry_run_gives_no_total_when_a_price_is_unknown(lab):
    rows, _ = dry_run(lab, lab.order(models=["openai:unheard-of"]))
    assert (rows[0]["note"], rows[-1]["estimated_cost"]) == ("no known price", None)
