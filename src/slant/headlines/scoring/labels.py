"""Reads a `text,label` file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from slant.errors import SlantError
from slant.reading.columns import Column
from slant.reading.table import read_table

_COLUMNS = [Column("text", ("headline", "title")), Column("label", ("labels",))]
_SPELLINGS = {
    **dict.fromkeys(("1", "1.0", "true", "yes"), True),
    **dict.fromkeys(("0", "0.0", "false", "no"), False),
}


@dataclass(frozen=True)
class Labelled:
    texts: list[str]
    labels: NDArray[np.bool_]


def read_labelled(path: Path, least_of_each: int = 1) -> Labelled:
    table = read_table(path, _COLUMNS)
    labels = []
    for index, label in enumerate(table.texts("label")):
        if label.lower() not in _SPELLINGS:
            raise table.fault(index, f"{label[:40]!r} is no label. Write 1 or 0, true or false.")
        labels.append(_SPELLINGS[label.lower()])
    if min(labels.count(True), labels.count(False)) < least_of_each:
        raise SlantError(
            f"{path} has {labels.count(True)} rows labelled 1 and {labels.count(False)} labelled "
            f"0. Give at least {least_of_each} of each."
        )
    return Labelled(table.texts("text"), np.array(labels))
