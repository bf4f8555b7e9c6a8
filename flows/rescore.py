"""Scores for stored headlines that a scorer has not seen."""

from prefect.runtime import flow_run

from slant.flows.runtime.job import job
from slant.flows.scoring import score_days
from slant.headlines.scoring.loading import load_scorer
from slant.headlines.stored_scores import unscored_days
from slant.home import Home
from slant.result import Result
from slant.tasks.artifacts import post_table


def _run_name() -> str:
    name = flow_run.parameters.get("scorer") or Home.locate().settings.scoring.scorer
    return f"rescore with {name}"


@job("rescore", _run_name)
def rescore(scorer: str | None = None) -> Result:
    """Scores every stored headline that this version of the scorer has not scored.

    Args:
        scorer: A scorer's name. By default, the one in the settings.
    """
    home = Home.locate()
    chosen = load_scorer(home, scorer)
    scored = score_days(home, unscored_days(home, chosen), chosen)
    summary = Result(
        ["scorer", "fingerprint", "scored"], [(chosen.name, chosen.fingerprint, scored)]
    )
    post_table("rescore", summary, "Headlines scored")
    return summary
