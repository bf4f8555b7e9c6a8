"""The command tree, and the one place where an error becomes a line and an exit status."""

import errno
import gc
import io
import os
import pkgutil
import sys
from pathlib import Path
from typing import Any

import click

from slant.errors import SlantError, suggestion
from slant.interrupts import exit_interrupted
from slant.log import show_log, tell

_REMEDIES = {
    errno.ENOSPC: "Free some space and run the command again; what was stored is intact.",
    errno.EDQUOT: "Free some space and run the command again; what was stored is intact.",
    errno.EACCES: "Check its permissions, or choose another place.",
    errno.EROFS: "Choose a place that can be written to.",
}


def _home_option() -> click.Option:
    def use_home(context: click.Context, parameter: click.Parameter, path: Path | None) -> None:
        if path:
            os.environ["SLANT_HOME"] = str(path)

    return click.Option(
        ["--home"],
        type=click.Path(file_okay=False, path_type=Path),
        callback=use_home,
        expose_value=False,
        help="The folder that holds all state. Default: SLANT_HOME, else your data directory.",
    )


class Commands(click.Group):
    """Imports a command's module only when the command is wanted."""

    def __init__(self, name: str, members: dict[str, "str | Commands"], **kwargs: Any) -> None:
        super().__init__(name, params=[_home_option()], **kwargs)
        self._members = members

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._members)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._members:
            ctx.fail(f"No command {cmd_name!r}. {suggestion(cmd_name, self._members)}")
        member = self._members[cmd_name]
        if isinstance(member, Commands):
            return member
        command: click.Command = pkgutil.resolve_name(f"slant.cli.{member}")
        if all(parameter.name != "home" for parameter in command.params):
            command.params.append(_home_option())
        return command


headlines = Commands(
    "headlines",
    {
        "scrape": "scrape:scrape",
        "import": "import_headlines:import_headlines",
        "backfill": "backfill:backfill",
        "rescore": "rescore:rescore",
        "compare": "compare:compare",
        "axis": "compare:axis",
        "evaluate": "evaluate:evaluate",
        "train": "train:train",
    },
    help="Collect, score and compare news headlines.",
)
benchmark = Commands(
    "benchmark",
    {
        "run": "benchmark_run:run",
        "backfill": "benchmark_run:backfill",
        "import": "benchmark_import:import_answers",
        "stats": "benchmark_stats:stats",
        "check-judge": "benchmark_judge:check_judge",
        "sample": "benchmark_judge:sample",
    },
    help="Measure the lean of language models' answers.",
)
slant = Commands(
    "slant",
    {
        "demo": "demo:demo",
        "score": "score:score",
        "headlines": headlines,
        "benchmark": benchmark,
        "sql": "sql:sql",
        "report": "report:report",
        "serve": "serve:serve",
        "status": "status:status",
        "compact": "compact:compact",
    },
    help="Measure political slant in news headlines and in language models' answers.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.version_option(package_name="slant")(slant)


def main() -> None:
    # Imports make many objects that stay. Sweeping them, on the way and at exit, takes seconds.
    gc.set_threshold(200_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Also under the ASCII locale of a cron job.
    show_log()
    status = _exit_status()
    gc.freeze()
    sys.exit(status)


def _exit_status() -> int:
    try:
        return slant.main(prog_name="slant", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        tell(f"slant: {error.format_message()}")
        return error.exit_code
    except click.Abort:
        exit_interrupted()
    except SlantError as error:
        tell(f"slant: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        tell(f"slant: {place}{error.strerror or error}. {_REMEDIES.get(error.errno or 0, '')}")
    return 1
