"""Spreadsheets and Parquet. Both are compressed, so their unpacked size is checked first."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from slant.errors import SlantError
from slant.reading.columns import Column
from slant.reading.grid import Row, filled, find_header
from slant.reading.size import check_size

MOST_CELLS = 50_000_000


def read_spreadsheet(data: bytes, path: Path, columns: Sequence[Column]) -> list[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), path)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in workbook.sheet_names
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise SlantError(f"{path} cannot be read as a spreadsheet: {error}.") from error
    grids = {
        name: list(filled(Row(number, cells) for number, cells in enumerate(sheet, start=1)))
        for name, sheet in sheets.items()
    }
    fitting = [name for name, grid in grids.items() if find_header(grid, columns)]
    fitting = fitting or [name for name, grid in grids.items() if grid]
    if len(fitting) > 1:
        raise SlantError(
            f"{path} has several sheets that could be meant ({', '.join(fitting)}). "
            "Save the one that you want as a file of its own."
        )
    return grids[fitting[0]] if fitting else []


def read_parquet(data: bytes, path: Path) -> list[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        about = file.metadata
        check_size(
            sum(about.row_group(i).total_byte_size for i in range(file.num_row_groups)), path
        )
        if about.num_rows * about.num_columns > MOST_CELLS:
            raise SlantError(f"{path} holds more than {MOST_CELLS:,} cells. Split it.")
        table = file.read()
        cells = zip(*(column.to_pylist() for column in table.columns), strict=True)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise SlantError(f"{path} cannot be read as Parquet: {error}") from error
    return [Row(0, table.column_names), *(Row(number, row) for number, row in enumerate(cells, 1))]
