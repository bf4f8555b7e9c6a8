"""`slant demo`"""

import shlex
import shutil
import sys
from pathlib import Path

import click

from slant.cli.output import show
from slant.log import tell
from slant.result import Result

HOME = "slant-demo"

_NEXT = """
The report is in {home}/report.html: open it in a browser. Then try:

  {slant} score "Senator slams rival's reckless plan" "Earthquake kills 40" --explain
  {slant} --home {home} sql most_slanted
  {slant} --home {home} headlines compare "Fictional Gazette" "Imaginary Post"
  {slant} --home {home} benchmark stats demo
  {slant} --home {home} sql --list

And on today's real headlines:

  {slant} headlines scrape
  {slant} serve"""


@click.command()
def demo() -> None:
    """Run both pipelines on a fictional sample, with no key.

    It always works in a home of its own, ./slant-demo, so your data is never mixed with the sample.
    """
    from slant.flows.runtime import prefect_session
    from slant.home import Home

    home = Home.locate(HOME)
    with prefect_session(home) as session:
        from slant.flows import demo as flow

        session.run(flow.demo)

    from slant.benchmark.analysis.tables import table
    from slant.report import write_report

    tell("Writing the report.")
    write_report(home, home.path / "report.html")
    click.echo("\nShare of headlines with each trait, in two fictional outlets:\n")
    with home.connect() as database:
        show(database.run("queries/outlet_rates"), "table")
    click.echo("\nLean of three fictional models, from -1 (left) to +1 (right):\n")
    lean = table(home, flow.BENCHMARK)
    show(Result.from_records(["model", "lean", "low", "high", "verdict"], lean.records()), "table")
    click.echo(_NEXT.format(home=HOME, slant=_program()))


def _program() -> str:
    """What to type: after `make run`, slant is not on the user's PATH."""
    beside_python = Path(sys.executable).with_name("slant")
    if beside_python.exists() and beside_python.is_relative_to(Path.cwd()):
        return shlex.quote(str(beside_python.relative_to(Path.cwd())))
    return "slant" if shutil.which("slant") else f"{shlex.quote(sys.executable)} -m slant"
