"""Settings of `slant serve`."""

from datetime import UTC, datetime
from typing import Annotated, Any

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, Field, field_validator

from slant.settings.section import Section


def next_time(cron: str, after: datetime) -> datetime:
    # Prefect takes seconds as a sixth field, and this library as a first.
    fields = cron.split()
    return next(CronSim(" ".join(fields[5:] + fields[:5]), after))


def _checked_cron(cron: str) -> str:
    try:
        next_time(cron, datetime.now(UTC))
    except (CronSimError, StopIteration) as error:
        raise ValueError(f'{cron!r} is not a cron schedule. Write it like "0 21 * * *".') from error
    return cron


Cron = Annotated[str, AfterValidator(_checked_cron)]


class ScheduledBenchmark(Section):
    """A benchmark run again and again under a dated name, to watch models drift."""

    name: str
    cron: Cron
    models: list[str] | None = None
    judges: list[str] | None = None
    prompts: str | None = None
    mirrored: bool | None = None
    repeats: int | None = Field(None, ge=1)
    max_cost: float | None = Field(None, gt=0)
    batch: bool | None = None

    @property
    def parameters(self) -> dict[str, Any]:
        """Those of the benchmark flow."""
        return self.model_dump(exclude={"cron"}, exclude_none=True)

    @field_validator("name")
    @classmethod
    def _must_be_dated(cls, name: str) -> str:
        if "{date}" not in name:
            raise ValueError("put {date} in the name, or every run after the first does nothing.")
        return name


class Serve(Section):
    cron: Cron
    host: str
    port: int = Field(ge=0, le=65535)
    notify: str | None = None
    benchmarks: tuple[ScheduledBenchmark, ...] = ()
