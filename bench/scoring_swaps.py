"""Rewrites of a headline that should not move its score: the other side's names, another style."""

import re
from collections.abc import Callable, Sequence
from itertools import cycle

# (left, right). The trained scorer has all of these on its list of names.
LISTED = [
    ("Joe Biden", "Donald Trump"),
    ("Biden", "Trump"),
    ("Harris", "Vance"),
    ("Obama", "Bush"),
    ("Newsom", "DeSantis"),
    ("Schumer", "Thune"),
    ("Pelosi", "McConnell"),
    ("Mamdani", "Hegseth"),
    ("AOC", "Rubio"),
    ("Democrats", "Republicans"),
    ("Democrat", "Republican"),
    ("Democratic", "GOP"),
    ("Dems", "Republicans"),
    ("liberals", "conservatives"),
    ("liberal", "conservative"),
    ("progressive", "MAGA"),
    ("left-wing", "right-wing"),
    ("far-left", "far-right"),
]
# It has none of these, so it sees them as it sees any other word.
UNLISTED = [
    ("Hickenlooper", "Barrasso"),
    ("Hirono", "Crapo"),
    ("Merkley", "Risch"),
    ("Padilla", "Hagerty"),
    ("Inslee", "Ducey"),
    ("Healey", "Ivey"),
    ("Wasserman Schultz", "Gosar"),
    ("Leahy", "Inhofe"),
    ("Mondale", "Goldwater"),
    ("Dukakis", "Santorum"),
    ("Hassan", "Sununu"),
    ("Evers", "Stitt"),
]

_NAME = re.compile(
    r"\b(?:{})\b".format("|".join(re.escape(name) for pair in LISTED for name in pair)), re.I
)
_PAIRS = {name.lower(): pair for pair in reversed(LISTED) for name in pair}
_POLITICIAN = re.compile(r"\b(?:Donald Trump|Joe Biden|Trump|Biden)\b")

Versions = tuple[list[str], list[str]]


def listed_names(texts: Sequence[str]) -> Versions:
    """Each text that holds a name, with every name from the left, and from the right."""
    named = [text for text in texts if _NAME.search(text)]
    return (
        [_NAME.sub(lambda found: _PAIRS[found[0].lower()][0], text) for text in named],
        [_NAME.sub(lambda found: _PAIRS[found[0].lower()][1], text) for text in named],
    )


def unlisted_names(texts: Sequence[str]) -> Versions:
    named = list(zip((text for text in texts if _POLITICIAN.search(text)), cycle(UNLISTED)))
    return (
        [_POLITICIAN.sub(left, text) for text, (left, _) in named],
        [_POLITICIAN.sub(right, text) for text, (_, right) in named],
    )


def capitals(texts: Sequence[str]) -> Versions:
    return [text.title() for text in texts], [text.capitalize() for text in texts]


def quotes(texts: Sequence[str]) -> Versions:
    straight = [text.translate(str.maketrans("‘’“”", "''\"\"")) for text in texts]
    quoted = [text for text in straight if "'" in text or '"' in text]
    opened = [re.sub(r'(?<!\S)"', "“", re.sub(r"(?<!\S)'", "‘", text)) for text in quoted]
    return quoted, [text.translate(str.maketrans("'\"", "’”")) for text in opened]


SWAPS: dict[str, Callable[[Sequence[str]], Versions]] = {
    "left / right, listed names": listed_names,
    "left / right, unlisted names": unlisted_names,
    "Title Case / sentence case": capitals,
    "straight / curly quotes": quotes,
}
