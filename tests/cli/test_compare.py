import csv
import io

import pytest

from tests.support.headline_store import store_headlines
from tests.support.two_outlets import day, store, story

NAME = "Post \x1b[31m"


@pytest.fixture
def stored(home, slant):
    slant.configure("[comparison]\nuse_embedder = false\n")
    store(home, [(o, n % 8, story(n, o == NAME)) for o in ("fox", NAME) for n in range(32)])


@pytest.mark.usefixtures("stored")
def test_compare_answers_at_a_glance_and_prints_names_as_text(slant):
    lines = slant("headlines", "compare", "Fox News", NAME).stdout.splitlines()
    assert lines[0].endswith("from 2026-03-01 to 2026-03-08, with 32 events matched between them.")
    loaded = [line for line in lines if line.startswith("inflammatory")]
    assert [line.endswith(r"Post \x1b[31m") for line in loaded] == [True, True]
    assert "\x1b" not in "".join(lines)


@pytest.mark.usefixtures("stored")
def test_csv_is_one_table_and_notes_go_to_stderr(slant):
    run = slant("headlines", "compare", "fox", NAME, "--to", "2026-03-01", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(run.stdout)))
    assert [(row["scope"], row["n_a"]) for row in rows] == [("all", "4")] * 3 + [
        ("matched", "4")
    ] * 3
    assert "that day alone" in run.stderr


def test_the_axis_has_its_accuracy_beside_it(home, slant):
    for outlet, phrase in (("a", "Death tax"), ("b", "Estate tax")):
        store_headlines(home, outlet, day(0), [f"{phrase}, {outlet}{n}" for n in range(30)])
    run = slant("headlines", "axis", "a", "b")
    assert "Likeness of wording, not ideology" in run.stdout
    assert "100.0% of held-out headlines" in run.stdout


def test_an_empty_home_gets_one_line(slant):
    run = slant("headlines", "compare", "fox", "cnn", status=1)
    assert run.stderr.count("\n") == 1
    assert "No headlines are stored yet" in run.stderr


def test_an_import_ends_with_its_events_grouped(slant, prefect_api, tmp_path):
    file = tmp_path / "headlines.csv"
    texts = "Freight train derails near Alder river", "Horror as freight train derails by the Alder"
    file.write_text(f"date,outlet,headline\n2026-03-01,a,{texts[0]}\n2026-03-02,b,{texts[1]}\n")
    slant("headlines", "import", file)
    (pair,) = slant.rows("headlines", "compare", "a", "b", "--table", "pairs")
    assert (pair["headline_a"], pair["headline_b"]) == texts
