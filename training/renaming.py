"""Teaches the network that a name carries no tone, also where the list of names lacks it."""

import random
from collections.abc import Iterable

from slant.headlines.scoring.wording import POLITICIAN, listed

_RENAMED_SHARE = 0.5
_LONGEST_SYLLABLE = 5


class Renaming:
    def __init__(self, vocabulary: Iterable[str], chance: random.Random) -> None:
        self._chance = chance
        short = [
            token
            for token in sorted(vocabulary)
            if token.isascii()
            and (letters := token.removeprefix("##")).isalpha()
            and len(letters) <= _LONGEST_SYLLABLE
        ]
        self._openings = [token for token in short if token.isalpha()]
        self._endings = [token.removeprefix("##") for token in short if not token.isalpha()]

    def __call__(self, text: str) -> str:
        """Now and then, with an arbitrary name for each placeholder. The labels stay."""
        if self._chance.random() < _RENAMED_SHARE:
            while POLITICIAN in text:
                text = text.replace(POLITICIAN, self._any_name(), 1)
        return text

    def _any_name(self) -> str:
        """A listed name or surname from either side, two spliced, or any two syllables."""
        chance = self._chance
        kind = listed(chance.choice(["politicians", "full_names"]))
        name, other = (chance.choice(kind[chance.choice(["left", "right"])]) for _ in range(2))
        surname, ending = name.split()[-1], other.split()[-1]
        spliced = surname[: chance.randint(2, 5)] + ending[-chance.randint(2, 4) :]
        invented = chance.choice(self._openings) + chance.choice(self._endings)
        return chance.choices([name, surname, spliced, invented], weights=[1, 1, 2, 3])[0]
