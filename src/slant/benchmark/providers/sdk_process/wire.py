"""Objects sent between slant and its SDK process, over a socket that only the two hold."""

import asyncio
import pickle
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

_LENGTH_BYTES = 8


def send(writer: asyncio.StreamWriter, *message: object) -> None:
    content = pickle.dumps(message)
    if not writer.is_closing():
        writer.write(len(content).to_bytes(_LENGTH_BYTES) + content)


async def messages(reader: asyncio.StreamReader) -> AsyncIterator[Any]:
    """Ends when the other side does."""
    with suppress(asyncio.IncompleteReadError, ConnectionError):
        while True:
            length = int.from_bytes(await reader.readexactly(_LENGTH_BYTES))
            yield pickle.loads(await reader.readexactly(length))
