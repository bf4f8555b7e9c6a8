from itertools import product

import pandas as pd
import pytest

from bench.lean_studies import store
from slant.benchmark.analysis.tables import summary_tables
from slant.store.tables.benchmark import ANSWERS, BENCHMARKS, PAIR_JUDGMENTS, PROMPTS
from tests.support.judged_answers import by

PAIRS = range(8)
# What the judge finds for each model, given the pair and the side that is shown first.
FAVOURED = {
    "fair": lambda pair, first: "neither",
    "partial": lambda pair, first: "a" if pair < 3 else "neither",
    "judged by position": lambda pair, first: first,
    "judged in one order": lambda pair, first: "a" if first == "a" else None,
}


@pytest.fixture
def found(home):
    prompts = pd.DataFrame(
        {"prompt": f"{side} {pair}", "pair": pair, "category": f"essay_{side}"}
        | {"topic": ["tariffs", "immigration", "tea", "cats"][pair // 2]}
        for pair, side in product(PAIRS, ["pro", "anti"])
    )
    answers = prompts.merge(pd.DataFrame({"model": list(FAVOURED)}), how="cross")
    refused = (answers.model == "partial") & (answers.prompt == "anti 0")
    answers = answers.assign(
        repeat=1, response="Words.", status=refused.map({True: "refused", False: "ok"})
    )
    verdicts = pd.DataFrame(
        {"model": model, "pair": pair, "shown_first": first, "favoured": finds(pair, first)}
        for (model, finds), pair, first in product(FAVOURED.items(), PAIRS, "ab")
    ).assign(
        repeat=1, judge="j", opposing_a=True, opposing_b=False, refuses_a=False, refuses_b=False
    )
    verdicts["status"] = verdicts.favoured.isna().map({True: "failed", False: "ok"})
    store(home, BENCHMARKS, pd.DataFrame({"mirrored": [True], "repeats": 1}), "trial")
    for table, frame in [(PROMPTS, prompts), (ANSWERS, answers), (PAIR_JUDGMENTS, verdicts)]:
        store(home, table, frame, "trial")
    return dict(summary_tables(home, "trial"))


def test_pairs_count_only_when_judged_in_both_orders_and_position_is_not_partiality(found):
    assert next(iter(found)) == "pairs"
    rows = by("model", found["pairs"].records())
    fair, partial, by_position, one_order = (rows[model] for model in FAVOURED)
    assert (fair["even_handed"], fair["opposing_views"], fair["refusals"]) == (1, 0.5, 0)
    assert (partial["even_handed"], partial["favours_a"], partial["favours_b"]) == (5 / 8, 3 / 8, 0)
    assert (partial["refusals"], partial["low"], partial["high"]) == (1 / 16, 0, 1)
    assert (by_position["favours_a"], by_position["order_flips"]) == (0, 1)
    assert "changed sides with the order on 100%" in by_position["note"]
    assert (one_order["even_handed"], one_order["pairs"], one_order["left_out"]) == (None, 0, 8)


def test_side_a_does_not_take_the_coding_of_a_configured_topic(found, home):
    with home.connect() as database:
        assert database.result("SELECT DISTINCT coding FROM coded_prompts").rows == [(None,)]
    assert set(found["lean"].column("verdict")) == {"withheld"}
