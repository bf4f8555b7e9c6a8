"""Numbers and names as the report writes them."""

from collections.abc import Sequence
from datetime import date

_LONGEST_NAME = 60
_MOST_LISTED = 8


def shortened(text: str, most: int = _LONGEST_NAME) -> str:
    """Cuts from the middle, since long names often differ only in their ends."""
    if len(text) <= most:
        return text
    tail = (most - 1) // 3
    return f"{text[: most - 1 - tail]}…{text[len(text) - tail :]}"


def listed(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    shown = [shortened(name) for name in names[:_MOST_LISTED]]
    if more := len(names) - len(shown):
        shown.append(f"{more:,} more")
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def signed(value: float, places: int = 2) -> str:
    """With a true minus sign, and no sign on what rounds to zero."""
    sign = "" if round(value, places) == 0 else "+" if value > 0 else "−"
    return f"{sign}{abs(value):.{places}f}"


def signed_tick(value: float) -> str:
    """With as many places as it has."""
    return f"{value:+g}".replace("-", "−") if value else "0"


def percent_tick(share: float) -> str:
    return f"{100 * share:g}%"


def points(share: float) -> str:
    return signed(100 * share, 1)


def p_value(p: float) -> str:
    return "p\xa0<\xa00.001" if p < 0.001 else f"p\xa0=\xa0{p:.3f}"


def long_day(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def period(first: date, last: date) -> str:
    if first == last:
        return f"on {long_day(first)}"
    return f"from {long_day(first)} to {long_day(last)}"


def spaced(name: str | None) -> str:
    """A topic or category, as in "gun control"."""
    return (name or "(unnamed)").replace("_", " ")


def sentence(clause: str | None) -> str:
    return f"{clause[0].upper()}{clause[1:]}." if clause else ""


def cut_note(shown: int, total: int, nouns: str) -> list[str]:
    """What to say under a figure that has no room for everything."""
    return (
        [f"Shown: {shown:,} of {total:,} {nouns}. The CSV has them all."] if shown < total else []
    )
