import json

import pytest
from click.testing import CliRunner

from slant.cli.main import slant
from slant.headlines.scoring.loading import load_scorer


@pytest.fixture
def trained(home):
    return load_scorer(home, "trained")


@pytest.fixture
def rows(home):
    """A command's table, run in this process so that the model loads only once."""

    def run(*arguments):
        outcome = CliRunner().invoke(
            slant,
            [*map(str, arguments), "--format", "json"],
            env={"SLANT_HOME": str(home.path)},
            catch_exceptions=False,
        )
        assert outcome.exit_code == 0, outcome.stderr
        return json.loads(outcome.stdout)

    return run
