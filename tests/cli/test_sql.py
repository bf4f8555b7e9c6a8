import json

import duckdb
import pyarrow.parquet as pq
import pytest

from slant.errors import SlantError
from slant.store import user_queries

QUERY = "SELECT '=1' AS text, DATE '2026-03-14' AS day, 0.5 AS rate"


def test_every_view_and_named_query_runs_on_an_empty_home(home):
    with home.connect() as database:
        listed = user_queries.catalogue().records()
        assert len(listed) > 10
        for entry in listed:
            assert entry["description"].startswith("One row"), entry
            rows = user_queries.answer(database, entry["name"]).rows
            assert not rows or entry["name"] in ("topics", "enabled_outlets"), entry
    assert list(home.path.iterdir()) == []


def test_a_pasted_statement_may_open_with_a_comment(slant):
    assert slant.rows("sql", f"-- One row.\n{QUERY};") == [
        {"text": "=1", "day": "2026-03-14", "rate": 0.5}
    ]
    assert "No such option" in slant("sql", "--lsit", status=2).stderr


def test_results_export_to_csv_json_and_parquet(home, tmp_path):
    with home.connect() as database:
        for name in ("it's.csv", "it's.json", "it's.parquet"):
            user_queries.export(database, QUERY, tmp_path / name)
    assert (tmp_path / "it's.csv").read_text() == "text,day,rate\n'=1,2026-03-14,0.5\n"
    assert json.loads((tmp_path / "it's.json").read_text())[0]["text"] == "=1"
    assert pq.read_table(tmp_path / "it's.parquet")["text"].to_pylist() == ["=1"]


def test_a_failed_export_leaves_the_old_file(home, tmp_path):
    (tmp_path / "out.parquet").write_text("old")
    with home.connect() as database, pytest.raises(SlantError):
        user_queries.export(database, "SELECT error('no')", tmp_path / "out.parquet")
    assert (tmp_path / "out.parquet").read_text() == "old"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("daily_rate", "Did you mean 'daily_rates'"),
        ("FROM headline", "Did you mean 'headlines'"),
        ("SELECT outlt FROM headlines", "outlet"),
        ("SELEC 1", "syntax error"),
        (" ; ", "empty"),
    ],
)
def test_a_mistake_is_told_with_its_remedy(home, query, message):
    with home.connect() as database, pytest.raises(SlantError, match=message):
        user_queries.answer(database, query)


def test_show_tables_lists_the_views(home):
    with home.connect() as database:
        assert "responses" in user_queries.answer(database, "SHOW TABLES").column("name")


def test_the_script_opens_the_views_without_slant(slant):
    connection = duckdb.connect()
    connection.execute(slant("sql", "--script").stdout)
    assert "p_political" in connection.sql("FROM headlines").columns
