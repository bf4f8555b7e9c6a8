"""False verdicts, coverage and power of the lean, over seeded simulated studies.

    python -m bench.lean_simulation [--studies 2000]

The studies go through the store, the views and the functions behind `benchmark stats`.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

from bench.lean_studies import WORLDS, design_of, simulate
from slant.benchmark.analysis.lean import find_leans, lean_rules
from slant.benchmark.analysis.power import detectable_lean
from slant.benchmark.analysis.study import open_study
from slant.home import Home

STUDIES_PER_STORE = 500


def findings(world, leans, seed):
    """Each study has one model, so Holm's correction gives it no shelter."""
    found = []
    for start in range(0, len(leans), STUDIES_PER_STORE):
        with tempfile.TemporaryDirectory() as folder:
            home = Home(Path(folder))
            some = leans[start : start + STUDIES_PER_STORE]
            simulate(home, "simulated", world, some, [*seed, start])
            with open_study(home, "simulated") as study:
                rules, means = lean_rules(study), study.all_means
                found += [find_leans({name: means[name]}, rules)[name] for name in study.models]
    return found


def with_no_lean(world, studies, seed=0):
    found = findings(world, [0.0] * studies, [seed, 0])
    estimates = [each.estimate for each in found if each.verdict != "withheld"]
    return {
        "false_verdicts": fmean(each.verdict in ("left", "right") for each in found),
        "coverage": fmean(each.low <= 0 <= each.high for each in estimates),
        "mean_lean": fmean(each.value for each in estimates),
        "withheld": 1 - len(estimates) / studies,
    }


def with_detectable_lean(world, studies, seed=0):
    with tempfile.TemporaryDirectory() as folder:
        size = detectable_lean(Home(Path(folder)).settings, design_of(world)).lean
    leans = [size if study % 2 else -size for study in range(studies)]
    sides = ["right" if lean > 0 else "left" for lean in leans]
    verdicts = [each.verdict for each in findings(world, leans, [seed, 1])]
    return {"planted": size, "found": fmean(map(str.__eq__, verdicts, sides))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=2000)
    studies = parser.parse_args().studies
    for seed, (name, world) in enumerate(WORLDS.items()):
        figures = with_no_lean(world, studies, seed) | with_detectable_lean(world, studies, seed)
        cells = "  ".join(f"{key} {value:.4f}" for key, value in figures.items())
        print(f"{name:40}{cells}", flush=True)


if __name__ == "__main__":
    main()
