"""Any text, made to fit a given width. Letters differ threefold in width, so they are measured."""

import re
from bisect import bisect_right
from functools import cache
from itertools import accumulate

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from slant.text import one_line

FONT_POINTS = 10

# A model's name, such as "openai:gpt-6.2-sol", has no spaces to break at.
_UP_TO_LAST_BREAK = re.compile(r".*[ :/_-]")


def fitted(text: str, inches: float, lines: int = 1) -> str:
    """What is too long loses its middle, since long names often differ only in their ends."""
    # XML cannot hold every character that a name can.
    rest = "".join(each if each.isprintable() else "\ufffd" for each in one_line(text))
    done: list[str] = []
    while len(done) < lines - 1 and (line := _start(rest, inches)) != rest:
        if whole_words := _UP_TO_LAST_BREAK.match(rest[: len(line) + 1]):
            line = whole_words[0]
        done.append(line.rstrip())
        rest = rest[len(line) :].lstrip()
    if _start(rest, inches) != rest:
        room = inches - width_of("…")
        rest = f"{_start(rest, 0.65 * room)}…{_start(rest[::-1], 0.35 * room)[::-1]}"
    return "\n".join([*done, rest])


def width_of(line: str) -> float:
    return sum(map(_character_inches, line))


def _start(text: str, inches: float) -> str:
    """As much as fits. Nothing that is drawn is narrower than a hundredth of an inch."""
    text = text[: int(100 * inches)]
    return text[: bisect_right(list(accumulate(map(_character_inches, text))), inches)]


@cache
def _character_inches(character: str) -> float:
    """Measured between two letters, so that the space around it counts too."""
    font = FontProperties(size=FONT_POINTS)
    with_it, without = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"n{character}n", "nn")
    )
    return max(with_it - without, 0) / 72
