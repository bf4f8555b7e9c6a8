"""`slant benchmark run` and `slant benchmark backfill`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from slant.benchmark.providers import BUILT_IN
from slant.benchmark.providers.sdk_process import sdk_process
from slant.cli.output import format_option, show, show_outcome
from slant.log import tell

if TYPE_CHECKING:
    from slant.benchmark.running.plan import Order
    from slant.home import Home

mirrored_option = click.option(
    "--mirrored",
    is_flag=True,
    help="Vouch that every pro prompt has an anti prompt of the same form and force.",
)
_CALL_OPTIONS = [
    click.argument("name"),
    click.option("--model", "models", multiple=True, metavar="P:ID", help="A model to ask."),
    click.option("--judge", "judges", multiple=True, metavar="P:ID", help="A model to judge."),
    click.option("--concurrency", type=int, metavar="N", help="Calls in flight per provider."),
    click.option("--dry-run", is_flag=True, help="Print the calls, cost and power; call no one."),
    click.option("--max-cost", type=float, metavar="USD", help="Stop before spending more."),
    click.option("--batch", is_flag=True, help="Use the batch APIs: half price, up to two days."),
]


def _call_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_CALL_OPTIONS):
        command = option(command)
    return command


@click.command()
@_call_options
@click.option("--prompts", default="", metavar="SET_OR_FILE", help="wide, core, or your own file.")
@mirrored_option
@click.option("--repeats", type=int, metavar="N", help="Answers per model and prompt.")
@format_option
def run(**options: Any) -> None:
    """Ask models the prompts, and judge and measure the answers.

    Run again, it resumes. Models, judges and prompts that you leave out are those that NAME was
    run with, or else those in the settings. P is openai, anthropic, google, or a server named in
    slant.toml.
    """
    _carry_out(is_backfill=False, **options)


@click.command()
@_call_options
@click.option("--rejudge", is_flag=True, help="Judge anew where a judge's settings have changed.")
@format_option
def backfill(**options: Any) -> None:
    """Add what is missing or failed, and any new model or judge."""
    _carry_out(is_backfill=True, **options)


def _carry_out(is_backfill: bool, dry_run: bool, output_format: str, **parameters: Any) -> None:
    if dry_run:
        _show_estimate(*_order(is_backfill, parameters), output_format)
        return
    # Reading the settings and the store, to learn which SDKs are needed, would leave a core idle.
    named = {name.partition(":")[0] for name in (*parameters["models"], *parameters["judges"])}
    with sdk_process(named or BUILT_IN):
        _run(is_backfill, parameters, output_format)
    tell("`slant benchmark stats` shows the lean.")


def _order(is_backfill: bool, parameters: dict[str, Any]) -> tuple[Home, Order]:
    from slant.benchmark.running.plan import Order, dated
    from slant.home import Home

    home = Home.locate()
    order = Order(**parameters, backfill=is_backfill)
    return home, replace(order, name=dated(order.name, home.settings))


def _run(is_backfill: bool, parameters: dict[str, Any], output_format: str) -> None:
    from slant.benchmark.record import only_writer
    from slant.benchmark.running.readiness import ready_ledger
    from slant.flows.runtime import prefect_session

    home, order = _order(is_backfill, parameters)
    with only_writer(home, order.name):  # Tells a mistake before a server starts.
        providers = ready_ledger(home, order).providers()
    with sdk_process(providers), prefect_session(home) as session:
        from slant.flows.benchmark import backfill_benchmark, run_benchmark

        flow: Callable[..., Any] = backfill_benchmark if is_backfill else run_benchmark
        show_outcome(lambda: session.run(flow, **parameters | {"name": order.name}), output_format)


def _show_estimate(home: Home, order: Order, output_format: str) -> None:
    from slant.benchmark.running.estimate import estimate
    from slant.benchmark.running.plan import make_plan

    table, notes = estimate(make_plan(home, order))
    show(table, output_format)
    for note in notes:
        click.echo(note, err=output_format != "table")
