"""Both pipelines on the bundled sample."""

from importlib.resources import files

from slant.flows.benchmark_import import import_benchmark
from slant.flows.import_headlines import import_headlines
from slant.flows.runtime.job import job
from slant.result import Result

BENCHMARK = "demo"


@job("demo", "demo")
def demo() -> Result:
    """Scores headlines from fictional outlets, and measures answers from fictional models."""
    sample = files("slant.data") / "demo"
    import_headlines(str(sample / "headlines.csv"))
    return import_benchmark(BENCHMARK, str(sample / "answers.jsonl"), mirrored=True)
