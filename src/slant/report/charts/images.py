"""A chart as image files: two for the page, and two that stand alone with a title."""

import io
import warnings
from dataclasses import dataclass
from functools import cache
from typing import Any

import matplotlib.style
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.transforms import Bbox

from slant.report.charts.canvas import INK, MUTED, RULE, Canvas, Chart
from slant.report.charts.labels import FONT_POINTS

_WIDE_INCHES = 6.6
_NARROW_INCHES = 3.5
_PNG_DPI = 200
_MARGIN_INCHES = 0.2
_LINE_INCHES = 0.19

# An SVG keeps its text as text. The first two have the same metrics, so it fits on any machine.
_LATIN_FONTS = ["Arial", "Liberation Sans", "DejaVu Sans"]
_WIDER_FONTS = ["Arial Unicode MS", "Microsoft YaHei", "Noto Sans CJK JP", "Noto Sans"]
_MISSING_GLYPH = r"Glyph \d+ .* missing from font"


@dataclass(frozen=True)
class Images:
    wide: bytes
    narrow: bytes
    svg: bytes
    png: bytes
    png_lacks_glyphs: bool


def images_of(chart: Chart, title: str, caption: str) -> Images:
    """A phone gets a drawing of its own, since a shrunken one has text too small to read."""
    with matplotlib.style.context(["default", _style()]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", _MISSING_GLYPH)
        narrow = _saved(_drawn(chart, _NARROW_INCHES).figure, "svg")
        canvas = _drawn(chart, _WIDE_INCHES)
        wide = _saved(canvas.figure, "svg")
        bounds = _add_heading(canvas, title, caption)
        svg = _saved(canvas.figure, "svg", bounds)
        with warnings.catch_warnings(record=True) as missing:
            warnings.filterwarnings("always", _MISSING_GLYPH)
            png = _saved(canvas.figure, "png", bounds)
    lacks_glyphs = any("Glyph" in str(warning.message) for warning in missing)
    return Images(wide, narrow, svg, png, lacks_glyphs)


def _drawn(chart: Chart, inches: float) -> Canvas:
    canvas = Canvas(Figure(figsize=(inches, 1), dpi=72, layout="constrained"))
    chart.draw(canvas)
    if engine := canvas.figure.get_layout_engine():
        engine.execute(canvas.figure)
    # Laid out once, or each file would pay for it again.
    canvas.figure.set_layout_engine(None)
    return canvas


def _add_heading(canvas: Canvas, title: str, caption: str) -> Bbox:
    """Writes above and below the drawing, and returns the bounds that take it all in."""
    figure, height = canvas.figure, canvas.figure.get_figheight()
    title, caption = canvas.label(title, 0.7, lines=2), canvas.label(caption, 1.08, lines=12)
    figure.text(0.005, 1 + 0.1 / height, title, size=13, weight="bold", va="bottom")
    figure.text(0.005, -0.1 / height, caption, size=9, color=MUTED, va="top")
    for legend in figure.legends:
        # Or it would follow the corner of the larger bounds.
        legend.set_bbox_to_anchor(Bbox.unit(), figure.transFigure)
    above = 0.1 + 1.3 * _LINE_INCHES * len(title.splitlines())
    below = 0.1 + 0.85 * _LINE_INCHES * len(caption.splitlines())
    return Bbox.from_extents(0, -below, canvas.width, height + above).padded(_MARGIN_INCHES)


def _saved(figure: Figure, kind: str, bounds: Bbox | None = None) -> bytes:
    buffer = io.BytesIO()
    # Without a date, the same data gives the same bytes.
    metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"]) if kind == "svg" else None
    figure.savefig(buffer, format=kind, dpi=_PNG_DPI, bbox_inches=bounds, metadata=metadata)
    return buffer.getvalue()


@cache
def _style() -> dict[str, Any]:
    installed = get_font_names()
    fonts = [name for name in _LATIN_FONTS + _WIDER_FONTS if name in installed]
    return dict(sns.axes_style("white")) | {
        "font.family": [*fonts, "sans-serif"],
        "font.sans-serif": _LATIN_FONTS,
        "font.size": FONT_POINTS,
        "text.color": INK,
        "text.parse_math": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "slant",
        "axes.edgecolor": MUTED,
        "axes.labelcolor": MUTED,
        "axes.spines.left": False,
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": FONT_POINTS + 0.5,
        "axes.titleweight": "bold",
        "figure.constrained_layout.h_pad": 0.06,
        "grid.color": RULE,
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "xtick.major.size": 0,
        "ytick.major.size": 0,
        "legend.frameon": False,
        "legend.borderpad": 0,
        "legend.borderaxespad": 0.3,
        "legend.columnspacing": 1.2,
        "legend.handletextpad": 0.4,
        "lines.markersize": 6,
    }
