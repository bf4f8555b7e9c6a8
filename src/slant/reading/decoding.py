"""Bytes as people save them, turned into text."""

from pathlib import Path

from charset_normalizer import from_bytes

from slant.errors import SlantError

# Left to choose among all encodings, the library garbles short Windows-1252 files.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, path: Path) -> str:
    match = from_bytes(
        data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise SlantError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match)
