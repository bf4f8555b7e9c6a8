"""Settings of `slant serve`."""

from slant.settings.section import Section


class Serve(Section):
    cron: str
    notify: str | None = None
