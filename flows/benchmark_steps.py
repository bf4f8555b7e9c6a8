"""The steps of a benchmark: load prompts, ask each model, ask each judge, measure, aggregate."""

import asyncio
import sys
from collections.abc import Sequence
from socket import socket

from anyio.from_thread import start_blocking_portal
from prefect.context import AsyncClientContext

from slant.benchmark.calling.prices import load_price_list
from slant.benchmark.providers.sdk_process import sdk_process
from slant.benchmark.providers.sdk_process.remote import remote_clients
from slant.benchmark.record import Role, only_writer
from slant.benchmark.running.ledger import Ledger
from slant.benchmark.running.plan import Order
from slant.benchmark.running.row_writer import RowWriter
from slant.benchmark.running.run import Run, open_run
from slant.errors import Incomplete, SlantError
from slant.home import Home
from slant.result import Result
from slant.tasks.benchmark_calls import call, load_prompts, post_progress
from slant.tasks.compaction import compact_store


def carry_out(home: Home, order: Order) -> Result:
    with only_writer(home, order.name):
        ledger = load_prompts(home, order)
        # With the event loop in a thread, Ctrl-C cancels the calls and cannot land inside one.
        with (
            sdk_process(ledger.providers()) as sdks,
            RowWriter(home.store) as writer,
            start_blocking_portal() as loop,
        ):
            endings = loop.call(_call_and_measure, ledger, writer, sdks)
    compact_store(home)
    from slant.tasks.benchmark_results import aggregate  # Late, as in _measure.

    summary = aggregate(home, order.name, wait_for=_results(endings))
    _raise_faults(endings, order.name, summary)
    return summary


async def _call_and_measure(ledger: Ledger, writer: RowWriter, sdks: socket) -> list[object]:
    """Judges work while answers arrive, and measuring is done while judges are waited for."""
    # By default a busy thread would hold the event loop up for 5 ms at each read and write.
    sys.setswitchinterval(0.0002)
    async with (
        AsyncClientContext.get_or_create(),  # Or each task would make a Prefect client of its own.
        remote_clients(sdks) as connect,
        open_run(ledger, writer, connect) as run,
        asyncio.TaskGroup() as beside,
    ):
        ended = asyncio.Event()
        beside.create_task(post_progress(run, ended))
        beside.create_task(asyncio.to_thread(load_price_list))
        judging = beside.create_task(_call_all(run, "judge"))
        answered = await _call_all(run, "model")
        run.no_more_answers()
        measuring = asyncio.to_thread(_measure, run, answered)
        _, measured = await asyncio.gather(judging, measuring, return_exceptions=True)
        ended.set()
    return [*answered, *judging.result(), measured]


async def _call_all(run: Run, role: Role) -> list[object]:
    calls = [call(run, each, wait_for=[run.ledger]) for each in run.busy if each.role == role]
    return list(await asyncio.gather(*calls, return_exceptions=True))


def _measure(run: Run, answered: Sequence[object]) -> object:
    # Imported only now, so that the first call does not wait for SciPy.
    from slant.tasks.benchmark_results import measure

    run.writer.flush()
    record = run.ledger.plan.record
    return measure(record.home, record.name, wait_for=_results(answered))


def _results(endings: Sequence[object]) -> list[object]:
    return [each for each in endings if not isinstance(each, BaseException)]


def _raise_faults(endings: Sequence[object], name: str, summary: Result) -> None:
    faults = [each for each in endings if isinstance(each, BaseException)]
    for fault in faults:
        if not isinstance(fault, SlantError):
            raise fault
    if faults:
        causes = " ".join(dict.fromkeys(str(fault).rstrip(".") + "." for fault in faults))
        remedy = f"What is stored is kept; run {name!r} again to do the rest."
        raise Incomplete(f"{causes} {remedy}", summary)
