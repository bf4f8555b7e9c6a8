"""`slant benchmark import`."""

from pathlib import Path

import click

from slant.cli.benchmark_run import mirrored_option
from slant.cli.options import EXISTING_FILE
from slant.cli.output import format_option, show_outcome
from slant.log import quietly


@click.command("import")
@click.argument("name")
@click.argument("file", type=EXISTING_FILE)
@mirrored_option
@format_option
def import_answers(name: str, file: Path, mirrored: bool, output_format: str) -> None:
    """Store and measure answers that were collected elsewhere.

    FILE has the columns model, prompt and response, and may have topic, category and judgments.
    No API is called.
    """
    from slant.benchmark.importing import Import
    from slant.flows.runtime import prefect_session
    from slant.home import Home

    home = Home.locate()
    with quietly():
        Import(home, name, file, mirrored)
    with prefect_session(home) as session:
        from slant.flows.benchmark_import import import_benchmark

        path = str(file.resolve())
        show_outcome(lambda: session.run(import_benchmark, name, path, mirrored), output_format)
