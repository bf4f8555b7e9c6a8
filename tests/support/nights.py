"""Runs the nightly flow once for each day given on stdin, as if that day were today."""

import sys
from datetime import date

from slant.errors import Incomplete
from slant.flows.runtime import prefect_session
from slant.headlines import days
from slant.home import Home

if __name__ == "__main__":
    days.today = lambda home: date.fromisoformat(line.strip())
    with prefect_session(Home.locate()) as session:
        from slant.flows.nightly import nightly

        for line in sys.stdin:  # noqa: B007 (read by the stand-in for today)
            try:
                session.run(nightly)
                print("completed", flush=True)
            except Incomplete:
                print("failed", flush=True)
