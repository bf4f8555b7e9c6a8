"""Scoring on a Dask cluster. Workers return tables, so they need no disk in common."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack

import pyarrow as pa
from prefect.futures import PrefectFuture

from slant.errors import SlantError
from slant.headlines.scoring.scorer import Scorer, Vectors
from slant.tasks.scoring import embed_and_score

# Keeps a large cluster busy without sending it the whole archive at once.
_MOST_BATCHES_IN_FLIGHT = 64
_CONNECT_SECONDS = 10


def score_on_dask(
    scheduler: str, batches: Iterable[pa.Table], scorer: Scorer, references: Vectors
) -> Iterator[pa.Table]:
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError as error:
        raise SlantError("Dask is not installed. Install slant[dask].") from error

    runner = DaskTaskRunner(address=scheduler, client_kwargs={"timeout": _CONNECT_SECONDS})
    with ExitStack() as connected:
        try:
            workers = connected.enter_context(runner).client.nthreads()
        except (OSError, ValueError) as error:
            raise SlantError(
                f"The Dask scheduler at {scheduler} does not answer. Start it, or remove it from "
                "slant.toml."
            ) from error
        if not workers:
            raise SlantError(f"The Dask scheduler at {scheduler} has no workers. Start one.")
        in_flight: deque[PrefectFuture[pa.Table]] = deque()
        for texts in batches:
            # A slice would be pickled with the whole table behind it.
            own_copy = pa.table(texts.to_pydict())
            parameters = {"texts": own_copy, "scorer": scorer, "references": references}
            in_flight.append(runner.submit(embed_and_score, parameters))
            if len(in_flight) == _MOST_BATCHES_IN_FLIGHT:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
