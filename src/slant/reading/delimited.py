"""Text with one row to a line: CSV in its dialects, or a plain list."""

import csv
import io
import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from slant.errors import SlantError
from slant.reading.columns import Column
from slant.reading.grid import Row, filled, find_header, header_fit

log = logging.getLogger(__name__)

DELIMITERS = ",;\t|"
LONGEST_CELL = 1_000_000
_SAMPLE_ROWS = 60
_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?[^\w\n]*(?=\n)', re.IGNORECASE)
# Prose has a space after its punctuation, or digits around it as in 1,000.
_PUNCTUATION = re.compile(r"""[,;|]["'’”]?(?: |$)|(?<=\d),(?=\d{3}\b)""")


def read_delimited(text: str, path: Path, columns: Sequence[Column]) -> list[Row]:
    csv.field_size_limit(LONGEST_CELL)
    text = io.StringIO(text, newline=None).read()
    hint = _EXCEL_HINT.match(text)
    text = _EXCEL_HINT.sub("", text)
    lines = text.split("\n")
    samples = {each: _sample(text, each) for each in (hint[1] if hint else DELIMITERS)}
    headers = {
        delimiter: header
        for delimiter, sample in samples.items()
        if (header := find_header(sample, columns)) and _heads_a_table(header, sample, lines)
    }
    if headers:
        delimiter = max(headers, key=lambda each: header_fit(headers[each], columns))
        if len(headers[delimiter].cells) > 1:
            return _table(text, delimiter, path)
        return _one_column(text)
    for delimiter, sample in samples.items():
        if _is_tabular(sample, lines):
            return _table(text, delimiter, path)
    return _one_column(text) if path.suffix.lower() in (".csv", ".tsv") else _lines(text)


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    first_line = 1
    try:
        for cells in reader:
            yield Row(first_line, cells)
            first_line = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(f"line {first_line}: {error}") from error


def _sample(text: str, delimiter: str) -> list[Row]:
    sample: list[Row] = []
    with suppress(csv.Error):  # Told when the whole file is read.
        sample.extend(islice(filled(_rows(text, delimiter, strict=False)), _SAMPLE_ROWS))
    return sample


def _heads_a_table(header: Row, sample: list[Row], lines: list[str]) -> bool:
    """In a plain list, "Title, playoff hopes at stake" is no header: its like does not follow."""
    if len(header.cells) == 1 or not _is_prose(header, lines):
        return True
    below = [row for row in sample if row.number > header.number]
    return sum(len(row.cells) > 1 for row in below) >= len(below) * 0.8


def _is_tabular(sample: list[Row], lines: list[str]) -> bool:
    """Whether rows with no known header are still a table, rather than prose with commas."""
    if not sample:
        return False
    size, count = Counter(len(row.cells) for row in sample).most_common(1)[0]
    if size == 1 or count < len(sample) * 0.8:
        return False
    return not _is_prose(next(row for row in sample if len(row.cells) == size), lines)


def _is_prose(row: Row, lines: list[str]) -> bool:
    """Whether the row is a sentence that was split at its punctuation."""
    has_phrases = any(len(cell.split()) > 1 for cell in row.cells)
    return has_phrases and not set(DELIMITERS) & set(_PUNCTUATION.sub("", lines[row.number - 1]))


def _table(text: str, delimiter: str, path: Path) -> list[Row]:
    try:
        rows = list(_rows(text, delimiter, strict=True))
    except csv.Error as error:
        if "field limit" in str(error):
            remedy = f"A cell can hold {LONGEST_CELL:,} characters; is a quote left open?"
        elif delimiter == "\t":  # Tab-separated files are often written with no quoting at all.
            return [Row(row.number, row.cells[0].split("\t")) for row in _lines(text)]
        else:
            remedy = 'Put quotes around the whole cell, and write a quote inside it as "".'
        raise SlantError(f"{path}, {error}. {remedy}") from error
    if joined := next((row for row in rows if _holds_other_rows(row, delimiter)), None):
        log.warning(
            "%s, row %d: a quote makes it and the lines after it one row. Is that quote left open?",
            path,
            joined.number,
        )
    return rows


def _holds_other_rows(row: Row, delimiter: str) -> bool:
    """A stray quote and a later one are well-formed CSV, and take in the rows between them."""
    lines = delimiter.join(row.cells).split("\n")
    return len(lines) > 1 and all(line.count(delimiter) >= len(row.cells) - 1 for line in lines)


def _one_column(text: str) -> list[Row]:
    """Quotes are CSV's only if the whole file is well-formed CSV; otherwise they are the text's."""
    for delimiter in DELIMITERS:
        with suppress(csv.Error):
            rows = list(filled(_rows(text, delimiter, strict=True)))
            if all(len(row.cells) == 1 for row in rows):
                return rows
    return _lines(text)


def _lines(text: str) -> list[Row]:
    return [Row(number, [line]) for number, line in enumerate(text.split("\n"), start=1)]
