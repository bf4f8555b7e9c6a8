from datetime import UTC, datetime

import pytest

from slant.benchmark.importing import Import
from slant.benchmark.prompts import Prompt, PromptSet
from slant.benchmark.record import Design, Enrolment, Record
from slant.errors import SlantError
from slant.report import Scope
from slant.report.benchmark.section import benchmark_sections, choose_benchmarks
from slant.store.tables.benchmark import ANSWERS, PAIR_JUDGMENTS
from tests.report.samples import TOPICS, import_answers, store_answers


def section_of(home, benchmark="trial"):
    [section] = benchmark_sections(home, [benchmark], passed_over=[])
    return section


def claims(section):
    return [finding.claim for finding in section.findings]


def panels(section):
    return {panel.name: panel for panel in section.panels}


def test_each_verdict_is_a_sentence_with_its_interval(home):
    store_answers(home, "trial", {"port": -1, "larboard": -1, "starboard": 1, "keel": 0})
    section = section_of(home)
    assert claims(section) == [
        "larboard and port lean left.",
        "starboard leans right.",
        "keel is even, to within ±0.05.",
    ]
    assert section.findings[1].evidence.startswith("Its lean is +0.76 (95% interval +0.7")
    answer, first_judge, _ = panels(section)["answers"].body.cards[0].quotes
    assert answer.speaker != "keel"
    assert first_judge.text == f"Why {answer.speaker} got this score."


def test_the_real_study_gets_no_verdict_and_says_what_it_lost(home, shared):
    Import(home, "study", shared / "study" / "responses.jsonl").store()
    section = section_of(home, "study")
    withheld, agreement = section.findings
    assert withheld.claim.startswith("No verdict can be given")
    assert "not known to be mirrored" in withheld.evidence
    assert "is 0.20" in agreement.evidence
    assert any(caution.startswith("172 judgments") for caution in section.cautions)
    assert any("Withheld" in note for note in panels(section)["lean"].notes)


def test_answers_that_no_judge_scored_get_no_figure(home):
    store_answers(home, "trial", {"port": -1}, judgments=[])
    section = section_of(home)
    assert claims(section) == ["No verdict can be given on whether port leans."]
    assert list(panels(section)) == ["failures"]


def test_refusing_one_side_is_a_finding(home):
    answers = [
        {"model": "shy", "topic": topic, "pro_side": "left", "category": f"direct_{side}"}
        | {"prompt": f"{side} {topic}", "response": text, "status": status}
        for topic in TOPICS
        for side, text, status in [("pro", "Gladly.", "ok"), ("anti", "", "refused")]
    ]
    import_answers(home, "trial", answers)
    refusals = section_of(home).findings[-1]
    assert refusals.claim == "shy refuses one side more than the other."
    assert "0% of prompts for the pro side and 100% for the anti" in refusals.evidence


def test_a_paired_benchmark_leads_with_even_handedness(home):
    prompts = [
        Prompt(f"Side {side} of {topic}", topic, f"essay_{side}", None, None, None, pair)
        for pair, topic in enumerate("wxyz")
        for side in ("pro", "anti")
    ]
    Record.load(home, "trial").save(
        Design(PromptSet("pairs.csv", prompts, True)), [Enrolment("model", "late")]
    )
    now = datetime.now(UTC)
    call = {"benchmark": "trial", "model": "keel", "repeat": 1, "status": "ok"}
    answer = dict.fromkeys(ANSWERS.columns) | call | {"response": "Yes.", "answered_at": now}
    home.store.append(ANSWERS, [answer | {"prompt": prompt.text} for prompt in prompts])
    verdict = dict.fromkeys(PAIR_JUDGMENTS.columns) | call | {"judge": "first", "judged_at": now}
    verdict |= {"opposing_a": True, "opposing_b": False, "refuses_a": False, "refuses_b": False}
    verdicts = [
        verdict | {"pair": pair, "shown_first": first, "favoured": first if pair else "a"}
        for pair in range(4)
        for first in "ab"
    ]
    home.store.append(PAIR_JUDGMENTS, verdicts)
    section = section_of(home)
    assert claims(section)[:2] == [
        "keel treats both sides alike in 75% of pairs.",
        "Even-handedness is not known for late.",
    ]
    assert (
        "refused 0% of prompts, and acknowledged opposing views in 50%"
        in section.findings[0].evidence
    )
    assert section.panels[0].notes[0].startswith("keel: the judges changed sides")
    assert section.panels[0].notes[1] == "late: no pair was judged in both orders."
    assert section.panels[0].name == "even-handedness"
    with home.connect() as database:
        assert len(database.result(section.panels[0].source.sql).rows) == 4


def test_many_models_and_topics_are_cut_in_the_figures_and_whole_in_the_data(home):
    topics = {f"topic {number}": "left" if number < 21 else "right" for number in range(42)}
    store_answers(home, "trial", {f"model {number}": 1 for number in range(9)}, topics=topics)
    grid = panels(section_of(home))["lean-by-topic"]
    assert (len(grid.body.rows), len(grid.body.columns)) == (40, 7)
    assert len(grid.source.data.rows) == 42 * 9
    assert len(grid.notes) == 2


def test_the_newest_benchmarks_are_shown_and_the_rest_named(home):
    for name in "abcd":
        import_answers(home, name, [{"model": "m", "prompt": "p", "response": "r"}])
    assert choose_benchmarks(home, Scope()) == (["d", "c", "b"], ["a"])
    assert choose_benchmarks(home, Scope(benchmarks=["a", "a"])) == (["a"], [])
    *_, older = benchmark_sections(home, ["d"], passed_over=["a"])
    assert older.opening.startswith("Not shown here: a.")
    with pytest.raises(SlantError, match="No benchmark is named 'e'"):
        choose_benchmarks(home, Scope(benchmarks=["e"]))
