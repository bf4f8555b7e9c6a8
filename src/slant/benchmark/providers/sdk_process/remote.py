"""Clients that pass each call on to the SDK process."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from typing import Any, cast

from slant.benchmark.providers.exchange import Access, Client, Connect
from slant.benchmark.providers.sdk_process.wire import messages, send
from slant.errors import SlantError


@asynccontextmanager
async def remote_clients(connection: socket.socket) -> AsyncIterator[Connect]:
    reader, writer = await asyncio.open_connection(sock=connection)
    await reader.readline()  # Its imports must not count against the first calls' timeout.
    link = _Link(reader, writer)
    try:
        yield lambda provider, access: cast(Client, _RemoteClient(link, provider, access))
    finally:
        writer.close()


class _Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._writer = writer
        self._numbers = count()
        self._awaited: dict[int, asyncio.Future[Any]] = {}
        self._listening = asyncio.create_task(self._listen(reader))

    async def call(self, provider: str, access: Access, method: str, *arguments: object) -> Any:
        number = next(self._numbers)
        ending = self._awaited[number] = asyncio.get_running_loop().create_future()
        send(self._writer, number, (provider, access, method, arguments))
        try:
            await asyncio.wait([ending, self._listening], return_when=asyncio.FIRST_COMPLETED)
        finally:
            if self._awaited.pop(number, None):
                send(self._writer, number, None)  # Cancels it there too.
        if not ending.done():
            raise SlantError("The process that calls the providers has ended.")
        result, error = ending.result()
        if error:
            raise error
        return result

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        async for number, result, error in messages(reader):
            if ending := self._awaited.pop(number, None):
                ending.set_result((result, error))


class _RemoteClient:
    """Has each method of a Client."""

    def __init__(self, link: _Link, provider: str, access: Access) -> None:
        self._call = partial(link.call, provider, access)

    def __getattr__(self, method: str) -> Any:
        return partial(self._call, method)

    async def close(self) -> None:
        """Its connections end with the process."""
