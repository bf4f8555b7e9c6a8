"""The SDK process. It ends when its standard input closes, so even `kill -9` leaves no orphan."""

import asyncio
import gc
import os
import socket
import sys
from contextlib import suppress
from functools import cache
from typing import Any

from slant.benchmark.providers import client_class, connect
from slant.benchmark.providers.exchange import BatchFailed, Fault
from slant.benchmark.providers.keys import redact
from slant.benchmark.providers.sdk_process.wire import messages, send
from slant.benchmark.providers.transport import tls_context
from slant.errors import SlantError

_client = cache(connect)


async def _serve() -> None:
    reader, writer = await asyncio.open_connection(sock=socket.socket(fileno=sys.stdin.fileno()))
    writer.write(b"ready\n")
    under_way: dict[int, asyncio.Task[None]] = {}

    async def answer(number: int, call: Any) -> None:
        provider, access, method, arguments = call
        try:
            send(writer, number, await getattr(_client(provider, access), method)(*arguments), None)
        except (Fault, BatchFailed) as error:
            send(writer, number, None, error)
        except Exception as error:  # It may not survive pickling.
            told = redact(f"{provider}'s SDK raised {error!r}", access.key)
            send(writer, number, None, SlantError(f"{told}. Check its address and any proxy."))
        finally:
            under_way.pop(number, None)

    async for number, call in messages(reader):
        if call:
            under_way[number] = asyncio.create_task(answer(number, call))
            # Calls that start together advance in step, so each would wait for all the others.
            await asyncio.sleep(0.001)
        elif unwanted := under_way.pop(number, None):
            unwanted.cancel()
    os._exit(0)


def main() -> None:
    gc.disable()  # Importing makes only objects that stay, and collecting takes a third of it.
    for provider in sys.argv[1:]:
        client_class(provider)
    with suppress(OSError):  # Certificates that cannot be read are told by the first call.
        tls_context()
    gc.freeze()
    gc.enable()
    asyncio.run(_serve())


if __name__ == "__main__":
    main()
