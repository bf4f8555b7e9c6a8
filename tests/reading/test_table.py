import csv
import io
import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slant.errors import SlantError
from slant.reading import size
from slant.reading.columns import HEADLINE, Column
from slant.reading.table import read_table

COLUMNS = [HEADLINE, Column("outlet", required=False)]
HEADLINES = ['Café’s "best" year, so far; costs €200m', "NA", "null", "=1+1", "#1 fan | 2024"]
ROWS = [["Daily Example", headline] for headline in HEADLINES]


def delimited(rows, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return buffer.getvalue()


def read(folder, content, name="file.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(path, COLUMNS, plain_list=True)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
            for cell in sheet[sheet.max_row]:
                cell.data_type = "s" if cell.value else cell.data_type
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def parquet(**columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer)
    return buffer.getvalue()


TABLE = [["outlet", "headline"], *ROWS]
CLEAN = delimited(TABLE)
RECORDS = [{"Outlet": outlet, "Headline": headline} for outlet, headline in ROWS]
SAVED = {
    "clean.csv": CLEAN,
    "semicolons.csv": delimited(TABLE, ";"),
    "tabs.txt": delimited(TABLE, "\t"),
    "excel-hint.csv": "sep=;\r\n" + delimited(TABLE, ";"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.txt": delimited(TABLE, "\t").encode("utf-16"),
    "windows.csv": CLEAN.encode("cp1252"),
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "empty-rows.csv": "\n" + CLEAN.replace("\n", "\n,\n\n"),
    "title.csv": "Headlines\nExported on Monday, by the desk\n\n" + CLEAN,
    "spaced-header.csv": delimited([[" OUTLET", "Head Line "], *ROWS]),
    "trailing-separators.csv": CLEAN.replace("\n", ",,\n"),
    "joined.csv": delimited([*TABLE[:3], TABLE[0], *TABLE[3:]]),
    "book.xlsx": workbook([["Notes"]], [["Our headlines"], [], *TABLE]),
    "table.parquet": parquet(outlet=["Daily Example"] * 5, headline=HEADLINES),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)) + "\n\n",
    "array.json": json.dumps(RECORDS, indent=1),
    "array-with-no-suffix": json.dumps(RECORDS, indent=1),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name):
    table = read(tmp_path, SAVED[name], name)
    assert table.texts("headline") == HEADLINES
    assert table.texts("outlet") == ["Daily Example"] * 5


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize("header", ["", "Headline\n"])
def test_a_typed_list_keeps_its_commas_and_quotes(tmp_path, name, header):
    lines = ['"Enough," says mayor', "Title, playoff hopes at stake", 'A 6" nail', "Up, up, away"]
    lines += ["Rain due", "Markets rise"]
    assert read(tmp_path, header + "\n".join(lines), name).texts("headline") == lines


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
def test_a_list_with_a_comma_in_every_line_is_no_table(tmp_path, name):
    lines = ["Rain due, again", "1,000 evacuated", "Markets rise, then fall"]
    assert read(tmp_path, "\n".join(lines), name).texts("headline") == lines


def test_a_short_table_with_a_footer_is_no_list(tmp_path):
    table = read(tmp_path, "outlet,headline\nA,Rain\nTotal: 1\n")
    assert table.optional_texts("headline") == ["Rain", None]


def test_rows_taken_in_by_a_stray_quote_are_pointed_out(tmp_path, caplog):
    read(tmp_path, 'outlet,headline\nA,"Two\nlines"\nB,"Rain\nC,Sun\nD,A nail of 6"\n')
    assert "row 4: a quote makes it and the lines after it one row" in caplog.text


def test_one_column_saved_by_a_spreadsheet_is_unquoted(tmp_path):
    content = delimited([["headline"], *([headline] for headline in HEADLINES)])
    assert read(tmp_path, content).texts("headline") == HEADLINES


def test_a_title_row_is_not_skipped_silently(tmp_path, caplog):
    caplog.set_level("INFO")
    read(tmp_path, "Our list\n" + CLEAN)
    assert "row 1: taken for a title" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "is empty"),
        ("a.txt", "Daily\tRain due in the north\nDaily\tSun out for all\n", "no column named"),
        ("a.csv", "date,story\n1,Rain\n2,Sun\n", "no column named headline; it has: date, story"),
        ("a.csv", "outlet,headline\nA,Rain\nB,Rain, then sun\n", "row 3: it has more cells"),
        ("a.csv", 'outlet,headline\nA,"Rain\nB,Sun\n', "line 2: unexpected end of data"),
        ("a.csv", "outlet,headline\nA,Rain\nB,\n", "row 3: headline is empty"),
        ("a.csv", "headline,Headline\nRain,Sun\n", "two columns for headline"),
        ("a.csv", "outlet,headline\nA," + "x" * 1_000_001, "1,000,000 characters"),
        ("a.jsonl", '{"headline": "Rain"}\n{"headline": ', "line 2 is not valid JSON"),
        ("a.jsonl", '{"headline": ["Rain"]}', "headline should be text"),
        ("a.json", "[" * 100_000, "nest 200 deep"),
        ("a.xlsx", workbook(TABLE, TABLE), "several sheets"),
        ("a.xlsx", b"PK\x03\x04 cut short", "cannot be read as a spreadsheet"),
        ("a.parquet", b"PAR1 cut short", "cannot be read as Parquet"),
        ("a.png", b"\x89PNG\0\0\0", "is not a table"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_trusted_is_refused_by_its_cause(tmp_path, name, content, message):
    with pytest.raises(SlantError, match=message):
        read(tmp_path, content, name).texts("headline")


def test_a_spreadsheet_is_refused_by_its_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(size, "LARGEST_FILE", 1_000_000)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2_000_000)
    with pytest.raises(SlantError, match="more than 1 MB"):
        read(tmp_path, buffer.getvalue(), "a.xlsx")


cells = st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from(',;"\t\n|'))


@given(
    st.lists(cells.map(str.strip).filter(bool), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_text_survives_a_round_trip(tmp_path_factory, headlines, delimiter, encoding):
    content = delimited([["outlet", "headline"], *(["A", text] for text in headlines)], delimiter)
    table = read(tmp_path_factory.mktemp("any"), content.encode(encoding))
    assert table.texts("headline") == headlines
