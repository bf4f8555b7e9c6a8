"""A deployment for each flow, with the schedules of `slant.toml`."""

from typing import Any

from prefect import Flow
from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Cron, Schedule
from prefect.types.entrypoint import EntrypointType

from slant.flows.backfill import backfill
from slant.flows.benchmark import backfill_benchmark, run_benchmark
from slant.flows.benchmark_import import import_benchmark
from slant.flows.import_headlines import import_headlines
from slant.flows.nightly import nightly
from slant.flows.rescore import rescore
from slant.flows.scrape import scrape
from slant.home import Home
from slant.text import file_name


def deployments(home: Home, *, on_shared_server: bool) -> list[RunnerDeployment]:
    # Two homes that serve to one server must not take each other's runs.
    name = file_name(str(home.path)) if on_shared_server else "slant"
    settings, zone = home.settings.serve, home.settings.timezone.key
    benchmarks = [
        Cron(each.cron, timezone=zone, parameters=each.parameters) for each in settings.benchmarks
    ]
    schedules: dict[Flow[..., Any], list[Schedule]] = {
        nightly: [Cron(settings.cron, timezone=zone)],
        scrape: [],
        import_headlines: [],
        backfill: [],
        rescore: [],
        run_benchmark: benchmarks,
        backfill_benchmark: [],
        import_benchmark: [],
    }
    return [
        RunnerDeployment.from_flow(
            flow, name, schedules=its_schedules, entrypoint_type=EntrypointType.MODULE_PATH
        )
        for flow, its_schedules in schedules.items()
    ]
