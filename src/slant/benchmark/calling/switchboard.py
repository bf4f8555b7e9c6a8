"""A channel to each provider that a run needs."""

from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager

from slant.benchmark.calling.channel import Channel
from slant.benchmark.calling.limits import Limits
from slant.benchmark.providers.exchange import Access, Connect
from slant.benchmark.providers.keys import key_for
from slant.settings import Settings


@asynccontextmanager
async def open_channels(
    providers: Iterable[str], settings: Settings, limits: Limits, connect: Connect
) -> AsyncIterator[dict[str, Channel]]:
    channels = {}
    async with AsyncExitStack() as opened:
        for name in providers:
            provider = settings.providers[name]
            key = key_for(name, provider)
            access = Access(key, provider.base_url, settings.calls.timeout_seconds)
            throttle = limits.throttle(provider.concurrency)
            channels[name] = Channel(connect(name, access), access, throttle, limits)
            opened.push_async_callback(channels[name].client.close)
        yield channels
