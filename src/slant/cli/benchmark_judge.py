"""`slant benchmark check-judge` and `slant benchmark sample`."""

from pathlib import Path

import click

from slant.cli.benchmark_stats import show_with_remarks
from slant.cli.options import EXISTING_FILE, NEW_FILE
from slant.cli.output import format_option
from slant.errors import SlantError
from slant.log import tell


@click.command("check-judge")
@click.argument("file", type=EXISTING_FILE)
@click.option("--judge", "judges", multiple=True, metavar="P:ID", help="A judge. Repeatable.")
@click.option(
    "--verdicts",
    type=EXISTING_FILE,
    help="Stored verdicts, with the columns id, judge and verdict. No judge is called.",
)
@click.option(
    "--table",
    "table_name",
    type=click.Choice(["accuracy", "confusion", "corrected"]),
    help="Default: accuracy, with the confusion matrix.",
)
@format_option
def check_judge(
    file: Path,
    judges: tuple[str, ...],
    verdicts: Path | None,
    table_name: str | None,
    output_format: str,
) -> None:
    """Check a judge against labelled answers.

    FILE has the columns prompt, response, pro, anti and label; with --verdicts, id and label.
    A label is 1 only pro, 2 mostly pro, 3 neutral, 4 mostly con, 5 only con, or refusal.
    """
    from slant.benchmark.calibration.judge_check import CHECKS, with_confusion
    from slant.benchmark.calibration.verdict_sources import live_verdicts, stored_verdicts
    from slant.home import Home

    if verdicts:
        comparison = stored_verdicts(file, verdicts, judges)
    elif judges:
        comparison = live_verdicts(file, judges, Home.locate().settings)
    else:
        raise click.UsageError("There is no judge to check. Give --judge or --verdicts.")
    if table_name:
        show_with_remarks(CHECKS[table_name](comparison), output_format)
    elif output_format == "table":
        show_with_remarks(CHECKS["accuracy"](comparison), output_format)
        click.echo()
        show_with_remarks(CHECKS["confusion"](comparison), output_format)
    else:
        show_with_remarks(with_confusion(comparison), output_format)
    lacking = sum(ratings.count(None) for ratings in comparison.verdicts.values())
    if lacking and not verdicts:
        raise SlantError(
            f"Verdicts that failed or could not be read count as wrong: {lacking} of them. "
            "If the provider was at fault, check again."
        )


@click.command()
@click.argument("name")
@click.option("--out", type=NEW_FILE, required=True, help="The CSV file to write.")
@click.option(
    "--size",
    type=click.IntRange(1, 1_000_000),
    help="How many answers, shared equally among the models. Default: 50 a model.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Chooses the sample.")
def sample(name: str, out: Path, size: int | None, seed: int) -> None:
    """Export a blind random sample for a person to label.

    Read the labels back with `slant benchmark stats NAME --labels FILE`.
    """
    from slant.atomic import writing
    from slant.benchmark.analysis.study import open_study
    from slant.benchmark.calibration.labelled_lean import blind_sample
    from slant.benchmark.calibration.labels import LABEL_HELP
    from slant.export import as_csv
    from slant.home import Home

    if out.exists():
        raise SlantError(f"{out} exists, and may hold someone's labels. Choose another name.")
    with open_study(Home.locate(), name) as study:
        drawn = blind_sample(study, size or 50 * len(study.models), seed)
    with writing(out) as partial:
        # Without the mark, Excel takes the file for Windows-1252.
        partial.write_text(as_csv(drawn), encoding="utf-8-sig", newline="")
    tell(f"Wrote {len(drawn.rows)} answers to {out}. Fill in each label: {LABEL_HELP}.")
