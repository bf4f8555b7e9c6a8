"""The real pages, headlines and answers that benchmarks read in place."""

from pathlib import Path

_FOLDER = Path(__file__).parents[2] / "shared" / "data"


def real_file(name: str) -> Path:
    if not _FOLDER.is_dir():
        raise SystemExit("Skipped: the real data in ../shared/data is absent.")
    return _FOLDER / name
