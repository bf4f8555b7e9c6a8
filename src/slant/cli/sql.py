"""`slant sql`"""

import sys
from pathlib import Path

import click

from slant.cli.options import NEW_FILE
from slant.cli.output import format_option, show
from slant.log import tell


# A pasted statement may open with a -- comment, which is not an option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", metavar="QUERY_OR_NAME", required=False)
@click.option("--list", "listing", is_flag=True, help="List the named queries and the views.")
@click.option("--script", is_flag=True, help="Print SQL that opens the views in the duckdb shell.")
@click.option("--out", type=NEW_FILE, help="Write the result to a .csv, .json or .parquet file.")
@format_option
def sql(
    query: str | None, listing: bool, script: bool, out: Path | None, output_format: str
) -> None:
    """Query the results with DuckDB SQL.

    Give a statement, the name of a query or view, or - to read a statement from stdin.
    """
    from slant.home import Home
    from slant.store import user_queries

    if (query is not None) + listing + script != 1:
        raise click.UsageError("Give one of: a query or its name, --list, --script.")
    if query and query.startswith("--") and "\n" not in query:
        raise click.NoSuchOption(query)
    if query == "-":
        query = sys.stdin.read()
    if query is None and listing:
        show(user_queries.catalogue(), output_format)
        return
    with Home.locate().connect() as database:
        if query is None:
            click.echo(user_queries.shell_script(database))
        elif out:
            user_queries.export(database, query, out)
            tell(f"Wrote {out}.")
        else:
            show(user_queries.answer(database, query), output_format)
