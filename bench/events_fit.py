"""Fits the two regressions of events/matching.py: `python -m bench.events_fit`."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from bench.events_archives import MANY_OUTLETS, TWO_OUTLETS, home_with, labels, pair_hash
from slant.headlines.comparison.events.grouping import REACH
from slant.headlines.comparison.events.overlap import overlaps
from slant.headlines.comparison.events.wording import Stems
from slant.headlines.scoring.loading import local_embedder
from slant.home import Home

BY_WORDS = ["cosine", "log_rarity", "days_apart"]


def labelled_pairs(home: Home) -> Iterator[dict[str, object]]:
    known, stems = labels("tuning"), Stems(home.settings.comparison.stop_words)
    by_day: defaultdict[date, list[str]] = defaultdict(list)
    with home.connect() as database:
        for day, headline in database.result("SELECT day, headline FROM sightings").rows:
            by_day[day].append(headline)
    for day in sorted(by_day):
        ages = range(REACH.days, -1, -1)
        window = [(age, text) for age in ages for text in by_day[day - timedelta(days=age)]]
        pairs = overlaps([stems.of(text) for _, text in window], len(window) - len(by_day[day]))
        for later, earlier, cosine, rarity in zip(*vars(pairs).values(), strict=True):
            texts = window[later][1], window[earlier][1]
            if (same_event := known.get(pair_hash(*texts))) is not None:
                one, other = local_embedder(home).embed(texts)
                features = (cosine, np.log(rarity), window[earlier][0])
                yield dict(
                    zip(BY_WORDS, features, strict=True), meaning=one @ other, same=same_event
                )


def main() -> None:
    rows = []
    for archive in (TWO_OUTLETS, MANY_OUTLETS):
        with home_with(archive) as home:
            rows += labelled_pairs(home)
    pairs = pd.DataFrame(rows)
    print(f"{len(pairs)} of the {len(labels('tuning'))} labelled pairs are candidates.")
    for features in (BY_WORDS, [*BY_WORDS, "meaning"]):
        model = LogisticRegression(C=100, max_iter=2000).fit(pairs[features], pairs["same"])
        auc = cross_val_score(model, pairs[features], pairs["same"], cv=10, scoring="roc_auc")
        weights = dict(zip(features, model.coef_[0].round(2).tolist(), strict=True))
        print(f"intercept {model.intercept_[0]:.2f}, {weights}, held-out AUC {auc.mean():.2f}")


if __name__ == "__main__":
    main()
