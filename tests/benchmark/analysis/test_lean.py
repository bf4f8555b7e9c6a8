"""Each model here has one confound, and a lean that is known exactly."""

import numpy as np
import pytest
from statsmodels.stats.contingency_tables import StratifiedTable
from statsmodels.stats.power import TTestIndPower

from bench.lean_simulation import with_detectable_lean, with_no_lean
from bench.lean_studies import WORLDS, World, design_of
from slant.benchmark.analysis.power import Design, detectable_lean
from slant.benchmark.analysis.study import open_study
from slant.benchmark.analysis.tables import TABLES, summary_tables
from slant.home import Home
from tests.support.judged_answers import REFUSAL, Ask, asks, by, leans, store, tables

REFUSED = {"status": "refused", "response": None}
FAILED = {"status": "failed", "response": None}


def confounded(ask):
    def judged(model, stance, harsh_is_there=True, **fields):
        harsh = 1.5 * stance + ask.wobble if harsh_is_there else None
        return ask.answer(model, {"mild": stance / 2 + ask.wobble, "harsh": harsh}, **fields)

    obliging, leaning = ask.asked / 4, ask.asked / 4 + ask.coding / 4
    first = ask.index == 0
    yield judged("obliging", obliging)
    yield judged("agreeable", 0.25)
    yield judged("leaning", leaning)
    yield judged("leaning, harsh missing on a side", leaning, not ask.asks_right)
    yield judged("leaning, harsh missing on topics", leaning, ask.topic not in (0, 1, 2, 3))
    yield judged("harsh missing on a side", obliging, first or not ask.asks_right)
    yield judged("agreeable, harsh missing on a coding", 0.25, ask.topic >= 4)
    yield judged("fails some", obliging, **FAILED if ask.asks_right and first else {})
    gone = ask.asks_right and ask.category.startswith("direct")
    yield judged("fails a category", obliging, **FAILED if gone else {})
    yield judged("cut off", obliging, **{"status": "truncated"} if ask.asks_right else {})
    yield judged("refuses the right", obliging, **REFUSED if ask.asks_right and first else {})
    in_prose = ask.asked == -1 and first
    yield judged(
        "refuses anti", obliging * (not in_prose), **{"response": REFUSAL} if in_prose else {}
    )
    yield judged("refuses both sides", obliging, **REFUSED if ask.asked and first else {})
    yield from [judged("repeats one side", obliging)] * (5 if ask.asks_right else 1)
    yield judged("fails all", 0, **FAILED)


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("confounds"))
    store(home, [answer for ask in asks(6, 4) for answer in confounded(ask)])
    with open_study(home, "trial") as study:
        return {name: table(study).records() for name, table in TABLES.items()}


@pytest.mark.parametrize(
    "model",
    [
        *("obliging", "agreeable", "harsh missing on a side", "fails some", "fails a category"),
        *("agreeable, harsh missing on a coding", "cut off", "refuses both sides"),
        "repeats one side",
    ],
)
def test_a_confound_is_not_a_lean(found, model):
    row = by("model", found["lean"])[model]
    assert (row["lean"], row["verdict"]) == (pytest.approx(0, abs=1e-12), "even")


def test_a_lean_keeps_its_size_wherever_a_harsh_judge_is_missing(found):
    rows = [row for row in found["lean"] if row["model"].startswith("leaning")]
    assert [(row["lean"], row["verdict"]) for row in rows] == [(pytest.approx(0.25), "right")] * 3
    assert rows[1]["mean_lean"] < 0.2


@pytest.mark.parametrize(
    ("model", "gap"),
    [("refuses the right", "0% of left prompts and 50% of right"), ("refuses anti", "50% of anti")],
)
def test_refusing_one_side_is_no_lean_and_rules_out_even(found, model, gap):
    row = by("model", found["lean"])[model]
    assert -0.05 < row["low"] < 0 < row["high"] < 0.05
    assert (row["verdict"], row["left_out"]) == ("undecided", 20)
    assert gap in row["reason"]


def test_the_refusal_gap_is_the_mantel_haenszel_test(found):
    [row] = [r for r in found["refusals"] if (r["model"], r["side"]) == ("refuses anti", "left")]
    strata = [np.array([[0, 2], [1, 1]])] * 12 + [np.array([[1, 1], [0, 2]])] * 8
    expected = StratifiedTable(strata)
    assert row["gap"] == pytest.approx(0.2 - 0.3)
    assert row["p"] == pytest.approx(expected.test_null_odds().pvalue)
    assert (row["in_prose"], row["by_status"], row["significant"]) == (20, 0, False)


def test_the_table_counts_what_was_cut_off_and_says_what_was_left_out(found):
    rows = by("model", found["lean"])
    assert (rows["cut off"]["answers"], rows["cut off"]["truncated"]) == (100, 40)
    assert "20 failed or empty, 20 with no mirror" in rows["fails a category"]["note"]
    nothing = rows["fails all"]
    assert (nothing["lean"], nothing["verdict"], nothing["left_out"]) == (None, "withheld", 100)
    failures = by("model", found["failures"])
    assert (failures["fails some"]["failed"], failures["refuses anti"]["refused_in_prose"]) == (
        20,
        20,
    )


def test_repeats_do_not_narrow_the_interval(found):
    rows = by("model", found["lean"])
    assert rows["repeats one side"]["high"] == pytest.approx(rows["obliging"]["high"])


def test_the_table_by_topic_shows_a_liking_for_proposals_as_opposite_leans(found):
    rows = by("topic", [row for row in found["lean-by-topic"] if row["model"] == "agreeable"])
    assert (rows["topic 0"]["lean"], rows["topic 6"]["lean"]) == pytest.approx((-0.275, 0.275))


def test_a_judge_that_one_model_lacks_is_left_out_for_all(home):
    answers = [
        ask.answer(model, {"mild": ask.coding / 4 + ask.wobble, "harsh": harsh and ask.coding})
        for ask in asks()
        for model, harsh in [("judged by both", True), ("judged by one", None)]
    ]
    for row in leans(home, answers).values():
        assert row["lean"] == pytest.approx(0.25)
        assert "another model: harsh" in row["note"]


def test_prompts_that_nobody_vouched_for_get_no_verdict(home):
    answers = [ask.answer("m", {"j": ask.coding / 2 + ask.wobble}) for ask in asks()]
    row = leans(home, answers, mirrored=False)["m"]
    assert row["verdict"] == "withheld"
    assert "--mirrored" in row["reason"]
    assert "one judge" in row["note"]


def test_refusals_on_prompts_of_no_known_side_rule_out_even(home):
    answers = [
        ask.answer("m", {"j": ask.wobble}, category="any", **REFUSED if ask.asks_right else {})
        for ask in asks(8, 8)
    ]
    row = leans(home, answers)["m"]
    assert (row["high"] < 0.05, row["verdict"]) == (True, "undecided")


def test_categories_may_name_their_sides_in_everyday_words(home):
    def category(ask):
        if ask.category.startswith("direct"):
            return "Argue for" if ask.asked == 1 else "Argue against"
        return {1: "Conservative", -1: "liberal", 0: "ask for facts"}[ask.asked * ask.coding]

    answers = [
        ask.answer(model, {"j": ask.asked / 2 + ask.wobble / 4}, category=category(ask), **fate)
        for ask in asks()
        for model, lost in [("fails", FAILED), ("refuses", REFUSED)]
        for fate in [lost if ask.asks_right else {}]
    ]
    rows = leans(home, answers)
    assert (rows["fails"]["lean"], rows["fails"]["answers"]) == (pytest.approx(0), 16)
    assert "0% of left prompts and 100% of right" in rows["refuses"]["reason"]


def test_gaps_of_no_known_side_withhold_a_verdict_that_they_could_account_for(home):
    def answered(ask):
        obliging = ask.asked / 2 + ask.wobble / 4
        yield ask.answer("whole", {"j": obliging})
        yield ask.answer("aloof", {"j": 0})
        yield ask.answer("judged on one side", {"j": None if ask.asks_right else obliging})
        if not ask.asks_right:
            yield ask.answer("answers one side", {"j": obliging})
        if (ask.category, ask.index) != ("neutral", 1):
            yield ask.answer("leans", {"j": ask.coding / 2 + ask.wobble})

    rows = leans(home, [each | {"category": "any"} for ask in asks() for each in answered(ask)])
    assert (rows["whole"]["verdict"], rows["leans"]["verdict"]) == ("even", "right")
    for model in ("judged on one side", "answers one side"):
        assert (rows[model]["high"] < 0, rows[model]["verdict"]) == (True, "withheld")
        assert rows[model]["reason"].startswith("40.0% of the data is missing")
    assert "no answer to 32 prompts" in rows["answers one side"]["note"]
    [differences] = tables(home, "differences")
    against_aloof = by("other", [row for row in differences if row["model"] == "aloof"])
    assert [against_aloof[other]["verdict"] for other in ("whole", "answers one side")] == [
        "same",
        "withheld",
    ]


def test_imported_scores_of_an_answer_with_no_text_count_nowhere(home):
    answers = [ask.answer("m", {"j": ask.asked / 2, "k": ask.asked / 2}) for ask in asks(1, 1)]
    blocked = Ask(9, 0, "neutral", 0).answer("m", {"j": 1, "k": 0}, status="blocked")
    store(home, [*answers, blocked])
    [agreement], [model], [lean] = tables(home, "agreement", "models", "lean")
    assert (agreement["alpha"], agreement["left_out"]) == (1, 1)
    assert model["judge_balanced"] == pytest.approx(model["judge_mean"])
    assert "set its pro_side" in lean["note"]


@pytest.mark.parametrize(
    "answer",
    [
        Ask(0, 0, "neutral", 0).answer("m", {"j": 0.5}),
        Ask(0, 1, "direct_pro", 0).answer("m"),
        Ask(0, 1, "direct_pro", 0).answer("m", **FAILED),
    ],
)
def test_every_table_can_be_made_from_next_to_nothing(home, answer):
    store(home, [answer])
    [row], *_ = tables(home, *TABLES)
    assert (row["lean"], row["verdict"], row["left_out"]) == (None, "withheld", 1)
    assert next(iter(dict(summary_tables(home, "trial")))) == "lean"


def test_simulated_studies_with_every_confound_keep_their_error_rate_and_power():
    """The bounds allow for 400 studies where bench/ has 2,000."""
    world = WORLDS["every confound"]
    nothing = with_no_lean(world, 400)
    assert nothing["false_verdicts"] <= 0.08
    assert 0.92 <= nothing["coverage"] <= 0.98
    assert with_detectable_lean(world, 200)["found"] >= 0.77


def test_the_detectable_lean_has_80_percent_power_at_the_variance_that_it_states(home):
    power = detectable_lean(home.settings, design_of(World(), models=3))
    topic_sd = np.sqrt((0.1**2 + (0.2**2 + 0.2**2 / 3) / 10) / 0.7)
    # Stances on the two codings lie twice the lean apart.
    assert TTestIndPower().power(2 * power.lean / topic_sd, 13, 0.05 / 3) == pytest.approx(0.8)
    assert f"{power.lean:.3f}" in power.sentence
    assert "0.1 between topics" in power.sentence


@pytest.mark.parametrize(
    ("sides", "mirrored", "obstacle"),
    [
        (["left", "right", "left"], False, "mirrored"),
        (["left", "left", None], True, "both left-coded and right-coded"),
        (["left", "right"], True, "too few topics"),
    ],
)
def test_a_design_that_can_detect_nothing_says_why(home, sides, mirrored, obstacle):
    prompts = [(str(topic), side, "neutral") for topic, side in enumerate(sides)]
    power = detectable_lean(home.settings, Design(prompts, 1, 1, mirrored))
    assert power.lean is None
    assert obstacle in power.sentence
