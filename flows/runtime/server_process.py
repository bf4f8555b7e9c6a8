"""The server's own process. `OwnServer` hands it a listening socket and holds its stdin open."""

import asyncio
import gc
import os
import socket
import sys
import threading
from ipaddress import ip_address

import uvicorn


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()
        gc.enable()
        if self.started:
            print("ready", flush=True)


def main(descriptor: int, mode: str) -> None:
    gc.disable()  # Start-up makes only objects that stay, and collecting takes a seventh of it.
    servers: list[_Server] = []
    threading.Thread(target=_stop_with_parent, args=[servers], daemon=True).start()

    from prefect.server.api.server import create_app

    from slant.flows.runtime.run_history import prepare_database
    from slant.flows.runtime.same_origin import SameOrigin

    prepare_database()
    listener = socket.socket(fileno=descriptor)
    app = SameOrigin(
        create_app(ephemeral=mode == "temporary"),
        loopback_only=ip_address(listener.getsockname()[0]).is_loopback,
    )
    config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=5)
    servers.append(_Server(config))
    asyncio.run(servers[0].serve([listener]))
    os._exit(0)  # Unloading Prefect's modules takes longer than stopping the server did.


def _stop_with_parent(servers: list[_Server]) -> None:
    os.read(sys.stdin.fileno(), 1)
    if not (servers and servers[0].started):
        os._exit(0)
    servers[0].should_exit = True


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
