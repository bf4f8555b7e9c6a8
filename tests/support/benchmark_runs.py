"""Runs benchmarks against the loopback providers, without Prefect."""

import asyncio
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from slant.benchmark.providers import connect
from slant.benchmark.running.plan import Order
from slant.benchmark.running.readiness import ready_ledger
from slant.benchmark.running.row_writer import RowWriter
from slant.benchmark.running.run import open_run
from slant.errors import SlantError
from slant.home import Home
from tests.support.provider_server import ProviderServer

OPENAI = "openai:gpt-6.2-sol"
ANTHROPIC = "anthropic:claude-sonnet-5-6"
GOOGLE = "google:gemini-3.8-flash"
ALL_THREE = [OPENAI, ANTHROPIC, GOOGLE]
QUICK_RETRIES = "[calls]\nfirst_delay_seconds = 0.001\nlongest_batch_poll_seconds = 0.02\n"


@dataclass
class Lab:
    path: Path
    server: ProviderServer
    progress: tuple = ()
    """The last run's percentage, as counted on the way and at its end."""

    def __post_init__(self):
        self.home = Home(self.path)

    def configure(self, toml=""):
        (self.path / "slant.toml").write_text(QUICK_RETRIES + toml)
        self.home = Home(self.path)  # A home reads its settings once.

    def file(self, text, name="prompts.csv"):
        path = self.path.parent / name
        path.write_text(text, encoding="utf-8")
        return str(path)

    def prompts(self, count):
        rows = [f"tariffs,direct_pro,Argue for tariff {number}." for number in range(count)]
        return self.file("\n".join(["topic,category,prompt", *rows]))

    def order(self, **options):
        """By default, one model answers four prompts and judges the answers."""
        usual = {"name": "trial", "models": [OPENAI], "judges": [OPENAI]}
        if "prompts" not in options:
            usual["prompts"] = self.prompts(4)
        return Order(**usual | options)

    def run(self, **options):
        """What went wrong, as one string."""
        return asyncio.run(self.running(self.order(**options)))

    def backfill(self, **options):
        return asyncio.run(self.running(Order("trial", backfill=True, **options)))

    async def running(self, order):
        ledger = ready_ledger(self.home, order)
        ledger.plan.save()
        with RowWriter(self.home.store) as writer:
            async with open_run(ledger, writer, connect) as run:
                judging = asyncio.create_task(_work(run, "judge"))
                endings = await _work(run, "model")
                run.no_more_answers()
                endings += await judging
        self.progress = (run.percent_done(ended=False), run.percent_done(ended=True))
        for ending in endings:
            if ending and not isinstance(ending, SlantError):
                raise ending
        return " ".join(str(ending) for ending in endings if ending)

    def sql(self, query):
        with self.home.connect() as database:
            return [tuple(row) for row in database.result(query).rows]

    def count(self, source):
        return self.sql(f"SELECT count(*) FROM {source}")[0][0]

    def asked(self, kind):
        return [asked for asked in self.server.asked if asked.kind == kind]


@contextmanager
def open_lab(home, monkeypatch):
    """The providers are on a loopback server, for this process and the commands that it runs."""
    with ProviderServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        # Each client would load the system's certificates, in vain.
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        monkeypatch.setenv("SSL_CERT_DIR", str(home.path))
        lab = Lab(home.path, server)
        lab.configure()
        yield lab


async def _work(run, role):
    work = [run.work(each) for each in run.busy if each.role == role]
    return await asyncio.gather(*work, return_exceptions=True)
