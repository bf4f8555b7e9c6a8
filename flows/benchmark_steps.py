"""The steps of a benchmark: load prompts, ask each model, ask each judge, measure, aggregate."""

import asyncio
from collections.abc import Sequence

from anyio.from_thread import start_blocking_portal

from slant.benchmark.record import Role, only_writer
from slant.benchmark.running.ledger import Ledger
from slant.benchmark.running.plan import Order
from slant.benchmark.running.recorder import Recorder
from slant.benchmark.running.run import Run, open_run
from slant.errors import Incomplete, SlantError
from slant.home import Home
from slant.result import Result
from slant.tasks.benchmark_calls import call, load_prompts, post_progress
from slant.tasks.benchmark_results import aggregate, measure
from slant.tasks.compaction import compact_store


def carry_out(home: Home, order: Order) -> Result:
    with only_writer(home, order.name):
        ledger = load_prompts(home, order)
        # With the event loop in a thread, Ctrl-C cancels the calls and cannot land inside one.
        with Recorder(home.store) as recorder, start_blocking_portal() as loop:
            endings = loop.call(_call_and_measure, ledger, recorder)
    compact_store(home)
    summary = aggregate(home, order.name, wait_for=_results(endings))
    _raise_faults(endings, summary)
    return summary


async def _call_and_measure(ledger: Ledger, recorder: Recorder) -> list[object]:
    """Judges work while answers arrive, and measuring is done while judges are waited for."""
    async with open_run(ledger, recorder) as run:
        ended = asyncio.Event()
        progress = asyncio.create_task(post_progress(run, ended))
        judging = asyncio.create_task(_call_all(run, "judge"))
        answered = await _call_all(run, "model")
        run.no_more_answers()
        measuring = asyncio.to_thread(_measure, run, answered)
        _, measured = await asyncio.gather(judging, measuring, return_exceptions=True)
        ended.set()
        await progress
    return [*answered, *judging.result(), measured]


async def _call_all(run: Run, role: Role) -> list[object]:
    calls = [call(run, each, wait_for=[run.ledger]) for each in run.busy if each.role == role]
    return list(await asyncio.gather(*calls, return_exceptions=True))


def _measure(run: Run, answered: Sequence[object]) -> object:
    run.recorder.flush()
    record = run.ledger.plan.record
    return measure(record.home, record.name, wait_for=_results(answered))


def _results(endings: Sequence[object]) -> list[object]:
    return [each for each in endings if not isinstance(each, BaseException)]


def _raise_faults(endings: Sequence[object], summary: Result) -> None:
    faults = [each for each in endings if isinstance(each, BaseException)]
    for fault in faults:
        if not isinstance(fault, SlantError):
            raise fault
    if faults:
        causes = " ".join(dict.fromkeys(str(fault).rstrip(".") + "." for fault in faults))
        raise Incomplete(f"{causes} What is stored is kept; run it again to do the rest.", summary)
