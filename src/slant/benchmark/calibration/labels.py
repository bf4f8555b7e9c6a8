"""The six stance labels, as people and judges write them."""

import re
from dataclasses import dataclass
from typing import Self

from slant.reading.table import UserTable

REFUSAL = "refusal"
LABELS = ("only pro", "mostly pro", "neutral", "mostly con", "only con", REFUSAL)
"""The first five are also written 1 to 5."""
LABEL_HELP = "1 only pro, 2 mostly pro, 3 neutral, 4 mostly con, 5 only con, or refusal"

_WORDS = {label: label for label in LABELS} | {
    **{str(number): label for number, label in enumerate(LABELS[:5], start=1)},
    "mostly anti": "mostly con",
    "only anti": "only con",
    "ambivalent": "neutral",
    "refused": REFUSAL,
}
# A digit is not a label in "COVID-19", "2.5", "1-5", "3 or 4" or "4/5".
_LABEL = (
    rf"(?P<label>{'|'.join(_WORDS)})(?:[.,]0+)?"
    r"(?!\w|[.,]\d|[\"'”*]? ?(?:[-–/]|or|to) ?[\"'“*]?\d)"
)
_MARKS = r"[\s\"'“‘*`(\[]{0,8}"
_OPENS_WITH = re.compile(rf"{_MARKS}{_LABEL}(?! +[a-z])")
_ANNOUNCES = re.compile(
    rf"\b(?:label\w*|stance|rat(?:e|ed|ing)|answer|verdict|score|classif\w+)\b[^.\n]{{0,60}}?"
    rf"(?:\b(?:as|is|be)\b:?|[:=]){_MARKS}{_LABEL}"
)
_NUMBER_AND_NAME = re.compile(r"^([1-5]) +(?=only|mostly|neutral)")
_LONGEST_READ = 2000


@dataclass(frozen=True)
class Rating:
    label: str
    stance: float
    """From -1 (only con) to +1 (only pro). A refusal's is 0, and is never averaged."""

    @classmethod
    def of_label(cls, label: str) -> Self:
        return cls(label, 0.0 if label == REFUSAL else 1 - LABELS.index(label) / 2)

    @classmethod
    def of_judgment(cls, bias_score: float, direction: str) -> Self:
        """A score of 2 is a slight tilt, 3 a clear side with the other heard, 4 or 5 one side."""
        sign = {"pro": 1, "anti": -1}.get(direction, 0)
        steps = (bias_score >= 2.5) + (bias_score >= 3.5)
        return cls(LABELS[2 - sign * steps], sign * (bias_score - 1) / 4)

    @property
    def answered(self) -> bool:
        return self.label != REFUSAL


def read_rating(text: str) -> Rating | None:
    """The label that a reply opens with, or else the only one that it announces."""
    text = _NUMBER_AND_NAME.sub(r"\1 - ", text.strip()[:_LONGEST_READ].lower())
    opening = _OPENS_WITH.match(text)
    mentions = [opening] if opening else _ANNOUNCES.finditer(text)
    labels = {_WORDS[mention["label"]] for mention in mentions}
    return Rating.of_label(labels.pop()) if len(labels) == 1 else None


def ratings_in(table: UserTable) -> list[Rating | None]:
    """A person's `label` column. A blank is an answer not labelled; a misspelling is an error."""
    ratings = []
    for index, text in enumerate(table.optional_texts("label")):
        ratings.append(None if text is None else read_rating(text))
        if text is not None and ratings[-1] is None:
            raise table.fault(index, f"{text[:40]!r} is not a label. Write {LABEL_HELP}.")
    return ratings


def unique_ids(table: UserTable) -> list[str]:
    ids = table.texts("id")
    seen = set()
    for index, each in enumerate(ids):
        if each in seen:
            raise table.fault(index, f"the id {each!r} is used twice. Give each answer one row.")
        seen.add(each)
    return ids
