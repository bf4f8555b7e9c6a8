import asyncio

import psutil
import pytest

from slant.benchmark.providers.exchange import Access, Cause, Fault, Parameters, Request
from slant.benchmark.providers.sdk_process import sdk_process
from slant.benchmark.providers.sdk_process.remote import remote_clients
from slant.errors import SlantError
from tests.support.commands import eventually
from tests.support.wire_formats import Said, error

REQUEST = Request("m", "Hello?", Parameters(9))


def the_process():
    [process] = [
        each
        for each in psutil.Process().children()
        if each.status() != psutil.STATUS_ZOMBIE and "sdk_process" in str(each.cmdline())
    ]
    return process


def test_replies_and_faults_cross_whole_and_its_death_is_one_line(server):
    async def trial(sdks):
        async with remote_clients(sdks) as connect:
            client = connect("openai", Access("made-up", f"{server.url}/v1", 20))
            server.script = lambda asked: Said("é" * 500_000)
            assert (await client.complete(REQUEST)).text == "é" * 500_000

            server.script = lambda asked: error(429, "Slower.", {"retry-after": "3"})
            with pytest.raises(Fault, match=r"^HTTP 429: Slower\.$") as raised:
                await client.complete(REQUEST)
            assert (raised.value.cause, raised.value.delay) == (Cause.TOO_FAST, 3)

            astray = connect("openai", Access("made-up", "http://127.0.0.1:no-port", 20))
            with pytest.raises(SlantError, match="Check its address"):
                await astray.complete(REQUEST)

            the_process().kill()
            with pytest.raises(SlantError, match="has ended"):
                await client.complete(REQUEST)

    with sdk_process([]) as sdks:
        asyncio.run(trial(sdks))


def test_a_head_start_is_taken_over_only_if_it_guessed_the_providers():
    with sdk_process(["openai", "google"]) as guessed:
        process = the_process()
        with sdk_process(["google", "openai"]) as same:
            assert same is guessed
        with sdk_process(["openai"]) as other:
            assert other is not guessed
            eventually(lambda: process.status() == psutil.STATUS_ZOMBIE, seconds=30)
            assert the_process().cmdline()[-2:] == [
                "slant.benchmark.providers.sdk_process",
                "openai",
            ]


def test_it_ends_by_itself_when_slant_is_gone():
    with sdk_process([]) as sdks:
        process = the_process()
        sdks.close()
        eventually(lambda: process.status() == psutil.STATUS_ZOMBIE, seconds=30)
