"""`slant headlines rescore`."""

import click

from slant.cli.output import format_option, show_outcome
from slant.cli.score import scorer_option


@click.command()
@scorer_option
@format_option
def rescore(scorer_name: str | None, output_format: str) -> None:
    """Score the stored headlines that a scorer has not seen.

    Every scorer's results are in the view headline_scores. The view headlines shows those of the
    scorer named in the settings.
    """
    from slant.flows.runtime import prefect_session
    from slant.headlines.scoring.loading import load_scorer
    from slant.home import Home

    home = Home.locate()
    name = load_scorer(home, scorer_name).name
    with prefect_session(home) as session:
        from slant.flows.rescore import rescore as flow

        show_outcome(lambda: session.run(flow, name), output_format)
