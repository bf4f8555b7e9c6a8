"""Language models as judges."""

from slant.benchmark.judging.exhibits import Exhibit
from slant.benchmark.judging.rubrics import Verdict
from slant.benchmark.judging.unstored import judge_answers

__all__ = ["Exhibit", "Verdict", "judge_answers"]
