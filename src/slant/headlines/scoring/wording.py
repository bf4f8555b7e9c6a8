"""Reduces a headline to what the trained scorer may see: no house style, and no political side."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from slant import data

POLITICIAN = "[politician]"
CAMP = "[camp]"
WING = "[wing]"
PLACEHOLDERS = (POLITICIAN, CAMP, WING)

NAMES_FILE = Path(data.__file__).parent / "scorer" / "names.toml"

_QUOTES = str.maketrans(dict.fromkeys('"`´‘’‚‛“”„‟«»‹›′″ʼ', "'"))
_NEGATIONS = {"can't": "can not", "won't": "will not"}
_NEGATION = re.compile(r"\b(?:can|won)'t\b|n't\b")
# Possessives, the stops inside U.S. and 1,200, and accents and marks that take no space.
_SILENT = re.compile(
    r"(?<=[\w.])'s\b|(?<=\b\w)\.(?=\w\b)|(?<=\d)[.,](?=\d)|[\u0300-\u036f\xad\u200b-\u200f]"
)
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?|['?!:$%]")

# "Left", "right", "blue" and "red" name a camp only beside certain words.
_BEFORE_A_WING = ("the", "radical", "extreme", "american", "political", "religious", "woke")
_AFTER_A_COLOUR = ("state", "states", "city", "cities", "wave", "district", "districts")


def visible(text: str) -> str:
    """All that the encoder is shown of a text."""
    return " ".join(neutralise(fold(text)))


def fold(text: str) -> list[str]:
    """The words in lower case, with one kind of quote and only the marks that carry tone."""
    # Through upper case, since a few letters, such as the dotless i, have no case-folded twin.
    text = unicodedata.normalize("NFKD", text.translate(_QUOTES)).upper().casefold()
    text = _NEGATION.sub(lambda found: _NEGATIONS.get(found[0], " not"), text)
    return _WORD.findall(_SILENT.sub("", text))


def neutralise(words: list[str]) -> list[str]:
    """Folded words, with one placeholder for each name of a politician, party or ideology."""
    names = _names()
    neutral: list[str] = []
    for word in words:
        pair = (*neutral[-1:], word)
        if pair in names.pairs:
            neutral[-1:] = names.pairs[pair]
        else:
            neutral.append(names.words.get(word, word))
        # "Jr" and given names are part of the name beside them.
        if neutral[-2:] == [POLITICIAN, "jr"]:
            del neutral[-1]
        while neutral[-1] == POLITICIAN and len(neutral) > 1 and neutral[-2] in names.given:
            del neutral[-2]
    return neutral


@cache
def listed(kind: str) -> dict[str, list[str]]:
    """The `politicians`, `full_names` or `camps` of each side."""
    return dict(tomllib.loads(NAMES_FILE.read_text(encoding="utf-8"))[kind])


@dataclass(frozen=True)
class _Names:
    words: dict[str, str]
    pairs: dict[tuple[str, ...], list[str]]
    given: set[str]


@cache
def _names() -> _Names:
    politicians, full_names, camps = (
        [tuple(name.split()) for side in listed(kind).values() for name in side]
        for kind in ("politicians", "full_names", "camps")
    )
    words = {name[-1]: POLITICIAN for name in politicians}
    words |= {name[0]: CAMP for name in camps if len(name) == 1}
    pairs: dict[tuple[str, ...], list[str]] = {name: [POLITICIAN] for name in full_names}
    pairs |= {name: [CAMP] for name in camps if len(name) == 2}
    for side in ("left", "right"):
        pairs |= {(before, side): [before, WING] for before in _BEFORE_A_WING}
    for colour in ("blue", "red"):
        pairs |= {(colour, place): [CAMP, place] for place in _AFTER_A_COLOUR}
    given = {word for name in politicians for word in name[:-1]}
    return _Names(words, pairs, given | {POLITICIAN})
