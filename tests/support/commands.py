"""Runs `slant` as a user would."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import psutil


@dataclass
class Slant:
    home: Path
    env: dict = field(default_factory=dict)
    wrapper: tuple = ()
    """A command to run slant under."""

    def __call__(self, *arguments, status=0, **options):
        """Runs a command to its end. `status=None` accepts any exit status."""
        with self.start(*arguments, **options) as process:
            try:
                stdout, stderr = process.communicate(timeout=240)
            finally:
                process.kill()
        assert "Traceback" not in stderr, stderr
        assert status is None or process.returncode == status, stderr
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def start(self, *arguments, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [*self.wrapper, sys.executable, "-P", "-m", "slant", *map(str, arguments)],
            env={**os.environ, "SLANT_HOME": str(self.home), **self.env},
            text=True,
            **(pipes | options),
        )

    def rows(self, *arguments, **options):
        """A command's table, as a list of dicts."""
        return json.loads(self(*arguments, "--format", "json", **options).stdout)

    def configure(self, toml):
        self.home.mkdir(parents=True, exist_ok=True)
        (self.home / "slant.toml").write_text(toml)


def eventually(condition, seconds=90):
    """Waits for `condition()` to be true, and returns its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.1)
    return value


def stop(process, how):
    """Signals a command, and returns its exit status once all that it started has gone too."""
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(how)
    status = process.wait(30)
    eventually(lambda: not any(map(_is_alive, children)), seconds=30)
    return status


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
