import csv
import io
import json
from datetime import date
from decimal import Decimal

import pytest

from slant.cli.text_table import as_table
from slant.export import as_csv, as_json
from slant.result import Result
from slant.text import file_name


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+cmd", "@SUM(A1)", "\t=1"])
def test_csv_holds_no_formula(text):
    assert list(csv.reader(io.StringIO(as_csv(Result([text], [[text]]))))) == [[f"'{text}"]] * 2


def test_csv_leaves_numbers_and_ordinary_text_alone():
    result = Result(list("abcde"), [[-0.25, "a = b,\r c", None, True, date(2026, 3, 14)]])
    assert as_csv(result) == 'a,b,c,d,e\n-0.25,"a = b,\r c",,true,2026-03-14\n'


def test_json_is_verbatim_and_valid():
    result = Result(["a", "a", "b", "c"], [["=1\x1b", float("nan"), Decimal("1.5"), [date.min]]])
    assert json.loads(as_json(result)) == [
        {"a": "=1\x1b", "a_": None, "b": 1.5, "c": ["0001-01-01"]}
    ]


def test_a_table_shows_markup_and_escape_codes_as_text():
    table = as_table(Result(["headline"], [["[bold]Hi[/] \x1b[2J\x9b\u202e"], ["007"]]))
    assert table.splitlines()[2:] == [r"[bold]Hi[/] \x1b[2J\x9b\u202e", "007"]


def test_a_table_wraps_to_the_terminal_and_loses_no_word():
    words = [f"word{number}" for number in range(40)]
    table = as_table(
        Result(["headline", "bias"], [[" ".join(words), 2], [None, None]]), terminal_width=50
    )
    assert max(map(len, table.splitlines())) <= 50
    assert set(words) <= set(table.split())


def test_names_become_distinct_file_names_that_stay_in_their_folder():
    names = ["../..", "a/b", "a-b", "A-B", 'it\'s "x"', "x" * 999, ""]
    files = {file_name(name) for name in names}
    assert len(files) == len(names)
    assert all(name.replace("-", "").isalnum() and len(name) < 60 for name in files)


def test_a_table_with_too_many_columns_for_the_terminal_is_shown_row_by_row():
    result = Result(["political", "inflammatory", "p"], [[True, False, 0.25], [None, True, 1e-5]])
    assert as_table(result, terminal_width=20).split("\n\n") == [
        "political     true\ninflammatory  false\np             0.250",
        "political\ninflammatory  true\np             1.0e-05\n",
    ]
