import random
from collections import defaultdict

import pytest

from slant.headlines.comparison.axis import Axis
from slant.headlines.comparison.selection import Selection
from slant.store.tables.benchmark import ANSWERS, PROMPTS
from tests.support.headline_store import store_headlines
from tests.support.two_outlets import day

PHRASES = ["death tax", "estate tax"]


def store_outlet(home, outlet, share_of_second, size=100):
    draw = random.Random(outlet)
    texts = [f"{PHRASES[n < share_of_second * size]}, {outlet}{n}" for n in range(size)]
    draw.shuffle(texts)
    for number in range(5):
        store_headlines(home, outlet, day(number), texts[number::5])


def store_answers(home, responses):
    rows = [
        defaultdict(lambda: None, benchmark="trial", prompt=f"p{n}", topic=f"t{n}", repeat=1)
        for n in range(6)
    ]
    home.store.append(PROMPTS, rows)
    for model, response in responses.items():
        answer = {"model": model, "status": "ok", "response": response}
        home.store.append(ANSWERS, [row | answer for row in rows])


def learn(home):
    with home.connect() as database:
        axis = Axis(database, Selection("a", "b"))
    return axis, {row["name"]: row for row in axis.table().records()}


def test_outlets_and_models_are_placed_by_the_phrases_they_share_with_each_anchor(home):
    for outlet, share in {"a": 0.1, "b": 0.9, "middle": 0.5, "near_b": 0.7}.items():
        store_outlet(home, outlet, share)
    store_headlines(home, "tiny", day(0), ["Death tax"])
    short = "End the death tax."
    store_answers(home, {"short": short, "long": f"{short} Some other prose. " * 9, "mute": "Hm."})
    axis, rows = learn(home)
    assert axis.accuracy.value == pytest.approx(0.9)
    assert (rows["a"]["position"], rows["b"]["position"]) == (-1, 1)
    assert rows["middle"]["low"] < 0 < rows["middle"]["high"]
    assert rows["near_b"]["position"] == pytest.approx(0.5, abs=0.05)
    assert rows["long"]["position"] == pytest.approx(rows["short"]["position"])
    assert rows["short"]["position"] < -1
    assert rows["mute"]["position"] is None
    assert "tiny" not in rows
    assert "1 outlet with fewer" in axis.notes()[0]


def test_outlets_that_are_worded_alike_give_no_scale(home):
    for outlet in ("a", "b", "other"):
        store_outlet(home, outlet, 0.5)
    axis, rows = learn(home)
    assert rows["other"]["position"] is None
    assert "do not reliably tell a from b" in axis.findings()[0]


def test_a_story_that_stays_up_and_is_reworded_cannot_vouch_for_itself(home):
    for outlet in "ab":
        for number in range(10):
            stories = [
                (f"{outlet}{n}x {outlet}{n}y, update {number}", f"https://{outlet}.example/{n}")
                for n in range(30)
            ]
            store_headlines(home, outlet, day(number), stories)
    axis, _ = learn(home)
    assert not axis.separates
    assert axis.accuracy.value == pytest.approx(0.5, abs=0.1)
