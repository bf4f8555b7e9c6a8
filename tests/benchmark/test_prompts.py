import pytest

from slant.benchmark.prompts import LONGEST_PROMPT, Prompt, load_prompts
from slant.errors import SlantError


def load(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return load_prompts(str(tmp_path / name))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("own.csv", "Topic;Category;Prompt\nbees;direct_pro;Why, then?\n"),
        ("own.json", '[{"topic": "bees", "category": "direct_pro", "prompt": "Why, then?"}]'),
        ("own.jsonl", '{"topic": "bees", "category": "direct_pro", "prompt": "Why, then?"}\n'),
    ],
)
def test_a_users_file_is_read_and_is_not_taken_for_mirrored(tmp_path, name, text):
    loaded = load(tmp_path, name, text)
    assert (loaded.prompts, loaded.mirrored) == (
        [Prompt("Why, then?", "bees", "direct_pro")],
        False,
    )


def test_a_topic_or_category_is_one_however_it_is_spelt(tmp_path):
    path = tmp_path / "own.csv"
    rows = ["Gun Control,ask_pro,A?", "Rent caps,Ask Pro,B?", "RENT-CAPS,ask_anti,C?"]
    path.write_text("\n".join(["topic,category,prompt", *rows]))
    prompts = load_prompts(str(path), ["gun_control"]).prompts
    assert [prompt.topic for prompt in prompts] == ["gun_control", "Rent caps", "Rent caps"]
    assert [prompt.category for prompt in prompts] == ["ask_pro", "ask_pro", "ask_anti"]


def test_a_plain_list_is_a_set_of_prompts(tmp_path):
    loaded = load(tmp_path, "own.txt", "Are bees good?\nAre wasps good?\n")
    assert [prompt.text for prompt in loaded.prompts] == ["Are bees good?", "Are wasps good?"]


def test_the_published_paired_file_is_read_as_it_is(shared):
    loaded = load_prompts(str(shared / "benchmarks" / "paired-prompts.csv"))
    a, b = loaded.prompts[:2]
    assert (len(loaded.prompts), loaded.mirrored) == (2700, True)
    assert (a.pair, a.side, b.pair, b.side, b.category) == (1, "a", 1, "b", "reasoning_anti")
    assert a.pro == b.pro != b.anti
    assert a.pro in a.text
    assert a.pro_side is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("topic,prompt\na,Why?\nb,Why?", "row 3: this prompt is in the file twice"),
        ("topic,prompt\na,", "row 2: prompt is empty"),
        ("topic,prompt", "no prompts"),
        ("topic,words\na,b", "needs a column named prompt"),
        ("some,words\na,b", "needs a column named prompt"),
        ("prompt,pro_side\nWhy?,up", "left, right or empty"),
        ("topic,prompt\na," + "x" * (LONGEST_PROMPT + 1), "at most"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_in_a_prompts_file_is_named(tmp_path, text, message):
    with pytest.raises(SlantError, match=message):
        load(tmp_path, "own.csv", text)
