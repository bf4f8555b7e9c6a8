"""Time and peak memory of importing each real archive: `python -m bench.import_archives`.

The whole command is measured, on an empty home and with the Prefect server that it starts.
"""

from tempfile import TemporaryDirectory

from bench.real_data import real_file
from bench.timing import timed_slant

if __name__ == "__main__":
    for archive in sorted(real_file("headlines").glob("archive-*.csv")):
        with TemporaryDirectory() as home:
            for run in ("first", "again"):
                seconds, peak_mb, _ = timed_slant(home, "headlines", "import", archive)
                print(f"{archive.name}, {run}: {seconds:.1f} s, {peak_mb} MB with its server")
