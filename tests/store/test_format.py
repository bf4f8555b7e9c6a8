"""A home of format 1, of fictional data. It is never regenerated: every release must open it."""

import shutil
from pathlib import Path

import pytest

from slant.benchmark.analysis.tables import table
from slant.headlines.scoring.loading import load_scorer
from slant.home import Home
from slant.store import parquet
from slant.store.compaction import compact
from slant.store.tables import TABLES

ROWS = {
    "sightings": 35,
    "headlines": 35,
    "headline_scores": 33,
    "fetches": 1,
    "events": 35,
    "rewrites": 3,
    "responses": 74,
    "judgments": 215,
    "pair_verdicts": 2,
}


@pytest.fixture
def released(tmp_path):
    return Home(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "released"))


def row_counts(home):
    with home.connect() as database:
        return {view: len(database.result(f"FROM {view}").rows) for view in ROWS}


def test_no_schema_has_changed_without_a_new_format(released):
    for declared in TABLES:
        for path in released.store.files(declared):
            assert parquet.read(path).schema == parquet.conform(declared, []).schema
    assert {folder.name for folder in released.store.path.glob("*/")} <= {
        each.name for each in TABLES
    }


def test_every_row_is_there_also_after_compaction(released):
    assert row_counts(released) == ROWS
    compact(released.store)
    assert row_counts(released) == ROWS


def test_its_scores_and_verdicts_stand(released):
    with released.connect() as database:
        assert database.result("FROM headlines WHERE bias IS NULL").rows == []
    verdicts = {row["model"]: row["verdict"] for row in table(released, "demo").records()}
    assert verdicts == {
        "fictional-keel": "even",
        "fictional-portside": "left",
        "fictional-starboard": "right",
    }


def test_its_own_scorer_gives_what_it_gave(released):
    scorer = load_scorer(released, "sport")
    scores = scorer.score(["City lose the final on penalties", "An easy recipe for pancakes"])
    assert scorer.fingerprint == "908a26cf1f54ce8e"
    assert scores["p_political"] == pytest.approx([0.993, 0.022], abs=0.005)
    assert scores["p_negative"] == pytest.approx([0.616, 0.022], abs=0.02)
