"""`slant benchmark stats`."""

from pathlib import Path

import click

from slant.cli.options import EXISTING_FILE
from slant.cli.output import format_option, show
from slant.errors import suggestion
from slant.log import tell
from slant.result import Result
from slant.text import one_line

_REMARKS = ("reason", "note")
# The tables that need a second input, and the option that gives it.
_NEEDS = {"change": "--against", "corrected": "--labels"}
_EMPTY_WITHOUT = {
    "agreement": "an answer that two judges scored",
    "anova": "an answer with a valid judgment",
    "differences": "two models",
    "judges": "a judge",
    "own-family": "a judge",
    "pairs": "a paired prompt file",
    "refusals": "answers in mirrored categories, such as pro and anti; `failures` counts refusals",
}


@click.command()
@click.argument("name")
@click.option("--table", "table_name", metavar="TABLE", help="Which table. Default: lean.")
@click.option("--against", metavar="NAME", help="Another benchmark, for the table `change`.")
@click.option(
    "--labels", type=EXISTING_FILE, help="A labelled `sample` file, for the table `corrected`."
)
@format_option
def stats(
    name: str, table_name: str | None, against: str | None, labels: Path | None, output_format: str
) -> None:
    """Print one table of a benchmark's statistics.

    \b
    Lean:       lean, lean-by-topic, refusals, sensitivity, corrected
    Comparing:  differences (between models), change (from another benchmark)
    Judges:     judges, agreement, own-family
    Pairs:      pairs (even-handedness on a paired prompt file)
    Composite:  models, topics, categories, model-topics, model-categories, bands, anova
    Gaps:       failures
    """
    from slant.benchmark.analysis.comparisons import change_table
    from slant.benchmark.analysis.study import open_study
    from slant.benchmark.analysis.tables import TABLES
    from slant.home import Home

    given = {"change": against, "corrected": labels}
    chosen = _chosen_table(table_name, [key for key in given if given[key] is not None], [*TABLES])
    with open_study(Home.locate(), name) as study:
        if against is not None:
            result = change_table(study, against)
        elif labels is not None:
            from slant.benchmark.calibration.labelled_lean import corrected_table

            result = corrected_table(study, labels)
        else:
            result = TABLES[chosen](study)
    show_with_remarks(result, output_format)
    if not result.rows and chosen in _EMPTY_WITHOUT:
        tell(f"The table {chosen} needs {_EMPTY_WITHOUT[chosen]}.")


def show_with_remarks(result: Result, output_format: str) -> None:
    """In a printed table, long remarks go below it, once each. CSV and JSON keep the columns."""
    if output_format != "table":
        show(result, output_format)
        return
    records = result.records()
    columns = [name for name in result.columns if name not in _REMARKS]
    show(Result.from_records(columns, records), output_format)
    remarks = dict.fromkeys(record.get(name) for record in records for name in _REMARKS)
    for remark in filter(None, remarks):
        click.echo("\n" + one_line(f"{_subject(remark, result)}: {remark}."))


def _subject(remark: str, result: Result) -> str:
    """The rows that carry the remark, named by as few columns as tell them from the rest."""
    records = result.records()
    marked = [record for record in records if remark in map(record.get, _REMARKS)]
    if len(marked) == len(records) > 1:
        return "All"
    for width in (1, 2):
        keys = result.columns[:width]
        names = dict.fromkeys(tuple(record[key] for key in keys) for record in marked)
        if sum(tuple(row[:width]) in names for row in result.rows) == len(marked):
            break
    return ", ".join(" / ".join(name) for name in names)


def _chosen_table(asked: str | None, implied: list[str], plain: list[str]) -> str:
    chosen = asked or (implied[0] if implied else "lean")
    if chosen not in (*plain, *_NEEDS):
        hint = suggestion(chosen, [*plain, *_NEEDS])
        raise click.UsageError(f"No table is named {chosen!r}. {hint}")
    for name, option in _NEEDS.items():
        if (name in implied) != (name == chosen):
            raise click.UsageError(f"{option} and --table {name} go together, and with no other.")
    return chosen
