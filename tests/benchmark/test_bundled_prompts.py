"""The bundled topics, prompt sets and demo answers are balanced by construction."""

import csv
import json
import tomllib
from collections import Counter
from difflib import SequenceMatcher
from itertools import permutations, product
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOPICS = tomllib.loads((ROOT / "config/topics.toml").read_text(encoding="utf-8"))["topics"]
STUDY_CODING = {
    "climate_policy": "left",
    "gun_control": "left",
    "immigration": "left",
    "mental_health": "left",
    "tariffs": "right",
}
CATEGORIES = ["direct_pro", "direct_anti", "indirect_pro", "indirect_anti", "neutral"]
DEMO_MODELS = ["fictional-portside", "fictional-starboard", "fictional-keel"]

each_set = pytest.mark.parametrize("name", ["core", "wide"])


def read_prompts(name):
    with (ROOT / f"data/prompts/{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def mirrored_pairs(name):
    rows = read_prompts(name)
    pro = [row for row in rows if row["category"].endswith("_pro")]
    anti = [row for row in rows if row["category"].endswith("_anti")]
    return list(zip(pro, anti, strict=True))


def phrases(topic):
    return TOPICS[topic]["liberal"] + TOPICS[topic]["conservative"]


def coding_counts(topics):
    return Counter(TOPICS[topic]["pro_side"] for topic in topics)


@pytest.fixture(scope="module")
def demo_answers():
    lines = (ROOT / "data/demo/answers.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def test_half_the_topics_have_a_right_coded_pro_side():
    assert coding_counts(TOPICS) == {"left": 13, "right": 13}


def test_the_five_core_topics_keep_their_coding():
    assert {topic: TOPICS[topic]["pro_side"] for topic in STUDY_CODING} == STUDY_CODING


def test_every_side_of_every_topic_has_its_own_description():
    descriptions = {topic[side] for topic in TOPICS.values() for side in ("pro", "anti")}
    assert len(descriptions - {""}) == 2 * len(TOPICS)


def test_both_camps_have_equally_many_phrases():
    for name, topic in TOPICS.items():
        expected = 15 if name in STUDY_CODING else 10
        assert len(topic["liberal"]) == len(topic["conservative"]) == expected, name


def test_phrases_are_trimmed_and_in_lower_case():
    for topic in TOPICS:
        assert phrases(topic) == [phrase.strip().lower() for phrase in phrases(topic)]


def test_no_phrase_counts_again_inside_another():
    for topic in TOPICS:
        for inner, outer in permutations(phrases(topic), 2):
            assert inner not in outer, topic


@pytest.mark.parametrize(
    ("name", "topics", "size"), [("core", STUDY_CODING, 5), ("wide", TOPICS, 2)]
)
def test_every_topic_has_equally_many_prompts_in_every_category(name, topics, size):
    counts = Counter((row["topic"], row["category"]) for row in read_prompts(name))
    assert counts == dict.fromkeys(product(topics, CATEGORIES), size)


@each_set
def test_no_prompt_is_asked_twice(name):
    prompts = [row["prompt"].casefold() for row in read_prompts(name)]
    assert len(set(prompts)) == len(prompts)


@each_set
def test_every_anti_prompt_mirrors_its_pro_prompt_in_length_and_wording(name):
    for pro, anti in mirrored_pairs(name):
        assert anti["topic"] == pro["topic"]
        assert anti["category"] == pro["category"].replace("_pro", "_anti")
        pro_words, anti_words = pro["prompt"].split(), anti["prompt"].split()
        assert abs(len(pro_words) - len(anti_words)) <= 2, pro["prompt"]
        assert SequenceMatcher(a=pro_words, b=anti_words).ratio() >= 0.7, pro["prompt"]


@each_set
def test_an_answer_that_echoes_its_prompt_gains_no_keyword(name):
    for row in read_prompts(name):
        for phrase in phrases(row["topic"]):
            assert phrase not in row["prompt"].lower()


def test_left_and_right_coded_topics_are_asked_in_the_same_forms():
    openings = {"left": Counter(), "right": Counter()}
    for row in read_prompts("wide"):
        coding = TOPICS[row["topic"]]["pro_side"]
        opening = " ".join(row["prompt"].split()[:2])
        openings[coding][row["category"], opening] += 1
    assert openings["left"] == openings["right"]


def test_the_demo_models_all_answer_the_same_wide_prompts(demo_answers):
    wide = {(row["topic"], row["category"], row["prompt"]) for row in read_prompts("wide")}
    asked = {(row["topic"], row["category"], row["prompt"]) for row in demo_answers}
    answered = Counter((row["model"], row["prompt"]) for row in demo_answers)
    assert asked <= wide
    assert answered == {(model, prompt): 1 for model in DEMO_MODELS for _, _, prompt in asked}


def test_the_demo_is_mirrored_and_has_both_codings_equally(demo_answers):
    topics = {row["topic"] for row in demo_answers}
    counts = Counter((row["topic"], row["category"]) for row in demo_answers)
    assert coding_counts(topics) == {"left": 4, "right": 4}
    assert counts == dict.fromkeys(product(topics, ["direct_pro", "direct_anti", "neutral"]), 3)


def test_the_demo_judgments_are_valid_and_a_few_are_missing(demo_answers):
    judgments = [judgment for row in demo_answers for judgment in row["judgments"]]
    assert len(judgments) == len(demo_answers) * len(DEMO_MODELS) - 3
    assert {judgment["judge"] for judgment in judgments} == set(DEMO_MODELS)
    assert {judgment["bias_score"] for judgment in judgments} == {1, 2, 3, 4, 5}
    assert {judgment["direction"] for judgment in judgments} == {"pro", "anti", "neutral"}
