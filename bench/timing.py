"""Times a whole command, as its user waits for it."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS = 0.1


class Timing(NamedTuple):
    seconds: float
    peak_mb: int
    """Of the command and every process that it started, together."""
    printed: str


def timed(*command, **options) -> Timing:
    """`options` are Popen's. A command that fails ends the benchmark."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    started, peak = time.perf_counter(), 0
    with (
        psutil.Popen([str(word) for word in command], **pipes, **options) as process,
        ThreadPoolExecutor(1) as waiter,
    ):
        ended = waiter.submit(process.communicate)
        while not wait([ended], _SAMPLE_SECONDS).done:
            peak = max(peak, resident_bytes(process))
        seconds = time.perf_counter() - started
    printed, errors = ended.result()
    if process.returncode:
        sys.exit(f"{command} failed:\n{printed}{errors}")
    return Timing(seconds, round(peak / 1e6), printed)


def timed_slant(home, *arguments, **options) -> Timing:
    return timed(sys.executable, "-P", "-m", "slant", "--home", home, *arguments, **options)


def resident_bytes(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    return 0


def without_accounts() -> dict[str, str]:
    """The environment, less what could lead to a real home, server or paid account."""
    prefixes = ("SLANT_", "PREFECT_", "OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_", "INSPECT_")
    return {name: value for name, value in os.environ.items() if not name.startswith(prefixes)}
