"""Time and peak memory of importing each real archive: `python -m bench.import_archives`.

The whole command is measured, on an empty home and with the Prefect server that it starts.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

ARCHIVES = Path(__file__).parents[2] / "shared" / "data" / "headlines"


def resident_bytes(command: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return sum(each.memory_info().rss for each in [command, *command.children(recursive=True)])
    return 0


def measure(archive: Path, home: str) -> str:
    arguments = [sys.executable, "-m", "slant", "--home", home, "headlines", "import", archive]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(arguments, stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            peak = max(peak, resident_bytes(command))
            time.sleep(0.05)
    if command.returncode:
        sys.exit(f"The import of {archive.name} failed.")
    return f"{time.perf_counter() - started:.1f} s, {peak / 1e6:.0f} MB with its server"


if __name__ == "__main__":
    if not ARCHIVES.is_dir():
        sys.exit("Skipped: the real data in ../shared/data is absent.")
    for path in sorted(ARCHIVES.glob("archive-*.csv")):
        with TemporaryDirectory() as folder:
            print(f"{path.name}: {measure(path, folder)}; again: {measure(path, folder)}")
