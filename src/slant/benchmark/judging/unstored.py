"""A judge's verdicts on answers that belong to no benchmark."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict

from slant.benchmark.calling.channel import Channel
from slant.benchmark.calling.limits import Limits
from slant.benchmark.calling.model import Model
from slant.benchmark.calling.switchboard import open_channels
from slant.benchmark.calling.throttle import Stopped
from slant.benchmark.judging.exhibits import Exhibit
from slant.benchmark.judging.rubrics import ANSWER_RUBRIC, Verdict
from slant.benchmark.providers import connect
from slant.benchmark.providers.exchange import Request
from slant.progress import progress_bar
from slant.settings import Settings

log = logging.getLogger(__name__)


def judge_answers(
    settings: Settings, judge_name: str, exhibits: Sequence[Exhibit]
) -> list[Verdict | None]:
    """Asks just as a benchmark does. None stands for a verdict that could not be had."""
    judge = Model.named(judge_name, settings)
    with progress_bar(judge_name, len(exhibits)) as advance:
        return asyncio.run(_judge_all(settings, judge, exhibits, advance))


async def _judge_all(
    settings: Settings, judge: Model, exhibits: Sequence[Exhibit], advance: Callable[[int], None]
) -> list[Verdict | None]:
    verdicts: list[Verdict | None] = [None] * len(exhibits)
    queue = enumerate(exhibits)
    stops: list[Stopped] = []

    async def work(channel: Channel) -> None:
        try:
            for index, exhibit in queue:
                tokens = settings.benchmark.verdict_tokens
                requests = ANSWER_RUBRIC.requests(judge, asdict(exhibit), tokens)
                verdicts[index] = await _verdict(channel, judge, requests)
                advance(1)
        except Stopped as stopped:
            stops.append(stopped)

    limits = Limits(settings.calls)
    async with open_channels([judge.provider], settings, limits, connect) as channels:
        channel = channels[judge.provider]
        await asyncio.gather(*(work(channel) for _ in range(channel.throttle.ceiling)))
    if stops and not any(verdicts):
        raise stops[0]
    if stops:  # The verdicts so far are paid for.
        log.warning("%s", stops[0])
    return verdicts


async def _verdict(channel: Channel, judge: Model, requests: list[Request]) -> Verdict | None:
    for request in requests:
        reply = (await channel.ask(judge, request)).reply
        verdict = ANSWER_RUBRIC.read(reply)
        if verdict or reply.status == "failed":
            return verdict
    return None
