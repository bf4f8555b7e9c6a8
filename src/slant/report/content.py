"""What a report holds, before any of it is drawn or written as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from slant.report.charts.canvas import Chart
from slant.report.source import Source
from slant.result import Result


@dataclass(frozen=True)
class Finding:
    claim: str
    evidence: str = ""


@dataclass(frozen=True)
class Quote:
    speaker: str
    text: str
    detail: str = ""


@dataclass(frozen=True)
class Card:
    heading: str
    quotes: Sequence[Quote]


@dataclass(frozen=True)
class Cards:
    layout: Literal["pairs", "lists", "answers"]
    cards: Sequence[Card]


@dataclass(frozen=True)
class Panel:
    """A figure, a table or quotations, with where they come from."""

    name: str
    """Ours, never a user's: it goes into an anchor and the names of the downloads."""
    title: str
    guide: str
    """How to read it. It is also the caption of an exported image."""
    source: Source
    body: Chart | Result | Cards
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    """The headlines, or one benchmark."""

    name: str
    title: str
    opening: str
    """What it rests on, or else why there is nothing to show."""
    findings: Sequence[Finding] = ()
    cautions: Sequence[str] = ()
    panels: Sequence[Panel] = ()
    credit: str = ""
    """Ends the caption of an exported image, which will be passed around without the page."""
