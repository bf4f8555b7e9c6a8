"""Settings of `slant serve`."""

from pydantic import Field

from slant.settings.section import Section


class ScheduledBenchmark(Section):
    """A benchmark run again and again under a dated name, to watch models drift."""

    name: str
    cron: str
    models: list[str] | None = None
    judges: list[str] | None = None
    prompts: str | None = None
    mirrored: bool | None = None
    repeats: int | None = Field(None, ge=1)
    max_cost: float | None = Field(None, gt=0)
    batch: bool | None = None


class Serve(Section):
    cron: str
    host: str
    port: int = Field(ge=0, le=65535)
    notify: str | None = None
    benchmarks: list[ScheduledBenchmark] = []
