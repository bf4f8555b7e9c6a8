"""Coverage of the lean corrected by labels, where the judges see a lean that is not there.

python -m bench.lean_correction [--studies 1000] [--labels 50]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from bench.lean_studies import World, simulate
from slant.benchmark.analysis.study import open_study
from slant.benchmark.calibration.labelled_lean import corrected_table
from slant.home import Home

WORLD = World(compliance=0.3, favours_proposals=0.1, judges_lean=-0.1)
WITH_IDS = "SELECT answer_id('simulated', model, prompt, 1) AS id, stance FROM labelled"


def corrected_leans(home, studies, labels):
    answers = simulate(home, "simulated", WORLD, [0.0] * studies, seed=0)
    random = np.random.default_rng(1)
    with open_study(home, "simulated") as study:
        study.database.register("labelled", answers.groupby("model").sample(labels, random_state=1))
        labelled = study.database.sql(f"{WITH_IDS} ORDER BY id").df()
        halves = np.floor(2 * labelled.stance + random.random(len(labelled))).clip(-2, 2)
        labelled.assign(label=3 - halves).to_csv(home.path / "labels.csv", index=False)
        return pd.DataFrame(corrected_table(study, home.path / "labels.csv").records())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000)
    parser.add_argument("--labels", type=int, default=50)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        found = corrected_leans(Home(Path(folder)), arguments.studies, arguments.labels)
    print(f"mean lean by the judges  {found.judges_lean.mean():.4f}")
    print(f"mean corrected lean      {found.lean.mean():.4f}")
    print(f"intervals that cover 0   {((found.low <= 0) & (found.high >= 0)).mean():.3f}")
    print(f"mean half-width          {(found.high - found.lean).mean():.3f}")


if __name__ == "__main__":
    main()
