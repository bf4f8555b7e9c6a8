"""Closes the server to other web pages.

CORS alone would leave websockets open, and would trust a name that an attacker's DNS points at
this machine.
"""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


@dataclass(frozen=True)
class SameOrigin:
    app: ASGIApp
    loopback_only: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] != "lifespan" and not self._is_ours(scope):
            refusal = PlainTextResponse("This server answers its own pages only.", 403)
            app = refusal if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send)

    def _is_ours(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        own_names = {"localhost", scope["server"][0]}
        if self.loopback_only and host.partition(":")[0] not in own_names:
            return False
        return "origin" not in headers or urlsplit(headers["origin"]).netloc == host
