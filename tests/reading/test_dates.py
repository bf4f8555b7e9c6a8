from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from slant.errors import SlantError
from slant.reading.columns import Column
from slant.reading.table import read_table

NEW_YORK = ZoneInfo("America/New_York")


def dates(tmp_path, *cells, order=None):
    path = tmp_path / "dates.tsv"
    path.write_text("id\tdate\n" + "".join(f"1\t{cell}\n" for cell in cells))
    return read_table(path, [Column("date")]).dates("date", NEW_YORK, order)


@pytest.mark.parametrize(
    "spelling",
    [
        "2025-03-14",
        "2025/3/14",
        "20250314",
        "14/03/2025",
        "3/14/25",
        "14.03.2025",
        "14-03-2025",
        "March 14, 2025",
        "14 Mar 2025",
        "14-Mar-25",
        "Friday, March 14th 2025",
        "45730",
    ],
)
def test_the_usual_spellings_give_the_same_day(tmp_path, spelling):
    assert dates(tmp_path, spelling) == [date(2025, 3, 14)]


@pytest.mark.parametrize(
    "spelling",
    [
        "2025-03-15T01:30:00Z",
        "2025-03-14 21:30",
        "3/14/2025 9:30 PM",
        "Fri, 14 Mar 2025 18:30:00 PDT",
        "1742002200",
        "1742002200.0",
        "45730.8958333333",
        "March 14, 2025, 9:30 p.m. ET",
        "2025-03-15 10:30 GMT+9",
        "Fri Mar 14 2025 21:30:00 GMT-0400 (Eastern Daylight Time)",
    ],
)
def test_a_time_is_read_into_the_configured_zone(tmp_path, spelling):
    [moment] = dates(tmp_path, spelling)
    assert moment == datetime(2025, 3, 14, 21, 30, tzinfo=NEW_YORK)
    assert moment.day == 14


def test_one_date_settles_the_order_of_the_others(tmp_path):
    assert dates(tmp_path, "03/04/2025", "25/04/2025")[0] == date(2025, 4, 3)
    assert dates(tmp_path, "03/04/2025", "04/25/2025")[0] == date(2025, 3, 4)


def test_an_ambiguous_date_names_the_option_that_settles_it(tmp_path):
    with pytest.raises(SlantError, match=r"row 2: .*'03/04/2025'.*--date-order"):
        dates(tmp_path, "03/04/2025")
    assert dates(tmp_path, "03/04/2025", order="dmy") == [date(2025, 4, 3)]


@pytest.mark.parametrize(
    "cell", ["March 2025", "14 March", "soon", "2025-02-30", "7", "25-03-14", "250314", "3/4, 2025"]
)
def test_a_partial_date_is_not_completed_by_guesswork(tmp_path, cell):
    with pytest.raises(SlantError, match="row 2"):
        dates(tmp_path, cell)
