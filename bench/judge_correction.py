"""Coverage and width of corrected intervals, with six real judges and 100 of 500 people's labels.

python -m bench.judge_correction [--draws 2000]
"""

import argparse
from statistics import fmean

import numpy as np

from bench.real_data import real_file
from slant.benchmark.calibration.correction import mean_stance
from slant.benchmark.calibration.verdict_sources import stored_verdicts

LABELS_ALONE = "labels alone"


def coverage_and_width(folder, draws, labelled=100):
    """For each judge, and for the labels with no judge."""
    comparison = stored_verdicts(folder / "stance-labelled.csv", folder / "stance-verdicts.csv")
    labels = comparison.labels
    truth = fmean(label.stance for label in labels if label.answered)
    judges = {LABELS_ALONE: [None] * len(labels), **comparison.verdicts}
    estimates = {judge: [] for judge in judges}
    random = np.random.default_rng(0)
    for _ in range(draws):
        drawn = set(random.choice(len(labels), labelled, replace=False).tolist())
        some = [label if index in drawn else None for index, label in enumerate(labels)]
        for judge, verdicts in judges.items():
            estimates[judge].append(mean_stance(verdicts, some))
    return {
        judge: (
            fmean(each.low <= truth <= each.high for each in found),
            fmean(each.high - each.low for each in found),
        )
        for judge, found in estimates.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=2000)
    found = coverage_and_width(real_file("benchmarks"), parser.parse_args().draws)
    for judge, (coverage, width) in found.items():
        print(f"{judge:28}coverage {coverage:.3f}  width {width:.3f}")


if __name__ == "__main__":
    main()
