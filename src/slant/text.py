"""Keeps users' text from acting as anything else in a terminal, a spreadsheet or a path."""

import hashlib
import re

# C0 and C1 controls drive a terminal; the bidirectional ones reorder what is around them.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA_STARTS = ("=", "+", "-", "@")


def printable(text: str) -> str:
    """Control characters other than the newline, spelt out."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def spreadsheet_safe(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def file_name(name: str) -> str:
    """A readable file name that stays in its folder and differs for every different name."""
    readable = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40]
    return f"{readable or 'name'}-{hashlib.sha256(name.encode()).hexdigest()[:12]}"
