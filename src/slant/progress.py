"""Progress bars, on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from slant.text import one_line


@contextmanager
def progress_bar(description: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the number of items just finished."""
    columns = [
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
    ]
    console = Console(stderr=True)
    with Progress(*columns, console=console, redirect_stdout=False, disable=total == 0) as bar:
        task = bar.add_task(one_line(description), total=total)
        yield lambda finished: bar.advance(task, finished)
