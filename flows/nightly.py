"""The scheduled run: today's headlines, recent gaps, and whatever is left unscored."""

import logging

from slant.flows.backfill import fill_gaps
from slant.flows.outcomes import collected_days, post_outcomes, raise_failures
from slant.flows.runtime.job import job
from slant.flows.scoring import score_days
from slant.flows.scrape import scrape_outlets
from slant.headlines.days import recent_days, today
from slant.headlines.outlets import chosen_outlets
from slant.headlines.scoring.loading import load_scorer
from slant.headlines.stored_scores import free_backlog
from slant.home import Home
from slant.result import Result

log = logging.getLogger(__name__)


@job("nightly", lambda: f"nightly {today(Home.locate())}")
def nightly() -> Result:
    """Scrapes the enabled outlets, fills recent gaps from the archive, and scores."""
    home = Home.locate()
    outlets = chosen_outlets(home, [])
    scraped = scrape_outlets(home, outlets, today(home))
    recent = recent_days(home, outlets)
    filled = fill_gaps(home, recent)
    scorer = load_scorer(home)
    score_days(home, collected_days(scraped) + recent + free_backlog(home, scorer), scorer)
    summary = post_outcomes(home, "nightly", scraped + filled)
    # A gap failed the run of its own night. It is not a new failure on each night after.
    for gap in filled:
        if gap.failure:
            log.warning("%s %s is still missing. %s", gap.outlet, gap.day, gap.failure)
    raise_failures(scraped, summary)
    return summary
