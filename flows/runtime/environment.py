"""The Prefect settings that slant relies on, as environment variables."""

import os

from slant.home import Home

PASSWORD_VARIABLE = "SLANT_PASSWORD"

_PRIVATE = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS": "false",
}
_LOGGING = {
    # The UI gets Prefect's log and slant's. The terminal gets slant's alone, without tracebacks.
    "PREFECT_LOGGING_EXTRA_LOGGERS": "slant",
    "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
    "PREFECT_LOGGING_INTERNAL_LEVEL": "CRITICAL",
    "PREFECT_LOGGING_TO_API_WHEN_MISSING_FLOW": "ignore",
}
SERVER = {
    "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "WARNING",
    "PREFECT_SERVER_CSRF_PROTECTION_ENABLED": "true",
    "PREFECT_SERVER_DATABASE_MIGRATE_ON_START": "false",
    "PREFECT_SERVER_UI_API_URL": "/api",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
    # Recorded one at a time, as by default, most task runs are still queued when a server stops.
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "500",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_BATCH_SIZE": "500",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_FLUSH_INTERVAL": "1",
}
# One command needs no blocks and no automations, and they cost start-up time.
TEMPORARY_SERVER = {
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_MEMOIZE_BLOCK_AUTO_REGISTRATION": "false",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
}
# These belong to a Prefect server of the user's, which slant's own must not share a database with.
FOREIGN = ("PREFECT_SERVER_DATABASE_", "PREFECT_API_DATABASE_")


def use_home(home: Home) -> None:
    """Points this process and its children at the home, after the checks that need no server."""
    home.store.check_format()
    home.settings  # noqa: B018 (a mistake in slant.toml is told before a server is waited for)
    os.environ.update(_PRIVATE)
    os.environ["SLANT_HOME"] = str(home.path)
    os.environ["PREFECT_HOME"] = str(home.folder("prefect"))
    for name, value in _LOGGING.items():
        os.environ.setdefault(name, value)


def use_server(url: str) -> None:
    """Points this process and its children at a server that slant started."""
    os.environ["PREFECT_API_URL"] = f"{url}/api"
    os.environ["PREFECT_CLIENT_SERVER_VERSION_CHECK_ENABLED"] = "false"
    if password := os.environ.get(PASSWORD_VARIABLE):
        os.environ["PREFECT_API_AUTH_STRING"] = password
        os.environ["PREFECT_SERVER_API_AUTH_STRING"] = password
    # A proxy that is set for the internet cannot reach this machine's loopback.
    bypassed = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    os.environ["no_proxy"] = f"{bypassed},127.0.0.1" if bypassed else "127.0.0.1"
