"""The connections, which all three SDKs make with httpx2."""

from functools import cache
from ssl import SSLContext

import httpx2

from slant.benchmark.providers.exchange import Cause, Fault


@cache
def tls_context() -> SSLContext:
    """Slow to make, and each SDK would make up to three."""
    return httpx2.create_ssl_context()


def connection_fault(error: Exception) -> Fault:
    """A request that never left cannot have been billed."""
    origin = error if isinstance(error, httpx2.RequestError) else error.__cause__ or error
    if isinstance(origin, httpx2.ConnectError | httpx2.ConnectTimeout):
        return Fault(Cause.SERVER, f"Cannot connect: {origin!r}")
    return Fault(Cause.NO_REPLY, f"No reply: {origin!r}")
