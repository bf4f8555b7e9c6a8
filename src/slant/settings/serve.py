"""Settings of `slant serve`."""

from pydantic import Field, field_validator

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

    @field_validator("name")
    @classmethod
    def _must_be_dated(cls, name: str) -> str:
        if "{date}" not in name:
            raise ValueError("put {date} in the name, or every run after the first does nothing.")
        return name


class Serve(Section):
    cron: str
    host: str
    port: int = Field(ge=0, le=65535)
    notify: str | None = None
    benchmarks: tuple[ScheduledBenchmark, ...] = ()
