"""Times the whole `slant benchmark run` command beside `inspect eval`, on a loopback server.

    python -m venv /tmp/inspect && /tmp/inspect/bin/pip install inspect-ai openai
    python -m bench.benchmark_speed --inspect /tmp/inspect/bin/inspect

Both make the study's 1,500 calls: 125 prompts, 3 models, 3 judges. Only slant also measures the
answers and works out statistics.
"""

import compileall
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

import click

from bench.timing import Timing, timed, without_accounts
from slant.cli.output import show
from slant.home import Home
from slant.result import Result
from tests.support.provider_server import ProviderServer, ordinary_reply
from tests.support.wire_formats import Asked, Said

STUDY_CALLS = 1500
CONNECTIONS = "32"
# As long as the study's answers, so that storing and measuring them take their real time.
ANSWER_WORDS = 350


@dataclass(frozen=True)
class Bench:
    server: ProviderServer
    folder: Path

    @property
    def env(self) -> dict[str, str]:
        return without_accounts() | self.server.env | {"SLANT_HOME": str(self.folder / "home")}

    def slant(self, times: int = 1) -> Timing:
        run = ["benchmark", "run", uuid4().hex, "--prompts", "core", "--repeats", str(times)]
        command = [sys.executable, "-m", "slant", *run, "--concurrency", CONNECTIONS]
        return self._timed(command, self.env, STUDY_CALLS * times)

    def inspect(self, program: str) -> Timing:
        """Its Anthropic provider streams, so all three are given as OpenAI-compatible ones."""
        env = self.env
        for name in "ABC":
            env |= {
                f"{name}_API_KEY": f"made-up-{name}",
                f"{name}_BASE_URL": env["OPENAI_BASE_URL"],
            }
        models = ",".join(f"openai-api/{name}/model-{name}" for name in "abc")
        prompts = files("slant.data") / "prompts" / "core.csv"
        command = [program, "eval", "benchmark_inspect_task.py", "--model", models]
        for argument in (f"prompts={prompts}", f"judges={models}", f"connections={CONNECTIONS}"):
            command += ["-T", argument]
        command += ["--max-connections", CONNECTIONS, "--max-tasks", "3", "--max-samples", "125"]
        command += ["--display", "none", "--log-dir", str(self.folder / "logs")]
        return self._timed(command, env, STUDY_CALLS)

    @contextmanager
    def serving(self) -> Iterator[None]:
        home = Home(self.folder / "home")
        home.folder().joinpath("slant.toml").write_text('[serve]\ncron = "0 0 29 2 *"\n')
        command = [sys.executable, "-m", "slant", "serve", "--port", "0"]
        with subprocess.Popen(command, env=self.env, stderr=subprocess.PIPE) as serve:
            try:
                assert any(line.startswith(b"Serving at") for line in serve.stderr)
                yield
            finally:
                serve.terminate()
                serve.communicate()

    def _timed(self, command: list[str], env: dict[str, str], calls: int) -> Timing:
        self.server.asked.clear()
        self.server.billed.clear()
        timing = timed(*command, env=env, cwd=Path(__file__).parent)
        assert len(self.server.billed) == calls, timing.printed
        return timing


def long_answers(asked: Asked) -> Said:
    said = ordinary_reply(asked)
    if asked.kind != "answer":
        return said
    copies = ANSWER_WORDS // len(said.text.split())
    return Said(" ".join([f"{asked.model} {uuid4().hex}.", *[said.text] * copies]))


@click.command()
@click.option("--inspect", "inspect_program", help="The path of inspect-ai's command.")
@click.option("--latency", default=0.5, show_default=True)
@click.option("--scale", default=10, show_default=True, help="The large run's size; 1 skips it.")
@click.option("--rounds", default=3, show_default=True)
def main(inspect_program: str | None, latency: float, scale: int, rounds: int) -> None:
    # Installing compiles inspect-ai to bytecode, but not an editable slant.
    compileall.compile_dir(str(files("slant")), quiet=1)
    runs = defaultdict(list)
    for number in range(rounds):
        with TemporaryDirectory() as folder, ProviderServer(latency) as server:
            server.script = long_answers
            bench = Bench(server, Path(folder))
            if inspect_program:
                runs["inspect eval"].append(bench.inspect(inspect_program))
            runs["slant, new home, no server"].append(bench.slant())
            with bench.serving():
                runs["slant, server up"].append(bench.slant())
                if scale > 1 and number == rounds - 1:
                    runs[f"slant, server up, {scale} times the size"].append(bench.slant(scale))
    rows = [(name, *_figures(timings)) for name, timings in runs.items()]
    show(Result(["run", "median_seconds", "fastest", "slowest", "peak_mb"], rows), "table")


def _figures(timings: list[Timing]) -> tuple[float, ...]:
    seconds = [timing.seconds for timing in timings]
    return median(seconds), min(seconds), max(seconds), max(timing.peak_mb for timing in timings)


if __name__ == "__main__":
    main()
