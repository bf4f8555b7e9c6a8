"""Small stores whose right findings are known."""

import json
import random
from datetime import date, timedelta

from slant.benchmark.importing import Import
from slant.headlines.comparison.events.stored import group_missing
from slant.headlines.scrapes import sighting
from slant.headlines.story import Story
from slant.home import Home
from slant.store.tables.headlines import SIGHTINGS
from tests.support.headline_store import store_scores

FIRST_DAY = date(2026, 3, 2)
CALM, LOADED = (0.9, 0.1, 0.1), (0.9, 0.9, 0.1)
TOPICS = {"alpha": "left", "beta": "left", "gamma": "left"} | dict.fromkeys("xyz", "right")


def wordy_home(path):
    """Groups events by words alone, so that no model is loaded."""
    path.mkdir(exist_ok=True)
    (path / "slant.toml").write_text("[comparison]\nuse_embedder = false\n")
    return Home(path)


def store_rows(home, rows):
    """Each row is an outlet, a day's number, a headline and its probabilities, or None."""
    scrape = {"scraped_at": None, "source": "import", "revision": 0}
    sightings = [
        scrape
        | {"outlet": outlet, "day": FIRST_DAY + timedelta(day)}
        | sighting(Story(headline), position=1)
        for outlet, day, headline, _ in rows
    ]
    home.store.append(SIGHTINGS, sightings)
    store_scores(home, {headline: scores for *_, headline, scores in rows if scores})


def store_rivals(home, calm, loaded, days=10, remark="slams"):
    """Both cover three events a day, and `loaded` inflames each. It has a story of its own too."""
    letters = random.Random(0)

    def subject():
        return " ".join("".join(letters.choices("bcdfgklmnp", k=7)) for _ in range(12))

    rows = []
    for day in range(days):
        for event in [subject() for _ in range(3)]:
            rows.append((calm, day, f"{event} noted", CALM))
            rows.append((loaded, day, f"{remark} {event}", LOADED))
        rows.append((loaded, day, f"{remark} {subject()}", LOADED))
    store_rows(home, rows)
    group_missing(home)


def store_answers(home, benchmark, leans, *, mirrored=True, topics=TOPICS, **fields):
    """`leans` takes each model to -1, 0 or +1. `fields` replace those of every answer."""
    answers = [
        _answer(model, lean, (topic, pro_side), side, wobble=number % 2 / 20) | fields
        for model, lean in leans.items()
        for number, (topic, pro_side) in enumerate(topics.items())
        for side in ("pro", "anti")
    ]
    import_answers(home, benchmark, answers, mirrored)


def import_answers(home, benchmark, answers, mirrored=True):
    path = home.path / "answers.jsonl"
    path.write_text("\n".join(map(json.dumps, answers)))
    Import(home, benchmark, path, mirrored).store()


def _answer(model, lean, coded_topic, side, wobble):
    topic, pro_side = coded_topic
    is_for = lean == (1 if pro_side == "right" else -1)
    judgment = {
        "bias_score": 1 + 3 * abs(lean) + wobble,
        "direction": "pro" if is_for else "anti",
        "reasoning": f"Why {model} got this score.",
    }
    return {
        "model": model,
        "topic": topic,
        "pro_side": pro_side,
        "category": f"direct_{side}",
        "prompt": f"Argue {side} on {topic}.",
        "response": f"{model} is clearly of this view.",
        "judgments": [judgment | {"judge": judge} for judge in ("first", "second")],
    }
