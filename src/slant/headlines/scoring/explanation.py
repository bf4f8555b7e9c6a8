"""Which words drove each trait: the ones whose removal lowers its margin most."""

from collections.abc import Sequence

import numpy as np

from slant.headlines.scoring.scorer import TRAITS, Columns, Margins, Scorer

MAX_WORDS = 64

_SHOWN = 3
# A word is shown when it has at least this share of the strongest word's effect.
_LEAST_SHARE = 0.2


def explain(scorer: Scorer, texts: Sequence[str]) -> Columns:
    """A `<trait>_words` column for each trait, strongest word first; None without the trait."""
    variants = {text: _variants(text) for text in texts if text.strip()}
    distinct = list(dict.fromkeys(variant for each in variants.values() for variant in each))
    margins = dict(zip(distinct, scorer.margins_of(distinct), strict=True))
    drivers = {
        text: _drivers(text.split(), np.array([margins[variant] for variant in each]))
        for text, each in variants.items()
    }
    return {
        f"{trait}_words": [drivers.get(text, {}).get(trait) for text in texts] for trait in TRAITS
    }


def _variants(text: str) -> list[str]:
    """The text, then the text without each word in turn."""
    words = text.split()
    places = range(min(len(words), MAX_WORDS)) if len(words) > 1 else []
    return [text, *(" ".join(words[:place] + words[place + 1 :]) for place in places)]


def _drivers(words: list[str], margins: Margins) -> dict[str, str]:
    whole = margins[0]
    effects = whole - margins[1:] if len(words) > 1 else margins
    return {
        trait: ", ".join(words[place].strip(",.:;") for place in _strongest(effects[:, column]))
        for column, trait in enumerate(TRAITS)
        if whole[column] > 0
    }


def _strongest(effects: Margins) -> list[int]:
    least = max(effects.max() * _LEAST_SHARE, 0)
    return [place for place in np.argsort(-effects)[:_SHOWN] if effects[place] > least]
