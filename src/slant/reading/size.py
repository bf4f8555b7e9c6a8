"""The limit on the size of a user's file."""

from pathlib import Path
from typing import IO

from slant.errors import SlantError

LARGEST_FILE = 500_000_000


def check_size(size: int, path: Path) -> None:
    if size > LARGEST_FILE:
        raise SlantError(f"{path} holds more than {LARGEST_FILE // 10**6} MB. Split it.")


def read_whole(pipe: IO[bytes], path: Path) -> bytes:
    data = pipe.read(LARGEST_FILE + 1)
    check_size(len(data), path)
    return data
