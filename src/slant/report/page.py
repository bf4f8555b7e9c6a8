"""The sections as one HTML file that needs nothing else, and runs no script."""

import base64
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from slant.export import as_csv, display
from slant.report.charts.images import Images, images_of
from slant.report.content import Cards, Panel, Section
from slant.report.wording import long_day, shortened
from slant.result import Result
from slant.text import printable

_MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml", "csv": "text/csv;charset=utf-8"}
# No text that is prose comes near this, and the CSV has all of any that does.
_LONGEST_TEXT = 6_000


@dataclass(frozen=True)
class Files:
    images: Images | None
    downloads: dict[str, bytes]
    """By file extension."""


def html_of(sections: Sequence[Section], day: date) -> str:
    loader = PackageLoader("slant.report")
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(files=_files, data_url=_data_url, number_columns=_number_columns)
    templates.filters.update(text=_text, prose=_prose, display=display, shortened=shortened)
    style, *_ = loader.get_source(templates, "report.css")
    return templates.get_template("report.html").render(
        sections=sections,
        day=long_day(day),
        version=version("slant"),
        style=Markup(style),
        style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
    )


def _files(panel: Panel, credit: str) -> Files:
    # By the byte-order mark a spreadsheet knows the file to be UTF-8.
    table = {"csv": as_csv(panel.source.data).encode("utf-8-sig")}
    if isinstance(panel.body, Result | Cards):
        return Files(None, table)
    images = images_of(panel.body, panel.title, " ".join([panel.guide, *panel.notes, credit]))
    return Files(images, {"png": images.png, "svg": images.svg} | table)


def _data_url(content: bytes, extension: str) -> str:
    return f"data:{_MEDIA_TYPES[extension]};base64,{base64.b64encode(content).decode()}"


def _text(text: str) -> str:
    """Markup is escaped by the template. This stops controls from reordering the page."""
    return printable(shortened(text, _LONGEST_TEXT).replace("\r\n", "\n").replace("\t", " "))


def _prose(text: str) -> Markup:
    """With the commands that it names set as code."""
    escaped = str(escape(_text(text)))
    return Markup(re.sub(r"`(slant [a-zA-Z -]+)`", r"<code>\1</code>", escaped))


def _number_columns(table: Result) -> list[bool]:
    """Which columns to set flush right. Their numbers may already be written out."""
    return [
        all(re.fullmatch(r"[-+−\d.,%e]*", display(row[index])) for row in table.rows)
        for index in range(len(table.columns))
    ]
