"""A deployment for each flow, with the schedules of `slant.toml`."""

from typing import Any

from prefect import Flow
from prefect.client.schemas.schedules import CronSchedule
from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Cron, Schedule
from prefect.types.entrypoint import EntrypointType

from slant.errors import SlantError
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
    settings = home.settings.serve
    benchmarks = [
        _schedule(home, each.cron, each.model_dump(exclude={"cron"}, exclude_none=True))
        for each in settings.benchmarks
    ]
    schedules: dict[Flow[..., Any], list[Schedule]] = {
        nightly: [_schedule(home, settings.cron, {})],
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


def _schedule(home: Home, cron: str, parameters: dict[str, Any]) -> Schedule:
    try:
        CronSchedule(cron=cron)
    except ValueError as error:
        raise SlantError(
            f"{home.path / 'slant.toml'}: {cron!r} is not a cron schedule. "
            'Give minute, hour, day, month and weekday, like "0 21 * * *".'
        ) from error
    return Cron(cron, timezone=home.settings.timezone.key, parameters=parameters)
