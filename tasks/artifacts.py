"""Tables for the Prefect UI."""

import re

from prefect.artifacts import create_table_artifact

from slant.export import display
from slant.result import Result

MOST_ROWS = 200


def post_table(key: str, result: Result, description: str) -> None:
    """`key` is lower-case words joined by dashes; the UI shows a key's tables as one history."""
    rows = [
        {name: display(value) for name, value in record.items()}
        for record in result.records()[:MOST_ROWS]
    ]
    if len(result.rows) > MOST_ROWS:
        description += f" (the first {MOST_ROWS} of {len(result.rows):,} rows)"
    create_table_artifact(rows, key=key, description=_as_markdown_text(description))


def _as_markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&!#|~$:@]", r"\\\g<0>", display(text))
